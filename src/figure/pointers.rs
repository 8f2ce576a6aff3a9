//! The marks that tie a note to its squares.

use super::layout::{Note, Symbol, View};
use super::style::{Style, sizes, sprite};
use crate::chess::Square;
use crate::scene::{Mark, Outline, Point};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Marker {
    Outline,
    Ring,
    Cross,
    /// The quiet markers are for squares that the title does not speak of.
    QuietOutline,
    QuietRing,
}

#[derive(Clone, Default)]
pub(crate) struct Pointers {
    /// Each entry holds a panel, a marker, and opposite corners of the rectangle of squares that it marks.
    marked: Vec<(usize, Marker, [Square; 2])>,
}

impl Pointers {
    /// Returns a note about some squares of a panel, and records the marker that those squares get.
    pub fn note(&mut self, panel: usize, marker: Marker, squares: &[Square], text: String) -> Note {
        match filled_rectangle(squares).filter(|_| matches!(marker, Marker::Outline | Marker::QuietOutline)) {
            Some(corners) => self.marked.push((panel, marker, corners)),
            None => self.marked.extend(squares.iter().map(|&square| (panel, marker, [square; 2]))),
        }
        let symbol = match marker {
            Marker::Outline => Symbol::outline(),
            Marker::Ring => Symbol::ring(),
            Marker::Cross => Symbol::square(|style, area| vec![cross(style, area.centre(), area.height() * 0.28)]),
            Marker::QuietOutline => Symbol::square(|style, area| {
                sprite::outline(style, area.grown(-style.length(sizes::LINE)), style.theme.muted)
            }),
            Marker::QuietRing => Symbol::square(|style, area| {
                sprite::ring(style, area.centre(), area.height() * 0.38, style.theme.muted)
            }),
        };
        Note { symbol: (!squares.is_empty()).then_some(symbol), text }
    }

    /// Returns the markers of one panel. They are hidden along with the notes that explain them.
    pub fn marks(&self, view: &View<'_>) -> Vec<Mark<'static>> {
        let is_shown = view.style.look.shows_our_notes();
        let in_panel = self.marked.iter().filter(|&&(panel, ..)| is_shown && panel == view.panel);
        let mark = |&(_, marker, [square, last]): &(usize, Marker, [Square; 2])| match marker {
            Marker::Outline => view.outline(square, last),
            Marker::Ring => view.ring(square, view.style.theme.accent),
            Marker::QuietOutline => view.outline_in(square, last, view.style.theme.muted),
            Marker::QuietRing => view.ring(square, view.style.theme.muted),
            Marker::Cross => {
                let style = view.marker_style();
                cross(style, view.centre(square), (view.cell * 0.2).max(style.length(sizes::LINE)))
            }
        };
        in_panel.map(mark).collect()
    }
}

/// Returns the corners of the rectangle that some distinct squares fill, if they fill one.
fn filled_rectangle(squares: &[Square]) -> Option<[Square; 2]> {
    let (files, ranks) = (squares.iter().map(|square| square.x), squares.iter().map(|square| square.y));
    let first = Square::new(files.clone().min()?, ranks.clone().min()?);
    let last = Square::new(files.max()?, ranks.max()?);
    ((last.x - first.x + 1) * (last.y - first.y + 1) == squares.len() as i64).then_some([first, last])
}

fn cross(style: Style<'_>, centre: Point, half_side: f32) -> Mark<'static> {
    let width = (half_side * 0.3).clamp(style.length(sizes::LINE), style.length(sizes::BOLD_LINE));
    Mark::stroked(Outline::cross(half_side), centre, width, style.theme.accent)
}
