//! SVG that needs no font. Outlines and lines of text are defined once and reused, under ids that
//! begin with a hash of the figure, so that several can be inlined in one page.

use std::collections::{BTreeMap, HashMap};
use std::fmt;
use std::io::{self, Write};

use base64::prelude::{BASE64_STANDARD, Engine};
use tiny_skia::{Path, PathSegment};
use xxhash_rust::xxh3::xxh3_64;

use super::format::{Content, Context, Encoder, PictureBudget, Writer};
use super::text::markup_escaped;
use super::{RECIPE_KEY, png, read_back};
use crate::cost::Cost;
use crate::limits;
use crate::scene::{Cells, Colour, Glyph, Mark, Outline, PictureSize, Rect, Scene, Shape, Sink, Text};

pub(super) static WRITER: Writer = Writer {
    extension: "svg",
    encoder: Encoder::Still(write, PictureBudget { longest_side: limits::SIDE, cost }),
    animated: None,
    content: Content::Text,
    read_recipe: Some(read_back::svg_recipe),
};

fn cost(size: &PictureSize) -> Cost {
    Cost::new(size.cells * 100.0, 0.0, size.cells.min(1e7) * 20.0)
}

fn write(scene: &Scene<'_>, context: &Context<'_>, out: &mut Sink<'_>) -> io::Result<()> {
    let (pixels_wide, pixels_high) = scene.pixels();
    let Scene { width, height, .. } = scene;
    writeln!(
        out,
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{pixels_wide}" height="{pixels_high}" viewBox="0 0 {width} {height}" role="img" stroke-linecap="round" stroke-linejoin="round">"#
    )?;
    writeln!(out, "<desc>{}</desc>", markup_escaped(&scene.description))?;
    if let Some(recipe) = context.recipe {
        writeln!(out, r#"<metadata class="{RECIPE_KEY}">{}</metadata>"#, markup_escaped(recipe))?;
    }
    if scene.background.alpha > 0 {
        writeln!(out, r#"<rect width="{width}" height="{height}" fill="{}"/>"#, scene.background)?;
    }
    let mut uses = HashMap::new();
    let mut identity = format!("{}{}", context.recipe.unwrap_or(&scene.description), scene.background).into_bytes();
    for mark in &scene.marks {
        mark.for_each(&mut |mark| match mark {
            Mark::Shape(Shape { outline, colour, .. }) => {
                *uses.entry(outline.id()).or_insert(0) += 1;
                identity.extend(colour.rgb);
            }
            Mark::Block(_, colour) | Mark::Text(Text { colour, .. }) => identity.extend(colour.rgb),
            Mark::Cells(cells) => identity.extend(cells.colours.iter().flat_map(|colour| colour.rgb)),
            Mark::Group(..) => {}
        });
    }
    let prefix = format!("k{:08x}-", xxh3_64(&identity) >> 32);
    let mut markup = Markup { out, prefix, uses, outlines: HashMap::new(), lines: HashMap::new(), clips: 0 };
    markup.marks(&scene.marks)?;
    writeln!(markup.out, "</svg>")
}

struct Markup<W> {
    out: W,
    prefix: String,
    /// How many shapes have each outline.
    uses: HashMap<u64, usize>,
    /// The ids of what has been defined.
    outlines: HashMap<u64, String>,
    lines: HashMap<(String, u64), String>,
    clips: usize,
}

impl<W: Write> Markup<W> {
    fn marks(&mut self, marks: &[Mark<'_>]) -> io::Result<()> {
        let same_fill = |a: &Mark<'_>, b: &Mark<'_>| matches!((a, b), (Mark::Block(_, a), Mark::Block(_, b)) if a == b);
        for run in marks.chunk_by(same_fill) {
            match &run[0] {
                Mark::Block(_, colour) => self.blocks(run.iter().filter_map(Mark::reach), *colour)?,
                Mark::Cells(cells) => self.cells(cells)?,
                Mark::Shape(shape) => self.shape(shape)?,
                Mark::Text(text) => self.text(text)?,
                Mark::Group(None, marks) => self.marks(marks)?,
                Mark::Group(Some(clip), marks) => self.clipped(*clip, marks)?,
            }
        }
        Ok(())
    }

    /// A nested `<svg>` would clip too, but Qt skips it with all that it holds.
    fn clipped(&mut self, clip: Rect, marks: &[Mark<'_>]) -> io::Result<()> {
        let id = self.next_id();
        self.clips += 1;
        let area = format!(r#"x="{}" y="{}" width="{}" height="{}""#, clip.left, clip.top, clip.width(), clip.height());
        writeln!(self.out, r#"<defs><clipPath id="{id}"><rect {area}/></clipPath></defs>"#)?;
        writeln!(self.out, r#"<g clip-path="url(#{id})">"#)?;
        self.marks(marks)?;
        writeln!(self.out, "</g>")
    }

    fn blocks(&mut self, areas: impl Iterator<Item = Rect>, colour: Colour) -> io::Result<()> {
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
            png::write_grid(cells, &mut image)?;
            return writeln!(
                self.out,
                r#"<image transform="{transform}" width="{columns}" height="{rows}" style="image-rendering:pixelated" href="data:image/png;base64,{}"/>"#,
                BASE64_STANDARD.encode(image)
            );
        }
        let mut paths = BTreeMap::<Colour, String>::new();
        let mut indices = vec![0; columns as usize];
        for y in 0..rows as usize {
            (cells.fill_row)(y, &mut indices);
            let mut x = 0;
            for run in indices.chunk_by(|left, right| left == right) {
                let length = run.len();
                *paths.entry(cells.colours[usize::from(run[0])]).or_default() += &format!("M{x} {y}h{length}v1H{x}z");
                x += length;
            }
        }
        writeln!(self.out, r#"<g transform="{transform}" shape-rendering="crispEdges">"#)?;
        paths.iter().try_for_each(|(colour, path)| writeln!(self.out, r#"<path fill="{colour}" d="{path}"/>"#))?;
        writeln!(self.out, "</g>")
    }

    fn next_id(&self) -> String {
        format!("{}{:x}", self.prefix, self.outlines.len() + self.lines.len() + self.clips)
    }

    fn define(&mut self, outline: &Outline, path: &Path) -> io::Result<String> {
        if !self.outlines.contains_key(&outline.id()) {
            let id = self.next_id();
            writeln!(self.out, r#"<defs><path id="{id}" d="{}"/></defs>"#, PathData(path))?;
            self.outlines.insert(outline.id(), id);
        }
        Ok(self.outlines[&outline.id()].clone())
    }

    fn shape(&mut self, shape: &Shape) -> io::Result<()> {
        let Some(path) = shape.outline.path() else { return Ok(()) };
        if self.uses[&shape.outline.id()] > 1 && path.len() > 2 {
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
                write!(self.out, r#" fill="none" stroke="{}" stroke-width="{}""#, shape.colour, Short(line.width))?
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
        if !self.lines.contains_key(&key) {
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
            self.lines.insert(key.clone(), id);
        }
        let id = &self.lines[&key];
        let (x, y) = (Short(text.at.x), Short(text.at.y));
        let unit = text.unit();
        writeln!(
            self.out,
            r##"<use href="#{id}" transform="translate({x} {y}) scale({unit})" fill="{}"/>"##,
            text.colour
        )
    }
}

/// A length to a hundredth.
struct Short(f32);

impl fmt::Display for Short {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // Adding zero turns −0 into 0.
        ((f64::from(self.0) * 100.0).round() / 100.0 + 0.0).fmt(f)
    }
}

struct PathData<'a>(&'a Path);

impl fmt::Display for PathData<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for segment in self.0.segments() {
            let (command, points) = match segment {
                PathSegment::MoveTo(to) => ("M", vec![to]),
                PathSegment::LineTo(to) => ("L", vec![to]),
                PathSegment::QuadTo(control, to) => ("Q", vec![control, to]),
                PathSegment::CubicTo(first, second, to) => ("C", vec![first, second, to]),
                PathSegment::Close => ("z", vec![]),
            };
            let numbers: Vec<String> =
                points.iter().map(|point| format!("{} {}", Short(point.x), Short(point.y))).collect();
            write!(f, "{command}{}", numbers.join(" "))?;
        }
        Ok(())
    }
}
