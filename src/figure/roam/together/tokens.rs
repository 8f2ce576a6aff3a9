//! Where squares are small, the pieces stand on plates that are large enough to spot.

use std::collections::BTreeMap;

use super::Company;
use crate::analysis::facts::meetings::position;
use crate::chess::Square;
use crate::figure::layout::View;
use crate::figure::roam::piece;
use crate::figure::style::{Size, Style, sizes, sprite};
use crate::scene::{Colour, Mark, Point, Rect};

const SIDE: Size = Size(34.0);
/// Each further piece on a token widens it by this share of its height.
const SHARE_PER_PIECE: f32 = 0.5;

/// The pieces on one square.
pub(super) struct Token {
    pub pieces: Vec<usize>,
    pub is_meeting: bool,
    pub area: Rect,
    pub colour: Colour,
}

/// Returns whether the squares are small enough to need plates. On a small board a plate would hide too much, and a
/// bare board has only what fits its squares.
pub(super) fn are_needed(view: &View<'_>) -> bool {
    const MAX_CELL: Size = Size(18.0);
    const MIN_BOARD: Size = Size(200.0);
    let style = Style::new(view.style.look);
    let shorter_side = view.area.width().min(view.area.height());
    !style.look.bare
        && !view.is_close_up()
        && view.cell < style.length(MAX_CELL)
        && shorter_side >= style.length(MIN_BOARD)
}

impl Token {
    /// Lists the pieces that stand after `step` moves. Where no plate is needed, a token's area is its square.
    pub fn all(company: &Company<'_>, view: &View<'_>, step: usize) -> Vec<Self> {
        let mut crowds: BTreeMap<Square, Vec<usize>> = BTreeMap::new();
        for (piece, walk) in company.walks().iter().enumerate() {
            if let Some(square) = position(walk, step) {
                crowds.entry(square).or_default().push(piece);
            }
        }
        let token = |(square, pieces): (Square, Vec<usize>)| {
            let height = view.style.length(SIDE);
            let width = height * (1.0 + SHARE_PER_PIECE * (pieces.len() - 1) as f32);
            let [x, y] =
                [piece::kept_inside(view, square, width / 2.0).x, piece::kept_inside(view, square, height / 2.0).y];
            let plate = Rect::new(x - width / 2.0, y - height / 2.0, width, height);
            let is_meeting = company.meetings.first.iter().any(|meeting| meeting.square == square);
            let colour = if is_meeting { view.style.theme.accent } else { company.pieces[pieces[0]].colour };
            Self { pieces, is_meeting, area: if are_needed(view) { plate } else { view.cell_area(square) }, colour }
        };
        crowds.into_iter().map(token).collect()
    }
}

/// Draws every piece after `step` moves, the fallen ones too.
pub(super) fn marks(company: &Company<'_>, view: &View<'_>, step: usize) -> Vec<Mark<'static>> {
    let knights = company.knights(view, step, [0.0; 2]).into_iter().zip(company.walks());
    let mut marks: Vec<Mark<'static>> =
        knights.filter(|(_, walk)| position(walk, step).is_none()).map(|(knight, _)| knight).collect();
    for Token { pieces, area, colour, .. } in Token::all(company, view, step) {
        let side = area.height();
        let plate = sprite::rounded(area.width(), side, view.style.length(sizes::TICK_GAP));
        marks.push(Mark::filled(plate, area.corner(), view.style.theme.background));
        marks.extend(sprite::outline(view.style, area, colour));
        for (place, piece) in pieces.into_iter().enumerate() {
            let centre = area.corner() + Point::new(0.5 + SHARE_PER_PIECE * place as f32, 0.5) * side;
            marks.extend(sprite::knight(&company.pieces[piece].theme, centre, side * 0.8));
        }
    }
    marks
}
