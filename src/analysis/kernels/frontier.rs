//! Tuned breadth-first search, for boards on which sweeping is slow.
//!
//! It is the plain search with a bit for each square, arranged so that no branch depends on the
//! board. One move is made from many squares of a layer at once, which vectorises, and a landing off
//! the board is sent to a spare bit that is always set.

use multiversion::multiversion;

use crate::chess::{Board, Case, Move};

/// Smaller boards are left to the general algorithm.
const MOST_GENERAL_SQUARES: usize = 500;

/// The squares of a layer that are moved together.
const BATCH: usize = 256;

const BANDS: usize = 256;
const LEAST_IN_A_BAND: usize = 16;

pub(crate) fn is_faster(case: &Case) -> bool {
    case.board().area() > MOST_GENERAL_SQUARES
}

/// One coordinate of a move. On an axis that wraps it is made forwards, and `lap` then brings it back.
#[derive(Clone, Copy)]
struct Stride {
    length: u32,
    lap: u32,
}

impl Stride {
    fn new(length: i64, side: u32, wraps: bool) -> Self {
        if wraps {
            Self { length: length.rem_euclid(side.into()) as u32, lap: side }
        } else {
            Self { length: length as u32, lap: 0 }
        }
    }

    /// A coordinate below 0 comes out as a very large one.
    #[inline(always)]
    fn from(self, place: u32) -> u32 {
        let moved = place.wrapping_add(self.length);
        moved.min(moved.wrapping_sub(self.lap))
    }
}

pub(crate) struct Frontier {
    board: Board,
    moves: Vec<[Stride; 2]>,
    /// A bit for each square that is found or blocked, and then the spare one.
    closed: Vec<u64>,
    /// Room for a layer before it is sorted.
    found: Vec<u32>,
}

impl Frontier {
    pub fn new(case: &Case) -> Self {
        let board = case.board();
        let strides = |Move { dx, dy }: Move| {
            [Stride::new(dx, board.width(), board.wraps_x()), Stride::new(dy, board.height(), board.wraps_y())]
        };
        let moves = board.fitting(&case.knight().moves()).into_iter().map(strides).collect();
        let mut closed = vec![0; board.area() / 64 + 1];
        for index in case.blocked().chain([case.start()]).map(|square| board.index(square)).chain([board.area()]) {
            closed[index / 64] |= 1 << (index % 64);
        }
        Self { board, moves, closed, found: Vec::new() }
    }

    /// The indices of the squares that are first found one move from those of `layer`.
    pub fn next_layer(&mut self, layer: &[u32], next: &mut Vec<u32>) {
        let mut found = std::mem::take(&mut self.found);
        found.clear();
        for batch in layer.chunks(BATCH) {
            advance(self, batch, &mut found);
        }
        if found.len() < BANDS * LEAST_IN_A_BAND {
            next.clone_from(&found);
        } else {
            sort_into_bands(&found, self.board.area(), next);
        }
        self.found = found;
    }
}

/// A large layer is put roughly in order, so that its moves keep to a part of the board that fits the cache.
fn sort_into_bands(indices: &[u32], area: usize, sorted: &mut Vec<u32>) {
    let shift = area.next_power_of_two().ilog2().saturating_sub(BANDS.ilog2());
    let band = |index: u32| (index >> shift) as usize % BANDS;
    let mut places = [0; BANDS];
    indices.iter().for_each(|&index| places[band(index)] += 1);
    let mut total = 0;
    for place in &mut places {
        total += std::mem::replace(place, total);
    }
    sorted.resize(indices.len(), 0);
    for &index in indices {
        sorted[places[band(index)]] = index;
        places[band(index)] += 1;
    }
}

#[multiversion(targets("x86_64+avx2"))]
fn advance(frontier: &mut Frontier, batch: &[u32], next: &mut Vec<u32>) {
    let Frontier { board, moves, closed, .. } = frontier;
    let (width, height) = (board.width(), board.height());
    let mut places = [[0; BATCH]; 2];
    let [files, ranks] = places.each_mut().map(|places| &mut places[..batch.len()]);
    for ((x, y), &index) in files.iter_mut().zip(ranks.iter_mut()).zip(batch) {
        (*x, *y) = (index % width, index / width);
    }
    let closed = &mut closed[..];
    let mut fresh = [0; BATCH];
    let mut landings = [0; BATCH];
    let landings = &mut landings[..batch.len()];
    for &[across, along] in moves.iter() {
        for ((landing, &x), &y) in landings.iter_mut().zip(&*files).zip(&*ranks) {
            let (x, y) = (across.from(x), along.from(y));
            *landing = if (x < width) & (y < height) { y.wrapping_mul(width).wrapping_add(x) } else { width * height };
        }
        // Only a new square keeps its place in the list. One move takes no two squares to the same one, so the bits can wait.
        let mut found = 0;
        for &index in &*landings {
            fresh[found % BATCH] = index;
            found += usize::from(closed[index as usize / 64] >> (index % 64) & 1 == 0);
        }
        for &index in &fresh[..found] {
            closed[index as usize / 64] |= 1 << (index % 64);
        }
        next.extend_from_slice(&fresh[..found]);
    }
}
