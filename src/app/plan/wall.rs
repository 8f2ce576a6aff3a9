//! A gallery's wall, which is its grid of thumbnails. Each thumbnail, or tile, is a figure without its words.

use std::sync::Arc;

use super::job::Job;
use crate::app::input::CardFigure;
use crate::chess::Case;
use crate::encode::Format;
use crate::figure::{Look, NamedTheme, PageKind, PagePart, ResolvedLook, Theme};
use crate::limits::cost::Cost;
use crate::options::UserText;
use crate::request::ResolvedRequest;
use crate::scene::Output;
use crate::text::parse::Choice;

/// A tile is laid out for about this many pixels a side, and is shown a little smaller.
const SIDE: u32 = 240;

/// Tiles are drawn at this scale for dense screens, if their side before scaling is at most [`MAX_SCALED_SIDE`].
const SCALE: u32 = 2;
const MAX_SCALED_SIDE: u32 = 320;

/// A tile that would be drawn with more pixels than this gets one pixel a square.
const MAX_PIXELS: f64 = 4096.0 * 4096.0;

pub(crate) struct Wall {
    /// Tiles have the figures' theme, whatever the page's, so that a colour means the same in a tile as in its card.
    pub theme: NamedTheme,
    /// This text changes whenever the theme does, so it is part of each tile's key in a card's record.
    pub fingerprint: String,
}

pub(crate) struct Tile {
    pub request: ResolvedRequest,
    /// This is only the cost of drawing, since the tile shares its figure's analysis.
    pub cost: Cost,
}

impl Wall {
    pub(super) fn new(NamedTheme { name, theme }: &NamedTheme) -> Self {
        let mut theme = Theme::clone(theme);
        theme.is_transparent = false;
        Self { fingerprint: format!("{theme:?}"), theme: NamedTheme { name: name.clone(), theme: Arc::new(theme) } }
    }

    pub fn file_name(figure: &str) -> String {
        format!("wall-{figure}.png")
    }

    /// Returns whether a tile could have this name.
    pub fn is_file_name(name: &str) -> bool {
        let figure = name.strip_prefix("wall-").and_then(|rest| rest.strip_suffix(".png"));
        figure.is_some_and(|figure| figure.parse::<CardFigure>().is_ok_and(|parsed| parsed.name() == figure))
    }

    /// Returns `None` if a picture of the case would be over a limit, which can happen to a figure that is only data.
    pub(super) fn tile(&self, job: &Job, case: &Case) -> Option<Tile> {
        if !job.request.kind().outputs().has(Output::Still) {
            return None;
        }
        let look = tile_look(&job.request, case);
        let mut request = job.request.in_plain_look(look.clone(), &self.theme);
        // A figure may draw far more than its board, as `exits` does for a long leap.
        if look.bare && !request.picture_size(Output::Still).is_ok_and(|size| size.pixels() <= MAX_PIXELS) {
            request = job.request.in_plain_look(Look { cell: Some(1), scale: 1, ..look }, &self.theme);
        }
        let memory = request.admit(&[Format::Png]).ok()?.memory();
        let operations = request.writing_cost(Format::Png).ok()?.operations;
        Some(Tile { request, cost: Cost::new(operations, 0.0, memory) })
    }
}

/// Returns the look of a tile, which keeps only the orientation and coordinates of the author's look.
fn tile_look(request: &ResolvedRequest, case: &Case) -> Look {
    let ResolvedLook { origin, flip, coords, .. } = *request.look();
    // The page describes the tile, so the figure need not work out what to say.
    let alt = Some(UserText::new(request.kind().name));
    let look = Look { origin, flip, coords, alt, scale: SCALE, ..Look::default() };
    if request.kind().page < PageKind::Panels {
        let hide = PagePart::WORDS.iter().map(|&(part, _)| part).filter(|&part| part != PagePart::Grid).collect();
        return Look { hide, width: Some(SIDE.into()), height: Some(SIDE.into()), ..look };
    }
    let board_side = case.board().longer_side();
    let cell = ((SIDE + board_side / 2) / board_side).max(1);
    let scale = if board_side * cell <= MAX_SCALED_SIDE { SCALE } else { 1 };
    Look { bare: true, cell: Some(cell), scale, ..look }
}
