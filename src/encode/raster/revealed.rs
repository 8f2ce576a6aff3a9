//! The frames of a [`Reveal`](crate::scene::Reveal), which are cut out of the last frame but one and never
//! painted. Each takes work only for the rectangle round the cells that it reveals.

use std::ops::Range;

use super::canvas::{Canvas, Pixel};
use super::window::PixelWindow;
use crate::scene::{Animation, PictureSize};

/// `T` is a pixel as the format writes it. Its default value leaves the pixel under it unchanged.
pub(crate) struct Revealed<T> {
    /// [`Self::patch`] serves every frame but the first and the last two. The last may change more than its cells.
    /// In a transparent GIF, the frame before it must be whole, since only its own rectangle is cleared for the last.
    pub frames: Range<usize>,
    whole: PixelWindow,
    /// Laying `changes` over the first frame gives the last frame but one. It has an entry for each pixel.
    changes: Vec<T>,
    cells_by_frame: Vec<Vec<Cell>>,
}

/// A cell is the offset of its top left pixel in the picture, and its side in pixels.
type Cell = [u32; 2];

impl<T: Copy + Default + PartialEq> Revealed<T> {
    /// Returns the memory that a picture of this size adds, if it is revealed.
    pub fn bytes(size: &PictureSize) -> f64 {
        let cells = size.squares * size_of::<Cell>() as f64 + size.frames * 2.0 * size_of::<Vec<Cell>>() as f64;
        if size.is_revealed { size.pixels() * size_of::<T>() as f64 + cells } else { 0.0 }
    }

    /// Returns `None` if the animation has no reveal. `change` is given a pixel of the first frame and the different
    /// one that it later becomes, and returns what to lay over the first.
    pub fn new(animation: &Animation<'_>, mut change: impl FnMut(Pixel, Pixel) -> T) -> Option<Self> {
        let Animation { backdrop, frames, frame, reveal, .. } = animation;
        let reveal = reveal.as_ref()?;
        let whole = PixelWindow::whole(backdrop.pixels());
        let (first, revealed) = (frame(0), frame(frames - 2));
        let (mut old, mut new) = (Canvas::default(), Canvas::default());
        let mut changes = Vec::with_capacity(whole.area() as usize);
        for band in whole.bands() {
            for (old, new) in old.paint(backdrop, &first, &band).zip(new.paint(backdrop, &revealed, &band)) {
                changes.extend(
                    old.iter().zip(new).map(|(&old, &new)| if old == new { T::default() } else { change(old, new) }),
                );
            }
        }
        let mut counts = vec![0; *frames];
        reveal.for_each_cell(|frame, _| counts[frame] += 1);
        let mut cells_by_frame: Vec<Vec<Cell>> = counts.into_iter().map(Vec::with_capacity).collect();
        reveal.for_each_cell(|frame, area| {
            let PixelWindow { x, y } = PixelWindow::over(area, backdrop.zoom as f32);
            cells_by_frame[frame].push([whole.offset(x.start, y.start) as u32, x.len() as u32]);
        });
        Some(Self { frames: 1..frames - 2, whole, changes, cells_by_frame })
    }

    fn window_of(&self, cell: Cell) -> PixelWindow {
        let ([offset, side], width) = (cell.map(|pixels| pixels as i32), self.whole.x.end);
        PixelWindow { x: 0..side, y: 0..side }.shifted(offset % width, offset / width)
    }

    fn row(&self, window: &PixelWindow, y: i32) -> &[T] {
        &self.changes[self.whole.offset(window.x.start, y)..][..window.x.len()]
    }

    /// Returns the smallest window round the pixels that change in `frame`, and what to lay over it.
    pub fn patch(&self, frame: usize) -> (PixelWindow, Vec<T>) {
        let cells = || self.cells_by_frame[frame].iter().map(|&cell| self.window_of(cell));
        let changed_in = |cell: &PixelWindow, y: i32| {
            let is_changed = |pixel: &T| *pixel != T::default();
            let row = self.row(cell, y);
            let columns = row.iter().position(is_changed)? as i32..row.iter().rposition(is_changed)? as i32 + 1;
            Some(PixelWindow { x: columns, y: y..y + 1 }.shifted(cell.x.start, 0))
        };
        let lines = cells().flat_map(|cell| cell.y.clone().filter_map(move |y| changed_in(&cell, y)));
        let hull = lines.reduce(|hull, line| hull.union(&line)).unwrap_or(PixelWindow::whole((1, 1)));
        let mut pixels = vec![T::default(); hull.area() as usize];
        for cell in cells().filter_map(|cell| cell.within(&hull)) {
            for y in cell.y.clone() {
                pixels[hull.offset(cell.x.start, y)..][..cell.x.len()].copy_from_slice(self.row(&cell, y));
            }
        }
        (hull, pixels)
    }
}
