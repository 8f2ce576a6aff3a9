//! The chain and its classes: drawn by us, or as a network for Graphviz.

mod diagram;
pub(crate) mod graph;
pub(crate) mod network;
mod ring;
