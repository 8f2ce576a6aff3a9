//! Reads a PNG back, to find its metadata or to compare it with another.

use std::io::Cursor;

use image::Limits;
use image::codecs::png::PngDecoder;

use super::still::{DESCRIPTION_KEY, INCHES_IN_A_METRE};
use crate::encode::raster::compare::same_pixels;
use crate::encode::writer::{DARK_KEY, Metadata, RECIPE_KEY, StoredFile};

/// A larger picture is compared row by row, since decoding two whole would take more memory than drawing one does.
const MAX_DECODED_PIXELS: u64 = 2048 * 2048;

pub(super) fn metadata(bytes: &[u8]) -> Option<Metadata> {
    let mut file = Cursor::new(bytes);
    let mut reader = png_reader(&mut file)?;
    reader.finish().ok()?;
    let info = reader.info();
    let texts = png_texts(info);
    let text = |key: &str| texts.iter().find(|(keyword, _)| keyword == key).map(|(_, text)| text.clone());
    let density = info.pixel_dims.filter(|density| density.unit == png::Unit::Meter && density.xppu > 0);
    Some(Metadata {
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

/// Everything but the pixels that two PNGs must share to count as the same.
#[derive(PartialEq)]
struct Summary {
    size: (u32, u32),
    /// The numbers of frames and of plays.
    animation: Option<(u32, u32)>,
    texts: Vec<(String, String)>,
}

/// Returns `None` unless the file is whole.
fn summary(file: &mut dyn StoredFile) -> Option<Summary> {
    let mut reader = png_reader(file)?;
    reader.finish().ok()?;
    let info = reader.info();
    let animation = info.animation_control.map(|control| (control.num_frames, control.num_plays));
    let summary = Summary { size: info.size(), animation, texts: png_texts(info) };
    file.rewind().ok()?;
    Some(summary)
}

pub(super) fn same(old: &mut dyn StoredFile, new: &mut dyn StoredFile) -> Option<bool> {
    let new_summary = summary(new)?;
    if summary(old)? != new_summary {
        return Some(false);
    }
    let Summary { size: (width, height), animation, .. } = new_summary;
    if animation.is_some() || u64::from(width) * u64::from(height) > MAX_DECODED_PIXELS {
        return same_rows(old, new);
    }
    same_pixels(
        PngDecoder::with_limits(old, Limits::default()).ok()?,
        PngDecoder::with_limits(new, Limits::default()).ok()?,
    )
}

/// Compares two files a row at a time. The `image` crate cannot, and it would expand each frame of an animation from
/// the rectangle that changed to the whole picture.
fn same_rows(old: &mut dyn StoredFile, new: &mut dyn StoredFile) -> Option<bool> {
    let mut old = png_reader(old)?;
    let mut new = png_reader(new)?;
    let placement = |frame: &png::FrameControl| {
        let png::FrameControl { x_offset, y_offset, width, height, delay_num, delay_den, dispose_op, blend_op, .. } =
            *frame;
        ([x_offset, y_offset, width, height], [delay_num, delay_den], dispose_op, blend_op)
    };
    // The default image comes before an animation's frames.
    for image in 0..=new.info().animation_control.map_or(0, |control| control.num_frames) {
        if image > 0 && placement(old.next_frame_info().ok()?) != placement(new.next_frame_info().ok()?) {
            return Some(false);
        }
        while let Some(row) = new.next_row().ok()? {
            if old.next_row().ok()??.data() != row.data() {
                return Some(false);
            }
        }
    }
    Some(true)
}

#[cfg(test)]
mod tests {
    use image::codecs::png::{CompressionType, FilterType, PngEncoder};
    use image::{GrayImage, Luma};

    use super::*;

    /// These heights lie on either side of the limit, at a width of 2,048.
    const HEIGHTS: [u32; 2] = [2, 2_049];

    fn file(height: u32, last_pixel: u8, filter: FilterType) -> Cursor<Vec<u8>> {
        let mut picture = GrayImage::new(2_048, height);
        picture.put_pixel(2_047, height - 1, Luma([last_pixel]));
        let mut bytes = Vec::new();
        picture.write_with_encoder(PngEncoder::new_with_quality(&mut bytes, CompressionType::Fast, filter)).unwrap();
        Cursor::new(bytes)
    }

    #[test]
    fn other_bytes_for_the_same_pixels_are_the_same_picture() {
        for height in HEIGHTS {
            let [mut old, mut new] = [FilterType::NoFilter, FilterType::Up].map(|filter| file(height, 1, filter));
            assert_ne!(old, new);
            assert_eq!(same(&mut old, &mut new), Some(true), "{height}");
        }
    }

    #[test]
    fn one_other_pixel_makes_another_picture() {
        for height in HEIGHTS {
            let [mut old, mut new] = [1, 2].map(|last_pixel| file(height, last_pixel, FilterType::NoFilter));
            assert_eq!(same(&mut old, &mut new), Some(false), "{height}");
        }
    }
}
