//! The one layout. A builder describes its figure as a [`FigureSpec`], and the layout turns that into a page.
//!
//! Text keeps its size and the panels give way. `grid` sizes the panels for a number of columns, `arrange` chooses
//! among those grids, `typesetter` sets the words and the key round the chosen one, and `page` has the panels drawn.

mod arrange;
mod bare;
mod block;
mod board;
mod content;
mod estimate;
mod grid;
mod headings;
mod insets;
mod key;
mod legend;
mod margins;
mod page;
mod panel;
mod parts;
mod place;
mod rows;
mod scales;
mod spec;
mod symbol;
#[cfg(test)]
mod tests;
mod typesetter;
mod vocabulary;

pub(crate) use board::{View, trim};
pub(crate) use estimate::{estimated_size, estimated_size_of_parts, min_board_size};
pub(crate) use headings::{Headings, Note};
pub(crate) use insets::{DiagramShape, Inset, Picture};
pub(crate) use key::{End, Entry, Key, Ramp, ScaleKey, Step, Steps};
pub(crate) use page::Page;
pub(crate) use panel::{BoardBody, Body, CellNeeds, Counter, Panel, Tone, extent};
pub(crate) use parts::{PartFigure, compose};
pub(crate) use place::Place;
pub(crate) use spec::{Drawing, FigureSpec, Placement};
pub(crate) use symbol::Symbol;
pub(crate) use vocabulary::{Vocabulary, renamed};
