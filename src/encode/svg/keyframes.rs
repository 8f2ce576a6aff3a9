//! The style sheet that plays the tracks. Each of its animations lasts the whole cycle, so none can drift from another.
//!
//! An element's own attributes give the last frame, and only this sheet departs from them. A mark's times are counted,
//! where possible, from the moment that it appears, which is its delay. Marks that behave alike then share their
//! keyframes.

use std::collections::HashMap;
use std::io::{self, Write};
use std::ops::Range;

use super::numbers::Short;
use super::timeline::Track;
use crate::scene::{Mark, Pose, Timing};

/// The sheet runs this many milliseconds early, so that rounding cannot leave a frame's first instant to the one before.
const HEAD_START: f64 = 0.5;
/// When a move has no in-between frames, a transition takes this share of it, up to a maximum in milliseconds.
const TRANSITION_SHARE: f64 = 0.4;
const MAX_TRANSITION: f64 = 200.0;
/// A quicker fade could not be seen.
const MIN_FADE: f64 = 40.0;

/// Declarations, each with its time in milliseconds.
type Stops = Vec<(f64, String)>;

pub(super) struct StyleSheet {
    prefix: String,
    repeats: bool,
    /// When each frame begins, and then when the last one ends.
    starts: Vec<f64>,
    /// A smooth change takes this long, and ends just as its frame begins.
    transition_time: f64,
    keyframes: Numbered,
    classes: Numbered,
}

/// Distinct texts, numbered as they first come.
#[derive(Default)]
struct Numbered(HashMap<String, usize>);

impl Numbered {
    fn number(&mut self, text: String) -> usize {
        let next = self.0.len();
        *self.0.entry(text).or_insert(next)
    }

    fn in_order(&self) -> Vec<(usize, &str)> {
        let mut texts: Vec<(usize, &str)> = self.0.iter().map(|(text, &number)| (number, text.as_str())).collect();
        texts.sort_unstable();
        texts
    }
}

impl StyleSheet {
    pub fn new(prefix: &str, timing: Timing, frame_count: usize) -> Self {
        let mut starts = vec![0.0];
        for frame in 0..frame_count {
            starts.push(starts[frame] + f64::from(timing.of_frame(frame, frame_count)));
        }
        let without_tweens = (f64::from(timing.delay) * TRANSITION_SHARE).min(MAX_TRANSITION).round();
        let transition_time = if timing.tween > 1 { timing.tween_time().into() } else { without_tweens };
        Self {
            prefix: prefix.to_owned(),
            repeats: timing.repeats,
            starts,
            transition_time,
            keyframes: Numbered::default(),
            classes: Numbered::default(),
        }
    }

    fn cycle(&self) -> f64 {
        self.starts[self.starts.len() - 1]
    }

    fn lasts_to_end(&self, frames: &Range<usize>) -> bool {
        frames.end + 1 == self.starts.len()
    }

    /// Returns the attributes of a group that holds the track's mark. There are none if the mark never changes.
    pub fn attributes_of(&mut self, track: &Track<'_>) -> String {
        let first_frame = track.frames.start;
        let mut steps = Stops::new();
        let mut transitions = Stops::new();
        let mut attributes = String::new();
        if let Some(&(_, last_alpha)) = track.alphas.last() {
            let opacity = |alpha: u8| Short(f32::from(alpha) / 255.0);
            let is_line = matches!(&track.leaf.mark, Mark::Shape(shape) if shape.stroke.is_some());
            let property = if is_line { "stroke-opacity" } else { "fill-opacity" };
            let stop = |&(frame, alpha): &(usize, u8)| (self.starts[frame], format!("{property}:{}", opacity(alpha)));
            steps.extend(track.alphas.iter().map(stop));
            attributes = format!(r#" {property}="{}""#, opacity(last_alpha));
        }
        if let Some(&(_, full_length)) = track.line_lengths.last() {
            // The dash is a little longer than the line, since one that fell short would leave the end undrawn.
            let gap = full_length.ceil() + 1.0;
            let dash = |length: f32| format!("stroke-dasharray:{} {gap}", Short(length + 0.01));
            let empty_at_first = (first_frame > 0).then(|| (first_frame, dash(0.0)));
            let dashes = track.line_lengths.iter().map(|&(frame, length)| (frame, dash(length)));
            transitions = self.transitions(empty_at_first.into_iter().chain(dashes));
        }
        if let Some(drawn) = track.drawn_pose() {
            transitions = self.transitions(transforms(&track.poses, drawn));
            attributes += &format!(r#" transform="translate({} {})""#, Short(drawn.at.x), Short(drawn.at.y));
        }
        let is_plain = steps.is_empty() && transitions.is_empty();
        // A replacement must not fade in, since it would overlap the mark that it replaces.
        if is_plain && !track.is_replacement {
            return self.attributes_while_shown(&track.frames);
        }
        let is_growing_line = !track.line_lengths.is_empty();
        self.play(&track.frames, is_growing_line, steps, transitions) + &attributes
    }

    /// Returns the attributes of something that is shown in these frames and does not otherwise change. It fades in if
    /// it stays to the end.
    pub fn attributes_while_shown(&mut self, frames: &Range<usize>) -> String {
        let fades = frames.start > 0 && self.lasts_to_end(frames) && self.transition_time >= MIN_FADE;
        let opacities =
            [0, 1].map(|opacity| (frames.start, format!("fill-opacity:{opacity};stroke-opacity:{opacity}")));
        let transitions = if fades { self.transitions(opacities.into_iter()) } else { Stops::new() };
        self.play(frames, fades, Stops::new(), transitions)
    }

    /// Returns the stops of smooth changes between `values`, each of which comes with the frame by which it is reached.
    /// The first and last stops have infinite times, which [`Self::keyframes_name`] clamps to the ends of the cycle.
    fn transitions(&self, values: impl Iterator<Item = (usize, String)>) -> Stops {
        let mut stops = Stops::new();
        for (frame, value) in values {
            let Some((previous_time, previous_value)) = stops.last().cloned() else {
                stops.push((f64::NEG_INFINITY, value));
                continue;
            };
            if self.starts[frame] - self.transition_time > previous_time {
                stops.push((self.starts[frame] - self.transition_time, previous_value));
            }
            stops.push((self.starts[frame], value));
        }
        stops.extend(stops.last().map(|(_, last)| (f64::INFINITY, last.clone())));
        stops
    }

    /// Registers a class that plays the stops, and returns the attributes that use it. A mark that `enters_early`
    /// appears one transition before its first frame.
    fn play(&mut self, frames: &Range<usize>, enters_early: bool, mut steps: Stops, transitions: Stops) -> String {
        // A mark inherits its visibility, so that a page can still hide the whole figure.
        const SHOWN: &str = "visibility:inherit";
        const HIDDEN: &str = "visibility:hidden";
        let entrance = (self.starts[frames.start] - if enters_early { self.transition_time } else { 0.0 }).max(0.0);
        let lasts_to_end = self.lasts_to_end(frames);
        // A mark of the last frame is visible until its animation starts, so the steps that hide it can have no delay.
        let delay = if lasts_to_end { 0.0 } else { entrance };
        if let Some((time, _)) = steps.first_mut() {
            *time = delay;
        }
        if !lasts_to_end {
            steps.extend([(entrance, SHOWN.to_owned()), (self.starts[frames.end], HIDDEN.to_owned())]);
        } else if entrance > 0.0 {
            steps.extend([(0.0, HIDDEN.to_owned()), (entrance, SHOWN.to_owned())]);
        }
        if steps.is_empty() && transitions.is_empty() {
            return String::new();
        }
        // The first name plays with `step-end` timing and the second with `linear`, as `write` declares.
        let mut names = self.keyframes_name(steps, delay);
        let mut delays = format!("{}ms", delay - HEAD_START);
        if !transitions.is_empty() {
            names += &format!(",{}", self.keyframes_name(transitions, entrance));
            if entrance != delay {
                delays += &format!(",{}ms", entrance - HEAD_START);
            }
        }
        let mut declarations = format!("animation-name:{names};animation-delay:{delays}");
        if !lasts_to_end {
            // SVGO deletes a hidden element, unless its visibility depends on a rule inside `@media`.
            declarations += &format!(";{HIDDEN}");
        }
        let class = self.classes.number(declarations);
        let hidden = if lasts_to_end { "" } else { r#" visibility="hidden""# };
        format!(r#" class="{}{class:x}"{hidden}"#, self.prefix)
    }

    /// Registers the keyframes that make these stops, and returns their name.
    fn keyframes_name(&mut self, mut stops: Stops, delay: f64) -> String {
        if stops.is_empty() {
            return "none".to_owned();
        }
        // A percentage with this many decimals gives a time to a hundredth of a millisecond.
        let decimals = (self.cycle() as u64).ilog10() + 1;
        let scale = 10u64.pow(decimals) as f64;
        let percent = |time: f64| (((time - delay) / self.cycle()).clamp(0.0, 1.0) * 100.0 * scale).round() / scale;
        stops.sort_by(|first, second| first.0.total_cmp(&second.0));
        let mut text = String::new();
        for same in stops.chunk_by(|first, second| first.1 == second.1) {
            let mut times: Vec<String> = same.iter().map(|&(time, _)| format!("{}%", percent(time))).collect();
            times.dedup();
            text += &format!("{}{{{}}}", times.join(","), same[0].1);
        }
        format!("{}{:x}", self.prefix, self.keyframes.number(text))
    }

    pub fn write(&self, out: &mut impl Write) -> io::Result<()> {
        let prefix = &self.prefix;
        let count = if self.repeats { "infinite" } else { "1" };
        let cycle = self.cycle();
        writeln!(out, "<style>@media (prefers-reduced-motion:no-preference){{")?;
        // This selector must be no more specific than a class, or it would override the classes' names and delays.
        writeln!(out, "[class^={prefix}]{{animation:{cycle}ms step-end {count},{cycle}ms linear {count}}}")?;
        for (number, declarations) in self.classes.in_order() {
            writeln!(out, ".{prefix}{number:x}{{{declarations}}}")?;
        }
        writeln!(out, "}}")?;
        // Keyframes do nothing until a rule names them, and SVGO cannot read them inside `@media`.
        for (number, stops) in self.keyframes.in_order() {
            writeln!(out, "@keyframes {prefix}{number:x}{{{stops}}}")?;
        }
        writeln!(out, "</style>")
    }
}

/// Returns the transform that takes a body, drawn about the origin in the pose `drawn`, to each of `poses`.
fn transforms(poses: &[(usize, Pose)], drawn: Pose) -> impl Iterator<Item = (usize, String)> {
    let is_rotated = poses.iter().any(|(_, pose)| pose.turns != drawn.turns);
    let is_scaled = poses.iter().any(|(_, pose)| pose.size != drawn.size);
    poses.iter().map(move |&(frame, pose)| {
        let mut transform = format!("transform:translate({}px,{}px)", Short(pose.at.x), Short(pose.at.y));
        if is_rotated {
            transform += &format!("rotate({}deg)", Short((pose.turns - drawn.turns) * 360.0));
        }
        if is_scaled {
            transform += &format!("scale({})", Short(pose.size / drawn.size));
        }
        (frame, transform)
    })
}
