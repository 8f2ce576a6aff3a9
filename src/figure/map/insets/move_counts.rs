//! A board for each number of moves, under a map whose values follow from that number alone.

use super::{MAX_STRIP_LENGTH, Subject};
use crate::analysis::facts::field::breakdown::{WaysIn, by_ways_in, central_square};
use crate::analysis::fields::Field;
use crate::chess::{Case, Grid, Square};
use crate::figure::chequer;
use crate::figure::layout::{BoardBody, CellNeeds, Inset, Picture, View};
use crate::figure::map::words::amount_on_map;
use crate::scene::Mark;
use crate::text::prose::counted;

/// On a larger board the moves would be specks.
const MAX_SIDE: u32 = 16;
/// More lines than this could not be counted.
const MAX_MOVES: u32 = 16;

fn heading(field: Field) -> Option<&'static str> {
    match field {
        Field::Stationary => Some("A square’s share is in proportion to its number of moves"),
        Field::Return => Some("The more moves a square has, the sooner the walk is back"),
        Field::Moves => Some("The leaps from one square of each kind"),
        _ => None,
    }
}

/// Groups the squares by their number of moves, if that gives their values and the groups suit a strip.
pub(in crate::figure::map) fn groups(case: &Case, field: Field, grid: &Grid<f64>) -> Option<Vec<WaysIn>> {
    if heading(field).is_none() || case.board().longer_side() > MAX_SIDE || case.knight().move_count() > MAX_MOVES {
        return None;
    }
    let groups = by_ways_in(case, field, grid);
    // A return time also depends on the size of the square's class, and a board's classes may differ in size.
    let is_the_rule = groups.iter().all(|group| group.high - group.low <= 1e-9 * group.high)
        && (field != Field::Return || groups.is_sorted_by(|more, fewer| more.high < fewer.low));
    (is_the_rule && (3..=MAX_STRIP_LENGTH).contains(&groups.len())).then_some(groups)
}

pub(super) fn strip<'a>(subject: Subject<'_, 'a>) -> Option<Inset<'a>> {
    let groups = groups(subject.case, subject.query.field, subject.grid)?;
    let pictures = groups.iter().rev().map(|group| picture(subject, group)).collect::<Option<_>>()?;
    Some(Inset::strip(heading(subject.query.field)?, "", pictures))
}

fn picture<'a>(subject: Subject<'_, 'a>, &WaysIn { ways, low, high, .. }: &WaysIn) -> Option<Picture<'a>> {
    let Subject { look, case, grid, query, extremes, .. } = subject;
    let is_member = move |value: f64| (low..=high).contains(&value);
    let example = central_square(case, grid, is_member)?;
    let count = case.squares().filter(|&square| is_member(*grid.at(square))).count();
    let picture = Picture::board(BoardBody::of(look, case, CellNeeds::PLAIN), move |view: &View<'a>| {
        let colours = [look.theme.dark_square, look.theme.light_square].into();
        [vec![chequer::cells(view, &colours, chequer::shades(view))], moves(view, case, example)].concat()
    });
    let caption = match query.field {
        Field::Moves => counted(ways, "move"),
        field => format!("{}: {}", counted(ways, "move"), amount_on_map(field, extremes, high)),
    };
    Some(picture.captioned(caption, counted(count as u64, "square")))
}

fn moves(view: &View<'_>, case: &Case, from: Square) -> Vec<Mark<'static>> {
    let (theme, unit) = (view.style.theme, view.style.unit);
    let mut marks = Vec::new();
    for step in case.knight().move_list() {
        let Some(landing) = case.landing(from, step) else { continue };
        let line = |[from, to]: [_; 2]| Mark::line(from, to, 1.4 * unit, theme.accent);
        marks.extend(view.pieces(view.flight(from, step)).into_iter().map(line));
        marks.push(Mark::disc(view.centre(landing), 2.8 * unit, theme.accent));
    }
    marks.push(Mark::disc(view.centre(from), 3.6 * unit, theme.ink));
    marks
}
