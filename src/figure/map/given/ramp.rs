//! The author's numbers on a ramp, which diverges from zero if they have both signs.

use std::sync::Arc;

use super::numerals::Numerals;
use super::{Shown, Subject, with_capital};
use crate::analysis::facts::given::GivenFacts;
use crate::analysis::facts::squares::Squares;
use crate::figure::layout::{End, Key, Ramp, ScaleKey, Symbol};
use crate::figure::phrases::Whereabouts;
use crate::figure::style::scale::{multiples, round_step};
use crate::text::prose::Digits;

/// The count is odd, so that a diverging ramp has a shade for zero.
const SHADES: usize = 141;

pub(super) fn shown<'a>(subject: Subject<'a>, facts: &GivenFacts, is_in_percent: bool, digits: Digits) -> Shown<'a> {
    let Subject { look, case, name, grid } = subject;
    let GivenFacts { low, high, .. } = *facts;
    let theme = &look.theme;
    // Equal distances from zero get equally strong colours, so one end of a diverging ramp may go unused.
    let (stops, first, last) = if low < 0.0 && high > 0.0 {
        (&theme.diverging, low.min(-high), high.max(-low))
    } else {
        (&theme.heat, low, high)
    };
    let shades = theme.spread(stops, SHADES);
    let shade = move |value: f64| {
        let share = if last > first { (value - first) / (last - first) } else { 0.5 };
        ((share * SHADES as f64) as usize).min(SHADES - 1)
    };

    let numerals = Numerals::new(grid, facts, is_in_percent, digits);
    let end = |value: f64, squares: &Squares| {
        let place = Whereabouts::of(squares, case.board(), &look.naming(case));
        let exact_place = if place.is_exact() { format!(" {}", place.with_preposition()) } else { String::new() };
        let value = numerals.in_words(value);
        (format!("{value}{exact_place}"), End { value, place: Some(place.with_preposition()) })
    };
    let [(from, low_end), (to, high_end)] = [end(low, &facts.lowest), end(high, &facts.highest)];

    let mut key = Key::default();
    let title = if low == high {
        key.add(Symbol::swatch(shades[shade(low)]), &low_end.value);
        let value = low_end.value;
        subject.heading().map_or_else(|| format!("Every value is {value}"), |name| format!("{name}: always {value}"))
    } else {
        let are_whole = !is_in_percent && grid.values().iter().all(|value| value.is_nan() || value.fract() == 0.0);
        let step = round_step(high - low, 6.0).max(if are_whole { 1.0 } else { 0.0 });
        let tick = |value: f64| (((value - low) / (high - low)) as f32, numerals.tick(value, step));
        key.scale = Some(ScaleKey::Ramp(Ramp {
            title: with_capital(if name.is_empty() { "value" } else { name }),
            colours: shades[shade(low)..=shade(high)].to_vec(),
            ticks: multiples(step, low, high).map(tick).collect(),
            ends: [low_end, high_end],
        }));
        let opening = subject.heading().map_or("The values run".to_owned(), |name| name + ",");
        format!("{opening} from {from} to {to}")
    };
    Shown {
        colours: std::iter::once(theme.unreached).chain(shades).collect(),
        colour_index: Arc::new(move |value| shade(value) as u8 + 1),
        label: Box::new(move |value| numerals.label(value)),
        key,
        title,
    }
}
