//! LaTeX that fits the page of a 10 pt `article`, in mathematics that amsmath, MathJax and KaTeX all set.
//!
//! None of the three breaks a display between lines or pages, so displays are measured and broken here.

mod equations;
mod math;
mod prose;
mod table;
mod width;

pub(super) use equations::{Equation, displays};
pub(super) use math::{entry, number, words};
pub(super) use prose::{escaped, paragraph, title};
pub(super) use table::{Table, estimated_pages, suits_heading};
