//! The heat map of a field: still, or over the steps.

mod mirrors;
mod shading;
pub(super) mod words;

use std::slice;

use self::mirrors::{MIRROR_DASHES, mirror_lines, mirrors};
use self::shading::{Shading, is_categorical};
use super::keys::{MAX_STEPS, MAX_STEPS_OF_PANEL};
use super::layout::{BoardBody, Cell, Content, Counter, Key, Page, Panel, Symbol, View};
use super::page_words::{PageWords, with_own_scales};
use super::phrases::CaseNames;
use super::style::choices::{Labels, PagePart};
use super::style::resolved_look::ResolvedLook;
use super::style::scale::has_scale_each;
use super::style::sizes::Size;
use crate::analysis::exact::fraction::Fraction;
use crate::analysis::facts::extremes::Extremes;
use crate::analysis::facts::field::FieldFacts;
use crate::analysis::facts::squares::Squares;
use crate::analysis::fields::{Field, FieldQuery, FieldValues};
use crate::chess::{Case, Grid, Square};
use crate::error::Result;
use crate::scene::{Animation, Mark, Scene};
use crate::text::prose::{Digits, grouped};

/// Longer fractions are shown as decimals.
const LONGEST_FRACTION: usize = 15;
/// Smaller squares cannot hold both a number and a mirror line.
const MIRRORED_CELL: Size = Size(30.0);

pub(crate) fn still<'a>(
    look: &'a ResolvedLook,
    cases: &'a [Case],
    query: FieldQuery,
    digits: Digits,
    maps: &'a [FieldValues],
) -> Result<Scene<'a>> {
    let is_short = |fraction: &Fraction| fraction.denom().bits() < 64 && fraction.to_string().len() <= LONGEST_FRACTION;
    let mut fractions: Vec<_> = maps.iter().filter_map(|map| map.exact.as_ref()).collect();
    if query.field.is_whole() || !fractions.iter().flat_map(|grid| grid.values()).flatten().all(is_short) {
        fractions.clear();
    }
    let grids = maps.iter().map(|map| slice::from_ref(&map.values)).collect();
    Ok(draw(look, Values { cases, query, digits, grids, fractions, is_animated: false }, None)?.last_frame())
}

/// One frame a step, from each case's grids.
pub(crate) fn animation<'a>(
    look: &'a ResolvedLook,
    cases: &'a [Case],
    query: FieldQuery,
    digits: Digits,
    histories: &'a [Vec<Grid<f64>>],
) -> Result<Animation<'a>> {
    let grids = histories.iter().map(Vec::as_slice).collect();
    draw(look, Values { cases, query, digits, grids, fractions: Vec::new(), is_animated: true }, None)
}

struct Values<'a> {
    cases: &'a [Case],
    query: FieldQuery,
    digits: Digits,
    /// For each panel, a grid a frame.
    grids: Vec<&'a [Grid<f64>]>,
    /// For each panel, if the labels are fractions.
    fractions: Vec<&'a Grid<Option<Fraction>>>,
    is_animated: bool,
}

impl<'a> Values<'a> {
    /// Over all the frames of some panels.
    fn extremes(&self, panels: &[&[Grid<f64>]]) -> Extremes {
        Extremes::new(self.query.field, &panels.iter().copied().flatten().collect::<Vec<_>>())
    }

    fn label(&self, shading: &Shading, panel: usize, (square, &value): (Square, &f64)) -> Option<String> {
        let decimal = shading.label(value)?;
        let fraction = self.fractions.get(panel).and_then(|grid| grid.at(square).as_ref());
        Some(fraction.map_or(decimal, Fraction::to_string))
    }

    /// A sample will do for a board that is unlikely to show labels at all.
    fn widest_label(&self, look: &ResolvedLook, shading: &Shading, panel: usize) -> String {
        const SAMPLE: usize = 20_000;
        let has_none = look.bare || look.cell.is_some_and(|cell| cell < 8);
        let labels = self.grids[panel].iter().filter(|_| !has_none).flat_map(|grid| {
            let sample = grid.iter().step_by(grid.values().len() / (2 * SAMPLE) * 2 + 1);
            sample.filter_map(move |square| self.label(shading, panel, square))
        });
        // Digits are all as wide, and a point is narrower.
        let width = |label: &String| label.split('/').map(|part| 2 * part.len() - part.matches('.').count()).max();
        let is_stacked = !self.fractions.is_empty();
        let widest = labels.max_by_key(|label| (width(label), label.len())).unwrap_or_else(|| "0".to_owned());
        if is_stacked && !widest.contains('/') { format!("{widest}/1") } else { widest }
    }

    fn step(&self, frame: usize) -> String {
        format!("{} / {}", grouped(frame as u64), grouped(self.query.steps))
    }

    fn marks(&self, shading: &Shading, view: &View<'a>, widest: &str, frame: usize) -> Vec<Mark<'a>> {
        let look = view.style.look;
        let field = self.query.field;
        let grid = &self.grids[view.panel][frame];
        let own = shading.clone();
        let fill_rank = move |y: i64, row: &mut [u8]| {
            row.iter_mut().zip(grid.row(y)).for_each(|(entry, &value)| *entry = own.index(value));
        };
        let mut marks = vec![view.cells(&shading.colours, fill_rank)];
        if look.bare {
            return marks;
        }
        marks.push(view.counter(&self.step(frame)));
        let has_room =
            field != Field::Orbits || view.cell >= view.style.length(MIRRORED_CELL) || look.labels == Labels::On;
        let font = view.label_font(widest).filter(|_| has_room);
        if field == Field::Orbits {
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
            marks.extend(grid.iter().filter_map(|entry @ (square, &value)| {
                Some(view.label(square, &self.label(shading, view.panel, entry)?, font, shading.colour(value)))
            }));
        }
        marks
    }

    /// The key to all the panels. Unless they share `shading`, it has no scale.
    fn key(&self, look: &ResolvedLook, shading: &Shading, extremes: &Extremes, is_shared: bool) -> Key {
        let field = self.query.field;
        let is_one_grid = self.cases.len() == 1 && !self.is_animated;
        let mut key = Key::default();
        if is_shared {
            key.scale = shading.scale_key(extremes, places(look, &self.cases[0], extremes), MAX_STEPS);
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

/// Whether the start's square has a number, which a knight would cover.
fn is_labelled_at_start(field: Field) -> bool {
    !matches!(field, Field::Obstacles | Field::Exits)
}

/// Where the least and the greatest value are, if they are one grid's.
fn places(look: &ResolvedLook, case: &Case, extremes: &Extremes) -> [Option<String>; 2] {
    let place = |squares: &Squares| (squares.count > 0).then(|| words::place(look, case, squares).with_preposition());
    [place(&extremes.lowest), place(&extremes.highest)]
}

/// `labelled` replaces a lone still's extremes, once a first layout has found that its squares show their numbers.
fn draw<'a>(look: &'a ResolvedLook, values: Values<'a>, labelled: Option<Extremes>) -> Result<Animation<'a>> {
    let cases = values.cases;
    let field = values.query.field;
    let frames = values.grids[0].len();
    let may_find_ties = labelled.is_none() && cases.len() == 1 && !values.is_animated && !field.is_whole();
    let own: Vec<Extremes> = match labelled {
        Some(extremes) => vec![extremes],
        None => values.grids.iter().map(|&grids| values.extremes(&[grids])).collect(),
    };
    let all = if let [only] = &own[..] { only.clone() } else { values.extremes(&values.grids) };
    let last: Vec<Extremes> = if values.is_animated {
        values.grids.iter().map(|grids| values.extremes(&[&grids[frames - 1..]])).collect()
    } else {
        own.clone()
    };
    let case_names = CaseNames::new(look, cases, field.depends_on_start());
    let facts: Vec<FieldFacts<'_>> =
        cases.iter().zip(&last).map(|(case, extremes)| FieldFacts::new(case, values.query, extremes)).collect();
    let PageWords { mut headings, remarks, pointers } =
        words::page_words(case_names, values.query, &facts, values.is_animated);

    let ranges: Vec<(f64, f64)> = own.iter().map(|extremes| (extremes.low, extremes.high)).collect();
    let has_scale_each = !is_categorical(field) && has_scale_each(look, &ranges);
    if has_scale_each {
        headings.subtitle = with_own_scales(&headings.subtitle);
    }
    let shared = Shading::new(&look.theme, field, values.digits, &all);
    let key = values.key(look, &shared, &all, !has_scale_each);
    let mut panels = Vec::new();
    let mut paints = Vec::new();
    for (number, (case, (remark, tone))) in cases.iter().zip(remarks).enumerate() {
        let shading =
            if has_scale_each { Shading::new(&look.theme, field, values.digits, &own[number]) } else { shared.clone() };
        let widest = values.widest_label(look, &shading, number);
        let margin = if field == Field::Exits { case.rim() } else { (0, 0) };
        let has_values_on_blocks = field == Field::Exits;
        let body =
            BoardBody { margin, has_values_on_blocks, ..BoardBody::of(look, case, Cell::holding(look, &widest)) };
        let scale = shading.scale_key(&own[number], [None, None], MAX_STEPS_OF_PANEL).filter(|_| has_scale_each);
        let counter = values.is_animated.then(|| Counter { label: "step", widest: values.step(frames - 1) });
        panels.push(Panel { remark, tone, scale, counter, ..Panel::of_case(case, body, case_names.caption(case)) });
        paints.push((shading, widest));
    }
    let page = Page::new(look, Content { finding: headings, panels, key })?;
    let (shading, widest) = &paints[0];
    if may_find_ties
        && page.views[0].label_font(widest).is_some()
        && let Some(labelled) = all.as_labelled(
            field,
            &values.grids[0][0],
            |entry| values.label(shading, 0, entry),
            |value| words::amount(field, value),
        )
    {
        return draw(look, values, Some(labelled));
    }

    let views = page.views.clone();
    let flat_colours = paints.iter().flat_map(|(shading, _)| shading.colours.iter().copied()).collect();
    let frame = move |frame: usize| {
        let draw_view = |view: &View<'a>| {
            let (shading, widest) = &paints[view.panel];
            let mut marks = values.marks(shading, view, widest, frame);
            if !look.bare {
                marks.push(pointers.marks(view));
            }
            Mark::Group(None, marks)
        };
        views.iter().map(draw_view).collect()
    };
    Ok(page.animation(frames, flat_colours, frame))
}
