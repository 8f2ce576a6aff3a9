//! A picture as a list of marks, painted in order.

use std::sync::Arc;

use super::{Colour, Outline, Point, Pose, Rect, Shape, Stroke, Text};

#[derive(Clone)]
pub(crate) struct Scene<'a> {
    pub width: u32,
    pub height: u32,
    /// One pixel of the scene is this many pixels of the file wide and high.
    pub zoom: u32,
    /// The scene's pixels in an inch: [`Self::PIXELS_PER_INCH`], or nearly so when a length was rounded to whole
    /// pixels.
    pub density: f32,
    /// The colour matters even when it is transparent: a format without partial alpha smooths edges against it.
    pub background: Colour,
    /// This is empty if the picture shows no title.
    pub title: String,
    /// What the picture shows, in words.
    pub description: String,
    pub marks: Vec<Mark<'a>>,
    /// Problems that came to light only while the picture was drawn.
    pub warnings: Vec<String>,
}

impl Scene<'_> {
    /// A scene's pixels are those of CSS.
    pub const PIXELS_PER_INCH: f32 = 96.0;

    pub fn is_dark(&self) -> bool {
        self.background.is_dark()
    }

    /// Returns the width and height of the file.
    pub fn pixels(&self) -> (u32, u32) {
        (self.width * self.zoom, self.height * self.zoom)
    }
}

#[derive(Clone)]
pub(crate) enum Mark<'a> {
    /// An opaque rectangle on whole pixels.
    SolidRect(Rect, Colour),
    Cells(Cells<'a>),
    Shape(Shape),
    Text(Text),
    /// Marks that change together in an animation, perhaps clipped to whole pixels.
    Group(Option<Rect>, Vec<Mark<'a>>),
    /// One body of an animation: the pose that its marks are drawn in, and the one that it has by the next frame.
    /// Rasters only paint the marks, and SVG carries them smoothly from pose to pose.
    Moving(Box<[Pose; 2]>, Vec<Mark<'a>>),
}

/// A whole grid of flat squares, whose rows are worked out as they are needed.
#[derive(Clone)]
pub(crate) struct Cells<'a> {
    /// The top left corner, which is on a whole pixel.
    pub corner: Point,
    pub columns: u32,
    pub rows: u32,
    pub side: u32,
    /// There are at most 256 colours, each opaque or clear. A clear cell is clear in every frame, and no mark may lie
    /// under it.
    pub colours: Arc<[Colour]>,
    pub fill_row: Arc<FillRow<'a>>,
}

/// Fills a row, counted from the top, with an index into the colours for each cell.
type FillRow<'a> = dyn Fn(usize, &mut [u8]) + Send + Sync + 'a;

impl Cells<'_> {
    /// Returns whether SVG and PDF hold the grid as an image, which some viewers blur.
    pub fn are_too_many_for_vectors(&self) -> bool {
        const MAX_VECTOR_CELLS: u64 = 100_000;
        u64::from(self.columns) * u64::from(self.rows) > MAX_VECTOR_CELLS
    }

    /// Returns the index of every cell's colour, row by row from the top.
    pub fn indices(&self) -> Vec<u8> {
        let mut indices = vec![0; self.columns as usize * self.rows as usize];
        for (y, row) in indices.chunks_mut(self.columns as usize).enumerate() {
            (self.fill_row)(y, row);
        }
        indices
    }

    pub fn bounds(&self) -> Rect {
        Rect::new(self.corner.x, self.corner.y, (self.columns * self.side) as f32, (self.rows * self.side) as f32)
    }
}

impl Mark<'_> {
    /// This empty mark holds the place of one that other frames have, so that frames are compared like with like.
    pub const NOTHING: Self = Self::Group(None, Vec::new());

    pub fn filled(outline: Outline, at: Point, colour: Colour) -> Self {
        Self::Shape(Shape { outline, at, size: 1.0, stroke: None, colour })
    }

    pub fn stroked(outline: Outline, at: Point, width: f32, colour: Colour) -> Self {
        Self::Shape(Shape { outline, at, size: 1.0, stroke: Some(Stroke { width, dashes: None }), colour })
    }

    /// The outline starts at the origin, so that lines of the same length and direction share one.
    pub fn line(from: Point, to: Point, width: f32, colour: Colour) -> Self {
        Self::stroked(Outline::lines([[Point::ZERO, to - from]]), from, width, colour)
    }

    pub fn disc(centre: Point, radius: f32, colour: Colour) -> Self {
        Self::filled(Outline::circle(radius), centre, colour)
    }

    pub fn ring(centre: Point, radius: f32, width: f32, colour: Colour) -> Self {
        Self::stroked(Outline::circle(radius), centre, width, colour)
    }

    /// Returns four solid rectangles that lie just inside `area`.
    pub fn frame(area: Rect, width: f32, colour: Colour) -> Self {
        let sides = [
            Rect { bottom: area.top + width, ..area },
            Rect { top: area.bottom - width, ..area },
            Rect { right: area.left + width, ..area },
            Rect { left: area.right - width, ..area },
        ];
        Self::Group(None, sides.map(|side| Self::SolidRect(side, colour)).into())
    }

    pub fn dashed(mut self, dashes: Option<[f32; 2]>) -> Self {
        if let Self::Shape(Shape { stroke: Some(stroke), .. }) = &mut self {
            stroke.dashes = dashes;
        }
        self
    }

    /// Scales the mark by `factor` about the origin, and then moves it by `offset`. Solid rectangles, cells and clips
    /// stay on whole pixels only if both are whole numbers.
    pub fn placed(self, offset: Point, factor: f32) -> Self {
        let moved = |point: Point| point * factor + offset;
        match self {
            Self::SolidRect(area, colour) => Self::SolidRect(area.placed(offset, factor), colour),
            Self::Cells(cells) => {
                Self::Cells(Cells { corner: moved(cells.corner), side: cells.side * factor as u32, ..cells })
            }
            Self::Shape(shape) => Self::Shape(Shape { at: moved(shape.at), size: shape.size * factor, ..shape }),
            Self::Text(mut text) => {
                text.size *= factor;
                text.width *= factor;
                text.at = moved(text.at);
                Self::Text(text)
            }
            Self::Group(clip, marks) => Self::Group(
                clip.map(|clip| clip.placed(offset, factor)),
                marks.into_iter().map(|mark| mark.placed(offset, factor)).collect(),
            ),
            Self::Moving(poses, marks) => Self::Moving(
                Box::new(poses.map(|pose| Pose { at: moved(pose.at), ..pose })),
                marks.into_iter().map(|mark| mark.placed(offset, factor)).collect(),
            ),
        }
    }

    /// Returns a rectangle round all that the mark can paint, or `None` for an empty group.
    pub fn bounds(&self) -> Option<Rect> {
        match self {
            Self::SolidRect(area, _) | Self::Group(Some(area), _) => Some(*area),
            Self::Cells(cells) => Some(cells.bounds()),
            Self::Shape(shape) => Some(shape.bounds()),
            // Accents and brackets stand outside a line's nominal box.
            Self::Text(text) => Some(text.bounds().grown(text.size / 2.0)),
            Self::Group(None, marks) | Self::Moving(_, marks) => {
                marks.iter().filter_map(Self::bounds).reduce(Rect::union)
            }
        }
    }

    /// Returns whether the mark is a group that holds nothing but other empty groups.
    pub fn is_empty(&self) -> bool {
        matches!(self, Self::Group(_, marks) if marks.iter().all(Self::is_empty))
    }

    /// Returns the box of every text among `marks`.
    pub fn text_areas(marks: &[Self]) -> Vec<Rect> {
        let mut areas = Vec::new();
        for mark in marks {
            mark.for_each(&mut |leaf| {
                if let Self::Text(text) = leaf {
                    areas.push(text.bounds());
                }
            });
        }
        areas
    }

    /// Visits the mark, or every mark inside it if it is a group.
    pub fn for_each(&self, visit: &mut impl FnMut(&Self)) {
        match self {
            Self::Group(_, marks) | Self::Moving(_, marks) => {
                for mark in marks {
                    mark.for_each(visit);
                }
            }
            _ => visit(self),
        }
    }
}

impl From<Text> for Mark<'_> {
    fn from(text: Text) -> Self {
        Self::Text(text)
    }
}
