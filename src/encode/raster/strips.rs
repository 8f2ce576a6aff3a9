//! A PNG's image data, compressed on all threads.
//!
//! Strips of rows are deflated separately, each ending on a byte, so that joined they are one zlib stream.
//! Their size depends on the picture alone, and so threads cannot change the bytes.

use std::io::{self, Write};
use std::ops::Range;

use rayon::prelude::*;
use zlib_rs::adler32::{adler32, adler32_combine};
use zlib_rs::{Deflate, DeflateFlush};

use super::deflate;

const STRIP_BYTES: usize = 1 << 19;

/// A batch is compressed in parallel, and written as one chunk of the PNG.
const STRIPS_PER_BATCH: usize = 32;
/// A task's strips share one buffer. Strips differ in cost, so longer tasks would leave a thread idle at the end.
const STRIPS_PER_TASK: usize = 2;

/// Flat pictures compress no faster at level 1 and come out far larger, and levels 3 to 5 make them no smaller.
const ZLIB_LEVEL: i32 = 2;

const WINDOW_BITS: u8 = 15;
const EMPTY_CHECKSUM: u32 = 1;
const ZLIB_HEADER: [u8; 2] = [0x78, 0x5e];
/// This is an empty deflate block that is marked as the last.
const LAST_BLOCK: [u8; 2] = [0x03, 0x00];
const FILTER_NONE: u8 = 0;
const FILTER_SUB: u8 = 1;
const FILTER_UP: u8 = 2;

pub(crate) type Rows<'a> = Vec<&'a mut [u8]>;

/// What the bytes of a row mean, which decides how they are compressed.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Bytes {
    Plain,
    /// Each byte is one square's level on a colour scale, so neighbours may differ by little.
    Levels,
}

/// Writes a PNG's image data. `fill` is given the numbers of a strip's rows, and those rows to fill.
pub(crate) fn write(
    png: &mut png::Writer<&mut dyn Write>,
    (row_bytes, height): (usize, usize),
    bytes: Bytes,
    fill: impl Fn(Range<usize>, Rows<'_>) + Sync,
) -> io::Result<()> {
    // Each row begins with a byte that names its filter.
    let stride = row_bytes + 1;
    let strip_rows = STRIP_BYTES.div_ceil(stride);
    let batch_rows = strip_rows * STRIPS_PER_BATCH;
    let compress = |raw: &mut Vec<u8>, top: usize| {
        let row_numbers = top..height.min(top + strip_rows);
        raw.resize(row_numbers.len() * stride, 0);
        fill(row_numbers, raw.chunks_mut(stride).map(|row| &mut row[1..]).collect());
        filter(raw, stride);
        let deflated = match bytes {
            Bytes::Plain => deflated(raw)?,
            Bytes::Levels => deflated_levels(raw, stride),
        };
        Ok(Strip { deflated, raw_adler32: adler32(EMPTY_CHECKSUM, raw), raw_length: raw.len() })
    };
    let mut data = ZLIB_HEADER.to_vec();
    let mut checksum = EMPTY_CHECKSUM;
    for batch_top in (0..height).step_by(batch_rows) {
        let batch_end = height.min(batch_top + batch_rows);
        let tops: Vec<usize> = (batch_top..batch_end).step_by(strip_rows).collect();
        let strips = tops.par_iter().with_min_len(STRIPS_PER_TASK).map_init(Vec::new, |raw, &top| compress(raw, top));
        for strip in strips.collect::<io::Result<Vec<Strip>>>()? {
            checksum = adler32_combine(checksum, strip.raw_adler32, strip.raw_length as u64);
            data.extend(strip.deflated);
        }
        if batch_end == height {
            data.extend(LAST_BLOCK);
            data.extend(checksum.to_be_bytes());
        }
        png.write_chunk(png::chunk::IDAT, &data)?;
        data.clear();
    }
    Ok(())
}

struct Strip {
    deflated: Vec<u8>,
    raw_adler32: u32,
    raw_length: usize,
}

/// Returns deflate blocks without zlib's header and checksum. They end on a byte, so that more can follow.
fn deflated(raw: &[u8]) -> io::Result<Vec<u8>> {
    let mut deflate = Deflate::new(ZLIB_LEVEL, false, WINDOW_BITS);
    let mut packed = Vec::new();
    let mut piece = [0; 1 << 15];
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

/// Turns a row that repeats the one above into zeros. Other rows compress best as they are.
pub(crate) fn filter(raw: &mut [u8], stride: usize) {
    // Going from the bottom up compares each row with one that is not yet filtered.
    for start in (0..raw.len()).step_by(stride).rev() {
        let repeats = start > 0 && raw[start + 1..start + stride] == raw[start + 1 - stride..start];
        if repeats {
            raw[start] = FILTER_UP;
            raw[start + 1..start + stride].fill(0);
        } else {
            raw[start] = FILTER_NONE;
        }
    }
}

/// Compresses levels as they are or as differences, whichever makes the strip's first rows smaller. If it takes
/// differences it leaves them in `raw`, since the checksum must be of the bytes that were compressed.
fn deflated_levels(raw: &mut Vec<u8>, stride: usize) -> Vec<u8> {
    const SAMPLE_BYTES: usize = 1 << 14;
    // A long key tells the places of a pattern apart, but only a short one finds anything in noise.
    const KEY_IN_PATTERN: u32 = 8;
    const KEY_IN_NOISE: u32 = 4;
    /// Noise shrinks by less than this factor.
    const MIN_SHRINKAGE_OF_PATTERN: usize = 4;
    let mut sample = raw[..raw.len().min(SAMPLE_BYTES.next_multiple_of(stride))].to_vec();
    let size_of_levels = deflate::deflated(&mut sample, KEY_IN_PATTERN).len();
    filter_ripples(&mut sample, stride);
    let size_of_differences = deflate::deflated(&mut sample, KEY_IN_PATTERN).len();
    if size_of_differences <= size_of_levels {
        filter_ripples(raw, stride);
    }
    let is_noise = size_of_levels.min(size_of_differences) * MIN_SHRINKAGE_OF_PATTERN > sample.len();
    deflate::deflated(raw, if is_noise { KEY_IN_NOISE } else { KEY_IN_PATTERN })
}

/// Replaces levels by their differences. A leaper's distances ripple as they rise, so the differences repeat even where
/// the levels do not.
fn filter_ripples(raw: &mut [u8], stride: usize) {
    let mut levels = Vec::new();
    for row in raw.chunks_mut(stride).filter(|row| row[0] == FILTER_NONE) {
        row[0] = FILTER_SUB;
        row[1..].clone_into(&mut levels);
        row[2..].iter_mut().zip(&levels).for_each(|(level, left)| *level = level.wrapping_sub(*left));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_decoder_reads_back_rippled_repeated_and_rough_rows_over_several_batches() {
        let (width, height) = (3_001, 6_000);
        let level = |x: usize, y: usize| match y / 1_000 {
            0 | 5 => (x / 40 + x % 3 + y) as u8,
            1 => (x / 40 + x % 3 + y / 7) as u8,
            2 => (x * x + y) as u8,
            _ => (x / 500) as u8,
        };
        assert!(width * height > STRIP_BYTES * STRIPS_PER_BATCH);

        let mut file = Vec::new();
        let out: &mut dyn Write = &mut file;
        let mut writer = png::Encoder::new(out, width as u32, height as u32).write_header().unwrap();
        write(&mut writer, (width, height), Bytes::Levels, |row_numbers, rows| {
            for (y, row) in row_numbers.zip(rows) {
                row.iter_mut().enumerate().for_each(|(x, byte)| *byte = level(x, y));
            }
        })
        .unwrap();
        writer.finish().unwrap();

        let mut pixels = vec![0; width * height];
        png::Decoder::new(io::Cursor::new(file)).read_info().unwrap().next_frame(&mut pixels).unwrap();
        assert!(pixels.iter().enumerate().all(|(index, &byte)| byte == level(index % width, index / width)));
    }
}
