//! A request's cases, with the options that choose them: a recipe holds those, and a table's axes follow them.

use std::collections::HashSet;
use std::ops::Deref;
use std::sync::Arc;

use super::selection::{BoardChoice, KnightChoice};
use crate::chess::{Board, Case, Knight, Square, Start, Topology};
use crate::error::Result;
use crate::limits;
use crate::options::{Binding, Flag, Form, Group, words};

pub(crate) static KNIGHTS: Flag = Flag::new(
    "knights",
    Form::Pair("KNIGHT"),
    "2,1, a name (camel), a compound (2,1+3,1) or ranges (1..4,1..4); add @25 for its own board",
)
.in_group(Group::Cases)
.positional();
pub(super) static BOARD: Flag =
    Flag::new("board", Form::Text("SIZE"), "8, 12x5, a range (4..12, 2..9x2..9), auto, prime or fit")
        .in_group(Group::Cases);
static TOPOLOGY: Flag =
    Flag::new("topology", Form::Word("KIND", words::<Topology>), "Which edges wrap").in_group(Group::Cases);
static FROM: Flag = Flag::new("from", Form::Pair("SQUARE"), "The start: 3,3, d4, center or corner")
    .in_group(Group::Cases)
    .allowing_dash()
    .naming_squares();

#[derive(Debug, Clone)]
pub(crate) struct Cases {
    pub knights: Vec<KnightChoice>,
    pub boards: Vec<BoardChoice>,
    pub topologies: Vec<Topology>,
    pub starts: Vec<Start>,
    /// Empty until the options above are expanded.
    list: Arc<[Case]>,
    /// Whether the options choose exactly the list. A program may list cases that no options choose.
    is_chosen_exactly: bool,
}

impl Default for Cases {
    fn default() -> Self {
        Self {
            knights: Knight::new(2, 1).into_iter().map(KnightChoice::of).collect(),
            boards: vec![BoardChoice::of_size(8, 8)],
            topologies: vec![Topology::Bounded],
            starts: vec![Start::Square(Square::new(0, 0))],
            list: Arc::new([]),
            is_chosen_exactly: true,
        }
    }
}

impl Deref for Cases {
    type Target = [Case];

    fn deref(&self) -> &[Case] {
        &self.list
    }
}

fn size(case: &Case) -> (u32, u32) {
    (case.board().width(), case.board().height())
}

fn with_own_board(case: &Case) -> KnightChoice {
    KnightChoice { board: Some(BoardChoice::exactly(case.board())), ..KnightChoice::of(case.knight().clone()) }
}

/// In the order in which each first comes.
fn distinct<T: Clone + Eq + std::hash::Hash>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut seen = HashSet::new();
    items.into_iter().filter(|item| seen.insert(item.clone())).collect()
}

impl Cases {
    /// A program's own list. A case that comes again is skipped.
    pub fn listed(cases: impl IntoIterator<Item = Case>) -> Self {
        // One more than the limit is enough for a refusal, and the list may be endless.
        Self::of_list(cases.into_iter().take(limits::CASES.most as usize + 1).collect())
    }

    fn of_list(cases: Vec<Case>) -> Self {
        let list = if limits::CASES.admits(cases.len() as f64) { distinct(cases) } else { cases };
        let mut knights: Vec<KnightChoice> = list.iter().map(with_own_board).collect();
        knights.dedup();
        let starts = if list.iter().all(|case| case.start() == Start::Centre.on(case.board())) {
            vec![Start::Centre]
        } else {
            distinct(list.iter().map(Case::start)).into_iter().map(Start::Square).collect()
        };
        let topologies = distinct(list.iter().map(|case| case.board().topology()));
        let mut cases =
            Self { knights, boards: Vec::new(), topologies, starts, list: list.into(), is_chosen_exactly: true };
        cases.simplify();
        cases.is_chosen_exactly = cases.chooses_its_list();
        cases
    }

    pub fn options(&mut self) -> Vec<Binding<'_>> {
        let Self { knights, boards, topologies, starts, .. } = self;
        vec![KNIGHTS.bind(knights), BOARD.bind(boards), TOPOLOGY.bind(topologies), FROM.bind(starts)]
    }

    pub fn is_chosen_exactly(&self) -> bool {
        self.is_chosen_exactly
    }

    /// Lists the cases that the options choose.
    pub fn expand(&mut self) -> Result<()> {
        self.list = self.chosen()?.into();
        self.simplify();
        Ok(())
    }

    /// Knights vary slowest and starts fastest. The count is checked before any range is expanded.
    fn chosen(&self) -> Result<Vec<Case>> {
        let shared_boards: f64 = self.boards.iter().map(|board| board.count()).sum();
        let pairs =
            |choice: &KnightChoice| choice.knights.count() * choice.board.map_or(shared_boards, BoardChoice::count);
        let count =
            self.knights.iter().map(pairs).sum::<f64>() * self.topologies.len() as f64 * self.starts.len() as f64;
        limits::CASES
            .check(count, || "this choice of knights and boards".to_owned())
            .map_err(|error| KNIGHTS.blame(error))?;

        let mut cases = Vec::new();
        for choice in &self.knights {
            let boards = choice.board.as_ref().map_or(&self.boards[..], std::slice::from_ref);
            for knight in choice.knights.list() {
                for (width, height) in boards.iter().flat_map(|board| board.sizes(&knight)) {
                    for &topology in &self.topologies {
                        let board = Board::new(width, height, topology).map_err(|error| BOARD.blame(error))?;
                        for start in &self.starts {
                            cases.push(
                                Case::new(knight.clone(), board, start.on(board)).map_err(|error| FROM.blame(error))?,
                            );
                        }
                    }
                }
            }
        }
        Ok(distinct(cases))
    }

    fn chooses_its_list(&self) -> bool {
        self.chosen().is_ok_and(|chosen| *chosen == *self.list)
    }

    fn all_share<T: PartialEq>(&self, part: fn(&Case) -> T) -> Option<T> {
        let first = part(self.first()?);
        self.iter().all(|case| part(case) == first).then_some(first)
    }

    /// Some of these cases: all that share the parts of one file's name.
    pub fn part(&self, members: Vec<Case>) -> Self {
        if members.len() == self.len() {
            return self.clone();
        }
        let mut part = Self { list: members.into(), ..self.clone() };
        part.state_what_all_share();
        let has_own_boards = self.knights.iter().any(|choice| choice.board.is_some())
            || self.boards.iter().any(|board| board.follows_knight());
        if !has_own_boards {
            if let Some(knight) = part.all_share(|case| case.knight().clone()) {
                part.knights = vec![KnightChoice::of(knight)];
            }
            if let Some((width, height)) = part.all_share(size) {
                part.boards = vec![BoardChoice::of_size(width, height)];
            }
        }
        if has_own_boards || !part.chooses_its_list() {
            part.knights = part.iter().map(with_own_board).collect();
            part.knights.dedup();
        }
        part.simplify();
        part
    }

    fn state_what_all_share(&mut self) {
        if let Some(topology) = self.all_share(|case| case.board().topology()) {
            self.topologies = vec![topology];
        }
        if let Some(start) = self.all_share(Case::start) {
            self.starts = vec![Start::Square(start)];
        }
    }

    /// Shortens the options without changing what they choose. Doing it twice changes nothing, so a
    /// recipe's recipe is itself.
    fn simplify(&mut self) {
        self.state_what_all_share();
        if let Some((width, height)) = self.all_share(size) {
            self.boards = vec![BoardChoice::of_size(width, height)];
            for choice in &mut self.knights {
                choice.board = None;
            }
            if let Some(knight) = self.all_share(|case| case.knight().clone()) {
                self.knights = vec![KnightChoice::of(knight)];
            }
        } else if self.knights.iter().all(|choice| choice.board.is_some()) {
            self.boards.clear();
        }
    }
}
