//! The least connected square board at least as large as a case's own, bounded and modular.

use num_integer::gcd;

use super::lattice::Lattice;
use crate::analysis::graph::distances::Distances;
use crate::analysis::{Cost, UNWATCHED};
use crate::chess::{Board, Case, Knight, Square, Topology};

/// Cures up to this side are checked by a search.
pub(crate) const SEARCHED_SIDE: u64 = 128;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Cure {
    /// A search of this board reached every square, and no smaller one will do.
    Searched(u64),
    /// This side is the least by a theorem, and is too large to search.
    Proved(u64),
    /// No board will do, because sums of moves miss some offsets.
    Impossible,
    /// No board up to the searched size will do, and no theorem covers the knight.
    Unknown,
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Cures {
    pub bounded: Cure,
    pub modular: Cure,
}

impl Cures {
    pub fn cost(case: &Case) -> Cost {
        let searches = if case.knight().plain().is_some() { 2.0 } else { 40.0 };
        let squares = (SEARCHED_SIDE * SEARCHED_SIDE) as f64;
        Cost::new(searches * squares * f64::from(case.knight().move_count()), 0.0, squares * 3.0)
    }

    pub fn new(case: &Case) -> Self {
        let side = u64::from(case.board().longer_side());
        Self { bounded: bounded(case.knight(), side), modular: modular(case.knight(), side) }
    }
}

/// Knuth's theorem ("Leaper Graphs", 1994), or `None` outside its terms: a ≥ b ≥ 1, sides of 2 or more.
pub(crate) fn knuth_connects(knight: &Knight, width: u32, height: u32) -> Option<bool> {
    let (a, b) = knight.plain().filter(|&(_, b)| b >= 1 && width.min(height) >= 2)?;
    Some(gcd(a + b, a - b) == 1 && width.min(height) >= a + b && width.max(height) >= 2 * a)
}

fn search_connects(knight: &Knight, side: u64, topology: Topology) -> bool {
    let board = Board::new(side as u32, side as u32, topology);
    let case = board.and_then(|board| Case::new(knight.clone(), board, Square::new(0, 0)));
    case.is_ok_and(|case| Distances::new(&case, UNWATCHED).reached() == case.board().area())
}

fn bounded(knight: &Knight, present: u64) -> Cure {
    if present == 1 {
        return Cure::Searched(1);
    }
    if Lattice::of(knight).index() > 1 {
        return Cure::Impossible;
    }
    // On a board narrower than twice the shortest leap, the centre square has no move.
    let least = present.max(2 * u64::from(knight.parts()[0].0));
    if let Some(side) = (least..=SEARCHED_SIDE).find(|&side| search_connects(knight, side, Topology::Bounded)) {
        return Cure::Searched(side);
    }
    // A part that connects the next board alone, by Knuth's theorem or as the wazir does, settles it.
    let side = least.max(SEARCHED_SIDE + 1);
    let connects_alone = |&(a, b): &(u32, u32)| gcd(a + b, a - b) == 1 && side >= 2 * u64::from(a);
    if knight.parts().iter().any(connects_alone) { Cure::Proved(side) } else { Cure::Unknown }
}

/// Wrapping at `side` fills the gaps in the lattice of moves exactly when `side` is coprime to its index.
fn modular(knight: &Knight, present: u64) -> Cure {
    let index = Lattice::of(knight).index();
    let mut side = present;
    while gcd(index, side.into()) > 1 {
        side += 1;
    }
    match side {
        ..=SEARCHED_SIDE if search_connects(knight, side, Topology::Modular) => Cure::Searched(side),
        ..=SEARCHED_SIDE => Cure::Unknown,
        _ => Cure::Proved(side),
    }
}
