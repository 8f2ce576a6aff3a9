//! Lengths and paths, written briefly.

use std::fmt;

use tiny_skia::{Path, PathSegment};

/// A length that is displayed to a hundredth.
pub(super) struct Short(pub f32);

impl fmt::Display for Short {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (hundredths(self.0) as f64 / 100.0).fmt(f)
    }
}

fn hundredths(length: f32) -> i64 {
    (f64::from(length) * 100.0).round() as i64
}

/// A path that is displayed in relative coordinates. The points are rounded first, so that no error adds up.
pub(super) struct PathData<'a>(pub &'a Path);

impl fmt::Display for PathData<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut start = [0; 2];
        let mut pen = start;
        let mut previous_command = ' ';
        // Most curves in a glyph go on smoothly from the last one, and `t` can then leave out their control point.
        let mut smooth_control = None;
        for segment in self.0.segments() {
            let (command, points) = match segment {
                PathSegment::MoveTo(to) => ('m', vec![to]),
                PathSegment::LineTo(to) => ('l', vec![to]),
                PathSegment::QuadTo(control, to) => ('q', vec![control, to]),
                PathSegment::CubicTo(first, second, to) => ('c', vec![first, second, to]),
                PathSegment::Close => ('z', vec![]),
            };
            let lengths: Vec<i64> =
                points.iter().flat_map(|point| [hundredths(point.x) - pen[0], hundredths(point.y) - pen[1]]).collect();
            let (command, written) = match (command, &lengths[..]) {
                ('l', [_, 0]) => ('h', &lengths[..1]),
                ('l', [0, _]) => ('v', &lengths[1..]),
                ('q', &[x, y, ..]) if smooth_control == Some([x, y]) => ('t', &lengths[2..]),
                unchanged => unchanged,
            };
            let writes_command = command != previous_command || command == 'm';
            if writes_command {
                write!(f, "{command}")?;
            }
            for (index, &length) in written.iter().enumerate() {
                let space = if length < 0 || (writes_command && index == 0) { "" } else { " " };
                write!(f, "{space}{}", length as f64 / 100.0)?;
            }
            smooth_control = if let [x0, y0, x, y] = lengths[..] { Some([x - x0, y - y0]) } else { None };
            pen = points.last().map_or(start, |point| [point.x, point.y].map(hundredths));
            if command == 'm' {
                start = pen;
            }
            previous_command = command;
        }
        Ok(())
    }
}
