//! Reads back a PDF as we lay it out. One that another program has rewritten is not recognised.

use zlib_rs::{Inflate, InflateFlush, Status};

use super::{CREATOR, POINTS_IN_A_PIXEL, POINTS_IN_AN_INCH};
use crate::encode::RECIPE_KEY;
use crate::encode::format::{Facts, StoredFile};

const MEDIA_BOX: &[u8] = b"/MediaBox [0 0 ";

/// What stands before the first `mark`, and what after it.
fn split<'a>(bytes: &'a [u8], mark: &str) -> Option<(&'a [u8], &'a [u8])> {
    let start = bytes.windows(mark.len()).position(|window| window == mark.as_bytes())?;
    Some((&bytes[..start], &bytes[start + mark.len()..]))
}

/// The first object of a whole file. A paper that includes our figure holds a copy of it, further on.
fn information(bytes: &[u8]) -> Option<&[u8]> {
    let (first, _) = split(bytes, "endobj")?;
    let is_ours = bytes.starts_with(b"%PDF-") && split(first, &format!("/Creator ({CREATOR})")).is_some();
    (is_ours && bytes.trim_ascii_end().ends_with(b"%%EOF")).then_some(first)
}

fn string(dictionary: &[u8], key: &str) -> Option<String> {
    let (_, rest) = split(dictionary, &format!("/{key} <FEFF"))?;
    let (digits, _) = split(rest, ">")?;
    let units = digits.chunks(4).map(|unit| u16::from_str_radix(str::from_utf8(unit).ok()?, 16).ok());
    String::from_utf16(&units.collect::<Option<Vec<u16>>>()?).ok()
}

pub(super) fn facts(bytes: &[u8]) -> Option<Facts> {
    let information = information(bytes)?;
    // The page is the last object.
    let page = bytes.windows(MEDIA_BOX.len()).rposition(|window| window == MEDIA_BOX)?;
    let (sides, _) = split(&bytes[page + MEDIA_BOX.len()..], "]")?;
    let (width, height) = str::from_utf8(sides).ok()?.split_once(' ')?;
    let points: [f32; 2] = [width.parse().ok()?, height.parse().ok()?];
    Some(Facts {
        recipe: string(information, RECIPE_KEY),
        description: string(information, "Subject"),
        // Paper has no dark mode to choose by.
        is_dark: false,
        pixels: points.map(|side| side / POINTS_IN_A_PIXEL),
        inches_wide: Some(points[0] / POINTS_IN_AN_INCH),
    })
}

pub(super) fn same(old: &mut dyn StoredFile, new: &mut dyn StoredFile) -> Option<bool> {
    Some(unpacked(old)? == unpacked(new)?)
}

/// The objects with their streams inflated, and without the lengths and offsets that a compressor decides.
fn unpacked(file: &mut dyn StoredFile) -> Option<Vec<u8>> {
    let mut bytes = Vec::new();
    file.read_to_end(&mut bytes).ok()?;
    information(&bytes)?;
    let mut objects = Vec::new();
    let mut rest = &bytes[..];
    while let Some((before, after)) = split(rest, "/Length ") {
        let (length, after) = split(after, "\n")?;
        let (keys, after) = split(after, "\nstream\n")?;
        let (data, after) = after.split_at_checked(str::from_utf8(length).ok()?.parse().ok()?)?;
        objects.extend([before, keys].concat());
        inflate(data, &mut objects)?;
        rest = after;
    }
    objects.extend(split(rest, "\nxref\n")?.0);
    Some(objects)
}

fn inflate(data: &[u8], out: &mut Vec<u8>) -> Option<()> {
    const WINDOW_BITS: u8 = 15;
    let mut inflate = Inflate::new(true, WINDOW_BITS);
    let mut piece = [0; 1 << 15];
    loop {
        let before = inflate.total_out();
        let status =
            inflate.decompress(&data[inflate.total_in() as usize..], &mut piece, InflateFlush::NoFlush).ok()?;
        out.extend(&piece[..(inflate.total_out() - before) as usize]);
        match status {
            Status::StreamEnd => return Some(()),
            Status::BufError => return None,
            Status::Ok => {}
        }
    }
}
