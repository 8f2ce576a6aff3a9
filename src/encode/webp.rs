//! Lossless WebP, with the same pixels as the PNG.

use std::io::{self, Write};

use image::codecs::webp::{WebPDecoder, WebPEncoder};

use super::drawing_cost;
use super::raster::compare::same_pixels;
use super::rgba::to_image;
use super::writer::{Content, Context, Encoder, PictureBudget, StoredFile, Writer};
use crate::limits;
use crate::limits::cost::Cost;
use crate::scene::{PictureSize, Scene};

pub(super) static WRITER: Writer = Writer {
    extension: "webp",
    encoder: Encoder::Still(write, PictureBudget { longest_side: limits::WEBP_SIDE, cost }),
    animated: None,
    content: Content::Binary(same),
    read_metadata: None,
};

/// The encoder holds the whole picture in true colour, and a copy of it, which are 8 of the 10 bytes allowed for a
/// pixel.
fn cost(size: &PictureSize) -> Cost {
    Cost::new(size.pixels() + drawing_cost::of_rasterising(size), 0.0, size.pixels() * 10.0)
}

fn write(scene: &Scene<'_>, _: &Context<'_>, out: &mut dyn Write) -> io::Result<()> {
    to_image(scene).write_with_encoder(WebPEncoder::new_lossless(out)).map_err(io::Error::other)
}

fn same(old: &mut dyn StoredFile, new: &mut dyn StoredFile) -> Option<bool> {
    // The decoder accepts a file that was cut short. Bytes 4 to 7 of the RIFF header give the length of all that follows.
    let declared_length = u32::from_le_bytes(old.fill_buf().ok()?.get(4..8)?.try_into().ok()?);
    if old.seek(io::SeekFrom::End(0)).ok()? != u64::from(declared_length) + 8 {
        return None;
    }
    old.rewind().ok()?;
    same_pixels(WebPDecoder::new(old).ok()?, WebPDecoder::new(new).ok()?)
}
