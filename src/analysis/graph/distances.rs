//! Breadth-first layers: the fewest moves from the start to every square.

use petgraph::visit::Bfs;

use super::chain::Chain;
use super::kernels::frontier::{self, Frontier};
use super::kernels::{sweep, tiles};
use super::plane::{self, Patch};
use crate::analysis::buffer::Buffer;
use crate::analysis::{Cost, Progress};
use crate::chess::{Board, Case, Square};

/// The estimate allows for distances that outgrow 16 bits if a board's longer side exceeds this.
const MAX_SIDE_FOR_U16: u32 = 32_000;

/// The search reports its progress each time that it has tried this many moves.
const MOVES_PER_REPORT: usize = 1 << 20;

/// The fewest moves from a case's start to each square.
#[derive(Debug)]
pub struct Distances {
    board: Board,
    values: Storage,
    reached: usize,
    depth: u32,
}

/// A square takes two bytes until some distance needs more, and always four on the plane. The largest value means
/// unreached.
#[derive(Debug)]
enum Storage {
    U16(Buffer<u16>),
    U32(Vec<u32>),
}

impl Distances {
    pub(crate) fn cost(case: &Case) -> Cost {
        let squares = case.board().area() as f64;
        if case.board().is_window() {
            return plane::cost(case, Self::cost) + Cost::new(squares, squares * 4.0, 0.0);
        }
        let operations = squares * f64::from(case.knight().move_count());
        let search_bytes = squares * 0.5;
        // Blocks can make a maze of any board.
        if case.board().longer_side() > MAX_SIDE_FOR_U16 || case.has_blocks() {
            // The two-byte values are still held while they are copied into four.
            let two_byte_values = if tiles::suits(case) { tiles::bytes(case) as f64 } else { squares * 2.0 };
            Cost::new(operations, squares * 4.0, search_bytes + two_byte_values)
        } else {
            Cost::new(operations, squares * 2.0, search_bytes)
        }
    }

    /// Tries the quickest method first: sweeping, then tiles, then a search square by square. The first two may give
    /// up. The caller must have checked [`Self::cost`] against the limits.
    pub(crate) fn new(case: &Case, progress: Progress<'_>) -> Self {
        if case.board().is_window() {
            return Self::on_plane(case, progress);
        }
        let can_use_tiles = case.has_blocks() && tiles::suits(case);
        let passes = if can_use_tiles { sweep::MAX_PASSES_BEFORE_TILES } else { sweep::MAX_PASSES };
        if sweep::suits(case)
            && !(can_use_tiles && sweep::has_scattered_blocks(case))
            && let Some(swept) = Self::by_sweeping(case, passes, sweep::MIN_STRETCH)
        {
            return swept;
        }
        if can_use_tiles && let Some(found) = Self::by_tiles(case, tiles::PARTS_PER_ROUND) {
            return found;
        }
        if frontier::suits(case) { Self::by_frontier(case, progress) } else { Self::by_search(case) }
    }

    fn on_plane(case: &Case, progress: Progress<'_>) -> Self {
        let patch =
            Patch::around_window(case, plane::exact_margin(case)).expect("a patch over the limit costs too much");
        let around = Self::new(&patch.case, progress);
        let board = case.board();
        let values: Vec<u32> =
            board.squares().map(|square| around.to(patch.local(square)).unwrap_or(u32::MAX)).collect();
        let finite = || values.iter().copied().filter(|&value| value != u32::MAX);
        Self { board, reached: finite().count(), depth: finite().max().unwrap_or(0), values: Storage::U32(values) }
    }

    fn by_sweeping(case: &Case, passes: usize, min_stretch: usize) -> Option<Self> {
        Some(Self::of_short_values(case, sweep::distances(case, passes, min_stretch)?))
    }

    fn by_tiles(case: &Case, parts_per_round: usize) -> Option<Self> {
        Some(Self::of_short_values(case, tiles::distances(case, parts_per_round)?))
    }

    fn of_short_values(case: &Case, sweep::Swept { values, reached, depth }: sweep::Swept) -> Self {
        Self { board: case.board(), values: Storage::U16(values), reached, depth: depth.into() }
    }

    fn unreached(board: Board) -> Self {
        Self { board, values: Storage::U16(Buffer::filled(board.area(), u16::MAX)), reached: 0, depth: 0 }
    }

    fn by_frontier(case: &Case, progress: Progress<'_>) -> Self {
        /// A smaller layer is not worth another thread.
        const MIN_PARALLEL_LAYER: usize = 2_000;
        let mut found = Self::unreached(case.board());
        let mut frontier = Frontier::new(case);
        let is_folded = frontier::is_folded(case);
        let mut layer = vec![case.board().index(case.start()) as u32];
        let mut next = Vec::new();
        let moves_per_index = case.knight().move_count() as usize * if is_folded { 2 } else { 1 };
        let mut unreported = 0;
        loop {
            let mut record = || found.record(&layer, is_folded);
            let mut advance = || frontier.next_layer(&layer, &mut next);
            if layer.len() < MIN_PARALLEL_LAYER {
                record();
                advance();
            } else {
                rayon::join(advance, record);
            }
            unreported += layer.len() * moves_per_index;
            if unreported > MOVES_PER_REPORT {
                progress(std::mem::take(&mut unreported) as f64);
            }
            if next.is_empty() {
                return found;
            }
            std::mem::swap(&mut layer, &mut next);
            found.depth += 1;
        }
    }

    fn by_search(case: &Case) -> Self {
        let chain = Chain::legal(case);
        let mut found = Self::unreached(case.board());
        let mut search = Bfs::new(&chain, chain.board_state(case.start()));
        loop {
            // A layer is whatever the queue holds when the layer begins.
            let layer: Vec<u32> = search.stack.iter().map(|&state| chain.board_index(state) as u32).collect();
            found.record(&layer, false);
            for _ in &layer {
                search.next(&chain);
            }
            if search.stack.is_empty() {
                return found;
            }
            found.depth += 1;
        }
    }

    /// Gives the current depth to the squares of `layer`, and if `is_folded` to their images across the diagonal.
    fn record(&mut self, layer: &[u32], is_folded: bool) {
        // From here on the values need more than 16 bits.
        if let Storage::U16(values) = &self.values
            && self.depth == u32::from(u16::MAX)
        {
            let widen = |&value: &u16| if value == u16::MAX { u32::MAX } else { value.into() };
            self.values = Storage::U32(values.iter().map(widen).collect());
        }
        let width = self.board.width();
        self.reached += match &mut self.values {
            Storage::U16(values) => set_depth(values, layer, is_folded.then_some(width), self.depth as u16),
            Storage::U32(values) => set_depth(values, layer, is_folded.then_some(width), self.depth),
        };
    }

    /// Returns the fewest moves to `square`, or `None` if it is unreached, blocked or off the board.
    pub fn to(&self, square: Square) -> Option<u32> {
        if !self.board.contains(square) {
            return None;
        }
        let index = self.board.index(square);
        match &self.values {
            Storage::U16(values) => (values[index] != u16::MAX).then(|| values[index].into()),
            Storage::U32(values) => (values[index] != u32::MAX).then(|| values[index]),
        }
    }

    /// Returns the number of squares reached, including the start.
    pub fn reached(&self) -> usize {
        self.reached
    }

    /// Returns the largest finite distance.
    pub fn depth(&self) -> u32 {
        self.depth
    }

    /// Returns how many squares lie at each distance from 0 to the depth. This reads every square once.
    pub fn layers(&self) -> Vec<usize> {
        match &self.values {
            Storage::U16(values) => count_each(&values[..self.board.area()], self.depth),
            Storage::U32(values) => count_each(values, self.depth),
        }
    }

    pub(crate) fn reached_squares(&self) -> impl Iterator<Item = Square> {
        self.board.squares().filter(|&square| self.to(square).is_some())
    }

    /// Fills `row` with `table[distance]` along rank `y`. Distances past the table take its last entry.
    pub(crate) fn look_up_row(&self, y: usize, table: &[u8], row: &mut [u8]) {
        let start = y * self.board.width() as usize;
        match &self.values {
            Storage::U16(values) => look_up(&values[start..], table, row),
            Storage::U32(values) => look_up(&values[start..], table, row),
        }
    }
}

/// Sets the squares of `layer`, and their mirror images if the board's side is given. Returns how many it set.
fn set_depth<T: Copy>(values: &mut [T], layer: &[u32], mirrored_side: Option<u32>, depth: T) -> usize {
    let mut count = layer.len();
    for &index in layer {
        values[index as usize] = depth;
        if let Some(side) = mirrored_side {
            let image = index % side * side + index / side;
            values[image as usize] = depth;
            count += usize::from(image != index);
        }
    }
    count
}

/// Counts how often each distance up to `depth` occurs. The value of an unreached square is always larger.
fn count_each<T: Copy + Into<u32>>(distances: &[T], depth: u32) -> Vec<usize> {
    let mut counts = vec![0; depth as usize + 1];
    for &distance in distances {
        if let Some(count) = counts.get_mut(distance.into() as usize) {
            *count += 1;
        }
    }
    counts
}

/// Sets `row[x]` to `table[distances[x]]`, four squares at a time for speed.
fn look_up<T: Copy + Into<u32>>(distances: &[T], table: &[u8], row: &mut [u8]) {
    let Some(last) = table.len().checked_sub(1) else { return };
    let entry = |distance: T| table[(distance.into() as usize).min(last)];
    let (row_fours, row_rest) = row.as_chunks_mut::<4>();
    let (distance_fours, _) = distances.as_chunks::<4>();
    let done = 4 * row_fours.len();
    row_fours
        .iter_mut()
        .zip(distance_fours)
        .for_each(|(four, &[a, b, c, d])| *four = [entry(a), entry(b), entry(c), entry(d)]);
    row_rest.iter_mut().zip(&distances[done..]).for_each(|(slot, &distance)| *slot = entry(distance));
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::analysis::UNWATCHED;
    use crate::chess::{Knight, Topology};
    use crate::testing::{any_case, seeded};

    fn contents(found: Distances) -> (usize, u32, Vec<Option<u32>>) {
        (found.reached, found.depth, found.board.squares().map(|square| found.to(square)).collect())
    }

    #[test]
    fn a_corridor_too_long_for_sixteen_bits_is_still_measured() {
        // Each wall leaves its end open, at the right and the left in turn.
        let (width, height) = (401, 333);
        let board = Board::new(width, height, Topology::Bounded).unwrap();
        let is_wall = |square: &Square| square.y % 2 == 1 && square.x != if square.y % 4 == 1 { 400 } else { 0 };
        let case = Case::new(Knight::new(1, 0).unwrap(), board, Square::new(0, 0)).unwrap();
        let case = case.block(board.squares().filter(is_wall)).unwrap();
        assert_eq!(Distances::new(&case, UNWATCHED).depth(), 167 * 401 + 166 - 1);
    }

    proptest! {
        #![proptest_config(seeded(200))]

        #[test]
        fn tiles_find_what_the_search_finds_among_any_share_of_blocks(
            case in any_case(18, 70),
            is_blocked in (0.0..0.5).prop_flat_map(|share| prop::collection::vec(prop::bool::weighted(share), 211)),
            parts_per_round in 1..200usize,
        ) {
            let board = Board::new(case.board().width(), case.board().height(), Topology::Bounded).unwrap();
            let blocks = board.squares().filter(|&square| is_blocked[board.index(square) % 211] && square != case.start());
            let case = Case::new(case.knight().clone(), board, case.start()).unwrap().block(blocks).unwrap();
            prop_assert_eq!(Distances::by_tiles(&case, parts_per_round).map(contents), Some(contents(Distances::by_search(&case))));
        }
    }

    proptest! {
        #![proptest_config(seeded(1500))]

        #[test]
        fn the_kernels_find_what_the_search_finds(case in any_case(7, 24), stretch in 1..6usize) {
            let searched = contents(Distances::by_search(&case));
            prop_assert_eq!(&contents(Distances::by_frontier(&case, UNWATCHED)), &searched);
            prop_assert_eq!(Distances::by_sweeping(&case, usize::MAX, stretch).map(contents), Some(searched.clone()));
            // Giving up early is allowed; a wrong answer is not.
            prop_assert!(Distances::by_sweeping(&case, 2, stretch).is_none_or(|swept| contents(swept) == searched));
        }

        #[test]
        fn a_search_folded_along_the_diagonal_finds_the_same(
            knight in (1..14u32, 0..14u32),
            side in 1..60u32,
            coordinate in 0..60i64,
            topology in prop::sample::select(&[Topology::Bounded, Topology::Modular][..]),
        ) {
            let start = Square::new(coordinate % i64::from(side), coordinate % i64::from(side));
            let board = Board::new(side, side, topology).unwrap();
            let case = Case::new(Knight::new(knight.0, knight.1).unwrap(), board, start).unwrap();
            prop_assert!(frontier::is_folded(&case));
            prop_assert_eq!(contents(Distances::by_frontier(&case, UNWATCHED)), contents(Distances::by_search(&case)));
        }
    }
}
