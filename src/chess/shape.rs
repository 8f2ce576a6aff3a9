//! A board's outline, read from text or from a picture.

use std::collections::HashMap;
use std::io::Cursor;
use std::str::FromStr;
use std::sync::Arc;

use png::{ColorType, Transformations};

use super::{Board, Names, Square, SquareSet, Surface, Topology, shape_text};
use crate::error::{Error, Result, quoted};
use crate::limits;
use crate::text::parse::{is_zero_width, lines};

/// A board of any shape, for [`Case::shaped`](super::Case::shaped).
///
/// As text it has a line for each rank, the top one first, with `.` for a square and `#` for none.
/// A short line ends in none. A spreadsheet's CSV will do too, where an empty cell is none.
///
/// A letter or digit is a square with that name, which pictures and prose then use. It may stand only once.
///
/// A picture of a shape with gaps or names holds no recipe: a recipe would name the shape's file, and this has
/// none. A picture of squares taken off by [`Case::block`](super::Case::block) does hold one.
///
/// ```
/// let keypad: leapers::Shape = "123\n456\n789\n#0".parse()?;
/// assert_eq!(keypad.squares().count(), 10);
/// # Ok::<(), leapers::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Shape {
    /// Bounded.
    rectangle: Board,
    gaps: SquareSet,
    names: Option<Arc<Names>>,
}

fn rectangle(width: usize, height: usize) -> Result<Board> {
    limits::SHAPE.check(width as f64 * height as f64, || format!("a shape of {width}x{height}"))?;
    Board::new(width as u32, height as u32, Topology::Bounded)
}

fn without_squares(hint: &str) -> Error {
    Error::input("the shape has no square").with_hint(hint)
}

impl Shape {
    /// The shape whose squares are a PNG's dark, opaque pixels.
    ///
    /// # Errors
    /// If the bytes are no PNG, if it has no such pixel, and for more pixels than 8,192 × 8,192.
    pub fn from_png(bytes: &[u8]) -> Result<Self> {
        let unreadable = |cause: png::DecodingError| {
            Error::input(format!("the shape is not a whole PNG: {cause}")).with_hint("save it again")
        };
        let mut decoder = png::Decoder::new(Cursor::new(bytes));
        decoder.set_transformations(Transformations::normalize_to_color8());
        let mut reader = decoder.read_info().map_err(unreadable)?;
        let (width, height) = reader.info().size();
        let rectangle = rectangle(width as usize, height as usize)?;
        let mut pixels = vec![0; reader.output_buffer_size().unwrap_or(0)];
        let frame = reader.next_frame(&mut pixels).map_err(unreadable)?;

        let mut gaps = SquareSet::empty(rectangle);
        for (y, row) in pixels.chunks(width as usize * frame.color_type.samples()).rev().enumerate() {
            match frame.color_type {
                ColorType::Grayscale => gaps.insert_marked(y, row, |&grey| is_gap([grey, grey, grey, u8::MAX])),
                ColorType::GrayscaleAlpha => {
                    gaps.insert_marked(y, row.as_chunks().0, |&[grey, alpha]| is_gap([grey, grey, grey, alpha]))
                }
                ColorType::Rgba => gaps.insert_marked(y, row.as_chunks().0, |&pixel| is_gap(pixel)),
                // The decoder has looked a palette up.
                ColorType::Rgb | ColorType::Indexed => {
                    gaps.insert_marked(y, row.as_chunks().0, |&[red, green, blue]| is_gap([red, green, blue, u8::MAX]))
                }
            }
        }
        if gaps.count() == rectangle.area() {
            return Err(without_squares("draw the squares in a dark colour, a pixel each"));
        }
        Ok(Self { rectangle, gaps, names: None })
    }

    /// Its squares, by `y` and then `x`.
    pub fn squares(&self) -> impl Iterator<Item = Square> {
        self.rectangle.squares().filter(|&square| !self.gaps.contains(square))
    }

    pub(crate) fn size(&self) -> (u32, u32) {
        (self.rectangle.width(), self.rectangle.height())
    }

    pub(crate) fn surface(&self, topology: Topology) -> Result<Surface> {
        let board = Board::new(self.rectangle.width(), self.rectangle.height(), topology)?;
        Surface::check_blockable(board)?;
        Surface::named(board, self.names.clone()).lacking(self.gaps.clone(), SquareSet::empty(board))
    }
}

/// Whether a pixel is light, by Rec. 601's weights, or mostly transparent.
#[inline]
fn is_gap(pixel: [u8; 4]) -> bool {
    const HALF: u32 = 128;
    let [red, green, blue, alpha] = pixel.map(u32::from);
    (299 * red + 587 * green + 114 * blue >= 1000 * HALF) | (alpha < HALF)
}

impl FromStr for Shape {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        // Most files need no cleaning, and a large one would take as long to search as to read.
        Self::from_plain(text).or_else(|_| Self::from_plain(&shape_text::plain(text)?))
    }
}

const HINT: &str = "write `.` for a square and `#` for none";

impl Shape {
    fn from_plain(text: &str) -> Result<Self> {
        let lines: Vec<&str> = lines(text).map(str::trim_end).collect();
        let named = find_names(&lines)?;
        if named.is_empty() && !text.contains('.') {
            return Err(without_squares(HINT));
        }
        let first = lines.iter().position(|line| !line.is_empty()).unwrap_or(0);
        let last = lines.iter().rposition(|line| !line.is_empty()).unwrap_or(0);
        let ranks = &lines[first..=last];
        // Only a name can take more than a byte.
        let has_wide_names = named.iter().any(|(name, ..)| !name.is_ascii());
        let length = |rank: &str| if has_wide_names { rank.chars().count() } else { rank.len() };
        let width = ranks.iter().map(|rank| length(rank)).max().unwrap_or(0);
        let rectangle = rectangle(width, ranks.len())?;

        let mut gaps = SquareSet::empty(rectangle);
        for (y, rank) in ranks.iter().rev().enumerate() {
            if has_wide_names && !rank.is_ascii() {
                gaps.insert_marked(y, &rank.chars().collect::<Vec<_>>(), |&letter| letter == '#');
            } else {
                gaps.insert_marked(y, rank.as_bytes(), |&letter| letter == b'#');
            }
            gaps.insert_run(y, length(rank)..width);
        }
        let on_square =
            |&(name, row, x): &(char, usize, usize)| (Square::new(x as i64, (last - row) as i64), name.to_string());
        let names = (!named.is_empty()).then(|| Arc::new(Names::new(named.iter().map(on_square).collect())));
        Ok(Self { rectangle, gaps, names })
    }
}

/// Each name with its line and its column, from 0. Anything but a name, `.` or `#` is refused.
fn find_names(lines: &[&str]) -> Result<Vec<(char, usize, usize)>> {
    let place = |row: usize, column: usize| format!("line {}, column {}", row + 1, column + 1);
    let mut named = Vec::new();
    let mut seen = HashMap::new();
    for (row, line) in lines.iter().enumerate() {
        let clean = line.bytes().take_while(|letter| matches!(letter, b'.' | b'#')).count();
        for (letter, column) in line[clean..].chars().zip(clean..).filter(|(letter, _)| !matches!(letter, '.' | '#')) {
            if !letter.is_alphanumeric() {
                return Err(Error::input(format!("{} stands in {}", in_words(letter), place(row, column)))
                    .with_hint(format!("{HINT}, or a letter or digit for a square with that name")));
            }
            if let Some((first_row, first_column)) = seen.insert(letter, (row, column)) {
                let places = format!("{} and in {}", place(first_row, first_column), place(row, column));
                return Err(Error::input(format!("{} names two squares, in {places}", in_words(letter)))
                    .with_hint(format!("a letter or digit is a name, and may stand only once; {HINT}")));
            }
            named.push((letter, row, column));
        }
    }
    Ok(named)
}

fn in_words(letter: char) -> String {
    match letter {
        ' ' => "a space".to_owned(),
        '\t' => "a tab".to_owned(),
        _ if letter.is_whitespace() || is_zero_width(letter) => format!("U+{:04X}", u32::from(letter)),
        _ => quoted(&letter.to_string()),
    }
}
