//! The picture of a chain: on its board, or on a ring if symmetry has made it small.

use super::diagram::Diagram;
use super::mesh::{Mesh, has_few_lines};
use super::network::GraphOptions;
use super::ring::{self, Ring};
use super::words::{self, ChainWords};
use super::{key, regions};
use crate::analysis::facts::classes::{ClassFacts, ClassKind, ExampleMoves};
use crate::analysis::graph::chain::Outside;
use crate::analysis::graph::classes::Classes;
use crate::chess::Case;
use crate::error::Result;
use crate::figure::layout::{BoardBody, Body, Cell, Content, Headings, Key, Note, Page, Panel, Symbol, Tone, View};
use crate::figure::phrases::CaseNames;
use crate::figure::style::choices::Labels;
use crate::figure::style::resolved_look::ResolvedLook;
use crate::figure::style::sizes::Size;
use crate::figure::style::sprite;
use crate::scene::{Mark, Scene};

/// The squares that arcs, nodes with names, and arcs with probabilities need.
const CELL_FOR_ARCS: Size = Size(20.0);
const CELL_FOR_LABELS: Size = Size(56.0);

const KNIGHT_SYMBOL: Size = Size(18.0);

/// The squares drawn round a board for the states outside it. The sink is a band one square wide.
pub(crate) fn margin(look: &ResolvedLook, case: &Case, outside: Outside) -> (u32, u32) {
    let (x, y) = case.rim();
    match outside {
        _ if look.bare => (0, 0),
        Outside::None => (0, 0),
        Outside::Sink => (x.min(1), y.min(1)),
        Outside::Landings | Outside::Rim => (x, y),
    }
}

pub(crate) fn cell(look: &ResolvedLook, options: GraphOptions) -> Cell {
    let has_labels = options.probabilities || look.labels == Labels::On;
    Cell::of_size(look, if has_labels { CELL_FOR_LABELS } else { CELL_FOR_ARCS })
}

pub(crate) fn draw<'a>(
    look: &'a ResolvedLook,
    cases: &'a [Case],
    classes: &'a [Classes],
    options: GraphOptions,
) -> Result<Scene<'a>> {
    let diagrams: Vec<Diagram<'a>> =
        classes.iter().map(|classes| Diagram::new(&look.theme, classes, options.condense)).collect();
    let chains: Vec<&ClassFacts<'a>> = diagrams.iter().map(|diagram| &diagram.facts).collect();
    let words =
        ChainWords { case_names: CaseNames::new(look, cases, false), chains: &chains, is_condensed: options.condense };
    let picture = Picture { look, cases, diagrams: &diagrams, words, options };
    // The author's marks need squares to stand on.
    let needs_board = look.bare || !look.marks.is_empty() || !look.arrows.is_empty();
    if !needs_board && diagrams.iter().all(ring::suits) { picture.on_rings() } else { picture.on_boards() }
}

struct Picture<'p, 'a> {
    look: &'a ResolvedLook,
    cases: &'a [Case],
    diagrams: &'p [Diagram<'a>],
    words: ChainWords<'p>,
    options: GraphOptions,
}

impl<'a> Picture<'_, 'a> {
    fn on_rings(&self) -> Result<Scene<'a>> {
        let mut notes = Vec::from_iter((self.look.labels != Labels::Off).then(|| Note::plain(words::FRACTIONS)));
        notes.push(Note::plain(words::MERGED_NAMES));
        let content = Content {
            finding: self.headings(notes),
            panels: self.panels(|panel| ring::body(&self.diagrams[panel])),
            key: Key { stays_below: true, ..self.key(&vec![true; self.diagrams.len()], true, false) },
        };
        let page = Page::new(self.look, content)?;
        let has_sink = self.diagrams[0].facts.chain.outside() == Outside::Sink;
        let sink_name = if has_sink { page.label(words::SINK) } else { String::new() };
        let mut marks = Vec::new();
        for place in &page.places {
            let naming = self.look.naming(&self.cases[place.panel]);
            marks.extend(Ring::new(page.style, &self.diagrams[place.panel], naming, place.area).marks(&sink_name));
        }
        Ok(page.still(marks))
    }

    fn on_boards(&self) -> Result<Scene<'a>> {
        // The key tells of arcs only if there is room for them, which a first layout finds out.
        let mut has_arcs = vec![true; self.diagrams.len()];
        // Likewise, names that do not fit their nodes go on tags.
        let mut are_names_in_nodes: Vec<bool> = self.diagrams.iter().map(Diagram::is_plain).collect();
        let mut page = Page::new(self.look, self.board_content(&has_arcs, &are_names_in_nodes))?;
        let mut needs_tags = false;
        for view in &page.views {
            has_arcs[view.panel] = view.is_roomy();
            let has_names = view.is_roomy() && !view.naming.own_names().is_empty();
            if has_names && !Mesh::new(view, &self.diagrams[view.panel], None).shows_names() {
                are_names_in_nodes[view.panel] = false;
                needs_tags = true;
            }
        }
        if has_arcs.contains(&false) || needs_tags {
            page = Page::new(self.look, self.board_content(&has_arcs, &are_names_in_nodes))?;
        }
        let marks = page.views.iter().flat_map(|view| self.board_marks(view, has_arcs[view.panel])).collect();
        Ok(page.still(marks))
    }

    fn board_marks(&self, view: &View<'a>, has_arcs: bool) -> Vec<Mark<'a>> {
        let diagram = &self.diagrams[view.panel];
        let lone = self.words.lone_squares().filter(|_| self.look.shows_our_notes()).cloned().unwrap_or_default();
        if !has_arcs {
            let rings = lone.listed.iter().map(|&square| view.ring(square, self.look.theme.accent));
            return std::iter::once(regions::tiles(view, diagram)).chain(rings).collect();
        }
        let mesh = Mesh::new(view, diagram, self.example(view.panel).map(|moves| moves.from));
        let mut drawing = if self.has_plain_ground() { regions::plain(view) } else { regions::regions(view, diagram) };
        drawing.extend(lone.listed.iter().map(|&square| mesh.ring(square)));
        drawing.extend(mesh.marks(self.options.probabilities));
        vec![Mark::Group(self.look.bare.then_some(view.stage), drawing)]
    }

    /// One class and a few lone squares need no regions, which would only set a box round each lone node.
    fn has_plain_ground(&self) -> bool {
        let facts = &self.diagrams[0].facts;
        let is_one_class = facts.chain.outside() == Outside::None && facts.count(ClassKind::Joined) == 1;
        is_one_class && !self.options.condense && self.words.lone_squares().is_some()
    }

    /// The moves that are picked out. Without their note nothing would explain them, and among fractions they would be clutter.
    /// Nor may the knight take the place of a name.
    fn example(&self, panel: usize) -> Option<ExampleMoves> {
        let diagram = &self.diagrams[panel];
        let is_wanted = self.look.shows_our_notes() && diagram.is_plain() && !self.options.probabilities;
        let is_unnamed = |moves: &ExampleMoves| self.look.naming(&self.cases[panel]).own_name(moves.from).is_none();
        if is_wanted { diagram.facts.example().filter(is_unnamed) } else { None }
    }

    fn board_content(&self, has_arcs: &[bool], are_names_in_nodes: &[bool]) -> Content {
        let outside = self.diagrams[0].facts.chain.outside();
        let body = |panel: usize| {
            let case = &self.cases[panel];
            let board = BoardBody::of(self.look, case, cell(self.look, self.options));
            Body::Board(BoardBody {
                margin: margin(self.look, case, outside),
                has_values_on_blocks: outside != Outside::None,
                shows_names_itself: are_names_in_nodes[panel],
                ..board
            })
        };
        // A board without an edge has no margin in which to draw the sink.
        let shows_unreached = outside != Outside::Sink;
        let is_sparse = |panel: usize| has_few_lines(&self.diagrams[panel]) && self.example(panel).is_none();
        let are_sparse = (0..self.diagrams.len()).all(is_sparse);
        let stays_below = outside != Outside::None || self.options.probabilities;
        Content {
            finding: self.headings(self.board_notes(has_arcs)),
            panels: self.panels(body),
            key: Key { stays_below, ..self.key(has_arcs, shows_unreached, are_sparse) },
        }
    }

    fn board_notes(&self, has_arcs: &[bool]) -> Vec<Note> {
        let mut notes = Vec::new();
        let mut examples = (0..has_arcs.len()).filter(|&panel| has_arcs[panel]).filter_map(|panel| self.example(panel));
        if let Some(moves) = examples.next() {
            let symbol = Symbol::new(KNIGHT_SYMBOL, KNIGHT_SYMBOL, |style, area| {
                sprite::knight_on_disc(style.theme, area.centre(), area.width() / 2.0)
            });
            notes.push(Note { symbol: Some(symbol), text: self.words.example(moves) });
        }
        if let Some(text) = self.words.reason() {
            notes.push(Note { symbol: self.words.lone_squares().map(|_| Symbol::ring()), text });
        }
        if self.diagrams[0].facts.chain.is_folded() && has_arcs.contains(&true) {
            notes.push(Note::plain(words::MERGED_PLACES));
        }
        if self.options.probabilities && has_arcs.contains(&true) {
            notes.push(Note::plain(words::FRACTIONS));
        }
        let has_sink = self.diagrams[0].facts.chain.outside() == Outside::Sink;
        if has_sink && self.cases.iter().any(|case| !case.surface().has_outside()) {
            notes.push(Note::plain(words::NO_SINK));
        }
        if has_arcs.contains(&false) {
            notes.push(Note::plain(words::NO_ARCS));
        }
        notes
    }

    fn headings(&self, notes: Vec<Note>) -> Headings {
        let words = &self.words;
        Headings { title: words.title(), subtitle: words.subtitle(true), notes, details: words.details() }
    }

    fn panels(&self, body: impl Fn(usize) -> Body) -> Vec<Panel> {
        let panel = |(number, case): (usize, &Case)| Panel {
            caption: self.words.case_names.caption(case),
            remark: self.words.remark(number),
            tone: if self.words.stands_out(number) { Tone::Accent } else { Tone::Plain },
            leap: case.knight().plain(),
            ..Panel::new(body(number))
        };
        self.cases.iter().enumerate().map(panel).collect()
    }

    fn key(&self, has_arcs: &[bool], shows_unreached: bool, are_sparse: bool) -> Key {
        let theme = &self.look.theme;
        let with_arcs: Vec<&Diagram<'_>> =
            self.diagrams.iter().zip(has_arcs).filter(|(_, has_arcs)| **has_arcs).map(|pair| pair.0).collect();
        let all: Vec<&Diagram<'_>> = self.diagrams.iter().collect();
        let items = self.words.key(shows_unreached).into_iter();
        let classes = items.map(|item| key::class_entry(theme, &all, &with_arcs, self.has_plain_ground(), item));
        let lines = key::line_entries(theme, &with_arcs, are_sparse);
        Key { entries: classes.chain(lines).collect(), ..Key::default() }
    }
}
