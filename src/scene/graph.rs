//! A directed graph as data, with no style.

pub(crate) struct Graph<'a> {
    pub name: String,
    pub nodes: Vec<GraphNode>,
    /// From a node, to a node, with a probability.
    pub arcs: Box<dyn Iterator<Item = (u32, u32, f64)> + 'a>,
}

pub(crate) struct GraphNode {
    /// It holds nothing that markup would obey.
    pub id: String,
    pub place: (i64, i64),
    pub class: u32,
}
