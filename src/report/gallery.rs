//! A gallery's three indexes, as an opening, a piece for each card and a closing, so they can stream.

use std::fmt::Write;

use serde::{Deserialize, Serialize};
use serde_json::json;
use upon::{Engine, Value, fmt};

use super::explain::{COLUMNS, Explanation};
use super::record::{SCHEMA, case_columns, header, record};
use crate::chess::Case;
use crate::error::{Error, Result};
use crate::words::{grouped, percent};

const OPENING: &str = include_str!("../../templates/gallery/opening.html");
const CARD: &str = include_str!("../../templates/gallery/card.html");
const CLOSING: &str = include_str!("../../templates/gallery/closing.html");
const STYLE: &str = include_str!("../../templates/gallery/style.css");
const SCRIPT: &str = include_str!("../../templates/gallery/script.js");

/// What a page needs to know of a picture.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Picture {
    pub width: u32,
    pub height: u32,
    pub alt: String,
}

#[derive(Debug, Clone, Serialize)]
pub(crate) struct CardFile {
    pub name: String,
    pub command: String,
    pub picture: Option<Picture>,
}

/// One stretch of each index.
#[derive(Debug, Default)]
pub(crate) struct Piece {
    pub html: String,
    pub json: String,
    pub csv: Option<Vec<String>>,
}

#[derive(Serialize)]
struct Keys<'a> {
    #[serde(flatten)]
    explanation: &'a Explanation,
    alt: &'a str,
    files: &'a [String],
}

pub(crate) struct Index {
    templates: Engine<'static>,
}

fn faulty(cause: upon::Error) -> Error {
    Error::failure(format!("a gallery template is faulty: {cause}"))
}

/// Every value is text on the page, unless a template says `| raw`.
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
        for (name, text) in [("opening", OPENING), ("card", CARD), ("closing", CLOSING)] {
            templates.add_template(name, text.trim_end()).map_err(faulty)?;
        }
        Ok(Self { templates })
    }

    fn render(&self, name: &str, context: serde_json::Value) -> Result<String> {
        self.templates.template(name).render(context).to_string().map(|html| html + "\n").map_err(faulty)
    }

    /// `paper` is the colour that the figures are drawn for.
    pub fn opening(&self, title: Option<&str>, paper: &str) -> Result<Piece> {
        let html = self.render(
            "opening",
            json!({ "title": title.unwrap_or("A gallery of knights"), "paper": paper, "style": STYLE }),
        )?;
        let columns: Vec<&str> = COLUMNS.into_iter().chain(["alt", "files"]).collect();
        Ok(Piece { html, json: format!(r#"{{"schema":{SCHEMA},"cases":["#), csv: Some(header(&columns)) })
    }

    pub fn card(&self, case: &Case, explanation: &Explanation, files: &[CardFile]) -> Result<Piece> {
        let slug = case.slug();
        let facts = &explanation.facts;
        let board = case.board();
        let paths: Vec<String> = files.iter().map(|file| format!("{slug}/{}", file.name)).collect();
        let picture = files.iter().find_map(|file| file.picture.as_ref());
        let alt = picture.map_or_else(|| format!("The {case}."), |picture| picture.alt.clone());
        let share = facts.reached as f64 / case.square_count() as f64;
        let reasons: Vec<String> = facts
            .obstacles
            .iter()
            .map(|name| format!("{} ({})", name.replace('-', " "), grouped(facts.missed[name])))
            .collect();
        let context = json!({
            "slug": slug,
            "knight": case.knight().to_string(),
            "heading": case.knight().in_words(),
            "name": case.knight().name().unwrap_or(""),
            "board": case.surface().to_string(),
            "size": case.surface().name(),
            "topology": board.topology().to_string(),
            "start": case.start().to_string(),
            "share": format!("{share:.6}"),
            "percent": percent(share),
            "reasons": reasons.join(", "),
            "obstacles": facts.obstacles.join(" "),
            "depth": facts.depth,
            "classes": facts.class_count,
            "explanation": explanation.explanation.as_str(),
            "has_many_classes": facts.class_count > 1,
            "files": files,
        });
        let json = json!(record(case, Keys { explanation, alt: &alt, files: &paths })).to_string();
        let csv = case_columns(case).into_iter().chain(facts.columns()).chain([alt, paths.join(" ")]).collect();
        Ok(Piece { html: self.render("card", context)?, json, csv: Some(csv) })
    }

    pub fn closing(&self) -> Result<Piece> {
        Ok(Piece { html: self.render("closing", json!({ "script": SCRIPT }))?, json: "\n]}\n".to_owned(), csv: None })
    }
}
