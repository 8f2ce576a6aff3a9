//! Lossless WebP, with the same pixels as the PNG.

use std::io;

use image::ExtendedColorType;
use image::codecs::webp::WebPEncoder;

use super::format::{Content, Context, Encoder, PictureBudget, Writer};
use super::raster::canvas::Canvas;
use super::raster::window::Window;
use super::read_back;
use crate::limits;
use crate::limits::cost::Cost;
use crate::scene::{PictureSize, Scene, Sink};

pub(super) static WRITER: Writer = Writer {
    extension: "webp",
    encoder: Encoder::Still(write, PictureBudget { longest_side: limits::WEBP_SIDE, cost }),
    animated: None,
    content: Content::Binary(read_back::same_webp),
    read_facts: None,
};

/// The encoder holds the whole picture in true colour, and a copy of it.
fn cost(size: &PictureSize) -> Cost {
    Cost::new(size.pixels(), 0.0, size.pixels() * 10.0)
}

fn write(scene: &Scene<'_>, _: &Context<'_>, out: &mut Sink<'_>) -> io::Result<()> {
    let (width, height) = scene.pixels();
    let whole = Window::whole((width, height));
    let mut canvas = Canvas::default();
    let mut bytes = Vec::with_capacity(4 * whole.area() as usize);
    for band in whole.bands() {
        bytes.extend(canvas.paint(scene, &[], &band).flatten().flat_map(|pixel| pixel.to_le_bytes()));
    }
    WebPEncoder::new_lossless(out).encode(&bytes, width, height, ExtendedColorType::Rgba8).map_err(io::Error::other)
}
