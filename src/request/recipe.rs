//! The recipe that a figure carries: a format number, the command and its resolved options.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::kind::Kind;
use super::lifecycle::Request;
use crate::encode::Format;
use crate::options::{Flag, Form};
use crate::scene::{Output, Outputs};

pub(crate) const RECIPE_FORMAT: u64 = 1;

pub(crate) struct Recipe {
    pub kind: Kind,
    /// In the order of the command's own list.
    pub options: Vec<(&'static Flag, Vec<String>)>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct StoredRecipe {
    pub format: u64,
    pub command: String,
    pub options: BTreeMap<String, Vec<String>>,
}

impl Request {
    /// It holds only what bears on this format, so a file is the same whatever is written beside it.
    /// There is none for a program's list of cases that no command line could choose.
    pub fn recipe(&self, format: Format) -> Option<Recipe> {
        if self.cases().is_some_and(|cases| !cases.is_chosen_exactly()) {
            return None;
        }
        let mut request = self.clone();
        let mut outputs = Outputs::only(self.output_of(format));
        if !outputs.has(Output::Animation) {
            request.look.frame = None;
        }
        if self.look.frame.is_some() {
            outputs = outputs.with(format.output());
        }
        if format == Format::Gif {
            request.look.round_times();
            request.look.animate = false;
        }
        let mut options = Vec::new();
        request
            .for_each_option(&mut |option| {
                let texts = option.recorded_texts();
                let is_implied = option.flag.implied.is_some_and(|implied| texts == [implied]);
                if option.affects.has_any(outputs) && !texts.is_empty() && !is_implied {
                    options.push((option.flag, texts));
                }
                Ok(())
            })
            .ok()?;
        Some(Recipe { kind: self.kind, options })
    }
}

impl Recipe {
    pub fn stored(&self) -> String {
        let options = self.options.iter().map(|(flag, texts)| (flag.key.to_owned(), texts.clone())).collect();
        serde_json::json!(StoredRecipe { format: RECIPE_FORMAT, command: self.kind.to_string(), options }).to_string()
    }

    /// One line for a POSIX shell, without an output.
    pub fn command_line(&self) -> String {
        command_line(self.kind.name, &self.options)
    }
}

pub(crate) fn command_line(verb: &str, options: &[(&Flag, Vec<String>)]) -> String {
    let mut words = vec!["leapers".to_owned(), verb.to_owned()];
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

/// Inside single quotes a shell changes nothing, so only the quote itself needs care.
fn shell_word(word: &str) -> String {
    let is_plain = |letter: char| letter.is_ascii_alphanumeric() || ",.+@-_".contains(letter);
    if !word.is_empty() && word.chars().all(is_plain) {
        word.to_owned()
    } else {
        format!("'{}'", word.replace('\'', r"'\''"))
    }
}
