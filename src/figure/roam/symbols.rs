//! The small pictures before a roam's notes and in its key.

use crate::figure::layout::Symbol;
use crate::figure::route::Disc;
use crate::figure::style::sprite;
use crate::scene::Colour;

pub(super) fn fall() -> Symbol {
    Symbol::square(|style, area| sprite::cross(style.theme, area.centre(), area.height() * 0.3))
}

/// Returns the symbol of a stop with a sector in each of these colours.
pub(super) fn revisited(colours: [Colour; 2]) -> Symbol {
    Symbol::square(move |style, area| vec![Disc::new(area.centre(), area.height() / 2.0, colours).mark(style)])
}
