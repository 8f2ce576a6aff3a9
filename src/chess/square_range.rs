//! The squares of a rectangle, one by one.

use std::ops::Range;

use super::Square;

/// In state order. It has very many callers, and each would compile a `flat_map` over the ranks afresh.
#[derive(Debug, Clone)]
pub(crate) struct SquareRange {
    files: Range<i64>,
    next: Square,
    remaining: usize,
}

impl SquareRange {
    pub fn within(files: Range<i64>, ranks: Range<i64>) -> Self {
        let width = (files.end - files.start).max(0) as usize;
        let height = (ranks.end - ranks.start).max(0) as usize;
        Self { next: Square::new(files.start, ranks.start), files, remaining: width * height }
    }

    /// Those within `radius` files and ranks of `centre`.
    pub fn around(centre: Square, radius: i64) -> Self {
        Self::within(centre.x - radius..centre.x + radius + 1, centre.y - radius..centre.y + radius + 1)
    }
}

impl Iterator for SquareRange {
    type Item = Square;

    #[inline]
    fn next(&mut self) -> Option<Square> {
        self.remaining = self.remaining.checked_sub(1)?;
        let square = self.next;
        self.next.x += 1;
        if self.next.x == self.files.end {
            self.next = Square::new(self.files.start, square.y + 1);
        }
        Some(square)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.remaining, Some(self.remaining))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn they_come_rank_by_rank() {
        let pairs = |squares: SquareRange| squares.map(|square| (square.x, square.y)).collect::<Vec<_>>();
        assert_eq!(pairs(SquareRange::within(-1..2, 4..6)), [(-1, 4), (0, 4), (1, 4), (-1, 5), (0, 5), (1, 5)]);
        assert_eq!(pairs(SquareRange::within(3..3, 0..2)), []);
        assert_eq!(pairs(SquareRange::around(Square::new(7, -2), 0)), [(7, -2)]);
        assert_eq!(pairs(SquareRange::around(Square::new(0, 0), 2))[5..7], [(-2, -1), (-1, -1)]);
    }
}
