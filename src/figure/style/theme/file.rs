//! A theme's file, which overrides only the keys that it names.

use std::str::FromStr;
use std::sync::Arc;

use toml::Spanned;
use toml::de::DeValue;

use super::Theme;
use crate::error::{Error, Result, Source};
use crate::figure::style::palette::checked_list;
use crate::options::FileName;
use crate::text::parse::{choice, unknown};
use crate::text::toml_file::{self, VERSION_KEY};

const KEYS: [&str; 21] = [
    "background",
    "ink",
    "muted",
    "rule",
    "unreached",
    "blocked",
    "light-square",
    "dark-square",
    "accent",
    "wrap",
    "wrap-ranks",
    "font",
    "bold-font",
    "knight",
    "knight-outline",
    "ramp",
    "heat",
    "diverging",
    "categories",
    "base",
    VERSION_KEY,
];

#[derive(Debug, Clone, Copy)]
enum Base {
    Light,
    Dark,
}

choice!(Base, "base theme": Light = "light", Dark = "dark");

pub(super) fn built_in(text: &str) -> Theme {
    let source = Arc::new(Source { name: String::new(), text: text.to_owned() });
    Theme {
        keeps_ramp_unaltered: false,
        has_own_unreached: false,
        ..Theme::default().overridden(&source).expect("the built-in themes are valid")
    }
}

impl Theme {
    pub fn read(source: &Arc<Source>) -> Result<Self> {
        let table = toml_file::parse(source)?;
        let base = toml_file::entries(&table).find(|(key, ..)| key == "base").map(|(.., value)| parsed(source, value));
        match base.transpose()? {
            Some(Base::Dark) => Self::dark().overridden(source),
            _ => Self::light().overridden(source),
        }
    }

    fn overridden(mut self, source: &Arc<Source>) -> Result<Self> {
        let mut own_heat = None;
        let mut own_wrap_ranks = None;
        for (key, span, value) in toml_file::entries(&toml_file::parse(source)?) {
            let slot = match key.as_str() {
                "base" | VERSION_KEY => continue,
                "ramp" | "heat" | "diverging" | "categories" => {
                    let colours =
                        toml_file::items(value).iter().map(|item| parsed(source, item)).collect::<Result<_>>()?;
                    let colours = checked_list(colours).map_err(|error| error.at(source, value.span()))?;
                    match key.as_str() {
                        "categories" => self.categories = colours,
                        "diverging" => self.diverging = colours,
                        "heat" => own_heat = Some(colours),
                        _ => self.set_ramp(colours),
                    }
                    continue;
                }
                "font" | "bold-font" => {
                    let name: FileName = parsed(source, value)?;
                    let font = if key == "font" { &mut self.font } else { &mut self.bold_font };
                    font.name = Some(name.0.replace('\\', "/"));
                    continue;
                }
                "accent" => &mut self.accent,
                "wrap-ranks" => own_wrap_ranks.insert(self.wrap_ranks),
                // `wrap` colours all the joined edges, unless `wrap-ranks` is given too.
                "wrap" => {
                    self.wrap_ranks = parsed(source, value)?;
                    &mut self.wrap
                }
                "background" => &mut self.background,
                "ink" => &mut self.ink,
                "muted" => &mut self.muted,
                "rule" => &mut self.rule,
                "unreached" => {
                    self.has_own_unreached = true;
                    &mut self.unreached
                }
                "blocked" => &mut self.blocked,
                "light-square" => &mut self.light_square,
                "dark-square" => &mut self.dark_square,
                "knight" => &mut self.knight,
                "knight-outline" => &mut self.knight_outline,
                _ => return Err(unknown("theme key", &key, &KEYS).at(source, span)),
            };
            *slot = parsed(source, value)?;
        }
        self.heat = own_heat.unwrap_or(self.heat);
        self.wrap_ranks = own_wrap_ranks.unwrap_or(self.wrap_ranks);
        Ok(self)
    }
}

fn parsed<T: FromStr<Err = Error>>(source: &Arc<Source>, value: &Spanned<DeValue<'_>>) -> Result<T> {
    toml_file::scalar(value).and_then(|text| text.parse()).map_err(|error| error.at(source, value.span()))
}
