//! A chain's classes as styled nodes and links: what the DOT file and our own drawings share.

use petgraph::graph::{DiGraph, NodeIndex};
use petgraph::visit::{EdgeRef, IntoNeighborsDirected};

use crate::analysis::graph::chain::{Outside, Transition};
use crate::analysis::graph::classes::{Class, Classes};
use crate::chess::Square;
use crate::figure::style::theme::Theme;
use crate::scene::{Colour, KeyLine, Link, LinkStyle, NodeStyle};
use crate::words::{counted, grouped};

/// More classes than this are not listed one by one.
const MOST_LISTED: usize = 6;

/// The first styles; each colour then has one for closed classes and one for transient ones.
const LANDING: u16 = 0;
const UNTOUCHED: u16 = 1;
const STUCK: u16 = 2;
const FIRST_COLOURED: u16 = 3;

/// Its nodes are the states, or the classes if it is condensed.
pub(crate) struct Diagram<'a> {
    pub classes: &'a Classes,
    pub styles: Vec<NodeStyle>,
    condensed: Option<DiGraph<(), u32>>,
    style_of_class: Vec<u16>,
    fall_colour: Colour,
}

impl<'a> Diagram<'a> {
    pub fn new(theme: &Theme, classes: &'a Classes, condense: bool) -> Self {
        let grey = |share: f32| theme.background.mixed(theme.muted, share);
        let square = |fill: Colour, rim: Colour| NodeStyle { is_square: true, fill, rim };
        let mut styles =
            vec![square(grey(0.3), grey(0.3)), square(theme.background, grey(0.3)), square(grey(0.9), grey(0.9))];
        let colours = theme.category_colours();
        for &rim in &colours {
            styles.extend([rim, theme.background.mixed(rim, 0.14)].map(|fill| NodeStyle {
                is_square: false,
                fill,
                rim,
            }));
        }
        let (chain, mut coloured) = (classes.chain(), 0);
        let style = |class: Class<'_>| {
            let first = class.states()[0];
            if class.is_outside() {
                let is_entered = chain.neighbors_directed(first, petgraph::Direction::Incoming).next().is_some();
                return if is_entered { LANDING } else { UNTOUCHED };
            } else if class.is_closed() && class.size() == 1 && !chain.is_folded() {
                return STUCK;
            }
            coloured += 1;
            FIRST_COLOURED + 2 * ((coloured - 1) % colours.len()) as u16 + u16::from(!class.is_closed())
        };
        let style_of_class = classes.iter().map(style).collect();
        Self {
            classes,
            styles,
            condensed: condense.then(|| classes.condensed()),
            style_of_class,
            fall_colour: grey(0.6),
        }
    }

    pub fn is_condensed(&self) -> bool {
        self.condensed.is_some()
    }

    pub fn nodes(&self) -> u32 {
        (if self.is_condensed() { self.classes.count() } else { self.classes.states() }) as u32
    }

    pub fn class(&self, node: u32) -> u32 {
        if self.is_condensed() { node } else { self.classes.class_of(node) }
    }

    pub fn style_of_class(&self, class: u32) -> u16 {
        self.style_of_class[class as usize]
    }

    pub fn style(&self, node: u32) -> NodeStyle {
        self.styles[usize::from(self.style_of_class(self.class(node)))]
    }

    pub fn id(&self, node: u32) -> String {
        if self.is_condensed() { format!("class-{node}") } else { self.classes.chain().name(node) }
    }

    /// Where a node stands: a class, on its square nearest the middle. The sink has no place.
    pub fn square(&self, node: u32) -> Option<Square> {
        let board = self.classes.chain().board();
        let from_middle = |square: &Square| {
            (2 * square.x + 1 - i64::from(board.width())).pow(2) + (2 * square.y + 1 - i64::from(board.height())).pow(2)
        };
        match &self.condensed {
            Some(_) if self.classes.class(node).size() > 1 => {
                self.classes.class(node).squares().min_by_key(from_middle)
            }
            Some(_) => self.classes.class(node).squares().next(),
            None => self.classes.chain().square(node),
        }
    }

    /// Replaces `links` with those out of `node`. `arcs` is room to work in.
    pub fn links(&self, node: u32, arcs: &mut Vec<Transition>, links: &mut Vec<Link>) {
        let total = match &self.condensed {
            None => self.classes.chain().transitions(node, arcs),
            Some(graph) => {
                arcs.clear();
                arcs.extend(
                    graph
                        .edges(NodeIndex::from(node))
                        .map(|edge| Transition { to: edge.target().index() as u32, moves: *edge.weight() }),
                );
                arcs.reverse();
                arcs.iter().map(|arc| arc.moves).sum()
            }
        };
        let (class, own) = (self.class(node), self.style(node));
        let inside =
            LinkStyle { colour: own.rim.with_opacity(0.6), is_mutual: true, is_dashed: false, is_hidden: false };
        let link = |arc: &Transition| {
            let style = match arc.to {
                to if to == node => LinkStyle { is_mutual: false, is_hidden: own.is_square, ..inside },
                to if self.class(to) == class => inside,
                _ => LinkStyle { colour: self.fall_colour, is_mutual: false, ..inside },
            };
            Link { to: arc.to, probability: f64::from(arc.moves) / f64::from(total), style }
        };
        links.clear();
        links.extend(arcs.iter().map(link));
    }

    pub fn title(&self) -> &'static str {
        match (self.is_condensed(), self.classes.chain().is_folded()) {
            (true, _) => "The chain, one node a class",
            (false, true) => "The chain, folded by symmetry",
            (false, false) => "The chain and its classes",
        }
    }

    pub fn may_fall(&self) -> bool {
        self.classes.chain().outside() != Outside::None
    }

    /// `144 states · 592 arcs · 81 classes`.
    pub fn counts(&self) -> String {
        let states = if self.classes.chain().is_folded() { "merged state" } else { "state" };
        let counts = [(self.classes.states(), states), (self.classes.arcs(), "arc"), (self.classes.count(), "class")];
        counts.map(|(count, noun)| counted(count as u64, noun)).join(" · ")
    }

    /// What each style of node means. With `by_kind`, classes are never listed one by one.
    pub fn key(&self, by_kind: bool) -> Vec<KeyLine> {
        let line = |style: u16, words: String| KeyLine { style: self.styles[usize::from(style)], words };
        let coloured = || {
            self.classes
                .iter()
                .zip(&self.style_of_class)
                .enumerate()
                .filter(|(_, (_, style))| **style >= FIRST_COLOURED)
        };
        let kind = |class: Class<'_>| if class.is_closed() { "closed" } else { "transient" };
        let mut key = Vec::new();
        if by_kind || coloured().count() > MOST_LISTED {
            for word in ["closed", "transient"] {
                let mut members = coloured().filter(|(_, (class, _))| kind(*class) == word).peekable();
                if let Some(&(_, (_, &style))) = members.peek() {
                    let count = members.count();
                    let repeats = count > (self.styles.len() - usize::from(FIRST_COLOURED)) / 2;
                    let counted = if by_kind {
                        format!("{word} classes")
                    } else {
                        counted(count as u64, &format!("{word} class"))
                    };
                    key.push(line(
                        style,
                        format!("{counted}, by colour{}", if repeats { "; colours repeat" } else { "" }),
                    ));
                }
            }
        } else {
            for (number, (class, &style)) in coloured() {
                let period = class.period().map_or(String::new(), |period| format!(", period {period}"));
                key.push(line(
                    style,
                    format!("class {number}: {}, {}{period}", counted(class.size() as u64, "state"), kind(class)),
                ));
            }
        }
        let is_sink = self.classes.chain().outside() == Outside::Sink;
        let absorbing =
            [(STUCK, "stuck on its square"), (LANDING, "off the board"), (UNTOUCHED, "off the board, never landed on")];
        for (style, words) in absorbing {
            match self.style_of_class.iter().filter(|&&other| other == style).count() {
                0 => {}
                count if by_kind || (is_sink && count == 1) => key.push(line(style, format!("absorbing: {words}"))),
                count => key.push(line(style, format!("{} absorbing: {words}", grouped(count as u64)))),
            }
        }
        key
    }
}
