//! A board's outline, read from text or from a picture.

use std::collections::HashMap;
use std::fmt::Display;
use std::io::Cursor;
use std::str::FromStr;
use std::sync::Arc;

use image::codecs::png::PngDecoder;
use image::{DynamicImage, ImageDecoder, Limits};

use super::{Board, Names, Square, SquareSet, Surface, Topology, shape_text};
use crate::error::{Error, Result, quoted};
use crate::limits;
use crate::text::parse::{is_zero_width, lines};

/// A board of any shape, for [`Case::shaped`](super::Case::shaped).
///
/// As text it has a line for each rank, the top one first, with `.` for a square and `#` for none.
/// A short line is padded with `#`. A spreadsheet's CSV will do too, where an empty cell counts as `#`.
///
/// A letter or digit is a square with that name, which pictures and prose then use. It may appear only once.
///
/// A picture of a shape with gaps or names holds no recipe: a recipe would name the shape's file, and a `Shape`
/// has none. A picture of squares taken off by [`Case::block`](super::Case::block) does hold one.
///
/// ```
/// let keypad: leapers::Shape = "123\n456\n789\n#0".parse()?;
/// assert_eq!(keypad.squares().count(), 10);
/// # Ok::<(), leapers::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Shape {
    /// The rectangle that holds the shape. Its topology is always bounded.
    rectangle: Board,
    gaps: SquareSet,
    names: Option<Arc<Names>>,
}

/// The PNG decoder may use this much memory beside the picture itself, for a colour profile and the like.
const MAX_PNG_METADATA_BYTES: u64 = 64 << 20;

fn rectangle(width: usize, height: usize) -> Result<Board> {
    limits::SHAPE.check(width as f64 * height as f64, || format!("a shape of {width}x{height}"))?;
    Board::new(width as u32, height as u32, Topology::Bounded)
}

fn without_squares(hint: &str) -> Error {
    Error::input("the shape has no square").with_hint(hint)
}

impl Shape {
    /// Reads the shape whose squares are a PNG's dark, opaque pixels.
    ///
    /// # Errors
    /// Fails if the bytes are no PNG, if it has no such pixel, or if it has more pixels than 8,192 × 8,192.
    pub fn from_png(bytes: &[u8]) -> Result<Self> {
        let mut decoder_limits = Limits::default();
        decoder_limits.max_alloc = Some(MAX_PNG_METADATA_BYTES);
        let decoder = PngDecoder::with_limits(Cursor::new(bytes), decoder_limits).map_err(unreadable)?;
        let (width, height) = decoder.dimensions();
        // The limit on shapes is checked before any pixel is decoded.
        let rectangle = rectangle(width as usize, height as usize)?;
        let colour = decoder.color_type();
        let samples = if colour.bytes_per_pixel() == colour.channel_count() {
            DynamicImage::from_decoder(decoder).map_err(unreadable)?.into_bytes()
        } else {
            narrowed_samples(bytes).map_err(unreadable)?
        };
        let gaps = find_gaps(rectangle, &samples, colour.channel_count().into());
        if gaps.count() == rectangle.area() {
            return Err(without_squares("draw the squares in a dark colour, a pixel each"));
        }
        Ok(Self { rectangle, gaps, names: None })
    }

    /// Returns the shape's squares, ordered by `y` and then `x`.
    pub fn squares(&self) -> impl Iterator<Item = Square> {
        self.rectangle.squares().filter(|&square| !self.gaps.contains(square))
    }

    pub(crate) fn size(&self) -> (u32, u32) {
        (self.rectangle.width(), self.rectangle.height())
    }

    pub(crate) fn surface(&self, topology: Topology) -> Result<Surface> {
        let board = Board::new(self.rectangle.width(), self.rectangle.height(), topology)?;
        Surface::check_blockable(board)?;
        Surface::named(board, self.names.clone()).with_blocks(self.gaps.clone(), SquareSet::empty(board))
    }
}

fn unreadable(cause: impl Display) -> Error {
    Error::input(format!("the shape is not a whole PNG: {cause}")).with_hint("save it again")
}

/// Decodes a 16-bit PNG straight to 8 bits. The `image` crate cannot, and would take twice the memory.
fn narrowed_samples(bytes: &[u8]) -> Result<Vec<u8>, png::DecodingError> {
    let mut decoder = png::Decoder::new(Cursor::new(bytes));
    decoder.set_transformations(png::Transformations::normalize_to_color8());
    let mut reader = decoder.read_info()?;
    let mut samples = vec![0; reader.output_buffer_size().unwrap_or(0)];
    reader.next_frame(&mut samples)?;
    Ok(samples)
}

/// Finds the gaps in the samples as they were decoded, since converting a large picture to RGBA would need a copy.
fn find_gaps(rectangle: Board, samples: &[u8], channels: usize) -> SquareSet {
    let mut gaps = SquareSet::empty(rectangle);
    for (y, row) in samples.chunks(rectangle.width() as usize * channels).rev().enumerate() {
        match channels {
            1 => gaps.insert_marked(y, row, |&grey| is_gap([grey, grey, grey, u8::MAX])),
            2 => gaps.insert_marked(y, row.as_chunks().0, |&[grey, alpha]| is_gap([grey, grey, grey, alpha])),
            3 => gaps.insert_marked(y, row.as_chunks().0, |&[red, green, blue]| is_gap([red, green, blue, u8::MAX])),
            _ => gaps.insert_marked(y, row.as_chunks().0, |&pixel| is_gap(pixel)),
        }
    }
    gaps
}

/// Returns whether a pixel is light, by Rec. 601's weights, or mostly transparent.
fn is_gap(pixel: [u8; 4]) -> bool {
    const HALF: u32 = 128;
    let [red, green, blue, alpha] = pixel.map(u32::from);
    (299 * red + 587 * green + 114 * blue >= 1000 * HALF) | (alpha < HALF)
}

impl FromStr for Shape {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        // The text is cleaned only if it fails to parse, since cleaning a large file takes as long as parsing it.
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
        let top = lines.iter().position(|line| !line.is_empty()).unwrap_or(0);
        let bottom = lines.iter().rposition(|line| !line.is_empty()).unwrap_or(0);
        let ranks = &lines[top..=bottom];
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
            |&(name, row, x): &(char, usize, usize)| (Square::new(x as i64, (bottom - row) as i64), name.to_string());
        let names = (!named.is_empty()).then(|| Arc::new(Names::new(named.iter().map(on_square).collect())));
        Ok(Self { rectangle, gaps, names })
    }
}

/// Returns each name with its line and its column, counted from 0. Anything but a name, `.` or `#` is refused.
fn find_names(lines: &[&str]) -> Result<Vec<(char, usize, usize)>> {
    let position = |row: usize, column: usize| format!("line {}, column {}", row + 1, column + 1);
    let mut named = Vec::new();
    let mut seen = HashMap::new();
    for (row, line) in lines.iter().enumerate() {
        let skip = line.bytes().take_while(|letter| matches!(letter, b'.' | b'#')).count();
        for (letter, column) in line[skip..].chars().zip(skip..).filter(|(letter, _)| !matches!(letter, '.' | '#')) {
            if !letter.is_alphanumeric() {
                return Err(Error::input(format!("{} stands in {}", in_words(letter), position(row, column)))
                    .with_hint(format!("{HINT}, or a letter or digit for a square with that name")));
            }
            if let Some((first_row, first_column)) = seen.insert(letter, (row, column)) {
                let positions = format!("{} and in {}", position(first_row, first_column), position(row, column));
                return Err(Error::input(format!("{} names two squares, in {positions}", in_words(letter)))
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

#[cfg(test)]
mod tests {
    use image::{ImageFormat, RgbaImage};

    use super::*;

    #[test]
    fn a_png_of_any_colour_type_gives_the_same_shape() {
        let (dark, light) = ([120, 120, 120, 255], [135, 135, 135, 255]);
        let pixels = [dark, light, light, dark, dark, light].concat();
        let picture = DynamicImage::from(RgbaImage::from_raw(3, 2, pixels).unwrap());
        let versions: [DynamicImage; 8] = [
            picture.to_luma8().into(),
            picture.to_luma_alpha8().into(),
            picture.to_rgb8().into(),
            picture.to_rgba8().into(),
            picture.to_luma16().into(),
            picture.to_luma_alpha16().into(),
            picture.to_rgb16().into(),
            picture.to_rgba16().into(),
        ];
        for version in versions {
            let mut file = Cursor::new(Vec::new());
            version.write_to(&mut file, ImageFormat::Png).unwrap();
            assert_eq!(Shape::from_png(file.get_ref()).unwrap(), ".##\n..#".parse().unwrap(), "{:?}", version.color());
        }
    }
}
