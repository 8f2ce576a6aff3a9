//! What is known of a picture's size before its numbers are worked out.

use super::{Animation, Reveal};

#[derive(Debug, Clone, Copy)]
pub(crate) struct PictureSize {
    /// The width and height are in pixels of the file.
    pub width: f64,
    pub height: f64,
    /// The number of panels, or of curves in a plot.
    pub panels: usize,
    /// The number of squares on all its boards.
    pub squares: f64,
    /// The number of shapes and labels in one frame.
    pub marks: f64,
    /// The length in pixels of the long lines that an animation draws bit by bit.
    pub line_length: f64,
    /// The bytes that the picture's builder holds, apart from the marks.
    pub scratch: f64,
    pub frames: f64,
    /// The share of the pixels that each frame after the first repaints.
    pub repainted_share: f64,
    /// The animation only reveals cells, so most of its frames are never made.
    pub is_revealed: bool,
}

impl PictureSize {
    /// Returns the size of a still with nothing in it yet.
    pub fn new((width, height): (f64, f64), panels: usize) -> Self {
        Self {
            width,
            height,
            panels,
            squares: 0.0,
            marks: 0.0,
            line_length: 0.0,
            scratch: 0.0,
            frames: 1.0,
            repainted_share: 1.0,
            is_revealed: false,
        }
    }

    pub fn with_frames(self, frames: f64) -> Self {
        Self { frames, ..self }
    }

    /// Takes the number of frames from the finished animation and, if it has a reveal, the share that each repaints.
    pub fn of_animation(self, animation: &Animation<'_>) -> Self {
        let size = self.with_frames(animation.frames as f64);
        let Some(reveal) = &animation.reveal else { return size };
        let page_area = f64::from(animation.backdrop.width) * f64::from(animation.backdrop.height);
        Self { is_revealed: true, repainted_share: reveal.mean_hull_area(animation.frames) / page_area, ..size }
    }

    /// Returns how many frames are made in full. A reveal makes only a few, and is counted as the
    /// [`Reveal::MIN_FRAMES`] that would be as quick.
    pub fn drawn_frames(self) -> f64 {
        if self.is_revealed { self.frames.min(Reveal::MIN_FRAMES as f64) } else { self.frames }
    }

    pub fn pixels(self) -> f64 {
        self.width * self.height
    }

    /// Returns the number of pixels that are painted in all the frames together.
    pub fn painted_pixels(self) -> f64 {
        let whole_frames = if self.is_revealed { self.drawn_frames() } else { 1.0 };
        self.pixels() * (whole_frames + (self.frames - whole_frames) * self.repainted_share)
    }

    /// Returns the bytes that one frame needs before it is encoded.
    pub fn builder_bytes(self) -> f64 {
        const BYTES_PER_MARK: f64 = 400.0;
        self.marks * BYTES_PER_MARK + self.scratch
    }
}
