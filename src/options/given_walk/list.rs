//! A walk as a list: squares with any punctuation between them, like `a1 b3` or `(0,0) (1,2)`, or chess moves.

use std::fmt;
use std::str::FromStr;

use super::{GivenWalk, Squares};
use crate::chess::{Square, SquareChoice};
use crate::error::{Error, Result, quoted};
use crate::options::ParsedValue;
use crate::options::square_columns::square_at;
use crate::text::delimited::{in_line, whole_number};
use crate::text::parse::{clean, lines, names_delimiter};

/// The value of one `--path`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Stops(pub Vec<SquareChoice>);

impl ParsedValue for Stops {}

impl FromStr for Stops {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let mut reader = Reader::new(SquareChoice::Square);
        reader.read(text)?;
        if reader.lacks_start {
            return Err(Error::input(format!("{} does not say where the piece starts", quoted(text)))
                .with_hint("put that square first, like Nb1 1. Nc3"));
        }
        if reader.stops.is_empty() {
            return Err(
                Error::input(format!("{} holds no square", quoted(text))).with_hint("write squares like a1 b3 c5")
            );
        }
        Ok(Self(reader.stops))
    }
}

impl fmt::Display for Stops {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.iter().map(SquareChoice::to_string).collect::<Vec<_>>().join(" "))
    }
}

pub(super) fn read(text: &str) -> Result<GivenWalk> {
    let mut reader = Reader::new(|square| square);
    let mut other_axes = None;
    for (number, line) in (1..).zip(lines(text)).filter(|(_, line)| !names_delimiter(line)) {
        let is_above_stops = reader.stops.is_empty() && !reader.is_in_comment;
        if is_above_stops && names_other_axes(line) {
            other_axes = Some(number);
        }
        let line = without_comment(line);
        if !(is_above_stops && is_title(line)) {
            reader.read(&line.replace('=', " ")).map_err(|error| in_line(error, number))?;
        }
    }
    if let Some(number) = other_axes.filter(|_| reader.has_coordinates) {
        let error = Error::input("it says that the pairs of numbers are not x and y")
            .with_hint("put a plain header like `row,col` or `y,x` in its place, or delete it if they are");
        return Err(in_line(error, number));
    }
    if reader.is_in_comment {
        return Err(Error::input("a comment begins with `{` and never ends").with_hint("close it with `}`"));
    }
    Ok(GivenWalk::new(if reader.lacks_start {
        Squares::AfterStart(reader.stops)
    } else {
        Squares::Exact(reader.stops)
    }))
}

pub(super) fn squares_in(text: &str) -> Result<Vec<Square>> {
    let mut reader = Reader::new(|square| square);
    reader.read(text)?;
    Ok(reader.stops)
}

/// Strips a `#` comment. A spreadsheet's `#N/A` or `#REF!` stays, to be refused as a square.
pub(super) fn without_comment(line: &str) -> &str {
    let Some((before, comment)) = line.split_once('#') else { return line };
    let word = comment.split([',', ';', '\t', ' ', '"']).next().unwrap_or_default();
    let is_error = ["N/A", "REF!", "VALUE!", "NAME?", "NUM!", "NULL!", "DIV/0!", "SPILL!", "ERROR!"].contains(&word);
    if is_error { line } else { before }
}

/// A title, or a tag like `[Event "Puzzle"]`, has words of letters alone. A line that may hold a stop is never taken
/// for one, and nor is a header such as `r,c`, whose columns would be misread.
fn is_title(line: &str) -> bool {
    let line = line.trim();
    let is_tag = line.starts_with('[') && line.ends_with("\"]") && line[1..].starts_with(char::is_alphabetic);
    let words: Vec<&str> = line.split(is_punctuation).filter(|word| !word.is_empty()).collect();
    let is_number = |word: &str| word.parse::<i64>().is_ok();
    let has_stop = words.iter().any(|word| word.split('-').any(|part| chess_move(part).is_some()))
        || words.windows(2).any(|pair| is_number(pair[0]) && is_number(pair[1]))
        || matches!(line.parse(), Ok(SquareChoice::Centre | SquareChoice::FarCorner | SquareChoice::Square(_)));
    let is_header = words.len() == 2 && !line.trim_end_matches(is_punctuation).contains(' ');
    let is_prose = words.iter().any(|word| word.len() > 2 && word.chars().all(char::is_alphabetic));
    is_tag || (is_prose && !has_stop && !is_header && !line.contains('{'))
}

/// Returns true for a title or a comment like `Path (row, column)` or `# y x`.
fn names_other_axes(line: &str) -> bool {
    let line = clean(line);
    let place =
        |names: &[&str]| line.split(|letter: char| !letter.is_alphabetic()).position(|word| names.contains(&word));
    let has_y_first = place(&["y"]).zip(place(&["x"])).is_some_and(|(y, x)| y < x);
    has_y_first || (place(&["row"]).is_some() && place(&["col", "column"]).is_some())
}

/// Programs print these words before a walk or a stop, as in `path = […]` or `Step 1: (0, 0)`.
fn is_label(word: &str) -> bool {
    ["step", "move", "path", "tour", "walk"].iter().any(|label| word.trim_end_matches(':').eq_ignore_ascii_case(label))
}

fn is_punctuation(letter: char) -> bool {
    letter.is_whitespace() || ",;()[]\"'→>|\u{feff}".contains(letter)
}

/// Reads stops of type `T`. Those of a file are squares, and those of `--path` may be words like `center` too.
struct Reader<T> {
    stops: Vec<T>,
    stop_from_square: fn(Square) -> T,
    /// The list opens with a numbered move of a piece, like `1. Nc3`.
    lacks_start: bool,
    /// Some stop was written as two numbers.
    has_coordinates: bool,
    move_number: Option<i64>,
    /// Chess has comments in braces, which may run over several lines.
    is_in_comment: bool,
}

impl<T: FromStr<Err = Error> + PartialEq> Reader<T> {
    fn new(stop_from_square: fn(Square) -> T) -> Self {
        Self {
            stops: Vec::new(),
            stop_from_square,
            lacks_start: false,
            has_coordinates: false,
            move_number: None,
            is_in_comment: false,
        }
    }

    fn read(&mut self, text: &str) -> Result<()> {
        let text = self.without_chess_comments(text).replace("->", " ").replace(['–', '—'], " - ");
        // Among coordinates, `1-0` is a square or joins two.
        let has_moves = !text.contains(',') && (self.move_number.is_some() || text.contains(char::is_alphabetic));
        let words = text.split(is_punctuation).filter(|word| !(is_label(word) || has_moves && is_chess_remark(word)));
        let mut words = words.flat_map(parts).peekable();
        while let Some(Part { text: word, is_first_of_two }) = words.next() {
            if let Some(number) = word.strip_suffix(['.', ':']).and_then(|number| number.parse().ok()) {
                self.number_next_move(number)?;
            } else if let Some(number) = whole_number(word) {
                // A number is an x, unless a chess move follows it: it is then that move's number.
                match words.next_if(|next| chess_move(next.text).is_none()) {
                    Some(y) => {
                        self.has_coordinates = true;
                        self.stops.push((self.stop_from_square)(square_at(word, y.text)?));
                    }
                    None if words.peek().is_some() => self.number_next_move(number)?,
                    None => self.stops.push(word.parse()?),
                }
            } else if let Some(ChessMove { has_piece, from, to }) = chess_move(word) {
                let has_origin = from.is_some() || is_first_of_two;
                // A move numbered 0, as in `0. Nb1`, is the start itself.
                self.lacks_start |= self.stops.is_empty()
                    && has_piece
                    && !has_origin
                    && self.move_number.is_some_and(|number| number > 0);
                from.into_iter().for_each(|from| self.leave(from));
                if is_first_of_two { self.leave(to) } else { self.stops.push((self.stop_from_square)(to)) }
            } else {
                self.stops.push(word.parse()?);
            }
        }
        Ok(())
    }

    /// Adds the square that a move like `b1-c3` leaves, unless the piece stands there already.
    fn leave(&mut self, square: Square) {
        let stop = (self.stop_from_square)(square);
        if self.stops.last() != Some(&stop) {
            self.stops.push(stop);
        }
    }

    fn number_next_move(&mut self, number: i64) -> Result<()> {
        match self.move_number.replace(number) {
            Some(last) if number < last => Err(Error::input(format!("move {number} comes after move {last}"))
                .with_hint("list the moves in order, or put a header like `step,square` over them")),
            _ => Ok(()),
        }
    }

    fn without_chess_comments(&mut self, text: &str) -> String {
        let shown = |letter: char| {
            let is_hidden = self.is_in_comment || letter == '{';
            self.is_in_comment = is_hidden && letter != '}';
            if is_hidden { ' ' } else { letter }
        };
        text.chars().map(shown).collect()
    }
}

/// A game's result, and a judgement like `$1`, say nothing of the walk.
fn is_chess_remark(word: &str) -> bool {
    let is_judgement = word.strip_prefix('$').is_some_and(|number| number.parse::<u8>().is_ok());
    is_judgement || ["*", "1-0", "0-1", "1/2-1/2", "½-½", "..."].contains(&word)
}

/// A number, a square, a chess move or a move's number.
struct Part<'a> {
    text: &'a str,
    /// A dash joins this part to one other, as in `b1-c3`.
    is_first_of_two: bool,
}

/// Splits a word like `1.Nb1-c3`. A dash straight after a square joins it to the next, and any other is a minus sign.
fn parts(word: &str) -> Vec<Part<'_>> {
    let whole = |text| Part { text, is_first_of_two: false };
    if word.eq_ignore_ascii_case("far-corner") {
        return vec![whole(word)];
    }
    let digits = word.bytes().take_while(u8::is_ascii_digit).count();
    let after_dots = word[digits..].trim_start_matches('.');
    let is_numbered = digits > 0
        && word[digits..].starts_with('.')
        && !after_dots.starts_with(|letter: char| letter.is_ascii_digit());
    let (number, rest) = if is_numbered { (Some(whole(&word[..=digits])), after_dots) } else { (None, word) };
    let mut previous = ' ';
    let is_joint = |letter: char| std::mem::replace(&mut previous, letter).is_alphanumeric() && letter == '-';
    let texts: Vec<&str> = rest.split(is_joint).filter(|text| !["", "-"].contains(text)).collect();
    let part = |(index, text)| Part { text, is_first_of_two: index == 0 && texts.len() == 2 };
    number.into_iter().chain(texts.iter().copied().enumerate().map(part)).collect()
}

struct ChessMove {
    has_piece: bool,
    from: Option<Square>,
    to: Square,
}

/// Reads `c3`, `Nc3`, `♘c3`, `Nxc3+`, `Nbd2`, `Nb1c3` or `b1c3`. Any capital is a piece, since languages differ.
fn chess_move(word: &str) -> Option<ChessMove> {
    let word = word.trim_end_matches(['+', '#', '!', '?', '.']);
    let before_rank = word.trim_end_matches(|letter: char| letter.is_ascii_digit());
    let (before, square) = word.split_at(before_rank.char_indices().next_back()?.0);
    let to = square.parse().ok()?;
    if let Some(from) = Square::parse_short(before) {
        return Some(ChessMove { has_piece: false, from: Some(from), to });
    }
    let is_piece = |letter: char| letter.is_ascii_uppercase() || "n♘♞♔♚".contains(letter);
    let after_piece = before.strip_prefix(is_piece);
    let origin = after_piece.unwrap_or(before).trim_end_matches(['x', 'X', '×', ':']);
    let from = Square::parse_short(origin);
    // A file or a rank may say which of two pieces moves.
    let names_file_or_rank =
        after_piece.is_some() && origin.len() <= 1 && origin.bytes().all(|byte| byte.is_ascii_alphanumeric());
    (before.is_empty() || from.is_some() || names_file_or_rank).then_some(ChessMove {
        has_piece: after_piece.is_some(),
        from,
        to,
    })
}
