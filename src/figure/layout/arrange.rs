//! The choice of the grid and the key's place that suit the page, and the refusal when none does.

use super::content::{Content, Words};
use super::grid::{Fitter, PanelGrid};
use super::insets::plan::InsetPlan;
use super::insets::setter::InsetSetter;
use super::legend::{Legend, key_room};
use super::margins::Margins;
use super::place::Place;
use super::typesetter::{Composition, Typesetter};
use super::vocabulary::Vocabulary;
use crate::error::{Error, Result};
use crate::figure::style::{Length, ResolvedLook, Style, is_page_sized, look, sizes};
use crate::scene::Point;

/// Everything that the layout decides about a page.
pub(super) struct Arrangement {
    page_width: f32,
    grid: PanelGrid,
    is_key_beside: bool,
    pub plan: InsetPlan,
}

pub(super) struct Arranger<'c, 'a> {
    style: Style<'a>,
    content: &'c Content<'a>,
    fitter: Fitter<'c>,
    margins: Margins<'a>,
}

impl<'c, 'a> Arranger<'c, 'a> {
    pub fn new(content: &'c Content<'a>) -> Self {
        let style = content.style;
        let fitter = Fitter::new(style, &content.panels, !content.insets.is_empty());
        let widths = fitter.column_counts().into_iter().map(|columns| fitter.min_text_width(columns));
        let margins = Margins { style, overhang: fitter.overhang(), min_text_width: widths.fold(f32::MAX, f32::min) };
        Self { style, content, fitter, margins }
    }

    pub fn choose(&self) -> Result<Arrangement> {
        let look = self.style.look;
        let column_counts = self.fitter.column_counts();
        let min_width = self.margins.min_page_width();
        let page_width = match look.width {
            Some(width) => width.whole_pixels(),
            None if min_width <= sizes::PAGE_WIDTH => sizes::PAGE_WIDTH,
            // Panels that are too large for the default page widen it: to √n columns for n panels, or to the one count
            // that `--columns` or a table fixes. That root is at most four, since at most 16 counts are listed.
            None => {
                let columns_for_square = (column_counts.len() as f32).sqrt().ceil() as usize;
                round_up_to_even(self.min_page_width(column_counts[columns_for_square - 1]))
            }
        };
        let plain = self.best(&column_counts, page_width).ok_or_else(|| {
            let width = page_width.max(min_width);
            too_small(look, Point::new(width, self.min_page_height(&column_counts, width)))
        })?;
        let arrangement = self.with_insets(&plain).unwrap_or(plain);
        Ok(self.widened_for_insets(&arrangement).unwrap_or(arrangement))
    }

    /// Adds a column to a page of free size whose lone board cannot shrink, if that makes room for more insets.
    fn widened_for_insets(&self, Arrangement { page_width, grid, plan, .. }: &Arrangement) -> Option<Arrangement> {
        let look = self.style.look;
        let is_free = look.width.is_none() && look.height.is_none() && look.cell.is_none();
        let cannot_shrink = self.content.panels.len() == 1 && grid.cells == self.fitter.smallest(1).cells;
        let wider = round_up_to_even(self.min_page_width(1) + self.inset_column_widths()[0]);
        if !is_free || !cannot_shrink || wider <= *page_width {
            return None;
        }
        let requested = InsetPlan::requested(&self.content.insets);
        let plain = Arrangement { page_width: wider, grid: grid.clone(), is_key_beside: false, plan: requested };
        let gains = |other: &InsetPlan| !other.beside.is_empty() && other.shown().count() > plan.shown().count();
        self.with_insets(&plain).filter(|widened| gains(&widened.plan))
    }

    /// Returns the widths that a column of insets and its gap may have, best first.
    fn inset_column_widths(&self) -> [f32; sizes::INSET_COLUMNS.len()] {
        sizes::INSET_COLUMNS.map(|column| self.style.pixels(column) + self.style.pixels(sizes::KEY_GAP))
    }

    /// Returns the best arrangement with insets that keeps the main panel large and the page short, if there is one.
    /// `plain` has only the insets that the author asked for.
    fn with_insets(&self, plain: &Arrangement) -> Option<Arrangement> {
        const MAX_HEIGHT_PER_WIDTH: f32 = 1.3;
        /// A board that has widened the page cannot shrink to make room, so the page grows.
        const MAX_WIDENED_HEIGHT_PER_WIDTH: f32 = 1.65;
        /// On a phone a reader scrolls anyway.
        const MAX_NARROW_HEIGHT_PER_WIDTH: f32 = 2.8;
        /// Insets must not take a huge picture over a limit, or make it slower to write.
        const MAX_PIXELS: f32 = 60e6;
        let (style, look) = (self.style, self.style.look);
        let Arrangement { page_width, ref grid, .. } = *plain;
        let is_wide = self.margins.text_width(page_width) >= style.length(sizes::MIN_WIDTH_FOR_SIDE_INSETS);
        let height_per_width = match look.width {
            _ if !is_wide => MAX_NARROW_HEIGHT_PER_WIDTH,
            None if page_width > sizes::PAGE_WIDTH => MAX_WIDENED_HEIGHT_PER_WIDTH,
            _ => MAX_HEIGHT_PER_WIDTH,
        };
        let max_height = look.height.map_or(page_width * height_per_width, Length::whole_pixels);
        let pixels = page_width * max_height * look.scale as f32 * look.scale as f32;
        if self.content.insets.is_empty() || pixels > MAX_PIXELS {
            return None;
        }
        let is_lone_panel = self.content.lone_panel().is_some();
        let has_title = !self.words(plain).headings.title.is_empty();
        // Beside panels that cannot take half the page, an inset would be as large as what it explains.
        let is_small = grid.width.max(self.fitter.main_side(grid)) < page_width / 2.0;
        if is_small && plain.plan.below.is_empty() && self.content.panels.iter().all(|panel| !panel.is_plot()) {
            return None;
        }
        if let Some(compact) = self.with_compact_row(plain).filter(|compact| self.holds_insets(compact, max_height)) {
            return Some(compact);
        }
        let plans = InsetPlan::candidates(&self.content.insets, is_wide && has_title, is_wide && is_lone_panel);
        // A narrow page's main panel is small already, so it gives up nothing unless the page has a fixed height.
        let may_shrink = is_wide || look.height.is_some();
        let min_side = self.fitter.main_side(grid).min(if may_shrink { page_width / 2.0 } else { f32::MAX });
        plans.into_iter().find_map(|plan| {
            let fits = |arrangement: &Arrangement| {
                self.fitter.main_side(&arrangement.grid) >= min_side
                    && self.fitter.unlabelled_share(&arrangement.grid) <= self.fitter.unlabelled_share(grid)
                    && self.holds_insets(arrangement, max_height)
            };
            self.side_columns(&plan).into_iter().find_map(|column| {
                let room = self.margins.text_width(page_width) - column;
                let arrangement = |grid: PanelGrid| self.arrangement_with(&plan, page_width, grid);
                let largest = self.fitter.largest(grid.columns.len(), room, |grid| fits(&arrangement(grid.clone())));
                // The search may step over the plain grid, which is the only one that fits if the panels cannot shrink.
                let unshrunk = || (grid.width <= room).then(|| arrangement(grid.clone())).filter(fits);
                largest.map(arrangement).or_else(unshrunk)
            })
        })
    }

    /// Leaves a board of tiny squares its whole size, where a column of insets would take a pixel from each square.
    fn with_compact_row(&self, plain: &Arrangement) -> Option<Arrangement> {
        const MAX_TINY_CELL: f32 = 6.0;
        let Arrangement { page_width, ref grid, .. } = *plain;
        let column = self.inset_column_widths()[0];
        let would_shrink = grid.cells[0] <= MAX_TINY_CELL && grid.width + column > self.margins.text_width(page_width);
        let plan = InsetPlan::compact(&self.content.insets).filter(|_| would_shrink)?;
        Some(Arrangement { page_width, grid: grid.clone(), is_key_beside: false, plan })
    }

    /// Lists the widths that the column of insets beside the main panel may take from it, best first.
    fn side_columns(&self, plan: &InsetPlan) -> Vec<f32> {
        if plan.beside.is_empty() { vec![0.0] } else { self.inset_column_widths().to_vec() }
    }

    /// The key stands beside a lone panel that leaves room for it, if no inset does.
    fn arrangement_with(&self, plan: &InsetPlan, page_width: f32, grid: PanelGrid) -> Arrangement {
        let fits = grid.width + key_room(self.style) <= self.margins.text_width(page_width);
        let mut arrangement = Arrangement { page_width, grid, is_key_beside: false, plan: plan.clone() };
        if fits && plan.beside.is_empty() && self.content.lone_panel().is_some() {
            let Words { key, .. } = self.words(&arrangement);
            arrangement.is_key_beside = key.scale.is_some() && !key.stays_below;
        }
        arrangement
    }

    fn holds_insets(&self, arrangement: &Arrangement, max_height: f32) -> bool {
        let composition = self.typeset(arrangement, &Vocabulary::new(self.style.look));
        let (_, margin) = self.margins.at(arrangement.page_width);
        !composition.insets.is_cramped && composition.size().y + 2.0 * margin <= max_height
    }

    pub fn has_room_for_labels(&self, arrangement: &Arrangement) -> bool {
        self.content.trial_placement(self.trial_places(arrangement)).has_room_for_labels()
    }

    /// Returns the page's words and places, centred in its margins, and its size.
    pub fn compose(&self, arrangement: &Arrangement, vocabulary: &Vocabulary<'_>) -> (Composition, Point) {
        let look = self.style.look;
        let mut composition = self.typeset(arrangement, vocabulary);
        let (left, margin) = self.margins.at(arrangement.page_width);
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
        let width = self.margins.text_width(page_width);
        if width < self.style.pixels(sizes::MIN_COLUMN) {
            return None;
        }
        let has_height = self.style.look.height.is_some();
        let badness = |Arrangement { grid, .. }: &Arrangement| {
            if has_height { -grid.cells.iter().sum::<f32>() } else { self.fitter.badness(grid, width) }
        };
        let is_key_beside = false;
        let candidates =
            column_counts.iter().filter_map(|&columns| self.largest(columns, page_width, width, is_key_beside));
        let below = candidates.min_by(|first, second| badness(first).total_cmp(&badness(second)));
        self.with_key_beside(page_width, below.as_ref()).or(below)
    }

    /// Returns the arrangement with the largest panels that fit `room` across, and the page's height if it has one.
    fn largest(&self, columns: usize, page_width: f32, room: f32, is_key_beside: bool) -> Option<Arrangement> {
        let plan = InsetPlan::requested(&self.content.insets);
        let arrangement = |grid: PanelGrid| Arrangement { page_width, grid, is_key_beside, plan: plan.clone() };
        let max_height = self.style.look.height.map(Length::whole_pixels);
        let fits_height =
            |grid: &PanelGrid| max_height.is_none_or(|max| self.page_height(&arrangement(grid.clone())) <= max);
        self.fitter.largest(columns, room, fits_height).map(arrangement)
    }

    /// Puts the key beside a lone panel, or returns `None` if that costs a board its numbers or much of its size.
    fn with_key_beside(&self, page_width: f32, below: Option<&Arrangement>) -> Option<Arrangement> {
        const MIN_SHARE_OF_SIZE: f32 = 0.68;
        const MIN_HEIGHT_PER_WIDTH: f32 = 0.6;
        let look = self.style.look;
        let panel = self.content.lone_panel()?;
        let room = self.margins.text_width(page_width) - key_room(self.style);
        if room < self.style.pixels(sizes::KEY_COLUMN) {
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

    fn min_page_width(&self, columns: usize) -> f32 {
        self.margins.page_width(self.fitter.min_text_width(columns))
    }

    fn min_page_height(&self, column_counts: &[usize], page_width: f32) -> f32 {
        let grids = column_counts.iter().map(|&columns| self.fitter.smallest(columns));
        let plan = InsetPlan::requested(&self.content.insets);
        grids
            .filter(|grid| grid.width <= self.margins.text_width(page_width))
            .map(|grid| self.page_height(&Arrangement { page_width, grid, is_key_beside: false, plan: plan.clone() }))
            .fold(f32::MAX, f32::min)
            .ceil()
    }

    fn page_height(&self, arrangement: &Arrangement) -> f32 {
        let (_, margin) = self.margins.at(arrangement.page_width);
        self.typeset(arrangement, &Vocabulary::new(self.style.look)).size().y + 2.0 * margin
    }

    fn trial_places(&self, Arrangement { page_width, grid, .. }: &Arrangement) -> Vec<Place> {
        self.fitter.trial_places(grid, self.margins.text_width(*page_width))
    }

    fn words(&self, arrangement: &Arrangement) -> Words {
        self.content.words(self.trial_places(arrangement), &arrangement.plan)
    }

    fn typeset(&self, arrangement: &Arrangement, vocabulary: &Vocabulary<'_>) -> Composition {
        let typesetter = Typesetter {
            style: self.style,
            legend: Legend { style: self.style, vocabulary },
            fitter: &self.fitter,
            grid: &arrangement.grid,
            width: self.margins.text_width(arrangement.page_width),
            is_key_beside: arrangement.is_key_beside,
            is_part: false,
            insets: InsetSetter {
                style: self.style,
                insets: &self.content.insets,
                plan: &arrangement.plan,
                panels: &self.content.panels,
                square_sides: self.fitter.square_sides(&arrangement.grid),
            },
        };
        typesetter.set(self.words(arrangement))
    }
}

/// Video encoders demand even sides.
pub(super) fn round_up_to_even(length: f32) -> f32 {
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
    .needing_width(needed.x.ceil() as u32)
}
