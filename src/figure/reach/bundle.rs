//! All the shortest paths to a target, as arrows or lines while those can be told apart, or else by their squares.
//! One of them, the strong path, is drawn elsewhere in the accent colour. The rest are the other paths.

use std::collections::HashSet;

use crate::analysis::graph::paths::{Bundle, Layers};
use crate::analysis::graph::plane;
use crate::chess::{Case, Move, Route, Square};
use crate::figure::layout::View;
use crate::figure::route::{self, Disc, Label, LeapArrow, Router, Stop};
use crate::figure::style::{Size, Theme, sizes};
use crate::scene::{Colour, Font, Mark, Outline, Point};

/// How strongly the other paths are drawn.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Weight {
    /// Very few paths are drawn as boldly as the strong one, in a colour of their own.
    Bold,
    Thin,
    /// The lines only hint at the paths, which are many, or share the board with a detour.
    Faint,
}

impl Weight {
    pub fn colour(self, theme: &Theme) -> Colour {
        match self {
            Self::Bold => theme.categories.iter().copied().find(|&colour| colour != theme.accent).unwrap_or(theme.ink),
            Self::Thin => line_colour(theme),
            Self::Faint => theme.accent.mixed(theme.dark_square, 0.76),
        }
    }
}

pub(super) fn line_colour(theme: &Theme) -> Colour {
    theme.accent.mixed(theme.background, 0.42)
}

pub(super) fn square_colour(theme: &Theme) -> Colour {
    theme.accent.mixed(theme.background, 0.78)
}

/// Draws the mark of a square that another path uses.
pub(super) fn dot(theme: &Theme, centre: Point, radius: f32) -> Mark<'static> {
    Mark::disc(centre, radius, theme.muted.mixed(theme.background, 0.35))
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

/// The marks of one board's other paths. They are made once, and each frame shows some of them.
#[derive(Default)]
pub(super) struct Lines {
    /// `lines` and `stops` each have one mark for each move, in order. It draws what that move adds to all the paths.
    lines: Vec<Mark<'static>>,
    stops: Vec<Mark<'static>>,
}

impl Lines {
    /// The stops are numbered if there is a `font`. Those of the `strong` path are left to it.
    pub fn new(
        view: &View<'_>,
        layers: &Layers,
        weight: Weight,
        font: Option<Font<'_>>,
        strong: &HashSet<Square>,
    ) -> Self {
        if weight == Weight::Bold {
            return Self::bold(view, layers, font, strong);
        }
        const DOT_PER_WIDTH: f32 = 1.7;
        /// A quiet stop is smaller than a strong one.
        const RADIUS_SHARE: f32 = 0.86;
        let style = view.style;
        let (colour, width) = (weight.colour(style.theme), line_width(view));
        let mut marks = Self::default();
        for arcs in layers.arcs.chunk_by(|first, second| layers.distance(first.from) == layers.distance(second.from)) {
            let pieces = arcs.iter().flat_map(|arc| view.pieces(view.flight(layers.square(arc.from), arc.step)));
            marks.lines.push(Mark::stroked(Outline::lines(pieces), Point::ZERO, width, colour));
        }
        let length = marks.lines.len();
        let (font, radius) = match font {
            // Many stops must be small, or they would hide the lines between them.
            Some(font) if weight == Weight::Faint => {
                let small = style.regular(sizes::TICK);
                let small = small.sized(small.size.min(font.size));
                (Some(small), small.width(&length.to_string()).max(small.size) / 2.0 + style.length(sizes::BOLD_LINE))
            }
            _ => (font, route::numbered_radius(view, length) * RADIUS_SHARE),
        };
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

    fn bold(view: &View<'_>, layers: &Layers, font: Option<Font<'_>>, strong: &HashSet<Square>) -> Self {
        let (style, pen) = (view.style, route::path_pen(view));
        let colour = Weight::Bold.colour(style.theme);
        let length = layers.nodes.last().map_or(0, |&(_, distance)| distance);
        let radius = if font.is_some() { route::numbered_radius(view, length as usize) } else { pen.width * 1.5 };
        let stop = |&(square, distance): &(Square, u32)| Stop {
            centre: view.centre(square),
            radius: if distance == 0 { radius.max(view.cell * 0.42) } else { radius + pen.width / 2.0 },
        };
        let stops: Vec<Stop> = layers.nodes.iter().map(stop).collect();
        let is_strong = |node: u32| node == 0 || strong.contains(&layers.square(node));
        let arrow = |from: u32, step: Move| LeapArrow { flight: view.flight(layers.square(from), step), colour };
        let disc = |&(square, distance): &(Square, u32)| {
            let centre = view.centre(square);
            let numbered = |font| Disc::with_text(style, centre, radius, colour, distance.to_string(), font);
            font.map_or(Disc::new(centre, radius, [colour]), |font| Disc { is_cased: true, ..numbered(font) })
                .mark(style)
        };
        let mut marks = Self::default();
        for moves in 1..=length {
            let arcs = layers.arcs.iter().filter(|arc| layers.distance(arc.to) == moves);
            let leaps: Vec<LeapArrow> = arcs
                .filter(|arc| !is_strong(arc.from) || !is_strong(arc.to))
                .map(|arc| arrow(arc.from, arc.step))
                .collect();
            marks.lines.push(Router { view, pen, stops: &stops }.arrows(&leaps));
            let nodes = layers.nodes.iter().filter(|(square, distance)| *distance == moves && !strong.contains(square));
            marks.stops.push(Mark::Group(None, nodes.map(disc).collect()));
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
