//! What a turn does to the board, for the proofs that no tour has a symmetry.

use super::{ProofPanel, Role};
use crate::analysis::facts::tours::toured_squares;
use crate::analysis::graph::nodes::distance_from_middle;
use crate::analysis::tours::{Proof, Turn};
use crate::chess::{Move, Region, Square};
use crate::figure::chequer;
use crate::figure::direct_labels::DirectLabels;
use crate::figure::layout::{BoardBody, CellNeeds, Picture, View, trim};
use crate::figure::style::{Size, sizes, sprite};
use crate::scene::{Mark, Outline, Point, Rect};

/// A turn about the middle of the toured squares, on the page.
struct Pivot {
    middle: Point,
    /// The turn as a share of a whole one, clockwise on the page.
    share: f32,
}

impl Pivot {
    fn new(view: &View<'_>, bounds: Region, turn: Turn) -> Self {
        let origin = view.centre(Square::new(0, 0));
        let diagonal = view.centre(Square::new(1, 1)) - origin;
        // The analysis turns x towards y, whichever way that looks on the page.
        let share = (diagonal.x * diagonal.y).signum() / turn.order() as f32;
        Self { middle: view.centre(bounds.low).towards(view.centre(bounds.high), 0.5), share }
    }

    /// Returns where `part` of the turn takes a point.
    fn turned(&self, point: Point, part: f32) -> Point {
        let (sine, cosine) = libm::sincosf(self.share * part * std::f32::consts::TAU);
        let Point { x, y } = point - self.middle;
        self.middle + Point::new(x * cosine - y * sine, x * sine + y * cosine)
    }
}

impl<'a> ProofPanel<'a> {
    fn bounds(&self) -> Region {
        let start = self.case.start();
        let grow = |Region { low, high }: Region, at: Square| Region {
            low: Square::new(low.x.min(at.x), low.y.min(at.y)),
            high: Square::new(high.x.max(at.x), high.y.max(at.y)),
        };
        toured_squares(self.case, self.tours).fold(Region::between([start; 2]), grow)
    }

    /// Returns the turn, an outer square and where that is taken, if the proof is that the turn swaps the colours.
    fn swap(&self, view: &View<'_>) -> Option<(Pivot, [Point; 2])> {
        let reason = self.reason.filter(|reason| matches!(reason.proof, Proof::TurnedColours { .. }))?;
        let pivot = Pivot::new(view, self.bounds(), reason.turn?);
        let outer = self.squares(Role::Marked).max_by_key(|&at| distance_from_middle(self.case.board(), at))?;
        let ends = [view.centre(outer), pivot.turned(view.centre(outer), 1.0)];
        Some((pivot, ends))
    }

    pub(super) fn turn_marks(&self, view: &View<'_>) -> Vec<Mark<'static>> {
        let style = view.marker_style();
        let (width, head) = (style.length(sizes::LINE), style.length(sizes::ARROWHEAD));
        let accent = self.theme.accent;
        let Some((pivot, ends)) = self.swap(view) else { return self.copies_from_middle(view) };
        let mut marks = Vec::new();
        for end in ends {
            let radius = (view.cell * 0.3).max(2.0 * width);
            let mut spoke = [[pivot.middle, end]];
            trim(&mut spoke, 0.0, radius);
            marks.push(Mark::line(spoke[0][0], spoke[0][1], width, accent).dashed(Some([2.0 * width, 2.5 * width])));
            marks.extend(sprite::ring(style, end, radius, accent));
        }
        let radius = (view.area.width().min(view.area.height()) * 0.3).min((ends[0] - pivot.middle).length() * 0.6);
        let first = pivot.middle + (ends[0] - pivot.middle).unit() * radius;
        let arc: Vec<Point> = (0..=32_u8).map(|step| pivot.turned(first, f32::from(step) / 32.0)).collect();
        marks.push(Mark::stroked(Outline::lines([&arc[..32]]), Point::ZERO, 1.5 * width, accent));
        marks.push(sprite::arrowhead(arc[32], arc[32] - arc[30], 1.4 * head, accent));
        marks.push(Mark::disc(pivot.middle, 2.0 * width, accent));
        marks
    }

    pub(super) fn label_turn(&self, view: &View<'a>, labels: &mut DirectLabels<'_, 'a>) {
        let Some((pivot, ends)) = self.swap(view) else { return };
        let [ours, theirs] = self.names();
        for (end, text) in ends.into_iter().zip([format!("a {ours} square"), format!("turns onto a {theirs} one")]) {
            labels.avoid_line([pivot.middle, end]);
            labels.add(&text, end, view.cell * 0.34, self.theme.accent);
        }
    }

    /// Draws one leap from a middle square that stays in place, with its turned copies.
    fn copies_from_middle(&self, view: &View<'_>) -> Vec<Mark<'static>> {
        let Some(reason) = self.reason.filter(|reason| matches!(reason.proof, Proof::Middle)) else {
            return Vec::new();
        };
        let (Some(middle), Some(turn)) = (reason.squares.squares().next(), reason.turn) else { return Vec::new() };
        let fits = |&step: &Move| self.case.landing(middle, step).is_some_and(|landing| landing != middle);
        let first = self.case.knight().move_list().into_iter().rfind(fits);
        let quarters = std::iter::successors(first, |step| Some(Move { dx: -step.dy, dy: step.dx })).take(4);
        let style = view.marker_style();
        let (width, head) = (style.length(sizes::BOLD_LINE), style.length(sizes::ARROWHEAD) * 1.3);
        let mut marks = Vec::new();
        for step in quarters.step_by(4 / turn.order()) {
            let pieces = view.pieces(view.flight(middle, step));
            marks.extend(sprite::arrow_in_pieces(&pieces, width, head, self.theme.accent));
        }
        marks
    }

    /// Draws the turned squares over the board as it was, unless they are too many to tell apart.
    pub(super) fn turned_board(&self, turn: Turn) -> Option<Picture<'a>> {
        const MAX_SIDE: u32 = 48;
        if self.case.board().longer_side() > MAX_SIDE {
            return None;
        }
        let bounds = self.bounds();
        let [width, height] = [bounds.width(), bounds.height()].map(i64::from);
        // A quarter turn swaps width and height, so the squares stick out by half the difference, rounded up.
        let overhang = |side: i64, other: i64| if turn == Turn::Quarter { (other - side + 1).max(0) / 2 } else { 0 };
        let (x, y) = (overhang(width, height), overhang(height, width));
        let Region { low, high } = bounds;
        let corners = [Square::new(low.x - x, low.y - y), Square::new(high.x + x, high.y + y)];
        let squares: Vec<(Square, Role)> =
            toured_squares(self.case, self.tours).map(|at| (at, *self.roles.at(at))).collect();
        let theme = self.theme;
        let draw = move |view: &View<'a>| {
            let pivot = Pivot::new(view, bounds, turn);
            let was = |&(square, _): &(Square, Role)| {
                Mark::SolidRect(view.cell_area(square), chequer::strong(theme)[square.parity() as usize])
            };
            let is = |&(square, role): &(Square, Role)| {
                let area = Rect::around(pivot.turned(view.centre(square), 1.0), view.cell * 0.5);
                let colour = if role == Role::Marked { theme.accent } else { theme.muted };
                Mark::filled(Outline::square(area.width()), area.centre(), colour)
            };
            squares.iter().map(was).chain(squares.iter().map(is)).collect()
        };
        let body = BoardBody::of(self.look, self.case, CellNeeds::of_size(self.look, Size(3.0)));
        Some(Picture::region(body, corners, draw))
    }
}
