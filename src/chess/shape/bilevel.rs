//! Reads a shape from a PNG with one bit for each pixel, which is already in the form that a shape is kept in.

use std::io::Cursor;

use png::{BitDepth, DecodingError, Info};

use super::is_gap;
use crate::chess::{Board, SquareSet};

/// Returns the gaps, or `None` for any other kind of PNG. Its pixels must fill `rectangle`.
pub(super) fn find_gaps(bytes: &[u8], rectangle: Board) -> Result<Option<SquareSet>, DecodingError> {
    let mut reader = png::Decoder::new(Cursor::new(bytes)).read_info()?;
    let Some(colours) = colours(reader.info()) else { return Ok(None) };
    let [gaps_of_zeros, gaps_of_ones] = colours.map(|colour| if is_gap(colour) { usize::MAX } else { 0 });
    let mut gaps = SquareSet::empty(rectangle);
    for y in (0..rectangle.height() as usize).rev() {
        let Some(row) = reader.next_row()? else { return Ok(None) };
        let words = row.data().chunks(size_of::<usize>()).map(|bytes| {
            // The leftmost pixel is a byte's highest bit, and the set wants it lowest, so each byte is mirrored.
            let word = bytes.iter().rev().fold(0, |word, &byte| word << 8 | usize::from(byte));
            let ones = word.swap_bytes().reverse_bits();
            (ones & gaps_of_ones) | (!ones & gaps_of_zeros)
        });
        gaps.insert_words(y, words);
    }
    reader.finish()?;
    Ok(Some(gaps))
}

/// Returns the colours of 0 and of 1, if the picture has just those, in plain rows.
fn colours(info: &Info<'_>) -> Option<[[u8; 4]; 2]> {
    if info.bit_depth != BitDepth::One || info.interlaced || info.trns.is_some() || info.is_animated() {
        return None;
    }
    let greys = [0, 0, 0, u8::MAX, u8::MAX, u8::MAX];
    let palette = if info.color_type == png::ColorType::Indexed { info.palette.as_deref()? } else { &greys };
    Some(palette.as_chunks().0.first_chunk()?.map(|[red, green, blue]| [red, green, blue, u8::MAX]))
}
