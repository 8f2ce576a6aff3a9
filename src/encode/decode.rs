//! Reads our own pictures back: for their recipes, and to see whether two show the same.
//!
//! A compressor may change its bytes in any release, so rasters are compared by what they hold.

use std::io::{BufRead, Cursor, Seek};

use image::ImageDecoder;
use image::codecs::webp::WebPDecoder;

use super::{Format, RECIPE_KEY};

/// The recipe in a whole PNG, GIF or SVG.
pub(crate) fn recipe(bytes: &[u8]) -> Option<String> {
    if bytes.starts_with(b"\x89PNG") {
        let mut reader = png_reader(Cursor::new(bytes))?;
        reader.finish().ok()?;
        png_texts(reader.info()).into_iter().find(|(keyword, _)| keyword == RECIPE_KEY).map(|(_, text)| text)
    } else if bytes.starts_with(b"GIF8") {
        let mut options = gif::DecodeOptions::new();
        options.skip_frame_decoding(true);
        let mut decoder = options.read_info(bytes).ok()?;
        while decoder.next_frame_info().ok()?.is_some() {}
        gif_extensions(&mut Cursor::new(bytes))?.into_iter().find_map(|data| {
            Some(String::from_utf8(data).ok()?.strip_prefix(RECIPE_KEY)?.strip_prefix(':')?.to_owned())
        })
    } else {
        let (text, _, _) = encoding_rs::UTF_8.decode(bytes);
        let document = roxmltree::Document::parse(&text).ok()?;
        let metadata = document.root_element().children().find(|node| node.attribute("class") == Some(RECIPE_KEY))?;
        metadata.text().map(str::to_owned)
    }
}

/// Whether both are whole, with the same pixels, delays, description and recipe.
pub(crate) fn same_picture(format: Format, old: impl BufRead + Seek, new: impl BufRead + Seek) -> bool {
    let same = match format {
        Format::Png => same_png(old, new),
        Format::Gif => same_gif(old, new),
        Format::Webp => same_webp(old, new),
        _ => None,
    };
    same == Some(true)
}

fn png_reader<R: BufRead + Seek>(input: R) -> Option<png::Reader<R>> {
    let mut decoder = png::Decoder::new(input);
    decoder.set_transformations(png::Transformations::ALPHA);
    decoder.read_info().ok()
}

fn png_texts(info: &png::Info<'_>) -> Vec<(String, String)> {
    info.utf8_text.iter().filter_map(|chunk| Some((chunk.keyword.clone(), chunk.get_text().ok()?))).collect()
}

fn same_png(old: impl BufRead + Seek, new: impl BufRead + Seek) -> Option<bool> {
    let (mut old, mut new) = (png_reader(old)?, png_reader(new)?);
    if old.info().size() != new.info().size() {
        return Some(false);
    }
    while let Some(row) = new.next_row().ok()? {
        if old.next_row().ok()??.data() != row.data() {
            return Some(false);
        }
    }
    old.finish().ok()?;
    Some(png_texts(old.info()) == png_texts(new.info()))
}

/// The extensions before the first frame's own, which hold the repeat count and the comments.
/// The `gif` crate's decoder passes over comments.
fn gif_extensions(input: &mut (impl BufRead + Seek)) -> Option<Vec<Vec<u8>>> {
    let mut take = |count: usize| {
        let mut bytes = vec![0; count];
        input.read_exact(&mut bytes).ok().map(|()| bytes)
    };
    let flags = take(13)?[10];
    take(if flags & 0x80 == 0 { 0 } else { 6 << (flags & 7) })?;
    let mut extensions = Vec::new();
    while let [0x21, 0xfe | 0xff] = take(2)?[..] {
        let mut data = Vec::new();
        while let [length @ 1..=255] = take(1)?[..] {
            data.extend(take(length.into())?);
        }
        extensions.push(data);
    }
    input.rewind().ok()?;
    Some(extensions)
}

fn same_gif(mut old: impl BufRead + Seek, mut new: impl BufRead + Seek) -> Option<bool> {
    if gif_extensions(&mut old)? != gif_extensions(&mut new)? {
        return Some(false);
    }
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let (mut old, mut new) = (options.clone().read_info(old).ok()?, options.read_info(new).ok()?);
    let header =
        |frame: &gif::Frame<'_>| ([frame.left, frame.top, frame.width, frame.height, frame.delay], frame.dispose);
    loop {
        match (old.read_next_frame().ok()?, new.read_next_frame().ok()?) {
            (Some(old), Some(new)) if header(old) == header(new) && old.buffer == new.buffer => {}
            (None, None) => return Some((old.width(), old.height()) == (new.width(), new.height())),
            _ => return Some(false),
        }
    }
}

fn same_webp(mut old: impl BufRead + Seek, new: impl BufRead + Seek) -> Option<bool> {
    fn pixels(decoder: impl ImageDecoder) -> Option<Vec<u8>> {
        let mut pixels = vec![0; decoder.total_bytes() as usize];
        decoder.read_image(&mut pixels).ok().map(|()| pixels)
    }
    // The decoder forgives a missing tail; the length in the header does not.
    let declared = u32::from_le_bytes(old.fill_buf().ok()?.get(4..8)?.try_into().ok()?);
    let is_whole = old.seek(std::io::SeekFrom::End(0)).ok()? == u64::from(declared) + 8;
    old.rewind().ok()?;
    let (old, new) = (WebPDecoder::new(old).ok()?, WebPDecoder::new(new).ok()?);
    Some(is_whole && old.dimensions() == new.dimensions() && pixels(old)? == pixels(new)?)
}
