//! Marks as elements. Outlines and lines of text are defined once and reused.

use std::collections::{BTreeMap, HashMap};
use std::io::{self, Write};

use base64::prelude::{BASE64_STANDARD, Engine};
use tiny_skia::Path;
use xxhash_rust::xxh3::xxh3_64;

use super::numbers::{PathData, Short};
use crate::encode::png::still::write_grid;
use crate::scene::{Cells, Colour, Glyph, Mark, Outline, Rect, Shape, Text};

/// Seven letters give eight billion prefixes.
const PREFIX_LETTERS: usize = 7;

pub(super) struct Elements<W> {
    pub out: W,
    /// Every id and class begins with this.
    pub prefix: String,
    outline_uses: HashMap<u64, usize>,
    outline_ids: HashMap<u64, String>,
    text_ids: HashMap<(String, u64), String>,
    clip_count: usize,
}

impl<W: Write> Elements<W> {
    /// `marks` must be all the marks that will be written. Their colours and `identity` tell this figure from any
    /// other.
    pub fn new<'m, 'a: 'm>(out: W, mut identity: Vec<u8>, marks: impl IntoIterator<Item = &'m Mark<'a>>) -> Self {
        let mut outline_uses = HashMap::new();
        for mark in marks {
            mark.for_each(&mut |mark| match mark {
                Mark::Shape(Shape { outline, colour, .. }) => {
                    *outline_uses.entry(outline.id()).or_insert(0) += 1;
                    identity.extend(colour.rgb);
                }
                Mark::SolidRect(_, colour) | Mark::Text(Text { colour, .. }) => identity.extend(colour.rgb),
                Mark::Cells(cells) => identity.extend(cells.colours.iter().flat_map(|colour| colour.rgb)),
                Mark::Group(..) | Mark::Moving(..) => {}
            });
        }
        let letters = xxh3_64(&identity).to_le_bytes().map(|byte| char::from(b'a' + byte % 26));
        let prefix = letters[..PREFIX_LETTERS].iter().collect();
        Self { out, prefix, outline_uses, outline_ids: HashMap::new(), text_ids: HashMap::new(), clip_count: 0 }
    }

    pub fn marks(&mut self, marks: &[Mark<'_>]) -> io::Result<()> {
        let same_fill =
            |a: &Mark<'_>, b: &Mark<'_>| matches!((a, b), (Mark::SolidRect(_, a), Mark::SolidRect(_, b)) if a == b);
        for run in marks.chunk_by(same_fill) {
            match &run[0] {
                Mark::SolidRect(_, colour) => self.solid_rects(run.iter().filter_map(Mark::bounds), *colour)?,
                Mark::Cells(cells) => self.cells(cells)?,
                Mark::Shape(shape) => self.shape(shape)?,
                Mark::Text(text) => self.text(text)?,
                Mark::Group(None, marks) | Mark::Moving(_, marks) => self.marks(marks)?,
                Mark::Group(Some(clip), marks) => {
                    self.open_clip(*clip)?;
                    self.marks(marks)?;
                    writeln!(self.out, "</g>")?;
                }
            }
        }
        Ok(())
    }

    /// A nested `<svg>` would clip too, but Qt skips it with all that it holds.
    pub fn open_clip(&mut self, clip: Rect) -> io::Result<()> {
        let id = self.next_id();
        self.clip_count += 1;
        let area = format!(r#"x="{}" y="{}" width="{}" height="{}""#, clip.left, clip.top, clip.width(), clip.height());
        writeln!(self.out, r#"<defs><clipPath id="{id}"><rect {area}/></clipPath></defs>"#)?;
        writeln!(self.out, r#"<g clip-path="url(#{id})">"#)
    }

    fn solid_rects(&mut self, areas: impl Iterator<Item = Rect>, colour: Colour) -> io::Result<()> {
        write!(self.out, r#"<path fill="{colour}" shape-rendering="crispEdges" d=""#)?;
        for area in areas {
            write!(self.out, "M{} {}H{}V{}H{}z", area.left, area.top, area.right, area.bottom, area.left)?;
        }
        writeln!(self.out, r#""/>"#)
    }

    fn cells(&mut self, cells: &Cells<'_>) -> io::Result<()> {
        let Cells { columns, rows, .. } = *cells;
        let transform = format!("translate({} {}) scale({})", cells.corner.x, cells.corner.y, cells.side);
        if cells.are_too_many_for_vectors() {
            let mut image = Vec::new();
            write_grid(cells, &mut image)?;
            return writeln!(
                self.out,
                r#"<image transform="{transform}" width="{columns}" height="{rows}" style="image-rendering:pixelated" href="data:image/png;base64,{}"/>"#,
                BASE64_STANDARD.encode(image)
            );
        }
        let mut paths = BTreeMap::<Colour, String>::new();
        for (y, indices) in cells.indices().chunks(columns as usize).enumerate() {
            let mut x = 0;
            for run in indices.chunk_by(|left, right| left == right) {
                let length = run.len();
                *paths.entry(cells.colours[usize::from(run[0])]).or_default() += &format!("M{x} {y}h{length}v1H{x}z");
                x += length;
            }
        }
        paths.retain(|colour, _| !colour.is_clear());
        writeln!(self.out, r#"<g transform="{transform}" shape-rendering="crispEdges">"#)?;
        paths.iter().try_for_each(|(colour, path)| writeln!(self.out, r#"<path fill="{colour}" d="{path}"/>"#))?;
        writeln!(self.out, "</g>")
    }

    fn next_id(&self) -> String {
        format!("{}{:x}", self.prefix, self.outline_ids.len() + self.text_ids.len() + self.clip_count)
    }

    fn define(&mut self, outline: &Outline, path: &Path) -> io::Result<String> {
        if !self.outline_ids.contains_key(&outline.id()) {
            let id = self.next_id();
            writeln!(self.out, r#"<defs><path id="{id}" d="{}"/></defs>"#, PathData(path))?;
            self.outline_ids.insert(outline.id(), id);
        }
        Ok(self.outline_ids[&outline.id()].clone())
    }

    fn shape(&mut self, shape: &Shape) -> io::Result<()> {
        let Some(path) = shape.outline.path() else { return Ok(()) };
        if self.outline_uses[&shape.outline.id()] > 1 && path.len() > 2 {
            let id = self.define(&shape.outline, path)?;
            write!(self.out, r##"<use href="#{id}""##)?;
        } else {
            write!(self.out, r#"<path d="{}""#, PathData(path))?;
        }
        match (Short(shape.at.x), Short(shape.at.y)) {
            (x, y) if shape.size != 1.0 => {
                write!(self.out, r#" transform="translate({x} {y}) scale({})""#, shape.size)?
            }
            (x, y) if x.0 != 0.0 || y.0 != 0.0 => write!(self.out, r#" transform="translate({x} {y})""#)?,
            _ => {}
        }
        match shape.stroke {
            None => write!(self.out, r#" fill="{}""#, shape.colour)?,
            Some(line) => {
                // An enlarged outline needs more decimal places.
                let width = if shape.size > 1.0 { format!("{:.4}", line.width) } else { Short(line.width).to_string() };
                write!(self.out, r#" fill="none" stroke="{}" stroke-width="{width}""#, shape.colour)?
            }
        }
        if let Some([dash, gap]) = shape.stroke.and_then(|line| line.dashes) {
            write!(self.out, r#" stroke-dasharray="{} {}""#, Short(dash), Short(gap))?;
        }
        if shape.colour.alpha < u8::MAX {
            write!(self.out, r#" opacity="{}""#, Short(f32::from(shape.colour.alpha) / 255.0))?;
        }
        writeln!(self.out, "/>")
    }

    fn text(&mut self, text: &Text) -> io::Result<()> {
        let key = (text.string.clone(), text.typeface_id);
        if !self.text_ids.contains_key(&key) {
            let mut glyphs = String::new();
            for (Glyph { outline, .. }, at) in text.glyphs() {
                if let Some(path) = outline.path() {
                    let id = self.define(outline, path)?;
                    let raised = if at.y == 0.0 { String::new() } else { format!(r#" y="{}""#, Short(at.y)) };
                    glyphs += &format!(r##"<use href="#{id}" x="{}"{raised}/>"##, Short(at.x));
                }
            }
            let id = self.next_id();
            writeln!(self.out, r#"<defs><g id="{id}">{glyphs}</g></defs>"#)?;
            self.text_ids.insert(key.clone(), id);
        }
        let id = &self.text_ids[&key];
        let (x, y) = (Short(text.at.x), Short(text.at.y));
        let unit = text.unit();
        writeln!(
            self.out,
            r##"<use href="#{id}" transform="translate({x} {y}) scale({unit})" fill="{}"/>"##,
            text.colour
        )
    }
}
