//! Insets: the small panels that explain a figure's main one.
//!
//! A builder lists its insets, the most useful first. `plan` lists the ways in which a page could hold them, `setter`
//! measures and places them, and `painter` has them drawn.

pub(super) mod painter;
pub(super) mod plan;
pub(super) mod setter;
pub(super) mod tie;
pub(super) mod zoom;

use super::board::View;
use super::panel::BoardBody;
use crate::chess::{Region, Square};
use crate::figure::style::{Size, Style};
use crate::scene::{Colour, Mark, Rect};

/// A heading, perhaps a sentence, and one picture or a strip of several.
pub(crate) struct Inset<'a> {
    pub(super) heading: String,
    /// The part of the heading that is set in the accent colour.
    pub(super) key_phrase: String,
    pub(super) text: String,
    pub(super) pictures: Vec<Picture<'a>>,
    pub(super) role: Role,
    /// The picture still reads in a compact row.
    pub(super) may_be_compact: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    /// The inset stands beside the main panel or under it, and is left out if the page has no room.
    Support,
    /// The inset is one flat diagram, which spans the page under the main panel.
    Banner,
    /// The inset is small enough to stand beside the title, with its heading as a label.
    Badge,
    /// The author asked for the inset, so it is never left out.
    Requested,
}

/// One picture of an inset. Its caption and remark stand under it in a strip, and otherwise only in the description.
pub(crate) struct Picture<'a> {
    pub(super) caption: String,
    /// Each line of the remark starts a line under the caption.
    pub(super) remark: String,
    /// The caption has this colour in place of ink.
    pub(super) colour: Option<Colour>,
    pub(super) subject: Subject<'a>,
}

type DrawBoard<'a> = Box<dyn Fn(&View<'a>) -> Vec<Mark<'a>> + 'a>;
type DrawInRect<'a> = Box<dyn Fn(Style<'a>, Rect) -> Vec<Mark<'a>> + 'a>;

pub(super) enum Subject<'a> {
    /// A board of the inset's own, or a region of it.
    Board { body: Box<BoardBody>, region: Option<Region>, draw: DrawBoard<'a> },
    /// A region of a main panel, which gets a frame there. Without `draw`, the figure's own drawing is enlarged.
    CloseUp { panel: usize, region: Region, min_cell: f32, draw: Option<DrawBoard<'a>> },
    /// A drawing that is no board.
    Diagram { shape: DiagramShape, draw: DrawInRect<'a> },
}

/// The rectangle that a diagram needs.
#[derive(Debug, Clone, Copy)]
pub(crate) enum DiagramShape {
    /// The diagram scales as a whole.
    Scaled { height_per_width: f32 },
    /// The diagram holds lines of text, so it has one height at any width.
    Fixed { min_width: Size, height: Size },
}

impl<'a> Inset<'a> {
    /// `text` may be empty. If a note of the figure has the same words, the inset takes that note's place.
    pub fn new(heading: impl Into<String>, text: impl Into<String>, picture: Picture<'a>) -> Self {
        Self::strip(heading, text, vec![picture])
    }

    /// Makes an inset of several pictures in a row, such as the stages of one board. It takes the page's width.
    pub fn strip(heading: impl Into<String>, text: impl Into<String>, pictures: Vec<Picture<'a>>) -> Self {
        let (heading, text) = (heading.into(), text.into());
        Self { heading, key_phrase: String::new(), text, pictures, role: Role::Support, may_be_compact: false }
    }

    /// Makes an inset of one flat diagram, which takes the page's width and leaves the main panel nearly all its size.
    pub fn banner(heading: impl Into<String>, text: impl Into<String>, picture: Picture<'a>) -> Self {
        Self { role: Role::Banner, ..Self::new(heading, text, picture) }
    }

    /// Makes an inset that stands beside the title, and is left out if there is no room there.
    pub fn badge(label: impl Into<String>, picture: Picture<'a>) -> Self {
        Self { role: Role::Badge, ..Self::new(label, "", picture) }
    }

    /// Sets a part of the heading in the accent colour.
    pub fn stressing(self, key_phrase: impl Into<String>) -> Self {
        Self { key_phrase: key_phrase.into(), ..self }
    }

    /// Lets the inset stand small under a board of tiny squares, if a column beside it would cost them a pixel.
    pub fn compactable(self) -> Self {
        Self { may_be_compact: true, ..self }
    }

    pub(super) fn spans_page(&self) -> bool {
        self.pictures.len() > 1 || self.role == Role::Banner
    }

    pub(super) fn is_close_up(&self) -> bool {
        self.pictures.iter().any(|picture| matches!(picture.subject, Subject::CloseUp { .. }))
    }

    /// Returns the inset's words as one passage, for the stored description.
    pub(super) fn description(&self) -> String {
        let labels =
            self.pictures.iter().map(|picture| join(&[&picture.caption, &picture.remark.replace('\n', ", ")], ", "));
        let labels: Vec<String> = labels.filter(|label| !label.is_empty()).collect();
        let heading = join(&[&self.heading, &labels.join("; ")], ": ");
        join(&[&crate::figure::phrases::sentence(&heading), &self.text], " ")
    }
}

fn join(parts: &[&str], separator: &str) -> String {
    parts.iter().copied().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(separator)
}

impl<'a> Picture<'a> {
    fn of(subject: Subject<'a>) -> Self {
        Self { caption: String::new(), remark: String::new(), colour: None, subject }
    }

    /// Makes a picture of a whole board. The inset is left out if its squares cannot be as large as `body` needs.
    pub fn board(body: BoardBody, draw: impl Fn(&View<'a>) -> Vec<Mark<'a>> + 'a) -> Self {
        Self::of(Subject::Board { body: Box::new(body), region: None, draw: Box::new(draw) })
    }

    /// Makes a picture of the squares of a board between two corners. Marks beyond them are cut off.
    pub fn region(body: BoardBody, corners: [Square; 2], draw: impl Fn(&View<'a>) -> Vec<Mark<'a>> + 'a) -> Self {
        Self::of(Subject::Board { body: Box::new(body), region: Some(Region::between(corners)), draw: Box::new(draw) })
    }

    /// Enlarges the main panel's drawing between two corners, to squares of at least `min_cell` pixels.
    pub fn close_up(corners: [Square; 2], min_cell: f32) -> Self {
        Self::of(Subject::CloseUp { panel: 0, region: Region::between(corners), min_cell, draw: None })
    }

    /// Makes a close-up with a drawing of its own.
    pub fn redrawn_close_up(
        corners: [Square; 2],
        min_cell: f32,
        draw: impl Fn(&View<'a>) -> Vec<Mark<'a>> + 'a,
    ) -> Self {
        Self::of(Subject::CloseUp { panel: 0, region: Region::between(corners), min_cell, draw: Some(Box::new(draw)) })
    }

    /// Makes a picture that `draw` paints in a rectangle at least `sizes::MIN_INSET` wide.
    pub fn diagram(shape: DiagramShape, draw: impl Fn(Style<'a>, Rect) -> Vec<Mark<'a>> + 'a) -> Self {
        Self::of(Subject::Diagram { shape, draw: Box::new(draw) })
    }

    /// Gives the caption the colour of the marks that it names.
    pub fn in_colour(self, colour: Colour) -> Self {
        Self { colour: Some(colour), ..self }
    }

    /// Returns how many squares the picture shows before its board's first file.
    pub(super) fn left_margin(&self) -> f32 {
        match &self.subject {
            Subject::Board { region: Some(region), .. } => (-region.low.x).max(0) as f32,
            Subject::Board { body, .. } if !body.cell.is_scaled => body.margin.0 as f32,
            _ => 0.0,
        }
    }

    pub fn captioned(self, caption: impl Into<String>, remark: impl Into<String>) -> Self {
        Self { caption: caption.into(), remark: remark.into(), ..self }
    }
}
