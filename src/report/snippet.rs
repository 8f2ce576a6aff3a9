//! The markup that shows a figure's files in a web page, a Markdown post or a paper.

use super::tex;
use crate::encode::html::{Picture, WebImage, attribute};
use crate::encode::markdown;
use crate::scene::Scene;
use crate::text::parse::choice;

const CENTIMETRES_PER_INCH: f32 = 2.54;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Language {
    Html,
    Markdown,
    Tex,
}

choice!(Language, "format": Html = "html", Markdown = "md" | "markdown", Tex = "tex" | "latex");

/// Returns a Markdown image, which pandoc keeps in every format. Whatever Markdown cannot say goes in HTML round it:
/// the other themes and widths, the true width if a file `is_scaled`, and a backing if it `is_transparent`.
pub(crate) fn markdown(images: &[WebImage], is_scaled: bool, is_transparent: bool) -> String {
    let picture = Picture::new(images);
    let fallback = picture.fallback;
    let image = format!("![{}]({})", markdown::escaped(&fallback.alt()), fallback.url.replace('&', "&amp;"));
    if picture.sources.is_empty() && !is_scaled && !is_transparent {
        // Pandoc would print the alt text of an image that stands alone as its caption. A zero-width space prevents
        // that.
        return image + "&#8203;";
    }
    // A Markdown image has no `height:auto`, so a stated height would distort it on a narrow page.
    let source = |image: &WebImage, media: &str| {
        format!(r#"<source srcset="{}" width="{}" media="{media}">"#, attribute(&image.url), image.width)
    };
    let mut sources: String = picture.sources.iter().map(|(image, media)| source(image, media)).collect();
    if is_scaled {
        sources += &source(fallback, "all");
    }
    let style = format!(r#" style="display:inline-block;line-height:0;max-width:100%;{}""#, picture.backing());
    // On a line of its own, a tag would begin a block in which Markdown is not read.
    format!("<picture{}>{sources}{image}</picture>", if is_transparent { &style } else { "" })
}

/// Returns advice if LaTeX would misread a file's name. LaTeX does not typeset a name, so it cannot be escaped.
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
pub(crate) fn tex_figure(name: &str, image: &WebImage, inches_wide: Option<f32>) -> String {
    let inches = inches_wide.unwrap_or(image.width as f32 / Scene::PIXELS_PER_INCH);
    let width = format!("{}cm", (inches * CENTIMETRES_PER_INCH * 100.0).round() / 100.0);
    let lines = [
        r"\begin{figure}".to_owned(),
        r"  \centering".to_owned(),
        format!(r"  \includegraphics[width=\ifdim{width}>\linewidth\linewidth\else{width}\fi,"),
        format!("    alt={{{}}}]{{{name}}}", tex::escaped(&image.alt())),
        r"\end{figure}".to_owned(),
    ];
    lines.join("\n")
}
