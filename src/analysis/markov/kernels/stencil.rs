//! One step of the walk as a sum of shifted rows, so that floats never need a matrix.
//!
//! A vector holds one cell for each square, or for each orbit when the stencil is folded, inside a
//! margin. Margin cells that duplicate on-board squares are ghosts, copied from their own cells
//! before each step; the rest stay 0, which is the fall, and so do the cells of blocked squares. Only a
//! whole board is folded, which is right because a function that is constant on orbits stays so after
//! a step. Sums run in a fixed order and lanes are never mixed, so every processor gets the same bits.

use std::ops::{AddAssign, Range};

use multiversion::multiversion;
use num_traits::Float;

use crate::analysis::graph::distances::Distances;
use crate::analysis::graph::symmetry::whole::{self, folded_size, orbit_count, orbit_size};
use crate::analysis::markov::dot_product::DotProduct;
use crate::analysis::{Cost, FLOATS_PER_OPERATION, LOOKUP};
use crate::chess::{Board, Case, Grid, Move, Square, WholeBoard};

#[derive(Debug)]
pub(crate) struct Stencil {
    board: Board,
    /// This is `Some` if the stencil is folded, so that it has a cell for each orbit.
    folding: Option<WholeBoard>,
    /// A row of a vector has this many cells, including both margins.
    stride: usize,
    /// This cell holds the square 0,0.
    origin: usize,
    len: usize,
    /// Only the cells in these ranges are computed.
    rows: Vec<Range<usize>>,
    /// Each move that can stay on the board shifts a cell's index by one of these offsets.
    offsets: Vec<isize>,
    /// Each ghost is listed with the cell that it copies.
    ghosts: Vec<(u32, u32)>,
    blocked: Vec<u32>,
    /// Cells on mirror lines have smaller orbits. Each is listed with the fraction of a full orbit that it lacks.
    mirrored: Vec<(u32, f64)>,
    moves: f64,
}

/// An extent is the size of the computed rectangle, and of the margin on each side of it.
#[derive(Clone, Copy)]
struct Extent {
    width: usize,
    height: usize,
    margin_x: usize,
    margin_y: usize,
}

impl Extent {
    fn new(case: &Case, folding: Option<WholeBoard>) -> Self {
        let board = case.board();
        let (width, height) = folding.map_or((board.width(), board.height()), folded_size);
        let moves = short_moves(case);
        let margin_x = moves.iter().map(|step| step.dx).fold(0, i64::max) as usize;
        let margin_y = moves.iter().map(|step| step.dy).fold(0, i64::max) as usize;
        Self { width: width as usize, height: height as usize, margin_x, margin_y }
    }
}

/// Returns the moves that can stay on the board. Along an axis that wraps, each goes the shorter way round.
pub(super) fn short_moves(case: &Case) -> Vec<Move> {
    let board = case.board();
    let along = |length: i64, side: u32, wraps: bool| {
        if wraps && 2 * length.abs() > side.into() { length - length.signum() * i64::from(side) } else { length }
    };
    let shortest = |Move { dx, dy }| Move {
        dx: along(dx, board.width(), board.wraps_x()),
        dy: along(dy, board.height(), board.wraps_y()),
    };
    board.fitting(&case.knight().move_list()).into_iter().map(shortest).collect()
}

/// `may_fold` says that the vectors will be constant on the board's orbits.
fn folding(case: &Case, may_fold: bool) -> Option<WholeBoard> {
    case.surface().whole().filter(|_| may_fold)
}

/// These sizes of a stencil are found without making it, for estimates.
pub(crate) struct StencilSize {
    pub all_cells: f64,
    pub computed_cells: f64,
    pub rows: f64,
    pub ghosts: f64,
}

impl Stencil {
    pub fn size(case: &Case, may_fold: bool) -> StencilSize {
        let board = case.board();
        let folding = folding(case, may_fold);
        let extent = Extent::new(case, folding);
        let (width, height) = (extent.width as f64, extent.height as f64);
        let all_cells = (width + 2.0 * extent.margin_x as f64) * (height + 2.0 * extent.margin_y as f64);
        let computed_cells = folding.map_or(board.area(), orbit_count) as f64;
        let moves = f64::from(case.knight().move_count());
        let ghosts = if folding.is_some() || board.wraps_x() { all_cells - width * height } else { 0.0 };
        // Moves come in mirror pairs, and each pair reads one row for each that is computed.
        let max_read = moves / 2.0 * height * (width + 2.0 * extent.margin_x as f64);
        StencilSize { all_cells, computed_cells, rows: height, ghosts: ghosts.min(max_read) }
    }

    /// Returns the cost of `steps` steps, with `vectors` vectors in use.
    pub fn cost(case: &Case, may_fold: bool, steps: f64, vectors: f64) -> Cost {
        const BYTES_PER_CELL: f64 = 8.0;
        const BYTES_PER_GHOST: f64 = 16.0;
        const BYTES_PER_ROW: f64 = 48.0;

        let StencilSize { all_cells, computed_cells, rows, ghosts } = Self::size(case, may_fold);
        let moves = f64::from(case.knight().move_count());
        // A blocked cell costs as much as a ghost.
        let ghosts = ghosts + case.surface().blocked_count() as f64;
        let additions = computed_cells * (moves + vectors);
        let operations_per_step = additions / FLOATS_PER_OPERATION + ghosts + rows * vectors * LOOKUP;
        let bytes = all_cells * BYTES_PER_CELL * vectors + ghosts * BYTES_PER_GHOST + rows * BYTES_PER_ROW;
        Cost::new(steps * operations_per_step + all_cells * LOOKUP, 0.0, bytes)
    }

    pub fn new(case: &Case, may_fold: bool) -> Self {
        let board = case.board();
        let folding = folding(case, may_fold);
        let extent = Extent::new(case, folding);
        let Extent { width, height, margin_x, margin_y } = extent;
        let stride = width + 2 * margin_x;
        let origin = margin_y * stride + margin_x;
        let row = |y: usize| {
            // Folding a board that can turn leaves only the triangle where x ≥ y.
            let first_x = if folding.is_some() && board.can_turn() { y } else { 0 };
            let start = origin + y * stride;
            start + first_x..start + width
        };
        let moves = short_moves(case);
        let mut stencil = Self {
            board,
            folding,
            stride,
            origin,
            len: stride * (height + 2 * margin_y),
            rows: (0..height).map(row).collect(),
            offsets: moves.iter().map(|step| step.dy as isize * stride as isize + step.dx as isize).collect(),
            ghosts: vec![],
            blocked: vec![],
            mirrored: vec![],
            moves: case.knight().move_count().into(),
        };
        stencil.find_ghosts(extent);
        stencil.blocked = case.blocked().map(|square| stencil.cell(square) as u32).collect();
        if let Some(board) = folding {
            stencil.find_mirrored(board);
        }
        stencil
    }

    /// Returns the span of the cells that a step reads in each row of a vector, including the margin's rows.
    fn spans_read(&self) -> Vec<Option<Range<usize>>> {
        let mut spans = vec![None; self.len / self.stride];
        for row in &self.rows {
            for &offset in &self.offsets {
                let (start, end) = (row.start.wrapping_add_signed(offset), row.end.wrapping_add_signed(offset));
                let span = spans[start / self.stride].get_or_insert(start..end);
                *span = span.start.min(start)..span.end.max(end);
            }
        }
        spans
    }

    /// A ghost is a cell that a step reads but does not compute, and that duplicates an on-board square.
    fn find_ghosts(&mut self, Extent { margin_x, margin_y, .. }: Extent) {
        for (padded_y, read) in self.spans_read().into_iter().enumerate() {
            let Some(read) = read else { continue };
            let y = padded_y as i64 - margin_y as i64;
            let is_computed = (0..self.rows.len() as i64).contains(&y);
            let computed = if is_computed { self.rows[y as usize].clone() } else { 0..0 };
            let before = read.start..computed.start.min(read.end);
            let after = computed.end.max(read.start)..read.end;
            for ghost in before.chain(after) {
                let x = (ghost % self.stride) as i64 - margin_x as i64;
                let square = self.board.wrap(Square::new(x, y));
                if self.board.contains(square) {
                    self.ghosts.push((ghost as u32, self.cell(square) as u32));
                }
            }
        }
    }

    fn find_mirrored(&mut self, board: WholeBoard) {
        let size = |cell: usize| {
            let (x, y) = ((cell - self.origin) % self.stride, (cell - self.origin) / self.stride);
            f64::from(orbit_size(board, Square::new(x as i64, y as i64)))
        };
        let full = self.cells().map(size).fold(0.0, f64::max);
        let lacks = self.cells().map(|cell| (cell as u32, 1.0 - size(cell) / full));
        self.mirrored = lacks.filter(|&(_, lack)| lack > 0.0).collect();
    }

    /// Returns the number of the knight's moves, including those that always fall.
    pub fn moves(&self) -> f64 {
        self.moves
    }

    pub fn rows(&self) -> &[Range<usize>] {
        &self.rows
    }

    /// Returns the cells that are computed, which leaves out the margin.
    pub fn cells(&self) -> impl Iterator<Item = usize> {
        self.rows.iter().flat_map(Range::clone)
    }

    pub fn cell_count(&self) -> usize {
        self.rows.iter().map(Range::len).sum()
    }

    #[inline]
    pub fn cell(&self, square: Square) -> usize {
        let first = self.folding.map_or(square, |board| whole::first(board, square));
        self.origin + first.y as usize * self.stride + first.x as usize
    }

    /// Returns the length of the first row, which is the longest. Every row ends on the same file.
    pub fn width(&self) -> usize {
        self.rows[0].len()
    }

    /// Returns the most rows that a move can cross, on the way to a ghost and then to the cell that it copies.
    pub fn rows_in_reach(&self) -> usize {
        let row = |cell: u32| cell as usize / self.stride;
        let to_copied = self.ghosts.iter().map(|&(ghost, cell)| row(ghost).abs_diff(row(cell))).max();
        let margin_y = self.origin / self.stride;
        margin_y + to_copied.unwrap_or(0)
    }

    /// Returns the first cell of the margin that comes before row `y`.
    pub fn start_of_margin(&self, y: usize) -> usize {
        let margin_y = self.origin / self.stride;
        (margin_y + y) * self.stride
    }

    pub fn offsets(&self) -> &[isize] {
        &self.offsets
    }

    /// Returns the cells on mirror lines, in order, each with the fraction of a full orbit that it lacks.
    pub fn mirrored(&self) -> &[(u32, f64)] {
        &self.mirrored
    }

    /// Returns for each row the ghosts that copy its cells, each with the cell that it copies.
    pub fn ghosts_by_row(&self) -> Vec<Vec<(u32, u32)>> {
        let mut by_row = vec![Vec::new(); self.rows.len()];
        for &(ghost, cell) in &self.ghosts {
            by_row[(cell as usize - self.origin) / self.stride].push((ghost, cell));
        }
        by_row
    }

    /// Returns the number of cells in a band. A band is enough whole rows to be worth giving to a thread.
    pub fn band_length(&self) -> usize {
        const MIN_CELLS: usize = 1 << 15;
        MIN_CELLS.next_multiple_of(self.stride)
    }

    /// Returns the computed cells of each row of a band, counted from the band's first cell.
    #[inline(always)]
    pub fn rows_of_band(&self, band: usize) -> impl Iterator<Item = Range<usize>> {
        let (first, end) = (band * self.band_length(), (band + 1) * self.band_length());
        let rows_before = |cell: usize| self.rows.partition_point(|row| row.start < cell);
        self.rows[rows_before(first)..rows_before(end)].iter().map(move |row| row.start - first..row.end - first)
    }

    pub fn zeros(&self) -> Vec<f64> {
        vec![0.0; self.len]
    }

    pub fn ones(&self) -> Vec<f64> {
        let mut vector = self.zeros();
        for row in &self.rows {
            vector[row.clone()].fill(1.0);
        }
        self.clear_blocked(&mut vector);
        vector
    }

    /// Returns a vector with 1 on the reached squares, and on their images if the stencil is folded.
    pub fn ones_on(&self, distances: &Distances) -> Vec<f64> {
        if distances.reached() + self.blocked.len() == self.board.area() {
            return self.ones();
        }
        let mut vector = self.zeros();
        distances.reached_squares().for_each(|square| vector[self.cell(square)] = 1.0);
        vector
    }

    /// Returns a vector with 1 on `square` and 0 elsewhere.
    pub fn unit(&self, square: Square) -> Vec<f64> {
        let mut vector = self.zeros();
        vector[self.cell(square)] = 1.0;
        vector
    }

    /// Unfolds a vector of chances or counts. Subnormal values have lost their digits, and become 0.
    pub fn grid(&self, vector: &[f64]) -> Grid<f64> {
        let flushed = |value: f64| if value < f64::MIN_POSITIVE { 0.0 } else { value };
        Grid::on(self.board, |square| flushed(vector[self.cell(square)]))
    }

    pub fn fill_ghosts<T: Copy>(&self, vector: &mut [T]) {
        for &(ghost, cell) in &self.ghosts {
            vector[ghost as usize] = vector[cell as usize];
        }
    }

    fn clear_blocked(&self, vector: &mut [f64]) {
        for &cell in &self.blocked {
            vector[cell as usize] = 0.0;
        }
    }

    /// Sets `to` to Q · `from`, which is one step of the falling walk.
    pub fn step(&self, from: &mut [f64], to: &mut [f64]) {
        self.fill_ghosts(from);
        step_rows(self, from, to);
        self.clear_blocked(to);
    }

    /// For each cell from `start` on, sums `from` over the cells one move away, and puts `finish(sum)` in `out`.
    #[inline(always)]
    pub fn gather<T: Float + AddAssign>(&self, from: &[T], start: usize, out: &mut [T], finish: impl Fn(T) -> T) {
        let len = out.len();
        let shifted = |offset: isize| &from[start.wrapping_add_signed(offset)..][..len];
        // A plain knight's eight moves are summed in one pass, and any others four at a time.
        if let Ok(offsets) = <[isize; 8]>::try_from(&self.offsets[..]) {
            let [a, b, c, d] = [shifted(offsets[0]), shifted(offsets[1]), shifted(offsets[2]), shifted(offsets[3])];
            let [e, f, g, h] = [shifted(offsets[4]), shifted(offsets[5]), shifted(offsets[6]), shifted(offsets[7])];
            for i in 0..len {
                out[i] = finish(((a[i] + b[i]) + (c[i] + d[i])) + ((e[i] + f[i]) + (g[i] + h[i])));
            }
            return;
        }
        out.fill(T::zero());
        let (fours, rest) = self.offsets.as_chunks::<4>();
        for four in fours {
            let [a, b, c, d] = [shifted(four[0]), shifted(four[1]), shifted(four[2]), shifted(four[3])];
            for i in 0..len {
                out[i] += (a[i] + b[i]) + (c[i] + d[i]);
            }
        }
        for &offset in rest {
            out.iter_mut().zip(shifted(offset)).for_each(|(sum, &value)| *sum += value);
        }
        out.iter_mut().for_each(|sum| *sum = finish(*sum));
    }

    /// Returns the excess in a plain dot product, which counts a mirrored cell as if its orbit were full.
    pub fn overcount<T: Copy + Into<f64>>(&self, first: &[T], second: &[f64]) -> f64 {
        self.mirrored.iter().map(|&(cell, lack)| lack * first[cell as usize].into() * second[cell as usize]).sum()
    }

    /// Returns the inner product under which a step is symmetric.
    pub fn dot(&self, first: &[f64], second: &[f64]) -> f64 {
        dot_rows(self, first, second) - self.overcount(first, second)
    }
}

#[multiversion(targets("x86_64+avx2"))]
fn dot_rows(stencil: &Stencil, first: &[f64], second: &[f64]) -> f64 {
    let mut sum = DotProduct::default();
    for row in &stencil.rows {
        sum.add(&first[row.clone()], &second[row.clone()]);
    }
    sum.total()
}

#[multiversion(targets("x86_64+avx2"))]
fn step_rows(stencil: &Stencil, from: &[f64], to: &mut [f64]) {
    let moves = stencil.moves;
    let reciprocal = 1.0 / moves;
    // Multiplying is faster than dividing, but a rounded reciprocal would bias every step the same way.
    let is_reciprocal_exact = (moves as u32).is_power_of_two();
    for row in &stencil.rows {
        if is_reciprocal_exact {
            stencil.gather(from, row.start, &mut to[row.clone()], |sum| sum * reciprocal);
        } else {
            stencil.gather(from, row.start, &mut to[row.clone()], |sum| sum / moves);
        }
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
            let board = case.board();
            let moves = case.knight().move_list();
            let stencil = Stencil::new(&case, folded);
            let mut vector = stencil.ones();
            let mut next = stencil.zeros();
            let mut plain = Grid::on(board, |square| f64::from(case.contains(square)));
            for _ in 0..4 {
                stencil.step(&mut vector, &mut next);
                std::mem::swap(&mut vector, &mut next);
                plain = Grid::on(board, |square| {
                    let landings = moves.iter().map(|&step| board.step(square, step));
                    landings.filter(|&to| case.contains(square) && case.contains(to)).map(|to| plain.at(to)).sum::<f64>() / moves.len() as f64
                });
            }
            for (tuned, plain) in stencil.grid(&vector).values().iter().zip(plain.values()) {
                prop_assert!((tuned - plain).abs() < 1e-14);
            }
            let ones = stencil.ones();
            let mean = plain.values().iter().sum::<f64>() / case.square_count() as f64;
            prop_assert!((stencil.dot(&vector, &ones) / stencil.dot(&ones, &ones) - mean).abs() < 1e-13);
        }
    }
}
