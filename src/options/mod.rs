//! How an option is declared, and how text fills it. Each is declared beside the field that it sets.

mod binding;
mod flag;
pub(crate) mod given_values;
pub(crate) mod given_walk;
mod slot;
mod square_columns;
mod values;

pub(crate) use binding::{Binding, RecipeValues};
pub(crate) use flag::{Flag, Form, Group, ONLY_ITS_VALUES, words};
pub(crate) use slot::{ParsedValue, Slot};
pub(crate) use values::{FileName, ThemeName, UserText};
