//! The middle of the numbered spiral, on which an inset shows a game's rule.

use super::trail;
use super::window::Window;
use crate::chess::Square;
use crate::figure::layout::{BoardBody, CellNeeds, View, trim};
use crate::figure::style::{ResolvedLook, Size, sizes, sprite};
use crate::scene::{Align, Colour, Mark};

/// A larger window would have no room for its numbers.
pub(super) const MAX_RADIUS: u32 = 4;

/// How a square stands out.
#[derive(Clone, Copy)]
pub(super) enum Emphasis {
    None,
    Bold,
    Ring(Colour),
    Disc(Colour),
}

pub(super) fn body(look: &ResolvedLook, window: Window) -> BoardBody {
    const MIN_CELL: Size = Size(17.0);
    let shows_plane_beyond = false;
    window.body(CellNeeds::of_size(look, MIN_CELL), shows_plane_beyond)
}

/// Draws the spiral with its numbers, which count from `first_number`, over some coloured arrows between squares.
pub(super) fn marks(
    view: &View<'_>,
    window: Window,
    first_number: usize,
    arrows: impl Iterator<Item = ([Square; 2], Colour)>,
    emphasis: impl Fn(Square) -> Emphasis,
) -> Vec<Mark<'static>> {
    let style = view.style;
    let theme = style.theme;
    let centre = |square: Square| view.centre(window.on_board(square));
    let size = (view.cell * 0.42).clamp(style.length(sizes::MIN_NUMBER), style.length(sizes::SMALL));
    let radius = (size * 0.9).min(view.cell * 0.47);
    let paper = trail::background(theme);
    let mut marks = vec![Mark::SolidRect(view.area, paper), window.wall(view, paper.mixed(theme.muted, 0.25))];
    for (ends, colour) in arrows {
        let mut line = [ends.map(centre)];
        trim(&mut line, radius, radius);
        marks.extend(sprite::arrow(line[0], 1.6 * style.unit, style.length(sizes::ARROWHEAD) * 0.8, colour));
    }
    for (square, number) in window.squares().zip(first_number..) {
        let at = centre(square);
        let (font, ink) = match emphasis(square) {
            Emphasis::None => (style.regular(sizes::SMALL), theme.muted.legible_on(paper)),
            Emphasis::Bold => (style.bold(sizes::SMALL), theme.ink.legible_on(paper)),
            Emphasis::Ring(colour) => {
                marks.push(Mark::ring(at, radius, 1.4 * style.unit, colour));
                (style.bold(sizes::SMALL), theme.ink.legible_on(paper))
            }
            Emphasis::Disc(fill) => {
                marks.push(Mark::disc(at, radius, fill));
                (style.bold(sizes::SMALL), theme.ink_on(fill))
            }
        };
        marks.push(font.sized(size).text(number.to_string(), at, Align::Centre, ink).into());
    }
    marks
}
