//! The one reader of delimited text, as spreadsheets save it and as people type it.

use csv::{ReaderBuilder, StringRecord, Terminator, Trim};

use super::parse::{lines, names_delimiter};
use crate::error::{Error, Result};

/// What stands between the cells of a row.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Separator {
    Tab,
    Semicolon,
    Comma,
    Bar,
    /// Any run of white space separates, so no cell is empty unless it is quoted.
    Spaces,
}

impl Separator {
    /// A line that has several separators is split by the first in this list, since a cell is likelier to hold the
    /// later ones.
    const ALL: [Self; 5] = [Self::Tab, Self::Semicolon, Self::Comma, Self::Bar, Self::Spaces];

    pub fn character(self) -> char {
        match self {
            Self::Tab => '\t',
            Self::Semicolon => ';',
            Self::Comma => ',',
            Self::Bar => '|',
            Self::Spaces => ' ',
        }
    }

    /// Returns the separator that Excel's `sep=` line names, or else the one that most lines use, so that a title
    /// does not mislead. Text of one column has none.
    pub fn find(text: &str) -> Option<Self> {
        const MAX_LINES_SAMPLED: usize = 1000;
        let mut filled = lines(text).filter(|line| !line.trim().is_empty()).take(MAX_LINES_SAMPLED).peekable();
        let named =
            filled.next_if(|line| names_delimiter(line)).and_then(|line| line.split_once('=')?.1.chars().next());
        Self::ALL.into_iter().find(|separator| Some(separator.character()) == named).or_else(|| {
            let used: Vec<Self> = filled.filter_map(Self::of_line).collect();
            let uses = |separator: &Self| used.iter().filter(|&other| other == separator).count();
            // `max_by_key` takes the last of equals, so reversing gives a tie to the earlier separator.
            Self::ALL.into_iter().rev().filter(|separator| used.contains(separator)).max_by_key(uses)
        })
    }

    fn of_line(line: &str) -> Option<Self> {
        let unquoted = line.split('"').step_by(2).collect::<Vec<_>>().join("_");
        // A tab after another separator only lines up the columns.
        let unquoted = unquoted.trim().replace(",\t", ",").replace(";\t", ";");
        let is_digits = |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
        let is_number = |word: &str| word.trim_start_matches('-').splitn(2, ',').all(is_digits);
        // The commas in `1,5 2,5` are within the cells.
        if unquoted.contains(' ') && unquoted.split(' ').all(|word| word.is_empty() || is_number(word)) {
            return Some(Self::Spaces);
        }
        Self::ALL.into_iter().find(|separator| unquoted.contains(separator.character()))
    }
}

/// Delimited text whose quotes are all closed. Its rows may differ in length.
#[derive(Debug)]
pub(crate) struct Table {
    separator: Separator,
    /// This is the text rewritten by [`strict_csv`], line for line, so that line numbers still hold.
    csv: String,
}

/// A row's cells have lost their quotes and the white space round them.
#[derive(Debug, Clone)]
pub(crate) struct Row {
    /// The row begins on this line of the text, counted from 1.
    pub line: usize,
    cells: StringRecord,
}

impl Table {
    /// Reads text with the separator that [`Separator::find`] gives. In text of one column, that is
    /// [`Separator::Spaces`].
    pub fn read(text: &str) -> Result<Self> {
        Self::with_separator(text, Separator::find(text).unwrap_or(Separator::Spaces))
    }

    pub fn with_separator(text: &str, separator: Separator) -> Result<Self> {
        Ok(Self { separator, csv: strict_csv(text.trim_start_matches('\u{feff}'), separator)? })
    }

    /// Returns every row, one at a time. An empty line, a rule and Excel's `sep=` line are [blank](Row::is_blank) rows.
    pub fn rows(&self) -> impl Iterator<Item = Row> {
        let reader = ReaderBuilder::new()
            .delimiter(self.separator.character() as u8)
            .terminator(Terminator::Any(b'\n'))
            .has_headers(false)
            .flexible(true)
            .trim(Trim::All)
            .from_reader(self.csv.as_bytes());
        // A flexible reader of UTF-8 in memory meets no error.
        reader
            .into_records()
            .flatten()
            .map(|cells| Row { line: cells.position().map_or(1, |position| position.line() as usize), cells })
    }

    pub fn separator(&self) -> Separator {
        self.separator
    }
}

impl Row {
    pub fn cells(&self) -> impl DoubleEndedIterator<Item = &str> + ExactSizeIterator {
        (0..self.cells.len()).map(|column| self.cell(column))
    }

    /// Returns the cell in this column, counted from 0. Past the row's end it is empty.
    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).unwrap_or_default()
    }

    pub fn is_blank(&self) -> bool {
        self.cells().all(str::is_empty)
    }
}

/// Reads `3`, and also `3.0`, `3,00` or `3.0e+00`, since spreadsheets and NumPy may write a whole number so.
pub(crate) fn whole_number(cell: &str) -> Option<i64> {
    const MAX_EXACT: f64 = 1e15;
    cell.parse().ok().or_else(|| {
        let value: f64 = cell.replace(',', ".").parse().ok()?;
        (value.fract() == 0.0 && value.abs() < MAX_EXACT).then_some(value as i64)
    })
}

/// Names the line in which an error lies, counted from 1.
pub(crate) fn in_line(error: Error, line: usize) -> Error {
    error.within(&format!("line {line}"))
}

/// Rewrites a program's matrix with a row on each line: `[[0, 1], [1, 0]]`, `maze = ["..", ".#"]`, `{{0, 1}, {1, 0}}`,
/// `[0 1; 1 0]`, `("..", ".#")`, or what R prints. Returns `None` for any other text.
pub(crate) fn without_brackets(text: &str) -> Option<String> {
    if text.contains("[,1]") {
        // R's headings `[,1]` and `[1,]` become `V1` and `1`, as in a data frame.
        return Some(text.replace("[,", "V").replace(",]", "").replace(['[', ']'], ""));
    }
    let tuple = text.trim_end().strip_suffix(')').and_then(|text| text.split_once('('));
    // Only a tuple of strings is a matrix for sure, since `(2, 1)` may be a square and `(2)` a negative number.
    let tuple = tuple.filter(|(name, items)| !name.contains(['[', '{']) && items.trim_start().starts_with(['"', '\'']));
    let as_list = tuple.map(|(name, items)| format!("{name}[{items}]"));
    let text = as_list.as_deref().unwrap_or(text);
    let (name, list) = text.split_at(text.find(['[', '{'])?);
    let name = name.trim_matches(|letter: char| letter.is_whitespace() || letter == '\u{feff}');
    if !(name.is_empty() || name.ends_with(['=', '('])) {
        return None;
    }
    let list = list.trim_end().trim_end_matches([';', ')']).replace('{', "[").replace('}', "]").replace('\'', "\"");
    let list = list.strip_prefix('[')?.strip_suffix(']')?;
    // Commas end rows only in a list of strings. MATLAB and Julia need nothing but the end of a line.
    let ends_rows = |&end: &char| list.contains(end) && (end != ',' || list.contains('"'));
    let row_end = [']', ';', ','].into_iter().find(ends_rows).unwrap_or('\n');
    let is_padding = |letter: char| letter.is_whitespace() || "[,".contains(letter);
    let rows = list.split(row_end).map(|row| row.trim_matches(is_padding).replace(['\r', '\n'], " "));
    Some(rows.collect::<Vec<_>>().join("\n"))
}

/// Returns true for a line like `|---|:--|` or `+--+--+`. In `| -- | -- |` the dashes are taken for cells.
pub(crate) fn is_rule(line: &str) -> bool {
    line.contains("--") && !line.contains(" -- ") && line.chars().all(|letter| "-+|: ".contains(letter))
}

fn without_outer_bars(line: &str) -> Option<&str> {
    line.trim().strip_prefix('|')?.strip_suffix('|')
}

/// Rewrites what the `csv` crate would misread: it skips empty lines, takes a quote after a space for a letter, and
/// lets an unclosed quote swallow the rest of the text. A table of bars also loses its frame.
fn strict_csv(text: &str, separator: Separator) -> Result<String> {
    #[derive(Clone, Copy, PartialEq)]
    enum Place {
        BeforeCell,
        InCell,
        InQuotes,
        AfterQuote,
    }
    let is_spaced = separator == Separator::Spaces;
    let separates = |letter: char| letter == separator.character() || (is_spaced && letter.is_whitespace());
    let is_framed = separator == Separator::Bar
        && lines(text).filter(|line| line.contains('|')).all(|line| without_outer_bars(line).is_some());
    let mut csv = String::with_capacity(text.len());
    let mut place = Place::BeforeCell;
    let mut row_line = 1;
    for (line, number) in lines(text).zip(1..) {
        if place != Place::InQuotes {
            (place, row_line) = (Place::BeforeCell, number);
            if line.trim().is_empty() || names_delimiter(line) || (separator == Separator::Bar && is_rule(line)) {
                csv.push_str("\"\"\n");
                continue;
            }
        }
        let line = without_outer_bars(line).filter(|_| is_framed).unwrap_or(line);
        for letter in if is_spaced { line.trim_end() } else { line }.chars() {
            place = match (place, letter) {
                (Place::InQuotes, '"') => Place::AfterQuote,
                (Place::InQuotes, _) | (Place::BeforeCell | Place::AfterQuote, '"') => Place::InQuotes,
                (Place::BeforeCell, _) if letter.is_whitespace() && (is_spaced || !separates(letter)) => continue,
                _ if separates(letter) => Place::BeforeCell,
                _ => Place::InCell,
            };
            csv.push(if place == Place::BeforeCell { separator.character() } else { letter });
        }
        csv.push('\n');
    }
    if place == Place::InQuotes {
        return Err(Error::input(format!("a quote in line {row_line} is never closed"))
            .with_hint("close it with `\"`, or take it out"));
    }
    Ok(csv)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Returns each row that is not blank as its line, a colon and its cells with `/` between them.
    fn filled_rows(text: &str) -> Vec<String> {
        let shown = |row: Row| format!("{}:{}", row.line, row.cells().collect::<Vec<_>>().join("/"));
        Table::read(text).unwrap().rows().filter(|row| !row.is_blank()).map(shown).collect()
    }

    #[test]
    fn every_separator_gives_the_same_cells() {
        for text in [
            "a,b\n1,2",
            "\u{feff}a;b\r\n1;2\r\n",
            "a\tb\r1\t2\r",
            "a | b\n1 | 2\n",
            "| a | b |\n| 1 | 2 |\n+---+---+\n",
            "   a   b \n\t1 \u{a0}2\n",
            "\t\"a\", \"b\"\n\t1,\t2\n",
            "\"a\"  \"b\"\n1 2\n",
        ] {
            assert_eq!(filled_rows(text), ["1:a/b", "2:1/2"], "{text:?}");
        }
    }

    #[test]
    fn quotes_keep_separators_quotes_and_line_ends_in_their_cell() {
        let rows = filled_rows("\"a;b\",\"say \"\"c,\"\"\"\n\"d\r\n\r\ne\", \"f,g\"\n5\",6");
        assert_eq!(rows, ["1:a;b/say \"c,\"", "2:d\n\ne/f,g", "5:5\"/6"]);
    }

    #[test]
    fn blank_rows_are_kept_and_counted() {
        let table = Table::read("sep=;\n\n;;\na;;b\n").unwrap();
        let rows: Vec<_> = table.rows().map(|row| (row.line, row.is_blank())).collect();
        assert_eq!(rows, [(1, true), (2, true), (3, true), (4, false)]);
    }

    #[test]
    fn a_title_or_a_decimal_comma_does_not_mislead() {
        for (text, separator) in [
            ("Visits, by square\n1 2\n3 4", Separator::Spaces),
            ("My visits\n1,2", Separator::Comma),
            ("One; two\nx,y\n1,2", Separator::Comma),
            ("1,5;2,5\n3;4", Separator::Semicolon),
            ("1,5\t2,5", Separator::Tab),
            ("1,5  -2,5\n3 4,5", Separator::Spaces),
            ("1, 5, 2", Separator::Comma),
            ("\"sep=;\"\n1,5\n2,5", Separator::Semicolon),
        ] {
            assert_eq!(Table::read(text).unwrap().separator(), separator, "{text:?}");
        }
    }

    #[test]
    fn an_unclosed_quote_is_refused_by_its_line() {
        assert_eq!(Table::read("a,b\nc,\"d\ne,f").unwrap_err().message(), "a quote in line 2 is never closed");
    }
}
