//! The small PNG of a gallery's tile, which has no more pixels than the page can show.

use std::io;

use image::codecs::png::PngEncoder;
use image::{GenericImage, ImageResult, Rgba, RgbaImage, imageops};

use super::format::Format;
use super::png::still as png;
use super::raster::canvas::Canvas;
use super::raster::window::PixelWindow;
use super::writer::Context;
use crate::limits::cost::UNWATCHED;
use crate::scene::{Artefact, Cells, Mark, Scene, Timing};

/// A larger picture is shrunk, since a page holds dozens of them decoded.
const MAX_SIDE: u32 = 640;

pub(crate) struct Thumbnail {
    pub bytes: Vec<u8>,
    pub width: u32,
    pub height: u32,
}

impl Thumbnail {
    /// A scene that is only a grid gets one pixel a cell, for the page to enlarge.
    pub fn of(mut scene: Scene<'_>, timing: Timing) -> io::Result<Self> {
        let is_whole =
            |cells: &&Cells<'_>| (cells.columns * cells.side, cells.rows * cells.side) == (scene.width, scene.height);
        let grid = png::lone_cells(&scene.marks).filter(is_whole).map(|cells| Cells { side: 1, ..cells.clone() });
        if let Some(cells) = &grid {
            let marks = vec![Mark::Cells(cells.clone())];
            scene = Scene { width: cells.columns, height: cells.rows, zoom: 1, marks, ..scene };
        }
        let (width, height) = scene.pixels();
        if width.max(height) > MAX_SIDE {
            return shrunk(&scene, width.max(height).div_ceil(MAX_SIDE)).map_err(io::Error::other);
        }
        let mut bytes = Vec::new();
        match grid {
            Some(cells) => png::write_grid(&cells, &mut bytes)?,
            None => {
                let context =
                    Context { recipe: None, timing, asked_size: [None; 2], progress: UNWATCHED, is_coloured: false };
                Format::Png.write(Artefact::Still(scene), &context, &mut bytes)?;
            }
        }
        Ok(Self { bytes, width, height })
    }
}

/// Makes each pixel the mean of a square block of about `factor` pixels a side. Taking one pixel of each block would
/// show a chequer as all light or all dark.
fn shrunk(scene: &Scene<'_>, factor: u32) -> ImageResult<Thumbnail> {
    let (full_width, full_height) = scene.pixels();
    let (width, height) = (full_width.div_ceil(factor), full_height.div_ceil(factor));
    // Each band is narrowed as soon as it is painted, so that a large board is never held whole.
    let mut narrowed = RgbaImage::new(width, full_height);
    let mut canvas = Canvas::default();
    for band in PixelWindow::whole(scene.pixels()).bands() {
        let mut painted = canvas.paint_image(scene, &band);
        // A translucent pixel's colour must count for less in a mean.
        painted.pixels_mut().for_each(|pixel| scale_colour(pixel, pixel[3], u8::MAX));
        narrowed.copy_from(&imageops::thumbnail(&painted, width, painted.height()), 0, band.y.start as u32)?;
    }
    let mut image = imageops::thumbnail(&narrowed, width, height);
    image.pixels_mut().for_each(|pixel| scale_colour(pixel, u8::MAX, pixel[3].max(1)));
    let mut bytes = Vec::new();
    image.write_with_encoder(PngEncoder::new(&mut bytes))?;
    Ok(Thumbnail { bytes, width, height })
}

fn scale_colour(pixel: &mut Rgba<u8>, numerator: u8, denominator: u8) {
    if numerator != denominator {
        let share = f32::from(numerator) / f32::from(denominator);
        pixel.0[..3].iter_mut().for_each(|channel| *channel = (f32::from(*channel) * share).round() as u8);
    }
}
