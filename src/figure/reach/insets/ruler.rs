//! Leaps laid end to end under the distance to the goal, which they fall short of.

use crate::analysis::facts::reach::Shortfall;
use crate::figure::layout::{DiagramShape, Picture};
use crate::figure::style::{Size, Style, sizes};
use crate::scene::{Align, Mark, Point, Rect};
use crate::text::prose::grouped;

const BAR: Size = Size(20.0);
const BETWEEN_BARS: Size = Size(4.0);
const MIN_WIDTH: Size = Size(240.0);

/// `goal` is written on the bar of the whole distance.
pub(super) fn falling_short<'a>(shortfall: Shortfall, goal: String) -> Picture<'a> {
    let shape = DiagramShape::Fixed { min_width: MIN_WIDTH, height: Size(2.0 * BAR.0 + BETWEEN_BARS.0) };
    Picture::diagram(shape, move |style, area| marks(style, area, shortfall, &goal))
}

fn marks(style: Style<'_>, area: Rect, shortfall: Shortfall, goal: &str) -> Vec<Mark<'static>> {
    let (theme, height) = (style.theme, style.pixels(BAR));
    let font = style.semibold(sizes::SMALL);
    let missing = format!("{} short", grouped(shortfall.distance - shortfall.greatest_gain()));
    let gap = style.pixels(sizes::AFTER_SYMBOL);
    let length = (area.width() - font.width(&missing) - gap).floor();
    let x_of = |squares: u64| area.left + (length * squares as f32 / shortfall.distance as f32).round();
    let lower_bar = |left: f32, right: f32| Rect { left, top: area.bottom - height, right, bottom: area.bottom };
    let labelled = |bar: Rect, text: &str, fill| {
        let fits = font.width(text) + gap <= bar.width();
        let label = fits.then(|| font.text(text, bar.centre(), Align::Centre, theme.ink_on(fill)).into());
        std::iter::once(Mark::SolidRect(bar, fill)).chain(label)
    };

    let mut marks: Vec<_> = labelled(Rect::new(area.left, area.top, length, height), goal, theme.dark_square).collect();
    let end = x_of(shortfall.greatest_gain());
    let (gain, divider) = (grouped(shortfall.gain_per_leap), style.pixels(sizes::LINE));
    if x_of(shortfall.gain_per_leap) - area.left >= font.width(&gain) + gap + divider {
        for leap in 0..shortfall.leaps {
            let [left, right] = [leap, leap + 1].map(|leaps| x_of(leaps * shortfall.gain_per_leap));
            marks.extend(labelled(lower_bar(left, right - divider), &gain, theme.muted));
        }
    } else {
        let product = format!("{} × {gain}", grouped(shortfall.leaps));
        marks.extend(labelled(lower_bar(area.left, end - divider), &product, theme.muted));
    }
    let rest = lower_bar(end.min(area.left + length - divider), area.left + length);
    let anchor = Point::new(rest.right + gap, rest.centre().y);
    marks.extend([Mark::SolidRect(rest, theme.tint(theme.accent)), Mark::frame(rest, 1.0, theme.accent)]);
    marks.push(font.text(missing, anchor, Align::Left, theme.accent.legible_on(theme.background)).into());
    marks
}
