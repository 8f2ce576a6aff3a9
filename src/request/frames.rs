//! Stills that are taken from an animation, for `--frame` and for names with `{frame}`.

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

impl ResolvedRequest {
    /// Returns the same request with each still showing the animation after this many moves.
    pub fn at_frame(&self, moves: u32) -> Self {
        Self { motion: self.motion.at_frame(moves), ..self.clone() }
    }

    /// Estimates the cost of writing every frame but the first as a file of its own.
    pub fn cost_of_further_frames(&self, format: Format) -> Result<Cost> {
        let size = self.picture_size(Output::Animation)?;
        let further = ((size.frames - 1.0) / f64::from(self.command.frames_per_move())).ceil();
        check_stills(further + 1.0)?;
        let is_animated = false;
        let one_still = Estimate::Picture(size.with_frames(1.0)).cost(format, is_animated)?;
        Ok(Cost::new(further * one_still.operations, 0.0, 0.0))
    }

    /// Returns the animation, and the number of stills that can be taken from it.
    pub fn frames<'a>(&'a self, analysed: &'a dyn Analysed) -> Result<(Animation<'a>, u32)> {
        let Artefact::Animation(animation) = analysed.present(Output::Animation, self.quoting_look(analysed)?)? else {
            return Err(Error::failure(format!("`{}` gave no animation", self.kind())));
        };
        let stills = animation.stills(self.command.frames_per_move());
        Ok((animation, stills as u32))
    }

    pub fn frame_of<'a>(&self, animation: &Animation<'a>, moves: u32) -> Result<Scene<'a>> {
        let frames_per_move = self.command.frames_per_move();
        let last = animation.stills(frames_per_move) as u64 - 1;
        if u64::from(moves) > last {
            let message = format!("`--frame {moves}` is past the end of the animation");
            return Err(look::FRAME.refusal(message, format!("use from 0 to {}", grouped(last))));
        }
        let mut scene = animation.after_moves(moves as usize, frames_per_move);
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
