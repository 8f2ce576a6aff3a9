//! The panels of a page, row by row, with the words over and under each and a table's headings.

use super::block::Block;
use super::board::axes;
use super::board::callouts::{Callouts, callouts};
use super::panel::{Panel, Tone};
use super::place::{CounterPlace, Place};
use super::typesetter::{Composition, Typesetter};
use super::vocabulary::Vocabulary;
use crate::figure::style::{Axes, PagePart, Style, sizes};
use crate::scene::{Align, Mark, Origin, Point, Rect};

/// How captions are set. All the panels of a page share one form.
#[derive(Clone, Copy, PartialEq)]
enum CaptionForm {
    Large,
    Small,
    /// The caption is small, and the remark stands at the right of the same line.
    Inline,
    /// A table's headings name its panels, so narrow ones have only their remarks.
    RemarkOnly,
    /// Even the remarks of a table's panels would need a second line.
    Nothing,
}

/// What stands over a panel, from the top down.
#[derive(Default)]
struct Header {
    caption: Block,
    remark: Block,
    /// Only the counter's height is used, since an animation draws it anew in each frame.
    counter: Block,
    callouts: Callouts,
    axis_name: Block,
}

/// Returns the values along a table's axes, if their headings are shown.
fn table_headings(style: Style<'_>) -> Option<&Axes> {
    style.look.table_axes.as_ref().filter(|_| style.look.shows(PagePart::Axes))
}

/// Returns the room that the headings of a table's rows take at its left.
pub(super) fn row_heading_width(style: Style<'_>) -> f32 {
    let Some(axes) = table_headings(style) else { return 0.0 };
    let vocabulary = Vocabulary::new(style.look);
    let headings = axes.along.iter().map(u32::to_string).chain([vocabulary.label("b")]);
    let widths = headings.map(|heading| style.semibold(sizes::SMALL).width(&heading));
    widths.fold(0.0, f32::max).ceil() + style.pixels(sizes::TICK_GAP)
}

impl Typesetter<'_, '_> {
    /// Places the panels from `top` down, and returns the largest rectangle that the last row leaves empty.
    pub fn set_rows(&self, mut top: f32, composition: &mut Composition) -> Option<Rect> {
        let form = self.caption_form();
        if let Some(axes) = table_headings(self.style) {
            top = self.set_column_headings(&axes.across, top, composition);
        }
        let gap = match form {
            CaptionForm::Large | CaptionForm::Small => self.style.pixels(sizes::ROW_GAP),
            CaptionForm::Inline => self.style.pixels(sizes::ROW_GAP) * 0.8,
            CaptionForm::RemarkOnly => self.style.pixels(sizes::ROW_GAP) * 0.7,
            CaptionForm::Nothing => self.style.pixels(sizes::BOLD_LINE),
        };
        let mut hole = None;
        for row in 0..self.grid.slots.len().div_ceil(self.grid.columns.len()) {
            hole = self.set_row(row, top, form, composition);
            top = (composition.panels_end.y + gap).round();
        }
        hole
    }

    /// Returns the horizontal room for the panel in a filled slot, and for its words.
    fn left_and_width(&self, (slot, panel): (usize, usize)) -> (f32, f32) {
        let is_lone = self.grid.slots.len() == 1 && !self.is_key_beside && self.insets.plan.beside.is_empty();
        if is_lone && !self.insets.plan.below.is_empty() && !self.fitter.panels[panel].is_plot() {
            // A panel that has shrunk to make room for the insets under it is centred over them.
            let left = ((self.width - self.grid.width) / 2.0).floor();
            return (left, self.width - left);
        }
        if is_lone || self.fitter.panels[panel].is_plot() {
            return (0.0, self.width);
        }
        self.grid.columns[slot % self.grid.columns.len()]
    }

    fn caption_form(&self) -> CaptionForm {
        let is_narrow = |slot| self.left_and_width(slot).1 < self.style.length(sizes::WIDE_PANEL);
        let fits_inline = |slot @ (_, panel): (usize, usize)| {
            let (caption, remark) = self.caption_and_remark(&self.fitter.panels[panel], f32::MAX, CaptionForm::Small);
            let width = caption.size.x + self.style.length(sizes::TICK_GAP) + remark.size.x;
            !caption.is_empty() && width <= self.left_and_width(slot).1
        };
        let is_roomy = self.fitter.panels.len() == 1 || !self.grid.filled_slots().any(is_narrow);
        if is_roomy && !self.is_part {
            CaptionForm::Large
        } else if self.grid.filled_slots().all(fits_inline) {
            CaptionForm::Inline
        } else if table_headings(self.style).is_some() && self.style.look.captions.is_empty() {
            let fits_a_line = |slot @ (_, panel): (usize, usize)| {
                let (_, remark) = self.caption_and_remark(&self.fitter.panels[panel], f32::MAX, CaptionForm::Small);
                remark.size.x <= self.left_and_width(slot).1
            };
            if self.grid.filled_slots().all(fits_a_line) { CaptionForm::RemarkOnly } else { CaptionForm::Nothing }
        } else {
            CaptionForm::Small
        }
    }

    /// Sets the headings of a table's columns, and returns where its first row begins.
    fn set_column_headings(&self, values: &[u32], top: f32, composition: &mut Composition) -> f32 {
        let style = self.style;
        let mut headings = Block::default();
        for (&a, &(left, width)) in values.iter().zip(&self.grid.columns) {
            let heading = self.small_heading(&format!("{} = {a}", self.legend.vocabulary.label("a")), width);
            let corner = Point::new(left + (width - heading.size.x) / 2.0, 0.0);
            headings.put(heading, corner);
        }
        let rule_top = headings.size.y + style.pixels(sizes::LINE);
        for &(left, width) in &self.grid.columns {
            headings.marks.push(Mark::SolidRect(Rect::new(left, rule_top, width, 1.0), style.theme.rule));
        }
        // The rows have only their numbers, under this name, which leaves more of the page to the boards.
        let border = self.fitter.needs.iter().map(|needs| needs.border).fold(0.0, f32::max);
        let font = style.semibold(sizes::SMALL);
        let anchor = Point::new(-border - style.pixels(sizes::TICK_GAP), font.line_height() / 2.0);
        headings.marks.push(font.text(self.legend.vocabulary.label("b"), anchor, Align::Right, style.theme.ink).into());
        composition.words.put(headings, Point::new(0.0, top));
        top + rule_top + style.pixels(sizes::UNDER_CAPTION)
    }

    /// Sets one row, with each kind of header level across it, and returns the largest rectangle that it leaves empty.
    fn set_row(&self, row: usize, top: f32, form: CaptionForm, composition: &mut Composition) -> Option<Rect> {
        let Self { style, grid, .. } = *self;
        let columns = grid.columns.len();
        let filled_slots: Vec<(usize, usize)> =
            (row * columns..(row + 1) * columns).filter_map(|slot| Some((slot, (*grid.slots.get(slot)?)?))).collect();
        let headers: Vec<Header> = filled_slots.iter().map(|&slot| self.header(slot, form)).collect();
        let tallest =
            |part: fn(&Header) -> &Block| headers.iter().map(|header| part(header).size.y).fold(0.0, f32::max);
        let remark_top = top + tallest(|header| &header.caption);
        let counter_top = remark_top + tallest(|header| &header.remark);
        let callouts_top = counter_top + tallest(|header| &header.counter);
        let header_end = callouts_top + tallest(|header| &header.callouts.list) + tallest(|header| &header.axis_name);
        let border = filled_slots.iter().map(|&(_, panel)| self.fitter.needs[panel].border).fold(0.0, f32::max);
        let has_gap = header_end > top && form != CaptionForm::RemarkOnly;
        let body_top = header_end + border + if has_gap { style.pixels(sizes::UNDER_CAPTION) } else { 0.0 };

        let over_footer = style.pixels(sizes::OVER_FOOTER);
        // A hole begins `over_footer` under its column's bottom, so that of an empty column begins at `top`.
        let mut bottoms = vec![top - over_footer; columns];
        let mut bodies_end = body_top;
        for (&filled_slot @ (slot, panel), header) in filled_slots.iter().zip(headers) {
            let panel = &self.fitter.panels[panel];
            let (left, width) = self.left_and_width(filled_slot);
            let mut place = self.fitter.place(grid, filled_slot, Point::new(left, body_top), width);
            place.badges = header.callouts.badges;
            place.counter = panel.counter.as_ref().map(|counter| CounterPlace {
                corner: Point::new(left, counter_top),
                width,
                label: self.legend.vocabulary.label(counter.label),
            });
            let axis_name_top = header_end - header.axis_name.size.y;
            composition.words.put(header.caption, Point::new(left, top));
            composition.words.put(header.remark, Point::new(left, remark_top));
            composition.words.put(header.callouts.list, Point::new(left, callouts_top));
            composition.words.put(header.axis_name, Point::new(left, axis_name_top));
            bottoms[slot % columns] = self.set_under(&place, width, composition);
            if panel.is_plot() {
                bottoms = vec![bottoms[0]; columns];
                composition.panels_end.x = width;
            }
            bodies_end = bodies_end.max(place.area.bottom + place.border);
            composition.places.push(place);
        }
        let mut bottom = bottoms.iter().copied().fold(body_top, f32::max);
        if let Some(axes) = table_headings(style) {
            let font = style.semibold(sizes::SMALL);
            let anchor = Point::new(-border - style.pixels(sizes::TICK_GAP), (body_top + bodies_end) / 2.0);
            let heading = axes.along[row].to_string();
            composition.words.marks.push(font.text(heading, anchor, Align::Right, style.theme.ink).into());
            bottom = bottom.max(body_top + font.line_height());
        }
        composition.panels_end = Point::new(composition.panels_end.x.max(grid.width), bottom);

        let hole = |(column, &(left, width)): (usize, &(f32, f32))| {
            let is_after_last_panel = row * columns + column >= grid.slots.len();
            let right = if is_after_last_panel { grid.width } else { left + width };
            Rect { left, right, top: bottoms[column] + over_footer, bottom }
        };
        let holes = grid.columns.iter().enumerate().map(hole).filter(|hole| hole.height() > 0.0);
        holes.max_by(|a, b| (a.height() * a.width()).total_cmp(&(b.height() * b.width())))
    }

    fn header(&self, slot @ (_, index): (usize, usize), form: CaptionForm) -> Header {
        let panel = &self.fitter.panels[index];
        let (_, width) = self.left_and_width(slot);
        let (caption, remark) = self.caption_and_remark(panel, width, form);
        let mut header = Header { caption, remark, ..Header::default() };
        if let Some(counter) = &panel.counter {
            let label = self.legend.vocabulary.label(counter.label);
            header.counter = self.small_heading(&format!("{label} {}", counter.widest), width);
        }
        if let Some(body) = panel.board() {
            header.callouts =
                callouts(self.style, body, &self.fitter.place(self.grid, slot, Point::ZERO, width), width);
            if let Some(([_, along], _)) = &body.axes {
                let arrow = if self.style.look.origin == Origin::Top { "↓" } else { "↑" };
                header.axis_name = self.axis_name(along, arrow, width);
            }
        }
        header
    }

    /// An inline remark is part of the caption's block, and the remark's block is then empty.
    fn caption_and_remark(&self, panel: &Panel, width: f32, form: CaptionForm) -> (Block, Block) {
        let style = self.style;
        let (caption_font, remark_size) = match form {
            CaptionForm::Large => (style.bold(sizes::CAPTION), sizes::TEXT),
            CaptionForm::Small | CaptionForm::Inline | CaptionForm::RemarkOnly => {
                (style.semibold(sizes::SMALL), sizes::TICK)
            }
            CaptionForm::Nothing => return Default::default(),
        };
        let (remark_font, remark_colour) = match panel.tone {
            Tone::Plain => (style.regular(remark_size), style.theme.muted),
            Tone::Accent => (style.semibold(remark_size), style.theme.accent),
            Tone::Framed => (style.bold(remark_size), style.theme.ink),
        };
        let mut caption = Block::paragraph(caption_font, &panel.caption, style.theme.ink, width);
        let mut remark = Block::paragraph(remark_font, &panel.remark, remark_colour, width);
        if form == CaptionForm::Inline {
            let corner = Point::new(width - remark.size.x, caption.size.y - remark.size.y);
            caption.put(std::mem::take(&mut remark), corner);
        }
        (if form == CaptionForm::RemarkOnly { Block::default() } else { caption }, remark)
    }

    fn small_heading(&self, text: &str, width: f32) -> Block {
        Block::paragraph(self.style.semibold(sizes::SMALL), text, self.style.theme.ink, width)
    }

    fn axis_name(&self, name: &str, arrow: &str, width: f32) -> Block {
        if !self.style.look.shows(PagePart::Axes) {
            return Block::default();
        }
        self.small_heading(&format!("{} {arrow}", self.legend.vocabulary.label(name)), width)
    }

    /// Sets the axis's name and the panel's own key under it, and returns where they end.
    fn set_under(&self, place: &Place, width: f32, composition: &mut Composition) -> f32 {
        let panel = &self.fitter.panels[place.panel];
        let mut bottom = place.area.bottom + place.border;
        if place.has_file_ticks {
            bottom += axes::height_of_ticks(self.style);
            if let Some(([across, _], _)) = panel.board().and_then(|body| body.axes.as_ref()) {
                let name = self.axis_name(across, "→", width);
                let corner = Point::new(place.area.left + (place.area.width() - name.size.x).max(0.0), bottom);
                bottom += name.size.y;
                composition.words.put(name, corner);
            }
        }
        if !panel.key.is_empty() {
            let block = self.legend.rows(&panel.key, width);
            let corner = Point::new(place.area.left, bottom + self.style.pixels(sizes::BETWEEN_KEY_ROWS));
            bottom = corner.y + block.size.y;
            composition.key.put(block, corner);
        }
        bottom
    }
}
