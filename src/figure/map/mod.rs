//! The heat map of a field: still, or over the steps.

pub(crate) mod given;
mod mirrors;
mod shading;
pub(super) mod words;

use std::slice;
use std::sync::{Arc, OnceLock};

use self::mirrors::{MIRROR_DASHES, mirror_lines, mirrors};
use self::shading::Shading;
use super::keys::{MAX_STEPS, MAX_STEPS_OF_PANEL};
use super::layout::{
    BoardBody, CellNeeds, Counter, Drawing, FigureSpec, Headings, Key, Panel, Placement, Symbol, View,
};
use super::page_words::{PageWords, with_own_scales};
use super::phrases::CaseNames;
use super::pointers::Pointers;
use super::style::scale::has_scale_each;
use super::style::{Labels, PagePart, ResolvedLook, Size};
use crate::analysis::exact::fraction::Fraction;
use crate::analysis::facts::extremes::Extremes;
use crate::analysis::facts::field::FieldFacts;
use crate::analysis::facts::squares::Squares;
use crate::analysis::fields::{Field, FieldQuery, FieldValues};
use crate::chess::{Case, Grid, Square};
use crate::scene::Mark;
use crate::text::prose::{Digits, grouped};

/// Longer fractions are shown as decimals.
const MAX_FRACTION_LENGTH: usize = 15;
/// Smaller squares cannot hold both a number and a mirror line.
const MIN_MIRRORED_CELL: Size = Size(30.0);

pub(crate) fn still_spec<'a>(
    look: &'a ResolvedLook,
    cases: &'a [Case],
    query: FieldQuery,
    digits: Digits,
    maps: &'a [FieldValues],
) -> FigureSpec<'a> {
    let is_short =
        |fraction: &Fraction| fraction.denom().bits() < 64 && fraction.to_string().len() <= MAX_FRACTION_LENGTH;
    let mut fractions: Vec<_> = maps.iter().filter_map(|map| map.exact.as_ref()).collect();
    if query.field.is_whole() || !fractions.iter().flat_map(|grid| grid.values()).flatten().all(is_short) {
        fractions.clear();
    }
    let grids = maps.iter().map(|map| slice::from_ref(&map.values)).collect();
    spec(look, Values { cases, query, digits, grids, fractions, is_animated: false })
}

pub(crate) fn animation_spec<'a>(
    look: &'a ResolvedLook,
    cases: &'a [Case],
    query: FieldQuery,
    digits: Digits,
    histories: &'a [Vec<Grid<f64>>],
) -> FigureSpec<'a> {
    let grids = histories.iter().map(Vec::as_slice).collect();
    spec(look, Values { cases, query, digits, grids, fractions: Vec::new(), is_animated: true })
}

struct Values<'a> {
    cases: &'a [Case],
    query: FieldQuery,
    digits: Digits,
    /// Each panel has a grid for each frame.
    grids: Vec<&'a [Grid<f64>]>,
    /// Each panel's exact values. This is empty unless the labels are fractions.
    fractions: Vec<&'a Grid<Option<Fraction>>>,
    is_animated: bool,
}

impl<'a> Values<'a> {
    /// Returns the extremes over all the frames of some panels.
    fn extremes(&self, panels: &[&[Grid<f64>]]) -> Extremes {
        Extremes::new(self.query.field, &panels.iter().copied().flatten().collect::<Vec<_>>())
    }

    fn label(&self, shading: &Shading, panel: usize, (square, &value): (Square, &f64)) -> Option<String> {
        let decimal = shading.label(value)?;
        let fraction = self.fractions.get(panel).and_then(|grid| grid.at(square).as_ref());
        Some(fraction.map_or(decimal, Fraction::to_string))
    }

    /// Returns the panel's widest label. A huge board, which is unlikely to show labels at all, is only sampled.
    fn widest_label(&self, look: &ResolvedLook, shading: &Shading, panel: usize) -> String {
        const SAMPLE_SIZE: usize = 20_000;
        let has_no_labels = look.labels == Labels::Off || look.cell.is_some_and(|cell| cell < 8);
        let labels = self.grids[panel].iter().filter(|_| !has_no_labels).flat_map(|grid| {
            // An odd stride meets squares of both colours.
            let stride = grid.values().len() / (2 * SAMPLE_SIZE) * 2 + 1;
            let sample = grid.iter().step_by(stride);
            sample.filter_map(move |square| self.label(shading, panel, square))
        });
        // A digit counts as 2 and a point as 1. A fraction is stacked, so its wider half decides.
        let width = |label: &String| label.split('/').map(|part| 2 * part.len() - part.matches('.').count()).max();
        let is_stacked = !self.fractions.is_empty();
        let widest = labels.max_by_key(|label| (width(label), label.len())).unwrap_or_else(|| "0".to_owned());
        if is_stacked && !widest.contains('/') { format!("{widest}/1") } else { widest }
    }

    fn step_text(&self, frame: usize) -> String {
        format!("{} / {}", grouped(frame as u64), grouped(self.query.steps))
    }

    fn marks(&self, shading: &Shading, view: &View<'a>, widest: &str, frame: usize) -> Vec<Mark<'a>> {
        let look = view.style.look;
        let field = self.query.field;
        let grid = &self.grids[view.panel][frame];
        let owned_shading = shading.clone();
        let fill_rank = move |y: i64, row: &mut [u8]| {
            row.iter_mut().zip(grid.row(y)).for_each(|(entry, &value)| *entry = owned_shading.index(value));
        };
        let mut marks = vec![view.cells(&shading.colours, fill_rank)];
        marks.extend(self.is_animated.then(|| view.counter(&self.step_text(frame))));
        let has_room =
            field != Field::Orbits || view.cell >= view.style.length(MIN_MIRRORED_CELL) || look.labels == Labels::On;
        let font = view.label_font(widest).filter(|_| has_room);
        if field == Field::Orbits && !look.bare {
            marks.push(mirror_lines(view, font.is_some()));
        }
        if shows_start(look, field) {
            let start = self.cases[view.panel].start();
            marks.push(if is_labelled_at_start(field) {
                view.ring(start, look.theme.knight)
            } else {
                view.knight(start)
            });
        }
        if let Some(font) = font {
            let is_covered = |square: Square| {
                square == self.cases[view.panel].start() && shows_start(look, field) && !is_labelled_at_start(field)
            };
            marks.extend(grid.iter().filter(|&(square, _)| !is_covered(square)).filter_map(
                |entry @ (square, &value)| {
                    Some(view.label(square, &self.label(shading, view.panel, entry)?, font, shading.colour(value)))
                },
            ));
        }
        marks
    }

    /// Returns the key to all the panels. It has no scale unless they share `shading`.
    fn key(&self, look: &ResolvedLook, shading: &Shading, extremes: &Extremes, is_shared: bool) -> Key {
        let field = self.query.field;
        let is_one_grid = self.cases.len() == 1 && !self.is_animated;
        let mut key = Key::default();
        if is_shared {
            key.scale = shading.scale_key(extremes, places_of_extremes(look, &self.cases[0], extremes), MAX_STEPS);
            key.entries.extend(shading.uniform_entry(extremes));
        }
        key.entries.extend(shading.entries(self.cases, self.query, extremes, is_one_grid));
        if shows_start(look, field) {
            key.add(
                if is_labelled_at_start(field) { Symbol::start_ring() } else { Symbol::knight() },
                if field == Field::Hitting { "goal" } else { "start" },
            );
        }
        if field == Field::Orbits && self.cases.iter().any(|case| !mirrors(case.surface()).is_empty()) {
            key.add(Symbol::line(look.theme.ink, Some(MIRROR_DASHES)), "mirror lines");
        }
        key
    }
}

fn shows_start(look: &ResolvedLook, field: Field) -> bool {
    field.depends_on_start() && look.shows(PagePart::Start)
}

/// Returns whether the start's square has a number, which a knight would cover.
fn is_labelled_at_start(field: Field) -> bool {
    !matches!(field, Field::Obstacles | Field::Exits | Field::Arrival)
}

/// Says where the lowest and the highest value are, if they belong to one grid.
fn places_of_extremes(look: &ResolvedLook, case: &Case, extremes: &Extremes) -> [Option<String>; 2] {
    let place = |squares: &Squares| (squares.count > 0).then(|| words::place(look, case, squares).with_preposition());
    [place(&extremes.lowest), place(&extremes.highest)]
}

/// Everything in a map that follows from its lowest and highest values.
struct Appearance {
    panels: Vec<Panel>,
    headings: Headings,
    key: Key,
    pointers: Pointers,
    overall_extremes: Extremes,
    /// Each panel's colours, and its widest label.
    shadings: Vec<(Shading, String)>,
}

/// `panel_extremes` cover all of each panel's frames.
fn appearance(look: &ResolvedLook, values: &Values<'_>, panel_extremes: Vec<Extremes>) -> Appearance {
    let cases = values.cases;
    let field = values.query.field;
    let frame_count = values.grids[0].len();
    let overall = if let [only] = &panel_extremes[..] { only.clone() } else { values.extremes(&values.grids) };
    let at_end: Vec<Extremes> = if values.is_animated {
        values.grids.iter().map(|grids| values.extremes(&[&grids[frame_count - 1..]])).collect()
    } else {
        panel_extremes.clone()
    };
    let case_names = CaseNames::new(look, cases, field.depends_on_start());
    let facts_of = |panel: usize| {
        FieldFacts::new(&cases[panel], values.query, &values.grids[panel][frame_count - 1], &at_end[panel])
    };
    let facts: Vec<FieldFacts<'_>> = (0..cases.len()).map(facts_of).collect();
    let PageWords { mut headings, remarks, pointers } =
        words::page_words(case_names, values.query, &facts, values.is_animated);

    let ranges: Vec<(f64, f64)> = panel_extremes.iter().map(|extremes| (extremes.low, extremes.high)).collect();
    let has_scale_each = !field.is_categorical() && has_scale_each(look, &ranges);
    if has_scale_each {
        headings.subtitle = with_own_scales(&headings.subtitle);
    }
    let shared = Shading::new(&look.theme, field, values.digits, &overall);
    let key = values.key(look, &shared, &overall, !has_scale_each);
    let mut panels = Vec::new();
    let mut shadings = Vec::new();
    for (number, (case, (remark, tone))) in cases.iter().zip(remarks).enumerate() {
        let extremes = &panel_extremes[number];
        let shading =
            if has_scale_each { Shading::new(&look.theme, field, values.digits, extremes) } else { shared.clone() };
        let widest = values.widest_label(look, &shading, number);
        let margin = if field == Field::Exits { case.rim() } else { (0, 0) };
        let has_values_on_blocks = field == Field::Exits;
        let body =
            BoardBody { margin, has_values_on_blocks, ..BoardBody::of(look, case, CellNeeds::holding(look, &widest)) };
        let scale = shading.scale_key(extremes, [None, None], MAX_STEPS_OF_PANEL).filter(|_| has_scale_each);
        let key = Key::of_scale(scale);
        let counter = values.is_animated.then(|| Counter { label: "step", widest: values.step_text(frame_count - 1) });
        panels.push(Panel { remark, tone, key, counter, ..Panel::of_case(case, body, case_names.caption(case)) });
        shadings.push((shading, widest));
    }
    Appearance { panels, headings, key, pointers, overall_extremes: overall, shadings }
}

struct HeatMap<'a> {
    values: Values<'a>,
    exact: Appearance,
    /// In a lone still with labels, squares that show the same rounded number count as tied. This is the appearance
    /// with those ties, if it differs. It is made on demand, since it costs a label for every square.
    as_labelled: OnceLock<Option<Appearance>>,
}

impl HeatMap<'_> {
    fn appearance(&self, view: &View<'_>) -> &Appearance {
        let Self { values, exact, .. } = self;
        let field = values.query.field;
        let (shading, widest) = &exact.shadings[0];
        if values.cases.len() > 1 || values.is_animated || field.is_whole() || view.label_font(widest).is_none() {
            return exact;
        }
        let as_labelled = self.as_labelled.get_or_init(|| {
            let label = |entry: (Square, &f64)| values.label(shading, 0, entry);
            let in_words = |value| words::amount(field, value);
            let extremes = exact.overall_extremes.as_labelled(field, &values.grids[0][0], label, in_words)?;
            Some(appearance(view.style.look, values, vec![extremes]))
        });
        as_labelled.as_ref().unwrap_or(exact)
    }
}

fn spec<'a>(look: &'a ResolvedLook, values: Values<'a>) -> FigureSpec<'a> {
    let exact = appearance(look, &values, values.grids.iter().map(|&grids| values.extremes(&[grids])).collect());
    let panels = exact.panels.clone();
    let map = Arc::new(HeatMap { values, exact, as_labelled: OnceLock::new() });
    let headings_and_key = {
        let map = Arc::clone(&map);
        move |placement: &Placement<'_>| {
            let Appearance { headings, key, .. } = map.appearance(&placement.views[0]);
            (headings.clone(), key.clone())
        }
    };
    FigureSpec::new(look, panels, headings_and_key, move |placement| {
        let shadings = &map.appearance(&placement.views[0]).shadings;
        let flat_colours = shadings.iter().flat_map(|(shading, _)| shading.colours.iter().copied()).collect();
        let map = Arc::clone(&map);
        Drawing::frames_of_views(placement, map.values.grids[0].len(), flat_colours, move |view, frame| {
            let Appearance { shadings, pointers, .. } = map.appearance(view);
            let (shading, widest) = &shadings[view.panel];
            let mut marks = map.values.marks(shading, view, widest, frame);
            marks.extend(pointers.marks(view));
            marks
        })
    })
}
