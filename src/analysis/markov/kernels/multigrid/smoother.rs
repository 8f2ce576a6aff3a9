//! Over-relaxation on the stencil's own cells, a whole row at a time.
//!
//! A sweep adds to each cell its residual, times the sweep's relaxation and the cell's own factor, or gain.
//!
//! A row is updated from the newest values of the other rows, but moves within it see old values. For a cell with the
//! diagonal d and n such moves, sweeps converge if the relaxation times the gain is under 2/(d + n).

use std::ops::Range;

use super::super::stencil::Stencil;
use crate::analysis::buffer::Buffer;

/// The gain is 1/(d + n times this share). Since n ≤ d, that allows any relaxation below 1 plus the share.
const IN_ROW_SHARE: f32 = 0.7;

/// Adding and subtracting this turns far smaller values into 0, before they become subnormal and slow.
const FLUSH: f32 = 1e-20;

pub(super) struct Smoother {
    solution: Buffer<f32>,
    right: Buffer<f32>,
    weights: Weights,
}

struct Weights {
    diagonal: Vec<u8>,
    gains: Vec<f32>,
    /// Each row lists the ghosts that copy its cells.
    ghosts: Vec<Vec<(u32, u32)>>,
}

impl Smoother {
    pub fn new(stencil: &Stencil, diagonal: &[u8]) -> Self {
        let zeros = || Buffer::filled(diagonal.len(), 0.0);
        let weights = Weights { diagonal: diagonal.to_vec(), gains: Vec::new(), ghosts: stencil.ghosts_by_row() };
        let mut smoother = Self { solution: zeros(), right: zeros(), weights };
        let mut gains = vec![0.0; diagonal.len()];
        let mut whole = smoother.whole(stencil);
        for (y, row) in stencil.rows().iter().enumerate() {
            let cells = gains[row.clone()].iter_mut().zip(&diagonal[row.clone()]);
            for ((gain, &entry), count) in cells.zip(whole.moves_within_row(y)) {
                *gain = if entry > 0 { (f32::from(entry) + IN_ROW_SHARE * count).recip() } else { 0.0 };
            }
        }
        smoother.weights.gains = gains;
        smoother
    }

    pub fn solution(&self) -> &[f32] {
        &self.solution
    }

    pub fn whole<'a>(&'a mut self, stencil: &'a Stencil) -> SmootherPart<'a> {
        let [_, whole] = self.split_at(stencil, 0);
        whole
    }

    /// Returns the part before `cell`, and the rest.
    pub fn split_at<'a>(&'a mut self, stencil: &'a Stencil, cell: usize) -> [SmootherPart<'a>; 2] {
        let (solutions, rights) = (self.solution.split_at_mut(cell), self.right.split_at_mut(cell));
        [(0, solutions.0, rights.0), (cell, solutions.1, rights.1)].map(|(first_cell, solution, right)| SmootherPart {
            stencil,
            weights: &self.weights,
            first_cell,
            solution,
            right,
            sums: vec![0.0; stencil.width()],
        })
    }
}

/// A part of the smoother holds the cells from `first_cell` on, and works on rows that reach no others.
pub(super) struct SmootherPart<'a> {
    pub stencil: &'a Stencil,
    weights: &'a Weights,
    first_cell: usize,
    solution: &'a mut [f32],
    right: &'a mut [f32],
    /// This holds a value for each cell of one row.
    sums: Vec<f32>,
}

impl SmootherPart<'_> {
    /// Counts each cell's moves that stay in row `y`, by a step from a vector with ones on that row alone. The solution
    /// serves as that vector, so it must be 0, and is left so.
    fn moves_within_row(&mut self, y: usize) -> &[f32] {
        let (row, own) = self.cells_of(y);
        let cells = self.solution[own.clone()].iter_mut().zip(&self.weights.diagonal[row]);
        cells.for_each(|(one, &entry)| *one = f32::from(entry.min(1)));
        self.fill_ghosts(y);
        self.stencil.gather(self.solution, own.start, &mut self.sums[..own.len()], |count| count);
        self.solution[own.clone()].fill(0.0);
        self.fill_ghosts(y);
        &self.sums[..own.len()]
    }

    /// Gives row `y` its share of `right` times `scale`, and the solution 0.
    #[inline(always)]
    pub fn start(&mut self, y: usize, right: &[f64], scale: f64) {
        let (row, own) = self.cells_of(y);
        for (scaled, value) in self.right[own.clone()].iter_mut().zip(&right[row]) {
            *scaled = (value * scale) as f32 + FLUSH - FLUSH;
        }
        self.solution[own].fill(0.0);
        self.fill_ghosts(y);
    }

    /// Adds to each cell of row `y` the change for its file.
    #[inline(always)]
    pub fn add(&mut self, y: usize, changes: &[f32]) {
        let (_, own) = self.cells_of(y);
        let changes = &changes[changes.len() - own.len()..];
        self.solution[own].iter_mut().zip(changes).for_each(|(value, change)| *value += change);
        self.fill_ghosts(y);
    }

    #[inline(always)]
    pub fn relax(&mut self, y: usize, relaxation: f32) {
        let (row, own) = self.cells_of(y);
        let sums = &mut self.sums[..own.len()];
        self.stencil.gather(self.solution, own.start, sums, |sum| sum);
        let (values, right) = (&mut self.solution[own.clone()], &self.right[own]);
        let (diagonal, gains) = (&self.weights.diagonal[row.clone()], &self.weights.gains[row]);
        for i in 0..sums.len() {
            let residual = right[i] + (sums[i] - f32::from(diagonal[i]) * values[i]);
            values[i] = values[i] + relaxation * gains[i] * residual + FLUSH - FLUSH;
        }
        self.fill_ghosts(y);
    }

    /// Adds each residual of row `y`, weighted by the size of its cell's orbit, to the total for its file.
    #[inline(always)]
    pub fn add_residuals(&mut self, y: usize, totals: &mut [f32]) {
        let (row, own) = self.cells_of(y);
        let sums = &mut self.sums[..own.len()];
        self.stencil.gather(self.solution, own.start, sums, |sum| sum);
        let (values, right) = (&self.solution[own.clone()], &self.right[own]);
        let diagonal = &self.weights.diagonal[row.clone()];
        let residual = |i: usize| right[i] + (sums[i] - f32::from(diagonal[i]) * values[i]);
        let totals = &mut totals[self.stencil.width() - row.len()..][..row.len()];
        totals.iter_mut().enumerate().for_each(|(i, total)| *total += residual(i));
        let mirrored = self.stencil.mirrored();
        let first = mirrored.partition_point(|&(cell, _)| (cell as usize) < row.start);
        for &(cell, lack) in mirrored[first..].iter().take_while(|&&(cell, _)| (cell as usize) < row.end) {
            totals[cell as usize - row.start] -= lack as f32 * residual(cell as usize - row.start);
        }
    }

    /// Returns the cells of row `y` in a whole vector, and in this part.
    #[inline(always)]
    fn cells_of(&self, y: usize) -> (Range<usize>, Range<usize>) {
        let row = &self.stencil.rows()[y];
        (row.clone(), row.start - self.first_cell..row.end - self.first_cell)
    }

    #[inline(always)]
    fn fill_ghosts(&mut self, y: usize) {
        for &(ghost, cell) in &self.weights.ghosts[y] {
            self.solution[ghost as usize - self.first_cell] = self.solution[cell as usize - self.first_cell];
        }
    }
}
