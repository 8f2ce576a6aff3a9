//! An animation whose frames are made when they are asked for, in any order.

use super::{Colour, Mark, Scene};

pub(crate) struct Animation<'a> {
    /// What every frame has under its own marks.
    pub backdrop: Scene<'a>,
    pub frames: usize,
    pub frame: Box<dyn Fn(usize) -> Vec<Mark<'a>> + Sync + 'a>,
    /// Colours that must come out exactly, however few frames show them.
    pub flat_colours: Vec<Colour>,
}

impl<'a> Animation<'a> {
    pub fn last_frame(mut self) -> Scene<'a> {
        self.backdrop.marks.extend((self.frame)(self.frames - 1));
        self.backdrop
    }
}

/// In hundredths of a second, as a GIF counts.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Timing {
    /// Of one move or layer.
    pub delay: u16,
    /// Frames a move.
    pub tween: u16,
    /// Of the last frame.
    pub hold: u16,
    pub repeats: bool,
}

impl Timing {
    /// Browsers slow down anything shorter.
    pub const SHORTEST: u16 = 2;

    /// A slower flight looks jerky, so what is left of a long move is spent at rest.
    const LONGEST_IN_FLIGHT: u16 = 8;

    /// A move's frames add up to the delay, and its first, at rest, takes the remainder.
    pub fn of_frame(self, frame: usize, frames: usize) -> u16 {
        let in_flight = (self.delay / self.tween).min(Self::LONGEST_IN_FLIGHT);
        match frame % usize::from(self.tween) {
            _ if frame + 1 == frames => self.hold,
            0 => self.delay - in_flight * (self.tween - 1),
            _ => in_flight,
        }
    }
}
