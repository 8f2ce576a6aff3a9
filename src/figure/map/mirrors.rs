//! The lines in which a board is its own mirror image.

use crate::chess::{Square, Surface};
use crate::figure::layout::View;
use crate::scene::{Mark, Point};

pub(super) const MIRROR_DASHES: [f32; 2] = [6.0, 5.0];

#[derive(Clone, Copy)]
pub(super) enum Mirror {
    Upright,
    Level,
    Rising,
    Falling,
}

/// Of the middle lines and the diagonals, those that keep the board and its blocks.
pub(super) fn mirrors(surface: &Surface) -> Vec<Mirror> {
    let board = surface.board();
    let (right, top) = (i64::from(board.width()) - 1, i64::from(board.height()) - 1);
    let image = |mirror: Mirror, Square { x, y }: Square| match mirror {
        Mirror::Upright => Square::new(right - x, y),
        Mirror::Level => Square::new(x, top - y),
        Mirror::Rising => Square::new(y, x),
        Mirror::Falling => Square::new(right - y, top - x),
    };
    let all = [Mirror::Upright, Mirror::Level, Mirror::Rising, Mirror::Falling];
    let possible = all.into_iter().take(if board.can_turn() { 4 } else { 2 });
    possible.filter(|&mirror| surface.blocked().all(|square| surface.is_blocked(image(mirror, square)))).collect()
}

/// They break where they would cross a label.
pub(super) fn mirror_lines(view: &View<'_>, avoid_labels: bool) -> Mark<'static> {
    let (board, area, theme) = (view.board, view.area, view.style.theme);
    let (centre, mut marks) = (area.centre() + Point::new(0.5, 0.5), Vec::new());
    // The look may have turned the board over.
    let diagonal = view.centre(Square::new(1, 1)) - view.centre(Square::new(0, 0));
    let rises_on_page = |mirror: Mirror| matches!(mirror, Mirror::Rising) == (diagonal.x * diagonal.y < 0.0);
    let lines = mirrors(&view.surface).into_iter().map(|mirror| match mirror {
        Mirror::Upright => {
            (Point::new(centre.x, area.top), Point::new(centre.x, area.bottom), board.height(), board.width() % 2 == 1)
        }
        Mirror::Level => {
            (Point::new(area.left, centre.y), Point::new(area.right, centre.y), board.width(), board.height() % 2 == 1)
        }
        _ if rises_on_page(mirror) => {
            (Point::new(area.left, area.bottom), Point::new(area.right, area.top), board.width(), true)
        }
        _ => (area.corner(), Point::new(area.right, area.bottom), board.width(), true),
    });
    for (from, to, squares, through_centres) in lines {
        let at = |squares_along: f32| from.towards(to, (squares_along / squares as f32).clamp(0.0, 1.0));
        let pieces: Vec<[Point; 2]> = match through_centres && avoid_labels {
            true => (0..=squares).map(|edge| [at(edge as f32 - 0.17), at(edge as f32 + 0.17)]).collect(),
            false => vec![[from, to]],
        };
        let dashes = (pieces.len() == 1).then(|| MIRROR_DASHES.map(|length| length * view.style.unit));
        for [from, to] in pieces {
            marks.push(Mark::line(from, to, 4.5 * view.style.unit, theme.background));
            marks.push(Mark::line(from, to, 2.0 * view.style.unit, theme.ink).dashed(dashes));
        }
    }
    Mark::Group(None, marks)
}
