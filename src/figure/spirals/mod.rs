//! The two games on the spiral, in a window round its centre.

pub(crate) mod armies;
pub(crate) mod pace;
mod rule;
mod trail;
mod trap;
pub(crate) mod trapped;
pub(crate) mod window;
