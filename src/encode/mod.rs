//! One writer for each format, streaming into `impl Write`. It knows no chess and opens no file.

mod canvas;
mod changes;
mod coverage;
pub(crate) mod data;
pub(crate) mod decode;
pub(crate) mod dot;
mod format;
pub(crate) mod gif;
mod lzw;
mod palette;
pub(crate) mod png;
mod strips;
pub(crate) mod svg;
pub(crate) mod text;
pub(crate) mod webp;
mod window;

#[cfg(test)]
pub(crate) use canvas::colour_under;
pub use format::Format;

/// What a figure's recipe is filed under, in every format that holds one.
const RECIPE_KEY: &str = "leapers-recipe";
