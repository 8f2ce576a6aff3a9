//! An animation whose frames are made when they are asked for, in any order.

use super::{Colour, Mark, Point, Reveal, Scene};

pub(crate) struct Animation<'a> {
    /// Every frame has the backdrop under its own marks.
    pub backdrop: Scene<'a>,
    pub frames: usize,
    pub frame: Box<dyn Fn(usize) -> Vec<Mark<'a>> + Sync + 'a>,
    /// Colours that must come out exactly, however few frames show them.
    pub flat_colours: Vec<Colour>,
    /// An animation that only reveals cells says when, which spares an encoder from making every frame.
    pub reveal: Option<Reveal<'a>>,
}

impl<'a> Animation<'a> {
    /// Counts the frames at rest, given `tween` frames a move: one before any move, and one after each.
    pub fn stills(&self, tween: u16) -> usize {
        (self.frames - 1).div_ceil(tween.into()) + 1
    }

    pub fn after_moves(&self, moves: usize, tween: u16) -> Scene<'a> {
        let mut scene = self.backdrop.clone();
        scene.marks.extend((self.frame)((moves * usize::from(tween)).min(self.frames - 1)));
        scene
    }
}

/// The position, size and angle of a moving body.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Pose {
    /// The body grows and turns about this point.
    pub at: Point,
    /// Only ratios of sizes matter, so any unit will do.
    pub size: f32,
    /// The angle is measured clockwise in whole turns, from any fixed direction.
    pub turns: f32,
}

/// How long an animation's frames last, in milliseconds.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Timing {
    /// The time of one move or layer.
    pub delay: u32,
    /// The number of frames in a move.
    pub tween: u16,
    /// The time of the last frame.
    pub hold: u32,
    pub repeats: bool,
    /// Every frame lasts a multiple of this.
    pub tick: u32,
}

impl Timing {
    /// Browsers slow down any frame that is shorter than this.
    pub const MIN_FRAME_TIME: u32 = 20;

    /// Longer in-between frames look jerky, so what is left of a long move is spent at rest.
    const MAX_TWEEN_TIME: u32 = 80;

    /// Rounds the times to the tens of milliseconds that a GIF can hold.
    pub fn rounded_for_gif(self) -> Self {
        let rounded = |time: u32| (time + 5) / 10 * 10;
        Self { delay: rounded(self.delay), hold: rounded(self.hold), tick: 10, ..self }
    }

    /// Returns the time of each frame of a move but its first.
    pub fn tween_time(self) -> u32 {
        (self.delay / u32::from(self.tween) / self.tick * self.tick).min(Self::MAX_TWEEN_TIME)
    }

    /// Returns the time of one frame. A move's frames add up to the delay, and its first, at rest, takes the remainder.
    pub fn of_frame(self, frame: usize, frames: usize) -> u32 {
        match frame % usize::from(self.tween) {
            _ if frame + 1 == frames => self.hold,
            0 => self.delay - self.tween_time() * u32::from(self.tween - 1),
            _ => self.tween_time(),
        }
    }
}
