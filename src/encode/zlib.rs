//! Compression in one go, for the streams of a PDF and the frames of an animated PNG.

pub(super) fn compressed(raw: &[u8]) -> Vec<u8> {
    let mut packed = vec![0; zlib_rs::compress_bound(raw.len())];
    let length = zlib_rs::compress_slice(&mut packed, raw, zlib_rs::DeflateConfig::default()).0.len();
    packed.truncate(length);
    packed.shrink_to_fit();
    packed
}
