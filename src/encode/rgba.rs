//! A picture's pixels in memory, with no file format round them.

use image::RgbaImage;

use super::raster::canvas::Canvas;
use super::raster::window::PixelWindow;
use crate::scene::Scene;

/// Returns the same pixels as the scene's PNG holds.
pub(crate) fn to_image(scene: &Scene<'_>) -> RgbaImage {
    Canvas::default().paint_image(scene, &PixelWindow::whole(scene.pixels()))
}
