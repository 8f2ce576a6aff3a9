//! A walk as a grid of step numbers, top row first, as textbooks and programs print tours.

use std::collections::HashSet;

use super::{GivenWalk, Squares};
use crate::chess::Square;
use crate::error::{Error, Result, quoted};
use crate::text::delimited::{Row, Separator, Table, in_line, whole_number, without_brackets};
use crate::text::parse::clean;
use crate::text::prose::counted;

/// A step number, and where it stands.
pub(super) struct Entry {
    pub step: u32,
    pub square: Square,
    pub line: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Cell {
    Empty,
    /// A sign such as `.` stands for a square that the walk does not visit.
    Unvisited,
    Step(u32),
}

#[derive(Clone)]
struct Grid {
    /// Each row comes with its line.
    rows: Vec<(usize, Vec<Cell>)>,
}

pub(super) fn read(text: &str) -> Result<Option<Vec<GivenWalk>>> {
    // Rows in brackets may also stand among other lines, such as a title.
    let text = without_brackets(text).unwrap_or_else(|| text.replace("],", "").replace(['[', ']'], ""));
    let Ok(table) = Table::read(&text) else { return Ok(None) };
    let (mut rows, mut fault) = (Vec::new(), None);
    let mut is_from_blacks_side = false;
    for row in table.rows().filter(|row| !row.is_blank() || row.cells().len() > 1) {
        match cells(&row) {
            Ok(cells) => rows.push((row.line, cells)),
            // A title may stand above the numbers.
            Err(_) if is_prose(&row) && rows.iter().all(|(_, cells)| is_blank(cells)) => rows.clear(),
            Err(error) if fault.is_none() && !is_prose(&row) => fault = Some(in_line(error, row.line)),
            Err(_) => {}
        }
        is_from_blacks_side |= letters_files_backwards(&row);
    }
    let whole = Grid { rows };
    if whole.is_list_of_squares() {
        return Ok(None);
    }
    // Labels repeat some of the steps, so the reading that has each step once is the right one.
    let headless = whole.without_first_row();
    let readings = [Some(whole.clone()), whole.without_ranks(), headless.without_ranks(), Some(headless)];
    let numbered = readings.into_iter().flatten().find(|grid| grid.has_each_step_once() && !grid.is_list_of_squares());
    let has_each_step_once = numbered.is_some();
    let Some(grid) = numbered.or_else(|| whole.has_most_steps().then_some(whole)) else { return Ok(None) };
    if let Some(fault) = fault.filter(|_| !has_each_step_once) {
        return Err(fault);
    }
    if table.separator() == Separator::Spaces {
        grid.refuse_ragged_rows()?;
    }
    Ok(Some(vec![grid.without_margins().walk(is_from_blacks_side)?]))
}

/// Reads a step number, or the sign of a square that the walk does not visit.
pub(super) fn step(text: &str) -> Result<Option<u32>> {
    let number = whole_number(text);
    if number == Some(-1) || [".", "..", "·", "-", "_", "#", "*", "x", "X"].contains(&text) {
        return Ok(None);
    }
    number.and_then(|number| number.try_into().ok()).map(Some).ok_or_else(|| {
        Error::input(format!("{} is not a step number", quoted(text)))
            .with_hint("write a whole number, or `.` for a square that the walk does not visit")
    })
}

fn cells(row: &Row) -> Result<Vec<Cell>> {
    let cell =
        |text: &str| Ok(if text.is_empty() { Cell::Empty } else { step(text)?.map_or(Cell::Unvisited, Cell::Step) });
    row.cells().map(cell).collect()
}

/// Returns true for a row like `d c b a`, which labels a board that is seen from Black's side.
fn letters_files_backwards(row: &Row) -> bool {
    row.cells().rev().filter(|cell| !cell.is_empty()).take(2).map(clean).eq(["a", "b"])
}

/// Tells a title from a row of the grid, in which most cells are numbers even if it has a slip.
fn is_prose(row: &Row) -> bool {
    2 * row.cells().filter(|cell| step(cell).is_ok()).count() <= row.cells().filter(|cell| !cell.is_empty()).count()
}

fn is_blank(cells: &[Cell]) -> bool {
    cells.iter().all(|&cell| cell == Cell::Empty)
}

/// Returns whether the numbers count up or down by ones, as the labels of files and ranks do.
pub(super) fn is_axis(labels: &[i64]) -> bool {
    let counts_by = |by: i64| labels.windows(2).all(|pair| pair[0].checked_add(by) == Some(pair[1]));
    !labels.is_empty() && (counts_by(1) || counts_by(-1))
}

/// Returns the squares in the order of their steps, which count from 0 or 1. Where there are several zeros, they are
/// squares that the walk does not visit.
pub(super) fn in_order(mut entries: Vec<Entry>) -> Result<Vec<Square>> {
    if entries.iter().filter(|entry| entry.step == 0).count() > 1 {
        entries.retain(|entry| entry.step > 0);
    }
    entries.sort_by_key(|entry| entry.step);
    let hint = "number the steps from 0 or 1, each once";
    if let Some([first, second]) = entries.windows(2).find(|pair| pair[0].step == pair[1].step) {
        let message = format!("step {} stands twice, here and in line {}", first.step, first.line);
        return Err(in_line(Error::input(message).with_hint(hint), second.line));
    }
    let first = entries.first().map_or(0, |entry| entry.step.min(1));
    match (first..).zip(&entries).find(|(step, entry)| entry.step != *step) {
        Some((step, _)) => Err(Error::input(format!("the grid has no step {step}")).with_hint(hint)),
        None => Ok(entries.iter().map(|entry| entry.square).collect()),
    }
}

impl Grid {
    /// Returns the entries, with `y` counted up from the last row.
    fn entries(&self) -> impl Iterator<Item = Entry> {
        self.rows.iter().zip((0..self.rows.len() as i64).rev()).flat_map(|(&(line, ref cells), y)| {
            cells.iter().zip(0..).filter_map(move |(&cell, x)| match cell {
                Cell::Step(step) => Some(Entry { step, square: Square::new(x, y), line }),
                Cell::Empty | Cell::Unvisited => None,
            })
        })
    }

    /// Two numbers in each row are `x` and `y`, and so are the numbers of a lone row.
    fn is_list_of_squares(&self) -> bool {
        let filled_columns = |(_, cells): &(usize, Vec<Cell>)| {
            let columns: Vec<usize> = (0..cells.len()).filter(|&column| cells[column] != Cell::Empty).collect();
            (!columns.is_empty()).then_some(columns)
        };
        let mut rows = self.rows.iter().filter_map(filled_columns);
        let Some(first) = rows.next().filter(|_| self.rows.len() > 1) else { return true };
        let has_signs = self.rows.iter().any(|(_, cells)| cells.contains(&Cell::Unvisited));
        first.len() == 2 && !has_signs && rows.all(|columns| columns == first)
    }

    /// A lone step is no evidence of a grid.
    fn has_each_step_once(&self) -> bool {
        in_order(self.entries().collect()).is_ok_and(|squares| squares.len() > 1)
    }

    /// Returns whether this is a grid with a slip in it: at least four in five of its positive numbers are distinct,
    /// and small enough to be steps. Coordinates would repeat far more.
    fn has_most_steps(&self) -> bool {
        const MIN_STEPS: usize = 8;
        let steps: Vec<usize> = self.entries().map(|entry| entry.step as usize).filter(|&step| step > 0).collect();
        let in_range: HashSet<_> = steps.iter().filter(|&&step| step <= 2 * steps.len()).collect();
        in_range.len() >= MIN_STEPS && 5 * in_range.len() >= 4 * steps.len() && self.width() > 2
    }

    fn width(&self) -> usize {
        let filled_width =
            |cells: &[Cell]| cells.iter().rposition(|&cell| cell != Cell::Empty).map_or(0, |last| last + 1);
        self.rows.iter().map(|(_, cells)| filled_width(cells)).max().unwrap_or(0)
    }

    /// The first row may hold the grid's size, or the numbers of its columns.
    fn without_first_row(&self) -> Self {
        Self { rows: self.rows.iter().skip_while(|(_, cells)| is_blank(cells)).skip(1).cloned().collect() }
    }

    /// Returns `None` unless the first column numbers the rows.
    fn without_ranks(&self) -> Option<Self> {
        let rows = self.rows.iter().filter(|(_, cells)| !is_blank(cells));
        let rank = |(_, cells): &(usize, Vec<Cell>)| match cells[0] {
            Cell::Step(rank) => Some(i64::from(rank)),
            Cell::Empty | Cell::Unvisited => None,
        };
        let ranks: Vec<i64> = rows.clone().map(rank).collect::<Option<_>>()?;
        is_axis(&ranks).then(|| Self { rows: rows.map(|(line, cells)| (*line, cells[1..].to_vec())).collect() })
    }

    /// Drops blank rows and outer columns. If empty cells stand among the numbers too, all empty cells are squares, and
    /// nothing is dropped.
    fn without_margins(mut self) -> Self {
        let filled_rows = || self.rows.iter().map(|(_, cells)| cells).filter(|cells| !is_blank(cells));
        let indent = |cells: &Vec<Cell>| cells.iter().take_while(|&&cell| cell == Cell::Empty).count();
        let columns = filled_rows().map(indent).min().unwrap_or(0)..self.width();
        if filled_rows().all(|cells| cells.get(columns.clone()).is_some_and(|cells| !cells.contains(&Cell::Empty))) {
            self.rows.retain(|(_, cells)| !is_blank(cells));
            self.rows.iter_mut().for_each(|(_, cells)| *cells = cells[columns.clone()].to_vec());
        }
        self
    }

    fn refuse_ragged_rows(&self) -> Result<()> {
        let width = self.width();
        let Some((line, cells)) = self.rows.iter().find(|(_, cells)| cells.len() < width) else { return Ok(()) };
        let message = format!("this row has {}, and another has {width}", counted(cells.len() as u64, "cell"));
        Err(in_line(Error::input(message).with_hint("write `.` for a square that the walk does not visit"), *line))
    }

    fn walk(&self, is_from_blacks_side: bool) -> Result<GivenWalk> {
        let width = self.rows.iter().map(|(_, cells)| cells.len()).max().unwrap_or(0);
        let height = self.rows.len();
        let mut squares = in_order(self.entries().collect())?;
        if is_from_blacks_side {
            for square in &mut squares {
                *square = Square::new(width as i64 - 1 - square.x, height as i64 - 1 - square.y);
            }
        }
        let starts_on_zero = self.entries().filter(|entry| entry.step == 0).count() == 1;
        Ok(GivenWalk::new(Squares::InGrid { squares, width, height, starts_on_zero }))
    }
}
