//! Which marks of one frame continue in the next. A mark is known by what it is, and not by its index in the list.

use std::collections::{BTreeSet, HashMap};
use std::hash::{DefaultHasher, Hash, Hasher};

use tiny_skia::{Path, PathSegment};

use crate::scene::{Colour, Mark, Point, Pose, Rect, Shape};

/// A growing line's end may stray this many pixels from the whole line.
const LINE_SLACK: f32 = 0.6;
/// A moving body may stray this many pixels from where it was heading.
const POSE_SLACK: f32 = 0.02;
/// A shape that is more than this many times its own size away has not slid there. It may have crossed a wrapped edge.
const MAX_SLIDE: f32 = 2.0;

/// A mark other than a `Group`, with the clip of the groups that held it.
pub(super) struct Leaf<'a> {
    pub mark: Mark<'a>,
    pub clip: Option<Rect>,
    /// A hash of everything that cannot change while the mark continues.
    identity: u64,
}

pub(super) fn flatten<'a>(marks: Vec<Mark<'a>>, clip: Option<Rect>, leaves: &mut Vec<Leaf<'a>>) {
    for mark in marks {
        match mark {
            Mark::Group(inner, marks) => flatten(marks, inner.into_iter().chain(clip).reduce(Rect::within), leaves),
            // Text is matched word by word, since most words of a counter stay the same.
            Mark::Text(text) => leaves.extend(text.into_words().into_iter().map(|word| Leaf::new(word.into(), clip))),
            mark => leaves.push(Leaf::new(mark, clip)),
        }
    }
}

fn identity(mark: &Mark<'_>, clip: Option<Rect>) -> u64 {
    let hasher = &mut DefaultHasher::new();
    let sides = |area: Rect| [area.left, area.top, area.right, area.bottom].map(f32::to_bits);
    (clip.map(sides), std::mem::discriminant(mark)).hash(hasher);
    match mark {
        Mark::SolidRect(area, colour) => (sides(*area), colour).hash(hasher),
        Mark::Cells(cells) => (sides(cells.bounds()), cells.side, &cells.colours).hash(hasher),
        Mark::Text(text) => {
            ([text.at.x, text.at.y, text.size].map(f32::to_bits), text.colour, text.typeface_id, &text.string)
                .hash(hasher);
        }
        // A shape may fade and a line may grow, so alpha and a line's outline are left out.
        Mark::Shape(shape) => {
            ([shape.at.x, shape.at.y, shape.size].map(f32::to_bits), shape.colour.rgb).hash(hasher);
            match shape.stroke {
                Some(stroke) => {
                    (stroke.width.to_bits(), stroke.dashes.map(|dashes| dashes.map(f32::to_bits))).hash(hasher)
                }
                None => shape.outline.id().hash(hasher),
            }
        }
        Mark::Moving(..) | Mark::Group(..) => mark.for_each(&mut |part| match part {
            Mark::Shape(shape) => (shape.outline.id(), shape.colour).hash(hasher),
            part => identity(part, None).hash(hasher),
        }),
    }
    hasher.finish()
}

impl<'a> Leaf<'a> {
    fn new(mark: Mark<'a>, clip: Option<Rect>) -> Self {
        Self { identity: identity(&mark, clip), mark, clip }
    }

    /// Returns whether `next` is this same mark, apart from fading, its cells' colours or a move from its first
    /// pose to its second.
    fn stays(&self, next: &Self) -> bool {
        self.identity == next.identity
            && match (&self.mark, &next.mark) {
                (Mark::Shape(shape), Mark::Shape(next)) => {
                    shape.outline == next.outline && shape.colour.alpha >= next.colour.alpha
                }
                (Mark::Moving(poses, _), Mark::Moving(next_poses, _)) => is_near(poses[1], next_poses[0]),
                _ => true,
            }
    }

    /// Returns what a shape keeps if it slides: its outline, its colour and whether it is stroked. A line does not
    /// slide.
    fn slide_key(&self) -> Option<(u64, Colour, bool)> {
        let Mark::Shape(shape) = &self.mark else { return None };
        polyline(shape).is_none().then(|| (shape.outline.id(), shape.colour, shape.stroke.is_some()))
    }

    fn slides_to(&self, next: &Self) -> bool {
        let (Mark::Shape(shape), Mark::Shape(moved)) = (&self.mark, &next.mark) else { return false };
        // The extent leaves out the stroke, so that a body and the outline round it slide together.
        let extent = shape.outline.bounds().height() * shape.size;
        self.clip == next.clip && shape.at != moved.at && (moved.at - shape.at).length() <= MAX_SLIDE * extent
    }

    /// Returns where the mark is drawn, if it is something that can move.
    pub fn pose(&self) -> Option<Pose> {
        match &self.mark {
            Mark::Shape(shape) => Some(Pose { at: shape.at, size: shape.size, turns: 0.0 }),
            Mark::Moving(poses, _) => Some(poses[0]),
            _ => None,
        }
    }

    /// Returns whether `next` is this line, drawn further along its last segment and perhaps beyond.
    fn grows_into(&self, next: &Self) -> bool {
        let (Mark::Shape(shape), Mark::Shape(next)) = (&self.mark, &next.mark) else { return false };
        let (Some(part), Some(whole)) = (polyline(shape), polyline(next)) else { return false };
        let (part, whole) = (part.points(), whole.points());
        let last = part.len() - 1;
        if shape.outline == next.outline || part.len() > whole.len() || part[..last] != whole[..last] {
            return false;
        }
        let [from, end, to] = [part[last - 1], part[last], whole[last]].map(|point| Point::new(point.x, point.y));
        let on_course = from + (to - from).unit() * (end - from).length().min((to - from).length());
        (end - on_course).length() * shape.size <= LINE_SLACK
    }
}

fn is_near(first: Pose, second: Pose) -> bool {
    (first.at - second.at).length() + (first.size - second.size).abs() <= POSE_SLACK && first.turns == second.turns
}

/// Returns the shape's path, if that is one solid line of straight pieces.
fn polyline(shape: &Shape) -> Option<&Path> {
    let path = shape.outline.path().filter(|_| shape.stroke.is_some_and(|stroke| stroke.dashes.is_none()))?;
    (path.len() > 1 && path.segments().skip(1).all(|segment| matches!(segment, PathSegment::LineTo(_)))).then_some(path)
}

/// Returns a line's length in its outline's own units.
pub(super) fn line_length(shape: &Shape) -> f32 {
    let points = shape.outline.path().map_or(&[][..], Path::points);
    points.windows(2).map(|ends| ends[0].distance(ends[1])).sum()
}

/// Returns, for each of `after`, the index in `before` of the mark that it continues. The indices rise, so the
/// marks keep their paint order.
///
/// If the animation has in-between frames, a shape that disappears and a similar one that appears nearby count as one
/// that slides.
pub(super) fn continued(before: &[&Leaf<'_>], after: &[Leaf<'_>], has_tweens: bool) -> Vec<Option<usize>> {
    let unchanged_count = before.iter().zip(after).take_while(|(old, new)| old.stays(new)).count();
    let mut unmatched = HashMap::<u64, Vec<usize>>::new();
    for (index, leaf) in before.iter().enumerate().skip(unchanged_count) {
        unmatched.entry(leaf.identity).or_default().push(index);
    }
    let mut claim = |leaf: &Leaf<'_>| {
        let candidates = unmatched.get_mut(&leaf.identity)?;
        let same = candidates.iter().position(|&index| before[index].stays(leaf));
        let found = same.or_else(|| candidates.iter().rposition(|&index| before[index].grows_into(leaf)))?;
        Some(candidates.remove(found))
    };
    let mut claims: Vec<Option<usize>> = after[unchanged_count..].iter().map(&mut claim).collect();
    if has_tweens {
        let mut gone = HashMap::<_, BTreeSet<usize>>::new();
        for index in unmatched.into_values().flatten() {
            gone.entry(before[index].slide_key()).or_default().insert(index);
        }
        gone.remove(&None);
        for (claim, leaf) in claims.iter_mut().zip(&after[unchanged_count..]).filter(|(claim, _)| claim.is_none()) {
            let Some(alike) = gone.get_mut(&leaf.slide_key()) else { continue };
            *claim = alike.iter().copied().find(|&index| before[index].slides_to(leaf));
            alike.retain(|&index| Some(index) != *claim);
        }
    }
    (0..unchanged_count).map(Some).chain(longest_rising(&claims)).collect()
}

/// Keeps a longest increasing subsequence of the values, found by patience sorting, and makes the others `None`.
fn longest_rising(values: &[Option<usize>]) -> Vec<Option<usize>> {
    // Among the increasing subsequences of n + 1 values, the one that ends lowest ends at `values[ends[n]]`.
    let mut ends: Vec<usize> = Vec::new();
    let mut previous = vec![None; values.len()];
    for (index, value) in values.iter().enumerate().filter(|(_, value)| value.is_some()) {
        let length = ends.partition_point(|&end| values[end] < *value);
        previous[index] = length.checked_sub(1).map(|shorter| ends[shorter]);
        match ends.get_mut(length) {
            Some(end) => *end = index,
            None => ends.push(index),
        }
    }
    let mut kept = vec![None; values.len()];
    for index in std::iter::successors(ends.last().copied(), |&index| previous[index]) {
        kept[index] = values[index];
    }
    kept
}

#[cfg(test)]
mod tests {
    use super::*;

    fn leaves(ends: &[(f32, f32)]) -> Vec<Leaf<'static>> {
        let lines = ends.iter().map(|&(x, y)| Mark::line(Point::ZERO, Point::new(x, y), 1.0, Colour::BLACK));
        let mut leaves = Vec::new();
        flatten(lines.collect(), None, &mut leaves);
        leaves
    }

    #[test]
    fn a_line_goes_on_only_if_it_stays_or_grows_and_keeps_its_depth() {
        let before = leaves(&[(9.0, 0.0), (0.0, 9.0), (9.0, 9.0), (-9.0, 0.0), (0.0, -9.0), (4.0, -4.0)]);
        let after = leaves(&[(0.0, 9.0), (20.0, 20.0), (-9.0, 0.0), (9.0, 0.0), (0.0, -5.0), (9.0, -4.0)]);
        let old_indices = continued(&before.iter().collect::<Vec<_>>(), &after, true);
        assert_eq!(old_indices, [Some(1), Some(2), Some(3), None, None, None]);
    }

    #[test]
    fn a_shape_slides_only_between_tweens_and_not_far() {
        let discs = |xs: [f32; 3]| {
            let mut leaves = Vec::new();
            flatten(xs.map(|x| Mark::disc(Point::new(x, 0.0), 5.0, Colour::BLACK)).into(), None, &mut leaves);
            leaves
        };
        let before = discs([0.0, 10.0, 100.0]);
        let before: Vec<&Leaf<'_>> = before.iter().collect();
        assert_eq!(continued(&before, &discs([0.0, 15.0, 200.0]), true), [Some(0), Some(1), None]);
        assert_eq!(continued(&before, &discs([0.0, 15.0, 200.0]), false), [Some(0), None, None]);
    }
}
