//! How an option is declared, and how text fills it. Each is declared beside the field that it sets.

mod binding;
mod flag;
pub(crate) mod own_path;
mod values;

pub(crate) use binding::{Binding, Slot};
pub(crate) use flag::{Flag, Form, Group, words};
pub(crate) use values::{FileName, ThemeName, Title};
