//! Reads a GIF back, to find its metadata or to compare it with another.

use std::io::Cursor;

use crate::encode::writer::{DARK_KEY, Metadata, RECIPE_KEY, StoredFile};

pub(super) fn metadata(bytes: &[u8]) -> Option<Metadata> {
    let mut options = gif::DecodeOptions::new();
    options.skip_frame_decoding(true);
    let mut decoder = options.read_info(bytes).ok()?;
    // Reading to the end refuses a file that was cut short.
    while decoder.next_frame_info().ok()?.is_some() {}
    let extensions = gif_extensions(&mut Cursor::new(bytes))?.into_iter();
    let comments = extensions.filter(|(label, _)| *label == gif::Extension::Comment as u8);
    let mut comments = comments.filter_map(|(_, comment)| String::from_utf8(comment).ok()).peekable();
    let prefix = format!("{RECIPE_KEY}:");
    Some(Metadata {
        recipe: comments
            .next_if(|comment| comment.starts_with(&prefix))
            .map(|comment| comment[prefix.len()..].to_owned()),
        description: comments.next(),
        is_dark: comments.any(|comment| comment == DARK_KEY),
        pixels: [decoder.width(), decoder.height()].map(f32::from),
        inches_wide: None,
    })
}

/// Returns the label and data of each extension before the first frame. They hold the repeat count and the comments,
/// which the `gif` crate's decoder skips.
fn gif_extensions(input: &mut dyn StoredFile) -> Option<Vec<(u8, Vec<u8>)>> {
    let mut take = |count: usize| {
        let mut bytes = vec![0; count];
        input.read_exact(&mut bytes).ok()?;
        Some(bytes)
    };
    // The header has 13 bytes, and its flags give the size of the palette that follows.
    let flags = take(13)?[10];
    let has_palette = flags & 0x80 != 0;
    take(if has_palette { 3 * (2 << (flags & 7)) } else { 0 })?;
    let mut extensions = Vec::new();
    // An extension begins with 0x21. The label 0xfe marks a comment, and 0xff an application's data.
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

pub(super) fn same(old: &mut dyn StoredFile, new: &mut dyn StoredFile) -> Option<bool> {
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
