//! An sRGB colour, and what can be read on it.

use std::fmt;
use std::str::FromStr;
use std::sync::LazyLock;

use crate::error::{Error, Result, quoted};
use crate::text::parse::clean;

/// An sRGB colour whose alpha is straight, not premultiplied.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Colour {
    pub rgb: [u8; 3],
    pub alpha: u8,
}

/// WCAG asks for at least this contrast in text.
const MIN_TEXT_CONTRAST: f64 = 4.5;

impl Colour {
    pub const BLACK: Self = Self::opaque([0, 0, 0]);
    pub const WHITE: Self = Self::opaque([255, 255, 255]);

    pub const fn opaque(rgb: [u8; 3]) -> Self {
        Self { rgb, alpha: u8::MAX }
    }

    pub fn with_opacity(self, opacity: f32) -> Self {
        Self { alpha: (opacity * 255.0).round() as u8, ..self }
    }

    pub fn is_clear(self) -> bool {
        self.alpha == 0
    }

    /// Returns the opaque colour that lies `share` of the way to `other`.
    pub fn mixed(self, other: Self, share: f32) -> Self {
        let channel = |i: usize| {
            let mixed = f32::from(self.rgb[i]) * (1.0 - share) + f32::from(other.rgb[i]) * share;
            mixed.round() as u8
        };
        Self::opaque([0, 1, 2].map(channel))
    }

    /// Returns WCAG's relative luminance, from 0 to 1.
    fn luminance(self) -> f64 {
        /// The conversion is tabulated, since choosing one scale's shades takes thousands of luminances.
        static LINEAR: LazyLock<[f64; 256]> = LazyLock::new(|| {
            std::array::from_fn(|channel| {
                let encoded = channel as f64 / 255.0;
                if encoded <= 0.04045 { encoded / 12.92 } else { libm::pow((encoded + 0.055) / 1.055, 2.4) }
            })
        });
        let [red, green, blue] = self.rgb.map(|channel| LINEAR[usize::from(channel)]);
        0.2126 * red + 0.7152 * green + 0.0722 * blue
    }

    /// Returns WCAG's contrast ratio, from 1 to 21.
    pub fn contrast(self, other: Self) -> f64 {
        let [a, b] = [self, other].map(|colour| colour.luminance() + 0.05);
        a.max(b) / a.min(b)
    }

    /// Returns black or white, whichever reads better on this colour. It is always legible.
    pub fn ink(self) -> Self {
        if self.contrast(Self::BLACK) > self.contrast(Self::WHITE) { Self::BLACK } else { Self::WHITE }
    }

    pub fn is_dark(self) -> bool {
        self.ink() == Self::WHITE
    }

    /// Moves this colour towards black or white until it is legible on `background`.
    pub fn legible_on(self, background: Self) -> Self {
        let mut candidates = (0..10u8).map(|tenths| self.mixed(background.ink(), f32::from(tenths) / 10.0));
        candidates.find(|colour| colour.contrast(background) >= MIN_TEXT_CONTRAST).unwrap_or(background.ink())
    }

    /// Returns a squared distance that weighs the channels roughly as the eye does.
    pub fn distance(self, other: Self) -> u32 {
        let squared = |i: usize| u32::from(self.rgb[i].abs_diff(other.rgb[i])).pow(2);
        3 * squared(0) + 4 * squared(1) + 2 * squared(2)
    }
}

impl FromStr for Colour {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let refusal = |fault: &str| {
            Error::input(format!("{} is {fault}", quoted(text))).with_hint("write a colour like #1d3557 or navy")
        };
        let cleaned = clean(text);
        let parsed = if cleaned.is_ascii() { csscolorparser::parse(&cleaned).ok() } else { None };
        let [red, green, blue, alpha] = parsed.ok_or_else(|| refusal("not a colour"))?.to_rgba8();
        if alpha != u8::MAX {
            return Err(refusal("not opaque"));
        }
        Ok(Self::opaque([red, green, blue]))
    }
}

/// Writes `#rrggbb`, without the alpha.
impl fmt::Display for Colour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [red, green, blue] = self.rgb;
        write!(f, "#{red:02x}{green:02x}{blue:02x}")
    }
}
