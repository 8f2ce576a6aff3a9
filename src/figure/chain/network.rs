//! The chain as a network for Graphviz, with each state pinned on its square.

use std::cell::RefCell;

use rayon::prelude::*;

use super::diagram::Diagram;
use super::ring;
use crate::analysis::graph::chain::Transition;
use crate::analysis::graph::classes::Classes;
use crate::chess::{Case, Square};
use crate::figure::style::look::Look;
use crate::parse::choice;
use crate::scene::{Font, Link, Network, Node, Origin, Point};
use crate::words::walk_in_words;

/// How Graphviz is to place a chain's states.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Layout {
    /// Each on its square.
    Pinned,
    /// In ranks from left to right.
    Layered,
}

choice!(Layout, "layout": Pinned = "pinned", Layered = "layered");

/// How a chain is to be drawn.
#[derive(Debug, Clone, Copy)]
pub(crate) struct GraphOptions {
    pub condense: bool,
    pub probabilities: bool,
    pub layout: Layout,
}

pub(crate) fn draw<'a>(look: &Look, case: &'a Case, classes: &'a Classes, manner: GraphOptions) -> Network<'a> {
    let (diagram, board) = (Diagram::new(&look.theme, classes, manner.condense), case.board());
    let squares: Vec<Option<Square>> = (0..diagram.nodes()).into_par_iter().map(|node| diagram.square(node)).collect();
    let (right, top) =
        squares.iter().flatten().fold((0, 0), |(right, top), square| (square.x.max(right), square.y.max(top)));
    // A chain folded into a triangle leaves its upper left free.
    let sink = if classes.chain().is_folded() { Square::new(-1, top + 1) } else { Square::new(right + 2, top / 2) };

    let ids: Vec<String> = (0..diagram.nodes()).into_par_iter().map(|node| diagram.id(node)).collect();
    let widest = ids.iter().max_by_key(|id| id.len()).map_or(0.0, |id| Font::regular(12.0).width(id));
    let node_size = (widest + 12.0).max(32.0);
    let roomy = if manner.probabilities { 4.5 } else { 2.0 };
    let spacing = i64::from(look.cell.unwrap_or((node_size * roomy / 12.0).ceil() as u32 * 12));
    let on_ring = ring::suits(&diagram) && manner.probabilities;
    let node = |(node, id): (u32, String)| {
        let Square { x, y } = squares[node as usize].unwrap_or(sink);
        let y = if look.origin == Origin::Top { i64::from(board.height()) - 1 - y } else { y };
        // Between orbits on their squares, arcs run through nodes and their labels collide.
        let around = || {
            Point::on_dial(node as f32 / diagram.nodes() as f32)
                * (spacing as f32 * (diagram.nodes() as f32 / 4.0).max(0.6))
        };
        let position = if on_ring { (around().x as i64, -around().y as i64) } else { (x * spacing, y * spacing) };
        Node { id, class: diagram.class(node), position, style: diagram.style_of_class(diagram.class(node)) }
    };
    let nodes = (0..).zip(ids).map(node).collect();

    let title = look.title.as_deref().unwrap_or(diagram.title());
    let title = (!title.is_empty()).then(|| title.to_owned());
    let key = diagram.key(false);
    let node_styles = diagram.styles.clone();
    let mut subtitles = vec![
        format!("{} on {board} · {}", case.knight().in_words(), diagram.counts()),
        walk_in_words(diagram.may_fall()).to_owned(),
    ];
    let shows_wraps =
        board.wraps_x() && manner.layout == Layout::Pinned && !manner.condense && !classes.chain().is_folded();
    subtitles.extend(shows_wraps.then(|| "Dashed arcs wrap round the board".to_owned()));
    let moves = case.knight().moves();
    let fill_links = move |from: u32, links: &mut Vec<Link>| {
        thread_local! {
            static ARCS: RefCell<Vec<Transition>> = const { RefCell::new(Vec::new()) };
        }
        ARCS.with_borrow_mut(|arcs| diagram.links(from, arcs, links));
        for link in links.iter_mut().filter(|_| shows_wraps || manner.probabilities) {
            link.style.is_hidden &= !manner.probabilities;
            if let (Some(from), Some(to), true) = (squares[from as usize], squares[link.to as usize], shows_wraps) {
                link.style.is_dashed = !moves.iter().any(|step| (from.x + step.dx, from.y + step.dy) == (to.x, to.y));
            }
        }
    };
    Network {
        title,
        subtitles,
        key,
        background: look.theme.ground(),
        ink: look.theme.ink,
        pinned: manner.layout == Layout::Pinned,
        labelled: manner.probabilities,
        node_size,
        nodes,
        node_styles,
        fill_links: Box::new(fill_links),
    }
}
