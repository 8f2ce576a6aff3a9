//! The words of the author's marks. Each stands on a badge at its ring if all have room there. Otherwise they are
//! listed over the board with their squares' names, and the badges hold letters if those have room.

use std::f32::consts::FRAC_1_SQRT_2;

use indexmap::IndexMap;

use super::View;
use crate::chess::Square;
use crate::figure::layout::block::Block;
use crate::figure::layout::{BoardBody, Place};
use crate::figure::style::{Size, Style, sizes, sprite};
use crate::scene::{Align, Mark, Point, Rect};

const BADGE_HEIGHT: Size = Size(16.0);
const BADGE_PADDING: Size = Size(4.0);
/// A badge among the numbers of small squares has this share of its default size.
const SMALL_BADGE_SHARE: f32 = 0.85;
/// A badge stands out of its square by this much, which keeps it clear of a stacked fraction.
const OVERHANG: Size = Size(2.0);
/// A square of this side has room for a badge between its number and its edge.
const MIN_CELL_HOLDING_A_BADGE: Size = Size(44.0);
/// The line from a tiny square's ring to its badge is a leader. It takes the first length that fits.
const LEADER_LENGTHS: [Size; 3] = [Size(8.0), Size(20.0), Size(36.0)];
/// Badges cover at most this share of a board.
const MAX_COVERED_SHARE: f32 = 0.25;

#[derive(Default)]
pub struct Callouts {
    /// The list that stands over the board.
    pub list: Block,
    /// The badges and their leaders, measured from the top left of the board's outer area.
    pub badges: Vec<Mark<'static>>,
}

/// A position for a badge.
struct Spot {
    area: Rect,
    leader: Option<[Point; 2]>,
}

impl Spot {
    /// Returns the badge's area, and small boxes that cover its leader.
    fn footprint(&self, style: Style<'_>) -> Vec<Rect> {
        let step = style.length(sizes::LINE);
        let mut boxes = vec![self.area];
        if let Some([from, to]) = self.leader {
            let steps = ((to - from).length() / step) as u16;
            boxes.extend((1..steps).map(|at| Rect::around(from.towards(to, f32::from(at) / f32::from(steps)), step)));
        }
        boxes
    }
}

/// Lays out the words of the marks. `place` has its corner at the origin, and `width` is the room for the list.
pub fn callouts(style: Style<'_>, body: &BoardBody, place: &Place, width: f32) -> Callouts {
    if style.look.marks.iter().all(|mark| mark.text.is_empty()) {
        return Callouts::default();
    }
    let view = View::new(style, body, place);
    let labels = labels(&view);
    if let Some(badges) = badges(&view, &labels) {
        return Callouts { list: Block::default(), badges };
    }
    let letters: Vec<(Square, String)> =
        labels.iter().zip('A'..='Z').map(|(&(square, _), letter)| (square, letter.to_string())).collect();
    let badges = if letters.len() == labels.len() { badges(&view, &letters) } else { None };
    let entries = labels.iter().enumerate().map(|(number, (square, text))| {
        let letter = badges.as_ref().map(|_| letters[number].1.as_str());
        list_entry(style, letter, &format!("{}: {text}", view.naming.square(*square)), width)
    });
    let gaps = Point::new(style.pixels(sizes::BETWEEN_ENTRIES), style.pixels(sizes::LINE));
    Callouts { list: Block::flow(entries.collect(), width, gaps), badges: badges.unwrap_or_default() }
}

/// Returns each labelled square once, in the author's order, with all its words.
fn labels(view: &View<'_>) -> Vec<(Square, String)> {
    let mut texts: IndexMap<Square, Vec<&str>> = IndexMap::new();
    for mark in view.style.look.marks.iter().filter(|mark| !mark.text.is_empty()) {
        texts.entry(view.authors_square(mark.square)).or_default().push(&mark.text);
    }
    texts.into_iter().map(|(square, texts)| (square, texts.join("; "))).collect()
}

/// Draws a badge for every label. Returns `None` if one has several lines or no free place on the board, or if together
/// they would cover too much of it.
fn badges(view: &View<'_>, labels: &[(Square, String)]) -> Option<Vec<Mark<'static>>> {
    let is_among_numbers = view.has_large_cells() && view.cell < view.style.length(MIN_CELL_HOLDING_A_BADGE);
    let style = Style { unit: view.style.unit * if is_among_numbers { SMALL_BADGE_SHARE } else { 1.0 }, ..view.style };
    let limit = view.outer_area.grown(view.style.pixels(OVERHANG));
    let squares = style.look.marks.iter().map(|mark| view.authors_square(mark.square));
    let rings: Vec<(Square, Point)> = squares.map(|square| (square, view.visible_centre(square))).collect();
    let clearance = style.length(sizes::HAIRLINE);
    let ring_reach = view.ring_radius() + clearance;
    let mut spare_area = view.outer_area.width() * view.outer_area.height() * MAX_COVERED_SHARE;
    let mut taken: Vec<Rect> = Vec::new();
    let mut marks = Vec::new();
    for (square, text) in labels {
        let size = badge_size(style, text);
        spare_area -= size.x * size.y;
        if spare_area < 0.0 || text.contains('\n') {
            return None;
        }
        let is_free = |area: &Rect| {
            let touches = |&(other, centre): &(Square, Point)| {
                other != *square && (nearest_point(*area, centre) - centre).length() < ring_reach
            };
            limit.union(*area) == limit
                && !rings.iter().any(touches)
                && !taken.iter().any(|other| other.overlaps(area.grown(clearance)))
        };
        let spot = spots(view, *square, size).into_iter().find(|spot| spot.footprint(style).iter().all(is_free))?;
        taken.extend(spot.footprint(style));
        if let Some([from, to]) = spot.leader {
            let leader = Mark::line(from, to, style.length(sizes::HAIRLINE) * 1.5, style.theme.accent);
            marks.extend(sprite::casing(style, &leader).into_iter().chain([leader]));
        }
        marks.extend(badge(style, text, spot.area));
    }
    Some(marks)
}

/// Lists the places where a badge is tied to its square's ring and hides no number, best first.
fn spots(view: &View<'_>, square: Square, size: Point) -> Vec<Spot> {
    const MAX_SQUARES_SPANNED: f32 = 3.0;
    /// These are eighths of a turn, clockwise from straight up.
    const DIAGONALS_FIRST: [f32; 8] = [1.0, 7.0, 3.0, 5.0, 2.0, 6.0, 0.0, 4.0];
    let style = view.style;
    let centre = view.visible_centre(square);
    let around =
        |middle: Point| Rect::new((middle.x - size.x / 2.0).round(), (middle.y - size.y / 2.0).round(), size.x, size.y);
    let directions = DIAGONALS_FIRST.map(|eighths| Point::on_dial(eighths / 8.0));
    let mut spots = Vec::new();
    if view.cell >= style.length(MIN_CELL_HOLDING_A_BADGE) {
        let cell = view.cell_area(square).grown(style.pixels(OVERHANG));
        let left = around(centre).left.min(view.outer_area.right - size.x).max(view.outer_area.left);
        // A square's own name takes its top.
        let tops = [cell.top, cell.bottom - size.y].into_iter().skip(usize::from(view.has_tags()));
        if size.x <= MAX_SQUARES_SPANNED * view.cell {
            spots.extend(tops.map(|top| Spot { area: Rect::new(left, top, size.x, size.y), leader: None }));
        }
    } else if view.has_large_cells() {
        // Only a letter or two fit between the numbers, where four squares meet.
        let reach = (view.cell * FRAC_1_SQRT_2).max(size.y);
        if size.x <= size.y * 1.4 {
            spots
                .extend(directions[..4].iter().map(|&unit| Spot { area: around(centre + unit * reach), leader: None }));
        }
    } else {
        for length in LEADER_LENGTHS {
            spots.extend(directions.map(|unit| {
                let [from, to] = [0.0, style.length(length)].map(|gap| centre + unit * (view.ring_radius() + gap));
                let area = around(to + Point::new(unit.x.round() * size.x, unit.y.round() * size.y) * 0.5);
                let inside = nearest_point(area.grown(-style.length(BADGE_PADDING)), to);
                Spot { area, leader: Some([from, inside]) }
            }));
        }
    }
    spots
}

fn nearest_point(area: Rect, point: Point) -> Point {
    Point::new(point.x.max(area.left).min(area.right), point.y.max(area.top).min(area.bottom))
}

fn badge_size(style: Style<'_>, text: &str) -> Point {
    let height = style.pixels(BADGE_HEIGHT);
    let width = style.semibold(sizes::SMALL).width(text) + 2.0 * style.length(BADGE_PADDING);
    Point::new(width.ceil().max(height), height)
}

fn badge(style: Style<'_>, text: &str, area: Rect) -> [Mark<'static>; 3] {
    let theme = style.theme;
    let plate = |area: Rect, colour| sprite::plate(area, area.height() * 0.3, colour);
    [
        plate(area.grown(style.pixels(sizes::HAIRLINE)), theme.knight_outline),
        plate(area, theme.accent),
        style.semibold(sizes::SMALL).text(text, area.centre(), Align::Centre, theme.ink_on(theme.accent)).into(),
    ]
}

fn list_entry(style: Style<'_>, letter: Option<&str>, text: &str, width: f32) -> Block {
    let font = style.semibold(sizes::SMALL);
    let mut entry = Block::default();
    let mut indent = 0.0;
    if let Some(letter) = letter {
        let size = badge_size(style, letter);
        let top = ((font.line_height() - size.y) / 2.0).round();
        entry.marks.extend(badge(style, letter, Rect::new(0.0, top, size.x, size.y)));
        indent = size.x + style.pixels(BADGE_PADDING);
    }
    entry.put(Block::paragraph(font, text, style.theme.accent, width - indent), Point::new(indent, 0.0));
    entry
}
