//! Where walks that move all at once come together, or why they never can.

use crate::analysis::graph::distances::Distances;
use crate::analysis::graph::walk::Walk;
use crate::analysis::{Cost, UNWATCHED};
use crate::chess::{Case, Square};

/// Random walks that have not met are followed up to this move, to tell when they would.
const MAX_FORESEEN_STEPS: u64 = 10_000;

/// Two or more pieces stand on one square after the same move, which at least one of them has made.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Meeting {
    pub step: usize,
    pub square: Square,
    pub pieces: Vec<usize>,
}

/// Why two pieces cannot meet, whatever moves they choose.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Barrier {
    /// One keeps to the dark squares, and the other to the light ones.
    OwnColours,
    NoCommonSquare,
    /// The pieces start on opposite colours, and both change colour with every move.
    OppositeColours,
    /// Where one can be after an even number of moves, the other can be only after an odd number.
    OutOfStep,
}

#[derive(Debug, Default)]
pub(crate) struct Meetings {
    /// The first meetings all happen on one move, which is the earliest that has any.
    pub first: Vec<Meeting>,
    pub later_count: usize,
    /// This is the first meeting that longer walks from the same seeds would have, if these have none.
    pub foreseen: Option<Meeting>,
    /// This has an entry for every two pieces if none can ever meet, and is otherwise empty.
    pub barriers: Vec<([usize; 2], Barrier)>,
}

impl Meetings {
    /// Returns what each case adds to the cost.
    pub fn cost(case: &Case) -> Cost {
        let parity_check = case.board().area() as f64 * f64::from(case.knight().move_count());
        Distances::cost(case) + Cost::new(parity_check, 0.0, 0.0) + Walk::cost(case, MAX_FORESEEN_STEPS)
    }

    /// The cases share one board. Given walks need no `seeds`.
    pub fn new(cases: &[Case], walks: &[Walk], seeds: &[u64], may_fall: bool) -> Self {
        let mut meetings = all(walks).peekable();
        if let Some(step) = meetings.peek().map(|meeting| meeting.step) {
            let first = std::iter::from_fn(|| meetings.next_if(|meeting| meeting.step == step)).collect();
            return Self { first, later_count: meetings.count(), ..Self::default() };
        }
        if !walks[0].is_given {
            let longer = |(case, &seed): (&Case, &u64)| Walk::new(case, MAX_FORESEEN_STEPS, seed, may_fall);
            let longer: Vec<Walk> = cases.iter().zip(seeds).map(longer).collect();
            if let Some(meeting) = all(&longer).next() {
                return Self { foreseen: Some(meeting), ..Self::default() };
            }
        }
        Self { barriers: barriers(cases, walks).unwrap_or_default(), ..Self::default() }
    }
}

/// Returns where a piece is after `step` moves, unless it has fallen. A piece whose walk has ended waits there.
pub(crate) fn position(walk: &Walk, step: usize) -> Option<Square> {
    (!walk.fell() || step < walk.steps()).then(|| walk.square(step.min(walk.leaps())))
}

fn all(walks: &[Walk]) -> impl Iterator<Item = Meeting> {
    (1..=walks.iter().map(Walk::leaps).max().unwrap_or(0)).flat_map(move |step| {
        let mut placed: Vec<(Square, usize)> =
            walks.iter().enumerate().filter_map(|(piece, walk)| Some((position(walk, step)?, piece))).collect();
        placed.sort_unstable();
        let crowds = placed.chunk_by(|first, second| first.0 == second.0);
        let has_met = |crowd: &&[(Square, usize)]| {
            crowd.len() > 1 && crowd.iter().any(|&(_, piece)| step <= walks[piece].leaps())
        };
        let meeting = |crowd: &[(Square, usize)]| Meeting {
            step,
            square: crowd[0].0,
            pieces: crowd.iter().map(|&(_, piece)| piece).collect(),
        };
        crowds.filter(has_met).map(meeting).collect::<Vec<_>>()
    })
}

/// Returns `None` if any two of the pieces could meet.
fn barriers(cases: &[Case], walks: &[Walk]) -> Option<Vec<([usize; 2], Barrier)>> {
    let last_step = walks.iter().map(Walk::steps).max()?;
    // A piece that stands still while others move is on its square after both odd and even numbers of moves.
    let waits = |walk: &Walk| walk.is_stuck() || (!walk.fell() && walk.steps() < last_step);
    let whereabouts: Vec<Whereabouts> =
        cases.iter().zip(walks).map(|(case, walk)| Whereabouts::new(case, waits(walk))).collect();
    let pairs = (0..cases.len()).flat_map(|second| (0..second).map(move |first| [first, second]));
    pairs.map(|pair @ [first, second]| Some((pair, whereabouts[first].barrier(&whereabouts[second])?))).collect()
}

/// The squares that a piece can reach, and whether only after an odd or an even number of moves.
///
/// A piece can always leap there and back, so nothing else limits when it can be on a square in the long run.
struct Whereabouts {
    distances: Distances,
    /// The number of moves that bring it to a square always has the parity of that square's distance.
    has_fixed_parity: bool,
    start_parity: u64,
    keeps_colour: bool,
    /// A square's colour tells the parity of its distance.
    alternates_colour: bool,
}

impl Whereabouts {
    fn new(case: &Case, waits: bool) -> Self {
        let distances = Distances::new(case, UNWATCHED);
        let moves = case.knight().move_list();
        let leaves_its_layer = |square: Square| {
            let mut landings = moves.iter().filter_map(|&step| case.landing(square, step));
            landings.all(|landing| distances.to(landing) != distances.to(square))
        };
        let start_parity = case.start().parity();
        let has_moves = distances.reached() > 1;
        let has_fixed_parity = has_moves && !waits && distances.reached_squares().all(leaves_its_layer);
        let keeps_colour = has_moves && distances.reached_squares().all(|square| square.parity() == start_parity);
        let alternates_colour = distances.reached_squares().all(|square| {
            distances.to(square).map(|distance| u64::from(distance % 2)) == Some(square.parity() ^ start_parity)
        });
        Self { distances, has_fixed_parity, start_parity, keeps_colour, alternates_colour }
    }

    fn barrier(&self, other: &Self) -> Option<Barrier> {
        let both_distances = |square| self.distances.to(square).zip(other.distances.to(square));
        let mut common = self.distances.reached_squares().filter_map(both_distances).peekable();
        if common.peek().is_none() {
            let is_by_colour = self.keeps_colour && other.keeps_colour && self.start_parity != other.start_parity;
            return Some(if is_by_colour { Barrier::OwnColours } else { Barrier::NoCommonSquare });
        }
        let is_out_of_step =
            self.has_fixed_parity && other.has_fixed_parity && common.all(|(ours, theirs)| ours % 2 != theirs % 2);
        let is_by_colour = self.alternates_colour && other.alternates_colour;
        is_out_of_step.then_some(if is_by_colour { Barrier::OppositeColours } else { Barrier::OutOfStep })
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use proptest::prelude::*;

    use super::*;
    use crate::chess::{Board, Knight, Topology};

    /// Searches the pairs of squares on which two pieces can stand at once. A piece with no move stays.
    fn can_meet([first, second]: &[Case; 2]) -> bool {
        let landings = |case: &Case, square: Square| {
            let squares: Vec<_> =
                case.knight().move_list().iter().filter_map(|&step| case.landing(square, step)).collect();
            if squares.is_empty() { vec![square] } else { squares }
        };
        let (mut seen, mut waiting) = (HashSet::new(), vec![(first.start(), second.start())]);
        while let Some((ours, theirs)) = waiting.pop() {
            for ours in landings(first, ours) {
                let pairs = landings(second, theirs).into_iter().map(|theirs| (ours, theirs));
                waiting.extend(pairs.filter(|&pair| seen.insert(pair)));
            }
        }
        seen.iter().any(|(ours, theirs)| ours == theirs)
    }

    proptest! {
        #![proptest_config(crate::testing::seeded(200))]

        #[test]
        fn two_pieces_have_a_barrier_just_if_no_moves_bring_them_together(
            (width, height) in (1..6u32, 1..6u32),
            topology in prop::sample::select(vec![Topology::Bounded, Topology::Modular, Topology::Cylinder]),
            pieces in prop::array::uniform2((1..4u32, 0..3u32, 0..25usize)),
        ) {
            let board = Board::new(width, height, topology).unwrap();
            let cases = pieces.map(|(a, b, start)| {
                Case::new(Knight::new(a, b).unwrap(), board, board.square(start % board.area())).unwrap()
            });
            let walks = cases.each_ref().map(|case| Walk::new(case, 1, 1, false));
            prop_assert_eq!(barriers(&cases, &walks).is_none(), can_meet(&cases));
        }
    }
}
