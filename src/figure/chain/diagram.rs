//! A chain's classes as styled nodes and links: what the DOT file and our own drawings share.

use super::words::SINK;
use crate::analysis::facts::classes::{ClassFacts, ClassKind};
use crate::analysis::graph::chain::{Outside, Transition};
use crate::analysis::graph::classes::Classes;
use crate::analysis::graph::nodes::Nodes;
use crate::chess::Naming;
use crate::figure::style::{Theme, sprite};
use crate::scene::{Colour, Link, LinkStyle, NodeStyle};

const LINK_OPACITY: f32 = 0.55;

/// The grey of an unreached square lies this share of the way from the page's colour to the muted ink.
const UNREACHED_SHARE: f32 = 0.6;

/// Returns the colour of falls, made legible since a palette's own colour may be too pale for thin arrows.
pub(super) fn fall_colour(theme: &Theme) -> Colour {
    sprite::fall_colour(theme).legible_on(theme.background)
}

/// Returns the style of the classes of a kind. Joined classes have a colour each, and this is the first.
fn style_of_kind(theme: &Theme, kind: ClassKind) -> NodeStyle {
    let solid = |is_square: bool, rim: Colour| NodeStyle { is_square, fill: rim, rim };
    let hollow = |rim: Colour| NodeStyle { is_square: true, fill: theme.tint(rim), rim };
    match kind {
        ClassKind::Joined => solid(false, theme.categories[0]),
        ClassKind::Stuck => solid(true, theme.muted),
        ClassKind::Isolated => solid(false, theme.muted),
        ClassKind::Exit => hollow(fall_colour(theme)),
        ClassKind::Unreached => hollow(theme.background.mixed(theme.muted, UNREACHED_SHARE)),
    }
}

/// Returns the colours of joined classes. Where a walk can fall, category 1 is left out: it colours the falls.
fn class_colours(theme: &Theme, outside: Outside) -> Vec<Colour> {
    let mut categories = theme.categories.clone();
    if outside != Outside::None {
        categories.remove(1);
    }
    theme.with_variants(&categories)
}

pub(super) struct Diagram<'a> {
    pub facts: ClassFacts<'a>,
    /// There is a style for each kind, and then one for each colour of joined classes.
    pub styles: Vec<NodeStyle>,
    pub nodes: Nodes<'a>,
    style_of_class: Vec<u16>,
}

impl<'a> Diagram<'a> {
    pub fn new(theme: &Theme, classes: &'a Classes, condense: bool) -> Self {
        let facts = ClassFacts::new(classes);
        let colours = class_colours(theme, facts.chain.outside());
        let mut styles = ClassKind::ALL.map(|kind| style_of_kind(theme, kind)).to_vec();
        styles.extend(colours.iter().map(|&rim| NodeStyle { is_square: false, fill: rim, rim }));
        let mut style_of_class: Vec<u16> = (0..classes.count() as u32).map(|class| facts.kind(class) as u16).collect();
        for (index, (class, _)) in facts.of_kind(ClassKind::Joined).enumerate() {
            style_of_class[class as usize] = (ClassKind::ALL.len() + index % colours.len()) as u16;
        }
        Self { facts, styles, nodes: Nodes::new(classes, condense), style_of_class }
    }

    /// Gives the colours of joined classes to these classes in turn.
    pub fn colour_in_order(&mut self, classes: &[u32]) {
        for (&class, style) in classes.iter().zip((ClassKind::ALL.len()..self.styles.len()).cycle()) {
            self.style_of_class[class as usize] = style as u16;
        }
    }

    /// Returns whether no squares are merged, so that each link is a move.
    pub fn is_square_per_node(&self) -> bool {
        !self.nodes.is_condensed() && !self.facts.chain.is_folded()
    }

    /// Returns the number of nodes that stand on squares. That is all but the sink, which comes last.
    pub fn count_without_sink(&self) -> u32 {
        let count = self.nodes.count();
        count - u32::from(self.nodes.square(count - 1).is_none())
    }

    pub fn kind(&self, node: u32) -> ClassKind {
        self.facts.kind(self.nodes.class(node))
    }

    pub fn style_index(&self, class: u32) -> u16 {
        self.style_of_class[class as usize]
    }

    pub fn class_style(&self, class: u32) -> NodeStyle {
        self.styles[usize::from(self.style_index(class))]
    }

    pub fn style(&self, node: u32) -> NodeStyle {
        self.class_style(self.nodes.class(node))
    }

    /// Returns what a reader calls the square on which a node stands.
    pub fn name(&self, node: u32, naming: &Naming) -> String {
        self.nodes.square(node).map_or_else(|| SINK.to_owned(), |square| naming.label(square))
    }

    pub fn has_own_name(&self, node: u32, naming: &Naming) -> bool {
        self.nodes.square(node).is_some_and(|square| naming.own_name(square).is_some())
    }

    /// Returns false for a square beyond the board under chess names, whose letters cover only the board.
    pub fn has_natural_name(&self, node: u32, naming: &Naming) -> bool {
        !naming.is_chess() || self.nodes.square(node).is_none_or(|square| self.facts.chain.board().contains(square))
    }

    /// Replaces `links` with those out of `node`. `arcs` is a scratch buffer.
    pub fn links(&self, node: u32, arcs: &mut Vec<Transition>, links: &mut Vec<Link>) {
        let total_moves = self.nodes.arcs(node, arcs);
        let class = self.nodes.class(node);
        // A link has the colour of where it leads, so a fall has that of the exits.
        let style_towards = |to: u32| LinkStyle {
            colour: self.style(to).rim.with_opacity(LINK_OPACITY),
            is_mutual: false,
            is_dashed: false,
            is_bold: false,
            // A node that is drawn square is never left, so its loop goes without saying.
            is_hidden: to == node && self.style(to).is_square,
        };
        // Most links stay in their class, and share one style.
        let within_class = LinkStyle { is_mutual: true, is_hidden: false, ..style_towards(node) };
        let link = |arc: &Transition| {
            let is_within_class = arc.to != node && self.nodes.class(arc.to) == class;
            let style = if is_within_class { within_class } else { style_towards(arc.to) };
            Link { to: arc.to, probability: f64::from(arc.moves) / f64::from(total_moves), style }
        };
        links.clear();
        links.extend(arcs.iter().map(link));
    }

    /// Returns the links out of `node` that are drawn.
    pub fn visible_links(&self, node: u32) -> Vec<Link> {
        let mut links = Vec::new();
        self.links(node, &mut Vec::new(), &mut links);
        links.retain(|link| !link.style.is_hidden);
        links
    }
}
