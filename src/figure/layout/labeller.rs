//! Probabilities along arcs, each slid to the first place where it covers no other label or node.

use std::collections::BTreeMap;

use crate::figure::style::theme::Theme;
use crate::scene::{Align, Font, Mark, Point, Rect};
use crate::words::rounded;

const FONT: Font = Font::regular(11.0);

/// The side of the bins in which taken areas are filed.
const BIN: f32 = 48.0;

pub(crate) struct Labeller<'t> {
    theme: &'t Theme,
    limit: Rect,
    taken: BTreeMap<(i32, i32), Vec<Rect>>,
    lines: Vec<[Point; 2]>,
    marks: Vec<Mark<'static>>,
}

fn bins(area: Rect) -> impl Iterator<Item = (i32, i32)> {
    let span = |low: f32, high: f32| (low / BIN).floor() as i32..=(high / BIN).floor() as i32;
    span(area.left, area.right).flat_map(move |x| span(area.top, area.bottom).map(move |y| (x, y)))
}

fn distance(point: Point, [from, to]: [Point; 2]) -> f32 {
    let (heading, offset) = ((to - from).unit(), point - from);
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
    pub fn new(theme: &'t Theme, limit: Rect) -> Self {
        Self { theme, limit, taken: BTreeMap::new(), lines: Vec::new(), marks: Vec::new() }
    }

    pub fn reserve(&mut self, area: Rect) {
        bins(area).for_each(|bin| self.taken.entry(bin).or_default().push(area));
    }

    /// A label that touched this line too could be taken for its own, so it keeps off where it can.
    pub fn avoid(&mut self, line: [Point; 2]) {
        self.lines.push(line);
    }

    /// Labels an arc near its tail, so that the two ways of one line are told apart. Where there
    /// is no room the label is left out.
    pub fn label(&mut self, [from, to]: [Point; 2], probability: f64) {
        let text = as_fraction(probability);
        let (width, length) = ((FONT.width(&text) + 4.0).ceil(), (to - from).length());
        // Arcs fan out, so labels start as far along as still leaves them near the tail.
        let first = (length * 0.14).clamp(14.0, 44.0);
        let along = (0..).map(|step| first + 4.0 * step as f32).take_while(|&along| along <= (length * 0.47).max(22.0));
        let area = |centre: Point| Rect::new((centre.x - width / 2.0).round(), (centre.y - 6.0).round(), width, 12.0);
        let is_free = |area: &Rect| {
            self.limit.union(*area) == self.limit
                && bins(*area).filter_map(|bin| self.taken.get(&bin)).flatten().all(|other| !other.overlaps(*area))
        };
        let free = || along.clone().map(|along| area(from + (to - from).unit() * along)).filter(is_free);
        let is_clear =
            |area: &Rect| self.lines.iter().filter(|&&line| distance(area.centre(), line) < 11.0).count() <= 1;
        if let Some(area) = free().find(is_clear).or_else(|| free().next()) {
            self.reserve(area);
            self.marks.push(Mark::Block(area, self.theme.background));
            self.marks.push(FONT.text(text, area.centre(), Align::Centre, self.theme.ink).into());
        }
    }

    pub fn finish(self) -> Vec<Mark<'static>> {
        self.marks
    }
}
