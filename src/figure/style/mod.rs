//! What things look like: the author's choices, themes, colour scales and small drawings.

pub(crate) mod look;
pub(crate) mod palette;
pub(crate) mod scale;
pub(crate) mod shading;
pub(crate) mod sprite;
pub(crate) mod theme;
