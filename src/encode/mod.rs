//! A writer for each file format. The writers know no chess and open no file.

pub(crate) mod data;
mod dot;
mod drawing_cost;
mod format;
mod gif;
mod graphml;
pub(crate) mod html;
pub(crate) mod markdown;
mod pdf;
mod png;
mod raster;
mod rgba;
mod svg;
mod text;
#[cfg(feature = "cli")]
mod thumbnail;
pub(crate) mod url;
mod webp;
mod writer;
mod zlib;

pub use format::Format;
#[cfg(test)]
pub(crate) use gif::assert_equals_full_repaints;
#[cfg(test)]
pub(crate) use raster::canvas::colour_under;
pub(crate) use rgba::to_image;
#[cfg(feature = "cli")]
pub(crate) use thumbnail::Thumbnail;
pub(crate) use writer::{Context, Metadata};
