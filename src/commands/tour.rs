//! `tour`: every square once, or why that cannot be.

use super::shared::{EFFORT, SEED, affected_in_tables, default_tween};
use crate::analysis::tours::{Symmetry, TourOptions, TourSearch, Tours};
use crate::chess::Case;
use crate::error::Result;
use crate::figure::tour::{MAX_FOLLOWED, MOVES_OF_A_LONG_ANIMATION, Subject};
use crate::figure::{self, CellNeeds, PageKind, ResolvedLook};
use crate::limits::cost::Cost;
use crate::options::{Binding, Flag, Form, words};
use crate::report::tour::Report;
use crate::request::{
    BoardsSize, CaseOptions, Cases, Command, DataSize, Presenter, ResolvedCommand, StartRole, Worker,
};
use crate::results::{AnyResults, by_case};
use crate::scene::{Outputs, PictureSize};

/// A tour of every square, closed if one is found and else open; or a proof that there is none.
///
/// ```
/// use leapers::commands::Tour;
/// use leapers::{Board, Case, Topology, Verdict};
///
/// let case = Case::new("knight".parse()?, Board::new(5, 5, Topology::Bounded)?, "a1".parse()?)?;
/// let tours = &Tour::new([case]).find()?[0];
/// assert_eq!((tours.closed(), tours.open()), (Verdict::Impossible, Some(Verdict::Found)));
/// assert_eq!(tours.squares().count(), 25);
/// # Ok::<(), leapers::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct Tour {
    cases: CaseOptions,
    closed: bool,
    reachable: bool,
    symmetry: Symmetry,
    seed: u64,
    effort: u64,
}

static CLOSED: Flag = Flag::new("closed", Form::Switch, "Accept only a tour that leads back to its start")
    .in_detail("An open tour starts anywhere, unless --from is given")
    .common();
static REACHABLE: Flag =
    Flag::new("reachable", Form::Switch, "Tour only the squares that the start can reach").common();
static SYMMETRY: Flag =
    Flag::new("symmetry", Form::Word("TURN", words::<Symmetry>), "A turn that leaves the tour unchanged")
        .in_detail("Auto takes the highest found quickly; half and quarter imply --closed");

impl Tour {
    /// Makes a panel for each case. Each tour begins on its case's start.
    pub fn new(cases: impl IntoIterator<Item = Case>) -> Self {
        Self { cases: CaseOptions::of_cases(cases), ..Self::with_defaults() }
    }

    /// Accepts only a closed tour.
    pub fn closed(self, closed: bool) -> Self {
        Self { closed, ..self }
    }

    /// Lets an open tour begin on any square and not only on its case's start, as it may without `--from`.
    pub fn start_anywhere(mut self, start_anywhere: bool) -> Self {
        self.cases.start_anywhere = start_anywhere;
        self
    }

    /// Tours only the squares that the start can reach.
    pub fn reachable(self, reachable: bool) -> Self {
        Self { reachable, ..self }
    }

    /// Sets the turn that must leave the tour unchanged. The default is [`Symmetry::Auto`]. With a half or a quarter
    /// turn, only a closed tour is accepted, and the verdict is about tours that have the symmetry.
    pub fn symmetry(self, symmetry: Symmetry) -> Self {
        Self { symmetry, ..self }
    }

    /// Sets the seed. The default is 1. A seed's tour may change between releases.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Multiplies how long the search goes on before it gives up.
    pub fn effort(self, effort: u64) -> Self {
        Self { effort, ..self }
    }

    /// Returns the verdicts and the tour of each case, as [`Self::results`] does, but without the cases.
    ///
    /// # Errors
    /// If a value is out of range, or the work or memory would be over a limit.
    pub fn find(&self) -> Result<Vec<Tours>> {
        Ok(self.results()?.into_iter().map(|(_, tours)| tours).collect())
    }
}

impl Command for Tour {
    const NAME: &str = "tour";
    const ABOUT: &str = "Visit every square once, or show why that cannot be done";
    const EXAMPLES: &[&str] =
        &["tour zebra --board 10 -o zebra.png -o zebra.gif", "tour --board 7x8 --symmetry half --format text"];
    const PAGE: PageKind = PageKind::Boards;
    const DELAY: u32 = 240;
    const IN_GALLERIES: bool = true;

    type Resolved = ResolvedTour;

    fn with_defaults() -> Self {
        let TourOptions { symmetry, seed, effort, .. } = TourOptions::default();
        Self { cases: CaseOptions::default(), closed: false, reachable: false, symmetry, seed, effort }
    }

    fn case_options(&self) -> Option<&CaseOptions> {
        Some(&self.cases)
    }

    fn options(&mut self) -> Vec<Binding<'_>> {
        let Self { cases, closed, reachable, symmetry, seed, effort } = self;
        cases.followed_by([
            CLOSED.bind(closed),
            REACHABLE.bind(reachable),
            SYMMETRY.value(symmetry),
            SEED.value(seed),
            EFFORT.value(effort),
        ])
    }

    fn affected_by(&self, option: &Flag) -> Outputs {
        affected_in_tables(option)
    }

    fn start_role(&self) -> StartRole {
        StartRole::Optional
    }

    fn resolve(&self, cases: Cases, look: &ResolvedLook) -> Result<ResolvedTour> {
        let Self { closed, reachable, symmetry, seed, effort, .. } = *self;
        let keeps_start = cases.is_start_given();
        let options = TourOptions {
            only_closed: closed || symmetry.turn().is_some(),
            keeps_start,
            only_reachable: reachable,
            symmetry,
            shows_tour: true,
            seed,
            effort,
        };
        Ok(ResolvedTour { cases, options, tween: default_tween(look) })
    }
}

pub(crate) struct ResolvedTour {
    cases: Cases,
    options: TourOptions,
    tween: u16,
}

impl ResolvedCommand for ResolvedTour {
    type Results = Vec<Tours>;

    const PRESENTERS: &[Presenter<Self>] = &[
        Presenter::Still(
            |tour, results, look| Ok(figure::tour::still_spec(look, tour.subject(results))),
            Self::still_size,
        ),
        Presenter::Animation(
            |tour, results, look| Ok(figure::tour::animation_spec(look, tour.subject(results), tour.tween.into())),
            Self::animation_size,
        ),
        Presenter::Json(|tour, results| Box::new(tour.report(results).json()), Self::data_size),
        Presenter::Sheet(|tour, results| tour.report(results).csv(), Self::data_size),
        Presenter::Text(|tour, results, look| tour.report(results).text(look), Self::data_size),
    ];

    fn frames_per_move(&self) -> u16 {
        self.tween
    }

    fn cost(&self, _: Outputs) -> Cost {
        self.options.cost(&self.cases)
    }

    fn analyse(&self, _: Outputs, worker: Worker<'_>) -> Result<Vec<Tours>> {
        let search = TourSearch::new(self.options, &self.cases, worker.cost.operations, worker.progress);
        let results = worker.try_each(&self.cases, |case| search.run(case))?;
        // An effort over the limit was replaced by the default, and is refused only if that left a verdict unknown.
        if results.iter().any(Tours::is_undecided) {
            self.options.check_effort(&self.cases).map_err(|error| EFFORT.blame(error))?;
        }
        Ok(results)
    }

    fn typed(&self, tours: Vec<Tours>) -> AnyResults {
        AnyResults::Tour(by_case(&self.cases, tours))
    }
}

impl ResolvedTour {
    fn subject<'a>(&'a self, tours: &'a [Tours]) -> Subject<'a> {
        Subject { cases: &self.cases, tours, options: self.options }
    }

    fn report<'a>(&'a self, tours: &'a [Tours]) -> Report<'a> {
        Report { cases: &self.cases, tours, options: self.options }
    }

    fn max_tour_length(&self, case: &Case) -> usize {
        if self.options.is_hopeless(case) { 0 } else { case.square_count() }
    }

    /// A numbered stop and its leap are about six marks.
    fn still_size(&self, look: &ResolvedLook) -> Result<PictureSize> {
        /// A square of this area in pixels has room for a line, which keeps a segment for each leap.
        const MIN_TRACED_AREA: f64 = 9.0;
        const BYTES_PER_SEGMENT: f64 = 90.0;
        let size = BoardsSize::of_cases(look, &self.cases, |_| (0, 0), CellNeeds::PLAIN).with_marks_per_square(6.0);
        let scale = f64::from(look.scale);
        let is_traced = size.pixels() / (scale * scale) >= MIN_TRACED_AREA * size.squares;
        let leaps: usize = self.cases.iter().map(|case| self.max_tour_length(case)).sum();
        Ok(PictureSize { scratch: if is_traced { BYTES_PER_SEGMENT * leaps as f64 } else { 0.0 }, ..size })
    }

    fn animation_size(&self, look: &ResolvedLook) -> Result<PictureSize> {
        let longest = self.cases.iter().map(|case| self.max_tour_length(case)).max().unwrap_or(0);
        let moves = if longest <= MAX_FOLLOWED { longest } else { MOVES_OF_A_LONG_ANIMATION };
        Ok(self.still_size(look)?.with_frames((moves * usize::from(self.tween) + 1) as f64))
    }

    fn data_size(&self) -> DataSize {
        DataSize::of(&self.cases, |case| case.square_count() as f64, DataSize::SQUARE)
    }
}
