//! The heat map of a field: still, or over the steps.

pub(crate) mod given;
mod highlights;
mod insets;
mod mirrors;
mod shading;
pub(super) mod words;

use std::slice;
use std::sync::Arc;

use self::mirrors::{MIRROR_DASHES, mirror_lines, mirrors};
use self::shading::{Shading, is_long};
use self::words::{MapWords, StandoutWords};
use super::keys::{MAX_STEPS, MAX_STEPS_OF_PANEL};
use super::layout::{BoardBody, CellNeeds, Counter, Drawing, FigureSpec, Headings, Key, Panel, Symbol, View};
use super::page_words::with_own_scales;
use super::phrases::CaseNames;
use super::style::scale::has_scale_each;
use super::style::{Labels, Length, PagePart, ResolvedLook, Size, Style, Theme, sizes};
use crate::analysis::exact::fraction::Fraction;
use crate::analysis::facts::extremes::Extremes;
use crate::analysis::facts::field::{FieldFacts, Standout};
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

    fn is_lone_still(&self) -> bool {
        self.cases.len() == 1 && !self.is_animated
    }

    /// Returns each panel's extremes. Where a lone still can show numbers, squares that read alike count as tied.
    fn panel_extremes(&self, look: &ResolvedLook) -> Vec<Extremes> {
        let field = self.query.field;
        let precise: Vec<Extremes> = self.grids.iter().map(|&grids| self.extremes(&[grids])).collect();
        if !self.is_lone_still() || field.is_whole() || look.labels == Labels::Off {
            return precise;
        }
        let grid = &self.grids[0][0];
        let shading = Shading::new(&look.theme, field, self.digits, &precise[0]);
        let max_cell = look.cell.map_or(page_width(look) / grid.row(0).len() as f32, |cell| cell as f32);
        let widest = self.widest_label(look, &shading, 0);
        let needed = CellNeeds::holding(look, &widest);
        if look.labels == Labels::Auto
            && (max_cell < needed.side_for_labels || self.numbers_give_way(look, &precise[0], &widest))
        {
            return precise;
        }
        // Sentences may quote a label, and they spell out the sign of `>99%`.
        let label = |entry: (Square, &f64)| Some(self.label(&shading, 0, entry)?.replace('>', "over "));
        let tied = precise[0].as_labelled(field, grid, label, |value| words::amount_on_map(field, &precise[0], value));
        let is_in_decimals =
            self.fractions.is_empty() && (!field.is_chance() || precise[0].low >= words::MIN_PERCENTAGE);
        let decimals = shading.quoted_decimals().filter(|_| is_in_decimals);
        vec![Extremes { decimals, ..tied.unwrap_or_else(|| precise[0].clone()) }]
    }

    /// Returns whether the squares go without numbers, because those would be many and long, or would crowd out the
    /// standouts' names and the insets. They stay if the author's options suggest that they are wanted.
    fn numbers_give_way(&self, look: &ResolvedLook, extremes: &Extremes, widest: &str) -> bool {
        const MAX_LONG_NUMBERS: u64 = 36;
        const MAX_SHARE_OF_PAGE: f32 = 0.66;
        /// Smaller squares have no room for a standout's name between two ranks of numbers.
        const MIN_CELL: Size = Size(34.0);
        let are_wanted = look.labels == Labels::On
            || look.cell.is_some()
            || !look.zooms.is_empty()
            || self.query.exact
            || self.digits.0.is_some();
        let has_insets =
            self.is_lone_still() && look.shows_insets() && !extremes.is_uniform() && !self.query.field.is_categorical();
        let grid = &self.grids[0][0];
        let side = CellNeeds::holding(look, widest).side_for_labels.max(Style::new(look).length(MIN_CELL))
            * grid.rows().len().min(grid.row(0).len()) as f32;
        let are_many_and_long = is_long(widest) && extremes.on_scale > MAX_LONG_NUMBERS;
        has_insets
            && !are_wanted
            && (are_many_and_long || side > MAX_SHARE_OF_PAGE * page_width(look).max(sizes::PAGE_WIDTH))
    }

    fn step_text(&self, frame: usize) -> String {
        format!("{} / {}", grouped(frame as u64), grouped(self.query.steps))
    }

    fn marks(&self, appearance: &Appearance, view: &View<'a>, frame: usize) -> Vec<Mark<'a>> {
        let Appearance { shadings, standouts, standout_words, kept_numbers, .. } = appearance;
        let (shading, widest) = &shadings[view.panel];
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
        let font = widest.as_ref().and_then(|widest| view.label_font(widest)).filter(|_| has_room);
        let widest_kept = kept_numbers.iter().map(|(_, label)| label).max_by_key(|label| label.len());
        let kept_font = widest_kept.and_then(|widest| view.label_font(widest));
        if field == Field::Orbits && !look.bare {
            marks.push(mirror_lines(view, font.is_some()));
        }
        if look.shows_our_notes() {
            marks.push(highlights::frames(view, standouts, font.or(kept_font).is_some()));
        }
        let start = shows_start(look, field, &appearance.overall).then(|| self.cases[view.panel].start());
        if let Some(start) = start {
            marks.push(if is_labelled_at_start(field) {
                view.ring(start, look.theme.knight)
            } else {
                view.knight(start)
            });
        }
        if let Some(font) = font {
            let is_covered = |square: Square| Some(square) == start && !is_labelled_at_start(field);
            let marked = if look.shows_our_notes() { &standouts[..] } else { &[] };
            let filled = highlights::filled(marked);
            // Exits lie outside the board's own squares.
            let has_value = |&square: &Square| field == Field::Exits || view.surface.contains(square);
            let label = |square: Square| {
                let value = grid.at(square);
                let fill = if filled.contains(&square) { look.theme.accent } else { shading.colour(*value) };
                let font = highlights::number_font(view, marked, square, font);
                Some(view.label(square, &self.label(shading, view.panel, (square, value))?, font, fill))
            };
            marks.extend(
                view.shown().squares().filter(has_value).filter(|&square| !is_covered(square)).filter_map(label),
            );
        }
        if let Some(font) = kept_font {
            let label =
                |(square, text): &(Square, String)| view.label(*square, text, font, shading.colour(*grid.at(*square)));
            marks.extend(kept_numbers.iter().map(label));
        } else if look.shows_our_notes() && !standouts.is_empty() && font.is_none() && !view.is_close_up() {
            marks.push(highlights::labels(view, standouts, standout_words, &marks, start));
        }
        marks
    }

    /// Returns the key to all the panels. It has no scale unless they share `shading`.
    fn key(&self, look: &ResolvedLook, shading: &Shading, extremes: &Extremes, is_shared: bool) -> Key {
        let field = self.query.field;
        let mut key = Key::default();
        if is_shared {
            key.scale = shading.scale_key(extremes, places_of_extremes(look, &self.cases[0], extremes), MAX_STEPS);
            key.entries.extend(shading.uniform_entry(extremes));
        }
        key.entries.extend(shading.entries(self.cases, self.query, extremes, self.is_lone_still()));
        if shows_start(look, field, extremes) {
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

fn page_width(look: &ResolvedLook) -> f32 {
    look.width.map_or(sizes::PAGE_WIDTH, Length::whole_pixels)
}

fn shows_start(look: &ResolvedLook, field: Field, extremes: &Extremes) -> bool {
    // A long walk that reaches every square forgets where it began.
    let is_forgotten = field == Field::Stationary && extremes.never == 0;
    field.depends_on_start() && !is_forgotten && look.shows(PagePart::Start)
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
    /// The shadings take their colours from this theme.
    theme: Theme,
    panels: Vec<Panel>,
    headings: Headings,
    key: Key,
    standouts: Vec<Standout>,
    standout_words: Vec<StandoutWords>,
    /// `overall` summarises the values of all the panels and frames together.
    overall: Extremes,
    /// Each panel's colours, and its widest label unless it is to have none.
    shadings: Vec<(Shading, Option<String>)>,
    /// The squares that keep their numbers on a lone map whose other numbers have given way.
    kept_numbers: Vec<(Square, String)>,
}

fn appearance(look: &ResolvedLook, values: &Values<'_>) -> Appearance {
    let panel_extremes = values.panel_extremes(look);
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
        let (case, grid) = (&cases[panel], &values.grids[panel][frame_count - 1]);
        let facts = FieldFacts::new(case, values.query, grid, &at_end[panel]);
        if values.is_lone_still() && !look.bare { facts.with_standouts(case, field, grid) } else { facts }
    };
    let facts: Vec<FieldFacts<'_>> = (0..cases.len()).map(facts_of).collect();
    let MapWords { mut headings, remarks, standouts: standout_words } =
        words::page_words(case_names, values.query, &facts, values.is_animated);

    let ranges: Vec<(f64, f64)> = panel_extremes.iter().map(|extremes| (extremes.low, extremes.high)).collect();
    let has_scale_each = !field.is_categorical() && has_scale_each(look, &ranges);
    if has_scale_each {
        headings.subtitle = with_own_scales(&headings.subtitle);
    }
    let mut standouts = facts[0].standouts.clone();
    // A small page may have no room for the strip that has a board for each number of moves.
    let has_strip = values.is_lone_still()
        && page_width(look) >= sizes::PAGE_WIDTH
        && look.height.is_none()
        && look.shows_insets()
        && insets::move_counts::groups(&cases[0], field, &values.grids[0][0]).is_some();
    // The strip shows every kind of square, so only those that our title names keep a frame, and none needs a note.
    if has_strip && look.title.is_none() && look.shows(PagePart::Title) {
        standouts.truncate(1);
        headings.move_notes_to_details();
    }
    // The key phrase takes the colour of the first standout's frame, so without a frame it would point at nothing.
    if standouts.first().is_some_and(|first| first.border.is_empty()) {
        headings.key_phrase.clear();
    }
    let has_accent = look.shows_our_notes() && !standouts.is_empty();
    // Cool colours let the accent stand out, but could be confused with the blue of endless values.
    let theme =
        if has_accent && overall.endless == 0 { look.theme.with_cool_heat() } else { Theme::clone(&look.theme) };
    let shared = Shading::new(&theme, field, values.digits, &overall);
    let key = Key { stays_below: has_strip, ..values.key(look, &shared, &overall, !has_scale_each) };
    let mut panels = Vec::new();
    let mut shadings = Vec::new();
    for (number, (case, remark)) in cases.iter().zip(remarks).enumerate() {
        let extremes = &panel_extremes[number];
        let shading =
            if has_scale_each { Shading::new(&theme, field, values.digits, extremes) } else { shared.clone() };
        let widest = values.widest_label(look, &shading, number);
        let margin = if field == Field::Exits { case.rim() } else { (0, 0) };
        let has_values_on_blocks = field == Field::Exits;
        let needed = CellNeeds::holding(look, &widest);
        let has_numbers = !values.numbers_give_way(look, extremes, &widest);
        let cell = if has_numbers { needed } else { CellNeeds::PLAIN };
        let body = BoardBody { margin, has_values_on_blocks, ..BoardBody::of(look, case, cell) };
        let scale = shading.scale_key(extremes, [None, None], MAX_STEPS_OF_PANEL).filter(|_| has_scale_each);
        let key = Key::of_scale(scale);
        let counter = values.is_animated.then(|| Counter { label: "step", widest: values.step_text(frame_count - 1) });
        panels.push(Panel { remark, key, counter, ..Panel::of_case(case, body, case_names.caption(case)) });
        shadings.push((shading, has_numbers.then_some(widest)));
    }
    let kept_numbers = match &shadings[..] {
        [(shading, None)] if !standouts.is_empty() => shading.highest_labels(&values.grids[0][0], &overall),
        _ => Vec::new(),
    };
    Appearance { theme, panels, headings, key, standouts, standout_words, overall, shadings, kept_numbers }
}

fn spec<'a>(look: &'a ResolvedLook, values: Values<'a>) -> FigureSpec<'a> {
    let appearance = appearance(look, &values);
    let (panels, words) = (appearance.panels.clone(), (appearance.headings.clone(), appearance.key.clone()));
    let map = Arc::new((values, appearance));
    let explained = Arc::clone(&map);
    FigureSpec::with_fixed_words(look, panels, words, move |placement| {
        let (values, Appearance { shadings, .. }) = &*map;
        let flat_colours = shadings.iter().flat_map(|(shading, _)| shading.colours.iter().copied()).collect();
        let map = Arc::clone(&map);
        Drawing::frames_of_views(placement, values.grids[0].len(), flat_colours, move |view, frame| {
            let (values, appearance) = &*map;
            values.marks(appearance, view, frame)
        })
    })
    .with_insets(move || {
        let (values, Appearance { theme, overall: extremes, shadings, standouts, standout_words, .. }) = &*explained;
        if !values.is_lone_still() {
            return Vec::new();
        }
        let (case, grid) = (&values.cases[0], &values.grids[0][0]);
        let subject =
            insets::Subject { look, case, query: values.query, grid, extremes, shading: &shadings[0].0, theme };
        insets::insets(subject, standouts, standout_words)
    })
}
