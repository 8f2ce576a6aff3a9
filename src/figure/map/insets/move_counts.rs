//! A board for each number of moves, under a map whose values follow from that number alone.

use super::{MAX_STRIP_LENGTH, Subject};
use crate::analysis::facts::field::breakdown::{WaysIn, by_ways_in, central_square};
use crate::analysis::fields::Field;
use crate::chess::{Case, Square};
use crate::figure::layout::{BoardBody, CellNeeds, Inset, Picture, View};
use crate::figure::map::words::amount_on_map;
use crate::figure::style::BLANK;
use crate::scene::Mark;
use crate::text::prose::counted;

/// On a larger board the moves would be specks.
const MAX_SIDE: u32 = 16;
/// More lines than this would hide the squares.
const MAX_MOVES: u32 = 16;

pub(super) fn strip<'a>(subject: Subject<'_, 'a>) -> Option<Inset<'a>> {
    let Subject { case, grid, query, .. } = subject;
    let heading = match query.field {
        Field::Stationary => "A square’s share is in proportion to its number of moves",
        Field::Return => "The more moves a square has, the sooner the walk is back",
        Field::Moves => "The squares with each number of moves",
        _ => return None,
    };
    if case.board().longer_side() > MAX_SIDE || case.knight().move_count() > MAX_MOVES {
        return None;
    }
    let groups = by_ways_in(case, query.field, grid);
    // Return times also depend on the size of a square's group, if the board falls into unlike ones.
    let is_the_rule = groups.iter().all(|group| group.high - group.low <= 1e-9 * group.high)
        && (query.field != Field::Return || groups.is_sorted_by(|more, fewer| more.high < fewer.low));
    if !is_the_rule || !(3..=MAX_STRIP_LENGTH).contains(&groups.len()) {
        return None;
    }
    let pictures = groups.iter().rev().map(|group| picture(subject, group)).collect::<Option<_>>()?;
    Some(Inset::strip(heading, "", pictures))
}

fn picture<'a>(subject: Subject<'_, 'a>, &WaysIn { ways, low, high, .. }: &WaysIn) -> Option<Picture<'a>> {
    let Subject { look, case, grid, query, extremes, shading, .. } = subject;
    let is_member = move |value: f64| (low..=high).contains(&value);
    let example = central_square(case, grid, is_member)?;
    let count = case.squares().filter(|&square| is_member(*grid.at(square))).count();
    let (colours, index) = (shading.colours.clone(), shading.index(high));
    let picture = Picture::board(BoardBody::of(look, case, CellNeeds::PLAIN), move |view: &View<'a>| {
        let fill_rank = move |y: i64, row: &mut [u8]| {
            for (entry, &value) in row.iter_mut().zip(grid.row(y)) {
                *entry = if is_member(value) { index } else { BLANK };
            }
        };
        [vec![view.cells(&colours, fill_rank)], moves(view, case, example)].concat()
    });
    let caption = match query.field {
        Field::Moves => counted(ways, "move"),
        field => format!("{}: {}", counted(ways, "move"), amount_on_map(field, extremes, high)),
    };
    Some(picture.captioned(caption, counted(count as u64, "square")))
}

/// Draws the moves from a square, with a casing that sets them off from any shade.
fn moves(view: &View<'_>, case: &Case, from: Square) -> Vec<Mark<'static>> {
    let (theme, unit) = (view.style.theme, view.style.unit);
    let mut marks = Vec::new();
    for (colour, extra) in [(theme.background, 0.7 * unit), (theme.ink, 0.0)] {
        for step in case.knight().moves() {
            let Some(landing) = case.landing(from, step) else { continue };
            let line = |[from, to]: [_; 2]| Mark::line(from, to, 1.2 * unit + 2.0 * extra, colour);
            marks.extend(view.pieces(view.flight(from, step)).into_iter().map(line));
            marks.push(Mark::disc(view.centre(landing), 2.0 * unit + extra, colour));
        }
        marks.push(Mark::disc(view.centre(from), 3.2 * unit + extra, colour));
    }
    marks
}
