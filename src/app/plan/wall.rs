//! The tiles of a gallery's wall: each figure without its words.

use super::job::Job;
use crate::app::input::CardFigure;
use crate::chess::Case;
use crate::cost::Cost;
use crate::encode::Format;
use crate::figure::{Look, PageKind, PagePart, Theme};
use crate::options::Title;
use crate::parse::Choice;
use crate::request::Request;
use crate::scene::Output;

/// About the side that a tile is laid out for, in pixels. It is shown a little smaller.
const SIDE: u32 = 240;

/// Lines are drawn at this scale, for dense screens, unless the board has so many squares that it is large already.
const SCALE: u32 = 2;
const LONGEST_SCALED: u32 = 320;

/// In nanoseconds. A tile that would take longer gets one pixel a square.
const MOST_ROOMY_WORK: f64 = 1e8;

pub(crate) struct Wall {
    /// The figures' own, whatever the page's, so that a colour means the same in a tile as in the card that it opens.
    pub theme: Theme,
    /// All that there is to know of the colours, for the keys of a card's record.
    pub fingerprint: String,
}

pub(crate) struct Tile {
    pub request: Request,
    /// Of drawing it. The analysis is its figure's.
    pub cost: Cost,
}

impl Wall {
    pub(super) fn new(theme: &Theme) -> Self {
        let mut theme = theme.clone();
        theme.see_through = false;
        Self { fingerprint: format!("{theme:?}"), theme }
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
        if !job.request.kind.outputs().has(Output::Still) {
            return None;
        }
        let mut request = job.request.with_look(tile_look(&job.request, case, &self.theme));
        // A figure may draw far more than its board, as `exits` does for a long leap.
        if request.look.bare && !request.writing_cost(Format::Png).is_ok_and(|cost| cost.work <= MOST_ROOMY_WORK) {
            request.look.cell = Some(1);
            request.look.scale = 1;
        }
        let memory = request.admit(&[Format::Png]).ok()?.memory();
        let work = request.writing_cost(Format::Png).ok()?.work;
        Some(Tile { request, cost: Cost::new(work, 0.0, memory) })
    }
}

/// Of the author's look, only the way up is kept.
fn tile_look(request: &Request, case: &Case, theme: &Theme) -> Look {
    let Look { origin, flip, coords, delay, .. } = request.look;
    // The page describes the tile, so the figure need not work out what to say.
    let alt = Some(Title::new(request.kind.name));
    let look = Look { theme: theme.clone(), origin, flip, coords, delay, alt, scale: SCALE, ..Look::default() };
    if request.kind.page < PageKind::Panels {
        let hide = PagePart::WORDS.iter().map(|&(part, _)| part).filter(|&part| part != PagePart::Grid).collect();
        return Look { hide, width: Some(SIDE.into()), height: Some(SIDE.into()), ..look };
    }
    let squares = case.board().longer_side();
    let cell = ((SIDE + squares / 2) / squares).max(1);
    let scale = if squares * cell <= LONGEST_SCALED { SCALE } else { 1 };
    Look { bare: true, cell: Some(cell), scale, ..look }
}
