//! The boards that would let a knight reach every square: one among bounded boards, and one among modular boards.

use num_integer::gcd;

use crate::analysis::graph::distances::Distances;
use crate::analysis::graph::lattice::Lattice;
use crate::analysis::{Cost, UNWATCHED};
use crate::chess::{Board, Case, Knight, Square, Topology};

/// Cures up to this side are checked by a search.
pub(crate) const MAX_SEARCHED_SIDE: u64 = 128;

/// A cure is the side of the smallest square board, no smaller than a case's own, on which its knight reaches every
/// square.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Cure {
    /// A search of this board reached every square, and no smaller one will do.
    Searched(u64),
    /// A theorem gives this as the smallest side, which is too large to search.
    Proved(u64),
    /// No board will do, because sums of moves miss some offsets.
    Impossible,
    /// Either the board has blocks, or no board up to the searched size will do and no theorem covers the knight.
    Unknown,
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Cures {
    pub bounded: Cure,
    pub modular: Cure,
}

impl Cures {
    pub fn cost(case: &Case) -> Cost {
        const BYTES_PER_SQUARE: f64 = 3.0;

        // A compound may have to try many boards before one connects.
        let searches = if case.knight().plain().is_some() { 2.0 } else { 40.0 };
        let squares = (MAX_SEARCHED_SIDE * MAX_SEARCHED_SIDE) as f64;
        Cost::new(searches * squares * f64::from(case.knight().move_count()), 0.0, squares * BYTES_PER_SQUARE)
    }

    pub fn new(case: &Case) -> Self {
        // Another board would have other blocks, or none.
        let Some(board) = case.surface().whole() else {
            return Self { bounded: Cure::Unknown, modular: Cure::Unknown };
        };
        let side = u64::from(board.longer_side());
        Self { bounded: bounded(case.knight(), side), modular: modular(case.knight(), side) }
    }
}

/// Says whether the knight connects a bounded board, by Knuth's theorem ("Leaper Graphs", 1994). Returns `None` where
/// the theorem does not apply: it needs a plain knight with a ≥ b ≥ 1, and sides of 2 or more.
pub(crate) fn knuth_connects(knight: &Knight, width: u32, height: u32) -> Option<bool> {
    let (a, b) = knight.plain()?;
    let (shorter, longer) = (width.min(height), width.max(height));
    if b == 0 || shorter < 2 {
        return None;
    }
    Some(gcd(a + b, a - b) == 1 && shorter >= a + b && longer >= 2 * a)
}

fn search_connects(knight: &Knight, side: u64, topology: Topology) -> bool {
    let Ok(board) = Board::new(side as u32, side as u32, topology) else { return false };
    let Ok(case) = Case::new(knight.clone(), board, Square::new(0, 0)) else { return false };
    Distances::new(&case, UNWATCHED).reached() == board.area()
}

fn bounded(knight: &Knight, case_side: u64) -> Cure {
    if case_side == 1 {
        return Cure::Searched(1);
    }
    if Lattice::of(knight).index() > 1 {
        return Cure::Impossible;
    }
    // On a board narrower than twice the shortest leap, the centre square has no move.
    let (shortest_leap, _) = knight.parts()[0];
    let min_side = case_side.max(2 * u64::from(shortest_leap));
    if let Some(side) = (min_side..=MAX_SEARCHED_SIDE).find(|&side| search_connects(knight, side, Topology::Bounded)) {
        return Cure::Searched(side);
    }
    // The next side is the answer if one part alone connects it: the wazir, or a knight that meets Knuth's theorem.
    let side = min_side.max(MAX_SEARCHED_SIDE + 1);
    let connects_alone = |&(a, b): &(u32, u32)| gcd(a + b, a - b) == 1 && side >= 2 * u64::from(a);
    if knight.parts().iter().any(connects_alone) { Cure::Proved(side) } else { Cure::Unknown }
}

/// Wrapping at `side` fills the gaps in the lattice of moves exactly when `side` is coprime to its index.
fn modular(knight: &Knight, case_side: u64) -> Cure {
    let index = Lattice::of(knight).index();
    let mut side = case_side;
    while gcd(index, side.into()) > 1 {
        side += 1;
    }
    if side > MAX_SEARCHED_SIDE {
        Cure::Proved(side)
    } else if search_connects(knight, side, Topology::Modular) {
        Cure::Searched(side)
    } else {
        Cure::Unknown
    }
}
