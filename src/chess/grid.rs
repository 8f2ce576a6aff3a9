//! A value for every square of a rectangle, which may reach past the board.

use super::{Board, Square};

/// A grid stores its values row by row, from the lowest y, in the order of a chain's states.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Grid<T> {
    lowest: Square,
    width: usize,
    values: Vec<T>,
}

impl<T> Grid<T> {
    pub fn on(board: Board, value: impl FnMut(Square) -> T) -> Self {
        Self::with_margin(board, (0, 0), value)
    }

    /// Covers the board and `margin` more squares on each side, along x and along y.
    pub fn with_margin(board: Board, margin: (u32, u32), mut value: impl FnMut(Square) -> T) -> Self {
        let lowest = Square::new(-i64::from(margin.0), -i64::from(margin.1));
        let end = Square::new(i64::from(board.width()) - lowest.x, i64::from(board.height()) - lowest.y);
        let width = (end.x - lowest.x) as usize;
        let mut values = Vec::with_capacity(width * (end.y - lowest.y) as usize);
        for y in lowest.y..end.y {
            values.extend((lowest.x..end.x).map(|x| value(Square::new(x, y))));
        }
        Self { lowest, width, values }
    }

    /// Returns the square with the lowest x and y.
    pub fn first(&self) -> Square {
        self.lowest
    }

    pub fn values(&self) -> &[T] {
        &self.values
    }

    pub fn rows(&self) -> std::slice::Chunks<'_, T> {
        self.values.chunks(self.width)
    }

    pub fn row(&self, y: i64) -> &[T] {
        &self.values[(y - self.lowest.y) as usize * self.width..][..self.width]
    }

    pub fn at(&self, square: Square) -> &T {
        &self.row(square.y)[(square.x - self.lowest.x) as usize]
    }

    /// Returns `None` for a square beyond the grid.
    pub fn get(&self, square: Square) -> Option<&T> {
        let column = usize::try_from(square.x.checked_sub(self.lowest.x)?).ok()?;
        let row = usize::try_from(square.y.checked_sub(self.lowest.y)?).ok()?;
        self.rows().nth(row)?.get(column)
    }

    pub fn fill(&mut self, squares: impl Iterator<Item = Square>, value: &T)
    where
        T: Clone,
    {
        for square in squares {
            let (row, column) = ((square.y - self.lowest.y) as usize, (square.x - self.lowest.x) as usize);
            self.values[row * self.width + column] = value.clone();
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = (Square, &T)> {
        let ranks = self.rows().zip(self.lowest.y..);
        ranks.flat_map(|(row, y)| row.iter().zip(self.lowest.x..).map(move |(value, x)| (Square::new(x, y), value)))
    }

    pub fn map<U>(&self, mut convert: impl FnMut(Square, &T) -> U) -> Grid<U> {
        let mut values = Vec::with_capacity(self.values.len());
        self.iter().for_each(|(square, value)| values.push(convert(square, value)));
        Grid { lowest: self.lowest, width: self.width, values }
    }
}
