//! `compose`: unlike figures on one page. The parts are analysed and drawn by `request/parts.rs`, and not here.

use crate::error::{Error, Result};
use crate::figure::{Look, PageKind, ResolvedLook};
use crate::limits;
use crate::limits::cost::Cost;
use crate::options::Binding;
use crate::request::{CaseOptions, Cases, Command, Figure, ListedRequest, Presenter, Request, ResolvedCommand, Worker};
use crate::results::AnyResults;
use crate::scene::{Output, Outputs};

/// Unlike figures on one page. Each is a *part*, with its own key, and its title as its caption.
///
/// The page's look gives the size, the theme, the fonts and the words round the parts. A part's own look gives only
/// what is about its own picture, such as its title, marks and palette.
///
/// ```
/// use leapers::commands::{Compose, Reach, Survival};
/// use leapers::{Board, Case, Format, Look, Topology};
///
/// let case = Case::new("camel".parse()?, Board::new(8, 8, Topology::Bounded)?, "a1".parse()?)?;
/// let reach = Reach::new([case.clone()]).draw(&Look::default().title("Where it gets"))?;
/// let survival = Survival::new([case]).draw(&Look::default())?;
/// let page = Compose::new([&reach, &survival]).draw(&Look::dark().title("The camel"))?;
/// assert!(page.encode(Format::Json)?.starts_with(br#"{"schema":1,"parts":[{"#));
/// # Ok::<(), leapers::Error>(())
/// ```
#[derive(Clone)]
pub struct Compose {
    parts: Vec<ListedRequest>,
}

impl Compose {
    /// Makes a part of each figure, in reading order.
    pub fn new<'a>(figures: impl IntoIterator<Item = &'a Figure>) -> Self {
        Self { parts: limits::PANELS.take_enough_to_refuse(figures).map(|figure| figure.request().clone()).collect() }
    }

    /// Returns the request for a page of parts whose files the application has read.
    pub(crate) fn request(parts: Vec<ListedRequest>, look: &Look) -> Request {
        Request::of(&Self { parts }).with_look(look)
    }
}

impl std::fmt::Debug for Compose {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let commands: Vec<&str> = self.parts.iter().map(|part| part.asked().kind.name).collect();
        f.debug_struct("Compose").field("parts", &commands).finish()
    }
}

impl Command for Compose {
    const NAME: &str = "compose";
    const ABOUT: &str = "Put unlike figures on one page";
    const EXAMPLES: &[&str] = &[
        "compose 'leaps camel' 'reach camel' 'survival camel' -o camel.png",
        "compose 'tour --title Before' 'tour --block d4:e5 --title After'",
    ];
    const PAGE: PageKind = PageKind::Parts;

    type Resolved = ResolvedCompose;

    fn with_defaults() -> Self {
        Self { parts: Vec::new() }
    }

    fn case_options(&self) -> Option<&CaseOptions> {
        None
    }

    fn options(&mut self) -> Vec<Binding<'_>> {
        Vec::new()
    }

    fn parts(&self) -> &[ListedRequest] {
        &self.parts
    }

    fn resolve(&self, _: Cases, _: &ResolvedLook) -> Result<ResolvedCompose> {
        if self.parts.is_empty() {
            return Err(Error::input("`compose` was given no part").with_hint(
                "give each figure's command in quotes, like 'reach camel', or in a manifest a `[[figure.part]]` for each",
            ));
        }
        Ok(ResolvedCompose)
    }
}

/// The page has no numbers of its own.
pub(crate) struct ResolvedCompose;

impl ResolvedCommand for ResolvedCompose {
    type Results = ();

    const PRESENTERS: &[Presenter<Self>] = &[Presenter::OfParts(Output::Still), Presenter::OfParts(Output::Json)];

    fn cost(&self, _: Outputs) -> Cost {
        Cost::default()
    }

    fn analyse(&self, _: Outputs, _: Worker<'_>) -> Result<()> {
        Ok(())
    }

    /// The list is left empty, because only the request has the parts' results.
    fn typed(&self, (): ()) -> AnyResults {
        AnyResults::Compose(Vec::new())
    }
}
