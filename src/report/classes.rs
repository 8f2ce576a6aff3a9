//! Communicating classes as JSON and text, and their chain as a graph and a list of edges.

use serde::Serialize;

use super::csv::{float, sheet};
use super::json::{Lazy, document, pair};
use super::wording::Wording;
use crate::analysis::graph::chain::Outside;
use crate::analysis::graph::classes::{Class, Classes};
use crate::analysis::graph::nodes::Nodes;
use crate::chess::Case;
use crate::figure::ResolvedLook;
use crate::scene::{Graph, GraphNode, Role, Section, Sheet, Table};
use crate::text::parse::Choice;
use crate::text::prose::{counted, listed, walk_in_words};

#[derive(Serialize)]
struct Keys<C> {
    outside: &'static str,
    orbits: bool,
    states: usize,
    arcs: usize,
    components: usize,
    classes: C,
    #[serde(skip_serializing_if = "Option::is_none")]
    condensed: Option<Vec<[usize; 2]>>,
}

#[derive(Serialize)]
struct ClassKeys<S> {
    size: usize,
    closed: bool,
    period: Option<u32>,
    squares: S,
}

/// Returns the arcs between classes, as pairs of class numbers.
fn condensed(classes: &Classes) -> Vec<[usize; 2]> {
    classes.condensed().raw_edges().iter().map(|arc| [arc.source().index(), arc.target().index()]).collect()
}

fn class_keys(class: Class<'_>) -> impl Serialize {
    ClassKeys {
        size: class.size(),
        closed: class.is_closed(),
        period: class.period(),
        squares: Lazy(move || class.squares().map(pair)),
    }
}

pub(crate) fn json(cases: &[Case], classes_by_case: &[Classes], condense: bool) -> impl Serialize {
    document(cases, move |index| {
        let classes = &classes_by_case[index];
        Keys {
            outside: classes.chain().outside().word(),
            orbits: classes.chain().is_folded(),
            states: classes.states(),
            arcs: classes.arcs(),
            components: classes.components(),
            classes: Lazy(move || classes.iter().map(class_keys)),
            condensed: condense.then(|| condensed(classes)),
        }
    })
}

pub(crate) fn graph<'a>(case: &Case, classes: &'a Classes, condense: bool, title: Option<&str>) -> Graph<'a> {
    let nodes = Nodes::new(classes, condense);
    let sink = nodes.place_for_sink((0..nodes.count()).filter_map(|node| nodes.square(node)));
    let graph_nodes = (0..nodes.count()).map(|node| {
        let square = nodes.square(node).unwrap_or(sink);
        GraphNode { id: nodes.id(node), place: (square.x, square.y), role: Role::State { class: nodes.class(node) } }
    });
    let graph_nodes = graph_nodes.collect();
    let arcs = (0..nodes.count()).flat_map(move |from| {
        let mut arcs = Vec::new();
        let total = f64::from(nodes.arcs(from, &mut arcs));
        arcs.into_iter().map(move |arc| (from, arc.to, Some(f64::from(arc.moves) / total)))
    });
    let name = title.map_or_else(|| case.without_start(), str::to_owned);
    Graph { name, nodes: graph_nodes, arcs: Box::new(arcs) }
}

pub(crate) fn edges(graph: Graph<'_>) -> Sheet<'_> {
    let Graph { nodes, arcs, .. } = graph;
    let id = move |node: u32| nodes[node as usize].id.clone();
    let rows =
        arcs.map(move |(from, to, probability)| vec![id(from), id(to), probability.map(float).unwrap_or_default()]);
    sheet(&["source", "target", "probability"], rows)
}

pub(crate) fn text<'a>(
    cases: &'a [Case],
    classes_by_case: &'a [Classes],
    condense: bool,
    look: &'a ResolvedLook,
) -> Vec<Section<'a>> {
    let wording = Wording::new(look, cases);
    let mut sections = Vec::new();
    for (case, classes) in cases.iter().zip(classes_by_case) {
        let counts = [
            (classes.states(), "state"),
            (classes.arcs(), "arc"),
            (classes.count(), "communicating class"),
            (classes.components(), "weakly connected component"),
        ];
        let counts = listed(&counts.map(|(count, noun)| counted(count as u64, noun)), "and");
        let merged = if classes.chain().is_folded() {
            " Symmetric squares are merged into orbits, so classes and periods describe the merged chain."
        } else {
            ""
        };
        let walk = walk_in_words(classes.chain().outside() != Outside::None);
        let name = case.without_start();
        sections.extend(wording.note_or_name(format!("{name}: {counts}. {walk}.{merged}"), &name));
        sections.push(Section::Table(Table::new(classes.count() + 1, move |row| {
            let Some(index) = row.checked_sub(1) else {
                return ["class", "size", "closed", "period", "first state"].map(str::to_owned).into();
            };
            let class = classes.class(index as u32);
            let closed = if class.is_closed() { "yes" } else { "no" };
            let period = class.period().map_or("none".to_owned(), |period| period.to_string());
            vec![
                index.to_string(),
                class.size().to_string(),
                closed.to_owned(),
                period,
                wording.state(case, &classes.chain().name(class.states()[0])),
            ]
        })));
        let arcs = if condense { condensed(classes) } else { Vec::new() };
        for arcs in arcs.chunk_by(|[source, _], [next_source, _]| source == next_source) {
            let targets: Vec<String> = arcs.iter().map(|[_, target]| target.to_string()).collect();
            let [source, _] = arcs[0];
            sections.extend(wording.note(format!("Class {source} leads to {}.", listed(&targets, "and"))));
        }
    }
    sections
}
