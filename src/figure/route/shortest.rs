//! Shortest paths as arrows, with a numbered disc on each stop.

use std::collections::BTreeMap;
use std::ops::Range;

use super::arrows::{Arrows, LeapArrow, Pen, Router, Stop};
use super::disc::{Disc, Label, SectorLabel};
use super::line::MAX_LEAPS_IN_A_RUN;
use super::ramp;
use crate::chess::{Route, Square};
use crate::figure::layout::View;
use crate::figure::style::{Size, sizes, sprite};
use crate::scene::{Colour, Font, Mark, Outline, Point};

const DOT_PER_WIDTH: f32 = 1.5;

/// Returns the pen of a shortest path, which stays bold enough to stand out even on small squares.
pub(crate) fn path_pen(view: &View<'_>) -> Pen {
    const SHARE: f32 = 0.06;
    const MIN_WIDTH: Size = Size(2.4);
    Pen::new(view, SHARE.max(view.marker_style().length(MIN_WIDTH) / view.cell))
}

/// Returns the radius of a stop that holds its number, on a path of `length` moves.
pub(crate) fn numbered_radius(view: &View<'_>, length: usize) -> f32 {
    const SHARE: f32 = 0.29;
    const MAX_SHARE: f32 = 0.55;
    const ONE_DIGIT: Size = Size(10.0);
    const TWO_DIGITS: Size = Size(12.5);
    let for_number = view.style.length(if length >= 10 { TWO_DIGITS } else { ONE_DIGIT });
    (view.cell * SHARE).max(for_number.min(view.cell * MAX_SHARE))
}

/// The marks of some paths on one board. They are made once, and each frame of an animation shows some of them.
pub(crate) struct ShortestPaths<'a>(Drawn<'a>);

enum Drawn<'a> {
    Lines(Vec<PlainLine<'a>>),
    Arrows(ArrowPaths),
}

impl<'a> ShortestPaths<'a> {
    /// Each path has its colour. The stops are numbered if there is a `font`, and a square on which several paths stop
    /// has a sector for each. Pieces stand on the `occupied` squares, so those get no number.
    pub fn new(view: &View<'_>, paths: &[(&'a Route, Colour)], font: Option<Font<'_>>, occupied: &[Square]) -> Self {
        /// A shorter leap has no room for an arrowhead between its two stops.
        const MIN_ARROW: Size = Size(20.0);
        let flights = paths.iter().flat_map(|(path, _)| path.hops()).map(|(from, step)| view.flight(from, step));
        let longest = flights.map(|[from, to]| (to - from).length()).fold(0.0, f32::max);
        Self(if font.is_none() && longest < view.style.length(MIN_ARROW) {
            Drawn::Lines(paths.iter().map(|&(path, colour)| PlainLine::new(view, path, colour)).collect())
        } else {
            Drawn::Arrows(ArrowPaths::new(view, paths, font, occupied))
        })
    }

    /// Draws the first `moves` of each path.
    pub fn mark(&self, view: &View<'_>, moves: usize) -> Mark<'static> {
        match &self.0 {
            Drawn::Lines(lines) => Mark::Group(
                view.board.wraps_x().then_some(view.outer_area),
                lines.iter().flat_map(|line| line.marks(view, moves)).collect(),
            ),
            Drawn::Arrows(paths) => Mark::Group(view.clip(), paths.marks(moves)),
        }
    }
}

struct ArrowPaths {
    /// The leaps of all the paths are in the order that they are made.
    arrows: Arrows,
    lengths: Vec<usize>,
    /// A stop has a disc for each path that arrives there, with the number of moves after which that disc shows.
    stops: Vec<Vec<(usize, Mark<'static>)>>,
}

impl ArrowPaths {
    fn new(view: &View<'_>, paths: &[(&Route, Colour)], font: Option<Font<'_>>, occupied: &[Square]) -> Self {
        const KNIGHT_SHARE: f32 = 0.42;
        let pen = path_pen(view);
        let lengths: Vec<usize> = paths.iter().map(|(path, _)| path.leaps()).collect();
        let length = lengths.iter().copied().max().unwrap_or(0);
        let radius = if font.is_some() { numbered_radius(view, length) } else { pen.width * DOT_PER_WIDTH };

        let mut leaps = Vec::new();
        let mut visits: BTreeMap<Square, Vec<(usize, Colour)>> = BTreeMap::new();
        for step in 0..length {
            for &(path, colour) in paths.iter().filter(|(path, _)| step < path.leaps()) {
                leaps.push(LeapArrow { flight: view.flight(path.square(step), path.move_after(step)), colour });
                visits.entry(path.square(step + 1)).or_default().push((step + 1, colour));
            }
        }
        let start = |&(path, _): &(&Route, Colour)| Stop {
            centre: view.centre(path.square(0)),
            radius: radius.max(view.cell * KNIGHT_SHARE),
        };
        let stop = |(&square, visits): (&Square, &Vec<(usize, Colour)>)| Stop {
            centre: view.centre(square),
            radius: disc(view, square, visits, radius, font).radius + pen.width / 2.0,
        };
        let stops: Vec<Stop> = paths.iter().map(start).chain(visits.iter().map(stop)).collect();
        let arrows = Router { view, pen, stops: &stops }.lay_out(&leaps);
        let discs = |(&square, visits): (&Square, &Vec<(usize, Colour)>)| {
            let font = if occupied.contains(&square) { None } else { font };
            let after = |last: usize| disc(view, square, &visits[..=last], radius, font).mark(view.marker_style());
            visits.iter().enumerate().map(|(last, &(moves, _))| (moves, after(last))).collect()
        };
        Self { arrows, lengths, stops: visits.iter().map(discs).collect() }
    }

    fn marks(&self, moves: usize) -> Vec<Mark<'static>> {
        let shown_leaps = self.lengths.iter().map(|&length| length.min(moves)).sum();
        let latest_disc = |discs: &Vec<(usize, Mark<'static>)>| {
            discs.iter().rfind(|&&(shown_from, _)| shown_from <= moves).map_or(Mark::NOTHING, |(_, disc)| disc.clone())
        };
        std::iter::once(self.arrows.first(shown_leaps)).chain(self.stops.iter().map(latest_disc)).collect()
    }
}

/// A path whose leaps are too short for arrowheads.
struct PlainLine<'a> {
    path: &'a Route,
    colour: Colour,
    /// Each of these marks holds [`MAX_LEAPS_IN_A_RUN`] leaps. The leaps that are left over have none.
    runs: Vec<Mark<'static>>,
}

impl<'a> PlainLine<'a> {
    fn new(view: &View<'_>, path: &'a Route, colour: Colour) -> Self {
        let line = Self { path, colour, runs: Vec::new() };
        let run = |run: usize| line.run(view, run * MAX_LEAPS_IN_A_RUN..(run + 1) * MAX_LEAPS_IN_A_RUN);
        Self { runs: (0..path.leaps() / MAX_LEAPS_IN_A_RUN).map(run).collect(), ..line }
    }

    fn run(&self, view: &View<'_>, steps: Range<usize>) -> Mark<'static> {
        let hops = self.path.squares_from(steps.start).zip(steps.map(|step| self.path.move_after(step)));
        let pieces = hops.flat_map(|(from, step)| view.pieces(view.flight(from, step)));
        Mark::stroked(Outline::lines(pieces), Point::ZERO, path_pen(view).width, self.colour)
    }

    /// Draws the first `moves`, with a dot where the path has got to.
    fn marks(&self, view: &View<'_>, moves: usize) -> [Mark<'static>; 4] {
        let moves = moves.min(self.path.leaps());
        let mut line = self.runs[..moves / MAX_LEAPS_IN_A_RUN].to_vec();
        line.push(self.run(view, line.len() * MAX_LEAPS_IN_A_RUN..moves));
        let dot = vec![Mark::disc(view.centre(self.path.square(moves)), path_pen(view).width * 2.0, self.colour)];
        let casings = |marks: &[Mark<'_>]| -> Vec<Mark<'static>> {
            marks.iter().filter_map(|mark| sprite::casing(view.marker_style(), mark)).collect()
        };
        [casings(&line), casings(&dot), line, dot].map(|marks| Mark::Group(None, marks))
    }
}

/// Each of the `visits` is a number of moves, and the colour of the path that takes so many.
fn disc<'a>(
    view: &View<'_>,
    square: Square,
    visits: &[(usize, Colour)],
    radius: f32,
    font: Option<Font<'a>>,
) -> Disc<'a> {
    const MAX_SHARE: f32 = 0.5;
    let centre = view.centre(square);
    let fills = visits.iter().map(|&(_, colour)| ramp::under_text(view.style.theme, colour));
    let disc = Disc { is_cased: font.is_some(), ..Disc::new(centre, radius, fills) };
    match (font, visits) {
        (None, _) => disc,
        (Some(font), [(moves, _)]) => Disc { label: Label::Text(moves.to_string(), font), ..disc },
        (Some(font), _) => {
            let radius = radius.max(view.cell * MAX_SHARE);
            let font = font.sized(font.size.min(radius / Disc::radius_for_numbers(visits.len())));
            let labels = visits.iter().map(|(moves, _)| SectorLabel::Text(moves.to_string())).collect();
            let is_legible = font.size >= view.style.length(sizes::MIN_NUMBER);
            if is_legible { Disc { radius, label: Label::Sectors { labels, font, zoom: 1.0 }, ..disc } } else { disc }
        }
    }
}
