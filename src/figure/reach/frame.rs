//! One frame of a reachability grid.

#[derive(Clone, Copy)]
pub(super) struct Frame {
    /// The frame shows the squares within this many moves.
    pub moves: u32,
    pub is_last: bool,
}

impl Frame {
    /// Returns frame `number` of an animation that ends after `last` moves.
    pub fn new(number: usize, last: u32) -> Self {
        Self { moves: number as u32, is_last: number == last as usize }
    }
}
