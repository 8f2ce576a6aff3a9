//! One step of the walk as a sum of shifted rows, so that floats never need a matrix.
//!
//! A vector holds one cell for each square, or for each orbit when the stencil is folded, inside a
//! margin. Margin cells that stand for on-board squares are ghosts, copied from their own cells
//! before each step; the rest stay 0, which is the fall. Folding is right because a function that
//! is constant on orbits stays so after a step. Sums run in a fixed order and lanes are never
//! mixed, so every processor gets the same bits.

use std::ops::Range;

use multiversion::multiversion;

use crate::analysis::Cost;
use crate::analysis::graph::distances::Distances;
use crate::analysis::graph::symmetry::{Symmetry, folded_size, orbit_count, orbit_size};
use crate::chess::{Board, Case, Grid, Square};

const LANES: usize = 8;

#[derive(Debug)]
pub(crate) struct Stencil {
    board: Board,
    symmetry: Symmetry,
    stride: usize,
    /// The cell of the square 0,0.
    origin: usize,
    len: usize,
    /// The cells that are computed, row by row.
    rows: Vec<Range<usize>>,
    /// One for each move that can stay on the board.
    offsets: Vec<isize>,
    /// Each ghost with the cell that it copies.
    ghosts: Vec<(u32, u32)>,
    /// Cells on mirror lines, each with the share of a full orbit that it lacks.
    mirrored: Vec<(u32, f64)>,
    moves: f64,
}

/// The computed rectangle, and the margin along x and along y.
fn extent(case: &Case, folded: bool) -> ((u32, u32), (usize, usize)) {
    let board = case.board();
    let size = if folded { folded_size(board) } else { (board.width(), board.height()) };
    let moves = board.fitting(&case.knight().moves());
    let margin = moves.iter().fold((0, 0), |(x, y), step| (step.dx.max(x), step.dy.max(y)));
    (size, (margin.0 as usize, margin.1 as usize))
}

impl Stencil {
    /// Of `steps` steps with `vectors` vectors in use.
    pub fn cost(case: &Case, folded: bool, steps: f64, vectors: f64) -> Cost {
        let ((width, height), margin) = extent(case, folded);
        let padded = (f64::from(width) + 2.0 * margin.0 as f64) * (f64::from(height) + 2.0 * margin.1 as f64);
        let cells = if folded { orbit_count(case.board()) } else { case.board().area() } as f64;
        let ghosts = if folded || case.board().wraps_x() { padded - f64::from(width) * f64::from(height) } else { 0.0 };
        let per_cell = f64::from(case.knight().move_count()) / 16.0 + vectors / 4.0;
        let step = cells * per_cell + ghosts + f64::from(height) * 8.0 * vectors + 20.0;
        let bytes = padded * 8.0 * vectors + ghosts * 16.0 + f64::from(height) * 48.0;
        Cost::new(steps * step + padded * 10.0, 0.0, bytes)
    }

    pub fn new(case: &Case, folded: bool) -> Self {
        let board = case.board();
        let ((width, height), margin) = extent(case, folded);
        let (width, height) = (width as usize, height as usize);
        let stride = width + 2 * margin.0;
        let origin = margin.1 * stride + margin.0;
        let first_x = |y: usize| if folded && board.can_turn() { y } else { 0 };
        let moves = board.fitting(&case.knight().moves());
        let mut stencil = Self {
            board,
            symmetry: Symmetry::whole_if(folded),
            stride,
            origin,
            len: stride * (height + 2 * margin.1),
            rows: (0..height).map(|y| origin + y * stride + first_x(y)..origin + y * stride + width).collect(),
            offsets: moves.iter().map(|step| step.dy as isize * stride as isize + step.dx as isize).collect(),
            ghosts: vec![],
            mirrored: vec![],
            moves: case.knight().move_count().into(),
        };
        stencil.find_ghosts(margin);
        if folded {
            stencil.find_mirrored();
        }
        stencil
    }

    fn find_ghosts(&mut self, margin: (usize, usize)) {
        let mut read: Vec<Option<Range<usize>>> = vec![None; self.len / self.stride];
        for (row, &offset) in self.rows.iter().flat_map(|row| self.offsets.iter().map(move |offset| (row, offset))) {
            let (start, end) = (row.start.wrapping_add_signed(offset), row.end.wrapping_add_signed(offset));
            let span = read[start / self.stride].get_or_insert(start..end);
            *span = span.start.min(start)..span.end.max(end);
        }
        for (line, span) in read.into_iter().enumerate() {
            let Some(span) = span else { continue };
            let own = line.checked_sub(margin.1).and_then(|y| self.rows.get(y)).map_or(0..0, Range::clone);
            for ghost in (span.start..own.start.min(span.end)).chain(own.end.max(span.start)..span.end) {
                let (x, y) = ((ghost % self.stride) as i64 - margin.0 as i64, line as i64 - margin.1 as i64);
                let square = self.board.wrap(Square::new(x, y));
                if self.board.contains(square) {
                    self.ghosts.push((ghost as u32, self.cell(square) as u32));
                }
            }
        }
    }

    fn find_mirrored(&mut self) {
        let size = |cell: usize| {
            let (x, y) = ((cell - self.origin) % self.stride, (cell - self.origin) / self.stride);
            f64::from(orbit_size(self.board, Square::new(x as i64, y as i64)))
        };
        let full = self.cells().map(size).fold(0.0, f64::max);
        let lacks = self.cells().map(|cell| (cell as u32, 1.0 - size(cell) / full));
        self.mirrored = lacks.filter(|&(_, lack)| lack > 0.0).collect();
    }

    /// The number of the knight's moves, those that always fall included.
    pub fn moves(&self) -> f64 {
        self.moves
    }

    pub fn rows(&self) -> &[Range<usize>] {
        &self.rows
    }

    /// The cells that are computed, which leaves out the margin.
    pub fn cells(&self) -> impl Iterator<Item = usize> {
        self.rows.iter().flat_map(Range::clone)
    }

    pub fn cell_count(&self) -> usize {
        self.rows.iter().map(Range::len).sum()
    }

    #[inline]
    pub fn cell(&self, square: Square) -> usize {
        let first = self.symmetry.first(self.board, square);
        self.origin + first.y as usize * self.stride + first.x as usize
    }

    pub fn zeros(&self) -> Vec<f64> {
        vec![0.0; self.len]
    }

    pub fn ones(&self) -> Vec<f64> {
        let mut vector = self.zeros();
        self.rows.iter().for_each(|row| vector[row.clone()].fill(1.0));
        vector
    }

    /// 1 on the reached squares, and on their images if folded.
    pub fn ones_on(&self, distances: &Distances) -> Vec<f64> {
        if distances.reached() == self.board.area() {
            return self.ones();
        }
        let mut vector = self.zeros();
        distances.reached_squares().for_each(|square| vector[self.cell(square)] = 1.0);
        vector
    }

    pub fn unit(&self, square: Square) -> Vec<f64> {
        let mut vector = self.zeros();
        vector[self.cell(square)] = 1.0;
        vector
    }

    /// Unfolds a vector of chances or counts. Subnormal values have lost their digits, and become 0.
    pub fn grid(&self, vector: &[f64]) -> Grid<f64> {
        let settled = |value: f64| if value < f64::MIN_POSITIVE { 0.0 } else { value };
        Grid::on(self.board, |square| settled(vector[self.cell(square)]))
    }

    pub fn fill_ghosts(&self, vector: &mut [f64]) {
        for &(ghost, cell) in &self.ghosts {
            vector[ghost as usize] = vector[cell as usize];
        }
    }

    /// `to = Q · from`, for the falling walk.
    pub fn step(&self, from: &mut [f64], to: &mut [f64]) {
        self.fill_ghosts(from);
        step_rows(self, from, to);
    }

    /// Sets `out` to `finish` of the sum over the moves, for the cells from `start` on.
    #[inline(always)]
    pub fn gather(&self, from: &[f64], start: usize, out: &mut [f64], finish: impl Fn(f64) -> f64) {
        let len = out.len();
        let shifted = |offset: isize| &from[start.wrapping_add_signed(offset)..][..len];
        if let Ok(offsets) = <[isize; 8]>::try_from(&self.offsets[..]) {
            let [a, b, c, d] = [shifted(offsets[0]), shifted(offsets[1]), shifted(offsets[2]), shifted(offsets[3])];
            let [e, f, g, h] = [shifted(offsets[4]), shifted(offsets[5]), shifted(offsets[6]), shifted(offsets[7])];
            for i in 0..len {
                out[i] = finish(((a[i] + b[i]) + (c[i] + d[i])) + ((e[i] + f[i]) + (g[i] + h[i])));
            }
            return;
        }
        out.fill(0.0);
        let (fours, rest) = self.offsets.as_chunks::<4>();
        for four in fours {
            let [a, b, c, d] = [shifted(four[0]), shifted(four[1]), shifted(four[2]), shifted(four[3])];
            for i in 0..len {
                out[i] += (a[i] + b[i]) + (c[i] + d[i]);
            }
        }
        for &offset in rest {
            out.iter_mut().zip(shifted(offset)).for_each(|(sum, value)| *sum += value);
        }
        out.iter_mut().for_each(|sum| *sum = finish(*sum));
    }

    /// What a sum of products over the cells overcounts, against the sum over the board in full orbits.
    pub fn overcount(&self, first: &[f64], second: &[f64]) -> f64 {
        self.mirrored.iter().map(|&(cell, lack)| lack * first[cell as usize] * second[cell as usize]).sum()
    }

    /// The inner product under which a step is symmetric.
    pub fn dot(&self, first: &[f64], second: &[f64]) -> f64 {
        let mut sum = Products::default();
        self.rows.iter().for_each(|row| sum.add(&first[row.clone()], &second[row.clone()]));
        sum.total() - self.overcount(first, second)
    }
}

#[multiversion(targets("x86_64+avx2"))]
fn step_rows(stencil: &Stencil, from: &[f64], to: &mut [f64]) {
    let (moves, share) = (stencil.moves, 1.0 / stencil.moves);
    // A rounded reciprocal would push every step the same way, so only exact ones are used.
    let exact = (moves as u32).is_power_of_two();
    for row in &stencil.rows {
        if exact {
            stencil.gather(from, row.start, &mut to[row.clone()], |sum| sum * share);
        } else {
            stencil.gather(from, row.start, &mut to[row.clone()], |sum| sum / moves);
        }
    }
}

/// A sum of products in a fixed number of lanes, whatever the processor's own width.
#[derive(Default)]
pub(crate) struct Products {
    lanes: [f64; LANES],
    rest: f64,
}

impl Products {
    #[inline(always)]
    pub fn add(&mut self, first: &[f64], second: &[f64]) {
        let ((first, first_rest), (second, second_rest)) = (first.as_chunks::<LANES>(), second.as_chunks::<LANES>());
        let mut lanes = self.lanes;
        for (first, second) in first.iter().zip(second) {
            for lane in 0..LANES {
                lanes[lane] += first[lane] * second[lane];
            }
        }
        self.lanes = lanes;
        self.rest += first_rest.iter().zip(second_rest).map(|(first, second)| first * second).sum::<f64>();
    }

    pub fn total(&self) -> f64 {
        self.lanes.iter().sum::<f64>() + self.rest
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::{any_case, seeded};

    proptest! {
        #![proptest_config(seeded(400))]

        #[test]
        fn steps_and_products_equal_those_made_square_by_square(case in any_case(9, 26), folded: bool) {
            let (board, moves) = (case.board(), case.knight().moves());
            let stencil = Stencil::new(&case, folded);
            let (mut vector, mut next) = (stencil.ones(), stencil.zeros());
            let mut plain = Grid::on(board, |_| 1.0);
            for _ in 0..4 {
                stencil.step(&mut vector, &mut next);
                std::mem::swap(&mut vector, &mut next);
                plain = Grid::on(board, |square| {
                    let landings = moves.iter().map(|&step| board.step(square, step));
                    landings.filter(|&to| board.contains(to)).map(|to| plain.at(to)).sum::<f64>() / moves.len() as f64
                });
            }
            for (tuned, plain) in stencil.grid(&vector).values().iter().zip(plain.values()) {
                prop_assert!((tuned - plain).abs() < 1e-14);
            }
            let ones = stencil.ones();
            let mean = plain.values().iter().sum::<f64>() / board.area() as f64;
            prop_assert!((stencil.dot(&vector, &ones) / stencil.dot(&ones, &ones) - mean).abs() < 1e-13);
        }
    }
}
