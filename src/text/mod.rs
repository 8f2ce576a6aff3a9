//! Text in and out: values as people type them, delimited and TOML files, and numbers and lists as English.

pub(crate) mod delimited;
pub(crate) mod parse;
pub(crate) mod prose;
pub(crate) mod toml_file;
