//! Numbered stops: a disc on each visited square, with a sector for each move that lands there.

use std::collections::BTreeMap;

use super::Subject;
use crate::analysis::graph::walk::Walk;
use crate::chess::Square;
use crate::figure::layout::{Cell, View};
use crate::figure::route::{Stop, ramp};
use crate::figure::style::choices::PagePart;
use crate::figure::style::sizes::{self, Size};
use crate::figure::style::{Style, sprite};
use crate::scene::{Align, Colour, Font, Mark, Outline, Point};

const MAX_MOVES: usize = 99;
const MAX_SECTORS: usize = 8;
/// The most of a square's side that a disc's radius may take: of a plain disc, of any, and of one with a word.
const PLAIN_SHARE: f32 = 0.29;
const WIDEST_SHARE: f32 = 0.5;
const WORDED_SHARE: f32 = 0.36;
/// A number's size, for its square's, where there is room to choose.
const NUMBER_SHARE: f32 = 0.18;
/// The room that a number of two digits needs round its centre, and the least radius of a disc, for its size.
const NUMBER_REACH: f32 = 0.76;
const PLAIN_RADIUS: f32 = 0.95;

/// What a sector holds.
#[derive(Clone, Copy)]
enum Sector {
    Move(usize),
    Knight,
    /// The word for the start, where it has a disc to itself and room for the word.
    Start,
}

/// From a disc's centre to its numbers, for their size.
fn number_distance(sectors: usize) -> f32 {
    const HALF_LINE: f32 = 0.62;
    match sectors {
        ..=1 => 0.0,
        2 => HALF_LINE,
        _ => NUMBER_REACH / libm::sinf(std::f32::consts::PI / sectors as f32),
    }
}

/// For the size of its numbers.
fn radius(sectors: usize) -> f32 {
    (number_distance(sectors) + NUMBER_REACH).max(PLAIN_RADIUS)
}

fn sectors(walk: &Walk) -> BTreeMap<Square, Vec<Sector>> {
    let mut sectors: BTreeMap<Square, Vec<Sector>> = BTreeMap::new();
    let last = walk.leaps() - usize::from(walk.fell());
    for step in 0..=last {
        sectors.entry(walk.square(step)).or_default().push(Sector::Move(step));
    }
    if !walk.fell() {
        sectors.entry(walk.square(last)).or_default().insert(0, Sector::Knight);
    }
    sectors
}

/// The side of a square, for the size of the numbers on it.
fn side_per_number(most_sectors: usize) -> f32 {
    (radius(1) / PLAIN_SHARE).max(radius(most_sectors) / WIDEST_SHARE)
}

fn most_sectors(walk: &Walk) -> usize {
    sectors(walk).values().map(Vec::len).max().unwrap_or(1)
}

/// The squares that numbered stops need, if the walks are short enough to have them.
pub(super) fn cell(subject: &Subject<'_>) -> Option<Cell> {
    if !(1..=MAX_MOVES).contains(&subject.leaps()) {
        return None;
    }
    let most = subject.roams.walks.iter().map(most_sectors).max().filter(|&most| most <= MAX_SECTORS)?;
    Some(Cell::of_size(subject.look, Size((sizes::MIN_NUMBER.0 * side_per_number(most)).ceil())))
}

pub(super) struct Discs<'a> {
    view: &'a View<'a>,
    font: Font<'a>,
    sectors: BTreeMap<Square, Vec<Sector>>,
    start: Square,
    start_label: &'a str,
}

impl<'a> Discs<'a> {
    /// An empty `start_label` leaves the start its number.
    pub fn new(view: &'a View<'a>, walk: &Walk, start_label: &'a str) -> Self {
        let least = Style::new(view.style.look).semibold(sizes::MIN_NUMBER);
        let usual = (view.cell * NUMBER_SHARE).max(least.size * 1.1);
        let size = usual.min(view.cell / side_per_number(most_sectors(walk))).max(least.size);
        let mut discs =
            Self { view, font: least.sized(size), sectors: sectors(walk), start: walk.square(0), start_label };
        let is_legible = size >= view.style.length(sizes::MIN_TEXT);
        let has_room =
            !start_label.is_empty() && is_legible && discs.radius(&[Sector::Start]) <= view.cell * WORDED_SHARE;
        if let Some([only]) = discs.sectors.get_mut(&discs.start).map(Vec::as_mut_slice).filter(|_| has_room) {
            *only = Sector::Start;
        }
        discs
    }

    /// The knight's disc is larger where there is room, so that the knight can be made out.
    fn zoom(&self, sectors: &[Sector]) -> f32 {
        const KNIGHT_ZOOM: f32 = 1.3;
        let most = self.view.cell * WIDEST_SHARE * 0.8 / (radius(sectors.len()) * self.font.size);
        if matches!(sectors[0], Sector::Knight) { most.clamp(1.0, KNIGHT_ZOOM) } else { 1.0 }
    }

    fn radius(&self, sectors: &[Sector]) -> f32 {
        match sectors {
            [Sector::Start] => (self.font.width(self.start_label) + self.font.size) / 2.0,
            _ => radius(sectors.len()) * self.font.size * self.zoom(sectors),
        }
    }

    /// Whether the start's disc says that it is the start, and so needs neither a ring nor a key.
    pub fn is_start_worded(&self) -> bool {
        matches!(self.sectors.get(&self.start).map(Vec::as_slice), Some([Sector::Start]))
    }

    fn is_ringed(&self, square: Square) -> bool {
        square == self.start && !self.is_start_worded() && self.view.style.look.shows(PagePart::Start)
    }

    /// Round the start's disc, for its ring.
    fn ring_room(&self, square: Square) -> f32 {
        if self.is_ringed(square) { self.view.style.length(sizes::BOLD_LINE) * 1.4 } else { 0.0 }
    }

    fn stop(&self, square: Square) -> Option<Stop> {
        let gap = self.view.style.length(sizes::LINE);
        let radius = self.radius(self.sectors.get(&square)?) + self.ring_room(square) + gap;
        Some(Stop { centre: self.view.centre(square), radius })
    }

    pub fn stops(&self) -> Vec<Stop> {
        self.sectors.keys().filter_map(|&square| self.stop(square)).collect()
    }

    /// `colour` gives that of each move.
    pub fn marks(&self, colour: &dyn Fn(usize) -> Colour) -> Mark<'static> {
        Mark::Group(
            None,
            self.sectors.iter().flat_map(|(&square, sectors)| self.disc(square, sectors, colour)).collect(),
        )
    }

    fn disc(&self, square: Square, sectors: &[Sector], colour: &dyn Fn(usize) -> Colour) -> Vec<Mark<'static>> {
        const KNIGHT_PER_NUMBER: f32 = 1.3;
        let style = self.view.style;
        let centre = self.view.centre(square);
        let radius = self.radius(sectors);
        let theme = style.theme;
        // A split disc means a second visit, so the knight shares a whole one with its only number.
        let is_knights_own = matches!(sectors, [Sector::Knight, _]);
        let fill = |sector: &Sector| match *sector {
            _ if is_knights_own => theme.knight_outline,
            Sector::Move(step) => ramp::under_number(theme, colour(step)),
            Sector::Start => ramp::under_number(theme, colour(0)),
            Sector::Knight => theme.knight_outline,
        };
        let rim = radius + self.ring_room(square);
        let mut marks = vec![Mark::disc(centre, rim + style.length(sizes::CASING), theme.knight_outline)];
        marks.extend(split_disc(style, centre, radius, &sectors.iter().map(fill).collect::<Vec<_>>()));
        if self.is_ringed(square) {
            marks.push(Mark::ring(centre, rim, style.length(sizes::LINE), theme.knight));
        }
        if let [Sector::Knight, .., Sector::Move(last)] = *sectors {
            marks.push(Mark::ring(centre, radius, style.length(sizes::LINE), colour(last)));
        }
        let size = self.font.size * self.zoom(sectors);
        for (number, sector) in sectors.iter().enumerate() {
            let place =
                centre + Point::on_dial(number as f32 / sectors.len() as f32) * (number_distance(sectors.len()) * size);
            match sector {
                Sector::Move(step) => {
                    let ink = theme.ink_on(fill(sector));
                    marks.push(self.font.text(step.to_string(), place, Align::Centre, ink).into());
                }
                Sector::Start => marks
                    .push(self.font.text(self.start_label, place, Align::Centre, theme.ink_on(fill(sector))).into()),
                Sector::Knight => marks.extend(sprite::knight(theme, place, size * KNIGHT_PER_NUMBER)),
            }
        }
        marks
    }
}

/// Equal sectors, clockwise from the one at the top.
pub(super) fn split_disc(style: Style<'_>, centre: Point, radius: f32, colours: &[Colour]) -> Vec<Mark<'static>> {
    const ARC_POINTS: usize = 24;
    if let [colour] = colours {
        return vec![Mark::disc(centre, radius, *colour)];
    }
    let rim = |sector: f32| Point::on_dial((sector - 0.5) / colours.len() as f32) * radius;
    let wedge = |(number, &colour): (usize, &Colour)| {
        let arc = (0..=ARC_POINTS).map(|point| rim(number as f32 + point as f32 / ARC_POINTS as f32));
        Mark::filled(Outline::polygons([arc.chain([Point::ZERO]).collect::<Vec<_>>()]), centre, colour)
    };
    let spokes = Outline::lines((0..colours.len()).map(|number| [Point::ZERO, rim(number as f32)]));
    let spokes = Mark::stroked(spokes, centre, style.length(sizes::CASING), style.theme.knight_outline);
    colours.iter().enumerate().map(wedge).chain([spokes]).collect()
}
