//! Graphviz DOT. Every node and link is in the file; styles only decide how they are drawn.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::ops::Range;

use rayon::prelude::*;

use super::writer::{Encoder, Writer};
use crate::scene::{Colour, Heading, KeyLine, Link, LinkStyle, Network, NodeStyle, Placing, Role};

/// The pieces of a batch are formatted in parallel.
const NODES_PER_PIECE: usize = 512;
const PIECES_PER_BATCH: usize = 2;

/// An id, or the start or end of a link's line, seldom has more bytes than this.
const SHORT_TEXT: usize = 32;

pub(super) static WRITER: Writer = Writer::of_text("dot", Encoder::Network(write));

fn write(network: &Network<'_>, out: &mut dyn Write) -> io::Result<()> {
    write_header(network, out)?;
    let styles: Vec<String> = network.node_styles.iter().map(node_attributes).collect();
    write_pieces(network, out, |nodes, text| format_nodes(network, &styles, nodes, text))?;
    if network.placing == Placing::Layered {
        write_clusters(network, out)?;
    }
    write_pieces(network, out, |nodes, text| format_links(network, nodes, text))?;
    writeln!(out, "}}")
}

fn write_pieces(
    network: &Network<'_>,
    out: &mut dyn Write,
    format: impl Fn(Range<usize>, &mut Vec<u8>) + Sync,
) -> io::Result<()> {
    let count = network.nodes.len();
    let mut to_write = vec![Vec::new(); PIECES_PER_BATCH];
    let mut to_format = to_write.clone();
    // Each round writes what the one before formatted, so there is one round more than the nodes need.
    for start in (0..count + NODES_PER_PIECE * PIECES_PER_BATCH).step_by(NODES_PER_PIECE * PIECES_PER_BATCH) {
        let format_piece = |(piece, text): (usize, &mut Vec<u8>)| {
            text.clear();
            format(count.min(start + piece * NODES_PER_PIECE)..count.min(start + (piece + 1) * NODES_PER_PIECE), text);
        };
        rayon::in_place_scope(|scope| {
            scope.spawn(|_| to_format.par_iter_mut().enumerate().for_each(format_piece));
            to_write.iter().try_for_each(|text| out.write_all(text))
        })?;
        std::mem::swap(&mut to_write, &mut to_format);
    }
    Ok(())
}

/// Graphviz expands \N and its like even in markup, and version 2.43 loses a `]` that ends an element's text.
fn escaped(text: &str) -> String {
    html_escape::encode_text(text).replace('\\', r"\\").replace(']', "&#93;")
}

/// Escapes a label that stands in quotes, where Graphviz reads entities too.
fn quoted_label(text: &str) -> String {
    text.replace('\\', r"\\").replace('&', "&amp;").replace('"', "&quot;").replace('\n', r"\n")
}

/// Graphviz refuses an element that holds nothing.
fn coloured(text: &str, colour: Colour) -> String {
    if text.is_empty() { String::new() } else { format!(r#"<font color="{colour}">{}</font>"#, escaped(text)) }
}

fn key_line(line: &KeyLine, muted: Colour) -> String {
    let symbol = |style: &NodeStyle| {
        let symbol = match (style.is_square, style.fill == style.rim) {
            (true, true) => "■",
            (true, false) => "□",
            (false, true) => "●",
            (false, false) => "○",
        };
        coloured(symbol, style.rim)
    };
    let symbols: String = line.styles.iter().map(symbol).collect();
    let colon = if line.label.is_empty() || line.detail.is_empty() { "" } else { ": " };
    format!("{symbols} {}{colon}{}", escaped(&line.label), coloured(&line.detail, muted))
}

/// Returns the rows of the graph's label. The last is blank, to separate the label from the graph.
fn label_rows(network: &Network<'_>) -> String {
    let Heading { title, subtitle, key, notes } = &network.heading;
    let muted = |line: &String| coloured(line, network.muted);
    let title = title.iter().map(|title| format!(r#"<font point-size="20"><b>{}</b></font>"#, escaped(title)));
    let key = key.iter().map(|line| key_line(line, network.muted));
    let rows = title.chain(subtitle.iter().map(muted)).chain(key).chain(notes.iter().map(muted));
    rows.chain([" ".to_owned()]).map(|row| format!(r#"<tr><td align="left" colspan="2">{row}</td></tr>"#)).collect()
}

/// Returns the inches between ranks. Long ranks stand further apart, so that the links between them are not too steep.
fn rank_gap(network: &Network<'_>) -> f32 {
    const MIN_INCHES: f32 = 0.6;
    const INCHES_PER_NODE: f32 = 0.07;
    let distance = |role: &Role| if let Role::Reached { distance, .. } = role { *distance } else { 0 };
    let ranks = network.nodes.chunk_by(|first, second| distance(&first.role) == distance(&second.role));
    (ranks.map(<[_]>::len).max().unwrap_or(0) as f32 * INCHES_PER_NODE).max(MIN_INCHES)
}

fn write_header(network: &Network<'_>, out: &mut dyn Write) -> io::Result<()> {
    let background =
        if network.background.alpha == 0 { "transparent".to_owned() } else { network.background.to_string() };
    let layout = match (network.placing, network.labelled) {
        (Placing::Pinned, true) => "layout=neato, inputscale=72, ",
        (Placing::Pinned, false) => "layout=neato, inputscale=72, concentrate=true, ",
        (Placing::Layered, true) => "layout=dot, rankdir=LR, nodesep=0.12, ranksep=1.6, ",
        (Placing::Layered, false) => "layout=dot, rankdir=LR, nodesep=0.12, ranksep=0.7, ",
        (Placing::ByDistance, _) => {
            &format!("layout=dot, rankdir=LR, nodesep=0.12, ranksep={:.1}, ", rank_gap(network))
        }
        (Placing::Free, true) => "",
        (Placing::Free, false) => "concentrate=true, ",
    };
    let ink = network.ink;
    let inches = f64::from(network.node_size.round()) / 72.0;
    writeln!(out, "digraph {} {{", if network.placing == Placing::ByDistance { "layers" } else { "chain" })?;
    writeln!(
        out,
        r#"graph [{layout}outputorder=edgesfirst, pad=0.3, bgcolor="{background}", fontname="Helvetica", fontsize=13, fontcolor="{ink}", labelloc=t, labeljust=l]"#
    )?;
    writeln!(out, r#"graph [label=<<table border="0" cellpadding="1">{}</table>>]"#, label_rows(network))?;
    writeln!(
        out,
        r#"node [shape=circle, style=filled, fixedsize=shape, width={inches:.2}, penwidth=0, fontname="Helvetica", fontsize=11, fontcolor=white]"#
    )?;
    writeln!(out, r#"edge [arrowsize=0.6, fontname="Helvetica", fontsize=9, fontcolor="{ink}"]"#)
}

fn node_attributes(style: &NodeStyle) -> String {
    let mut extras = String::new();
    if style.rim != style.fill {
        extras += &format!(r#", color="{}", penwidth=1.6"#, style.rim);
    }
    if style.fill.ink() != Colour::WHITE {
        extras += ", fontcolor=black";
    }
    if style.is_square {
        extras += ", shape=square";
    }
    format!(", fillcolor=\"{}\"{extras}]\n", style.fill)
}

/// Inlining lets each of the `parts` that is a constant be copied without a call.
#[inline(always)]
fn push_all<const N: usize>(text: &mut Vec<u8>, parts: [&str; N]) {
    parts.into_iter().for_each(|part| text.extend_from_slice(part.as_bytes()));
}

/// Appends the first `length` bytes of `source`. Copying a fixed number and cutting back is far quicker than copying
/// a varying few.
#[inline(always)]
fn push_start(text: &mut Vec<u8>, source: &[u8], length: usize) {
    match source.first_chunk::<SHORT_TEXT>() {
        Some(chunk) if length <= SHORT_TEXT => {
            text.extend_from_slice(chunk);
            text.truncate(text.len() - SHORT_TEXT + length);
        }
        _ => text.extend_from_slice(&source[..length]),
    }
}

#[inline(always)]
fn push_id(text: &mut Vec<u8>, network: &Network<'_>, node: usize) {
    let id = &network.nodes[node].id;
    push_start(text, &network.ids.as_bytes()[id.start..], id.len());
}

fn format_nodes(network: &Network<'_>, styles: &[String], nodes: Range<usize>, text: &mut Vec<u8>) {
    let [mut digits, mut x, mut y] = [itoa::Buffer::new(); 3];
    for number in nodes {
        let node = &network.nodes[number];
        text.push(b'"');
        push_id(text, network, number);
        match &node.role {
            Role::State { class } => {
                let class = digits.format(*class);
                push_all(text, ["\" [class=\"class-", class, "\", scc=", class]);
            }
            Role::Reached { distance, paths } => {
                push_all(text, ["\" [distance=", digits.format(*distance), ", paths=\"", paths, "\""]);
            }
        }
        if network.placing == Placing::Pinned {
            push_all(text, [", pos=\"", x.format(node.position.0), ",", y.format(node.position.1), "\", pin=true"]);
        }
        if let Some(label) = &node.label {
            push_all(text, [", label=\"", &quoted_label(label), "\""]);
        }
        push_all(text, [&styles[usize::from(node.style)]]);
    }
}

fn write_clusters(network: &Network<'_>, out: &mut dyn Write) -> io::Result<()> {
    let mut classes: BTreeMap<u32, Vec<usize>> = BTreeMap::new();
    for (number, node) in network.nodes.iter().enumerate() {
        if let Role::State { class } = node.role {
            classes.entry(class).or_default().push(number);
        }
    }
    for (class, members) in classes.iter().filter(|(_, members)| members.len() > 1) {
        let colour = network.node_styles[usize::from(network.nodes[members[0]].style)].rim;
        write!(out, r#"subgraph "cluster-{class}" {{ graph [label="", style=rounded, color="{colour}"];"#)?;
        members.iter().try_for_each(|&member| write!(out, r#" "{}";"#, network.id(member)))?;
        writeln!(out, " }}")?;
    }
    Ok(())
}

/// Which probabilities are written beside a link.
#[derive(Clone, Copy, PartialEq)]
enum Label {
    None,
    /// A hidden link among labelled ones gets an empty label, since words would take room.
    Empty,
    Single,
    /// The opposite link, which shares the line, has this other probability.
    WithOpposite(f64),
}

/// Links are gathered by style, so that a style is stated once for all of them.
fn format_links(network: &Network<'_>, nodes: Range<usize>, text: &mut Vec<u8>) {
    let mut links = Vec::new();
    let mut links_back = Vec::new();
    let mut prefix = Vec::new();
    let mut lines_by_style = Vec::new();
    let mut endings = Vec::new();
    // Unless the placing is `Layered`, a link's text depends on its target only for the id, so links with the same
    // probability and style are formatted together.
    let are_alike = |first: &Link, second: &Link| {
        network.placing != Placing::Layered && first.probability == second.probability && first.style == second.style
    };
    for from in nodes {
        (network.fill_links)(from as u32, &mut links);
        prefix.clear();
        prefix.push(b'"');
        push_id(&mut prefix, network, from);
        push_all(&mut prefix, ["\" -> \""]);
        // The prefix and the endings are padded for `push_start`.
        prefix.extend([0; SHORT_TEXT]);
        for run in links.chunk_by(are_alike) {
            let Link { to, probability, mut style } = run[0];
            // When the placing is `Layered`, only the link from the earlier node of a mutual pair is drawn.
            // `concentrate` would break clusters, and ranking by both links makes so many ranks that Graphviz takes
            // minutes.
            let is_paired = network.placing == Placing::Layered && style.is_mutual;
            style.is_hidden |= is_paired && (to as usize) < from;
            let label = if !network.labelled {
                Label::None
            } else if style.is_hidden {
                Label::Empty
            } else if is_paired {
                (network.fill_links)(to, &mut links_back);
                let back = links_back.iter().find(|link| link.to as usize == from).map(|link| link.probability);
                back.filter(|&back| back != probability).map_or(Label::Single, Label::WithOpposite)
            } else {
                Label::Single
            };
            let lines = text_for(&mut lines_by_style, style, || {
                // The first style's lines go straight into the text, and the rest are copied after them.
                let mut lines = std::mem::take(text);
                push_all(&mut lines, [&link_defaults(network, style)]);
                lines
            });
            let ending = text_for(&mut endings, (probability, label), || {
                [link_ending(network, probability, label).as_bytes(), &[0; SHORT_TEXT]].concat()
            });
            for link in run {
                push_start(lines, &prefix, prefix.len() - SHORT_TEXT);
                push_id(lines, network, link.to as usize);
                push_start(lines, ending, ending.len() - SHORT_TEXT);
            }
        }
    }
    let mut gathered = lines_by_style.into_iter().map(|(_, lines)| lines);
    if let Some(first) = gathered.next() {
        *text = first;
        gathered.for_each(|lines| text.extend_from_slice(&lines));
    }
}

/// Returns the text for `key`, and formats it if the key is new. `known` is a list because its order sets the order
/// of the output, and it holds only a few keys.
fn text_for<K: PartialEq>(known: &mut Vec<(K, Vec<u8>)>, key: K, format: impl FnOnce() -> Vec<u8>) -> &mut Vec<u8> {
    let index = known.iter().position(|(other, _)| *other == key).unwrap_or_else(|| {
        known.push((key, format()));
        known.len() - 1
    });
    &mut known[index].1
}

fn link_defaults(network: &Network<'_>, style: LinkStyle) -> String {
    let is_layered = network.placing == Placing::Layered;
    let line = match style {
        LinkStyle { is_hidden: true, .. } => "invis",
        LinkStyle { is_dashed: true, .. } => "dashed",
        _ => "solid",
    };
    let arrow = if style.is_mutual && !network.labelled {
        "none"
    } else if style.is_mutual && is_layered {
        "both"
    } else {
        "forward"
    };
    let extras = match network.placing {
        Placing::Layered => format!(", constraint={}", !style.is_hidden),
        Placing::ByDistance => format!(", penwidth={}", if style.is_bold { 3 } else { 1 }),
        Placing::Pinned | Placing::Free => String::new(),
    };
    format!("edge [color=\"{}{:02x}\", style={line}, dir={arrow}{extras}];\n", style.colour, style.colour.alpha)
}

fn link_ending(network: &Network<'_>, probability: f64, label: Label) -> String {
    if network.placing == Placing::ByDistance {
        return "\"\n".to_owned();
    }
    let rounded = |probability: f64| (probability * 1e4).round() / 1e4;
    let label = match label {
        Label::None => String::new(),
        Label::Empty => r#", label="""#.to_owned(),
        Label::Single => format!(r#", label="{}""#, rounded(probability)),
        // The link that is drawn sets the ranks, so it runs from left to right.
        Label::WithOpposite(back) => format!(r#", label="{} →\n← {}""#, rounded(probability), rounded(back)),
    };
    format!("\" [probability={probability}{label}]\n")
}
