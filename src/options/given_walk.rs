//! A user's own walk, as it is typed or saved: `a1 b3 c5`, a square a line, or a table with columns `x` and `y`.

use std::fmt;
use std::str::FromStr;

use super::ParsedValue;
use crate::analysis::graph::walk::Walk;
use crate::chess::{Case, Naming, Square};
use crate::error::{Error, Result, quoted};
use crate::text::parse::{clean, lines, names_delimiter};

/// One or more squares, with any punctuation between them.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Stops(pub Vec<Square>);

impl ParsedValue for Stops {}

impl FromStr for Stops {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let squares = squares_in(text)?;
        if squares.is_empty() {
            return Err(
                Error::input(format!("{} holds no square", quoted(text))).with_hint("write squares like a1 b3 c5")
            );
        }
        Ok(Self(squares))
    }
}

impl fmt::Display for Stops {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.iter().map(Square::to_string).collect::<Vec<_>>().join(" "))
    }
}

/// Reads the squares in `text`. Each is a name like `b3`, or two numbers in a row.
fn squares_in(text: &str) -> Result<Vec<Square>> {
    let text = clean(text).replace("->", " ");
    // A dash straight after a square joins it to the next square. Any other dash is a minus sign.
    let mut previous = ' ';
    let is_separator = |letter: char| {
        let follows_word = std::mem::replace(&mut previous, letter).is_alphanumeric();
        letter.is_whitespace() || ",;()[]\"'→>–—".contains(letter) || (letter == '-' && follows_word)
    };
    let mut words = text.split(is_separator).filter(|&word| !word.is_empty() && word != "-").map(without_decimals);
    let mut squares = Vec::new();
    while let Some(word) = words.next() {
        let y = word.parse::<i64>().ok().and_then(|_| words.next());
        squares.push(y.map_or_else(|| word.parse(), |y| format!("{word},{y}").parse())?);
    }
    Ok(squares)
}

/// Turns `3.0` or `3,00` into `3`, since a spreadsheet may show a whole number with decimals.
fn without_decimals(number: &str) -> &str {
    match number.split_once(['.', ',']) {
        Some((whole, zeros)) if !zeros.is_empty() && zeros.bytes().all(|digit| digit == b'0') => whole,
        _ => number,
    }
}

/// The walks in a file. Our own CSV has one walk for each case that it was written for.
#[derive(Debug)]
pub(crate) struct SavedWalks(Vec<SavedWalk>);

#[derive(Debug)]
struct SavedWalk {
    /// These are the knight, board and topology that the file gives for the walk, if it gives them.
    label: Option<[String; 3]>,
    squares: Vec<Square>,
}

impl SavedWalk {
    /// Returns the options that choose the case that the walk was saved for, if that is known and is not `case`.
    fn other_case(&self, case: &Case) -> Option<String> {
        let [knight, board, topology] = self.label.as_ref()?;
        let is_same = knight.parse().as_ref() == Ok(case.knight())
            && *board == case.surface().name()
            && topology.parse() == Ok(case.board().topology());
        // The name of a board with blocks has their hash after its size.
        let (size, blocks) = board.split_once('-').map_or((&board[..], ""), |(size, _)| (size, ", with its blocks"));
        (!is_same).then(|| format!("`{knight} --board {size} --topology {topology}`{blocks}"))
    }
}

impl SavedWalks {
    pub fn typed(stops: &[Stops]) -> Result<Self> {
        let squares: Vec<Square> = stops.iter().flat_map(|stops| &stops.0).copied().collect();
        if squares.is_empty() {
            return Err(Error::input("it holds no square").with_hint("give at least the start"));
        }
        Ok(Self(vec![SavedWalk { label: None, squares }]))
    }

    /// Improves the hint of an error, if the walk was saved for another case.
    fn with_case_hint(&self, case: &Case, error: Error) -> Error {
        match self.walk_for(case).ok().and_then(|walk| walk.other_case(case)) {
            Some(options) => error.with_hint(format!("it was saved for {options}")),
            None => error,
        }
    }

    pub fn read(text: &str) -> Result<Self> {
        let walks = match header(text) {
            Some((line, delimiter)) => read_table(text, line, delimiter)?,
            None => vec![read_lines(text)?],
        };
        if walks.iter().all(|walk| walk.squares.is_empty()) {
            return Err(Error::input("it holds no square").with_hint("write a square on each line, like a1 or 0,0"));
        }
        Ok(Self(walks))
    }

    pub fn max_leaps(&self) -> usize {
        self.0.iter().map(|walk| walk.squares.len().saturating_sub(1)).max().unwrap_or(0)
    }

    /// Returns the square on which the walk of `case` begins, or refuses one that is off the board.
    pub fn first_square(&self, case: &Case) -> Result<Square> {
        let first = self.walk_for(case)?.squares[0];
        case.surface().check(first).map_err(|error| self.with_case_hint(case, error))?;
        Ok(first)
    }

    /// Returns the walk of a case that starts on the walk's first square. A leap that cannot be made is refused by its
    /// number.
    pub fn walk(&self, case: &Case, may_fall: bool, naming: Naming) -> Result<Walk> {
        let squares = &self.walk_for(case)?.squares;
        let name = |square: Square| {
            let is_lettered = naming.is_chess() && case.board().contains(square);
            let typed = if is_lettered { naming.coordinates(square) } else { square.to_string() };
            if naming.own_name(square).is_some() { format!("{typed} ({})", naming.square(square)) } else { typed }
        };
        Walk::given(case, &squares[1..], may_fall).map_err(|leap| {
            let (from, to) = (squares[leap - 1], squares[leap]);
            let (fault, hint) = if !case.contains(from) {
                ("comes after a fall".to_owned(), "end the walk where it leaves the board")
            } else if !case.contains(to) && !may_fall {
                ("lands off the board".to_owned(), "use a board with that square, or `--fall` to end the walk there")
            } else {
                (
                    format!("is no move of the {}", case.knight().in_words()),
                    "check those squares, or name another knight",
                )
            };
            let error = Error::input(format!("leap {leap}, from {} to {}, {fault}", name(from), name(to)));
            self.with_case_hint(case, error.with_hint(hint))
        })
    }

    /// Returns the only walk, or else the only one that was saved for `case`.
    fn walk_for(&self, case: &Case) -> Result<&SavedWalk> {
        let matching: Vec<_> =
            self.0.iter().filter(|walk| self.0.len() == 1 || walk.other_case(case).is_none()).collect();
        if let [walk] = matching[..] {
            return Ok(walk);
        }
        let message =
            format!("it holds {} walks, and {} of them for the {}", self.0.len(), matching.len(), case.without_start());
        Err(Error::input(message).with_hint("choose the knight and board of just one, or keep only its rows"))
    }
}

fn within_line(error: Error, line: usize) -> Error {
    error.within(&format!("line {}", line + 1))
}

/// Strips a `#` comment. A spreadsheet's `#N/A` or `#REF!` stays, to be refused as a square.
fn without_comment(line: &str) -> &str {
    let Some((before, comment)) = line.split_once('#') else { return line };
    let word = comment.split([',', ';', '\t', ' ', '"']).next().unwrap_or_default();
    let is_error = ["N/A", "REF!", "VALUE!", "NAME?", "NUM!", "NULL!", "DIV/0!", "SPILL!", "ERROR!"].contains(&word);
    if is_error { line } else { before }
}

fn read_lines(text: &str) -> Result<SavedWalk> {
    let mut squares = Vec::new();
    for (number, line) in lines(text).enumerate().filter(|(_, line)| !names_delimiter(line)) {
        squares.extend(squares_in(without_comment(line)).map_err(|error| within_line(error, number))?);
    }
    Ok(SavedWalk { label: None, squares })
}

/// Finds the line that names the columns `x` and `y`, and its delimiter. A title may stand above it.
fn header(text: &str) -> Option<(usize, u8)> {
    const MAX_LINES_ABOVE: usize = 20;
    lines(text).take(MAX_LINES_ABOVE).enumerate().find_map(|(number, line)| {
        let has = |delimiter: u8, name: &str| {
            line.split(char::from(delimiter)).any(|cell| clean(cell).trim_matches('"') == name)
        };
        Some((number, b",;\t|".iter().copied().find(|&delimiter| has(delimiter, "x") && has(delimiter, "y"))?))
    })
}

fn read_table(text: &str, header_line: usize, delimiter: u8) -> Result<Vec<SavedWalk>> {
    let table = lines(text).skip(header_line).collect::<Vec<_>>().join("\n");
    let reader =
        csv::ReaderBuilder::new().delimiter(delimiter).flexible(true).has_headers(false).from_reader(table.as_bytes());
    let mut rows = reader.into_records().flatten();
    let names: Vec<String> = rows.next().iter().flatten().map(clean).collect();
    let [x, y, step, knight, board, topology] =
        ["x", "y", "step", "knight", "board", "topology"].map(|name| names.iter().position(|column| column == name));
    let mut walks: Vec<SavedWalk> = Vec::new();
    for row in rows.filter(|row| row.iter().any(|cell| !cell.trim().is_empty())) {
        let cell = |column: Option<usize>| column.and_then(|column| row.get(column)).map(clean);
        let number = |column: Option<usize>| without_decimals(&cell(column).unwrap_or_default()).to_owned();
        if walks.is_empty() || number(step) == "0" {
            let label = || Some([cell(knight)?, cell(board)?, cell(topology)?]);
            walks.push(SavedWalk { label: label(), squares: Vec::new() });
        }
        let line = header_line + row.position().map_or(0, |position| position.line() as usize - 1);
        let square = [x, y].map(number).join(",").parse();
        let last = walks.len() - 1;
        walks[last].squares.push(square.map_err(|error| within_line(error, line))?);
    }
    Ok(walks)
}
