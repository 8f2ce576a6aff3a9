//! The panels' geometry: how large each can be in a given number of columns.
//!
//! Each panel has one length to choose, the side of its cell. See [`Panel::extent`].

use super::board::{axes, tags};
use super::panel::{BoardBody, Body, Panel, Tone};
use super::place::Place;
use super::rows::row_heading_width;
use crate::figure::style::{Labels, PagePart, ResolvedLook, Size, Style, is_page_sized, sizes};
use crate::scene::{Point, Rect};

/// A square's side falls as its board's side to this power. It is under 1, so a denser board gets a wider panel.
const DENSITY_EXPONENT: f32 = 0.45;

/// Boards of up to this many squares a side have squares of at least two pixels, unless the author sets a size.
const MAX_SIDE_FOR_TWO_PIXELS: f32 = 1_024.0;

/// A page reads best when its panels together are about this tall, for their width.
const BEST_HEIGHT_PER_WIDTH: f32 = 0.85;

/// What one panel needs, in pixels.
#[derive(Clone, Copy, Default)]
pub(super) struct Needs {
    pub min_cell: f32,
    /// A smaller cell has no room for its labels.
    pub label_cell: f32,
    pub max_cell: f32,
    /// The room round the body, for its frame or its joined edges.
    pub border: f32,
    /// The room at the body's left, for its ticks.
    tick_width: f32,
}

/// The panels in columns, at one size.
#[derive(Clone)]
pub(super) struct PanelGrid {
    /// The index of the panel in each slot, row by row.
    pub slots: Vec<Option<usize>>,
    /// The side of each panel's cell.
    pub cells: Vec<f32>,
    /// The left and the width of each column. A plot ignores them, and takes the whole width of the page.
    pub columns: Vec<(f32, f32)>,
    pub width: f32,
}

impl PanelGrid {
    /// Returns the index of each slot that has a panel, and the index of that panel.
    pub fn filled_slots(&self) -> impl Iterator<Item = (usize, usize)> {
        self.slots.iter().enumerate().filter_map(|(slot, panel)| Some((slot, (*panel)?)))
    }
}

/// Returns the smallest side of a square that the look allows on a board with this longer side.
pub(super) fn min_cell(look: &ResolvedLook, longer_side: f32, side_for_labels: f32) -> f32 {
    match look.cell {
        Some(cell) => cell as f32,
        None if look.labels == Labels::On && side_for_labels > 0.0 => side_for_labels,
        None if is_page_sized(look) || longer_side > MAX_SIDE_FOR_TWO_PIXELS => 1.0,
        None => 2.0,
    }
}

fn min_panel_width(style: Style<'_>) -> f32 {
    let needs_no_captions = style.look.is_table() && style.look.captions.is_empty();
    style.pixels(if needs_no_captions { sizes::MIN_TABLE_PANEL } else { sizes::MIN_PANEL })
}

/// Returns the panel in each slot, row by row. A table shows each panel twice, at (a,b) and at (b,a).
pub(super) fn slots(look: &ResolvedLook, panels: &[Panel], columns: usize) -> Vec<Option<usize>> {
    if let Some(axes) = &look.table_axes {
        let panel = |a: u32, b: u32| panels.iter().position(|panel| panel.leap == Some((a.max(b), a.min(b))));
        return axes.along.iter().flat_map(|&b| axes.across.iter().map(move |&a| panel(a, b))).collect();
    }
    let mut slots = Vec::new();
    for (index, panel) in panels.iter().enumerate() {
        let starts_a_row = panel.is_plot() || (index > 0 && panels[index - 1].is_plot());
        if starts_a_row {
            slots.resize(slots.len().next_multiple_of(columns), None);
        }
        slots.push(Some(index));
    }
    slots
}

impl Needs {
    fn new(style: Style<'_>, panel: &Panel, frame_room: f32, max_cell: Size) -> Self {
        match &panel.body {
            Body::Board(body) => Self::of_board(style, body, panel.extent(), frame_room, max_cell),
            Body::Square { min_side, max_side } => {
                Self { min_cell: style.pixels(*min_side), max_cell: style.pixels(*max_side), ..Self::default() }
            }
            Body::Plot { height_per_width, min_height } => {
                let min_cell = (style.length(*min_height) / height_per_width).ceil();
                Self { min_cell, max_cell: f32::MAX, ..Self::default() }
            }
        }
    }

    fn of_board(style: Style<'_>, body: &BoardBody, extent: Point, frame_room: f32, max_cell: Size) -> Self {
        let look = style.look;
        let border = body.edge_room(style) + frame_room;
        // Squares that all have names need no coordinates, unless the author asks for them.
        let has_coordinates = look.coords.is_some() || body.axes.is_some() || !body.naming.names_all_of(&body.surface);
        // A table's headings take the place of ticks.
        let has_ticks = has_coordinates && look.shows(PagePart::Axes) && !look.is_table();
        let tick_width = if has_ticks { axes::width_of_ticks(style, body) } else { 0.0 };
        if body.cell.is_scaled {
            let min_cell = min_panel_width(style);
            return Self { min_cell, label_cell: 0.0, max_cell: f32::MAX, border, tick_width };
        }
        let side_for_labels = if look.labels == Labels::Off { 0.0 } else { body.cell.side_for_labels };
        let min_cell = min_cell(look, extent.x.max(extent.y), side_for_labels);
        let label_cell = side_for_labels.max(tags::wanted_cell(style, body));
        let max_cell = if look.cell.is_some() { min_cell } else { style.pixels(max_cell).max(label_cell) };
        Self { min_cell, label_cell, max_cell: max_cell.max(min_cell), border, tick_width }
    }
}

/// Makes the grids that some panels could have.
pub(super) struct Fitter<'a> {
    style: Style<'a>,
    pub panels: &'a [Panel],
    pub needs: Vec<Needs>,
    /// If the panels are alike, only the outer ones need ticks.
    shares_ticks: bool,
}

impl<'a> Fitter<'a> {
    pub fn new(style: Style<'a>, panels: &'a [Panel], has_insets: bool) -> Self {
        let max_cell = if has_insets && panels.len() == 1 { sizes::MAX_CELL_WITH_INSETS } else { sizes::MAX_CELL };
        let has_frames = panels.iter().any(|panel| panel.tone == Tone::Framed);
        let frame_room = if has_frames { style.pixels(sizes::FRAME_ROOM) } else { 0.0 };
        let ticks = |panel: &'a Panel| panel.board().map(|body| (body.board().size(), body.margin, &body.naming));
        Self {
            style,
            panels,
            needs: panels.iter().map(|panel| Needs::new(style, panel, frame_room, max_cell)).collect(),
            shares_ticks: panels.iter().all(|panel| ticks(panel) == ticks(&panels[0])),
        }
    }

    /// Returns the width that hangs in the left margin, so that the panels share their left edge with the title.
    pub fn overhang(&self) -> f32 {
        self.needs.iter().map(|needs| needs.tick_width + needs.border).fold(0.0, f32::max)
            + row_heading_width(self.style)
    }

    pub fn column_counts(&self) -> Vec<usize> {
        const MAX_TRIED: usize = 16;
        let look = self.style.look;
        let max_columns = self.panels.iter().filter(|panel| !panel.is_plot()).count().max(1);
        match (&look.table_axes, look.columns) {
            (Some(axes), _) => vec![axes.across.len()],
            (None, Some(columns)) => vec![max_columns.min(columns as usize)],
            (None, None) => (1..=max_columns.min(MAX_TRIED)).collect(),
        }
    }

    /// Returns the grid with the smallest cells that the look allows.
    pub fn smallest(&self, columns: usize) -> PanelGrid {
        let cells = self.needs.iter().map(|needs| needs.min_cell).collect();
        self.grid(columns, slots(self.style.look, self.panels, columns), cells)
    }

    /// Returns the least width between a page's margins that holds this many columns, and the page's words.
    pub fn min_text_width(&self, columns: usize) -> f32 {
        self.smallest(columns).width.max(self.style.pixels(sizes::MIN_COLUMN))
    }

    fn grid(&self, columns: usize, slots: Vec<Option<usize>>, cells: Vec<f32>) -> PanelGrid {
        let style = self.style;
        let mut grid = PanelGrid { slots, cells, columns: Vec::new(), width: 0.0 };
        for column in 0..columns {
            let (mut width, mut border, mut tick_width) = (min_panel_width(style), 0.0_f32, 0.0_f32);
            let members = grid.slots.iter().skip(column).step_by(columns).flatten();
            for &panel in members.filter(|&&panel| !self.panels[panel].is_plot()) {
                width = width.max(self.panels[panel].extent().x * grid.cells[panel]);
                border = border.max(self.needs[panel].border);
                tick_width = tick_width.max(if self.shares_ticks { 0.0 } else { self.needs[panel].tick_width });
            }
            // A frame stands in the gap, but the joined edges of two boards must not seem to be one.
            let has_only_frames = border <= style.pixels(sizes::FRAME_ROOM);
            let gap = style.pixels(if style.look.is_table() { sizes::TABLE_GAP } else { sizes::PANEL_GAP });
            let gap = gap - if has_only_frames { 2.0 * border } else { 0.0 };
            let left = if column == 0 { 0.0 } else { grid.width + gap + tick_width + border };
            grid.columns.push((left, width));
            grid.width = left + width + border;
        }
        grid
    }

    /// Returns the grid with the largest panels that fit `width` and pass `fits_height`, if any do. Every panel gets
    /// room for its labels if all of them can, unless that would take too much from another panel.
    pub fn largest(&self, columns: usize, width: f32, fits_height: impl Fn(&PanelGrid) -> bool) -> Option<PanelGrid> {
        /// A panel's fair cell is the one that it would have if no panel asked for room for labels.
        const MIN_SHARE_OF_FAIR_CELL: f32 = 0.6;
        let cell_for_labels =
            |(panel, needs): (usize, &Needs)| needs.label_cell.min(self.max_cell(panel, width)).max(needs.min_cell);
        let cells_for_labels: Vec<f32> = self.needs.iter().enumerate().map(cell_for_labels).collect();
        let labelled = self.zoomed(columns, width, &cells_for_labels, &fits_height);
        // A cell that is larger than its labels need has taken no room from the others for their sake.
        let has_cell_at_minimum =
            |grid: &PanelGrid| grid.cells.iter().zip(&cells_for_labels).any(|(cell, needed)| cell == needed);
        if labelled.as_ref().is_some_and(|grid| self.panels.len() == 1 || !has_cell_at_minimum(grid)) {
            return labelled;
        }
        let min_cells: Vec<f32> = self.needs.iter().map(|needs| needs.min_cell).collect();
        let Some(fair) = self.zoomed(columns, width, &min_cells, &fits_height) else { return labelled };
        let starves_none = |grid: &PanelGrid| {
            grid.cells.iter().zip(&fair.cells).all(|(cell, fair)| *cell >= MIN_SHARE_OF_FAIR_CELL * fair)
        };
        Some(labelled.filter(starves_none).unwrap_or(fair))
    }

    /// Returns the largest grid that fits, among those with at least `min_cells`.
    ///
    /// All the cells grow with one number, the zoom, which is found by bisection.
    fn zoomed(
        &self,
        columns: usize,
        width: f32,
        min_cells: &[f32],
        fits_height: impl Fn(&PanelGrid) -> bool,
    ) -> Option<PanelGrid> {
        let indices = 0..self.panels.len();
        let slots = slots(self.style.look, self.panels, columns);
        let max_cells: Vec<f32> = indices.clone().map(|panel| self.max_cell(panel, width)).collect();
        let zooms_per_pixel = self.zooms_per_pixel(columns);
        let grid_at = |zoom: f32| {
            let cell =
                |panel: usize| (zoom / zooms_per_pixel[panel]).floor().min(max_cells[panel]).max(min_cells[panel]);
            self.grid(columns, slots.clone(), indices.clone().map(cell).collect())
        };
        let height = self.style.look.height.map_or(0.0, |height| height.pixels());
        let max_zoom = 2.0 * width.max(8.0 * height);

        // Small panels wrap their words and need longer keys, so a larger grid may fit a page that a smaller does not.
        let zooms = std::iter::successors(Some(0.0), |&zoom| (zoom < max_zoom).then(|| 8.0_f32.max(zoom * 1.06)));
        let mut tried_cells = Vec::new();
        let (min_zoom, mut best) =
            zooms.map(|zoom| (zoom, grid_at(zoom))).take_while(|(_, grid)| grid.width <= width).find(|(_, grid)| {
                let is_new = grid.cells != tried_cells;
                tried_cells.clone_from(&grid.cells);
                is_new && fits_height(grid)
            })?;

        let mut zooms = min_zoom..max_zoom;
        while zooms.end - zooms.start > 0.25 {
            let middle = (zooms.start + zooms.end) / 2.0;
            let grid = grid_at(middle);
            if grid.cells == best.cells || (grid.width <= width && fits_height(&grid)) {
                zooms.start = middle;
                best = grid;
            } else {
                zooms.end = middle;
            }
        }
        Some(self.spread(best, width))
    }

    /// Returns the largest grid whose panels are no taller than `height`, or else the smallest.
    pub fn of_height(&self, columns: usize, height: f32) -> PanelGrid {
        /// This keeps a float's error from costing a cell one pixel.
        const TOLERANCE: f32 = 1.000_01;
        let zooms_per_pixel = self.zooms_per_pixel(columns);
        let zooms = self.panels.iter().zip(&zooms_per_pixel).map(|(panel, zoom)| height / panel.extent().y * zoom);
        let zoom = zooms.fold(f32::MAX, f32::min) * TOLERANCE;
        let cell =
            |(needs, per_pixel): (&Needs, &f32)| (zoom / per_pixel).floor().min(needs.max_cell).max(needs.min_cell);
        let cells = self.needs.iter().zip(&zooms_per_pixel).map(cell).collect();
        self.grid(columns, slots(self.style.look, self.panels, columns), cells)
    }

    /// Returns how much zoom adds a pixel to each panel's cell.
    /// A dial grows as wide as the largest board beside it, and a plot as wide as a row of those.
    fn zooms_per_pixel(&self, columns: usize) -> Vec<f32> {
        let longer_side = |panel: &Panel| panel.extent().x.max(panel.extent().y);
        let of_board = |side: f32| libm::powf(side, DENSITY_EXPONENT);
        let longest = self.panels.iter().map(longer_side).fold(1.0, f32::max);
        let of_panel = |panel: &Panel| match panel.body {
            Body::Board(_) => of_board(longer_side(panel)),
            Body::Square { .. } => of_board(longest) / longest,
            Body::Plot { .. } => of_board(longest) / longest / columns as f32,
        };
        self.panels.iter().map(of_panel).collect()
    }

    /// Returns a panel's largest cell. Unless the page has a height to fill, no panel is made taller than the page is
    /// wide, though a board may be up to twice that tall if its labels need it.
    fn max_cell(&self, panel: usize, width: f32) -> f32 {
        let Needs { label_cell, max_cell, .. } = self.needs[panel];
        let panel = &self.panels[panel];
        if self.style.look.height.is_some() {
            return max_cell;
        }
        let tallest = if panel.is_plot() { width } else { (width / panel.extent().y).floor() };
        max_cell.min(if label_cell <= 2.0 * tallest { tallest.max(label_cell) } else { tallest })
    }

    /// Widens the gaps by the width that whole squares leave over, so that the last panel meets the margin if it is
    /// near it. A page of a given height keeps its gaps.
    pub fn spread(&self, mut grid: PanelGrid, width: f32) -> PanelGrid {
        let gaps = (grid.columns.len() - 1) as f32;
        if gaps > 0.0 && self.style.look.height.is_none() {
            let extra = ((width - grid.width) / gaps).min(1.5 * self.style.pixels(sizes::PANEL_GAP)).floor();
            for (column, (left, _)) in grid.columns.iter_mut().enumerate() {
                *left += column as f32 * extra;
            }
            grid.width += gaps * extra;
        }
        grid
    }

    /// Returns the place of the panel in a filled slot, with its top left at `corner`. A plot is `plot_width` wide.
    pub fn place(&self, grid: &PanelGrid, (slot, panel): (usize, usize), corner: Point, plot_width: f32) -> Place {
        let Needs { border, tick_width, .. } = self.needs[panel];
        let cell = grid.cells[panel];
        let size = self.panels[panel].extent() * cell;
        let width = if self.panels[panel].is_plot() { plot_width } else { size.x };
        let columns = grid.columns.len();
        let has_ticks = |is_outermost: bool| tick_width > 0.0 && (is_outermost || !self.shares_ticks);
        Place {
            border,
            has_file_ticks: has_ticks(slot + columns >= grid.slots.len()),
            has_rank_ticks: has_ticks(slot.is_multiple_of(columns)),
            ..Place::new(panel, Rect::new(corner.x, corner.y, width, size.y.round()), cell)
        }
    }

    /// Returns a place of the right size for each panel, with its corner at the origin.
    pub fn trial_places(&self, grid: &PanelGrid, plot_width: f32) -> Vec<Place> {
        grid.filled_slots().map(|slot| self.place(grid, slot, Point::ZERO, plot_width)).collect()
    }

    /// Returns the side of a square in each panel. It is less than the cell's if the board is scaled.
    pub fn square_sides(&self, grid: &PanelGrid) -> Vec<f32> {
        let squares_per_cell =
            |panel: &Panel| panel.board().filter(|body| body.cell.is_scaled).map_or(1, |body| body.board().width());
        self.panels.iter().zip(&grid.cells).map(|(panel, cell)| cell / squares_per_cell(panel) as f32).collect()
    }

    /// Returns the longer side of the largest panel. For a plot that is its cell, though it is drawn across the page.
    pub fn main_side(&self, grid: &PanelGrid) -> f32 {
        let side = |panel: &Panel| if panel.is_plot() { 1.0 } else { panel.extent().x.max(panel.extent().y) };
        self.panels.iter().zip(&grid.cells).map(|(panel, cell)| side(panel) * cell).fold(0.0, f32::max)
    }

    /// Returns the share of the panels whose squares are too small for their labels.
    pub fn unlabelled_share(&self, grid: &PanelGrid) -> f32 {
        let too_small = self.needs.iter().zip(&grid.cells).filter(|(needs, cell)| **cell < needs.label_cell);
        too_small.count() as f32 / self.needs.len() as f32
    }

    /// Scores how badly a grid suits a page of free height. Being too tall is worse than being too short.
    pub fn badness(&self, grid: &PanelGrid, width: f32) -> f32 {
        const SHORT_WEIGHT: f32 = 0.35;
        const UNLABELLED_WEIGHT: f32 = 0.6;
        const EMPTY_WEIGHT: f32 = 0.8;
        let columns = grid.columns.len();
        let caption_height = 3.0 * self.style.length(sizes::CAPTION);
        let panel_height = |&panel: &usize| self.panels[panel].extent().y * grid.cells[panel];
        let row_height = |row: &[Option<usize>]| row.iter().flatten().map(panel_height).fold(0.0, f32::max);
        let height: f32 = grid.slots.chunks(columns).map(|row| row_height(row) + caption_height).sum();
        let log_ratio = libm::logf(height / (width * BEST_HEIGHT_PER_WIDTH));
        let empty_share = 1.0 - grid.slots.len() as f32 / grid.slots.len().next_multiple_of(columns) as f32;
        let height_badness = log_ratio.max(-log_ratio * SHORT_WEIGHT);
        height_badness + UNLABELLED_WEIGHT * self.unlabelled_share(grid) + EMPTY_WEIGHT * empty_share
    }
}
