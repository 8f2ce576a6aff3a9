//! Works out the shortest options that choose a list of cases, which is what a recipe holds.

use std::sync::Arc;

use itertools::Itertools;

use super::blocks::Walls;
use super::options::{CaseOptions, KNIGHTS};
use super::seeds::Position;
use super::selection::{BoardChoice, KnightChoice};
use super::{Cases, size, starts_of};
use crate::chess::{Case, SquareChoice};
use crate::error::Result;
use crate::limits;

/// Returns each knight with a board of its own, like `17,8@25`.
fn knights_with_boards(cases: &[Case]) -> Vec<KnightChoice> {
    let with_board = |case: &Case| KnightChoice {
        board: Some(BoardChoice::exactly(case.board())),
        ..KnightChoice::of(case.knight().clone())
    };
    let mut knights: Vec<KnightChoice> = cases.iter().map(with_board).collect();
    knights.dedup();
    knights
}

/// Returns the value of `property`, if it is the same for all the cases.
fn shared<T: PartialEq>(cases: &[Case], property: fn(&Case) -> T) -> Option<T> {
    cases.iter().map(property).all_equal_value().ok()
}

impl CaseOptions {
    /// Lists a program's own cases, and works out the options that would choose them.
    pub(super) fn list_given(&self, given: &[Case]) -> Result<Cases> {
        let Some(first) = given.first() else {
            return Err(KNIGHTS.refusal("the command was given no case", "give it at least one"));
        };
        limits::CASES.check(given.len() as f64, || "the list".to_owned())?;
        let list: Vec<Case> = given.iter().unique().cloned().collect();
        let starts = if list.iter().all(|case| case.start() == case.board().centre()) {
            vec![SquareChoice::Centre]
        } else {
            starts_of(&list)
        };
        let options = Self {
            knights: knights_with_boards(&list),
            boards: Vec::new(),
            topologies: list.iter().map(|case| case.board().topology()).unique().collect(),
            walls: first.surface().blocks().map_or(Walls::default(), |blocks| Walls::covering(&blocks.walls)),
            starts,
            has_boards: self.has_boards,
            ..Self::default()
        };
        let positions = Position::of_each(&list).into();
        let cases =
            Cases { list: list.into(), positions, options, is_start_given: !self.start_anywhere, ..Cases::default() };
        let cases = cases.with_shortest_options();
        Ok(Cases { is_inexpressible: !cases.options_choose_the_list(), ..cases })
    }
}

impl Cases {
    /// Returns just the case at `index`, for a figure on a gallery's card. `target` is that figure's `--to`.
    pub fn only(&self, index: usize, target: Option<SquareChoice>) -> Self {
        let list: Arc<[Case]> = Arc::new([self.list[index].clone()]);
        let options = CaseOptions {
            knights: knights_with_boards(&list),
            // The figure's command has another default board than the gallery, so its recipe must state one.
            default_board: None,
            target,
            walls: self.options.walls.clone(),
            shape_file: self.options.shape_file.clone(),
            wall_characters: self.options.wall_characters.clone(),
            ..CaseOptions::default()
        };
        let positions = Arc::new([self.positions[index]]);
        Self {
            list,
            positions,
            options,
            shape: self.shape.clone(),
            is_start_given: self.is_start_given,
            ..Self::default()
        }
        .with_shortest_options()
    }

    /// Returns the cases at these indices, which are all those that go into one file.
    pub(in crate::request) fn subset(&self, indices: &[usize]) -> Self {
        if indices.len() == self.len() {
            return self.clone();
        }
        let list = indices.iter().map(|&index| self.list[index].clone()).collect();
        let positions = indices.iter().map(|&index| self.positions[index]).collect();
        let given_walks = indices.iter().filter_map(|&index| self.given_walks.get(index).cloned()).collect();
        let mut part = Self { list, positions, given_walks, ..self.clone() }.with_shared_topology_and_start();

        let has_own_boards = self.options.knights.iter().any(|choice| choice.board.is_some())
            || self.options.boards.iter().any(|board| board.follows_knight());
        if !has_own_boards {
            if let Some(knight) = shared(&part, |case| case.knight().clone()) {
                part.options.knights = vec![KnightChoice::of(knight)];
            }
            if let Some((width, height)) = shared(&part, size) {
                part.options.boards = vec![BoardChoice::of_size(width, height)];
            }
        }
        if has_own_boards || !part.options_choose_the_list() {
            part.options.knights = knights_with_boards(&part);
        }
        part.with_shortest_options()
    }

    fn options_choose_the_list(&self) -> bool {
        self.options.expand(self.shape.as_deref()).is_ok_and(|chosen| *chosen == *self.list)
    }

    fn with_shared_topology_and_start(mut self) -> Self {
        if let Some(topology) = shared(&self, |case| case.board().topology()) {
            self.options.topologies = vec![topology];
        }
        // A given walk sets the start by itself, unless starts were needed to choose it.
        let has_walks = !self.given_walks.is_empty();
        let states_starts =
            if has_walks { !self.options.starts.is_empty() } else { shared(&self, Case::start_on_plane).is_some() };
        if states_starts {
            self.options.starts = starts_of(&self);
        }
        self
    }

    /// Shortens the options without changing what they choose. Doing it twice changes nothing, so a recipe's recipe is
    /// itself.
    pub(super) fn with_shortest_options(self) -> Self {
        let mut cases = self.with_shared_topology_and_start();
        if cases.iter().any(|case| case.surface().is_grown_window()) {
            return cases.without_sizes();
        }
        let Self { list, options, shape, .. } = &mut cases;
        if let Some((width, height)) = shared(list, size) {
            options.boards = vec![BoardChoice::of_size(width, height)];
            for choice in &mut options.knights {
                choice.board = None;
            }
            if let Some(knight) = shared(list, |case| case.knight().clone()) {
                options.knights = vec![KnightChoice::of(knight)];
            }
        }
        if shape.is_some() || options.knights.iter().all(|choice| choice.board.is_some()) {
            options.boards.clear();
        }
        cases
    }

    /// Leaves out every size in numbers, since a window grows only from the default or from a rule like `prime`.
    fn without_sizes(mut self) -> Self {
        self.options.boards.retain(|board| board.follows_knight() && self.options.default_board.is_none());
        if self.options_choose_the_list() {
            return self;
        }
        self.options.knights = self.iter().map(Case::knight).unique().cloned().map(KnightChoice::of).collect();
        for rule in [None, Some(BoardChoice::Prime), Some(BoardChoice::Auto), Some(BoardChoice::Fit)] {
            self.options.boards = Vec::from_iter(rule);
            if self.options_choose_the_list() {
                return self;
            }
        }
        Self { is_inexpressible: true, ..self }
    }
}
