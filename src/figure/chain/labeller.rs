//! Probabilities along arcs, each slid to the first place where it covers no other label or node.

use std::collections::HashMap;

use crate::figure::style::{Size, Style, sizes, sprite};
use crate::scene::{Align, Mark, Point, Rect};
use crate::text::prose::rounded;

const HEIGHT: Size = Size(13.0);
const PADDING: Size = Size(5.0);

/// Arcs are crowded at their tail, so the search for a label's position starts this share of the way along. That
/// distance is then clamped to `START_DISTANCE_RANGE`.
const START_SHARE: f32 = 0.2;
const START_DISTANCE_RANGE: [Size; 2] = [Size(14.0), Size(44.0)];
/// The search ends short of the arc's middle, but always goes at least `MIN_END_DISTANCE` from the tail.
const END_SHARE: f32 = 0.47;
const MIN_END_DISTANCE: Size = Size(22.0);
const STEP: Size = Size(4.0);
/// A label whose centre is nearer than this to a line touches it.
const TOUCHING: Size = Size(11.0);

/// Taken areas are indexed by a grid of bins with this side, so that an overlap test looks only nearby.
const BIN: f32 = 48.0;

pub(super) struct Labeller<'t> {
    style: Style<'t>,
    bounds: Rect,
    taken: HashMap<(i32, i32), Vec<Rect>>,
    lines: Vec<[Point; 2]>,
    marks: Vec<Mark<'static>>,
}

fn bins(area: Rect) -> impl Iterator<Item = (i32, i32)> {
    let span = |low: f32, high: f32| (low / BIN).floor() as i32..=(high / BIN).floor() as i32;
    span(area.left, area.right).flat_map(move |x| span(area.top, area.bottom).map(move |y| (x, y)))
}

fn distance_to(point: Point, [from, to]: [Point; 2]) -> f32 {
    let heading = (to - from).unit();
    let offset = point - from;
    let along = (offset.x * heading.x + offset.y * heading.y).clamp(0.0, (to - from).length());
    (offset - heading * along).length()
}

/// A probability is a ratio of small counts of moves, and reads best as one. It is a decimal if the denominator would
/// have more than three digits.
fn as_fraction(probability: f64) -> String {
    let numerator = |denominator: u32| probability * f64::from(denominator);
    let is_whole = |denominator: &u32| (numerator(*denominator) - numerator(*denominator).round()).abs() < 1e-9;
    match (1..=999).find(is_whole) {
        Some(1) => "1".to_owned(),
        Some(denominator) => format!("{}/{denominator}", numerator(denominator).round()),
        None => rounded(probability, 2),
    }
}

impl<'t> Labeller<'t> {
    pub fn new(style: Style<'t>, bounds: Rect) -> Self {
        Self { style, bounds, taken: HashMap::new(), lines: Vec::new(), marks: Vec::new() }
    }

    pub fn reserve(&mut self, area: Rect) {
        for bin in bins(area) {
            self.taken.entry(bin).or_default().push(area);
        }
    }

    /// Adds a line that other arcs' labels keep off where they can, since a label that touched it would seem to
    /// belong to it.
    pub fn avoid(&mut self, line: [Point; 2]) {
        self.lines.push(line);
    }

    /// Labels an arc near its tail, so that the two ways of one line are told apart. Where there
    /// is no room the label is left out.
    pub fn label(&mut self, [from, to]: [Point; 2], probability: f64) {
        let style = self.style;
        let text = as_fraction(probability);
        let length = (to - from).length();
        let [min, max] = START_DISTANCE_RANGE.map(|distance| style.length(distance));
        let start = (length * START_SHARE).clamp(min, max);
        let end = (length * END_SHARE).max(style.length(MIN_END_DISTANCE));
        let distances = (0..).map(|step| start + style.length(STEP) * step as f32).take_while(|&along| along <= end);
        let area = |centre: Point| self.area(&text, centre);
        let is_free = |area: &Rect| {
            self.bounds.union(*area) == self.bounds
                && bins(*area).filter_map(|bin| self.taken.get(&bin)).flatten().all(|other| !other.overlaps(*area))
        };
        let free_areas = || distances.clone().map(|along| area(from + (to - from).unit() * along)).filter(is_free);
        let touches_only_own_line = |area: &Rect| {
            self.lines.iter().filter(|&&line| distance_to(area.centre(), line) < style.length(TOUCHING)).count() <= 1
        };
        if let Some(area) = free_areas().find(touches_only_own_line).or_else(|| free_areas().next()) {
            self.put(text, area);
        }
    }

    /// Puts a label at a point that is known to be free.
    pub fn label_at(&mut self, centre: Point, probability: f64) {
        let text = as_fraction(probability);
        let area = self.area(&text, centre);
        self.put(text, area);
    }

    fn area(&self, text: &str, centre: Point) -> Rect {
        let width = self.style.semibold(sizes::MIN_TEXT).width(text) + self.style.length(PADDING);
        let size = Point::new(width.ceil(), self.style.pixels(HEIGHT));
        let corner = centre - size * 0.5;
        Rect::new(corner.x.round(), corner.y.round(), size.x, size.y)
    }

    fn put(&mut self, text: String, area: Rect) {
        let theme = self.style.theme;
        let plate = sprite::rounded(area.width(), area.height(), area.height() / 3.0);
        let text = self.style.semibold(sizes::MIN_TEXT).text(text, area.centre(), Align::Centre, theme.ink);
        self.reserve(area);
        self.marks.extend([Mark::filled(plate, area.corner(), theme.background), text.into()]);
    }

    pub fn finish(self) -> Vec<Mark<'static>> {
        self.marks
    }
}
