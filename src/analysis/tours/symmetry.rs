//! The turns that may leave a tour unchanged, and the strands into which they cut it.

use crate::chess::Square;
use crate::text::parse::choice;

/// A symmetry is a turn that leaves a closed tour unchanged. The turn is about the middle of the smallest rectangle
/// that holds the tour's squares.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Symmetry {
    /// The highest symmetry that is found quickly, on a board small enough to show it.
    Auto,
    /// No symmetry is sought.
    None,
    /// A half turn leaves the tour unchanged, though it may reverse its direction.
    Half,
    /// A quarter turn leaves the tour unchanged.
    Quarter,
}

choice!(Symmetry, "symmetry": Auto = "auto", None = "none", Half = "half", Quarter = "quarter");

impl Symmetry {
    /// Returns the turn that every tour with this symmetry has.
    pub(crate) fn turn(self) -> Option<Turn> {
        match self {
            Self::Auto | Self::None => None,
            Self::Half => Some(Turn::Half),
            Self::Quarter => Some(Turn::Quarter),
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Turn {
    Half,
    Quarter,
}

impl Turn {
    pub fn symmetry(self) -> Symmetry {
        match self {
            Self::Half => Symmetry::Half,
            Self::Quarter => Symmetry::Quarter,
        }
    }

    /// Returns how many of these turns make a whole one.
    pub fn order(self) -> usize {
        match self {
            Self::Half => 2,
            Self::Quarter => 4,
        }
    }

    pub fn noun(self) -> &'static str {
        match self {
            Self::Half => "half turn",
            Self::Quarter => "quarter turn",
        }
    }

    pub fn adjective(self) -> &'static str {
        match self {
            Self::Half => "half-turn",
            Self::Quarter => "quarter-turn",
        }
    }
}

/// A rotation is a turn about the middle of some squares.
#[derive(Clone, Copy)]
pub(super) struct Rotation {
    turn: Turn,
    /// The middle's coordinates are doubled, since it may lie between squares.
    doubled_middle: (i64, i64),
}

impl Rotation {
    pub fn of(turn: Turn, squares: impl Iterator<Item = Square> + Clone) -> Self {
        let doubled = |along: fn(Square) -> i64| {
            let coordinates = squares.clone().map(along);
            coordinates.clone().min().unwrap_or(0) + coordinates.max().unwrap_or(0)
        };
        Self { turn, doubled_middle: (doubled(|square| square.x), doubled(|square| square.y)) }
    }

    /// Returns where the turn takes a square, or `None` if that lies between squares.
    pub fn image(self, square: Square) -> Option<Square> {
        let (x, y) = self.doubled_middle;
        match self.turn {
            Turn::Half => Some(Square::new(x - square.x, y - square.y)),
            Turn::Quarter => ((x + y) % 2 == 0).then(|| Square::new((x + y) / 2 - square.y, (y - x) / 2 + square.x)),
        }
    }
}

/// Strands are the stretches of a symmetric tour that are turned copies of each other.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Strands {
    pub turn: Turn,
    /// Each strand begins after this many leaps of the tour. It may run on through the tour's start.
    pub first_steps: Vec<usize>,
    /// Each strand has this many leaps.
    pub leaps: usize,
    /// In a tour that the turn reverses, the second strand is the first one turned and run backwards. The two are
    /// joined by leaps between opposite squares, or by one such leap and the middle square. In any other tour, each
    /// strand ends where the next begins.
    pub is_reversed: bool,
}

impl Strands {
    /// Returns `None` unless the turn leaves the closed tour through these squares unchanged.
    pub(super) fn of(turn: Turn, tour: &[Square]) -> Option<Self> {
        let rotation = Rotation::of(turn, tour.iter().copied());
        let length = tour.len();
        let turned_start = rotation.image(*tour.first()?)?;
        let shift = tour.iter().position(|&square| square == turned_start)?;
        let turns_to = |step: usize, other: usize| rotation.image(tour[step]) == Some(tour[other % length]);
        if (0..length).all(|step| turns_to(step, shift + step)) {
            let leaps = length / turn.order();
            return Some(Self { turn, first_steps: (0..length).step_by(leaps).collect(), leaps, is_reversed: false });
        }
        // The turn mirrors the tour's steps about half the shift, and about the place opposite that.
        (0..length).all(|step| turns_to(step, shift + length - step)).then(|| {
            let first_steps = vec![shift.div_ceil(2), (shift + length).div_ceil(2) % length];
            // The two strands share all the leaps but the one or two between opposite squares.
            Self { turn, first_steps, leaps: (length - 1) / 2, is_reversed: true }
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn strands(turn: Turn, tour: &str) -> Option<(Vec<usize>, usize, bool)> {
        let squares: Vec<Square> = tour.split(' ').map(|name| name.parse().unwrap()).collect();
        Strands::of(turn, &squares).map(|strands| (strands.first_steps, strands.leaps, strands.is_reversed))
    }

    #[test]
    fn a_ring_has_a_strand_for_each_turn() {
        let ring = "a1 b3 c1 a2 c3 b1 a3 c2";
        assert_eq!(strands(Turn::Quarter, ring), Some((vec![0, 2, 4, 6], 2, false)));
        assert_eq!(strands(Turn::Half, ring), Some((vec![0, 4], 4, false)));
    }

    #[test]
    fn a_figure_of_eight_is_reversed_by_a_half_turn() {
        let eight = "a1 a2 b2 c1 d1 d2 c2 b1";
        assert_eq!(strands(Turn::Half, eight), Some((vec![3, 7], 3, true)));
        assert_eq!(strands(Turn::Quarter, eight), None);
    }

    #[test]
    fn the_strands_of_a_tour_through_the_middle_square_meet_there() {
        assert_eq!(strands(Turn::Half, "a1 b1 c1 d1 e1"), Some((vec![2, 0], 2, true)));
    }

    #[test]
    fn a_lopsided_tour_has_no_strands() {
        assert_eq!(strands(Turn::Half, "a1 b1 c1 c2 a2 b2"), None);
    }
}
