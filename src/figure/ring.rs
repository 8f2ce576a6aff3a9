//! A small merged chain drawn on a ring, where no arc passes through a node and each has its probability.

use super::diagram::Diagram;
use super::labeller::Labeller;
use super::legend::{Legend, Symbol};
use super::look::{Labels, Look};
use super::page::{Heading, page};
use super::slots::{self, Slot};
use super::sprite;
use super::view::trim;
use crate::scene::{Align, Font, Mark, Point, Rect, Scene};

const MOST_NODES: u32 = 16;
const NODE_RADIUS: f32 = 21.0;

/// From the ring to the edge of its panel, which is room for a loop and its label.
const BORDER: f32 = 66.0;

pub(super) fn suits(diagram: &Diagram<'_>) -> bool {
    diagram.classes.chain().is_folded() && diagram.nodes() <= MOST_NODES
}

fn radius(diagram: &Diagram<'_>) -> f32 {
    if diagram.nodes() == 1 { 0.0 } else { (diagram.nodes() as f32 * 24.0).max(90.0) }
}

/// `panels` has each diagram's caption and its place in a table.
pub(super) fn draw(look: &Look, heading: &Heading, diagrams: &[Diagram<'_>], panels: Vec<(String, Option<(u32, u32)>)>, mut legend: Legend) -> Scene<'static> {
    let side = |diagram: &Diagram<'_>| 2.0 * (radius(diagram) + BORDER);
    let slot = |(diagram, (caption, leap)): (&Diagram<'_>, (String, _))| {
        Slot { caption, notes: vec![diagram.counts()], size: Point::new(1.0, 1.0) * side(diagram), inset: 0.0, leap }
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
        scene.marks.extend(marks(look, diagram, Rect::new(place.corner.x, place.corner.y, side(diagram), side(diagram)), shows_chances));
    }
    scene
}

fn marks(look: &Look, diagram: &Diagram<'_>, area: Rect, shows_chances: bool) -> Vec<Mark<'static>> {
    // The last node, which is the sink if there is one, stands at the bottom.
    let outward = |node: u32| Point::on_dial(0.5 + (node + 1) as f32 / diagram.nodes() as f32);
    let centre = |node: u32| area.centre() + outward(node) * radius(diagram);
    let (mut falls, mut lines, mut nodes) = (Vec::new(), Vec::new(), Vec::new());
    let mut labeller = Labeller::new(&look.theme, area);
    (0..diagram.nodes()).for_each(|node| labeller.reserve(Rect::around(centre(node), 1.7 * NODE_RADIUS)));
    let (mut arcs, mut links) = (Vec::new(), Vec::new());
    for node in 0..diagram.nodes() {
        diagram.links(node, &mut arcs, &mut links);
        for link in links.iter().filter(|link| !link.style.is_hidden) {
            let (colour, mut line) = (link.style.colour, [[centre(node), centre(link.to)]]);
            trim(&mut line, NODE_RADIUS, NODE_RADIUS + 3.0 * f32::from(u8::from(!link.style.is_mutual)));
            let [[from, to]] = line;
            if link.to == node {
                lines.push(Mark::ring(centre(node) + outward(node) * (NODE_RADIUS + 7.0), 13.0, 1.6, colour));
                line = [[1.0, 2.0].map(|times| centre(node) + outward(node) * (times * (NODE_RADIUS + 19.0)))];
            } else if !link.style.is_mutual {
                falls.extend([Mark::line(from, to, 1.1, colour), sprite::arrowhead(to, to - from, 8.0, colour)]);
            } else if node < link.to {
                lines.push(Mark::line(from, to, 1.6, colour));
            }
            if shows_chances {
                labeller.label(line[0], link.probability);
            }
        }
        let (style, name) = (diagram.style(node), diagram.id(node).replace("class-", "").replace('-', "−"));
        let font = Font::bold((1.7 * NODE_RADIUS / Font::bold(1.0).width(&name)).min(13.0));
        nodes.extend(sprite::node(style, centre(node), NODE_RADIUS));
        nodes.push(font.text(name, centre(node), Align::Centre, style.fill.ink()).into());
    }
    [falls, lines, nodes, labeller.finish()].concat()
}
