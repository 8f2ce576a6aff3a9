//! The search for the arrangement that suits the page, and the refusal when there is none.

use super::bare;
use super::content::{Body, Cell, Panel};
use super::fit::{Fitter, Grid, least_cell};
use super::typesetter::{Composition, Typesetter};
use crate::error::{Error, Result};
use crate::figure::style::choices::Length;
use crate::figure::style::look;
use crate::figure::style::resolved_look::ResolvedLook;
use crate::figure::style::{Style, sizes};
use crate::scene::Point;

/// The width and height in pixels of a page of boards of these extents in squares, or somewhat more.
pub(crate) fn estimated_size(look: &ResolvedLook, extents: &[(f64, f64)], cell: Cell) -> (f64, f64) {
    /// Round a panel and round the page, for words and ticks.
    const PANEL_ROOM: f64 = 70.0;
    const PAGE_ROOM: f64 = 260.0;
    let unit = f64::from(Style::new(look).unit);
    let least = |&(width, height): &(f64, f64)| {
        let side = f64::from(least_cell(look, width.max(height) as f32, cell.labelled));
        let side = if look.bare && look.cell.is_none() { 1.0 } else { side };
        (width * side, height * side)
    };
    let (least_width, least_height) =
        extents.iter().map(least).fold((0.0, 0.0), |most: (f64, f64), size| (most.0.max(size.0), most.1.max(size.1)));
    let (panel_room, page_room) = if look.bare { (0.0, 0.0) } else { (PANEL_ROOM * unit, PAGE_ROOM * unit) };
    let usual_width = f64::from(look.width.map_or(sizes::PAGE_WIDTH, |width| width.pixels()));
    let count = extents.len() as f64;
    let is_free = look.bare || least_width > usual_width;
    let fitting = if is_free {
        count
    } else {
        (usual_width / (least_width + panel_room / 4.0).max(110.0 * unit)).floor().max(1.0)
    };
    let asked = look
        .table_axes
        .as_ref()
        .map(|axes| axes.across.len() as f64)
        .or(look.columns.map(|columns| f64::from(columns).min(count)));
    let columns = asked.unwrap_or(count.sqrt().ceil().min(fitting));
    let rows = look.table_axes.as_ref().map_or((count / columns).ceil(), |axes| axes.along.len() as f64);
    let is_exact = look.bare && look.cell.is_some();
    let side = if look.cell.is_some() { 0.0 } else { usual_width / columns };
    let tallness = extents.iter().map(|(width, height)| (height / width).min(1.0)).fold(0.0, f64::max);
    let width = (columns * (least_width + panel_room)).max(if is_exact { 0.0 } else { usual_width });
    let height = rows * (least_height.max(side * tallness) + panel_room) + page_room;
    let given = |length: Option<Length>, estimate: f64| {
        length.map_or(estimate, |length| length.pixels().into()) * f64::from(look.scale)
    };
    (given(look.width, width), given(look.height, height))
}

fn too_small(look: &ResolvedLook, needed: Point) -> Error {
    let width = look.width.filter(|width| width.whole_pixels() < needed.x);
    let (flag, given, least) = match (width, look.height) {
        (Some(width), _) => (&look::WIDTH, width.to_string(), needed.x),
        (None, height) => (&look::HEIGHT, height.map(|height| height.to_string()).unwrap_or_default(), needed.y),
    };
    let mut hint = format!("use `{flag} {least}`");
    if width.is_some() && look.height.is_some_and(|height| height.whole_pixels() < needed.y) {
        hint += &format!(" and `--height {}`", needed.y);
    }
    flag.refusal(
        format!("the figure cannot fit `{flag} {given}`"),
        format!("{hint} or more; or show less, or lower `--cell` or `--font-size`"),
    )
}

pub(super) fn set_bare(style: Style<'_>, panels: &[Panel]) -> Result<(Composition, Point)> {
    let look = style.look;
    let [width, height] = [look.width, look.height].map(|length| length.map(Length::whole_pixels));
    let free = if width.is_some() || height.is_some() { f32::MAX } else { sizes::PAGE_WIDTH };
    let (places, used) = bare::places(style, panels, Point::new(width.unwrap_or(free), height.unwrap_or(free)));
    let size = Point::new(width.unwrap_or(used.x), height.unwrap_or(used.y));
    if used.x > size.x || used.y > size.y {
        return Err(too_small(look, used));
    }
    let mut composition = Composition { places, ..Composition::default() };
    composition.shift(Point::new(((size.x - used.x) / 2.0).floor(), ((size.y - used.y) / 2.0).floor()));
    Ok((composition, size))
}

/// Video encoders demand even sides.
fn even(length: f32) -> f32 {
    (length / 2.0).ceil() * 2.0
}

/// Finds the columns, the squares and the key's place that suit the page.
pub(super) struct Arranger<'a> {
    typesetter: &'a Typesetter<'a>,
    fitter: &'a Fitter<'a>,
    style: Style<'a>,
}

impl<'a> Arranger<'a> {
    pub fn new(typesetter: &'a Typesetter<'a>) -> Self {
        Self { typesetter, fitter: typesetter.fitter, style: typesetter.legend.style }
    }

    /// The left margin, in which ticks hang, and the others.
    fn margins(&self, width: f32) -> (f32, f32) {
        let narrow = self.style.pixels(sizes::NARROW_MARGIN);
        let margin =
            if width < self.style.length(sizes::NARROW_PAGE) { narrow } else { self.style.pixels(sizes::MARGIN) };
        let beside_ticks = (margin * 0.75).round().max(narrow);
        (margin.max(beside_ticks + self.fitter.overhang() + self.typesetter.row_heading_width()), margin)
    }

    /// The least width of a page with so many columns.
    fn least_width(&self, columns: usize) -> f32 {
        let column = self.fitter.tightest(columns).width.max(self.style.pixels(sizes::MIN_COLUMN));
        let with_margins = |width: f32| column + self.margins(width).0 + self.margins(width).1;
        with_margins(with_margins(0.0))
    }

    pub fn arrange(&self) -> Result<(Composition, Point)> {
        let look = self.style.look;
        let counts = self.fitter.column_counts();
        let least_width = counts.iter().map(|&columns| self.least_width(columns)).fold(f32::MAX, f32::min);
        let width = match look.width {
            Some(width) => width.whole_pixels(),
            None if least_width <= sizes::PAGE_WIDTH => sizes::PAGE_WIDTH,
            // Panels that are too large for a column anyway are set out about square.
            None => {
                even(self.least_width(counts[((counts.len() as f32).sqrt().ceil() as usize - 1).min(counts.len() - 1)]))
            }
        };
        let height = look.height.map(Length::whole_pixels);
        let Some(mut composition) = self.best(&counts, width, height) else {
            let width = width.max(least_width);
            return Err(too_small(look, Point::new(width, self.least_height(&counts, width))));
        };
        let (left, margin) = self.margins(width);
        let used = composition.size();
        let page = Point::new(width, height.unwrap_or(even(used.y + 2.0 * margin)));
        let is_sized = look.width.is_some() || height.is_some();
        let spare = if is_sized { page - used - Point::new(left + margin, 2.0 * margin) } else { Point::ZERO };
        composition
            .shift(Point::new(left + (spare.x / 2.0).floor().max(0.0), margin + (spare.y / 2.0).floor().max(0.0)));
        Ok((composition, page))
    }

    fn least_height(&self, counts: &[usize], width: f32) -> f32 {
        let (left, margin) = self.margins(width);
        let column = width - left - margin;
        let grids = counts.iter().filter_map(|&columns| self.fitter.smallest(columns, column));
        grids
            .map(|grid| self.typesetter.set(&grid, column, false).size().y + 2.0 * margin)
            .fold(f32::MAX, f32::min)
            .ceil()
    }

    fn best(&self, counts: &[usize], width: f32, height: Option<f32>) -> Option<Composition> {
        let (left, margin) = self.margins(width);
        let column = width - left - margin;
        if column < self.style.pixels(sizes::MIN_COLUMN) {
            return None;
        }
        let largest = |columns: usize, room: f32, is_key_beside: bool| {
            let is_low_enough = |grid: &Grid| {
                height.is_none_or(|height| {
                    self.typesetter.set(grid, column, is_key_beside).size().y + 2.0 * margin <= height
                })
            };
            self.fitter.largest(columns, room, &is_low_enough)
        };
        let badness = |grid: &Grid| {
            if height.is_some() { -grid.cells.iter().sum::<f32>() } else { self.fitter.badness(grid, column) }
        };
        let grids = counts.iter().filter_map(|&columns| largest(columns, column, false));
        let below = grids.min_by(|first, second| badness(first).total_cmp(&badness(second)));

        let beside_room = column - self.style.pixels(sizes::KEY_COLUMN) - self.style.pixels(sizes::KEY_GAP);
        let beside = if self.may_have_key_beside(beside_room, height) { largest(1, beside_room, true) } else { None };
        let beside = beside.filter(|beside| below.as_ref().is_none_or(|below| self.is_better_beside(beside, below)));
        match beside {
            Some(grid) => Some(self.typesetter.set(&grid, column, true)),
            None => Some(self.typesetter.set(&below?, column, false)),
        }
    }

    fn may_have_key_beside(&self, room: f32, height: Option<f32>) -> bool {
        let content = self.typesetter.content;
        let [panel] = &content.panels[..] else { return false };
        let is_wanted = !content.key.stays_below || height.is_some();
        let is_lone_body = !matches!(panel.body, Body::Plot { .. }) && self.style.look.table_axes.is_none();
        is_wanted && is_lone_body && self.typesetter.has_footer() && room >= self.style.pixels(sizes::KEY_COLUMN)
    }

    /// The key goes beside a board unless that costs the board its numbers, or much of its size.
    fn is_better_beside(&self, beside: &Grid, below: &Grid) -> bool {
        const MIN_SHARE: f32 = 0.68;
        const MIN_HEIGHT_PER_WIDTH: f32 = 0.6;
        let needs = &self.fitter.needs[0];
        let keeps_labels = self.fitter.unlabelled(beside) <= self.fitter.unlabelled(below);
        let is_tall_enough = needs.extent.y >= MIN_HEIGHT_PER_WIDTH * needs.extent.x;
        keeps_labels && is_tall_enough && beside.cells[0] >= MIN_SHARE * below.cells[0]
    }
}
