//! The one layout. A builder hands it a finding, panels and a key, and gets a page with a place for each panel.
//!
//! Type keeps its size and the panels give way: `fit` chooses the columns and the squares, `typesetter`
//! sets the words and the key round them, and `arrange` tries until everything fits.

mod arrange;
mod bare;
mod block;
mod board;
mod content;
mod fit;
mod legend;
mod page;
mod panels;
mod place;
mod scales;
mod symbol;
mod typesetter;
mod vocabulary;
mod wording;

pub(crate) use arrange::estimated_size;
pub(crate) use board::{View, trim};
pub(crate) use content::{
    BoardBody, Body, Cell, Content, Counter, End, Entry, Headings, Key, Note, Panel, Ramp, ScaleKey, Step, Steps, Tone,
    extent,
};
pub(crate) use page::Page;
pub(crate) use place::Place;
pub(crate) use symbol::Symbol;
pub(crate) use vocabulary::Vocabulary;
