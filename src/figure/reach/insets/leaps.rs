//! Small pictures of single leaps: those that do not fit, one that wraps, and one that a wall stops.

use std::cmp::Reverse;
use std::sync::Arc;

use crate::chess::{Board, Case, Move, Region, Square, Topology};
use crate::figure::chequer;
use crate::figure::layout::{BoardBody, CellNeeds, Picture, View};
use crate::figure::reach::detour::crossed_disc;
use crate::figure::route::{LeapArrow, Pen, Router, Stop};
use crate::figure::style::{ResolvedLook, Size, sizes};
use crate::scene::Mark;

const MIN_CELL: Size = Size(3.0);
const LINE_SHARE: f32 = 0.1;
/// With a longer leap the squares would be too small.
const MAX_LEAP: u32 = 30;

/// Draws every leap from `square`, with a cross on each that has nowhere to land.
pub(super) fn all_from<'a>(look: &ResolvedLook, case: &'a Case, square: Square) -> Option<Picture<'a>> {
    let board = case.board();
    if case.knight().longest_leap() > MAX_LEAP {
        return None;
    }
    let moves = case.knight().move_list();
    let (x, y) = board.overshoot(moves.iter().map(|&step| board.step(square, step)));
    // One more square leaves room for the crosses.
    let margin = (x + u32::from(x > 0), y + u32::from(y > 0));
    let body = BoardBody { margin, ..BoardBody::of(look, case, CellNeeds::of_size(look, MIN_CELL)) };
    let draw = move |view: &View<'a>| {
        let theme = view.style.theme;
        let radius = (view.cell * 0.36).max(view.style.length(sizes::TICK_GAP));
        let landings: Vec<Square> = moves.iter().map(|&step| board.step(square, step)).collect();
        let mut marks = vec![ground(view), arrows(view, square, &moves, radius)];
        for landing in landings.into_iter().filter(|&landing| landing != square) {
            marks.push(if case.contains(landing) {
                Mark::disc(view.centre(landing), radius * 0.7, theme.muted)
            } else {
                crossed_disc(view.style, view.centre(landing), radius)
            });
        }
        marks.push(view.knight(square));
        marks
    };
    if board.wraps_x() {
        return Some(Picture::board(body, draw));
    }
    let reach = i64::from(case.knight().longest_leap()) + 1;
    let (x, y) = (i64::from(margin.0), i64::from(margin.1));
    let low = Square::new((square.x - reach).max(-x), (square.y - reach).max(-y));
    let (right, top) = (i64::from(board.width()) - 1 + x, i64::from(board.height()) - 1 + y);
    let high = Square::new((square.x + reach).min(right), (square.y + reach).min(top));
    Some(Picture::region(body, [low, high], draw))
}

/// Draws one leap that leaves by a joined edge and comes back in at the opposite one.
pub(super) fn over_edge<'a>(look: &ResolvedLook, case: &Case, from: Square, step: Move) -> Picture<'a> {
    Picture::board(BoardBody::of(look, case, CellNeeds::of_size(look, MIN_CELL)), move |view| {
        let radius = (view.cell * 0.24).max(view.style.length(sizes::BOLD_LINE));
        let landing = Mark::disc(view.centre(view.board.step(from, step)), radius, view.style.theme.accent);
        vec![ground(view), arrows(view, from, &[step], radius), landing, view.knight(from)]
    })
}

/// Draws the longest leap failing to cross a wall that is as thick as the leap is long.
pub(super) fn into_wall<'a>(look: &ResolvedLook, case: &Case, target: Square, is_upright: bool) -> Option<Picture<'a>> {
    let &(long, short) = case.knight().parts().iter().max_by_key(|&&(long, short)| (long, Reverse(short)))?;
    if long > MAX_LEAP {
        return None;
    }
    let (start, thickness) = (case.start(), i64::from(long));
    // The picture is wider than it is high, so that it fits under another.
    let (width, height) = if is_upright { (long + 2, short + 1) } else { (2 * (long + 2), long + 2) };
    // `across` runs through the wall, which fills 1 to `thickness`, and `along` runs beside it.
    let turned =
        |across: i64, along: i64| if is_upright { Square::new(across, along) } else { Square::new(along, across) };
    let runs_forward = if is_upright { start.x < target.x } else { start.y < target.y };
    let along = if is_upright { 0 } else { i64::from(width - short - 1) / 2 };
    let from = turned(if runs_forward { 0 } else { thickness + 1 }, along);
    let to = turned(if runs_forward { thickness } else { 1 }, along + i64::from(short));
    let wall =
        Region::between([turned(1, 0), turned(thickness, i64::from(if is_upright { height } else { width }) - 1)]);
    let scrap = Case::new(case.knight().clone(), Board::new(width, height, Topology::Bounded).ok()?, from).ok()?;
    let body = BoardBody::of(look, &scrap.block(wall.squares()).ok()?, CellNeeds::of_size(look, MIN_CELL));
    Some(Picture::board(body, move |view| {
        let radius = (view.cell * 0.3).max(view.style.length(sizes::TICK_GAP));
        let leap = arrows(view, from, &[Move { dx: to.x - from.x, dy: to.y - from.y }], radius);
        vec![ground(view), leap, crossed_disc(view.style, view.centre(to), radius), view.knight(from)]
    }))
}

/// Draws a chequered board, and leaves its margin blank.
fn ground<'a>(view: &View<'a>) -> Mark<'a> {
    let theme = view.style.theme;
    let (board, shades) = (view.board, chequer::shades(view));
    let colours: Arc<[_]> = Arc::new([theme.dark_square, theme.light_square, theme.page_colour()]);
    chequer::cells(view, &colours, move |square| if board.contains(square) { shades(square) } else { 2 })
}

/// Draws leaps from one square, each stopping `radius` short of where it lands.
fn arrows(view: &View<'_>, from: Square, moves: &[Move], radius: f32) -> Mark<'static> {
    const KNIGHT_SHARE: f32 = 0.45;
    let knight_radius = (view.cell * KNIGHT_SHARE).max(view.style.length(sizes::SYMBOL) / 2.0);
    let mut stops = vec![Stop { centre: view.centre(from), radius: knight_radius }];
    stops.extend(moves.iter().map(|&step| Stop { centre: view.centre(view.board.step(from, step)), radius }));
    let leap = |&step: &Move| LeapArrow { flight: view.flight(from, step), colour: view.style.theme.accent };
    let leaps: Vec<LeapArrow> = moves.iter().map(leap).collect();
    Router { view, pen: Pen::new(view, LINE_SHARE), stops: &stops }.arrows(&leaps)
}
