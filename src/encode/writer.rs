//! The `Writer` that each format provides, and the context that it writes in.

use std::io::{self, BufRead, Seek, Write};

use crate::limits::Limit;
use crate::limits::cost::{Cost, Progress};
use crate::scene::{Animation, Document, Graph, Network, PictureSize, Scene, Section, Sheet, Timing};

/// Every format that holds a figure's recipe stores it under this key.
pub(super) const RECIPE_KEY: &str = "leapers-recipe";
/// This key marks a figure that was drawn for a dark page, which a transparent picture could not show otherwise.
pub(super) const DARK_KEY: &str = "leapers-dark";

pub(super) struct Writer {
    pub extension: &'static str,
    pub encoder: Encoder,
    /// A format that is a still without `--animate` has this second encoder.
    pub animated: Option<Encoder>,
    pub content: Content,
    pub read_metadata: Option<ReadMetadata>,
}

/// Returns `None` unless the file is whole and of this format.
type ReadMetadata = fn(&[u8]) -> Option<Metadata>;

pub(crate) struct Metadata {
    pub recipe: Option<String>,
    pub description: Option<String>,
    /// The picture was drawn for a dark page.
    pub is_dark: bool,
    /// The width and height in the file's own pixels, which in a PDF are 96 to the inch.
    pub pixels: [f32; 2],
    /// Only some formats have a physical size.
    pub inches_wide: Option<f32>,
}

impl Writer {
    /// Returns the writer of a format that is text and holds no recipe.
    pub const fn of_text(extension: &'static str, encoder: Encoder) -> Self {
        Self { extension, encoder, animated: None, content: Content::Text, read_metadata: None }
    }
}

/// The function that writes a format, tagged with the output that it takes. Every command with that output gets the
/// format.
pub(super) enum Encoder {
    Still(fn(&Scene<'_>, &Context<'_>, &mut dyn Write) -> io::Result<()>, PictureBudget),
    Animation(fn(&Animation<'_>, &Context<'_>, &mut dyn Write) -> io::Result<()>, PictureBudget),
    Network(fn(&Network<'_>, &mut dyn Write) -> io::Result<()>),
    Graph(fn(Graph<'_>, &mut dyn Write) -> io::Result<()>),
    Json(fn(&dyn Document, &mut dyn Write) -> io::Result<()>),
    Sheet(fn(Sheet<'_>, &mut dyn Write) -> io::Result<()>),
    Text(fn(&[Section<'_>], &Context<'_>, &mut dyn Write) -> io::Result<()>),
    Tex(fn(&[Section<'_>], &mut dyn Write) -> io::Result<()>),
    /// Markup shows several files, so whoever writes those makes it, with [`html::file`](super::html::file).
    Markup,
}

pub(super) struct PictureBudget {
    pub longest_side: Limit,
    /// Estimates the cost of encoding a picture, without that of building it.
    pub cost: fn(&PictureSize) -> Cost,
}

/// How to tell whether two files of a format are the same.
pub(super) enum Content {
    /// Text files are the same when their bytes are, apart from line ends.
    Text,
    /// This function compares what two files show, since a compressor may change its bytes in any release. It returns
    /// `None` for a damaged file.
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
    /// An encoder calls this with the share of the file that each piece of work finishes.
    pub progress: Progress<'a>,
    /// The output goes to a terminal that accepts colour.
    pub is_coloured: bool,
}
