//! Which marks of one frame continue in the next. A mark is known by what it is, and not by its place in the list.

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

/// A mark that is no group, with the clip that it stood in.
pub(super) struct Leaf<'a> {
    pub mark: Mark<'a>,
    pub clip: Option<Rect>,
    /// A hash of everything that cannot change while the mark continues.
    identity: u64,
}

pub(super) fn flatten<'a>(marks: Vec<Mark<'a>>, clip: Option<Rect>, leaves: &mut Vec<Leaf<'a>>) {
    for mark in marks {
        match mark {
            Mark::Group(own, marks) => flatten(marks, own.into_iter().chain(clip).reduce(Rect::within), leaves),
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
        Mark::Block(area, colour) => (sides(*area), colour).hash(hasher),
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

    /// Returns whether `next` is this same mark, apart from fading, its cells' colours or a pose that it was heading
    /// for.
    fn stays(&self, next: &Self) -> bool {
        self.identity == next.identity
            && match (&self.mark, &next.mark) {
                (Mark::Shape(shape), Mark::Shape(next)) => {
                    shape.outline == next.outline && shape.colour.alpha >= next.colour.alpha
                }
                (Mark::Moving(poses, _), Mark::Moving(next, _)) => is_near(poses[1], next[0]),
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

/// Returns, for each of `after`, the place in `before` of the mark that it continues. The places rise, so no mark
/// changes depth.
///
/// If the animation has in-between frames, a shape that disappears and a similar one that appears nearby count as one
/// that slides.
pub(super) fn continued(before: &[&Leaf<'_>], after: &[Leaf<'_>], has_tweens: bool) -> Vec<Option<usize>> {
    let unchanged = before.iter().zip(after).take_while(|(old, new)| old.stays(new)).count();
    let mut unmatched = HashMap::<u64, Vec<usize>>::new();
    for (place, leaf) in before.iter().enumerate().skip(unchanged) {
        unmatched.entry(leaf.identity).or_default().push(place);
    }
    let mut claim = |leaf: &Leaf<'_>| {
        let candidates = unmatched.get_mut(&leaf.identity)?;
        let same = candidates.iter().position(|&place| before[place].stays(leaf));
        let found = same.or_else(|| candidates.iter().rposition(|&place| before[place].grows_into(leaf)))?;
        Some(candidates.remove(found))
    };
    let mut claims: Vec<Option<usize>> = after[unchanged..].iter().map(&mut claim).collect();
    if has_tweens {
        let mut gone = HashMap::<_, BTreeSet<usize>>::new();
        for place in unmatched.into_values().flatten() {
            gone.entry(before[place].slide_key()).or_default().insert(place);
        }
        gone.remove(&None);
        for (claim, leaf) in claims.iter_mut().zip(&after[unchanged..]).filter(|(claim, _)| claim.is_none()) {
            let Some(alike) = gone.get_mut(&leaf.slide_key()) else { continue };
            *claim = alike.iter().copied().find(|&place| before[place].slides_to(leaf));
            alike.retain(|&place| Some(place) != *claim);
        }
    }
    (0..unchanged).map(Some).chain(longest_rising(&claims)).collect()
}

/// Keeps as many of the places as can stay in rising order.
fn longest_rising(places: &[Option<usize>]) -> Vec<Option<usize>> {
    // Among the rising runs of n + 1 places, the one that ends lowest has its last place at the index `ends[n]`.
    let mut ends: Vec<usize> = Vec::new();
    let mut previous = vec![None; places.len()];
    for (index, place) in places.iter().enumerate().filter(|(_, place)| place.is_some()) {
        let length = ends.partition_point(|&end| places[end] < *place);
        previous[index] = length.checked_sub(1).map(|shorter| ends[shorter]);
        match ends.get_mut(length) {
            Some(end) => *end = index,
            None => ends.push(index),
        }
    }
    let mut kept = vec![None; places.len()];
    for index in std::iter::successors(ends.last().copied(), |&index| previous[index]) {
        kept[index] = places[index];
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
        let places = continued(&before.iter().collect::<Vec<_>>(), &after, true);
        assert_eq!(places, [Some(1), Some(2), Some(3), None, None, None]);
    }

    #[test]
    fn a_shape_slides_only_between_tweens_and_not_far() {
        let discs = |places: [f32; 3]| {
            let mut leaves = Vec::new();
            flatten(places.map(|x| Mark::disc(Point::new(x, 0.0), 5.0, Colour::BLACK)).into(), None, &mut leaves);
            leaves
        };
        let before = discs([0.0, 10.0, 100.0]);
        let before: Vec<&Leaf<'_>> = before.iter().collect();
        assert_eq!(continued(&before, &discs([0.0, 15.0, 200.0]), true), [Some(0), Some(1), None]);
        assert_eq!(continued(&before, &discs([0.0, 15.0, 200.0]), false), [Some(0), None, None]);
    }
}
