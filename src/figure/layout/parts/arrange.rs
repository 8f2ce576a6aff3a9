//! The choice of which parts share a row, and the setting of those rows under the page's heading.

use std::iter::successors;
use std::ops::Range;

use super::part::{Part, SetPart, Slot};
use super::row::{RowFitter, largest_that_fits};
use crate::error::Result;
use crate::figure::layout::arrange::{round_up_to_even, too_small};
use crate::figure::layout::block::Block;
use crate::figure::layout::headings::Headings;
use crate::figure::layout::insets::plan::InsetPlan;
use crate::figure::layout::legend::Legend;
use crate::figure::layout::margins::Margins;
use crate::figure::layout::typesetter::{Composition, heading};
use crate::figure::layout::vocabulary::Vocabulary;
use crate::figure::style::{Length, Size, Style, sizes};
use crate::scene::Point;

const COLUMN_GAP: Size = Size(18.0);
const ROW_GAP: Size = Size(28.0);
const UNDER_HEADING: Size = Size(20.0);
const UNDER_CAPTION: Size = Size(8.0);
const OVER_KEY: Size = Size(12.0);
/// Unless the author sets the columns, no longer row is tried.
const MAX_IN_ROW: usize = 8;

/// Everything that the layout decides about a page of parts.
pub(super) struct PartsArrangement {
    page_width: f32,
    /// The slots are in the order of the parts.
    pub rows: Vec<Vec<Slot>>,
}

/// The page's own words and each part, measured from the page's top left.
pub(super) struct SetPage {
    pub words: Block,
    pub parts: Vec<(Composition, InsetPlan)>,
    pub size: Point,
}

pub(super) struct PartsArranger<'c, 'a> {
    style: Style<'a>,
    headings: &'c Headings,
    pub parts: Vec<Part<'c, 'a>>,
    margins: Margins<'a>,
    /// The gap between two columns, in which ticks hang.
    gutter: f32,
}

impl<'c, 'a> PartsArranger<'c, 'a> {
    pub fn new(style: Style<'a>, headings: &'c Headings, parts: Vec<Part<'c, 'a>>) -> Self {
        // Every column has room for the widest ticks, so that columns line up from row to row.
        let overhang = parts.iter().map(|part| part.fitter.overhang()).fold(0.0, f32::max);
        let gutter = style.pixels(COLUMN_GAP) + overhang;
        let fitter = RowFitter { style, width: 0.0, gutter, max_zoom: None };
        let rows = parts.chunks(style.look.columns.unwrap_or(1) as usize);
        let widths = rows.map(|row| fitter.min_width(&Vec::from_iter(row)));
        let min_text_width = widths.fold(style.pixels(sizes::MIN_COLUMN), f32::max).ceil();
        Self { style, headings, parts, margins: Margins { style, overhang, min_text_width }, gutter }
    }

    pub fn choose(&self) -> Result<PartsArrangement> {
        /// To fill a given height, rows are chosen for parts of each of these multiples of their usual size.
        const SCALES: [f32; 9] = [1.0, 1.3, 0.8, 1.7, 0.65, 2.4, 0.5, 0.35, 4.0];
        let look = self.style.look;
        let needed_width = round_up_to_even(self.margins.min_page_width());
        let page_width = look.width.map_or(needed_width.max(sizes::PAGE_WIDTH), Length::whole_pixels);
        // On a page that is too narrow, the rows serve only to tell the height that a wider one would need.
        let is_wide_enough = page_width >= self.margins.min_page_width();
        let width = if is_wide_enough { page_width } else { needed_width };
        let height = look.height.map(Length::whole_pixels);
        let scales = if height.is_some() { &SCALES[..] } else { &[1.0] };
        let mut choices: Vec<Vec<Range<usize>>> = Vec::new();
        for breaks in scales.iter().filter_map(|&scale| self.breaks(self.row_fitter(width, None), scale)) {
            if !choices.contains(&breaks) {
                choices.push(breaks);
            }
        }
        let fitting = choices.iter().filter(|_| is_wide_enough).filter_map(|breaks| match height {
            Some(height) => self.largest_within(breaks, width, height),
            None => self.arrange(breaks, width, None),
        });
        fitting.min_by(|a, b| self.shortfall(a).total_cmp(&self.shortfall(b))).ok_or_else(|| {
            let smallest = choices.iter().filter_map(|breaks| self.arrange(breaks, width, Some(0.0)));
            let min_height = smallest.map(|it| self.page_height(&it)).reduce(f32::min).unwrap_or(0.0);
            too_small(look, Point::new(width, round_up_to_even(min_height)))
        })
    }

    fn row_fitter(&self, page_width: f32, max_zoom: Option<f32>) -> RowFitter<'a> {
        RowFitter { style: self.style, width: self.margins.text_width(page_width), gutter: self.gutter, max_zoom }
    }

    /// Breaks the parts into the rows whose badness is least in sum, as a paragraph is broken into lines.
    fn breaks(&self, fitter: RowFitter<'_>, scale: f32) -> Option<Vec<Range<usize>>> {
        if let Some(columns) = self.style.look.columns {
            let (count, columns) = (self.parts.len(), columns as usize);
            return Some((0..count).step_by(columns).map(|first| first..count.min(first + columns)).collect());
        }
        // Each entry is the least badness of the parts before it, and where the last of their rows begins.
        let mut best = vec![(0.0, 0)];
        for end in 1..=self.parts.len() {
            let ending_with_row = |first: usize| {
                let parts = Vec::from_iter(&self.parts[first..end]);
                Some((best[first].0 + fitter.badness(&parts, &fitter.fit(&parts)?, scale), first))
            };
            let choices = (end.saturating_sub(MAX_IN_ROW)..end).rev().map_while(ending_with_row);
            best.push(choices.min_by(|a: &(f32, usize), b| a.0.total_cmp(&b.0))?);
        }
        let row_ending_at = |end: usize| (end > 0).then(|| best[end].1..end);
        let mut rows: Vec<_> = successors(row_ending_at(self.parts.len()), |row| row_ending_at(row.start)).collect();
        rows.reverse();
        Some(rows)
    }

    fn arrange(&self, breaks: &[Range<usize>], page_width: f32, max_zoom: Option<f32>) -> Option<PartsArrangement> {
        let fitter = self.row_fitter(page_width, max_zoom);
        let slots = |row: &Range<usize>| {
            let parts = Vec::from_iter(&self.parts[row.clone()]);
            // Under `--columns` a short last row is sized as if the parts above it filled its empty places.
            let columns = if self.style.look.columns.is_some() { breaks[0].len() } else { 0 };
            let is_short = row.len() < columns && parts.iter().all(|part| part.content.lone_panel().is_some());
            let above = if is_short { &self.parts[row.end - columns..row.start] } else { &[] };
            let filled: Vec<&Part<'_, '_>> = parts.iter().copied().chain(above).collect();
            let mut slots = fitter.fit(&filled).or_else(|| fitter.fit(&parts))?;
            slots.truncate(row.len());
            Some(slots)
        };
        let mut rows: Vec<Vec<Slot>> = breaks.iter().map(slots).collect::<Option<_>>()?;
        self.line_up_columns(&mut rows, fitter);
        Some(PartsArrangement { page_width, rows })
    }

    /// Gives each row the columns of an earlier row, if they are nearly its own and its panels fit them.
    fn line_up_columns(&self, rows: &mut [Vec<Slot>], fitter: RowFitter<'_>) {
        const MAX_SHIFT: Size = Size(40.0);
        let is_near = |a: &Slot, b: &Slot| (a.left - b.left).abs() <= self.style.length(MAX_SHIFT);
        let is_movable = |row: &[Slot]| row.iter().all(|slot| !slot.is_key_beside);
        let mut groups: Vec<Vec<usize>> = Vec::new();
        for (index, row) in rows.iter().enumerate().filter(|(_, row)| row.len() > 1 && is_movable(row)) {
            let is_like =
                |model: &[Slot]| model.len() >= row.len() && model.iter().zip(row).all(|(a, b)| is_near(a, b));
            match groups.iter_mut().find(|group| is_like(&rows[group[0]])) {
                Some(group) => group.push(index),
                None => groups.push(vec![index]),
            }
        }
        let first_part_of_row: Vec<usize> =
            rows.iter().scan(0, |next, row| Some(std::mem::replace(next, *next + row.len()))).collect();
        for group in groups.into_iter().filter(|group| group.len() > 1) {
            let needed = |row: usize, column: usize| {
                Some(self.parts.get(first_part_of_row[row] + column)?.column_width(&rows[row].get(column)?.grid))
            };
            let widest = |column: usize| group.iter().filter_map(|&row| needed(row, column)).fold(0.0, f32::max);
            let widths: Vec<f32> = (0..rows[group[0]].len()).map(widest).collect();
            // Each column moves no farther from where it was than the widest panels demand. The last entry is where
            // one more column would begin, which gives the last true column its right edge.
            let mut lefts = vec![fitter.width + fitter.gutter; widths.len() + 1];
            for column in (1..widths.len()).rev() {
                lefts[column] = rows[group[0]][column].left.min(lefts[column + 1] - fitter.gutter - widths[column]);
            }
            lefts[0] = 0.0;
            let first_column_fits = lefts[1] - fitter.gutter >= widths[0];
            if !first_column_fits {
                continue;
            }
            for &row in &group {
                for (slot, pair) in rows[row].iter_mut().zip(lefts.windows(2)) {
                    (slot.left, slot.width) = (pair[0], pair[1] - fitter.gutter - pair[0]);
                }
            }
        }
    }

    fn largest_within(&self, breaks: &[Range<usize>], page_width: f32, height: f32) -> Option<PartsArrangement> {
        const MAX_ZOOM: f32 = 16.0;
        let fitting =
            |zoom: f32| self.arrange(breaks, page_width, Some(zoom)).filter(|it| self.page_height(it) <= height);
        fitting(largest_that_fits(MAX_ZOOM, |zoom| fitting(zoom).is_some()))
    }

    /// Sums each part's wanted size divided by its actual one, so that enlarging a small part gains the most.
    fn shortfall(&self, arrangement: &PartsArrangement) -> f32 {
        /// A narrower plot counts as smaller, however tall it is.
        const PLOT_WIDTH_PER_HEIGHT: f32 = 1.5;
        let shortfall = |(part, slot): (&Part<'_, '_>, &Slot)| {
            let height = part.panel_height(&slot.grid);
            let side = if part.is_plot() { height.min(slot.width / PLOT_WIDTH_PER_HEIGHT) } else { height };
            part.wanted_panel_height().max(self.style.length(sizes::WIDE_PANEL)) / side
        };
        self.parts.iter().zip(arrangement.rows.iter().flatten()).map(shortfall).sum()
    }

    fn page_height(&self, arrangement: &PartsArrangement) -> f32 {
        let vocabularies: Vec<_> = self.parts.iter().map(|part| Vocabulary::new(part.content.style.look)).collect();
        let (_, margin) = self.margins.at(arrangement.page_width);
        self.typeset(arrangement, &vocabularies).size.y + 2.0 * margin
    }

    /// Returns the page with its parts centred between its top and bottom margins.
    pub fn compose(&self, arrangement: &PartsArrangement, vocabularies: &[Vocabulary<'_>]) -> SetPage {
        let SetPage { words, mut parts, size: used } = self.typeset(arrangement, vocabularies);
        let (left, margin) = self.margins.at(arrangement.page_width);
        let height = self.style.look.height.map_or(round_up_to_even(used.y + 2.0 * margin), Length::whole_pixels);
        let corner = Point::new(left, ((height - used.y) / 2.0).floor());
        let mut placed_words = Block::default();
        placed_words.put(words, corner);
        for (composition, _) in &mut parts {
            composition.shift(corner);
        }
        SetPage { words: placed_words, parts, size: Point::new(arrangement.page_width, height) }
    }

    /// Sets the page without its margins.
    fn typeset(&self, arrangement: &PartsArrangement, vocabularies: &[Vocabulary<'_>]) -> SetPage {
        let style = self.style;
        let width = self.margins.text_width(arrangement.page_width);
        let mut words = heading(style, self.headings, width);
        let mut parts = Vec::new();
        let mut bottom = words.size.y;
        for slots in &arrangement.rows {
            let gap = if parts.is_empty() { UNDER_HEADING } else { ROW_GAP };
            let top = if bottom > 0.0 { bottom + style.pixels(gap) } else { 0.0 };
            let members = self.parts.iter().zip(vocabularies).skip(parts.len()).zip(slots);
            let set = |((part, vocabulary), slot): ((&Part<'_, '_>, _), &Slot)| {
                // No ticks hang beside a caption, so it may run on into the gutter.
                let run_on = (self.margins.overhang - style.pixels(sizes::TICK_GAP)).max(0.0);
                let caption_width = (slot.width + run_on).min(width - slot.left);
                (part.set(slot, caption_width, vocabulary), slot.left)
            };
            let row = members.map(set).collect();
            bottom = self.set_row(row, top.round(), &mut parts);
        }
        let legend = Legend { style, vocabulary: &Vocabulary::new(style.look) };
        let notes = legend.notes(&self.headings.notes, style.regular(sizes::TEXT), width, 1.0);
        words.put(notes, Point::new(0.0, bottom + style.pixels(UNDER_HEADING)));
        SetPage { size: Point::new(width, bottom.max(words.size.y)), words, parts }
    }

    /// Sets the captions level, then the panels, and then the keys of parts of about one height. Returns where the row
    /// ends.
    fn set_row(&self, row: Vec<(SetPart, f32)>, top: f32, set: &mut Vec<(Composition, InsetPlan)>) -> f32 {
        /// A key moves down by at most this much to line up with another.
        const MAX_DROP: Size = Size(44.0);
        let style = self.style;
        let over_panels = |part: &SetPart| part.body.places.iter().map(|place| place.area.top).fold(f32::MAX, f32::min);
        let under_caption = |part: &SetPart| part.caption.height_with(style.pixels(UNDER_CAPTION));
        let panels_top = top + row.iter().map(|(part, _)| under_caption(part) + over_panels(part)).fold(0.0, f32::max);
        let body_top = |part: &SetPart| (panels_top - over_panels(part)).round();
        let body_end = |part: &SetPart| body_top(part) + part.body.size().y;
        let with_footers = row.iter().filter(|(part, _)| part.footer.size().y > 0.0);
        let ends_over_footers: Vec<f32> = with_footers.map(|(part, _)| body_end(part)).collect();

        let mut bottom = top;
        for (part, left) in row {
            let body_end = body_end(&part);
            let near_ends = ends_over_footers.iter().copied().filter(|&end| end <= body_end + style.length(MAX_DROP));
            let footer_top = near_ends.fold(body_end, f32::max) + style.pixels(OVER_KEY);
            let corner = Point::new(left, body_top(&part));
            let SetPart { caption, mut body, footer, plan } = part;
            bottom = bottom.max(if footer.size().y > 0.0 { footer_top + footer.size().y } else { body_end });
            body.shift(corner);
            body.words.put(caption, Point::new(left, top));
            body.words.put(footer.words, Point::new(left, footer_top));
            body.key.put(footer.key, Point::new(left, footer_top));
            body.insets.put(footer.insets, Point::new(left, footer_top));
            set.push((body, plan));
        }
        bottom
    }
}
