//! What stands round a board: its ticks, and the lines that say which edges are joined.

use super::View;
use crate::chess::{Region, Square};
use crate::figure::layout::{BoardBody, Entry, Panel, Place, Symbol};
use crate::figure::style::scale::round_step;
use crate::figure::style::{Style, sizes, sprite};
use crate::scene::{Align, Colour, Mark, Point, Rect};

#[derive(Clone, Copy, PartialEq)]
enum Axis {
    Files,
    Ranks,
}

/// Returns the coordinate at an index along an axis, and its label if any.
fn tick(body: &BoardBody, axis: Axis, index: i64) -> (i64, Option<String>) {
    if let Some((_, axes)) = &body.axes {
        let value = (if axis == Axis::Files { &axes.across } else { &axes.along })[index as usize];
        return (value.into(), Some(value.to_string()));
    }
    let naming = &body.naming;
    let numbers = naming.numbers(Square::new(index, index));
    let side = i64::from(if axis == Axis::Files { body.board().width() } else { body.board().height() });
    match axis {
        // A chessboard's names stop at its edge.
        _ if naming.is_chess() && !(0..side).contains(&index) => (0, None),
        Axis::Files if naming.is_chess() => (index, naming.file(index)),
        Axis::Files => (numbers.x, naming.file(index)),
        Axis::Ranks => (numbers.y, Some(naming.rank(index))),
    }
}

fn indices(body: &BoardBody, axis: Axis) -> std::ops::Range<i64> {
    let (side, margin) = match axis {
        Axis::Files => (body.board().width(), body.margin.0),
        Axis::Ranks => (body.board().height(), body.margin.1),
    };
    -i64::from(margin)..i64::from(side) + i64::from(margin)
}

fn widest_tick(style: Style<'_>, body: &BoardBody, axis: Axis) -> f32 {
    let indices = indices(body, axis);
    let last_on_board = indices.end + indices.start - 1;
    // The widest label is at an end of the margin, or at an end of the board itself.
    let ends = [indices.start, 0, last_on_board, indices.end - 1];
    let labels = ends.into_iter().filter_map(|index| tick(body, axis, index).1);
    labels.map(|label| style.regular(sizes::TICK).width(&label)).fold(0.0, f32::max)
}

/// Returns the width that the ranks' ticks take at the left of a board.
pub fn width_of_ticks(style: Style<'_>, body: &BoardBody) -> f32 {
    widest_tick(style, body, Axis::Ranks).ceil() + style.pixels(sizes::TICK_GAP)
}

/// Returns the height that the files' ticks take under a board.
pub fn height_of_ticks(style: Style<'_>) -> f32 {
    style.pixels(sizes::TICK_GAP) + style.pixels(sizes::TICK)
}

/// Returns how many squares apart the ticks stand. `crowding` is the number of squares that one label spans. Where a
/// round step would be at most 5, one less is taken if only that puts a tick on the last square.
fn tick_step(crowding: f64, body: &BoardBody, axis: Axis) -> i64 {
    let round = round_step(crowding * 2.2, 1.0) as i64;
    let last = tick(body, axis, indices(body, axis).end - 1).0;
    let is_small = round <= 5 && body.axes.is_none();
    [round, round - 1]
        .into_iter()
        .find(|&step| is_small && step as f64 >= crowding && last % step == 0)
        .unwrap_or(round)
}

/// Lists the shown indices that get a tick. They have round coordinates, unless the axis skips values or shows no
/// round one.
fn ticked_indices(view: &View<'_>, body: &BoardBody, axis: Axis, crowding: f64) -> impl Iterator<Item = i64> {
    let Region { low, high } = view.shown();
    let (first, last) = if axis == Axis::Files { (low.x, high.x) } else { (low.y, high.y) };
    let coordinate = |index: i64| tick(body, axis, index).0;
    if body.axes.is_some() && coordinate(last) - coordinate(first) != last - first {
        return (first..=last).step_by(crowding.ceil() as usize);
    }
    // Once ticks must be thinned, they are thinned generously.
    let step = if crowding <= 1.0 { 1 } else { tick_step(crowding, body, axis) };
    let first_round = first + (-coordinate(0) - first).rem_euclid(step);
    (if first_round <= last { first_round } else { first }..=last).step_by(step as usize)
}

pub fn ticks(view: &View<'_>, body: &BoardBody, place: &Place) -> Vec<Mark<'static>> {
    let style = view.style;
    let font = style.regular(sizes::TICK);
    let shown_area = view.shown_area();
    let gap = place.border + style.pixels(sizes::TICK_GAP);
    let mut marks = Vec::new();
    for (axis, is_shown) in [(Axis::Files, place.has_file_ticks), (Axis::Ranks, place.has_rank_ticks)] {
        if !is_shown {
            continue;
        }
        // Ranks are thinned as files are, so that the two axes look alike.
        let min_room = if axis == Axis::Ranks { font.size * 1.3 } else { 0.0 };
        let room = (widest_tick(style, body, Axis::Files) + font.size * 0.6).max(min_room);
        let mut previous_label: Option<Rect> = None;
        for index in ticked_indices(view, body, axis, f64::from(room / view.cell)) {
            let Some(label) = tick(body, axis, index).1 else { continue };
            let centre = view.centre(Square::new(index, index));
            let half_label = if axis == Axis::Files { font.width(&label) } else { font.size } / 2.0;
            let (low, high, wanted) = if axis == Axis::Files {
                (shown_area.left, shown_area.right, centre.x)
            } else {
                (shown_area.top, shown_area.bottom, centre.y)
            };
            if high - low < 2.0 * half_label {
                continue;
            }
            let along = wanted.clamp(low + half_label, (high - half_label).max(low + half_label));
            let (anchor, align) = match axis {
                Axis::Files => (Point::new(along, shown_area.bottom + gap + font.size * 0.4), Align::Centre),
                Axis::Ranks => (Point::new(shown_area.left - gap, along), Align::Right),
            };
            let text = font.text(label, anchor, align, style.theme.muted);
            if previous_label.is_none_or(|previous_label| !previous_label.grown(1.0).overlaps(text.bounds())) {
                previous_label = Some(text.bounds());
                marks.push(text.into());
            }
        }
    }
    marks
}

/// Draws a line with `head_count` arrowheads at its middle, which is how topologists mark joined edges.
fn joined_edge(style: Style<'_>, [from, to]: [Point; 2], head_count: u8, colour: Colour) -> Vec<Mark<'static>> {
    let half_width = style.pixels(sizes::LINE) / 2.0;
    let (near, far) = (Point::new(from.x.min(to.x), from.y.min(to.y)), Point::new(from.x.max(to.x), from.y.max(to.y)));
    let line = if from.x == to.x {
        Rect::new((near.x - half_width).round(), near.y.round(), 2.0 * half_width, (far.y - near.y).round())
    } else {
        Rect::new(near.x.round(), (near.y - half_width).round(), (far.x - near.x).round(), 2.0 * half_width)
    };
    let mut marks = vec![Mark::SolidRect(line, colour)];
    let heading = (to - from).unit();
    let head_length = style.length(sizes::ARROWHEAD).min((to - from).length() / f32::from(head_count));
    for number in 0..head_count {
        let ahead = (f32::from(number) - f32::from(head_count - 1) / 2.0) * head_length * 0.8 + head_length / 2.0;
        marks.push(sprite::arrowhead(from.towards(to, 0.5) + heading * ahead, heading, head_length, colour));
    }
    marks
}

pub fn joined_edges(view: &View<'_>) -> Vec<Mark<'static>> {
    let style = view.style;
    let area = view.area;
    let outside = area.grown((style.pixels(sizes::EDGE_ROOM) * 0.55).round());
    let mut marks = Vec::new();
    if view.board.wraps_x() {
        let sides = [outside.left, outside.right].map(|x| [Point::new(x, area.bottom), Point::new(x, area.top)]);
        marks.extend(sides.into_iter().flat_map(|ends| joined_edge(style, ends, 1, style.theme.wrap)));
    }
    if view.board.wraps_y() {
        let sides = [outside.top, outside.bottom].map(|y| [Point::new(area.left, y), Point::new(area.right, y)]);
        marks.extend(sides.into_iter().flat_map(|ends| joined_edge(style, ends, 2, style.theme.wrap_ranks)));
    }
    marks
}

pub fn joined_edge_entries(panels: &[Panel]) -> Vec<Entry> {
    let boards = || panels.iter().filter_map(Panel::board).map(|body| body.board());
    let mut entries = Vec::new();
    if boards().any(|board| board.wraps_x()) {
        let symbol = Symbol::wide(|style, ends| joined_edge(style, ends, 1, style.theme.wrap));
        entries.push(Entry::new(symbol, "left joins right"));
    }
    if boards().any(|board| board.wraps_y()) {
        let symbol = Symbol::wide(|style, ends| joined_edge(style, ends, 2, style.theme.wrap_ranks));
        entries.push(Entry::new(symbol, "top joins bottom"));
    }
    entries
}
