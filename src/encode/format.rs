//! The list of formats, and what can be done with any of them.

use std::io::{self, BufWriter, Write};

use super::writer::{Content, Context, Encoder, Metadata, PictureBudget, StoredFile, Writer};
use super::{data, dot, gif, graphml, html, markdown, pdf, png, svg, text, webp};
use crate::error::{Error, Result};
use crate::limits;
use crate::limits::cost::Cost;
use crate::scene::{Artefact, Output, Outputs, PictureSize};
use crate::text::parse::{Choice, choice};

macro_rules! formats {
    ($($(#[$doc:meta])* $name:ident = $word:literal $(| $also:literal)* => $writer:path,)+) => {
        /// A file format. Not every command has every one.
        #[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Format {
            $($(#[$doc])* $name,)+
        }

        choice!(Format, "format": $($name = $word $(| $also)*),+);

        impl Format {
            fn writer(self) -> &'static Writer {
                match self {
                    $(Self::$name => &$writer,)+
                }
            }
        }
    };
}

// Among the formats that are written from one output, the first is the default.
formats! {
    /// A picture, with its description and recipe.
    Png = "png" => png::WRITER,
    /// A lossless picture.
    Webp = "webp" => webp::WRITER,
    /// A vector picture that needs no font, with its description and recipe.
    Svg = "svg" => svg::WRITER,
    /// A vector picture at its true size, with its fonts, description and recipe.
    Pdf = "pdf" => pdf::WRITER,
    /// An animation, with its description and recipe.
    Gif = "gif" => gif::WRITER,
    /// A graph for Graphviz.
    Dot = "dot" | "gv" => dot::WRITER,
    /// A graph for networkx, Gephi and their like.
    Graphml = "graphml" => graphml::WRITER,
    /// All the numbers.
    Json = "json" => data::JSON_WRITER,
    /// A table with a header.
    Csv = "csv" => data::CSV_WRITER,
    /// A report to read.
    Text = "text" | "txt" => text::WRITER,
    /// A report with its tables, for a post.
    Markdown = "md" | "markdown" => markdown::WRITER,
    /// A LaTeX fragment.
    Tex = "tex" => text::TEX_WRITER,
    /// The markup that shows a figure in a web page, in a theme and a width that suit the reader.
    Html = "html" | "htm" => html::WRITER,
}

impl Format {
    pub(crate) fn all() -> impl Iterator<Item = Self> {
        Self::WORDS.iter().map(|&(format, _)| format)
    }

    pub(crate) fn extension(self) -> &'static str {
        self.writer().extension
    }

    /// Returns the output that the format is written from, unless `--animate` applies to it.
    pub(crate) fn output(self) -> Output {
        match self.writer().encoder {
            Encoder::Still(..) => Output::Still,
            Encoder::Animation(..) => Output::Animation,
            Encoder::Network(_) => Output::Network,
            Encoder::Graph(_) => Output::Graph,
            Encoder::Json(_) => Output::Json,
            Encoder::Sheet(_) => Output::Sheet,
            Encoder::Text(_) => Output::Text,
            Encoder::Tex(_) => Output::Tex,
            Encoder::Markup => Output::Markup,
        }
    }

    pub(crate) fn can_be_animated(self) -> bool {
        self.writer().animated.is_some()
    }

    pub(crate) fn is_picture(self) -> bool {
        Outputs::PICTURES.has(self.output())
    }

    pub(crate) fn is_binary(self) -> bool {
        matches!(self.writer().content, Content::Binary(_))
    }

    fn encoder(self, is_animated: bool) -> &'static Encoder {
        let Writer { encoder, animated, .. } = self.writer();
        animated.as_ref().filter(|_| is_animated).unwrap_or(encoder)
    }

    fn budget(self, is_animated: bool) -> Option<&'static PictureBudget> {
        match self.encoder(is_animated) {
            Encoder::Still(_, budget) | Encoder::Animation(_, budget) => Some(budget),
            _ => None,
        }
    }

    /// Refuses a picture that is larger than the format or the limits allow.
    pub(crate) fn check_pixels(self, width: f64, height: f64) -> Result<()> {
        let subject = || format!("the picture, at about {width:.0}×{height:.0},");
        if let Some(budget) = self.budget(false) {
            budget.longest_side.check(width.max(height), subject)?;
        }
        limits::PIXELS.check(width * height, subject)
    }

    pub(crate) fn encoding_cost(self, size: &PictureSize, is_animated: bool) -> Cost {
        self.budget(is_animated).map_or(Cost::default(), |budget| (budget.cost)(size))
    }

    /// `artefact` must be of this format's output, or an animation if the format can be animated.
    pub(crate) fn write(self, artefact: Artefact<'_>, context: &Context<'_>, out: &mut dyn Write) -> io::Result<()> {
        const BUFFER_BYTES: usize = 1 << 16;
        let out = &mut BufWriter::with_capacity(BUFFER_BYTES, out);
        match (self.encoder(matches!(artefact, Artefact::Animation(_))), artefact) {
            (Encoder::Still(write, _), Artefact::Still(scene)) => write(&scene, context, out),
            (Encoder::Animation(write, _), Artefact::Animation(animation)) => write(&animation, context, out),
            (Encoder::Network(write), Artefact::Network(network)) => write(&network, out),
            (Encoder::Graph(write), Artefact::Graph(graph)) => write(graph, out),
            (Encoder::Json(write), Artefact::Json(document)) => write(&*document, out),
            (Encoder::Sheet(write), Artefact::Sheet(sheet)) => write(sheet, out),
            (Encoder::Text(write), Artefact::Text(sections)) => write(&sections, context, out),
            (Encoder::Tex(write), Artefact::Tex(sections)) => write(&sections, out),
            _ => Err(io::Error::other(Error::failure(format!("{self} was given the wrong output")))),
        }?;
        out.flush()
    }

    /// Returns whether two binary files are both whole, and have the same pixels, delays, description and recipe.
    pub(crate) fn shows_the_same(self, old: &mut dyn StoredFile, new: &mut dyn StoredFile) -> bool {
        match self.writer().content {
            Content::Binary(compare) => compare(old, new) == Some(true),
            Content::Text => false,
        }
    }

    /// Finds a file's format from its bytes, and reads its metadata.
    pub(crate) fn read_metadata(bytes: &[u8]) -> Option<(Self, Metadata)> {
        Self::all().find_map(|format| Some((format, format.writer().read_metadata?(bytes)?)))
    }
}
