//! One board's place on the page: from squares and moves to pixels, cells and labels.

use std::sync::Arc;

use super::blocks::{self, Painter};
use super::content::{BoardBody, Cell};
use super::sheet::CounterPlace;
use crate::chess::{Board, Move, Naming, Square, Start, Surface};
use crate::figure::style::choices::{Labels, PagePart};
use crate::figure::style::sizes::{self, Size};
use crate::figure::style::{Style, sprite};
use crate::scene::{Align, Cells, Colour, Font, Mark, Origin, Point, Rect};

/// The most of a square's width that its label may take.
pub(super) const LABEL_SHARE: f32 = 0.84;

#[derive(Clone)]
pub(crate) struct View<'a> {
    pub style: Style<'a>,
    /// Which of the figure's panels it shows.
    pub panel: usize,
    pub board: Board,
    pub surface: Surface,
    pub(super) has_values_on_blocks: bool,
    pub naming: Naming,
    /// The board's own pixels.
    pub area: Rect,
    /// With its margin of squares.
    pub stage: Rect,
    pub cell: f32,
    /// The width of the lines between squares.
    pub gap: f32,
    margin: (u32, u32),
    /// The way that x and y run on the page, each 1 or −1.
    directions: Point,
    labelled_cell: f32,
    counter: Option<CounterPlace>,
    /// Its walls and outline, made once for all the frames.
    blocks: Arc<[Mark<'static>]>,
}

impl<'a> View<'a> {
    pub(super) fn new(
        style: Style<'a>,
        panel: usize,
        body: &BoardBody,
        corner: Point,
        cell: f32,
        counter: Option<CounterPlace>,
    ) -> Self {
        let look = style.look;
        let BoardBody { margin, naming, has_values_on_blocks, .. } = *body;
        let board = body.board();
        let cell = if body.cell.is_scaled { cell / board.width() as f32 } else { cell };
        let size = Point::new((board.width() as f32 * cell).round(), (board.height() as f32 * cell).round());
        let rim = Point::new(margin.0 as f32, margin.1 as f32) * cell;
        let upright = Point::new(1.0, if look.origin == Origin::Top { 1.0 } else { -1.0 });
        let own = Style::new(look);
        let gap = if !look.shows(PagePart::Grid) || cell < own.length(sizes::RULED_CELL) {
            0.0
        } else if cell < own.length(sizes::THICKLY_RULED_CELL) {
            own.pixels(sizes::HAIRLINE)
        } else {
            own.pixels(sizes::LINE)
        };
        let view = Self {
            style,
            panel,
            board,
            surface: body.surface.clone(),
            has_values_on_blocks,
            naming,
            area: Rect::new(corner.x + rim.x, corner.y + rim.y, size.x, size.y),
            stage: Rect::new(corner.x, corner.y, size.x + 2.0 * rim.x, size.y + 2.0 * rim.y),
            cell,
            gap,
            margin,
            directions: if look.flip { upright * -1.0 } else { upright },
            labelled_cell: body.cell.labelled,
            counter,
            blocks: Arc::new([]),
        };
        Self { blocks: blocks::marks(&view).into(), ..view }
    }

    /// The panel's counter, showing these numbers, unless it has none or it is hidden.
    pub fn counter(&self, numbers: &str) -> Mark<'static> {
        self.counter.as_ref().map_or(Mark::Group(None, Vec::new()), |counter| counter.mark(self.style, numbers))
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
        let first = |low: f32, high: f32, direction: f32| {
            if direction > 0.0 { low + self.cell / 2.0 } else { high - self.cell / 2.0 }
        };
        let area = self.area;
        let first = Point::new(
            first(area.left, area.right, self.directions.x),
            first(area.top, area.bottom, self.directions.y),
        );
        first + self.pixels(Move { dx: square.x, dy: square.y })
    }

    /// The square that the author means.
    pub(super) fn typed(&self, square: Start) -> Square {
        self.naming.typed(square, self.board)
    }

    pub fn cell_area(&self, square: Square) -> Rect {
        Rect::around(self.centre(square), self.cell)
    }

    /// The middle of what shows of a square. A line of odd width covers more of its top and left.
    fn middle(&self, square: Square) -> Point {
        self.centre(square) + Point::new(0.5, 0.5) * (self.gap % 2.0)
    }

    fn pixels(&self, step: Move) -> Point {
        Point::new(step.dx as f32 * self.directions.x, step.dy as f32 * self.directions.y) * self.cell
    }

    /// The part of the stage that has cells. Round a window on the plane there is only paper.
    fn painted(&self) -> Rect {
        if self.board.is_window() { self.area } else { self.stage }
    }

    /// The stage's squares, with no lines. `fill_rank` gives an index into `colours` for each square of a rank, from the least x.
    /// Blocked squares get colours of their own.
    pub fn plain_cells(&self, colours: &[Colour], fill_rank: impl Fn(i64, &mut [u8]) + Send + Sync + 'a) -> Cells<'a> {
        let area = self.painted();
        let (margin_x, margin_y) = if self.board.is_window() { (0, 0) } else { self.margin };
        let (columns, rows) = (self.board.width() + 2 * margin_x, self.board.height() + 2 * margin_y);
        let directions = self.directions;
        let mut colours = colours.to_vec();
        let painter = Painter::new(self, &mut colours);
        let fill_row = move |row: usize, indices: &mut [u8]| {
            let from_bottom = if directions.y > 0.0 { row } else { rows as usize - 1 - row };
            let y = from_bottom as i64 - i64::from(margin_y);
            fill_rank(y, indices);
            if let Some(painter) = &painter {
                painter.paint(y, &mut indices[margin_x as usize..]);
            }
            if directions.x < 0.0 {
                indices.reverse();
            }
        };
        let (corner, side) = (area.corner(), self.cell as u32);
        Cells { corner, columns, rows, side, colours: colours.into(), fill_row: Arc::new(fill_row) }
    }

    /// The same with lines between them, the walls, and the board's own edge where it has a margin or a shape.
    pub fn cells(&self, colours: &[Colour], fill_rank: impl Fn(i64, &mut [u8]) + Send + Sync + 'a) -> Mark<'a> {
        let cells = self.plain_cells(colours, fill_rank);
        let lines = self.lines_between(&cells);
        let mut marks = vec![Mark::Cells(cells)];
        marks.extend(lines);
        if !self.style.look.bare && self.painted() != self.area && !self.has_outline() {
            marks.push(self.open_edges());
        }
        marks.extend(self.walls_and_outline());
        Mark::Group(None, marks)
    }

    /// They stop at clear cells, which must stay clear.
    fn lines_between(&self, cells: &Cells<'_>) -> Vec<Mark<'static>> {
        if self.gap == 0.0 {
            return Vec::new();
        }
        let columns = cells.columns as usize;
        let rows = cells.rows as usize;
        let mut indices = Vec::new();
        if cells.colours.iter().any(|colour| colour.is_clear()) {
            indices.resize(columns * rows, 0);
            for (row, indices) in indices.chunks_mut(columns).enumerate() {
                (cells.fill_row)(row, indices);
            }
        }
        let is_opaque = |x: usize, y: usize| !cells.colours[usize::from(indices[y * columns + x])].is_clear();
        // Where each piece of a line begins and how long it is, in pixels.
        let pieces = |length: usize, is_drawn: &dyn Fn(usize) -> bool| {
            if indices.is_empty() {
                return vec![(0.0, length as f32 * self.cell)];
            }
            let mut pieces: Vec<(f32, f32)> = Vec::new();
            for place in (0..length).filter(|&place| is_drawn(place)) {
                match pieces.last_mut() {
                    Some((_, length)) if is_drawn(place - 1) => *length += self.cell,
                    _ => pieces.push((place as f32 * self.cell, self.cell)),
                }
            }
            pieces
        };
        let offset = |line: usize| line as f32 * self.cell - (self.gap / 2.0).floor();
        let block = |area: Rect| Mark::Block(area.placed(cells.corner, 1.0), self.style.theme.background);
        let mut lines = Vec::new();
        for x in 1..columns {
            for (top, height) in pieces(rows, &|y| is_opaque(x - 1, y) && is_opaque(x, y)) {
                lines.push(block(Rect::new(offset(x), top, self.gap, height)));
            }
        }
        for y in 1..rows {
            for (left, width) in pieces(columns, &|x| is_opaque(x, y - 1) && is_opaque(x, y)) {
                lines.push(block(Rect::new(left, offset(y), width, self.gap)));
            }
        }
        lines
    }

    /// They belong just over the cells.
    pub fn walls_and_outline(&self) -> Vec<Mark<'static>> {
        self.blocks.to_vec()
    }

    /// Whether a line runs round its squares, in place of any round its rectangle.
    pub fn has_outline(&self) -> bool {
        let has_gaps = self.surface.blocks().is_some_and(|blocks| blocks.has_gaps());
        (has_gaps || self.has_values_on_blocks) && !self.blocks.is_empty()
    }

    /// The edges that a walk can fall over, drawn across a margin.
    pub fn open_edges(&self) -> Mark<'static> {
        let width = self.style.pixels(if self.is_roomy() { sizes::LINE } else { sizes::HAIRLINE });
        let mut area = self.area.grown((width / 2.0).floor());
        if self.board.wraps_x() {
            (area.left, area.right) = (self.area.left, self.area.right);
        }
        let mut sides = vec![Rect { bottom: area.top + width, ..area }, Rect { top: area.bottom - width, ..area }];
        if !self.board.wraps_x() {
            sides.extend([Rect { right: area.left + width, ..area }, Rect { left: area.right - width, ..area }]);
        }
        Mark::Group(None, sides.into_iter().map(|side| Mark::Block(side, self.style.theme.muted)).collect())
    }

    /// Whether its squares are as large as the figure said that its labels need.
    pub fn has_room_for_labels(&self) -> bool {
        self.cell >= self.labelled_cell
    }

    /// The font in which labels as wide as `widest` fit a square, if labels are to be shown.
    pub fn label_font(&self, widest: &str) -> Option<Font<'a>> {
        const SHARE_OF_LARGE: f32 = 0.36;
        const SHARE_OF_SMALL: f32 = 0.64;
        const SHARE_FOR_FRACTIONS: f32 = 0.3;
        const WIDTH_SHARE_OF_LARGE: f32 = 0.6;
        let look = self.style.look;
        // A poster's squares are no larger for its large heading.
        let own = Style::new(look);
        let is_shown = look.labels == Labels::On
            || (look.labels == Labels::Auto && self.cell >= Cell::holding(look, widest).labelled);
        if look.bare || !is_shown {
            return None;
        }
        let font = own.semibold(sizes::LEAST_NUMBER);
        let width_per_size = widest.split('/').map(|part| font.sized(1.0).width(part)).fold(0.1, f32::max);
        let by_height = if widest.contains('/') { self.cell * SHARE_FOR_FRACTIONS } else { self.cell * SHARE_OF_SMALL };
        let snug = by_height
            .min(self.cell * LABEL_SHARE / width_per_size)
            .min((self.cell - own.length(sizes::TICK_GAP) * 0.8) / width_per_size);
        let airy = (self.cell * SHARE_OF_LARGE).min(self.cell * WIDTH_SHARE_OF_LARGE / width_per_size);
        let size = (snug.min(airy.max(own.length(sizes::USUAL_NUMBER))) * 2.0).floor() / 2.0;
        let least = if self.cell >= Cell::holding(look, widest).labelled { font.size } else { 1.0 };
        Some(font.sized(size.max(least)))
    }

    /// A label in the ink that reads best on `ground`. A fraction is stacked.
    pub fn label(&self, square: Square, label: &str, font: Font<'_>, ground: Colour) -> Mark<'static> {
        self.label_in(square, label, font, self.style.theme.ink_on(ground))
    }

    pub fn label_in(&self, square: Square, label: &str, font: Font<'_>, ink: Colour) -> Mark<'static> {
        let centre = self.middle(square);
        let text =
            |line: &str, down: f32| Mark::from(font.text(line, centre + Point::new(0.0, down), Align::Centre, ink));
        let Some((above, below)) = label.split_once('/') else { return text(label, 0.0) };
        let width = font.width(above).max(font.width(below)).round();
        let rule = Mark::Block(Rect::new((centre.x - width / 2.0).round(), centre.y.floor(), width, 1.0), ink);
        Mark::Group(None, vec![text(above, -font.size * 0.62), rule, text(below, font.size * 0.66)])
    }

    /// Whether a square can hold a knight.
    pub fn is_roomy(&self) -> bool {
        self.cell >= Style::new(self.style.look).length(sizes::ROOMY_CELL)
    }

    /// The knight on a square. Where squares are tiny it stays large enough to see, and its middle inside the board.
    pub fn knight(&self, square: Square) -> Mark<'static> {
        const SHARE: f32 = 0.88;
        /// From its centre to the board's edge at least, for its side.
        const INSET: f32 = 0.5;
        const DISC_RADIUS: Size = Size(11.0);
        let style = self.style;
        let least = if self.is_roomy() { 0.0 } else { style.length(sizes::SYMBOL) };
        let side = (self.cell * SHARE).max(least);
        let kept = |place: f32, low: f32, high: f32| place.min(high - side * INSET).max(low + side * INSET);
        let Point { x, y } = self.middle(square);
        let centre = Point::new(kept(x, self.stage.left, self.stage.right), kept(y, self.stage.top, self.stage.bottom));
        // Among specks of many colours, its own thin outline would not part it from them.
        if self.cell < style.length(sizes::RULED_CELL) {
            return Mark::Group(None, sprite::knight_on_disc(style.theme, centre, style.length(DISC_RADIUS)));
        }
        Mark::Group(None, sprite::knight(style.theme, centre, side))
    }

    /// A ring round a square, which stays visible however small the square is.
    pub fn ring(&self, square: Square, colour: Colour) -> Mark<'static> {
        const SHARE_OF_LARGE: f32 = 0.42;
        // A small square's number fills it, so its ring goes round the outside.
        let outside = self.cell / 2.0 + self.style.length(sizes::BOLD_LINE);
        let radius = if self.cell >= self.style.length(sizes::THICKLY_RULED_CELL) {
            self.cell * SHARE_OF_LARGE
        } else {
            outside.min(self.style.length(sizes::THICKLY_RULED_CELL) * SHARE_OF_LARGE)
        };
        Mark::Group(None, sprite::ring(self.style, self.middle(square), radius, colour))
    }

    /// A box in the accent round the rectangle of squares between two corners.
    pub fn outline(&self, first: Square, last: Square) -> Mark<'static> {
        let area = self.cell_area(first).union(self.cell_area(last));
        let least = self.style.length(sizes::TICK_GAP) * 1.4;
        let area = area.grown(((least - area.width().min(area.height())) / 2.0).max(0.0));
        Mark::Group(None, sprite::outline(self.style, area, self.style.theme.accent))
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
