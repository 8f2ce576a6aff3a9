//! The theme's ramps, made strong enough throughout for thin lines and specks.

use crate::figure::layout::{End, Ramp, ScaleKey};
use crate::figure::style::{Scale, Theme};
use crate::scene::Colour;
use crate::text::prose::grouped;

/// A ramp is blended from this many colours, its stops. They have nothing to do with the stops of a route.
const STOPS: usize = 7;

/// Returns a scale for `count` whole numbers from `low`, without the faint colours that tiny squares would lose.
pub(crate) fn for_tiny_squares(theme: &Theme, low: u64, count: u64) -> Scale {
    const FAINT_STOPS: usize = 2;
    let ramp = theme.shades(STOPS).split_off(FAINT_STOPS);
    Scale::whole(&theme.with_unaltered_ramp(ramp), low, count)
}

/// Returns a scale with a colour for the start and for each of `moves` moves.
pub(crate) fn for_moves(theme: &Theme, moves: usize) -> Scale {
    // Crossing leaps need many hues, so on a light board whose theme has two ramps, time runs from one into the other.
    let heat = theme.spread(&theme.heat, STOPS);
    let cold = theme.spread(&theme.ramp, STOPS);
    let is_light = !theme.dark_square.is_dark();
    let stops = if is_light && heat != cold { vec![heat[0], heat[4], heat[5], cold[4], cold[6]] } else { heat };
    let ramp = stops.into_iter().map(|shade| strengthened(theme, shade)).collect();
    Scale::whole(&theme.with_unaltered_ramp(ramp), 0, moves as u64 + 1)
}

/// Returns the key to a scale from [`for_moves`].
pub(crate) fn key(title: &str, time_scale: &Scale, moves: usize) -> ScaleKey {
    let ends = [0, moves].map(|step| End { value: grouped(step as u64), place: None });
    let mut ticks = time_scale.ticks(1.0);
    ticks.retain(|(_, label)| ends.iter().all(|end| end.value != *label));
    ScaleKey::Ramp(Ramp { title: title.to_owned(), colours: time_scale.ramp(), ticks, ends })
}

/// Returns the key for routes of different lengths, each of which runs through all the colours.
pub(crate) fn first_to_last(title: &str, time_scale: &Scale) -> ScaleKey {
    let ends = ["first", "last"].map(|word| End { value: String::new(), place: Some(word.to_owned()) });
    ScaleKey::Ramp(Ramp { title: title.to_owned(), colours: time_scale.ramp(), ticks: Vec::new(), ends })
}

/// Returns the colour to put under text. The page's ink is hard to read on a middling colour, so such a colour is moved
/// further from the page's, until text in the page's own colour is legible on it.
pub(crate) fn under_text(theme: &Theme, colour: Colour) -> Colour {
    /// A colour nearer to the page's than this is left alone, since the page's ink reads well on it.
    const MIN_MIDDLING_CONTRAST: f64 = 3.8;
    let page = theme.background;
    if colour.contrast(page) < MIN_MIDDLING_CONTRAST {
        return colour;
    }
    // The steps are small, so that no stop of a route ends up darker than the stops after it.
    let mut deeper = (0..=100u8).map(|hundredths| colour.mixed(page.ink(), f32::from(hundredths) / 100.0));
    deeper.find(|&deeper| deeper.legible_on(page) == deeper).unwrap_or(colour)
}

/// Deepens a colour until it shows on the board. Raising its channels to a power greys it less than adding black.
fn strengthened(theme: &Theme, colour: Colour) -> Colour {
    /// On a light board the palest colour gets the first contrast, and deeper ones come near the second.
    const CONTRAST_ON_LIGHT: [f64; 2] = [1.45, 5.4];
    const CONTRAST_ON_DARK: f64 = 3.0;
    const POWER_STEP: f32 = 0.05;
    const STEPS: u8 = 200;
    let is_dark = theme.dark_square.is_dark();
    let [palest, deepest] = CONTRAST_ON_LIGHT;
    let min_contrast =
        if is_dark { CONTRAST_ON_DARK } else { deepest - (deepest - palest) / colour.contrast(theme.dark_square) };
    let mirrored = |level: u8| if is_dark { u8::MAX - level } else { level };
    let raised = |step: u8| {
        let power = 1.0 + POWER_STEP * f32::from(step);
        let raise = |level: u8| (libm::powf(f32::from(level) / 255.0, power) * 255.0).round() as u8;
        Colour::opaque(colour.rgb.map(|level| mirrored(raise(mirrored(level)))))
    };
    let shows = |colour: &Colour| {
        [theme.light_square, theme.dark_square].iter().all(|&square| colour.contrast(square) >= min_contrast)
    };
    (0..STEPS).map(raised).find(shows).unwrap_or(raised(STEPS))
}
