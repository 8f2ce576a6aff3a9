//! A styled directed graph, for a program that lays it out or draws it.

use super::Colour;

pub(crate) struct Network<'a> {
    pub title: Option<String>,
    pub subtitles: Vec<String>,
    pub key: Vec<KeyLine>,
    /// With alpha 0 there is none.
    pub background: Colour,
    pub ink: Colour,
    /// Whether nodes stand at their positions, or are layered in a cluster for each class.
    pub pinned: bool,
    /// Whether links show their probabilities.
    pub labelled: bool,
    /// In points.
    pub node_size: f32,
    pub nodes: Vec<Node>,
    pub node_styles: Vec<NodeStyle>,
    pub fill_links: Box<FillLinks<'a>>,
}

/// Replaces a list with the links out of a node.
type FillLinks<'a> = dyn Fn(u32, &mut Vec<Link>) + Sync + 'a;

pub(crate) struct KeyLine {
    pub style: NodeStyle,
    pub words: String,
}

pub(crate) struct Node {
    /// Its label too. It holds no quote or backslash.
    pub id: String,
    pub class: u32,
    /// In points, with y upwards.
    pub position: (i64, i64),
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
    /// Whether the opposite link exists too.
    pub is_mutual: bool,
    pub is_dashed: bool,
    pub is_hidden: bool,
}
