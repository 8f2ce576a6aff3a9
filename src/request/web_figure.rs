//! A figure for a web page, as a Rust program gets it.

use super::figure::Figure;
use super::resolved::ResolvedRequest;
use super::web::{Sizing, wants_both_themes};
use crate::encode::html::{self, WebImage};
use crate::encode::{Format, url};
use crate::error::{Error, Result, quoted};
use crate::figure::{Length, NamedTheme, Theme};
use crate::limits;
use crate::options::{FileName, ThemeName, UserText};

/// A figure for a web page: an SVG for each theme and width, and the HTML by which a browser picks among them.
///
/// [`Look::default`](crate::Look::default) gives a light and a dark picture. A look with a chosen theme or background
/// colour gives only its own. Each comes 700 and 340 pixels wide, or wider if the figure needs that. There is just one
/// size if the look is bare or has a width, or if the figure can be no narrower than 700 pixels.
///
/// ```
/// use leapers::commands::Reach;
/// use leapers::{Board, Case, Look, Topology};
///
/// let case = Case::new("camel".parse()?, Board::new(8, 8, Topology::Bounded)?, "a1".parse()?)?;
/// let figure = Reach::new([case]).draw(&Look::dark())?;
/// let files = figure.for_web().widths([600, 320]).url_prefix("/figures/").files("camel")?;
/// let names: Vec<&str> = files.iter().map(|(name, _)| name.as_str()).collect();
/// assert_eq!(names, ["camel-dark-600.svg", "camel-dark-320.svg", "camel.html"]);
/// # Ok::<(), leapers::Error>(())
/// ```
#[derive(Debug, Clone)]
#[must_use]
pub struct WebFigure<'a> {
    figure: &'a Figure,
    widths: Vec<Length>,
    url_prefix: UserText,
}

/// One of the SVGs. The `url` of its `image` is still empty.
struct Drawn {
    theme: String,
    image: WebImage,
    svg: Vec<u8>,
    warnings: Vec<String>,
}

impl Figure {
    /// Returns the figure as a web page needs it, with a file for each picture. [`Format::Html`] has them all in one.
    pub fn for_web(&self) -> WebFigure<'_> {
        WebFigure { figure: self, widths: Vec::new(), url_prefix: UserText::new("") }
    }
}

impl WebFigure<'_> {
    /// Sets the widths of the pictures.
    pub fn widths(self, widths: impl IntoIterator<Item: Into<Length>>) -> Self {
        let widths = limits::WIDTHS.take_enough_to_refuse(widths).map(Into::into).collect();
        Self { widths, ..self }
    }

    /// Sets what stands before each picture's name in the HTML. Without it, the pictures must lie beside the page.
    pub fn url_prefix(self, prefix: &str) -> Self {
        Self { url_prefix: UserText::new(prefix), ..self }
    }

    /// Returns the name and the bytes of each file that `-o STEM.html` would write. The HTML is the last.
    ///
    /// # Errors
    /// As for [`Figure::encode`], or if `stem` is empty or has a folder.
    pub fn files(&self, stem: &str) -> Result<Vec<(String, Vec<u8>)>> {
        let stem: FileName = stem.parse()?;
        if stem.0.contains(['/', '\\']) {
            return Err(Error::input(format!("{} has a folder", quoted(&stem.0)))
                .with_hint("give only the start of the files' names, like `camel`"));
        }
        let (mut files, mut images) = (Vec::new(), Vec::new());
        for Drawn { theme, image, svg, .. } in self.drawn()? {
            let name = format!("{stem}-{theme}-{}.svg", image.width);
            images.push(WebImage { url: url::of_prefix(&self.url_prefix) + &url::of_path(&name), ..image });
            files.push((name, svg));
        }
        files.push((format!("{stem}.html"), html::file(&images).into_bytes()));
        Ok(files)
    }

    /// Returns HTML that holds the pictures themselves.
    pub(super) fn in_one_file(&self) -> Result<Vec<u8>> {
        let inlined = |drawn: Drawn| WebImage { url: url::of_svg(&drawn.svg), ..drawn.image };
        Ok(html::file(&self.drawn()?.into_iter().map(inlined).collect::<Vec<_>>()).into_bytes())
    }

    pub(super) fn warnings(&self) -> Result<Vec<String>> {
        let mut warnings: Vec<String> = self.drawn()?.into_iter().flat_map(|drawn| drawn.warnings).collect();
        warnings.sort_unstable();
        warnings.dedup();
        Ok(warnings)
    }

    fn themes(&self) -> Result<Vec<NamedTheme>> {
        let look = &self.figure.request().asked().look;
        let mut themes = vec![look.own_theme()?];
        if wants_both_themes(look) {
            let mut dark = Theme::dark();
            (dark.font, dark.bold_font) = (look.own_theme.font.clone(), look.own_theme.bold_font.clone());
            themes.push(look.adjust(ThemeName::Dark, dark));
        }
        Ok(themes)
    }

    fn drawn(&self) -> Result<Vec<Drawn>> {
        let asked = self.figure.request().asked();
        asked.kind.check_format(Format::Html)?;
        limits::WIDTHS.check(self.widths.len() as f64, || "the figure".to_owned())?;
        self.widths.iter().try_for_each(|width| width.check())?;
        let (request, analysed) = self.figure.prepare(Format::Svg)?;
        let mut requests: Vec<ResolvedRequest> = Vec::new();
        for theme in self.themes()? {
            let request = request.in_theme(&theme);
            for sizing in Sizing::each_of(&self.widths, Sizing::for_the_web(&asked.look)) {
                match sizing {
                    Sizing::OfLook => requests.push(request.clone()),
                    Sizing::Exact(width) => requests.push(request.at_width(width)),
                    Sizing::WideAndNarrow => requests.extend(request.wide_and_narrow(&*analysed, Format::Svg)?),
                }
            }
        }
        let draw = |request: &ResolvedRequest| {
            let artefact = request.present(&*analysed, Format::Svg)?;
            let warnings = [request.warnings(Format::Svg), request.drawing_warnings(&artefact)].concat();
            let image = artefact.scene().map(|scene| WebImage::of(scene, String::new()));
            let image = image.ok_or_else(|| Error::failure(format!("`{}` gave no picture", asked.kind)))?;
            let svg = request.encode(artefact, Format::Svg)?;
            Ok(Drawn { theme: request.look().theme_name.stem(), image, svg, warnings })
        };
        requests.iter().map(draw).collect()
    }
}
