//! The panels of a page, row by row, with the words over and under each and a table's headings.

use super::block::Block;
use super::board::axes;
use super::board::callouts::{Callouts, callouts};
use super::content::{Panel, Tone};
use super::fit::Grid;
use super::place::{CounterPlace, Place};
use super::typesetter::{Composition, Typesetter};
use crate::figure::style::choices::PagePart;
use crate::figure::style::sizes;
use crate::scene::{Align, Mark, Origin, Point, Rect};

/// What stands over a panel, from the top down.
#[derive(Default)]
struct Over {
    caption: Block,
    remark: Block,
    /// Only its room is used, since an animation draws the counter itself.
    counter: Block,
    counter_label: Option<String>,
    callouts: Callouts,
    axis_name: Block,
}

impl Typesetter<'_> {
    /// The room at the left of a table for the headings of its rows.
    pub fn row_heading_width(&self) -> f32 {
        let style = self.style();
        match &style.look.table_axes {
            Some(axes) if style.look.shows(PagePart::Axes) => {
                let widths =
                    axes.along.iter().map(|&b| style.semibold(sizes::SMALL).width(&self.table_heading("b", b)));
                widths.fold(0.0, f32::max).ceil() + style.pixels(sizes::TICK_GAP)
            }
            _ => 0.0,
        }
    }

    fn table_heading(&self, name: &str, value: u32) -> String {
        format!("{} = {value}", self.legend.words.label(name))
    }

    /// Returns where the first row of the table begins.
    fn set_column_headings(&self, values: &[u32], grid: &Grid, top: f32, composition: &mut Composition) -> f32 {
        let style = self.style();
        let mut headings = Block::default();
        for (&a, &(left, width)) in values.iter().zip(&grid.columns) {
            let heading =
                Block::paragraph(style.semibold(sizes::SMALL), &self.table_heading("a", a), style.theme.ink, width);
            headings.put(heading.clone(), Point::new(left + (width - heading.size.x) / 2.0, 0.0));
        }
        let rule_top = headings.size.y + style.pixels(sizes::LINE);
        for &(left, width) in &grid.columns {
            headings.marks.push(Mark::Block(Rect::new(left, rule_top, width, 1.0), style.theme.rule));
        }
        composition.words.put(headings, Point::new(0.0, top));
        top + rule_top + style.pixels(sizes::UNDER_CAPTION)
    }

    /// A panel's caption and remark: on one line if `is_inline`, and otherwise one under the other.
    fn header(&self, panel: &Panel, width: f32, is_small: bool, is_inline: bool) -> (Block, Block) {
        let style = self.style();
        let theme = style.theme;
        let caption_font = if is_small { style.semibold(sizes::SMALL) } else { style.bold(sizes::CAPTION) };
        let remark_size = if is_small { sizes::TICK } else { sizes::TEXT };
        let remark = match panel.tone {
            Tone::Plain => Block::paragraph(style.regular(remark_size), &panel.remark, theme.muted, width),
            Tone::Accent => Block::paragraph(style.semibold(remark_size), &panel.remark, theme.accent, width),
            Tone::Framed => Block::paragraph(style.bold(remark_size), &panel.remark, theme.ink, width),
        };
        let mut caption = Block::paragraph(caption_font, &panel.caption, theme.ink, width);
        if !is_inline {
            return (caption, remark);
        }
        let at = Point::new(width - remark.size.x, caption.size.y - remark.size.y);
        caption.put(remark, at);
        (caption, Block::default())
    }

    fn fits_inline(&self, panel: &Panel, width: f32, is_small: bool) -> bool {
        let (caption, remark) = self.header(panel, f32::MAX, is_small, false);
        !caption.is_empty() && caption.size.x + self.style().length(sizes::TICK_GAP) + remark.size.x <= width
    }

    /// Returns the largest room that the last row leaves empty.
    pub fn set_panels(
        &self,
        grid: &Grid,
        mut top: f32,
        width: f32,
        is_key_beside: bool,
        composition: &mut Composition,
    ) -> Option<Rect> {
        let style = self.style();
        let panels = &self.content.panels;
        let columns = grid.columns.len();
        let is_lone = grid.slots.len() == 1 && !is_key_beside;
        let column = |number: usize| if is_lone { (0.0, width) } else { grid.columns[number] };
        let is_small =
            grid.columns.iter().any(|&(_, width)| width < style.length(sizes::WIDE_PANEL)) && panels.len() > 1;
        let filled = || grid.slots.iter().enumerate().filter_map(|(slot, panel)| Some((slot, (*panel)?)));
        let is_inline = is_small
            && filled().all(|(slot, panel)| self.fits_inline(&panels[panel], column(slot % columns).1, is_small));
        let table = style.look.table_axes.as_ref().filter(|_| style.look.shows(PagePart::Axes));
        let heading_font = style.semibold(sizes::SMALL);
        if let Some(axes) = table {
            top = self.set_column_headings(&axes.across, grid, top, composition);
        }

        let mut hole = None;
        for (row, slots) in grid.slots.chunks(columns).enumerate() {
            let members: Vec<(usize, usize)> =
                slots.iter().enumerate().filter_map(|(number, panel)| Some((number, (*panel)?))).collect();
            let overs: Vec<Over> = members
                .iter()
                .map(|&(number, panel)| self.over(panel, grid, column(number).1, is_small, is_inline))
                .collect();
            let tallest = |part: fn(&Over) -> &Block| overs.iter().map(|over| part(over).size.y).fold(0.0, f32::max);
            let remark_top = top + tallest(|over| &over.caption);
            let counter_top = remark_top + tallest(|over| &over.remark);
            let callouts_top = counter_top + tallest(|over| &over.counter);
            let words_end = callouts_top + tallest(|over| &over.callouts.list) + tallest(|over| &over.axis_name);
            let rim = members.iter().map(|&(_, panel)| self.fitter.needs[panel].rim).fold(0.0, f32::max);
            let body_top = words_end + rim + if words_end > top { style.pixels(sizes::UNDER_CAPTION) } else { 0.0 };

            let mut bottoms = vec![top - style.pixels(sizes::OVER_FOOTER); columns];
            for (&(number, panel), over) in members.iter().zip(overs) {
                let (left, column_width) = column(number);
                let slot = row * columns + number;
                let mut place = self.place(panel, grid, slot, Point::new(left, body_top), column_width);
                if let Some(label) = over.counter_label {
                    place.counter =
                        Some(CounterPlace { corner: Point::new(left, counter_top), width: column_width, label });
                }
                place.badges = over.callouts.badges;
                composition.words.put(over.caption, Point::new(left, top));
                composition.words.put(over.remark, Point::new(left, remark_top));
                composition.words.put(over.callouts.list, Point::new(left, callouts_top));
                composition.words.put(over.axis_name.clone(), Point::new(left, words_end - over.axis_name.size.y));
                bottoms[number] = self.set_under(&place, column_width, composition);
                composition.places.push(place);
            }
            let bottom = bottoms.iter().copied().fold(body_top, f32::max);
            if let Some(axes) = table {
                let anchor = Point::new(-rim - style.pixels(sizes::TICK_GAP), (body_top + bottom) / 2.0);
                let heading =
                    heading_font.text(self.table_heading("b", axes.along[row]), anchor, Align::Right, style.theme.ink);
                composition.words.marks.push(heading.into());
            }
            let bottom = bottom.max(body_top + if table.is_some() { heading_font.line_height() } else { 0.0 });
            composition.panels_end = Point::new(grid.width, bottom);
            let holes = (0..columns).map(|number| {
                let (left, column_width) = column(number);
                let right = if number >= slots.len() { grid.width } else { left + column_width };
                Rect { left, right, top: bottoms[number] + style.pixels(sizes::OVER_FOOTER), bottom }
            });
            hole = holes
                .filter(|hole| hole.height() > 0.0)
                .max_by(|a, b| (a.height() * a.width()).total_cmp(&(b.height() * b.width())));
            top = bottom + style.pixels(sizes::ROW_GAP) * if is_inline { 0.8 } else { 1.0 };
            top = top.round();
        }
        hole
    }

    fn over(&self, panel: usize, grid: &Grid, width: f32, is_small: bool, is_inline: bool) -> Over {
        let style = self.style();
        let cell = grid.cells[panel];
        let panel = &self.content.panels[panel];
        let (caption, remark) = self.header(panel, width, is_small, is_inline);
        let mut over = Over { caption, remark, ..Over::default() };
        if let Some(counter) = &panel.counter {
            let label = self.legend.words.label(counter.label);
            over.counter = Block::paragraph(
                style.semibold(sizes::SMALL),
                &format!("{label} {}", counter.widest),
                style.theme.ink,
                width,
            );
            over.counter_label = Some(label);
        }
        if let Some(body) = panel.board() {
            over.callouts = callouts(style, body, cell, width);
            if let Some(([_, along], _)) = &body.axes {
                over.axis_name = self.axis_name(along, "↑", width);
            }
        }
        over
    }

    fn axis_name(&self, name: &str, arrow: &str, width: f32) -> Block {
        let style = self.style();
        if !style.look.shows(PagePart::Axes) {
            return Block::default();
        }
        let arrow = if arrow == "↑" && style.look.origin == Origin::Top { "↓" } else { arrow };
        Block::paragraph(
            style.semibold(sizes::SMALL),
            &format!("{} {arrow}", self.legend.words.label(name)),
            style.theme.ink,
            width,
        )
    }

    fn place(&self, panel: usize, grid: &Grid, slot: usize, corner: Point, column_width: f32) -> Place {
        let needs = &self.fitter.needs[panel];
        let cell = grid.cells[panel];
        let width = if needs.is_plot { column_width } else { needs.extent.x * cell };
        let area = Rect::new(corner.x, corner.y, width, (needs.extent.y * cell).round());
        let columns = grid.columns.len();
        let has_ticks = needs.gutter > 0.0;
        let is_lowest = grid.slots.get(slot + columns).is_none();
        Place {
            has_file_ticks: has_ticks && (is_lowest || !self.fitter.shares_ticks),
            has_rank_ticks: has_ticks && (slot.is_multiple_of(columns) || !self.fitter.shares_ticks),
            ..Place::bare(panel, area, cell)
        }
    }

    /// Sets what stands under a panel, and returns where that ends.
    fn set_under(&self, place: &Place, width: f32, composition: &mut Composition) -> f32 {
        let style = self.style();
        let panel = &self.content.panels[place.panel];
        let mut bottom = place.area.bottom + self.fitter.needs[place.panel].rim;
        if place.has_file_ticks {
            bottom += axes::height_of_ticks(style);
            if let Some(([across, _], _)) = panel.board().and_then(|body| body.axes.as_ref()) {
                let name = self.axis_name(across, "→", width);
                let at = Point::new(place.area.left + (place.area.width() - name.size.x).max(0.0), bottom);
                bottom += name.size.y;
                composition.words.put(name, at);
            }
        }
        if let Some(scale) = &panel.scale {
            let block = self.legend.horizontal_scale(scale, width);
            let at = Point::new(place.area.left, bottom + style.pixels(sizes::BETWEEN_KEY_ROWS));
            bottom = at.y + block.size.y;
            composition.key.put(block, at);
        }
        bottom
    }
}
