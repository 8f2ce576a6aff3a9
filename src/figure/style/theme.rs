//! Themes: the two built in, and a user's file that overrides only the keys it names.

use std::fmt;
use std::str::FromStr;
use std::sync::{Arc, LazyLock};

use toml::Spanned;
use toml::de::DeValue;

use super::fonts::{Fonts, OwnFont};
use super::palette::{APART, MOST_COLOURS, Palette, checked_list};
use crate::document::{self, FORMAT_KEY};
use crate::error::{Error, Result, Source, quoted};
use crate::options::FileName;
use crate::parse::{choice, clean, unknown};
use crate::scene::Colour;

/// With more shades, a gap in the ramp would show as a contour.
const MOST_SHADES_WITH_A_GAP: usize = 24;

const KEYS: [&str; 20] = [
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
    "categories",
    "base",
    FORMAT_KEY,
];

#[derive(Debug, Clone, Default)]
pub(crate) struct Theme {
    pub background: Colour,
    /// Whether the background is left out. Its colour is then what the page is taken to be.
    pub see_through: bool,
    pub ink: Colour,
    pub muted: Colour,
    pub rule: Colour,
    pub unreached: Colour,
    pub blocked: Colour,
    pub light_square: Colour,
    pub dark_square: Colour,
    /// The one colour of the point being made.
    pub accent: Colour,
    /// The joined left and right edges, and then the top and bottom.
    pub wrap: Colour,
    pub wrap_ranks: Colour,
    pub knight: Colour,
    pub knight_outline: Colour,
    /// Evenly spaced stops, from low values to high.
    pub ramp: Vec<Colour>,
    /// The same for quantities that are no counts of moves.
    pub heat: Vec<Colour>,
    /// Whether the ramp is the author's, whose colours are used as they come.
    has_own_ramp: bool,
    pub categories: Vec<Colour>,
    pub font: OwnFont,
    pub bold_font: OwnFont,
    /// Made from the two above when the theme is adjusted.
    pub fonts: Fonts,
}

#[derive(Debug, Clone, Copy)]
enum Base {
    Light,
    Dark,
}

choice!(Base, "base theme": Light = "light", Dark = "dark");

fn built_in(text: &str) -> Theme {
    let source = Arc::new(Source { name: String::new(), text: text.to_owned() });
    Theme { has_own_ramp: false, ..Theme::default().overridden(&source).expect("the built-in themes are valid") }
}

static LIGHT: LazyLock<Theme> = LazyLock::new(|| built_in(include_str!("../../../templates/themes/light.toml")));
static DARK: LazyLock<Theme> = LazyLock::new(|| built_in(include_str!("../../../templates/themes/dark.toml")));

/// The colour `share` of the way along evenly spaced stops.
fn along(stops: &[Colour], share: f32) -> Colour {
    let place = share.clamp(0.0, 1.0) * (stops.len() - 1) as f32;
    let below = place as usize;
    stops[below].mixed(stops[(below + 1).min(stops.len() - 1)], place.fract())
}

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
        let (mut own_heat, mut own_wrap_ranks) = (None, None);
        for (key, span, value) in document::entries(&document::parse(source)?) {
            let slot = match key.as_str() {
                "base" | FORMAT_KEY => continue,
                "ramp" | "heat" | "categories" => {
                    let colours =
                        document::items(value).iter().map(|item| parsed(source, item)).collect::<Result<_>>()?;
                    let colours = checked_list(colours).map_err(|error| error.at(source, value.span()))?;
                    match key.as_str() {
                        "categories" => self.categories = colours,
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
                // Alone, it colours all the joined edges.
                "wrap" => {
                    self.wrap_ranks = parsed(source, value)?;
                    &mut self.wrap
                }
                "background" => &mut self.background,
                "ink" => &mut self.ink,
                "muted" => &mut self.muted,
                "rule" => &mut self.rule,
                "unreached" => &mut self.unreached,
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

    pub fn with_ramp(&self, ramp: Vec<Colour>) -> Self {
        Self { ramp, has_own_ramp: true, ..self.clone() }
    }

    /// A ramp serves for heat too, unless that is given as well.
    fn set_ramp(&mut self, ramp: Vec<Colour>) {
        (self.heat, self.ramp, self.has_own_ramp) = (ramp.clone(), ramp, true);
    }

    /// The library reads no file, so a program must hand over the fonts that its theme names.
    pub fn check_fonts(&self) -> Result<()> {
        for (font, method) in [(&self.font, "font"), (&self.bold_font, "bold_font")] {
            if let (Some(name), None) = (&font.name, &font.face) {
                let error = Error::input(format!("the theme names the font {}, which was not given", quoted(name)));
                return Err(error.with_hint(format!("pass its bytes to `Look::{method}`")));
            }
        }
        Ok(())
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
            if let Some(ramp) = palette.ramp(self.unreached) {
                self.set_ramp(ramp);
            }
            self.categories = palette.categories(self.unreached);
        }
        self.unreached = self.distinct_unreached();
        self.ink = self.ink.legible_on(self.background);
        self.muted = self.muted.legible_on(self.background);
        self.accent = self.accent.legible_on(self.background);
        self.fonts = Fonts::new(self.font.face.as_ref(), self.bold_font.face.as_ref());
        self
    }

    /// The theme's own, unless the ramp comes so near that a reached square could pass for unreached.
    fn distinct_unreached(&self) -> Colour {
        let shares = (0..=32u8).map(|step| f32::from(step) / 32.0);
        let shades: Vec<Colour> =
            shares.flat_map(|share| [along(&self.ramp, share), along(&self.heat, share)]).collect();
        let gap = |colour: &Colour| shades.iter().map(|shade| shade.distance(*colour)).min();
        let others =
            [[128, 128, 128], [20, 22, 28], [236, 239, 243], [214, 190, 150], [150, 190, 214]].map(Colour::opaque);
        let mut candidates = std::iter::once(self.unreached).chain(others);
        candidates.find(|colour| gap(colour) > Some(APART / 8)).unwrap_or(self.unreached)
    }

    /// `count` colours along the ramp.
    pub fn shades(&self, count: usize) -> Vec<Colour> {
        if count > MOST_SHADES_WITH_A_GAP { self.spread(&self.ramp, count) } else { self.shades_under_numbers(count) }
    }

    /// Numbers are murky on the middle of a ramp, in either ink, so these step over it: a few widely, and many just.
    pub fn shades_under_numbers(&self, count: usize) -> Vec<Colour> {
        const SAMPLES: u8 = 240;
        /// The contrasts at which a number is crisp.
        const UNDER_WHITE: f64 = 4.55;
        const UNDER_BLACK: f64 = 7.2;
        const JUST_UNDER_BLACK: f64 = 6.0;
        if self.has_own_ramp {
            return self.spread(&self.ramp, count);
        }
        let under_black = if count > MOST_SHADES_WITH_A_GAP { JUST_UNDER_BLACK } else { UNDER_BLACK };
        let is_crisp = |shade: &Colour| {
            shade.contrast(Colour::WHITE) >= UNDER_WHITE || shade.contrast(Colour::BLACK) >= under_black
        };
        let kept: Vec<Colour> = (0..=SAMPLES)
            .map(|sample| along(&self.ramp, f32::from(sample) / f32::from(SAMPLES)))
            .filter(is_crisp)
            .collect();
        let picked: Vec<Colour> = (0..count).map(|step| kept[step * (kept.len() - 1) / (count - 1).max(1)]).collect();
        self.spread(&picked, count)
    }

    /// This theme, for a figure whose point is the squares that are missed. An author's colour for them stays.
    pub fn stressing_unreached(&self) -> Self {
        let is_ours = [&*LIGHT, &*DARK].iter().any(|theme| theme.unreached == self.unreached) && !self.has_own_ramp;
        Self { unreached: if is_ours { self.tint(self.accent) } else { self.unreached }, ..self.clone() }
    }

    /// `count` colours along some stops, no two alike, and none like an unreached square.
    pub fn spread(&self, stops: &[Colour], count: usize) -> Vec<Colour> {
        let mut shades: Vec<Colour> = Vec::with_capacity(count);
        for step in 0..count {
            let wanted = along(stops, step as f32 / (count - 1).max(1) as f32);
            let nudged = |nudge: u16| Colour::opaque([0, 1, 2].map(|i| wanted.rgb[i] ^ ((nudge >> (3 * i)) & 7) as u8));
            let is_free = |colour: &Colour| *colour != self.unreached && !shades.contains(colour);
            shades.push((0..512).map(nudged).find(is_free).unwrap_or(wanted));
        }
        shades
    }

    /// The categories and their variants, after which colours repeat.
    pub fn category_colours(&self) -> Vec<Colour> {
        self.with_variants(&self.categories)
    }

    /// Some colours, then a round of them nearer the page's colour, and then one further from it.
    ///
    /// A round is seldom used up, so its next colour is always the one least like those before it.
    pub fn with_variants(&self, colours: &[Colour]) -> Vec<Colour> {
        const FAINTER: f32 = 0.55;
        const STRONGER: f32 = 0.4;
        let mut taken = colours.to_vec();
        for (towards, share) in [(self.background, FAINTER), (self.background.ink(), STRONGER)] {
            // Each with its distance from the nearest that is taken.
            let mut round: Vec<(Colour, u32)> = Vec::new();
            for colour in colours {
                let variant = colour.mixed(towards, share);
                // It shares its own colour's hue, and so looks more like that than their distance says.
                let from_own = colour.distance(variant) / 2;
                round.push((variant, taken.iter().map(|other| other.distance(variant)).fold(from_own, u32::min)));
            }
            while taken.len() < MOST_COLOURS
                && let Some(farthest) = (0..round.len()).max_by_key(|&place| round[place].1)
            {
                let (next, _) = round.remove(farthest);
                for (variant, distance) in &mut round {
                    *distance = next.distance(*variant).min(*distance);
                }
                taken.push(next);
            }
        }
        taken
    }

    /// The colour of text on `ground`: the theme's own ink or paper where one is legible, else black or white.
    pub fn ink_on(&self, ground: Colour) -> Colour {
        let best =
            if self.ink.contrast(ground) > self.background.contrast(ground) { self.ink } else { self.background };
        if best.legible_on(ground) == best { best } else { ground.ink() }
    }

    /// The dark square and the light one, each further from the page's colour.
    pub fn deepened_chequer(&self) -> [Colour; 2] {
        const SHARE: f32 = 0.09;
        [self.dark_square, self.light_square].map(|square| square.mixed(self.muted, SHARE))
    }

    /// `colour`, faded most of the way into the page.
    pub fn tint(&self, colour: Colour) -> Colour {
        self.background.mixed(colour, 0.14)
    }

    /// The ground of a scene, and of cells that are left as paper.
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_ten_kinds_of_a_chessboard_are_as_far_apart_as_the_categories() {
        let least_distance = |colours: &[Colour]| {
            let pairs = (0..colours.len()).flat_map(|later| (0..later).map(move |earlier| (earlier, later)));
            pairs.map(|(earlier, later)| colours[earlier].distance(colours[later])).min()
        };
        for theme in [Theme::light(), Theme::dark()] {
            assert_eq!(least_distance(&theme.category_colours()[..10]), least_distance(&theme.categories));
        }
    }
}
