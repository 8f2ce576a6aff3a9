//! The atlas: one cell for each case, over the plane of knights or the plane of boards.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::layout::boards::{Cell, Panel, boards};
use super::layout::legend::{Legend, Symbol};
use super::layout::page::Heading;
use super::layout::view::{View, cell_for};
use super::style::look::{Axes, Look};
use super::style::scale::Scale;
use crate::analysis::obstacles::cures::knuth_connects;
use crate::analysis::obstacles::{Census, Obstacle};
use crate::chess::{Board, Case, Grid, Knight, Square, Topology};
use crate::parse::choice;
use crate::scene::{Colour, Mark, Outline, Point, Scene};
use crate::words::{capitalised, counted, grouped, percent};

/// What a cell of an atlas shows.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Measure {
    /// The share of the board that is reached.
    Share,
    /// The number of communicating classes.
    Classes,
    /// The moves to the farthest square reached.
    Depth,
    /// The first obstacle in the way.
    Obstacles,
}

choice!(Measure, "measure": Share = "share", Classes = "classes", Depth = "depth", Obstacles = "obstacles");

/// Where an atlas's cases stand.
#[derive(Debug, Clone)]
pub(crate) struct Plane {
    pub over_boards: bool,
    pub axes: Axes,
    /// A square for each pair of values on the axes.
    pub shape: Board,
    /// For each topology and start, a caption and the numbers of its cases.
    pub panels: Vec<(String, Vec<usize>)>,
    /// What all the cases share, in words.
    pub shared: String,
}

impl Plane {
    /// The case in each cell. A knight stands on both sides of the diagonal.
    fn cells(&self, cases: &[Case], members: &[usize]) -> Grid<Option<usize>> {
        let place = |case: &Case| match self.over_boards {
            true => Some((case.board().width(), case.board().height())),
            false => case.knight().plain(),
        };
        let places: std::collections::BTreeMap<_, _> =
            members.iter().map(|&number| (place(&cases[number]), number)).collect();
        Grid::on(self.shape, |cell| {
            let (x, y) = (self.axes.across[cell.x as usize], self.axes.along[cell.y as usize]);
            places.get(&Some(if self.over_boards { (x, y) } else { (x.max(y), x.min(y)) })).copied()
        })
    }
}

impl Measure {
    fn of(self, census: &Census) -> f64 {
        match self {
            Self::Share => 100.0 * census.reached as f64 / census.squares as f64,
            Self::Classes => census.class_count as f64,
            Self::Depth => census.depth.into(),
            Self::Obstacles => census.obstacles().next().map_or(0.0, |obstacle| f64::from(obstacle as u8 + 1)),
        }
    }

    fn label(self, value: f64) -> String {
        if self == Self::Share { percent(value / 100.0) } else { value.to_string() }
    }

    fn scale_and_legend(self, look: &Look, censuses: &[Census]) -> (Scale, Legend) {
        let (theme, values) = (&look.theme, || censuses.iter().map(|census| self.of(census)));
        let (low, high) = (values().fold(f64::MAX, f64::min), values().fold(0.0, f64::max));
        let (scale, title) = match self {
            Self::Obstacles => {
                let (scale, present) =
                    (Scale::obstacles(theme), BTreeSet::from_iter(values().map(|value| value as u64)));
                let name = |value: u64| {
                    value
                        .checked_sub(1)
                        .map_or("free: reaches every square", |place| Obstacle::ALL[place as usize].in_words())
                };
                let legend = scale.key(&Vec::from_iter(present), "", |value| name(value).to_owned());
                return (scale, legend);
            }
            Self::Share => (Scale::linear(theme, 0.0, 100.0), "per cent of the squares"),
            Self::Classes if high > 40.0 * low => (Scale::logarithmic(theme, low, high), "classes"),
            Self::Classes => (Scale::whole(theme, low as u64, (high - low) as u64 + 1), "classes"),
            Self::Depth => (Scale::whole(theme, low as u64, (high - low) as u64 + 1), "moves"),
        };
        let legend = scale.bar(title);
        (scale, legend)
    }

    fn title(self) -> &'static str {
        match self {
            Self::Share => "Share of the board that is reached",
            Self::Classes => "Number of communicating classes",
            Self::Depth => "Moves to the farthest square reached",
            Self::Obstacles => "The first obstacle in the way",
        }
    }
}

pub(crate) fn draw<'a>(
    look: &'a Look,
    plane: &Plane,
    cases: &[Case],
    censuses: &[Census],
    measure: Measure,
) -> Scene<'a> {
    let (theme, (scale, mut legend)) = (&look.theme, measure.scale_and_legend(look, censuses));
    let boundary_of = |members: &[usize]| {
        let case = &cases[members[0]];
        let applies = plane.over_boards && case.board().topology() == Topology::Bounded && !look.bare;
        if applies { knuth_boundary(plane, case.knight()) } else { Vec::new() }
    };
    let boundaries: Vec<_> = plane.panels.iter().map(|(_, members)| boundary_of(members)).collect();
    if boundaries.iter().any(|boundary| !boundary.is_empty()) {
        legend.add(Symbol::Line(theme.wrap, None), "Knuth's boundary of the connected boards");
    }
    let panel = |(caption, members): &(String, Vec<usize>)| {
        let connected = members.iter().filter(|&&number| censuses[number].is_connected()).count() as u64;
        let all = counted(members.len() as u64, if plane.over_boards { "board" } else { "knight" });
        let notes = vec![format!("connected for {} of {all}", grouped(connected))];
        let names = if plane.over_boards { ["width", "height"] } else { ["a", "b"] };
        Panel {
            caption: capitalised(caption),
            notes,
            board: plane.shape,
            margin: (0, 0),
            leap: None,
            axes: Some((names, plane.axes.clone())),
        }
    };
    let panels: Vec<Panel> = plane.panels.iter().map(panel).collect();
    let widest =
        censuses.iter().map(|census| measure.label(measure.of(census))).max_by_key(String::len).unwrap_or_default();
    let heading = Heading { title: measure.title().to_owned(), subtitle: plane.shared.clone() };
    let (mut scene, views) =
        boards(look, &heading, &panels, Cell { labelled: cell_for(&widest), ..Cell::PLAIN }, legend);

    // Cells without a case are left as paper.
    let colours: Arc<[Colour]> = std::iter::once(theme.background).chain(scale.colours[1..].iter().copied()).collect();
    for view in &views {
        let values = plane
            .cells(cases, &plane.panels[view.panel()].1)
            .map(|_, case| case.map_or(f64::NAN, |case| measure.of(&censuses[case])));
        let indices = values.map(|_, &value| scale.index(value));
        scene.marks.push(view.cells(theme, &colours, move |y, row| row.copy_from_slice(indices.row(y))));
        scene.marks.push(view.place.notes(panels[view.panel()].notes.clone(), theme.muted));
        scene.marks.extend(boundary_marks(look, view, &boundaries[view.panel()]));
        if let Some(font) = view.label_font(&widest).filter(|_| measure != Measure::Obstacles) {
            let label =
                |(cell, &value): (Square, &f64)| view.label(cell, &measure.label(value), font, scale.colour(value));
            scene.marks.extend(values.iter().filter(|(_, value)| !value.is_nan()).map(label));
        }
    }
    scene
}

/// The pairs of neighbouring cells that the theorem tells apart. It is drawn over computed cells, and colours none.
fn knuth_boundary(plane: &Plane, knight: &Knight) -> Vec<[Square; 2]> {
    let connects = |cell: Square| {
        knuth_connects(knight, plane.axes.across[cell.x as usize], plane.axes.along[cell.y as usize]) == Some(true)
    };
    let pairs = plane
        .shape
        .squares()
        .flat_map(|cell| [[cell, Square::new(cell.x + 1, cell.y)], [cell, Square::new(cell.x, cell.y + 1)]]);
    pairs.filter(|&[cell, next]| plane.shape.contains(next) && connects(cell) != connects(next)).collect()
}

fn boundary_marks(look: &Look, view: &View, boundary: &[[Square; 2]]) -> Vec<Mark<'static>> {
    let edge = |pair: &[Square; 2]| {
        let [from, to] = pair.map(|cell| view.centre(cell) + Point::new(0.5, 0.5));
        let (middle, half) = (from.towards(to, 0.5), (to - from).turned() * 0.5);
        [middle - half, middle + half]
    };
    let outline = Outline::lines(boundary.iter().map(edge));
    let line = |(width, colour): (f32, Colour)| Mark::stroked(outline.clone(), Point::ZERO, width * view.unit, colour);
    [(6.0, look.theme.background), (3.5, look.theme.wrap)]
        .into_iter()
        .filter(|_| !boundary.is_empty())
        .map(line)
        .collect()
}
