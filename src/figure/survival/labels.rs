//! The labels of curves, and three ways to place them so that they touch nothing.

use super::free_space::FreeSpace;
use crate::figure::style::{Size, Style, sizes};
use crate::scene::{Align, Colour, Font, Mark, Point, Rect, Text};

/// A label keeps this much space round its text.
pub(super) const PADDING: Size = Size(3.0);
/// A label may stand at these distances from its point. At all but the first it gets a leader line.
const DISTANCES: [Size; 5] = [Size(8.0), Size(14.0), Size(22.0), Size(34.0), Size(52.0)];
/// A label on a point nearer than this to another curve would not show which curve is meant.
const MIN_DISTANCE_TO_OTHER_CURVE: Size = Size(5.0);
const MAX_WIDTH: Size = Size(190.0);
const DOT_RADIUS: Size = Size(4.2);
const SMALL_DOT_RADIUS: Size = Size(3.0);

/// A label may stand in these directions from its point, best first. Curves fall to the right, so the upper right has
/// the most space.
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

/// A placement costs this much more for each step down the list of points, of distances and of directions.
const LATER_POINT_COST: f32 = 5.0;
const LATER_DISTANCE_COST: f32 = 1.5;
const LATER_DIRECTION_COST: f32 = 0.4;

#[derive(Clone)]
pub(super) struct LabelRequest {
    /// The index of the label's curve.
    pub series: usize,
    pub name: String,
    pub colour: Colour,
    /// What the label says about the whole curve, when it is listed away from its points.
    pub remark: String,
    /// The points that the label could stand by, best first, each with the remark that it would make there.
    pub points: Vec<(Point, String)>,
    pub has_dot: bool,
}

pub(super) struct Label {
    /// The grid lines are broken where they cross this rectangle.
    pub bounds: Rect,
    pub marks: Vec<Mark<'static>>,
}

impl Label {
    pub fn shifted(self, by: Point) -> Self {
        let marks = self.marks.into_iter().map(|mark| mark.placed(by, 1.0)).collect();
        Self { bounds: self.bounds.placed(by, 1.0), marks }
    }
}

/// Lines of text whose top left is the origin.
struct TextBlock {
    lines: Vec<Text>,
    size: Point,
}

impl TextBlock {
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
struct Placement {
    point: Point,
    bounds: Rect,
    leader: Option<[Point; 2]>,
    cost: f32,
}

/// Returns the share of a label that lies left of its point, or above it, given its direction along that axis.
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
    pub space: FreeSpace,
}

impl<'a> Labeller<'a> {
    /// Returns the font and colour of the name, and those of the remark. A remark that stands alone looks like a name.
    fn fonts_and_colours(&self, request: &LabelRequest) -> [(Font<'a>, Colour); 2] {
        let style = self.style;
        let strong = (style.bold(sizes::TEXT), request.colour.legible_on(style.theme.background));
        [strong, if request.name.is_empty() { strong } else { (style.regular(sizes::SMALL), style.theme.ink) }]
    }

    fn name_above_remark(&self, request: &LabelRequest, remark: &str) -> TextBlock {
        let width = self.style.length(MAX_WIDTH).min(self.space.field.width());
        let mut lines = Vec::new();
        let mut top = 0.0;
        for (words, (font, colour)) in [request.name.as_str(), remark].into_iter().zip(self.fonts_and_colours(request))
        {
            for line in font.balanced(words, width) {
                lines.push(font.text(line, Point::new(0.0, top), Align::Left, colour));
                top += font.line_height() - self.style.pixels(sizes::LINE);
            }
        }
        TextBlock::new(lines)
    }

    fn name_before_remark(&self, request: &LabelRequest) -> TextBlock {
        let mut lines = Vec::<Text>::new();
        let mut left = 0.0;
        let parts = [&request.name, &request.remark].into_iter().zip(self.fonts_and_colours(request));
        for (words, (font, colour)) in parts.filter(|(words, _)| !words.is_empty()) {
            let mut text = font.text(words, Point::new(left, 0.0), Align::Left, colour);
            text.at.y = 0.0;
            left += text.width + self.style.length(sizes::TICK_GAP);
            lines.push(text);
        }
        TextBlock::new(lines)
    }

    /// Places a label by one of its points, with nothing between the two.
    pub fn place_by_curve(&mut self, request: &LabelRequest) -> Option<Label> {
        let style = self.style;
        let candidates = request.points.iter().enumerate().filter_map(|(rank, (point, remark))| {
            let words = self.name_above_remark(request, remark);
            let placement = self.best_placement(request.series, *point, &words)?;
            Some((placement.cost + rank as f32 * LATER_POINT_COST, placement, words))
        });
        let (_, placement, words) = candidates.min_by(|(cost, ..), (other, ..)| cost.total_cmp(other))?;
        self.space.occupy(placement.bounds, placement.leader);
        let mut label = words.into_label(placement.bounds);
        label.marks.extend(
            placement.leader.map(|[from, to]| Mark::line(from, to, style.length(sizes::HAIRLINE), request.colour)),
        );
        if request.has_dot {
            label.marks.push(Mark::disc(placement.point, style.length(DOT_RADIUS), request.colour));
        }
        Some(label)
    }

    fn best_placement(&self, series: usize, point: Point, words: &TextBlock) -> Option<Placement> {
        let Self { style, space } = self;
        if !space.is_clear_except_for(series, Rect::around(point, 2.0 * style.length(MIN_DISTANCE_TO_OTHER_CURVE))) {
            return None;
        }
        let mut placements = Vec::new();
        for (distance_rank, distance) in DISTANCES.into_iter().enumerate() {
            for (direction_rank, (x, y)) in DIRECTIONS.into_iter().enumerate() {
                let heading = Point::new(x, y).unit();
                let distance = style.length(distance);
                let from_corner = Point::new(share_before(x) * words.size.x, share_before(y) * words.size.y);
                let bounds = words.bounds_at(point + heading * distance - from_corner);
                let leader = [point, point + heading * (distance - style.length(PADDING))];
                if space.is_clear(bounds) && space.can_run_leader(series, leader) {
                    let cost =
                        distance_rank as f32 * LATER_DISTANCE_COST + direction_rank as f32 * LATER_DIRECTION_COST;
                    placements.push(Placement { point, bounds, leader: (distance_rank > 0).then_some(leader), cost });
                }
            }
        }
        placements.into_iter().min_by(|first, second| first.cost.total_cmp(&second.cost))
    }

    /// Places the labels in a column to the right of curves that fall close together. A horizontal leader line joins
    /// each to its curve.
    pub fn place_in_column(&mut self, highest_first: &[LabelRequest]) -> Option<Vec<Label>> {
        const MIN_LEADER: Size = Size(14.0);
        let style = self.style;
        let field = self.space.field;
        let blocks: Vec<_> =
            highest_first.iter().map(|request| self.name_above_remark(request, &request.remark)).collect();
        let tallest = blocks.iter().map(|words| words.size.y).fold(0.0, f32::max);
        let pitch = (tallest + 3.0 * style.length(PADDING)).max(field.height() / (blocks.len() as f32 + 2.0));
        let top = field.top + ((field.height() - pitch * blocks.len() as f32) / 3.0).max(style.length(PADDING));
        let mut labels = Vec::new();
        for (row, (request, words)) in highest_first.iter().zip(blocks).enumerate() {
            let top = (top + row as f32 * pitch).round();
            let point = self.space.point_at(request.series, (top + style.length(sizes::TEXT) / 2.0).floor() - 0.5)?;
            let lefts = ((point.x + style.length(MIN_LEADER)) as u32..field.right as u32).map(|left| left as f32);
            let bounds =
                lefts.map(|left| words.bounds_at(Point::new(left, top))).find(|&bounds| self.space.is_clear(bounds))?;
            let leader_end = Point::new(bounds.left - style.length(PADDING), point.y);
            self.space.occupy(bounds, Some([point, leader_end]));
            let mut label = words.into_label(bounds);
            label.bounds.left = point.x;
            label.marks.push(Mark::line(point, leader_end, style.length(sizes::HAIRLINE), request.colour));
            label.marks.push(Mark::disc(point, style.length(SMALL_DOT_RADIUS), request.colour));
            labels.push(label);
        }
        Some(labels)
    }

    /// Lists the labels in the order of their curves, in the bottom left corner that a log plot leaves empty.
    pub fn place_in_corner(&self, highest_first: &[LabelRequest]) -> Option<Vec<Label>> {
        let style = self.style;
        let field = self.space.field;
        let pitch = style.regular(sizes::TEXT).line_height();
        let indent = style.length(DOT_RADIUS) + style.length(sizes::TICK_GAP);
        let place_row = |(row, request): (usize, &LabelRequest)| {
            let words = self.name_before_remark(request);
            let top = field.bottom - (highest_first.len() - row) as f32 * pitch - style.length(PADDING);
            let bounds = words.bounds_at(Point::new(field.left + indent, top));
            let mut label = words.into_label(bounds);
            label.marks.push(Mark::disc(
                Point::new(field.left, label.bounds.centre().y - 1.0),
                style.length(DOT_RADIUS),
                request.colour,
            ));
            label.bounds.left -= 2.0 * indent;
            self.space.is_clear(bounds).then_some(label)
        };
        highest_first.iter().enumerate().map(place_row).collect()
    }
}
