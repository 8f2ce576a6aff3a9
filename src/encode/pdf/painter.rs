//! Marks as a page's operators, in the scene's own coordinates.
//!
//! A viewer smooths each edge by itself, so the page shows through between two rectangles that only abut.
//! Each square therefore runs on under its neighbours that are painted after it.

use std::collections::BTreeMap;

use pdf_writer::types::{LineCapStyle, LineJoinStyle};
use pdf_writer::{Content, Name, Ref, Str};
use tiny_skia::{Path, PathSegment};

use super::file::{Objects, resource_name};
use super::fonts::{BlankFont, Fonts};
use crate::scene::{Cells, Colour, Mark, Point, Rect, Scene, Shape};

pub(super) struct Painter<'a> {
    pub content: Content,
    pub fonts: &'a Fonts,
    pub blank_font: BlankFont,
    pub objects: &'a mut Objects,
    /// Each alpha but the opaque one needs a graphics state.
    pub opacities: BTreeMap<u8, Ref>,
    pub images: Vec<Ref>,
}

/// Rounds a length to a hundredth, which is shorter to write.
pub(super) fn rounded(length: f32) -> f32 {
    (length * 100.0).round() / 100.0
}

/// Returns the channels from 0 to 1. They are rounded up, since some viewers round down on the way back to bytes.
fn channels(colour: Colour) -> [f32; 3] {
    colour.rgb.map(|channel| (f32::from(channel) * 1000.0 / 255.0).ceil() / 1000.0)
}

impl<'a> Painter<'a> {
    pub fn new(fonts: &'a Fonts, objects: &'a mut Objects) -> Self {
        Self {
            content: Content::new(),
            fonts,
            blank_font: BlankFont::default(),
            objects,
            opacities: BTreeMap::new(),
            images: Vec::new(),
        }
    }

    /// `width` and `height` are in points.
    pub fn page(&mut self, scene: &Scene<'_>, width: f32, height: f32) {
        let whole = Rect::new(0.0, 0.0, scene.width as f32, scene.height as f32);
        self.content.transform([width / whole.width(), 0.0, 0.0, -height / whole.height(), 0.0, height]);
        self.content.set_line_cap(LineCapStyle::RoundCap).set_line_join(LineJoinStyle::RoundJoin);
        if scene.background.alpha > 0 {
            self.solid_rect(whole, scene.background);
        }
        self.marks(&scene.marks);
    }

    fn marks(&mut self, marks: &[Mark<'_>]) {
        for (index, mark) in marks.iter().enumerate() {
            match mark {
                Mark::SolidRect(area, colour) => {
                    self.solid_rect(extended_under_next(*area, marks.get(index + 1)), *colour)
                }
                Mark::Cells(cells) => self.cells(cells),
                Mark::Shape(shape) => self.shape(shape),
                Mark::Text(text) => self.text(text),
                Mark::Group(None, marks) | Mark::Moving(_, marks) => self.marks(marks),
                Mark::Group(Some(clip), marks) => {
                    self.content.save_state();
                    self.content.rect(clip.left, clip.top, clip.width(), clip.height()).clip_nonzero().end_path();
                    self.marks(marks);
                    self.content.restore_state();
                }
            }
        }
    }

    /// A colour that is not opaque lasts until the state is restored.
    pub fn set_fill(&mut self, colour: Colour) {
        let [red, green, blue] = channels(colour);
        self.content.set_fill_rgb(red, green, blue);
        self.set_opacity(colour.alpha);
    }

    fn set_opacity(&mut self, alpha: u8) {
        if alpha == u8::MAX {
            return;
        }
        let id = *self.opacities.entry(alpha).or_insert_with(|| {
            let id = self.objects.reserve();
            let opacity = f32::from(alpha) / 255.0;
            self.objects.pdf.ext_graphics(id).stroking_alpha(opacity).non_stroking_alpha(opacity);
            id
        });
        self.content.set_parameters(Name(resource_name(id).as_bytes()));
    }

    fn solid_rect(&mut self, area: Rect, colour: Colour) {
        self.set_fill(colour);
        self.content.rect(area.left, area.top, area.width(), area.height()).fill_nonzero();
    }

    fn cells(&mut self, cells: &Cells<'_>) {
        let side = cells.side as f32;
        self.content.save_state().transform([side, 0.0, 0.0, side, cells.corner.x, cells.corner.y]);
        if cells.colours.iter().any(|colour| colour.is_clear()) {
            self.clip_to_opaque(cells);
        }
        if cells.are_too_many_for_vectors() {
            self.image(cells);
        } else {
            self.runs(cells);
        }
        self.content.restore_state();
    }

    fn clip_to_opaque(&mut self, cells: &Cells<'_>) {
        let is_clear = |index: u8| cells.colours[usize::from(index)].is_clear();
        let mut indices = vec![0; cells.columns as usize];
        // A clip needs a path, even if every cell is clear.
        self.content.rect(0.0, 0.0, 0.0, 0.0);
        for y in 0..cells.rows {
            (cells.fill_row)(y as usize, &mut indices);
            let mut x = 0;
            for run in indices.chunk_by(|&left, &right| is_clear(left) == is_clear(right)) {
                if !is_clear(run[0]) {
                    self.content.rect(x as f32, y as f32, run.len() as f32, 1.0);
                }
                x += run.len();
            }
        }
        self.content.clip_nonzero().end_path();
    }

    /// Paints each run of one colour a cell too wide and too high, under its later neighbours. Each row has its own
    /// origin, so that rows repeat and compress well.
    fn runs(&mut self, cells: &Cells<'_>) {
        let columns = cells.columns as usize;
        for (y, indices) in (0..).zip(cells.indices().chunks(columns)) {
            let height = if y + 1 < cells.rows { 2.0 } else { 1.0 };
            let mut x = 0;
            for run in indices.chunk_by(|left, right| left == right) {
                let width = (run.len() + 1).min(columns - x);
                let colour = cells.colours[usize::from(run[0])];
                if !colour.is_clear() {
                    self.solid_rect(Rect::new(x as f32, 0.0, width as f32, height), colour);
                }
                x += run.len();
            }
            self.content.transform([1.0, 0.0, 0.0, 1.0, 0.0, 1.0]);
        }
    }

    fn image(&mut self, cells: &Cells<'_>) {
        let palette: Vec<u8> = cells.colours.iter().flat_map(|colour| colour.rgb).collect();
        let id = self.objects.stream(&cells.indices(), |image| {
            image.pair(Name(b"Subtype"), Name(b"Image")).pair(Name(b"BitsPerComponent"), 8);
            image.pair(Name(b"Width"), cells.columns as i32).pair(Name(b"Height"), cells.rows as i32);
            let mut space = image.insert(Name(b"ColorSpace")).array();
            space.item(Name(b"Indexed")).item(Name(b"DeviceRGB"));
            space.item(cells.colours.len() as i32 - 1).item(Str(&palette));
        });
        self.images.push(id);
        let height = cells.rows as f32;
        self.content.transform([cells.columns as f32, 0.0, 0.0, -height, 0.0, height]);
        self.content.x_object(Name(resource_name(id).as_bytes()));
    }

    pub fn shape(&mut self, shape: &Shape) {
        let Some(path) = shape.outline.path() else { return };
        self.content.save_state().transform([
            shape.size,
            0.0,
            0.0,
            shape.size,
            rounded(shape.at.x),
            rounded(shape.at.y),
        ]);
        if let Some(stroke) = shape.stroke {
            let [red, green, blue] = channels(shape.colour);
            self.set_opacity(shape.colour.alpha);
            self.content.set_stroke_rgb(red, green, blue).set_line_width(stroke.width);
            if let Some(dashes) = stroke.dashes {
                self.content.set_dash_pattern(dashes.map(rounded), 0.0);
            }
            trace(path, &mut self.content);
            self.content.stroke();
        } else {
            self.set_fill(shape.colour);
            trace(path, &mut self.content);
            self.content.fill_nonzero();
        }
        self.content.restore_state();
    }
}

/// Extends a rectangle under the next one if that continues it, as in a key's bar of colours.
fn extended_under_next(area: Rect, next: Option<&Mark<'_>>) -> Rect {
    let Some(Mark::SolidRect(next, _)) = next else { return area };
    let is_beside =
        (area.top, area.bottom) == (next.top, next.bottom) && (area.right == next.left || area.left == next.right);
    let is_stacked =
        (area.left, area.right) == (next.left, next.right) && (area.bottom == next.top || area.top == next.bottom);
    if is_beside || is_stacked { area.union(*next) } else { area }
}

fn trace(path: &Path, content: &mut Content) {
    let point = |point: tiny_skia::Point| Point::new(point.x, point.y);
    let cubic = |content: &mut Content, [first, second, to]: [Point; 3]| {
        content.op("c").operands([first.x, first.y, second.x, second.y, to.x, to.y].map(rounded));
    };
    let mut pen = Point::ZERO;
    for segment in path.segments() {
        match segment {
            PathSegment::MoveTo(to) => {
                content.move_to(rounded(to.x), rounded(to.y));
                pen = point(to);
            }
            PathSegment::LineTo(to) => {
                content.line_to(rounded(to.x), rounded(to.y));
                pen = point(to);
            }
            // PDF has only cubic curves.
            PathSegment::QuadTo(control, to) => {
                let [first, second] = [pen, point(to)].map(|end| end.towards(point(control), 2.0 / 3.0));
                cubic(content, [first, second, point(to)]);
                pen = point(to);
            }
            PathSegment::CubicTo(first, second, to) => {
                cubic(content, [first, second, to].map(point));
                pen = point(to);
            }
            PathSegment::Close => {
                content.close_path();
            }
        }
    }
}
