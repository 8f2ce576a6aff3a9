//! An animation whose frames are made when they are asked for, in any order.

use super::{Colour, Mark, Point, Scene};

pub(crate) struct Animation<'a> {
    /// What every frame has under its own marks.
    pub backdrop: Scene<'a>,
    pub frames: usize,
    pub frame: Box<dyn Fn(usize) -> Vec<Mark<'a>> + Sync + 'a>,
    /// Colours that must come out exactly, however few frames show them.
    pub flat_colours: Vec<Colour>,
}

impl<'a> Animation<'a> {
    /// The frames at rest, given `tween` frames a move: one before any move, and one after each.
    pub fn stills(&self, tween: u16) -> usize {
        (self.frames - 1).div_ceil(tween.into()) + 1
    }

    pub fn after_moves(&self, moves: usize, tween: u16) -> Scene<'a> {
        let mut scene = self.backdrop.clone();
        scene.marks.extend((self.frame)((moves * usize::from(tween)).min(self.frames - 1)));
        scene
    }

    pub fn last_frame(mut self) -> Scene<'a> {
        self.backdrop.marks.extend((self.frame)(self.frames - 1));
        self.backdrop
    }
}

/// Where a moving body stands.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Pose {
    /// The point that it grows and turns about.
    pub at: Point,
    /// In any unit.
    pub size: f32,
    /// Clockwise, from any direction.
    pub turns: f32,
}

/// In milliseconds.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Timing {
    /// Of one move or layer.
    pub delay: u32,
    /// Frames a move.
    pub tween: u16,
    /// Of the last frame.
    pub hold: u32,
    pub repeats: bool,
    /// Every frame lasts a multiple of this.
    pub tick: u32,
}

impl Timing {
    /// Browsers slow down anything shorter.
    pub const SHORTEST: u32 = 20;

    /// A slower flight looks jerky, so what is left of a long move is spent at rest.
    const LONGEST_IN_FLIGHT: u32 = 80;

    /// Rounded to the tens of milliseconds that a GIF can hold.
    pub fn in_tens(self) -> Self {
        let rounded = |time: u32| (time + 5) / 10 * 10;
        Self { delay: rounded(self.delay), hold: rounded(self.hold), tick: 10, ..self }
    }

    /// Of each frame of a move but its first.
    pub fn in_flight(self) -> u32 {
        (self.delay / u32::from(self.tween) / self.tick * self.tick).min(Self::LONGEST_IN_FLIGHT)
    }

    /// A move's frames add up to the delay, and its first, at rest, takes the remainder.
    pub fn of_frame(self, frame: usize, frames: usize) -> u32 {
        match frame % usize::from(self.tween) {
            _ if frame + 1 == frames => self.hold,
            0 => self.delay - self.in_flight() * u32::from(self.tween - 1),
            _ => self.in_flight(),
        }
    }
}
