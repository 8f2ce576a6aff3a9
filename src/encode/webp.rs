//! Lossless WebP, with the same pixels as the PNG.

use std::io::{self, Write};

use image::ExtendedColorType;
use image::codecs::webp::WebPEncoder;

use super::raster::canvas::Canvas;
use super::raster::window::Window;
use crate::scene::Scene;

pub(crate) fn write(scene: &Scene<'_>, out: impl Write) -> io::Result<()> {
    let (width, height) = scene.pixels();
    let whole = Window::whole((width, height));
    let (mut canvas, mut bytes) = (Canvas::default(), Vec::with_capacity(4 * whole.area() as usize));
    for band in whole.bands() {
        bytes.extend(canvas.paint(scene, &[], &band).flatten().flat_map(|pixel| pixel.to_le_bytes()));
    }
    WebPEncoder::new_lossless(out).encode(&bytes, width, height, ExtendedColorType::Rgba8).map_err(io::Error::other)
}
