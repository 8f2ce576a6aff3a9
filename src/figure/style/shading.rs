//! The colours of a field's values, on the kind of scale that they call for, and their legend.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::scale::{BLANK, Scale};
use super::theme::Theme;
use crate::analysis::fields::{Field, FieldQuery};
use crate::analysis::obstacles::Obstacle;
use crate::chess::Case;
use crate::figure::layout::captions::{parity_in_words, remainders_in_words};
use crate::figure::layout::legend::{Legend, Symbol};
use crate::scene::Colour;
use crate::words::rounded;

/// Values that span more than this factor are shown on a log scale.
const WIDEST_LINEAR: f64 = 50.0;

/// What a square's value amounts to.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Reading {
    OnTheScale,
    /// Undefined, or a chance or count of 0, which would squeeze the scale.
    Nothing,
    /// Visits or steps without end, which are the opposite of none.
    Endless,
    /// The start's own hitting time, or the board amid its exits.
    Aside,
}

impl Reading {
    fn of(field: Field, value: f64) -> Self {
        match field {
            Field::Visits | Field::Lifetime if value.is_nan() => Self::Endless,
            Field::Exits if value.is_nan() => Self::Aside,
            Field::Hitting if value == 0.0 => Self::Aside,
            _ if value > 0.0 || field.is_whole() => Self::OnTheScale,
            _ => Self::Nothing,
        }
    }
}

#[derive(Clone)]
pub(crate) struct Shading {
    /// The scale's, and then those of endless values and of values set aside.
    pub colours: Arc<[Colour]>,
    field: Field,
    scale: Scale,
    /// Smaller values would take most of the ramp, so they share its end.
    noise: f64,
}

impl Shading {
    /// `values` are those of every panel and frame.
    pub fn new(
        theme: &Theme,
        cases: &[Case],
        query: FieldQuery,
        values: impl Iterator<Item = f64> + Clone,
    ) -> (Self, Legend) {
        let field = query.field;
        let read_as = |wanted: Reading| values.clone().filter(move |&value| Reading::of(field, value) == wanted);
        let (low, high) = read_as(Reading::OnTheScale)
            .fold((f64::INFINITY, 0.0), |(low, high): (f64, f64), value| (low.min(value), high.max(value)));
        let noise = if field.is_solved() { high * 1e-8 } else { 0.0 };
        let (scale, mut legend) = match field {
            _ if low > high => (Scale::whole(theme, 0, 1), Legend::default()),
            _ if field.is_whole() && field != Field::Moves => categories(theme, cases, field, values.clone()),
            _ => ramp(theme, field, low.max(noise), high),
        };
        let endless = theme.wrap.mixed(theme.background, 0.45);
        if read_as(Reading::Endless).next().is_some() {
            legend.add(Symbol::Swatch(endless), "infinite: the walk never falls");
        }
        if read_as(Reading::Nothing).next().is_some() {
            legend.add(Symbol::Swatch(theme.unreached), nothing_in_words(query, low));
        }
        let colours = scale.colours.iter().copied().chain([endless, theme.background]).collect();
        (Self { colours, field, scale, noise }, legend)
    }

    pub fn index(&self, value: f64) -> u8 {
        match Reading::of(self.field, value) {
            Reading::OnTheScale => self.scale.index(value),
            Reading::Nothing => BLANK,
            Reading::Endless => self.colours.len() as u8 - 2,
            Reading::Aside => self.colours.len() as u8 - 1,
        }
    }

    pub fn colour(&self, value: f64) -> Colour {
        self.colours[usize::from(self.index(value))]
    }

    /// What stands in a square, if anything does.
    pub fn label(&self, value: f64) -> Option<String> {
        Some(match (Reading::of(self.field, value), value) {
            (Reading::Endless, _) => "∞".to_owned(),
            (Reading::Aside, 0.0) => "0".to_owned(),
            (Reading::Nothing | Reading::Aside, _) => return None,
            _ if self.field == Field::Obstacles => return None,
            _ if self.field.is_whole() => value.to_string(),
            _ if value < self.noise => "≈0".to_owned(),
            (_, ..1e-4) => format!("{value:.0e}"),
            (_, ..1e-3) => format!("{value:.4}"),
            (_, ..0.1) => rounded(value, 2),
            _ => rounded(value, 3),
        })
    }
}

fn categories(theme: &Theme, cases: &[Case], field: Field, values: impl Iterator<Item = f64>) -> (Scale, Legend) {
    let mut present = BTreeSet::new();
    values.for_each(|value| _ = present.insert(value as u64));
    let present = Vec::from_iter(present);
    let scale = if field == Field::Obstacles {
        Scale::obstacles(theme)
    } else {
        Scale::categories(theme, theme.category_colours())
    };
    let legend = match field {
        Field::Parity => scale.key(&present, "", parity_in_words),
        Field::Classes => scale.key(&present, "classes", |value| format!("class {value}")),
        Field::Orbits => scale.key(&present, "orbits", |value| format!("orbit {value}")),
        Field::Congruence => scale.key(&present, "pairs", |value| remainders_in_words(cases, value)),
        _ => scale.key(&present, "", |value| obstacle_in_words(value).to_owned()),
    };
    (scale, legend)
}

fn ramp(theme: &Theme, field: Field, low: f64, high: f64) -> (Scale, Legend) {
    let scale = match field {
        Field::Moves => Scale::whole(theme, low as u64, (high - low) as u64 + 1),
        Field::Occupancy | Field::Visits | Field::Exits | Field::Survival if high > low * WIDEST_LINEAR => {
            // The fringe of a spreading walk would otherwise take most of the ramp.
            Scale::logarithmic(theme, low.max(high * 1e-12), high)
        }
        _ => Scale::linear(theme, low, high),
    };
    let legend = scale.bar(match field {
        Field::Moves => "moves",
        Field::Visits => "visits",
        Field::Stationary => "share of the time",
        Field::Lifetime | Field::Return | Field::Hitting => "steps",
        _ => "chance",
    });
    (scale, legend)
}

fn obstacle_in_words(value: u64) -> &'static str {
    match value.checked_sub(1).map(|place| Obstacle::ALL[place as usize]) {
        None => "reached",
        Some(Obstacle::CommonFactor) => "common factor: every leap skips over it",
        Some(Obstacle::Parity) => "parity: no sum of moves lands on it",
        Some(Obstacle::Cramped) => "cramped: the edges are in the way",
    }
}

/// `low` is the least value that is not nothing.
fn nothing_in_words(query: FieldQuery, low: f64) -> String {
    // No knight has so many moves that a shorter walk's chances underflow.
    let underflow = if query.steps > 130 { ", or a chance below 1e-308" } else { "" };
    let faded = if low < 1e-290 { ", or below 1e-308" } else { "" };
    match query.field {
        Field::Survival => format!("no chance{underflow}"),
        Field::Occupancy => format!("cannot be there{underflow}"),
        Field::Exits => format!("never the end of a walk{faded}"),
        _ => format!("unreached{faded}"),
    }
}
