//! Shortest paths to one square, read backwards off the distances.

use std::collections::BTreeMap;

use num_bigint::BigUint;

use super::distances::Distances;
use crate::analysis::Cost;
use crate::chess::{Case, Move, Route, Square};

/// The distinct squares one move nearer the start than `square`, each with a move from there.
fn predecessors(case: &Case, moves: &[Move], distances: &Distances, square: Square) -> BTreeMap<Square, Move> {
    let Some(distance @ 1..) = distances.to(square) else { return BTreeMap::new() };
    let origin = |step: Move| case.board().step(square, Move { dx: -step.dx, dy: -step.dy });
    let origins = moves.iter().map(|&step| (origin(step), step));
    origins.filter(|&(origin, _)| distances.to(origin) == Some(distance - 1)).collect()
}

/// The shortest path that always comes from the earliest square in state order.
pub(crate) fn shortest(case: &Case, distances: &Distances, target: Square) -> Option<Route> {
    distances.to(target)?;
    let moves = case.knight().moves();
    let mut backwards = Vec::new();
    let mut square = target;
    while let Some((origin, step)) = predecessors(case, &moves, distances, square).pop_first() {
        backwards.extend(moves.iter().position(|&other| other == step));
        square = origin;
    }
    let mut path = Route::new(Some(case.board()), square, moves);
    backwards.into_iter().rev().for_each(|choice| path.push(choice));
    Some(path)
}

pub(crate) fn count_cost(case: &Case) -> Cost {
    const WORK_PER_MOVE: f64 = 20.0;
    const BYTES_ADDED_PER_NANOSECOND: f64 = 64.0;
    const BYTES_PER_MAP_ENTRY: f64 = 80.0;

    let board = case.board();
    let squares = board.area() as f64;
    let moves = f64::from(case.knight().move_count());
    // A count gains about a bit for each square that its paths cross.
    let count_bytes = f64::from(board.longer_side()) / 8.0;
    // The squares at one distance form a ring: four sides, each one leap thick.
    let ring = 4.0 * f64::from(board.width().min(board.height())) * f64::from(case.knight().longest_leap());
    let largest_layer = ring.min(squares);
    let work = squares * moves * (WORK_PER_MOVE + count_bytes / BYTES_ADDED_PER_NANOSECOND);
    Cost::new(work, 0.0, largest_layer * (BYTES_PER_MAP_ENTRY + count_bytes))
}

/// How many shortest sequences of squares lead to `target`.
pub(crate) fn count(case: &Case, distances: &Distances, target: Square) -> BigUint {
    let Some(length) = distances.to(target) else { return BigUint::ZERO };
    let moves = case.knight().moves();
    let mut ways = BTreeMap::from([(target, BigUint::from(1u8))]);
    for _ in 0..length {
        let mut nearer = BTreeMap::<Square, BigUint>::new();
        for (&square, count) in &ways {
            for origin in predecessors(case, &moves, distances, square).into_keys() {
                *nearer.entry(origin).or_default() += count;
            }
        }
        ways = nearer;
    }
    ways.into_values().sum()
}
