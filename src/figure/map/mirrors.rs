//! The lines in which a board is its own mirror image.

use crate::chess::{Square, Surface};
use crate::figure::layout::View;
use crate::figure::style::{Size, sizes};
use crate::scene::{Mark, Point};

pub(super) const MIRROR_DASHES: [f32; 2] = [6.0, 5.0];

#[derive(Clone, Copy)]
pub(super) enum Mirror {
    Vertical,
    Horizontal,
    Rising,
    Falling,
}

/// Returns those of the middle lines and the diagonals that map the board and its blocks onto themselves.
pub(super) fn mirrors(surface: &Surface) -> Vec<Mirror> {
    let board = surface.board();
    let (right, top) = (i64::from(board.width()) - 1, i64::from(board.height()) - 1);
    let image = |mirror: Mirror, Square { x, y }: Square| match mirror {
        Mirror::Vertical => Square::new(right - x, y),
        Mirror::Horizontal => Square::new(x, top - y),
        Mirror::Rising => Square::new(y, x),
        Mirror::Falling => Square::new(right - y, top - x),
    };
    // The diagonals come last, because only a board that can be turned a quarter has them.
    let all = [Mirror::Vertical, Mirror::Horizontal, Mirror::Rising, Mirror::Falling];
    let possible = all.into_iter().take(if board.can_turn() { 4 } else { 2 });
    possible.filter(|&mirror| surface.blocked().all(|square| surface.is_blocked(image(mirror, square)))).collect()
}

/// Draws the mirrors. One that runs through numbered squares shrinks to one dash between each square and the next.
pub(super) fn mirror_lines(view: &View<'_>, has_labels: bool) -> Mark<'static> {
    const WIDTH: Size = Size(1.5);
    /// Such a dash reaches into a square by this share of the way across it.
    const DASH_SHARE: f32 = 0.1;
    let View { board, area, style, .. } = *view;
    let centre = area.centre() + Point::new(0.5, 0.5) * (view.line_width % 2.0);
    // A flipped board, or one with its origin at the top, swaps the diagonals on the page.
    let diagonal = view.centre(Square::new(1, 1)) - view.centre(Square::new(0, 0));
    let are_diagonals_swapped = diagonal.x * diagonal.y > 0.0;

    let mut casings = Vec::new();
    let mut lines = Vec::new();
    let mut draw = |from: Point, to: Point, dashes: Option<[f32; 2]>| {
        let line = Mark::line(from, to, style.length(WIDTH), style.theme.ink).dashed(dashes);
        casings.push(Mark::line(from, to, style.length(WIDTH) + style.length(sizes::LINE), style.theme.background));
        lines.push(line);
    };
    for mirror in mirrors(&view.surface) {
        let (from, to) = match (mirror, are_diagonals_swapped) {
            (Mirror::Vertical, _) => (Point::new(centre.x, area.top), Point::new(centre.x, area.bottom)),
            (Mirror::Horizontal, _) => (Point::new(area.left, centre.y), Point::new(area.right, centre.y)),
            (Mirror::Rising, false) | (Mirror::Falling, true) => {
                (Point::new(area.left, area.bottom), Point::new(area.right, area.top))
            }
            _ => (area.corner(), Point::new(area.right, area.bottom)),
        };
        let (length_in_squares, crosses_squares) = match mirror {
            Mirror::Vertical => (board.height(), board.width() % 2 == 1),
            Mirror::Horizontal => (board.width(), board.height() % 2 == 1),
            Mirror::Rising | Mirror::Falling => (board.width(), true),
        };
        if !has_labels || !crosses_squares {
            draw(from, to, Some(MIRROR_DASHES.map(|length| length * style.unit)));
            continue;
        }
        let at = |squares_along: f32| from.towards(to, (squares_along / length_in_squares as f32).clamp(0.0, 1.0));
        for edge in 0..=length_in_squares {
            draw(at(edge as f32 - DASH_SHARE), at(edge as f32 + DASH_SHARE), None);
        }
    }
    Mark::Group(None, [casings, lines].concat())
}
