//! What stands in the squares of a reachability grid: the moves that each needs, or an empty box until it is reached.

use super::frame::Frame;
use crate::chess::Square;
use crate::figure::layout::View;
use crate::figure::style::{Labels, PagePart, Size, sizes};
use crate::scene::{Colour, Font, Mark, Outline, Point};

/// The numbers of one board.
#[derive(Clone, Copy)]
pub(super) struct Numbers<'a> {
    /// The font of the squares on which no path stops.
    pub font: Option<Font<'a>>,
    /// The font of the stops of the path in the accent colour, and of bold other paths. These keep their numbers in
    /// squares that are too crowded for the rest.
    pub font_of_path: Option<Font<'a>>,
    /// The font of the stops of thin or faint other paths.
    pub font_of_others: Option<Font<'a>>,
    /// Paths are drawn over the squares, so the numbers are smaller and fainter.
    is_under_paths: bool,
}

impl<'a> Numbers<'a> {
    pub fn new(view: &View<'a>, depth: u32, is_under_paths: bool) -> Self {
        /// In smaller squares, numbers would leave no room for the lines between them.
        const MIN_CELL_UNDER_PATHS: Size = Size(26.0);
        const QUIET_SHARE: f32 = 0.6;
        let is_crowded = is_under_paths
            && view.style.look.labels == Labels::Auto
            && view.cell < view.style.length(MIN_CELL_UNDER_PATHS);
        let font_of_path = view.label_font(&depth.to_string());
        let font_of_others = font_of_path.filter(|_| !is_crowded);
        let quiet = |font: Font<'a>| {
            let regular = view.style.regular(sizes::TICK);
            regular.sized(regular.size.max(font.size * QUIET_SHARE).min(font.size))
        };
        let font = if is_under_paths { font_of_others.map(quiet) } else { font_of_others };
        Self { font, font_of_path, font_of_others, is_under_paths }
    }

    /// Leaves the squares empty, since several paths would be lost among their numbers.
    pub fn on_paths_only(self) -> Self {
        Self { font: None, ..self }
    }

    /// Draws one frame's numbers. Each of the `reached` squares comes with its distance and its colour.
    ///
    /// A stop of a path has its own number, and gets none here.
    /// Squares that a later frame reaches are empty boxes, since the key keeps the unreached colour for those that are
    /// never reached.
    pub fn mark(
        self,
        view: &View<'_>,
        frame: Frame,
        reached: impl Iterator<Item = (Square, u32, Colour)>,
        is_stop: impl Fn(Square) -> bool,
    ) -> Mark<'static> {
        let theme = view.style.theme;
        if self.font.is_none() && !view.has_large_cells() {
            // Tiny squares share one box, unless something else shows where the board ends.
            let is_boxed = !frame.is_last && !view.has_outline() && !view.board.is_window();
            return if is_boxed { Mark::frame(view.area.grown(1.0), 1.0, theme.rule) } else { Mark::NOTHING };
        }
        let empty_box = empty_box(view);
        // Where the knight is shown, it stands in place of the start's 0.
        let min_labelled_distance = u32::from(view.style.look.shows(PagePart::Start));
        // Each square keeps its index in the list, so that frames differ only where they must.
        let content = |(square, distance, fill): (Square, u32, Colour)| match self.font {
            _ if distance > frame.moves => Mark::filled(empty_box.clone(), view.cell_area(square).corner(), theme.rule),
            Some(font) if distance >= min_labelled_distance && !is_stop(square) => {
                let ink = if self.is_under_paths { theme.muted.legible_on(fill) } else { theme.ink_on(fill) };
                view.label_in(square, &distance.to_string(), font, ink)
            }
            _ => Mark::NOTHING,
        };
        Mark::Group(None, reached.map(content).collect())
    }
}

/// Returns a hairline box just inside the lines between squares, measured from a square's corner.
fn empty_box(view: &View<'_>) -> Outline {
    // A shape's outline is wider than those lines.
    let min_inset = if view.has_outline() { view.style.pixels(sizes::LINE) } else { 0.0 };
    let near = (view.line_width / 2.0).ceil().max(min_inset);
    let far = view.cell - (view.line_width / 2.0).floor().max(min_inset);
    let corners =
        |low: f32, high: f32| [(low, low), (high, low), (high, high), (low, high)].map(|(x, y)| Point::new(x, y));
    let mut hole = corners(near + 1.0, far - 1.0);
    hole.reverse();
    Outline::polygons([corners(near, far), hole])
}
