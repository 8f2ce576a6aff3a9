//! The small pictures before a roam's notes and in its key.

use crate::figure::layout::Symbol;
use crate::figure::route::Disc;
use crate::figure::style::{sizes, sprite};
use crate::scene::{Colour, Mark, Point, Rect};

pub(super) fn fall() -> Symbol {
    Symbol::square(|style, area| sprite::cross(style.theme, area.centre(), area.height() * 0.3))
}

/// Returns the symbol of a stop with a sector in each of these colours.
pub(super) fn revisited(colours: [Colour; 2]) -> Symbol {
    Symbol::square(move |style, area| vec![Disc::new(area.centre(), area.height() / 2.0, colours).mark(style)])
}

pub(super) fn dot(colour: Colour) -> Symbol {
    Symbol::square(move |_, area| vec![Mark::disc(area.centre(), area.height() * 0.38, colour)])
}

/// Returns a swatch with an upright stripe of each colour.
pub(super) fn striped(colours: Vec<Colour>) -> Symbol {
    Symbol::new(sizes::WIDE_SYMBOL, sizes::SYMBOL, move |_, area| {
        let edge = |stripe: usize| (area.left + area.width() * stripe as f32 / colours.len() as f32).round();
        let stripe =
            |(stripe, &colour)| Mark::SolidRect(Rect { left: edge(stripe), right: edge(stripe + 1), ..area }, colour);
        colours.iter().enumerate().map(stripe).collect()
    })
}

/// Returns two rings side by side, or one if their colours are the same.
pub(super) fn rings(colours: [Colour; 2]) -> Symbol {
    let (width, apart) = if colours[0] == colours[1] { (sizes::SYMBOL, 0.0) } else { (sizes::WIDE_SYMBOL, 1.0) };
    Symbol::new(width, sizes::SYMBOL, move |style, area| {
        let radius = area.height() * 0.36;
        let ring = |(side, colour): (f32, Colour)| {
            sprite::ring(style, area.centre() + Point::new(side * apart * radius, 0.0), radius, colour)
        };
        [-1.0, 1.0].into_iter().zip(colours).flat_map(ring).collect()
    })
}
