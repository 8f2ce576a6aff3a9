//! The tiles of a gallery's wall: each figure without its words.

use std::sync::Arc;

use super::job::Job;
use crate::app::input::CardFigure;
use crate::chess::Case;
use crate::encode::Format;
use crate::figure::{Look, NamedTheme, PageKind, PagePart, ResolvedLook, Theme};
use crate::limits::cost::Cost;
use crate::options::Title;
use crate::request::ResolvedRequest;
use crate::scene::Output;
use crate::text::parse::Choice;

/// About the side that a tile is laid out for, in pixels. It is shown a little smaller.
const SIDE: u32 = 240;

/// Lines are drawn at this scale, for dense screens, unless the board has so many squares that it is large already.
const SCALE: u32 = 2;
const LONGEST_SCALED: u32 = 320;

/// A tile that would be drawn with more pixels than this gets one pixel a square.
const MAX_ROOMY_PIXELS: f64 = 4096.0 * 4096.0;

pub(crate) struct Wall {
    /// The figures' own, whatever the page's, so that a colour means the same in a tile as in the card that it opens.
    pub theme: NamedTheme,
    /// All that there is to know of the colours, for the keys of a card's record.
    pub fingerprint: String,
}

pub(crate) struct Tile {
    pub request: ResolvedRequest,
    /// Of drawing it. The analysis is its figure's.
    pub cost: Cost,
}

impl Wall {
    pub(super) fn new(NamedTheme { name, theme }: &NamedTheme) -> Self {
        let mut theme = Theme::clone(theme);
        theme.see_through = false;
        Self { fingerprint: format!("{theme:?}"), theme: NamedTheme { name: name.clone(), theme: Arc::new(theme) } }
    }

    pub fn file_name(figure: &str) -> String {
        format!("wall-{figure}.png")
    }

    /// Whether a tile could have this name.
    pub fn is_file_name(name: &str) -> bool {
        let figure = name.strip_prefix("wall-").and_then(|rest| rest.strip_suffix(".png"));
        figure.is_some_and(|figure| figure.parse::<CardFigure>().is_ok_and(|parsed| parsed.name() == figure))
    }

    /// There is none if a picture of the case would pass a limit, as its numbers alone may not.
    pub(super) fn tile(&self, job: &Job, case: &Case) -> Option<Tile> {
        if !job.request.kind().outputs().has(Output::Still) {
            return None;
        }
        let look = tile_look(&job.request, case);
        let mut request = job.request.in_plain_look(look.clone(), &self.theme);
        // A figure may draw far more than its board, as `exits` does for a long leap.
        if look.bare && !request.picture_size(Output::Still).is_ok_and(|size| size.pixels() <= MAX_ROOMY_PIXELS) {
            request = job.request.in_plain_look(Look { cell: Some(1), scale: 1, ..look }, &self.theme);
        }
        let memory = request.admit(&[Format::Png]).ok()?.memory();
        let work = request.writing_cost(Format::Png).ok()?.operations;
        Some(Tile { request, cost: Cost::new(work, 0.0, memory) })
    }
}

/// Of the author's look, only the way up is kept.
fn tile_look(request: &ResolvedRequest, case: &Case) -> Look {
    let ResolvedLook { origin, flip, coords, .. } = *request.look();
    // The page describes the tile, so the figure need not work out what to say.
    let alt = Some(Title::new(request.kind().name));
    let look = Look { origin, flip, coords, alt, scale: SCALE, ..Look::default() };
    if request.kind().page < PageKind::Panels {
        let hide = PagePart::WORDS.iter().map(|&(part, _)| part).filter(|&part| part != PagePart::Grid).collect();
        return Look { hide, width: Some(SIDE.into()), height: Some(SIDE.into()), ..look };
    }
    let squares = case.board().longer_side();
    let cell = ((SIDE + squares / 2) / squares).max(1);
    let scale = if squares * cell <= LONGEST_SCALED { SCALE } else { 1 };
    Look { bare: true, cell: Some(cell), scale, ..look }
}
