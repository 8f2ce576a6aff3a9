//! The Markov chain in floats: survival, solves, matrices and simulation.
//!
//! Throughout, Q is the matrix of the chances that one step of the falling walk leads from one square to another.

pub(crate) mod arrival;
pub(crate) mod decay;
mod dot_product;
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
