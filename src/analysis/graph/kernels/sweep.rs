//! Tuned distances: whole rows are relaxed at once in 16-bit lanes, up and down the board.
//!
//! Every value is the length of some path, so none is ever too small. The passes end only when no move can lower any
//! value, and then each value is at most one more than its predecessor's on a shortest path, so none is too large. One
//! pass finds every path that runs only up or only down, which is why a board much wider than the leap needs only a
//! handful. A blocked square is never lowered, so no path passes through it.
//!
//! After the first passes little changes, so each row is cut into up to 64 stretches, and only those that changed are
//! offered to other rows, as candidates for their neighbours' distances.

use multiversion::multiversion;
use rayon::prelude::*;

use super::sweep_row::{Row, Stretches};
use crate::analysis::buffer::{Buffer, VALUES_PER_HUGE_PAGE};
use crate::chess::{Case, Move, Square};

/// Sweeping gives way to a breadth-first search after the work of this many whole passes.
pub(crate) const MAX_PASSES: usize = 16;

/// It gives way sooner where tiles can be searched, since that is quicker than searching square by square.
pub(crate) const MAX_PASSES_BEFORE_TILES: usize = 6;

/// Blocks count as scattered if, along the ranks, they form more than one run for every this many squares.
const SQUARES_PER_SCATTERED_END: usize = 1_000;

/// A board with a side shorter than this is not swept.
const MIN_SIDE: u32 = 48;

/// A stretch is a whole number of vectors. The budget also charges this many squares for starting any piece of a row.
pub(crate) const MIN_STRETCH: usize = 64;
const SQUARES_PER_VECTOR: usize = 16;

/// The distances that sweeping or tiles found.
pub(crate) struct Swept {
    /// Each square has its distance here, or `u16::MAX` if it is unreached. Tiles leave spare values after the last.
    pub values: Buffer<u16>,
    pub reached: usize,
    /// The depth is the largest finite distance.
    pub depth: u16,
}

/// A long leaper needs about as many moves as its leap is long to get to the next square. On a board
/// that is small compared with its leap squared, those zigzag up and down, and each turn takes a pass.
pub(crate) fn suits(case: &Case) -> bool {
    const MAX_TURNS: i64 = 8;
    let board = case.board();
    let side = board.width().min(board.height());
    let leap = i64::from(case.longest_fitting_leap());
    side >= MIN_SIDE && leap * leap <= MAX_TURNS * i64::from(side)
}

/// Returns whether the blocks are in so many pieces that paths turn everywhere, and every pass changes most rows.
pub(crate) fn has_scattered_blocks(case: &Case) -> bool {
    let board = case.board();
    case.surface().blocks().is_some_and(|blocks| blocks.all.count_run_ends() * SQUARES_PER_SCATTERED_END > board.area())
}

/// Returns `None` if the distances take more than the work of `passes` passes, or if one needs more than 16 bits.
#[multiversion(targets("x86_64+avx2"))]
pub(crate) fn distances(case: &Case, passes: usize, min_stretch: usize) -> Option<Swept> {
    let board = case.board();
    let (width, height) = (board.width() as usize, board.height() as usize);
    let row = Row::new(case, min_stretch);
    let (in_rank, cross_rank): (Vec<Move>, Vec<Move>) =
        board.fitting(&case.knight().move_list()).into_iter().partition(|step| step.dy == 0);
    let mut buffer = Buffer::filled(board.area(), u16::MAX);
    let values = &mut buffer[..];
    values[board.index(case.start())] = row.bias;
    if let Some(blocks) = case.surface().blocks() {
        // A blocked square holds 0, which `Row::bias` keeps apart from every distance.
        values.chunks_mut(width).enumerate().for_each(|(y, rank)| blocks.all.for_each_in_rank(y, |x| rank[x] = 0));
    }

    // Each row records what changed in this pass and in the one before. That pass ran the other way, so the rows that
    // have not yet been offered either change are exactly those that come later in this pass.
    let mut changes: Vec<[Stretches; 2]> = vec![[0; 2]; height];
    let start = case.start();
    changes[start.y as usize][0] = row.stretches_of(start.x as usize..start.x as usize + 1);
    // A whole pass offers each row by the half of the moves that go its way, and by those that keep to the rank.
    let mut budget = passes.saturating_mul(height * (width + MIN_STRETCH) * (cross_rank.len() / 2 + in_rank.len()));
    // `best` holds, for each square of the current row, the smallest distance among its neighbours.
    let mut best = vec![u16::MAX; width];
    for pass in 0.. {
        let is_upward = pass % 2 == 0;
        for rows_done in 0..height {
            let y = if is_upward { rows_done } else { height - 1 - rows_done };
            let mut offered = 0;
            for &Move { dx, dy } in &cross_rank {
                let source = board.step(Square::new(0, y as i64), Move { dx: 0, dy: -dy });
                if !board.contains(source) || (source.y < y as i64) != is_upward {
                    continue;
                }
                let [this_pass, last_pass] = changes[source.y as usize];
                for files in row.runs(this_pass | last_pass) {
                    budget = budget.checked_sub(files.len() + MIN_STRETCH)?;
                    offered |= row.offer(&mut best, &values[board.index(source)..][..width], files, dx);
                }
            }
            let rank_values = &mut values[y * width..][..width];
            // Only the start has not yet been offered to its own row.
            let mut fresh = changes[y][0];
            loop {
                let improved = row.improve(rank_values, &mut best, offered);
                fresh |= improved;
                // If the row improves again in one pass, a move along the rank may be lowering a whole series of
                // values. Sliding does that at once, but without vectors, so it is charged more.
                if improved != 0 && changes[y][0] != 0 {
                    for step in &in_rank {
                        budget = budget.checked_sub(SQUARES_PER_VECTOR * width)?;
                        fresh |= row.slide(rank_values, step.dx);
                    }
                }
                changes[y][0] |= fresh;
                offered = 0;
                for step in &in_rank {
                    for files in row.runs(fresh) {
                        budget = budget.checked_sub(files.len() + MIN_STRETCH)?;
                        offered |= row.offer(&mut best, rank_values, files, step.dx);
                    }
                }
                fresh = 0;
                if offered == 0 {
                    break;
                }
            }
        }
        if changes.iter().all(|&[this_pass, _]| this_pass == 0) {
            break;
        }
        changes.iter_mut().for_each(|change| *change = [0, change[0]]);
    }

    if row.bias > 0 {
        values.iter_mut().for_each(|value| *value = if *value == u16::MAX { u16::MAX } else { value.wrapping_sub(1) });
    }
    let pages: Vec<_> = values.par_chunks(VALUES_PER_HUGE_PAGE).map(count_reached).collect();
    let reached = pages.iter().map(|&(reached, _)| reached).sum();
    let depth_plus_one = pages.iter().map(|&(_, depth_plus_one)| depth_plus_one).fold(0, u16::max);
    // At the largest distance that fits, there may be further squares that look unreached.
    if depth_plus_one >= u16::MAX - row.bias {
        return None;
    }
    Some(Swept { values: buffer, reached, depth: depth_plus_one - 1 })
}

/// Returns how many values are finite, and one more than the largest of those.
#[multiversion(targets("x86_64+avx2"))]
fn count_reached(values: &[u16]) -> (usize, u16) {
    let mut reached = 0;
    let mut depth_plus_one = 0u16;
    // A chunk is short enough to be counted in 16 bits. Adding one turns unreached values into 0.
    for chunk in values.chunks(1 << 13) {
        reached += usize::from(chunk.iter().map(|&value| u16::from(value != u16::MAX)).sum::<u16>());
        depth_plus_one = chunk.iter().map(|value| value.wrapping_add(1)).fold(depth_plus_one, u16::max);
    }
    (reached, depth_plus_one)
}
