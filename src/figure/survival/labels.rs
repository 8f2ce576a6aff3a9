//! The labels of curves, and three ways to set them so that they touch nothing.

use super::room::Room;
use crate::figure::style::Style;
use crate::figure::style::sizes::{self, Size};
use crate::scene::{Align, Colour, Font, Mark, Point, Rect, Text};

/// The space round a label's words.
pub(super) const AIR: Size = Size(3.0);
/// From a label to its point. All but the first have a line to it.
const DISTANCES: [Size; 5] = [Size(8.0), Size(14.0), Size(22.0), Size(34.0), Size(52.0)];
/// A point that is nearer than this to another curve does not say which is meant.
const MIN_APART: Size = Size(5.0);
const WIDEST: Size = Size(190.0);
const DOT: Size = Size(4.2);
const SMALL_DOT: Size = Size(3.0);

/// Where a label may stand from its point, best first. Curves fall to the right, so there is most room above that.
const DIRECTIONS: [(f32, f32); 11] = [
    (1.0, -1.0),
    (1.0, -0.3),
    (0.3, -1.0),
    (1.0, 0.0),
    (0.0, -1.0),
    (-1.0, 1.0),
    (-1.0, 0.3),
    (0.0, 1.0),
    (-1.0, 0.0),
    (1.0, 1.0),
    (-1.0, -1.0),
];

/// What a step down the list of points, of distances and of directions costs.
const LATER_POINT_COST: f32 = 5.0;
const FARTHER_COST: f32 = 1.5;
const TURN_COST: f32 = 0.4;

/// A label that wants a place.
#[derive(Clone)]
pub(super) struct Wish {
    /// The number of its curve.
    pub series: usize,
    pub name: String,
    pub colour: Colour,
    /// What it says of the whole curve.
    pub remark: String,
    /// The points that it could stand by, best first, each with what it would say there.
    pub points: Vec<(Point, String)>,
    /// Whether the point gets a dot.
    pub marks_point: bool,
}

pub(super) struct Label {
    /// What the grid leaves clear.
    pub bounds: Rect,
    pub marks: Vec<Mark<'static>>,
}

/// Lines of text whose top left is the origin.
struct Words {
    lines: Vec<Text>,
    size: Point,
}

impl Words {
    fn new(mut lines: Vec<Text>) -> Self {
        let bounds = lines.iter().map(Text::bounds).reduce(Rect::union).unwrap_or_default();
        for line in &mut lines {
            line.at.y -= bounds.top.round();
        }
        Self { lines, size: Point::new(bounds.width(), bounds.height()) }
    }

    fn bounds_at(&self, corner: Point) -> Rect {
        Rect::new(corner.x.round(), corner.y.round(), self.size.x, self.size.y)
    }

    fn into_label(self, bounds: Rect) -> Label {
        Label {
            bounds,
            marks: self.lines.into_iter().map(|line| Mark::from(line).placed(bounds.corner(), 1.0)).collect(),
        }
    }
}

/// A place that a label could take by its curve.
#[derive(Clone, Copy)]
struct Spot {
    point: Point,
    bounds: Rect,
    line: Option<[Point; 2]>,
    cost: f32,
}

/// The share of a label that lies before its point, along an axis on which it stands in this direction.
fn share_before(direction: f32) -> f32 {
    match direction {
        0.0 => 0.5,
        ..0.0 => 1.0,
        _ => 0.0,
    }
}

#[derive(Clone)]
pub(super) struct Labeller<'a> {
    pub style: Style<'a>,
    pub room: Room,
}

impl<'a> Labeller<'a> {
    /// The font and colour of the name, and of the remark. A remark that stands alone is set as a name is.
    fn inks(&self, wish: &Wish) -> [(Font<'a>, Colour); 2] {
        let style = self.style;
        let strong = (style.bold(sizes::TEXT), wish.colour.legible_on(style.theme.background));
        [strong, if wish.name.is_empty() { strong } else { (style.regular(sizes::SMALL), style.theme.ink) }]
    }

    /// The name over the remark.
    fn stacked(&self, wish: &Wish, remark: &str) -> Words {
        let width = self.style.length(WIDEST).min(self.room.field.width());
        let mut lines = Vec::new();
        let mut top = 0.0;
        for (words, (font, colour)) in [wish.name.as_str(), remark].into_iter().zip(self.inks(wish)) {
            for line in font.balanced(words, width) {
                lines.push(font.text(line, Point::new(0.0, top), Align::Left, colour));
                top += font.line_height() - self.style.pixels(sizes::LINE);
            }
        }
        Words::new(lines)
    }

    /// The name before the remark.
    fn in_line(&self, wish: &Wish) -> Words {
        let mut lines = Vec::<Text>::new();
        let mut left = 0.0;
        let parts = [&wish.name, &wish.remark].into_iter().zip(self.inks(wish));
        for (words, (font, colour)) in parts.filter(|(words, _)| !words.is_empty()) {
            let mut text = font.text(words, Point::new(left, 0.0), Align::Left, colour);
            text.at.y = 0.0;
            left += text.width + self.style.length(sizes::TICK_GAP);
            lines.push(text);
        }
        Words::new(lines)
    }

    /// By one of its points, with nothing between them.
    pub fn beside(&mut self, wish: &Wish) -> Option<Label> {
        let style = self.style;
        let options = wish.points.iter().enumerate().filter_map(|(rank, (point, remark))| {
            let words = self.stacked(wish, remark);
            let spot = self.best_spot(wish.series, *point, &words)?;
            Some((spot.cost + rank as f32 * LATER_POINT_COST, spot, words))
        });
        let (_, spot, words) = options.min_by(|first, second| first.0.total_cmp(&second.0))?;
        self.room.take(spot.bounds, spot.line);
        let mut label = words.into_label(spot.bounds);
        label
            .marks
            .extend(spot.line.map(|[from, to]| Mark::line(from, to, style.length(sizes::HAIRLINE), wish.colour)));
        if wish.marks_point {
            label.marks.push(Mark::disc(spot.point, style.length(DOT), wish.colour));
        }
        Some(label)
    }

    fn best_spot(&self, series: usize, point: Point, words: &Words) -> Option<Spot> {
        let Self { style, room } = self;
        if !room.belongs_to(series, Rect::around(point, 2.0 * style.length(MIN_APART))) {
            return None;
        }
        let mut spots = Vec::new();
        for (farther, distance) in DISTANCES.into_iter().enumerate() {
            for (turn, (x, y)) in DIRECTIONS.into_iter().enumerate() {
                let heading = Point::new(x, y).unit();
                let distance = style.length(distance);
                let before = Point::new(share_before(x) * words.size.x, share_before(y) * words.size.y);
                let bounds = words.bounds_at(point + heading * distance - before);
                let way = [point, point + heading * (distance - style.length(AIR))];
                if room.is_clear(bounds) && room.has_way(series, way) {
                    let cost = farther as f32 * FARTHER_COST + turn as f32 * TURN_COST;
                    spots.push(Spot { point, bounds, line: (farther > 0).then_some(way), cost });
                }
            }
        }
        spots.into_iter().min_by(|first, second| first.cost.total_cmp(&second.cost))
    }

    /// One under another to the right of curves that fall close together, each on a level line from its own.
    pub fn in_a_ladder(&mut self, highest_first: &[Wish]) -> Option<Vec<Label>> {
        const MIN_LINE: Size = Size(14.0);
        let style = self.style;
        let field = self.room.field;
        let all: Vec<Words> = highest_first.iter().map(|wish| self.stacked(wish, &wish.remark)).collect();
        let tallest = all.iter().map(|words| words.size.y).fold(0.0, f32::max);
        let pitch = (tallest + 3.0 * style.length(AIR)).max(field.height() / (all.len() as f32 + 2.0));
        let top = field.top + ((field.height() - pitch * all.len() as f32) / 3.0).max(style.length(AIR));
        let mut labels = Vec::new();
        for (rung, (wish, words)) in highest_first.iter().zip(all).enumerate() {
            let top = (top + rung as f32 * pitch).round();
            let point = self.room.point_at(wish.series, (top + style.length(sizes::TEXT) / 2.0).floor() - 0.5)?;
            let lefts = ((point.x + style.length(MIN_LINE)) as u32..field.right as u32).map(|left| left as f32);
            let bounds =
                lefts.map(|left| words.bounds_at(Point::new(left, top))).find(|&bounds| self.room.is_clear(bounds))?;
            let line = [point, Point::new(bounds.left - style.length(AIR), point.y)];
            self.room.take(bounds, Some(line));
            let mut label = words.into_label(bounds);
            label.bounds.left = point.x;
            label.marks.push(Mark::line(line[0], line[1], style.length(sizes::HAIRLINE), wish.colour));
            label.marks.push(Mark::disc(point, style.length(SMALL_DOT), wish.colour));
            labels.push(label);
        }
        Some(labels)
    }

    /// In the order of the curves, in the corner that a log plot leaves empty.
    pub fn in_a_list(&self, highest_first: &[Wish]) -> Option<Vec<Label>> {
        let style = self.style;
        let field = self.room.field;
        let pitch = style.regular(sizes::TEXT).line_height();
        let indent = style.length(DOT) + style.length(sizes::TICK_GAP);
        let of_wish = |(row, wish): (usize, &Wish)| {
            let words = self.in_line(wish);
            let top = field.bottom - (highest_first.len() - row) as f32 * pitch - style.length(AIR);
            let bounds = words.bounds_at(Point::new(field.left + indent, top));
            let mut label = words.into_label(bounds);
            label.marks.push(Mark::disc(
                Point::new(field.left, label.bounds.centre().y - 1.0),
                style.length(DOT),
                wish.colour,
            ));

            label.bounds.left -= 2.0 * indent;
            self.room.is_clear(bounds).then_some(label)
        };
        highest_first.iter().enumerate().map(of_wish).collect()
    }
}
