//! Themes: the two built in, and a user's file that overrides only the keys it names.

use std::fmt;
use std::str::FromStr;
use std::sync::{Arc, LazyLock};

use toml::Spanned;
use toml::de::DeValue;

use super::palette::{APART, MOST_COLOURS, Palette, checked_list};
use crate::document::{self, FORMAT_KEY};
use crate::error::{Error, Result, Source};
use crate::parse::{choice, clean, unknown};
use crate::scene::Colour;

const KEYS: [&str; 14] = [
    "background",
    "ink",
    "muted",
    "rule",
    "unreached",
    "light-square",
    "dark-square",
    "wrap",
    "knight",
    "knight-outline",
    "ramp",
    "categories",
    "base",
    FORMAT_KEY,
];

#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct Theme {
    pub background: Colour,
    /// Whether the background is left out. Its colour is then what the page is taken to be.
    pub see_through: bool,
    pub ink: Colour,
    pub muted: Colour,
    pub rule: Colour,
    pub unreached: Colour,
    pub light_square: Colour,
    pub dark_square: Colour,
    pub wrap: Colour,
    pub knight: Colour,
    pub knight_outline: Colour,
    /// Evenly spaced stops, from low values to high.
    pub ramp: Vec<Colour>,
    pub categories: Vec<Colour>,
}

#[derive(Debug, Clone, Copy)]
enum Base {
    Light,
    Dark,
}

choice!(Base, "base theme": Light = "light", Dark = "dark");

fn built_in(text: &str) -> Theme {
    let source = Arc::new(Source { name: String::new(), text: text.to_owned() });
    Theme::default().overridden(&source).expect("the built-in themes are valid")
}

static LIGHT: LazyLock<Theme> = LazyLock::new(|| built_in(include_str!("../../../templates/themes/light.toml")));
static DARK: LazyLock<Theme> = LazyLock::new(|| built_in(include_str!("../../../templates/themes/dark.toml")));

impl Theme {
    pub fn light() -> Self {
        LIGHT.clone()
    }

    pub fn dark() -> Self {
        DARK.clone()
    }

    pub fn read(source: &Arc<Source>) -> Result<Self> {
        let table = document::parse(source)?;
        let base = document::entries(&table).find(|(key, ..)| key == "base").map(|(.., value)| parsed(source, value));
        match base.transpose()? {
            Some(Base::Dark) => Self::dark().overridden(source),
            _ => Self::light().overridden(source),
        }
    }

    fn overridden(mut self, source: &Arc<Source>) -> Result<Self> {
        for (key, span, value) in document::entries(&document::parse(source)?) {
            let slot = match key.as_str() {
                "base" | FORMAT_KEY => continue,
                "ramp" | "categories" => {
                    let colours =
                        document::items(value).iter().map(|item| parsed(source, item)).collect::<Result<_>>()?;
                    let colours = checked_list(colours).map_err(|error| error.at(source, value.span()))?;
                    *(if key == "ramp" { &mut self.ramp } else { &mut self.categories }) = colours;
                    continue;
                }
                "background" => &mut self.background,
                "ink" => &mut self.ink,
                "muted" => &mut self.muted,
                "rule" => &mut self.rule,
                "unreached" => &mut self.unreached,
                "light-square" => &mut self.light_square,
                "dark-square" => &mut self.dark_square,
                "wrap" => &mut self.wrap,
                "knight" => &mut self.knight,
                "knight-outline" => &mut self.knight_outline,
                _ => return Err(unknown("theme key", &key, &KEYS).at(source, span)),
            };
            *slot = parsed(source, value)?;
        }
        Ok(self)
    }

    /// With the options that override a theme, and its text made legible on whatever it now stands on.
    pub fn adjusted(mut self, background: Option<Background>, palette: Option<&Palette>) -> Self {
        match background {
            Some(Background::None) => self.see_through = true,
            Some(Background::Colour(colour)) => {
                if colour.ink() != self.background.ink() {
                    // A light theme on a dark ground takes the dark theme's greys, and the reverse.
                    let other = if colour.ink() == Colour::WHITE { Self::dark() } else { Self::light() };
                    (self.ink, self.muted, self.rule) = (other.ink, other.muted, other.rule);
                }
                self.background = colour;
            }
            None => {}
        }
        if let Some(palette) = palette {
            self.ramp = palette.ramp(self.unreached).unwrap_or(self.ramp);
            self.categories = palette.categories(self.unreached);
        }
        self.unreached = self.distinct_unreached();
        self.ink = self.ink.legible_on(self.background);
        self.muted = self.muted.legible_on(self.background);
        self
    }

    /// The theme's own, unless the ramp comes so near that a reached square could pass for unreached.
    fn distinct_unreached(&self) -> Colour {
        let shades: Vec<Colour> = (0..=32u8).map(|step| self.shade(f32::from(step) / 32.0)).collect();
        let gap = |colour: &Colour| shades.iter().map(|shade| shade.distance(*colour)).min();
        let others =
            [[128, 128, 128], [20, 22, 28], [236, 239, 243], [214, 190, 150], [150, 190, 214]].map(Colour::opaque);
        let mut candidates = std::iter::once(self.unreached).chain(others);
        candidates.find(|colour| gap(colour) > Some(APART / 8)).unwrap_or(self.unreached)
    }

    /// The ramp's colour `share` of the way along.
    pub fn shade(&self, share: f32) -> Colour {
        let place = share.clamp(0.0, 1.0) * (self.ramp.len() - 1) as f32;
        let below = place as usize;
        self.ramp[below].mixed(self.ramp[(below + 1).min(self.ramp.len() - 1)], place.fract())
    }

    /// `count` colours along the ramp, no two alike, and none like an unreached square.
    pub fn shades(&self, count: usize) -> Vec<Colour> {
        let mut shades: Vec<Colour> = Vec::with_capacity(count);
        for step in 0..count {
            let wanted = self.shade(step as f32 / (count - 1).max(1) as f32);
            let nudged = |nudge: u16| Colour::opaque([0, 1, 2].map(|i| wanted.rgb[i] ^ ((nudge >> (3 * i)) & 7) as u8));
            let is_free = |colour: &Colour| *colour != self.unreached && !shades.contains(colour);
            shades.push((0..512).map(nudged).find(is_free).unwrap_or(wanted));
        }
        shades
    }

    /// The categories, then a paler and a deeper round of them, after which colours repeat.
    pub fn category_colours(&self) -> Vec<Colour> {
        let round =
            |towards: Colour, share: f32| self.categories.iter().map(move |colour| colour.mixed(towards, share));
        let rounds = round(Colour::WHITE, 0.0).chain(round(Colour::WHITE, 0.45)).chain(round(Colour::BLACK, 0.35));
        rounds.take(MOST_COLOURS).collect()
    }

    /// The ground of a scene.
    pub fn ground(&self) -> Colour {
        self.background.with_opacity(if self.see_through { 0.0 } else { 1.0 })
    }
}

fn parsed<T: FromStr<Err = Error>>(source: &Arc<Source>, value: &Spanned<DeValue<'_>>) -> Result<T> {
    document::scalar(value).and_then(|text| text.parse()).map_err(|error| error.at(source, value.span()))
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Background {
    None,
    Colour(Colour),
}

impl FromStr for Background {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match clean(text).as_str() {
            "none" | "transparent" => Ok(Self::None),
            _ => text.parse().map(Self::Colour),
        }
    }
}

impl fmt::Display for Background {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::None => f.write_str("none"),
            Self::Colour(colour) => colour.fmt(f),
        }
    }
}
