//! SVG that needs no font. Ids and classes begin with a hash of the figure, so that several can be inlined in one page.

mod animated;
mod elements;
mod keyframes;
mod matching;
mod numbers;
mod patches;
mod timeline;

use std::io::{self, Write};

use html_escape::{encode_double_quoted_attribute, encode_text};

use self::elements::Elements;
use super::format::{Content, Context, Encoder, PictureBudget, Writer};
use super::{DARK_KEY, RECIPE_KEY, read_back};
use crate::limits;
use crate::limits::cost::Cost;
use crate::scene::{PictureSize, Scene, Sink};

pub(super) static WRITER: Writer = Writer {
    extension: "svg",
    encoder: Encoder::Still(write, PictureBudget { longest_side: limits::SIDE, cost }),
    animated: Some(animated::ENCODER),
    content: Content::Text,
    read_facts: Some(read_back::svg_facts),
};

/// A grid is held as runs of one colour, unless it is so large that it is embedded as a PNG.
fn cost(size: &PictureSize) -> Cost {
    Cost::new(size.squares, 0.0, size.squares.min(1e7) * 20.0)
}

fn write(scene: &Scene<'_>, context: &Context<'_>, out: &mut Sink<'_>) -> io::Result<()> {
    open(scene, context, out)?;
    let mut elements = Elements::new(out, identity(scene, context), &mut scene.marks.iter());
    elements.marks(&scene.marks)?;
    writeln!(elements.out, "</svg>")
}

fn identity(scene: &Scene<'_>, context: &Context<'_>) -> Vec<u8> {
    format!("{}{}", context.recipe.unwrap_or(&scene.description), scene.background).into_bytes()
}

/// All that comes before the marks.
fn open(scene: &Scene<'_>, context: &Context<'_>, out: &mut Sink<'_>) -> io::Result<()> {
    let (pixels_wide, pixels_high) = scene.pixels();
    let Scene { width, height, .. } = scene;
    // A `<title>` would name it too, but would pop up under the pointer. Empty alt text marks a decoration.
    let role = match scene.description.as_str() {
        "" => r#"aria-hidden="true""#.to_owned(),
        name => format!(r#"role="img" aria-label="{}""#, encode_double_quoted_attribute(name)),
    };
    writeln!(
        out,
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{pixels_wide}" height="{pixels_high}" viewBox="0 0 {width} {height}" {role} stroke-linecap="round" stroke-linejoin="round">"#
    )?;
    writeln!(out, "<desc>{}</desc>", encode_text(&scene.description))?;
    if let Some(recipe) = context.recipe {
        writeln!(out, r#"<metadata class="{RECIPE_KEY}">{}</metadata>"#, encode_text(recipe))?;
    }
    if scene.is_dark() {
        writeln!(out, r#"<metadata class="{DARK_KEY}"/>"#)?;
    }
    if scene.background.alpha > 0 {
        writeln!(out, r#"<rect width="{width}" height="{height}" fill="{}"/>"#, scene.background)?;
    }
    Ok(())
}
