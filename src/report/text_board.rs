//! A rectangle of squares as a table, with its ranks down the left and its files along the bottom.

use std::ops::Range;
use std::rc::Rc;

use super::tex;
use super::wording::plain_minus;
use crate::chess::{Case, Naming, Square};
use crate::figure::ResolvedLook;
use crate::scene::{Origin, Section, Table};

/// This sign stands for a blocked square, as in the file of a shape.
pub(super) const BLOCKED: &str = "#";

#[derive(Clone)]
pub(super) struct TextBoard {
    xs: Range<i64>,
    ys: Range<i64>,
    naming: Naming,
    is_x_reversed: bool,
    is_y_reversed: bool,
}

/// Returns the value that is `place` places from the start of a range, or from its end if `is_reversed`.
fn nth(values: &Range<i64>, place: usize, is_reversed: bool) -> Option<i64> {
    let value = if is_reversed { values.end - 1 - place as i64 } else { values.start + place as i64 };
    values.contains(&value).then_some(value)
}

impl TextBoard {
    pub fn new(look: &ResolvedLook, case: &Case) -> Self {
        Self::with_margin(look, case, Square::new(0, 0))
    }

    /// Covers the board and a margin round it, whose lowest corner is `first`.
    pub fn with_margin(look: &ResolvedLook, case: &Case, first: Square) -> Self {
        Self {
            xs: first.x..i64::from(case.board().width()) - first.x,
            ys: first.y..i64::from(case.board().height()) - first.y,
            naming: look.naming(case),
            is_x_reversed: look.flip,
            is_y_reversed: (look.origin == Origin::Bottom) != look.flip,
        }
    }

    /// Returns the square in a row and column of the table, or `None` where the table has coordinates.
    pub fn square(&self, row: usize, column: usize) -> Option<Square> {
        let x = nth(&self.xs, column.checked_sub(1)?, self.is_x_reversed)?;
        Some(Square::new(x, nth(&self.ys, row, self.is_y_reversed)?))
    }

    fn files(&self) -> impl Iterator<Item = i64> {
        (0..).map_while(|place| nth(&self.xs, place, self.is_x_reversed))
    }

    fn file_names(&self) -> impl Iterator<Item = String> {
        self.files().map(|x| plain_minus(&self.naming.file(x).unwrap_or_default()))
    }

    fn footer(&self) -> Vec<String> {
        let corner = if self.naming.is_chess() { "" } else { "x =" };
        std::iter::once(corner.to_owned()).chain(self.file_names()).collect()
    }

    fn rank_count(&self) -> usize {
        (self.ys.end - self.ys.start) as usize
    }

    pub fn table<'a>(self, entry: impl Fn(Square) -> String + 'a) -> Table<'a> {
        let table = Table::new(self.rank_count() + 1, move |row| {
            let Some(y) = nth(&self.ys, row, self.is_y_reversed) else { return self.footer() };
            let rank = plain_minus(&self.naming.rank(y));
            std::iter::once(rank).chain(self.files().map(|x| entry(Square::new(x, y)))).collect()
        });
        Table { is_board: true, ..table }
    }

    /// Writes the board as TeX, which has the files on top.
    pub fn tex<'a>(self, entry: impl Fn(Square) -> String + 'a) -> Vec<Section<'a>> {
        let (of_ranks, naming) = (self.naming.clone(), self.naming.clone());
        let rows = self.rank_count();
        let headers = self.file_names().map(|name| tex::entry(&name)).collect();
        let board = Rc::new(self);
        let square = move |row: usize, column: usize| board.square(row, column + 1).unwrap_or(Square::new(0, 0));
        let (for_rank, for_name) = (square.clone(), square.clone());
        let table = tex::Table {
            corner: String::new(),
            headers,
            alignment: "c",
            rows,
            row_name: Box::new(move |row| plain_minus(&of_ranks.rank(for_rank(row, 0).y))),
            entry: Box::new(move |row, column| tex::entry(&entry(square(row, column)))),
            entry_name: Box::new(move |row, column| tex::words(&plain_minus(&naming.label(for_name(row, column))))),
        };
        table.sections()
    }
}
