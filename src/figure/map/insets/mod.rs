//! What explains a lone map: the leaps of the squares that stand out, and the map taken apart.

mod kinds;
mod leaps;
pub(super) mod move_counts;

use super::highlights;
use super::mirrors::mirror_lines;
use super::shading::Shading;
use super::words::{Leaps, StandoutWords, amount_on_map, chance, falls_at_once, value_on_map};
use crate::analysis::facts::danger::first_risk;
use crate::analysis::facts::extremes::Extremes;
use crate::analysis::facts::field::breakdown::{WaysIn, by_ways_in, earlier_stages};
use crate::analysis::facts::field::{Standout, chance_of_return};
use crate::analysis::facts::moves::count_moves_from;
use crate::analysis::fields::{Field, FieldQuery};
use crate::chess::{Case, Grid, Square};
use crate::figure::insets::{Bar, bars, leap};
use crate::figure::layout::{BoardBody, CellNeeds, Inset, Picture, View};
use crate::figure::phrases::{counted_in_words, percentage};
use crate::figure::style::{BLANK, ResolvedLook, Style, Theme};
use crate::text::prose::{Digits, counted};

/// A larger board would be a blur as one of a strip.
const MAX_STRIP_SIDE: u32 = 60;
const MAX_STRIP_LENGTH: usize = 5;

/// The map that the insets explain.
#[derive(Clone, Copy)]
pub(super) struct Subject<'s, 'a> {
    pub look: &'a ResolvedLook,
    pub case: &'a Case,
    pub query: FieldQuery,
    pub grid: &'a Grid<f64>,
    pub extremes: &'s Extremes,
    pub shading: &'s Shading,
    /// The shading takes its colours from this theme.
    pub theme: &'s Theme,
}

pub(super) fn insets<'a>(subject: Subject<'_, 'a>, standouts: &[Standout], words: &[StandoutWords]) -> Vec<Inset<'a>> {
    let Subject { look, case, query, .. } = subject;
    if let Some(strip) = move_counts::strip(subject) {
        return vec![strip, leap(case.knight())];
    }
    let mut insets = Vec::new();
    for (index, (standout, words)) in standouts.iter().zip(words).enumerate() {
        let colour = highlights::colour(&look.theme, index);
        let Some(picture) = words.leaps.and_then(|leaps| leaps::picture(subject, standout.example, leaps, colour))
        else {
            continue;
        };
        let inset = Inset::new(&words.heading, &words.sentence, picture);
        insets.push(if index == 0 { inset.stressing(&words.heading) } else { inset });
    }
    match query.field {
        field if field.is_categorical() => insets.extend(kinds::insets(subject)),
        Field::Occupancy => insets.extend(stages(subject)),
        _ if standouts.is_empty() => {}
        Field::Arrival => insets.extend(grouped_by_ways_in(subject)),
        Field::Hitting => insets.extend(ways_to_goal(subject)),
        Field::Visits => insets.push(fates(subject, &standouts[0])),
        Field::Exits => insets.extend(first_leap(subject)),
        _ => {}
    }
    if query.field != Field::Orbits {
        insets.push(leap(case.knight()));
    }
    insets
}

/// Returns a small copy of the board, on which `index_of` gives each square one of the shading's colours.
fn small_map<'a>(
    Subject { look, case, query, .. }: Subject<'_, 'a>,
    shading: &Shading,
    index_of: impl Fn(Square) -> u8 + Clone + Send + Sync + 'a,
) -> Picture<'a> {
    let colours = shading.colours.clone();
    Picture::board(BoardBody::of(look, case, CellNeeds::PLAIN), move |view: &View<'a>| {
        let index_of = index_of.clone();
        let fill_rank = move |y: i64, row: &mut [u8]| {
            row.iter_mut().zip(0..).for_each(|(entry, x)| *entry = index_of(Square::new(x, y)));
        };
        let mut marks = vec![view.cells(&colours, fill_rank)];
        let has_labels = false;
        marks.extend((query.field == Field::Orbits).then(|| mirror_lines(view, has_labels)));
        marks
    })
}

/// Returns the map with only the squares that pass `is_kept`.
fn part_of_map<'a>(
    subject: Subject<'_, 'a>,
    is_kept: impl Fn(Square) -> bool + Clone + Send + Sync + 'a,
) -> Picture<'a> {
    let (grid, shading) = (subject.grid, subject.shading.clone());
    small_map(
        subject,
        subject.shading,
        move |square| if is_kept(square) { shading.index(*grid.at(square)) } else { BLANK },
    )
}

fn fits_a_strip(case: &Case) -> bool {
    case.board().longer_side() <= MAX_STRIP_SIDE
}

/// Shows that squares with fewer ways in take longer to reach, if they do. Every leap can be reversed, so a square has
/// as many ways in as moves.
fn grouped_by_ways_in<'a>(subject: Subject<'_, 'a>) -> Option<Inset<'a>> {
    let Subject { case, grid, extremes, query: FieldQuery { field, .. }, .. } = subject;
    let groups = fits_a_strip(case).then(|| by_ways_in(case, field, grid))?;
    let picture = |&WaysIn { ways, low, high, .. }: &WaysIn| {
        let [from, to] = [low, high].map(|value| value_on_map(field, extremes, value));
        let highest = amount_on_map(field, extremes, high);
        let range = if from == to { highest } else { format!("{from} to {highest}") };
        part_of_map(subject, move |square| count_moves_from(case, square) == ways)
            .captioned(format!("{} in", counted(ways, "way")), range)
    };
    let is_the_rule = groups.is_sorted_by(|more, fewer| more.mean < fewer.mean);
    (is_the_rule && (3..=MAX_STRIP_LENGTH).contains(&groups.len())).then(|| {
        Inset::strip("The fewer ways in, the longer the average wait", "", groups.iter().map(picture).collect())
    })
}

fn stages<'a>(subject: Subject<'_, 'a>) -> Option<Inset<'a>> {
    let Subject { theme, case, query, .. } = subject;
    let stages = fits_a_strip(case).then(|| earlier_stages(case, query))?;
    let picture = |(step, grid): (u64, Grid<f64>)| {
        let extremes = Extremes::new(query.field, &[&grid]);
        // Equal chances must not all get the palest colour.
        let range = Extremes { low: extremes.low.min(extremes.high / 4.0), ..extremes.clone() };
        let shading = Shading::new(theme, query.field, Digits(None), &range);
        let remark = if extremes.total < 1.0 - 1e-9 {
            format!("{} still on the board", chance(extremes.total, 2))
        } else {
            format!("on one of {}", counted(extremes.on_scale, "square"))
        };
        let indices = grid.map(|_, &value| shading.index(value));
        small_map(subject, &shading, move |square| *indices.at(square))
            .captioned(format!("After {}", counted(step, "step")), remark)
    };
    (stages.len() > 1 && count_moves_from(case, case.start()) > 0).then(|| {
        Inset::strip(
            "How the chances spread",
            "Each board has its own scale.",
            stages.into_iter().map(picture).collect(),
        )
    })
}

fn ways_to_goal<'a>(subject: Subject<'_, 'a>) -> Option<Inset<'a>> {
    let Subject { look, case, .. } = subject;
    let ways = count_moves_from(case, case.start());
    let only = if 2 * ways < case.knight().move_count().into() { "only " } else { "" };
    let text = match ways {
        1 => "Every walk must find its one way in.".to_owned(),
        _ => format!("Every walk must find one of {only}{} in.", counted_in_words(ways, "way")),
    };
    Some(Inset::new("The goal", text, leaps::picture(subject, case.start(), Leaps::In, look.theme.muted)?))
}

/// Shows the falls of the first leap, if it has any.
fn first_leap<'a>(subject: Subject<'_, 'a>) -> Option<Inset<'a>> {
    let Subject { look, case, .. } = subject;
    let text = falls_at_once(case)?;
    let picture = leaps::picture(subject, case.start(), Leaps::Out, look.theme.ink)?;
    Some(Inset::new("The first leap", text, picture))
}

/// Shares out the walks between those that come back to the start and those that fall first.
fn fates<'a>(Subject { look, case, .. }: Subject<'_, 'a>, start: &Standout) -> Inset<'a> {
    let theme = &look.theme;
    let at_once = first_risk(case);
    let back = chance_of_return(start.value);
    let later = if at_once > 0.0 { "falls later" } else { "falls" };
    let fates = [
        ("falls at once", at_once, theme.muted),
        (later, 1.0 - at_once - back, theme.muted),
        ("gets back", back, theme.accent),
    ];
    let bar = |(name, length, colour): (&str, f64, _)| Bar {
        name: name.to_owned(),
        length,
        value: percentage(length, 2),
        colour,
    };
    let fates = fates.into_iter().filter(|&(_, chance, _)| chance > 1e-9).map(bar).collect();
    Inset::new("What happens first", "", bars(Style::new(look), fates))
}
