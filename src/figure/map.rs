//! The heat map of a field, with the kind of scale that its values call for.

use std::collections::BTreeSet;

use super::boards::{Cell, Panel, boards};
use super::captions::{Captions, parity_in_words, remainders_in_words};
use super::legend::{Legend, Symbol};
use super::look::{Labels, Look};
use super::page::Heading;
use super::scale::Scale;
use super::theme::Theme;
use super::view::{View, cell_for};
use crate::analysis::fields::{Field, Map, Query};
use crate::analysis::obstacles::Obstacle;
use crate::chess::{Case, Grid, Square};
use crate::scene::{Animation, Colour, Mark, Point, Scene};
use crate::words::{grouped, rounded};

/// Longer fractions are shown as decimals.
const LONGEST_FRACTION: usize = 15;

/// Values that span more than this factor are shown on a log scale.
const WIDEST_LINEAR: f64 = 50.0;

pub(crate) fn still<'a>(look: &'a Look, cases: &'a [Case], query: Query, maps: &'a [Map]) -> Scene<'a> {
    let grids = maps.iter().map(|map| std::slice::from_ref(&map.values)).collect();
    draw(look, cases, query, grids, Some(maps)).last_frame()
}

/// One frame a step, from each case's grids.
pub(crate) fn film<'a>(
    look: &'a Look,
    cases: &'a [Case],
    query: Query,
    histories: &'a [Vec<Grid<f64>>],
) -> Animation<'a> {
    draw(look, cases, query, histories.iter().map(Vec::as_slice).collect(), None)
}

/// The colour of reached squares, and then of each obstacle.
pub(super) fn obstacle_scale(theme: &Theme) -> Scale {
    let colours = theme.category_colours();
    let softened = |place: usize, share: f32| colours[place % colours.len()].mixed(theme.background, share);
    Scale::categories(
        theme,
        vec![colours[0], theme.muted.mixed(theme.background, 0.72), softened(3, 0.3), softened(1, 0.12)],
    )
}

/// A chance or count of exactly 0 is not drawn as the bottom of the ramp, which it would squeeze.
fn shown(field: Field, value: f64) -> f64 {
    if value == 0.0 && !field.is_whole() { f64::NAN } else { value }
}

fn label(field: Field, value: f64) -> String {
    let decimal = |digits: usize| rounded(value, digits);
    match value {
        _ if field.is_whole() => value.to_string(),
        ..1e-3 if value > 0.0 => format!("{value:.0e}"),
        ..0.1 => decimal(2),
        _ => decimal(3),
    }
}

fn scale_and_legend(theme: &Theme, cases: &[Case], field: Field, grids: &[&[Grid<f64>]]) -> (Scale, Legend) {
    let values = || grids.iter().copied().flatten().flat_map(Grid::values).map(|&value| shown(field, value));
    let (low, high) =
        values().fold((f64::INFINITY, 0.0), |(low, high): (f64, f64), value| (low.min(value), high.max(value)));
    let key = |scale: Scale, plural: &str, name: &dyn Fn(u64) -> String| {
        let mut present = BTreeSet::new();
        values().for_each(|value| _ = present.insert(value as u64));
        let legend = scale.key(&Vec::from_iter(present), plural, name);
        (scale, legend)
    };
    let categories = || Scale::categories(theme, theme.category_colours());
    let scale = match field {
        Field::Parity => return key(categories(), "", &parity_in_words),
        Field::Classes => return key(categories(), "classes", &|value| format!("class {value}")),
        Field::Orbits => return key(categories(), "orbits", &|value| format!("orbit {value}")),
        Field::Congruence => return key(categories(), "pairs", &|value| remainders_in_words(cases, value)),
        Field::Obstacles => return key(obstacle_scale(theme), "", &|value| obstacle_words(value).to_owned()),
        Field::Moves => Scale::whole(theme, low as u64, (high - low) as u64 + 1),
        _ if low > high => return (Scale::whole(theme, 0, 1), Legend::default()),
        Field::Occupancy | Field::Visits | Field::Exits | Field::Survival if high > low * WIDEST_LINEAR => {
            // A solve knows nothing of values this far below its largest.
            Scale::logarithmic(theme, low.max(high * if field.is_solved() { 1e-8 } else { 1e-12 }), high)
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

fn obstacle_words(value: u64) -> &'static str {
    match value.checked_sub(1).map(|place| Obstacle::ALL[place as usize]) {
        None => "reached",
        Some(Obstacle::CommonFactor) => "common factor: every leap skips over it",
        Some(Obstacle::Parity) => "parity: no sum of moves lands on it",
        Some(Obstacle::Cramped) => "cramped: the edges are in the way",
    }
}

/// What a square without a colour from the scale means, in a figure where there is one.
fn blank_words(field: Field) -> &'static str {
    match field {
        Field::Survival => "no chance",
        Field::Occupancy => "cannot be there",
        Field::Exits => "never the end of a walk",
        _ => "unreached",
    }
}

fn draw<'a>(
    look: &'a Look,
    cases: &'a [Case],
    query: Query,
    grids: Vec<&'a [Grid<f64>]>,
    maps: Option<&'a [Map]>,
) -> Animation<'a> {
    let (theme, field, frames) = (&look.theme, query.field, grids[0].len());
    let (scale, mut legend) = scale_and_legend(theme, cases, field, &grids);
    let all_values = || grids.iter().copied().flatten().flat_map(Grid::values).copied();
    // Endless visits are the opposite of none, so they have a colour of their own.
    let is_endless = move |value: f64| value.is_nan() && matches!(field, Field::Visits | Field::Lifetime);
    // The start's own hitting time, and the board amid its exits, have no colour at all.
    let is_plain =
        move |value: f64| (field == Field::Hitting && value == 0.0) || (field == Field::Exits && value.is_nan());
    let endless = theme.wrap.mixed(theme.background, 0.45);
    if all_values().any(is_endless) {
        legend.add(Symbol::Swatch(endless), "infinite: the walk never falls");
    }
    if all_values().any(|value| shown(field, value).is_nan() && !is_endless(value) && !is_plain(value)) {
        legend.add(Symbol::Swatch(theme.unreached), blank_words(field));
    }
    if field.depends_on_start() {
        legend.add(Symbol::Ring, "start");
    }
    if field == Field::Orbits {
        legend.add(Symbol::Line(theme.ink, Some(MIRROR_DASHES)), "mirror lines");
    }

    let fractions = || maps.into_iter().flatten().filter_map(|map| map.exact.as_ref()).flat_map(Grid::values).flatten();
    let is_short = |fraction: &crate::analysis::fraction::Fraction| {
        fraction.denom().bits() < 64 && fraction.to_string().len() <= LONGEST_FRACTION
    };
    let exact = maps.filter(|_| query.exact && fractions().all(is_short));
    let label_of = move |panel: usize, square: Square, value: f64| {
        let fraction = exact.and_then(|maps| maps[panel].exact.as_ref()?.at(square).as_ref());
        fraction
            .map_or_else(|| if is_endless(value) { "∞".to_owned() } else { label(field, value) }, ToString::to_string)
    };
    let has_label = move |value: f64| {
        field != Field::Obstacles
            && (is_endless(value) || !shown(field, value).is_nan() || (is_plain(value) && value == 0.0))
    };
    let mut widest = String::from("0");
    for (panel, grid) in grids.iter().enumerate().flat_map(|(panel, grids)| grids.iter().map(move |grid| (panel, grid)))
    {
        // A sample will do for a board that is unlikely to show labels at all.
        let every = if look.cell.is_some_and(|cell| cell < 8) || look.bare {
            usize::MAX
        } else {
            grid.values().len() / 40_000 * 2 + 1
        };
        let labels = grid.iter().step_by(every).filter(|&(_, &value)| has_label(value));
        let labels = labels.map(|(square, &value)| label_of(panel, square, value));
        widest = labels.chain([widest]).max_by_key(|label| (cell_for(label), label.len())).unwrap_or_default();
    }
    let cell =
        Cell { wanted: if exact.is_some() { [cell_for(&widest); 2] } else { [1; 2] }, labelled: cell_for(&widest) };

    let captions = Captions::new(cases, field.depends_on_start());
    let notes = move |frame: usize| {
        Vec::from_iter(maps.is_none().then(|| format!("step {} of {}", grouped(frame as u64), grouped(query.steps))))
    };
    let panel = |case: &Case| {
        let margin = if field == Field::Exits { case.rim() } else { (0, 0) };
        Panel { margin, ..Panel::of(case, captions.own(case), notes(frames - 1)) }
    };
    let title = match (maps, field) {
        (None, Field::Survival) => "Chance to last so long, from each square".to_owned(),
        (None, _) => "Where the knight is, step by step".to_owned(),
        _ => field.in_words(query.steps),
    };
    let heading = Heading { title, subtitle: captions.with_walk(field.walk_may_fall()) };
    let (backdrop, views) = boards(look, &heading, &cases.iter().map(panel).collect::<Vec<_>>(), cell, legend);

    let plain = if field == Field::Exits { theme.light_square.mixed(theme.background, 0.3) } else { theme.background };
    let extra = scale.colours.len() as u8;
    let colours: std::sync::Arc<[Colour]> = scale.colours.iter().copied().chain([endless, plain]).collect();
    let index = move |value: f64| match value {
        _ if is_endless(value) => extra,
        _ if is_plain(value) => extra + 1,
        _ => scale.index(shown(field, value)),
    };
    let flats = colours.to_vec();
    let frame = move |frame: usize| {
        let draw_view = |view: &View| {
            let (case, grid, index_of) = (&cases[view.panel()], &grids[view.panel()][frame], index.clone());
            let fill_rank = move |y: i64, row: &mut [u8]| {
                row.iter_mut().zip(grid.row(y)).for_each(|(entry, &value)| *entry = index_of(value))
            };
            let mut marks = vec![view.cells(theme, &colours, fill_rank)];
            if look.bare {
                return Mark::Group(None, marks);
            }
            marks.push(view.place.notes(notes(frame), theme.muted));
            // Small squares cannot hold both a number and a mirror line.
            let font = view
                .label_font(&widest)
                .filter(|_| field != Field::Orbits || view.cell >= 30.0 || look.labels == Labels::On);
            if field == Field::Orbits {
                marks.push(mirror_lines(theme, view, font.is_some()));
            }
            if field.depends_on_start() {
                marks.push(view.ring_on(theme, case.start(), colours[usize::from(index(*grid.at(case.start())))]));
            }
            if let Some(font) = font {
                let label = |(square, &value): (Square, &f64)| {
                    view.label(square, &label_of(view.panel(), square, value), font, colours[usize::from(index(value))])
                };
                marks.extend(grid.iter().filter(|&(_, &value)| has_label(value)).map(label));
            }
            Mark::Group(None, marks)
        };
        views.iter().map(draw_view).collect()
    };
    Animation { backdrop, frames, frame: Box::new(frame), flats }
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
