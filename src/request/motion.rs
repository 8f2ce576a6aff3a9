//! How `--animate` and `--frame` change a format that is otherwise a still.

use super::asked::Request;
use crate::encode::Format;
use crate::scene::Output;

/// The options `--animate` and `--frame`, under which a file such as a PNG is made from the animation.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Motion {
    animate: bool,
    /// Each still shows the animation after this many moves.
    pub frame: Option<u32>,
}

impl Motion {
    /// One look may serve many figures, so a figure with no animation keeps its own still.
    pub fn of(request: &Request) -> Self {
        let asked = Self { animate: request.look.animate, frame: request.look.frame };
        if request.check_animation().is_ok() { asked } else { Self::default() }
    }

    pub(super) fn at_frame(self, moves: u32) -> Self {
        Self { frame: Some(moves), ..self }
    }

    /// Returns the output that `format` is made from.
    pub fn output_of(self, format: Format) -> Output {
        let is_frame = self.frame.is_some() && format.output() == Output::Still;
        if is_frame || self.animates(format) { Output::Animation } else { format.output() }
    }

    /// Returns whether a file of this format is animated only because of `--animate`.
    pub(super) fn animates(self, format: Format) -> bool {
        self.animate && self.frame.is_none() && format.can_be_animated()
    }
}
