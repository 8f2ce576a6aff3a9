//! Dials stepped by a stride. Visited hours stay lit, and a dial that is back at its start waits.

mod painter;
mod words;

use std::f32::consts::TAU;

use self::painter::Painter;
use super::layout::{Body, Counter, Drawing, FigureSpec, Key, Panel, Place, Symbol};
use super::style::{Labels, PagePart, ResolvedLook, Size, Style, is_page_sized, sizes, sprite};
use crate::analysis::clock::Dial;
use crate::scene::{Colour, Mark, Point, Rect};

/// By default the hours are this many pixels apart round the rim, and the rim's radius lies between these two.
const DEFAULT_SPACING: f32 = 36.0;
const MIN_DEFAULT_RIM: f32 = 104.0;
const MAX_DEFAULT_RIM: f32 = 300.0;
/// An hour's radius is this share of the spacing between hours.
const HOUR_SHARE: f32 = 0.44;
const MIN_HOUR_RADIUS: f32 = 0.8;
/// The ring round the start needs this much room beyond the hours.
const RING_ROOM: f32 = 7.0;

const MIN_SIDE: Size = Size(150.0);
const MAX_SIDE: Size = Size(440.0);
/// A dial may grow to this side if its hours are too many to be numbered in a smaller one.
const MAX_CROWDED_SIDE: Size = Size(664.0);
/// The share of an hour's width that its number may take.
const NUMBER_SHARE: f32 = 0.8;

/// Returns the side of a dial whose hours are `spacing` pixels apart, or closer if the rim would be too large.
fn side_for(dial: Dial, spacing: f32, max_rim: f32) -> f32 {
    let rim = (spacing * dial.modulus as f32 / TAU).max(MIN_DEFAULT_RIM * spacing / DEFAULT_SPACING).min(max_rim);
    let radius = (spacing.min(rim * TAU / dial.modulus as f32) * HOUR_SHARE).max(MIN_HOUR_RADIUS);
    (2.0 * (rim + radius + RING_ROOM)).ceil()
}

/// Returns the width of the dial's longest number at a font size of one pixel, or its height if that is more.
fn number_extent(style: Style<'_>, dial: Dial) -> f32 {
    // If hours are counted from 1, the top hour bears the largest number.
    let digits = words::hour_name(style.look, dial, 0).len().max((dial.modulus - 1).to_string().len());
    style.semibold(sizes::TEXT).sized(1.0).width(&"0".repeat(digits)).max(1.0)
}

/// Returns the smallest side at which a dial has room for its numbers.
fn numbered_side(style: Style<'_>, dial: Dial) -> f32 {
    let number = style.length(sizes::MIN_NUMBER) * number_extent(style, dial);
    let hour_width = number / NUMBER_SHARE;
    // The spare pixel keeps rounding from making the numbers too small after all.
    let spacing = (hour_width / (2.0 * HOUR_SHARE)).ceil() + 1.0;
    side_for(dial, spacing, f32::MAX)
}

/// Returns whether a dial has numbers, and too many for the usual size.
fn is_crowded(style: Style<'_>, dial: Dial) -> bool {
    style.look.labels != Labels::Off && numbered_side(style, dial) > style.pixels(MAX_SIDE)
}

fn min_and_max_side(style: Style<'_>, dial: Dial) -> (f32, f32) {
    let look = style.look;
    let numbered = numbered_side(style, dial);
    let is_sized = is_page_sized(look);
    let exactly = |side: f32| (side, side);
    let min = style.pixels(MIN_SIDE);
    let max = style.pixels(if is_crowded(style, dial) { MAX_CROWDED_SIDE } else { MAX_SIDE });
    match look.cell {
        Some(cell) => exactly(side_for(dial, cell as f32, f32::MAX)),
        None if look.bare && is_sized => (4.0 * RING_ROOM, f32::MAX),
        None if look.bare => exactly(side_for(dial, DEFAULT_SPACING, MAX_DEFAULT_RIM)),
        None if look.labels == Labels::On => (min.max(numbered), max.max(numbered)),
        None => (min, max),
    }
}

/// Returns the smallest width and height of a dial, in pixels.
pub(crate) fn min_size(look: &ResolvedLook, dial: Dial) -> (f64, f64) {
    let (side, _) = min_and_max_side(Style::new(look), dial);
    (side.into(), side.into())
}

/// The still is the last of the animation's frames, and differs only in its key.
pub(crate) fn still_spec<'a>(look: &'a ResolvedLook, dials: &'a [Dial]) -> FigureSpec<'a> {
    spec(look, dials, dials.iter().any(|dial| !dial.is_complete()))
}

pub(crate) fn animation_spec<'a>(look: &'a ResolvedLook, dials: &'a [Dial]) -> FigureSpec<'a> {
    spec(look, dials, dials.iter().any(|dial| dial.modulus > 1))
}

/// `has_unlit` says whether any hour is ever shown unlit, so that the key must explain it. In an animation, all but the
/// start are unlit at first.
fn spec<'a>(look: &'a ResolvedLook, dials: &'a [Dial], has_unlit: bool) -> FigureSpec<'a> {
    let style = Style::new(look);
    let panels = dials.iter().map(|&dial| panel(style, dial, dials.len() == 1)).collect();
    let words = (words::headings(look, dials), key(style, dials, has_unlit));
    let steps = dials.iter().map(|dial| dial.reached()).max().unwrap_or(0);
    FigureSpec::with_fixed_words(look, panels, words, move |placement| {
        let places = placement.places.clone();
        Drawing::frames(steps as usize + 1, vec![fill(style, true), fill(style, false)], move |frame| {
            let draw = |place: &Place| {
                let dial = dials[place.panel];
                let step = (frame as u64).min(dial.reached());
                let mut marks = Painter::new(style, dial, place.area).marks(step);
                marks.push(place.counter(style, &words::counter(dial, step)));
                Mark::Group(None, marks)
            };
            places.iter().map(draw).collect()
        })
    })
}

/// A lone dial that moves needs no caption, since the title names it.
fn panel(style: Style<'_>, dial: Dial, is_lone: bool) -> Panel {
    let (min, max) = min_and_max_side(style, dial);
    Panel {
        caption: if is_lone && dial.reached() > 1 { String::new() } else { words::caption(dial) },
        remark: words::reason(dial),
        counter: Some(Counter { label: "Hours reached:", widest: words::counter(dial, dial.reached()) }),
        ..Panel::new(Body::Square { min_side: Size(min / style.unit), max_side: Size(max / style.unit) })
    }
}

fn fill(style: Style<'_>, is_lit: bool) -> Colour {
    if is_lit { style.theme.categories[0] } else { style.theme.unreached }
}

fn trail_colour(style: Style<'_>) -> Colour {
    fill(style, true).mixed(style.theme.background, 0.3)
}

/// Even a bare dial shows its start.
fn shows_start(look: &ResolvedLook) -> bool {
    !look.hide.contains(&PagePart::Start)
}

fn key(style: Style<'_>, dials: &[Dial], has_unlit: bool) -> Key {
    let hour =
        |is_lit: bool| Symbol::square(move |style, area| hour_disc(style, area.centre(), area.height() / 2.0, is_lit));
    let stays_below = matches!(dials, [lone] if is_crowded(style, *lone));
    let mut key = Key { stays_below, ..Key::default() };
    if shows_start(style.look) {
        key.add(Symbol::ring(), "start");
    }
    key.add(hour(true), "reached");
    if has_unlit {
        key.add(hour(false), "not reached");
    }
    if dials.iter().any(|dial| dial.reached() > 1) {
        key.add(Symbol::square(step_symbol), "one step");
    }
    key
}

fn step_symbol(style: Style<'_>, area: Rect) -> Vec<Mark<'static>> {
    let ends = [area.left, area.right].map(|x| Point::new(x, area.centre().y));
    sprite::arrow(ends, style.length(sizes::LINE), area.width() / 2.0, trail_colour(style))
}

/// An unlit hour is faint, so it has a rim if there is room for one.
fn hour_disc(style: Style<'_>, centre: Point, radius: f32, is_lit: bool) -> Vec<Mark<'static>> {
    let hairline = style.length(sizes::HAIRLINE);
    let mut marks = vec![Mark::disc(centre, radius, fill(style, is_lit))];
    if !is_lit && radius > 2.0 * hairline {
        marks.push(Mark::ring(centre, radius - hairline / 2.0, hairline, style.theme.rule));
    }
    marks
}
