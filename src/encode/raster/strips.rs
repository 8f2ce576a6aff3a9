//! A PNG's image data, compressed on all threads.
//!
//! Strips of rows are deflated apart, each ending on a byte, so that joined they are one zlib stream.
//! Their size depends on the picture alone, and so threads cannot change the bytes.

use std::io::{self, Write};
use std::ops::Range;

use rayon::prelude::*;
use zlib_rs::adler32::{adler32, adler32_combine};
use zlib_rs::{Deflate, DeflateFlush};

const STRIP_BYTES: usize = 1 << 19;
const STRIPS_IN_FLIGHT: usize = 32;

/// On flat pictures level 1 is no faster and far larger, and levels 3 to 5 are no smaller.
const LEVEL: i32 = 2;

const ZLIB_HEADER: [u8; 2] = [0x78, 0x5e];
const LAST_BLOCK: [u8; 2] = [0x03, 0x00];
const FILTER_NONE: u8 = 0;
const FILTER_UP: u8 = 2;

/// The rows of a strip.
pub(crate) type Rows<'r> = dyn Iterator<Item = &'r mut [u8]> + 'r;

/// `fill` is given the numbers of some rows, and those rows to fill.
pub(crate) fn write(
    png: &mut png::Writer<impl Write>,
    (row_bytes, height): (usize, usize),
    fill: impl for<'r> Fn(Range<usize>, &mut Rows<'r>) + Sync,
) -> io::Result<()> {
    let (stride, rows) = (row_bytes + 1, STRIP_BYTES.div_ceil(row_bytes + 1));
    let compress = |raw: &mut Vec<u8>, top: usize| {
        let numbers = top..height.min(top + rows);
        raw.resize(numbers.len() * stride, 0);
        fill(numbers, &mut raw.chunks_mut(stride).map(|row| &mut row[1..]));
        filter(raw, stride);
        Ok((deflated(raw)?, adler32(1, raw), raw.len()))
    };
    let (mut data, mut checksum) = (ZLIB_HEADER.to_vec(), 1);
    for first in (0..height).step_by(rows * STRIPS_IN_FLIGHT) {
        let tops = (first..height.min(first + rows * STRIPS_IN_FLIGHT)).into_par_iter().step_by(rows).with_min_len(8);
        let strips = tops.map_init(Default::default, compress);
        for (packed, own_checksum, length) in strips.collect::<io::Result<Vec<_>>>()? {
            checksum = adler32_combine(checksum, own_checksum, length as u64);
            data.extend(packed);
        }
        if first + rows * STRIPS_IN_FLIGHT >= height {
            data.extend(LAST_BLOCK.into_iter().chain(checksum.to_be_bytes()));
        }
        png.write_chunk(png::chunk::IDAT, &std::mem::take(&mut data))?;
    }
    Ok(())
}

fn deflated(raw: &[u8]) -> io::Result<Vec<u8>> {
    let (mut deflate, mut packed, mut piece) = (Deflate::new(LEVEL, false, 15), Vec::new(), [0; 1 << 15]);
    loop {
        let rest = &raw[deflate.total_in() as usize..];
        deflate
            .compress(rest, &mut piece, DeflateFlush::SyncFlush)
            .map_err(|fault| io::Error::other(fault.as_str()))?;
        let length = deflate.total_out() as usize - packed.len();
        packed.extend(&piece[..length]);
        if length < piece.len() {
            return Ok(packed);
        }
    }
}

/// A row that repeats the one above becomes zeros. Others compress best as they are.
fn filter(raw: &mut [u8], stride: usize) {
    for start in (0..raw.len()).step_by(stride).rev() {
        let repeats = start > 0 && raw[start + 1..start + stride] == raw[start + 1 - stride..start];
        if repeats {
            raw[start..start + stride].fill(0);
        }
        raw[start] = if repeats { FILTER_UP } else { FILTER_NONE };
    }
}
