//! Joins the tours of a chain of tiles by copying stretches of their moves.
//!
//! A switch into a tile and a switch out of it cut its tour into two stretches. So two lanes run along the chain from
//! one square of the first tile to one of the last, and in each tile one goes onward and the other backward. The tour
//! goes out along one lane, and home along the other.

use std::collections::BTreeMap;

use super::tile::{Switch, Tile, opposite};
use crate::chess::{Move, Square};

/// A tile with its place on the board.
#[derive(Clone, Copy)]
pub(super) struct Placed<'a> {
    pub tile: &'a Tile,
    pub corner: Square,
}

impl Placed<'_> {
    pub fn square(self, step: usize) -> Square {
        let Square { x, y } = self.tile.squares[step];
        Square::new(self.corner.x + x, self.corner.y + y)
    }

    fn in_tile(self, square: Square) -> Square {
        Square::new(square.x - self.corner.x, square.y - self.corner.y)
    }

    fn size(self) -> (u32, u32) {
        (self.tile.board.width(), self.tile.board.height())
    }
}

/// Returns the moves of the tour from `start`, or `None` if two tiles have no switch. An open tour's `start` is the
/// first square of its open tile.
pub(super) fn splice(chain: &[Placed<'_>], moves: &[Move], start: Square, is_open: bool) -> Option<Vec<u8>> {
    let mut known_switches = BTreeMap::new();
    // The lanes part at step 0, from which the first makes the leap that elsewhere a switch has dropped.
    let mut lanes = Lanes { moves: [chain[0].tile.onward(0, 1).to_vec(), Vec::new()], onward: 0, entry: 0 };
    let mut passing = None;
    for (index, &here) in chain.iter().enumerate() {
        let tile = here.tile;
        let Some(&next) = chain.get(index + 1) else {
            // The lanes meet where the backward one stands, so the exit is the leap before their entry.
            let exit = tile.leaps_between(1, lanes.entry);
            passing = passing.or(lanes.passing(here, exit, start));
            lanes.cross(tile, exit);
            lanes.moves[lanes.onward].extend(tile.onward(exit, 1));
            break;
        };
        let offset = here.in_tile(next.corner);
        let switches = known_switches
            .entry((here.size(), next.size(), offset))
            .or_insert_with(|| tile.switches(next.tile, offset, moves));
        let usable = switches.iter().filter(|switch| switch.exit != lanes.entry);
        // A picture colours the squares by time. A closed tour's colours are mirrored, so its lanes match if they are
        // equally long. An open tour's lanes cannot match, so one is kept thin.
        let switch = usable.min_by_key(|switch| {
            let [first, second] = lanes.lengths_after(tile, switch.exit);
            if is_open { second } else { first.abs_diff(second) }
        })?;
        passing = passing.or(lanes.passing(here, switch.exit, start));
        lanes.cross(tile, switch.exit);
        lanes.switch(switch);
    }
    let mut tour = lanes.into_cycle(passing?, moves);
    tour.truncate(tour.len() - usize::from(is_open));
    Some(tour)
}

struct Lanes {
    moves: [Vec<u8>; 2],
    /// This lane goes onward in the present tile. It stands at the end of the leap `entry`, and the other at its start.
    onward: usize,
    entry: usize,
}

/// A passing says where the lanes pass the start.
#[derive(Clone, Copy)]
struct Passing {
    /// This lane goes onward in the start's tile. The tour follows it, so that an open tile keeps its direction.
    outward: usize,
    is_on_outward: bool,
    /// The lane that holds the start makes this many moves to get there.
    moves_before: usize,
}

impl Lanes {
    /// Returns the leaps that the onward and the backward lane make in a tile, to reach the ends of the leap `exit`.
    fn stretches(&self, tile: &Tile, exit: usize) -> [usize; 2] {
        let onward = tile.leaps_between(self.entry + 1, exit);
        // The lanes share all of the tile's leaps but the entry and the exit.
        [onward, tile.squares.len() - 2 - onward]
    }

    fn lengths_after(&self, tile: &Tile, exit: usize) -> [usize; 2] {
        let stretches = self.stretches(tile, exit);
        [0, 1].map(|lane| self.moves[lane].len() + stretches[usize::from(lane != self.onward)])
    }

    /// Returns `None` unless `start` is in the tile that the lanes are about to cross.
    fn passing(&self, here: Placed<'_>, exit: usize, start: Square) -> Option<Passing> {
        let (tile, outward) = (here.tile, self.onward);
        let step = tile.step_on(here.in_tile(start))?;
        let ahead = tile.leaps_between(self.entry + 1, step);
        let is_on_outward = ahead <= self.stretches(tile, exit)[0];
        let moves_before = if is_on_outward {
            self.moves[outward].len() + ahead
        } else {
            self.moves[1 - outward].len() + tile.leaps_between(step, self.entry)
        };
        Some(Passing { outward, is_on_outward, moves_before })
    }

    fn cross(&mut self, tile: &Tile, exit: usize) {
        let [onward, backward] = self.stretches(tile, exit);
        self.moves[self.onward].extend(tile.onward(self.entry + 1, onward));
        self.moves[1 - self.onward].extend(tile.backward(self.entry, backward));
    }

    fn switch(&mut self, switch: &Switch) {
        self.moves.iter_mut().for_each(|lane| lane.push(switch.choice));
        // The onward lane leaves the start of a leap. If it lands on the start of one too, it must go backward.
        self.onward ^= usize::from(switch.is_parallel);
        self.entry = switch.entry;
    }

    fn into_cycle(mut self, passing: Passing, moves: &[Move]) -> Vec<u8> {
        self.moves.swap(0, passing.outward);
        let [mut cycle, homeward] = self.moves;
        cycle.reserve_exact(homeward.len());
        cycle.extend(homeward.iter().rev().map(|&choice| opposite(moves, choice)));
        if passing.is_on_outward {
            cycle.rotate_left(passing.moves_before);
        } else {
            cycle.rotate_right(passing.moves_before);
        }
        cycle
    }
}
