//! The squares that take longer than a reader would guess.

use std::cmp::Reverse;

use crate::analysis::graph::distances::Distances;
use crate::chess::{Case, Move, Square, Topology};

/// No square more than this many files or ranks from the start counts as near.
pub(crate) const MAX_NEAR_RADIUS: i64 = 4;

/// The squares near the start that are slowest to reach. They tie, and are equally far away.
#[derive(Clone)]
pub(crate) struct SlowSquares {
    pub squares: Vec<Square>,
    /// The way from the start to the first of them.
    pub offset: Move,
    pub moves: u32,
    /// These squares take at least a third as many moves as the slowest of the whole board.
    pub is_striking: bool,
    /// The corner across the board and its moves, if it takes no more.
    pub far_corner: Option<(Square, u32)>,
}

fn radius(offset: Move) -> i64 {
    offset.dx.abs().max(offset.dy.abs())
}

impl SlowSquares {
    /// Returns `None` if the knight gets to the near squares about as quickly as a walk along files and ranks would.
    pub fn find(case: &Case, distances: &Distances) -> Option<Self> {
        const SIDE_PER_RADIUS: i64 = 8;
        const MIN_MOVES_OVER_A_WALK: i64 = 2;
        let board = case.board();
        let limit = (i64::from(board.longer_side()) / SIDE_PER_RADIUS).clamp(1, MAX_NEAR_RADIUS);
        let offsets = (-limit..=limit).rev().flat_map(|dy| (-limit..=limit).rev().map(move |dx| Move { dx, dy }));
        let slow: Vec<(Move, u32)> = offsets
            .filter_map(|offset| Some((offset, distances.to(board.step(case.start(), offset))?)))
            .filter(|&(offset, moves)| i64::from(moves) >= offset.dx.abs() + offset.dy.abs() + MIN_MOVES_OVER_A_WALK)
            .collect();
        // A square that lies two further away must take another move to be as surprising.
        let order = |&(offset, moves): &(Move, u32)| (Reverse(2 * i64::from(moves) - radius(offset)), radius(offset));
        let &(offset, moves) = slow.iter().min_by_key(|candidate| order(candidate))?;
        let ties = slow.iter().filter(|candidate| order(candidate) == order(&(offset, moves)));
        let mut squares: Vec<Square> = ties.map(|&(offset, _)| board.step(case.start(), offset)).collect();
        squares.sort_unstable();
        squares.dedup();
        let far_corner = far_corner(case).and_then(|corner| Some((corner, distances.to(corner)?)));
        Some(Self {
            squares,
            offset,
            moves,
            is_striking: 3 * moves >= distances.depth(),
            far_corner: far_corner.filter(|&(_, to_corner)| to_corner <= moves),
        })
    }

    pub fn is_next_door(&self) -> bool {
        radius(self.offset) == 1
    }
}

/// Returns the corner that lies at least three quarters of the board away from the start, along both axes.
fn far_corner(case: &Case) -> Option<Square> {
    const MIN_SIDE: u32 = 4;
    let board = case.board();
    let far_end = |position: i64, side: u32| {
        [0, i64::from(side) - 1].into_iter().find(|end| 4 * (end - position).abs() >= 3 * (i64::from(side) - 1))
    };
    if board.topology() != Topology::Bounded || board.width().min(board.height()) < MIN_SIDE {
        return None;
    }
    Some(Square::new(far_end(case.start().x, board.width())?, far_end(case.start().y, board.height())?))
}
