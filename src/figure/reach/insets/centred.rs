//! A board that wraps, slid round until its start is in the middle, so that squares across an edge are seen to be near.

use std::collections::HashSet;

use crate::analysis::facts::reach::SlowSquares;
use crate::chess::{Board, Case, Move, Region, Square, Topology};
use crate::figure::chequer;
use crate::figure::layout::{BoardBody, CellNeeds, Picture, View};
use crate::figure::style::{ResolvedLook, sizes, sprite};
use crate::scene::{Align, Colour, Mark, Point};

/// Draws the first leaps and the `slow` squares, with dashed lines where the board's edges meet.
pub(super) fn round_start<'a>(look: &ResolvedLook, case: &'a Case, slow: &SlowSquares) -> Option<Picture<'a>> {
    let (board, start, slow) = (case.board(), case.start(), slow.clone());
    let middle = Square::new(
        i64::from(board.width() - 1) / 2,
        if board.wraps_y() { i64::from(board.height() - 1) / 2 } else { start.y },
    );
    let slide = Move { dx: middle.x - start.x, dy: middle.y - start.y };
    let slid = move |square: Square| board.step(square, slide);
    let unjoined = Board::new(board.width(), board.height(), Topology::Bounded).ok()?;
    let body = BoardBody::of(look, &Case::new(case.knight().clone(), unjoined, middle).ok()?, CellNeeds::PLAIN);
    // The picture stops a little beyond the leaps and the slow squares.
    let radius = i64::from(case.knight().longest_leap()).max(slow.offset.dx.abs()).max(slow.offset.dy.abs()) + 2;
    let near = Region::between([-radius, radius].map(|offset| Square::new(middle.x + offset, middle.y + offset)));
    let last = Square::new(i64::from(board.width()) - 1, i64::from(board.height()) - 1);
    let shown = near.within(Region::between([Square::new(0, 0), last]));
    Some(Picture::region(body, [shown.low, shown.high], move |view| {
        let (style, theme) = (view.style, view.style.theme);
        let mut marks =
            vec![chequer::cells(view, &[theme.dark_square, theme.light_square].into(), chequer::shades(view))];
        marks.extend(case.blocked().map(|square| Mark::SolidRect(view.cell_area(slid(square)), theme.blocked)));
        marks.extend(seams(view, board, slid(Square::new(0, 0))));
        // Two leaps may wrap round to one square.
        let mut numbered = HashSet::new();
        for step in case.knight().move_list() {
            let Some(landing) = case.landing(start, step).map(slid).filter(|&landing| landing != middle) else {
                continue;
            };
            if numbered.insert(landing) {
                marks.extend(numbered_square(view, landing, 1, theme.muted));
            }
            // A leap that would wrap even here has no arrow.
            if landing == Square::new(middle.x + step.dx, middle.y + step.dy) {
                let (from, to) = (view.centre(middle), view.centre(landing));
                let clearance = (to - from).unit() * (view.cell * 0.6);
                let head = style.length(sizes::TICK_GAP);
                marks.extend(sprite::arrow([from + clearance, to - clearance], style.unit, head, theme.muted));
            }
        }
        marks.extend(
            slow.squares.iter().flat_map(|&square| numbered_square(view, slid(square), slow.moves, theme.accent)),
        );
        marks.push(view.knight(middle));
        marks
    }))
}

/// Fills a square, and writes its moves on it if they fit.
fn numbered_square(view: &View<'_>, square: Square, moves: u32, colour: Colour) -> Vec<Mark<'static>> {
    let (font, text) = (view.style.semibold(sizes::MIN_TEXT), moves.to_string());
    let fits = font.width(&text).max(font.size) < view.cell;
    let number =
        fits.then(|| font.text(text, view.centre(square), Align::Centre, view.style.theme.ink_on(colour)).into());
    std::iter::once(Mark::SolidRect(view.cell_area(square), colour)).chain(number).collect()
}

/// Draws the joined edges of `board`, whose first square has been slid to `first`.
fn seams(view: &View<'_>, board: Board, first: Square) -> Vec<Mark<'static>> {
    let (style, area) = (view.style, view.area);
    let corner = view.centre(first).towards(view.centre(Square::new(first.x - 1, first.y - 1)), 0.5);
    let line = |from: Point, to: Point, colour: Colour| {
        Mark::line(from, to, style.unit, colour).dashed(Some([3.0 * style.unit; 2]))
    };
    let mut marks = vec![line(Point::new(corner.x, area.top), Point::new(corner.x, area.bottom), style.theme.wrap)];
    if board.wraps_y() {
        marks.push(line(Point::new(area.left, corner.y), Point::new(area.right, corner.y), style.theme.wrap_ranks));
    }
    marks
}
