//! What a command must say about itself. Anything without a default here, the compiler asks for.

use super::cases::Cases;
use super::estimate::DataSize;
use super::worker::Worker;
use crate::cost::Cost;
use crate::error::Result;
use crate::figure::{Look, PageKind};
use crate::options::{Binding, FileName, Flag};
use crate::scene::{Animation, Document, Graph, Network, Output, Outputs, PictureSize, Scene, Section, Sheet};

/// A typed request. In its methods, `wanted` is always the outputs that will be written.
pub(crate) trait Command: Clone + Send + Sync + 'static {
    const NAME: &str;
    const ABOUT: &str;
    /// Command lines for its help, without the `leapers`.
    const EXAMPLES: &[&str];
    const PAGE: PageKind;
    /// Its formats follow from these. The first gives the one that is written when none is asked for.
    const PRESENTERS: &[Presenter<Self>];
    /// The outputs that hold one case a file.
    const ONE_CASE: Outputs = Outputs::NONE;
    /// The usual milliseconds of a move or layer.
    const DELAY: u32 = 500;
    /// Whether a gallery's cards may hold it.
    const IN_GALLERIES: bool = false;
    /// The option whose value follows its name in the names of files, as in `map-lifetime`.
    const VARIANT: Option<&Flag> = None;

    /// Its numbers, worked out once for all the wanted outputs.
    type Findings: Send + Sync;

    /// With every option at its default. It is no `Default`, since its cases are yet to be listed.
    fn usual() -> Self;

    /// `None` if it is about no knight.
    fn cases(&self) -> Option<&Cases>;

    fn cases_mut(&mut self) -> Option<&mut Cases>;

    /// Its own options. Those of its cases and its look are added to them.
    fn options(&mut self) -> Vec<Binding<'_>>;

    /// The outputs that an option of the look changes.
    fn affected_by(&self, look_option: &Flag) -> Outputs {
        look_option.affects
    }

    /// The text file that it reads, with what that is.
    fn input_file(&self) -> Option<(&FileName, &'static str)> {
        None
    }

    /// Takes the text of [`Command::input_file`], if it has one, once its cases are listed and before files are named.
    fn take_input(&mut self, _text: Option<&str>) -> Result<()> {
        Ok(())
    }

    /// Fills in the defaults that depend on the look.
    fn settle(&mut self, _look: &Look) -> Result<()> {
        Ok(())
    }

    fn frames_per_move(&self) -> u16 {
        1
    }

    /// Whether its results differ from one start to another.
    fn depends_on_start(&self) -> bool {
        true
    }

    /// The hint under a refusal of too much work or memory.
    fn ways_to_ask_less(&self) -> Vec<&'static str> {
        vec!["a smaller board", "fewer cases"]
    }

    /// Whether it has a meaning on the endless plane. Cases there are refused unless it has.
    fn serves_the_plane(&self) -> bool {
        false
    }

    /// Refuses what cannot be done, before any work.
    fn check(&self, wanted: Outputs) -> Result<()>;

    /// What the user should know about work that will still be done.
    fn warnings(&self, _wanted: Outputs) -> Vec<String> {
        Vec::new()
    }

    /// Of [`Command::analyse`].
    fn cost(&self, wanted: Outputs) -> Cost;

    fn analyse(&self, wanted: Outputs, worker: Worker<'_>) -> Result<Self::Findings>;
}

type Findings<C> = <C as Command>::Findings;
type SizeOfPicture<C> = fn(&C, &Look) -> Result<PictureSize>;
type SizeOfData<C> = fn(&C) -> DataSize;

/// One output of a command: how it is made from the findings, and how large it will be.
pub(crate) enum Presenter<C: Command> {
    /// A picture is refused if it cannot fit the page that was asked for.
    Still(for<'a> fn(&'a C, &'a Findings<C>, &'a Look) -> Result<Scene<'a>>, SizeOfPicture<C>),
    Animation(for<'a> fn(&'a C, &'a Findings<C>, &'a Look) -> Result<Animation<'a>>, SizeOfPicture<C>),
    Network(for<'a> fn(&'a C, &'a Findings<C>, &'a Look) -> Network<'a>, SizeOfData<C>),
    Graph(for<'a> fn(&'a C, &'a Findings<C>, &'a Look) -> Graph<'a>, SizeOfData<C>),
    Json(for<'a> fn(&'a C, &'a Findings<C>) -> Box<dyn Document + 'a>, SizeOfData<C>),
    Sheet(for<'a> fn(&'a C, &'a Findings<C>) -> Sheet<'a>, SizeOfData<C>),
    Text(for<'a> fn(&'a C, &'a Findings<C>, &'a Look) -> Vec<Section<'a>>, SizeOfData<C>),
    Tex(for<'a> fn(&'a C, &'a Findings<C>, &'a Look) -> Vec<Section<'a>>, SizeOfData<C>),
}

impl<C: Command> Presenter<C> {
    pub fn output(&self) -> Output {
        match self {
            Self::Still(..) => Output::Still,
            Self::Animation(..) => Output::Animation,
            Self::Network(..) => Output::Network,
            Self::Graph(..) => Output::Graph,
            Self::Json(..) => Output::Json,
            Self::Sheet(..) => Output::Sheet,
            Self::Text(..) => Output::Text,
            Self::Tex(..) => Output::Tex,
        }
    }
}
