//! A preconditioner for any board: nearly the inverse of a walk's matrix, by aggregation multigrid.
//!
//! Sweeps of over-relaxation remove the part of an error that changes from one move to the next. What is left is nearly
//! constant on small connected pieces of the board, so it is solved for on the far smaller graph of those pieces. The
//! same sweeps then run backwards, which keeps the whole positive definite. Conjugate gradients correct whatever it
//! gets wrong, so single precision will do. It decides only how many iterations they need, and that number hardly
//! depends on the board's size or shape. Sums run in a fixed order, so every processor gets the same bits.

mod elimination;
mod graph;
mod level;
mod pieces;
mod smoother;
mod zones;

use multiversion::multiversion;

use self::level::Level;
use self::pieces::{ColumnEnd, PieceCutter};
use self::smoother::{Smoother, SmootherPart};
use self::zones::{Zone, Zones};
use super::stencil::Stencil;
use crate::analysis::{Cost, FLOATS_PER_OPERATION, LOOKUP};
use crate::chess::Case;

/// There is a sweep with each of these factors. Low ones remove the roughest errors, and high ones reach further.
const RELAXATIONS: [f32; 4] = [1.0, 1.2, 1.4, 1.6];

/// Each sweep is a stage. One before them sets the solution to 0, and one after passes values to and from the pieces.
const STAGES: usize = RELAXATIONS.len() + 2;

pub(crate) struct Multigrid {
    smoother: Smoother,
    zones: Zones,
    /// Each row lists the cells whose piece does not go on in the next row.
    column_ends: Vec<Vec<ColumnEnd>>,
    /// Each half of the board has a value for every piece. A spare one at the end serves the cells that are held at 0.
    piece_values: [Vec<f64>; 2],
    coarser: Level,
}

impl Multigrid {
    /// Returns the cost of making the preconditioner, and the operations of one use.
    pub fn cost(case: &Case, may_fold: bool) -> (Cost, f64) {
        const BYTES_PER_CELL: f64 = 20.0;
        const BYTES_PER_ROW: f64 = 100.0;
        const BYTES_PER_PIECE: f64 = 120.0;
        const BYTES_PER_LINK: f64 = 16.0;
        const LOOKUPS_PER_PIECE: f64 = 8.0;

        let size = Stencil::size(case, may_fold);
        let moves = f64::from(case.knight().move_count());
        let cutter = PieceCutter::new(case);
        let (pieces, column_ends) = cutter.estimate(case, &size);
        let bytes = size.all_cells * BYTES_PER_CELL
            + size.rows * BYTES_PER_ROW
            + (size.ghosts + column_ends) * size_of::<ColumnEnd>() as f64
            + pieces * (BYTES_PER_PIECE + moves * BYTES_PER_LINK);
        let making = size.computed_cells * (2.0 * moves + LOOKUP) + pieces * moves * LOOKUP;
        // Twice as many values of single precision are added at once.
        let sweep =
            size.computed_cells * (moves + 4.0) / (2.0 * FLOATS_PER_OPERATION) + size.ghosts + size.rows * LOOKUP;
        let sweeps = 2.0 * RELAXATIONS.len() as f64 + 2.0;
        (Cost::new(making, 0.0, bytes), sweeps * sweep + column_ends + pieces * LOOKUPS_PER_PIECE * LOOKUP)
    }

    /// `diagonal` has the matrix's diagonal on each cell, or 0 if the cell is held at 0.
    pub fn new(case: &Case, stencil: &Stencil, diagonal: &[u8]) -> Self {
        let pieces = PieceCutter::new(case).cut(stencil, diagonal);
        let zones = Zones::new(stencil);
        let coarser = || {
            let graph = pieces.graph(stencil, diagonal);
            let max_links = (2 * graph.links.len()).max(stencil.cell_count() / 2);
            Level::new(graph, max_links as f64)
        };
        let column_ends =
            || (0..stencil.rows().len()).map(|y| pieces.column_ends(stencil, y, zones.ends_at(y))).collect();
        let (coarser, (column_ends, smoother)) =
            rayon::join(coarser, || (column_ends(), Smoother::new(stencil, diagonal)));
        Self { smoother, zones, column_ends, piece_values: [(); 2].map(|()| vec![0.0; pieces.count() + 1]), coarser }
    }

    /// Returns an approximate solution for `right / norm`. `norm` is about the Euclidean norm of `right`, which keeps
    /// the values within single precision.
    pub fn apply(&mut self, stencil: &Stencil, right: &[f64], norm: f64) -> &[f32] {
        let Self { smoother, zones, column_ends, piece_values: [values, second_values], coarser } = self;
        let down = |part: SmootherPart<'_>, zone: &Zone, totals: &mut [f64]| {
            descend(part, zone, right, norm.recip(), column_ends, totals);
        };
        values.fill(0.0);
        let [first, second] = smoother.split_at(stencil, zones.middle_cell);
        rayon::join(|| down(first, &zones.halves[0], values), || down(second, &zones.halves[1], second_values));
        down(smoother.whole(stencil), &zones.seam, values);
        values.iter_mut().zip(second_values).for_each(|(value, second)| *value += std::mem::take(second));

        let spare = values.len() - 1;
        coarser.solve(&mut values[..spare]);
        values[spare] = 0.0;

        let up = |part: SmootherPart<'_>, zone: &Zone| ascend(part, zone, column_ends, values);
        up(smoother.whole(stencil), &zones.seam);
        let [first, second] = smoother.split_at(stencil, zones.middle_cell);
        rayon::join(|| up(first, &zones.halves[0]), || up(second, &zones.halves[1]));
        smoother.solution()
    }
}

/// Smooths from 0 for `right` times `scale`, and adds each cell's residual to the total of its piece.
#[multiversion(targets("x86_64+avx2"))]
fn descend(
    mut part: SmootherPart<'_>,
    zone: &Zone,
    right: &[f64],
    scale: f64,
    column_ends: &[Vec<ColumnEnd>],
    totals: &mut [f64],
) {
    let mut by_file = vec![0.0; part.stencil.width()];
    for (stage, y) in zone.turns() {
        if stage == 0 {
            part.start(y, right, scale);
        } else if let Some(&relaxation) = RELAXATIONS.get(stage - 1) {
            part.relax(y, relaxation);
        } else {
            part.add_residuals(y, &mut by_file);
            for end in &column_ends[y] {
                totals[end.piece as usize] += f64::from(std::mem::take(&mut by_file[end.file as usize]));
            }
        }
    }
}

/// Adds to each cell the correction of its piece, and smooths in just the opposite order to [`descend`].
#[multiversion(targets("x86_64+avx2"))]
fn ascend(mut part: SmootherPart<'_>, zone: &Zone, column_ends: &[Vec<ColumnEnd>], corrections: &[f64]) {
    let mut by_file = vec![0.0; part.stencil.width()];
    for (stage, y) in zone.turns().rev().filter(|&(stage, _)| stage > 0) {
        if let Some(&relaxation) = RELAXATIONS.get(stage - 1) {
            part.relax(y, relaxation);
        } else {
            column_ends[y].iter().for_each(|end| by_file[end.file as usize] = corrections[end.piece as usize] as f32);
            part.add(y, &by_file);
        }
    }
}
