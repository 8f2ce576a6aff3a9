//! One quantity for every square: what `map` shows.

use num_traits::Zero;
use petgraph::visit::IntoNeighbors;

use super::exact::fraction::{Fraction, to_float};
use super::graph::chain::{Chain, Outside};
use super::graph::classes::{Class, Classes};
use super::graph::distances::Distances;
use super::graph::symmetry::{Symmetry, most_orbits_fixing, orbit_count};
use super::kernels::stencil::Stencil;
use super::markov::solve::{self, System};
use super::obstacles::Sieve;
use super::{Cost, Progress, exact};
use crate::chess::{Case, Grid, Square};
use crate::error::Result;
use crate::parse::choice;
use crate::words::counted;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Field {
    Moves,
    Parity,
    Congruence,
    Classes,
    Orbits,
    /// 0 for reached, and otherwise one more than the obstacle's place in their order.
    Obstacles,
    Survival,
    Lifetime,
    Occupancy,
    Visits,
    Exits,
    Stationary,
    Return,
    Hitting,
}

choice!(Field, "field":
    Moves = "moves", Parity = "parity", Congruence = "congruence", Classes = "classes", Orbits = "orbits",
    Obstacles = "obstacles", Survival = "survival", Lifetime = "lifetime", Occupancy = "occupancy",
    Visits = "visits", Exits = "exits", Stationary = "stationary", Return = "return", Hitting = "hitting",
);

impl Field {
    pub fn is_whole(self) -> bool {
        use Field::*;
        matches!(self, Moves | Parity | Congruence | Classes | Orbits | Obstacles)
    }

    pub fn runs_over_steps(self) -> bool {
        matches!(self, Self::Survival | Self::Occupancy)
    }

    pub fn depends_on_start(self) -> bool {
        use Field::*;
        matches!(self, Obstacles | Occupancy | Visits | Exits | Stationary | Hitting)
    }

    pub fn is_solved(self) -> bool {
        matches!(self, Self::Lifetime | Self::Visits | Self::Exits | Self::Hitting)
    }

    /// The most unknowns in its exact solve, once the board is folded by the symmetries that the field has.
    pub fn unknowns(self, case: &Case) -> usize {
        match self {
            Self::Lifetime => orbit_count(case.board()),
            _ => most_orbits_fixing(case.board(), case.start()),
        }
    }

    /// What a square's value is, for a title.
    pub fn in_words(self, steps: u64) -> String {
        let steps = counted(steps, "step");
        match self {
            Self::Moves => "Moves that stay on the board".to_owned(),
            Self::Parity => "Even and odd squares".to_owned(),
            Self::Congruence => "Squares by their remainders".to_owned(),
            Self::Classes => "Squares that can reach each other".to_owned(),
            Self::Orbits => "Squares that symmetry makes alike".to_owned(),
            Self::Obstacles => "Why squares are missed".to_owned(),
            Self::Survival => format!("Chance to last {steps}"),
            Self::Lifetime => "Expected steps to fall off the board".to_owned(),
            Self::Occupancy => format!("Where the knight is after {steps}"),
            Self::Visits => "Expected visits to each square".to_owned(),
            Self::Exits => "Where the knight falls off".to_owned(),
            Self::Stationary => "Long-run share of time on each square".to_owned(),
            Self::Return => "Mean steps to return to each square".to_owned(),
            Self::Hitting => "Mean steps to reach the start".to_owned(),
        }
    }

    /// Whether its walk may fall, if it is about a walk at all.
    pub fn walk_may_fall(self) -> Option<bool> {
        (!self.is_whole()).then_some(!matches!(self, Self::Stationary | Self::Return | Self::Hitting))
    }
}

/// A field of one case. NaN and `None` stand for infinite or undefined.
#[derive(Debug, Clone)]
pub(crate) struct Map {
    pub values: Grid<f64>,
    pub exact: Option<Grid<Option<Fraction>>>,
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Query {
    pub field: Field,
    pub steps: u64,
    pub exact: bool,
}

impl Map {
    pub fn cost(case: &Case, Query { field, steps, exact }: Query) -> Cost {
        let area = case.board().area();
        let squares = area as f64 + if field == Field::Exits { case.rim_area() } else { 0.0 };
        let grid = Cost::new(squares * 4.0 * f64::from(case.knight().move_count()), squares * 8.0, squares * 16.0);
        let floats = match field {
            Field::Classes | Field::Return => Classes::cost(case, Outside::None, false).passing(),
            Field::Survival | Field::Occupancy => Stencil::cost(case, field == Field::Survival, steps as f64, 2.0),
            Field::Lifetime => solve::lifetimes_cost(case).passing(),
            Field::Visits | Field::Exits => solve::visits_cost(case).passing(),
            Field::Hitting => solve::hitting_cost(case).passing(),
            _ => Distances::cost(case).passing(),
        };
        let fractions = match field {
            _ if !exact => Cost::default(),
            Field::Survival | Field::Occupancy => exact::map_cost(case, steps),
            _ if field.is_solved() => exact::solved_map_cost(case, field.unknowns(case), squares),
            _ => Cost::new(squares * 500.0, squares * 130.0, 0.0),
        };
        grid + floats + fractions
    }

    pub fn new(case: &Case, query: Query, progress: Progress<'_>) -> Result<Self> {
        let (board, field) = (case.board(), query.field);
        let distances = || Distances::new(case, progress);
        let whole = |value: &dyn Fn(Square) -> u64| Self::of_ratios(case, query, |square| (value(square), 1));
        Ok(match field {
            Field::Moves => {
                let chain = Chain::legal(case);
                whole(&|square| chain.neighbors(chain.board_state(square)).count() as u64)
            }
            Field::Parity => whole(&Square::parity),
            Field::Congruence => whole(&|square| square.congruence(case.knight().common_factor())),
            Field::Classes => {
                let classes = Classes::new(case, Outside::None, false, progress);
                whole(&|square| classes.class_of(classes.chain().board_state(square)).into())
            }
            Field::Orbits => {
                let chain = Chain::new(case, Outside::None, Symmetry::Whole);
                whole(&|square| chain.board_state(square).into())
            }
            Field::Obstacles => {
                let (sieve, distances) = (Sieve::new(case), distances());
                whole(&|square| sieve.obstacle(&distances, square).map_or(0, |obstacle| obstacle as u64 + 1))
            }
            Field::Stationary => {
                let (chain, distances) = (Chain::legal(case), distances());
                let share = |square: Square| distances.to(square).map_or(0, |_| weight(&chain, square));
                let total = board.squares().map(share).sum();
                Self::of_ratios(case, query, |square| (share(square), total))
            }
            Field::Return => {
                let classes = Classes::new(case, Outside::None, false, progress);
                let chain = classes.chain();
                let class_weight = |class: Class<'_>| class.squares().map(|at| weight(chain, at)).sum();
                let totals: Vec<u64> = classes.iter().map(class_weight).collect();
                let total = |square: Square| totals[classes.class_of(chain.board_state(square)) as usize];
                Self::of_ratios(case, query, |square| (total(square), weight(chain, square)))
            }
            Field::Survival | Field::Occupancy => {
                let mut film = Film::new(case, field);
                let work = Self::cost(case, Query { exact: false, ..query }).work;
                for _ in 0..query.steps {
                    film.advance();
                    progress(work / query.steps as f64);
                }
                let exact = if field == Field::Survival { exact::survival } else { exact::occupancy };
                Self::of_both(film.grid(), query.exact.then(|| exact(case, query.steps, progress)), |_| true)
            }
            Field::Lifetime | Field::Exits if !board.has_edge() => Self::of_ratios(case, query, |_| (0, 0)),
            Field::Visits if !board.has_edge() => {
                let distances = distances();
                Self::of_ratios(case, query, |square| (0, distances.to(square).is_none().into()))
            }
            Field::Lifetime => {
                Self::of_both(solve::lifetimes(case, progress)?, query.exact.then(|| exact::lifetimes(case)), |_| true)
            }
            Field::Visits | Field::Exits => {
                let visits = System::falling(case, false, progress).visits(case.start())?;
                let exact = query.exact.then(|| exact::visits(case));
                if field == Field::Visits {
                    Self::of_both(visits, exact, |_| true)
                } else {
                    Self::of_exits(case, &visits, exact)
                }
            }
            Field::Hitting => {
                let distances = distances();
                let exact = query.exact.then(|| exact::hitting_times(case, &distances));
                let floats = solve::hitting_times(case, &distances, progress)?;
                Self::of_both(floats, exact, |square| distances.to(square).is_some())
            }
        })
    }

    /// From small fractions, of which `0/0` is undefined.
    fn of_ratios(case: &Case, query: Query, ratio: impl Fn(Square) -> (u64, u64)) -> Self {
        let float = |(above, below): (u64, u64)| above as f64 / below as f64;
        let fraction = |(above, below): (u64, u64)| (below > 0).then(|| Fraction::new(above.into(), below.into()));
        Self {
            values: Grid::on(case.board(), |square| float(ratio(square))),
            exact: query.exact.then(|| Grid::on(case.board(), |square| fraction(ratio(square)))),
        }
    }

    /// Where both are at hand, the floats are rounded from the exact values.
    fn of_both(floats: Grid<f64>, exact: Option<Grid<Fraction>>, is_defined: impl Fn(Square) -> bool) -> Self {
        let floats = exact.as_ref().map_or(floats, |exact| exact.map(|_, value| to_float(value)));
        Self {
            values: floats.map(|square, &value| if is_defined(square) { value } else { f64::NAN }),
            exact: exact.map(|exact| exact.map(|square, value| is_defined(square).then(|| value.clone()))),
        }
    }

    /// A walk ends on an off-board square once for each visit that is followed by the move there.
    fn of_exits(case: &Case, visits: &Grid<f64>, exact: Option<Grid<Fraction>>) -> Self {
        let (board, moves) = (case.board(), case.knight().moves());
        let sources = |landing: Square| {
            let squares = moves.iter().map(move |&step| board.step(landing, step));
            squares.filter(move |&square| board.contains(square) && !board.contains(landing))
        };
        let float =
            |landing: Square| sources(landing).fold(0.0, |sum, from| sum + visits.at(from)) / moves.len() as f64;
        let exact = exact.map(|visits| {
            let sum = |landing: Square| sources(landing).fold(Fraction::zero(), |sum, from| sum + visits.at(from));
            Grid::with_margin(board, case.rim(), |landing| sum(landing) / Fraction::from_integer(moves.len().into()))
        });
        Self::of_both(Grid::with_margin(board, case.rim(), float), exact, |square| !board.contains(square))
    }
}

/// A square's weight in the legal walk's long run: its legal moves, or its one loop.
fn weight(chain: &Chain, square: Square) -> u64 {
    chain.neighbors(chain.board_state(square)).count().max(1) as u64
}

/// Survival or occupancy, one step after another.
struct Film {
    stencil: Stencil,
    vector: Vec<f64>,
    spare: Vec<f64>,
}

impl Film {
    fn new(case: &Case, field: Field) -> Self {
        let stencil = Stencil::new(case, field == Field::Survival);
        let vector = if field == Field::Survival { stencil.ones() } else { stencil.unit(case.start()) };
        Self { spare: stencil.zeros(), stencil, vector }
    }

    fn advance(&mut self) {
        self.stencil.step(&mut self.vector, &mut self.spare);
        std::mem::swap(&mut self.vector, &mut self.spare);
    }

    fn grid(&self) -> Grid<f64> {
        self.stencil.grid(&self.vector)
    }
}

pub(crate) fn history_cost(case: &Case, query: Query) -> Cost {
    let values = (case.board().area() as f64 + 10.0) * (query.steps + 1) as f64;
    Map::cost(case, Query { exact: false, ..query }).passing() + Cost::new(values * 10.0, values * 8.0, 0.0)
}

/// A field that runs over the steps, after each of them from step 0.
pub(crate) fn history(case: &Case, query: Query) -> Vec<Grid<f64>> {
    let mut film = Film::new(case, query.field);
    let next = |_: u64| {
        let grid = film.grid();
        film.advance();
        grid
    };
    (0..=query.steps).map(next).collect()
}
