//! The values of options that belong to no other stage. Each prints in a form that it reads back.

use std::fmt;
use std::path::Path;
use std::str::FromStr;

use unicode_normalization::UnicodeNormalization;

use super::kind::Kind;
use crate::analysis::fields::Field;
use crate::encode::Format;
use crate::error::{Error, Result, quoted};
use crate::limits;
use crate::parse::{Choice, clean, count, nearest, unknown};
use crate::words::grouped;

/// A whole number within bounds.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Count<const LEAST: u64, const MOST: u64 = { u64::MAX }>(pub u64);

impl<const LEAST: u64, const MOST: u64> FromStr for Count<LEAST, MOST> {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match count(text)? {
            value if value < LEAST => {
                Err(Error::input(format!("{} is too small", quoted(text))).with_hint(format!("use {LEAST} or more")))
            }
            value if value > MOST => {
                Err(Error::limit(format!("{} is over the limit of {}", quoted(text), grouped(MOST)))
                    .with_hint("use a smaller number"))
            }
            value => Ok(Self(value)),
        }
    }
}

impl<const LEAST: u64, const MOST: u64> fmt::Display for Count<LEAST, MOST> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// One line of the user's text. Control characters, which no format can show, become spaces,
/// and accents are joined to their letters, which the font needs.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Title(pub String);

impl FromStr for Title {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        limits::TITLE.check(text.chars().count() as f64, || "the title".to_owned())?;
        let is_unprintable = |letter: char| {
            letter.is_control() || matches!(letter, '\u{2028}' | '\u{2029}' | '\u{feff}' | '\u{fffe}' | '\u{ffff}')
        };
        Ok(Self(text.replace("\r\n", " ").replace(is_unprintable, " ").trim().nfc().collect()))
    }
}

impl fmt::Display for Title {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// A path as typed, which may hold `{knight}` and its like.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct FileName(pub String);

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
    /// What `{theme}` stands for.
    pub fn stem(&self) -> String {
        let name = self.to_string();
        Path::new(&name).file_stem().map_or(name.clone(), |stem| stem.to_string_lossy().into_owned())
    }

    /// Without its folders, which are no business of a figure's readers.
    pub fn without_folder(&self) -> Self {
        let Self::File(FileName(path)) = self else { return self.clone() };
        Self::File(FileName(
            Path::new(path).file_name().map_or(path.clone(), |name| name.to_string_lossy().into_owned()),
        ))
    }
}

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

/// The Kth of N equal parts of a gallery, counted from 1.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Shard {
    pub number: u64,
    pub of: u64,
}

impl FromStr for Shard {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let parts = text
            .split_once('/')
            .and_then(|(number, of)| Some(Self { number: count(number).ok()?, of: count(of).ok()? }));
        parts.filter(|shard| (1..=shard.of).contains(&shard.number)).ok_or_else(|| {
            Error::input(format!("{} is not a shard", quoted(text))).with_hint("write K/N with K from 1 to N, like 2/8")
        })
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.number, self.of)
    }
}

/// One figure of each card of a gallery: `reach`, `reach.gif`, `map-lifetime.svg`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct CardFigure {
    pub kind: Kind,
    pub field: Option<Field>,
    pub format: Format,
}

impl FromStr for CardFigure {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let cleaned = clean(text);
        let (name, extension) =
            cleaned.split_once('.').map_or((&cleaned[..], None), |(name, extension)| (name, Some(extension)));
        let field = name.strip_prefix("map-").map(str::parse).transpose()?;
        let kind = match name {
            _ if field.is_some() => Kind::Map,
            "reach" | "roam" | "survival" | "classes" => name.parse()?,
            _ => return Err(unknown("figure", text, &["reach", "roam", "survival", "classes", "map-FIELD"])),
        };
        // A card is there to be looked at, so `classes` is a picture unless DOT is asked for.
        let usual = if kind == Kind::Roam { Format::Gif } else { Format::Png };
        let format = extension.map_or(Ok(usual), str::parse)?;
        kind.check_format(format).map(|()| Self { kind, field, format })
    }
}

/// Its file's name.
impl fmt::Display for CardFigure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let field = self.field.map_or(String::new(), |field| format!("-{}", field.word()));
        write!(f, "{}{field}.{}", self.kind, self.format.extension())
    }
}
