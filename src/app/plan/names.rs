//! Names of outputs: their placeholders, and the name that is used when none is given.

use std::path::{Path, is_separator};

use crate::app::input::Subcommand;
use crate::chess::Case;
use crate::encode::Format;
use crate::error::{Error, Result, quoted};
use crate::options::given_values::VALUES;
use crate::request::ListedRequest;
use crate::text::parse::{clean, unknown};

/// The first four are in the order of [`Case::slugs`].
const PLACEHOLDERS: [&str; 7] = ["knight", "board", "topology", "from", "theme", "frame", "width"];
const THEME_INDEX: usize = 4;
const FRAME_INDEX: usize = 5;
const WIDTH_INDEX: usize = 6;

/// An output's name, split at its placeholders.
#[derive(Debug, Clone)]
pub(super) struct Template {
    pub text: String,
    /// Each run of plain text comes with the placeholder after it, as an index into [`PLACEHOLDERS`].
    parts: Vec<(String, Option<usize>)>,
}

impl Template {
    pub fn new(text: &str, subcommand: Subcommand) -> Result<Self> {
        let mut parts = Vec::new();
        let mut rest = text;
        while let Some((plain, after)) = rest.split_once('{') {
            let (word, after) = after.split_once('}').ok_or_else(|| {
                Error::input(format!("the name {} has a `{{` that is never closed", quoted(text)))
                    .with_hint("write it like {knight}.png")
            })?;
            let index = PLACEHOLDERS
                .iter()
                .position(|known| *known == clean(word))
                .ok_or_else(|| unknown("placeholder", word, &PLACEHOLDERS))?;
            if !subcommand.placeholders().contains(&PLACEHOLDERS[index]) {
                return Err(Error::input(format!("`{subcommand}` cannot fill in {{{word}}} in {}", quoted(text)))
                    .with_hint("leave it out"));
            }
            parts.push((plain.to_owned(), Some(index)));
            rest = after;
        }
        parts.push((rest.to_owned(), None));
        Ok(Self { text: text.to_owned(), parts })
    }

    fn placeholders(&self) -> impl Iterator<Item = usize> {
        self.parts.iter().filter_map(|&(_, index)| index)
    }

    pub fn has_theme(&self) -> bool {
        self.placeholders().any(|index| index == THEME_INDEX)
    }

    pub fn has_case(&self) -> bool {
        self.placeholders().any(|index| index < THEME_INDEX)
    }

    pub fn has_frame(&self) -> bool {
        self.placeholders().any(|index| index == FRAME_INDEX)
    }

    pub fn has_width(&self) -> bool {
        self.placeholders().any(|index| index == WIDTH_INDEX)
    }

    /// Counts the folders that have a placeholder in their names, or lie in one that has.
    pub fn varying_folders(&self) -> usize {
        self.parts[1..].iter().map(|(plain, _)| plain.matches(is_separator).count()).sum()
    }

    /// Returns the name of the pictures that stand beside HTML of this name, like `camel-{theme}-{width}.svg`.
    pub fn for_side_pictures(&self) -> Self {
        let mut parts = self.parts.clone();
        let (ending, _) = parts.pop().unwrap_or_default();
        // The letter stands for a placeholder, so that an ending like `.html` is not taken for a hidden file's name.
        let extension_length = Path::new(&format!("x{ending}")).extension().map_or(0, |extension| extension.len() + 1);
        let without_extension = |text: &str| text.get(..text.len() - extension_length).unwrap_or(text).to_owned();
        let (mut text, mut plain) = (without_extension(&self.text), without_extension(&ending));
        for index in [THEME_INDEX, WIDTH_INDEX].into_iter().filter(|&new| self.placeholders().all(|old| old != new)) {
            text += &format!("-{{{}}}", PLACEHOLDERS[index]);
            parts.push((std::mem::take(&mut plain) + "-", Some(index)));
        }
        parts.push((plain + ".svg", None));
        Self { text: text + ".svg", parts }
    }

    /// Fills in the placeholders, with 0 for `{frame}` and `{width}`.
    pub fn filled(&self, case: Option<&Case>, theme: &str) -> String {
        self.pieces(case, theme, None).join("0")
    }

    /// Fills in what is known, and returns what stands before, between and after the other placeholders. Those are
    /// `{frame}`, and `{width}` if there is no `width`.
    pub fn pieces(&self, case: Option<&Case>, theme: &str, width: Option<u32>) -> Vec<String> {
        let slugs = if self.has_case() { case.map(Case::slugs).unwrap_or_default() } else { Default::default() };
        let mut pieces = Vec::new();
        let mut piece = String::new();
        for (plain, index) in &self.parts {
            piece += plain;
            match (*index, width) {
                (Some(WIDTH_INDEX), Some(width)) => piece += &width.to_string(),
                (Some(FRAME_INDEX | WIDTH_INDEX), _) => pieces.push(std::mem::take(&mut piece)),
                // The only placeholder left after the case's four is `{theme}`.
                (Some(index), _) => piece += slugs.get(index).map_or(theme, String::as_str),
                (None, _) => {}
            }
        }
        pieces.push(piece);
        pieces
    }
}

/// Returns a name like `reach_2-1_8x8_bounded_0-0.png`.
pub(super) fn default_name(listed: &ListedRequest, format: Format, width_count: usize) -> String {
    let request = listed.asked();
    let mut name = request.kind.to_string();
    let has_own_values = !request.texts_of(|flag| *flag == VALUES).is_empty();
    if let Some(variant) = if has_own_values { Some(VALUES.key.to_owned()) } else { request.variant() } {
        name += &format!("-{variant}");
    }
    let subjects: Vec<String> = match request.case_options() {
        Some(options) if options.has_boards => listed.cases().iter().map(Case::slug).collect(),
        Some(_) => listed.cases().iter().map(|case| case.knight().to_string()).collect(),
        None => request.texts_of(|flag| flag.is_positional),
    };
    if let Some(first) = subjects.first() {
        name += &format!("_{}", first.replace(',', "-"));
    }
    if subjects.len() > 1 {
        name += &format!("_and-{}-more", subjects.len() - 1);
    }
    if request.look.theme_names.len() > 1 && format != Format::Html {
        name += "_{theme}";
    }
    if width_count > 1 && format.is_picture() {
        name += "_{width}";
    }
    format!("{name}.{}", format.extension())
}
