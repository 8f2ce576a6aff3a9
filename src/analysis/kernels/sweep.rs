//! Tuned distances: whole rows are relaxed at once in 16-bit lanes, up and down the board.
//!
//! Every value is the length of some path, so none is ever too small. The passes end only when no
//! move can lower any value, and then each value is at most one more than its predecessor's on a
//! shortest path, so none is too large. A pass settles every path that runs one way vertically,
//! which is why a roomy board needs only a handful.

use multiversion::multiversion;
use rayon::prelude::*;

use super::lanes::{Lanes, SHARE};
use crate::chess::{Case, Move};

/// Past this many passes' worth of work, the plain search is the faster way.
pub(crate) const PASSES: usize = 40;

/// Paths zigzag on cramped boards, and moves along a rank advance only once a pass.
pub(crate) fn is_faster(case: &Case) -> bool {
    let (board, knight) = (case.board(), case.knight());
    let side = board.width().min(board.height());
    side >= 48 && side / 2 > knight.longest_leap() && knight.parts().iter().any(|&(_, b)| b > 0)
}

/// The distances, how many are finite and the largest; or nothing, if that takes more than
/// `passes` passes' worth of work or more than 16 bits.
#[multiversion(targets("x86_64+avx2"))]
pub(crate) fn distances(case: &Case, passes: usize) -> Option<(Lanes, usize, u16)> {
    let board = case.board();
    let (width, height) = (board.width() as usize, board.height() as usize);
    let moves = board.fitting(&case.knight().moves());
    let mut lanes = Lanes::filled(board.area(), u16::MAX);
    let values = &mut lanes[..];
    values[board.index(case.start())] = 0;

    // A row needs another row's moves only if that row has changed since it last took them.
    let (mut changed_at, mut relaxed_at) = (vec![0u64; height], vec![0u64; height]);
    changed_at[case.start().y as usize] = 1;
    let (mut clock, mut budget) = (1, passes.saturating_mul(height * moves.len()));
    let mut best = vec![0; width];
    for pass in 0.. {
        let mut settled = true;
        for turn in 0..height {
            let y = if pass % 2 == 0 { turn } else { height - 1 - turn };
            let mut fresh = false;
            for &Move { dx, dy } in &moves {
                let source = board.step(board.square(y * width), Move { dx: 0, dy });
                if !board.contains(source) || changed_at[source.y as usize] <= relaxed_at[y] {
                    continue;
                }
                budget = budget.checked_sub(1)?;
                if !std::mem::replace(&mut fresh, true) {
                    best.fill(u16::MAX);
                }
                let source = &values[board.index(source)..][..width];
                take_least_shifted(&mut best, source, dx, board.wraps_x());
            }
            relaxed_at[y] = clock;
            clock += 1;
            if fresh && improve(&mut values[y * width..][..width], &best) {
                changed_at[y] = clock;
                settled = false;
            }
        }
        if settled {
            break;
        }
    }

    let shares = values.par_chunks(SHARE).map(census);
    let (reached, past_depth) = shares.reduce(|| (0, 0), |first, second| (first.0 + second.0, first.1.max(second.1)));
    (past_depth < u16::MAX).then(|| (lanes, reached, past_depth - 1))
}

/// How many values are finite, and one more than the largest of those.
#[multiversion(targets("x86_64+avx2"))]
fn census(values: &[u16]) -> (usize, u16) {
    let (mut reached, mut past_depth) = (0, 0u16);
    for block in values.chunks(1 << 13) {
        reached += usize::from(block.iter().map(|&value| u16::from(value != u16::MAX)).sum::<u16>());
        past_depth = block.iter().map(|value| value.wrapping_add(1)).fold(past_depth, u16::max);
    }
    (reached, past_depth)
}

/// `best[x] = min(best[x], source[x + shift])`.
#[inline(always)]
fn take_least_shifted(best: &mut [u16], source: &[u16], shift: i64, wraps: bool) {
    let cut = shift.rem_euclid(source.len() as i64) as usize;
    let (left, right) = best.split_at_mut(source.len() - cut);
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
