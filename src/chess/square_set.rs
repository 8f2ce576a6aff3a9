//! Some squares of a rectangle, stored as one bit each.

use std::ops::Range;

use fixedbitset::FixedBitSet;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::{Board, Square};

const WORD_BITS: usize = usize::BITS as usize;

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct SquareSet {
    width: usize,
    /// The bit of a square is at its [index](Board::index) on the board.
    bits: FixedBitSet,
}

impl SquareSet {
    pub fn empty(board: Board) -> Self {
        Self { width: board.width() as usize, bits: FixedBitSet::with_capacity(board.area()) }
    }

    /// Adds the squares of a rank whose files are in `files`.
    pub fn insert_run(&mut self, y: usize, files: Range<usize>) {
        self.bits.insert_range(y * self.width + files.start..y * self.width + files.end);
    }

    /// Adds the squares of rank `y` whose items are marked. The first item belongs to file 0.
    pub fn insert_marked<T>(&mut self, y: usize, items: &[T], is_marked: impl Fn(&T) -> bool) {
        let words = items.chunks(WORD_BITS).map(|items| {
            let mut marks = [0; WORD_BITS];
            for (mark, item) in marks.iter_mut().zip(items) {
                *mark = is_marked(item).into();
            }
            marks.as_chunks().0.iter().rev().fold(0, |word, &eight| word << 8 | as_bits(eight))
        });
        self.insert_words(y, words);
    }

    /// Adds the squares of rank `y` whose bits are set, from the lowest bit of the first word to the rank's end.
    pub fn insert_words(&mut self, y: usize, words: impl Iterator<Item = usize>) {
        for (word, x) in words.zip((0..self.width).step_by(WORD_BITS)) {
            let (first_bit, length) = (y * self.width + x, WORD_BITS.min(self.width - x));
            let word = word & usize::MAX >> (WORD_BITS - length);
            // The word may straddle two words of the set.
            let (words, shift) = (&mut self.bits.as_mut_slice()[first_bit / WORD_BITS..], first_bit % WORD_BITS);
            words[0] |= word << shift;
            if shift + length > WORD_BITS {
                words[1] |= word >> (WORD_BITS - shift);
            }
        }
    }

    /// Returns rank `y` as [`Self::insert_words`] takes it. The bits past its end are clear.
    pub fn rank_words(&self, y: usize) -> impl Iterator<Item = usize> {
        (0..self.width).step_by(WORD_BITS).map(move |x| {
            let (first_bit, length) = (y * self.width + x, WORD_BITS.min(self.width - x));
            let (words, shift) = (&self.bits.as_slice()[first_bit / WORD_BITS..], first_bit % WORD_BITS);
            let rest = if shift + length > WORD_BITS { words[1] << (WORD_BITS - shift) } else { 0 };
            (words[0] >> shift | rest) & usize::MAX >> (WORD_BITS - length)
        })
    }

    pub fn insert(&mut self, square: Square) {
        self.bits.insert(self.index(square));
    }

    pub fn remove(&mut self, square: Square) {
        self.bits.remove(self.index(square));
    }

    pub fn union_with(&mut self, other: &Self) {
        self.bits.union_with(&other.bits);
    }

    pub fn difference_with(&mut self, other: &Self) {
        self.bits.difference_with(&other.bits);
    }

    #[inline]
    fn index(&self, square: Square) -> usize {
        square.y as usize * self.width + square.x as usize
    }

    /// Returns true if the set holds `square`, which must lie in the rectangle.
    #[inline]
    pub fn contains(&self, square: Square) -> bool {
        self.bits.contains(self.index(square))
    }

    pub fn count(&self) -> usize {
        self.bits.count_ones(..)
    }

    /// Counts roughly how often a run of the set's squares ends in a rank. Those at the end of a word are left out.
    pub fn count_run_ends(&self) -> usize {
        self.bits.as_slice().iter().map(|word| (!word & word << 1).count_ones() as usize).sum()
    }

    /// Returns the squares, by `y` and then `x`.
    pub fn squares(&self) -> impl Iterator<Item = Square> {
        self.bits.ones().map(|index| Square::new((index % self.width) as i64, (index / self.width) as i64))
    }

    /// Calls `visit` with the file of each of the set's squares in rank `y`, from left to right.
    pub fn for_each_in_rank(&self, y: usize, mut visit: impl FnMut(usize)) {
        let first_bit = y * self.width;
        for word_index in first_bit / WORD_BITS..(first_bit + self.width).div_ceil(WORD_BITS) {
            let mut word = self.bits.as_slice()[word_index];
            while word != 0 {
                // A square of the rank before wraps round to a file that is far too large.
                let file = (word_index * WORD_BITS + word.trailing_zeros() as usize).wrapping_sub(first_bit);
                if file < self.width {
                    visit(file);
                }
                word &= word - 1; // This clears the lowest set bit.
            }
        }
    }

    /// Returns a hash that is the same on every machine.
    pub fn fingerprint(&self) -> u64 {
        // The size of a word depends on the processor, and the bytes in this order do not.
        let bytes: Vec<u8> = self.bits.as_slice().iter().flat_map(|word| word.to_le_bytes()).collect();
        xxh3_64_with_seed(&bytes[..self.bits.len().div_ceil(8)], self.width as u64)
    }
}

/// Packs eight bytes that are 0 or 1 into eight bits. The product moves each to its own bit of the top byte.
fn as_bits(marks: [u8; 8]) -> usize {
    (u64::from_le_bytes(marks).wrapping_mul(0x0102_0408_1020_4080) >> 56) as usize
}
