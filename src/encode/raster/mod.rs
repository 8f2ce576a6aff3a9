//! Painting and compression for the formats that are made of pixels.

pub(crate) mod canvas;
pub(crate) mod changes;
pub(crate) mod compare;
pub(crate) mod coverage;
mod deflate;
pub(crate) mod lzw;
pub(crate) mod palette;
pub(crate) mod revealed;
pub(crate) mod scan;
pub(crate) mod strips;
pub(crate) mod window;
