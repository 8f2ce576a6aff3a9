//! A comparison of the pixels of two stored pictures.

use image::{DynamicImage, ImageDecoder};

/// Decodes both pictures whole, or returns `None` if either is damaged. It compares their sizes first, so a foreign
/// `old` file cannot make it decode more pixels than `new` has.
pub(crate) fn same_pixels(old: impl ImageDecoder, new: impl ImageDecoder) -> Option<bool> {
    if old.dimensions() != new.dimensions() {
        return Some(false);
    }
    let old = DynamicImage::from_decoder(old).ok()?.into_rgba8();
    let new = DynamicImage::from_decoder(new).ok()?.into_rgba8();
    Some(old == new)
}
