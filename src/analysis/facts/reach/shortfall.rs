//! The proof by counting that no path to a square is shorter: fewer leaps cannot cover the distance.

use crate::chess::{Case, Knight, Move, Square};

/// How the distance to the target is measured.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Measure {
    Files,
    Ranks,
    FilesPlusRanks,
}

/// What every leap changes, so that every path to one square has an even length, or every path an odd one.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Alternation {
    Colour,
    /// Each leap goes an odd number of files.
    File,
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Shortfall {
    /// The way from the start to the target.
    pub offset: Move,
    pub measure: Measure,
    pub distance: u64,
    /// No leap covers more of the distance than this.
    pub gain_per_leap: u64,
    /// This is the greatest number of leaps that cannot cover the distance.
    pub leaps: u64,
    /// If this is `None`, the path has `leaps` + 1 leaps. Otherwise this rules that number out, and it has `leaps` + 2.
    pub alternation: Option<Alternation>,
}

impl Shortfall {
    /// Returns `None` unless counting rules out every number of leaps below `moves`.
    pub fn find(case: &Case, target: Square, moves: u32) -> Option<Self> {
        if case.board().wraps_x() {
            return None;
        }
        let (knight, start) = (case.knight(), case.start());
        let offset = Move { dx: target.x - start.x, dy: target.y - start.y };
        let (files, ranks) = (offset.dx.unsigned_abs(), offset.dy.unsigned_abs());
        let longest = u64::from(knight.longest_leap());
        let greatest_sum = knight.parts().iter().map(|&(long, short)| u64::from(long + short)).max()?;
        let by = |(measure, distance, gain_per_leap): (Measure, u64, u64)| {
            let leaps = distance.saturating_sub(1) / gain_per_leap;
            Self { offset, measure, distance, gain_per_leap, leaps, alternation: None }
        };
        // Of equally strong proofs the last is taken, and a single axis is the easier to check.
        let measures = [
            (Measure::FilesPlusRanks, files + ranks, greatest_sum),
            (Measure::Ranks, ranks, longest),
            (Measure::Files, files, longest),
        ];
        let strongest = measures.map(by).into_iter().max_by_key(|proof| proof.leaps).filter(|proof| proof.leaps > 0)?;
        match u64::from(moves) - strongest.leaps {
            1 => Some(strongest),
            2 => Some(Self { alternation: Some(alternation(knight)?), ..strongest }),
            _ => None,
        }
    }

    pub fn greatest_gain(&self) -> u64 {
        self.leaps * self.gain_per_leap
    }
}

fn alternation(knight: &Knight) -> Option<Alternation> {
    if knight.parts().iter().all(|(long, short)| (long + short) % 2 == 1) {
        Some(Alternation::Colour)
    } else if knight.parts().iter().all(|(long, short)| long * short % 2 == 1) {
        Some(Alternation::File)
    } else {
        None
    }
}
