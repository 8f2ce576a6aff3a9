//! Reads our own pictures back: for what they say of themselves, and to see whether two show the same.
//!
//! A compressor may change its bytes in any release, so rasters are compared by what they hold.

use std::io::Cursor;

use image::ImageDecoder;
use image::codecs::webp::WebPDecoder;

use super::format::{Facts, StoredFile};
use super::png::{DESCRIPTION_KEY, INCHES_IN_A_METRE};
use super::{DARK_KEY, RECIPE_KEY};

pub(super) fn png_facts(bytes: &[u8]) -> Option<Facts> {
    let mut file = Cursor::new(bytes);
    let mut reader = png_reader(&mut file)?;
    reader.finish().ok()?;
    let info = reader.info();
    let texts = png_texts(info);
    let text = |key: &str| texts.iter().find(|(keyword, _)| keyword == key).map(|(_, text)| text.clone());
    let density = info.pixel_dims.filter(|density| density.unit == png::Unit::Meter && density.xppu > 0);
    Some(Facts {
        recipe: text(RECIPE_KEY),
        description: text(DESCRIPTION_KEY),
        is_dark: text(DARK_KEY).is_some(),
        pixels: [info.width as f32, info.height as f32],
        inches_wide: density.map(|density| info.width as f32 / density.xppu as f32 * INCHES_IN_A_METRE),
    })
}

pub(super) fn gif_facts(bytes: &[u8]) -> Option<Facts> {
    let mut options = gif::DecodeOptions::new();
    options.skip_frame_decoding(true);
    let mut decoder = options.read_info(bytes).ok()?;
    // Only a whole file is believed.
    while decoder.next_frame_info().ok()?.is_some() {}
    let extensions = gif_extensions(&mut Cursor::new(bytes))?.into_iter();
    let comments = extensions.filter(|(label, _)| *label == gif::Extension::Comment as u8);
    let mut comments = comments.filter_map(|(_, comment)| String::from_utf8(comment).ok()).peekable();
    let label = format!("{RECIPE_KEY}:");
    Some(Facts {
        recipe: comments
            .next_if(|comment| comment.starts_with(&label))
            .map(|comment| comment[label.len()..].to_owned()),
        description: comments.next(),
        is_dark: comments.any(|comment| comment == DARK_KEY),
        pixels: [decoder.width(), decoder.height()].map(f32::from),
        inches_wide: None,
    })
}

pub(super) fn svg_facts(bytes: &[u8]) -> Option<Facts> {
    let (text, _, _) = encoding_rs::UTF_8.decode(bytes);
    let document = roxmltree::Document::parse(&text).ok()?;
    let root = document.root_element();
    let metadata = |key: &str| root.children().find(|node| node.attribute("class") == Some(key));
    let content = |node: roxmltree::Node<'_, '_>| node.text().unwrap_or_default().to_owned();
    // An author may have taken out the size, and the recipe is still good.
    let side = |name: &str| root.attribute(name).and_then(|side| side.parse().ok()).unwrap_or(0.0);
    Some(Facts {
        recipe: metadata(RECIPE_KEY).map(content),
        description: root.children().find(|node| node.has_tag_name("desc")).map(content),
        is_dark: metadata(DARK_KEY).is_some(),
        pixels: ["width", "height"].map(side),
        inches_wide: None,
    })
}

fn png_reader(input: &mut dyn StoredFile) -> Option<png::Reader<&mut dyn StoredFile>> {
    let mut decoder = png::Decoder::new(input);
    decoder.set_transformations(png::Transformations::ALPHA);
    decoder.read_info().ok()
}

fn png_texts(info: &png::Info<'_>) -> Vec<(String, String)> {
    info.utf8_text.iter().filter_map(|chunk| Some((chunk.keyword.clone(), chunk.get_text().ok()?))).collect()
}

pub(super) fn same_png(old: &mut dyn StoredFile, new: &mut dyn StoredFile) -> Option<bool> {
    let mut old = png_reader(old)?;
    let mut new = png_reader(new)?;
    let header =
        |info: &png::Info<'_>| (info.size(), info.animation_control.map(|all| (all.num_frames, all.num_plays)));
    if header(old.info()) != header(new.info()) {
        return Some(false);
    }
    let placing = |frame: &png::FrameControl| {
        let png::FrameControl { x_offset, y_offset, width, height, delay_num, delay_den, dispose_op, blend_op, .. } =
            *frame;
        ([x_offset, y_offset, width, height], [delay_num, delay_den], dispose_op, blend_op)
    };
    // The default image comes before an animation's frames.
    for image in 0..=new.info().animation_control.map_or(0, |all| all.num_frames) {
        if image > 0 && placing(old.next_frame_info().ok()?) != placing(new.next_frame_info().ok()?) {
            return Some(false);
        }
        while let Some(row) = new.next_row().ok()? {
            if old.next_row().ok()??.data() != row.data() {
                return Some(false);
            }
        }
    }
    old.finish().ok()?;
    Some(png_texts(old.info()) == png_texts(new.info()))
}

/// The extensions before the first frame's own, which hold the repeat count and the comments, each with its label.
/// The `gif` crate's decoder passes over comments.
fn gif_extensions(input: &mut dyn StoredFile) -> Option<Vec<(u8, Vec<u8>)>> {
    let mut take = |count: usize| {
        let mut bytes = vec![0; count];
        input.read_exact(&mut bytes).ok()?;
        Some(bytes)
    };
    let flags = take(13)?[10];
    take(if flags & 0x80 == 0 { 0 } else { 6 << (flags & 7) })?;
    let mut extensions = Vec::new();
    while let [0x21, label @ (0xfe | 0xff)] = take(2)?[..] {
        let mut data = Vec::new();
        while let [length @ 1..=255] = take(1)?[..] {
            data.extend(take(length.into())?);
        }
        extensions.push((label, data));
    }
    input.rewind().ok()?;
    Some(extensions)
}

pub(super) fn same_gif(old: &mut dyn StoredFile, new: &mut dyn StoredFile) -> Option<bool> {
    if gif_extensions(old)? != gif_extensions(new)? {
        return Some(false);
    }
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let mut old = options.clone().read_info(old).ok()?;
    let mut new = options.read_info(new).ok()?;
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

pub(super) fn same_webp(old: &mut dyn StoredFile, new: &mut dyn StoredFile) -> Option<bool> {
    fn pixels(decoder: impl ImageDecoder) -> Option<Vec<u8>> {
        let mut pixels = vec![0; decoder.total_bytes() as usize];
        decoder.read_image(&mut pixels).ok()?;
        Some(pixels)
    }
    // The decoder forgives a missing tail; the length in the header does not.
    let declared = u32::from_le_bytes(old.fill_buf().ok()?.get(4..8)?.try_into().ok()?);
    let is_whole = old.seek(std::io::SeekFrom::End(0)).ok()? == u64::from(declared) + 8;
    old.rewind().ok()?;
    let old = WebPDecoder::new(old).ok()?;
    let new = WebPDecoder::new(new).ok()?;
    Some(is_whole && old.dimensions() == new.dimensions() && pixels(old)? == pixels(new)?)
}
