//! The lines in which a board is its own mirror image.

use crate::figure::layout::View;
use crate::scene::{Mark, Point};

pub(super) const MIRROR_DASHES: [f32; 2] = [6.0, 5.0];

/// The middle lines, and the diagonals of a board that can turn. They break where they would cross a label.
pub(super) fn mirror_lines(view: &View<'_>, avoid_labels: bool) -> Mark<'static> {
    let (board, area, theme) = (view.board, view.area, view.style.theme);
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
        let dashes = (pieces.len() == 1).then(|| MIRROR_DASHES.map(|length| length * view.style.unit));
        for [from, to] in pieces {
            marks.push(Mark::line(from, to, 4.5 * view.style.unit, theme.background));
            marks.push(Mark::line(from, to, 2.0 * view.style.unit, theme.ink).dashed(dashes));
        }
    }
    Mark::Group(None, marks)
}
