//! The HTML that shows one figure. The browser picks among its pictures by the reader's setting and screen.

use html_escape::encode_quoted_attribute;

use super::writer::{Encoder, Writer};
use crate::scene::Scene;

pub(super) static WRITER: Writer = Writer::of_text("html", Encoder::Markup);

/// A picture as a web page refers to it.
#[derive(Debug, Clone)]
pub(crate) struct WebImage {
    /// The address is percent-encoded, but not yet escaped for any markup.
    pub url: String,
    pub description: String,
    /// The size is in CSS pixels, which under `--scale` are fewer than the file's own.
    pub width: u32,
    pub height: u32,
    pub is_dark: bool,
}

impl WebImage {
    pub fn of(scene: &Scene<'_>, url: String) -> Self {
        let Scene { width, height, .. } = *scene;
        Self { url, description: scene.description.clone(), width, height, is_dark: scene.is_dark() }
    }

    /// Returns the description on one line, since a blank line would end a block of Markdown or an argument of TeX.
    pub fn alt(&self) -> String {
        self.description.split_ascii_whitespace().collect::<Vec<_>>().join(" ")
    }
}

/// Returns a file of the format `html`.
pub(crate) fn file(images: &[WebImage]) -> String {
    Picture::new(images).html() + "\n"
}

/// The pictures of one figure, which differ only in their themes and widths.
pub(crate) struct Picture<'a> {
    /// A browser takes the first source whose media query holds.
    pub sources: Vec<(&'a WebImage, String)>,
    /// The widest light picture is shown if no source is.
    pub fallback: &'a WebImage,
}

impl<'a> Picture<'a> {
    /// There must be an image, and no two may have the same width and darkness.
    pub fn new(images: &'a [WebImage]) -> Self {
        let mut images: Vec<&WebImage> = images.iter().collect();
        images.sort_by_key(|image| (!image.is_dark, image.width));
        let fallback = images[images.len() - 1];
        let source = |(&image, &next): (&&'a WebImage, &&WebImage)| {
            let scheme = (image.is_dark != fallback.is_dark).then(|| "(prefers-color-scheme: dark)".to_owned());
            // A picture serves the screens that would shrink the next wider one, and its text with it.
            let screen = (image.is_dark == next.is_dark).then(|| format!("(max-width: {}px)", next.width - 1));
            (image, scheme.into_iter().chain(screen).collect::<Vec<_>>().join(" and "))
        };
        Self { sources: images.iter().zip(&images[1..]).map(source).collect(), fallback }
    }

    /// Returns the CSS that puts the browser's own light or dark background behind the picture. The page's may be the
    /// other one, on which the words of a transparent figure would vanish.
    pub fn backing(&self) -> String {
        let schemes = match self.sources.first() {
            _ if self.fallback.is_dark => "dark",
            Some((first, _)) if first.is_dark => "light dark",
            _ => "light",
        };
        format!("color-scheme:{schemes};background:Canvas")
    }

    /// Every picture states its size, so that the page does not jump when it arrives.
    pub fn html(&self) -> String {
        let size = |image: &WebImage| format!(r#"width="{}" height="{}""#, image.width, image.height);
        let img = format!(
            r#"<img src="{}" {} style="max-width:100%;height:auto;{}" alt="{}">"#,
            attribute(&self.fallback.url),
            size(self.fallback),
            self.backing(),
            attribute(&self.fallback.alt())
        );
        if self.sources.is_empty() {
            return img;
        }
        let source = |(image, media): &(&WebImage, String)| {
            format!("  <source srcset=\"{}\" {} media=\"{media}\">\n", attribute(&image.url), size(image))
        };
        format!("<picture>\n{}  {img}\n</picture>", self.sources.iter().map(source).collect::<String>())
    }
}

/// Escapes an attribute's value. A site's generator would take `{{` or `{%` for its own, so `{` is escaped too.
pub(crate) fn attribute(text: &str) -> String {
    encode_quoted_attribute(text).replace('{', "&#123;")
}
