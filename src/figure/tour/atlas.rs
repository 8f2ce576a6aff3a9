//! The atlas of tours: one cell for each case, coloured by the best tour that it has.

use crate::analysis::tours::{TourOptions, Verdict, Verdicts};
use crate::chess::Case;
use crate::figure::atlas::words;
use crate::figure::atlas::{Chart, Shading, shaded_spec};
use crate::figure::layout::{Entry, FigureSpec, Key, Symbol};
use crate::figure::phrases::CaseNames;
use crate::figure::style::{ResolvedLook, Scale, Theme};
use crate::scene::Colour;
use crate::text::prose::counted;

/// Every pair of verdicts that can occur, with its label.
const OUTCOMES: [(Verdict, Verdict, &str); 6] = [
    (Verdict::Found, Verdict::Found, "closed tour"),
    (Verdict::Impossible, Verdict::Found, "open tour only"),
    (Verdict::Impossible, Verdict::Impossible, "no tour"),
    (Verdict::Unknown, Verdict::Found, "open tour, closed unknown"),
    (Verdict::Impossible, Verdict::Unknown, "none closed, open unknown"),
    (Verdict::Unknown, Verdict::Unknown, "unknown"),
];

/// Returns a colour for each of [`OUTCOMES`]. Known outcomes have cool colours, and unknown ones warm.
fn colours(theme: &Theme) -> Vec<Colour> {
    let categories = theme.category_colours();
    let softened = |index: usize, share: f32| categories[index % categories.len()].mixed(theme.background, share);
    let no_tour = theme.muted.mixed(theme.background, 0.84);
    vec![categories[0], softened(0, 0.55), no_tour, softened(2, 0.3), softened(3, 0.3), softened(1, 0.2)]
}

pub(crate) fn atlas_spec<'a>(
    look: &'a ResolvedLook,
    chart: &'a Chart,
    cases: &'a [Case],
    verdicts: &[Verdicts],
    options: TourOptions,
) -> FigureSpec<'a> {
    let outcome = |pair: &Verdicts| OUTCOMES.iter().position(|&(closed, open, _)| *pair == Verdicts { closed, open });
    let values: Vec<f64> = verdicts.iter().map(|pair| outcome(pair).map_or(f64::NAN, |index| index as f64)).collect();
    let scale = Scale::categories(&look.theme, colours(&look.theme));
    let mut key = Key::default();
    for (index, &(closed, open, label)) in OUTCOMES.iter().enumerate() {
        let count = verdicts.iter().filter(|&&pair| pair == Verdicts { closed, open }).count() as u64;
        if count > 0 {
            let entry = Entry::new(Symbol::swatch(scale.colour(index as f64)), label);
            key.entries.push(entry.with_detail(counted(count, chart.noun())));
        }
    }
    let page_words =
        words::page_words_of_tours(CaseNames::new(look, cases, options.keeps_start), chart, verdicts, options);
    shaded_spec(look, chart, cases, Shading { values, scale, key, labelled_as: None }, page_words)
}
