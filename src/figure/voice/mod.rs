//! The words of figures: titles that state a finding, and notes that point at it. All are worked out from the numbers.

pub(crate) mod atlas;
mod cast;
pub(crate) mod classes;
pub(crate) mod clock;
pub(crate) mod leaps;
pub(crate) mod map;
mod phrases;
pub(crate) mod reach;
pub(crate) mod roam;
pub(crate) mod spirals;
mod story;
pub(crate) mod survival;
pub(crate) mod tour;

pub(crate) use cast::CaseNames;
pub(crate) use phrases::*;
pub(crate) use story::{OWN_SCALES, Story};
