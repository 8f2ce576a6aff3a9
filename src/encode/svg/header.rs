//! The start of an SVG, which stills and animations share.

use std::io::{self, Write};

use html_escape::{encode_double_quoted_attribute, encode_text};

use crate::encode::writer::{Context, DARK_KEY, RECIPE_KEY};
use crate::scene::Scene;

/// Returns bytes that tell this figure from any other, from which the prefix of its ids is made.
pub(super) fn identity(scene: &Scene<'_>, context: &Context<'_>) -> Vec<u8> {
    format!("{}{}", context.recipe.unwrap_or(&scene.description), scene.background).into_bytes()
}

/// Writes everything that comes before the marks.
pub(super) fn write(scene: &Scene<'_>, context: &Context<'_>, out: &mut dyn Write) -> io::Result<()> {
    let (pixels_wide, pixels_high) = scene.pixels();
    let Scene { width, height, .. } = scene;
    // A `<title>` would name the picture too, but would pop up under the pointer. Empty alt text marks a decoration.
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
