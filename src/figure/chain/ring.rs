//! A small merged chain drawn on a ring, where no arc passes through a node and each has its probability.

use super::diagram::Diagram;
use crate::figure::layout::labeller::Labeller;
use crate::figure::layout::legend::{Legend, Symbol};
use crate::figure::layout::page::{Heading, page};
use crate::figure::layout::slots::{self, Slot};
use crate::figure::layout::view::trim;
use crate::figure::style::look::{Labels, Look};
use crate::figure::style::sprite;
use crate::scene::{Align, Font, Mark, Point, Rect, Scene};

const MOST_NODES: u32 = 16;
const NODE_RADIUS: f32 = 21.0;

/// From the ring to the edge of its panel, which is room for loops, falls and the sink.
const BORDER: f32 = 96.0;

/// The sink is a band round the ring, so that no fall crosses it.
const BAND: f32 = 20.0;

pub(crate) fn suits(diagram: &Diagram<'_>) -> bool {
    diagram.classes.chain().is_folded() && diagram.nodes() <= MOST_NODES
}

/// The nodes on the ring: all but the sink, which is the last.
fn on_ring(diagram: &Diagram<'_>) -> u32 {
    diagram.nodes() - u32::from(diagram.square(diagram.nodes() - 1).is_none())
}

fn radius(diagram: &Diagram<'_>) -> f32 {
    if on_ring(diagram) == 1 { 0.0 } else { (on_ring(diagram) as f32 * 28.0).max(90.0) }
}

/// `panels` has each diagram's caption and its place in a table.
pub(crate) fn draw(
    look: &Look,
    heading: &Heading,
    diagrams: &[Diagram<'_>],
    panels: Vec<(String, Option<(u32, u32)>)>,
    mut legend: Legend,
) -> Scene<'static> {
    let side = |diagram: &Diagram<'_>| 2.0 * (radius(diagram) + BORDER);
    let slot = |(diagram, (caption, leap)): (&Diagram<'_>, (String, _))| Slot {
        caption,
        notes: vec![diagram.counts()],
        size: Point::new(1.0, 1.0) * side(diagram),
        inset: 0.0,
        leap,
    };
    let slots: Vec<Slot> = diagrams.iter().zip(panels).map(slot).collect();
    let (body, places) = slots::arrange(look, &slots, slots::columns(look, slots.len(), 1.0), 1.0, 0.0);
    let shows_chances = look.labels != Labels::Off;
    if shows_chances {
        legend.add(Symbol::Note, "A fraction is the chance of leaving the nearer state along its line.");
    }
    let (mut scene, corner) = page(look, heading, body, &legend);
    for place in places.into_iter().map(|place| place.moved(corner)) {
        let diagram = &diagrams[place.slot];
        scene.marks.push(place.notes(vec![diagram.counts()], look.theme.muted));
        scene.marks.extend(marks(
            look,
            diagram,
            Rect::new(place.corner.x, place.corner.y, side(diagram), side(diagram)),
            shows_chances,
        ));
    }
    scene
}

fn marks(look: &Look, diagram: &Diagram<'_>, area: Rect, shows_chances: bool) -> Vec<Mark<'static>> {
    let outward = |node: u32, turns: f32| Point::on_dial(node as f32 / on_ring(diagram) as f32 + turns);
    let centre = |node: u32| area.centre() + outward(node, 0.0) * radius(diagram);
    let (mut falls, mut lines, mut nodes) = (Vec::new(), Vec::new(), Vec::new());
    let mut labeller = Labeller::new(&look.theme, area);
    if on_ring(diagram) < diagram.nodes() {
        let (fill, middle) = (diagram.style(on_ring(diagram)).fill, radius(diagram) + BORDER - BAND / 2.0 - 1.0);
        let name = Font::bold(13.0).text("off", area.centre() + Point::new(0.0, middle), Align::Centre, fill.ink());
        nodes.extend([Mark::ring(area.centre(), middle, BAND, fill), name.into()]);
    }
    (0..on_ring(diagram)).for_each(|node| labeller.reserve(Rect::around(centre(node), 1.7 * NODE_RADIUS)));
    let (mut arcs, mut links, mut chances) = (Vec::new(), Vec::new(), Vec::new());
    for node in 0..on_ring(diagram) {
        diagram.links(node, &mut arcs, &mut links);
        for link in links.iter().filter(|link| !link.style.is_hidden) {
            let beyond = centre(node) + outward(node, 0.0) * (BORDER - BAND + NODE_RADIUS);
            let (colour, mut line) = (
                link.style.colour,
                [[centre(node), if link.to < on_ring(diagram) { centre(link.to) } else { beyond }]],
            );
            trim(&mut line, NODE_RADIUS, NODE_RADIUS + if link.style.is_mutual { 0.0 } else { 3.0 });
            let [[from, to]] = line;
            if link.to == node {
                lines.push(Mark::ring(centre(node) + outward(node, 0.14) * (NODE_RADIUS + 7.0), 13.0, 1.6, colour));
                line = [[1.0, 2.0].map(|times| centre(node) + outward(node, 0.14) * (times * (NODE_RADIUS + 12.0)))];
            } else if !link.style.is_mutual {
                falls.extend([Mark::line(from, to, 1.1, colour), sprite::arrowhead(to, to - from, 8.0, colour)]);
            } else if node < link.to {
                lines.push(Mark::line(from, to, 1.6, colour));
                labeller.avoid([from, to]);
            }
            chances.extend(shows_chances.then_some((line[0], link.probability)));
        }
        let (style, name) = (diagram.style(node), diagram.id(node).replace("class-", "").replace('-', "−"));
        let font = Font::bold((1.7 * NODE_RADIUS / Font::bold(1.0).width(&name)).min(13.0));
        nodes.extend(sprite::node(style, centre(node), NODE_RADIUS));
        nodes.push(font.text(name, centre(node), Align::Centre, style.fill.ink()).into());
    }
    chances.into_iter().for_each(|(line, chance)| labeller.label(line, chance));
    [falls, lines, nodes, labeller.finish()].concat()
}
