//! The tour of a large rectangle, joined from the tours of a few small ones.
//!
//! The board is cut into equal tiles, but for one wide column and one wide row, which take what is left over. That
//! gives at most four sizes, and each size is toured once by a search. Where two tiles' tours hold opposite sides of a
//! rhombus of moves, taking its other two sides makes one cycle of the two, as in `join`. One such switch between each
//! tile and the next, along a spiral, therefore leaves one cycle through every square. If the colours forbid a closed
//! tour, the one tile with an odd area has an open tour. That is treated as a cycle whose last leap is imaginary, is
//! never switched, and is dropped at the end.
//!
//! Tiles only ever find a tour, which is checked like any other. Where they fail, the whole board is searched.

mod cuts;
mod flow;
mod search;
mod splice;
#[cfg(test)]
mod tests;
mod tile;

use self::cuts::Cuts;
use self::search::{TilePlan, Tiles};
use self::splice::{Placed, splice};
use super::effort::Effort;
use crate::analysis::graph::lattice::Lattice;
use crate::chess::{Case, Knight, Route, Square, SquareSet};

/// A choice of side gets at most this many attempts. Each makes the wide column and row one tile wider than the last.
const WIDENINGS: u32 = 10;
/// Most leapers need at most this many attempts. Those close to a diagonal need more.
const EXPECTED_ATTEMPTS: usize = 3;
/// The tiles of an attempt have at most this many squares together, which bounds their memory.
const MAX_SEARCHED_SQUARES: usize = 4_000_000;

/// A tiling is the plan to tour a case by tiles.
pub(super) struct Tiling<'a> {
    case: &'a Case,
    /// Makes an open tour begin on the case's start.
    keeps_start: bool,
    /// The tour is open if one colour has more squares, and every move changes the colour.
    pub is_open: bool,
}

impl<'a> Tiling<'a> {
    /// Returns `None` unless the case is a whole rectangle on which counting allows a tour.
    pub fn new(case: &'a Case, keeps_start: bool) -> Option<Self> {
        let (board, knight) = (case.board(), case.knight());
        let is_open = board.area() % 2 == 1 && knight.parts().iter().all(|(long, short)| (long + short) % 2 == 1);
        // A joined edge may allow a closed tour, which an open tile would miss. And an open tour must start on the
        // corners' colour, which has one square more.
        let is_ruled_out = is_open && (board.wraps_x() || (keeps_start && case.start().parity() == 1));
        let may_reach_all = !case.has_blocks() && Lattice::of(knight).index() == 1;
        (may_reach_all && !is_ruled_out).then_some(Self { case, keeps_start, is_open })
    }

    /// Counts the squares in the tiles that are expected to succeed. Returns `None` if they do not fit the board.
    pub fn expected_search(&self) -> Option<usize> {
        let cuts = self.attempts().nth(EXPECTED_ATTEMPTS - 1)?;
        cuts.iter().all(|cuts| cuts.count > 1).then(|| searched_squares(cuts))
    }

    /// Returns a checked tour, which ends on its start unless it is open. The tiles share about `steps` steps.
    pub fn tour(&self, steps: u64, effort: &mut Effort<'_>) -> Option<Route> {
        let mut tiles = Tiles::new(self.case.knight(), effort.spent() + steps);
        let route = self.attempts().find_map(|cuts| self.join(cuts, &mut tiles, effort))?;
        let is_tour = self.is_tour(&route);
        debug_assert!(is_tour, "the tiles gave a false tour for the {}", self.case);
        is_tour.then_some(route)
    }

    /// Returns the start as the tiles see it. The grid of tiles is shifted by one square along each axis that wraps, so
    /// that the tour crosses the joined edges.
    fn start(&self) -> Square {
        let (board, Square { x, y }) = (self.case.board(), self.case.start());
        board.wrap(Square::new(x + i64::from(board.wraps_x()), y + i64::from(board.wraps_y())))
    }

    /// Lists the ways to cut the files and the ranks, while they save at least half of the search.
    fn attempts(&self) -> impl Iterator<Item = [Cuts; 2]> {
        let (board, start) = (self.case.board(), self.start());
        let side = tile_side(self.case.knight());
        let axes = [(board.width(), start.x), (board.height(), start.y)];
        let with_side = move |side: u32| {
            (0..WIDENINGS)
                .map(move |absorbed| axes.map(|(length, held)| Cuts::new(length, side, absorbed, held)))
                .take_while(move |&cuts| searched_squares(cuts) <= MAX_SEARCHED_SQUARES.min(board.area() / 2))
        };
        // A long leap's smallest tile has so few tours that the search may find none.
        with_side(side).chain(with_side(2 * side))
    }

    fn join(&self, [files, ranks]: [Cuts; 2], tiles: &mut Tiles<'_>, effort: &mut Effort<'_>) -> Option<Route> {
        let Square { x, y } = self.start();
        let start_in_tile = Square::new(x - files.start_of(files.wide), y - ranks.start_of(ranks.wide));
        let plan = |width: u32, height: u32| {
            let is_open = self.is_open && width % 2 == 1 && height % 2 == 1;
            TilePlan { width, height, is_open, start: (is_open && self.keeps_start).then_some(start_in_tile) }
        };
        let plans = files.sides().flat_map(|width| ranks.sides().map(move |height| plan(width, height)));
        let found = tiles.tour_all(plans.collect(), effort)?;
        let place = |(column, row)| Placed {
            tile: &found[&plan(files.side_of(column), ranks.side_of(row))],
            corner: Square::new(files.start_of(column), ranks.start_of(row)),
        };
        let start = if self.is_open { place((files.wide, ranks.wide)).square(0) } else { self.start() };
        let chain: Vec<Placed<'_>> = spiral(files.count, ranks.count).into_iter().map(place).collect();
        let moves = self.case.knight().move_list();
        let choices = splice(&chain, &moves, start, self.is_open)?;
        let start = if self.is_open { start } else { self.case.start() };
        Some(Route::of_choices(self.case.board(), start, moves, choices))
    }

    /// A route holds only the knight's moves, so it is a tour if it starts and ends rightly and meets each square once.
    fn is_tour(&self, route: &Route) -> bool {
        let (board, start) = (self.case.board(), self.case.start());
        let mut seen = SquareSet::empty(board);
        route.squares().take(board.area()).filter(|&square| board.contains(square)).for_each(|at| seen.insert(at));
        let has_right_ends = if self.is_open {
            route.leaps() + 1 == board.area() && (!self.keeps_start || route.square(0) == start)
        } else {
            route.leaps() == board.area() && [route.square(0), route.end()] == [start; 2]
        };
        has_right_ends && seen.count() == board.area()
    }
}

/// Returns the side of most tiles. Every leaper (a, b) that reaches all squares has a closed tour of the square of side
/// 2(a + b), as Willcocks guessed and Beluhov proved. Most other sizes must be several times as large to have one.
fn tile_side(knight: &Knight) -> u32 {
    /// A smaller tile has too few tours for seeds to choose from.
    const MIN_SIDE: u32 = 12;
    MIN_SIDE.next_multiple_of(knight.parts().iter().map(|(long, short)| 2 * (long + short)).fold(1, u32::max))
}

/// Counts the squares in one tile of each size.
fn searched_squares(cuts: [Cuts; 2]) -> usize {
    cuts.iter().map(|cuts| cuts.sides().sum::<u32>() as usize).product()
}

/// Lists the columns and rows of a grid from a corner to the centre, each beside the one before.
fn spiral(columns: u32, rows: u32) -> Vec<(u32, u32)> {
    let mut places = Vec::new();
    for ring in 0..columns.min(rows).div_ceil(2) {
        let (right, top) = (columns - 1 - ring, rows - 1 - ring);
        places.extend((ring..=right).map(|column| (column, ring)));
        places.extend((ring + 1..=top).map(|row| (right, row)));
        if ring < right && ring < top {
            places.extend((ring..right).rev().map(|column| (column, top)));
            places.extend((ring + 1..top).rev().map(|row| (ring, row)));
        }
    }
    places
}
