//! What is most remarkable about one walk, and which of its moves show that.

use std::ops::Range;

use crate::analysis::facts::walk::{Alternatives, steps_without_loops};
use crate::analysis::graph::visits::Visits;
use crate::analysis::graph::walk::Walk;
use crate::chess::{Case, Move, Square};
use crate::figure::roam::tangle;

/// A walk of no more moves than this can be followed whatever its shape, and so has no stages.
pub(super) const MAX_SHORT_WALK: usize = 12;

/// The fact that the title states.
pub(super) enum Focus {
    Fall,
    /// The walk visits every square within the knight's reach, and this one last.
    Cover(Square),
    /// The walk visits all the squares within reach but these few.
    Missed(Vec<Square>),
    /// More than a third of a long walk's moves land where it has been before.
    Repeats,
    BackHome,
    /// At least a third of the moves are in loops, or the walk is tangled and has any loop.
    Loops,
    /// These leaps lead back to the start, and are at most half as many as the walk's.
    WayBack(Vec<(Square, Move)>),
    Visits,
}

/// The strand is the part of a walk that is drawn strongly. The other moves are quiet.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Strand {
    /// The walk is too long or too repetitive for lines, and its squares are shaded.
    None,
    Whole,
    /// `--color-by` makes the stops the subject, so no move but a fall is strong.
    Even,
    WithoutLoops,
    First,
    Last,
    ToLastSquare,
}

pub(super) struct Story {
    pub focus: Focus,
    pub strand: Strand,
    /// The leaps of the strand, in order, each given by the number of moves before it.
    pub strong_steps: Vec<usize>,
}

impl Story {
    pub fn new(case: &Case, walk: &Walk, visits: &Visits) -> Self {
        /// A longer walk has no lines if it makes more than two moves for each square that it visits.
        const MAX_REPETITIVE_WALK: usize = 60;
        /// A strand that leads up to an event, such as the fall, has at most this many leaps.
        const STRETCH: usize = 8;
        let leaps = walk.leaps();
        let is_repetitive = leaps > MAX_REPETITIVE_WALK && leaps as u64 > 2 * visits.squares;
        if leaps > tangle::MAX_TRACED || is_repetitive {
            return Self { focus: focus_of_long_walk(case, walk, visits), strand: Strand::None, strong_steps: vec![] };
        }
        let is_clear = leaps <= MAX_SHORT_WALK || tangle::is_clear(case.board(), walk);
        let stretch_to = |end: usize| end.saturating_sub(STRETCH)..end;
        let whole_or = |focus: Focus, strand: Strand, steps: Range<usize>| {
            let (strand, steps) = if is_clear { (Strand::Whole, 0..leaps) } else { (strand, steps) };
            Self { focus, strand, strong_steps: steps.collect() }
        };
        let from_start = |focus: Focus| whole_or(focus, Strand::First, 0..leaps / 4);
        if walk.fell() {
            return whole_or(Focus::Fall, Strand::Last, stretch_to(leaps));
        }
        if walk.is_given {
            return from_start(Focus::Visits);
        }
        if visits.covers_board() {
            let last = visits.last_discovery;
            return whole_or(Focus::Cover(walk.square(last)), Strand::ToLastSquare, stretch_to(last));
        }
        let kept = steps_without_loops(walk);
        if kept.is_empty() {
            return whole_or(Focus::BackHome, Strand::Last, stretch_to(leaps));
        }
        if 3 * kept.len() <= 2 * leaps || (!is_clear && kept.len() < leaps) {
            return Self { focus: Focus::Loops, strand: Strand::WithoutLoops, strong_steps: kept };
        }
        let way_back = Alternatives::of(case, walk, visits).map(|found| found.way_back);
        from_start(way_back.filter(|way| 2 * way.len() <= leaps).map_or(Focus::Visits, Focus::WayBack))
    }

    /// Makes the strand [`Strand::Even`], unless it is the whole walk or there are no lines.
    pub fn evened(self, walk: &Walk) -> Self {
        if matches!(self.strand, Strand::None | Strand::Whole) {
            return self;
        }
        Self { strand: Strand::Even, strong_steps: Vec::from_iter(walk.fell().then(|| walk.leaps() - 1)), ..self }
    }
}

fn focus_of_long_walk(case: &Case, walk: &Walk, visits: &Visits) -> Focus {
    const MAX_MISSED: usize = 400;
    if walk.fell() {
        return Focus::Fall;
    }
    let missed = if visits.covers_board() {
        Some(Vec::new())
    } else {
        Alternatives::of(case, walk, visits).map(|found| found.missed)
    };
    match missed {
        Some(missed) if missed.is_empty() => Focus::Cover(walk.square(visits.last_discovery)),
        Some(missed) if missed.len() <= MAX_MISSED.min(visits.squares as usize / 3) => Focus::Missed(missed),
        _ if 3 * (visits.squares - 1) < 2 * walk.leaps() as u64 => Focus::Repeats,
        _ => Focus::Visits,
    }
}
