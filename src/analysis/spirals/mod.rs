//! Two games on the endless plane, whose squares are numbered along a spiral.

pub(crate) mod armies;
pub(crate) mod spiral;
pub(crate) mod trapped;
