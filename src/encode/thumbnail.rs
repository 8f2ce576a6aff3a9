//! A PNG that a page will show small: no more pixels than it has use for, and no description or recipe.

use std::io;

use ::png::{ColorType, Compression, Encoder};

use super::format::Format;
use super::png::still as png;
use super::raster::canvas::Canvas;
use super::raster::window::Window;
use super::writer::Context;
use crate::limits::cost::UNWATCHED;
use crate::scene::{Artefact, Cells, Mark, Scene, Timing};

/// A larger picture is shrunk, since a page holds dozens of them decoded.
const LONGEST_SIDE: u32 = 640;

pub(crate) struct Thumbnail {
    pub bytes: Vec<u8>,
    pub width: u32,
    pub height: u32,
}

impl Thumbnail {
    /// The scene must be opaque. A grid alone gets one pixel a cell, for the page to enlarge.
    pub fn of(mut scene: Scene<'_>, timing: Timing) -> io::Result<Self> {
        let is_whole =
            |cells: &&Cells<'_>| (cells.columns * cells.side, cells.rows * cells.side) == (scene.width, scene.height);
        let grid = png::lone_cells(&scene.marks).filter(is_whole).map(|cells| Cells { side: 1, ..cells.clone() });
        if let Some(cells) = &grid {
            let marks = vec![Mark::Cells(cells.clone())];
            scene = Scene { width: cells.columns, height: cells.rows, zoom: 1, marks, ..scene };
        }
        let (width, height) = scene.pixels();
        if width.max(height) > LONGEST_SIDE {
            return shrunk(&scene, width.max(height).div_ceil(LONGEST_SIDE));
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

/// Each pixel is the mean of a block. Taking one pixel of it would show a chequer as all light or all dark.
fn shrunk(scene: &Scene<'_>, block: u32) -> io::Result<Thumbnail> {
    let whole = Window::whole(scene.pixels());
    let (width, height) = (scene.pixels().0.div_ceil(block), scene.pixels().1.div_ceil(block));
    // Red, green and blue, and the number of pixels.
    let mut sums = vec![[0u32; 4]; (width * height) as usize];
    let mut canvas = Canvas::default();
    for band in whole.bands() {
        for (y, row) in band.y.clone().zip(canvas.paint(scene, &[], &band)) {
            let first = (y as u32 / block * width) as usize;
            for (sum, pixels) in sums[first..].iter_mut().zip(row.chunks(block as usize)) {
                for pixel in pixels {
                    let [red, green, blue, _] = pixel.to_le_bytes().map(u32::from);
                    *sum = [sum[0] + red, sum[1] + green, sum[2] + blue, sum[3] + 1];
                }
            }
        }
    }
    let mean = |&[red, green, blue, count]: &[u32; 4]| [red, green, blue].map(|sum| ((sum + count / 2) / count) as u8);
    let channels: Vec<u8> = sums.iter().flat_map(mean).collect();

    let mut bytes = Vec::new();
    let mut encoder = Encoder::new(&mut bytes, width, height);
    encoder.set_color(ColorType::Rgb);
    encoder.set_compression(Compression::Fast);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&channels)?;
    writer.finish()?;
    Ok(Thumbnail { bytes, width, height })
}
