//! As many colours as a figure needs, from a theme's ramps and categories.

use super::{DARK, LIGHT, Theme};
use crate::figure::style::palette::{DISTINCT_DISTANCE, MAX_COLOURS};
use crate::scene::Colour;

/// With more shades than this, skipping the middle of the ramp would show as a contour.
const MAX_SHADES_WITH_A_GAP: usize = 24;

/// Returns the colour that is `share` of the way along evenly spaced stops.
fn along(stops: &[Colour], share: f32) -> Colour {
    let position = share.clamp(0.0, 1.0) * (stops.len() - 1) as f32;
    let below = position as usize;
    stops[below].mixed(stops[(below + 1).min(stops.len() - 1)], position.fract())
}

impl Theme {
    fn shows_on_page(&self, colour: Colour) -> bool {
        const MIN_CONTRAST: f64 = 1.14;
        /// The page behind a transparent figure is only roughly the theme's, so squares keep further from it.
        const MIN_CONTRAST_WITH_UNKNOWN_PAGE: f64 = 1.7;
        colour.contrast(self.background)
            >= if self.is_transparent { MIN_CONTRAST_WITH_UNKNOWN_PAGE } else { MIN_CONTRAST }
    }

    /// Returns `wanted` if it shows on the page, and otherwise moves it `towards` another colour until it clearly does.
    pub(super) fn apart_from_page(&self, wanted: Colour, towards: Colour) -> Colour {
        const CLEAR_CONTRAST: f64 = 1.3;
        if self.shows_on_page(wanted) {
            return wanted;
        }
        let mut moved = (1..=50u8).map(|step| wanted.mixed(towards, f32::from(step) / 50.0));
        let is_clear =
            |colour: &Colour| self.shows_on_page(*colour) && colour.contrast(self.background) >= CLEAR_CONTRAST;
        moved.find(is_clear).unwrap_or(towards)
    }

    /// Returns the theme's colour for unreached squares, or another if a colour of its ramps could pass for that one.
    pub(super) fn distinct_unreached(&self) -> Colour {
        let shares = (0..=32u8).map(|step| f32::from(step) / 32.0);
        let shades: Vec<Colour> =
            shares.flat_map(|share| [along(&self.ramp, share), along(&self.heat, share)]).collect();
        let gap = |colour: &Colour| shades.iter().map(|shade| shade.distance(*colour)).min();
        let others =
            [[128, 128, 128], [20, 22, 28], [236, 239, 243], [214, 190, 150], [150, 190, 214]].map(Colour::opaque);
        let others = others.into_iter().filter(|&colour| self.shows_on_page(colour));
        let mut candidates = std::iter::once(self.unreached).chain(others);
        candidates.find(|colour| gap(colour) > Some(DISTINCT_DISTANCE / 8)).unwrap_or(self.unreached)
    }

    /// Returns the theme with a ramp that leaves its faint end sooner, unless the author chose it. A table's panels
    /// share a scale, and most of them would otherwise use only its palest part.
    pub fn for_table(&self) -> Self {
        const STOPS: u8 = 13;
        const SKIPPED_SHARE: f32 = 0.14;
        let strengthened = |ramp: &[Colour]| {
            let share = |stop: u8| libm::powf(f32::from(stop) / f32::from(STOPS - 1), 0.62);
            (0..STOPS).map(|stop| along(ramp, SKIPPED_SHARE + (1.0 - SKIPPED_SHARE) * share(stop))).collect()
        };
        if self.keeps_ramp_unaltered {
            return self.clone();
        }
        Self { ramp: strengthened(&self.ramp), ..self.clone() }
    }

    /// Returns the theme with the built-in `ramp` in place of `heat`, since the accent stands apart from its cool
    /// colours. Nothing changes if the author chose `heat`, or a colour for unreached squares that is like that ramp.
    pub fn with_cool_heat(&self) -> Self {
        let heat = match &self.heat {
            heat if *heat == LIGHT.heat => LIGHT.ramp.clone(),
            heat if *heat == DARK.heat => DARK.ramp.clone(),
            _ => return self.clone(),
        };
        let cool = Self { heat, ..self.clone() };
        if cool.distinct_unreached() == self.unreached { cool } else { self.clone() }
    }

    /// Returns `count` colours along the ramp.
    pub fn shades(&self, count: usize) -> Vec<Colour> {
        if count > MAX_SHADES_WITH_A_GAP { self.spread(&self.ramp, count) } else { self.shades_under_numbers(count) }
    }

    /// Returns `count` colours that skip the middle of the ramp, where numbers are hard to read in either ink.
    /// A few shades skip a wide part, and many shades skip as little as they can.
    pub fn shades_under_numbers(&self, count: usize) -> Vec<Colour> {
        const SAMPLES: u8 = 240;
        /// A number is crisp on a shade that has one of these contrasts with its ink.
        const MIN_WITH_WHITE: f64 = 4.55;
        const MIN_WITH_BLACK: f64 = 7.2;
        const RELAXED_MIN_WITH_BLACK: f64 = 6.0;
        if self.keeps_ramp_unaltered {
            return self.spread(&self.ramp, count);
        }
        let min_with_black = if count > MAX_SHADES_WITH_A_GAP { RELAXED_MIN_WITH_BLACK } else { MIN_WITH_BLACK };
        let is_crisp = |shade: &Colour| {
            shade.contrast(Colour::WHITE) >= MIN_WITH_WHITE || shade.contrast(Colour::BLACK) >= min_with_black
        };
        let kept: Vec<Colour> = (0..=SAMPLES)
            .map(|sample| along(&self.ramp, f32::from(sample) / f32::from(SAMPLES)))
            .filter(is_crisp)
            .collect();
        let picked: Vec<Colour> = (0..count).map(|step| kept[step * (kept.len() - 1) / (count - 1).max(1)]).collect();
        self.spread(&picked, count)
    }

    /// Returns `count` colours along some stops, with no two alike and none like an unreached square.
    pub fn spread(&self, stops: &[Colour], count: usize) -> Vec<Colour> {
        let mut shades: Vec<Colour> = Vec::with_capacity(count);
        for step in 0..count {
            let wanted = along(stops, step as f32 / (count - 1).max(1) as f32);
            // Flipping the low three bits of each channel gives 512 colours that look the same.
            let nudged = |nudge: u16| Colour::opaque([0, 1, 2].map(|i| wanted.rgb[i] ^ ((nudge >> (3 * i)) & 7) as u8));
            let is_unused = |colour: &Colour| *colour != self.unreached && !shades.contains(colour);
            shades.push((0..512).map(nudged).find(is_unused).unwrap_or(wanted));
        }
        shades
    }

    pub fn category_colours(&self) -> Vec<Colour> {
        self.with_variants(&self.categories)
    }

    /// Returns `colours`, then a variant of each nearer the page's colour, and then one further from it.
    ///
    /// Figures seldom use them all, so the variant least like the earlier colours always comes next.
    pub fn with_variants(&self, colours: &[Colour]) -> Vec<Colour> {
        const FAINTER: f32 = 0.55;
        const STRONGER: f32 = 0.4;
        let mut chosen = colours.to_vec();
        for (towards, share) in [(self.background, FAINTER), (self.background.ink(), STRONGER)] {
            // Each variant is kept with its distance from the nearest chosen colour.
            let mut variants: Vec<(Colour, u32)> = Vec::new();
            for colour in colours {
                let variant = colour.mixed(towards, share);
                // A variant has its original's hue, and so looks more like it than their distance says.
                let from_base = colour.distance(variant) / 2;
                variants.push((variant, chosen.iter().map(|other| other.distance(variant)).fold(from_base, u32::min)));
            }
            while chosen.len() < MAX_COLOURS
                && let Some(farthest) = (0..variants.len()).max_by_key(|&index| variants[index].1)
            {
                let (next, _) = variants.remove(farthest);
                for (variant, distance) in &mut variants {
                    *distance = next.distance(*variant).min(*distance);
                }
                chosen.push(next);
            }
        }
        chosen
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_built_in_heat_is_cooled() {
        for theme in [Theme::light(), Theme::dark()] {
            assert_ne!(theme.with_cool_heat().heat, theme.heat);
            let chosen = theme.adjusted(None, Some(&"magma".parse().unwrap()));
            assert_eq!(chosen.with_cool_heat().heat, chosen.heat);
        }
    }

    #[test]
    fn the_ten_kinds_of_a_chessboard_are_as_far_apart_as_the_categories() {
        let min_distance = |colours: &[Colour]| {
            let pairs = (0..colours.len()).flat_map(|later| (0..later).map(move |earlier| (earlier, later)));
            pairs.map(|(earlier, later)| colours[earlier].distance(colours[later])).min()
        };
        for theme in [Theme::light(), Theme::dark()] {
            assert_eq!(min_distance(&theme.category_colours()[..10]), min_distance(&theme.categories));
        }
    }
}
