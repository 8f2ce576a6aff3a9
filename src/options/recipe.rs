//! The recipe that a figure carries: a format number, the command and its resolved options.
//!
//! A recipe that is read is data. It goes through the options' own parsers, cannot name an output,
//! and is printed from the values that came out.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::flags::Form;
use super::{Flag, Kind, Options};
use crate::error::{Error, Result, quoted};

const FORMAT: u64 = 1;

#[derive(Debug, Clone)]
pub(crate) struct Recipe {
    pub kind: Kind,
    pub options: Options,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Stored {
    format: u64,
    command: String,
    options: BTreeMap<String, Vec<String>>,
}

fn recorded_flags(kind: Kind) -> impl Iterator<Item = &'static Flag> {
    kind.flags().filter(|flag| flag.heading != Flag::OUTPUT.heading)
}

impl Recipe {
    pub fn stored(&self) -> String {
        let given = recorded_flags(self.kind).filter(|flag| flag.is_set(&self.options));
        let options = given.map(|flag| (flag.key.to_owned(), flag.texts(&self.options))).collect();
        serde_json::json!(Stored { format: FORMAT, command: self.kind.to_string(), options }).to_string()
    }

    pub fn read(text: &str) -> Result<Self> {
        let damaged =
            |fault: String| Error::input(format!("its recipe is damaged: {fault}")).with_hint("draw the figure again");
        let value: serde_json::Value = serde_json::from_str(text).map_err(|_| damaged("it is not JSON".to_owned()))?;
        if let Some(format) = value["format"].as_u64().filter(|&format| format > FORMAT) {
            return Err(Error::input(format!(
                "its recipe is of format {format}, and this release reads up to {FORMAT}"
            ))
            .with_hint("upgrade leapers"));
        }
        let stored: Stored =
            serde_json::from_value(value).map_err(|_| damaged("it lacks a recipe's keys".to_owned()))?;
        let kind =
            stored.command.parse::<Kind>().ok().filter(|kind| kind.formats().iter().any(|format| format.is_picture()));
        let kind = kind.ok_or_else(|| damaged(format!("{} draws no figure", quoted(&stored.command))))?;
        let mut options = Options::default();
        for (key, texts) in &stored.options {
            let flag = recorded_flags(kind)
                .find(|flag| flag.key == key)
                .ok_or_else(|| damaged(format!("it cannot hold {}", quoted(key))))?;
            texts
                .iter()
                .try_for_each(|text| flag.set(&mut options, text))
                .map_err(|error| damaged(error.message().to_owned()))?;
        }
        options.theme = options.theme.iter().map(super::ThemeName::without_folder).collect();
        Ok(Self { kind, options })
    }

    /// One line for a POSIX shell, without an output.
    pub fn command_line(&self) -> String {
        let mut words = vec!["leapers".to_owned(), self.kind.to_string()];
        for flag in recorded_flags(self.kind) {
            for text in flag.texts(&self.options) {
                match flag.form {
                    _ if flag.is_positional() => words.push(text),
                    Form::Switch => words.push(format!("--{}", flag.key)),
                    _ if text.starts_with('-') => words.push(format!("--{}={text}", flag.key)),
                    _ => words.extend([format!("--{}", flag.key), text]),
                }
            }
        }
        words.iter().map(|word| shell_word(word)).collect::<Vec<_>>().join(" ")
    }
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
