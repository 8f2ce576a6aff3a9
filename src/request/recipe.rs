//! The recipe that a figure carries: a format number, the command and its resolved options.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::kind::Kind;
use super::resolved::ResolvedRequest;
use crate::encode::Format;
use crate::figure::Look;
use crate::options::{Binding, Flag, Form, RecipeValues};
use crate::scene::{Output, Outputs, Timing};

pub(crate) const RECIPE_FORMAT: u64 = 1;

pub(crate) struct Recipe {
    pub kind: Kind,
    /// These are in the order of [`Request::options`](super::Request::options).
    pub options: RecipeValues,
    pub parts: Vec<Self>,
}

#[derive(PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct StoredRecipe {
    pub format: u64,
    pub command: String,
    pub options: BTreeMap<String, Vec<String>>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub parts: Vec<Self>,
}

impl ResolvedRequest {
    /// Returns only the options that bear on this format, so that a file is the same whatever is written beside it.
    /// There is no recipe for a program's list of cases that no command line could choose.
    pub fn recipe(&self, format: Format) -> Option<Recipe> {
        self.recipe_with(format, false)
    }

    /// If the author's words quote the JSON, its options bear on the file too. A part's may be `quoted_by_page`.
    pub(super) fn recipe_with(&self, format: Format, quoted_by_page: bool) -> Option<Recipe> {
        let mut resolved_values = self.source.cases.recipe_values()?;
        resolved_values.extend(self.command.recipe_values());
        let mut outputs = Outputs::only(self.motion.output_of(format));
        // A frame is a still that is taken from the animation, so the options of both bear on it.
        if self.motion.frame.is_some() {
            outputs = outputs.with(format.output());
        }
        let is_quoted = quoted_by_page || self.source.request.look.quotes_json();
        if is_quoted {
            outputs = outputs.with(Output::Json);
        }
        let mut source = self.source.clone();
        source.request.look = self.recipe_look(format);

        let recorded = |option: &Binding<'_>| {
            let resolved = resolved_values.iter().find(|(flag, _)| *flag == option.flag);
            let texts = resolved.map_or_else(|| option.recipe_texts(), |(_, texts)| texts.clone());
            let is_implied = option.flag.omitted_value.is_some_and(|implied| texts == [implied]);
            (!texts.is_empty() && !is_implied).then_some((option.flag, texts))
        };
        let options = source.options();
        let options = options.iter().filter(|option| option.affects.has_any(outputs)).filter_map(recorded).collect();
        let parts = self.parts.iter().map(|part| part.recipe(format, is_quoted)).collect::<Option<_>>()?;
        Some(Recipe { kind: self.kind(), options, parts })
    }

    /// Returns the look as it was asked, with the choices that were made for this file.
    fn recipe_look(&self, format: Format) -> Look {
        // Unless the author chose the coordinates of a whole page, each of its parts chooses its own.
        let coords = if self.kind().has_parts() { self.source.request.look.coords } else { self.look.coords };
        let look = Look {
            theme_names: vec![self.look.theme_name.clone()],
            coords,
            frame: self.motion.frame,
            ..self.source.request.look.clone()
        };
        if format != Format::Gif {
            return look;
        }
        let Timing { delay, hold, .. } = self.look.timing(1).rounded_for_gif();
        Look { delay: Some(delay), hold, animate: false, ..look }
    }
}

impl Recipe {
    pub fn stored(&self) -> String {
        serde_json::to_string(&self.to_stored()).expect("strings and a number are always valid JSON")
    }

    fn to_stored(&self) -> StoredRecipe {
        StoredRecipe {
            format: RECIPE_FORMAT,
            command: self.kind.to_string(),
            options: self.options.iter().map(|(flag, texts)| (flag.key.to_owned(), texts.clone())).collect(),
            parts: self.parts.iter().map(Self::to_stored).collect(),
        }
    }

    /// Returns one line for a POSIX shell, without an output.
    pub fn command_line(&self) -> String {
        let parts = self.parts.iter().map(|part| shell_line(part.kind.name, Vec::new(), &part.options));
        format!("leapers {}", shell_line(self.kind.name, parts.collect(), &self.options))
    }
}

pub(crate) fn command_line(command: &str, options: &[(&Flag, Vec<String>)]) -> String {
    format!("leapers {}", shell_line(command, Vec::new(), options))
}

fn shell_line(command: &str, parts: Vec<String>, options: &[(&Flag, Vec<String>)]) -> String {
    let mut words = vec![command.to_owned()];
    words.extend(parts);
    for (flag, texts) in options {
        for text in texts {
            match flag.form {
                _ if flag.is_positional => words.push(text.clone()),
                Form::Switch => words.push(flag.to_string()),
                _ if text.starts_with('-') => words.push(format!("{flag}={text}")),
                _ => words.extend([flag.to_string(), text.clone()]),
            }
        }
    }
    words.iter().map(|word| shell_word(word)).collect::<Vec<_>>().join(" ")
}

/// Quotes a word for a shell, if it needs that. Inside single quotes, only the quote itself must be escaped.
pub(crate) fn shell_word(word: &str) -> String {
    let is_plain = |letter: char| letter.is_ascii_alphanumeric() || ",.+@-_".contains(letter);
    if !word.is_empty() && word.chars().all(is_plain) {
        word.to_owned()
    } else {
        format!("'{}'", word.replace('\'', r"'\''"))
    }
}
