//! A square's own name, on a tag in its corner, where no piece hides it and it is not taken for the square's number.

use super::View;
use crate::figure::layout::{BoardBody, Entry, Symbol};
use crate::figure::style::{Size, Style, sizes, sprite};
use crate::scene::{Align, Font, Mark, Point, Rect};

/// Smaller squares cannot hold both a tag and a number.
const MIN_CELL: Size = Size(40.0);
/// The layout tries to make room for tags only on a board of at most this many squares a side.
const MAX_TAGGED_SIDE: u32 = 16;
const KEY_TAG: Size = Size(16.0);

// These are shares of a square's side. A knight's moves cross its sides a quarter of the way along, so a tag stops
// short of that.
const NAME_SHARE: f32 = 0.15;
const INSET_SHARE: f32 = 0.025;

// These are multiples of the name's font size.
const HEIGHT: f32 = 1.2;
const PADDING: f32 = 0.5;
const ROUNDING: f32 = 0.28;

#[derive(Clone, Copy)]
pub(super) struct Tags<'a> {
    font: Font<'a>,
    /// The distance from a tag to the sides of its square.
    inset: f32,
}

impl<'a> Tags<'a> {
    /// Returns `None` if the squares have no names, or no room for them.
    pub fn new(style: Style<'a>, body: &BoardBody, cell: f32) -> Option<Self> {
        let unenlarged = Style::new(style.look);
        if !wants_tags(unenlarged, body) || !(unenlarged.pixels(MIN_CELL)..body.tags_below_side).contains(&cell) {
            return None;
        }
        let smallest_font = unenlarged.semibold(sizes::MIN_TEXT);
        let inset = (cell * INSET_SHARE).round().max(unenlarged.pixels(sizes::LINE));
        let widths = body.naming.own_names().iter().map(|(_, name)| smallest_font.sized(1.0).width(name));
        let max_size = (cell - 2.0 * inset) / (widths.fold(0.0, f32::max) + PADDING);
        let size = (cell * NAME_SHARE).min(max_size).floor().max(smallest_font.size);
        (size <= max_size).then_some(Self { font: smallest_font.sized(size), inset })
    }

    /// Returns how far down its square a tag reaches.
    pub fn depth(self) -> f32 {
        self.inset + (self.font.size * HEIGHT).round()
    }
}

fn wants_tags(style: Style<'_>, body: &BoardBody) -> bool {
    let has_squares = body.axes.is_none() && !body.cell.is_scaled;
    !style.look.bare && has_squares && !body.naming.own_names().is_empty()
}

/// Returns the side of a square that shows the squares' names, or 0 if the layout should not try for it.
pub fn wanted_cell(style: Style<'_>, body: &BoardBody) -> f32 {
    let is_wanted = wants_tags(style, body) && body.board().longer_side() <= MAX_TAGGED_SIDE;
    if is_wanted { Style::new(style.look).pixels(MIN_CELL).min(body.tags_below_side) } else { 0.0 }
}

/// A tag has the page's colour, so that it reads alike on every square and in every frame.
fn tag(style: Style<'_>, font: Font<'_>, name: &str, corner: Point) -> Vec<Mark<'static>> {
    let theme = style.theme;
    let height = (font.size * HEIGHT).round();
    let width = (font.width(name) + font.size * PADDING).round().max(height);
    let area = Rect::new(corner.x, corner.y, width, height);
    let radius = font.size * ROUNDING;
    let hairline = style.pixels(sizes::HAIRLINE);
    let rim = area.grown(-hairline / 2.0);
    let outline = sprite::rounded(rim.width(), rim.height(), radius);
    vec![
        sprite::plate(area, radius, theme.background),
        Mark::stroked(outline, rim.corner(), hairline, theme.background.mixed(theme.muted, 0.6)),
        font.text(name, area.centre(), Align::Centre, theme.muted).into(),
    ]
}

pub fn marks(view: &View<'_>) -> Vec<Mark<'static>> {
    let Some(Tags { font, inset }) = view.tags else { return Vec::new() };
    let mut marks = Vec::new();
    for (square, name) in view.naming.own_names() {
        marks.extend(tag(view.style, font, name, view.cell_area(*square).corner() + Point::new(inset, inset)));
    }
    marks
}

/// Returns an entry for the key if a name could be taken for one of the figure's numbers.
pub fn entry(views: &[View<'_>]) -> Option<Entry> {
    let sample = views.iter().filter(|view| view.has_tags()).find_map(|view| view.naming.numeral())?.to_owned();
    let width = Size(KEY_TAG.0 + (sample.len() - 1) as f32 * KEY_TAG.0 / 2.0);
    let symbol = Symbol::new(width, KEY_TAG, move |style, area| {
        tag(style, style.semibold(sizes::SMALL), &sample, Point::new(area.left.round(), area.top.round()))
    });
    Some(Entry::new(symbol, "a square’s name"))
}
