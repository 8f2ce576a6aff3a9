//! A board's outline, read from text or from a picture.

use std::io::Cursor;
use std::str::FromStr;

use png::{ColorType, Transformations};

use super::{Board, Square, SquareSet, Surface, Topology};
use crate::error::{Error, Result, quoted};
use crate::limits;

/// A board of any shape, for [`Case::shaped`](super::Case::shaped).
///
/// As text it has a line for each rank, the top one first, with `.` for a square and `#` for none.
/// A short line ends in none.
///
/// ```
/// let keypad: leapers::Shape = "...\n...\n...\n#.".parse()?;
/// assert_eq!(keypad.squares().count(), 10);
/// # Ok::<(), leapers::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Shape {
    /// Bounded.
    rectangle: Board,
    gaps: SquareSet,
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
        decoder.set_transformations(Transformations::normalize_to_color8() | Transformations::ALPHA);
        let mut reader = decoder.read_info().map_err(unreadable)?;
        let (width, height) = reader.info().size();
        let rectangle = rectangle(width as usize, height as usize)?;
        let mut pixels = vec![0; reader.output_buffer_size().unwrap_or(0)];
        let frame = reader.next_frame(&mut pixels).map_err(unreadable)?;
        let channels = if frame.color_type == ColorType::GrayscaleAlpha { 2 } else { 4 };

        let mut gaps = SquareSet::empty(rectangle);
        for (row, y) in pixels.chunks(width as usize * channels).zip((0..i64::from(height)).rev()) {
            for (pixel, x) in row.chunks(channels).zip(0..) {
                if !is_dark_and_opaque(pixel) {
                    gaps.insert(Square::new(x, y));
                }
            }
        }
        if gaps.count() == rectangle.area() {
            return Err(without_squares("draw the squares in a dark colour, a pixel each"));
        }
        Ok(Self { rectangle, gaps })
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
        Surface::lacking(board, self.gaps.clone(), SquareSet::empty(board))
    }
}

/// `pixel` is grey or red, green and blue, and then its alpha.
fn is_dark_and_opaque(pixel: &[u8]) -> bool {
    const HALF: u32 = 128;
    let channel = |place: usize| u32::from(pixel[place]);
    // Rec. 601's weights.
    let luma =
        if pixel.len() == 2 { channel(0) } else { (299 * channel(0) + 587 * channel(1) + 114 * channel(2)) / 1000 };
    luma < HALF && channel(pixel.len() - 1) >= HALF
}

impl FromStr for Shape {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        const HINT: &str = "write `.` for a square and `#` for none";
        let lines: Vec<&str> = text.trim_start_matches('\u{feff}').lines().map(str::trim_end).collect();
        for (line, number) in lines.iter().zip(1..) {
            if let Some((stray, column)) = line.chars().zip(1..).find(|(letter, _)| !matches!(letter, '.' | '#')) {
                let shown = if stray == ' ' { "a space".to_owned() } else { quoted(&stray.to_string()) };
                return Err(Error::input(format!("{shown} stands in line {number}, column {column}")).with_hint(HINT));
            }
        }
        if !text.contains('.') {
            return Err(without_squares(HINT));
        }
        let first = lines.iter().position(|line| !line.is_empty()).unwrap_or(0);
        let last = lines.iter().rposition(|line| !line.is_empty()).unwrap_or(0);
        let ranks = &lines[first..=last];
        let width = ranks.iter().map(|rank| rank.len()).max().unwrap_or(0);
        let rectangle = rectangle(width, ranks.len())?;

        let mut gaps = SquareSet::empty(rectangle);
        for (y, rank) in ranks.iter().rev().enumerate() {
            for (x, _) in rank.bytes().enumerate().filter(|&(_, letter)| letter == b'#') {
                gaps.insert(Square::new(x as i64, y as i64));
            }
            gaps.insert_run(y, rank.len()..width);
        }
        Ok(Self { rectangle, gaps })
    }
}
