//! The order in which the stages of smoothing visit the rows.
//!
//! A stage may visit a row once the stage before has visited all the rows within reach of it. It then sees just what
//! it would if that stage had finished. So the stages follow each other closely, and find their rows in the cache.
//!
//! A large board has two halves, which two threads can smooth at once. Each stage stops further from the middle than
//! the one before, and the seam that they leave is done afterwards. The order depends on sizes alone.

use std::ops::Range;

use super::super::stencil::Stencil;
use super::STAGES;

/// A smaller board is not worth a second thread.
const MIN_SPLIT_CELLS: usize = 1 << 16;

pub(super) struct Zones {
    pub halves: [Zone; 2],
    pub seam: Zone,
    /// The first half touches only the cells before this one, and the second half only the others.
    pub middle_cell: usize,
}

impl Zones {
    pub fn new(stencil: &Stencil) -> Self {
        let (rows, reach) = (stencil.rows(), stencil.rows_in_reach());
        let zone = |rows_of: &dyn Fn(usize) -> Range<usize>| Zone { rows: std::array::from_fn(rows_of), reach };
        let (mut cells, all_cells) = (0, stencil.cell_count());
        let first_half = rows.iter().take_while(|row| {
            cells += row.len();
            cells <= all_cells / 2
        });
        let middle = first_half.count();
        // The last stage's seam takes `STAGES * reach` rows from each half, so a half needs more than that.
        if all_cells < MIN_SPLIT_CELLS || middle <= STAGES * reach {
            return Self { halves: [zone(&|_| 0..0), zone(&|_| 0..rows.len())], seam: zone(&|_| 0..0), middle_cell: 0 };
        }
        let seam = |stage: usize| middle - (stage + 1) * reach..middle + (stage + 1) * reach;
        Self {
            halves: [zone(&|stage| 0..seam(stage).start), zone(&|stage| seam(stage).end..rows.len())],
            seam: zone(&seam),
            middle_cell: stencil.start_of_margin(middle),
        }
    }

    /// Returns `true` if the last stage visits row `y` last in one of the zones.
    pub fn ends_at(&self, y: usize) -> bool {
        self.halves.iter().chain([&self.seam]).any(|zone| zone.rows[STAGES - 1].end == y + 1)
    }
}

pub(super) struct Zone {
    /// Each stage visits a range of rows.
    rows: [Range<usize>; STAGES],
    reach: usize,
}

impl Zone {
    /// Returns each stage with each of its rows, in order.
    pub fn turns(&self) -> impl DoubleEndedIterator<Item = (usize, usize)> {
        let times = self.rows[0].start..self.rows[STAGES - 1].end + (STAGES - 1) * self.reach;
        let at_time = move |time: usize| (0..STAGES).map(move |stage| (stage, time.wrapping_sub(stage * self.reach)));
        times.flat_map(at_time).filter(|(stage, y)| self.rows[*stage].contains(y))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::{Board, Case, Square, Topology};

    #[test]
    fn a_stage_visits_each_row_once_and_after_the_stage_before_has_visited_those_within_reach() {
        for (knight, topology, may_fold) in [
            ("2,1", Topology::Bounded, false),
            ("3,2", Topology::Bounded, true),
            ("7,4", Topology::Cylinder, false),
            ("2,1", Topology::Modular, false),
        ] {
            let board = Board::new(800, 800, topology).unwrap();
            let stencil =
                Stencil::new(&Case::new(knight.parse().unwrap(), board, Square::new(0, 0)).unwrap(), may_fold);
            let (zones, reach, rows) = (Zones::new(&stencil), stencil.rows_in_reach(), stencil.rows().len());
            let mut visits = vec![0; rows];
            for (stage, y) in zones.halves.iter().chain([&zones.seam]).flat_map(Zone::turns) {
                assert_eq!(visits[y], stage);
                let near = &visits[y.saturating_sub(reach)..rows.min(y + reach + 1)];
                assert!(near.iter().all(|visits| (stage..=stage + 1).contains(visits)), "{knight}: {stage}, {y}");
                visits[y] += 1;
            }
            assert_eq!(visits, vec![STAGES; rows]);
        }
    }
}
