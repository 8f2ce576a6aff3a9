//! The panels' geometry: how many columns there are, and how large each panel's squares can be.

use super::board::{axes, tags};
use super::content::{Body, Panel, Tone};
use crate::chess::Topology;
use crate::figure::style::choices::{Labels, PagePart};
use crate::figure::style::resolved_look::ResolvedLook;
use crate::figure::style::{Style, is_page_sized, sizes};
use crate::scene::Point;

/// A square's side falls as its board's side to this power. It is under 1, so a denser board gets a wider panel.
const DENSITY_EXPONENT: f32 = 0.45;

/// Boards of up to so many squares a side have squares of at least two pixels.
const LONGEST_DOUBLED: f32 = 1_024.0;

/// A page reads best when its panels are about this tall, for their width.
const BEST_HEIGHT_PER_WIDTH: f32 = 0.85;

/// What one panel needs. A body that is no board counts as one square.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Needs {
    /// In squares.
    pub extent: Point,
    /// The least, the labelled and the most side of a square.
    pub least: f32,
    pub labelled: f32,
    pub most: f32,
    /// Round the body, for its frame or its joined edges.
    pub rim: f32,
    /// At its left, for its ticks.
    pub gutter: f32,
    pub is_plot: bool,
}

pub(super) struct Fitter<'a> {
    style: Style<'a>,
    pub needs: Vec<Needs>,
    /// Whether one set of ticks serves all the panels.
    pub shares_ticks: bool,
    /// The panel in each place of a table, row by row.
    table: Option<Vec<Option<usize>>>,
}

/// The panels in columns, at one size.
#[derive(Clone)]
pub(super) struct Grid {
    /// The panel in each place, row by row.
    pub slots: Vec<Option<usize>>,
    /// The side of each panel's squares.
    pub cells: Vec<f32>,
    /// The left and the width of each column.
    pub columns: Vec<(f32, f32)>,
    pub width: f32,
}

/// The least side of a square that the look allows, unless a page's size forces it lower.
pub(super) fn least_cell(look: &ResolvedLook, longest: f32, labelled: f32) -> f32 {
    let is_sized = is_page_sized(look);
    match look.cell {
        Some(cell) => cell as f32,
        None if look.labels == Labels::On && labelled > 0.0 => labelled,
        None if is_sized || longest > LONGEST_DOUBLED => 1.0,
        None => 2.0,
    }
}

fn needs(style: Style<'_>, panel: &Panel, is_framed: bool, has_ticks: bool) -> Needs {
    let look = style.look;
    let one = Point::new(1.0, 1.0);
    let free = Needs { extent: one, least: 0.0, labelled: 0.0, most: 0.0, rim: 0.0, gutter: 0.0, is_plot: false };
    let board = match &panel.body {
        Body::Board(board) => board,
        Body::Square { least, most } => {
            return Needs { least: style.pixels(*least), most: style.pixels(*most), ..free };
        }
        Body::Plot { height_per_width, least_height } => {
            let least = (style.length(*least_height) / height_per_width).ceil();
            return Needs { extent: Point::new(1.0, *height_per_width), least, most: f32::MAX, is_plot: true, ..free };
        }
    };
    let (width, height) = board.extent();
    let extent = Point::new(width as f32, height as f32);
    let labelled = if look.labels == Labels::Off { 0.0 } else { board.cell.labelled };
    let least = least_cell(look, extent.x.max(extent.y), labelled);
    let labelled = labelled.max(tags::wanted_cell(style, board));
    let most = if look.cell.is_some() { least } else { style.pixels(sizes::LARGEST_CELL).max(labelled) };
    let edges = match board.board().topology() {
        Topology::Bounded => 0.0,
        Topology::Modular | Topology::Cylinder => style.pixels(sizes::EDGE_ROOM),
        Topology::Plane => style.pixels(sizes::PLANE_ROOM),
    };
    let rim = edges + if is_framed { style.pixels(sizes::FRAME_ROOM) } else { 0.0 };
    // Squares that all have names need no coordinates, unless the author asks for them.
    let has_coordinates = look.coords.is_some() || board.axes.is_some() || !board.naming.names_all_of(&board.surface);
    let gutter = if has_ticks && has_coordinates { axes::width_of_ticks(style, board) } else { 0.0 };
    if board.cell.is_scaled {
        return Needs { least: style.pixels(sizes::MIN_PANEL), most: f32::MAX, rim, gutter, ..free };
    }
    Needs { extent, least, labelled, most: most.max(least), rim, gutter, is_plot: false }
}

impl<'a> Fitter<'a> {
    pub fn new(style: Style<'a>, panels: &[Panel]) -> Self {
        let look = style.look;
        let is_framed = look.shows_our_notes() && panels.iter().any(|panel| panel.tone == Tone::Framed);
        // A table's headings take the place of ticks.
        let has_ticks = look.shows(PagePart::Axes) && look.table_axes.is_none();
        let ticks = |panel: &Panel| panel.board().map(|body| (body.board().size(), body.margin, body.naming.clone()));
        Self {
            style,
            needs: panels.iter().map(|panel| needs(style, panel, is_framed, has_ticks)).collect(),
            shares_ticks: panels.iter().all(|panel| ticks(panel) == ticks(&panels[0])),
            table: table_slots(look, panels),
        }
    }

    /// What hangs in the left margin, so that the panels share their left edge with the title.
    pub fn overhang(&self) -> f32 {
        self.needs.iter().map(|needs| needs.gutter + needs.rim).fold(0.0, f32::max)
    }

    /// The numbers of columns to choose from.
    pub fn column_counts(&self) -> Vec<usize> {
        const MAX_TRIED: usize = 16;
        let look = self.style.look;
        match (&look.table_axes, look.columns) {
            _ if self.needs[0].is_plot => vec![1],
            (Some(axes), _) => vec![axes.across.len()],
            (None, Some(columns)) => vec![(columns as usize).min(self.needs.len())],
            (None, None) => (1..=self.needs.len().min(MAX_TRIED)).collect(),
        }
    }

    /// With the least squares that the look allows.
    pub fn tightest(&self, columns: usize) -> Grid {
        self.grid(columns, self.needs.iter().map(|needs| needs.least).collect(), 0.0)
    }

    /// The same on a page whose column is `width`, if that holds it.
    pub fn smallest(&self, columns: usize, width: f32) -> Option<Grid> {
        let grid = self.grid(columns, self.needs.iter().map(|needs| needs.least).collect(), width);
        (grid.width <= width).then_some(grid)
    }

    fn grid(&self, columns: usize, cells: Vec<f32>, plot_width: f32) -> Grid {
        let slots = self.table.clone().unwrap_or_else(|| (0..self.needs.len()).map(Some).collect());
        let least_width = self.style.pixels(sizes::MIN_PANEL);
        let mut grid = Grid { slots, cells, columns: Vec::new(), width: 0.0 };
        for column in 0..columns {
            let members = || {
                grid.slots[column..]
                    .iter()
                    .step_by(columns)
                    .flatten()
                    .map(|&panel| (&self.needs[panel], grid.cells[panel]))
            };
            let most = |length: &dyn Fn(&Needs, f32) -> f32| {
                members().map(|(needs, cell)| length(needs, cell)).fold(0.0, f32::max)
            };
            let width =
                most(&|needs, cell| if needs.is_plot { plot_width } else { needs.extent.x * cell }).max(least_width);
            let rim = most(&|needs, _| needs.rim);
            let gutter = if self.shares_ticks { 0.0 } else { most(&|needs, _| needs.gutter) };
            // A frame stands in the gap, but the joined edges of two boards must not seem to be one.
            let is_framed = rim <= self.style.pixels(sizes::FRAME_ROOM);
            let gap = self.style.pixels(sizes::PANEL_GAP) - if is_framed { 2.0 * rim } else { 0.0 };
            let left = if column == 0 { 0.0 } else { grid.width + gap + gutter + rim };
            grid.columns.push((left, width));
            grid.width = left + width + rim;
        }
        grid
    }

    /// The largest panels that fit `width` and that `also_fits` allows; nothing, if even the least are too large.
    pub fn largest(&self, columns: usize, width: f32, also_fits: &dyn Fn(&Grid) -> bool) -> Option<Grid> {
        let fits = |grid: &Grid| grid.width <= width && also_fits(grid);
        let has_height = self.style.look.height.is_some();
        // A tall board is not made taller than the page is wide, unless its numbers need a little more.
        let most = |needs: &Needs| {
            let tallest = if needs.is_plot { width } else { (width / needs.extent.y).floor() };
            let tallest = if needs.labelled <= 2.0 * tallest { tallest.max(needs.labelled) } else { tallest };
            if has_height { needs.most } else { needs.most.min(tallest) }
        };
        let at = |size: f32, floors: &[f32]| {
            let cell = |(needs, &floor): (&Needs, &f32)| {
                let wanted = size / libm::powf(needs.extent.x.max(needs.extent.y).max(1.0), DENSITY_EXPONENT);
                wanted.floor().min(most(needs)).max(floor)
            };
            self.grid(columns, self.needs.iter().zip(floors).map(cell).collect(), width)
        };
        let least: Vec<f32> = self.needs.iter().map(|needs| needs.least).collect();
        let labelled: Vec<f32> =
            self.needs.iter().map(|needs| needs.labelled.min(most(needs)).max(needs.least)).collect();
        let floors = [labelled, least].into_iter().find(|floors| fits(&at(0.0, floors)))?;

        let mut sizes = 0.0..width.max(self.style.look.height.map_or(0.0, |height| 8.0 * height.pixels())) * 2.0;
        let mut best = at(sizes.start, &floors);
        while sizes.end - sizes.start > 0.25 {
            let middle = (sizes.start + sizes.end) / 2.0;
            let grid = at(middle, &floors);
            if grid.cells == best.cells || fits(&grid) {
                sizes.start = middle;
                best = grid;
            } else {
                sizes.end = middle;
            }
        }
        Some(self.spread(best, width))
    }

    /// Whole squares leave a little width over, which widens the gaps so that the last panel meets the margin.
    fn spread(&self, mut grid: Grid, width: f32) -> Grid {
        let gaps = grid.columns.len() - 1;
        if gaps > 0 && self.style.look.height.is_none() {
            let extra =
                ((width - grid.width) / gaps as f32).floor().min(1.5 * self.style.pixels(sizes::PANEL_GAP)).floor();
            for (number, (left, _)) in grid.columns.iter_mut().enumerate() {
                *left += number as f32 * extra;
            }
            grid.width += gaps as f32 * extra;
        }
        grid
    }

    /// The share of the panels whose squares are too small for their labels.
    pub fn unlabelled(&self, grid: &Grid) -> f32 {
        let too_small = self.needs.iter().zip(&grid.cells).filter(|(needs, cell)| **cell < needs.labelled);
        too_small.count() as f32 / self.needs.len() as f32
    }

    /// How badly a grid suits a page of free height. Too tall is worse than too low.
    pub fn badness(&self, grid: &Grid, width: f32) -> f32 {
        const LOW_WEIGHT: f32 = 0.35;
        const UNLABELLED_WEIGHT: f32 = 0.6;
        const EMPTY_WEIGHT: f32 = 0.8;
        let columns = grid.columns.len();
        let height_of = |&panel: &usize| self.needs[panel].extent.y * grid.cells[panel];
        let caption = 3.0 * self.style.length(sizes::CAPTION);
        let rows =
            grid.slots.chunks(columns).map(|row| row.iter().flatten().map(height_of).fold(0.0, f32::max) + caption);
        let tallness = libm::logf(rows.sum::<f32>() / (width * BEST_HEIGHT_PER_WIDTH));
        let places = grid.slots.len().next_multiple_of(columns) as f32;
        let empty = 1.0 - grid.slots.len() as f32 / places;
        tallness.max(-tallness * LOW_WEIGHT) + UNLABELLED_WEIGHT * self.unlabelled(grid) + EMPTY_WEIGHT * empty
    }
}

/// A knight stands on both sides of the diagonal.
pub(super) fn table_slots(look: &ResolvedLook, panels: &[Panel]) -> Option<Vec<Option<usize>>> {
    let axes = look.table_axes.as_ref()?;
    let panel = |a: u32, b: u32| panels.iter().position(|panel| panel.leap == Some((a.max(b), a.min(b))));
    Some(axes.along.iter().flat_map(|&b| axes.across.iter().map(move |&a| panel(a, b))).collect())
}
