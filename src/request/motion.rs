//! What `--animate` and `--frame` make of a format that is otherwise a still.

use super::asked::Request;
use super::erased::Analysed;
use super::estimate::Estimate;
use super::resolved::ResolvedRequest;
use crate::encode::Format;
use crate::error::{Error, Result};
use crate::figure::look;
use crate::limits;
use crate::limits::cost::Cost;
use crate::scene::{Animation, Artefact, Output, Scene};
use crate::text::prose::grouped;

/// The options `--animate` and `--frame`, which take a still's format from the animation instead.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Motion {
    animate: bool,
    /// Each still shows the animation after this many moves.
    pub frame: Option<u32>,
}

impl Motion {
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

impl Request {
    /// One look may serve many figures, so a figure with no animation keeps its own still.
    pub fn motion(&self) -> Motion {
        let asked = Motion { animate: self.look.animate, frame: self.look.frame };
        if self.check_animation().is_ok() { asked } else { Motion::default() }
    }
}

impl ResolvedRequest {
    /// Returns the same request with each still showing the animation after so many moves.
    pub fn at_frame(&self, moves: u32) -> Self {
        Self { motion: Motion { frame: Some(moves), ..self.motion }, ..self.clone() }
    }

    /// Estimates the cost of writing every frame but the first as a file of its own.
    pub fn cost_of_further_frames(&self, format: Format) -> Result<Cost> {
        let size = self.picture_size(Output::Animation)?;
        let further = ((size.frames - 1.0) / f64::from(self.command.frames_per_move())).ceil();
        check_stills(further + 1.0)?;
        Ok(Cost::new(further * Estimate::Picture(size.with_frames(1.0)).cost(format, false)?.operations, 0.0, 0.0))
    }

    /// Returns the animation, and the number of stills that can be taken from it.
    pub fn frames<'a>(&'a self, analysed: &'a dyn Analysed) -> Result<(Animation<'a>, u32)> {
        let Artefact::Animation(animation) = analysed.present(Output::Animation, &self.look)? else {
            return Err(Error::failure(format!("`{}` gave no animation", self.kind())));
        };
        let stills = animation.stills(self.command.frames_per_move());
        Ok((animation, stills as u32))
    }

    pub fn frame_of<'a>(&self, animation: &Animation<'a>, moves: u32) -> Result<Scene<'a>> {
        let tween = self.command.frames_per_move();
        let last = animation.stills(tween) as u64 - 1;
        if u64::from(moves) > last {
            let message = format!("`--frame {moves}` is past the end of the animation");
            return Err(look::FRAME.refusal(message, format!("use from 0 to {}", grouped(last))));
        }
        let mut scene = animation.after_moves(moves as usize, tween);
        if self.look.alt.is_none() {
            scene.description +=
                &format!(" This is frame {} of {}, counted from 0.", grouped(moves.into()), grouped(last));
        }
        Ok(scene)
    }
}

pub(crate) fn check_stills(count: f64) -> Result<()> {
    limits::STILLS.check(count, || "a name with {frame}".to_owned())
}
