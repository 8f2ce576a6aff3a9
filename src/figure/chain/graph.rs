//! The picture of a chain: on its board, or on a ring if symmetry has made it small.

use std::rc::Rc;

use super::diagram::Diagram;
use super::mesh::{Emphasis, Mesh, has_few_lines, min_named_cell};
use super::network::GraphOptions;
use super::ring::{self, Ring};
use super::words::{self, ChainWords};
use super::{key, lone, regions};
use crate::analysis::facts::classes::{ClassKind, ExampleMoves};
use crate::analysis::graph::chain::Outside;
use crate::analysis::graph::classes::Classes;
use crate::chess::Case;
use crate::figure::layout::{
    BoardBody, Body, CellNeeds, Drawing, FigureSpec, Headings, Key, Note, Panel, Placement, Symbol, Tone, View,
};
use crate::figure::phrases::CaseNames;
use crate::figure::style::{Labels, ResolvedLook, Size};
use crate::scene::Mark;

const CELL_FOR_ARCS: Size = Size(20.0);
/// Named nodes and probabilities on arcs need larger squares.
const CELL_FOR_LABELS: Size = Size(56.0);

/// Returns the margin of squares that holds the states outside a board. The sink is a band one square wide.
pub(crate) fn margin(look: &ResolvedLook, case: &Case, outside: Outside) -> (u32, u32) {
    let (x, y) = case.rim();
    match outside {
        _ if look.bare => (0, 0),
        Outside::None => (0, 0),
        Outside::Sink => (x.min(1), y.min(1)),
        Outside::Landings | Outside::Rim => (x, y),
    }
}

pub(crate) fn cell(look: &ResolvedLook, options: GraphOptions) -> CellNeeds {
    let has_labels = options.probabilities || look.labels == Labels::On;
    CellNeeds::of_size(look, if has_labels { CELL_FOR_LABELS } else { CELL_FOR_ARCS })
}

pub(crate) fn spec<'a>(
    look: &'a ResolvedLook,
    cases: &'a [Case],
    classes: &'a [Classes],
    options: GraphOptions,
) -> FigureSpec<'a> {
    let shows_every_square = !options.condense && !classes[0].chain().is_folded();
    if let ([case], [classes]) = (cases, classes)
        && shows_every_square
        && !(look.bare || look.is_table() || options.probabilities)
    {
        return lone::spec(look, case, classes, options);
    }
    let diagrams: Vec<Diagram<'a>> =
        classes.iter().map(|classes| Diagram::new(&look.theme, classes, options.condense)).collect();
    let examples = cases.iter().zip(&diagrams).map(|(case, diagram)| example(look, case, diagram, options)).collect();
    // The author's marks need squares to stand on.
    let needs_board = look.bare || !look.marks.is_empty() || !look.arrows.is_empty() || !look.zooms.is_empty();
    let is_on_rings = !needs_board && diagrams.iter().all(ring::suits);
    let picture = Picture { look, cases, diagrams, examples, options };
    if is_on_rings { picture.on_rings() } else { picture.on_boards() }
}

/// Returns one square's moves, to draw in bold. There are none if the note that explains them is hidden, if every arc
/// has a fraction, or if their knight would cover the square's name.
pub(super) fn example(
    look: &ResolvedLook,
    case: &Case,
    diagram: &Diagram<'_>,
    options: GraphOptions,
) -> Option<ExampleMoves> {
    let is_wanted = look.shows_our_notes() && diagram.is_square_per_node() && !options.probabilities;
    let is_unnamed = |moves: &ExampleMoves| look.naming(case).own_name(moves.from).is_none();
    if is_wanted { diagram.facts.example().filter(is_unnamed) } else { None }
}

pub(super) fn board_body(look: &ResolvedLook, case: &Case, diagram: &Diagram<'_>, options: GraphOptions) -> BoardBody {
    let outside = diagram.facts.chain.outside();
    let mut body = BoardBody::of(look, case, cell(look, options));
    body.margin = margin(look, case, outside);
    body.has_values_on_blocks = outside != Outside::None;
    if diagram.is_square_per_node() && !body.naming.own_names().is_empty() {
        body.tags_below_side = min_named_cell(look, diagram, &body.naming);
    }
    body
}

struct Picture<'a> {
    look: &'a ResolvedLook,
    cases: &'a [Case],
    diagrams: Vec<Diagram<'a>>,
    examples: Vec<Option<ExampleMoves>>,
    options: GraphOptions,
}

impl<'a> Picture<'a> {
    fn words(&self) -> ChainWords<'_> {
        let uses_start = false;
        ChainWords {
            case_names: CaseNames::new(self.look, self.cases, uses_start),
            class_facts: self.diagrams.iter().map(|diagram| &diagram.facts).collect(),
            is_condensed: self.options.condense,
        }
    }

    fn outside(&self) -> Outside {
        self.diagrams[0].facts.chain.outside()
    }

    fn on_rings(self) -> FigureSpec<'a> {
        let mut notes = Vec::from_iter((self.look.labels != Labels::Off).then(|| Note::plain(words::FRACTIONS)));
        notes.push(Note::plain(words::FOLDED_NAMES_NOTE));
        let headings = Headings { notes, ..self.words().headings(None) };
        let (has_arcs, are_sparse) = (vec![true; self.diagrams.len()], false);
        let key = Key { stays_below: true, ..self.key(&has_arcs, are_sparse) };
        let panels = self.panels(|panel| ring::body(&self.diagrams[panel]));
        FigureSpec::with_fixed_words(self.look, panels, (headings, key), move |placement| {
            let sink_name = if self.outside() == Outside::Sink { placement.label(words::SINK) } else { String::new() };
            let marks = placement.places.iter().flat_map(|place| {
                let naming = self.look.naming(&self.cases[place.panel]);
                Ring::new(placement.style, &self.diagrams[place.panel], naming, place.area).marks(&sink_name)
            });
            Drawing::Still(marks.collect())
        })
    }

    fn on_boards(self) -> FigureSpec<'a> {
        let panels = self.panels(|panel| {
            Body::Board(board_body(self.look, &self.cases[panel], &self.diagrams[panel], self.options))
        });
        let picture = Rc::new(self);
        let headings_and_key = {
            let (picture, headings) = (Rc::clone(&picture), picture.words().headings(None));
            move |placement: &Placement<'_>| {
                let mut has_arcs = vec![true; picture.diagrams.len()];
                for view in &placement.views {
                    has_arcs[view.panel] = view.has_large_cells();
                }
                (Headings { notes: picture.board_notes(&has_arcs), ..headings.clone() }, picture.board_key(&has_arcs))
            }
        };
        FigureSpec::new(picture.look, panels, headings_and_key, move |placement| {
            Drawing::Still(placement.views.iter().flat_map(|view| picture.board_marks(view)).collect())
        })
    }

    fn board_marks(&self, view: &View<'a>) -> Vec<Mark<'a>> {
        let diagram = &self.diagrams[view.panel];
        let lone_squares =
            self.words().lone_squares().filter(|_| self.look.shows_our_notes()).cloned().unwrap_or_default();
        if !view.has_large_cells() {
            let rings = lone_squares.listed.iter().map(|&square| view.ring(square, self.look.theme.accent));
            return std::iter::once(regions::tiles(view, diagram, |_| false)).chain(rings).collect();
        }
        let mesh = Mesh::new(view, diagram, self.examples[view.panel].map(|moves| moves.from), Emphasis::Even);
        let mut drawing =
            if self.has_plain_background() { regions::plain(view) } else { regions::regions(view, diagram) };
        drawing.extend(lone_squares.listed.iter().map(|&square| mesh.ring(square)));
        drawing.extend(mesh.marks(self.options.probabilities));
        vec![Mark::Group(view.clip(), drawing)]
    }

    /// One class and a few lone squares need no regions, which would only set a box round each lone node.
    fn has_plain_background(&self) -> bool {
        let facts = &self.diagrams[0].facts;
        let is_one_class = facts.chain.outside() == Outside::None && facts.count(ClassKind::Joined) == 1;
        is_one_class && !self.options.condense && self.words().lone_squares().is_some()
    }

    fn board_key(&self, has_arcs: &[bool]) -> Key {
        let are_sparse = self.diagrams.iter().all(has_few_lines) && self.examples.iter().all(Option::is_none);
        let stays_below = self.outside() != Outside::None || self.options.probabilities;
        Key { stays_below, ..self.key(has_arcs, are_sparse) }
    }

    fn board_notes(&self, has_arcs: &[bool]) -> Vec<Note> {
        let mut notes = Vec::new();
        let mut examples =
            (0..has_arcs.len()).filter(|&panel| has_arcs[panel]).filter_map(|panel| self.examples[panel]);
        if let Some(moves) = examples.next() {
            notes.push(Note { symbol: Some(key::knight_symbol()), text: self.words().example(moves) });
        }
        notes.extend(self.words().lone_note().map(|text| Note { symbol: Some(Symbol::ring()), text }));
        notes.extend(self.words().plain_reason().map(Note::plain));
        if self.diagrams[0].facts.chain.is_folded() && has_arcs.contains(&true) {
            notes.push(Note::plain(words::FOLDED_PLACES_NOTE));
        }
        if self.options.probabilities && has_arcs.contains(&true) {
            notes.push(Note::plain(words::FRACTIONS));
        }
        if self.outside() == Outside::Sink && self.cases.iter().any(|case| !case.surface().has_outside()) {
            notes.push(Note::plain(words::NO_SINK));
        }
        if has_arcs.contains(&false) {
            notes.push(Note::plain(words::NO_ARCS));
        }
        notes
    }

    fn panels(&self, body: impl Fn(usize) -> Body) -> Vec<Panel> {
        let words = self.words();
        let panel = |(number, case): (usize, &Case)| Panel {
            caption: words.case_names.caption(case),
            remark: words.remark(number),
            tone: if words.stands_out(number) { Tone::Accent } else { Tone::Plain },
            leap: case.knight().plain(),
            ..Panel::new(body(number))
        };
        self.cases.iter().enumerate().map(panel).collect()
    }

    fn key(&self, has_arcs: &[bool], are_sparse: bool) -> Key {
        let with_arcs: Vec<&Diagram<'_>> =
            self.diagrams.iter().zip(has_arcs).filter(|(_, has_arcs)| **has_arcs).map(|(diagram, _)| diagram).collect();
        let all: Vec<&Diagram<'_>> = self.diagrams.iter().collect();
        let items = self.words().plain_key().into_iter();
        let classes = items.map(|item| key::class_entry(&all, &with_arcs, self.has_plain_background(), item));
        let lines = key::line_entries(&self.look.theme, &with_arcs, are_sparse);
        Key { entries: classes.chain(lines).collect(), ..Key::default() }
    }
}
