//! The chain and its classes: drawn by us, or as a network for Graphviz.

mod diagram;
pub(crate) mod graph;
mod key;
mod labeller;
mod lone;
mod mesh;
pub(crate) mod network;
mod regions;
mod ring;
mod words;
