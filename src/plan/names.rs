//! Names of outputs: their placeholders, their formats, and the name that is used when none is given.

use std::path::Path;

use crate::chess::Case;
use crate::encode::Format;
use crate::error::{Error, Result, quoted};
use crate::options::{Kind, Options};
use crate::parse::{Choice, clean, unknown};
use crate::words::listed;

/// The first four are in the order of a case's slugs.
const PLACEHOLDERS: [&str; 5] = ["knight", "board", "topology", "from", "theme"];
const THEME: usize = 4;

/// A name with its placeholders found.
#[derive(Debug, Clone)]
pub(super) struct Template {
    pub text: String,
    /// Each run of plain text, with the placeholder after it.
    parts: Vec<(String, Option<usize>)>,
}

impl Template {
    pub fn new(text: &str, kind: Kind) -> Result<Self> {
        let (mut parts, mut rest) = (Vec::new(), text);
        while let Some((plain, after)) = rest.split_once('{') {
            let (word, after) = after.split_once('}').ok_or_else(|| {
                Error::input(format!("the name {} has a `{{` that is never closed", quoted(text)))
                    .with_hint("write it like {knight}.png")
            })?;
            let place = PLACEHOLDERS
                .iter()
                .position(|known| *known == clean(word))
                .ok_or_else(|| unknown("placeholder", word, &PLACEHOLDERS))?;
            let has_it = if place == THEME {
                kind.flag("theme").is_some()
            } else {
                !matches!(kind, Kind::Clock | Kind::Gallery)
            };
            if !has_it {
                return Err(Error::input(format!("`{kind}` cannot fill in {{{word}}} in {}", quoted(text)))
                    .with_hint("leave it out"));
            }
            parts.push((plain.to_owned(), Some(place)));
            rest = after;
        }
        parts.push((rest.to_owned(), None));
        Ok(Self { text: text.to_owned(), parts })
    }

    fn placeholders(&self) -> impl Iterator<Item = usize> {
        self.parts.iter().filter_map(|&(_, place)| place)
    }

    pub fn has_theme(&self) -> bool {
        self.placeholders().any(|place| place == THEME)
    }

    pub fn has_case(&self) -> bool {
        self.placeholders().any(|place| place != THEME)
    }

    pub fn filled(&self, case: Option<&Case>, theme: &str) -> String {
        let slugs = case.filter(|_| self.has_case()).map(Case::slugs).unwrap_or_default();
        let value = |place: usize| slugs.get(place).map_or(theme, String::as_str);
        self.parts.iter().flat_map(|(plain, place)| [plain.as_str(), place.map_or("", value)]).collect()
    }
}

/// The format that a name's extension picks. `--format` settles a name without a known one.
pub(super) fn format_of(name: &str, kind: Kind, asked: Option<Format>) -> Result<Format> {
    let extension =
        Path::new(name).extension().and_then(|extension| extension.to_str()).filter(|_| !name.ends_with(['/', '\\']));
    let format = match (extension.and_then(|extension| extension.parse::<Format>().ok()), asked) {
        (Some(own), Some(asked)) if own != asked => {
            return Err(Error::input(format!("{} is not a name for {asked}", quoted(name)))
                .with_hint("drop `--format`: the extension picks it"));
        }
        (Some(format), _) | (None, Some(format)) => format,
        (None, None) => {
            let extensions: Vec<String> =
                kind.formats().iter().map(|format| format!(".{}", format.extension())).collect();
            let hint = if name == "-" {
                "use `--format` without `-o` for standard output".to_owned()
            } else {
                format!("end it with {}", listed(&extensions, "or"))
            };
            return Err(
                Error::input(format!("the name {} does not say which format to write", quoted(name))).with_hint(hint)
            );
        }
    };
    kind.check_format(format).map(|()| format)
}

/// `reach_2-1_8x8_bounded_0-0.png`.
pub(super) fn default_name(kind: Kind, options: &Options, cases: &[Case], format: Format) -> String {
    let field = options.field.map_or(String::new(), |field| format!("-{}", field.word()));
    let (first, count) = match cases.first() {
        Some(case) => (case.slug(), cases.len()),
        None => (options.moduli.first().map(ToString::to_string).unwrap_or_default(), options.moduli.len()),
    };
    let more = if count > 1 { format!("_and-{}-more", count - 1) } else { String::new() };
    let theme = if options.theme.len() > 1 { "_{theme}" } else { "" };
    format!("{kind}{field}_{first}{more}{theme}.{}", format.extension())
}
