//! The Markov chain in floats: survival, solves, matrices and simulation.

pub(crate) mod arrival;
pub(crate) mod decay;
mod fundamental;
mod jump;
pub(super) mod kernels;
pub(crate) mod matrix;
mod method;
pub(crate) mod simulation;
pub(crate) mod solve;
pub(super) mod stepper;
pub(crate) mod survival;
mod system;
