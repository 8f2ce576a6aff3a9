//! The choice of the grid and the key's place that suit the page, and the refusal when none does.

use super::content::{Content, Words};
use super::grid::{Fitter, Grid};
use super::legend::Legend;
use super::place::Place;
use super::rows::row_heading_width;
use super::typesetter::{Composition, Typesetter};
use super::vocabulary::Vocabulary;
use crate::error::{Error, Result};
use crate::figure::style::{Length, ResolvedLook, Style, is_page_sized, look, sizes};
use crate::scene::Point;

/// Everything that the layout decides about a page.
pub(super) struct Arrangement {
    page_width: f32,
    grid: Grid,
    is_key_beside: bool,
}

pub(super) struct Arranger<'c, 'a> {
    style: Style<'a>,
    content: &'c Content<'a>,
    fitter: Fitter<'c>,
    /// The width of the ticks and the rows' headings, which hang in the left margin.
    overhang: f32,
}

impl<'c, 'a> Arranger<'c, 'a> {
    pub fn new(content: &'c Content<'a>) -> Self {
        let style = content.style;
        let fitter = Fitter::new(style, &content.panels);
        Self { style, content, overhang: fitter.overhang() + row_heading_width(style), fitter }
    }

    pub fn choose(&self) -> Result<Arrangement> {
        let look = self.style.look;
        let column_counts = self.fitter.column_counts();
        let min_width = column_counts.iter().map(|&columns| self.min_page_width(columns)).fold(f32::MAX, f32::min);
        let page_width = match look.width {
            Some(width) => width.whole_pixels(),
            None if min_width <= sizes::PAGE_WIDTH => sizes::PAGE_WIDTH,
            // Panels that are too large for the default page anyway are set out about square.
            None => {
                let columns_for_square = (column_counts.len() as f32).sqrt().ceil() as usize;
                round_up_to_even(self.min_page_width(column_counts[columns_for_square - 1]))
            }
        };
        self.best(&column_counts, page_width).ok_or_else(|| {
            let width = page_width.max(min_width);
            too_small(look, Point::new(width, self.min_page_height(&column_counts, width)))
        })
    }

    pub fn has_room_for_labels(&self, arrangement: &Arrangement) -> bool {
        self.content.trial_placement(self.trial_places(arrangement)).has_room_for_labels()
    }

    /// Returns the page's words and places, centred in its margins, and its size.
    pub fn compose(&self, arrangement: &Arrangement, vocabulary: &Vocabulary<'_>) -> (Composition, Point) {
        let look = self.style.look;
        let mut composition = self.typeset(arrangement, vocabulary);
        let (left, margin) = self.margins(arrangement.page_width);
        let used = composition.size();
        let height = look.height.map_or(round_up_to_even(used.y + 2.0 * margin), Length::whole_pixels);
        let page = Point::new(arrangement.page_width, height);
        let spare =
            if is_page_sized(look) { page - used - Point::new(left + margin, 2.0 * margin) } else { Point::ZERO };
        let half = |spare: f32| (spare / 2.0).floor().max(0.0);
        composition.shift(Point::new(left + half(spare.x), margin + half(spare.y)));
        (composition, page)
    }

    fn best(&self, column_counts: &[usize], page_width: f32) -> Option<Arrangement> {
        let width = self.text_width(page_width);
        if width < self.style.pixels(sizes::MIN_COLUMN) {
            return None;
        }
        let has_height = self.style.look.height.is_some();
        let badness = |Arrangement { grid, .. }: &Arrangement| {
            if has_height { -grid.cells.iter().sum::<f32>() } else { self.fitter.badness(grid, width) }
        };
        let candidates = column_counts.iter().filter_map(|&columns| self.largest(columns, page_width, width, false));
        let below = candidates.min_by(|first, second| badness(first).total_cmp(&badness(second)));
        self.with_key_beside(page_width, below.as_ref()).or(below)
    }

    /// Returns the arrangement with the largest panels that fit `room` across, and the page's height if it has one.
    fn largest(&self, columns: usize, page_width: f32, room: f32, is_key_beside: bool) -> Option<Arrangement> {
        let arrangement = |grid: Grid| Arrangement { page_width, grid, is_key_beside };
        let max_height = self.style.look.height.map(Length::whole_pixels);
        let fits_height =
            |grid: &Grid| max_height.is_none_or(|max| self.page_height(&arrangement(grid.clone())) <= max);
        self.fitter.largest(columns, room, fits_height).map(arrangement)
    }

    /// Puts the key beside a lone panel, or returns `None` if that costs a board its numbers or much of its size.
    fn with_key_beside(&self, page_width: f32, below: Option<&Arrangement>) -> Option<Arrangement> {
        const MIN_SHARE_OF_SIZE: f32 = 0.68;
        const MIN_HEIGHT_PER_WIDTH: f32 = 0.6;
        let look = self.style.look;
        let [panel] = &self.content.panels[..] else { return None };
        let key_width = self.style.pixels(sizes::KEY_COLUMN);
        let room = self.text_width(page_width) - key_width - self.style.pixels(sizes::KEY_GAP);
        if panel.is_plot() || look.is_table() || room < key_width {
            return None;
        }
        let beside = self.largest(1, page_width, room, true)?;
        if let Some(below) = below {
            let loses_labels = self.fitter.unlabelled_share(&beside.grid) > self.fitter.unlabelled_share(&below.grid);
            let is_flat = panel.extent().y < MIN_HEIGHT_PER_WIDTH * panel.extent().x;
            if loses_labels || is_flat || beside.grid.cells[0] < MIN_SHARE_OF_SIZE * below.grid.cells[0] {
                return None;
            }
        }
        let Words { headings, key, .. } = self.words(&beside);
        let has_key_or_notes = !key.is_empty() || !headings.notes.is_empty();
        (has_key_or_notes && (!key.stays_below || look.height.is_some())).then_some(beside)
    }

    /// Returns the left margin, in which ticks hang, and then the margin of the other three sides.
    fn margins(&self, page_width: f32) -> (f32, f32) {
        let narrow = self.style.pixels(sizes::NARROW_MARGIN);
        let is_narrow = page_width < self.style.length(sizes::NARROW_PAGE);
        let margin = if is_narrow { narrow } else { self.style.pixels(sizes::MARGIN) };
        let beside_ticks = (margin * 0.75).round().max(narrow);
        (margin.max(beside_ticks + self.overhang), margin)
    }

    /// Returns the width between the margins.
    fn text_width(&self, page_width: f32) -> f32 {
        let (left, right) = self.margins(page_width);
        page_width - left - right
    }

    fn min_page_width(&self, columns: usize) -> f32 {
        let width = self.fitter.smallest(columns).width.max(self.style.pixels(sizes::MIN_COLUMN));
        let with_margins_of = |page_width: f32| width + self.margins(page_width).0 + self.margins(page_width).1;
        // Margins depend on the page's width, so the narrowest are added first, and then those of the resulting page.
        with_margins_of(with_margins_of(0.0))
    }

    fn min_page_height(&self, column_counts: &[usize], page_width: f32) -> f32 {
        let grids = column_counts.iter().map(|&columns| self.fitter.smallest(columns));
        grids
            .filter(|grid| grid.width <= self.text_width(page_width))
            .map(|grid| self.page_height(&Arrangement { page_width, grid, is_key_beside: false }))
            .fold(f32::MAX, f32::min)
            .ceil()
    }

    fn page_height(&self, arrangement: &Arrangement) -> f32 {
        let (_, margin) = self.margins(arrangement.page_width);
        self.typeset(arrangement, &Vocabulary::new(self.style.look)).size().y + 2.0 * margin
    }

    /// Returns a place of the right size for each panel, with its corner at the origin.
    fn trial_places(&self, Arrangement { page_width, grid, .. }: &Arrangement) -> Vec<Place> {
        let width = self.text_width(*page_width);
        grid.filled_slots().map(|slot| self.fitter.place(grid, slot, Point::ZERO, width)).collect()
    }

    fn words(&self, arrangement: &Arrangement) -> Words {
        self.content.words(self.trial_places(arrangement))
    }

    fn typeset(&self, arrangement: &Arrangement, vocabulary: &Vocabulary<'_>) -> Composition {
        let typesetter = Typesetter {
            style: self.style,
            legend: Legend { style: self.style, vocabulary },
            fitter: &self.fitter,
            grid: &arrangement.grid,
            width: self.text_width(arrangement.page_width),
            is_key_beside: arrangement.is_key_beside,
        };
        typesetter.set(self.words(arrangement))
    }
}

/// Video encoders demand even sides.
fn round_up_to_even(length: f32) -> f32 {
    (length / 2.0).ceil() * 2.0
}

pub(super) fn too_small(look: &ResolvedLook, needed: Point) -> Error {
    let width = look.width.filter(|width| width.whole_pixels() < needed.x);
    let (flag, given, min) = match (width, look.height) {
        (Some(width), _) => (&look::WIDTH, width.to_string(), needed.x),
        (None, height) => (&look::HEIGHT, height.map(|height| height.to_string()).unwrap_or_default(), needed.y),
    };
    let mut hint = format!("use `{flag} {min}`");
    if width.is_some() && look.height.is_some_and(|height| height.whole_pixels() < needed.y) {
        hint += &format!(" and `--height {}`", needed.y);
    }
    flag.refusal(
        format!("the figure cannot fit `{flag} {given}`"),
        format!("{hint} or more; or show less, or lower `--cell` or `--font-size`"),
    )
}
