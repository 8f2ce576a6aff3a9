//! Runs one of petgraph's algorithms on a knight's graph, and draws what it finds into `graph.png`:
//! `cargo run --example graph -- dijkstra zebra`.

use std::error::Error;

use leapers::commands::Map;
use leapers::petgraph::algo;
use leapers::petgraph::graph::DiGraph;
use leapers::{Board, Case, Format, Look, Outside, Square, Topology, Values};

/// Nodes are squares, and an edge's weight is the probability that the walk takes it.
type Graph = DiGraph<Square, f64>;

fn main() -> Result<(), Box<dyn Error>> {
    let mut arguments = std::env::args().skip(1);
    let algorithm = arguments.next().unwrap_or("dijkstra".to_owned());
    let knight = arguments.next().as_deref().unwrap_or("zebra").parse()?;
    let case = Case::new(knight, Board::new(8, 8, Topology::Bounded)?, Square::new(0, 0))?;

    // Only a sink has no square, and `Outside::None` adds none.
    let chain = leapers::classes(&case, Outside::None)?.graph()?;
    let graph: Graph = chain.filter_map(|_, &square| square, |_, &probability| Some(probability));

    let (title, values) = match algorithm.as_str() {
        "dijkstra" => ("The mean distance to the squares within reach", mean_distances(&graph)),
        "dsatur" => ("No square attacks another of its own team", colouring(&graph)),
        "kosaraju" => ("How many squares can be reached from each", components(&graph)),
        other => return Err(format!("`{other}` is not one of dijkstra, dsatur and kosaraju").into()),
    };

    let subtitle = format!("The ({})-knight on {}, by petgraph's {algorithm}", case.knight(), case.board());
    let figure = Map::new([case]).values(values).draw(&Look::light().title(title).subtitle(&subtitle))?;
    std::fs::write("graph.png", figure.encode(Format::Png)?)?;
    println!("Wrote graph.png");
    Ok(())
}

/// Gives each square its mean distance to the squares that it can reach, counting itself.
fn mean_distances(graph: &Graph) -> Values {
    let mean = |node| {
        let distances = algo::dijkstra(graph, node, None, |_| 1u32);
        f64::from(distances.values().sum::<u32>()) / distances.len() as f64
    };
    Values::numbers(graph.node_indices().map(|node| (graph[node], mean(node)))).named("Mean moves")
}

/// Gives each square its colour in a proper colouring of the graph.
fn colouring(graph: &Graph) -> Values {
    // A knight with no move has a loop, which is no attack.
    let mut attacks = graph.clone();
    attacks.retain_edges(|graph, edge| graph.edge_endpoints(edge).is_some_and(|(from, to)| from != to));
    let (colours, _) = algo::dsatur_coloring(&attacks);
    let team = |node| (graph[node], format!("Team {}", colours[&node] + 1));
    Values::words(graph.node_indices().map(team)).named("Teams")
}

/// Gives each square the size of its strongly connected component.
fn components(graph: &Graph) -> Values {
    let components = algo::kosaraju_scc(graph);
    let sizes = components.iter().flat_map(|nodes| nodes.iter().map(|&node| (graph[node], nodes.len() as f64)));
    Values::numbers(sizes).named("Squares")
}
