//! PNG, with a palette whenever the picture has at most 256 colours.

use std::io::{self, Write};

use png::{BitDepth, ColorType, DeflateCompression, Encoder, Filter};

use super::RECIPE_KEY;
use super::canvas::{self, Canvas, Pixel};
use super::palette::Indexer;
use super::window::Window;
use crate::scene::{Cells, Colour, Mark, Scene};

/// Level 1 is no faster on flat pictures, and makes files ten times larger.
const LEVEL: u8 = 2;

pub(crate) fn write(scene: &Scene<'_>, recipe: &str, out: impl Write) -> io::Result<()> {
    let mut encoder = encoder(scene.pixels(), out);
    encoder.add_itxt_chunk("Description".to_owned(), scene.description.clone())?;
    encoder.add_itxt_chunk(RECIPE_KEY.to_owned(), recipe.to_owned())?;
    let whole = Window::whole(scene.pixels());
    if let [Mark::Cells(cells)] = &scene.marks[..]
        && Window::over(cells.bounds(), scene.zoom as f32) == whole
    {
        return write_cells(encoder, cells, (cells.side * scene.zoom) as usize);
    }
    if let Some((colours, indices)) = indexed(scene, &whole) {
        set_palette(&mut encoder, &colours);
        return write_rows(encoder, |rows| rows.write_all(&indices));
    }
    let channels = if scene.background.alpha == u8::MAX { 3 } else { 4 };
    encoder.set_color(if channels == 3 { ColorType::Rgb } else { ColorType::Rgba });
    write_rows(encoder, |rows| {
        let (mut canvas, mut bytes) = (Canvas::default(), vec![0; whole.x.len() * channels + 1]);
        for band in whole.bands() {
            for row in canvas.paint(scene, &[], &band) {
                for (x, pixel) in row.iter().enumerate() {
                    bytes[x * channels..][..4].copy_from_slice(&pixel.to_le_bytes());
                }
                rows.write_all(&bytes[..row.len() * channels])?;
            }
        }
        Ok(())
    })
}

/// A grid alone, at one pixel a cell.
pub(super) fn write_grid(cells: &Cells<'_>, out: impl Write) -> io::Result<()> {
    write_cells(encoder((cells.columns, cells.rows), out), cells, 1)
}

fn encoder<W: Write>((width, height): (u32, u32), out: W) -> Encoder<'static, W> {
    let mut encoder = Encoder::new(out, width, height);
    encoder.set_depth(BitDepth::Eight);
    encoder.set_deflate_compression(DeflateCompression::Level(LEVEL));
    encoder.set_filter(Filter::Up);
    encoder
}

fn set_palette(encoder: &mut Encoder<'static, impl Write>, colours: &[Colour]) {
    encoder.set_color(ColorType::Indexed);
    encoder.set_palette(colours.iter().flat_map(|colour| colour.rgb).collect::<Vec<u8>>());
    if colours.iter().any(|colour| colour.alpha < u8::MAX) {
        encoder.set_trns(colours.iter().map(|colour| colour.alpha).collect::<Vec<u8>>());
    }
}

fn write_rows(encoder: Encoder<'_, impl Write>, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let mut writer = encoder.write_header()?;
    let mut rows = writer.stream_writer_with_size(1 << 16)?;
    fill(&mut rows)?;
    rows.finish()?;
    Ok(writer.finish()?)
}

/// Cells are indices already, and need no painting.
fn write_cells(mut encoder: Encoder<'static, impl Write>, cells: &Cells<'_>, side: usize) -> io::Result<()> {
    set_palette(&mut encoder, &cells.colours);
    let (mut indices, mut widened) = (vec![0; cells.columns as usize], vec![0; cells.columns as usize * side]);
    write_rows(encoder, |rows| {
        (0..cells.rows as usize).try_for_each(|row| {
            (cells.fill_row)(row, if side == 1 { &mut widened } else { &mut indices });
            if side > 1 {
                widened.chunks_mut(side).zip(&indices).for_each(|(run, &index)| run.fill(index));
            }
            (0..side).try_for_each(|_| rows.write_all(&widened))
        })
    })
}

/// The picture's colours and an index for each pixel, unless there are too many colours.
fn indexed(scene: &Scene<'_>, whole: &Window) -> Option<(Vec<Colour>, Vec<u8>)> {
    let (mut canvas, mut indexer, mut seen) = (Canvas::default(), Indexer::new(), Vec::<Pixel>::new());
    let mut find = |pixel: Pixel| {
        let index = seen.iter().position(|&known| known == pixel).unwrap_or_else(|| {
            seen.push(pixel);
            seen.len() - 1
        });
        u8::try_from(index).ok()
    };
    let (mut indices, width) = (Vec::with_capacity(whole.area() as usize), whole.x.len());
    for band in whole.bands() {
        let mut above: &[Pixel] = &[];
        for row in canvas.paint(scene, &[], &band) {
            let start = indices.len();
            if row == above {
                indices.extend_from_within(start - width..);
            } else {
                indices.resize(start + width, 0);
                indexer.index_row(row, &mut indices[start..], &mut find)?;
            }
            above = row;
        }
    }
    Some((seen.into_iter().map(canvas::colour).collect(), indices))
}
