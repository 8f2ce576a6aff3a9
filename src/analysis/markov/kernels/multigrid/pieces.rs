//! The first coarse level, whose nodes are pieces of the board.
//!
//! The board is cut into tiles, and a piece is some cells that moves join inside one tile. So no piece spans a wall, or
//! two classes. Its equation is the sum of those of its cells, for values that are the same throughout each piece.

use super::super::stencil::{Stencil, StencilSize, short_moves};
use super::graph::{Graph, GraphBuilder, NO_GROUP};
use crate::analysis::graph::lattice::Lattice;
use crate::chess::Case;

/// A piece's cells are at most this many moves from its first, since sweeps would not smooth a longer piece.
const MAX_RADIUS: usize = 12;

/// This marks a cell of the present tile that has no piece yet.
const UNCLAIMED: u32 = NO_GROUP - 1;

/// A full orbit is counted as this many parts, so that the smaller orbits on mirror lines are whole numbers too.
const ORBIT_PARTS: u8 = 8;

/// The stiffness is only this share of a staircase's energy over a slope's, since sweeps round the stairs off.
const SOFTENED_SHARE: f64 = 0.75;

/// The cells of a piece on one file, in successive rows, are summed and corrected together. This is the last of them.
#[derive(Clone, Copy)]
pub(super) struct ColumnEnd {
    pub file: u32,
    pub piece: u32,
}

pub(super) struct PieceCutter {
    side: usize,
    /// Links between pieces are divided by this. Values that are constant on each piece turn a smooth slope into a
    /// staircase, which has more energy, so corrections would be too small.
    stiffness: f64,
}

impl PieceCutter {
    /// A tile is a little wider than twice the leap, which is the least that a knight needs to join its squares.
    pub fn new(case: &Case) -> Self {
        let leap = case.longest_fitting_leap().max(1);
        let side = 2 * (leap + case.knight().common_factor().min(leap)) as usize;
        // On a slope along x, a move of dx has the energy dx². It crosses a step of `side` once in `side`/dx tries.
        let moves = short_moves(case);
        let on_slope: i64 = moves.iter().map(|step| step.dx.pow(2) + step.dy.pow(2)).sum();
        let on_stairs: i64 = moves.iter().map(|step| (step.dx.abs() + step.dy.abs()) * side as i64).sum();
        Self { side, stiffness: (SOFTENED_SHARE * on_stairs as f64 / on_slope.max(1) as f64).max(1.0) }
    }

    /// Returns about how many pieces and column ends there are, at most.
    pub fn estimate(&self, case: &Case, size: &StencilSize) -> (f64, f64) {
        // A large tile breaks into a few large pieces and many small ones.
        const CELLS_PER_RAGGED_PIECE: f64 = 20.0;

        let (side, classes) = (self.side as f64, Lattice::of(case.knight()).index() as f64);
        let cells = size.computed_cells;
        let narrow_side = size.rows.min(cells / size.rows);
        let piece_cells = if narrow_side < side { narrow_side } else { side * side } / classes;
        let is_ragged = self.side > MAX_RADIUS;
        let piece_cells = piece_cells.clamp(1.0, if is_ragged { CELLS_PER_RAGGED_PIECE } else { f64::INFINITY });
        // Scattered blocks break pieces up.
        let blocks = case.surface().blocked_count().min(case.square_count()) as f64;
        let is_mixed = classes > 1.0 || is_ragged;
        (cells / piece_cells + blocks / 4.0, if is_mixed { cells } else { cells.min(cells / side + 2.0 * blocks) })
    }

    /// A cell whose `diagonal` is 0 is put in a spare piece, which comes after all the others and is not counted.
    pub fn cut(&self, stencil: &Stencil, diagonal: &[u8]) -> Pieces {
        let members = Vec::with_capacity(stencil.cell_count());
        let of_cell = vec![NO_GROUP; diagonal.len()];
        let mut pieces = Pieces { of_cell, members, starts: vec![0], stiffness: self.stiffness };
        let mut tile = Vec::new();
        for rows in stencil.rows().chunks(self.side) {
            // Every row ends on the same file, though those of a triangle start on different ones.
            for files_after in (0..rows[0].len()).step_by(self.side).rev() {
                tile.clear();
                for row in rows {
                    let end = row.end - files_after;
                    let cells = end.saturating_sub(self.side).max(row.start)..end;
                    tile.extend(cells.filter(|&cell| diagonal[cell] > 0));
                }
                pieces.cut_tile(stencil.offsets(), &tile);
            }
        }
        let spare = pieces.count() as u32;
        pieces.of_cell.iter_mut().for_each(|piece| *piece = spare.min(*piece));
        stencil.fill_ghosts(&mut pieces.of_cell);
        pieces
    }
}

pub(super) struct Pieces {
    of_cell: Vec<u32>,
    /// The cells of piece i are those from `starts[i]` up to `starts[i + 1]`.
    members: Vec<u32>,
    starts: Vec<usize>,
    stiffness: f64,
}

impl Pieces {
    pub fn count(&self) -> usize {
        self.starts.len() - 1
    }

    fn cut_tile(&mut self, offsets: &[isize], tile: &[usize]) {
        let Self { of_cell, members, starts, .. } = self;
        let of_cell = &mut of_cell[..];
        tile.iter().for_each(|&cell| of_cell[cell] = UNCLAIMED);
        let end = members.len() + tile.len();
        for &seed in tile {
            if of_cell[seed] != UNCLAIMED {
                continue;
            }
            let piece = starts.len() as u32 - 1;
            let mut layer = members.len()..members.len() + 1;
            of_cell[seed] = piece;
            members.push(seed as u32);
            for _ in 0..MAX_RADIUS {
                if layer.is_empty() || layer.end == end {
                    break;
                }
                for index in layer.clone() {
                    let from = members[index] as usize;
                    for to in offsets.iter().map(|&offset| from.wrapping_add_signed(offset)) {
                        if of_cell[to] == UNCLAIMED {
                            of_cell[to] = piece;
                            members.push(to as u32);
                        }
                    }
                }
                layer = layer.end..members.len();
            }
            starts.push(members.len());
        }
    }

    /// Returns the cells of row `y` whose piece does not go on in the next row, or all of its cells if it `is_last`.
    pub fn column_ends(&self, stencil: &Stencil, y: usize, is_last: bool) -> Vec<ColumnEnd> {
        let row = &self.of_cell[stencil.rows()[y].clone()];
        let next_row = if is_last { &[] } else { &self.of_cell[stencil.rows()[y + 1].clone()] };
        let first_file = stencil.width() - row.len();
        // Every row ends on the same file, so a shorter row starts later. A file before its start has no index in it.
        let shortening = row.len() - next_row.len();
        let ends = row.iter().enumerate().filter(|&(x, piece)| next_row.get(x.wrapping_sub(shortening)) != Some(piece));
        let mut ends: Vec<_> = ends.map(|(x, &piece)| ColumnEnd { file: (first_file + x) as u32, piece }).collect();
        ends.shrink_to_fit();
        ends
    }

    /// Each equation is weighted by the size of its cell's orbit, which makes the links the same both ways.
    pub fn graph(&self, stencil: &Stencil, diagonal: &[u8]) -> Graph {
        let mut lacking_parts = vec![0; diagonal.len()];
        for &(cell, lack) in stencil.mirrored() {
            lacking_parts[cell as usize] = (lack * f64::from(ORBIT_PARTS)) as u8;
        }
        let (offsets, spare) = (stencil.offsets(), self.count());
        let mut builder = GraphBuilder::new(self.count());
        // These are the weights from the present piece to each other one. Whole numbers add up faster than floats.
        let mut parts_to = vec![0; spare + 1];
        let mut neighbours = Vec::new();
        for ends in self.starts.windows(2) {
            let mut leak = 0;
            for cell in self.members[ends[0]..ends[1]].iter().map(|&cell| cell as usize) {
                let parts = i64::from(ORBIT_PARTS - lacking_parts[cell]);
                // The leak is the diagonal less the moves that stay on pieces. All the offsets are taken off here, and
                // those that lead to the spare piece are added back below.
                leak += parts * (i64::from(diagonal[cell]) - offsets.len() as i64);
                for to in offsets.iter().map(|&offset| self.of_cell[cell.wrapping_add_signed(offset)]) {
                    if parts_to[to as usize] == 0 {
                        neighbours.push(to);
                    }
                    parts_to[to as usize] += parts;
                }
            }
            leak += std::mem::take(&mut parts_to[spare]);
            for to in neighbours.drain(..).filter(|&to| to as usize != spare) {
                let parts = std::mem::take(&mut parts_to[to as usize]);
                builder.link(to, parts as f64 / f64::from(ORBIT_PARTS) / self.stiffness);
            }
            builder.finish_node(leak as f64 / f64::from(ORBIT_PARTS));
        }
        builder.graph
    }
}
