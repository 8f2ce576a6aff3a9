//! A route that can be followed: one stretch is strong, the rest is quiet, and its ending is named on the board.

use std::borrow::Cow;
use std::ops::Range;

use super::{inks, trace};
use crate::analysis::tours::{Tours, Verdict};
use crate::chess::{Route, Square};
use crate::figure::direct_labels::DirectLabels;
use crate::figure::layout::{Entry, Symbol, View, trim};
use crate::figure::route::Disc;
use crate::figure::style::{PagePart, Size, Style, sizes, sprite};
use crate::scene::{Align, Colour, Font, Mark, Outline, Point, Rect};

/// A numbered stop's radius is at most this share of its square's side.
pub(super) const MAX_STOP_SHARE: f32 = 0.36;
/// A route of up to this many leaps, or twice as many if it is stuck, is no tangle. All of it is strong, unless it is
/// symmetric.
pub(super) const MAX_UNTANGLED: usize = 30;
/// A longer route is cut into this many stages, and the first is strong.
pub(super) const STAGES: usize = 4;

const BOW_PIECES: u8 = 48;
/// More missed squares than this get a plain cross each.
const MAX_STRESSED_MISSES: usize = 6;
const QUIET_LINE: Size = Size(1.0);
const MAX_STRONG_LINE: Size = Size(2.2);

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Ending {
    /// The last leap returns to the start.
    Closes,
    Open,
    /// The route visits every square, and it is proved that no such route can close.
    CannotClose,
    /// The route has no leap left, and some squares are not visited.
    Stuck,
}

#[derive(Clone)]
pub(super) struct DrawnRoute<'a> {
    pub route: Cow<'a, Route>,
    pub tours: &'a Tours,
    pub ending: Ending,
    /// These leaps are strong.
    pub strong: Range<usize>,
    /// If a proof rests on the colours, the stops are drawn as dark and light beads, in these two colours by turns.
    pub beads: Option<[Colour; 2]>,
}

/// The sizes of a route's marks on one board.
struct Sizes<'a> {
    radius: f32,
    width: f32,
    /// The stops have numbers if there is a font.
    font: Option<Font<'a>>,
}

impl<'a> DrawnRoute<'a> {
    /// `route` is the tour, or an attempt if there is none.
    pub fn new(tours: &'a Tours, route: Cow<'a, Route>) -> Self {
        let leaps = route.leaps();
        let ending = match tours.closed() {
            Verdict::Found => Ending::Closes,
            _ if leaps as u64 + 1 < tours.square_count => Ending::Stuck,
            Verdict::Impossible if leaps > 1 => Ending::CannotClose,
            _ => Ending::Open,
        };
        let strong = match &tours.strands {
            Some(strands) => strands.first_steps[0]..strands.first_steps[0] + strands.leaps,
            None if leaps <= MAX_UNTANGLED || (ending == Ending::Stuck && leaps <= 2 * MAX_UNTANGLED) => 0..leaps,
            None => 0..leaps / STAGES,
        };
        Self { route, tours, ending, strong, beads: None }
    }

    /// Returns the colours of the strong stretch and of the ending. The accent goes to the one that the title is about.
    pub fn colours(&self, style: Style<'_>) -> [Colour; 2] {
        let theme = style.theme;
        match self.tours.strands {
            Some(_) => [theme.accent, theme.ink],
            None if self.beads.is_some() && self.is_all_strong() => [theme.muted, theme.accent],
            None => [inks::cool(theme), theme.accent],
        }
    }

    pub fn is_all_strong(&self) -> bool {
        self.strong.len() == self.route.leaps()
    }

    fn last_stop(&self) -> usize {
        self.route.leaps() - usize::from(self.ending == Ending::Closes)
    }

    fn sizes(&self, view: &View<'a>) -> Sizes<'a> {
        let style = view.marker_style();
        let width = (view.cell * 0.07).clamp(style.length(QUIET_LINE), style.length(MAX_STRONG_LINE));
        let (radius, font) = trace::stop_size(view, self.tours, MAX_STOP_SHARE);
        if trace::is_numbered(view, self.tours) {
            return Sizes { radius, width, font: Some(font) };
        }
        Sizes { radius: width * 1.4, width, font: None }
    }

    /// Returns the steps at which a symmetric tour begins another copy of its pattern.
    fn handovers(&self) -> impl Iterator<Item = usize> {
        let later_copies = self.tours.strands.iter().flat_map(|strands| &strands.first_steps[1..]);
        later_copies.map(|step| step % self.route.leaps()).filter(|&step| step != 0 && step != self.last_stop())
    }

    /// Returns the line from the last stop to the first, in pieces, whether or not the knight can leap it.
    fn way_home(&self, view: &View<'_>) -> Vec<[Point; 2]> {
        let last = self.last_stop();
        match self.ending {
            Ending::Closes => view.pieces(view.flight(self.route.square(last), self.route.move_after(last))),
            Ending::CannotClose => {
                let points: Vec<Point> =
                    (0..=BOW_PIECES).map(|at| self.bow(view, f32::from(at) / f32::from(BOW_PIECES))).collect();
                points.windows(2).map(|ends| [ends[0], ends[1]]).collect()
            }
            Ending::Open | Ending::Stuck => Vec::new(),
        }
    }

    /// Returns a point on the leap that fails. It bows towards the middle, so that it is not taken for a true leap.
    fn bow(&self, view: &View<'_>, share: f32) -> Point {
        let [from, to] = [self.last_stop(), 0].map(|step| view.centre(self.route.square(step)));
        let across = (to - from).unit().turned();
        let inward = view.area.centre() - from.towards(to, 0.5);
        // A leap that passes within a pixel of the middle always bows to the same side.
        let side = if across.x * inward.x + across.y * inward.y < -1.0 { -1.0 } else { 1.0 };
        let depth = ((to - from).length() * 0.2).min(view.cell * 0.45);
        // The bow is a parabola, and 4s(1 − s) is 1 at its middle.
        from.towards(to, share) + across * (side * depth * 4.0 * share * (1.0 - share))
    }

    pub fn mark(&self, view: &View<'a>) -> Mark<'static> {
        let sizes = self.sizes(view);
        let style = view.marker_style();
        let [strong_colour, _] = self.colours(style);
        let shown = view.shown_area();
        let is_shown = |&[from, to]: &[Point; 2]| Rect::around(from, 1.0).union(Rect::around(to, 1.0)).overlaps(shown);
        let mut quiet = Vec::new();
        let mut strong = Vec::new();
        for (step, (from, leap)) in self.route.hops().enumerate().take(self.last_stop()) {
            let pieces = view.pieces(view.flight(from, leap));
            if self.strong.contains(&step) {
                strong.extend(leap_marks(style, pieces, &sizes, strong_colour));
            } else {
                quiet.extend(pieces.into_iter().filter(is_shown));
            }
        }
        let quiet_colour =
            if self.beads.is_some() { style.theme.muted.with_opacity(0.4) } else { inks::quiet(style.theme) };
        let quiet_width = style.length(QUIET_LINE).min(sizes.width * 0.7);
        let mut lines = Vec::new();
        lines.extend(
            (!quiet.is_empty()).then(|| Mark::stroked(Outline::lines(quiet), Point::ZERO, quiet_width, quiet_colour)),
        );
        lines.extend(strong);
        lines.extend(self.way_home_marks(view, &sizes));
        let mut marks = vec![Mark::Group(view.board.wraps_x().then_some(view.outer_area), lines)];
        let missed = self.missed(view);
        for &centre in &missed {
            if missed.len() <= MAX_STRESSED_MISSES {
                marks.extend(inks::refusal(style, centre, view.cell * 0.22));
            } else {
                marks.push(inks::cross(style, centre, view.cell * 0.11));
            }
        }
        let stops = self.route.squares().enumerate().take(self.last_stop() + 1);
        let stops = stops.filter(|&(_, square)| view.shown().contains(square));
        marks.extend(stops.flat_map(|(step, square)| self.stop(view, &sizes, step, square)));
        Mark::Group(None, marks)
    }

    fn way_home_marks(&self, view: &View<'a>, sizes: &Sizes<'_>) -> Vec<Mark<'static>> {
        let style = view.marker_style();
        let [_, colour] = self.colours(style);
        let width = sizes.width * 1.5;
        let head = (width * 4.0).max(style.length(sizes::ARROWHEAD) * 0.8);
        let gap = self.end_radius(view, sizes);
        let mut pieces = self.way_home(view);
        if self.ending == Ending::Closes {
            trim(&mut pieces, sizes.radius, gap);
            let arrow = pieces.pop().into_iter().flat_map(|last| sprite::cased_arrow(style, last, width, head, colour));
            return pieces.into_iter().map(|[from, to]| Mark::line(from, to, width, colour)).chain(arrow).collect();
        }
        let [from, to] = [self.last_stop(), 0].map(|step| view.centre(self.route.square(step)));
        let clear_by = |setback: f32| -> Vec<Point> {
            let is_clear = |point: &Point| (*point - from).length() > gap && (*point - to).length() > gap + setback;
            pieces.iter().map(|&[start, _]| start).filter(is_clear).collect()
        };
        let shaft = clear_by(head * 0.7);
        let mut marks = Vec::new();
        if let [_, .., neck] = shaft[..] {
            let line = Outline::lines([&shaft]);
            marks.extend([
                Mark::stroked(line.clone(), Point::ZERO, width * 1.8, style.theme.background),
                Mark::stroked(line, Point::ZERO, width, colour).dashed(Some([width * 1.6, width * 2.2])),
                sprite::arrowhead(to + (neck - to).unit() * gap, to - neck, head, colour),
            ]);
        }
        if self.ending == Ending::CannotClose {
            marks.extend(inks::refusal(style, self.refusal_centre(view), (sizes.radius * 0.7).max(width * 2.6)));
        }
        marks
    }

    /// Returns the point near the middle of the leap that fails which is farthest from any number.
    fn refusal_centre(&self, view: &View<'_>) -> Point {
        let stop = view.centre(self.route.square(0));
        let off_centre = |length: f32| length / view.cell - (length / view.cell).round();
        let clearance = |point: &Point| {
            (Point::new(off_centre(point.x - stop.x), off_centre(point.y - stop.y)).length() * 10.0) as u32
        };
        // Clearances are in whole tenths of a square. The last of equals wins, so the middle comes last.
        let points = [0.3, 0.7, 0.35, 0.65, 0.4, 0.6, 0.45, 0.55, 0.5].map(|share| self.bow(view, share));
        points.into_iter().max_by_key(clearance).unwrap_or(stop)
    }

    /// Returns the centres of the squares that a stuck route does not visit.
    fn missed(&self, view: &View<'_>) -> Vec<Point> {
        if self.ending != Ending::Stuck {
            return Vec::new();
        }
        let visited: Vec<Square> = self.route.squares().collect();
        let is_missed = |square: &Square| !self.tours.leaves_out(*square) && !visited.contains(square);
        view.shown_squares().filter(is_missed).map(|square| view.centre(square)).collect()
    }

    fn end_radius(&self, view: &View<'_>, sizes: &Sizes<'_>) -> f32 {
        sizes.radius + view.marker_style().length(sizes::BOLD_LINE) * 1.3
    }

    fn stop(&self, view: &View<'a>, sizes: &Sizes<'_>, step: usize, square: Square) -> Vec<Mark<'static>> {
        let centre = view.centre(square);
        let style = view.marker_style();
        let theme = style.theme;
        let [strong_colour, end_colour] = self.colours(style);
        let is_last = step == self.last_stop();
        let is_handover = self.handovers().any(|handover| handover == step);
        let fill = match self.beads {
            Some(beads) => Some(beads[step % 2]),
            None if is_last => Some(end_colour),
            None if (self.strong.start..=self.strong.end).contains(&step) => Some(strong_colour),
            None => (step == 0 || is_handover).then_some(theme.ink),
        };
        let number = (step + 1).to_string();
        let mut marks = Vec::new();
        if (step == 0 && style.look.shows(PagePart::Start)) || (is_last && self.ending != Ending::Closes) {
            let colour = if is_last { end_colour } else { theme.knight };
            marks.extend(sprite::ring(style, centre, self.end_radius(view, sizes), colour));
        }
        if is_handover {
            marks.push(Mark::ring(centre, sizes.radius + 2.5 * style.unit, 1.5 * style.unit, theme.ink));
        }
        match (fill, sizes.font) {
            (Some(fill), Some(font)) => {
                let disc = Disc::with_text(view.style, centre, sizes.radius, fill, number, font);
                let rim = if self.beads.is_some() { theme.muted } else { theme.knight_outline };
                marks.extend([Mark::disc(centre, sizes.radius + style.unit, rim), disc.mark(view.style)]);
            }
            (Some(fill), None) => marks.push(Mark::disc(centre, sizes.radius, fill)),
            (None, Some(font)) => {
                let font = view.style.regular(sizes::MIN_NUMBER).sized(font.size);
                let ground = trace::ground_colour(view, self.tours, square);
                let ink = theme.muted.legible_on(ground);
                marks.push(Mark::disc(centre, sizes.radius * 0.85, ground));
                marks.push(font.text(number, centre, Align::Centre, ink).into());
            }
            (None, None) => marks.push(Mark::disc(centre, sizes.radius * 0.6, inks::quiet(theme))),
        }
        marks
    }

    /// Names the start, the ending and each handover on the board. Returns those labels, and key entries for any that
    /// have no room.
    pub fn labels(&self, view: &View<'a>) -> (Mark<'static>, Vec<Entry>) {
        let look = view.style.look;
        let sizes = self.sizes(view);
        let [_, colour] = self.colours(view.style);
        let mut labels = self.room_for_labels(view, &sizes);
        let may_label = look.shows_our_notes() && !view.is_close_up();
        let mut entries = Vec::new();
        // A label stands at most twice this much farther off, so that it is not taken to name a neighbour.
        let slack = view.style.length(sizes::TICK_GAP);
        let mut name = |text: &str, spots: &[Point], radius: f32, symbol: Symbol| {
            let colour = if text == "start" { view.style.theme.ink } else { colour };
            let add = |far: f32| spots.iter().any(|&spot| labels.add(text, spot, radius + far, colour));
            let is_placed = may_label && [0.0, slack, 2.0 * slack].into_iter().any(add);
            if !is_placed {
                entries.push(Entry::new(symbol, text));
            }
        };
        let [first, last] = [0, self.last_stop()].map(|step| view.centre(self.route.square(step)));
        let radius = self.end_radius(view, &sizes) + 1.0;
        let ring =
            || Symbol::square(move |style, area| sprite::ring(style, area.centre(), area.width() * 0.36, colour));
        let cross = || Symbol::square(|style, area| inks::refusal(style, area.centre(), area.width() * 0.42));
        match self.ending {
            Ending::Closes => {
                let along = |[from, to]: [Point; 2]| {
                    [0.5, 0.42, 0.58, 0.34, 0.66, 0.25, 0.75].map(|share| from.towards(to, share))
                };
                let spots: Vec<Point> = self.way_home(view).into_iter().flat_map(along).collect();
                name("closing leap", &spots, sizes.width * 2.5, Symbol::arrow(colour));
            }
            Ending::CannotClose => {
                let spots =
                    [self.refusal_centre(view), self.bow(view, 0.5), self.bow(view, 0.35), self.bow(view, 0.65)];
                name("no such leap", &spots, radius * 0.6, cross());
            }
            Ending::Open => name("end", &[last], radius, ring()),
            Ending::Stuck => {
                name("stuck", &[last], radius, ring());
                name("missed", &self.missed(view), view.cell * 0.3, cross());
            }
        }
        if look.shows(PagePart::Start) {
            name("start", &[first], radius, Symbol::start_ring());
        }
        let is_reversed = self.tours.strands.as_ref().is_some_and(|strands| strands.is_reversed);
        let mut are_all_named = true;
        for step in self.handovers() {
            let text = if is_reversed { "backwards from here".to_owned() } else { format!("after {step} leaps") };
            let centre = view.centre(self.route.square(step));
            let mut add = |far: &f32| labels.add(&text, centre, sizes.radius + view.style.unit + far, colour);
            are_all_named &= may_label && [slack / 2.0, 0.0, slack].iter().any(&mut add);
        }
        if !are_all_named {
            let ring = |style: Style<'_>, area: Rect| {
                vec![Mark::ring(area.centre(), area.width() * 0.36, 1.5 * style.unit, style.theme.ink)]
            };
            entries.push(Entry::new(Symbol::square(ring), "the next copy begins"));
        }
        // A first stop that is numbered needs no entry.
        entries.retain(|entry| entry.label != "start" || sizes.font.is_none());
        (labels.finish(), entries)
    }

    /// Returns labels that keep clear of the numbers and the way home, and off the strong lines where they can.
    fn room_for_labels<'v>(&self, view: &'v View<'a>, sizes: &Sizes<'_>) -> DirectLabels<'v, 'a> {
        let mut labels = DirectLabels::new(view, &[]);
        if sizes.font.is_some() {
            self.route.squares().for_each(|at| labels.keep_clear(Rect::around(view.centre(at), 1.8 * sizes.radius)));
        }
        self.missed(view).into_iter().for_each(|centre| labels.keep_clear(Rect::around(centre, view.cell / 2.0)));
        let strong = self.route.hops().take(self.strong.end).skip(self.strong.start);
        strong.flat_map(|(from, leap)| view.pieces(view.flight(from, leap))).for_each(|line| labels.avoid_line(line));
        for [from, to] in self.way_home(view) {
            let count = ((to - from).length() / sizes.width / 2.0).ceil() as u16;
            let along = (0..=count).map(|step| from.towards(to, f32::from(step) / f32::from(count.max(1))));
            along.for_each(|point| labels.keep_clear(Rect::around(point, 2.0 * sizes.width)));
        }
        labels
    }
}

/// Draws one strong leap. Between numbered stops it has a head.
fn leap_marks(style: Style<'_>, mut pieces: Vec<[Point; 2]>, sizes: &Sizes<'_>, colour: Colour) -> Vec<Mark<'static>> {
    let width = sizes.width;
    if sizes.font.is_none() {
        return pieces.into_iter().map(|[from, to]| Mark::line(from, to, width, colour)).collect();
    }
    trim(&mut pieces, sizes.radius, sizes.radius + style.unit);
    sprite::arrow_in_pieces(&pieces, width, width * 4.0, colour)
}
