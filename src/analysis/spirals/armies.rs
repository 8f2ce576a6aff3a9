//! Armies that take turns, each putting a piece on the earliest empty square of the spiral that no enemy attacks.
//! An army that plays alone is its own enemy.
//!
//! A square that is closed to an army never opens again, so each army's cursor only moves forward. Squares are held in
//! the spiral's order, where a move is the same offset all along a leg, so memory is read in a few steady streams.

use itertools::Itertools;
use rayon::prelude::*;

use super::spiral;
use crate::chess::{Knight, Move, Square};
use crate::limits::cost::{Cost, LOOKUP, Progress};

/// A square with no piece has this holder. Any other square's holder is its army's number plus 1.
pub(crate) const EMPTY: u8 = 0;

/// A territory is what the endless game leaves in a window round 0,0.
#[derive(Debug, Clone)]
pub(crate) struct Territory {
    pub side: usize,
    /// The squares are stored row by row from the lowest y.
    holders: Vec<u8>,
    /// The number of pieces of each army.
    pub counts: Vec<u64>,
}

struct Army {
    moves: Vec<Move>,
    /// `bit` is the army's own bit in a square's mask, and `enemies` has those of the armies that it keeps out.
    bit: u8,
    enemies: u8,
    /// Every square before the cursor is closed to the army.
    cursor: usize,
    /// These offsets lead from any square's number below `offsets_end` to the numbers that it attacks.
    offsets: Vec<isize>,
    offsets_end: usize,
}

impl Army {
    /// Computes the offsets at the cursor, and lengthens `closed` to hold all the squares that they can reach.
    fn update_offsets(&mut self, closed: &mut Vec<u8>) {
        let square = spiral::square(self.cursor);
        let cursor_leg = spiral::leg(square);
        let mut ahead = cursor_leg.ahead;
        let mut farthest = self.cursor;
        self.offsets.clear();
        for step in &self.moves {
            // A target keeps its offset for as long as its leg runs beside the cursor's.
            let target = spiral::leg(Square::new(square.x + step.dx, square.y + step.dy));
            ahead = if target.heading == cursor_leg.heading { ahead.min(target.ahead) } else { 0 };
            farthest = farthest.max(target.number);
            self.offsets.push(target.number as isize - self.cursor as isize);
        }
        self.offsets_end = self.cursor + ahead + 1;
        // The last square stays open to all, so that every search ends.
        closed.resize(closed.len().max(farthest + ahead + 2), 0);
    }

    /// Places a piece, and returns its square's number. In `closed`, each square has a bit for each army that may not
    /// take it.
    #[inline]
    fn place_piece(&mut self, closed: &mut Vec<u8>) -> usize {
        while closed[self.cursor] & self.bit != 0 {
            self.cursor += 1;
        }
        if self.cursor >= self.offsets_end {
            self.update_offsets(closed);
        }
        let (taken, enemies, closed) = (self.cursor, self.enemies, &mut closed[..]);
        closed[taken] = u8::MAX;
        for &offset in &self.offsets {
            closed[taken.wrapping_add_signed(offset)] |= enemies;
        }
        self.cursor += 1;
        taken
    }
}

/// Returns the holders of the first `area` squares, in the spiral's order, and how many of them each army holds.
///
/// Progress is reported as shares of the game.
fn play(knights: &[Knight], area: usize, progress: Progress<'_>) -> (Vec<u8>, Vec<u64>) {
    let army = |(number, knight): (usize, &Knight)| {
        let bit = 1 << number;
        let enemies = if knights.len() == 1 { bit } else { !bit };
        Army { moves: knight.move_list(), bit, enemies, cursor: 0, offsets: Vec::new(), offsets_end: 0 }
    };
    let mut armies: Vec<Army> = knights.iter().enumerate().map(army).collect();
    let mut closed = vec![0];
    let mut holders = vec![EMPTY; area];
    let mut counts = vec![0; armies.len()];
    let mut passed = 0;
    // An army that has left the window plays on, since its pieces may attack squares that another has yet to reach.
    while passed < area {
        // Turns past the end change nothing in the window, so the end is looked for only now and then.
        for _ in 0..area.isqrt() {
            for (number, army) in armies.iter_mut().enumerate() {
                if let Some(holder) = holders.get_mut(army.place_piece(&mut closed)) {
                    *holder = number as u8 + 1;
                    counts[number] += 1;
                }
            }
        }
        let slowest = armies.iter().map(|army| army.cursor).fold(area, usize::min);
        progress((slowest - passed) as f64 / area as f64);
        passed = slowest;
    }
    (holders, counts)
}

/// Reorders the squares from the spiral's order into rows. It goes by tiles, since a row crosses every ring.
fn in_rows(along_spiral: &[u8], side: usize) -> Vec<u8> {
    const TILE: usize = 64;
    let radius = (side / 2) as i64;
    let mut rows = vec![EMPTY; side * side];
    rows.par_chunks_mut(TILE * side).enumerate().for_each(|(band, rows)| {
        for left in (0..side).step_by(TILE) {
            for (row, y) in rows.chunks_mut(side).zip((band * TILE) as i64 - radius..) {
                for (holder, x) in row[left..side.min(left + TILE)].iter_mut().zip(left as i64 - radius..) {
                    *holder = along_spiral[spiral::number(Square::new(x, y))];
                }
            }
        }
    });
    rows
}

impl Territory {
    pub fn cost(knights: &[Knight], side: u32) -> Cost {
        /// The leading army may cover this many times the window's squares before the last army has passed them.
        const OVERRUN: f64 = 1.5;
        let side = f64::from(side);
        let leap = f64::from(knights.iter().map(Knight::longest_leap).max().unwrap_or(0));
        let moves = f64::from(knights.iter().map(Knight::move_count).max().unwrap_or(0));
        let area = side * side;
        let reach = side * OVERRUN.sqrt() + 4.0 * leap;
        Cost::new(area * (moves + LOOKUP), area, reach * reach)
    }

    /// Plays from one to eight armies, in a window of odd `side`.
    pub fn new(knights: &[Knight], side: u32, progress: Progress<'_>) -> Self {
        let operations = Self::cost(knights, side).operations;
        let side = side as usize;
        let (along_spiral, counts) = play(knights, side * side, &|share| progress(share * operations));
        Self { side, holders: in_rows(&along_spiral, side), counts }
    }

    /// Returns the greatest x and y in the window.
    pub fn radius(&self) -> i64 {
        (self.side / 2) as i64
    }

    pub fn area(&self) -> u64 {
        self.holders.len() as u64
    }

    pub fn pieces(&self) -> u64 {
        self.counts.iter().sum()
    }

    /// Returns the holders of one rank, from the lowest x.
    pub fn rank(&self, y: i64) -> &[u8] {
        &self.holders[(y + self.radius()) as usize * self.side..][..self.side]
    }

    /// Returns the army on a square, counted from 0.
    pub fn owner(&self, square: Square) -> Option<usize> {
        usize::from(self.rank(square.y)[(square.x + self.radius()) as usize]).checked_sub(1)
    }

    /// Returns the window's squares by y, and then by x.
    pub fn squares(&self) -> impl Iterator<Item = Square> + use<> {
        let radius = self.radius();
        (-radius..=radius).flat_map(move |y| (-radius..=radius).map(move |x| Square::new(x, y)))
    }

    /// Returns the last turn on which an army takes a square in the window.
    pub fn turns(&self) -> u64 {
        self.counts.iter().copied().max().unwrap_or(0)
    }

    /// Returns the number on the spiral of each army's next piece, at several moments of the game, or the window's area
    /// once the army has left it. `placings` gives the moments in ascending order, as counts of the pieces placed by
    /// all the armies.
    pub fn fronts(&self, placings: &[u64]) -> Vec<Vec<usize>> {
        let mut fronts = vec![vec![self.holders.len(); self.counts.len()]; placings.len()];
        let armies = self.counts.len() as u64;
        let mut placed = vec![0; self.counts.len()];
        let mut moments_done = vec![0; self.counts.len()];
        for number in 0..self.holders.len() {
            let Some(army) = self.owner(spiral::square(number)) else { continue };
            let earlier_placings = placed[army] * armies + army as u64;
            while placings.get(moments_done[army]).is_some_and(|&moment| moment <= earlier_placings) {
                fronts[moments_done[army]][army] = number;
                moments_done[army] += 1;
            }
            placed[army] += 1;
        }
        fronts
    }

    /// Returns `true` if most of the window lies in patches that one army has to itself, and at least two armies have
    /// such patches. Only a sample of patches is read.
    pub fn has_regions(&self) -> bool {
        const PATCH: i64 = 12;
        const SAMPLES: i64 = 40;
        const MIN_PATCHES: i64 = 6;
        let span = self.side as i64 - PATCH;
        if span < MIN_PATCHES * PATCH {
            return false;
        }
        let mut held_alone = vec![0; self.counts.len()];
        let sample_position = |sample: i64| span * sample / (SAMPLES - 1) - self.radius();
        for sample in 0..SAMPLES * SAMPLES {
            let (left, bottom) = (sample_position(sample % SAMPLES), sample_position(sample / SAMPLES));
            let squares = (0..PATCH * PATCH).map(|cell| Square::new(left + cell % PATCH, bottom + cell / PATCH));
            if let Ok(owner) = squares.filter_map(|square| self.owner(square)).all_equal_value() {
                held_alone[owner] += 1;
            }
        }
        2 * held_alone.iter().sum::<i64>() > SAMPLES * SAMPLES
            && held_alone.iter().filter(|&&held| held > 0).count() > 1
    }
}
