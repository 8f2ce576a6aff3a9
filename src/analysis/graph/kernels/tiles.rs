//! Tuned breadth-first search, for short leaps on a board whose blocks make sweeping slow.
//!
//! It is the plain search, made from up to 64 squares at once. The board is cut into tiles of 8×8 squares, each held in
//! one word. The squares of a tile that a move takes into one other tile all keep their places relative to each other,
//! so a mask and a rotation move them together. A rim of closed tiles takes the landings that are off the board.
//!
//! A layer meets each tile for only a few moves, so the work does not depend on how the blocks lie.

use std::collections::BTreeMap;

use bytemuck::{Pod, Zeroable};
use multiversion::multiversion;
use rayon::prelude::*;

use super::sweep::Swept;
use crate::analysis::buffer::Buffer;
use crate::chess::{Case, Move, Square};

const SIDE: usize = 8;
const SQUARES: usize = SIDE * SIDE;

/// A longer leap scatters a layer over so many tiles that moving squares one by one is as quick.
const MAX_LEAP: u32 = 16;
/// On a narrower board, the rim would take much of the memory.
const MIN_BOARD_SIDE: u32 = 6 * SIDE as u32;

/// This many [`LayerPart`]s are moved together, so that one word has a bit for each.
const BATCH: usize = u64::BITS as usize;
/// One thread writes the distances of about this many parts while another finds the next.
pub(crate) const PARTS_PER_ROUND: usize = 1 << 15;

pub(crate) fn suits(case: &Case) -> bool {
    let board = case.board();
    let has_room = board.width().min(board.height()) >= MIN_BOARD_SIDE;
    has_room && !board.wraps_x() && !board.wraps_y() && case.longest_fitting_leap() <= MAX_LEAP
}

/// The order of the tiles, which is row by row. The closed tiles at the end of a row are also the left rim of the next.
#[derive(Clone, Copy)]
struct Tiling {
    stride: usize,
    /// The index of the tile that holds 0,0. As many tiles follow the board as come before it.
    first: usize,
    count: usize,
}

impl Tiling {
    fn new(case: &Case) -> Self {
        let [columns, rows, rim] = [case.board().width(), case.board().height(), case.longest_fitting_leap().max(1)]
            .map(|squares| (squares as usize).div_ceil(SIDE));
        let stride = columns + rim;
        let first = rim * stride + rim;
        Self { stride, first, count: rows * stride + 2 * first }
    }

    /// Returns the offset of a square's tile from the tile that holds 0,0, and the square's bit in it.
    fn locate(self, Square { x, y }: Square) -> (i64, u32) {
        let side = SIDE as i64;
        let offset = y.div_euclid(side) * self.stride as i64 + x.div_euclid(side);
        (offset, (y.rem_euclid(side) * side + x.rem_euclid(side)) as u32)
    }
}

/// Returns the bytes that the search holds for its values, which have room for the rim, and for its tiles.
pub(crate) fn bytes(case: &Case) -> usize {
    Tiling::new(case).count * (SQUARES * size_of::<u16>() + size_of::<Tile>())
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Tile {
    /// These squares are on the board, and neither blocked nor found.
    open: u64,
    /// These squares have been found for the next layer.
    fresh: u64,
}

/// The squares of one layer that lie in one tile.
#[derive(Clone, Copy)]
struct LayerPart {
    squares: u64,
    tile: u32,
    distance: u16,
}

/// All the moves from a tile into the one that is `offset` further on. A negative offset is held in two's complement,
/// and added with wrapping.
struct Crossing {
    offset: u32,
    /// Each is a rotation, and a mask of the squares that it moves.
    shifts: Vec<(u32, u64)>,
}

fn crossings(tiling: Tiling, moves: &[Move]) -> Vec<Crossing> {
    let mut masks: BTreeMap<i64, BTreeMap<u32, u64>> = BTreeMap::new();
    for step in moves {
        for bit in 0..SQUARES {
            let landing = Square::new((bit % SIDE) as i64 + step.dx, (bit / SIDE) as i64 + step.dy);
            let (offset, landing_bit) = tiling.locate(landing);
            let rotation = landing_bit.wrapping_sub(bit as u32) % u64::BITS;
            *masks.entry(offset).or_default().entry(rotation).or_default() |= 1 << bit;
        }
    }
    masks.into_iter().map(|(offset, masks)| Crossing { offset: offset as u32, shifts: Vec::from_iter(masks) }).collect()
}

fn open_tiles(case: &Case, tiling: Tiling) -> Buffer<Tile> {
    let (width, height) = (case.board().width() as usize, case.board().height() as usize);
    let mut tiles = Buffer::<Tile>::zeroed(tiling.count);
    // A rank has one byte in each tile that it crosses, and the last byte has bits only for the files that remain.
    let mut whole_rank = vec![u8::MAX; width / SIDE];
    whole_rank.push((1 << (width % SIDE)) - 1);
    let rows = tiles[tiling.first..].par_chunks_mut(tiling.stride).take(height.div_ceil(SIDE));
    rows.enumerate().for_each(|(row_number, row)| {
        let mut blocked = vec![0; whole_rank.len()];
        for y in row_number * SIDE..height.min((row_number + 1) * SIDE) {
            if let Some(blocks) = case.surface().blocks() {
                blocked.splice(.., blocks.all.rank_words(y).flat_map(usize::to_le_bytes));
            }
            for ((tile, on_board), blocked) in row.iter_mut().zip(&whole_rank).zip(&blocked) {
                tile.open |= u64::from(on_board & !blocked) << (y % SIDE * SIDE);
            }
        }
    });
    tiles
}

struct Search {
    tiles: Buffer<Tile>,
    crossings: Vec<Crossing>,
    /// The tiles that have fresh squares.
    pending: Vec<u32>,
    /// The number of layers so far, which is the distance of the fresh squares.
    layers: u16,
}

impl Search {
    /// Fills `parts` with whole layers, until it has `min_parts` or there are no more that 16 bits can number.
    fn find(&mut self, parts: &mut Vec<LayerPart>, min_parts: usize) {
        parts.clear();
        while parts.len() < min_parts && !self.pending.is_empty() && self.layers < u16::MAX {
            let layer_start = parts.len();
            parts.extend(self.pending.drain(..).map(|tile| LayerPart {
                squares: std::mem::take(&mut self.tiles[tile as usize].fresh),
                tile,
                distance: self.layers,
            }));
            for batch in parts[layer_start..].chunks(BATCH) {
                advance(&mut self.tiles, &self.crossings, batch, &mut self.pending);
            }
            self.layers += 1;
        }
    }
}

/// Makes every move from `batch`, and adds to `pending` the tiles that get their first fresh squares.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
fn advance(tiles: &mut [Tile], crossings: &[Crossing], batch: &[LayerPart], pending: &mut Vec<u32>) {
    let mut lists = [[0; BATCH]; 2];
    let [sources, landings] = lists.each_mut().map(|list| &mut list[..batch.len()]);
    sources.iter_mut().zip(batch).for_each(|(source, part)| *source = part.squares);
    for Crossing { offset, shifts } in crossings {
        landings.fill(0);
        for &(rotation, mask) in shifts {
            for (landing, source) in landings.iter_mut().zip(&*sources) {
                *landing |= (source & mask).rotate_left(rotation);
            }
        }
        // To spare branches that depend on the board, each loop leaves a bit for each part that the next must visit. A
        // finder lands on an open square, and a first finder does so in a tile that is not yet pending.
        let target = |part: &LayerPart| part.tile.wrapping_add(*offset);
        let mut finders = 0u64;
        for (part, landing) in batch.iter().zip(&*landings).rev() {
            finders = finders << 1 | u64::from(landing & tiles[target(part) as usize].open != 0);
        }
        let mut first_finders = 0u64;
        while finders != 0 {
            let index = finders.trailing_zeros() as usize;
            finders &= finders - 1;
            let tile = &mut tiles[target(&batch[index]) as usize];
            first_finders |= u64::from(tile.fresh == 0) << index;
            tile.fresh |= landings[index] & tile.open;
            tile.open &= !landings[index];
        }
        while first_finders != 0 {
            pending.push(target(&batch[first_finders.trailing_zeros() as usize]));
            first_finders &= first_finders - 1;
        }
    }
}

/// Gives the squares of `parts` their distances, and returns how many squares that is. A distance is held with its bits
/// inverted, so that fresh memory, which is all zeros, stands for unreached squares and need not be filled first.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
fn record(values: &mut [[u16; SQUARES]], parts: &[LayerPart]) -> usize {
    const LANES: usize = u16::BITS as usize;
    let mut count = 0;
    for &LayerPart { squares, tile, distance } in parts {
        count += squares.count_ones() as usize;
        for (quarter, values) in values[tile as usize].as_chunks_mut::<LANES>().0.iter_mut().enumerate() {
            let squares = (squares >> (LANES * quarter)) as u16;
            for (lane, value) in values.iter_mut().enumerate() {
                *value |= if squares & (1 << lane) != 0 { !distance } else { 0 };
            }
        }
    }
    count
}

/// Moves the values from their tiles into the board's own order, in place, and inverts their bits again. At least one
/// row of rim tiles comes first, so each rank's new place ends before the row of tiles that it comes from, and no value
/// is overwritten unread.
fn untile(values: &mut [u16], tiling: Tiling, width: usize, height: usize) {
    for y in 0..height {
        let (ranks, rest) = values.split_at_mut((tiling.first + y / SIDE * tiling.stride) * SQUARES);
        let mut pieces = rest.as_chunks::<SIDE>().0[y % SIDE..].iter().step_by(SIDE);
        let (whole, last) = ranks[y * width..][..width].as_chunks_mut::<SIDE>();
        whole.iter_mut().zip(&mut pieces).for_each(|(files, piece)| *files = piece.map(|inverted| !inverted));
        last.iter_mut().zip(pieces.flatten()).for_each(|(value, inverted)| *value = !inverted);
    }
}

/// Returns `None` if a distance needs more than 16 bits. The board must not wrap. Spare values follow those of its
/// squares.
pub(crate) fn distances(case: &Case, parts_per_round: usize) -> Option<Swept> {
    let board = case.board();
    let tiling = Tiling::new(case);
    let mut values = Buffer::zeroed(tiling.count * SQUARES);
    let mut tiles = open_tiles(case, tiling);
    let (offset, bit) = tiling.locate(case.start());
    let start = tiling.first + offset as usize;
    tiles[start] = Tile { open: tiles[start].open & !(1 << bit), fresh: 1 << bit };
    let crossings = crossings(tiling, &board.fitting(&case.knight().move_list()));
    let mut search = Search { tiles, crossings, pending: vec![start as u32], layers: 0 };

    let (mut found, mut next) = (Vec::new(), Vec::new());
    let mut reached = 0;
    search.find(&mut found, parts_per_round);
    while !found.is_empty() {
        let tile_values = values.as_chunks_mut().0;
        reached += rayon::join(|| search.find(&mut next, parts_per_round), || record(tile_values, &found)).1;
        std::mem::swap(&mut found, &mut next);
    }
    if !search.pending.is_empty() {
        return None;
    }
    untile(&mut values, tiling, board.width() as usize, board.height() as usize);
    Some(Swept { values, reached, depth: search.layers - 1 })
}
