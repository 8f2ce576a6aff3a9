//! The numbers behind every figure. Each analysis estimates its own [`Cost`], and the long ones report [`Progress`].
//!
//! A `pub(crate)` module is an entry point, and a private one serves only the others.

mod buffer;
pub(crate) mod clock;
pub(crate) mod diagnosis;
pub(crate) mod exact;
pub(crate) mod facts;
pub(crate) mod fields;
pub(crate) mod graph;
pub(crate) mod leaps;
pub(crate) mod markov;
pub(crate) mod obstacles;
pub(crate) mod spirals;
pub(crate) mod tours;

pub(crate) use crate::limits::cost::{Cost, FLOATS_PER_OPERATION, LOOKUP, Progress, UNWATCHED};
