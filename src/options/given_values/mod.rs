//! The author's own numbers or words, each on its square, as a file or a program gives them.

mod cells;
mod grid;
mod labels;
mod rows;

use std::collections::{BTreeMap, HashMap};
use std::str::FromStr;

use super::square_columns::rows_as_ranks;
use super::{Flag, Form, UserText};
use crate::chess::{Grid, Square, Surface};
use crate::error::{Error, Result};
use crate::limits;
use crate::text::delimited::{Row, Table, in_line, without_brackets};

pub(crate) static VALUES: Flag =
    Flag::new("values", Form::Path("FILE"), "Your own numbers or words, as a CSV grid or rows of x,y or square")
        .in_detail("A grid has its top row first, and sets the board's size")
        .kept_from_galleries();

/// The scale of larger numbers could overflow.
const MAX_MAGNITUDE: f64 = 1e300;

/// A width and a height, in squares.
type Size = (u32, u32);

/// Your own numbers or words for the squares of a board, which [`Map::values`](crate::commands::Map::values) draws.
///
/// ```
/// use leapers::commands::Map;
/// use leapers::{Format, Look, Square, Values};
///
/// let gains = Values::numbers([(Square::new(0, 0), -1.5), (Square::new(3, 3), 4.0)]).named("Gain");
/// let svg = Map::of_values(gains).draw(&Look::light())?.encode(Format::Svg)?;
/// assert!(String::from_utf8_lossy(&svg).contains("Gain, from −1.5 on a1 to 4.0 on d4"));
///
/// // Text is read as a file of `--values` is.
/// let owners: Values = "ours,ours\ntheirs,".parse()?;
/// Map::of_values(owners).draw(&Look::dark())?;
/// # Ok::<(), leapers::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct Values {
    name: UserText,
    kind: ValuesKind,
    entries: Vec<Entry>,
    layout: Layout,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum ValuesKind {
    Numbers,
    /// The numbers are shares, which were written as percentages.
    Percentages,
    /// A square's value is an index into this sorted list.
    Words(Vec<String>),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Layout {
    /// Every square of a board of this size has a cell, even a blocked one.
    Grid(Size),
    List,
    /// The list counts `y` from the top.
    ListFromTop,
}

#[derive(Debug, Clone, Copy)]
struct Entry {
    square: Square,
    /// A program's values have no lines.
    line: Option<usize>,
    /// NaN stands for no value.
    value: f64,
}

/// A cell of the file, whose square is known but whose text is not yet read.
struct Cell<'a> {
    square: Square,
    line: usize,
    text: &'a str,
}

/// The cells that hold values, without the file's titles and labels.
struct Found<'a> {
    name: &'a str,
    layout: Layout,
    cells: Vec<Cell<'a>>,
}

impl Values {
    /// Takes a number for each of some squares. NaN leaves its square without a value.
    pub fn numbers(numbers: impl IntoIterator<Item = (Square, f64)>) -> Self {
        let numbers = limits::VALUE_CELLS.take_enough_to_refuse(numbers);
        let entries = numbers.map(|(square, value)| Entry { square, line: None, value }).collect();
        Self { name: UserText::new(""), kind: ValuesKind::Numbers, entries, layout: Layout::List }
    }

    /// Takes a word for each of some squares. An empty one leaves its square without a value.
    pub fn words(words: impl IntoIterator<Item = (Square, impl AsRef<str>)>) -> Self {
        let (squares, words): (Vec<Square>, Vec<_>) = limits::VALUE_CELLS.take_enough_to_refuse(words).unzip();
        let (kind, indices) = indexed(words.iter().map(AsRef::as_ref).collect());
        Self { kind, ..Self::numbers(squares.into_iter().zip(indices)) }
    }

    /// Says what the values are, for the key and the default title.
    pub fn named(self, name: &str) -> Self {
        Self { name: UserText::new(name), ..self }
    }

    /// `board` is the size that the author has stated, if any. It settles what a grid alone leaves open.
    pub(crate) fn read(text: &str, board: Option<Size>) -> Result<Self> {
        const BYTE_ORDER_MARK: char = '\u{feff}';
        // A list of dictionaries opens with a bracket before its first brace.
        let is_skipped = |letter: char| letter.is_whitespace() || matches!(letter, '[' | BYTE_ORDER_MARK);
        let opening = text.trim_start_matches(is_skipped);
        if opening.starts_with('{') && text.contains(':') {
            return Err(Error::input("it is JSON or a dictionary, and no table")
                .with_hint("save it as CSV: a grid, or rows under a header like `square,wins`"));
        }
        let opens_a_tuple = |rest: &str| rest.trim_start().starts_with('(');
        let nests_tuples = text.match_indices(['(', '[']).any(|(index, _)| opens_a_tuple(&text[index + 1..]));
        if nests_tuples && text.trim_end().ends_with([')', ']']) {
            return Err(Error::input("its rows are tuples, whose brackets would be read as part of the values")
                .with_hint("write them as lists, like `[[1, 2], [3, 4]]`, or save it as CSV"));
        }
        let table = Table::read(without_brackets(text).as_deref().unwrap_or(text))?;
        let mut rows: Vec<Row> = Vec::new();
        let mut cell_count = 0;
        for row in table.rows() {
            cell_count += row.cells().len();
            limits::VALUE_CELLS.check(cell_count as f64, || format!("the table down to line {}", row.line))?;
            rows.push(row);
        }
        let filled: Vec<&Row> = rows.iter().filter(|row| !row.is_blank()).collect();
        let Found { name, layout, cells } = match rows::find(&filled, table.separator())? {
            Some(found) => found,
            None => grid::find(&rows, &filled, board)?,
        };
        let (kind, values) = cells::read(&cells, table.separator())?;
        let entry = |(cell, value): (&Cell<'_>, f64)| Entry { square: cell.square, line: Some(cell.line), value };
        Ok(Self { name: UserText::new(name), kind, entries: cells.iter().zip(values).map(entry).collect(), layout })
    }

    /// Returns what the values are, or an empty text.
    pub(crate) fn name(&self) -> &str {
        &self.name
    }

    pub(crate) fn kind(&self) -> &ValuesKind {
        &self.kind
    }

    /// Returns the size of the board, if the values are a grid.
    pub(crate) fn size(&self) -> Option<Size> {
        if let Layout::Grid(size) = self.layout { Some(size) } else { None }
    }

    /// Refuses values that do not fit `surface`, or cannot be drawn.
    pub(crate) fn check(&self, surface: &Surface) -> Result<()> {
        limits::VALUE_CELLS.check(self.entries.len() as f64, || "the list".to_owned())?;
        UserText::check_length(&self.name)?;
        if let ValuesKind::Words(words) = &self.kind {
            words.iter().try_for_each(|word| UserText::check_length(word))?;
        }
        let board = surface.board();
        if let Some((width, height)) = self.size().filter(|&size| size != (board.width(), board.height())) {
            return Err(Error::input(format!("the grid is {width}x{height}, and the board is {}", board.size()))
                .with_hint("make them the same size; without `--board` or `--shape`, a grid sets the size"));
        }
        // A grid of the board's size has each square once, and its values on blocked squares are only left out.
        let is_grid = self.size().is_some();
        let mut lines = HashMap::new();
        for (entry, square) in self.entries.iter().zip(self.squares(surface)) {
            let refusal = |message: String, hint: &str| Error::input(message).with_hint(hint);
            let place = || self.as_written(entry.square);
            let checked = if entry.value.abs() > MAX_MAGNITUDE {
                let message = format!("the value {:e} on {} is too large to draw", entry.value, place());
                Err(refusal(message, "give the square a smaller value, or none"))
            } else if is_grid {
                Ok(())
            } else if !board.contains(square) {
                let hint = "count from 0, or give the board's size with `--board`";
                Err(refusal(format!("{} is off the {} board", place(), board.size()), hint))
            } else if let Some(earlier) = lines.insert(square, entry.line) {
                let first = earlier.map_or(String::new(), |line| format!(", first in line {line}"));
                Err(refusal(format!("{} is given twice{first}", place()), "give each square one value"))
            } else if surface.is_blocked(square) && !entry.value.is_nan() {
                Err(refusal(format!("{} is blocked", place()), "take its value out, or leave it on the board"))
            } else {
                Ok(())
            };
            checked.map_err(|error| if let Some(line) = entry.line { in_line(error, line) } else { error })?;
        }
        if self.placed(surface).all(|(square, _)| surface.is_blocked(square)) {
            return Err(no_value());
        }
        Ok(())
    }

    /// Names an entry's square by the numbers that its line has, so that the author can find it.
    fn as_written(&self, square: Square) -> String {
        match self.layout {
            Layout::ListFromTop => format!("the square in row {} and column {}", square.y, square.x),
            Layout::List | Layout::Grid(_) => format!("the square {square}"),
        }
    }

    /// Counts a grid's values that lie on blocked squares, and so are left out.
    pub(crate) fn blocked_count(&self, surface: &Surface) -> usize {
        self.placed(surface).filter(|&(square, _)| surface.is_blocked(square)).count()
    }

    /// Returns each square's value, or NaN. The surface must have passed [`Self::check`].
    pub(crate) fn on(&self, surface: &Surface) -> Grid<f64> {
        let mut grid = Grid::on(surface.board(), |_| f64::NAN);
        for (square, value) in self.placed(surface).filter(|&(square, _)| surface.contains(square)) {
            // Adding 0 turns −0 into 0.
            grid.fill(std::iter::once(square), &(value + 0.0));
        }
        grid
    }

    fn placed(&self, surface: &Surface) -> impl Iterator<Item = (Square, f64)> {
        let values = self.entries.iter().map(|entry| entry.value);
        self.squares(surface).into_iter().zip(values).filter(|(_, value)| !value.is_nan())
    }

    /// Returns each entry's square, with `y` counted from the bottom.
    fn squares(&self, surface: &Surface) -> Vec<Square> {
        let written: Vec<Square> = self.entries.iter().map(|entry| entry.square).collect();
        // Unlike the last square of a walk, none of these may be off the board.
        let may_fall = false;
        if self.layout == Layout::ListFromTop { rows_as_ranks(&written, surface.board(), may_fall) } else { written }
    }
}

/// Reads CSV: a grid with its top row first, or rows under a header of `x,y` or `square` and a name.
impl FromStr for Values {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::read(text, None)
    }
}

/// Returns the distinct words, and each text's index among them, which is NaN for an empty text.
fn indexed(texts: Vec<&str>) -> (ValuesKind, Vec<f64>) {
    let mut tidied: BTreeMap<&str, String> = BTreeMap::new();
    for &text in &texts {
        tidied.entry(text).or_insert_with(|| UserText::new(text).to_string());
    }
    let mut words: Vec<String> = tidied.values().filter(|word| !word.is_empty()).cloned().collect();
    words.sort_unstable();
    words.dedup();
    let index = |text: &&str| words.binary_search(&tidied[text]).map_or(f64::NAN, |index| index as f64);
    let indices = texts.iter().map(index).collect();
    (ValuesKind::Words(words), indices)
}

fn no_value() -> Error {
    Error::input("no square has a value").with_hint("give a grid, or rows under a header like `square,wins`")
}
