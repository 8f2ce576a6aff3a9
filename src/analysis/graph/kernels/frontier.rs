//! Tuned breadth-first search, for boards on which sweeping is slow.
//!
//! It is the plain search with a bit for each square, arranged so that no branch depends on the
//! board. One move is made from many squares of a layer at once, which vectorises, and a landing off
//! the board is sent to a spare bit that is always set.
//!
//! From a start on the diagonal of a square board, as the default is, a square and its mirror image are
//! equally far. The search then keeps to the half where x ≥ y, and a landing beyond that is reflected back.

use multiversion::multiversion;

use crate::chess::{Board, Case, Move};
use crate::limits;

/// Smaller boards are left to the general algorithm.
const MAX_GENERAL_SQUARES: usize = 500;

/// This many squares of a layer are moved together.
const BATCH: usize = 256;
/// Fewer squares are moved one by one.
const MIN_BATCH: usize = 16;

pub(crate) fn suits(case: &Case) -> bool {
    case.board().area() > MAX_GENERAL_SQUARES
}

/// A stride is one coordinate of a move. On an axis that wraps it is always forwards, and subtracting `lap` then brings
/// a coordinate back onto the board.
#[derive(Clone, Copy)]
struct Stride {
    length: u32,
    lap: u32,
}

impl Stride {
    fn new(length: i64, side: u32, wraps: bool) -> Self {
        if wraps {
            Self { length: length.rem_euclid(side.into()) as u32, lap: side }
        } else {
            Self { length: length as u32, lap: 0 }
        }
    }

    /// Moves a coordinate. A negative number overflows to a very large one, so `min` subtracts a lap only if it fits,
    /// and a landing below 0 is off the board.
    #[inline(always)]
    fn apply(self, coordinate: u32) -> u32 {
        let moved = coordinate.wrapping_add(self.length);
        moved.min(moved.wrapping_sub(self.lap))
    }
}

pub(crate) struct Frontier {
    board: Board,
    moves: Vec<[Stride; 2]>,
    /// There is a set bit for each square that is found or blocked, and the spare bit comes last.
    closed: Vec<u64>,
    is_folded: bool,
}

/// Returns `true` if a layer holds only the squares where x ≥ y, each of which represents its mirror image too.
pub(crate) fn is_folded(case: &Case) -> bool {
    case.surface().whole().is_some_and(|board| board.can_turn()) && case.start().x == case.start().y
}

#[inline(always)]
fn folded(x: u32, y: u32, is_folded: bool) -> (u32, u32) {
    if is_folded { (x.max(y), x.min(y)) } else { (x, y) }
}

/// Sets a bit, and returns `true` if it was clear.
#[inline(always)]
fn close(closed: &mut [u64], bit: u32) -> bool {
    let word = &mut closed[bit as usize / 64];
    let was_open = *word >> (bit % 64) & 1 == 0;
    *word |= 1 << (bit % 64);
    was_open
}

fn bits_per_colour(board: Board) -> u32 {
    board.area().div_ceil(2) as u32
}

/// Returns a square's bit index in `closed`. Most knights' layers are of one colour, so each colour's bits are kept
/// together, and only half of the bits need be in the cache.
#[inline(always)]
fn bit_of(x: u32, y: u32, width: u32, colour_bits: u32) -> u32 {
    let index = y.wrapping_mul(width).wrapping_add(x);
    (index / 2).wrapping_add(if (x ^ y) & 1 == 1 { colour_bits } else { 0 })
}

/// Returns a multiplier and a shift that divide any index by `width` exactly, since vector instructions cannot divide.
/// Rounding the multiplier up adds less than index / 2^shift to the quotient. That is under 1 / `width`, because the
/// limit on squares is a power of two.
fn reciprocal(width: u32) -> (u32, u32) {
    let shift = limits::SQUARES.max.ilog2() + width.next_power_of_two().ilog2();
    ((1u64 << shift).div_ceil(width.into()) as u32, shift)
}

impl Frontier {
    pub fn new(case: &Case) -> Self {
        let board = case.board();
        let strides = |Move { dx, dy }: Move| {
            [Stride::new(dx, board.width(), board.wraps_x()), Stride::new(dy, board.height(), board.wraps_y())]
        };
        let moves = board.fitting(&case.knight().move_list()).into_iter().map(strides).collect();
        let colour_bits = bits_per_colour(board);
        let taken = case.blocked().chain([case.start()]);
        let bits = taken.map(|square| bit_of(square.x as u32, square.y as u32, board.width(), colour_bits));
        let spare = 2 * colour_bits;
        let mut closed = vec![0; spare as usize / 64 + 1];
        for bit in bits.chain([spare]) {
            close(&mut closed, bit);
        }
        Self { board, moves, closed, is_folded: is_folded(case) }
    }

    /// Fills `next` with the indices of the squares that are first found one move from those of `layer`.
    pub fn next_layer(&mut self, layer: &[u32], next: &mut Vec<u32>) {
        next.clear();
        for batch in layer.chunks(BATCH) {
            if batch.len() < MIN_BATCH {
                batch.iter().for_each(|&index| self.advance_one(index, next));
            } else {
                advance(self, batch, next);
            }
        }
    }

    /// Advances a single square. A thin board may have millions of layers of a square or two.
    fn advance_one(&mut self, index: u32, next: &mut Vec<u32>) {
        let (width, height) = (self.board.width(), self.board.height());
        for [x_stride, y_stride] in &self.moves {
            let (x, y) = folded(x_stride.apply(index % width), y_stride.apply(index / width), self.is_folded);
            if x < width && y < height && close(&mut self.closed, bit_of(x, y, width, bits_per_colour(self.board))) {
                next.push(y * width + x);
            }
        }
    }
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
fn advance(frontier: &mut Frontier, batch: &[u32], next: &mut Vec<u32>) {
    const WORD: usize = u64::BITS as usize;
    let Frontier { board, ref moves, ref mut closed, is_folded } = *frontier;
    let (width, height, colour_bits) = (board.width(), board.height(), bits_per_colour(board));
    let spare = 2 * colour_bits;
    // Whole words are looked up, so the bits past the batch's end are the spare one.
    let mut all_bits = [spare; BATCH];
    let mut lists = [[0; BATCH]; 3];
    let [files, ranks, landings] = lists.each_mut().map(|list| &mut list[..batch.len()]);
    let (reciprocal, shift) = reciprocal(width);
    for ((x, y), &index) in files.iter_mut().zip(ranks.iter_mut()).zip(batch) {
        *y = ((u64::from(index) * u64::from(reciprocal)) >> shift) as u32;
        *x = index - *y * width;
    }
    let closed = &mut closed[..];
    for &[x_stride, y_stride] in moves.iter() {
        for (((landing, bit), &x), &y) in landings.iter_mut().zip(&mut all_bits).zip(&*files).zip(&*ranks) {
            let (x, y) = folded(x_stride.apply(x), y_stride.apply(y), is_folded);
            *landing = y.wrapping_mul(width).wrapping_add(x);
            *bit = if (x < width) & (y < height) { bit_of(x, y, width, colour_bits) } else { spare };
        }
        // A loop that stores nothing keeps many look-ups in flight, so the bits are set afterwards.
        for (landings, bits) in landings.chunks(WORD).zip(all_bits.as_chunks::<WORD>().0) {
            let open_bit = |bit: u32| !closed[bit as usize / WORD] >> (bit % 64) & 1;
            let mut open_mask = bits.iter().rev().fold(0, |open_mask, &bit| open_mask << 1 | open_bit(bit));
            while open_mask != 0 {
                let index_in_word = open_mask.trailing_zeros() as usize;
                open_mask &= open_mask - 1;
                // Folding may bring two landings together.
                if close(closed, bits[index_in_word]) {
                    next.push(landings[index_in_word]);
                }
            }
        }
    }
}
