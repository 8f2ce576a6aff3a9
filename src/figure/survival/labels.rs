//! The labels of curves, placed so that neither they nor their leader lines cross anything.

use super::free_space::FreeSpace;
use crate::figure::style::{Size, Style, sizes};
use crate::scene::{Align, Colour, Mark, Point, Rect, Text};

/// A label keeps this much space round its text.
pub(super) const PADDING: Size = Size(2.0);
/// A label this near to its point needs no leader line.
const NEAR: Size = Size(7.0);
const LEADER_LENGTHS: [Size; 3] = [Size(14.0), Size(22.0), Size(34.0)];
/// A label on a point nearer than this to another curve would not show which curve is meant.
const MIN_DISTANCE_TO_OTHER_CURVE: Size = Size(4.0);
const MAX_WIDTH: Size = Size(190.0);
/// The ground under a label has at most this share of its curve's colour.
pub(super) const MAX_TINT: f32 = 0.1;

/// A label may stand in these directions from its point, best first. Curves fall to the right, so the upper right has
/// the most space.
const DIRECTIONS: [(f32, f32); 8] =
    [(1.0, -1.0), (-1.0, 1.0), (1.0, 0.0), (0.0, -1.0), (-1.0, 0.0), (0.0, 1.0), (-1.0, -1.0), (1.0, 1.0)];

pub(super) struct LabelRequest {
    /// The index of the label's curve.
    pub series: usize,
    /// These words are bold and in the curve's colour. They, or the remark under them, may be empty.
    pub name: String,
    pub remark: String,
    pub colour: Colour,
    /// The points that the label could stand by, best first.
    pub points: Vec<Point>,
    /// The lowest of several curves is best named from below, where no other runs.
    pub prefers_below: bool,
}

pub(super) struct Label {
    /// The grid lines are broken where they cross this rectangle.
    pub bounds: Rect,
    pub marks: Vec<Mark<'static>>,
}

/// Lines of text whose top left is the origin.
struct TextBlock {
    lines: Vec<Text>,
    size: Point,
}

impl TextBlock {
    fn new(style: Style<'_>, request: &LabelRequest, width: f32) -> Self {
        // A label may stand on the page, or on the tint under a lone curve.
        let page = style.theme.background;
        let legible = |colour: Colour| colour.legible_on(page).legible_on(page.mixed(request.colour, MAX_TINT));
        let name = (&request.name, style.bold(sizes::TEXT), legible(request.colour));
        let remark = (&request.remark, style.regular(sizes::SMALL), legible(style.theme.ink));
        let mut lines = Vec::new();
        let mut top = 0.0;
        for (words, font, colour) in [name, remark] {
            for line in font.balanced(words, width) {
                lines.push(font.text(line, Point::new(0.0, top), Align::Left, colour));
                top += font.line_height() - style.pixels(sizes::LINE);
            }
        }
        let bounds = lines.iter().map(Text::bounds).reduce(Rect::union).unwrap_or_default();
        for line in &mut lines {
            line.at.y -= bounds.top.round();
        }
        Self { lines, size: Point::new(bounds.width(), bounds.height()) }
    }

    /// Returns the bounds of the text when it lies in `direction` from `anchor`.
    fn bounds_at(&self, anchor: Point, (x, y): (f32, f32)) -> Rect {
        let corner = anchor - Point::new((1.0 - x) * self.size.x, (1.0 - y) * self.size.y) * 0.5;
        Rect::new(corner.x.round(), corner.y.round(), self.size.x, self.size.y)
    }
}

/// A place that a label could take.
enum Placement {
    Beside(Rect),
    /// The label interrupts its curve.
    OnCurve(Rect),
    WithLeader(Rect, [Point; 2]),
}

pub(super) struct Labeller<'a> {
    pub style: Style<'a>,
    pub space: FreeSpace,
}

impl Labeller<'_> {
    pub fn place(&mut self, request: &LabelRequest) -> Option<Label> {
        let style = self.style;
        let words = TextBlock::new(style, request, style.length(MAX_WIDTH).min(self.space.field.width()));
        let (bounds, leader, under) = match self.best_placement(request, &words)? {
            Placement::Beside(bounds) => (bounds, None, None),
            Placement::OnCurve(bounds) => {
                (bounds, None, Some(Mark::SolidRect(bounds.grown(style.pixels(PADDING)), style.theme.background)))
            }
            Placement::WithLeader(bounds, [from, to]) => {
                (bounds, Some([from, to]), Some(Mark::line(from, to, style.length(sizes::HAIRLINE), request.colour)))
            }
        };
        self.space.occupy(bounds, leader);
        let lines = words.lines.into_iter().map(|line| Mark::from(line).placed(bounds.corner(), 1.0));
        Some(Label { bounds, marks: under.into_iter().chain(lines).collect() })
    }

    fn best_placement(&self, request: &LabelRequest, words: &TextBlock) -> Option<Placement> {
        let Self { style, space } = self;
        let series = request.series;
        let is_distinct = |&point: &Point| {
            space.is_clear_except_for(series, Rect::around(point, 2.0 * style.length(MIN_DISTANCE_TO_OTHER_CURVE)))
        };
        let points: Vec<Point> = request.points.iter().copied().filter(is_distinct).collect();
        let mut directions = DIRECTIONS;
        // The second direction is the lower left.
        directions.swap(0, usize::from(request.prefers_below));
        let at_distance = |distance: Size| {
            let mut choices = directions.iter().flat_map(|&direction| points.iter().map(move |&at| (direction, at)));
            choices.find_map(|((x, y), point)| {
                let along = |length: f32| point + Point::new(x, y).unit() * length;
                let bounds = words.bounds_at(along(style.length(distance)), (x, y));
                let leader = [point, along(style.length(distance) - style.length(PADDING))];
                (space.is_clear(bounds) && space.can_run_leader(series, leader)).then_some((bounds, leader))
            })
        };
        // Only a name may hide a part of its curve, because any other label speaks of the place that it would hide.
        let on_curve = || {
            let mut areas = points.iter().map(|&point| words.bounds_at(point, (0.0, 0.0)));
            // A chance may be set in bold as a name is, but it has just one point to stand by.
            let is_name = request.remark.is_empty() && request.points.len() > 1;
            areas.find(|&bounds| is_name && space.can_interrupt(series, bounds)).map(Placement::OnCurve)
        };
        let with_leader = || {
            LEADER_LENGTHS.into_iter().find_map(at_distance).map(|(bounds, line)| Placement::WithLeader(bounds, line))
        };
        at_distance(NEAR).map(|(bounds, _)| Placement::Beside(bounds)).or_else(on_curve).or_else(with_leader)
    }
}
