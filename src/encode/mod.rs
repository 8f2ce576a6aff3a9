//! One writer for each format, streaming into a sink. It knows no chess and opens no file.

mod apng;
pub(crate) mod data;
mod dot;
mod format;
mod gif;
mod graphml;
pub(crate) mod markdown;
mod pdf;
mod png;
mod raster;
mod read_back;
mod svg;
mod text;
#[cfg(feature = "cli")]
mod thumbnail;
mod webp;

pub use format::Format;
pub(crate) use format::{Context, Facts};
#[cfg(test)]
pub(crate) use gif::assert_equals_full_repaints;
#[cfg(test)]
pub(crate) use raster::canvas::colour_under;
#[cfg(feature = "cli")]
pub(crate) use thumbnail::Thumbnail;

/// What a figure's recipe is filed under, in every format that holds one.
const RECIPE_KEY: &str = "leapers-recipe";
/// Marks a figure that was drawn for a dark page, which a see-through one could not show otherwise.
const DARK_KEY: &str = "leapers-dark";

/// A zlib stream, as PDF and the frames of a PNG hold their data.
fn compressed(raw: &[u8]) -> Vec<u8> {
    let mut packed = vec![0; zlib_rs::compress_bound(raw.len())];
    let length = zlib_rs::compress_slice(&mut packed, raw, zlib_rs::DeflateConfig::default()).0.len();
    packed.truncate(length);
    packed.shrink_to_fit();
    packed
}
