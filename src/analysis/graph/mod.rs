//! The graph of a knight's moves: its distances, paths, classes and walks.

pub(crate) mod chain;
pub(crate) mod classes;
pub(crate) mod distances;
pub(crate) mod falls;
mod kernels;
pub(crate) mod lattice;
pub(crate) mod nodes;
pub(crate) mod paths;
pub(crate) mod plane;
pub(crate) mod race;
pub(crate) mod symmetry;
pub(crate) mod visits;
pub(crate) mod walk;
