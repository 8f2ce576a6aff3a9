//! The markup that shows a figure's file in a web page, a Markdown post or a paper.

use html_escape::encode_quoted_attribute;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

use super::tex;
use crate::encode::markdown;
use crate::scene::Scene;
use crate::text::parse::choice;

/// Every other character is encoded, so that a name cannot be taken for a scheme, a query or a list of sources.
const ENCODED_IN_URL: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_');
const FIT_TO_SCREEN: &str = "max-width:100%;height:auto";
const CENTIMETRES_PER_INCH: f32 = 2.54;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Language {
    Html,
    Markdown,
    Tex,
}

choice!(Language, "format": Html = "html", Markdown = "md" | "markdown", Tex = "tex" | "latex");

pub(crate) struct Image {
    /// The path is written with forward slashes.
    pub name: String,
    /// The description is on one line.
    pub alt: String,
    /// The size is in CSS pixels, which are fewer than the file's own if it `is_scaled`.
    pub width: u32,
    pub height: u32,
    pub is_scaled: bool,
    pub inches_wide: Option<f32>,
    pub is_dark: bool,
}

pub(crate) fn single(image: &Image, language: Language) -> String {
    match language {
        Language::Tex => tex_figure(image),
        // Markdown cannot give a size or a background, so any other picture falls back on HTML.
        Language::Markdown if !image.is_scaled && !image.is_dark => {
            format!("![{}]({})", markdown::escaped(&image.alt), url(image))
        }
        _ => img(image, image.is_dark.then_some("dark")),
    }
}

/// Shows the light or the dark picture, by the reader's own setting. This HTML serves for Markdown too.
pub(crate) fn pair(light: &Image, dark: &Image) -> String {
    let source = format!(
        r#"<source srcset="{}" width="{}" height="{}" media="(prefers-color-scheme: dark)">"#,
        url(dark),
        dark.width,
        dark.height
    );
    format!("<picture>\n  {source}\n  {}\n</picture>", img(light, Some("light dark")))
}

/// A plain page stays white in dark mode, so a dark figure asks for the browser's dark background in case it is
/// transparent.
fn img(image: &Image, schemes: Option<&str>) -> String {
    let Image { width, height, .. } = image;
    let background = schemes.map_or(String::new(), |schemes| format!(";color-scheme:{schemes};background:Canvas"));
    let alt = encode_quoted_attribute(&image.alt);
    format!(
        r#"<img src="{}" width="{width}" height="{height}" style="{FIT_TO_SCREEN}{background}" alt="{alt}">"#,
        url(image)
    )
}

fn url(image: &Image) -> String {
    utf8_percent_encode(&image.name, ENCODED_IN_URL).to_string()
}

/// Returns advice if LaTeX would misread a file's name. A name is not text to LaTeX, so it cannot be escaped.
pub(crate) fn tex_name_advice(name: &str) -> Option<&'static str> {
    // TeX's search for files expands `$NAME` anywhere and `~` at the start, where `|` would name a program to run.
    let is_special = |letter: char| letter.is_control() || r#"%#{}\^"$"#.contains(letter);
    if name.contains(is_special) || name.contains("  ") {
        Some(r#"rename it without % # { } \ ^ " $ or two spaces together"#)
    } else if name.starts_with(['~', '|', ' ']) {
        Some("put ./ before it, or rename it to begin with a letter")
    } else if ![".pdf", ".png", ".PDF", ".PNG"].iter().any(|extension| name.ends_with(extension)) {
        Some("rename it to end with .pdf or .png, by which LaTeX knows its format")
    } else {
        None
    }
}

/// Sets the picture at its true size, unless the line is narrower.
fn tex_figure(image: &Image) -> String {
    let inches = image.inches_wide.unwrap_or(image.width as f32 / Scene::PIXELS_PER_INCH);
    let width = format!("{}cm", (inches * CENTIMETRES_PER_INCH * 100.0).round() / 100.0);
    let lines = [
        r"\begin{figure}".to_owned(),
        r"  \centering".to_owned(),
        format!(r"  \includegraphics[width=\ifdim{width}>\linewidth\linewidth\else{width}\fi,"),
        format!("    alt={{{}}}]{{{}}}", tex::escaped(&image.alt), image.name),
        r"\end{figure}".to_owned(),
    ];
    lines.join("\n")
}
