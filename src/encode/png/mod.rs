//! PNG, still or animated.

mod animated;
mod read_back;
pub(super) mod still;

use super::writer::{Content, Writer};

pub(super) static WRITER: Writer = Writer {
    extension: "png",
    encoder: still::ENCODER,
    animated: Some(animated::ENCODER),
    content: Content::Binary(read_back::same),
    read_metadata: Some(read_back::metadata),
};
