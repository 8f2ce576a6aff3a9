//! The key of a drawn chain: each kind of class as it looks on the board, and each kind of line.

use super::diagram::{Diagram, fall_colour};
use super::mesh::{self, MESH_OPACITY, SPARSE_OPACITY};
use super::regions::{ROUNDING, tile_colour};
use super::words::{self, KeyItem};
use crate::analysis::facts::classes::ClassKind;
use crate::analysis::graph::chain::Outside;
use crate::figure::layout::{Entry, Symbol};
use crate::figure::style::{Size, Theme, sizes, sprite};
use crate::scene::{Mark, NodeStyle, Point, Rect};

const PATCH: Size = Size(30.0);
const KNIGHT_SYMBOL: Size = Size(18.0);
const DOT_SHARE: f32 = 0.19;

/// A symbol for many classes shows at most this many of their colours.
const MAX_SAMPLES: usize = 4;

/// Returns the whole of `area` for one sample, and a quarter each for more. Two samples stand on a diagonal.
fn sample_area(area: Rect, number: usize, count: usize) -> Rect {
    if count == 1 {
        return area;
    }
    let half = area.width() / 2.0;
    let (column, row) = [(0.0, 0.0), (1.0, 1.0), (1.0, 0.0), (0.0, 1.0)][number];
    Rect::new(area.left + column * half, area.top + row * half, half, half)
}

#[derive(Clone, Copy, PartialEq)]
enum ClassAppearance {
    Tile,
    /// The off-board sink is drawn as a tinted band.
    Band,
    RegionWithNode,
    NodeOnPlainBackground,
}

fn patch(samples: Vec<NodeStyle>, appearance: ClassAppearance) -> Symbol {
    Symbol::new(PATCH, PATCH, move |style, area| {
        let mut marks = Vec::new();
        for (number, &sample) in samples.iter().enumerate() {
            let area = sample_area(area, number, samples.len());
            let side = area.width();
            let colour = match appearance {
                ClassAppearance::Tile => tile_colour(style.theme, sample),
                ClassAppearance::NodeOnPlainBackground => style.theme.light_square,
                ClassAppearance::Band | ClassAppearance::RegionWithNode => style.theme.tint(sample.rim),
            };
            marks.push(Mark::filled(sprite::rounded(side, side, side * ROUNDING), area.corner(), colour));
            if matches!(appearance, ClassAppearance::RegionWithNode | ClassAppearance::NodeOnPlainBackground) {
                marks.extend(mesh::dot(sample, area.centre(), side * DOT_SHARE));
            }
        }
        marks
    })
}

/// Returns the styles of the nodes that an item of the key is about, or the first few of them.
pub(super) fn samples(diagrams: &[&Diagram<'_>], item: &KeyItem) -> Vec<NodeStyle> {
    if let Some(class) = item.class {
        return vec![diagrams[0].class_style(class)];
    }
    let styles = &diagrams[0].styles;
    if item.kind != ClassKind::Joined {
        return vec![styles[item.kind as usize]];
    }
    let max_count = diagrams.iter().map(|diagram| diagram.facts.count(ClassKind::Joined)).max().unwrap_or(1);
    // The colours of joined classes follow the styles of the kinds.
    styles[ClassKind::ALL.len()..].iter().copied().take(MAX_SAMPLES.min(max_count as usize)).collect()
}

/// Returns an entry that shows a class as `with_arcs` draw it, or as a tile if none of them has such a class.
pub(super) fn class_entry(
    all: &[&Diagram<'_>],
    with_arcs: &[&Diagram<'_>],
    has_plain_background: bool,
    item: KeyItem,
) -> Entry {
    let has_nodes = with_arcs.iter().any(|diagram| diagram.facts.count(item.kind) > 0);
    let is_merged_into_sink =
        all[0].facts.chain.outside() == Outside::Sink && matches!(item.kind, ClassKind::Exit | ClassKind::Unreached);
    let (appearance, diagrams) = match (has_nodes, is_merged_into_sink) {
        (false, _) => (ClassAppearance::Tile, all),
        (true, true) => (ClassAppearance::Band, with_arcs),
        (true, false) if has_plain_background => (ClassAppearance::NodeOnPlainBackground, with_arcs),
        (true, false) => (ClassAppearance::RegionWithNode, with_arcs),
    };
    let symbol = patch(samples(diagrams, &item), appearance);
    Entry { symbol, count: item.count, label: item.label, detail: None }
}

pub(super) fn knight_symbol() -> Symbol {
    Symbol::new(KNIGHT_SYMBOL, KNIGHT_SYMBOL, |style, area| {
        sprite::knight_on_disc(style.theme, area.centre(), area.width() / 2.0)
    })
}

/// Returns an entry for each kind of line in these diagrams, whose arcs are drawn.
pub(super) fn line_entries(theme: &Theme, diagrams: &[&Diagram<'_>], are_sparse: bool) -> Vec<Entry> {
    let has_two_way_lines = |diagram: &&Diagram<'_>| {
        !diagram.nodes.is_condensed() && diagram.facts.of_kind(ClassKind::Joined).any(|(_, class)| class.size() > 1)
    };
    let find_loop = |diagram: &&Diagram<'_>| {
        (0..diagram.nodes.count()).find_map(|node| diagram.visible_links(node).into_iter().find(|link| link.to == node))
    };
    // A short line needs more colour than a mesh, to look the same.
    let colour = theme.categories[0].with_opacity(if are_sparse { SPARSE_OPACITY } else { MESH_OPACITY * 1.5 });
    let mut entries = Vec::new();
    if diagrams.iter().any(has_two_way_lines) {
        entries.push(Entry::new(Symbol::line(colour, None), words::TWO_WAY));
    }
    if diagrams.iter().any(|diagram| diagram.facts.has_falls()) {
        entries.push(Entry::new(Symbol::arrow(fall_colour(theme)), words::ONE_WAY));
    }
    if let Some(colour) = diagrams.iter().find_map(find_loop).map(|link| link.style.colour) {
        let symbol = Symbol::square(move |style, area| {
            let radius = area.width() / 3.0;
            let node = area.centre() + Point::new(-radius, radius) * 0.7;
            vec![
                Mark::ring(area.centre(), radius, style.length(sizes::LINE), colour),
                Mark::disc(node, radius * 0.7, colour.with_opacity(1.0)),
            ]
        });
        entries.push(Entry::new(symbol, words::LOOP));
    }
    entries
}
