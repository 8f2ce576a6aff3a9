//! One writer for each format, streaming into `impl Write`. It knows no chess and opens no file.

pub(crate) mod data;
pub(crate) mod decode;
pub(crate) mod dot;
mod format;
pub(crate) mod gif;
pub(crate) mod png;
mod raster;
pub(crate) mod svg;
pub(crate) mod text;
pub(crate) mod webp;

pub use format::Format;
#[cfg(test)]
pub(crate) use raster::canvas::colour_under;

/// What a figure's recipe is filed under, in every format that holds one.
const RECIPE_KEY: &str = "leapers-recipe";
