//! The colours of a tour's page, and the words by which its sentences name them.

use crate::figure::style::{Style, Theme};
use crate::scene::{Colour, Mark, Outline, Point};

/// Returns the colour of whatever stands against the accent.
pub(super) fn cool(theme: &Theme) -> Colour {
    theme.category_colours()[0]
}

/// Returns the colour of lines that only give the context.
pub(super) fn quiet(theme: &Theme) -> Colour {
    theme.dark_square.mixed(theme.muted, 0.36)
}

/// Returns the colour of the squares that a proof marks.
pub(super) fn warm(theme: &Theme, is_bare: bool) -> Colour {
    let categories = theme.category_colours();
    if is_bare { categories[3 % categories.len()] } else { theme.accent }
}

/// Returns adjectives for the squares in the warm colour and in the cool one. Where a theme gives both one hue, or the
/// warm one is grey, they are named by what is drawn on them.
pub(super) fn names(theme: &Theme, is_bare: bool) -> [&'static str; 2] {
    let [warm, cool] = [warm(theme, is_bare), cool(theme)].map(hue_name);
    if warm == cool || warm == "grey" { ["dotted", "ringed"] } else { [warm, cool] }
}

fn hue_name(colour: Colour) -> &'static str {
    const MIN_CHROMA: f32 = 24.0;
    let [red, green, blue] = colour.rgb.map(f32::from);
    // On a wheel with red at 0°, green at 120° and blue at 240°, this point's angle is the hue and its length the
    // chroma.
    let (x, y) = (red - (green + blue) / 2.0, (green - blue) * 0.75_f32.sqrt());
    if Point::new(x, y).length() < MIN_CHROMA {
        return "grey";
    }
    match libm::atan2f(y, x).to_degrees().rem_euclid(360.0) as u32 {
        10..40 => "orange",
        40..70 => "yellow",
        70..175 => "green",
        175..255 => "blue",
        255..310 => "purple",
        310..345 => "pink",
        _ => "red",
    }
}

/// Draws the sign of something that cannot be done: a cross on a disc of the accent colour.
pub(super) fn refusal(style: Style<'_>, centre: Point, radius: f32) -> Vec<Mark<'static>> {
    let theme = style.theme;
    vec![
        Mark::disc(centre, radius * 1.15, theme.background),
        Mark::disc(centre, radius, theme.accent),
        Mark::stroked(Outline::cross(radius * 0.38), centre, radius * 0.24, theme.background),
    ]
}

pub(super) fn cross(style: Style<'_>, centre: Point, half_side: f32) -> Mark<'static> {
    let width = (half_side * 0.45).clamp(style.unit, 2.0 * style.unit);
    Mark::stroked(Outline::cross(half_side), centre, width, style.theme.accent)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn squares_are_named_by_the_colours_of_the_theme() {
        let with_accent = |rgb| {
            let mut theme = Theme::light();
            theme.accent = Colour::opaque(rgb);
            theme
        };
        assert_eq!(names(&Theme::light(), false), ["orange", "blue"]);
        assert_eq!(names(&Theme::dark(), false), ["orange", "blue"]);
        assert_eq!(names(&with_accent([0, 128, 0]), false), ["green", "blue"]);
        assert_eq!(names(&with_accent([0, 0, 255]), false), ["dotted", "ringed"]);
    }
}
