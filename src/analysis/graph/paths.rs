//! Shortest paths to one square, read backwards off the distances.

use std::collections::HashMap;

use num_bigint::BigUint;

use super::distances::Distances;
use super::plane::{self, Patch};
use crate::analysis::{Cost, LOOKUP, UNWATCHED};
use crate::chess::{Case, Move, Route, Square};
use crate::error::Result;

/// Returns the distinct squares one move nearer the start than `square`. Each comes with the highest index of a move
/// that leads from it to `square`.
fn predecessors(case: &Case, moves: &[Move], distances: &Distances, square: Square) -> Vec<(Square, usize)> {
    let mut origins: Vec<(Square, usize)> = Vec::new();
    let Some(distance @ 1..) = distances.to(square) else { return origins };
    for (move_index, step) in moves.iter().enumerate().rev() {
        let origin = case.board().step(square, Move { dx: -step.dx, dy: -step.dy });
        if distances.to(origin) == Some(distance - 1) && origins.iter().all(|&(other, _)| other != origin) {
            origins.push((origin, move_index));
        }
    }
    origins
}

/// Returns the shortest path that always comes from the earliest square in state order. On the plane it uses the
/// narrowest margin that holds a shortest path, so that the path leaves the window only if it must.
pub(crate) fn shortest(case: &Case, distances: &Distances, target: Square) -> Option<Route> {
    let length = distances.to(target)?;
    let move_indices = if case.board().is_window() {
        margins(case).find_map(|margin| {
            let patch = Patch::around_window(case, margin).ok()?;
            let distances = Distances::new(&patch.case, UNWATCHED);
            let target = patch.local(target);
            (distances.to(target) == Some(length)).then(|| move_indices(&patch.case, &distances, target))
        })?
    } else {
        move_indices(case, distances, target)
    };
    let mut path = Route::new(Some(case.board()), case.start(), case.knight().moves());
    move_indices.into_iter().for_each(|move_index| path.push(move_index));
    Some(path)
}

/// Returns the margins 0, 1, 2, 4 and so on, up to the one that is sure to hold a shortest path.
fn margins(case: &Case) -> impl Iterator<Item = u64> {
    let widest = plane::exact_margin(case);
    std::iter::successors(Some(0), move |&margin: &u64| (margin < widest).then(|| (2 * margin).clamp(1, widest)))
}

/// Returns, for each move of the shortest path, its index among the knight's moves.
fn move_indices(case: &Case, distances: &Distances, target: Square) -> Vec<usize> {
    let moves = case.knight().moves();
    let mut move_indices = Vec::new();
    let mut square = target;
    while let Some((origin, move_index)) = predecessors(case, &moves, distances, square).into_iter().min() {
        move_indices.push(move_index);
        square = origin;
    }
    move_indices.reverse();
    move_indices
}

pub(crate) fn shortest_cost(case: &Case) -> Cost {
    if !case.board().is_window() {
        return Cost::default();
    }
    let search = plane::cost(case, Distances::cost);
    Cost { operations: search.operations * margins(case).count() as f64, ..search }
}

/// On the plane the search grows with the distance, so [`count`] holds it to the limits once that is known.
pub(crate) fn count_cost(case: &Case) -> Cost {
    const BYTES_PER_MAP_ENTRY: f64 = 80.0;

    let board = case.board();
    let squares = board.area() as f64;
    let moves = f64::from(case.knight().move_count());
    // A count gains about a bit for each square that its paths cross.
    let count_bytes = f64::from(board.longer_side()) / 8.0;
    // The squares at one distance form a ring: four sides, each one leap thick.
    let ring = 4.0 * f64::from(board.width().min(board.height())) * f64::from(case.knight().longest_leap());
    let largest_layer = ring.min(squares);
    let operations = squares * (moves * LOOKUP + count_bytes / 8.0);
    Cost::new(operations, 0.0, largest_layer * (BYTES_PER_MAP_ENTRY + count_bytes))
}

/// Counts the shortest sequences of squares that lead to `target`.
pub(crate) fn count(case: &Case, distances: &Distances, target: Square) -> Result<BigUint> {
    let Some(length) = distances.to(target) else { return Ok(BigUint::ZERO) };
    if case.board().is_window() {
        // Each square of a path is within half its moves of one end.
        let margin = u64::from(length / 2) * u64::from(case.knight().longest_leap());
        let patch = Patch::around(case, [case.start(), target], margin)?;
        Distances::cost(&patch.case).check(|| format!("counting the paths of the {case}"))?;
        return count(&patch.case, &Distances::new(&patch.case, UNWATCHED), patch.local(target));
    }
    let moves = case.knight().moves();
    let mut ways = HashMap::from([(target, BigUint::from(1u8))]);
    for _ in 0..length {
        let mut nearer = HashMap::<Square, BigUint>::new();
        for (&square, count) in &ways {
            for (origin, _) in predecessors(case, &moves, distances, square) {
                *nearer.entry(origin).or_default() += count;
            }
        }
        ways = nearer;
    }
    Ok(ways.into_values().sum())
}
