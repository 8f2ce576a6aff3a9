//! What all commands share: the trait that each implements, and a request's way from options to bytes.

pub(crate) mod axes;
mod blocks;
mod cases;
mod command;
mod estimate;
mod figure;
mod kind;
mod lifecycle;
mod motion;
#[cfg(test)]
mod page_tests;
mod recipe;
mod seeds;
pub(crate) mod selection;
mod warnings;
mod worker;

pub(crate) use cases::{BOARD, Cases, FROM, KNIGHTS, SHAPE, UsualStart};
pub(crate) use command::{Command, Presenter};
pub(crate) use estimate::{BoardsSize, DataSize};
pub use figure::Figure;
pub(crate) use kind::{Analysed, Kind};
pub(crate) use lifecycle::Request;
pub(crate) use motion::check_stills;
pub(crate) use recipe::{RECIPE_FORMAT, Recipe, StoredRecipe, command_line};
pub(crate) use seeds::Seeds;
pub(crate) use worker::{Worker, fits_every_thread};
