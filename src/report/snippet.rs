//! The markup that shows a figure's file in a web page, a Markdown post or a paper.

use html_escape::encode_quoted_attribute;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

use super::tex;
use crate::encode::markdown;
use crate::text::parse::choice;

/// All else is encoded, so that a name cannot be taken for a scheme, a query or a list of sources.
const ADDRESS: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_');
/// The figure shrinks with a narrow screen, and keeps its shape.
const FITTING: &str = "max-width:100%;height:auto";
const CENTIMETRES_IN_AN_INCH: f32 = 2.54;
const PIXELS_IN_AN_INCH: f32 = 96.0;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Language {
    Html,
    Markdown,
    Tex,
}

choice!(Language, "format": Html = "html", Markdown = "md" | "markdown", Tex = "tex" | "latex");

pub(crate) struct Image {
    /// With forward slashes.
    pub name: String,
    /// On one line.
    pub alt: String,
    /// In a page's pixels, which are fewer than the file's if it `is_scaled`.
    pub width: u32,
    pub height: u32,
    pub is_scaled: bool,
    pub inches_wide: Option<f32>,
    pub is_dark: bool,
}

pub(crate) fn single(image: &Image, language: Language) -> String {
    match language {
        Language::Tex => figure(image),
        // Markdown has no way to give a size or a ground, but takes HTML.
        Language::Markdown if !image.is_scaled && !image.is_dark => {
            format!("![{}]({})", markdown::escaped(&image.alt), address(image))
        }
        _ => img(image, image.is_dark.then_some("dark")),
    }
}

/// The reader's own setting picks one. It serves for Markdown too.
pub(crate) fn pair(light: &Image, dark: &Image) -> String {
    let source = format!(
        r#"<source srcset="{}" width="{}" height="{}" media="(prefers-color-scheme: dark)">"#,
        address(dark),
        dark.width,
        dark.height
    );
    format!("<picture>\n  {source}\n  {}\n</picture>", img(light, Some("light dark")))
}

/// A plain page stays white in dark mode, so a dark figure that is seen through brings the browser's dark ground.
fn img(image: &Image, schemes: Option<&str>) -> String {
    let Image { width, height, .. } = image;
    let ground = schemes.map_or(String::new(), |schemes| format!(";color-scheme:{schemes};background:Canvas"));
    let alt = encode_quoted_attribute(&image.alt);
    format!(r#"<img src="{}" width="{width}" height="{height}" style="{FITTING}{ground}" alt="{alt}">"#, address(image))
}

fn address(image: &Image) -> String {
    utf8_percent_encode(&image.name, ADDRESS).to_string()
}

/// Returns what to change in a file's name that LaTeX would misread. The name is not text, so no escape serves in it.
pub(crate) fn tex_name_advice(name: &str) -> Option<&'static str> {
    // TeX's search for files expands `$NAME` anywhere and `~` at the start, where `|` would name a program to run.
    let is_obeyed = |letter: char| letter.is_control() || r#"%#{}\^"$"#.contains(letter);
    if name.contains(is_obeyed) || name.contains("  ") {
        Some(r#"rename it without % # { } \ ^ " $ or two spaces together"#)
    } else if name.starts_with(['~', '|', ' ']) {
        Some("put ./ before it, or rename it to begin with a letter")
    } else if ![".pdf", ".png", ".PDF", ".PNG"].iter().any(|extension| name.ends_with(extension)) {
        Some("rename it to end with .pdf or .png, by which LaTeX knows its format")
    } else {
        None
    }
}

/// At its true size, unless the line is narrower.
fn figure(image: &Image) -> String {
    let inches = image.inches_wide.unwrap_or(image.width as f32 / PIXELS_IN_AN_INCH);
    let width = format!("{}cm", (inches * CENTIMETRES_IN_AN_INCH * 100.0).round() / 100.0);
    let lines = [
        r"\begin{figure}".to_owned(),
        r"  \centering".to_owned(),
        format!(r"  \includegraphics[width=\ifdim{width}>\linewidth\linewidth\else{width}\fi,"),
        format!("    alt={{{}}}]{{{}}}", tex::escaped(&image.alt), image.name),
        r"\end{figure}".to_owned(),
    ];
    lines.join("\n")
}
