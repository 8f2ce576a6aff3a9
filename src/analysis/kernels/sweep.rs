//! Tuned distances: whole rows are relaxed at once in 16-bit lanes, up and down the board.
//!
//! Every value is the length of some path, so none is ever too small. The passes end only when no
//! move can lower any value, and then each value is at most one more than its predecessor's on a
//! shortest path, so none is too large. A pass settles every path that runs one way vertically,
//! which is why a roomy board needs only a handful. A blocked square is never lowered, so no path passes through it.

use multiversion::multiversion;
use rayon::prelude::*;

use super::buffer::{U16Buffer, VALUES_PER_HUGE_PAGE};
use crate::chess::{Case, Move};

/// Past this many passes' worth of work, the plain search is the faster way.
pub(crate) const MOST_PASSES: usize = 40;

/// On a board with a shorter side than this, the plain search is used.
const LEAST_SIDE: u32 = 48;

pub(crate) struct Swept {
    /// The distance of each square, or `u16::MAX` if it is unreached.
    pub values: U16Buffer,
    pub reached: usize,
    /// The largest finite distance.
    pub depth: u16,
}

/// Sweeping is slow on a cramped board, where paths zigzag up and down, and for a knight that moves only
/// along the axes, since a pass makes just one move along a rank.
pub(crate) fn is_faster(case: &Case) -> bool {
    let knight = case.knight();
    let side = case.board().width().min(case.board().height());
    let is_roomy = side >= LEAST_SIDE && side / 2 > knight.longest_leap();
    is_roomy && knight.parts().iter().any(|&(_, b)| b > 0)
}

/// `None` if finding the distances takes more than `passes` passes' worth of work, or one needs more than 16 bits.
#[multiversion(targets("x86_64+avx2"))]
pub(crate) fn distances(case: &Case, passes: usize) -> Option<Swept> {
    let board = case.board();
    let (width, height) = (board.width() as usize, board.height() as usize);
    let moves = board.fitting(&case.knight().moves());
    let blocks = case.surface().blocks();
    let mut buffer = U16Buffer::filled(board.area(), u16::MAX);
    let values = &mut buffer[..];
    values[board.index(case.start())] = 0;

    // A row needs another row's moves only if that row has changed since it last took them.
    let mut changed_at = vec![0u64; height];
    let mut relaxed_at = vec![0u64; height];
    let mut clock = 1;
    changed_at[case.start().y as usize] = clock;
    let mut budget = passes.saturating_mul(height * moves.len());
    // For each square of the row in hand, the least distance among its neighbours.
    let mut best = vec![0; width];
    for pass in 0.. {
        let mut settled = true;
        for turn in 0..height {
            let y = if pass % 2 == 0 { turn } else { height - 1 - turn };
            let mut has_changed_source = false;
            for &Move { dx, dy } in &moves {
                let source = board.step(board.square(y * width), Move { dx: 0, dy });
                if !board.contains(source) || changed_at[source.y as usize] <= relaxed_at[y] {
                    continue;
                }
                budget = budget.checked_sub(1)?;
                if !has_changed_source {
                    best.fill(u16::MAX);
                    has_changed_source = true;
                }
                let source = &values[board.index(source)..][..width];
                take_least_shifted(&mut best, source, dx, board.wraps_x());
            }
            relaxed_at[y] = clock;
            clock += 1;
            if let Some(blocks) = blocks.filter(|_| has_changed_source) {
                blocks.all.for_each_in_rank(y, |x| best[x] = u16::MAX);
            }
            if has_changed_source && improve(&mut values[y * width..][..width], &best) {
                changed_at[y] = clock;
                settled = false;
            }
        }
        if settled {
            break;
        }
    }

    let (reached, past_depth) = values.par_chunks(VALUES_PER_HUGE_PAGE).map(count_reached).reduce(
        || (0, 0),
        |(reached, past_depth), (more, other_past_depth)| (reached + more, past_depth.max(other_past_depth)),
    );
    // At the largest distance that fits, there may be further squares that look unreached.
    if past_depth == u16::MAX {
        return None;
    }
    Some(Swept { values: buffer, reached, depth: past_depth - 1 })
}

/// How many values are finite, and one more than the largest of those.
#[multiversion(targets("x86_64+avx2"))]
fn count_reached(values: &[u16]) -> (usize, u16) {
    let mut reached = 0;
    let mut past_depth = 0u16;
    // A block is short enough to be counted in 16 bits. Adding one turns unreached values into 0.
    for block in values.chunks(1 << 13) {
        reached += usize::from(block.iter().map(|&value| u16::from(value != u16::MAX)).sum::<u16>());
        past_depth = block.iter().map(|value| value.wrapping_add(1)).fold(past_depth, u16::max);
    }
    (reached, past_depth)
}

/// `best[x] = min(best[x], source[x + shift])`, where `x + shift` is in the row or the row wraps.
#[inline(always)]
fn take_least_shifted(best: &mut [u16], source: &[u16], shift: i64, wraps: bool) {
    let cut = shift.rem_euclid(source.len() as i64) as usize;
    let (left, right) = best.split_at_mut(source.len() - cut);
    // One of the two parts reads from inside the row, and the other from round its end.
    for (inside, best, source) in [(shift >= 0, left, &source[cut..]), (shift < 0, right, source)] {
        if inside || wraps {
            best.iter_mut().zip(source).for_each(|(best, &other)| *best = other.min(*best));
        }
    }
}

/// Lowers `row` to one more than `best`, and says whether that changed it.
#[inline(always)]
fn improve(row: &mut [u16], best: &[u16]) -> bool {
    let mut difference = 0;
    for (value, best) in row.iter_mut().zip(best) {
        let lowered = best.saturating_add(1).min(*value);
        difference |= lowered ^ *value;
        *value = lowered;
    }
    difference != 0
}
