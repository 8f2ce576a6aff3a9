//! A rectangle of a file's pixels.

use std::ops::Range;

use crate::scene::Rect;

const BAND_PIXELS: usize = 1 << 16;
const MIN_BAND_ROWS: usize = 16;

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(crate) struct PixelWindow {
    pub x: Range<i32>,
    pub y: Range<i32>,
}

impl PixelWindow {
    pub fn whole((width, height): (u32, u32)) -> Self {
        Self { x: 0..width as i32, y: 0..height as i32 }
    }

    /// Returns the window of every pixel that `area` touches.
    pub fn over(area: Rect, zoom: f32) -> Self {
        let span = |low: f32, high: f32| (low * zoom).floor() as i32..(high * zoom).ceil() as i32;
        Self { x: span(area.left, area.right), y: span(area.top, area.bottom) }
    }

    pub fn grown(&self, by: i32) -> Self {
        Self { x: self.x.start - by..self.x.end + by, y: self.y.start - by..self.y.end + by }
    }

    pub fn shifted(&self, dx: i32, dy: i32) -> Self {
        Self { x: self.x.start + dx..self.x.end + dx, y: self.y.start + dy..self.y.end + dy }
    }

    /// Returns the part of this window that lies in `other`, if there is one.
    pub fn within(&self, other: &Self) -> Option<Self> {
        let shared = |a: &Range<i32>, b: &Range<i32>| a.start.max(b.start)..a.end.min(b.end);
        let (x, y) = (shared(&self.x, &other.x), shared(&self.y, &other.y));
        if x.is_empty() || y.is_empty() { None } else { Some(Self { x, y }) }
    }

    pub fn union(&self, other: &Self) -> Self {
        let hull = |a: &Range<i32>, b: &Range<i32>| a.start.min(b.start)..a.end.max(b.end);
        Self { x: hull(&self.x, &other.x), y: hull(&self.y, &other.y) }
    }

    pub fn area(&self) -> i64 {
        self.x.len() as i64 * self.y.len() as i64
    }

    /// Returns the index of a pixel among this window's, counted row by row.
    pub fn offset(&self, x: i32, y: i32) -> usize {
        (y - self.y.start) as usize * self.x.len() + (x - self.x.start) as usize
    }

    /// Cuts the window into bands of whole rows, each small enough to stay in the processor's cache while it is
    /// painted.
    pub fn bands(&self) -> impl Iterator<Item = Self> {
        let rows = (BAND_PIXELS / self.x.len().max(1)).max(MIN_BAND_ROWS);
        let tops = self.y.clone().step_by(rows);
        tops.map(move |top| Self { x: self.x.clone(), y: top..self.y.end.min(top + rows as i32) })
    }
}
