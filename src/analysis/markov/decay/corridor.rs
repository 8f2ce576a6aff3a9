//! Tells whether a number is above every eigenvalue of Q, on a class that is long and thin.
//!
//! Q is symmetric, so the number is above them all just when `number·I − Q` has a Cholesky factor. With the squares in
//! the order of a breadth-first search, a move spans at most two layers. The matrix and its factor then lie in a narrow
//! band round the diagonal, and each row of the factor follows from the few rows before it.

use petgraph::visit::{Bfs, Walker};

use crate::analysis::LOOKUP;
use crate::analysis::graph::chain::{Chain, State};
use crate::chess::Case;

/// Holds the entries of Q that are on or before the diagonal.
pub(super) struct Corridor {
    /// This is the chance of each of the knight's moves.
    chance: f64,
    /// Each move to an earlier square, or to the same one, is listed by how far back in the order it leads.
    steps_back: Vec<u32>,
    /// Each row says how many of `steps_back` are its own.
    moves_per_row: Vec<u16>,
    longest_step_back: usize,
}

impl Corridor {
    pub fn new(case: &Case) -> Self {
        let chain = Chain::legal(case);
        let mut row_of_state: Vec<Option<u32>> = vec![None; chain.board_states() as usize];
        let (mut steps_back, mut moves_per_row) = (Vec::new(), Vec::new());
        for (row, state) in (0..).zip(Bfs::new(&chain, chain.board_state(case.start())).iter(&chain)) {
            row_of_state[state as usize] = Some(row);
            let earlier_rows = chain.on_board_neighbours(state).filter_map(|to: State| row_of_state[to as usize]);
            let listed = steps_back.len();
            steps_back.extend(earlier_rows.map(|earlier| row - earlier));
            moves_per_row.push((steps_back.len() - listed) as u16);
        }
        let longest_step_back = steps_back.iter().copied().max().unwrap_or(0) as usize;
        Self { chance: 1.0 / f64::from(case.knight().move_count()), steps_back, moves_per_row, longest_step_back }
    }

    /// Returns the operations of one call of [`Self::is_above_every_eigenvalue`].
    pub fn operations(&self) -> f64 {
        self.moves_per_row.len() as f64 * (self.longest_step_back.pow(2) as f64 + LOOKUP)
    }

    pub fn is_above_every_eigenvalue(&self, number: f64) -> bool {
        let width = self.longest_step_back;
        // A row of the factor is its `width` entries before the diagonal, and then the diagonal's. The last few rows are
        // kept, the oldest first. They start as rows of the identity, which change nothing.
        let mut identity_row = vec![0.0; width + 1];
        identity_row[width] = 1.0;
        let mut rows = vec![identity_row; width + 1];
        let mut steps_back = self.steps_back.iter();
        for &moves in &self.moves_per_row {
            rows.rotate_left(1);
            let (earlier_rows, newest) = rows.split_at_mut(width);
            let row = &mut newest[0];
            row.fill(0.0);
            row[width] = number;
            for &back in steps_back.by_ref().take(moves.into()) {
                row[width - back as usize] -= self.chance;
            }
            for (column, earlier) in earlier_rows.iter().enumerate() {
                // `earlier` begins `width - column` columns further left, so the two slices cover the same columns.
                row[column] = (row[column] - dot(&row[..column], &earlier[width - column..width])) / earlier[width];
            }
            let pivot = row[width] - dot(&row[..width], &row[..width]);
            if pivot <= 0.0 {
                return false;
            }
            row[width] = pivot.sqrt();
        }
        true
    }
}

/// A row has only a few entries, too few for the vector lanes of `DotProduct`.
fn dot(first: &[f64], second: &[f64]) -> f64 {
    first.iter().zip(second).map(|(first, second)| first * second).sum()
}
