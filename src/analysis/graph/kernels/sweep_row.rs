//! The operations of a sweep on one row of distances, which is cut into up to 64 stretches.

use std::ops::Range;

use crate::chess::Case;

/// A set of a row's stretches has one bit for each.
pub(super) type Stretches = u64;

#[derive(Clone, Copy)]
pub(super) struct Row {
    pub width: usize,
    stretch_length: usize,
    wraps: bool,
    /// Distances are stored this much too high. It is 1 on a board with blocks, and otherwise 0. That frees 0 for
    /// blocked squares: nothing lowers it, and when it is offered it wraps round to the largest value.
    pub bias: u16,
}

impl Row {
    pub fn new(case: &Case, min_stretch: usize) -> Self {
        let board = case.board();
        let width = board.width() as usize;
        let stretch_length = width.div_ceil(Stretches::BITS as usize).next_multiple_of(min_stretch);
        Self { width, stretch_length, wraps: board.wraps_x(), bias: case.has_blocks().into() }
    }

    /// Returns the files of each run of neighbouring stretches.
    #[inline(always)]
    pub fn runs(self, mut stretches: Stretches) -> impl Iterator<Item = Range<usize>> {
        std::iter::from_fn(move || {
            let first = (stretches != 0).then(|| stretches.trailing_zeros())?;
            let end = first + (stretches >> first).trailing_ones();
            stretches &= Stretches::MAX.checked_shl(end).unwrap_or(0);
            Some(first as usize * self.stretch_length..self.width.min(end as usize * self.stretch_length))
        })
    }

    /// Returns the stretches that hold `files`, which must not be empty.
    #[inline(always)]
    pub fn stretches_of(self, files: Range<usize>) -> Stretches {
        let (first, last) = (files.start / self.stretch_length, (files.end - 1) / self.stretch_length);
        (Stretches::MAX << first) & (Stretches::MAX >> (Stretches::BITS as usize - 1 - last))
    }

    /// Lowers `best[x + shift]` to `source[x]` for each x in `files` that lands in the row. Returns the stretches in
    /// which they land.
    #[inline(always)]
    pub fn offer(self, best: &mut [u16], source: &[u16], files: Range<usize>, shift: i64) -> Stretches {
        let width = self.width as i64;
        let round_the_end = if shift < 0 { shift + width } else { shift - width };
        let mut landed = 0;
        for shift in [shift, round_the_end].into_iter().take(1 + usize::from(self.wraps)) {
            let (start, end) = ((files.start as i64 + shift).max(0), (files.end as i64 + shift).min(width));
            if start < end {
                let landings = start as usize..end as usize;
                let offered = &source[(start - shift) as usize..];
                best[landings.clone()]
                    .iter_mut()
                    .zip(offered)
                    .for_each(|(best, &other)| *best = other.wrapping_sub(self.bias).min(*best));
                landed |= self.stretches_of(landings);
            }
        }
        landed
    }

    /// Lowers `values` to one more than `best` in the stretches that were offered something, and clears `best` again.
    /// Returns the stretches that changed.
    #[inline(always)]
    pub fn improve(self, values: &mut [u16], best: &mut [u16], offered: Stretches) -> Stretches {
        let mut changed = 0;
        for files in self.runs(offered) {
            let pieces = values[files.clone()]
                .chunks_mut(self.stretch_length)
                .zip(best[files.clone()].chunks_mut(self.stretch_length));
            for ((values, best), stretch) in pieces.zip(files.start / self.stretch_length..) {
                let mut difference = 0;
                for (value, best) in values.iter_mut().zip(best) {
                    let lowered = best.saturating_add(1 + self.bias).min(*value);
                    difference |= lowered ^ *value;
                    *value = lowered;
                    *best = u16::MAX;
                }
                changed |= Stretches::from(difference != 0) << stretch;
            }
        }
        changed
    }

    /// Follows a move that keeps to the rank as far as it goes, square by square. Returns the stretches that changed.
    pub fn slide(self, values: &mut [u16], shift: i64) -> Stretches {
        let length = shift.unsigned_abs() as usize;
        let mut changed = 0;
        for offset in length..self.width {
            let (from, to) = if shift > 0 {
                (offset - length, offset)
            } else {
                (self.width - 1 - offset + length, self.width - 1 - offset)
            };
            let lowered = values[from].wrapping_sub(self.bias).saturating_add(1 + self.bias);
            if lowered < values[to] {
                values[to] = lowered;
                changed |= 1 << (to / self.stretch_length);
            }
        }
        changed
    }
}
