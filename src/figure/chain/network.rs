//! The chain as a network for Graphviz, with each state pinned on its square.

use std::cell::{LazyCell, RefCell};

use super::diagram::Diagram;
use super::words::{self, ChainWords, KeyItem};
use super::{key, ring};
use crate::analysis::graph::chain::{Outside, Transition};
use crate::analysis::graph::classes::Classes;
use crate::chess::{Case, Coords, Move, Square};
use crate::figure::layout::Vocabulary;
use crate::figure::phrases::CaseNames;
use crate::figure::style::{PagePart, ResolvedLook, Size, Style};
use crate::options::UserText;
use crate::scene::{Font, Heading, KeyLine, Link, Network, Node, Placing, Point, Role};
use crate::text::parse::choice;
use crate::text::prose::{capitalised, grouped};

// These lengths are in points.
const MIN_NODE: f32 = 32.0;
const NODE_PADDING: f32 = 12.0;
const SPACING_STEP: f32 = 12.0;
/// Our font at this size is about as wide as Graphviz's labels.
const LABEL_SIZE: Size = Size(13.0);
/// Graphviz breaks no lines, so the heading is broken at this width beforehand.
const MAX_LINE_WIDTH: f32 = 560.0;

// These are distances from one node to the next, in widths of a node.
const DEFAULT_SPACING: f32 = 2.0;
const LABELLED_SPACING: f32 = 4.5;

// These are multiples of the distance from one node to the next.
const RING_RADIUS_PER_NODE: f32 = 0.25;
const MIN_RING_RADIUS: f32 = 0.6;

/// How Graphviz is to place a chain's states.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Layout {
    /// Each state stands on its square.
    Pinned,
    /// The states stand in ranks from left to right.
    Layered,
    /// The states stand wherever the engine that is run puts them.
    Free,
}

choice!(Layout, "layout": Pinned = "pinned", Layered = "layered", Free = "free");

/// How a chain is to be drawn.
#[derive(Debug, Clone, Copy)]
pub(crate) struct GraphOptions {
    pub condense: bool,
    pub probabilities: bool,
    pub layout: Layout,
}

pub(crate) fn draw<'a>(
    look: &ResolvedLook,
    case: &'a Case,
    classes: &'a Classes,
    options: GraphOptions,
) -> Network<'a> {
    let diagram = Diagram::new(&look.theme, classes, options.condense);
    let shows_wraps = options.layout == Layout::Pinned && diagram.is_square_per_node() && has_wrapping_arc(case);
    let vocabulary = Vocabulary::new(look);
    let labels = SpecialLabels::new(&diagram, &vocabulary);
    // The first text to be shaped takes as long as naming many thousands of nodes, so the two run in parallel.
    let ((mut nodes, ids), (heading, warnings)) = rayon::join(
        || nodes(look, case, &diagram, options, &labels),
        || {
            // A vocabulary cannot be shared between threads, so it moves into this closure.
            let vocabulary = vocabulary;
            (heading(look, case, &diagram, shows_wraps, &vocabulary), vocabulary.warnings())
        },
    );
    let node_size = node_size(look, &nodes, &ids);
    set_positions(look, &diagram, options, node_size, &mut nodes);

    let node_styles = diagram.styles.clone();
    let moves = case.knight().move_list();
    let fill_links = move |from: u32, links: &mut Vec<Link>| {
        thread_local! {
            static ARCS: RefCell<Vec<Transition>> = const { RefCell::new(Vec::new()) };
        }
        ARCS.with_borrow_mut(|arcs| diagram.links(from, arcs, links));
        for link in links.iter_mut().filter(|_| shows_wraps || options.probabilities) {
            // A hidden loop is shown among probabilities, so that each node's add up to 1.
            link.style.is_hidden &= !options.probabilities;
            if shows_wraps && let (Some(from), Some(to)) = (diagram.nodes.square(from), diagram.nodes.square(link.to)) {
                link.style.is_dashed = !is_direct(&moves, from, to);
            }
        }
    };
    Network {
        heading,
        background: look.theme.page_colour(),
        ink: look.theme.ink,
        muted: look.theme.muted,
        placing: match options.layout {
            Layout::Pinned => Placing::Pinned,
            Layout::Layered => Placing::Layered,
            Layout::Free => Placing::Free,
        },
        labelled: options.probabilities,
        node_size,
        nodes,
        ids,
        node_styles,
        fill_links: Box::new(fill_links),
        warnings,
    }
}

/// Returns whether a move leads from one square to the other without crossing a joined edge.
fn is_direct(moves: &[Move], from: Square, to: Square) -> bool {
    moves.contains(&Move { dx: to.x - from.x, dy: to.y - from.y })
}

/// On a very small torus, every square that a wrapped move reaches is also reached directly.
fn has_wrapping_arc(case: &Case) -> bool {
    let moves = case.knight().move_list();
    let wraps_from = |from: Square| {
        let mut landings = moves.iter().map(|&step| case.board().step(from, step));
        landings.any(|to| case.contains(to) && !is_direct(&moves, from, to))
    };
    case.board().wraps_x() && case.squares().any(wraps_from)
}

/// States that symmetry merges stand on a ring, since on their squares the arcs would run through nodes and the labels
/// would collide.
fn is_on_ring(diagram: &Diagram<'_>, options: GraphOptions) -> bool {
    ring::suits(diagram) && options.probabilities
}

/// The words on a merged node (`squares` or `states`) and on the sink, if the chain has such nodes.
struct SpecialLabels {
    members: Option<String>,
    sink: Option<String>,
}

impl SpecialLabels {
    fn new(diagram: &Diagram<'_>, vocabulary: &Vocabulary<'_>) -> Self {
        let facts = &diagram.facts;
        let has_merged_nodes = diagram.nodes.is_condensed() && facts.classes.count() < facts.classes.states();
        Self {
            members: has_merged_nodes.then(|| vocabulary.label(&format!("{}s", words::unit(facts)))),
            sink: (facts.chain.outside() == Outside::Sink).then(|| vocabulary.label(words::SINK)),
        }
    }
}

/// Returns the nodes, which have no positions yet, and the text of their ids.
fn nodes(
    look: &ResolvedLook,
    case: &Case,
    diagram: &Diagram<'_>,
    options: GraphOptions,
    labels: &SpecialLabels,
) -> (Vec<Node>, String) {
    let facts = &diagram.facts;
    let naming = &look.naming(case);
    let is_on_square = options.layout == Layout::Pinned && !is_on_ring(diagram, options);
    // Graphviz shows a node's id, which is its x,y counted from 0, unless the node has a label.
    let name_differs_from_id =
        diagram.nodes.is_condensed() || look.coords.is_some_and(|coords| coords != Coords::FromZero);
    let label = |number: u32| {
        let size = facts.classes.class(diagram.nodes.class(number)).size();
        match (&labels.members, &labels.sink) {
            (Some(members), _) if size > 1 => Some(format!("{}\n{members}", grouped(size as u64))),
            (_, Some(sink)) if number == diagram.nodes.count() - 1 => Some(sink.clone()),
            _ if !diagram.has_natural_name(number, naming) => {
                // A square beyond the board is blank if its position identifies it, and otherwise shows its x,y.
                let square = diagram.nodes.square(number).filter(|_| !is_on_square);
                Some(square.map_or_else(String::new, |square| square.to_string()))
            }
            _ => (name_differs_from_id || diagram.has_own_name(number, naming)).then(|| diagram.name(number, naming)),
        }
    };
    let mut ids = String::new();
    let node = |number: u32| {
        let id_start = ids.len();
        diagram.nodes.push_id(number, &mut ids);
        let class = diagram.nodes.class(number);
        let label = label(number).map(String::into_boxed_str);
        Node {
            id: id_start..ids.len(),
            label,
            role: Role::State { class },
            position: (0, 0),
            style: diagram.style_index(class),
        }
    };
    let nodes = (0..diagram.nodes.count()).map(node).collect();
    (nodes, ids)
}

fn label_font(look: &ResolvedLook) -> Font<'_> {
    Style { unit: 1.0, ..Style::new(look) }.regular(LABEL_SIZE)
}

/// Returns a node width that fits the label line with the most letters.
pub(crate) fn node_size(look: &ResolvedLook, nodes: &[Node], ids: &str) -> f32 {
    let mut longest = (0, "");
    for node in nodes {
        let line = match &node.label {
            Some(label) => label.lines().map(|line| (line.chars().count(), line)).max_by_key(|&(letters, _)| letters),
            None => Some((node.id.len(), &ids[node.id.clone()])),
        };
        longest = line.filter(|&(letters, _)| letters >= longest.0).unwrap_or(longest);
    }
    (label_font(look).width(longest.1) + NODE_PADDING).max(MIN_NODE)
}

fn set_positions(
    look: &ResolvedLook,
    diagram: &Diagram<'_>,
    options: GraphOptions,
    node_size: f32,
    nodes: &mut [Node],
) {
    let chain = diagram.facts.chain;
    let squares = (0..diagram.nodes.count()).map(|node| diagram.nodes.square(node));
    let sink = LazyCell::new(|| diagram.nodes.place_for_sink(squares.clone().flatten()));
    let nodes_apart = if options.probabilities { LABELLED_SPACING } else { DEFAULT_SPACING };
    let default_spacing = (node_size * nodes_apart / SPACING_STEP).ceil() * SPACING_STEP;
    let spacing = i64::from(look.cell.unwrap_or(default_spacing as u32));
    let count = nodes.len() as f32;

    let ring_radius = spacing as f32 * (count * RING_RADIUS_PER_NODE).max(MIN_RING_RADIUS);
    let on_axis = |coordinate: i64, side: u32, is_mirrored: bool| {
        spacing * if is_mirrored { i64::from(side) - 1 - coordinate } else { coordinate }
    };
    for (number, (node, square)) in nodes.iter_mut().zip(squares.clone()).enumerate() {
        node.position = if is_on_ring(diagram, options) {
            let around = Point::on_dial(number as f32 / count) * ring_radius;
            (around.x as i64, -around.y as i64)
        } else {
            let Square { x, y } = square.unwrap_or_else(|| *sink);
            (on_axis(x, chain.board().width(), look.flip), on_axis(y, chain.board().height(), look.ranks_run_down()))
        };
    }
}

fn heading(
    look: &ResolvedLook,
    case: &Case,
    diagram: &Diagram<'_>,
    shows_wraps: bool,
    vocabulary: &Vocabulary<'_>,
) -> Heading {
    let words = ChainWords {
        case_names: CaseNames::new(look, std::slice::from_ref(case), false),
        class_facts: vec![&diagram.facts],
        is_condensed: diagram.nodes.is_condensed(),
    };
    let notes = words.reason().into_iter().chain(shows_wraps.then(|| words::DASHED.to_owned())).collect();
    let key_line = |item: KeyItem| KeyLine {
        styles: key::samples(&[diagram], &item),
        label: [item.count.unwrap_or_default(), vocabulary.label(&item.label)].join(" ").trim().to_owned(),
        detail: vocabulary.label(&item.detail),
    };
    let headings = [capitalised(&words.title(case, &diagram.facts)), words.subtitle(&diagram.facts)];
    shown_heading(look, headings, words.key(case, &diagram.facts).into_iter().map(key_line), notes)
}

/// Returns the default words or the author's, less those that are hidden. `--bare` is for pictures, so it hides nothing
/// here.
pub(crate) fn shown_heading(
    look: &ResolvedLook,
    [title, subtitle]: [String; 2],
    key: impl Iterator<Item = KeyLine>,
    notes: Vec<String>,
) -> Heading {
    let font = label_font(look);
    let shows = |part: PagePart| !look.hide.contains(&part);
    let chosen = |part: PagePart, authors: &Option<UserText>, default: String| {
        Some(authors.as_deref().map_or(default, str::to_owned)).filter(|words| shows(part) && !words.is_empty())
    };
    let notes = if look.notes.is_empty() { notes } else { look.notes.iter().map(ToString::to_string).collect() };
    let lines = |words: &String| font.balanced(words, MAX_LINE_WIDTH);
    Heading {
        title: chosen(PagePart::Title, &look.title, title),
        subtitle: chosen(PagePart::Subtitle, &look.subtitle, subtitle).iter().flat_map(lines).collect(),
        key: if shows(PagePart::Legend) { key.collect() } else { Vec::new() },
        notes: notes.iter().filter(|_| shows(PagePart::Notes)).flat_map(lines).collect(),
    }
}
