//! The values of options that several parts of the program use. Each prints in a form that it reads back.

use std::fmt;
use std::ops::Deref;
use std::path::Path;
use std::str::FromStr;

use unicode_normalization::UnicodeNormalization;

use super::ParsedValue;
use crate::error::{Error, Result, quoted};
use crate::limits;
use crate::text::parse::{clean, is_zero_width, nearest, unknown};

/// One line of the user's text. Control characters, which no format can show, become spaces,
/// and accents are joined to their letters, which the font needs. A line that would show nothing is empty.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct UserText(String);

impl UserText {
    pub fn new(text: &str) -> Self {
        let is_unprintable = |letter: char| {
            letter.is_control() || matches!(letter, '\u{2028}' | '\u{2029}' | '\u{feff}' | '\u{fffe}' | '\u{ffff}')
        };
        let line = text.replace("\r\n", " ").replace(is_unprintable, " ");
        let is_blank = line.chars().all(|letter| letter.is_whitespace() || is_zero_width(letter));
        Self(if is_blank { String::new() } else { line.trim().nfc().collect() })
    }

    pub fn check_length(text: &str) -> Result<()> {
        limits::TITLE.check(text.chars().count() as f64, || "the text".to_owned())
    }
}

impl ParsedValue for UserText {}

impl FromStr for UserText {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::check_length(text)?;
        Ok(Self::new(text))
    }
}

impl Deref for UserText {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

impl fmt::Display for UserText {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// A path as typed, which may hold `{knight}` and its like.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct FileName(pub String);

impl ParsedValue for FileName {}

impl FromStr for FileName {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let name = text.trim();
        if name.is_empty() || name.contains(char::is_control) {
            return Err(Error::input(format!("{} is not a usable file name", quoted(text)))
                .with_hint("give a name without control characters; in TOML, write folders with `/`"));
        }
        Ok(Self(name.to_owned()))
    }
}

impl fmt::Display for FileName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum ThemeName {
    Light,
    Dark,
    File(FileName),
}

impl ThemeName {
    /// Returns what replaces `{theme}` in a file's name.
    pub fn stem(&self) -> String {
        let name = self.to_string();
        Path::new(&name).file_stem().map_or(name.clone(), |stem| stem.to_string_lossy().into_owned())
    }
}

impl ParsedValue for ThemeName {}

impl FromStr for ThemeName {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match clean(text).as_str() {
            "light" => Ok(Self::Light),
            "dark" => Ok(Self::Dark),
            name if name.ends_with(".toml") => text.parse().map(Self::File),
            name if nearest(name, ["light", "dark"]).is_some() => Err(unknown("theme", text, &["light", "dark"])),
            _ => Err(unknown("theme", text, &["light", "dark", "a file that ends in .toml"])),
        }
    }
}

impl fmt::Display for ThemeName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Light => f.write_str("light"),
            Self::Dark => f.write_str("dark"),
            Self::File(name) => name.fmt(f),
        }
    }
}
