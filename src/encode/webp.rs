//! Lossless WebP, with the same pixels as the PNG.

use std::io::{self, Write};

use image::codecs::webp::{WebPDecoder, WebPEncoder};
use image::{ExtendedColorType, ImageDecoder};

use super::raster::canvas::Canvas;
use super::raster::window::Window;
use super::writer::{Content, Context, Encoder, PictureBudget, StoredFile, Writer};
use crate::limits;
use crate::limits::cost::Cost;
use crate::scene::{PictureSize, Scene};

pub(super) static WRITER: Writer = Writer {
    extension: "webp",
    encoder: Encoder::Still(write, PictureBudget { longest_side: limits::WEBP_SIDE, cost }),
    animated: None,
    content: Content::Binary(same),
    read_facts: None,
};

/// The encoder holds the whole picture in true colour, and a copy of it.
fn cost(size: &PictureSize) -> Cost {
    Cost::new(size.pixels(), 0.0, size.pixels() * 10.0)
}

fn write(scene: &Scene<'_>, _: &Context<'_>, out: &mut dyn Write) -> io::Result<()> {
    let (width, height) = scene.pixels();
    let whole = Window::whole((width, height));
    let mut canvas = Canvas::default();
    let mut bytes = Vec::with_capacity(4 * whole.area() as usize);
    for band in whole.bands() {
        bytes.extend(canvas.paint(scene, &[], &band).flatten().flat_map(|pixel| pixel.to_le_bytes()));
    }
    WebPEncoder::new_lossless(out).encode(&bytes, width, height, ExtendedColorType::Rgba8).map_err(io::Error::other)
}

fn same(old: &mut dyn StoredFile, new: &mut dyn StoredFile) -> Option<bool> {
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
