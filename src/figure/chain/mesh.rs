//! The chain over its board: a node on each square, a faint mesh of arcs, and one square's moves picked out.

use std::collections::BTreeMap;

use super::diagram::{Diagram, fall_colour};
use super::labeller::Labeller;
use crate::analysis::facts::classes::ClassKind;
use crate::chess::{Move, Naming, Region, Square};
use crate::figure::layout::{View, trim};
use crate::figure::style::{Labels, PagePart, ResolvedLook, Size, Style, sizes, sprite};
use crate::scene::{Align, Colour, Font, Link, Mark, NodeStyle, Point, Rect};

// These are shares of a square's side.
const DOT_RADIUS: f32 = 0.12;
const GROUP_DOT_RADIUS: f32 = 0.18;
const NAMED_RADIUS: f32 = 0.33;
const KNIGHT_RADIUS: f32 = 0.36;
const MESH_WIDTH: f32 = 0.02;
const SPARSE_WIDTH: f32 = 0.032;
const EXAMPLE_WIDTH: f32 = 0.045;

const MIN_RADIUS: Size = Size(2.5);
const MAX_RADIUS: Size = Size(21.0);
const MAX_NUMBERED_RADIUS: Size = Size(13.0);
const KNIGHT_RADIUS_RANGE: [Size; 2] = [Size(8.0), Size(26.0)];
const THINNEST_LINE: Size = Size(0.6);
const MIN_GROUP_LINE: Size = Size(0.9);
const THICKEST_FAINT_LINE: Size = Size(1.3);
/// Smaller squares have no room for the chances of the moves that are picked out.
const CELL_FOR_CHANCES: Size = Size(44.0);

/// This is the opacity for a knight with eight moves. The mesh fades as there are more.
pub(super) const MESH_OPACITY: f32 = 0.36;
/// A chain with at most this many nodes, of a knight with at most eight moves, has wider lines. If no moves are picked
/// out they are stronger too, since they are all it shows.
const MAX_SPARSE_NODES: u32 = 20;
pub(super) const SPARSE_OPACITY: f32 = 0.8;
/// A group that is drawn by itself has fainter lines if its squares, times [`Mesh::crowding`], are more than this.
const MAX_BOLD_GROUP: f32 = 24.0;
/// A close-up draws the lines of nodes this many squares beyond it at most.
const MAX_OVERHANG: u32 = 12;
const ORDINARY_MOVES: f32 = 8.0;
/// The search for a bold arrow's label begins this share of the way along it.
const EXAMPLE_LABEL_SHARE: f32 = 0.3;
/// An arrowhead is this many times as long as its line is wide.
const HEAD_PER_WIDTH: f32 = 4.6;
/// A name's width and height are at most these multiples of its node's radius.
const NAME_WIDTH: f32 = 1.65;
const NAME_HEIGHT: f32 = 1.1;

/// Draws a node without a name. It is always solid, being too small to be hollow.
pub(super) fn dot(style: NodeStyle, centre: Point, radius: f32) -> Vec<Mark<'static>> {
    const SQUARE_SHARE: f32 = 0.9;
    let radius = if style.is_square { radius * SQUARE_SHARE } else { radius };
    sprite::node(NodeStyle { fill: style.rim, ..style }, centre, radius)
}

/// One line of a link, from centre to centre. It is in pieces if it crosses a joined edge.
struct Line {
    link: Link,
    pieces: Vec<[Point; 2]>,
}

/// The emphasis decides which nodes and lines are drawn.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Emphasis {
    Even,
    /// The squares off the board are shaded, so they need no nodes, and no faint lines lead there.
    OnBoard,
    /// Every node is drawn, but only the lines of this class.
    MovesOf(u32),
    /// Only this class is drawn.
    Only(u32),
}

impl Emphasis {
    /// Returns the class that is singled out, if there is one.
    pub fn group(self) -> Option<u32> {
        match self {
            Self::MovesOf(class) | Self::Only(class) => Some(class),
            Self::Even | Self::OnBoard => None,
        }
    }
}

pub(super) struct Mesh<'d> {
    view: &'d View<'d>,
    diagram: &'d Diagram<'d>,
    emphasis: Emphasis,
    /// The nodes in or near the view, with their squares.
    squares: BTreeMap<u32, Square>,
    /// The node whose moves are picked out.
    example: Option<u32>,
    names: BTreeMap<u32, String>,
    name_font: Option<Font<'d>>,
    named_radius: f32,
    /// The moves of a route that is picked out, each with the square that it leaves.
    route: &'d [(Square, Move)],
    /// Lines that leave the view are left out.
    is_cropped: bool,
}

/// Lists the nodes that stand on squares. A close-up needs only those whose lines may cross it.
fn nodes_near(view: &View<'_>, diagram: &Diagram<'_>) -> BTreeMap<u32, Square> {
    if !view.is_close_up() || !diagram.is_square_per_node() {
        return (0..diagram.nodes.count()).map_while(|node| Some((node, diagram.nodes.square(node)?))).collect();
    }
    let chain = diagram.facts.chain;
    // Every move has a twin with its legs swapped, so the longest along x is the longest along y too.
    let longest = chain.moves().iter().map(|step| step.dx.abs()).max().unwrap_or(0).min(MAX_OVERHANG.into());
    let Region { low, high } = view.shown();
    let near = Region::between([
        Square::new(low.x - longest, low.y - longest),
        Square::new(high.x + longest, high.y + longest),
    ]);
    let nodes = near.squares().filter_map(|square| chain.state(view.board.wrap(square)));
    nodes.filter_map(|node| Some((node, diagram.nodes.square(node)?))).collect()
}

impl<'d> Mesh<'d> {
    pub fn new(view: &'d View<'d>, diagram: &'d Diagram<'d>, example: Option<Square>, emphasis: Emphasis) -> Self {
        let squares = nodes_near(view, diagram);
        let names = node_names(view.style.look, diagram, &view.naming, squares.keys().copied());
        let named_radius = named_radius(view.style, view.cell);
        let name_font = name_font(view.style, &names, named_radius);
        let example = example.map(|square| diagram.facts.chain.board_state(square));
        let example = example.filter(|node| squares.contains_key(node));
        Self {
            view,
            diagram,
            emphasis,
            squares,
            example,
            names,
            name_font,
            named_radius,
            route: &[],
            is_cropped: false,
        }
    }

    pub fn without_names(self) -> Self {
        Self { name_font: None, ..self }
    }

    /// Leaves out the nodes beyond a close-up, and their lines.
    pub fn cropped(mut self) -> Self {
        let shown = self.view.shown();
        self.squares.retain(|_, &mut square| shown.contains(square));
        Self { is_cropped: true, ..self }
    }

    pub fn with_route(self, route: &'d [(Square, Move)]) -> Self {
        Self { route, ..self }
    }

    /// Writes a number in each node that has one above 0, in place of its name.
    pub fn number(&mut self, number: impl Fn(Square) -> Option<u32>) {
        let name = |(&node, &square): (&u32, &Square)| Some((node, number(square).filter(|&n| n > 0)?.to_string()));
        self.names = self.squares.iter().filter_map(name).collect();
        self.named_radius = self.named_radius.min(self.view.style.length(MAX_NUMBERED_RADIUS));
        self.name_font = name_font(self.view.style, &self.names, self.named_radius);
    }

    pub fn knight_radius(&self) -> f32 {
        let [min, max] = KNIGHT_RADIUS_RANGE.map(|radius| self.view.style.length(radius));
        (self.view.cell * KNIGHT_RADIUS).clamp(min, max)
    }

    /// Returns the square of any node but the sink.
    fn square(&self, node: u32) -> Option<Square> {
        self.squares.get(&node).copied().or_else(|| self.diagram.nodes.square(node))
    }

    fn is_off_board(&self, node: u32) -> bool {
        matches!(self.diagram.kind(node), ClassKind::Exit | ClassKind::Unreached)
    }

    fn is_in_group(&self, node: u32) -> bool {
        self.emphasis.group() == Some(self.diagram.nodes.class(node))
    }

    fn shows_node(&self, node: u32) -> bool {
        match self.emphasis {
            Emphasis::Even | Emphasis::MovesOf(_) => true,
            Emphasis::OnBoard => !self.is_off_board(node) || self.name_font_of(node).is_some(),
            Emphasis::Only(_) => self.is_in_group(node),
        }
    }

    /// Draws a ring round the node on a square, close enough to keep clear of the lines that pass.
    pub fn ring(&self, square: Square) -> Mark<'static> {
        const GAP: Size = Size(9.0);
        const MAX_SHARE: f32 = 0.42;
        let view = self.view;
        let accent = view.style.theme.accent;
        let node = self.squares.iter().find(|&(_, &other)| other == square);
        let radius = node.map(|(&node, _)| self.clearance(node) + view.style.length(GAP));
        match radius.filter(|&radius| radius < view.cell * MAX_SHARE) {
            Some(radius) => Mark::Group(None, sprite::ring(view.style, view.centre(square), radius, accent)),
            None => view.ring(square, accent),
        }
    }

    pub fn marks(&self, labels_every_arc: bool) -> Vec<Mark<'static>> {
        let nodes = self.squares.keys().copied();
        let with_lines = nodes.clone().filter(|&node| self.emphasis.group().is_none() || self.is_in_group(node));
        let mut marks: Vec<Mark<'static>> = with_lines.flat_map(|node| self.faint_lines(node)).collect();
        marks.extend(self.route.iter().flat_map(|&leap| self.route_arrow(leap)));
        marks.extend(nodes.clone().filter(|&node| self.shows_node(node)).flat_map(|node| self.node(node)));
        marks.extend(self.example.into_iter().flat_map(|node| self.bold_moves(node)));

        let style = self.view.style;
        let has_room = self.view.cell >= style.length(CELL_FOR_CHANCES) && self.crowding() <= 1.0;
        let labels_example = style.look.labels != Labels::Off && has_room;
        if labels_every_arc {
            marks.extend(self.chance_labels(nodes));
        } else if labels_example {
            marks.extend(self.chance_labels(self.example.into_iter()));
        }
        marks
    }

    /// Returns the knight's number of moves, as a multiple of the ordinary knight's.
    fn crowding(&self) -> f32 {
        self.diagram.facts.chain.moves().len() as f32 / ORDINARY_MOVES
    }

    fn centre(&self, node: u32) -> Point {
        self.square(node).map_or(self.view.area.centre(), |square| self.view.centre(square))
    }

    fn name_font_of(&self, node: u32) -> Option<Font<'d>> {
        self.name_font.filter(|_| Some(node) != self.example && self.names.contains_key(&node))
    }

    fn radius(&self, node: u32) -> f32 {
        let share = if self.is_in_group(node) { GROUP_DOT_RADIUS } else { DOT_RADIUS };
        let min = self.view.style.length(MIN_RADIUS).min(self.view.cell * NAMED_RADIUS);
        if self.name_font_of(node).is_some() { self.named_radius } else { (self.view.cell * share).max(min) }
    }

    /// Returns how far lines keep from a node's centre. The sink has no node.
    fn clearance(&self, node: u32) -> f32 {
        const CORNER_SHARE: f32 = 1.2;
        if self.square(node).is_none() {
            0.0
        } else if Some(node) == self.example {
            self.knight_radius()
        } else if self.emphasis == Emphasis::OnBoard && self.is_off_board(node) {
            // An arrow stops short of the chance that is written there.
            self.view.cell * KNIGHT_RADIUS
        } else if self.diagram.style(node).is_square {
            self.radius(node) * CORNER_SHARE
        } else {
            self.radius(node)
        }
    }

    fn node(&self, node: u32) -> Vec<Mark<'static>> {
        let accent = self.view.style.theme.accent;
        let is_stop = self.route.iter().any(|&(from, step)| self.view.board.step(from, step) == self.squares[&node]);
        let style =
            if is_stop { NodeStyle { is_square: false, fill: accent, rim: accent } } else { self.diagram.style(node) };
        let centre = self.centre(node);
        let Some(font) = self.name_font_of(node) else { return dot(style, centre, self.radius(node)) };
        let mut marks = sprite::node(style, centre, self.radius(node));
        let name = self.names[&node].clone();
        marks.push(font.text(name, centre, Align::Centre, self.view.style.theme.ink_on(style.fill)).into());
        marks
    }

    fn faint_lines(&self, node: u32) -> Vec<Mark<'static>> {
        let style = self.view.style;
        let width = (self.view.cell * MESH_WIDTH).clamp(style.length(THINNEST_LINE), style.length(THICKEST_FAINT_LINE));
        let has_few_lines = has_few_lines(self.diagram);
        let is_sparse = has_few_lines && self.example.is_none() && self.route.is_empty();
        let wide = self.view.cell * SPARSE_WIDTH;
        let (two_way_width, opacity) = match self.emphasis.group() {
            Some(class) => {
                let size = self.diagram.facts.classes.class(class).size().min(self.squares.len());
                let opacity = SPARSE_OPACITY * (MAX_BOLD_GROUP / (size as f32 * self.crowding())).sqrt();
                let width = wide.clamp(style.length(MIN_GROUP_LINE), style.length(sizes::LINE));
                (width, opacity.clamp(MESH_OPACITY, SPARSE_OPACITY))
            }
            None if is_sparse => (wide.clamp(width, style.length(sizes::BOLD_LINE)), SPARSE_OPACITY),
            None if has_few_lines => (wide.clamp(width, style.length(sizes::LINE)), MESH_OPACITY),
            None => (width, MESH_OPACITY / self.crowding().max(1.0).sqrt()),
        };
        let mut marks = Vec::new();
        for Line { link, pieces } in self.lines(node) {
            let is_shaded = self.emphasis == Emphasis::OnBoard && self.is_off_board(link.to);
            if is_shaded || (self.is_cropped && !self.squares.contains_key(&link.to)) {
                continue;
            }
            // A condensed chain has few arcs, and they are all that it shows.
            let colour = if self.diagram.nodes.is_condensed() {
                link.style.colour
            } else {
                link.style.colour.with_opacity(opacity)
            };
            if link.to == node {
                marks.push(self.self_loop(node, width, link.style.colour));
            } else if !link.style.is_mutual {
                marks.extend(sprite::arrow_in_pieces(&pieces, width, width * HEAD_PER_WIDTH * 1.3, colour));
            } else if node < link.to || !self.squares.contains_key(&link.to) {
                // A two-way line is drawn once, from its lower node.
                marks.extend(pieces.iter().map(|&[from, to]| Mark::line(from, to, two_way_width, colour)));
            }
        }
        marks
    }

    fn route_arrow(&self, (from, step): (Square, Move)) -> Vec<Mark<'static>> {
        let (view, style) = (self.view, self.view.style);
        let width = (view.cell * EXAMPLE_WIDTH).clamp(style.length(sizes::LINE), style.length(sizes::BOLD_LINE));
        let to = view.board.step(from, step);
        let mut pieces = view.pieces(self.flight(from, to));
        trim(&mut pieces, 0.0, self.radius(self.diagram.facts.chain.board_state(to)));
        let arrow = sprite::arrow_in_pieces(&pieces, width, width * HEAD_PER_WIDTH, style.theme.accent);
        arrow.iter().filter_map(|mark| sprite::casing(style, mark)).chain(arrow.clone()).collect()
    }

    fn bold_moves(&self, node: u32) -> Vec<Mark<'static>> {
        let style = self.view.style;
        let width =
            (self.view.cell * EXAMPLE_WIDTH).clamp(style.length(THICKEST_FAINT_LINE), style.length(sizes::BOLD_LINE));
        let mut arrows = Vec::new();
        for Line { link, pieces } in self.lines(node) {
            // An arrow in the colour of falls would be lost on squares that are shaded in it.
            let is_fall = self.diagram.kind(link.to) == ClassKind::Exit && self.emphasis != Emphasis::OnBoard;
            let colour = if is_fall { fall_colour(style.theme) } else { style.theme.ink };
            if link.to == node {
                arrows.push(self.self_loop(node, width, colour));
            } else {
                arrows.extend(sprite::arrow_in_pieces(&pieces, width, width * HEAD_PER_WIDTH, colour));
            }
        }
        let casings: Vec<Mark<'static>> = arrows.iter().filter_map(|mark| sprite::casing(style, mark)).collect();
        [casings, arrows, sprite::knight_on_disc(style.theme, self.centre(node), self.clearance(node))].concat()
    }

    fn chance_labels(&self, nodes: impl Iterator<Item = u32>) -> Vec<Mark<'static>> {
        let mut labeller = Labeller::new(self.view.style, self.view.outer_area);
        for &node in self.squares.keys() {
            labeller.reserve(Rect::around(self.centre(node), 2.0 * self.clearance(node)));
        }
        for node in nodes {
            for Line { link, pieces } in self.lines(node) {
                let Some(&[from, to]) = pieces.first() else { continue };
                // A bold arrow runs one way, so its label need not crowd the tail.
                let skipped = if Some(node) == self.example && link.to != node { EXAMPLE_LABEL_SHARE } else { 0.0 };
                labeller.label([from.towards(to, skipped), to], link.probability);
            }
        }
        labeller.finish()
    }

    /// A loop lies on the diagonal that points to the middle of the board, where a square has a free corner.
    fn loop_heading(&self, node: u32) -> Point {
        let inward = self.view.area.centre() - self.centre(node);
        Point::new(inward.x.signum(), inward.y.signum()).unit()
    }

    fn self_loop(&self, node: u32, width: f32, colour: Colour) -> Mark<'static> {
        let centre = self.centre(node) + self.loop_heading(node) * self.clearance(node);
        Mark::ring(centre, self.view.cell * DOT_RADIUS * 1.3, width, colour)
    }

    fn lines(&self, node: u32) -> Vec<Line> {
        let from = self.squares[&node];
        let mut lines = Vec::new();
        for link in self.diagram.visible_links(node) {
            let flights = match self.square(link.to) {
                Some(_) if link.to == node => {
                    vec![[self.centre(node), self.centre(node) + self.loop_heading(node) * self.view.cell]]
                }
                Some(to) => vec![self.flight(from, to)],
                None => self.falls(from),
            };
            // A link to the sink may have a line for each move that falls, and those lines share its chance.
            let link = Link { probability: link.probability / flights.len() as f64, ..link };
            for flight in flights {
                let mut pieces = self.view.pieces(flight);
                trim(&mut pieces, self.clearance(node), self.clearance(link.to));
                lines.push(Line { link, pieces });
            }
        }
        lines
    }

    /// Returns the line of the shortest move that joins two squares, or a straight one between merged states.
    /// Of two that are equally short, it is the one that stays on the board.
    fn flight(&self, from: Square, to: Square) -> [Point; 2] {
        let view = self.view;
        let moves = self.diagram.facts.chain.moves().iter();
        let joining = moves.filter(|&&step| self.diagram.is_square_per_node() && view.board.step(from, step) == to);
        let shortest = joining.map(|&step| view.board.shortened(step)).min_by_key(|&Move { dx, dy }| {
            (dx.abs() + dy.abs(), !view.board.contains(Square::new(from.x + dx, from.y + dy)))
        });
        shortest.map_or([view.centre(from), view.centre(to)], |step| view.flight(from, step))
    }

    /// Returns the lines into the sink, which is a band round the board: one for each move, or one for a merged state.
    fn falls(&self, from: Square) -> Vec<[Point; 2]> {
        let view = self.view;
        let band = view.area.grown(view.cell / 2.0);
        let moves = self.diagram.facts.chain.moves().iter();
        let falling =
            moves.filter(|&&step| view.surface.landing(from, step).is_none()).map(|&step| view.flight(from, step));
        if self.diagram.is_square_per_node() {
            return falling
                .map(|flight| if view.board.has_edge() { view.cut_at(band, flight) } else { flight })
                .collect();
        }
        // A torus has no band, and its sink is its blocked squares.
        if !view.board.has_edge() {
            return falling.take(1).collect();
        }
        // The line slants, so as to pass between the nodes on its way.
        let centre = view.centre(from);
        let slant = (centre.x - view.area.centre().x).signum() * view.cell / 2.0;
        let edge = if centre.y < band.centre().y { band.top } else { band.bottom };
        vec![[centre, Point::new(centre.x + slant, edge)]]
    }
}

/// Returns whether the lines are so few that each can be followed by itself.
pub(super) fn has_few_lines(diagram: &Diagram<'_>) -> bool {
    diagram.count_without_sink() <= MAX_SPARSE_NODES && diagram.facts.chain.moves().len() as f32 <= ORDINARY_MOVES
}

fn named_radius(style: Style<'_>, cell: f32) -> f32 {
    (cell * NAMED_RADIUS).min(style.length(MAX_RADIUS))
}

/// Returns the name of each of `nodes` that is to show one.
fn node_names(
    look: &ResolvedLook,
    diagram: &Diagram<'_>,
    naming: &Naming,
    nodes: impl Iterator<Item = u32>,
) -> BTreeMap<u32, String> {
    // Coordinates are wanted with `--labels on`, or if no axes give them.
    let shows_coordinates = look.labels == Labels::On || (look.labels == Labels::Auto && !look.shows(PagePart::Axes));
    let shows_own_names = diagram.is_square_per_node() && !look.bare;
    let is_named = |node: u32| {
        (shows_coordinates && diagram.has_natural_name(node, naming))
            || (shows_own_names && diagram.has_own_name(node, naming))
    };
    let names = nodes.filter(|&node| is_named(node)).map(|node| (node, diagram.name(node, naming)));
    names.filter(|(_, name)| !name.is_empty()).collect()
}

/// Returns the font that fits the names into nodes of this radius.
/// Returns `None` if they could not be read, unless labels are forced on.
fn name_font<'a>(style: Style<'a>, names: &BTreeMap<u32, String>, radius: f32) -> Option<Font<'a>> {
    let is_word = |name: &String| name.chars().filter(|letter| letter.is_alphabetic()).count() > 1;
    let smallest = style.semibold(if names.values().any(is_word) { sizes::MIN_TEXT } else { sizes::MIN_NUMBER });
    let widest = names.values().map(|name| smallest.sized(1.0).width(name)).reduce(f32::max)?;
    let size = (radius * NAME_WIDTH / widest).min(radius * NAME_HEIGHT);
    (style.look.labels == Labels::On || size >= smallest.size).then(|| smallest.sized(size))
}

/// Returns the side of the smallest square whose node holds its name, or infinity if none does.
pub(super) fn min_named_cell(look: &ResolvedLook, diagram: &Diagram<'_>, naming: &Naming) -> f32 {
    let style = Style::new(look);
    let names = node_names(look, diagram, naming, 0..diagram.count_without_sink());
    let largest_useful = (style.length(MAX_RADIUS) / NAMED_RADIUS).ceil() as u32;
    let mut cells = (1..=largest_useful).map(|cell| cell as f32);
    cells.find(|&cell| name_font(style, &names, named_radius(style, cell)).is_some()).unwrap_or(f32::INFINITY)
}
