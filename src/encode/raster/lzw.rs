//! Tuned LZW for GIF frames, which are mostly runs of the transparent index, 0.
//!
//! It is the ordinary greedy method. The dictionary's strings of zeros always form one chain, each a
//! zero longer than the last, so the longest that matches a run can be looked up by its length.
//! The `gif` crate's encoder walks that chain a pixel at a time.

const MAX_CODE_BITS: u32 = 12;
const MAX_CODES: u32 = 1 << MAX_CODE_BITS;

/// The dictionary is a hash table, with two slots for each code.
const SLOT_BITS: u32 = MAX_CODE_BITS + 1;
const SLOTS: usize = 1 << SLOT_BITS;

/// This is close to 2³² over the golden ratio, so the top bits of a product with it make a good hash.
const HASH_MULTIPLIER: u32 = 0x9e37_79b1;

/// Returns the minimum code size and then the codes, which is how `make_lzw_pre_encoded` leaves a frame's buffer.
pub(crate) fn encode(indices: &[u8]) -> Vec<u8> {
    let used_bits = indices.iter().fold(0, |bits, index| bits | index);
    let min_code_size = (u8::BITS - used_bits.leading_zeros()).max(2);
    let clear_code = 1 << min_code_size;
    let end_code = clear_code + 1;
    let mut writer =
        CodeWriter { bytes: vec![min_code_size as u8], pending: 0, pending_bits: 0, code_bits: min_code_size + 1 };
    // A string's key is the code of its prefix and then its last index. A slot holds a key and then the
    // string's own code, which is never 0, so 0 marks an empty slot.
    let mut slots = [0u32; SLOTS];
    // Entry n is the code of a run of n + 1 zeros.
    let mut zero_run_codes = vec![0];
    let mut next_code = end_code + 1;
    writer.push(clear_code);

    let mut rest = indices;
    while let Some(&first) = rest.first() {
        // Find the longest string in the dictionary that `rest` begins with, skipping straight past its zeros.
        let mut zero_count = 0;
        let mut code = u32::from(first);
        let mut length = 1;
        if first == 0 {
            // Zeros are counted 16 at a time, so looking that much further keeps the count in whole words.
            let ahead = &rest[..rest.len().min(zero_run_codes.len() + 16)];
            zero_count = leading_zero_bytes(ahead).min(zero_run_codes.len());
            code = zero_run_codes[zero_count - 1];
            length = zero_count;
        }
        // The search ends at an empty slot, which will take the key of the string that is one index longer.
        let mut vacancy = None;
        while let Some(&index) = rest.get(length) {
            let key = code << 8 | u32::from(index);
            let mut slot = (key.wrapping_mul(HASH_MULTIPLIER) >> (u32::BITS - SLOT_BITS)) as usize;
            while slots[slot] != 0 && slots[slot] >> MAX_CODE_BITS != key {
                slot = (slot + 1) % SLOTS;
            }
            if slots[slot] == 0 {
                vacancy = Some((slot, key));
                break;
            }
            code = slots[slot] % MAX_CODES;
            length += 1;
        }
        writer.push(code);
        if next_code == MAX_CODES {
            writer.push(clear_code);
            writer.code_bits = min_code_size + 1;
            slots.fill(0);
            zero_run_codes = vec![0];
            next_code = end_code + 1;
        } else {
            if let Some((slot, key)) = vacancy {
                slots[slot] = key << MAX_CODE_BITS | next_code;
                if length == zero_count && rest[length] == 0 {
                    zero_run_codes.push(next_code);
                }
            }
            if next_code == 1 << writer.code_bits {
                writer.code_bits += 1;
            }
            next_code += 1;
        }
        rest = &rest[length..];
    }
    writer.push(end_code);
    writer.finish()
}

fn leading_zero_bytes(bytes: &[u8]) -> usize {
    let (words, rest) = bytes.as_chunks::<16>();
    match words.iter().map(|&word| u128::from_le_bytes(word)).enumerate().find(|&(_, word)| word != 0) {
        Some((index, word)) => 16 * index + word.trailing_zeros() as usize / 8,
        None => 16 * words.len() + rest.iter().take_while(|byte| **byte == 0).count(),
    }
}

/// Packs codes into bytes, from the lowest bit.
struct CodeWriter {
    bytes: Vec<u8>,
    /// Bits that are not yet in `bytes`.
    pending: u64,
    pending_bits: u32,
    code_bits: u32,
}

impl CodeWriter {
    fn push(&mut self, code: u32) {
        self.pending |= u64::from(code) << self.pending_bits;
        self.pending_bits += self.code_bits;
        if self.pending_bits >= 32 {
            self.bytes.extend((self.pending as u32).to_le_bytes());
            self.pending >>= 32;
            self.pending_bits -= 32;
        }
    }

    fn finish(mut self) -> Vec<u8> {
        let pending_bytes = self.pending_bits.div_ceil(8) as usize;
        self.bytes.extend(&self.pending.to_le_bytes()[..pending_bytes]);
        self.bytes
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use crate::testing::seeded;

    proptest! {
        #![proptest_config(seeded(300))]

        #[test]
        fn the_gif_crate_decodes_it_and_does_no_better(
            runs in prop::collection::vec((any::<u8>(), 0..4usize, 0..40usize), 1..4000),
            shift in 0..8u32,
        ) {
            let run = |&(index, length, zeros): &(u8, usize, usize)| {
                [vec![index >> shift; length + 1], vec![0; zeros * (length / 3)]].concat()
            };
            let indices: Vec<u8> = runs.iter().flat_map(run).collect();
            let mut plain = gif::Frame::from_indexed_pixels(indices.len() as u16, 1, indices.clone(), None);
            let tuned = gif::Frame { buffer: super::encode(&indices).into(), ..plain.clone() };
            plain.make_lzw_pre_encoded();
            prop_assert!(tuned.buffer.len() <= plain.buffer.len() + plain.buffer.len() / 50);

            let mut encoder = gif::Encoder::new(Vec::new(), tuned.width, 1, &[0; 768]).unwrap();
            encoder.write_lzw_pre_encoded_frame(&tuned).unwrap();
            let file = encoder.into_inner().unwrap();
            let mut options = gif::DecodeOptions::new();
            options.check_lzw_end_code(true);
            let mut decoder = options.read_info(&file[..]).unwrap();
            prop_assert_eq!(&decoder.read_next_frame().unwrap().unwrap().buffer[..], &indices[..]);
        }
    }
}
