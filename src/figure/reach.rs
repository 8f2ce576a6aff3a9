//! The reachability grid. Frame n shows the squares within n moves, and the still is the last.

use std::sync::Arc;

use super::layout::boards::{Cell, Panel, boards, has_room_for_knights};
use super::layout::captions::Captions;
use super::layout::legend::Symbol;
use super::layout::page::Heading;
use super::layout::view::{View, cell_for, trim};
use super::style::look::Look;
use super::style::scale::{BLANK, Scale};
use super::style::sprite;
use crate::analysis::graph::distances::Distances;
use crate::analysis::graph::paths::Path;
use crate::chess::{Case, Square};
use crate::scene::{Animation, Colour, Mark};
use crate::words::{counted, grouped};

#[derive(Clone, Copy)]
pub(crate) struct Reaches<'a> {
    pub cases: &'a [Case],
    pub distances: &'a [Distances],
    /// Each case's target and its path there, or none at all.
    pub routes: &'a [(Square, Option<Path>)],
    pub cycle: Option<u64>,
}

impl Reaches<'_> {
    fn depth(&self) -> u32 {
        self.distances.iter().map(Distances::depth).max().unwrap_or(0)
    }

    fn scale(&self, look: &Look) -> Scale {
        let layers = u64::from(self.depth()) + 1;
        Scale::whole(&look.theme, 0, self.cycle.map_or(layers, |cycle| cycle.min(layers)))
    }

    /// The colour of each distance, for a board in a terminal.
    pub fn colouring(&self, look: &Look) -> impl Fn(Option<u32>) -> Colour + Clone + use<> {
        let scale = self.scale(look);
        move |distance| scale.colour(distance.map_or(f64::NAN, f64::from))
    }

    fn notes(&self, panel: usize, reached: usize, moves: u32) -> Vec<String> {
        let distances = &self.distances[panel];
        let tally = format!("{} of {}", grouped(reached as u64), grouped(self.cases[panel].board().area() as u64));
        let progress = if moves < distances.depth() { "move" } else { "depth" };
        let mut notes = vec![format!("{tally} reached · {progress} {}", grouped(moves.min(distances.depth()).into()))];
        notes.extend(self.routes.get(panel).map(|&(target, _)| match distances.to(target) {
            Some(length) => format!("{} to {target}", counted(length.into(), "move")),
            None => format!("no way to {target}"),
        }));
        notes
    }
}

pub(crate) fn draw<'a>(look: &'a Look, reaches: Reaches<'a>) -> Animation<'a> {
    let (theme, depth, scale) = (&look.theme, reaches.depth(), reaches.scale(look));
    let captions = Captions::new(reaches.cases, true);
    let panel = |(number, case): (usize, &Case)| {
        Panel::of(case, captions.own(case), reaches.notes(number, reaches.distances[number].reached(), depth))
    };
    let panels: Vec<Panel> = reaches.cases.iter().enumerate().map(panel).collect();
    let heading = Heading { title: "Moves needed to reach each square".to_owned(), subtitle: captions.shared() };
    let widest = depth.to_string();
    let cell = Cell { labelled: cell_for(&widest), ..Cell::PLAIN };

    let mut legend = match reaches.cycle.filter(|&cycle| cycle <= depth.into()) {
        Some(cycle) => scale.bar(&format!("moves from the start, modulo {cycle}")),
        None => scale.bar("moves from the start"),
    };
    legend.add(Symbol::Swatch(theme.unreached), "unreached");
    let has_knights = has_room_for_knights(look, &panels, cell);
    legend.add(if has_knights { Symbol::Knight } else { Symbol::Ring }, "start");
    if !reaches.routes.is_empty() {
        legend.add(Symbol::Line(theme.knight, None), "a shortest path");
    }
    let (backdrop, views) = boards(look, &heading, &panels, cell, legend);

    let flat_colours = scale.colours.to_vec();
    let layers: Vec<_> = reaches.distances.iter().map(|_| std::sync::OnceLock::new()).collect();
    let frame = move |frame: usize| {
        let moves = frame as u32;
        let table: Arc<[u8]> = (0..=moves).map(|distance| scale.index(distance.into())).chain([BLANK]).collect();
        let draw_view = |view: &View| {
            let (case, distances, table) =
                (&reaches.cases[view.panel()], &reaches.distances[view.panel()], Arc::clone(&table));
            let mut marks =
                vec![view.cells(theme, &scale.colours, move |y, row| distances.look_up_row(y as usize, &table, row))];
            if look.bare {
                return Mark::Group(None, marks);
            }
            let reached = match moves < distances.depth() {
                true => layers[view.panel()].get_or_init(|| distances.layers())[..=frame].iter().sum(),
                false => distances.reached(),
            };
            marks.push(view.place.notes(reaches.notes(view.panel(), reached, moves), theme.muted));
            if let Some(font) = view.label_font(&widest) {
                // An empty group holds the place of each label to come, so frames differ only where they must.
                let label = |square: Square| match distances
                    .to(square)
                    .filter(|distance| (1..=moves).contains(distance))
                {
                    Some(distance) => view.label(square, &distance.to_string(), font, scale.colour(distance.into())),
                    None => Mark::Group(None, Vec::new()),
                };
                marks.push(Mark::Group(None, distances.reached_squares().map(label).collect()));
            }
            if let Some((target, path)) = reaches.routes.get(view.panel()) {
                marks.push(route(look, view, path.as_ref(), *target, frame));
            }
            marks.push(match has_knights {
                true => Mark::Group(None, sprite::knight(theme, view.centre(case.start()), view.cell * 0.86)),
                false => view.ring(theme, case.start()),
            });
            Mark::Group(None, marks)
        };
        views.iter().map(draw_view).collect()
    };
    Animation { backdrop, frames: depth as usize + 1, frame: Box::new(frame), flat_colours }
}

/// The first `moves` moves of a path, and the target.
fn route(look: &Look, view: &View, path: Option<&Path>, target: Square, moves: usize) -> Mark<'static> {
    let theme = &look.theme;
    let (mut halos, mut lines, mut stops) = (Vec::new(), Vec::new(), vec![view.ring(theme, target)]);
    let (width, clearance) = ((view.cell * 0.08).clamp(2.5 * view.unit, 4.0 * view.unit), view.cell * 0.44);
    for (squares, &step) in path.iter().flat_map(|path| path.squares.windows(2).zip(&path.moves)).take(moves) {
        let mut pieces = view.pieces(view.flight(squares[0], step));
        if view.has_room_for_knight() {
            trim(&mut pieces, clearance, clearance);
            stops.push(view.ring(theme, squares[1]));
        }
        for [from, to] in pieces {
            halos.push(Mark::line(from, to, width + 2.0 * view.unit, theme.knight_outline));
            lines.push(Mark::line(from, to, width, theme.knight));
        }
    }
    Mark::Group(None, [halos, lines, stops].map(|marks| Mark::Group(None, marks)).into())
}
