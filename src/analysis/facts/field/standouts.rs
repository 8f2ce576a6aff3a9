//! The two groups of squares that a lone map sets against each other.

use std::ops::RangeInclusive;

use crate::analysis::facts::arrival::{Contrast, Goal};
use crate::analysis::facts::extremes::Extremes;
use crate::analysis::facts::moves::count_moves_from;
use crate::analysis::facts::squares::Squares;
use crate::analysis::fields::Field;
use crate::analysis::graph::nodes::distance_from_middle;
use crate::chess::{Case, Grid, Move, Square};

/// A border with more sides than this is not drawn, since it would be a mesh over the map.
const MAX_BORDER_SIDES: usize = 1_000;
/// More squares than this get no border if they are scattered, with over three sides of border each on average.
const MAX_SCATTERED: u64 = 16;
/// The lowest hitting time is on a square one leap from the start. If even that is this many steps, the map
/// points out only that square.
const MIN_SLOW_FIND: f64 = 5.0;
const SIDES: [Move; 4] = [Move { dx: 1, dy: 0 }, Move { dx: -1, dy: 0 }, Move { dx: 0, dy: 1 }, Move { dx: 0, dy: -1 }];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Standing {
    Highest,
    Lowest,
    /// The squares are near the start, but slow to reach.
    Near,
    /// The squares are far from the start, but quicker to reach than the near ones.
    Far,
}

/// All the squares that tie for a standing.
#[derive(Debug, Clone)]
pub(crate) struct Standout {
    pub standing: Standing,
    pub value: f64,
    pub squares: Squares,
    /// The sides that part these squares from all others. There are none if they would be too many to draw.
    pub border: Vec<(Square, Move)>,
    /// The one of the squares that is nearest the centre, where leaps are least likely to wrap.
    pub example: Square,
    /// The number of leaps that join the example to squares of the board, which is the same in and out.
    pub moves: u64,
    /// The squares are all listed, and all have that many.
    pub are_alike: bool,
}

/// Returns the squares that stand out, the more telling first. There are none unless the values have a range.
pub(super) fn standouts(
    case: &Case,
    field: Field,
    values: &Grid<f64>,
    extremes: &Extremes,
    contrast: Option<&Contrast>,
) -> Vec<Standout> {
    if field.is_categorical() || extremes.is_empty() || extremes.is_uniform() || extremes.endless > 0 {
        return Vec::new();
    }
    if let Some(Contrast { near, far, .. }) = contrast {
        let of_goal = |standing: Standing, Goal { squares, steps, .. }: &Goal| {
            let is_member = |square: Square| squares.listed.contains(&square);
            Standout::new(case, (standing, *steps), squares, squares.listed.iter().copied(), is_member)
        };
        return vec![of_goal(Standing::Near, near), of_goal(Standing::Far, far)];
    }
    let of_extreme = |standing_and_value: (Standing, f64), squares: &Squares, tied: RangeInclusive<f64>| {
        let members = values.iter().filter(|(_, value)| tied.contains(value)).map(|(square, _)| square);
        let is_member = |square: Square| values.get(square).is_some_and(|value| tied.contains(value));
        Standout::new(case, standing_and_value, squares, members, is_member)
    };
    let Extremes { low, high, top_of_lowest, bottom_of_highest, .. } = *extremes;
    let highest = of_extreme((Standing::Highest, high), &extremes.highest, bottom_of_highest..=high);
    let lowest = of_extreme((Standing::Lowest, low), &extremes.lowest, low..=top_of_lowest);
    match field {
        Field::Moves => vec![lowest, highest],
        Field::Hitting if low >= MIN_SLOW_FIND => vec![lowest],
        // The riskiest squares are those with no chance at all, which are not on the scale.
        Field::Survival if extremes.never > 0 => vec![highest],
        // These values fade away, and where the faintest lies tells nothing.
        Field::Visits | Field::Exits | Field::Occupancy => vec![highest],
        _ => vec![highest, lowest],
    }
}

impl Standout {
    fn new(
        case: &Case,
        (standing, value): (Standing, f64),
        squares: &Squares,
        members: impl Iterator<Item = Square>,
        is_member: impl Fn(Square) -> bool,
    ) -> Self {
        let mut border = Vec::new();
        let mut example = squares.listed[0];
        for square in members {
            if distance_from_middle(case.board(), square) < distance_from_middle(case.board(), example) {
                example = square;
            }
            if border.len() <= MAX_BORDER_SIDES {
                let is_open = |side: &Move| !is_member(Square::new(square.x + side.dx, square.y + side.dy));
                border.extend(SIDES.into_iter().filter(is_open).map(|side| (square, side)));
            }
        }
        let is_scattered = squares.count > MAX_SCATTERED && border.len() as u64 > 3 * squares.count;
        if border.len() > MAX_BORDER_SIDES || is_scattered {
            border.clear();
        }
        let moves = count_moves_from(case, example);
        let are_alike =
            squares.are_all_listed() && squares.listed.iter().all(|&tied| count_moves_from(case, tied) == moves);
        Self { standing, value, squares: squares.clone(), border, example, moves, are_alike }
    }
}
