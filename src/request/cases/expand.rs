//! From options to the list of cases that they choose.

use std::collections::HashMap;

use super::{BLOCK, BOARD, Cases, FROM, KNIGHTS, SHAPE, distinct};
use crate::chess::{Board, Case, Square, Surface};
use crate::error::Result;
use crate::limits;
use crate::request::seeds::Position;
use crate::request::selection::{BoardChoice, KnightChoice};

impl Cases {
    /// Lists the cases that the options choose.
    pub fn expand(&mut self) -> Result<()> {
        if !self.has_boards {
            self.knights.iter().try_for_each(KnightChoice::refuse_board)?;
        }
        self.is_start_given = !self.starts.is_empty();
        self.list = self.chosen()?.into();
        self.positions = Position::of_each(&self.list).into();
        self.simplify();
        Ok(())
    }

    /// Knights vary slowest and starts fastest. The count is checked before any range is expanded.
    pub(super) fn chosen(&self) -> Result<Vec<Case>> {
        let shaped = self.shape.as_ref().map(|shape| [BoardChoice::of_size(shape.size().0, shape.size().1)]);
        let shared_boards = shaped.as_ref().map_or(&self.boards[..], |boards| boards);
        let shared_count: f64 = shared_boards.iter().map(|board| board.count()).sum();
        let pairs =
            |choice: &KnightChoice| choice.knights.count() * choice.board.map_or(shared_count, BoardChoice::count);
        let starts = self.starts.len().max(1);
        let count = self.knights.iter().map(pairs).sum::<f64>() * self.topologies.len() as f64 * starts as f64;
        limits::CASES
            .check(count, || "this choice of knights and boards".to_owned())
            .map_err(|error| KNIGHTS.blame(error))?;

        let mut cases = Vec::new();
        let mut surfaces = Surfaces::default();
        for choice in &self.knights {
            let boards = choice.board.as_ref().map_or(shared_boards, std::slice::from_ref);
            for knight in choice.knights.list() {
                for (width, height) in boards.iter().flat_map(|board| board.sizes(&knight)) {
                    for &topology in &self.topologies {
                        let board = Board::new(width, height, topology).map_err(|error| BOARD.blame(error))?;
                        let surface = surfaces.of(self, board)?;
                        for start in self.starts_on(&surface) {
                            let case = Case::on(knight.clone(), surface.clone(), start);
                            cases.push(case.map_err(|error| FROM.blame(error))?);
                        }
                    }
                }
            }
        }
        Ok(distinct(cases))
    }

    fn starts_on(&self, surface: &Surface) -> Vec<Square> {
        if self.starts.is_empty() {
            return vec![self.usual_start.on(surface)];
        }
        self.starts.iter().map(|start| start.on(surface.board())).collect()
    }
}

/// The surface of each board, made once, so that its cases share their blocks.
#[derive(Default)]
struct Surfaces {
    made: HashMap<Board, Surface>,
    /// The squares of all of them.
    area: f64,
}

impl Surfaces {
    fn of(&mut self, cases: &Cases, board: Board) -> Result<Surface> {
        /// A board's blocks take two bits a square.
        const SQUARES_IN_A_MEGABYTE: f64 = 4e6;
        if cases.shape.is_none() && cases.walls.is_empty() {
            return Ok(board.into());
        }
        if let Some(surface) = self.made.get(&board) {
            return Ok(surface.clone());
        }
        self.area += board.area() as f64;
        limits::MEMORY.check(self.area / SQUARES_IN_A_MEGABYTE, || "blocking all these boards".to_owned())?;
        let ground = match &cases.shape {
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
        let surface = cases.walls.built_on(ground).map_err(|error| BLOCK.blame(error.within("--block")))?;
        self.made.insert(board, surface.clone());
        Ok(surface)
    }
}
