//! Panels in rows and columns, or in a table on a and b axes, each under its caption.

use super::page::Body;
use crate::figure::style::look::{Axes, Look};
use crate::scene::{Align, Colour, Font, Mark, Point};
use crate::words::capitalised;

const CAPTION: Font = Font::bold(13.0);
const NOTE: Font = Font::regular(12.0);
const GAP: Point = Point::new(22.0, 16.0);

/// More panels than this are not described one by one.
const MOST_DESCRIBED: usize = 40;

/// What a panel needs room for.
pub(crate) struct Slot {
    pub caption: String,
    /// Lines that an animation may change, as they stand in its last frame.
    pub notes: Vec<String>,
    pub size: Point,
    /// How far the drawing proper stands from the left, past its coordinates.
    pub inset: f32,
    /// Its place in a table.
    pub leap: Option<(u32, u32)>,
}

/// Where a slot was put. In a table, a slot is put on both sides of the diagonal.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Place {
    pub slot: usize,
    pub corner: Point,
    /// The left of the first note, if notes are shown.
    notes: Option<Point>,
    unit: f32,
}

impl Place {
    pub fn moved(self, by: Point) -> Self {
        Self { corner: self.corner + by, notes: self.notes.map(|at| at + by), ..self }
    }

    pub fn notes<'a>(&self, lines: Vec<String>, colour: Colour) -> Mark<'a> {
        let font = Font::regular(NOTE.size * self.unit);
        let text = |(number, line): (usize, String)| {
            let down = Point::new(0.0, number as f32 * NOTE.line_height() * self.unit);
            self.notes.map(|at| font.text(line, at + down, Align::Left, colour).into())
        };
        Mark::Group(None, lines.into_iter().enumerate().filter_map(text).collect())
    }
}

/// The number of columns for `count` panels whose height is `tallness` times their width.
pub(crate) fn columns(look: &Look, count: usize, tallness: f64) -> usize {
    let even = match count {
        ..=3 if tallness > 0.5 => count,
        _ => (count as f64 * tallness.clamp(0.05, 3.0)).sqrt().ceil() as usize,
    };
    let asked = look
        .table_axes
        .as_ref()
        .map(|axes| axes.across.len())
        .or(look.columns.map(|columns| (columns as usize).min(count)));
    asked.unwrap_or(even.min(count)).max(1)
}

/// The slot in each place of the grid, row by row.
fn grid(table: Option<&Axes>, slots: &[Slot]) -> Vec<Option<usize>> {
    let Some(axes) = table else { return (0..slots.len()).map(Some).collect() };
    let slot = |a: u32, b: u32| slots.iter().position(|slot| slot.leap == Some((a.max(b), a.min(b))));
    axes.along.iter().flat_map(|&b| axes.across.iter().map(move |&a| slot(a, b))).collect()
}

/// `bare_gap` parts panels that have no captions.
pub(crate) fn arrange(look: &Look, slots: &[Slot], columns: usize, unit: f32, bare_gap: f32) -> (Body, Vec<Place>) {
    let shown = if look.bare { 0.0 } else { unit };
    // Digits are all one width, and a running count may have a few more of them than the last.
    let note_width = |slot: &Slot| slot.notes.iter().map(|note| NOTE.width(note) * shown).fold(0.0, f32::max);
    let needed = |slot: &Slot| {
        slot.size.x.max(slot.inset + note_width(slot).max((CAPTION.width(&slot.caption) + 1.0).min(170.0) * shown))
    };
    let width = slots.iter().map(needed).fold(0.0, f32::max).ceil();
    let captions: Vec<Vec<String>> =
        slots.iter().map(|slot| CAPTION.wrapped(&slot.caption, (width - slot.inset) / unit)).collect();
    let caption_height = captions.iter().map(Vec::len).max().unwrap_or(0) as f32 * CAPTION.line_height();
    let notes_height = slots.iter().map(|slot| slot.notes.len()).max().unwrap_or(0) as f32 * NOTE.line_height();
    let heading = if caption_height + notes_height > 0.0 { (caption_height + notes_height + 5.0) * shown } else { 0.0 };

    let gap = if look.bare { Point::new(bare_gap, bare_gap) } else { GAP * unit };
    let table = look.table_axes.as_ref().filter(|_| !look.bare);
    let row_label = |b: u32| format!("b = {b}");
    let left =
        table.and_then(|axes| axes.along.last()).map_or(0.0, |&b| (CAPTION.width(&row_label(b)) + 14.0).ceil() * unit);
    let mut top = if table.is_some() { 28.0 * unit } else { 0.0 };
    let (mut marks, mut places) = (Vec::<Mark<'static>>::new(), Vec::new());
    let bold = Font::bold(CAPTION.size * unit);
    let mut write =
        |text: String, at: Point, align: Align| marks.push(bold.text(text, at, align, look.theme.ink).into());
    let column_left = |column: usize| left + column as f32 * (width + gap.x);
    for (column, a) in table.iter().flat_map(|axes| axes.across.iter().enumerate()) {
        write(
            format!("a = {a}"),
            Point::new(column_left(column) + (width + slots[0].inset) / 2.0, 10.0 * unit),
            Align::Centre,
        );
    }
    for (row, members) in grid(look.table_axes.as_ref(), slots).chunks(columns).enumerate() {
        let height = members.iter().flatten().map(|&slot| slots[slot].size.y).fold(20.0 * shown, f32::max);
        if let Some(axes) = table {
            write(row_label(axes.along[row]), Point::new(0.0, top + heading + height / 2.0 - 8.0 * unit), Align::Left);
        }
        for (column, number) in members.iter().enumerate().filter_map(|(column, slot)| Some((column, (*slot)?))) {
            let slot = &slots[number];
            let corner = Point::new(column_left(column) + ((width - needed(slot)) / 2.0).floor(), top + heading);
            let line = |down: f32| Point::new(corner.x + slot.inset, top + down * unit);
            for (place, text) in captions[number].iter().enumerate().filter(|_| !look.bare) {
                write(text.clone(), line((place as f32 + 0.5) * CAPTION.line_height()), Align::Left);
            }
            let notes = (!look.bare).then(|| line(caption_height + NOTE.line_height() / 2.0));
            places.push(Place { slot: number, corner, notes, unit });
        }
        top += heading + height + gap.y;
    }
    let size = Point::new(column_left(columns) - gap.x, top - gap.y);
    (Body { marks, size, summary: summary(slots), unit }, places)
}

fn summary(slots: &[Slot]) -> String {
    let describe = |slot: &Slot| {
        let notes = slot.notes.join(", ").replace(" · ", ", ");
        [slot.caption.clone(), notes].into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(": ")
    };
    let mut parts: Vec<String> =
        slots.iter().take(MOST_DESCRIBED).map(describe).filter(|part| !part.is_empty()).collect();
    parts.extend(slots.len().checked_sub(MOST_DESCRIBED + 1).map(|more| format!("and {} more", more + 1)));
    capitalised(&parts.join("; "))
}
