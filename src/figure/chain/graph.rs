//! The chain drawn on its board: a node on each square, and arcs that leave and enter by wrapped edges.

use std::sync::Arc;

use super::diagram::Diagram;
use super::network::GraphOptions;
use super::ring;
use crate::analysis::graph::chain::Outside;
use crate::analysis::graph::classes::Classes;
use crate::chess::{Case, Square};
use crate::figure::layout::boards::{Cell, Panel, boards, has_room_for_knights};
use crate::figure::layout::captions::Captions;
use crate::figure::layout::labeller::Labeller;
use crate::figure::layout::legend::{Legend, Symbol};
use crate::figure::layout::page::Heading;
use crate::figure::layout::view::{View, trim};
use crate::figure::style::look::{Labels, Look};
use crate::figure::style::sprite;
use crate::scene::{Align, Colour, Font, Link, Mark, Point, Rect, Scene};

/// The squares drawn round a board for the states outside it.
pub(crate) fn margin(look: &Look, case: &Case, outside: Outside) -> (u32, u32) {
    if look.bare || matches!(outside, Outside::None | Outside::Sink) { (0, 0) } else { case.rim() }
}

pub(crate) fn cell(graph_options: GraphOptions) -> Cell {
    Cell { wanted: if graph_options.probabilities { [20, 124] } else { [20, 56] }, labelled: 56 }
}

pub(crate) fn draw<'a>(
    look: &'a Look,
    cases: &'a [Case],
    classes: &'a [Classes],
    graph_options: GraphOptions,
) -> Scene<'a> {
    let diagrams: Vec<Diagram<'a>> =
        classes.iter().map(|classes| Diagram::new(&look.theme, classes, graph_options.condense)).collect();
    let (captions, first) = (Captions::new(cases, false), &diagrams[0]);
    let heading = Heading { title: first.title().to_owned(), subtitle: captions.with_walk(Some(first.may_fall())) };
    let mut legend = Legend::default();
    for line in diagrams.iter().flat_map(|diagram| diagram.key(diagrams.len() > 1)) {
        if legend.entries.iter().all(|(_, words)| *words != line.words) {
            legend.add(Symbol::Node(line.style), line.words);
        }
    }
    if !look.bare && diagrams.iter().all(ring::suits) {
        let own = cases.iter().map(|case| (captions.own(case), case.knight().plain()));
        return ring::draw(look, &heading, &diagrams, own.collect(), legend);
    }

    let panel = |(case, diagram): (&Case, &Diagram<'_>)| {
        let margin = margin(look, case, diagram.classes.chain().outside());
        Panel { margin, ..Panel::of(case, captions.own(case), vec![diagram.counts()]) }
    };
    let panels: Vec<Panel> = cases.iter().zip(&diagrams).map(panel).collect();
    let has_arcs = has_room_for_knights(look, &panels, cell(graph_options));
    if !has_arcs {
        legend.add(Symbol::Note, "arcs are left out at this size");
    } else if first.may_fall() && cases.iter().any(|case| case.board().has_edge()) {
        legend.add(
            Symbol::Arrow(look.theme.background.mixed(look.theme.muted, 0.6)),
            if first.classes.chain().outside() == Outside::Sink { "a fall, into the one sink" } else { "a fall" },
        );
    }
    if has_arcs && !graph_options.condense {
        legend.add(Symbol::Line(look.theme.categories[0].with_opacity(0.6), None), "a move, both ways");
    }
    if has_arcs && graph_options.probabilities {
        legend.add(Symbol::Note, "Fractions, where they fit, are the chances of leaving the nearer state.");
    }
    let (mut scene, views) = boards(look, &heading, &panels, cell(graph_options), legend);
    for view in &views {
        let diagram = &diagrams[view.panel()];
        scene.marks.push(view.place.notes(vec![diagram.counts()], look.theme.muted));
        if has_arcs {
            let drawing = Drawing { look, view, diagram, radius: (view.cell * 0.29).min(18.0 * view.unit) };
            scene.marks.push(Mark::Group(look.bare.then_some(view.stage), drawing.marks(graph_options.probabilities)));
        } else {
            scene.marks.push(tiles(look, view, diagram));
        }
    }
    scene
}

/// Squares too small for nodes are filled with their classes' colours.
fn tiles<'a>(look: &Look, view: &View, diagram: &Diagram<'a>) -> Mark<'a> {
    let fills = diagram.styles.iter().map(|style| if style.is_square { style.fill } else { style.rim });
    let mut colours: Vec<Colour> = Vec::new();
    let mut index = |colour: Colour| {
        colours.extend((!colours.contains(&colour)).then_some(colour));
        colours.iter().position(|&known| known == colour).unwrap_or(0) as u8
    };
    let (paper, index_of_style) = (index(look.theme.background), fills.map(index).collect::<Vec<u8>>());
    let classes = diagram.classes;
    let index_of_class: Vec<u8> =
        (0..classes.count() as u32).map(|class| index_of_style[usize::from(diagram.style_of_class(class))]).collect();
    let first_x = view.corners().0.x;
    let fill_rank = move |y: i64, row: &mut [u8]| {
        for (entry, x) in row.iter_mut().zip(first_x..) {
            *entry = classes
                .chain()
                .state(Square::new(x, y))
                .map_or(paper, |state| index_of_class[classes.class_of(state) as usize]);
        }
    };
    view.cells(&look.theme, &Arc::from(colours), fill_rank)
}

struct Drawing<'d> {
    look: &'d Look,
    view: &'d View,
    diagram: &'d Diagram<'d>,
    radius: f32,
}

impl Drawing<'_> {
    fn marks(&self, probabilities: bool) -> Vec<Mark<'static>> {
        let (view, diagram, theme) = (self.view, self.diagram, &self.look.theme);
        let squares: Vec<Option<Square>> = (0..diagram.nodes()).map(|node| diagram.square(node)).collect();
        let (mut marks, mut inner, mut nodes) =
            (Vec::from_iter((view.stage != view.area).then(|| view.open_edges(theme))), Vec::new(), Vec::new());
        let mut labeller = Labeller::new(theme, view.stage);
        squares
            .iter()
            .flatten()
            .for_each(|&square| labeller.reserve(Rect::around(view.centre(square), 2.0 * self.radius)));
        let names: Vec<String> =
            (0..diagram.nodes()).map(|node| diagram.id(node).replace("class-", "").replace('-', "−")).collect();
        let font = self.name_font(&names);
        let width = (view.cell / 40.0).clamp(0.6, 1.4 * view.unit);
        let (mut arcs, mut links) = (Vec::new(), Vec::new());
        for (node, from) in (0..).zip(&squares).filter_map(|(node, square)| Some((node, (*square)?))) {
            let (centre, style) = (view.centre(from), diagram.style(node));
            diagram.links(node, &mut arcs, &mut links);
            for link in links.iter().filter(|link| !link.style.is_hidden) {
                let colour = link.style.colour;
                let pieces = match squares[link.to as usize] {
                    Some(to) if link.to != node => self.pieces(from, to, link),
                    // A loop points one way and the sink's stub the other, each into a free corner of the square.
                    to => {
                        let heading = self.outward(from) * if to.is_some() { -1.0 } else { 1.0 };
                        let (foot, end) = (centre + heading * self.radius, centre + heading * (view.cell * 0.54));
                        if to.is_some() {
                            inner.push(Mark::ring(foot, self.radius * 0.55, width, colour));
                        } else {
                            nodes.extend(sprite::node(
                                diagram.style(link.to),
                                end + heading * (self.radius * 0.2),
                                self.radius * 0.3,
                            ));
                        }
                        vec![[foot, end]]
                    }
                };
                if link.style.is_mutual && node < link.to {
                    inner.extend(pieces.iter().map(|&[from, to]| Mark::line(from, to, width, colour)));
                } else if !link.style.is_mutual && link.to != node {
                    let layer = if squares[link.to as usize].is_some() { &mut marks } else { &mut nodes };
                    layer.extend(pieces.iter().map(|&[from, to]| Mark::line(from, to, width * 0.8, colour)));
                    layer
                        .extend(pieces.last().map(|&[from, to]| sprite::arrowhead(to, to - from, width * 5.0, colour)));
                }
                if let Some(&piece) = pieces.first().filter(|_| probabilities) {
                    labeller.label(piece, link.probability);
                }
            }
            nodes.extend(sprite::node(style, centre, self.radius));
            nodes.extend(
                font.map(|font| font.text(&names[node as usize], centre, Align::Centre, style.fill.ink()).into()),
            );
        }
        [marks, inner, nodes, labeller.finish()].concat()
    }

    fn name_font(&self, names: &[String]) -> Option<Font> {
        let widest = names.iter().map(|name| Font::regular(1.0).width(name)).fold(0.0, f32::max);
        let size = (1.55 * self.radius / widest).min(self.radius * 0.75);
        let shown =
            self.look.labels == Labels::On || (self.look.labels == Labels::Auto && size >= 8.5 && !self.look.bare);
        shown.then_some(Font::regular(size))
    }

    /// The diagonal that points away from the middle of the board.
    fn outward(&self, square: Square) -> Point {
        let away = self.view.centre(square) - self.view.area.centre();
        Point::new(away.x.signum(), away.y.signum()).unit()
    }

    /// A link's line: along the shortest move that makes it, or straight between merged states.
    fn pieces(&self, from: Square, to: Square, link: &Link) -> Vec<[Point; 2]> {
        let (view, chain) = (self.view, self.diagram.classes.chain());
        let is_plain = !chain.is_folded() && !self.diagram.is_condensed();
        let moves = chain.moves().iter().filter(|&&step| is_plain && view.board.step(from, step) == to);
        let flight = moves.min_by_key(|step| step.dx.abs() + step.dy.abs()).map(|&step| view.flight(from, step));
        let mut pieces = view.pieces(flight.unwrap_or([view.centre(from), view.centre(to)]));
        trim(&mut pieces, self.radius, self.radius * if self.diagram.style(link.to).is_square { 1.1 } else { 1.0 });
        pieces
    }
}
