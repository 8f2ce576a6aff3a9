//! Shortest paths to one square, read backwards off the distances.

use std::collections::BTreeMap;

use num_bigint::BigUint;

use super::distances::Distances;
use crate::analysis::Cost;
use crate::chess::{Case, Move, Square};

/// One shortest path, and how it is travelled.
#[derive(Debug, Clone)]
pub(crate) struct Path {
    /// From the start to the target.
    pub squares: Vec<Square>,
    /// The move out of each square but the last.
    pub moves: Vec<Move>,
}

/// The distinct squares one move nearer the start than `square`, each with a move from there.
fn predecessors(case: &Case, moves: &[Move], distances: &Distances, square: Square) -> BTreeMap<Square, Move> {
    let nearer = distances.to(square).and_then(|distance| distance.checked_sub(1));
    let origins = moves.iter().map(|&step| (case.board().step(square, Move { dx: -step.dx, dy: -step.dy }), step));
    origins.filter(|&(origin, _)| nearer.is_some() && distances.to(origin) == nearer).collect()
}

/// The shortest path that always comes from the earliest square in state order.
pub(crate) fn shortest(case: &Case, distances: &Distances, target: Square) -> Option<Path> {
    distances.to(target)?;
    let moves = case.knight().moves();
    let mut path = Path { squares: vec![target], moves: vec![] };
    let mut square = target;
    while let Some((origin, step)) = predecessors(case, &moves, distances, square).pop_first() {
        path.squares.push(origin);
        path.moves.push(step);
        square = origin;
    }
    path.squares.reverse();
    path.moves.reverse();
    Some(path)
}

pub(crate) fn count_cost(case: &Case) -> Cost {
    let (board, moves) = (case.board(), f64::from(case.knight().move_count()));
    let digit_bytes = f64::from(board.longer_side()) / 8.0;
    let layer = 4.0 * f64::from(board.width().min(board.height())) * f64::from(case.knight().longest_leap());
    let layer = layer.min(board.area() as f64);
    Cost::new(board.area() as f64 * moves * (20.0 + digit_bytes / 64.0), 0.0, layer * (80.0 + digit_bytes))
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
