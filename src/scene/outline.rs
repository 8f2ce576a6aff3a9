//! A path that is cheap to share and is known by its content, so encoders can draw it once and reuse it.

use std::collections::BTreeMap;
use std::sync::Arc;

use tiny_skia::{Path, PathBuilder, Transform};
use xxhash_rust::xxh3::xxh3_64;

use super::{Point, Rect};

#[derive(Debug, Clone)]
pub(crate) struct Outline {
    path: Option<Arc<Path>>,
    /// A hash of the path.
    id: u64,
    /// Only a [`Self::chain`] has links, which are its straight segments, each with the point where it starts.
    links: Option<Arc<[(Outline, Point)]>>,
}

impl Outline {
    pub fn traced(trace: impl FnOnce(&mut PathBuilder)) -> Self {
        let mut builder = PathBuilder::new();
        trace(&mut builder);
        let path = builder.finish();
        let mut content = Vec::new();
        if let Some(path) = &path {
            content.extend(path.verbs().iter().map(|&verb| verb as u8));
            content.extend(path.points().iter().flat_map(|point| [point.x, point.y]).flat_map(f32::to_le_bytes));
        }
        Self { path: path.map(Arc::new), id: xxh3_64(&content), links: None }
    }

    /// Returns separate open lines, each through its points.
    pub fn lines<L: AsRef<[Point]>>(lines: impl IntoIterator<Item = L>) -> Self {
        Self::traced(|path| {
            for line in lines {
                trace_line(path, line.as_ref());
            }
        })
    }

    /// Returns what [`Self::lines`] does, for long lines whose segments take only a few directions and lengths. They
    /// must be stroked in an opaque colour.
    ///
    /// A painter may stamp each segment, which costs far less than painting the rectangle round them all.
    pub fn chain(lines: &[Vec<Point>]) -> Self {
        let mut outlines = BTreeMap::new();
        let link = |ends: &[Point]| {
            let step = ends[1] - ends[0];
            let outline = outlines.entry([step.x, step.y].map(f32::to_bits));
            (outline.or_insert_with(|| Self::lines([[Point::ZERO, step]])).clone(), ends[0])
        };
        Self { links: Some(lines.iter().flat_map(|line| line.windows(2)).map(link).collect()), ..Self::lines(lines) }
    }

    /// Returns each segment with the point where it begins, if the outline was made by [`Self::chain`].
    pub fn links(&self) -> Option<&[(Self, Point)]> {
        self.links.as_deref()
    }

    pub fn polygons<L: AsRef<[Point]>>(polygons: impl IntoIterator<Item = L>) -> Self {
        Self::traced(|path| {
            for polygon in polygons {
                trace_line(path, polygon.as_ref());
                path.close();
            }
        })
    }

    /// Returns a circle centred on the origin.
    pub fn circle(radius: f32) -> Self {
        Self::traced(|path| path.push_circle(0.0, 0.0, radius))
    }

    /// Returns a square centred on the origin.
    pub fn square(side: f32) -> Self {
        let corners = [(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)];
        Self::polygons([corners.map(|(x, y)| Point::new(x, y) * side)])
    }

    /// Returns two diagonals through the origin, to be stroked. Each goes `half_width` along both axes.
    pub fn cross(half_width: f32) -> Self {
        Self::lines(
            [half_width, -half_width].map(|rise| [Point::new(-half_width, -rise), Point::new(half_width, rise)]),
        )
    }

    /// Turns the outline about the origin, by the angle of `heading` from the x axis.
    pub fn turned_to(&self, heading: Point) -> Self {
        let Point { x: cosine, y: sine } = heading.unit();
        let rotation = Transform::from_row(cosine, sine, -sine, cosine, 0.0, 0.0);
        let turned = self.path().and_then(|path| path.clone().transform(rotation));
        Self::traced(|builder| {
            if let Some(path) = &turned {
                builder.push_path(path);
            }
        })
    }

    /// Returns `None` for an empty outline, such as the glyph of a space.
    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    pub fn id(&self) -> u64 {
        self.id
    }

    pub fn bounds(&self) -> Rect {
        let Some(path) = self.path() else { return Rect::default() };
        let bounds = path.bounds();
        Rect::new(bounds.x(), bounds.y(), bounds.width(), bounds.height())
    }
}

impl PartialEq for Outline {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

fn trace_line(path: &mut PathBuilder, points: &[Point]) {
    if let Some((first, rest)) = points.split_first() {
        path.move_to(first.x, first.y);
        for point in rest {
            path.line_to(point.x, point.y);
        }
    }
}
