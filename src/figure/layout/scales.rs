//! The key to a scale of colours: swatches, a histogram, or a horizontal or vertical bar.

use super::block::Block;
use super::key::{End, Ramp, ScaleKey, Steps};
use super::legend::Legend;
use crate::figure::chart::horizontal_bars;
use crate::figure::style::{Size, sizes, sprite};
use crate::scene::{Align, Mark, Point, Rect};
use crate::text::prose::grouped;

const TICK_LENGTH: Size = Size(4.0);
const MIN_BAR_LENGTH: Size = Size(120.0);
const MIN_STEP_HEIGHT: Size = Size(18.0);
const HISTOGRAM_THICKNESS: Size = Size(11.0);

impl Legend<'_> {
    fn title(self, title: &str, width: f32) -> Block {
        Block::balanced(self.style.semibold(sizes::SMALL), &self.vocabulary.label(title), self.style.theme.ink, width)
    }

    /// Sets a scale from left to right. The title stands at its left if there is room, and otherwise above it.
    pub fn horizontal_scale(self, scale: &ScaleKey, width: f32) -> Block {
        let style = self.style;
        let gap = style.pixels(sizes::AFTER_SYMBOL);
        let (title, min_width, first_line) = match scale {
            ScaleKey::Steps(steps) => {
                let side = self.swatch_width(steps, 0.0) + 1.0;
                (&steps.title, side * steps.steps.len() as f32, style.pixels(sizes::SWATCH))
            }
            ScaleKey::Ramp(ramp) => {
                (&ramp.title, style.pixels(MIN_BAR_LENGTH), style.regular(sizes::SMALL).line_height())
            }
        };
        let mut block = Block::default();
        let title = self.title(title, width);
        let left = title.width_with(gap);
        let is_inline = left + min_width <= width;
        let room = if is_inline { width - left } else { width };
        let body = match scale {
            ScaleKey::Steps(steps) => self.swatches(steps, room),
            ScaleKey::Ramp(ramp) => self.horizontal_ramp(ramp, room.min(style.pixels(sizes::MAX_BAR_LENGTH))),
        };
        if is_inline {
            let drop = ((first_line - title.size.y) / 2.0).max(0.0);
            block.put(title, Point::new(0.0, drop));
            block.put(body, Point::new(left, 0.0));
        } else {
            block.stack(title, 0.0);
            block.stack(body, gap / 2.0);
        }
        block
    }

    /// Returns a width near `wanted` that holds every value. Only a long value makes a swatch wider than tall.
    fn swatch_width(self, steps: &Steps, wanted: f32) -> f32 {
        let font = self.style.semibold(sizes::TICK);
        let widest = steps.steps.iter().map(|step| font.width(&step.value)).fold(font.size * 0.8, f32::max);
        wanted.floor().min(self.style.pixels(sizes::SWATCH)).max((widest + font.size / 2.0).ceil())
    }

    fn swatch(self, steps: &Steps, index: usize, size: Point) -> Block {
        let step = &steps.steps[index];
        let area = Rect::new(0.0, 0.0, size.x, size.y);
        let mut marks = sprite::swatch(self.style, area, step.colour);
        let ink = self.style.theme.ink_on(step.colour);
        marks.push(self.style.semibold(sizes::TICK).text(&step.value, area.centre(), Align::Centre, ink).into());
        Block { marks, size }
    }

    fn swatches(self, steps: &Steps, width: f32) -> Block {
        let side = self.swatch_width(steps, width / steps.steps.len() as f32 - 1.0);
        let size = Point::new(side, self.style.pixels(sizes::SWATCH));
        let swatches = (0..steps.steps.len()).map(|index| self.swatch(steps, index, size)).collect();
        Block::flow(swatches, width, Point::new(1.0, 1.0))
    }

    pub fn histogram(self, steps: &Steps, width: f32, height: f32) -> Block {
        let style = self.style;
        let gap = style.pixels(sizes::AFTER_SYMBOL);
        let font = style.regular(sizes::SMALL);
        let title = self.title(&steps.title, (width - gap) / 2.0);
        let swatch_width =
            title.size.x.min(1.6 * style.pixels(sizes::SWATCH)).max(self.swatch_width(steps, width)).round();
        let left = title.size.x.max(swatch_width) + gap + style.pixels(sizes::LINE);
        let mut block = Block::default();
        block.put(title, Point::ZERO);
        block.put(self.title(steps.counted, width - left), Point::new(left, 0.0));
        block.stack(Block::rule(style, width), gap / 3.0);

        let top = block.size.y + gap;
        let spacing = style.pixels(sizes::LINE);
        let pitch = ((height - top) / steps.steps.len() as f32).floor();
        let pitch = pitch.clamp(style.pixels(MIN_STEP_HEIGHT), style.pixels(sizes::SWATCH) + 2.0 * spacing);
        let max_count = steps.steps.iter().map(|step| step.count).max().unwrap_or(1).max(1);
        let max_bar_length = (width - left - font.width(&grouped(max_count)) - gap).max(1.0);
        let size = Point::new(swatch_width, pitch - spacing);
        let thickness = style.pixels(HISTOGRAM_THICKNESS);
        let first_bar_top = top + ((size.y - thickness) / 2.0).round();
        let area = Rect::new(left, first_bar_top, max_bar_length, pitch * steps.steps.len() as f32);
        let counts: Vec<_> = steps.steps.iter().map(|step| (step.count as f64, step.colour)).collect();
        let bars = horizontal_bars(style, area, thickness, &counts);
        for (index, (step, bar)) in steps.steps.iter().zip(bars).enumerate() {
            let row_top = top + index as f32 * pitch;
            block.put(self.swatch(steps, index, size), Point::new(0.0, row_top));
            let bar_end = bar.bounds().map_or(left, |bounds| bounds.right);
            let anchor = Point::new(bar_end + gap * 0.7, row_top + size.y / 2.0);
            block.marks.extend([bar, font.text(grouped(step.count), anchor, Align::Left, style.theme.muted).into()]);
        }
        block
    }

    /// Draws a bar as one block for each run of pixels that share a colour. `area` is given a run's start and length.
    fn bar(ramp: &Ramp, length: f32, area: impl Fn(f32, f32) -> Rect) -> Vec<Mark<'static>> {
        let pixel_count = length as usize;
        // With more colours than pixels, taking the nearest keeps both end colours. With fewer, each gets an equal run.
        let nearest =
            |pixel: usize| (pixel * (ramp.colours.len() - 1) + (pixel_count - 1) / 2) / (pixel_count - 1).max(1);
        let stretched = |pixel: usize| pixel * ramp.colours.len() / pixel_count;
        let index = |pixel: usize| {
            if ramp.colours.len() > pixel_count { nearest(pixel) } else { stretched(pixel) }
        };
        let colour_indices: Vec<usize> = (0..pixel_count).map(index).collect();
        let mut marks = Vec::new();
        let mut start = 0.0;
        for run in colour_indices.chunk_by(|first, second| first == second) {
            marks.push(Mark::SolidRect(area(start, run.len() as f32), ramp.colours[run[0]]));
            start += run.len() as f32;
        }
        marks
    }

    fn end_label(self, end: &End, width: f32) -> Block {
        let theme = self.style.theme;
        let value = Block::paragraph(self.style.semibold(sizes::SMALL), &end.value, theme.ink, width);
        let place = end.place.as_ref().map(|place| self.vocabulary.label(place)).unwrap_or_default();
        let place = Block::paragraph(self.style.regular(sizes::SMALL), &place, theme.ink, width);
        Block::flow(vec![value, place], width, Point::new(self.style.pixels(TICK_LENGTH), 0.0))
    }

    fn horizontal_ramp(self, ramp: &Ramp, width: f32) -> Block {
        let style = self.style;
        let font = style.regular(sizes::TICK);
        let width = width.floor();
        let thickness = style.pixels(sizes::BAR_THICKNESS);
        let top = ((style.regular(sizes::SMALL).line_height() - thickness) / 2.0).round();
        let marks = Self::bar(ramp, width, |start, length| Rect::new(start, top, length, thickness));
        let mut block = Block { marks, size: Point::new(width, top + thickness) };

        let tick_length = style.pixels(TICK_LENGTH);
        let labels_top = block.size.y + tick_length;
        let [low, high] = ramp.ends.each_ref().map(|end| self.end_label(end, width / 2.0 - tick_length));
        let mut room_for_ticks = low.size.x + font.size..width - high.size.x - font.size;
        block.put(low, Point::new(0.0, labels_top));
        block.put(high.clone(), Point::new(width - high.size.x, labels_top));
        for (share, label) in &ramp.ticks {
            let x = (share * width).floor();
            let middle = labels_top + style.regular(sizes::SMALL).line_height() / 2.0;
            let text = font.text(label, Point::new(x, middle), Align::Centre, style.theme.muted);
            if room_for_ticks.contains(&text.bounds().left) && room_for_ticks.contains(&text.bounds().right) {
                room_for_ticks.start = text.bounds().right + font.size;
                block.marks.extend([
                    Mark::SolidRect(Rect::new(x, labels_top - tick_length, 1.0, tick_length), style.theme.muted),
                    text.into(),
                ]);
            }
        }
        block
    }

    pub fn vertical_ramp(self, ramp: &Ramp, width: f32, height: f32) -> Block {
        let style = self.style;
        let font = style.regular(sizes::TICK);
        let gap = style.pixels(sizes::AFTER_SYMBOL);
        let mut block = self.title(&ramp.title, width);
        let thickness = style.pixels(sizes::SYMBOL);
        let left = thickness + gap;
        let [low, high] = ramp.ends.each_ref().map(|end| self.end_label(end, width - left));
        let length = (height - block.size.y - gap)
            .floor()
            .clamp(style.pixels(MIN_BAR_LENGTH), style.pixels(sizes::MAX_BAR_LENGTH));
        let length = length.max(low.size.y + high.size.y);

        let marks = Self::bar(ramp, length, |start, run| Rect::new(0.0, length - start - run, thickness, run));
        let mut bar = Block { marks, size: Point::new(thickness, length) };
        let mut room_for_ticks = high.size.y + font.size..length - low.size.y - font.size;
        bar.put(high, Point::new(left, 0.0));
        bar.put(low.clone(), Point::new(left, length - low.size.y));
        for (share, label) in &ramp.ticks {
            let y = (length * (1.0 - share)).floor();
            if room_for_ticks.contains(&y) && left + font.width(label) <= width {
                room_for_ticks.end = y - 1.5 * font.line_height();
                bar.marks
                    .push(Mark::SolidRect(Rect::new(thickness, y, style.pixels(TICK_LENGTH), 1.0), style.theme.muted));
                bar.marks.push(font.text(label, Point::new(left, y), Align::Left, style.theme.muted).into());
            }
        }
        block.stack(bar, gap);
        block
    }
}
