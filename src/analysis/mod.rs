//! The numbers. Each analysis estimates its own [`Cost`], and the long ones report [`Progress`].

pub(crate) mod chain;
pub(crate) mod classes;
pub(crate) mod clock;
mod cost;
pub(crate) mod cures;
pub(crate) mod decay;
pub(crate) mod distances;
mod elimination;
pub(crate) mod exact;
pub(crate) mod fields;
mod flood;
pub(crate) mod formula;
pub(crate) mod fraction;
mod jump;
mod jump_table;
mod lanes;
mod lattice;
pub(crate) mod matrix;
pub(crate) mod obstacles;
pub(crate) mod paths;
mod recurrence;
pub(crate) mod simulation;
pub(crate) mod solve;
mod stencil;
pub(crate) mod survival;
mod sweep;
pub(crate) mod symmetry;
pub(crate) mod walk;

pub(crate) use cost::{Cost, Progress, UNWATCHED};
