//! The author's own numbers or words on a board. Nothing here speaks of a knight.

mod categories;
mod numerals;
mod ramp;

use std::sync::Arc;

use crate::analysis::facts::given::GivenFacts;
use crate::chess::{Case, Grid};
use crate::error::quoted;
use crate::figure::layout::{
    BoardBody, CellNeeds, Drawing, Entry, FigureSpec, Headings, Key, Panel, Symbol, View, renamed,
};
use crate::figure::phrases::{board_noun, part_of};
use crate::figure::style::{BLANK, Labels, ResolvedLook, Style, sizes};
use crate::options::given_values::{Values, ValuesKind};
use crate::scene::{Colour, Mark};
use crate::text::prose::{Digits, capitalised, counted};

/// A board with more squares than this is unlikely to show labels, so only a sample of them is measured.
const MAX_MEASURED_LABELS: usize = 40_000;

/// How numbers or words are shown.
struct Shown<'a> {
    /// The colour of a square without a value comes first.
    colours: Vec<Colour>,
    colour_index: Arc<dyn Fn(f64) -> u8 + Send + Sync + 'a>,
    label: Box<dyn Fn(f64) -> String + Send + Sync + 'a>,
    key: Key,
    title: String,
}

/// What the two kinds of values have in common.
#[derive(Clone, Copy)]
struct Subject<'a> {
    look: &'a ResolvedLook,
    case: &'a Case,
    name: &'a str,
    grid: &'a Grid<f64>,
}

impl Subject<'_> {
    /// Returns the values' name as it opens the title.
    fn heading(self) -> Option<String> {
        Some(with_capital(renamed(self.look, self.name))).filter(|name| !name.is_empty())
    }
}

/// A name with capitals of its own, like `pH`, keeps just those.
fn with_capital(name: &str) -> String {
    if name.contains(char::is_uppercase) { name.to_owned() } else { capitalised(name) }
}

/// `grid` holds `values` on the case's board, with NaN where there is none.
pub(crate) fn spec<'a>(
    look: &'a ResolvedLook,
    case: &'a Case,
    values: &'a Values,
    grid: &'a Grid<f64>,
    digits: Digits,
) -> FigureSpec<'a> {
    let subject = Subject { look, case, name: values.name(), grid };
    let facts = GivenFacts::new(case, grid);
    let Shown { colours, colour_index, label, mut key, title } = match values.kind() {
        ValuesKind::Words(words) => categories::shown(subject, &facts, words),
        kind => ramp::shown(subject, &facts, *kind == ValuesKind::Percentages, digits),
    };
    if facts.empty > 0 {
        let swatch = Symbol::swatch(colours[usize::from(BLANK)]);
        key.entries.push(Entry::new(swatch, "no value").with_detail(counted(facts.empty, "square")));
    }
    let headings = Headings { title, subtitle: subtitle(case, &facts), ..Headings::default() };
    let widest = widest_label(subject, &facts, &label);
    let panel = Panel::of_case(case, BoardBody::of(look, case, CellNeeds::holding(look, &widest)), String::new());

    let draw = move |view: &View<'a>| {
        let colour_index = Arc::clone(&colour_index);
        let index = move |value: f64| if value.is_nan() { BLANK } else { colour_index(value) };
        let mut labels = Vec::new();
        if let Some(font) = view.label_font(&widest) {
            let filled =
                view.shown_squares().map(|square| (square, grid.at(square))).filter(|(_, value)| !value.is_nan());
            let fill = |value: f64| colours[usize::from(index(value))];
            labels.extend(filled.map(|(square, &value)| view.label(square, &label(value), font, fill(value))));
        }
        let cells = view.cells(&colours, move |y, row| {
            row.iter_mut().zip(grid.row(y)).for_each(|(entry, &value)| *entry = index(value));
        });
        vec![Mark::Group(None, std::iter::once(cells).chain(labels).collect())]
    };
    FigureSpec::with_fixed_words(look, vec![panel], (headings, key), move |placement| {
        Drawing::Still(draw(&placement.views[0]))
    })
    .with_warnings(Vec::from_iter(missing_glyphs(look, values)))
}

fn subtitle(case: &Case, facts: &GivenFacts) -> String {
    let squares = match facts.empty {
        0 => "each square".to_owned(),
        empty => part_of(facts.filled, facts.filled + empty, "square"),
    };
    format!("A value for {squares} of the {}", board_noun(case))
}

fn widest_label(Subject { look, grid, .. }: Subject<'_>, facts: &GivenFacts, label: impl Fn(f64) -> String) -> String {
    if look.labels == Labels::Off {
        return "0".to_owned();
    }
    let font = Style::new(look).semibold(sizes::MIN_NUMBER);
    // An odd stride meets squares of both colours.
    let stride = facts.filled as usize / MAX_MEASURED_LABELS * 2 + 1;
    let sample = grid.values().iter().copied().filter(|value| !value.is_nan()).step_by(stride);
    let measured = sample.chain([facts.low, facts.high]).map(label).map(|label| (font.width(&label), label));
    measured.max_by(|first, second| first.0.total_cmp(&second.0)).map_or_else(String::new, |(_, label)| label)
}

fn missing_glyphs(look: &ResolvedLook, values: &Values) -> Option<String> {
    let words = if let ValuesKind::Words(words) = values.kind() { &words[..] } else { &[] };
    let texts = words.iter().map(String::as_str).chain([values.name()]).filter(|_| !look.bare);
    let missing =
        texts.map(|text| look.theme.fonts.regular.missing(renamed(look, text))).find(|text| !text.is_empty())?;
    Some(format!("the font has no {}, so boxes show there; give `--font` one that has", quoted(&missing)))
}
