//! The style sheet that plays the tracks. Each of its animations lasts the whole cycle, so none can drift from another.
//!
//! An element's own attributes give the last frame, and only this sheet departs from them. Where they can be,
//! a mark's times are counted from its entry, which is its delay, so that marks that behave alike share their keyframes.

use std::collections::HashMap;
use std::io::{self, Write};
use std::ops::Range;

use super::numbers::Short;
use super::timeline::Track;
use crate::scene::{Mark, Pose, Timing};

/// The sheet runs this many milliseconds early, so that rounding cannot leave a frame's first instant to the one before.
const HEAD_START: f64 = 0.5;
/// Without frames in flight, a change takes this share of a move, and no more than so many milliseconds.
const GLIDE_SHARE: f64 = 0.4;
const LONGEST_GLIDE: f64 = 200.0;
/// A quicker fade could not be seen.
const SHORTEST_FADE: f64 = 40.0;

/// Declarations, each with its time in milliseconds.
type Stops = Vec<(f64, String)>;

pub(super) struct StyleSheet {
    prefix: String,
    repeats: bool,
    /// When each frame begins, and then when the last one ends.
    starts: Vec<f64>,
    /// A smooth change takes so long, and ends just as its frame begins.
    glide: f64,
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
    pub fn new(prefix: &str, timing: Timing, frames: usize) -> Self {
        let mut starts = vec![0.0];
        for frame in 0..frames {
            starts.push(starts[frame] + f64::from(timing.of_frame(frame, frames)));
        }
        let unaided = (f64::from(timing.delay) * GLIDE_SHARE).min(LONGEST_GLIDE).round();
        let glide = if timing.tween > 1 { timing.in_flight().into() } else { unaided };
        Self {
            prefix: prefix.to_owned(),
            repeats: timing.repeats,
            starts,
            glide,
            keyframes: Numbered::default(),
            classes: Numbered::default(),
        }
    }

    fn cycle(&self) -> f64 {
        self.starts[self.starts.len() - 1]
    }

    fn lasts(&self, frames: &Range<usize>) -> bool {
        frames.end + 1 == self.starts.len()
    }

    /// Those of a group that holds the track's mark. There are none if it never changes.
    pub fn attributes_of(&mut self, track: &Track<'_>) -> String {
        let first = track.frames.start;
        let mut steps = Stops::new();
        let mut glides = Stops::new();
        let mut attributes = String::new();
        if let Some(&(_, last)) = track.alphas.last() {
            let opacity = |alpha: u8| Short(f32::from(alpha) / 255.0);
            let is_line = matches!(&track.leaf.mark, Mark::Shape(shape) if shape.stroke.is_some());
            let property = if is_line { "stroke-opacity" } else { "fill-opacity" };
            let stop = |&(frame, alpha): &(usize, u8)| (self.starts[frame], format!("{property}:{}", opacity(alpha)));
            steps.extend(track.alphas.iter().map(stop));
            attributes = format!(r#" {property}="{}""#, opacity(last));
        }
        if let Some(&(_, whole)) = track.lengths.last() {
            // A little more than the whole, since a dash that fell short would leave the end undrawn.
            let gap = whole.ceil() + 1.0;
            let dash = |length: f32| format!("stroke-dasharray:{} {gap}", Short(length + 0.01));
            let sprouting = (first > 0).then(|| (first, dash(0.0)));
            glides = self.glides(
                sprouting.into_iter().chain(track.lengths.iter().map(|&(frame, length)| (frame, dash(length)))),
            );
        }
        if let Some(drawn) = track.drawn_pose() {
            glides = self.glides(transforms(&track.poses, drawn));
            attributes += &format!(r#" transform="translate({} {})""#, Short(drawn.at.x), Short(drawn.at.y));
        }
        let is_plain = steps.is_empty() && glides.is_empty();
        if is_plain && !track.is_replacement {
            return self.attributes_of_newcomer(&track.frames);
        }
        self.play(&track.frames, !track.lengths.is_empty(), steps, glides) + &attributes
    }

    /// For what is only shown in these frames. It fades in, if it has come to stay.
    pub fn attributes_of_newcomer(&mut self, frames: &Range<usize>) -> String {
        let fades = frames.start > 0 && self.lasts(frames) && self.glide >= SHORTEST_FADE;
        let opacities =
            [0, 1].map(|opacity| (frames.start, format!("fill-opacity:{opacity};stroke-opacity:{opacity}")));
        let glides = if fades { self.glides(opacities.into_iter()) } else { Stops::new() };
        self.play(frames, fades, Stops::new(), glides)
    }

    /// From the first value, and from each later one with the frame by which it is reached.
    fn glides(&self, values: impl Iterator<Item = (usize, String)>) -> Stops {
        let mut stops = Stops::new();
        for (frame, value) in values {
            let Some((since, before)) = stops.last().cloned() else {
                stops.push((f64::NEG_INFINITY, value));
                continue;
            };
            if self.starts[frame] - self.glide > since {
                stops.push((self.starts[frame] - self.glide, before));
            }
            stops.push((self.starts[frame], value));
        }
        stops.extend(stops.last().map(|(_, last)| (f64::INFINITY, last.clone())));
        stops
    }

    /// What `is_early` comes in a glide before its first frame.
    fn play(&mut self, frames: &Range<usize>, is_early: bool, mut steps: Stops, glides: Stops) -> String {
        // A mark inherits its visibility, so that a page can still hide the whole figure.
        const SHOWN: &str = "visibility:inherit";
        const HIDDEN: &str = "visibility:hidden";
        let entry = (self.starts[frames.start] - if is_early { self.glide } else { 0.0 }).max(0.0);
        let lasts = self.lasts(frames);
        let delay = if lasts { 0.0 } else { entry };
        if let Some((time, _)) = steps.first_mut() {
            *time = delay;
        }
        if !lasts {
            steps.extend([(entry, SHOWN.to_owned()), (self.starts[frames.end], HIDDEN.to_owned())]);
        } else if entry > 0.0 {
            steps.extend([(0.0, HIDDEN.to_owned()), (entry, SHOWN.to_owned())]);
        }
        if steps.is_empty() && glides.is_empty() {
            return String::new();
        }
        let mut names = self.name(steps, delay);
        let mut delays = format!("{}ms", delay - HEAD_START);
        if !glides.is_empty() {
            names += &format!(",{}", self.name(glides, entry));
            if entry != delay {
                delays += &format!(",{}ms", entry - HEAD_START);
            }
        }
        let mut declarations = format!("animation-name:{names};animation-delay:{delays}");
        if !lasts {
            // SVGO deletes a hidden element, unless its visibility depends on a rule inside `@media`.
            declarations += &format!(";{HIDDEN}");
        }
        let class = self.classes.number(declarations);
        let hidden = if lasts { "" } else { r#" visibility="hidden""# };
        format!(r#" class="{}{class:x}"{hidden}"#, self.prefix)
    }

    /// Of the keyframes that make these stops.
    fn name(&mut self, mut stops: Stops, delay: f64) -> String {
        if stops.is_empty() {
            return "none".to_owned();
        }
        // So many places keep a time to a hundredth of a millisecond.
        let places = (self.cycle() as u64).ilog10() + 1;
        let scale = 10u64.pow(places) as f64;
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
        // It must weigh no more than a class, or it would override their names and delays.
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

/// What takes a body that is drawn in one pose, about the origin, to each of the others.
fn transforms(poses: &[(usize, Pose)], drawn: Pose) -> impl Iterator<Item = (usize, String)> {
    let turns = poses.iter().any(|(_, pose)| pose.turns != drawn.turns);
    let grows = poses.iter().any(|(_, pose)| pose.size != drawn.size);
    poses.iter().map(move |&(frame, pose)| {
        let mut transform = format!("transform:translate({}px,{}px)", Short(pose.at.x), Short(pose.at.y));
        if turns {
            transform += &format!("rotate({}deg)", Short((pose.turns - drawn.turns) * 360.0));
        }
        if grows {
            transform += &format!("scale({})", Short(pose.size / drawn.size));
        }
        (frame, transform)
    })
}
