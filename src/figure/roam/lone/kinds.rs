//! What `--color-by` shows of one walk: whether each square is of the same kind as the start.

use crate::chess::{Case, Square};
use crate::figure::chequer;
use crate::figure::roam::ColorBy;
use crate::figure::style::{Style, Theme};
use crate::scene::{Colour, Mark, Point};

#[derive(Clone, Copy)]
pub(super) enum Kinds {
    /// Squares are dark or light.
    Colours { start: Square },
    /// Squares are on the start's grid, whose lines are `factor` apart, or off it.
    Grid { start: Square, factor: u32 },
}

impl Kinds {
    /// Returns `None` if colour is not to show kinds, or if all squares are of one kind.
    pub fn of(colour_by: ColorBy, case: &Case) -> Option<Self> {
        let (start, factor) = (case.start(), case.knight().common_factor());
        match colour_by {
            ColorBy::Parity => Some(Self::Colours { start }),
            ColorBy::Congruence if factor > 1 => Some(Self::Grid { start, factor }),
            ColorBy::Congruence | ColorBy::Time => None,
        }
    }

    /// Returns 0 for a square of the start's kind, and 1 for any other.
    pub fn index(self, square: Square) -> usize {
        usize::from(match self {
            Self::Colours { start } => square.parity() != start.parity(),
            Self::Grid { start, factor } => square.congruence(factor) != start.congruence(factor),
        })
    }

    /// Returns the colours of the start's kind of square and of the other. The usual chequer is too faint to be the
    /// subject.
    pub fn grounds(self, theme: &Theme) -> [Colour; 2] {
        match self {
            Self::Colours { start } => {
                let mut chequer = [theme.dark_square, theme.light_square];
                let further_from_page = usize::from(theme.background.is_dark());
                chequer[further_from_page] = chequer[further_from_page].mixed(theme.muted, 0.27);
                chequer.rotate_left(start.parity() as usize);
                chequer
            }
            Self::Grid { .. } => [theme.background.mixed(theme.accent, 0.22), theme.light_square],
        }
    }

    /// Returns the colour of a stop on a square. On a chequer it is dark or light, like the square.
    pub fn stop_colour(self, theme: &Theme, square: Square) -> Colour {
        match self {
            Self::Colours { .. } => chequer::beads(theme)[square.parity() as usize],
            Self::Grid { .. } => Self::inks(theme)[self.index(square)],
        }
    }

    /// Draws a stop on a square. A rim keeps a stop in the page's own colour in sight.
    pub fn stop(self, style: Style<'_>, square: Square, centre: Point, radius: f32) -> Vec<Mark<'static>> {
        let disc = Mark::disc(centre, radius, self.stop_colour(style.theme, square));
        let rim = self.are_colours().then(|| Mark::ring(centre, radius, 1.2 * style.unit, style.theme.ink));
        std::iter::once(disc).chain(rim).collect()
    }

    pub fn are_colours(self) -> bool {
        matches!(self, Self::Colours { .. })
    }

    /// Returns the colour that fills a visited square of each kind.
    pub fn inks(theme: &Theme) -> [Colour; 2] {
        [theme.accent, theme.categories[0]]
    }
}
