//! The layers of the search as a network for Graphviz, with a column for each distance.

use std::collections::HashSet;

use super::words::layers::{headings, short_count};
use super::{Reaches, bundle};
use crate::analysis::graph::paths::Layers;
use crate::chess::{Route, Square};
use crate::figure::chain::network::{node_size, shown_heading};
use crate::figure::layout::Vocabulary;
use crate::figure::phrases::CaseNames;
use crate::figure::style::ResolvedLook;
use crate::scene::{KeyLine, Link, LinkStyle, Network, Node, NodeStyle, Placing, Role};

/// Graphviz draws this many arcs in a few seconds, as measured for `docs/dot.md`.
const MAX_QUICK_ARCS: usize = 6_000;
/// A round node needs this much more width, in points, for a second line of text.
const SECOND_LINE_ROOM: f32 = 8.0;
const LINK_OPACITY: f32 = 0.6;

/// The first styles are those of nodes with a role of their own. A style for each shade of the ramp follows.
const STRONG: u16 = 0;
const QUIET: u16 = 1;
const BEYOND_WINDOW: u16 = 2;
const FIRST_SHADE: u16 = 3;

/// `reaches` holds one case, and `path_counts` the number of shortest paths to each node of its `layers`.
pub(crate) fn draw<'a>(
    look: &ResolvedLook,
    reaches: Reaches<'_>,
    layers: &'a Layers,
    path_counts: &[String],
) -> Network<'a> {
    let (case, theme) = (&reaches.cases[0], &look.theme);
    let target = reaches.routes.first().map(|&(target, _)| target);
    let strong: HashSet<Square> = reaches.path(0).into_iter().flat_map(Route::squares).collect();
    let scale = reaches.scale(look, theme, layers.nodes.last().map_or(0, |&(_, depth)| depth));
    let round = |fill, rim| NodeStyle { is_square: false, fill, rim };
    let mut node_styles = vec![
        round(theme.accent, theme.accent),
        round(theme.background, bundle::line_colour(theme)),
        round(theme.background, theme.muted),
    ];
    node_styles.extend(scale.colours.iter().map(|&shade| round(shade, shade)));

    let naming = look.naming(case);
    let mut ids = String::new();
    let node = |(&(square, distance), paths): (&(Square, u32), &String)| {
        let id_start = ids.len();
        ids += &case.surface().on_plane(square).to_string();
        let style = match target {
            _ if strong.contains(&square) => STRONG,
            _ if !case.contains(square) => BEYOND_WINDOW,
            Some(_) => QUIET,
            None => FIRST_SHADE + u16::from(scale.index(distance.into())),
        };
        let label = Some(format!("{}\n{}", naming.label(square), short_count(paths)).into());
        let role = Role::Reached { distance, paths: paths.as_str().into() };
        Node { id: id_start..ids.len(), label, role, position: (0, 0), style }
    };
    let nodes: Vec<Node> = layers.nodes.iter().zip(path_counts).map(node).collect();

    let vocabulary = Vocabulary::new(look);
    let key = [(STRONG, "a shortest path"), (BEYOND_WINDOW, "outside the window")].into_iter();
    let key = key.filter(|&(style, _)| nodes.iter().any(|node| node.style == style)).map(|(style, label)| KeyLine {
        styles: vec![node_styles[usize::from(style)]],
        label: vocabulary.label(label),
        detail: String::new(),
    });
    let words = headings(CaseNames::new(look, reaches.cases, true), target, layers, path_counts);
    let heading = shown_heading(look, words, key, Vec::new());
    let mut warnings = vocabulary.warnings();
    if layers.arcs.len() > MAX_QUICK_ARCS {
        warnings.push("Graphviz will be slow to draw this many arcs; `-o FILE.png` needs no Graphviz".to_owned());
    }

    let accent = theme.accent;
    let quiet = if target.is_some() { bundle::line_colour(theme) } else { theme.muted.with_opacity(LINK_OPACITY) };
    let fill_links = move |from: u32, links: &mut Vec<Link>| {
        links.clear();
        for arc in layers.arcs_from(from) {
            // The strong path has just one square in each layer.
            let is_bold = [from, arc.to].iter().all(|&node| strong.contains(&layers.square(node)));
            let colour = if is_bold { accent } else { quiet };
            let style = LinkStyle { colour, is_bold, is_mutual: false, is_dashed: false, is_hidden: false };
            links.push(Link { to: arc.to, probability: 1.0, style });
        }
    };
    Network {
        heading,
        background: theme.page_colour(),
        ink: theme.ink,
        muted: theme.muted,
        placing: Placing::ByDistance,
        labelled: false,
        node_size: node_size(look, &nodes, &ids) + SECOND_LINE_ROOM,
        nodes,
        ids,
        node_styles,
        fill_links: Box::new(fill_links),
        warnings,
    }
}
