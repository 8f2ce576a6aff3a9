//! One board's place on the page: from squares and moves to pixels, cells and labels.

use std::sync::Arc;

use super::slots::Place;
use crate::chess::{Board, Move, Square};
use crate::figure::style::look::{Labels, Look};
use crate::figure::style::sprite;
use crate::figure::style::theme::Theme;
use crate::scene::{Align, Cells, Colour, Font, Mark, Origin, Point, Rect};

/// Smaller numbers are left out, unless the user insists.
const LEGIBLE: f32 = 9.0;

/// Smaller squares have no lines between them, and no room for a knight.
pub(crate) const ROOMY: f32 = 14.0;

#[derive(Debug, Clone)]
pub(crate) struct View {
    pub place: Place,
    pub board: Board,
    /// The board's own pixels.
    pub area: Rect,
    /// With its margin of squares.
    pub stage: Rect,
    pub cell: f32,
    /// How many times lines and text are enlarged.
    pub unit: f32,
    margin: (u32, u32),
    origin: Origin,
    labels: Labels,
    bare: bool,
}

/// The side of a square that holds `label` legibly.
pub(crate) fn cell_for(label: &str) -> u32 {
    let font = Font::regular(LEGIBLE + 1.0);
    let width = label.split('/').map(|part| font.width(part)).fold(0.0, f32::max);
    ((width + 4.0) / 0.9).max((width - 5.0) / 0.66).max(if label.contains('/') { 34.0 } else { 18.0 }).ceil() as u32
}

impl View {
    pub fn new(
        look: &Look,
        place: Place,
        corner: Point,
        board: Board,
        margin: (u32, u32),
        cell: u32,
        unit: f32,
    ) -> Self {
        let cell = cell as f32;
        let (size, rim) = (
            Point::new(board.width() as f32, board.height() as f32) * cell,
            Point::new(margin.0 as f32, margin.1 as f32) * cell,
        );
        let area = Rect::new(corner.x + rim.x, corner.y + rim.y, size.x, size.y);
        let stage = Rect::new(corner.x, corner.y, size.x + 2.0 * rim.x, size.y + 2.0 * rim.y);
        Self {
            place,
            board,
            area,
            stage,
            cell,
            unit,
            margin,
            origin: look.origin,
            labels: look.labels,
            bare: look.bare,
        }
    }

    /// Which of the figure's panels it shows.
    pub fn panel(&self) -> usize {
        self.place.slot
    }

    /// The squares of the stage with the least and the greatest coordinates.
    pub fn corners(&self) -> (Square, Square) {
        let (x, y) = (i64::from(self.margin.0), i64::from(self.margin.1));
        (
            Square::new(-x, -y),
            Square::new(i64::from(self.board.width()) - 1 + x, i64::from(self.board.height()) - 1 + y),
        )
    }

    pub fn centre(&self, square: Square) -> Point {
        let first_rank = if self.origin == Origin::Top {
            self.area.top + self.cell / 2.0
        } else {
            self.area.bottom - self.cell / 2.0
        };
        Point::new(self.area.left + self.cell / 2.0, first_rank) + self.pixels(Move { dx: square.x, dy: square.y })
    }

    fn pixels(&self, step: Move) -> Point {
        Point::new(step.dx as f32, if self.origin == Origin::Top { step.dy } else { -step.dy } as f32) * self.cell
    }

    /// The stage's squares. `fill_rank` gives an index into `colours` for each square of a rank.
    pub fn cells<'a>(
        &self,
        theme: &Theme,
        colours: &Arc<[Colour]>,
        fill_rank: impl Fn(i64, &mut [u8]) + Send + Sync + 'a,
    ) -> Mark<'a> {
        let ((first, last), origin) = (self.corners(), self.origin);
        let (columns, rows) = ((last.x - first.x + 1) as u32, (last.y - first.y + 1) as u32);
        let rank = move |row: usize| if origin == Origin::Top { first.y + row as i64 } else { last.y - row as i64 };
        let fill_row = Arc::new(move |row: usize, indices: &mut [u8]| fill_rank(rank(row), indices));
        let cells = Cells {
            corner: self.stage.corner(),
            columns,
            rows,
            side: self.cell as u32,
            colours: Arc::clone(colours),
            fill_row,
        };
        let mut marks = vec![Mark::Cells(cells)];
        if !self.bare && self.cell >= ROOMY * self.unit {
            let (stage, line) = (self.stage, |area: Rect| Mark::Block(area, theme.background));
            marks.extend(
                (1..columns)
                    .map(|x| line(Rect::new(stage.left + x as f32 * self.cell, stage.top, self.unit, stage.height()))),
            );
            marks.extend(
                (1..rows)
                    .map(|y| line(Rect::new(stage.left, stage.top + y as f32 * self.cell, stage.width(), self.unit))),
            );
        }
        if !self.bare && self.stage != self.area {
            marks.push(self.open_edges(theme));
        }
        Mark::Group(None, marks)
    }

    /// The edges that a walk can fall over, drawn across a margin.
    pub fn open_edges(&self, theme: &Theme) -> Mark<'static> {
        let width = if self.cell >= ROOMY { 2.0 } else { 1.0 } * self.unit;
        let area = Rect {
            right: self.area.right + width - self.unit,
            bottom: self.area.bottom + width - self.unit,
            ..self.area
        };
        let Mark::Group(_, mut sides) = Mark::frame(area, width, theme.muted) else { return Mark::Group(None, vec![]) };
        sides.truncate(if self.board.wraps_x() { 2 } else { 4 });
        Mark::Group(None, sides)
    }

    /// The font in which labels as wide as `widest` fit a square, if labels are to be shown.
    pub fn label_font(&self, widest: &str) -> Option<Font> {
        let is_fraction = widest.contains('/');
        let width_per_size = widest.split('/').map(|part| Font::regular(1.0).width(part)).fold(0.0, f32::max);
        let by_height = if is_fraction { self.cell * 0.3 } else { (self.cell * 0.6).min(11.0).max(self.cell * 0.32) };
        let size =
            (by_height.min((self.cell * 0.9 - 3.0).min(self.cell * 0.66 + 6.0) / width_per_size) * 2.0).floor() / 2.0;
        let shown = !self.bare && self.labels != Labels::Off && (size >= LEGIBLE || self.labels == Labels::On);
        shown.then_some(Font::regular(size.max(1.0)))
    }

    /// A label in the ink that reads best on `ground`. A fraction is stacked.
    pub fn label(&self, square: Square, label: &str, font: Font, ground: Colour) -> Mark<'static> {
        let (centre, ink) = (self.centre(square) + Point::new(0.5, 0.5), ground.ink());
        let text =
            |line: &str, down: f32| Mark::from(font.text(line, centre + Point::new(0.0, down), Align::Centre, ink));
        let Some((above, below)) = label.split_once('/') else { return text(label, 0.0) };
        let width = font.width(above).max(font.width(below)).round();
        let rule = Mark::Block(Rect::new((centre.x - width / 2.0).round(), centre.y.floor(), width, 1.0), ink);
        Mark::Group(None, vec![text(above, -font.size * 0.68), rule, text(below, font.size * 0.68)])
    }

    pub fn has_room_for_knight(&self) -> bool {
        self.cell >= ROOMY * self.unit
    }

    /// A ring round a square, which stays visible however small the square is.
    pub fn ring(&self, theme: &Theme, square: Square) -> Mark<'static> {
        let radius = (self.cell * 0.5 - 3.0 * self.unit).max(self.cell * 0.42).max(5.0 * self.unit);
        let weight = if self.cell >= 30.0 { 1.0 } else { 0.8 };
        Mark::Group(None, sprite::ring(theme, self.centre(square) + Point::new(0.5, 0.5), radius, self.unit * weight))
    }

    /// A plain ring on a square of a known colour, if the square has room for one.
    pub fn ring_on(&self, theme: &Theme, square: Square, ground: Colour) -> Mark<'static> {
        match self.cell >= 2.0 * ROOMY * self.unit {
            true => Mark::ring(
                self.centre(square) + Point::new(0.5, 0.5),
                self.cell * 0.5 - 3.0 * self.unit,
                2.0 * self.unit,
                ground.ink(),
            ),
            false => self.ring(theme, square),
        }
    }

    /// Where a move from `from` would end if the board did not wrap. Whole turns are left out.
    pub fn flight(&self, from: Square, step: Move) -> [Point; 2] {
        let start = self.centre(from);
        [start, start + self.pixels(self.board.shortened(step))]
    }

    /// A flight up to where it leaves `limit`, which holds its start. A wrapped axis has no limit.
    pub fn cut_at(&self, limit: Rect, [from, to]: [Point; 2]) -> [Point; 2] {
        let limit = if self.board.wraps_x() { Rect { left: f32::MIN, right: f32::MAX, ..limit } } else { limit };
        let share = |from: f32, to: f32, low: f32, high: f32| {
            if to == from { 1.0 } else { (to.clamp(low, high) - from) / (to - from) }
        };
        let share = share(from.x, to.x, limit.left, limit.right).min(share(from.y, to.y, limit.top, limit.bottom));
        [from, from.towards(to, share.max(0.0))]
    }

    /// The shift that brings a point back over the board along the axes that wrap.
    pub fn wrapping(&self, point: Point) -> Point {
        let back = |place: f32, low: f32, length: f32, wraps: bool| {
            if wraps { -((place - low) / length).floor() * length } else { 0.0 }
        };
        let x = back(point.x, self.area.left, self.area.width(), self.board.wraps_x());
        Point::new(x, back(point.y, self.area.top, self.area.height(), self.board.wraps_y()))
    }

    /// A flight in pieces: it leaves by a wrapped edge and enters by the opposite one.
    pub fn pieces(&self, [from, to]: [Point; 2]) -> Vec<[Point; 2]> {
        let crossing = |from: f32, to: f32, edges: [f32; 2], wraps: bool| {
            edges
                .map(|edge| (edge - from) / (to - from))
                .into_iter()
                .find(|share| wraps && *share > 0.0 && *share < 1.0)
        };
        let across = crossing(from.x, to.x, [self.area.left, self.area.right], self.board.wraps_x());
        let along = crossing(from.y, to.y, [self.area.top, self.area.bottom], self.board.wraps_y());
        let mut cuts: Vec<f32> = [Some(0.0), across, along, Some(1.0)].into_iter().flatten().collect();
        cuts.sort_by(f32::total_cmp);
        cuts.dedup();
        let piece = |ends: &[f32]| {
            let shift = self.wrapping(from.towards(to, (ends[0] + ends[1]) / 2.0));
            [from.towards(to, ends[0]) + shift, from.towards(to, ends[1]) + shift]
        };
        cuts.windows(2).map(piece).collect()
    }
}

/// Shortens a run of pieces at its two ends, to leave room for what stands there.
pub(crate) fn trim(pieces: &mut [[Point; 2]], at_start: f32, at_end: f32) {
    let pull = |end: Point, other: Point, by: f32| end + (other - end).unit() * by.min((other - end).length());
    if let Some([from, to]) = pieces.first_mut() {
        *from = pull(*from, *to, at_start);
    }
    if let Some([from, to]) = pieces.last_mut() {
        *to = pull(*to, *from, at_end);
    }
}
