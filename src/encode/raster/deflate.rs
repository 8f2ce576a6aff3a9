//! Tuned deflate, for the rows of a grid at one pixel a square.
//!
//! Every match is checked byte for byte, and the codes are Huffman's for the tokens that are used, so the choice of
//! matches affects only the size. A leaper's pattern repeats at a few distances, such as two rows up and one square
//! along. zlib forgets a distance as soon as a match ends, and needs its slow levels to find it again. Here the recent
//! distances are tried first.
//!
//! In this file a distance is the number of bytes back to a match's source, and a head is a token's first part: a
//! literal's byte, or a match's length.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use multiversion::multiversion;

// The format sets these limits.
const MIN_MATCH: usize = 3;
const MAX_MATCH: usize = 258;
const MAX_DISTANCE: usize = 1 << 15;
const MAX_CODE_BITS: u32 = 15;
const MAX_LENGTH_CODE_BITS: u32 = 7;

const LITERALS: usize = 256;
const END_OF_BLOCK: usize = LITERALS;
const HEAD_SYMBOLS: usize = 286;
const DISTANCE_SYMBOLS: usize = 30;
/// A block's header gives the lengths of the code for code lengths in this order.
const LENGTH_CODE_ORDER: [usize; 19] = [16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15];

/// Bytes are compared in whole vectors, so a comparison may look this far ahead.
const LOOKAHEAD: usize = MAX_MATCH.next_multiple_of(32);
const SLOT_BITS: u32 = 13;
/// This is close to 2⁶⁴ over the golden ratio, so the top bits of a product with it make a good hash.
const HASH_MULTIPLIER: u64 = 0x9e37_79b9_7f4a_7c15;

const RECENT_DISTANCES: usize = 8;
/// A shorter match may be chance, so its distance is not remembered.
const MIN_REMEMBERED_MATCH: usize = 32;
/// The recent distances are tried only while the last `AVERAGED_TOKENS` tokens or so cover `MIN_MEAN_LENGTH` bytes each
/// on average. In noise they would only cost time.
const AVERAGED_TOKENS: usize = 16;
const MIN_MEAN_LENGTH: usize = 24;

/// A literal or a match, with its distance in the parts that are written.
#[derive(Clone, Copy)]
struct Token {
    /// This is a literal's byte, or `LITERALS` plus what a match's length exceeds `MIN_MATCH` by.
    head: u16,
    /// A literal has no distance, and holds `DISTANCE_SYMBOLS` here.
    distance_symbol: u8,
    extra_bit_count: u8,
    extra_bits: u16,
}

impl Token {
    fn literal(byte: u8) -> Self {
        Self { head: byte.into(), distance_symbol: DISTANCE_SYMBOLS as u8, extra_bit_count: 0, extra_bits: 0 }
    }

    #[inline(always)]
    fn of_match(length: usize, distance: usize) -> Self {
        let (symbol, extra) = symbol_and_extra_bits(distance as u32 - 1, 1);
        Self {
            head: (LITERALS + length - MIN_MATCH) as u16,
            distance_symbol: symbol as u8,
            extra_bit_count: extra.count as u8,
            extra_bits: extra.value as u16,
        }
    }
}

/// Some bits of the stream, of which the lowest comes first.
#[derive(Clone, Copy, Default)]
struct Bits {
    value: u64,
    count: u32,
}

impl Bits {
    fn new(value: usize, count: u32) -> Self {
        Self { value: value as u64, count }
    }

    #[inline(always)]
    fn then(self, next: Self) -> Self {
        Self { value: self.value | next.value << self.count, count: self.count + next.count }
    }
}

/// Splits a number as deflate does. Its symbol tells its highest bit and `precision` more, and the rest are extra bits.
#[inline(always)]
fn symbol_and_extra_bits(number: u32, precision: u32) -> (usize, Bits) {
    let count = (number | 1 << precision).ilog2() - precision;
    (((count << precision) + (number >> count)) as usize, Bits::new((number & ((1 << count) - 1)) as usize, count))
}

/// Returns the format's symbol for a head, and its extra bits. The longest match has a symbol to itself.
fn head_symbol(head: usize) -> (usize, Bits) {
    match head.checked_sub(LITERALS) {
        None => (head, Bits::default()),
        Some(excess) if excess == MAX_MATCH - MIN_MATCH => (HEAD_SYMBOLS - 1, Bits::default()),
        Some(excess) => {
            let (symbol, extra) = symbol_and_extra_bits(excess as u32, 2);
            (END_OF_BLOCK + 1 + symbol, extra)
        }
    }
}

/// Returns how many bytes agree from the start, up to the longest match.
#[inline(always)]
fn common_length(first: &[u8; LOOKAHEAD], second: &[u8; LOOKAHEAD]) -> usize {
    let (first_words, second_words) = (first.as_chunks::<16>().0, second.as_chunks::<16>().0);
    let agreeing = |word: usize| {
        (u128::from_le_bytes(first_words[word]) ^ u128::from_le_bytes(second_words[word])).trailing_zeros() as usize / 8
    };
    if agreeing(0) < 16 {
        return agreeing(0);
    }
    let mut vectors = first.as_chunks::<32>().0.iter().zip(second.as_chunks::<32>().0);
    vectors.position(|(first, second)| first != second).map_or(MAX_MATCH, |vector| {
        let (low, high) = (agreeing(2 * vector), agreeing(2 * vector + 1));
        (32 * vector + low + if low == 16 { high } else { 0 }).min(MAX_MATCH)
    })
}

/// Cuts the data into tokens. Each match is the longest from these sources: the byte before, the recent distances, and
/// the last token whose first `key_bytes` bytes had the same hash. The last [`LOOKAHEAD`] bytes of `padded` are not
/// data.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt"))]
fn tokenise(padded: &[u8], key_bytes: u32) -> Vec<Token> {
    let end = padded.len() - LOOKAHEAD;
    let ahead = |position: usize| padded[position..].first_chunk::<LOOKAHEAD>().expect("the data is padded");
    let mut tokens = Vec::with_capacity(end / 4);
    tokens.extend(padded[..end].first().copied().map(Token::literal));
    let mut last_seen = [0u32; 1 << SLOT_BITS];
    let mut recent = [1; RECENT_DISTANCES];
    let mut length_sum = 0;
    let mut position = 1;
    while position < end {
        let here = ahead(position);
        let key = u64::from_le_bytes(here.as_chunks().0[0]) << (u64::BITS - 8 * key_bytes);
        let slot = &mut last_seen[(key.wrapping_mul(HASH_MULTIPLIER) >> (u64::BITS - SLOT_BITS)) as usize];
        let from_hash = (position - std::mem::replace(slot, position as u32) as usize).min(MAX_DISTANCE);
        let (mut length, mut distance) = (common_length(here, ahead(position - 1)), 1);
        if length_sum >= AVERAGED_TOKENS * MIN_MEAN_LENGTH {
            for candidate in recent {
                if length < MAX_MATCH && padded[position - candidate + length] == here[length] {
                    let found = common_length(here, ahead(position - candidate));
                    if found > length {
                        (length, distance) = (found, candidate);
                    }
                }
            }
        }
        if length < MAX_MATCH {
            // A new distance takes about a byte more to write, so its match must be two bytes longer.
            let found = common_length(here, ahead(position - from_hash));
            if found > length + 1 {
                (length, distance) = (found, from_hash);
            }
        }
        length = length.min(end - position);
        // This decaying sum settles at `AVERAGED_TOKENS` times the mean length.
        length_sum = length_sum - length_sum / AVERAGED_TOKENS + length;
        // The shortest match is worth its bits only at distance 1, which needs no extra bits.
        if length < MIN_MATCH + usize::from(distance > 1) {
            tokens.push(Token::literal(here[0]));
            position += 1;
            continue;
        }
        tokens.push(Token::of_match(length, distance));
        position += length;
        if length >= MIN_REMEMBERED_MATCH && distance > 1 && distance != recent[0] {
            let replaced = recent.iter().position(|&known| known == distance).unwrap_or(RECENT_DISTANCES - 1);
            recent[..=replaced].rotate_right(1);
            recent[0] = distance;
        }
    }
    tokens
}

/// Returns the lengths of a Huffman code. Where that would be too deep, the counts are evened out until it is not.
fn code_lengths(counts: &[u32], max_bits: u32) -> Vec<u32> {
    let mut counts = counts.to_vec();
    // A code needs two symbols to be complete.
    if counts.iter().filter(|&&count| count > 0).count() < 2 {
        counts[..2].iter_mut().for_each(|count| *count += 1);
    }
    loop {
        let used = counts.iter().copied().zip(0..).filter(|&(count, _)| count > 0);
        let mut roots: BinaryHeap<Reverse<(u32, usize)>> = used.map(Reverse).collect();
        let mut parents = vec![None; counts.len()];
        while let (Some(Reverse((first_count, first))), Some(Reverse((second_count, second)))) =
            (roots.pop(), roots.pop())
        {
            let parent = parents.len();
            (parents[first], parents[second]) = (Some(parent), Some(parent));
            parents.push(None);
            roots.push(Reverse((first_count + second_count, parent)));
        }
        let depth = |symbol: usize| std::iter::successors(parents[symbol], |&node| parents[node]).count() as u32;
        let lengths: Vec<u32> = (0..counts.len()).map(depth).collect();
        if lengths.iter().all(|&length| length <= max_bits) {
            return lengths;
        }
        counts.iter_mut().for_each(|count| *count = count.div_ceil(2));
    }
}

/// Returns each symbol's canonical code, in which shorter codes and then earlier symbols come first.
fn codes(counts: &[u32], max_bits: u32) -> Vec<Bits> {
    let lengths = code_lengths(counts, max_bits);
    let mut symbols: Vec<usize> = (0..lengths.len()).filter(|&symbol| lengths[symbol] > 0).collect();
    symbols.sort_by_key(|&symbol| lengths[symbol]);
    let mut codes = vec![Bits::default(); lengths.len()];
    // The next code stands in the top bits, since it is written from its highest bit.
    let mut next = 0u64;
    for symbol in symbols {
        codes[symbol] = Bits { value: next.reverse_bits(), count: lengths[symbol] };
        next = next.wrapping_add(1 << (u64::BITS - lengths[symbol]));
    }
    codes
}

#[derive(Default)]
struct BitWriter {
    bytes: Vec<u8>,
    /// These bits are too few for a byte.
    pending: Bits,
}

impl BitWriter {
    /// Writes up to 56 bits. A whole word is stored and then cut back, which needs no branch.
    #[inline(always)]
    fn push(&mut self, bits: Bits) {
        let Bits { value, count } = self.pending.then(bits);
        let length = self.bytes.len() + count as usize / 8;
        self.bytes.extend_from_slice(&value.to_le_bytes());
        self.bytes.truncate(length);
        self.pending = Bits { value: value >> (count / 8 * 8), count: count % 8 };
    }

    /// Begins a block that has codes of its own, and is not the last.
    fn push_header(&mut self, heads: &[Bits], distances: &[Bits]) {
        let lengths = heads.iter().chain(distances).map(|code| code.count as usize);
        let mut counts = [0; LENGTH_CODE_ORDER.len()];
        lengths.clone().for_each(|length| counts[length] += 1);
        let length_codes = codes(&counts, MAX_LENGTH_CODE_BITS);
        // The block's type comes first, and then the size of each code, less the least that the format allows.
        self.push(Bits::new(0b100, 3));
        self.push(Bits::new(heads.len() - 257, 5));
        self.push(Bits::new(distances.len() - 1, 5));
        self.push(Bits::new(length_codes.len() - 4, 4));
        for symbol in LENGTH_CODE_ORDER {
            self.push(Bits::new(length_codes[symbol].count as usize, 3));
        }
        lengths.for_each(|length| self.push(length_codes[length]));
    }

    /// Ends on a byte, by way of an empty stored block.
    fn finish(mut self) -> Vec<u8> {
        self.push(Bits::new(0, 3));
        self.push(Bits::new(0, (8 - self.pending.count) % 8));
        self.bytes.extend([0, 0, 0xff, 0xff]);
        self.bytes.shrink_to_fit();
        self.bytes
    }
}

/// Returns deflate blocks without zlib's header and checksum. They end on a byte, so that more can follow. A match is
/// looked up by its first `key_bytes`, from 4 to 8. `raw` is padded for the search, and left as it was.
pub(super) fn deflated(raw: &mut Vec<u8>, key_bytes: u32) -> Vec<u8> {
    const HEADS: usize = LITERALS + MAX_MATCH - MIN_MATCH + 1;
    raw.extend([0; LOOKAHEAD]);
    let tokens = tokenise(raw, key_bytes);
    raw.truncate(raw.len() - LOOKAHEAD);

    let mut head_counts = [0; HEADS];
    let mut distance_counts = [0; DISTANCE_SYMBOLS + 1];
    for token in &tokens {
        head_counts[usize::from(token.head)] += 1;
        distance_counts[usize::from(token.distance_symbol)] += 1;
    }
    let mut symbol_counts = [0; HEAD_SYMBOLS];
    symbol_counts[END_OF_BLOCK] = 1;
    (0..HEADS).for_each(|head| symbol_counts[head_symbol(head).0] += head_counts[head]);
    let symbol_codes = codes(&symbol_counts, MAX_CODE_BITS);
    let mut distance_codes = codes(&distance_counts[..DISTANCE_SYMBOLS], MAX_CODE_BITS);

    let mut writer = BitWriter { bytes: Vec::with_capacity(2 * tokens.len()), ..BitWriter::default() };
    writer.push_header(&symbol_codes, &distance_codes);
    // A literal writes no bits for its distance.
    distance_codes.push(Bits::default());
    let head_codes: [Bits; HEADS] = std::array::from_fn(|head| {
        let (symbol, extra) = head_symbol(head);
        symbol_codes[symbol].then(extra)
    });
    for token in tokens {
        let extra = Bits::new(token.extra_bits.into(), token.extra_bit_count.into());
        let distance = distance_codes[usize::from(token.distance_symbol)].then(extra);
        writer.push(head_codes[usize::from(token.head)].then(distance));
    }
    writer.push(symbol_codes[END_OF_BLOCK]);
    writer.finish()
}

#[cfg(test)]
mod tests {
    use proptest::collection::vec;
    use proptest::prelude::*;
    use zlib_rs::{Inflate, InflateFlush};

    use super::*;
    use crate::testing::seeded;

    fn inflated_by_zlib(packed: &[u8], max_length: usize) -> Vec<u8> {
        let mut inflate = Inflate::new(false, 15);
        let mut raw = vec![0; max_length];
        inflate.decompress(packed, &mut raw, InflateFlush::SyncFlush).unwrap();
        raw.truncate(inflate.total_out() as usize);
        raw
    }

    proptest! {
        #![proptest_config(seeded(100))]

        #[test]
        fn zlib_reads_back_two_streams_that_are_joined(
            pieces in vec((vec(any::<u8>(), 0..4), prop_oneof![1..9usize, 1..40_000usize], 0..700usize), 0..200),
            key_bytes in 4..=8u32,
        ) {
            let mut raw = Vec::new();
            for (literals, distance, length) in pieces {
                raw.extend(literals);
                for _ in 0..length {
                    raw.push(raw.len().checked_sub(distance).map_or(0, |source| raw[source]));
                }
            }
            let packed = deflated(&mut raw, key_bytes).repeat(2);
            prop_assert_eq!(inflated_by_zlib(&packed, 2 * raw.len() + 1), raw.repeat(2));
        }
    }

    #[test]
    fn a_code_for_very_uneven_counts_is_complete_within_its_limit() {
        let counts: Vec<u32> = (0..25).map(|power| 1 << power).collect();
        let lengths = code_lengths(&counts, 7);
        assert_eq!(lengths.iter().max(), Some(&7));
        assert_eq!(lengths.iter().map(|length| 1 << (7 - length)).sum::<u32>(), 1 << 7);
    }
}
