//! The small picture before an entry of a key, or before a note.

use std::sync::Arc;

use crate::figure::style::{Size, Style, sizes, sprite};
use crate::scene::{Colour, Mark, Point, Rect};

/// Draws a symbol inside a box.
type Draw = dyn Fn(Style<'_>, Rect) -> Vec<Mark<'static>> + Send + Sync;

#[derive(Clone)]
pub(crate) struct Symbol {
    pub(super) width: Size,
    pub(super) height: Size,
    pub(super) draw: Arc<Draw>,
}

impl Symbol {
    pub fn new(
        width: Size,
        height: Size,
        draw: impl Fn(Style<'_>, Rect) -> Vec<Mark<'static>> + Send + Sync + 'static,
    ) -> Self {
        Self { width, height, draw: Arc::new(draw) }
    }

    pub fn square(draw: impl Fn(Style<'_>, Rect) -> Vec<Mark<'static>> + Send + Sync + 'static) -> Self {
        Self::new(sizes::SYMBOL, sizes::SYMBOL, draw)
    }

    /// `draw` is given the two ends of a horizontal line.
    pub fn wide(draw: impl Fn(Style<'_>, [Point; 2]) -> Vec<Mark<'static>> + Send + Sync + 'static) -> Self {
        Self::new(sizes::WIDE_SYMBOL, sizes::SYMBOL, move |style, area| {
            let inside = area.grown(-style.length(sizes::LINE));
            draw(style, [inside.left, inside.right].map(|x| Point::new(x, area.centre().y)))
        })
    }

    pub fn swatch(colour: Colour) -> Self {
        Self::square(move |style, area| sprite::swatch(style, area, colour))
    }

    pub fn knight() -> Self {
        Self::square(|style, area| sprite::knight(style.theme, area.centre(), area.height() * 1.2))
    }

    /// A ring marks the start where a square holds a number, or has no room for a knight.
    pub fn start_ring() -> Self {
        Self::square(|style, area| sprite::ring(style, area.centre(), area.height() * 0.36, style.theme.knight))
    }

    /// Returns a small copy of what `View::outline` draws.
    pub fn outline() -> Self {
        Self::square(|style, area| sprite::outline(style, area.grown(-style.length(sizes::LINE)), style.theme.accent))
    }

    /// Returns a small copy of what `View::ring` draws in the accent colour.
    pub fn ring() -> Self {
        Self::square(|style, area| sprite::ring(style, area.centre(), area.height() * 0.38, style.theme.accent))
    }

    pub fn frame() -> Self {
        Self::square(|style, area| vec![Mark::frame(area, style.pixels(sizes::LINE), style.theme.ink)])
    }

    pub fn line(colour: Colour, dashes: Option<[f32; 2]>) -> Self {
        Self::wide(move |style, [from, to]| {
            let dashes = dashes.map(|lengths| lengths.map(|length| length * style.unit));
            vec![Mark::line(from, to, style.length(sizes::LINE), colour).dashed(dashes)]
        })
    }

    pub fn arrow(colour: Colour) -> Self {
        Self::wide(move |style, ends| {
            sprite::arrow(ends, style.length(sizes::LINE), style.length(sizes::ARROWHEAD), colour)
        })
    }
}
