//! A gallery's wall, which is its grid of thumbnails. Each thumbnail, or tile, is a figure without its words.

use std::sync::Arc;

use super::job::Job;
use crate::chess::Case;
use crate::encode::Format;
use crate::figure::{Look, NamedTheme, PageKind, PagePart, ResolvedLook, Theme};
use crate::limits::cost::Cost;
use crate::options::UserText;
use crate::report::gallery::is_shaded;
use crate::request::ResolvedRequest;
use crate::scene::{Colour, Output};
use crate::text::parse::Choice;

/// A tile is laid out for about this many pixels a side. The page usually shows it at a little over half that.
const SIDE: u32 = 240;

/// Tiles are drawn at this scale for dense screens, if their side before scaling is at most [`MAX_SCALED_SIDE`].
const SCALE: u32 = 2;
const MAX_SCALED_SIDE: u32 = 320;

/// A tile that would be drawn with more pixels than this gets one pixel a square. A card's added still is left out.
pub(super) const MAX_PIXELS: f64 = 4096.0 * 4096.0;

/// Unreached squares are this opaque. On a light page and on a dark one, their shade then lies between the page's and
/// that of the blocked squares.
const UNREACHED_OPACITY: f32 = 0.16;

pub(crate) struct Wall {
    /// The tile of a figure that is not [`is_shaded`] has the figures' theme, and is opaque.
    pub theme: NamedTheme,
    /// A shaded board's tile has the same colours on a clear ground, so that one file suits a light page and a dark.
    pub shaded_theme: NamedTheme,
    /// This text changes whenever the theme does, so it is part of each tile's key in a card's record.
    pub fingerprint: String,
}

/// A picture that the gallery adds for its page: a tile, or an open card's still.
pub(crate) struct AddedPicture {
    pub request: ResolvedRequest,
    /// This is only the cost of drawing, since the picture shares its figure's analysis.
    pub cost: Cost,
}

impl Wall {
    pub(super) fn new(NamedTheme { name, theme }: &NamedTheme) -> Self {
        let mut theme = Theme::clone(theme);
        theme.is_transparent = false;
        let shaded = on_clear_ground(&theme);
        let fingerprint = format!("{theme:?} {shaded:?}");
        let [theme, shaded_theme] =
            [theme, shaded].map(|theme| NamedTheme { name: name.clone(), theme: Arc::new(theme) });
        Self { theme, shaded_theme, fingerprint }
    }

    pub fn file_name(figure: &str) -> String {
        format!("wall-{figure}.png")
    }

    /// Returns `None` if a picture of the case would be over a limit, which can happen to a figure that is only data.
    pub(super) fn tile(&self, figure: &str, job: &Job, case: &Case) -> Option<AddedPicture> {
        if !job.request.kind().outputs().has(Output::Still) {
            return None;
        }
        let look = tile_look(&job.request, case);
        let theme = if is_shaded(figure) { &self.shaded_theme } else { &self.theme };
        let mut request = job.request.in_plain_look(look.clone(), theme);
        // A figure may draw far more than its board, as `exits` does for a long leap.
        if look.bare && !request.picture_size(Output::Still).is_ok_and(|size| size.pixels() <= MAX_PIXELS) {
            request = job.request.in_plain_look(Look { cell: Some(1), scale: 1, ..look }, theme);
        }
        let memory = request.admit(&[Format::Png]).ok()?.memory();
        let operations = request.writing_cost(Format::Png).ok()?.operations;
        Some(AddedPicture { request, cost: Cost::new(operations, 0.0, memory) })
    }
}

/// Returns a theme that looks the same over its own background, but lets another show through. A background of the
/// author's own stays, since the page never has that colour.
fn on_clear_ground(theme: &Theme) -> Theme {
    let mut clear = theme.clone();
    if [Theme::light(), Theme::dark()].iter().any(|built_in| built_in.background == theme.background) {
        clear.is_transparent = true;
        clear.unreached = translucent(theme.unreached, theme.background).unwrap_or(theme.unreached);
    }
    clear
}

/// Returns the translucent colour that gives `colour` over `ground`, or `None` if the two are too far apart.
fn translucent(colour: Colour, ground: Colour) -> Option<Colour> {
    let mut rgb = [0; 3];
    for (channel, (wanted, under)) in rgb.iter_mut().zip(colour.rgb.into_iter().zip(ground.rgb)) {
        // Blending gives wanted = under + opacity · (exact − under), which is solved here for `exact`.
        let exact = f32::from(under) + (f32::from(wanted) - f32::from(under)) / UNREACHED_OPACITY;
        *channel = u8::try_from(exact.round() as i32).ok()?;
    }
    Some(Colour::opaque(rgb).with_opacity(UNREACHED_OPACITY))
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
    // A square gets the whole number of pixels that brings the board nearest to `SIDE`.
    let cell = ((SIDE + board_side / 2) / board_side).max(1);
    let scale = if board_side * cell <= MAX_SCALED_SIDE { SCALE } else { 1 };
    Look { bare: true, cell: Some(cell), scale, ..look }
}
