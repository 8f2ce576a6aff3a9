//! Tuned searches. Each file opens with why it is right, and is tested against the plain method.

pub(super) mod flood;
pub(super) mod frontier;
pub(super) mod sweep;
mod sweep_row;
pub(super) mod tiles;
