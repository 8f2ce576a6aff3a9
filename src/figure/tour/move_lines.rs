//! Moves as plain lines between squares, for a board that has no tour to draw.

use crate::chess::{Case, Route, Square};
use crate::figure::layout::{Symbol, View, trim};
use crate::figure::style::{Size, Style, sizes, sprite};
use crate::scene::{Colour, Mark, Outline};

/// More moves than this hide the squares that they are about.
const MAX_MOVES: usize = 900;
const DASHES: [f32; 2] = [3.0, 4.0];

/// Returns whether the squares are large enough for moves to be told apart.
pub(super) fn has_room(view: &View<'_>) -> bool {
    view.has_large_cells() && !view.style.look.bare
}

/// Returns the moves from some squares, each once, or none if they are too many to draw.
pub(super) fn moves_from(case: &Case, squares: impl Iterator<Item = Square>) -> Vec<[Square; 2]> {
    let steps = case.knight().move_list();
    let leaving = |square: Square| steps.iter().filter_map(move |&step| Some([square, case.landing(square, step)?]));
    // A move may be found from both of its ends, so the limit is doubled until repeats are removed.
    let mut moves: Vec<_> = squares.flat_map(leaving).filter(|[from, to]| from != to).take(2 * MAX_MOVES + 1).collect();
    if moves.len() > 2 * MAX_MOVES {
        return Vec::new();
    }
    let undirected_key = |ends: &[Square; 2]| {
        let [a, b] = ends.map(|end| case.board().index(end));
        (a.min(b), a.max(b))
    };
    moves.sort_unstable_by_key(|ends| (undirected_key(ends), case.board().index(ends[0])));
    moves.dedup_by_key(|ends| undirected_key(ends));
    moves
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum LineKind {
    Thin,
    Bold,
    Dashed,
    Arrow,
}

pub(super) struct MoveLines {
    pub moves: Vec<[Square; 2]>,
    pub kind: LineKind,
    pub colour: Colour,
    pub label: &'static str,
}

impl MoveLines {
    pub fn is_drawn(&self) -> bool {
        (1..=MAX_MOVES).contains(&self.moves.len())
    }

    fn width(kind: LineKind, style: Style<'_>) -> f32 {
        const THIN: Size = Size(1.25);
        style.length(if matches!(kind, LineKind::Thin | LineKind::Dashed) { THIN } else { sizes::LINE })
    }

    fn dashes(kind: LineKind, style: Style<'_>) -> Option<[f32; 2]> {
        (kind == LineKind::Dashed).then(|| DASHES.map(|length| length * style.unit))
    }

    pub fn symbol(&self) -> Symbol {
        let Self { kind, colour, .. } = *self;
        if kind == LineKind::Arrow {
            return Symbol::arrow(colour);
        }
        Symbol::wide(move |style, [from, to]| {
            vec![Mark::line(from, to, Self::width(kind, style), colour).dashed(Self::dashes(kind, style))]
        })
    }

    pub fn mark(&self, view: &View<'_>, case: &Case) -> Mark<'static> {
        const ARROW_SETBACK: f32 = 0.12;
        const DOT_SHARE: f32 = 0.055;
        let style = view.marker_style();
        let width = Self::width(self.kind, style);
        let mut marks = Vec::new();
        for &[from, to] in &self.moves {
            let Ok(leap) = Route::through(case.board(), case.knight(), from, [to]) else { continue };
            let mut pieces = view.pieces(view.flight(from, leap.move_after(0)));
            if self.kind == LineKind::Arrow {
                trim(&mut pieces, 0.0, view.cell * ARROW_SETBACK);
                let head = style.length(sizes::ARROWHEAD).min(view.cell / 2.0);
                marks.extend(sprite::arrow_in_pieces(&pieces, width, head, self.colour));
                continue;
            }
            let line =
                |[from, to]: [_; 2]| Mark::line(from, to, width, self.colour).dashed(Self::dashes(self.kind, style));
            marks.extend(pieces.into_iter().map(line));
        }
        // Dots tell a move that ends on a square from one that passes over it.
        if matches!(self.kind, LineKind::Thin | LineKind::Bold) {
            let mut ends: Vec<Square> = self.moves.concat();
            ends.sort_unstable_by_key(|&end| case.board().index(end));
            ends.dedup();
            let dot = Outline::circle((view.cell * DOT_SHARE).max(style.length(sizes::LINE)));
            marks.extend(ends.into_iter().map(|end| Mark::filled(dot.clone(), view.centre(end), self.colour)));
        }
        Mark::Group(view.board.wraps_x().then_some(view.outer_area), marks)
    }
}
