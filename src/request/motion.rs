//! What `--animate` and `--frame` make of a format that is otherwise a still.

use super::estimate::Estimate;
use super::kind::Analysed;
use super::lifecycle::Request;
use crate::cost::Cost;
use crate::encode::Format;
use crate::error::{Error, Result};
use crate::figure::look;
use crate::limits;
use crate::scene::{Animation, Artefact, Output, Outputs, Scene};
use crate::words::grouped;

impl Request {
    /// Refuses if it has no animation. A map of what never changes has none, though other maps do.
    pub fn check_animation(&self) -> Result<()> {
        if !self.kind.outputs().has(Output::Animation) {
            return Err(Error::input(format!("`{}` has no animation", self.kind)).with_hint("draw a still"));
        }
        // This is asked before the request is settled, to know what to settle it for.
        let mut command = self.command.boxed();
        command.settle(&self.look)?;
        command.check(Outputs::only(Output::Animation))
    }

    /// What `format` is made from. A look serves many figures, so one that cannot move keeps its own still.
    pub fn output_of(&self, format: Format) -> Output {
        let is_frame = self.look.frame.is_some() && format.output() == Output::Still;
        let is_asked = is_frame || (self.look.animate && format.moves_on_request());
        if is_asked && self.check_animation().is_ok() { Output::Animation } else { format.output() }
    }

    /// Whether a file of this format moves only because it was asked to.
    pub(super) fn is_animated(&self, format: Format) -> bool {
        self.look.frame.is_none() && self.output_of(format) != format.output()
    }

    /// Of writing every frame but the first as a file of its own.
    pub fn cost_of_further_frames(&self, format: Format) -> Result<Cost> {
        let estimate = self.command.estimate(Output::Animation, &self.look)?;
        let Estimate::Picture(size) = estimate else { return Ok(Cost::default()) };
        let further = ((size.frames - 1.0) / f64::from(self.command.frames_per_move())).ceil();
        check_stills(further + 1.0)?;
        Ok(Cost::new(further * estimate.cost(format, false)?.work, 0.0, 0.0))
    }

    /// The animation that frames are taken from, and how many there are.
    pub fn frames<'a>(&'a self, analysed: &'a dyn Analysed) -> Result<(Animation<'a>, u32)> {
        let Artefact::Animation(animation) = analysed.present(Output::Animation, &self.look)? else {
            return Err(Error::failure(format!("`{}` gave no animation", self.kind)));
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
