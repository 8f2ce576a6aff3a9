//! The kinds of thing that a command can give. Every format is written from one of them.

use std::io::{self, BufWriter, Write};

use super::lookup::look_up;
use super::{Animation, Graph, Network, Scene, Section, Sheet};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Output {
    Still,
    Animation,
    Network,
    Graph,
    Json,
    Sheet,
    Text,
    Tex,
    /// Markup is the HTML that shows pictures. It is made from their files, and not by a command.
    Markup,
}

/// A set of [`Output`]s, with one bit for each.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Outputs(u16);

impl Outputs {
    pub const NONE: Self = Self(0);
    /// These are all the outputs that commands make.
    pub const ALL: Self = Self::DRAWINGS.union(Self::NUMBERS).with(Output::Graph);
    pub const PICTURES: Self = Self::only(Output::Still).with(Output::Animation);
    /// Drawings are the pictures and what Graphviz draws.
    pub const DRAWINGS: Self = Self::PICTURES.with(Output::Network);
    pub const PROSE: Self = Self::only(Output::Text).with(Output::Tex);
    /// Reports state single results, like a count or a rate, and not only curves and grids.
    pub const REPORTS: Self = Self::PROSE.with(Output::Json);
    pub const NUMBERS: Self = Self::REPORTS.with(Output::Sheet);

    pub const fn only(output: Output) -> Self {
        Self(1 << output as u8)
    }

    pub const fn with(self, output: Output) -> Self {
        self.union(Self::only(output))
    }

    pub const fn union(self, others: Self) -> Self {
        Self(self.0 | others.0)
    }

    pub const fn without(self, others: Self) -> Self {
        Self(self.0 & !others.0)
    }

    pub fn has(self, output: Output) -> bool {
        self.has_any(Self::only(output))
    }

    pub fn has_any(self, others: Self) -> bool {
        self.0 & others.0 != 0
    }
}

impl FromIterator<Output> for Outputs {
    fn from_iter<I: IntoIterator<Item = Output>>(outputs: I) -> Self {
        outputs.into_iter().fold(Self::NONE, Self::with)
    }
}

/// Any value that serde can write as JSON. `Serialize` itself cannot be a trait object.
pub(crate) trait Document {
    fn write_json(&self, out: &mut dyn Write) -> io::Result<()>;

    /// Returns the single values at a path of keys and indices, without making the rest of the document.
    fn look_up(&self, path: &[&str]) -> Vec<Option<serde_json::Value>>;
}

impl<T: serde::Serialize> Document for T {
    fn write_json(&self, out: &mut dyn Write) -> io::Result<()> {
        // serde writes a few bytes at a time, which is slow through a trait object.
        let mut buffered = BufWriter::new(out);
        serde_json::to_writer(&mut buffered, self)?;
        buffered.into_inner()?;
        Ok(())
    }

    fn look_up(&self, path: &[&str]) -> Vec<Option<serde_json::Value>> {
        look_up(self, path)
    }
}

/// One [`Output`] of one request, ready to be encoded.
pub(crate) enum Artefact<'a> {
    Still(Scene<'a>),
    Animation(Animation<'a>),
    Network(Network<'a>),
    Graph(Graph<'a>),
    Json(Box<dyn Document + 'a>),
    Sheet(Sheet<'a>),
    Text(Vec<Section<'a>>),
    Tex(Vec<Section<'a>>),
}

impl<'a> Artefact<'a> {
    /// Returns the still, or the animation's backdrop, if the artefact is a picture.
    pub fn scene(&self) -> Option<&Scene<'a>> {
        match self {
            Self::Still(scene) | Self::Animation(Animation { backdrop: scene, .. }) => Some(scene),
            _ => None,
        }
    }
}
