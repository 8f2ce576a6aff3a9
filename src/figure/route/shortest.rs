//! Shortest paths as arrows, with a numbered disc on each stop.

use std::collections::BTreeMap;

use super::arrows::{LeapArrow, Pen, Router, Stop};
use super::disc::{Disc, Label, SectorLabel};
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

/// Draws the first `shown_moves` of each path in its colour. The stops are numbered if there is a `font`, and a square
/// on which several paths stop has a sector for each. Pieces stand on the `occupied` squares, so those get no number.
pub(crate) fn shortest_paths(
    view: &View<'_>,
    paths: &[(&Route, Colour)],
    font: Option<Font<'_>>,
    occupied: &[Square],
    shown_moves: usize,
) -> Mark<'static> {
    const KNIGHT_SHARE: f32 = 0.42;
    /// A shorter leap has no room for an arrowhead between its two stops.
    const MIN_ARROW: Size = Size(20.0);
    let flights = paths.iter().flat_map(|(path, _)| path.hops()).map(|(from, step)| view.flight(from, step));
    let longest = flights.map(|[from, to]| (to - from).length()).fold(0.0, f32::max);
    if font.is_none() && longest < view.style.length(MIN_ARROW) {
        let lines = paths.iter().flat_map(|&(path, colour)| plain_line(view, path, colour, shown_moves));
        return Mark::Group(view.board.wraps_x().then_some(view.outer_area), lines.collect());
    }
    let pen = path_pen(view);
    let length = paths.iter().map(|(path, _)| path.leaps()).max().unwrap_or(0);
    let radius = if font.is_some() { numbered_radius(view, length) } else { pen.width * DOT_PER_WIDTH };

    // The moves of all the paths are listed in the order that they are made.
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
    let shown_leaps = paths.iter().map(|(path, _)| path.leaps().min(shown_moves)).sum();
    let mut marks = vec![Router { view, pen, stops: &stops }.arrows(&leaps, shown_leaps)];
    for (&square, visits) in &visits {
        let shown = &visits[..visits.partition_point(|&(moves, _)| moves <= shown_moves)];
        marks.push(match shown {
            [] => Mark::NOTHING,
            _ => disc(view, square, shown, radius, font.filter(|_| !occupied.contains(&square)))
                .mark(view.marker_style()),
        });
    }
    Mark::Group(view.clip(), marks)
}

/// Draws a path whose leaps are too short for arrowheads, with a dot where it has got to.
fn plain_line(view: &View<'_>, path: &Route, colour: Colour, shown_moves: usize) -> Vec<Mark<'static>> {
    let width = path_pen(view).width;
    let pieces = path.hops().take(shown_moves).flat_map(|(from, step)| view.pieces(view.flight(from, step)));
    let line = Mark::stroked(Outline::lines(pieces), Point::ZERO, width, colour);
    let dot = Mark::disc(view.centre(path.square(shown_moves.min(path.leaps()))), width * 2.0, colour);
    let casings = [&line, &dot].map(|mark| sprite::casing(view.marker_style(), mark));
    casings.into_iter().flatten().chain([line, dot]).collect()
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
