//! A board's squares as one grid, and the lines between and round them.

use std::sync::Arc;

use super::View;
use super::missing::{self, Painter};
use crate::chess::{Region, Square};
use crate::figure::style::sizes;
use crate::scene::{Cells, Colour, Mark, Rect, RevealedGrid};

impl<'a> View<'a> {
    /// Returns the board's own squares, without its margin.
    fn own_region(&self) -> Region {
        Region { low: Square::new(0, 0), high: self.board.square(self.board.area() - 1) }
    }

    /// Returns the squares that have cells. The margin of a window on the plane has none.
    pub fn region_with_cells(&self) -> Region {
        if self.board.is_window() { self.own_region() } else { Region::between(self.corners().into()) }
    }

    /// Returns the squares as a grid without lines. `fill_rank` gives an index into `colours` for each square of a
    /// rank, from the lowest x of [`Self::region_with_cells`]. Blocked squares get colours of their own.
    pub fn plain_cells(&self, colours: &[Colour], fill_rank: impl Fn(i64, &mut [u8]) + Send + Sync + 'a) -> Cells<'a> {
        let whole = self.region_with_cells();
        let rank_length = whole.width() as usize;
        let painted = self.shown().within(whole);
        let directions = self.directions;
        let mut colours = colours.to_vec();
        let painter = Painter::new(self, &mut colours);
        let fill_whole_rank = move |y: i64, indices: &mut [u8]| {
            fill_rank(y, indices);
            if let Some(painter) = &painter {
                painter.paint(y, &mut indices[-whole.low.x as usize..]);
            }
        };
        let fill_row = move |row: usize, indices: &mut [u8]| {
            let y = if directions.y > 0.0 { painted.low.y + row as i64 } else { painted.high.y - row as i64 };
            if indices.len() == rank_length {
                fill_whole_rank(y, indices);
            } else {
                let mut rank = vec![0; rank_length];
                fill_whole_rank(y, &mut rank);
                indices.copy_from_slice(&rank[(painted.low.x - whole.low.x) as usize..][..indices.len()]);
            }
            if directions.x < 0.0 {
                indices.reverse();
            }
        };
        let area = if self.board.is_window() { self.area } else { self.outer_area };
        Cells {
            corner: area.within(self.shown_area()).corner(),
            columns: painted.width(),
            rows: painted.height(),
            side: self.cell as u32,
            colours: colours.into(),
            fill_row: Arc::new(fill_row),
        }
    }

    /// Draws [`Self::plain_cells`] with lines between them, the walls, and the board's edge if it has a margin or a
    /// shape.
    pub fn cells(&self, colours: &[Colour], fill_rank: impl Fn(i64, &mut [u8]) + Send + Sync + 'a) -> Mark<'a> {
        let cells = self.plain_cells(colours, fill_rank);
        let lines = self.lines_between(&cells);
        let mut marks = vec![Mark::Cells(cells)];
        marks.extend(lines);
        if !self.style.look.bare && self.region_with_cells() != self.own_region() && !self.has_outline() {
            marks.push(self.open_edges());
        }
        marks.extend(self.walls_and_outline());
        Mark::Group(None, marks)
    }

    /// Returns the board's shown squares as cells that an animation reveals, each in the frame that `frame_of` gives.
    pub fn revealed_grid(&self, frame_of: impl Fn(Square) -> Option<u32> + Sync + 'a) -> RevealedGrid<'a> {
        let Region { low, high } = self.shown().within(self.own_region());
        let directions = self.directions;
        let frame_of = move |column: u32, row: u32| {
            let x = if directions.x > 0.0 { low.x + i64::from(column) } else { high.x - i64::from(column) };
            let y = if directions.y > 0.0 { low.y + i64::from(row) } else { high.y - i64::from(row) };
            frame_of(Square::new(x, y))
        };
        RevealedGrid { area: self.area_between(low, high), side: self.cell as u32, frame_of: Box::new(frame_of) }
    }

    /// Draws the lines between squares. They stop at transparent cells, which must stay transparent.
    fn lines_between(&self, cells: &Cells<'_>) -> Vec<Mark<'static>> {
        if self.line_width == 0.0 {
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
        let is_opaque =
            |x: usize, y: usize| indices.is_empty() || !cells.colours[usize::from(indices[y * columns + x])].is_clear();
        let offset = |line: usize| line as f32 * self.cell - (self.line_width / 2.0).floor();
        let line = |area: Rect| Mark::SolidRect(area.placed(cells.corner, 1.0), self.style.theme.background);
        let mut lines = Vec::new();
        for x in 1..columns {
            for (top, height) in self.line_pieces(rows, |y| is_opaque(x - 1, y) && is_opaque(x, y)) {
                lines.push(line(Rect::new(offset(x), top, self.line_width, height)));
            }
        }
        for y in 1..rows {
            for (left, width) in self.line_pieces(columns, |x| is_opaque(x, y - 1) && is_opaque(x, y)) {
                lines.push(line(Rect::new(left, offset(y), width, self.line_width)));
            }
        }
        lines
    }

    /// Returns the start and the length, in pixels, of each unbroken piece of a line `square_count` squares long.
    fn line_pieces(&self, square_count: usize, is_drawn: impl Fn(usize) -> bool) -> Vec<(f32, f32)> {
        let mut pieces: Vec<(f32, f32)> = Vec::new();
        for index in (0..square_count).filter(|&index| is_drawn(index)) {
            match pieces.last_mut() {
                Some((_, length)) if is_drawn(index - 1) => *length += self.cell,
                _ => pieces.push((index as f32 * self.cell, self.cell)),
            }
        }
        pieces
    }

    /// Returns the walls and the shape's outline, which belong just over the cells.
    pub fn walls_and_outline(&self) -> Vec<Mark<'static>> {
        self.walls_and_outline.get_or_init(|| missing::marks(self)).clone()
    }

    /// Returns whether a line follows the board's shape, in place of any line round its rectangle.
    pub fn has_outline(&self) -> bool {
        let has_shape = self.surface.blocks().is_some_and(|blocks| blocks.has_gaps() || self.has_values_on_blocks);
        has_shape && missing::is_outline_drawn(self)
    }

    /// Draws the edges that a walk can fall over, between the board and its margin.
    pub fn open_edges(&self) -> Mark<'static> {
        let width = self.style.pixels(if self.has_large_cells() { sizes::LINE } else { sizes::HAIRLINE });
        let mut area = self.area.grown((width / 2.0).floor());
        if self.board.wraps_x() {
            (area.left, area.right) = (self.area.left, self.area.right);
        }
        let mut sides = vec![Rect { bottom: area.top + width, ..area }, Rect { top: area.bottom - width, ..area }];
        if !self.board.wraps_x() {
            sides.extend([Rect { right: area.left + width, ..area }, Rect { left: area.right - width, ..area }]);
        }
        Mark::Group(None, sides.into_iter().map(|side| Mark::SolidRect(side, self.style.theme.muted)).collect())
    }
}
