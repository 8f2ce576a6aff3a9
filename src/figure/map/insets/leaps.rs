//! The leaps out of one square or into it, on the part of the board that they cover.

use super::Subject;
use crate::analysis::fields::Field;
use crate::chess::{Case, Move, Square};
use crate::figure::chequer;
use crate::figure::layout::{BoardBody, CellNeeds, Picture, View, trim};
use crate::figure::map::words::Leaps;
use crate::figure::style::{Size, sizes, sprite};
use crate::scene::{Colour, Mark, Outline};

/// More arrows than this would be a blot.
const MAX_MOVES: u32 = 32;
/// With a longer leap the squares could not be seen.
const MAX_LEAP: u32 = 45;
/// A board of this side or less is shown whole, unless the picture may need squares beyond its edge.
const MAX_WHOLE_SIDE: u32 = 8;
const MIN_CELL: Size = Size(2.0);

/// Returns the picture of a square's leaps, in `colour`. Returns `None` if they are too many or too long to draw, or if
/// one leaves a window on the plane.
pub(super) fn picture<'a>(
    subject: Subject<'_, 'a>,
    square: Square,
    leaps: Leaps,
    colour: Colour,
) -> Option<Picture<'a>> {
    let Subject { look, case, grid, .. } = subject;
    let (board, knight) = (case.board(), case.knight());
    let landings = || knight.move_list().into_iter().map(|step| Square::new(square.x + step.dx, square.y + step.dy));
    let leaves_window = board.is_window() && landings().any(|landing| !board.contains(landing));
    if knight.move_count() > MAX_MOVES || knight.longest_leap() > MAX_LEAP || leaves_window {
        return None;
    }
    let reach = i64::from(knight.longest_leap()) + 1;
    let goes_outside = (leaps == Leaps::Out && !board.is_window()) || !board.contains(square);
    let margin_along = |wraps: bool| if goes_outside && !wraps { reach as u32 } else { 0 };
    let body = BoardBody::of(look, case, CellNeeds::of_size(look, MIN_CELL));
    let (shading, field) = (subject.shading.clone(), subject.query.field);
    let draw = move |view: &View<'a>| {
        let fill = |square: Square| field.is_categorical().then(|| shading.colour(*grid.at(square)));
        let mut marks = marks(view, case, (square, leaps, colour), fill);
        let shows_start =
            matches!(field, Field::Arrival | Field::Exits) && square != case.start() && view.has_large_cells();
        marks.extend((shows_start && view.shown().contains(case.start())).then(|| view.knight(case.start())));
        marks
    };
    if landings().any(|landing| board.wrap(landing) != landing) {
        let margin = if goes_outside { case.rim() } else { (0, 0) };
        return Some(Picture::board(BoardBody { margin, ..body }, draw));
    }
    let margin = (margin_along(board.wraps_x()), margin_along(board.wraps_y()));
    let is_whole = !goes_outside && board.longer_side() <= MAX_WHOLE_SIDE;
    // The patch reaches beyond the board only as far as the leaps do. It slides back to keep its size if it can.
    let is_drawn = |landing: &Square| leaps == Leaps::Out || board.contains(*landing);
    let span = |along: fn(Square) -> i64, side: u32| {
        let ends = || landings().filter(is_drawn).chain([square]).map(along);
        let (first, last) = (ends().fold(0, i64::min), ends().fold(i64::from(side) - 1, i64::max));
        let low = (along(square) - reach).min(last - 2 * reach).max(first);
        if is_whole { (first, last) } else { (low, last.min(low + 2 * reach)) }
    };
    let (files, ranks) = (span(|square| square.x, board.width()), span(|square| square.y, board.height()));
    let corners = [Square::new(files.0, ranks.0), Square::new(files.1, ranks.1)];
    Some(Picture::region(BoardBody { margin, ..body }, corners, draw))
}

/// `fill` gives the colours of the square and its landings, if the picture is to show them.
fn marks<'a>(
    view: &View<'a>,
    case: &Case,
    (square, leaps, colour): (Square, Leaps, Colour),
    fill: impl Fn(Square) -> Option<Colour>,
) -> Vec<Mark<'a>> {
    let style = view.style;
    let (theme, board) = (style.theme, view.board);
    let shades = chequer::shades(view);
    let [dark, light] = theme.deepened_chequer();
    let colours = if view.outer_area == view.area { [theme.dark_square, theme.light_square] } else { [dark, light] };
    let index = move |square: Square| if board.contains(square) { shades(square) } else { 2 };
    let mut marks = vec![chequer::cells(view, &[colours[0], colours[1], theme.page_colour()].into(), index)];

    let (staying, falling): (Vec<Move>, Vec<Move>) =
        case.knight().move_list().into_iter().partition(|&step| case.landing(square, step).is_some());
    let ends = staying.iter().map(|&step| board.step(square, step)).chain([square]);
    marks.extend(ends.filter_map(|end| Some(Mark::SolidRect(view.cell_area(end), fill(end)?))));
    let dot = (view.cell * 0.24).clamp(style.length(sizes::BOLD_LINE), style.length(Size(5.0)));
    let hub = view.cell_area(square).grown(((style.length(sizes::TICK_GAP) - view.cell) / 2.0).max(0.0));
    let (width, head) = (1.7 * style.unit, style.length(sizes::ARROWHEAD) * 0.8);
    // Each line runs from the far end to the square.
    let line = |step: Move, at_end: f32| {
        let back = Move { dx: -step.dx, dy: -step.dy };
        let mut pieces = view.pieces(view.flight(board.step(square, step), back));
        trim(&mut pieces, at_end, hub.width() * 0.62);
        pieces
    };
    for step in falling.into_iter().filter(|_| leaps == Leaps::Out) {
        let dashes = Some([2.0 * style.unit, 3.5 * style.unit]);
        let dashed = |[from, to]: [_; 2]| Mark::line(from, to, 1.2 * style.unit, theme.muted).dashed(dashes);
        marks.extend(line(step, 2.0 * dot).into_iter().map(dashed));
        marks.push(Mark::stroked(Outline::cross(dot), view.centre(board.step(square, step)), width, theme.muted));
    }
    for step in staying {
        let end = board.step(square, step);
        let colour = if leaps == Leaps::TowardsGoal && end != case.start() { theme.muted } else { colour };
        let mut pieces = line(step, if fill(end).is_some() { 0.0 } else { dot + style.unit });
        if leaps != Leaps::In {
            pieces = pieces.into_iter().rev().map(|[from, to]| [to, from]).collect();
        }
        let Some((&last, earlier)) = pieces.split_last() else { continue };
        marks.extend(earlier.iter().map(|&[from, to]| Mark::line(from, to, width, colour)));
        marks.extend(match fill(end) {
            Some(_) => sprite::cased_arrow(style, last, width, head, colour),
            None => {
                let spot = if leaps == Leaps::In {
                    Mark::ring(view.centre(end), dot, width, colour)
                } else {
                    Mark::disc(view.centre(end), dot, colour)
                };
                [sprite::arrow(last, width, head, colour), vec![spot]].concat()
            }
        });
    }
    marks.push(if fill(square).is_some() { view.knight(square) } else { Mark::SolidRect(hub, colour) });
    marks
}
