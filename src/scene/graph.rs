//! A directed graph as data, with no style.

pub(crate) struct Graph<'a> {
    pub name: String,
    pub nodes: Vec<GraphNode>,
    /// Each arc has its source node, its target node and its probability.
    pub arcs: Box<dyn Iterator<Item = (u32, u32, f64)> + 'a>,
}

pub(crate) struct GraphNode {
    /// The id holds nothing that markup would obey, so it needs no escaping.
    pub id: String,
    pub place: (i64, i64),
    pub class: u32,
}
