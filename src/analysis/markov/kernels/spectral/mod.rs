//! A preconditioner for whole boards: nearly the inverse of a walk's matrix, by a transform to waves.
//!
//! Away from the edges a product of waves, with frequencies s and t, is an eigenvector of the matrix,
//! whose eigenvalue is the sum over the moves of 1 − cos(s·dx)·cos(t·dy). Dividing each wave by that
//! solves the system except for what happens at the edges, so conjugate gradients then need a number of
//! iterations that does not grow with the board. They correct its errors, so single precision will do.

mod axis;
mod fft;

use rayon::prelude::*;

use self::axis::{Axis, AxisPlan, Ends, Workspace, analyse, synthesise};
use self::fft::{LANES, Lanes};
use super::stencil::Stencil;
use crate::analysis::FLOATS_PER_OPERATION;
use crate::analysis::graph::lattice::Lattice;
use crate::chess::{Knight, WholeBoard};

/// A plan holds the sizes and kinds of a preconditioner's two transforms, before their tables are made.
#[derive(Debug, Clone, Copy)]
pub(crate) struct TransformPlan {
    x_axis: AxisPlan,
    y_axis: AxisPlan,
    /// A common factor makes the falling walk alias: some fast waves then act as slow ones that do not fit the edges.
    is_aliased: bool,
}

impl TransformPlan {
    /// Plans for the falling walk if `may_fall`, and otherwise for the legal one. `is_folded` must match the stencil.
    pub fn new(knight: &Knight, board: WholeBoard, may_fall: bool, is_folded: bool) -> Self {
        let lattice = Lattice::of(knight);
        let is_split = lattice.index() > 1;
        let is_split_in_twos = is_split && lattice.contains(2, 0) && lattice.contains(0, 2);
        let edges = match (may_fall, is_split_in_twos) {
            (false, _) => Ends::Stay,
            (true, false) => Ends::Fall,
            (true, true) => Ends::FallOnSquare,
        };
        let plan = |side: u32, wraps: bool| {
            AxisPlan::new(if wraps { Ends::Wrap } else { edges }, side as usize, is_folded, knight.variance().sqrt())
        };
        Self {
            x_axis: plan(board.width(), board.wraps_x()),
            y_axis: plan(board.height(), board.wraps_y()),
            is_aliased: may_fall && is_split && !is_split_in_twos,
        }
    }

    pub fn is_aliased(self) -> bool {
        self.is_aliased
    }

    /// Returns `true` if a transform is twice as long as its axis, as it is for a knight that keeps its colour.
    pub fn is_doubled(self) -> bool {
        self.y_axis.ends == Ends::FallOnSquare
    }

    /// Returns the largest radix of a wrapped axis, whose length cannot be padded to avoid a large prime.
    pub fn largest_wrapped_radix(self) -> usize {
        let wrapped = [self.x_axis, self.y_axis].into_iter().filter(|plan| plan.ends == Ends::Wrap);
        wrapped.flat_map(|plan| plan.radices()).max().unwrap_or(1)
    }

    /// Returns the operations of one use. A transform takes the sum of its radices for each value.
    pub fn operations(self) -> f64 {
        let of_axis = |plan: AxisPlan, other: AxisPlan| {
            let lines = other.stored().next_multiple_of(LANES);
            (lines * plan.fft_length()) as f64 * plan.radices().iter().sum::<usize>() as f64
        };
        (of_axis(self.x_axis, self.y_axis) + of_axis(self.y_axis, self.x_axis)) / FLOATS_PER_OPERATION
    }

    pub fn bytes(self) -> f64 {
        const TABLES: usize = 3;
        const LISTS_PER_AXIS: usize = 12;
        let padded = |plan: AxisPlan| (plan.stored() + plan.length - plan.side).next_multiple_of(LANES);
        let lists = LISTS_PER_AXIS * LANES * self.x_axis.length.max(self.y_axis.length);
        (size_of::<f32>() * (TABLES * padded(self.x_axis) * padded(self.y_axis) + lists)) as f64
    }
}

pub(crate) struct Preconditioner {
    x_axis: Axis,
    y_axis: Axis,
    /// Each pair of waves is multiplied by its gain. Every sixteen x waves have a list of the y waves' gains.
    gains: Vec<Lanes>,
    /// Every sixteen ranks have a list here, with the amplitude of each x wave.
    by_ranks: Vec<Lanes>,
    /// Every sixteen x waves have a list here, with their amplitudes in each rank.
    by_waves: Vec<Lanes>,
}

impl Preconditioner {
    pub fn new(knight: &Knight, plan: TransformPlan) -> Self {
        let (x_axis, y_axis) = (Axis::new(plan.x_axis), Axis::new(plan.y_axis));
        let (waves, ranks) = (x_axis.wave_count(), y_axis.plan.stored());
        Self {
            gains: gains(knight, &x_axis, &y_axis),
            by_ranks: vec![Lanes::default(); ranks.div_ceil(LANES) * waves],
            by_waves: vec![Lanes::default(); waves.div_ceil(LANES) * ranks],
            x_axis,
            y_axis,
        }
    }

    /// Sets `solution` to an approximate solution for `residual`, whose values are about as large as `size`.
    pub fn apply(&mut self, stencil: &Stencil, residual: &[f64], size: f64, solution: &mut [f64]) {
        let Self { x_axis, y_axis, gains, by_ranks, by_waves } = self;
        let (files, waves, ranks) = (x_axis.plan.stored(), x_axis.wave_count(), y_axis.plan.stored());
        let scale = libm::scalbn(1.0, libm::ilogb(size));
        let by_rank_blocks = by_ranks.chunks_mut(waves).collect();
        for_each_block(by_rank_blocks, x_axis, |block, amplitudes, Buffers { workspace, squares, .. }| {
            // The arithmetic pairs lanes, so those of missing ranks must not keep the previous block's values.
            if (block + 1) * LANES > ranks {
                squares.fill(Lanes::default());
            }
            for (lane, y) in (block * LANES..ranks).take(LANES).enumerate() {
                stencil.read_rank(residual, y, |x, value| squares[x].0[lane] = (value * scale.recip()) as f32);
            }
            analyse(x_axis, squares, amplitudes, workspace);
        });
        let by_wave_blocks = by_waves.chunks_mut(ranks).collect();
        for_each_block(by_wave_blocks, y_axis, |block, column, Buffers { workspace, amplitudes, .. }| {
            transpose(by_ranks, waves, block, column);
            analyse(y_axis, column, amplitudes, workspace);
            for (amplitude, &gain) in amplitudes.iter_mut().zip(&gains[block * y_axis.wave_count()..]) {
                *amplitude = amplitude.times_each(gain);
            }
            synthesise(y_axis, amplitudes, column, workspace);
        });
        let (rows, stride) = stencil.ranks_mut(solution);
        let row_blocks = rows.chunks_mut(LANES * stride).collect();
        for_each_block(row_blocks, x_axis, |block, rows, Buffers { workspace, squares, amplitudes }| {
            transpose(by_waves, ranks, block, amplitudes);
            synthesise(x_axis, amplitudes, squares, workspace);
            for (lane, row) in rows.chunks_mut(stride).enumerate() {
                let first = stencil.first_file(block * LANES + lane);
                for (value, square) in row[first..files].iter_mut().zip(&squares[first..]) {
                    *value = f64::from(square.0[lane]) * scale;
                }
            }
        });
    }
}

/// These buffers serve to transform sixteen lines along one axis.
struct Buffers {
    workspace: Workspace,
    squares: Vec<Lanes>,
    amplitudes: Vec<Lanes>,
}

/// Calls `work` with each block and its number. Allocating the buffers takes time, so several blocks share them.
fn for_each_block<T: Send>(
    mut blocks: Vec<&mut [T]>,
    axis: &Axis,
    work: impl Fn(usize, &mut [T], &mut Buffers) + Sync,
) {
    const TASKS: usize = 8;
    let blocks_per_task = blocks.len().div_ceil(TASKS);
    blocks.par_chunks_mut(blocks_per_task).enumerate().for_each(|(task, blocks)| {
        let mut buffers = Buffers {
            workspace: axis.workspace(),
            squares: vec![Lanes::default(); axis.plan.stored()],
            amplitudes: vec![Lanes::default(); axis.wave_count()],
        };
        for (number, block) in (task * blocks_per_task..).zip(blocks) {
            work(number, block, &mut buffers);
        }
    });
}

/// `table` has lists of `length` items. Sets lane l of `out[i]` to lane i mod 16 of item 16·`block` + l of list i / 16.
fn transpose(table: &[Lanes], length: usize, block: usize, out: &mut [Lanes]) {
    for (list, out) in table.chunks(length).zip(out.chunks_mut(LANES)) {
        let mut tile = [Lanes::default(); LANES];
        let items = &list[block * LANES..length.min((block + 1) * LANES)];
        tile[..items.len()].copy_from_slice(items);
        for (lane, out) in out.iter_mut().enumerate() {
            out.0 = tile.each_ref().map(|item| item.0[lane % LANES]);
        }
    }
}

/// Returns the reciprocals of the eigenvalues, divided by the factor that the transforms multiply by.
fn gains(knight: &Knight, x_axis: &Axis, y_axis: &Axis) -> Vec<Lanes> {
    // Moves that differ only in their signs have the same term, so those of one quadrant are enough.
    let moves = knight.moves();
    let quadrant: Vec<_> = moves.iter().filter(|step| step.dx >= 0 && step.dy >= 0).collect();
    let count =
        |dx: i64, dy: i64| moves.iter().filter(|step| (step.dx.abs(), step.dy.abs()) == (dx, dy)).count() as f64;
    let counts: Vec<f64> = quadrant.iter().map(|step| count(step.dx, step.dy)).collect();
    let x_terms_at = |s: f64| {
        quadrant.iter().zip(&counts).map(|(step, count)| count * libm::cos(s * step.dx as f64)).collect::<Vec<_>>()
    };
    let y_terms_at = |t: f64| quadrant.iter().map(|step| libm::cos(t * step.dy as f64)).collect::<Vec<_>>();
    let eigenvalue = |x_terms: &[f64], y_terms: &[f64]| {
        moves.len() as f64 - x_terms.iter().zip(y_terms).map(|(x, y)| x * y).sum::<f64>()
    };

    // Some fast waves have eigenvalues near 0 too, but the edges keep the true ones above that of the slowest.
    let slowest = |plan: AxisPlan| std::f64::consts::PI / plan.length as f64;
    let rate = knight.variance() * moves.len() as f64 / 2.0;
    let falling = [x_axis.plan, y_axis.plan].into_iter().filter(|plan| plan.ends.falls());
    let of_falling_axes: f64 = falling.map(|plan| rate * slowest(plan) * slowest(plan)).sum();
    let min_eigenvalue = if of_falling_axes > 0.0 {
        of_falling_axes
    } else {
        rate * libm::pow(slowest(x_axis.plan).min(slowest(y_axis.plan)) / 2.0, 2.0)
    };
    let factor = (x_axis.plan.length * y_axis.plan.length) as f64;
    let all_x_terms: Vec<Vec<f64>> = x_axis.frequencies().into_iter().map(x_terms_at).collect();
    let all_y_terms: Vec<Vec<f64>> = y_axis.frequencies().into_iter().map(y_terms_at).collect();
    let mut gains = vec![Lanes::default(); all_x_terms.len().div_ceil(LANES) * all_y_terms.len()];
    gains.par_chunks_mut(all_y_terms.len()).zip(all_x_terms.par_chunks(LANES)).for_each(|(gains, waves)| {
        for (gain, y_terms) in gains.iter_mut().zip(&all_y_terms) {
            for (gain, x_terms) in gain.0.iter_mut().zip(waves) {
                *gain = ((eigenvalue(x_terms, y_terms).max(min_eigenvalue) * factor) as f32).recip();
            }
        }
    });
    gains
}
