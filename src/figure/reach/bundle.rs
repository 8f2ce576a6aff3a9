//! All the shortest paths to a target, drawn quietly: as lines while those can be told apart, or else as tinted squares.

use std::collections::HashSet;

use crate::analysis::graph::paths::{Bundle, Layers};
use crate::analysis::graph::plane;
use crate::chess::{Case, Route, Square};
use crate::figure::layout::View;
use crate::figure::route::{self, Disc, Label};
use crate::figure::style::{Size, Theme, sizes};
use crate::scene::{Colour, Font, Mark, Outline, Point};

pub(super) fn line_colour(theme: &Theme) -> Colour {
    theme.accent.mixed(theme.background, 0.42)
}

pub(super) fn square_colour(theme: &Theme) -> Colour {
    theme.accent.mixed(theme.background, 0.78)
}

/// Returns the margin that holds the paths. On the plane it stops at a few leaps, so that the window stays large.
pub(super) fn margin(case: &Case, path: &Route, bundle: &Bundle) -> (u32, u32) {
    let others = bundle.layers.iter().flat_map(|layers| &layers.nodes).map(|&(square, _)| square);
    let (x, y) = case.board().overshoot(path.squares().chain(others));
    let widest = plane::exact_margin(case) as u32;
    (x.min(widest), y.min(widest))
}

fn line_width(view: &View<'_>) -> f32 {
    const SHARE: f32 = 0.025;
    const MIN: Size = Size(0.7);
    const MAX: Size = Size(1.5);
    (view.cell * SHARE).clamp(view.style.length(MIN), view.style.length(MAX))
}

/// Returns the paths' moves, unless their lines would merge into a blot.
pub(super) fn legible_layers<'b>(view: &View<'_>, bundle: &'b Bundle) -> Option<&'b Layers> {
    const MIN_CELL: Size = Size(5.0);
    /// Lines cover at most this share of the board.
    const MAX_COVERED_SHARE: f32 = 0.3;
    let layers = bundle.layers.as_ref().filter(|_| view.cell >= view.style.length(MIN_CELL))?;
    let flights = layers.arcs.iter().map(|arc| view.flight(layers.square(arc.from), arc.step));
    let covered = flights.map(|[from, to]| (to - from).length()).sum::<f32>() * line_width(view);
    (covered <= MAX_COVERED_SHARE * view.outer_area.width() * view.outer_area.height()).then_some(layers)
}

/// The marks of one board's quiet paths. They are made once, and each frame shows some of them.
#[derive(Default)]
pub(super) struct Lines {
    /// Each list has a mark for each move of a path.
    lines: Vec<Mark<'static>>,
    stops: Vec<Mark<'static>>,
}

impl Lines {
    /// The stops are numbered if there is a `font`. Those of the `strong` path are left to it.
    pub fn new(view: &View<'_>, layers: &Layers, font: Option<Font<'_>>, strong: &HashSet<Square>) -> Self {
        const DOT_PER_WIDTH: f32 = 1.7;
        /// A quiet stop is smaller than a strong one.
        const RADIUS_SHARE: f32 = 0.86;
        let style = view.style;
        let (colour, width) = (line_colour(style.theme), line_width(view));
        let mut marks = Self::default();
        for arcs in layers.arcs.chunk_by(|first, second| layers.distance(first.from) == layers.distance(second.from)) {
            let pieces = arcs.iter().flat_map(|arc| view.pieces(view.flight(layers.square(arc.from), arc.step)));
            marks.lines.push(Mark::stroked(Outline::lines(pieces), Point::ZERO, width, colour));
        }
        let radius = route::numbered_radius(view, marks.lines.len()) * RADIUS_SHARE;
        for nodes in layers.nodes.chunk_by(|first, second| first.1 == second.1).skip(1) {
            let mut stops = Vec::new();
            for &(square, distance) in nodes {
                let centre = view.centre(square);
                if strong.contains(&square) || !view.outer_area.overlaps(view.cell_area(square).grown(-1.0)) {
                    continue;
                }
                if let Some(font) = font {
                    let disc = Disc::new(centre, radius, [style.theme.background]);
                    stops.push(Disc { label: Label::Text(distance.to_string(), font), ..disc }.mark(style));
                    stops.push(Mark::ring(centre, radius, width, colour));
                } else if view.cell >= style.length(sizes::RULED_CELL) {
                    stops.push(Mark::disc(centre, width * DOT_PER_WIDTH, colour));
                }
            }
            marks.stops.push(Mark::Group(None, stops));
        }
        marks
    }

    /// Draws the first `moves` moves of every path.
    pub fn mark(&self, view: &View<'_>, moves: usize) -> Mark<'static> {
        let first = |marks: &[Mark<'static>]| marks.iter().take(moves).cloned().collect();
        let is_clipped = view.board.wraps_x() || view.board.is_window();
        let lines = Mark::Group(is_clipped.then_some(view.outer_area), first(&self.lines));
        Mark::Group(None, vec![lines, Mark::Group(None, first(&self.stops))])
    }
}
