//! A rectangle of squares.

use super::Square;

/// The squares from `low` to `high`, both included. `low` has the lower x and the lower y.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Region {
    pub low: Square,
    pub high: Square,
}

impl Region {
    /// The two opposite corners may come in any order.
    pub fn between([first, second]: [Square; 2]) -> Self {
        Self {
            low: Square::new(first.x.min(second.x), first.y.min(second.y)),
            high: Square::new(first.x.max(second.x), first.y.max(second.y)),
        }
    }

    pub fn width(self) -> u32 {
        (self.high.x - self.low.x + 1) as u32
    }

    pub fn height(self) -> u32 {
        (self.high.y - self.low.y + 1) as u32
    }

    pub fn contains(self, square: Square) -> bool {
        (self.low.x..=self.high.x).contains(&square.x) && (self.low.y..=self.high.y).contains(&square.y)
    }

    /// Lists the squares by `y` and then `x`.
    pub fn squares(self) -> impl Iterator<Item = Square> {
        (self.low.y..=self.high.y).flat_map(move |y| (self.low.x..=self.high.x).map(move |x| Square::new(x, y)))
    }

    /// Returns the part of this region that lies in `other`. The two must overlap.
    pub fn within(self, other: Self) -> Self {
        Self {
            low: Square::new(self.low.x.max(other.low.x), self.low.y.max(other.low.y)),
            high: Square::new(self.high.x.min(other.high.x), self.high.y.min(other.high.y)),
        }
    }
}
