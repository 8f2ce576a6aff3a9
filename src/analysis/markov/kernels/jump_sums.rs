//! Tuned simulation on larger boards: far from the edges, a jump is just the sum of its moves.
//!
//! A walk stands on the first square of its orbit, whose coordinates are its distances from the
//! nearest edges. If no jump can get that far, none can fall. Any other walk makes its moves one by one.

use crate::analysis::markov::jump::{Jump, MAX_MOVES};
use crate::chess::{Square, WholeBoard};

/// A position is a walk's file and rank.
pub(crate) type Position = [i32; 2];

pub(crate) struct JumpSums<'a> {
    jump: &'a Jump,
    /// There is no interior if no square is far enough from every edge and block.
    interior: Option<Interior>,
}

struct Interior {
    board: WholeBoard,
    lowest_corner: Position,
    /// Each choice has the sum of its moves here.
    sums: Vec<[i16; 2]>,
}

/// Returns how far a jump can get, or `None` unless the board is whole and has squares that far from its edges.
fn reach_within(jump: &Jump) -> Option<(WholeBoard, i16)> {
    let board = jump.surface.whole().filter(|board| board.has_edge())?;
    let longest = jump.moves.iter().map(|step| step.dx).max()?;
    let reach = i16::try_from(longest * jump.length as i64).ok()?;
    let narrow = if board.wraps_x() { board.height() } else { board.width().min(board.height()) };
    (2 * (reach as u32) < narrow).then_some((board, reach))
}

pub(crate) fn position(square: Square) -> Position {
    [square.x as i32, square.y as i32]
}

impl Interior {
    /// Jumps the walks from index `first` on, until it meets one outside the interior. It stores them from index `to`
    /// on, and returns how many it jumped.
    #[inline]
    fn advance(&self, walkers: &mut [Position], choices: &[u16], first: usize, to: usize) -> usize {
        let (right, top) = (self.board.width() as i32 - 1, self.board.height() as i32 - 1);
        let (x_factor, can_turn) = (i32::from(!self.board.wraps_x()), self.board.can_turn());
        for (done, index) in (first..walkers.len()).enumerate() {
            let [x, y] = walkers[index];
            if (x < self.lowest_corner[0]) | (y < self.lowest_corner[1]) {
                return done;
            }
            let [dx, dy] = self.sums[usize::from(choices[index])].map(i32::from);
            // The walk moves on to the first square of its orbit, whose x is 0 if that axis wraps.
            let (x, y) = (x_factor * (x + dx).min(right - x - dx), (y + dy).min(top - y - dy));
            walkers[to + done] = if can_turn { [x.max(y), x.min(y)] } else { [x, y] };
        }
        walkers.len() - first
    }
}

impl<'a> JumpSums<'a> {
    pub fn new(jump: &'a Jump) -> Self {
        let sum = |choice: u32| {
            jump.steps(choice as u16).fold([0, 0], |[x, y], step| [x + step.dx as i16, y + step.dy as i16])
        };
        let interior = reach_within(jump).map(|(board, reach)| Interior {
            board,
            lowest_corner: [if board.wraps_x() { 0 } else { reach.into() }, reach.into()],
            sums: (0..jump.choice_count).map(sum).collect(),
        });
        Self { jump, interior }
    }

    /// Jumps every walker, drops those that fall, and counts them by the move on which they fell.
    pub fn advance(&self, walkers: &mut Vec<Position>, choices: &[u16]) -> [u64; MAX_MOVES] {
        let mut falls = [0; MAX_MOVES];
        let list = &mut walkers[..];
        let mut kept = 0;
        let choices = &choices[..list.len()];
        let mut index = 0;
        while index < list.len() {
            // The walks up to the next one near an edge go through a tight loop of their own.
            if let Some(interior) = &self.interior {
                let jumped = interior.advance(list, choices, index, kept);
                index += jumped;
                kept += jumped;
            }
            let Some(&[x, y]) = list.get(index) else { break };
            match self.jump.landing(Square::new(x.into(), y.into()), choices[index]) {
                Ok(square) => {
                    list[kept] = position(square);
                    kept += 1;
                }
                Err(moves_made) => falls[moves_made] += 1,
            }
            index += 1;
        }
        walkers.truncate(kept);
        falls
    }
}
