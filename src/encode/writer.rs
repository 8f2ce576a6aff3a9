//! What a format's own file must provide, and what it is given.

use std::io::{self, BufRead, Seek, Write};

use crate::limits::Limit;
use crate::limits::cost::{Cost, Progress};
use crate::scene::{Animation, Document, Graph, Network, PictureSize, Scene, Section, Sheet, Timing};

/// What a figure's recipe is filed under, in every format that holds one.
pub(super) const RECIPE_KEY: &str = "leapers-recipe";
/// Marks a figure that was drawn for a dark page, which a see-through one could not show otherwise.
pub(super) const DARK_KEY: &str = "leapers-dark";

pub(super) struct Writer {
    pub extension: &'static str,
    pub encoder: Encoder,
    /// For a format that is a still unless it is asked to move.
    pub animated: Option<Encoder>,
    pub content: Content,
    pub read_facts: Option<ReadFacts>,
}

/// Gives nothing unless the file is whole and of this format.
type ReadFacts = fn(&[u8]) -> Option<Facts>;

/// What a picture's file says of itself.
pub(crate) struct Facts {
    pub recipe: Option<String>,
    pub description: Option<String>,
    /// Whether it was drawn for a dark page.
    pub is_dark: bool,
    /// Its width and height in the file's own pixels, which in a PDF are 96 to the inch.
    pub pixels: [f32; 2],
    /// If the format has a true size.
    pub inches_wide: Option<f32>,
}

impl Writer {
    /// A format that is text and holds no recipe.
    pub const fn of_text(extension: &'static str, encoder: Encoder) -> Self {
        Self { extension, encoder, animated: None, content: Content::Text, read_facts: None }
    }
}

/// The output that a format is written from, and how. Every command with that output gets the format.
pub(super) enum Encoder {
    Still(fn(&Scene<'_>, &Context<'_>, &mut dyn Write) -> io::Result<()>, PictureBudget),
    Animation(fn(&Animation<'_>, &Context<'_>, &mut dyn Write) -> io::Result<()>, PictureBudget),
    Network(fn(&Network<'_>, &mut dyn Write) -> io::Result<()>),
    Graph(fn(Graph<'_>, &mut dyn Write) -> io::Result<()>),
    Json(fn(&dyn Document, &mut dyn Write) -> io::Result<()>),
    Sheet(fn(Sheet<'_>, &mut dyn Write) -> io::Result<()>),
    Text(fn(&[Section<'_>], &Context<'_>, &mut dyn Write) -> io::Result<()>),
    Tex(fn(&[Section<'_>], &mut dyn Write) -> io::Result<()>),
}

pub(super) struct PictureBudget {
    pub longest_side: Limit,
    /// Of the encoding alone.
    pub cost: fn(&PictureSize) -> Cost,
}

/// When two files of a format are the same.
pub(super) enum Content {
    /// When their bytes are, line ends aside.
    Text,
    /// When the function finds that they show the same, since a compressor's bytes may change.
    Binary(fn(&mut dyn StoredFile, &mut dyn StoredFile) -> Option<bool>),
}

pub(crate) trait StoredFile: BufRead + Seek {}

impl<T: BufRead + Seek> StoredFile for T {}

/// What an encoder may need beside its artefact.
pub(crate) struct Context<'a> {
    pub recipe: Option<&'a str>,
    pub timing: Timing,
    /// The width and the height that the author asked for, in pixels that need not be whole.
    pub asked_size: [Option<f32>; 2],
    /// Told the share of the file that each piece of work finishes.
    pub progress: Progress<'a>,
    /// Whether a terminal is reading, and welcomes colour.
    pub is_coloured: bool,
}
