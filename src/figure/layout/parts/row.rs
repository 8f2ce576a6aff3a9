//! The sizes and places of the parts in one row.
//!
//! All the parts grow with one number, the zoom, until the row is full. Parts that want about the same height get the
//! same, and plots take the width that the others leave.

use super::part::{Part, Slot, WANTED_COLUMN};
use crate::figure::layout::board::axes;
use crate::figure::layout::grid::PanelGrid;
use crate::figure::layout::legend::key_room;
use crate::figure::style::{Size, Style, sizes};

const WANTED_PLOT_WIDTH: Size = Size(340.0);
const WANTED_PLOT_HEIGHT: Size = Size(230.0);
const MIN_PLOT_HEIGHT: Size = Size(160.0);
/// A plot is no taller than this, unless it matches a board or has a page's height to fill.
const MAX_PLOT_HEIGHT: Size = Size(290.0);
/// A part that wants at least this share of the tallest one's height is made as tall.
const MIN_SHARE_TO_LEVEL: f32 = 0.58;
/// Spare width goes into the gaps only if it widens each by less than this.
const MAX_EXTRA_GAP: Size = Size(64.0);

/// What every row of a page shares.
#[derive(Clone, Copy)]
pub(super) struct RowFitter<'a> {
    pub style: Style<'a>,
    /// The width between the page's margins.
    pub width: f32,
    /// The gap between two columns, in which ticks hang.
    pub gutter: f32,
    /// No part grows past this multiple of the size that it wants. Only a page of a given height sets it.
    pub max_zoom: Option<f32>,
}

/// A part with its number of columns chosen.
struct Member<'p, 'c, 'a> {
    part: &'p Part<'c, 'a>,
    columns: usize,
    rows: f32,
    between_rows: f32,
    /// The part has this height at a zoom of 1, once it is levelled with its neighbours. A plot is sized apart, and
    /// has zero here.
    height: f32,
}

impl Member<'_, '_, '_> {
    fn panel_height(&self, zoom: f32) -> f32 {
        (zoom * self.height - self.between_rows) / self.rows
    }

    fn grid(&self, zoom: f32) -> PanelGrid {
        self.part.grid(self.columns, self.panel_height(zoom))
    }

    fn height_in(&self, grid: &PanelGrid) -> f32 {
        self.rows * self.part.panel_height(grid) + self.between_rows
    }

    /// A small board gets back the width that it loses by rounding its squares down to whole pixels, so
    /// that boards of one shape get equal columns.
    fn width(&self, style: Style<'_>, zoom: f32) -> f32 {
        const MAX_SMALL_SIDE: f32 = 20.0;
        let grid = self.grid(zoom);
        let width = self.part.column_width(&grid);
        if self.part.is_plot() {
            return width.max(zoom * style.length(WANTED_PLOT_WIDTH));
        }
        let Some(extent) = self.part.content.lone_panel().map(|panel| panel.extent()) else { return width };
        let lost_per_square = self.panel_height(zoom) / extent.y - grid.cells[0];
        let is_rounded = extent.x <= MAX_SMALL_SIDE && (0.0..1.0).contains(&lost_per_square);
        if is_rounded { width.max(grid.width + lost_per_square * extent.x) } else { width }
    }
}

fn has_plot(members: &[Member<'_, '_, '_>]) -> bool {
    members.iter().any(|member| member.part.is_plot())
}

impl RowFitter<'_> {
    pub fn min_width(self, parts: &[&Part<'_, '_>]) -> f32 {
        parts.iter().map(|part| part.min_width() + self.gutter).sum::<f32>() - self.gutter
    }

    /// Returns a slot for each part, or `None` if they cannot stand side by side.
    pub fn fit(self, parts: &[&Part<'_, '_>]) -> Option<Vec<Slot>> {
        let members = self.members(parts)?;
        let room = self.width - self.gutter * (parts.len() - 1) as f32;
        let mut zoom = self.largest_zoom(&members, room);
        if let [member] = &members[..] {
            zoom = self.zoom_beside_key(member, zoom).unwrap_or(zoom);
        }
        let zoom = levelling_zoom(&members, zoom);
        let mut grids: Vec<PanelGrid> = members.iter().map(|member| member.grid(zoom)).collect();
        self.enlarge_short_parts(&members, &mut grids, room);
        Some(self.slots(&members, grids, room))
    }

    /// Chooses each part's columns for its share of the width, and the heights that keep the parts in proportion.
    fn members<'p, 'c, 'a>(self, parts: &[&'p Part<'c, 'a>]) -> Option<Vec<Member<'p, 'c, 'a>>> {
        let spare = Some(self.width - self.min_width(parts)).filter(|&spare| spare >= 0.0)?;
        let wanted_extra = |part: &&Part<'_, '_>| {
            let columns = part.columns_in(self.width);
            let width = part.grid(columns, part.wanted_panel_height()).width;
            (if part.is_plot() { self.style.length(WANTED_PLOT_WIDTH) } else { width } - part.min_width()).max(1.0)
        };
        let total: f32 = parts.iter().map(wanted_extra).sum();
        let member = |part: &&'p Part<'c, 'a>| {
            let columns = part.columns_in(part.min_width() + spare * wanted_extra(part) / total);
            let (rows, between_rows) = part.rows(columns);
            let height = if part.is_plot() { 0.0 } else { rows * part.wanted_panel_height() + between_rows };
            Member { part, columns, rows, between_rows, height }
        };
        let mut members: Vec<Member<'_, '_, '_>> = parts.iter().map(member).collect();
        let tallest = members.iter().map(|member| member.height).fold(0.0, f32::max);
        for member in members.iter_mut().filter(|member| member.height >= MIN_SHARE_TO_LEVEL * tallest) {
            member.height = tallest;
        }
        Some(members)
    }

    /// Returns the largest zoom at which the members fit `room` across. Unless it wants more, no panel is made taller
    /// than a lone square board with its key beside it.
    fn largest_zoom(self, members: &[Member<'_, '_, '_>], room: f32) -> f32 {
        const MAX_ZOOM: f32 = 64.0;
        const MAX_OVER_WANTED: f32 = 1.3;
        let max_height = (self.width - key_room(self.style)).max(self.width.min(self.style.length(sizes::NARROW_PAGE)));
        let fits = |zoom: f32| {
            let is_low_enough = |member: &Member<'_, '_, '_>| {
                member.panel_height(zoom) <= max_height.max(MAX_OVER_WANTED * member.part.wanted_panel_height())
            };
            members.iter().all(is_low_enough)
                && members.iter().map(|it| it.width(self.style, zoom)).sum::<f32>() <= room
        };
        largest_that_fits(self.max_zoom.unwrap_or(MAX_ZOOM), fits)
    }

    /// Shrinks a board that has a row to itself until its key fits beside it, unless that costs it too much.
    fn zoom_beside_key(self, member: &Member<'_, '_, '_>, zoom: f32) -> Option<f32> {
        const MIN_HEIGHT_PER_WIDTH: f32 = 0.6;
        const MIN_SHARE_OF_WIDTH: f32 = 0.66;
        let extent = member.part.content.lone_panel()?.extent();
        let room = self.width - key_room(self.style);
        let smaller = self.largest_zoom(std::slice::from_ref(member), room);
        let unlabelled = |zoom: f32| member.part.fitter.unlabelled_share(&member.grid(zoom));
        let height = |zoom: f32| member.height_in(&member.grid(zoom));
        let fits = room >= MIN_SHARE_OF_WIDTH * self.width && member.grid(smaller).width <= room;
        let is_large = height(smaller) >= member.height.min(height(zoom));
        let keeps_labels = unlabelled(smaller) <= unlabelled(zoom);
        // A close-up stands where the key does, and shows the labels that the board loses.
        let has_close_ups = !member.part.content.insets.is_empty();
        let is_tall = extent.y >= MIN_HEIGHT_PER_WIDTH * extent.x;
        (fits && is_tall && (has_close_ups || (is_large && keeps_labels))).then_some(smaller)
    }

    /// A dense board grows in large steps, and the shorter parts beside it take the width that it cannot use.
    fn enlarge_short_parts(self, members: &[Member<'_, '_, '_>], grids: &mut [PanelGrid], room: f32) {
        let tallest = (0..members.len()).max_by(|&a, &b| members[a].height.total_cmp(&members[b].height));
        let Some(tallest) = tallest.filter(|_| !has_plot(members)) else { return };
        let max_height = members[tallest].height_in(&grids[tallest]);
        let is_short = |member: &Member<'_, '_, '_>| member.height < members[tallest].height;
        let enlarged = |zoom: f32| -> Vec<PanelGrid> {
            let grid = |(member, grid): (&Member<'_, '_, '_>, &PanelGrid)| {
                if is_short(member) { member.grid(zoom.min(max_height / member.height)) } else { grid.clone() }
            };
            members.iter().zip(grids.iter()).map(grid).collect()
        };
        let width = |grids: Vec<PanelGrid>| {
            members.iter().zip(&grids).map(|(it, grid)| it.part.column_width(grid)).sum::<f32>()
        };
        // Without a limit any large bound serves, since `enlarged` stops each part at `max_height`.
        let zoom = largest_that_fits(self.max_zoom.unwrap_or(max_height), |zoom| width(enlarged(zoom)) <= room);
        grids.clone_from_slice(&enlarged(zoom));
    }

    /// Returns the width that each part needs. Narrow columns also get what plots can spare, for their words.
    fn column_widths(self, members: &[Member<'_, '_, '_>], grids: &[PanelGrid], room: f32) -> Vec<f32> {
        const MIN_AMPLE_PLOT: Size = Size(260.0);
        let widths: Vec<f32> = members.iter().zip(grids).map(|(it, grid)| it.part.column_width(grid)).collect();
        if !has_plot(members) {
            return widths;
        }
        let columns = || members.iter().map(|member| member.part.is_plot()).zip(widths.iter().copied());
        let taken: f32 = columns()
            .map(|(is_plot, width)| if is_plot { width.max(self.style.length(MIN_AMPLE_PLOT)) } else { width })
            .sum();
        let lack = |(is_plot, width): (bool, f32)| {
            if is_plot { 0.0 } else { (self.style.length(WANTED_COLUMN) - width).max(0.0) }
        };
        let share = ((room - taken) / columns().map(lack).sum::<f32>().max(1.0)).clamp(0.0, 1.0);
        columns().map(|column| column.1 + (share * lack(column)).floor()).collect()
    }

    /// Gives the spare width to the plots, or to the gaps if it is little, or else to all the columns alike.
    fn slots(self, members: &[Member<'_, '_, '_>], grids: Vec<PanelGrid>, room: f32) -> Vec<Slot> {
        let boards = members.iter().zip(&grids).filter(|(member, _)| !member.part.is_plot());
        let board_height = boards.map(|(member, grid)| member.height_in(grid)).fold(0.0, f32::max);
        let widths = self.column_widths(members, &grids, room);
        let spare = room - widths.iter().sum::<f32>();
        let has_plot = has_plot(members);
        let last = members.len() - 1;
        let fills_gaps = spare < last as f32 * self.style.length(MAX_EXTRA_GAP);
        // A gap is widened by widening the slot at its left, so the last slot then stays as it is.
        let grows = |index: usize| if has_plot { members[index].part.is_plot() } else { !fills_gaps || index < last };
        let extra = spare / (0..members.len()).filter(|&index| grows(index)).count() as f32;

        let mut slots = Vec::new();
        let mut left = 0.0_f32;
        for (index, (Member { part, .. }, mut grid)) in members.iter().zip(grids).enumerate() {
            let right = left + widths[index] + if grows(index) { extra } else { 0.0 };
            let width = right.round() - left.round();
            if part.is_plot() {
                grid = part.fitter.of_height(1, self.plot_height(width, board_height));
            } else if part.content.lone_panel().is_none() {
                grid = part.fitter.spread(grid, width);
            }
            let is_key_beside = part.content.lone_panel().is_some() && grid.width + key_room(self.style) <= width;
            slots.push(Slot { left: left.round(), width, grid, is_key_beside });
            left = right + self.gutter;
        }
        slots
    }

    /// A plot ends level with the ticks of a board beside it, unless that would make it too narrow or too flat.
    fn plot_height(self, width: f32, board_height: f32) -> f32 {
        const HEIGHT_PER_WIDTH: f32 = 0.7;
        const MAX_HEIGHT_PER_WIDTH: f32 = 1.4;
        let style = self.style;
        let level = board_height + axes::height_of_ticks(style);
        let max_height =
            self.max_zoom.map_or(style.length(MAX_PLOT_HEIGHT), |zoom| zoom * style.length(WANTED_PLOT_HEIGHT));
        let is_level = (style.length(MIN_PLOT_HEIGHT)..=MAX_HEIGHT_PER_WIDTH * width).contains(&level);
        if is_level { level } else { (HEIGHT_PER_WIDTH * width).min(max_height).max(style.length(MIN_PLOT_HEIGHT)) }
    }

    /// Scores how badly a row suits parts that want `scale` times their usual size. Too small is worse than too large.
    pub fn badness(self, parts: &[&Part<'_, '_>], slots: &[Slot], scale: f32) -> f32 {
        const SMALL_WEIGHT: f32 = 4.0;
        const LARGE_WEIGHT: f32 = 1.4;
        const WIDE_PLOT_WEIGHT: f32 = 0.3;
        const NARROW_WEIGHT: f32 = 6.0;
        const UNLABELLED_WEIGHT: f32 = 0.6;
        const UNEVEN_WEIGHT: f32 = 0.7;
        const EMPTY_WEIGHT: f32 = 8.0;
        const CLOSE_UP_BELOW: f32 = 2.0;
        const EACH_ROW: f32 = 0.2;
        let style = self.style;
        let height = |(part, slot): (&&Part<'_, '_>, &Slot)| {
            let (rows, between_rows) = part.rows(slot.grid.columns.len());
            rows * part.panel_height(&slot.grid) + between_rows
        };
        let tallest = parts.iter().zip(slots).map(height).fold(0.0, f32::max);
        // A close-up under a part leaves a hole under each neighbour that has none.
        let holes = parts.iter().filter(|part| part.content.insets.is_empty()).count();
        let close_up_below = CLOSE_UP_BELOW * (1 + holes) as f32;
        let of_part = |member @ (part, slot): (&&Part<'_, '_>, &Slot)| {
            let (share, large_weight) = if part.is_plot() {
                (slot.width / style.length(WANTED_PLOT_WIDTH), WIDE_PLOT_WEIGHT)
            } else {
                (part.panel_height(&slot.grid) / part.wanted_panel_height(), LARGE_WEIGHT)
            };
            let size = libm::logf(share / scale);
            let narrowness = libm::logf(slot.width / style.length(WANTED_COLUMN) / scale.min(1.0)).min(0.0);
            size * size * if size < 0.0 { SMALL_WEIGHT } else { large_weight }
                + NARROW_WEIGHT * narrowness * narrowness
                + UNLABELLED_WEIGHT * part.fitter.unlabelled_share(&slot.grid)
                + if part.content.insets.is_empty() || slot.is_key_beside { 0.0 } else { close_up_below }
                + UNEVEN_WEIGHT * (1.0 - height(member) / tallest)
        };
        let empty_width = |(part, slot): (&&Part<'_, '_>, &Slot)| {
            let key_room = if slot.is_key_beside { key_room(self.style) } else { 0.0 };
            if part.is_plot() { 0.0 } else { slot.width - slot.grid.width - key_room }
        };
        let empty_share = parts.iter().zip(slots).map(empty_width).sum::<f32>() / self.width;
        EACH_ROW + EMPTY_WEIGHT * empty_share * empty_share + parts.iter().zip(slots).map(of_part).sum::<f32>()
    }
}

/// Returns a zoom a little under `max_zoom` at which the tallest boards, with squares of whole pixels, come nearest to
/// one height.
fn levelling_zoom(members: &[Member<'_, '_, '_>], max_zoom: f32) -> f32 {
    const MAX_LOSS: f32 = 0.12;
    /// Losing a pixel of height is this much as bad as a pixel's difference between two boards.
    const LOSS_WEIGHT: f32 = 0.15;
    let tallest = members.iter().map(|member| member.height).fold(0.0, f32::max);
    let level: Vec<_> = members.iter().filter(|member| member.height == tallest && member.rows == 1.0).collect();
    if level.len() < 2 || tallest == 0.0 {
        return max_zoom;
    }
    let max_height = max_zoom * tallest;
    let zoom = |loss: f32| (max_height - loss) / tallest;
    let badness = |loss: f32| {
        let heights = level.iter().map(|member| member.height_in(&member.grid(zoom(loss))));
        let (min, max) = heights.fold((f32::MAX, 0.0_f32), |(min, max), height| (min.min(height), max.max(height)));
        let unlabelled: f32 = level.iter().map(|it| it.part.fitter.unlabelled_share(&it.grid(zoom(loss)))).sum();
        max - min + LOSS_WEIGHT * loss + max_height * unlabelled
    };
    let losses = (0..=(MAX_LOSS * max_height) as u32).map(|loss| (loss as f32, badness(loss as f32)));
    losses.min_by(|a, b| a.1.total_cmp(&b.1)).map_or(max_zoom, |(loss, _)| zoom(loss))
}

/// Finds the largest number up to `max` that fits, by bisection. It is zero if none does.
pub(super) fn largest_that_fits(max: f32, fits: impl Fn(f32) -> bool) -> f32 {
    const PRECISION: f32 = 0.001;
    if fits(max) {
        return max;
    }
    let mut range = 0.0..max;
    while range.end - range.start > PRECISION * range.end.max(1.0) {
        let middle = f32::midpoint(range.start, range.end);
        if fits(middle) { range.start = middle } else { range.end = middle }
    }
    range.start
}
