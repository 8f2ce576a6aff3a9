//! Reads a PNG back, to find its metadata or to compare it with another.

use std::io::Cursor;

use super::still::{DESCRIPTION_KEY, INCHES_IN_A_METRE};
use crate::encode::writer::{DARK_KEY, Facts, RECIPE_KEY, StoredFile};

pub(super) fn facts(bytes: &[u8]) -> Option<Facts> {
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

fn png_reader(input: &mut dyn StoredFile) -> Option<png::Reader<&mut dyn StoredFile>> {
    let mut decoder = png::Decoder::new(input);
    decoder.set_transformations(png::Transformations::ALPHA);
    decoder.read_info().ok()
}

fn png_texts(info: &png::Info<'_>) -> Vec<(String, String)> {
    info.utf8_text.iter().filter_map(|chunk| Some((chunk.keyword.clone(), chunk.get_text().ok()?))).collect()
}

pub(super) fn same(old: &mut dyn StoredFile, new: &mut dyn StoredFile) -> Option<bool> {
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
