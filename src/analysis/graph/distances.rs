//! Breadth-first layers: the fewest moves from the start to every square.

use petgraph::visit::Bfs;

use super::chain::{Chain, State};
use crate::analysis::kernels::lanes::Lanes;
use crate::analysis::kernels::sweep;
use crate::analysis::{Cost, Progress};
use crate::chess::{Board, Case, Square};

const WORK_PER_MOVE: f64 = 3.0;

/// The fewest moves from a case's start to each square.
#[derive(Debug)]
pub struct Distances {
    board: Board,
    values: Values,
    reached: usize,
    depth: u32,
}

/// Two bytes a square until a distance needs more. The largest value stands for unreached.
#[derive(Debug)]
enum Values {
    Narrow(Lanes),
    Wide(Vec<u32>),
}

impl Distances {
    pub(crate) fn cost(case: &Case) -> Cost {
        let squares = case.board().area() as f64;
        let work = squares * f64::from(case.knight().move_count()) * WORK_PER_MOVE;
        let (kept, widening) = if case.board().longer_side() > 32_000 { (4.0, 2.0) } else { (2.0, 0.0) };
        Cost::new(work, squares * kept, squares * (0.5 + widening))
    }

    pub(crate) fn new(case: &Case, progress: Progress<'_>) -> Self {
        let swept = sweep::is_faster(case).then(|| Self::by_sweeping(case, sweep::PASSES)).flatten();
        swept.unwrap_or_else(|| Self::by_search(case, progress))
    }

    fn by_sweeping(case: &Case, passes: usize) -> Option<Self> {
        let (values, reached, depth) = sweep::distances(case, passes)?;
        Some(Self { board: case.board(), values: Values::Narrow(values), reached, depth: depth.into() })
    }

    fn by_search(case: &Case, progress: Progress<'_>) -> Self {
        let (board, chain) = (case.board(), Chain::legal(case));
        let mut found =
            Self { board, values: Values::Narrow(Lanes::filled(board.area(), u16::MAX)), reached: 0, depth: 0 };
        let mut search = Bfs::new(&chain, chain.board_state(case.start()));
        let mut unreported = 0;
        loop {
            // A layer is whatever the queue holds when the layer begins.
            let layer = search.stack.len();
            found.record(search.stack.iter().copied());
            for _ in 0..layer {
                search.next(&chain);
            }
            unreported += layer * chain.moves().len();
            if unreported > 1 << 20 {
                progress(std::mem::take(&mut unreported) as f64 * WORK_PER_MOVE);
            }
            if search.stack.is_empty() {
                return found;
            }
            found.depth += 1;
        }
    }

    fn record(&mut self, layer: impl ExactSizeIterator<Item = State>) {
        if let Values::Narrow(values) = &self.values
            && self.depth == u32::from(u16::MAX)
        {
            let widen = |&value: &u16| if value == u16::MAX { u32::MAX } else { value.into() };
            self.values = Values::Wide(values.iter().map(widen).collect());
        }
        self.reached += layer.len();
        match &mut self.values {
            Values::Narrow(values) => layer.for_each(|state| values[state as usize] = self.depth as u16),
            Values::Wide(values) => layer.for_each(|state| values[state as usize] = self.depth),
        }
    }

    /// The fewest moves to `square`, or `None` if it is unreached or off the board.
    pub fn to(&self, square: Square) -> Option<u32> {
        if !self.board.contains(square) {
            return None;
        }
        let index = self.board.index(square);
        match &self.values {
            Values::Narrow(values) => (values[index] != u16::MAX).then(|| values[index].into()),
            Values::Wide(values) => (values[index] != u32::MAX).then(|| values[index]),
        }
    }

    /// The number of squares reached, the start included.
    pub fn reached(&self) -> usize {
        self.reached
    }

    /// The largest finite distance.
    pub fn depth(&self) -> u32 {
        self.depth
    }

    /// How many squares lie at each distance from 0 to the depth. It reads every square once.
    pub fn layers(&self) -> Vec<usize> {
        let mut layers = vec![0; self.depth as usize + 1];
        for distance in self.board.squares().filter_map(|square| self.to(square)) {
            layers[distance as usize] += 1;
        }
        layers
    }

    pub(crate) fn reached_squares(&self) -> impl Iterator<Item = Square> {
        self.board.squares().filter(|&square| self.to(square).is_some())
    }

    /// Fills `row` with `table[distance]` along rank `y`. Distances past the table take its last entry.
    pub(crate) fn look_up_row(&self, y: usize, table: &[u8], row: &mut [u8]) {
        fn fill<T: Copy + Into<u32>>(values: &[T], table: &[u8], row: &mut [u8]) {
            let Some(last) = table.len().checked_sub(1) else { return };
            let entry = |distance: T| table[(distance.into() as usize).min(last)];
            let ((fours, rest), (distances, _)) = (row.as_chunks_mut::<4>(), values.as_chunks::<4>());
            let done = 4 * fours.len();
            fours
                .iter_mut()
                .zip(distances)
                .for_each(|(four, &[a, b, c, d])| *four = [entry(a), entry(b), entry(c), entry(d)]);
            rest.iter_mut().zip(&values[done..]).for_each(|(place, &distance)| *place = entry(distance));
        }
        let start = y * self.board.width() as usize;
        match &self.values {
            Values::Narrow(values) => fill(&values[start..], table, row),
            Values::Wide(values) => fill(&values[start..], table, row),
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::analysis::UNWATCHED;
    use crate::testing::{any_case, seeded};

    proptest! {
        #![proptest_config(seeded(600))]

        #[test]
        fn sweeping_finds_what_the_search_finds(case in any_case(7, 24)) {
            let whole = |found: Distances| (found.reached, found.depth, Vec::from_iter(case.board().squares().map(|square| found.to(square))));
            let searched = whole(Distances::by_search(&case, UNWATCHED));
            prop_assert_eq!(Distances::by_sweeping(&case, usize::MAX).map(whole), Some(searched.clone()));
            // Giving up early is allowed; a wrong answer is not.
            prop_assert!(Distances::by_sweeping(&case, 2).is_none_or(|swept| whole(swept) == searched));
        }
    }
}
