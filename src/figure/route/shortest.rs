//! A shortest path over a board of numbers.

use super::arrows::{Leap, Pen, Router, Stop};
use super::disc::{Disc, Ring};
use crate::chess::{Route, Square};
use crate::figure::layout::View;
use crate::figure::style::{Size, sizes};

use crate::scene::Mark;

/// Draws the first `shown_moves` of a path in the accent colour, with a ring round each stop after the start.
///
/// The squares' own numbers, and a knight on the start, stay clear.
pub(crate) fn shortest_path(view: &View<'_>, path: &Route, shown_moves: usize) -> Mark<'static> {
    const LINE_SHARE: f32 = 0.055;
    const RING_SHARE: f32 = 0.3;
    const ONE_DIGIT_RADIUS: Size = Size(10.0);
    const TWO_DIGIT_RADIUS: Size = Size(12.5);
    const KNIGHT_SHARE: f32 = 0.42;
    let style = view.style;
    let accent = view.style.theme.accent;
    let pen = Pen { has_midway_heads: true, ..Pen::new(view, LINE_SHARE) };
    let number_radius = if path.leaps() >= 10 { TWO_DIGIT_RADIUS } else { ONE_DIGIT_RADIUS };
    let ring_radius = (view.cell * RING_SHARE).max(style.length(number_radius).min(view.cell * 0.55));
    let has_rings = view.cell >= style.length(sizes::RULED_CELL);
    let radius = |square: Square| match has_rings {
        true if square == path.square(0) => ring_radius.max(view.cell * KNIGHT_SHARE),
        true => ring_radius - pen.width / 2.0,
        false => pen.width,
    };
    let stops: Vec<Stop> =
        path.squares().map(|square| Stop { centre: view.centre(square), radius: radius(square) }).collect();
    let leaps: Vec<Leap> =
        path.hops().map(|(from, step)| Leap { flight: view.flight(from, step), colour: accent }).collect();

    let mut marks = vec![Router { view, pen, stops: &stops }.arrows(&leaps, shown_moves)];
    for stop in stops.iter().skip(1).take(shown_moves) {
        let disc = if has_rings {
            Disc { ring: Some(Ring::Bold(accent)), ..Disc::new(stop.centre, ring_radius, []) }
        } else {
            Disc::new(stop.centre, pen.width * 1.3, [accent])
        };
        marks.push(disc.mark(view.marker_style()));
    }
    Mark::Group(None, marks)
}
