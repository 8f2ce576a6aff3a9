//! Distances as JSON, CSV, a graph of layers, and a board of text or TeX.

use num_bigint::BigUint;
use serde::Serialize;

use super::csv::case_sheet;
use super::json::{Lazy, document, pair};
use super::text_board::{BLOCKED, TextBoard};
use super::wording::{Markup, Wording};
use crate::analysis::graph::distances::Distances;
use crate::analysis::graph::paths::Layers;
use crate::chess::{Case, Naming, Route, Square, SquareSet};
use crate::figure::ResolvedLook;
use crate::scene::{Colour, Graph, GraphNode, Role, Section, Sheet, Table};
use crate::text::prose::{counted, grouped};

#[derive(Clone, Copy)]
pub(crate) struct Report<'a> {
    pub cases: &'a [Case],
    pub distances: &'a [Distances],
    /// Under `--to` each case has a target and perhaps a path to it. Otherwise this list is empty.
    pub routes: &'a [(Square, Option<Route>)],
    /// Each target has this many shortest paths.
    pub counts: &'a [BigUint],
}

#[derive(Serialize)]
struct Keys<G> {
    distance: G,
    layers: Vec<usize>,
    reached: usize,
    depth: u32,
    #[serde(flatten)]
    route: Option<RouteKeys>,
}

#[derive(Serialize)]
struct RouteKeys {
    to: [i64; 2],
    path: Option<Vec<[i64; 2]>>,
    path_count: String,
}

impl<'a> Report<'a> {
    pub fn json(self) -> impl Serialize {
        document(self.cases, move |index| {
            let board = self.cases[index].board();
            let distances = &self.distances[index];
            let pair = move |square| pair(self.cases[index].surface().on_plane(square));
            let rank = move |y: u32| {
                Lazy(move || (0..board.width()).map(move |x| distances.to(Square::new(x.into(), y.into()))))
            };
            let route = self.routes.get(index).zip(self.counts.get(index)).map(|((target, path), count)| RouteKeys {
                to: pair(*target),
                path: path.as_ref().map(|path| path.squares().map(pair).collect()),
                path_count: count.to_string(),
            });
            let distance = Lazy(move || (0..board.height()).map(rank));
            Keys { distance, layers: distances.layers(), reached: distances.reached(), depth: distances.depth(), route }
        })
    }

    /// Under `--to`, `on_paths` holds each case's squares that lie on a shortest path. Otherwise it is empty.
    pub fn csv(self, on_paths: &'a [SquareSet]) -> Sheet<'a> {
        let columns: &[&str] =
            if on_paths.is_empty() { &["x", "y", "distance"] } else { &["x", "y", "distance", "on_path"] };
        case_sheet(self.cases, columns, move |index| {
            self.cases[index].squares().map(move |square| {
                let distance = self.distances[index].to(square).map_or(String::new(), |distance| distance.to_string());
                let Square { x, y } = self.cases[index].surface().on_plane(square);
                let mut fields = vec![x.to_string(), y.to_string(), distance];
                fields.extend(on_paths.get(index).map(|squares| squares.contains(square).to_string()));
                fields
            })
        })
    }

    /// Writes each board as text or TeX. `colour` gives a distance's colour on a terminal.
    pub fn text(
        self,
        look: &ResolvedLook,
        markup: Markup,
        colour: impl Fn(Option<u32>) -> Colour + Clone + 'a,
    ) -> Vec<Section<'a>> {
        let wording = Wording::new(look, self.cases).in_markup(markup);
        let mut sections = wording.opening();
        for (index, (case, distances)) in self.cases.iter().zip(self.distances).enumerate() {
            let reached = grouped(distances.reached() as u64);
            let squares = counted(case.square_count() as u64, "square");
            let name = wording.case(case);
            let note = format!("{name}: {reached} of {squares} reached, depth {}.", distances.depth());
            sections.extend(wording.note_or_name(note, &name));
            let board = TextBoard::new(look, case);
            let entry = move |square: Square| match distances.to(square) {
                Some(moves) => moves.to_string(),
                None => (if case.contains(square) { "." } else { BLOCKED }).to_owned(),
            };
            if markup == Markup::Tex {
                sections.extend(board.tex(entry));
            } else {
                let table = board.clone().table(entry);
                let colour = colour.clone();
                let fill = move |row: usize, column: usize| {
                    board
                        .square(row, column)
                        .filter(|&square| case.contains(square))
                        .map(|square| colour(distances.to(square)))
                };
                sections.push(Section::Table(Table { fill: Some(Box::new(fill)), ..table }));
            }
            sections.extend(self.route_in_words(index, &look.naming(case)).and_then(|route| wording.note(route)));
        }
        sections
    }

    fn route_in_words(self, index: usize, naming: &Naming) -> Option<String> {
        let ((target, path), count) = self.routes.get(index).zip(self.counts.get(index))?;
        let target = naming.square(*target);
        let Some(path) = path else { return Some(format!("No path leads to {target}.")) };
        let squares: Vec<String> = path.squares().map(|square| naming.label(square)).collect();
        let length = counted(path.leaps() as u64, "move");
        Some(format!("{target} is {length} away. Shortest paths: {count}, such as {}", squares.join(" → ")))
    }
}

/// `path_counts` holds each node's number of shortest paths.
pub(crate) fn graph<'a>(case: &Case, layers: &'a Layers, path_counts: &[String], title: Option<&str>) -> Graph<'a> {
    let node = |(&(square, distance), paths): (&(Square, u32), &String)| {
        let square = case.surface().on_plane(square);
        GraphNode {
            id: square.to_string(),
            place: (square.x, square.y),
            role: Role::Reached { distance, paths: paths.as_str().into() },
        }
    };
    Graph {
        name: title.map_or_else(|| case.to_string(), str::to_owned),
        nodes: layers.nodes.iter().zip(path_counts).map(node).collect(),
        arcs: Box::new(layers.arcs.iter().map(|arc| (arc.from, arc.to, None))),
    }
}
