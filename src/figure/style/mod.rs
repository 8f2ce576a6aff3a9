//! What things look like: the author's choices, themes, sizes, colour scales and small drawings.

pub(crate) mod check;
pub(crate) mod choices;
pub(crate) mod fonts;
pub(crate) mod look;
mod look_methods;
pub(crate) mod palette;
pub(crate) mod resolved_look;
pub(crate) mod scale;
pub(crate) mod sizes;
pub(crate) mod sprite;
pub(crate) mod theme;
pub(crate) mod zoom;

pub(crate) use self::choices::{Labels, Length, PagePart};
pub(crate) use self::resolved_look::{Axes, ResolvedLook};
pub(crate) use self::scale::{BLANK, Scale};
pub(crate) use self::sizes::Size;
pub(crate) use self::theme::Theme;
use crate::scene::Font;

/// A look together with the size of its text. Every length on a page comes from here.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Style<'a> {
    pub look: &'a ResolvedLook,
    pub theme: &'a Theme,
    /// The factor by which text and lines are larger than their default size.
    pub unit: f32,
}

impl<'a> Style<'a> {
    pub fn new(look: &'a ResolvedLook) -> Self {
        Self { look, theme: &look.theme, unit: look.font_size.map_or(1.0, |size| size.pixels() / sizes::TEXT.0) }
    }

    pub fn length(self, size: Size) -> f32 {
        size.0 * self.unit
    }

    /// Rounds a length to whole pixels, which keeps spacings and blocks crisp.
    pub fn pixels(self, size: Size) -> f32 {
        self.length(size).round().max(1.0)
    }

    pub fn regular(self, size: Size) -> Font<'a> {
        Font { typeface: &self.theme.fonts.regular, size: self.length(size) }
    }

    pub fn semibold(self, size: Size) -> Font<'a> {
        Font { typeface: &self.theme.fonts.semibold, size: self.length(size) }
    }

    pub fn bold(self, size: Size) -> Font<'a> {
        Font { typeface: &self.theme.fonts.bold, size: self.length(size) }
    }
}

pub(crate) fn is_page_sized(look: &ResolvedLook) -> bool {
    look.width.is_some() || look.height.is_some()
}
