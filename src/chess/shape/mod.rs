//! A board's outline, read from text or from a picture.
//!
//! In this folder "walls" are the characters that stand for gaps, as in `--wall`, and not the squares of `--block`.

mod bilevel;
mod cells;
mod fen;
mod grid;
mod legend;
mod margins;
mod plain;
mod text;

use std::fmt::Display;
use std::io::Cursor;
use std::str::FromStr;
use std::sync::Arc;

use image::codecs::png::PngDecoder;
use image::{DynamicImage, ImageDecoder, Limits};

use super::{Board, Names, Piece, Square, SquareSet, Surface, Topology};
use crate::error::{Error, Result};
use crate::limits;

/// A board of any shape, for [`Case::shaped`](super::Case::shaped).
///
/// As text it has a line for each rank, the top one first, with `.` for a square. A gap is `#`, `*`, a blank, or an `X`
/// that stands more than once, and a short line ends in gaps. Spaces, tabs, commas or semicolons may separate the
/// cells, and a first line may give the size. Text that could mean two boards is refused; see [`Shape::with_walls`].
///
/// A character that stands once is a square with that name, which pictures and prose then use.
///
/// A line of FEN is the chessboard. Its pieces are drawn, and block their squares except on the start.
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
    pieces: Vec<Piece>,
}

const HINT: &str = "write `.` for a square and `#` for none";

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
        let gaps = match bilevel::find_gaps(bytes, rectangle).map_err(unreadable)? {
            Some(gaps) => gaps,
            None => {
                let colour = decoder.color_type();
                let has_8_bit_samples = colour.bytes_per_pixel() == colour.channel_count();
                let samples = if has_8_bit_samples {
                    DynamicImage::from_decoder(decoder).map_err(unreadable)?.into_bytes()
                } else {
                    narrowed_samples(bytes).map_err(unreadable)?
                };
                find_gaps(rectangle, &samples, colour.channel_count().into())
            }
        };
        if gaps.count() == rectangle.area() {
            return Err(without_squares("draw the squares in a dark colour, a pixel each"));
        }
        Ok(Self { rectangle, gaps, names: None, pieces: Vec::new() })
    }

    /// Reads a grid in which just the characters of `walls` are gaps, and every other is a square.
    ///
    /// ```
    /// let maze = leapers::Shape::with_walls("0 0 1\n1 0 H", "1")?;
    /// assert_eq!(maze.squares().count(), 4);
    /// assert_eq!(maze.square_named('H'), Some(leapers::Square::new(2, 0)));
    /// # Ok::<(), leapers::Error>(())
    /// ```
    ///
    /// # Errors
    /// Fails if the text is no grid, has no square, or has more cells than 8,192 × 8,192.
    pub fn with_walls(text: &str, walls: &str) -> Result<Self> {
        Self::from_text(text, Some(walls))
    }

    pub(crate) fn from_text(text: &str, walls: Option<&str>) -> Result<Self> {
        let text = text.trim_start_matches('\u{feff}');
        if walls.is_none_or(|walls| walls == "#")
            && let Some(shape) = plain::read(text)
        {
            return Ok(shape);
        }
        let position = if walls.is_some_and(|walls| walls.contains('/')) { None } else { fen::read(text)? };
        let Some(pieces) = position else { return text::read(text, walls) };
        if walls.is_some() {
            return Err(Error::input("FEN has no characters for gaps").with_hint("drop `--wall`, and use `--block`"));
        }
        let rectangle = rectangle(fen::SIDE, fen::SIDE)?;
        Ok(Self { rectangle, gaps: SquareSet::empty(rectangle), names: None, pieces })
    }

    /// Returns the square that this character names, or else the one that it names in the other letter case.
    pub fn square_named(&self, name: char) -> Option<Square> {
        self.names.as_ref()?.square_called(&name.to_string())
    }

    /// Returns the square of the white knight, if the shape is a chess position with just one.
    pub fn white_knight(&self) -> Option<Square> {
        let mut knights = self.pieces.iter().filter(|piece| piece.is_white_knight());
        knights.next().filter(|_| knights.next().is_none()).map(|knight| knight.square)
    }

    /// Returns the square that is not called `name`, if the shape names just two, as a maze does its start and goal.
    pub(crate) fn other_named_square(&self, name: char) -> Option<Square> {
        let names = self.names.as_ref()?;
        let named = names.square_called(&name.to_string())?;
        let [(first, _), (second, _)] = names.all() else { return None };
        Some(if *first == named { *second } else { *first })
    }

    /// Returns the shape's squares, ordered by `y` and then `x`. Those under pieces are among them.
    pub fn squares(&self) -> impl Iterator<Item = Square> {
        self.rectangle.squares().filter(|&square| !self.gaps.contains(square))
    }

    pub(crate) fn size(&self) -> (u32, u32) {
        (self.rectangle.width(), self.rectangle.height())
    }

    pub(crate) fn surface(&self, topology: Topology) -> Result<Surface> {
        let board = Board::new(self.rectangle.width(), self.rectangle.height(), topology)?;
        Surface::check_blockable(board)?;
        Surface::shaped(board, self.gaps.clone(), self.names.clone(), &self.pieces)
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
        Self::from_text(text, None)
    }
}

#[cfg(test)]
mod tests {
    use image::{ImageFormat, RgbaImage};

    use super::*;

    #[test]
    fn a_png_of_one_bit_a_pixel_gives_the_shape_of_its_dark_pixels() {
        let (width, height) = (77, 3);
        let samples: Vec<u8> = (0..30u8).map(|index| index.wrapping_mul(157)).collect();
        let text = |of_zero: char, of_one: char| -> String {
            let cell = |row: &[u8], x: usize| if row[x / 8] << (x % 8) < 128 { of_zero } else { of_one };
            samples.chunks(10).flat_map(|row| (0..width).map(move |x| cell(row, x)).chain(['\n'])).collect()
        };
        for (palette, expected) in [(None, text('.', '#')), (Some([250, 250, 0, 0, 0, 90]), text('#', '.'))] {
            let mut file = Vec::new();
            let mut encoder = png::Encoder::new(&mut file, width as u32, height);
            encoder.set_depth(png::BitDepth::One);
            if let Some(palette) = palette {
                encoder.set_color(png::ColorType::Indexed);
                encoder.set_palette(palette.to_vec());
            }
            encoder.write_header().unwrap().write_image_data(&samples).unwrap();
            assert_eq!(Shape::from_png(&file).unwrap(), expected.parse().unwrap());
        }
    }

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
