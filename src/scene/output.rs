//! The kinds of thing that a command can give. Every format is written from one of them.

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
}

/// A set of [`Output`]s.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Outputs(u8);

impl Outputs {
    pub const NONE: Self = Self(0);
    pub const ALL: Self = Self(u8::MAX);
    pub const PICTURES: Self = Self::only(Output::Still).with(Output::Animation);
    /// Pictures, and what Graphviz draws.
    pub const DRAWINGS: Self = Self::PICTURES.with(Output::Network);
    pub const PROSE: Self = Self::only(Output::Text).with(Output::Tex);
    /// Those that state single results, like a count or a rate, and not only curves and grids.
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

/// Where encoders write. It is one type, so that each of them is compiled once.
pub(crate) type Sink<'a> = std::io::BufWriter<&'a mut dyn std::io::Write>;

/// Any value that serde can write as JSON.
pub(crate) trait Document {
    fn write_json(&self, out: &mut Sink<'_>) -> serde_json::Result<()>;
}

impl<T: serde::Serialize> Document for T {
    fn write_json(&self, out: &mut Sink<'_>) -> serde_json::Result<()> {
        serde_json::to_writer(out, self)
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
    /// Its page, if it is a picture.
    pub fn scene(&self) -> Option<&Scene<'a>> {
        match self {
            Self::Still(scene) | Self::Animation(Animation { backdrop: scene, .. }) => Some(scene),
            _ => None,
        }
    }
}

/// What is known of a picture before its numbers are worked out. Each amount is an estimate from above.
#[derive(Debug, Clone, Copy)]
pub(crate) struct PictureSize {
    /// In pixels of the file.
    pub width: f64,
    pub height: f64,
    /// Panels or curves.
    pub panels: usize,
    /// The squares of all its boards.
    pub cells: f64,
    /// Its shapes and labels.
    pub marks: f64,
    /// The length in pixels of its long routes, which are a few marks but much painting.
    pub ink: f64,
    /// Bytes that its builder holds beside the marks.
    pub scratch: f64,
    /// Whether it is one grid and nothing else, which needs no painting.
    pub is_lone_grid: bool,
    pub frames: f64,
    /// Nanoseconds.
    pub work_per_frame: f64,
}

impl PictureSize {
    /// Nanoseconds to make and paint one shape or label.
    pub const MARK_WORK: f64 = 4_000.0;
    /// The same for each frame, in which few of them change.
    pub const FRAME_MARK_WORK: f64 = 400.0;
    pub const MARK_BYTES: f64 = 400.0;
    /// Nanoseconds to paint one pixel's length of a line.
    pub const INK_WORK: f64 = 80.0;

    /// A still with nothing in it yet.
    pub fn new((width, height): (f64, f64), panels: usize) -> Self {
        Self {
            width,
            height,
            panels,
            cells: 0.0,
            marks: 0.0,
            ink: 0.0,
            scratch: 0.0,
            is_lone_grid: false,
            frames: 1.0,
            work_per_frame: 0.0,
        }
    }

    pub fn pixels(self) -> f64 {
        self.width * self.height
    }

    /// As an animation whose every frame may change all of it.
    pub fn repainted(self, frames: f64) -> Self {
        const PIXEL_WORK: f64 = 2.0;
        /// A frame paints again what the first has traced.
        const FRAME_INK_WORK: f64 = 7.0;
        let work_per_frame =
            self.pixels() * PIXEL_WORK + self.marks * Self::FRAME_MARK_WORK + self.ink * FRAME_INK_WORK;
        Self { frames, work_per_frame, ..self }
    }
}
