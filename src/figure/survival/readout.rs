//! The curves' chances at the quoted step, as a small table of bars inside the plot.

use super::free_space::FreeSpace;
use super::labels::Label;
use crate::figure::chart::horizontal_bars;
use crate::figure::insets::Bar;
use crate::figure::style::{Size, Style, sizes};
use crate::scene::{Align, Font, Mark, Point, Rect};

/// The longest bar has the first of these lengths for which the plot has room.
const BAR_LENGTHS: [Size; 4] = [Size(160.0), Size(110.0), MIN_BAR, Size(0.0)];
const MIN_BAR: Size = Size(56.0);
const ROW: Size = Size(22.0);
const THICKNESS: Size = Size(14.0);
const GAP: Size = Size(8.0);

pub(super) struct Readout<'a> {
    pub style: Style<'a>,
    pub heading: String,
    pub bars: Vec<Bar>,
}

impl<'a> Readout<'a> {
    /// Finds room for the table: if it can, beside the line at `x` that marks the step, and otherwise in a corner.
    pub fn place(&self, space: &FreeSpace, x: f32) -> Option<Rect> {
        let (field, gap, row) = (space.field, self.style.pixels(GAP), self.style.pixels(ROW));
        let height = (self.bars.len() + 1) as f32 * row;
        let widths = BAR_LENGTHS.map(|length| {
            let row_width = self.name_room() + self.style.pixels(length) + self.value_room();
            row_width.max(self.heading_font().width(&self.heading).ceil())
        });
        let (top, bottom) = (field.top + gap, field.bottom - gap - height);
        let beside_line =
            widths.into_iter().flat_map(|width| [(x + gap, top, width), (x - gap - width, bottom, width)]);
        let in_corners =
            widths.into_iter().flat_map(|width| [(field.right - gap - width, top, width), (field.left, bottom, width)]);
        let mut areas =
            beside_line.chain(in_corners).map(|(left, top, width)| Rect::new(left.ceil(), top.round(), width, height));
        areas.find(|&area| !(area.left..area.right).contains(&x) && space.is_clear(area))
    }

    pub fn label(&self, area: Rect) -> Label {
        let (style, row) = (self.style, self.style.pixels(ROW));
        let middle = |number: usize| area.top + (number as f32 + 0.5) * row;
        let heading =
            self.heading_font().text(&self.heading, Point::new(area.left, middle(0)), Align::Left, style.theme.ink);
        let mut marks = vec![Mark::from(heading)];
        let thickness = style.pixels(THICKNESS);
        let length = area.width() - self.name_room() - self.value_room();
        let frame = Rect::new(area.left + self.name_room(), middle(1) - thickness / 2.0, length, area.height() - row);
        let lengths: Vec<_> = self.bars.iter().map(|bar| (bar.length, bar.colour)).collect();
        let has_bars = length >= style.pixels(MIN_BAR);
        let drawn = if has_bars { horizontal_bars(style, frame, thickness, &lengths) } else { Vec::new() };
        for (number, bar) in self.bars.iter().enumerate() {
            let colour = bar.colour.legible_on(style.theme.background);
            let text =
                |words: &str, x: f32| self.font().text(words, Point::new(x, middle(number + 1)), Align::Left, colour);
            let end =
                drawn.get(number).and_then(Mark::bounds).map(|bounds| bounds.right + style.pixels(sizes::TICK_GAP));
            marks.extend((!bar.name.is_empty()).then(|| text(&bar.name, area.left).into()));
            marks.push(text(&bar.value, end.unwrap_or(frame.left)).into());
        }
        marks.extend(drawn.into_iter().zip(&self.bars).filter(|(_, bar)| bar.length > 0.0).map(|(mark, _)| mark));
        Label { bounds: area, marks }
    }

    fn heading_font(&self) -> Font<'a> {
        self.style.bold(sizes::TEXT)
    }

    fn font(&self) -> Font<'a> {
        self.style.semibold(sizes::TEXT)
    }

    fn name_room(&self) -> f32 {
        self.room_for(self.bars.iter().map(|bar| &bar.name))
    }

    fn value_room(&self) -> f32 {
        self.room_for(self.bars.iter().map(|bar| &bar.value))
    }

    fn room_for<'w>(&self, column: impl Iterator<Item = &'w String>) -> f32 {
        let widths = column.filter(|words| !words.is_empty()).map(|words| self.font().width(words).ceil());
        widths.reduce(f32::max).map_or(0.0, |width| width + self.style.pixels(GAP))
    }
}
