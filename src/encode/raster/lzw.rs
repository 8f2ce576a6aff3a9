//! Tuned LZW for GIF frames, which are mostly runs of the transparent index, 0.
//!
//! It is the ordinary greedy method. The dictionary's strings of zeros always form one chain, each a
//! zero longer than the last, so the longest that matches a run can be looked up by its length where
//! the `gif` crate's encoder walks the chain a pixel at a time.

const MOST_CODES: u32 = 1 << 12;
const SLOTS: usize = 1 << 13;

/// The minimum code size, and then the codes: a frame's buffer as `make_lzw_pre_encoded` leaves it.
pub(crate) fn encode(indices: &[u8]) -> Vec<u8> {
    let root_bits = (u8::BITS - indices.iter().fold(0, |bits, index| bits | index).leading_zeros()).max(2);
    let (clear, end) = (1 << root_bits, (1 << root_bits) + 1);
    let mut codes = Codes { bytes: vec![root_bits as u8], pending: 0, pending_bits: 0, width: root_bits + 1 };
    // Each slot holds a string's prefix and last index, and then its own code, which is never 0.
    let mut slots = [0u32; SLOTS];
    let (mut zero_runs, mut next) = (vec![0], end + 1);
    codes.push(clear);

    let mut rest = indices;
    while let Some(&first) = rest.first() {
        let zeros = if first == 0 {
            leading_zeros(&rest[..rest.len().min(zero_runs.len() + 16)]).min(zero_runs.len())
        } else {
            0
        };
        let (mut code, mut length) = if zeros > 0 { (zero_runs[zeros - 1], zeros) } else { (first.into(), 1) };
        let mut vacancy = None;
        while let (Some(&index), None) = (rest.get(length), vacancy) {
            let key = code << 8 | u32::from(index);
            let mut slot = (key.wrapping_mul(0x9e37_79b1) >> 19) as usize;
            while slots[slot] != 0 && slots[slot] >> 12 != key {
                slot = (slot + 1) % SLOTS;
            }
            match slots[slot] {
                0 => vacancy = Some((slot, key)),
                entry => (code, length) = (entry % MOST_CODES, length + 1),
            }
        }
        codes.push(code);
        if next == MOST_CODES {
            codes.push(clear);
            slots.fill(0);
            (zero_runs, next, codes.width) = (vec![0], end + 1, root_bits + 1);
        } else {
            if let Some((slot, key)) = vacancy {
                slots[slot] = key << 12 | next;
                zero_runs.extend((length == zeros && rest[length] == 0).then_some(next));
            }
            codes.width += u32::from(next == 1 << codes.width);
            next += 1;
        }
        rest = &rest[length..];
    }
    codes.push(end);
    codes.bytes.extend(&codes.pending.to_le_bytes()[..codes.pending_bits.div_ceil(8) as usize]);
    codes.bytes
}

fn leading_zeros(bytes: &[u8]) -> usize {
    let (words, rest) = bytes.as_chunks::<16>();
    match words.iter().map(|&word| u128::from_le_bytes(word)).enumerate().find(|&(_, word)| word != 0) {
        Some((place, word)) => 16 * place + word.trailing_zeros() as usize / 8,
        None => 16 * words.len() + rest.iter().take_while(|byte| **byte == 0).count(),
    }
}

/// Codes packed from the lowest bit.
struct Codes {
    bytes: Vec<u8>,
    pending: u64,
    pending_bits: u32,
    width: u32,
}

impl Codes {
    fn push(&mut self, code: u32) {
        self.pending |= u64::from(code) << self.pending_bits;
        self.pending_bits += self.width;
        if self.pending_bits >= 32 {
            self.bytes.extend((self.pending as u32).to_le_bytes());
            (self.pending, self.pending_bits) = (self.pending >> 32, self.pending_bits - 32);
        }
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
            let run = |&(index, length, zeros): &(u8, usize, usize)| [vec![index >> shift; length + 1], vec![0; zeros * (length / 3)]].concat();
            let indices: Vec<u8> = runs.iter().flat_map(run).collect();
            let mut plain = gif::Frame::from_indexed_pixels(indices.len() as u16, 1, indices.clone(), None);
            let tuned = gif::Frame { buffer: super::encode(&indices).into(), ..plain.clone() };
            plain.make_lzw_pre_encoded();
            prop_assert!(tuned.buffer.len() <= plain.buffer.len() + plain.buffer.len() / 50);

            let mut encoder = gif::Encoder::new(Vec::new(), tuned.width, 1, &[0; 768]).unwrap();
            encoder.write_lzw_pre_encoded_frame(&tuned).unwrap();
            let (file, mut options) = (encoder.into_inner().unwrap(), gif::DecodeOptions::new());
            options.check_lzw_end_code(true);
            let mut decoder = options.read_info(&file[..]).unwrap();
            prop_assert_eq!(&decoder.read_next_frame().unwrap().unwrap().buffer[..], &indices[..]);
        }
    }
}
