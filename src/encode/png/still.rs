//! A still PNG, with a palette whenever the picture has at most 256 colours.

use std::io::{self, Write};
use std::ops::Range;

use png::{ColorType, Encoder, PixelDimensions, Unit};

use crate::encode::drawing_cost;
use crate::encode::raster::canvas::{self, Canvas, Pixel};
use crate::encode::raster::palette::Indexer;
use crate::encode::raster::strips::{self, Bytes, Rows};
use crate::encode::raster::window::PixelWindow;
use crate::encode::writer::{self, Context, DARK_KEY, PictureBudget, RECIPE_KEY};
use crate::limits;
use crate::limits::cost::Cost;
use crate::scene::{Cells, Colour, Mark, PictureSize, Scene};

pub(super) const INCHES_IN_A_METRE: f32 = 39.370_08;
pub(super) const DESCRIPTION_KEY: &str = "Description";

pub(super) const ENCODER: writer::Encoder =
    writer::Encoder::Still(write, PictureBudget { longest_side: limits::SIDE, cost });

/// A picture is held as one palette index for each pixel.
fn cost(size: &PictureSize) -> Cost {
    Cost::new(size.pixels() + drawing_cost::of_rasterising(size), 0.0, size.pixels())
}

/// Returns an encoder that has the scene's size, density, description and recipe.
pub(super) fn encoder_with_metadata<'w>(
    scene: &Scene<'_>,
    context: &Context<'_>,
    out: &'w mut dyn Write,
) -> io::Result<Encoder<'static, &'w mut dyn Write>> {
    let (width, height) = scene.pixels();
    let mut encoder = Encoder::new(out, width, height);
    let per_metre = (scene.density * scene.zoom as f32 * INCHES_IN_A_METRE).round() as u32;
    encoder.set_pixel_dims(Some(PixelDimensions { xppu: per_metre, yppu: per_metre, unit: Unit::Meter }));
    encoder.add_itxt_chunk(DESCRIPTION_KEY.to_owned(), scene.description.clone())?;
    if let Some(recipe) = context.recipe {
        encoder.add_itxt_chunk(RECIPE_KEY.to_owned(), recipe.to_owned())?;
    }
    if scene.is_dark() {
        encoder.add_itxt_chunk(DARK_KEY.to_owned(), String::new())?;
    }
    Ok(encoder)
}

fn write(scene: &Scene<'_>, context: &Context<'_>, out: &mut dyn Write) -> io::Result<()> {
    let mut encoder = encoder_with_metadata(scene, context, out)?;
    let whole = PixelWindow::whole(scene.pixels());
    if let Some(cells) = lone_cells(&scene.marks)
        && PixelWindow::over(cells.bounds(), scene.zoom as f32) == whole
    {
        return write_cells(encoder, cells, (cells.side * scene.zoom) as usize);
    }
    let width = whole.x.len();
    let height = whole.y.len();
    if let Some((colours, indices)) = indexed(scene, &whole) {
        set_palette(&mut encoder, &colours);
        return write_rows(encoder, (width, height), Bytes::Plain, |row_numbers, rows| {
            rows.into_iter()
                .zip(indices[row_numbers.start * width..].chunks(width))
                .for_each(|(row, indices)| row.copy_from_slice(indices));
        });
    }
    let channels = if scene.background.alpha == u8::MAX { 3 } else { 4 };
    encoder.set_color(if channels == 3 { ColorType::Rgb } else { ColorType::Rgba });
    let mut writer = encoder.write_header()?;
    write_true_colour(&mut writer, scene, &[], channels)?;
    Ok(writer.finish()?)
}

/// Writes the image of `scene` with `overlay` on top, in three channels or four.
pub(super) fn write_true_colour(
    writer: &mut png::Writer<&mut dyn Write>,
    scene: &Scene<'_>,
    overlay: &[Mark<'_>],
    channels: usize,
) -> io::Result<()> {
    let whole = PixelWindow::whole(scene.pixels());
    let fill = |row_numbers: Range<usize>, rows: Rows<'_>| {
        let strip = PixelWindow { x: whole.x.clone(), y: row_numbers.start as i32..row_numbers.end as i32 };
        for (row, pixels) in rows.into_iter().zip(Canvas::default().paint(scene, overlay, &strip)) {
            for (bytes, pixel) in row.chunks_mut(channels).zip(pixels) {
                bytes.iter_mut().zip(pixel.to_le_bytes()).for_each(|(byte, channel)| *byte = channel);
            }
        }
    };
    strips::write(writer, (whole.x.len() * channels, whole.y.len()), Bytes::Plain, fill)
}

/// Returns the grid, if the marks are one grid and nothing else.
pub(crate) fn lone_cells<'m, 'a>(marks: &'m [Mark<'a>]) -> Option<&'m Cells<'a>> {
    let mut drawn = marks.iter().filter(|mark| !mark.is_empty());
    match (drawn.next()?, drawn.next()) {
        (Mark::Cells(cells), None) => Some(cells),
        (Mark::Group(None, marks), None) => lone_cells(marks),
        _ => None,
    }
}

/// Writes a PNG of a grid alone, at one pixel a cell.
pub(crate) fn write_grid(cells: &Cells<'_>, out: &mut dyn Write) -> io::Result<()> {
    write_cells(Encoder::new(out, cells.columns, cells.rows), cells, 1)
}

fn set_palette(encoder: &mut Encoder<'static, &mut dyn Write>, colours: &[Colour]) {
    encoder.set_color(ColorType::Indexed);
    encoder.set_palette(colours.iter().flat_map(|colour| colour.rgb).collect::<Vec<u8>>());
    if colours.iter().any(|colour| colour.alpha < u8::MAX) {
        encoder.set_trns(colours.iter().map(|colour| colour.alpha).collect::<Vec<u8>>());
    }
}

fn write_rows(
    encoder: Encoder<'_, &mut dyn Write>,
    size: (usize, usize),
    bytes: Bytes,
    fill: impl Fn(Range<usize>, Rows<'_>) + Sync,
) -> io::Result<()> {
    let mut writer = encoder.write_header()?;
    strips::write(&mut writer, size, bytes, fill)?;
    Ok(writer.finish()?)
}

/// Writes a grid at `side` pixels a cell. Cells are palette indices already, and need no painting.
fn write_cells(mut encoder: Encoder<'static, &mut dyn Write>, cells: &Cells<'_>, side: usize) -> io::Result<()> {
    set_palette(&mut encoder, &cells.colours);
    // Only at one pixel a cell are neighbouring bytes different squares, whose differences may compress better.
    let bytes = if side == 1 { Bytes::Levels } else { Bytes::Plain };
    write_rows(encoder, (cells.columns as usize * side, cells.rows as usize * side), bytes, |row_numbers, rows| {
        let mut indices = vec![0; cells.columns as usize];
        let mut above: Option<&[u8]> = None;
        for (y, row) in row_numbers.zip(rows) {
            match above {
                Some(above) if y % side > 0 => row.copy_from_slice(above),
                _ if side == 1 => (cells.fill_row)(y, row),
                _ => {
                    (cells.fill_row)(y / side, &mut indices);
                    row.chunks_mut(side).zip(&indices).for_each(|(run, &index)| run.fill(index));
                }
            }
            above = Some(row);
        }
    })
}

/// Returns the picture's colours and an index for each pixel, or `None` if there are more than 256 colours.
fn indexed(scene: &Scene<'_>, whole: &PixelWindow) -> Option<(Vec<Colour>, Vec<u8>)> {
    let mut canvas = Canvas::default();
    let mut indexer = Indexer::new();
    let mut seen = Vec::<Pixel>::new();
    let mut find = |pixel: Pixel| {
        let index = seen.iter().position(|&known| known == pixel).unwrap_or_else(|| {
            seen.push(pixel);
            seen.len() - 1
        });
        u8::try_from(index).ok()
    };
    let mut indices = Vec::with_capacity(whole.area() as usize);
    let width = whole.x.len();
    for band in whole.bands() {
        let mut above: &[Pixel] = &[];
        for row in canvas.paint(scene, &[], &band) {
            let start = indices.len();
            if row == above {
                indices.extend_from_within(start - width..);
            } else {
                for run in row.chunk_by(|left, right| left == right) {
                    let index = indexer.index(run[0], &mut find)?;
                    indices.resize(indices.len() + run.len(), index);
                }
            }
            above = row;
        }
    }
    Some((seen.into_iter().map(canvas::colour).collect(), indices))
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;
    use crate::scene::Point;

    fn grid() -> Mark<'static> {
        let colours = Arc::from([Colour::BLACK]);
        Mark::Cells(Cells { corner: Point::ZERO, columns: 2, rows: 2, side: 1, colours, fill_row: Arc::new(|_, _| {}) })
    }

    #[test]
    fn a_grid_among_empty_groups_is_alone() {
        let marks = [Mark::Group(None, vec![Mark::NOTHING]), Mark::Group(None, vec![grid(), Mark::NOTHING])];
        assert!(lone_cells(&marks).is_some());
    }

    #[test]
    fn a_grid_under_a_grouped_shape_is_not_alone() {
        let disc = Mark::disc(Point::ZERO, 1.0, Colour::BLACK);
        assert!(lone_cells(&[grid(), Mark::Group(None, vec![Mark::NOTHING, disc])]).is_none());
    }
}
