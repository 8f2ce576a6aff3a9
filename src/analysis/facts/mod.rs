//! What stands out in an analysis's results, for a figure's words to state and its marks to point at.
//!
//! A builder gathers these facts only when it draws, so an output without words does not pay for them.

pub(crate) mod arrival;
pub(crate) mod classes;
pub(crate) mod danger;
pub(crate) mod endings;
pub(crate) mod extremes;
pub(crate) mod field;
pub(crate) mod given;
pub(crate) mod groups;
pub(crate) mod meetings;
pub(crate) mod moves;
pub(crate) mod reach;
pub(crate) mod spirals;
pub(crate) mod squares;
pub(crate) mod tours;
pub(crate) mod walk;
