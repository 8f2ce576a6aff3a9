//! A walk's lines and stops on its main board.

use std::collections::BTreeMap;

use super::Lone;
use super::focus::{MAX_SHORT_WALK, Strand};
use crate::chess::Square;
use crate::figure::direct_labels::DirectLabels;
use crate::figure::layout::View;
use crate::figure::roam::{piece, stops};
use crate::figure::route::{Disc, LeapArrow, Pen, Router, Stop};
use crate::figure::style::{Labels, PagePart, Size, Style, sizes, sprite};
use crate::scene::{Align, Colour, Font, Mark, Outline, Point, Rect};

pub(super) const DASHES: [f32; 2] = [5.0, 4.0];

pub(super) struct Path<'p, 'a> {
    lone: &'p Lone<'a>,
    view: &'p View<'a>,
    /// The moves that land on each square. A walk without lines has none.
    arrivals: BTreeMap<Square, Vec<usize>>,
    font: Font<'a>,
    /// The radius of a disc with a number, if the squares have room for one.
    numbered_radius: Option<f32>,
}

/// Draws lines as one mark, cut where they cross joined edges.
pub(super) fn lines(
    view: &View<'_>,
    flights: impl Iterator<Item = [Point; 2]>,
    width: f32,
    colour: Colour,
) -> Mark<'static> {
    let pieces: Vec<[Point; 2]> = flights.flat_map(|flight| view.pieces(flight)).collect();
    if pieces.is_empty() { Mark::NOTHING } else { Mark::stroked(Outline::lines(pieces), Point::ZERO, width, colour) }
}

/// Returns the segments of a leap that bows to one side, so that a leap there and back looks like a loop.
fn bowed([from, to]: [Point; 2], cell: f32) -> impl Iterator<Item = [Point; 2]> {
    const SEGMENTS: u8 = 10;
    let bulge = ((to - from).length() * 0.09).min(cell * 0.4);
    // A quadratic curve bulges half as far as its control point.
    let control = from.towards(to, 0.5) + (to - from).unit().turned() * (2.0 * bulge);
    let at = move |share: f32| from.towards(control, share).towards(control.towards(to, share), share);
    (0..SEGMENTS).map(move |part| [part, part + 1].map(|end| at(f32::from(end) / f32::from(SEGMENTS))))
}

impl<'p, 'a> Path<'p, 'a> {
    pub fn new(lone: &'p Lone<'a>, view: &'p View<'a>) -> Self {
        const FONT_SHARE: f32 = 0.27;
        let style = Style::new(view.style.look);
        let smallest = style.semibold(sizes::MIN_NUMBER);
        let font = smallest.sized((view.cell * FONT_SHARE).clamp(smallest.size, style.length(sizes::CAPTION)));
        let highest = if lone.shows_route() { lone.story.strong_steps.len() } else { lone.walk.leaps() };
        let radius = (font.width(&highest.to_string()) / 2.0 + font.size * 0.3).max(font.size * 0.85);
        // A route has few stops, so its discs may be a little larger than their squares.
        let room = view.cell * if lone.shows_route() { 1.3 } else { 1.0 };
        let has_room = 2.0 * radius <= room || style.look.labels == Labels::On;
        let is_numbered = has_room && lone.has_lines() && lone.subject.wants_numbers();
        let arrivals = if lone.has_lines() { stops::arrivals(lone.walk) } else { BTreeMap::new() };
        Self { lone, view, arrivals, font, numbered_radius: is_numbered.then_some(radius) }
    }

    fn is_strong(&self, step: usize) -> bool {
        self.lone.story.strong_steps.binary_search(&step).is_ok()
    }

    fn is_start_or_end(&self, square: Square) -> bool {
        square == self.lone.walk.square(0) || square == self.lone.end()
    }

    /// Returns the move whose number a square's disc bears, if the strand stops there.
    fn strong_arrival(&self, square: Square) -> Option<usize> {
        let mut steps = self.arrivals.get(&square)?.iter().copied();
        let landing = steps.clone().find(|&step| step > 0 && self.is_strong(step - 1));
        landing.or_else(|| steps.find(|&step| self.is_strong(step)))
    }

    /// Returns the radius of the disc or the marker on a square.
    pub fn radius(&self, square: Square) -> f32 {
        const MIN_KNIGHT: Size = Size(11.0);
        const MAX_RING: Size = Size(8.5);
        let (view, style) = (self.view, self.view.marker_style());
        let dot = (view.cell * 0.16).clamp(style.length(sizes::HAIRLINE) * 1.6, style.length(sizes::TICK_GAP));
        match self.numbered_radius {
            _ if square == self.lone.end() => (view.cell * 0.28).max(style.length(MIN_KNIGHT)),
            _ if square == self.lone.walk.square(0) && !self.lone.has_lines() => piece::start_radius(view),
            _ if square == self.lone.walk.square(0) => {
                (view.cell * 0.22).clamp(style.length(sizes::TICK_GAP), style.length(MAX_RING))
            }
            Some(radius) if self.strong_arrival(square).is_some() || self.lone.kinds.is_some() => radius,
            _ => dot,
        }
    }

    /// Returns the number on a square's disc: its place on the route, or else a move that lands there. Where colour
    /// shows kinds, every stop has a disc.
    fn disc_number(&self, square: Square) -> Option<usize> {
        if self.lone.shows_route() {
            let place = self.lone.story.strong_steps.iter().position(|&step| self.lone.walk.square(step) == square);
            return place.filter(|&place| place > 0);
        }
        let first = self.lone.kinds.and(self.arrivals[&square].first().copied());
        self.strong_arrival(square).or(first).filter(|_| !self.is_start_or_end(square))
    }

    /// Returns a square's plain numbers and their place: the strand's other visits by a disc, or else the first visit.
    fn quiet_numbers(&self, square: Square) -> Option<(String, Rect)> {
        self.numbered_radius.filter(|_| !self.lone.shows_route())?;
        let (font, cell) = (self.quiet_font(), self.view.cell);
        let on_disc = self.disc_number(square);
        let has_disc = on_disc.is_some() || self.is_start_or_end(square);
        let others = self.arrivals[&square].iter().filter(|&&step| step > 0 && Some(step) != on_disc);
        let numbers: Vec<String> = if has_disc {
            others.filter(|&&step| self.is_strong(step - 1)).map(usize::to_string).collect()
        } else {
            others.take(1).map(usize::to_string).collect()
        };
        let text = Some(numbers.join(", ")).filter(|text| !text.is_empty() && font.width(text) + 4.0 <= cell)?;
        let drop = if has_disc { self.radius(square) + font.size * 0.7 } else { 0.0 };
        let size = Point::new(font.width(&text) + 4.0, font.size * 1.1);
        let corner = self.view.centre(square) + Point::new(0.0, drop * self.freer_side(square)) - size * 0.5;
        (drop + size.y * 0.3 <= cell / 2.0).then(|| (text, Rect::new(corner.x, corner.y, size.x, size.y)))
    }

    /// Returns 1 if the strand's arrows leave more room under a square's disc than over it, and otherwise −1.
    fn freer_side(&self, square: Square) -> f32 {
        let mut slopes = Vec::new();
        for &step in &self.arrivals[&square] {
            let slope = |step: usize| {
                let [from, to] = self.flight(step);
                (to - from).unit().y
            };
            slopes.extend(self.is_strong(step).then(|| slope(step)));
            slopes.extend((step > 0 && self.is_strong(step - 1)).then(|| -slope(step - 1)));
        }
        // A slope is the sine of an arrow's angle below the level. Those within 30° of it leave room on both sides.
        let steepest = |side: f32| slopes.iter().map(|slope| slope * side).fold(0.5, f32::max);
        if steepest(1.0) <= steepest(-1.0) { 1.0 } else { -1.0 }
    }

    fn quiet_font(&self) -> Font<'a> {
        let font = Style::new(self.view.style.look).regular(sizes::MIN_NUMBER);
        font.sized((self.font.size * 0.88).max(font.size))
    }

    fn flight(&self, step: usize) -> [Point; 2] {
        piece::flight(self.view, self.lone.walk, step)
    }

    /// Keeps labels off the numbers and the markers, and if it can off the strand.
    pub fn make_room(&self, labels: &mut DirectLabels<'_, '_>) {
        let numbered = self.arrivals.keys().copied().filter(|_| self.numbered_radius.is_some());
        for square in numbered.clone().chain([self.lone.walk.square(0), self.lone.end()]) {
            labels.keep_clear(Rect::around(self.view.centre(square), 1.7 * self.radius(square)));
        }
        numbered.filter_map(|square| self.quiet_numbers(square)).for_each(|(_, area)| labels.keep_clear(area));
        for &step in &self.lone.story.strong_steps {
            self.view.pieces(self.flight(step)).into_iter().for_each(|piece| labels.avoid_line(piece));
        }
    }

    pub fn marks(&self) -> Vec<Mark<'static>> {
        let (lone, view, style) = (self.lone, self.view, self.view.marker_style());
        let (strong, quiet) = lone.strong_and_quiet_steps();
        let mut leaps = Vec::new();
        let mut marks = Vec::new();
        if lone.shows_route() {
            let segments = quiet.iter().flat_map(|&step| bowed(self.flight(step), view.cell));
            let width = (view.cell * 0.035).clamp(style.length(sizes::HAIRLINE), style.length(sizes::LINE));
            marks.push(lines(view, segments, width, lone.quiet_colour()));
        } else if lone.walk.leaps() <= MAX_SHORT_WALK {
            leaps
                .extend(quiet.iter().map(|&step| LeapArrow { flight: self.flight(step), colour: lone.quiet_colour() }));
        } else {
            let flights = quiet.iter().map(|&step| self.flight(step));
            // Under `Strand::Even` these lines are the whole walk but for a fall, so they are wider.
            let share = if lone.story.strand == Strand::Even { 0.026 } else { 0.0 };
            let width = (view.cell * share).clamp(style.length(sizes::HAIRLINE) * 1.2, style.length(sizes::LINE));
            marks.push(lines(view, flights, width, lone.quiet_colour()));
        }
        let way_back = lone.way_back().iter().map(|&(from, step)| view.flight(from, step));
        let dashes = DASHES.map(|length| length * style.unit);
        marks.push(lines(view, way_back, style.length(sizes::LINE), style.theme.ink).dashed(Some(dashes)));
        leaps.extend(strong.iter().map(|&step| LeapArrow { flight: self.flight(step), colour: lone.strand_colour() }));
        if view.cell >= style.length(sizes::RULED_CELL) {
            let share = match lone.kinds {
                Some(_) => 0.034,
                None if lone.shows_route() => 0.06,
                None => 0.044,
            };
            let pen = Pen::new(view, share);
            marks.push(Router { view, pen, stops: &self.stops() }.arrows(&leaps));
        } else {
            marks
                .extend(leaps.iter().map(|leap| lines(view, [leap.flight].into_iter(), 1.4 * style.unit, leap.colour)));
        }
        marks.extend(self.arrivals.keys().flat_map(|&square| self.stop_marks(square)));
        marks
    }

    /// Returns the circles that arrows end at. In a tangle, only the strand's own stops are worth bending for.
    fn stops(&self) -> Vec<Stop> {
        let (view, walk) = (self.view, self.lone.walk);
        let gap = view.marker_style().length(sizes::CASING);
        let has_arrows = |square: Square| walk.leaps() <= MAX_SHORT_WALK || self.strong_arrival(square).is_some();
        let stop = |square: Square| {
            let number_room = self.numbered_radius.unwrap_or(0.0);
            Stop { centre: view.centre(square), radius: self.radius(square).max(number_room) + gap }
        };
        let stops = self.arrivals.keys().copied().filter(|&at| has_arrows(at)).map(stop);
        stops.chain(piece::fall_stop(view, walk)).collect()
    }

    fn stop_marks(&self, square: Square) -> Vec<Mark<'static>> {
        let (view, theme) = (self.view, self.view.style.theme);
        let (centre, radius) = (view.centre(square), self.radius(square));
        let (colour, ground) = match self.lone.kinds {
            Some(kinds) => (kinds.stop_colour(theme, square), kinds.grounds(theme)[kinds.index(square)]),
            None => (self.lone.strand_colour(), [theme.dark_square, theme.light_square][square.parity() as usize]),
        };
        let mut marks = Vec::new();
        let quiet_numbers = self.quiet_numbers(square);
        if let Some((text, area)) = &quiet_numbers {
            let plate = sprite::rounded(area.width(), area.height(), area.height() / 3.0);
            let ink = theme.muted.legible_on(ground);
            marks.push(Mark::filled(plate, area.corner(), ground));
            marks.push(self.quiet_font().text(text, area.centre(), Align::Centre, ink).into());
        }
        let dot = |radius: f32| match self.lone.kinds {
            Some(kinds) => kinds.stop(view.marker_style(), square, centre, radius),
            None => vec![Mark::disc(centre, radius, colour)],
        };
        match (self.disc_number(square), self.numbered_radius) {
            (Some(step), Some(_)) if self.lone.has_chequered_stops() => {
                marks.extend(dot(radius));
                marks.push(self.font.text(step.to_string(), centre, Align::Centre, theme.ink_on(colour)).into());
            }
            (Some(step), Some(_)) => {
                let disc = Disc::with_text(view.style, centre, radius, colour, step.to_string(), self.font);
                marks.push(Disc { is_cased: true, ..disc }.mark(view.style));
            }
            (Some(_), None) => marks.extend(dot(radius)),
            (None, _) if self.is_start_or_end(square) => marks.push(Mark::disc(centre, radius * 0.55, colour)),
            (None, _) if quiet_numbers.is_none() => {
                marks.push(Mark::disc(centre, radius * 0.7, self.lone.quiet_colour()));
            }
            (None, _) => {}
        }
        marks
    }

    /// Draws the ring on the start, and the knight where the walk ends.
    pub fn ends(&self) -> Vec<Mark<'static>> {
        let (view, walk, style) = (self.view, self.lone.walk, self.view.marker_style());
        let (start, end) = (walk.square(0), self.lone.end());
        let mut marks = Vec::new();
        if style.look.shows(PagePart::Start) && start != end {
            let (centre, radius) = (view.centre(start), self.radius(start));
            marks.extend(sprite::ring(style, centre, radius, style.theme.knight));
            // A small ring among arrows must be bold to be found.
            let width = style.length(sizes::BOLD_LINE);
            marks.extend(self.lone.has_lines().then(|| Mark::ring(centre, radius, width, style.theme.knight)));
        }
        if walk.fell() {
            marks.push(piece::knight(view, walk, walk.leaps(), [0.0; 2]));
        } else {
            let radius = self.radius(end);
            marks.extend(sprite::knight_on_disc(style.theme, piece::kept_inside(view, end, radius * 0.6), radius));
        }
        marks
    }
}
