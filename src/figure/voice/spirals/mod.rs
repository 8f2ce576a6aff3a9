//! The words of the two games on the spiral.

pub(crate) mod armies;
pub(crate) mod trapped;
