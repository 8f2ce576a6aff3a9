//! Tuned inner loops for chances. Each file opens with why it is right, and is tested against the plain method.

pub(crate) mod jump_sums;
pub(crate) mod jump_table;
pub(crate) mod multigrid;
pub(crate) mod stencil;
