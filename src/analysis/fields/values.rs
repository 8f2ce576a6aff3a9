//! Works out a field's value on every square.

use num_traits::Zero;

use super::{Field, FieldQuery};
use crate::analysis::exact::fraction::{Fraction, to_float};
use crate::analysis::graph::chain::{Chain, Outside};
use crate::analysis::graph::classes::Classes;
use crate::analysis::graph::distances::Distances;
use crate::analysis::graph::falls::{FallingSquares, can_fall};
use crate::analysis::markov::kernels::stencil::Stencil;
use crate::analysis::markov::stepper::Stepper;
use crate::analysis::markov::{arrival, solve};
use crate::analysis::obstacles::ObstacleFinder;
use crate::analysis::{Cost, LOOKUP, Progress, exact};
use crate::chess::{Case, Grid, Move, Square};
use crate::error::Result;

const FLOAT_BYTES: f64 = 8.0;

/// The ratio 0/0 marks a value that is infinite or undefined.
const UNDEFINED: (u64, u64) = (0, 0);

/// A blocked square has no value, and holds this marker. In the field of exits it has one, as a fall may end there.
pub(crate) const ABSENT: f64 = f64::NEG_INFINITY;

/// The values of one field for one case. NaN and `None` mark an infinite or undefined value. In the field of
/// obstacles, a reached square has 0, and any other has one more than its obstacle's index in
/// [`Obstacle::ALL`](crate::analysis::obstacles::Obstacle::ALL).
#[derive(Debug, Clone)]
pub(crate) struct FieldValues {
    pub values: Grid<f64>,
    pub exact: Option<Grid<Option<Fraction>>>,
}

impl FieldValues {
    pub fn cost(case: &Case, FieldQuery { field, steps, exact, legal }: FieldQuery) -> Cost {
        let mut squares = case.board().area() as f64;
        if field == Field::Exits {
            squares += case.rim_area();
        }
        let grid_bytes = squares * FLOAT_BYTES;
        let grid = Cost::new(squares * f64::from(case.knight().move_count()), grid_bytes, 2.0 * grid_bytes);
        // A solve's result takes the place of the grid, so it is not counted again.
        let in_grid = |solving: Cost| Cost { kept: 0.0, ..solving };
        let floats = match field {
            Field::Classes | Field::Return => Classes::cost(case, Outside::None, false).as_scratch(),
            Field::Survival | Field::Occupancy => {
                let vectors = if legal { 3.0 } else { 2.0 };
                let may_fold = field == Field::Survival;
                Stencil::cost(case, may_fold, steps as f64, vectors)
            }
            Field::Lifetime => in_grid(solve::lifetimes_cost(case)),
            Field::Visits | Field::Exits if !case.surface().has_outside() => Distances::cost(case).as_scratch(),
            Field::Visits | Field::Exits => in_grid(solve::visits_cost(case)),
            Field::Hitting => in_grid(solve::hitting_cost(case)),
            Field::Arrival => arrival::cost(case),
            Field::Parity | Field::Congruence => Cost::default(),
            Field::Obstacles => Distances::cost(case).as_scratch() + ObstacleFinder::cost(case),
            Field::Moves | Field::Orbits | Field::Stationary => {
                Distances::cost(case).as_scratch()
                    + Chain::cost(case, Outside::None, field == Field::Orbits).as_scratch()
            }
        };
        let fractions = if !exact {
            Cost::default()
        } else if field.runs_over_steps() {
            exact::map_cost(case, steps, legal)
        } else if let Some(solve) = field.linear_system()
            && (matches!(field, Field::Hitting | Field::Arrival) || case.surface().has_outside())
        {
            exact::solved_map_cost(case, solve, squares)
        } else {
            exact::small_fractions_cost(squares)
        };
        grid + floats + fractions
    }

    pub fn new(case: &Case, query: FieldQuery, progress: Progress<'_>) -> Result<Self> {
        let mut found = Self::compute(case, query, progress)?;
        if query.field != Field::Exits {
            found.values.fill(case.blocked(), &ABSENT);
            if let Some(exact) = &mut found.exact {
                exact.fill(case.blocked(), &None);
            }
        }
        Ok(found)
    }

    /// Leaves meaningless values on blocked squares, except in the field of exits.
    fn compute(case: &Case, query: FieldQuery, progress: Progress<'_>) -> Result<Self> {
        let board = case.board();
        let field = query.field;
        Ok(match field {
            Field::Moves => {
                let chain = Chain::legal(case);
                Self::of_integers(case, query, |square| chain.move_count(chain.board_state(square)) as u64)
            }
            Field::Parity => Self::of_integers(case, query, Square::parity),
            Field::Congruence => Self::of_integers(case, query, |square| {
                case.surface().on_plane(square).congruence(case.knight().common_factor())
            }),
            Field::Classes => {
                let classes = Classes::new(case, Outside::None, false, progress);
                Self::of_integers(case, query, |square| classes.class_of(classes.chain().board_state(square)).into())
            }
            Field::Orbits => {
                let chain = Chain::folded(case, Outside::None);
                Self::of_integers(case, query, |square| chain.board_state(square).into())
            }
            Field::Obstacles => {
                let finder = ObstacleFinder::new(case);
                let distances = Distances::new(case, progress);
                Self::of_integers(case, query, |square| match finder.obstacle(&distances, square) {
                    Some(obstacle) => obstacle as u64 + 1,
                    None => 0,
                })
            }
            Field::Stationary => Self::stationary_shares(case, query, progress),
            Field::Return => Self::return_times(case, query, progress),
            Field::Survival | Field::Occupancy => Self::after_steps(case, query, progress),
            // With nowhere to fall the walk never ends, so it has no lifetime and no exit.
            Field::Lifetime | Field::Exits if !case.surface().has_outside() => {
                Self::of_ratios(case, query, |_| UNDEFINED)
            }
            Field::Exits if !can_fall(case) => {
                let exact = query.exact.then(|| Grid::on(board, |_| Fraction::zero()));
                Self::exits(case, &Grid::on(board, |_| 0.0), exact)
            }
            // An endless walk visits every square that it can reach infinitely often.
            Field::Visits if !can_fall(case) => {
                let distances = Distances::new(case, progress);
                Self::of_ratios(case, query, |square| if distances.to(square).is_some() { UNDEFINED } else { (0, 1) })
            }
            Field::Lifetime => {
                let floats = solve::lifetimes(case, progress)?;
                let exact = query.exact.then(|| exact::lifetimes(case));
                let falls = FallingSquares::of(case);
                Self::of_grids(floats, exact, |square| falls.ends_from(square))
            }
            Field::Visits | Field::Exits => {
                let visits = solve::visits(case, progress)?;
                let exact = query.exact.then(|| exact::visits(case));
                if field == Field::Visits {
                    Self::of_grids(visits, exact, |_| true)
                } else {
                    Self::exits(case, &visits, exact)
                }
            }
            Field::Hitting => {
                let distances = Distances::new(case, progress);
                let exact = query.exact.then(|| exact::hitting_times(case, &distances));
                let floats = solve::hitting_times(case, &distances, progress)?;
                Self::of_grids(floats, exact, |square| distances.to(square).is_some())
            }
            Field::Arrival => {
                let distances = Distances::new(case, progress);
                let exact = query.exact.then(|| exact::arrival_times(case, &distances));
                let floats = arrival::times(case, &distances, progress)?;
                Self::of_grids(floats, exact, |square| distances.to(square).is_some())
            }
        })
    }

    /// The legal walk spends its time on the squares that it reaches, in proportion to their weights.
    fn stationary_shares(case: &Case, query: FieldQuery, progress: Progress<'_>) -> Self {
        let chain = Chain::legal(case);
        let distances = Distances::new(case, progress);
        let share = |square: Square| if distances.to(square).is_some() { weight(&chain, square) } else { 0 };
        let total = case.squares().map(share).sum();
        Self::of_ratios(case, query, |square| (share(square), total))
    }

    /// The mean time to return to a square is the reciprocal of its stationary share within its class.
    fn return_times(case: &Case, query: FieldQuery, progress: Progress<'_>) -> Self {
        let classes = Classes::new(case, Outside::None, false, progress);
        let chain = classes.chain();
        let class_weights: Vec<u64> =
            classes.iter().map(|class| class.squares().map(|square| weight(chain, square)).sum()).collect();
        Self::of_ratios(case, query, |square| {
            let class = classes.class_of(chain.board_state(square));
            (class_weights[class as usize], weight(chain, square))
        })
    }

    /// Computes survival or occupancy after the query's steps.
    fn after_steps(case: &Case, query: FieldQuery, progress: Progress<'_>) -> Self {
        let mut stepper = stepper(case, query);
        let operations = Self::cost(case, FieldQuery { exact: false, ..query }).operations;
        for _ in 0..query.steps {
            stepper.advance();
            progress(operations / query.steps as f64);
        }
        let floats = stepper.grid();
        let count_exactly = match query.field {
            Field::Survival => exact::survival,
            _ if query.legal => exact::legal_occupancy,
            _ => exact::occupancy,
        };
        let exact = query.exact.then(|| count_exactly(case, query.steps, progress));
        Self::of_grids(floats, exact, |_| true)
    }

    /// The chance to end on an off-board square is the expected visits to the squares one move from it,
    /// times the chance of that move.
    fn exits(case: &Case, visits: &Grid<f64>, exact_visits: Option<Grid<Fraction>>) -> Self {
        let board = case.board();
        let moves = case.knight().move_list();
        let floats = Grid::with_margin(board, case.rim(), |landing| {
            // `sum` would give −0 for a landing that no move reaches.
            let sum = fall_origins(case, &moves, landing).fold(0.0, |sum, from| sum + visits.at(from));
            sum / moves.len() as f64
        });
        let exact = exact_visits.map(|visits| {
            Grid::with_margin(board, case.rim(), |landing| {
                let sum: Fraction = fall_origins(case, &moves, landing).map(|from| visits.at(from)).sum();
                sum / Fraction::from_integer(moves.len().into())
            })
        });
        Self::of_grids(floats, exact, |square| !case.contains(square))
    }

    fn of_integers(case: &Case, query: FieldQuery, value: impl Fn(Square) -> u64) -> Self {
        Self::of_ratios(case, query, |square| (value(square), 1))
    }

    /// Builds the field from each square's numerator and denominator, which may be [`UNDEFINED`].
    fn of_ratios(case: &Case, query: FieldQuery, ratio: impl Fn(Square) -> (u64, u64)) -> Self {
        let ratio = |square: Square| if case.contains(square) { ratio(square) } else { UNDEFINED };
        let float = |square: Square| {
            let (numerator, denominator) = ratio(square);
            numerator as f64 / denominator as f64
        };
        let fraction = |square: Square| {
            let (numerator, denominator) = ratio(square);
            if denominator == 0 { None } else { Some(Fraction::new(numerator.into(), denominator.into())) }
        };
        let values = Grid::on(case.board(), float);
        let exact = if query.exact { Some(Grid::on(case.board(), fraction)) } else { None };
        Self { values, exact }
    }

    /// If there are exact values, the floats are replaced by their roundings, so that the two agree.
    fn of_grids(floats: Grid<f64>, exact: Option<Grid<Fraction>>, is_defined: impl Fn(Square) -> bool) -> Self {
        let defined_float = |square: Square, &value: &f64| if is_defined(square) { value } else { f64::NAN };
        let Some(exact) = exact else { return Self { values: floats.map(defined_float), exact: None } };
        drop(floats);
        Self {
            values: exact.map(|square, value| defined_float(square, &to_float(value))),
            exact: Some(exact.map(|square, value| is_defined(square).then(|| value.clone()))),
        }
    }
}

/// Returns the on-board squares from which a move falls onto `landing`, once for each move.
fn fall_origins(case: &Case, moves: &[Move], landing: Square) -> impl Iterator<Item = Square> {
    // Every move has its reverse, so these are also the squares that moves from `landing` reach.
    moves.iter().filter_map(move |&step| case.landing(landing, step)).filter(move |_| !case.contains(landing))
}

/// Returns a square's weight in the legal walk's long run: the number of its legal moves, or 1 if it has none.
fn weight(chain: &Chain, square: Square) -> u64 {
    chain.move_count(chain.board_state(square)).max(1) as u64
}

fn stepper(case: &Case, query: FieldQuery) -> Stepper {
    if query.field == Field::Survival { Stepper::survival(case) } else { Stepper::occupancy(case, query.legal) }
}

pub(crate) fn history_cost(case: &Case, query: FieldQuery) -> Cost {
    // A grid costs as much as this many values, even when empty.
    const GRID_OVERHEAD: f64 = 10.0;

    let values = (case.board().area() as f64 + GRID_OVERHEAD) * (query.steps + 1) as f64;
    let stepping = FieldValues::cost(case, FieldQuery { exact: false, ..query }).as_scratch();
    stepping + Cost::new(values * LOOKUP, values * FLOAT_BYTES, 0.0)
}

/// Returns survival or occupancy after each step, from step 0.
pub(crate) fn history(case: &Case, query: FieldQuery) -> Vec<Grid<f64>> {
    let mut stepper = stepper(case, query);
    let mut grids = Vec::with_capacity(query.steps as usize + 1);
    for _ in 0..=query.steps {
        let mut grid = stepper.grid();
        grid.fill(case.blocked(), &ABSENT);
        grids.push(grid);
        stepper.advance();
    }
    grids
}
