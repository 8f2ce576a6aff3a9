//! Probabilities along arcs, each slid to the first place where it covers no other label or node.

use std::collections::HashMap;

use crate::figure::style::{Size, Style, sizes, sprite};
use crate::scene::{Align, Mark, Point, Rect};
use crate::text::prose::rounded;

const HEIGHT: Size = Size(13.0);
const PADDING: Size = Size(5.0);

/// Arcs fan out, so a label starts as far along as still leaves it near the tail: this share, within these bounds.
const FIRST_SHARE: f32 = 0.2;
const FIRST_PLACES: [Size; 2] = [Size(14.0), Size(44.0)];
/// A label stops short of the arc's middle, but may always go as far as the second of these.
const LAST_SHARE: f32 = 0.47;
const MIN_LAST_PLACE: Size = Size(22.0);
const STRIDE: Size = Size(4.0);
/// A label whose centre is nearer than this to a line touches it.
const TOUCHING: Size = Size(11.0);

/// The side of the bins in which taken areas are filed.
const BIN: f32 = 48.0;

pub(super) struct Labeller<'t> {
    style: Style<'t>,
    limit: Rect,
    taken: HashMap<(i32, i32), Vec<Rect>>,
    lines: Vec<[Point; 2]>,
    marks: Vec<Mark<'static>>,
}

fn bins(area: Rect) -> impl Iterator<Item = (i32, i32)> {
    let span = |low: f32, high: f32| (low / BIN).floor() as i32..=(high / BIN).floor() as i32;
    span(area.left, area.right).flat_map(move |x| span(area.top, area.bottom).map(move |y| (x, y)))
}

fn distance(point: Point, [from, to]: [Point; 2]) -> f32 {
    let heading = (to - from).unit();
    let offset = point - from;
    let along = (offset.x * heading.x + offset.y * heading.y).clamp(0.0, (to - from).length());
    (offset - heading * along).length()
}

/// A probability is a ratio of small counts of moves, and reads best as one.
fn as_fraction(probability: f64) -> String {
    let is_whole =
        |below: &u32| (probability * f64::from(*below) - (probability * f64::from(*below)).round()).abs() < 1e-9;
    match (1..=999).find(is_whole) {
        Some(1) => "1".to_owned(),
        Some(below) => format!("{}/{below}", (probability * f64::from(below)).round()),
        None => rounded(probability, 2),
    }
}

impl<'t> Labeller<'t> {
    pub fn new(style: Style<'t>, limit: Rect) -> Self {
        Self { style, limit, taken: HashMap::new(), lines: Vec::new(), marks: Vec::new() }
    }

    pub fn reserve(&mut self, area: Rect) {
        for bin in bins(area) {
            self.taken.entry(bin).or_default().push(area);
        }
    }

    /// Adds a line that other arcs' labels keep off where they can, since a label that touched it could be taken for
    /// its own.
    pub fn avoid(&mut self, line: [Point; 2]) {
        self.lines.push(line);
    }

    /// Labels an arc near its tail, so that the two ways of one line are told apart. Where there
    /// is no room the label is left out.
    pub fn label(&mut self, [from, to]: [Point; 2], probability: f64) {
        let style = self.style;
        let text = as_fraction(probability);
        let length = (to - from).length();
        let first = (length * FIRST_SHARE).clamp(style.length(FIRST_PLACES[0]), style.length(FIRST_PLACES[1]));
        let last = (length * LAST_SHARE).max(style.length(MIN_LAST_PLACE));
        let along = (0..).map(|step| first + style.length(STRIDE) * step as f32).take_while(|&along| along <= last);
        let area = |centre: Point| self.area(&text, centre);
        let is_free = |area: &Rect| {
            self.limit.union(*area) == self.limit
                && bins(*area).filter_map(|bin| self.taken.get(&bin)).flatten().all(|other| !other.overlaps(*area))
        };
        let free = || along.clone().map(|along| area(from + (to - from).unit() * along)).filter(is_free);
        let is_clear = |area: &Rect| {
            self.lines.iter().filter(|&&line| distance(area.centre(), line) < style.length(TOUCHING)).count() <= 1
        };
        if let Some(area) = free().find(is_clear).or_else(|| free().next()) {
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
