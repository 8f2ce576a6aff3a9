//! How one side of a board is cut into the sides of tiles.

/// All the parts have the same even side, but for a wide one, which also takes what is left over.
#[derive(Debug, Clone, Copy)]
pub(super) struct Cuts {
    pub count: u32,
    /// This is the number of the wide part.
    pub wide: u32,
    side: u32,
    left_over: u32,
}

impl Cuts {
    /// Cuts `length` into parts of `side`. The wide part takes in `absorbed` of the others, and holds the coordinate
    /// `held`. A length that is too short stays whole.
    pub fn new(length: u32, side: u32, absorbed: u32, held: i64) -> Self {
        match (length / side).saturating_sub(absorbed) {
            0 | 1 => Self { count: 1, wide: 0, side: length, left_over: 0 },
            count => Self { count, wide: (held as u32 / side).min(count - 1), side, left_over: length - count * side },
        }
    }

    /// Lists the different sides, the wide one last.
    pub fn sides(self) -> impl Iterator<Item = u32> {
        std::iter::once(self.side).chain((self.left_over > 0).then_some(self.side + self.left_over))
    }

    pub fn side_of(self, part: u32) -> u32 {
        self.side + if part == self.wide { self.left_over } else { 0 }
    }

    pub fn start_of(self, part: u32) -> i64 {
        i64::from(part * self.side + if part > self.wide { self.left_over } else { 0 })
    }
}
