//! The picture of a lone case, which explains its groups: two get a board each, and more share one.
//!
//! A lone case is its figure's only one. A group is a class of squares that moves join, and a lone square is in none.

mod board;
mod insets;
mod key;

use std::cell::OnceCell;
use std::rc::Rc;

use super::diagram::Diagram;
use super::graph::board_body;
use super::network::GraphOptions;
use super::words::ChainWords;
use crate::analysis::facts::classes::{ClassFacts, ClassKind, ExampleMoves};
use crate::analysis::facts::endings::Endings;
use crate::analysis::facts::groups::{self, Journey, Spread};
use crate::analysis::graph::chain::Outside;
use crate::analysis::graph::classes::Classes;
use crate::chess::Case;
use crate::figure::layout::{Body, CellNeeds, Drawing, Entry, FigureSpec, Headings, Panel, Placement, extent};
use crate::figure::phrases::CaseNames;
use crate::figure::style::{Labels, ResolvedLook, sizes};

/// Two boards with a longer side would not fit across the page.
const MAX_SIDE_APART: u32 = 80;
/// The moves are a mere texture where a row of boards is more squares across than this, so they may give way to insets.
const MAX_SQUARES_ACROSS_WITH_MOVES: u32 = 32;

#[derive(Clone, Copy, PartialEq)]
enum Arrangement {
    OneBoard,
    BoardPerGroup,
}

struct Lone<'a> {
    look: &'a ResolvedLook,
    case: &'a Case,
    options: GraphOptions,
    diagram: Diagram<'a>,
    /// The groups, as [`groups::in_colour_order`] orders them.
    groups: Vec<u32>,
    /// The moves of one square that are picked out on the main board.
    example: Option<ExampleMoves>,
    /// The key to the lines, which takes a visit to every node.
    line_entries: OnceCell<Vec<Entry>>,
    /// The distances within each group, if there are at most two and no walk falls.
    spreads: Vec<Spread>,
    /// The longest journey, if the board is one group and it takes several moves.
    journey: Option<Journey>,
    endings: Option<Endings>,
}

pub(super) fn spec<'a>(
    look: &'a ResolvedLook,
    case: &'a Case,
    classes: &'a Classes,
    options: GraphOptions,
) -> FigureSpec<'a> {
    let lone = Rc::new(Lone::new(look, case, classes, options));
    let together = Rc::clone(&lone).spec(Arrangement::OneBoard);
    if lone.can_stand_apart() { lone.spec(Arrangement::BoardPerGroup).or(together) } else { together }
}

impl<'a> Lone<'a> {
    fn new(look: &'a ResolvedLook, case: &'a Case, classes: &'a Classes, options: GraphOptions) -> Self {
        let condense = false;
        let mut diagram = Diagram::new(&look.theme, classes, condense);
        let groups = groups::in_colour_order(&diagram.facts);
        diagram.colour_in_order(&groups);
        let facts = &diagram.facts;
        let is_connected = facts.classes_on_board() == 1 && groups.len() == 1 && !facts.has_falls();
        let journey = is_connected.then(|| Journey::longest(case)).flatten().filter(|journey| journey.leaps.len() > 1);
        let has_example = journey.is_none() && (facts.classes_on_board() == 1 || facts.has_falls());
        let example = has_example.then(|| super::graph::example(look, case, &diagram, options)).flatten();
        let start = journey.as_ref().map(|journey| journey.from).or(example.map(|moves| moves.from));
        let spread = |&group: &u32| match start {
            Some(from) => Spread::new(case, from),
            None => Spread::from_middle(case, facts, group),
        };
        let has_spreads = groups.len() <= 2 && !facts.has_falls() && look.shows_our_notes();
        let spreads = groups.iter().filter(|_| has_spreads).filter_map(spread).collect();
        let endings = (facts.has_falls() && !facts.has_closed_class).then(|| Endings::of(case)).flatten();
        Self { look, case, options, diagram, groups, example, line_entries: OnceCell::new(), spreads, journey, endings }
    }

    fn facts(&self) -> &ClassFacts<'a> {
        &self.diagram.facts
    }

    fn outside(&self) -> Outside {
        self.facts().chain.outside()
    }

    fn words(&self) -> ChainWords<'_> {
        ChainWords {
            case_names: CaseNames::new(self.look, std::slice::from_ref(self.case), false),
            class_facts: vec![self.facts()],
            is_condensed: false,
        }
    }

    /// Returns the group whose moves are drawn on a board that several share.
    /// [`groups::in_colour_order`] puts it second.
    fn featured(&self) -> Option<u32> {
        self.groups.get(1).copied().filter(|_| !self.facts().has_falls())
    }

    fn drawn_journey(&self) -> Option<&Journey> {
        self.journey.as_ref().filter(|_| self.look.shows_our_notes())
    }

    /// The author's own marks, names and captions are meant for one board.
    fn can_stand_apart(&self) -> bool {
        let look = self.look;
        let is_annotated = !look.marks.is_empty()
            || !look.arrows.is_empty()
            || !look.zooms.is_empty()
            || !look.captions.is_empty()
            || !look.naming(self.case).own_names().is_empty();
        self.groups.len() == 2
            && self.outside() == Outside::None
            && self.facts().count(ClassKind::Stuck) <= self.case.square_count() as u64 / 2
            && self.case.board().longer_side() <= MAX_SIDE_APART
            && look.shows_our_notes()
            && !is_annotated
    }

    fn panels(&self, arrangement: Arrangement) -> Vec<Panel> {
        let mut body = board_body(self.look, self.case, &self.diagram, self.options);
        if self.look.labels != Labels::On {
            let boards = if arrangement == Arrangement::OneBoard { 1 } else { 2 };
            let (width, height) = extent(body.board(), body.margin);
            let has_moves = f64::from(boards) * width.max(height) <= f64::from(MAX_SQUARES_ACROSS_WITH_MOVES);
            body.cell = if has_moves { CellNeeds::of_size(self.look, sizes::MIN_LARGE_CELL) } else { CellNeeds::PLAIN };
        }
        let panel = || Panel::new(Body::Board(body.clone()));
        if arrangement == Arrangement::OneBoard {
            return vec![Panel { caption: self.words().case_names.caption(self.case), ..panel() }];
        }
        let words = self.words();
        let of_group = |rank: usize| Panel {
            caption: words.one_of_two([self.groups[0], self.groups[1]], rank),
            remark: words.squares_and_moves(self.groups[rank]),
            ..panel()
        };
        vec![of_group(0), of_group(1)]
    }

    fn spec(self: Rc<Self>, arrangement: Arrangement) -> FigureSpec<'a> {
        let headings = self.words().headings(self.journey.as_ref());
        let [for_words, for_drawing] = [Rc::clone(&self), Rc::clone(&self)];
        let headings_and_key = move |placement: &Placement<'a>| {
            let view = &placement.views[0];
            let notes = for_words.notes(view, arrangement);
            (Headings { notes, ..headings.clone() }, for_words.key(view, arrangement))
        };
        let draw = move |placement: &Placement<'a>| {
            Drawing::Still(placement.views.iter().flat_map(|view| for_drawing.marks(view, arrangement)).collect())
        };
        FigureSpec::new(self.look, self.panels(arrangement), headings_and_key, draw)
            .with_insets(move || insets::insets(&self, arrangement))
    }
}
