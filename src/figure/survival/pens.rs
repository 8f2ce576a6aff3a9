//! How each curve is drawn: the best in the accent colour, and the others quietly.

use super::ranking::Ranking;
use crate::figure::style::{Size, Theme};
use crate::scene::Colour;

const ACCENT_WIDTH: Size = Size(3.0);
const WIDTH: Size = Size(2.0);
const CROWD_WIDTH: Size = Size(1.1);

#[derive(Clone, Copy)]
pub(super) struct Pen {
    pub colour: Colour,
    pub width: Size,
}

/// Returns the colour of the curves that are too many to tell apart.
pub(super) fn crowd_colour(theme: &Theme) -> Colour {
    theme.background.mixed(theme.muted, 0.35)
}

/// Returns a pen for each series. The worst of three or more curves is in ink, since the title may name it too.
pub(super) fn pens(theme: &Theme, ranking: &Ranking) -> Vec<Pen> {
    let mut pens = vec![Pen { colour: crowd_colour(theme), width: CROWD_WIDTH }; ranking.order.len()];
    let featured = ranking.featured();
    let likest_accent = theme.categories.iter().min_by_key(|colour| colour.distance(theme.accent));
    let mut others = theme.categories.iter().filter(|&colour| Some(colour) != likest_accent).cycle();
    for (rank, &index) in featured.iter().enumerate() {
        pens[index] = match rank {
            0 => Pen { colour: theme.accent, width: ACCENT_WIDTH },
            2.. if rank + 1 == featured.len() => Pen { colour: theme.ink, width: WIDTH },
            _ => Pen { colour: others.next().unwrap_or(&theme.muted).mixed(theme.muted, 0.25), width: WIDTH },
        };
    }
    pens
}
