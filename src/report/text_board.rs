//! A rectangle of squares as a table, with its ranks down the left and its files along the bottom.

use std::ops::Range;
use std::rc::Rc;

use super::tex;
use super::wording::plain_minus;
use crate::chess::{Case, Naming, Square};
use crate::figure::ResolvedLook;
use crate::scene::{Origin, Section, Table};

/// This sign marks a blocked square, as it does in a file that gives a board's shape.
pub(super) const BLOCKED: &str = "#";

#[derive(Clone)]
pub(super) struct TextBoard {
    xs: Range<i64>,
    ys: Range<i64>,
    naming: Naming,
    is_x_reversed: bool,
    is_y_reversed: bool,
}

/// Returns the value at `index`, counted from the start of a range, or from its end if `is_reversed`.
fn nth(values: &Range<i64>, index: usize, is_reversed: bool) -> i64 {
    if is_reversed { values.end - 1 - index as i64 } else { values.start + index as i64 }
}

impl TextBoard {
    pub fn new(look: &ResolvedLook, case: &Case) -> Self {
        Self::with_margin(look, case, Square::new(0, 0))
    }

    /// Covers the board and a margin that is equally wide on opposite sides. `corner` is the square with the least x
    /// and y, so it is (−2,−2) for a margin of 2.
    pub fn with_margin(look: &ResolvedLook, case: &Case, corner: Square) -> Self {
        Self {
            xs: corner.x..i64::from(case.board().width()) - corner.x,
            ys: corner.y..i64::from(case.board().height()) - corner.y,
            naming: look.naming(case),
            is_x_reversed: look.flip,
            is_y_reversed: (look.origin == Origin::Bottom) != look.flip,
        }
    }

    /// Returns the square in a row and column of the table, or `None` where the table has coordinates.
    pub fn square(&self, row: usize, column: usize) -> Option<Square> {
        (row < self.rank_count() && column > 0).then(|| self.at(row, column - 1))
    }

    /// Returns the square that is shown `down` ranks from the top and `across` files from the left.
    fn at(&self, down: usize, across: usize) -> Square {
        Square::new(nth(&self.xs, across, self.is_x_reversed), nth(&self.ys, down, self.is_y_reversed))
    }

    fn rank_name(&self, row: usize) -> String {
        plain_minus(&self.naming.rank(self.at(row, 0).y))
    }

    fn file_names(&self) -> impl Iterator<Item = String> {
        (0..self.file_count()).map(|across| plain_minus(&self.naming.file(self.at(0, across).x).unwrap_or_default()))
    }

    fn file_count(&self) -> usize {
        (self.xs.end - self.xs.start) as usize
    }

    fn rank_count(&self) -> usize {
        (self.ys.end - self.ys.start) as usize
    }

    pub fn table<'a>(self, entry: impl Fn(Square) -> String + 'a) -> Table<'a> {
        let table = Table::new(self.rank_count() + 1, move |row| {
            if row == self.rank_count() {
                let corner = if self.naming.is_chess() { "" } else { "x =" };
                return std::iter::once(corner.to_owned()).chain(self.file_names()).collect();
            }
            let entries = (0..self.file_count()).map(|across| entry(self.at(row, across)));
            std::iter::once(self.rank_name(row)).chain(entries).collect()
        });
        Table { is_board: true, ..table }
    }

    /// Writes the board as TeX, which has the files on top.
    pub fn tex<'a>(self, entry: impl Fn(Square) -> String + 'a) -> Vec<Section<'a>> {
        self.typeset(move |square| tex::entry(&entry(square)))
    }

    /// Writes the board as [`Self::tex`] does, from entries that are TeX already.
    pub fn typeset<'a>(self, entry: impl Fn(Square) -> String + 'a) -> Vec<Section<'a>> {
        let board = Rc::new(self);
        let [for_row_names, for_entries, for_entry_names] = [&board; 3].map(Rc::clone);
        let table = tex::Table {
            corner: String::new(),
            headers: board.file_names().map(|name| tex::entry(&name)).collect(),
            alignment: "c",
            rows: board.rank_count(),
            row_name: Box::new(move |row| for_row_names.rank_name(row)),
            entry: Box::new(move |row, column| entry(for_entries.at(row, column))),
            entry_name: Box::new(move |row, column| {
                let square = for_entry_names.at(row, column);
                tex::words(&plain_minus(&for_entry_names.naming.label(square)))
            }),
        };
        table.sections()
    }
}
