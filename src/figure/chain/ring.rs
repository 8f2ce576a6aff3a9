//! A small merged chain drawn on a ring, where no arc passes through a node and each has its probability.

use super::diagram::Diagram;
use super::labeller::Labeller;
use crate::chess::Naming;
use crate::figure::layout::{Body, trim};
use crate::figure::style::{Labels, Size, Style, sizes, sprite};
use crate::scene::{Align, Font, Link, Mark, Point, Rect};

const MAX_NODES: u32 = 16;

/// Each limit on a panel's side is a base size and an extra size per node.
const MIN_SIDE: [Size; 2] = [Size(150.0), Size(9.0)];
const MAX_SIDE: [Size; 2] = [Size(220.0), Size(44.0)];

// These are shares of the panel's side.
const NODE_RADIUS: f32 = 0.045;
/// The gap between the ring and the sink leaves room for loops and falls.
const BORDER: f32 = 0.125;

// These are multiples of a node's radius.
const NAME_WIDTH: f32 = 1.55;
const MIN_BORDER: f32 = 2.4;
const HALO_RADIUS: f32 = 1.4;
const LOOP_RADIUS: f32 = 0.6;
/// A loop's centre and the end of the room for its label lie this far from its node.
const LOOP_LINE: [f32; 2] = [1.2, 3.0];

const NODE_RADIUS_RANGE: [Size; 2] = [Size(13.0), Size(21.0)];
/// The sink is a band round the ring, so that no fall has to cross the ring.
const BAND_WIDTH: Size = Size(26.0);
const LINE_WIDTH: Size = Size(1.5);

/// A loop points this share of a full turn away from straight out, to keep clear of a fall's arrow.
const LOOP_TURNS: f32 = 0.16;

pub(super) fn suits(diagram: &Diagram<'_>) -> bool {
    diagram.facts.chain.is_folded() && diagram.nodes.count() <= MAX_NODES
}

pub(super) fn body(diagram: &Diagram<'_>) -> Body {
    let side = |[base, per_node]: [Size; 2]| Size(base.0 + per_node.0 * diagram.nodes.count() as f32);
    Body::Square { min_side: side(MIN_SIDE), max_side: side(MAX_SIDE) }
}

pub(super) struct Ring<'d> {
    style: Style<'d>,
    diagram: &'d Diagram<'d>,
    naming: Naming,
    area: Rect,
    /// The number of nodes on the ring. That is all but the sink, which comes last.
    count: u32,
    ring_radius: f32,
    node_radius: f32,
    /// The radius of the disc inside the sink's band.
    disc_radius: f32,
    name_font: Font<'d>,
}

impl<'d> Ring<'d> {
    pub fn new(style: Style<'d>, diagram: &'d Diagram<'d>, naming: Naming, area: Rect) -> Self {
        let side = area.width();
        let count = diagram.count_without_sink();
        let has_sink = count < diagram.nodes.count();
        let [min, max] = NODE_RADIUS_RANGE.map(|radius| style.length(radius));
        let name_width = |node: u32| style.semibold(sizes::MIN_TEXT).width(&diagram.name(node, &naming));
        let widest = (0..count).map(name_width).fold(0.0, f32::max);
        let node_radius = (side * NODE_RADIUS).clamp(min, max).max(widest / NAME_WIDTH);
        let disc_radius = side / 2.0 - if has_sink { style.length(BAND_WIDTH) } else { 0.0 };
        let ring_radius = if count == 1 { 0.0 } else { disc_radius - (side * BORDER).max(MIN_BORDER * node_radius) };
        let fitting = style.length(sizes::MIN_TEXT) * NAME_WIDTH * node_radius / widest;
        let name_font =
            style.semibold(sizes::TEXT).sized(fitting.clamp(style.length(sizes::MIN_TEXT), style.length(sizes::TEXT)));
        Self { style, diagram, naming, area, count, ring_radius, node_radius, disc_radius, name_font }
    }

    pub fn marks(&self, sink_name: &str) -> Vec<Mark<'static>> {
        let mut marks = self.background(sink_name);
        let mut labeller = Labeller::new(self.style, self.area);
        let mut chances = Vec::new();
        for node in 0..self.count {
            labeller.reserve(Rect::around(self.centre(node), 2.0 * self.node_radius));
            for link in self.diagram.visible_links(node) {
                let line = self.line(node, &link);
                marks.extend(self.link(node, &link, line));
                if link.style.is_mutual && node < link.to {
                    labeller.avoid(line);
                }
                chances.push((node, link, line));
            }
        }
        marks.extend((0..self.count).flat_map(|node| self.node(node)));
        for (node, link, line) in chances.into_iter().filter(|_| self.style.look.labels != Labels::Off) {
            if link.to == self.count {
                // A fall's arrow may be too short to bear a label.
                let on_band = line[1] + self.outward(node, 0.0) * (self.style.length(BAND_WIDTH) / 2.0);
                labeller.label_at(on_band, link.probability);
            } else {
                labeller.label(line, link.probability);
            }
        }
        marks.extend(labeller.finish());
        marks
    }

    /// Returns the direction from the centre to a node, rotated by `turns`. The bottom is kept for the sink's name.
    fn outward(&self, node: u32, turns: f32) -> Point {
        let offset = if self.count.is_multiple_of(2) { 0.5 } else { 0.0 };
        Point::on_dial((node as f32 + offset) / self.count as f32 + turns)
    }

    fn centre(&self, node: u32) -> Point {
        self.area.centre() + self.outward(node, 0.0) * self.ring_radius
    }

    /// Draws the sink's band and the classes' shading: one disc if the ring is one class, and otherwise a halo for each
    /// node.
    fn background(&self, sink_name: &str) -> Vec<Mark<'static>> {
        let theme = self.style.theme;
        let middle = self.area.centre();
        let mut marks = Vec::new();
        if (0..self.count).all(|node| self.diagram.nodes.class(node) == 0) {
            let radius = self.disc_radius - 2.0 * self.style.length(sizes::LINE);
            marks.push(Mark::disc(middle, radius, theme.tint(self.diagram.style(0).rim)));
        } else {
            let halo = |node: u32| {
                Mark::disc(self.centre(node), self.node_radius * HALO_RADIUS, theme.tint(self.diagram.style(node).rim))
            };
            let is_on_board =
                |&node: &u32| self.diagram.nodes.class(node) < self.diagram.facts.classes_on_board() as u32;
            marks.extend((0..self.count).filter(is_on_board).map(halo));
        }
        if self.count < self.diagram.nodes.count() {
            let sink = self.diagram.style(self.count);
            let band = self.style.length(BAND_WIDTH);
            let radius = self.disc_radius + band / 2.0;
            marks.push(Mark::ring(middle, radius, band, sink.fill));
            let font = self.style.semibold(sizes::SMALL);
            let anchor = middle + Point::new(0.0, radius);
            marks.push(font.text(sink_name, anchor, Align::Centre, sink.rim.legible_on(sink.fill)).into());
        }
        marks
    }

    /// Returns the line of a link. For a loop it is the line on which its label may stand.
    fn line(&self, node: u32, link: &Link) -> [Point; 2] {
        let from = self.centre(node);
        if link.to == node {
            return LOOP_LINE.map(|radii| from + self.outward(node, LOOP_TURNS) * (radii * self.node_radius));
        }
        let is_sink = link.to == self.count;
        let to = if is_sink {
            self.area.centre() + self.outward(node, 0.0) * self.disc_radius
        } else {
            self.centre(link.to)
        };
        let mut line = [[from, to]];
        let gap = if link.style.is_mutual { 0.0 } else { self.style.length(sizes::BOLD_LINE) };
        trim(&mut line, self.node_radius, if is_sink { 0.0 } else { self.node_radius + gap });
        line[0]
    }

    fn link(&self, node: u32, link: &Link, line: [Point; 2]) -> Vec<Mark<'static>> {
        let width = self.style.length(LINE_WIDTH);
        let colour = link.style.colour;
        if link.to == node {
            vec![Mark::ring(line[0], self.node_radius * LOOP_RADIUS, width, colour)]
        } else if !link.style.is_mutual {
            sprite::arrow(line, width, self.style.length(sizes::ARROWHEAD), colour.with_opacity(1.0))
        } else {
            Vec::from_iter((node < link.to).then(|| Mark::line(line[0], line[1], width, colour)))
        }
    }

    fn node(&self, node: u32) -> Vec<Mark<'static>> {
        let style = self.diagram.style(node);
        let name = self.diagram.name(node, &self.naming);

        let mut marks = sprite::node(style, self.centre(node), self.node_radius);
        marks.push(
            self.name_font.text(name, self.centre(node), Align::Centre, self.style.theme.ink_on(style.fill)).into(),
        );
        marks
    }
}
