//! How many of a walk's leaps can be drawn before the eye loses them. The measure is their [`confusion`], which
//! mostly counts crossings.

use std::collections::HashSet;
use std::ops::Range;

use itertools::Itertools;

use crate::analysis::graph::walk::Walk;
use crate::chess::{Board, Move, Square};

/// A walk of more moves than this is never drawn whole.
pub(crate) const MAX_TRACED: usize = 400;

/// A walk too tangled to follow shows at most this many of its last moves, and fewer if even those cross too much.
const MAX_RECENT_MOVES: usize = 6;

/// A leap with the square that it leaves. Where edges are joined, any whole laps round the board are removed.
type Hop = (Square, Move);

/// Returns how many last moves are drawn, or `None` if the whole walk is.
/// A lone walk has larger squares, and so may be more tangled.
pub(super) fn recent_moves(board: Board, walk: &Walk, is_lone: bool) -> Option<usize> {
    const MAX_CONFUSION_ALONE: usize = 110;
    const MAX_CONFUSION_IN_PANEL: usize = 60;
    const MAX_RECENT_CONFUSION: usize = 3;
    let leaps = walk.leaps();
    let confusion_from = |first_step: usize| confusion(board, &hops(board, walk, distinct_steps(walk, first_step)));
    // A long walk over new squares may have a crossing for each of its leaps.
    let max_confusion = leaps.max(if is_lone { MAX_CONFUSION_ALONE } else { MAX_CONFUSION_IN_PANEL });
    // Where most leaps are repeats, arrows no longer tell their order.
    let is_followable = |distinct: usize| leaps <= 2 * distinct.max(MAX_RECENT_MOVES);
    if leaps <= MAX_TRACED && is_followable(distinct_steps(walk, 0).len()) && confusion_from(0) <= max_confusion {
        return None;
    }
    let mut first_steps = leaps.saturating_sub(MAX_RECENT_MOVES)..leaps;
    let first_step = first_steps.find(|&step| confusion_from(step) <= MAX_RECENT_CONFUSION).unwrap_or(leaps - 1);
    (first_step > 0).then_some(leaps - first_step)
}

/// Returns whether a walk reads at a glance with all its leaps in one colour.
pub(super) fn is_clear(board: Board, walk: &Walk) -> bool {
    const MAX_CONFUSION: usize = 12;
    // A long walk may have three crossings for every four leaps.
    confusion_with_forks(board, &hops(board, walk, 0..walk.leaps())) <= MAX_CONFUSION.max(walk.leaps() * 3 / 4)
}

/// Returns how many first moves get no arrows, so that the rest, up to move `last_step`, can be followed when the walks
/// share a board. It is 0 if they can be drawn whole.
pub(super) fn first_step_together(board: Board, walks: &[Walk], last_step: usize) -> usize {
    const MAX_CONFUSION_WHOLE: usize = 14;
    const MAX_CONFUSION_RECENT: usize = 7;
    let confusion_of_last = |count: usize| {
        let all: Vec<Hop> =
            walks.iter().flat_map(|walk| hops(board, walk, last_steps(walk, last_step, count))).collect();
        confusion_with_forks(board, &all)
    };
    // Long walks over new squares may have a crossing for every other move.
    if last_step * walks.len() <= MAX_TRACED && confusion_of_last(last_step) <= MAX_CONFUSION_WHOLE.max(last_step / 2) {
        return 0;
    }
    let mut counts = (1..=MAX_RECENT_MOVES.min(last_step)).rev();
    last_step - counts.find(|&count| confusion_of_last(count) <= MAX_CONFUSION_RECENT).unwrap_or(1)
}

/// Returns the steps of a walk's last `count` leaps up to move `last_step`, or up to its own end if that is sooner.
pub(super) fn last_steps(walk: &Walk, last_step: usize, count: usize) -> Range<usize> {
    let end = walk.leaps().min(last_step);
    end.saturating_sub(count)..end
}

/// Returns the steps from `first_step` on, in order, less those whose leap is made again later.
pub(super) fn distinct_steps(walk: &Walk, first_step: usize) -> Vec<usize> {
    let leap = |&step: &usize| (walk.square(step), walk.square(step + 1));
    let mut steps: Vec<usize> = (first_step..walk.leaps()).rev().unique_by(leap).collect();
    steps.reverse();
    steps
}

fn hops(board: Board, walk: &Walk, steps: impl IntoIterator<Item = usize>) -> Vec<Hop> {
    steps.into_iter().map(|step| (walk.square(step), board.shortened(walk.move_after(step)))).collect()
}

/// Adds one to the [`confusion`] for each further departure from a square, where the eye must choose between arrows.
fn confusion_with_forks(board: Board, hops: &[Hop]) -> usize {
    let stops: HashSet<Square> = hops.iter().map(|&(from, _)| from).collect();
    confusion(board, hops) + hops.len() - stops.len()
}

/// Counts one for each crossing, and more for each leap over a joined edge, where the eye must search for the rest.
fn confusion(board: Board, hops: &[Hop]) -> usize {
    const PER_WRAP: usize = 3;
    // On a board that wraps, an earlier hop may also cross this one from a neighbouring copy of the board.
    let shifts = |wraps: bool, side: u32| if wraps { vec![-i64::from(side), 0, i64::from(side)] } else { vec![0] };
    let (x_shifts, y_shifts) = (shifts(board.wraps_x(), board.width()), shifts(board.wraps_y(), board.height()));
    let mut total = 0;
    for (index, &hop) in hops.iter().enumerate() {
        total += PER_WRAP * usize::from(board.wrap(end(hop)) != end(hop));
        for &(from, step) in &hops[..index] {
            let copies =
                x_shifts.iter().flat_map(|x| y_shifts.iter().map(move |y| Square::new(from.x + x, from.y + y)));
            total += copies.filter(|&copy| straddles(hop, (copy, step)) && straddles((copy, step), hop)).count();
        }
    }
    total
}

fn end((from, step): Hop) -> Square {
    Square::new(from.x + step.dx, from.y + step.dy)
}

/// Returns whether the ends of `other` lie on opposite sides of a hop's line, by the signs of two cross products.
fn straddles((from, step): Hop, other: Hop) -> bool {
    let side = |point: Square| (step.dx * (point.y - from.y) - step.dy * (point.x - from.x)).signum();
    side(other.0) * side(end(other)) < 0
}
