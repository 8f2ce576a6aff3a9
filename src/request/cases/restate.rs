//! From a list of cases to the shortest options that choose it, which is what a recipe holds.

use std::sync::Arc;

use super::{Cases, distinct, size};
use crate::chess::{Board, Case, Knight, Square, Start, Topology};
use crate::limits;
use crate::request::blocks::Walls;
use crate::request::seeds::Position;
use crate::request::selection::{BoardChoice, KnightChoice};

fn with_own_board(case: &Case) -> KnightChoice {
    KnightChoice { board: Some(BoardChoice::exactly(case.board())), ..KnightChoice::of(case.knight().clone()) }
}

impl Cases {
    /// A program's own list. A case that comes again is skipped.
    pub fn listed(cases: impl IntoIterator<Item = Case>) -> Self {
        // One more than the limit is enough for a refusal, and the list may be endless.
        Self::of_list(cases.into_iter().take(limits::CASES.most as usize + 1).collect())
    }

    /// A program's own list of knights, for a game without a board.
    pub fn of_knights(knights: impl IntoIterator<Item = Knight>) -> Self {
        let case = |knight| Case::new(knight, Board::new(1, 1, Topology::Bounded)?, Square::new(0, 0));
        let cases = knights.into_iter().flat_map(case);
        Self { has_boards: false, ..Self::listed(cases) }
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
        let blocks = list.first().and_then(|case| case.surface().blocks());
        let walls = blocks.map_or(Walls::default(), |blocks| Walls::covering(&blocks.walls));
        let mut cases =
            Self { knights, boards: Vec::new(), topologies, walls, starts, list: list.into(), ..Self::default() };
        cases.is_start_given = true;
        cases.positions = Position::of_each(&cases.list).into();
        cases.simplify();
        cases.is_chosen_exactly = cases.chooses_its_list();
        cases
    }

    /// One of these cases, as a gallery's card has it.
    pub fn only(&self, index: usize) -> Self {
        let case = &self.list[index];
        let mut only = Self {
            knights: vec![with_own_board(case)],
            walls: self.walls.clone(),
            shape_file: self.shape_file.clone(),
            shape: self.shape.clone(),
            starts: self.starts.clone(),
            is_start_given: self.is_start_given,
            list: Arc::new([case.clone()]),
            positions: Arc::new([self.positions[index]]),
            ..Self::default()
        };
        only.simplify();
        only
    }

    fn chooses_its_list(&self) -> bool {
        self.chosen().is_ok_and(|chosen| *chosen == *self.list)
    }

    fn all_share<T: PartialEq>(&self, part: fn(&Case) -> T) -> Option<T> {
        let first = part(self.first()?);
        self.iter().all(|case| part(case) == first).then_some(first)
    }

    /// Some of these cases: all that share the parts of one file's name.
    pub fn part(&self, members: &[usize]) -> Self {
        if members.len() == self.len() {
            return self.clone();
        }
        let list = members.iter().map(|&index| self.list[index].clone()).collect();
        let positions = members.iter().map(|&index| self.positions[index]).collect();
        let mut part = Self { list, positions, ..self.clone() };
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
    pub(super) fn simplify(&mut self) {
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
        if self.shape.is_some() {
            self.boards.clear();
        }
    }
}
