//! Expands the options into the list of cases that they choose.

use std::collections::HashMap;
use std::iter;

use itertools::Itertools;

use super::blocks::Walls;
use super::options::{BLOCK, BOARD, CaseOptions, FROM, KNIGHTS, SHAPE};
use super::seeds::Position;
use super::selection::{BoardChoice, KnightChoice};
use super::{Cases, InputFiles, window};
use crate::chess::{Board, Case, Shape, Square, SquareChoice, Surface};
use crate::error::Result;
use crate::limits;

impl CaseOptions {
    pub fn list(&self, files: &InputFiles) -> Result<Cases> {
        if let Some(given) = &self.given_cases {
            return self.list_given(given);
        }
        if !self.has_boards {
            self.knights.iter().try_for_each(KnightChoice::refuse_board).map_err(|error| KNIGHTS.blame(error))?;
        }
        let mut options = self.clone();
        // A manifest's default for `--wall` serves only the figures that have shapes.
        options.wall_characters.take_if(|_| files.shape.is_none());
        if options.starts.is_empty() {
            // A shape may imply the start: its other named square if the target is a name, or else its white knight.
            let start_in = |shape: &Shape| match self.target {
                Some(SquareChoice::Named(goal)) => shape.other_named_square(goal),
                _ => shape.white_knight(),
            };
            options.starts.extend(files.shape.as_deref().and_then(start_in).map(SquareChoice::Square));
        }
        let list = options.expand(files.shape.as_deref())?;
        let cases = Cases {
            positions: Position::of_each(&list).into(),
            list: list.into(),
            is_start_given: !options.starts.is_empty(),
            options,
            shape: files.shape.clone(),
            ..Cases::default()
        };
        Ok(cases.with_shortest_options())
    }

    /// Knights vary slowest and starts fastest. The count is checked before any range is expanded.
    pub(super) fn expand(&self, shape: Option<&Shape>) -> Result<Vec<Case>> {
        let shape_board = shape.map(|shape| [BoardChoice::of_size(shape.size().0, shape.size().1)]);
        let asked_boards = if self.boards.is_empty() { self.default_board.as_slice() } else { &self.boards };
        let shared_boards = shape_board.as_ref().map_or(asked_boards, |boards| boards);
        let shared_count: f64 = shared_boards.iter().map(|board| board.count()).sum();
        let pair_count =
            |choice: &KnightChoice| choice.knights.count() * choice.board.map_or(shared_count, BoardChoice::count);
        let starts = self.starts.len().max(1);
        let count = self.knights.iter().map(pair_count).sum::<f64>() * self.topologies.len() as f64 * starts as f64;
        limits::CASES
            .check(count, || "this choice of knights and boards".to_owned())
            .map_err(|error| KNIGHTS.blame(error))?;

        let mut cases = Vec::new();
        let mut surfaces = Surfaces::default();
        for choice in &self.knights {
            let boards = choice.board.as_ref().map_or(shared_boards, std::slice::from_ref);
            for knight in choice.knights.list() {
                let sizes = boards.iter().flat_map(|&asked| iter::repeat(asked).zip(asked.sizes(&knight)));
                for (asked, (width, height)) in sizes {
                    let is_default_board = choice.board.is_none() && self.default_board.is_some();
                    let may_grow = asked.follows_knight() || is_default_board;
                    // A window that grows under `fit` must still show every leap from the start.
                    let margin = if asked == BoardChoice::Fit { knight.longest_leap() } else { window::MARGIN };
                    for &topology in &self.topologies {
                        let board = Board::new(width, height, topology).map_err(|error| BOARD.blame(error))?;
                        let surface = surfaces.of(board, shape, &self.walls)?;
                        for start in self.starts_on(&surface).map_err(|error| FROM.blame(error))? {
                            let shown = if may_grow && board.is_window() {
                                window::holding(board, &self.held_squares(start), margin)?
                            } else {
                                surface.clone()
                            };
                            let start = shown.in_window(start);
                            cases.push(Case::on(knight.clone(), shown, start).map_err(|error| FROM.blame(error))?);
                        }
                    }
                }
            }
        }
        Ok(cases.into_iter().unique().collect())
    }

    fn starts_on(&self, surface: &Surface) -> Result<Vec<Square>> {
        if self.starts.is_empty() {
            return Ok(vec![self.default_start.on(surface)]);
        }
        self.starts.iter().map(|start| start.on(surface).map_err(|error| error.within("--from"))).collect()
    }

    fn held_squares(&self, start: Square) -> Vec<Square> {
        let other_starts = self.starts.iter().copied().filter(|_| self.shares_window);
        iter::once(start).chain(other_starts.chain(self.target).filter_map(SquareChoice::coordinates)).collect()
    }
}

/// The surface of each board, made once, so that its cases share their blocks.
#[derive(Default)]
struct Surfaces {
    made: HashMap<Board, Surface>,
    total_area: f64,
}

impl Surfaces {
    fn of(&mut self, board: Board, shape: Option<&Shape>, walls: &Walls) -> Result<Surface> {
        /// A board's blocks take two bits a square.
        const SQUARES_IN_A_MEGABYTE: f64 = 4e6;
        if shape.is_none() && walls.is_empty() {
            return Ok(board.into());
        }
        if let Some(surface) = self.made.get(&board) {
            return Ok(surface.clone());
        }
        self.total_area += board.area() as f64;
        limits::MEMORY.check(self.total_area / SQUARES_IN_A_MEGABYTE, || "blocking all these boards".to_owned())?;
        let unwalled = match shape {
            Some(shape) if shape.size() != (board.width(), board.height()) => {
                let message = format!(
                    "the shape is {}x{}, and a knight asks for {}",
                    shape.size().0,
                    shape.size().1,
                    board.size()
                );
                return Err(KNIGHTS.refusal(message, "drop the knight's `@` and its board, or `--shape`"));
            }
            Some(shape) => shape.surface(board.topology()).map_err(|error| SHAPE.blame(error))?,
            None => board.into(),
        };
        let surface = walls.built_on(unwalled).map_err(|error| BLOCK.blame(error.within("--block")))?;
        self.made.insert(board, surface.clone());
        Ok(surface)
    }
}
