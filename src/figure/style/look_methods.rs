//! How a Rust program sets a look.

use std::sync::Arc;

use super::choices::{Arrow, Callout, ColorScale, Labels, Length, PagePart, Rename};
use super::fonts::read_face;
use super::look::Look;
use super::theme::Theme;
use super::zoom::Zoom;
use crate::chess::{Coords, Square, SquareChoice};
use crate::error::{Result, Source};
use crate::options::{FileName, ThemeName, UserText};
use crate::scene::Origin;

impl Look {
    /// Returns a look in the light theme, as the default is. Unlike the default, it has no dark twin in HTML.
    pub fn light() -> Self {
        Self::with_theme(ThemeName::Light, Theme::light())
    }

    /// Returns a look in the dark theme.
    pub fn dark() -> Self {
        Self::with_theme(ThemeName::Dark, Theme::dark())
    }

    /// Returns a look in a theme of your own, from its file's name and text. Recipes and errors give the name.
    /// No file is read, so pass any fonts that it names to [`Look::font`] and [`Look::bold_font`].
    ///
    /// # Errors
    /// Fails if the name does not end in `.toml`, or the text is not a theme.
    pub fn from_theme(file_name: &str, text: &str) -> Result<Self> {
        let name = ThemeName::File(FileName(file_name.to_owned()));
        let source = Arc::new(Source { name: file_name.to_owned(), text: text.to_owned() });
        Ok(Self::with_theme(name.to_string().parse()?, Theme::read(&source)?))
    }

    /// Sets the page's colour, written as in CSS, or `none` for a transparent page.
    ///
    /// # Errors
    /// Fails if the text is neither an opaque colour nor `none`.
    pub fn background(self, colour: &str) -> Result<Self> {
        Ok(Self { background: Some(colour.parse()?), ..self })
    }

    /// Sets the colours of the data, by a name like `viridis` or a list like `gold,navy`.
    ///
    /// # Errors
    /// Fails if the text is neither a known name nor a list of colours.
    pub fn palette(self, palette: &str) -> Result<Self> {
        Ok(Self { palette: Some(palette.parse()?), ..self })
    }

    /// Multiplies the pixels along each side, for a sharper image of the same layout.
    pub fn scale(self, scale: u32) -> Self {
        Self { scale, ..self }
    }

    /// Replaces the figure's own title. An empty title hides it.
    pub fn title(self, title: &str) -> Self {
        Self { title: Some(UserText::new(title)), ..self }
    }

    /// Sets the side of a square, in pixels.
    pub fn cell(self, pixels: u32) -> Self {
        Self { cell: Some(pixels), ..self }
    }

    /// Sets whether numbers stand in the squares.
    pub fn labels(self, labels: Labels) -> Self {
        Self { labels, ..self }
    }

    /// Sets the number of panels in a row.
    pub fn columns(self, columns: u32) -> Self {
        Self { columns: Some(columns), ..self }
    }

    /// Sets whether the board is drawn alone, with no words, legend or margin.
    pub fn bare(self, bare: bool) -> Self {
        Self { bare, ..self }
    }

    /// Sets the side of the board where y = 0 is.
    pub fn origin(self, origin: Origin) -> Self {
        Self { origin, ..self }
    }

    /// Sets whether the panels of (a,b)-knights are arranged in a table, by a and b.
    pub fn table(self, table: bool) -> Self {
        Self { table, ..self }
    }

    /// Sets the page's exact width, in pixels or as a [`Length`]. The layout adapts, and the text keeps its size.
    pub fn width(self, width: impl Into<Length>) -> Self {
        Self { width: Some(width.into()), ..self }
    }

    /// Sets the page's exact height.
    pub fn height(self, height: impl Into<Length>) -> Self {
        Self { height: Some(height.into()), ..self }
    }

    /// Sets the size of ordinary text, which is 14 pixels by default. Other sizes keep their proportion to it.
    pub fn font_size(self, size: impl Into<Length>) -> Self {
        Self { font_size: Some(size.into()), ..self }
    }

    /// Sets a TrueType or OpenType font, from its file's name and bytes. It is also the default bold font.
    ///
    /// # Errors
    /// Fails if the bytes are not a font.
    pub fn font(mut self, file_name: &str, bytes: Vec<u8>) -> Result<Self> {
        self.own_theme.font.face = Some(read_face(file_name, bytes)?);
        Ok(Self { font: Some(file_name.parse()?), ..self })
    }

    /// Sets the font of titles, captions and numbers in squares.
    ///
    /// # Errors
    /// Fails if the bytes are not a font.
    pub fn bold_font(mut self, file_name: &str, bytes: Vec<u8>) -> Result<Self> {
        self.own_theme.bold_font.face = Some(read_face(file_name, bytes)?);
        Ok(Self { bold_font: Some(file_name.parse()?), ..self })
    }

    /// Hides one more part of the page, and closes the gap that it leaves.
    pub fn hide(mut self, part: PagePart) -> Self {
        self.hide.push(part);
        self
    }

    /// Replaces the line under the title.
    pub fn subtitle(self, subtitle: &str) -> Self {
        Self { subtitle: Some(UserText::new(subtitle)), ..self }
    }

    /// Replaces the alt text that is stored in the picture.
    pub fn alt(self, description: &str) -> Self {
        Self { alt: Some(UserText::new(description)), ..self }
    }

    /// Names the next panel or curve, starting with the first.
    pub fn caption(mut self, caption: &str) -> Self {
        self.captions.push(UserText::new(caption));
        self
    }

    /// Adds a remark. Your remarks replace all of the figure's own.
    pub fn note(mut self, note: &str) -> Self {
        self.notes.push(UserText::new(note));
        self
    }

    /// Replaces one label of the legend or an axis, or the name of a piece or a square.
    pub fn rename(mut self, old: &str, new: &str) -> Self {
        self.renames.push(Rename { old: UserText::new(old), new: UserText::new(new) });
        self
    }

    /// Sets how squares are named. By default the chessboard has letters, and other boards count from 0.
    pub fn coords(self, coords: Coords) -> Self {
        Self { coords: Some(coords), ..self }
    }

    /// Sets whether the board is seen from Black's side.
    pub fn flip(self, flip: bool) -> Self {
        Self { flip, ..self }
    }

    /// Sets whether panels share their scale of colours.
    pub fn color_scale(self, color_scale: ColorScale) -> Self {
        Self { color_scale, ..self }
    }

    /// Rings a square on every board, with a callout unless `text` is empty.
    pub fn mark(mut self, square: Square, text: &str) -> Self {
        self.marks.push(Callout { square: SquareChoice::Square(square), text: UserText::new(text) });
        self
    }

    /// Draws an arrow on every board.
    pub fn arrow(mut self, from: Square, to: Square) -> Self {
        self.arrows.push(Arrow { from: SquareChoice::Square(from), to: SquareChoice::Square(to) });
        self
    }

    /// Adds a close-up of the rectangle between two opposite corners, in place of the figure's own close-up.
    pub fn zoom(mut self, corner: Square, opposite: Square) -> Self {
        self.zooms.push(Zoom { corners: [corner, opposite].map(SquareChoice::Square) });
        self
    }

    /// Sets whether SVG and PNG move, in a figure that has a GIF.
    pub fn animate(self, animate: bool) -> Self {
        Self { animate, ..self }
    }

    /// Makes each still show the animation after this many steps, in a figure that has a GIF.
    /// [`Figure::frames`](crate::Figure::frames) counts the first frame too, so the last is at one step fewer.
    pub fn frame(self, steps: u32) -> Self {
        Self { frame: Some(steps), ..self }
    }

    /// Sets the time of each step of an animation.
    pub fn delay(self, milliseconds: u32) -> Self {
        Self { delay: Some(milliseconds), ..self }
    }

    /// Sets the time of an animation's last frame.
    pub fn hold(self, milliseconds: u32) -> Self {
        Self { hold: milliseconds, ..self }
    }

    /// Sets whether an animation plays once, and does not loop.
    pub fn once(self, once: bool) -> Self {
        Self { once, ..self }
    }
}
