//! The two traits that a command implements: one for its options as they were asked, and one for them once resolved.

use super::cases::{CaseOptions, Cases, InputFiles};
use super::estimate::DataSize;
use super::listed::ListedRequest;
use super::worker::Worker;
use crate::error::Result;
use crate::figure::{FigureSpec, PageKind, ResolvedLook};
use crate::limits::cost::Cost;
use crate::options::{Binding, FileName, Flag, RecipeValues};
use crate::results::AnyResults;
use crate::scene::{Document, Graph, Network, Output, Outputs, PictureSize, Section, Sheet};

/// A command's options as they were asked. They may be out of range, or contradict each other.
pub(crate) trait Command: Clone + Send + Sync + 'static {
    const NAME: &str;
    const ABOUT: &str;
    /// The command lines that its help shows, without the word `leapers`.
    const EXAMPLES: &[&str];
    const PAGE: PageKind;
    /// The outputs whose files can hold only one case.
    const ONE_CASE_OUTPUTS: Outputs = Outputs::NONE;
    /// The default milliseconds of each step of its animation.
    const DELAY: u32 = 500;
    const IN_GALLERIES: bool = false;
    /// This is false for a figure whose own words give no coordinates. Its axes are then hidden, unless it is a table
    /// or its author points at squares.
    const NEEDS_AXES: bool = true;
    /// The option whose value follows the command's name in the names of files, as in `map-lifetime`.
    const FILE_NAME_OPTION: Option<&Flag> = None;

    type Resolved: ResolvedCommand;

    fn with_defaults() -> Self;

    /// Returns `None` if the command has no list of cases.
    fn case_options(&self) -> Option<&CaseOptions>;

    /// Binds each option to its field, beginning with those that choose the cases. The look adds its own.
    fn options(&mut self) -> Vec<Binding<'_>>;

    /// Returns the outputs of this command that an option of the look changes.
    fn affected_by(&self, look_option: &Flag) -> Outputs {
        look_option.affects
    }

    /// Returns the file of walks that the application must read for it.
    fn walk_file(&self) -> Option<&FileName> {
        None
    }

    /// Returns the figures that stand on its page.
    fn parts(&self) -> &[ListedRequest] {
        &[]
    }

    fn list_cases(&self, files: &InputFiles) -> Result<Cases> {
        self.case_options().map_or(Ok(Cases::default()), |options| options.list(files))
    }

    fn start_role(&self) -> StartRole {
        StartRole::Needed
    }

    /// Cases on the endless plane are refused unless this is true.
    fn serves_the_plane(&self) -> bool {
        false
    }

    /// Refuses if these options have no animation, although the command has one with other options.
    fn check_animation(&self) -> Result<()> {
        Ok(())
    }

    /// Refuses what cannot be done with these cases, and fills in the defaults. It must do no lengthy work.
    fn resolve(&self, cases: Cases, look: &ResolvedLook) -> Result<Self::Resolved>;
}

/// What a case's start means to a command.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum StartRole {
    Needed,
    /// Without `--from`, an open tour may begin anywhere. So the default start is kept out of the recipe.
    Optional,
    /// The results are the same from every start, so `--from` gets a warning.
    Ignored,
}

/// A command that has been checked and is ready to run. In its methods, `wanted` is the outputs that will be written.
pub(crate) trait ResolvedCommand: Sized + Send + Sync + 'static {
    /// The numbers that [`Self::analyse`] works out, once for all the wanted outputs.
    type Results: Send + Sync;

    /// The command's formats follow from these. The first gives the format that is written when none is asked for.
    const PRESENTERS: &[Presenter<Self>];

    /// Refuses an output that does not suit the options.
    fn check_outputs(&self, _wanted: Outputs) -> Result<()> {
        Ok(())
    }

    /// Returns the values that [`Command::resolve`] filled in or changed, so that a recipe can hold them.
    fn recipe_values(&self) -> RecipeValues {
        Vec::new()
    }

    fn frames_per_move(&self) -> u16 {
        1
    }

    fn warnings(&self, _wanted: Outputs) -> Vec<String> {
        Vec::new()
    }

    /// Returns the ways to ask for less, as the hint under a refusal of too much work or memory lists them.
    fn ways_to_ask_less(&self) -> Vec<&'static str> {
        vec!["a smaller board", "fewer cases"]
    }

    /// Estimates the cost of [`Self::analyse`].
    fn cost(&self, wanted: Outputs) -> Cost;

    fn analyse(&self, wanted: Outputs, worker: Worker<'_>) -> Result<Self::Results>;

    /// Turns results that were worked out for JSON into the library's public types.
    fn typed(&self, results: Self::Results) -> AnyResults;
}

type Results<C> = <C as ResolvedCommand>::Results;
type SizeOfPicture<C> = fn(&C, &ResolvedLook) -> Result<PictureSize>;
type SizeOfData<C> = fn(&C) -> DataSize;

/// One output of a command. The first function makes it from the results, and the second estimates its size beforehand.
pub(crate) enum Presenter<C: ResolvedCommand> {
    Still(for<'a> fn(&'a C, &'a Results<C>, &'a ResolvedLook) -> Result<FigureSpec<'a>>, SizeOfPicture<C>),
    Animation(for<'a> fn(&'a C, &'a Results<C>, &'a ResolvedLook) -> Result<FigureSpec<'a>>, SizeOfPicture<C>),
    Network(for<'a> fn(&'a C, &'a Results<C>, &'a ResolvedLook) -> Network<'a>, SizeOfData<C>),
    Graph(for<'a> fn(&'a C, &'a Results<C>, &'a ResolvedLook) -> Graph<'a>, SizeOfData<C>),
    Json(for<'a> fn(&'a C, &'a Results<C>) -> Box<dyn Document + 'a>, SizeOfData<C>),
    Sheet(for<'a> fn(&'a C, &'a Results<C>) -> Sheet<'a>, SizeOfData<C>),
    Text(for<'a> fn(&'a C, &'a Results<C>, &'a ResolvedLook) -> Vec<Section<'a>>, SizeOfData<C>),
    Tex(for<'a> fn(&'a C, &'a Results<C>, &'a ResolvedLook) -> Vec<Section<'a>>, SizeOfData<C>),
    /// The request makes this output from the same output of each of [`Command::parts`].
    OfParts(Output),
}

impl<C: ResolvedCommand> Presenter<C> {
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
            Self::OfParts(output) => *output,
        }
    }
}
