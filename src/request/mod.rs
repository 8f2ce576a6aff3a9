//! The way from a command's options to its bytes. Each phase has a type, which can be made only from the one before.
//!
//! 1. A [`Request`] holds what was asked. Text fills its options, in any order.
//! 2. A [`ListedRequest`] also has its list of cases, which can be split among several files.
//! 3. A [`ResolvedRequest`] has been checked, and has every default filled in. It can be analysed and written.

mod asked;
pub(crate) mod axes;
mod cases;
mod command;
mod erased;
mod estimate;
mod figure;
mod frames;
mod images;
mod kind;
mod listed;
mod motion;
#[cfg(test)]
mod page_tests;
mod parts;
mod pieces;
pub(crate) mod quotes;
mod recipe;
mod resolved;
mod typed;
mod warnings;
mod web;
mod web_figure;
mod worker;

pub(crate) use asked::Request;
pub(crate) use cases::{
    BOARD, BoardChoice, CaseOptions, Cases, DefaultStart, InputFiles, KNIGHTS, KnightChoice, SHAPE, Seeds,
};
pub(crate) use command::{Command, Presenter, ResolvedCommand, StartRole};
pub(crate) use erased::Analysed;
pub(crate) use estimate::{BoardsSize, DataSize};
pub use figure::Figure;
pub(crate) use frames::check_stills;
pub(crate) use kind::Kind;
pub(crate) use listed::ListedRequest;
pub(crate) use motion::Motion;
pub(crate) use parts::{in_part, suits_a_part};
pub(crate) use recipe::{RECIPE_FORMAT, Recipe, StoredRecipe, command_line, shell_word};
pub(crate) use resolved::ResolvedRequest;
pub(crate) use typed::typed_results;
pub(crate) use web::{Sizing, wants_both_themes};
pub use web_figure::WebFigure;
pub(crate) use worker::{Worker, fits_every_thread};
