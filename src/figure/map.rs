//! The heat map of a field: still, or over the steps.

use std::slice;

use super::layout::boards::{Cell, Panel, boards};
use super::layout::captions::Captions;
use super::layout::legend::Symbol;
use super::layout::page::Heading;
use super::layout::view::{View, cell_for};
use super::style::look::{Labels, Look};
use super::style::shading::Shading;
use super::style::theme::Theme;
use crate::analysis::exact::fraction::Fraction;
use crate::analysis::fields::{Field, FieldQuery, FieldValues};
use crate::chess::{Case, Grid, Square};
use crate::scene::{Animation, Mark, Point, Scene};
use crate::words::grouped;

/// Longer fractions are shown as decimals.
const LONGEST_FRACTION: usize = 15;

pub(crate) fn still<'a>(look: &'a Look, cases: &'a [Case], query: FieldQuery, maps: &'a [FieldValues]) -> Scene<'a> {
    let is_short = |fraction: &Fraction| fraction.denom().bits() < 64 && fraction.to_string().len() <= LONGEST_FRACTION;
    let mut fractions: Vec<_> = maps.iter().filter_map(|map| map.exact.as_ref()).collect();
    if !fractions.iter().flat_map(|grid| grid.values()).flatten().all(is_short) {
        fractions.clear();
    }
    let grids = maps.iter().map(|map| slice::from_ref(&map.values)).collect();
    draw(look, Values { cases, query, grids, fractions, is_film: false }).last_frame()
}

/// One frame a step, from each case's grids.
pub(crate) fn film<'a>(
    look: &'a Look,
    cases: &'a [Case],
    query: FieldQuery,
    histories: &'a [Vec<Grid<f64>>],
) -> Animation<'a> {
    let grids = histories.iter().map(Vec::as_slice).collect();
    draw(look, Values { cases, query, grids, fractions: Vec::new(), is_film: true })
}

struct Values<'a> {
    cases: &'a [Case],
    query: FieldQuery,
    /// For each panel, a grid a frame.
    grids: Vec<&'a [Grid<f64>]>,
    /// For each panel, if the labels are fractions.
    fractions: Vec<&'a Grid<Option<Fraction>>>,
    is_film: bool,
}

impl<'a> Values<'a> {
    fn label(&self, shading: &Shading, panel: usize, (square, &value): (Square, &f64)) -> Option<String> {
        let decimal = shading.label(value)?;
        let fraction = self.fractions.get(panel).and_then(|grid| grid.at(square).as_ref());
        Some(fraction.map_or(decimal, Fraction::to_string))
    }

    /// A sample will do for a board that is unlikely to show labels at all.
    fn widest_label(&self, look: &Look, shading: &Shading) -> String {
        let has_none = look.bare || look.cell.is_some_and(|cell| cell < 8);
        let grids =
            self.grids.iter().enumerate().flat_map(|(panel, grids)| grids.iter().map(move |grid| (panel, grid)));
        let labels = grids.filter(|_| !has_none).flat_map(|(panel, grid)| {
            let sample = grid.iter().step_by(grid.values().len() / 40_000 * 2 + 1);
            sample.filter_map(move |square| self.label(shading, panel, square))
        });
        labels.max_by_key(|label| (cell_for(label), label.len())).unwrap_or_else(|| "0".to_owned())
    }

    fn notes(&self, frame: usize) -> Vec<String> {
        Vec::from_iter(self.is_film.then(|| format!("step {} of {}", grouped(frame as u64), grouped(self.query.steps))))
    }

    fn title(&self) -> String {
        match self.query.field {
            Field::Survival if self.is_film => "Chance to last so long".to_owned(),
            _ if self.is_film => "Where the knight is, step by step".to_owned(),
            field => field.in_words(self.query.steps),
        }
    }

    fn marks(&self, look: &Look, shading: &Shading, view: &View, widest: &str, frame: usize) -> Vec<Mark<'a>> {
        let (theme, field, grid, own) =
            (&look.theme, self.query.field, &self.grids[view.panel()][frame], shading.clone());
        let fill_rank = move |y: i64, row: &mut [u8]| {
            row.iter_mut().zip(grid.row(y)).for_each(|(entry, &value)| *entry = own.index(value))
        };
        let mut marks = vec![view.cells(theme, &shading.colours, fill_rank)];
        if look.bare {
            return marks;
        }
        marks.push(view.place.notes(self.notes(frame), theme.muted));
        // Small squares cannot hold both a number and a mirror line.
        let font = view
            .label_font(widest)
            .filter(|_| field != Field::Orbits || view.cell >= 30.0 || look.labels == Labels::On);
        if field == Field::Orbits {
            marks.push(mirror_lines(theme, view, font.is_some()));
        }
        if field.depends_on_start() {
            let start = self.cases[view.panel()].start();
            marks.push(view.ring_on(theme, start, shading.colour(*grid.at(start))));
        }
        if let Some(font) = font {
            marks.extend(grid.iter().filter_map(|entry @ (square, &value)| {
                Some(view.label(square, &self.label(shading, view.panel(), entry)?, font, shading.colour(value)))
            }));
        }
        marks
    }
}

fn draw<'a>(look: &'a Look, values: Values<'a>) -> Animation<'a> {
    let (cases, field, frames) = (values.cases, values.query.field, values.grids[0].len());
    let all = values.grids.iter().copied().flatten().flat_map(Grid::values).copied();
    let (shading, mut legend) = Shading::new(&look.theme, cases, values.query, all);
    if field.depends_on_start() {
        legend.add(Symbol::Ring, "start");
    }
    if field == Field::Orbits {
        legend.add(Symbol::Line(look.theme.ink, Some(MIRROR_DASHES)), "mirror lines");
    }
    let widest = values.widest_label(look, &shading);
    let labelled = cell_for(&widest);
    let cell = Cell { wanted: [if values.fractions.is_empty() { 1 } else { labelled }; 2], labelled };

    let captions = Captions::new(cases, field.depends_on_start());
    let panel = |case: &Case| {
        let margin = if field == Field::Exits { case.rim() } else { (0, 0) };
        Panel { margin, ..Panel::of(case, captions.own(case), values.notes(frames - 1)) }
    };
    let heading = Heading { title: values.title(), subtitle: captions.with_walk(field.walk_may_fall()) };
    let (backdrop, views) = boards(look, &heading, &cases.iter().map(panel).collect::<Vec<_>>(), cell, legend);
    let flat_colours = shading.colours.to_vec();
    let frame = move |frame: usize| {
        views.iter().map(|view| Mark::Group(None, values.marks(look, &shading, view, &widest, frame))).collect()
    };
    Animation { backdrop, frames, frame: Box::new(frame), flat_colours }
}

const MIRROR_DASHES: [f32; 2] = [6.0, 5.0];

/// The middle lines, and the diagonals of a board that can turn. They break where they would cross a label.
fn mirror_lines(theme: &Theme, view: &View, avoid_labels: bool) -> Mark<'static> {
    let (board, area) = (view.board, view.area);
    let (centre, mut marks) = (area.centre() + Point::new(0.5, 0.5), Vec::new());
    let mut lines = vec![
        (Point::new(centre.x, area.top), Point::new(centre.x, area.bottom), board.height(), board.width() % 2 == 1),
        (Point::new(area.left, centre.y), Point::new(area.right, centre.y), board.width(), board.height() % 2 == 1),
    ];
    if board.can_turn() {
        lines.push((area.corner(), Point::new(area.right, area.bottom), board.width(), true));
        lines.push((Point::new(area.left, area.bottom), Point::new(area.right, area.top), board.width(), true));
    }
    for (from, to, squares, through_centres) in lines {
        let at = |squares_along: f32| from.towards(to, (squares_along / squares as f32).clamp(0.0, 1.0));
        let pieces: Vec<[Point; 2]> = match through_centres && avoid_labels {
            true => (0..=squares).map(|edge| [at(edge as f32 - 0.17), at(edge as f32 + 0.17)]).collect(),
            false => vec![[from, to]],
        };
        let dashes = (pieces.len() == 1).then(|| MIRROR_DASHES.map(|length| length * view.unit));
        for [from, to] in pieces {
            marks.push(Mark::line(from, to, 4.5 * view.unit, theme.background));
            marks.push(Mark::line(from, to, 2.0 * view.unit, theme.ink).dashed(dashes));
        }
    }
    Mark::Group(None, marks)
}
