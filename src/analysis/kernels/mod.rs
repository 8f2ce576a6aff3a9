//! Tuned inner loops. Each file opens with why it is right, and is tested against the plain method.

pub(crate) mod buffer;
pub(crate) mod flood;
pub(crate) mod frontier;
pub(crate) mod jump_sums;
pub(crate) mod jump_table;
pub(crate) mod spectral;
pub(crate) mod stencil;
pub(crate) mod sweep;
mod sweep_row;
