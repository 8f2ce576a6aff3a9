//! A directed graph as data, with no style.

pub(crate) struct Graph<'a> {
    pub name: String,
    pub nodes: Vec<GraphNode>,
    /// Each arc has its source node, its target node and, in a chain, its probability.
    pub arcs: Box<dyn Iterator<Item = (u32, u32, Option<f64>)> + 'a>,
}

pub(crate) struct GraphNode {
    /// The id holds nothing that markup would obey, so it needs no escaping.
    pub id: String,
    pub place: (i64, i64),
    pub role: Role,
}

/// What a graph says about one of its nodes. All the nodes of a graph have the same kind of role.
pub(crate) enum Role {
    /// The node is a state of a chain, in the class with this number.
    State { class: u32 },
    /// The node is in a layer of a search. `paths` holds the digits of its number of shortest paths.
    Reached { distance: u32, paths: Box<str> },
}
