//! A styled directed graph, for a program that lays it out or draws it.

use std::ops::Range;

use super::{Colour, Role};

pub(crate) struct Network<'a> {
    pub heading: Heading,
    /// A background with alpha 0 is transparent.
    pub background: Colour,
    pub ink: Colour,
    pub muted: Colour,
    pub placing: Placing,
    /// The links of a labelled network show their probabilities.
    pub labelled: bool,
    /// The diameter of a node, in points.
    pub node_size: f32,
    pub nodes: Vec<Node>,
    /// The ids of all the nodes, one after another, which spares a string for each. No id holds a quote or a backslash.
    pub ids: String,
    pub node_styles: Vec<NodeStyle>,
    pub fill_links: Box<FillLinks<'a>>,
    /// Problems that came to light only while the network was built.
    pub warnings: Vec<String>,
}

impl Network<'_> {
    pub fn id(&self, node: usize) -> &str {
        &self.ids[self.nodes[node].id.clone()]
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Placing {
    /// Nodes stand at their positions.
    Pinned,
    /// Graphviz ranks the nodes by their links, with a cluster for each class. These are not the layers of a search.
    Layered,
    /// Nodes stand in a rank for each distance. The links are moves of a search, so their probabilities are left out.
    ByDistance,
    /// The program that reads the file places the nodes.
    Free,
}

/// Clears the list, and fills it with the links out of the given node.
type FillLinks<'a> = dyn Fn(u32, &mut Vec<Link>) + Sync + 'a;

/// The words over the graph, in lines that are not empty.
pub(crate) struct Heading {
    pub title: Option<String>,
    pub subtitle: Vec<String>,
    pub key: Vec<KeyLine>,
    pub notes: Vec<String>,
}

pub(crate) struct KeyLine {
    pub styles: Vec<NodeStyle>,
    pub label: String,
    pub detail: String,
}

pub(crate) struct Node {
    /// Where the node's id is in [`Network::ids`].
    pub id: Range<usize>,
    /// The label is shown in place of the id. It may have several lines.
    pub label: Option<Box<str>>,
    pub role: Role,
    /// The position is in points, with y upwards.
    pub position: (i64, i64),
    /// The style is an index into [`Network::node_styles`].
    pub style: u16,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct NodeStyle {
    pub is_square: bool,
    pub fill: Colour,
    pub rim: Colour,
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Link {
    pub to: u32,
    pub probability: f64,
    pub style: LinkStyle,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct LinkStyle {
    pub colour: Colour,
    /// A link is mutual if the opposite link exists too.
    pub is_mutual: bool,
    pub is_dashed: bool,
    pub is_bold: bool,
    pub is_hidden: bool,
}
