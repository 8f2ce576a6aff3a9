//! A gallery's indexes in HTML, JSON and CSV. They are made in parts, so that they can be written as cards finish.

mod assets;
mod card;
mod terms;

use std::fmt::Write;

use serde::{Serialize, Serializer};
use serde_json::json;
use upon::{Engine, Value, fmt};

pub(crate) use self::card::{AddedFile, Card, CardFile, Picture, ShownFigure};
pub(crate) use self::terms::{is_shaded, tile_label};
use super::csv::{case_fields, header, text_field};
use super::explain::{COLUMNS, Explanation, LEAP_COLUMNS, leap_fields};
use super::json::{SCHEMA, record};
use crate::chess::Case;
use crate::error::{Error, Result};
use crate::figure::Theme;
use crate::scene::Colour;

/// An overview is what the page says of the whole gallery.
pub(crate) struct Overview<'a> {
    pub title: Option<&'a str>,
    pub subtitle: Option<&'a str>,
    /// This command line makes the gallery.
    pub command: &'a str,
    pub needed_files: &'a [String],
    /// This is `--scale`: a figure has this many pixels across for each pixel of the page.
    pub scale: u32,
    pub cases: Vec<&'a Case>,
    /// The figures are named without extensions.
    pub figures: Vec<String>,
    /// This is the value of `--cycle`, after which the colours of distances repeat.
    pub cycle: Option<String>,
    /// The tiles of shaded boards are drawn in this theme.
    pub theme: &'a Theme,
}

/// A part is the opening, one card or the closing, in each of the three indexes.
#[derive(Debug, Default)]
pub(crate) struct IndexPart {
    pub html: String,
    pub json: String,
    pub csv: Option<Vec<String>>,
}

#[derive(Serialize)]
struct CardJson<'a> {
    #[serde(flatten)]
    explanation: &'a Explanation,
    alt: &'a str,
    files: &'a [String],
    /// This maps each figure's name to the path of its tile. It is a list, to keep the order of the figures.
    #[serde(serialize_with = "as_map")]
    wall: Vec<(String, String)>,
}

fn as_map<S: Serializer>(pairs: &[(String, String)], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(pairs.iter().map(|(key, value)| (key, value)))
}

pub(crate) struct Index {
    templates: Engine<'static>,
}

fn template_error(cause: upon::Error) -> Error {
    Error::failure(format!("a gallery template is faulty: {cause}"))
}

/// Escapes every value for HTML, unless a template says `| raw`.
fn escape(out: &mut fmt::Formatter<'_>, value: &Value) -> fmt::Result {
    match value {
        Value::String(text) => Ok(out.write_str(&html_escape::encode_quoted_attribute(text))?),
        _ => fmt::default(out, value),
    }
}

impl Index {
    pub fn new() -> Result<Self> {
        let mut templates = Engine::new();
        templates.set_default_formatter(&escape);
        templates.add_formatter("raw", fmt::default);
        for (name, text) in assets::TEMPLATES {
            templates.add_template(name, text.trim_end()).map_err(template_error)?;
        }
        Ok(Self { templates })
    }

    fn render(&self, name: &str, context: impl Serialize) -> Result<String> {
        self.templates.template(name).render(context).to_string().map(|html| html + "\n").map_err(template_error)
    }

    pub fn opening(&self, overview: &Overview<'_>) -> Result<IndexPart> {
        let theme = overview.theme;
        let stops: Vec<String> = theme.ramp.iter().map(Colour::to_string).collect();
        let figure = |name: &String| {
            json!({
                "name": name,
                "label": name.replace('-', " "),
                "legend": terms::legend(name),
                "shows_distances": terms::shows_distances(name),
            })
        };
        let context = json!({
            "title": overview.title.unwrap_or("A gallery of knights"),
            "subtitle": overview.subtitle.unwrap_or("An (a,b)-knight leaps a squares one way and b the other."),
            "version": env!("CARGO_PKG_VERSION"),
            "command": overview.command,
            "needs": terms::needed_files_notice(overview.needed_files),
            "scale": overview.scale,
            "paper": theme.background.to_string(),
            "drawn_for": if theme.background.is_dark() { "dark" } else { "light" },
            "ramp": stops.join(", "),
            "ramp_end": overview.cycle.as_ref().map_or("more".to_owned(), |cycle| format!("more, modulo {cycle}")),
            "unreached": format!("{}{:02x}", theme.unreached, theme.unreached.alpha),
            "figures": Vec::from_iter(overview.figures.iter().map(figure)),
            "terms": terms::glossary(&overview.cases),
            "style": assets::STYLE.concat(),
        });
        let columns: Vec<&str> = COLUMNS.into_iter().chain(["alt", "files"]).chain(LEAP_COLUMNS).collect();
        let json = format!(r#"{{"schema":{SCHEMA},"cases":["#);
        Ok(IndexPart { html: self.render("opening", context)?, json, csv: Some(header(&columns)) })
    }

    pub fn card(&self, card: &Card<'_>) -> Result<IndexPart> {
        let Card { case, explanation, files, .. } = card;
        let slug = case.slug();
        let paths: Vec<String> = files.iter().map(|file| format!("{slug}/{}", file.name)).collect();
        let picture = files.iter().find_map(|file| file.picture.as_ref());
        let alt = picture.map_or_else(|| format!("The {case}."), |picture| picture.alt.clone());
        let tile_path = |figure: &ShownFigure| Some((figure.name.clone(), figure.tile.as_ref()?.path(&slug)));
        let wall = card.figures.iter().filter_map(tile_path).collect();
        let json = serde_json::to_string(&record(case, CardJson { explanation, alt: &alt, files: &paths, wall }))
            .map_err(|cause| Error::failure(format!("cannot write a card as JSON: {cause}")))?;
        let columns = case_fields(case).into_iter().chain(explanation.facts.columns());
        let csv = columns.chain([text_field(alt), paths.join(" ")]).chain(leap_fields(case)).collect();
        Ok(IndexPart { html: self.render("card", card.markup(&slug))?, json, csv: Some(csv) })
    }

    pub fn closing(&self) -> Result<IndexPart> {
        let html = self.render("closing", json!({ "script": assets::script() }))?;
        Ok(IndexPart { html, json: "\n]}\n".to_owned(), csv: None })
    }
}
