//! `trapped`: the knight that always leaps to the spiral's earliest unvisited square.

use std::sync::atomic::{AtomicUsize, Ordering};

use super::shared::check_spiral_knight;
use crate::analysis::spirals::trapped::Run;
use crate::chess::{Case, Knight, Route};
use crate::error::{Error, Result};
use crate::figure::spirals::window::{Window, marked_radius};
use crate::figure::spirals::{pace, trapped};
use crate::figure::{Cell, Labels, PageKind, ResolvedLook, estimated_ink, look};
use crate::limits::cost::Cost;
use crate::options::{Binding, Flag, Form};
use crate::request::{BoardsSize, CaseOptions, Cases, Command, DataSize, Presenter, ResolvedCommand, Worker};
use crate::scene::{Outputs, PictureSize};
use crate::text::prose::grouped;
use crate::{limits, report};

/// The trapped knight: from the centre of a numbered spiral, it always leaps to the lowest square that it has not visited.
///
/// ```
/// use leapers::commands::Trapped;
/// use leapers::{Format, Look};
///
/// let json = Trapped::new(["knight".parse()?]).draw(&Look::light())?.encode(Format::Json)?;
/// assert!(String::from_utf8_lossy(&json).contains(r#""last":2084"#));
/// # Ok::<(), leapers::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct Trapped {
    cases: CaseOptions,
    max_steps: u64,
}

static MAX_STEPS: Flag =
    Flag::new("max-steps", Form::Count("N", 0, limits::STEPS.max), "Stop after N leaps, if not trapped").common();

impl Trapped {
    /// A panel for each knight.
    pub fn new(knights: impl IntoIterator<Item = Knight>) -> Self {
        Self { cases: CaseOptions::of_knights(knights), ..Self::with_defaults() }
    }

    /// Stops after so many leaps, in place of a million.
    pub fn max_steps(self, max_steps: u64) -> Self {
        Self { max_steps, ..self }
    }
}

impl Command for Trapped {
    const NAME: &str = "trapped";
    const ABOUT: &str = "Follow a knight on a numbered spiral until it is trapped";
    const EXAMPLES: &[&str] =
        &["trapped -o trapped.png", "trapped --max-steps 20 -o rule.svg", "trapped 2..4,1..3 --table -o table.png"];
    const PAGE: PageKind = PageKind::Boards;
    const DELAY: u32 = 50;

    type Resolved = ResolvedTrapped;

    fn with_defaults() -> Self {
        Self { cases: CaseOptions::without_boards(), max_steps: 1_000_000 }
    }

    fn case_options(&self) -> Option<&CaseOptions> {
        Some(&self.cases)
    }

    fn options(&mut self) -> Vec<Binding<'_>> {
        let Self { cases, max_steps } = self;
        cases.followed_by([MAX_STEPS.value(max_steps)])
    }

    fn affected_by(&self, look_option: &Flag) -> Outputs {
        if *look_option == look::COORDS { Outputs::NONE } else { look_option.affects }
    }

    fn resolve(&self, cases: Cases, look: &ResolvedLook) -> Result<ResolvedTrapped> {
        // The window grows to hold the author's marks, but only so far.
        Window { radius: limits::SIDE.max as i64 }.check(look)?;
        cases.iter().try_for_each(|case| check_spiral_knight(case.knight()))?;
        Ok(ResolvedTrapped { cases, max_steps: self.max_steps })
    }
}

pub(crate) struct ResolvedTrapped {
    cases: Cases,
    max_steps: u64,
}

impl ResolvedCommand for ResolvedTrapped {
    type Results = Vec<Run>;

    const PRESENTERS: &[Presenter<Self>] = &[
        Presenter::Still(
            |game, runs, look| trapped::still(game.admitted(runs, look)?, &game.cases, runs),
            Self::still_size,
        ),
        Presenter::Animation(
            |game, runs, look| trapped::film(game.admitted(runs, look)?, &game.cases, runs),
            Self::animation_size,
        ),
        Presenter::Json(|game, runs| Box::new(report::spirals::trapped_json(&game.cases, runs)), Self::data_size),
        Presenter::Sheet(|game, runs| report::spirals::trapped_csv(&game.cases, runs), Self::data_size),
    ];

    fn ways_to_ask_less(&self) -> Vec<&'static str> {
        vec!["a lower `--max-steps`", "fewer knights"]
    }

    fn cost(&self, _: Outputs) -> Cost {
        self.cases.iter().map(|case| Run::cost(case.knight(), self.max_steps)).sum()
    }

    fn analyse(&self, _: Outputs, worker: Worker<'_>) -> Result<Vec<Run>> {
        // The estimate is for knights that are trapped about as soon as most, so the walks are held to the limit too.
        let leaps = AtomicUsize::new(0);
        worker.try_each(&self.cases, &|case| {
            check_leaps(leaps.load(Ordering::Relaxed))?;
            let run = Run::new(case.knight(), self.max_steps, worker.progress);
            check_leaps(leaps.fetch_add(run.route.leaps(), Ordering::Relaxed) + run.route.leaps())?;
            Ok(run)
        })
    }
}

/// The refusal gives no count, which would depend on the threads.
fn check_leaps(leaps: usize) -> Result<()> {
    if limits::MEMORY.admits(leaps as f64 * Route::BYTES_PER_MOVE / 1e6) {
        return Ok(());
    }
    let message = format!("the walks of these knights outgrow the limit of {} MB", grouped(limits::MEMORY.max));
    Err(MAX_STEPS.blame(Error::limit(message).with_hint("lower `--max-steps`, or list fewer knights")))
}

/// The size of a page of windows of these sides, which show so many leaps in all.
fn page_size(look: &ResolvedLook, sides: &[f64], leaps: f64) -> PictureSize {
    /// A line has a mark for some dozens of leaps, and a few thousand more if they are cased.
    const LEAPS_PER_MARK: f64 = 8.0;
    const MARKS_PER_NUMBER: f64 = 2.0;
    /// Squares that shrink to fit are too small for a line before it has more leaps than this.
    const MAX_SCALED_LEAPS_PER_PIXEL: f64 = 0.12;
    let largest = sides.iter().copied().fold(1.0, f64::max);
    let cell = trapped::cell(look, (largest * largest) as u64);
    let is_scaled = cell == Cell::SCALED;
    let extents: Vec<(f64, f64)> =
        sides.iter().map(|&side| if is_scaled { (1.0, 1.0) } else { (side, side) }).collect();
    let boards = BoardsSize::new(look, &extents, cell);
    let pixels = boards.page.pixels();
    let traced = if is_scaled { leaps.min(pixels * MAX_SCALED_LEAPS_PER_PIXEL) } else { leaps };
    let is_numbered = !is_scaled && look.labels != Labels::Off;
    let numbers = if is_numbered { boards.labelled().marks } else { 0.0 };
    // Each patch of a fine path holds the time of its first visit.
    let patches = if traced < leaps { pixels } else { 0.0 };
    let cells = if is_scaled { patches } else { boards.page.cells };
    let marks = traced / LEAPS_PER_MARK + numbers * MARKS_PER_NUMBER;
    PictureSize { cells, marks, scratch: cells * 8.0, is_lone_grid: false, ..boards.page }
}

impl ResolvedTrapped {
    fn usual_steps(&self, case: &Case) -> u64 {
        Run::usual_steps(case.knight(), self.max_steps)
    }

    /// Only the walk can tell how wide its window is, so a page whose squares the author has set is held to the limits again.
    fn admitted<'a>(&self, runs: &[Run], look: &'a ResolvedLook) -> Result<&'a ResolvedLook> {
        let sides: Vec<f64> = runs.iter().map(|run| trapped::window(look, run, runs.len()).side().into()).collect();
        let size = page_size(look, &sides, runs.iter().map(|run| run.route.leaps() as f64).sum());
        let bytes = size.marks * PictureSize::MARK_BYTES + size.scratch;
        let checked = limits::PIXELS.check(size.pixels(), || "the picture".to_owned());
        checked.and_then(|()| limits::MEMORY.check(bytes / 1e6, || "the picture".to_owned())).map_err(|error| {
            MAX_STEPS.blame(error.with_hint("lower `--max-steps`, or drop `--cell` and `--labels on` to fit the page"))
        })?;
        Ok(look)
    }

    /// Most knights are trapped long before the last step, so the window is taken to be no wider than theirs.
    fn still_size(&self, look: &ResolvedLook) -> Result<PictureSize> {
        const DEFAULT_STEPS: u64 = 5_000;
        let steps = self.max_steps.min(DEFAULT_STEPS);
        let radius = |case: &Case| Run::estimated_radius(case.knight(), steps).max(marked_radius(look) as f64);
        let sides: Vec<f64> = self.cases.iter().map(|case| 2.0 * radius(case) + 1.0).collect();
        let size = page_size(look, &sides, self.cases.iter().map(|case| self.usual_steps(case) as f64).sum());
        let panel_side = (size.pixels() / sides.len() as f64).sqrt();
        let ink = |(case, side): (&Case, &f64)| {
            let steps = self.usual_steps(case);
            // The radius is estimated from above, and is usually about two thirds of that.
            let side = side.max(2.0 * Run::estimated_radius(case.knight(), steps)) / 1.5;
            estimated_ink(case.knight(), steps as f64, panel_side / side)
        };
        Ok(PictureSize { ink: self.cases.iter().zip(&sides).map(ink).sum(), ..size })
    }

    fn animation_size(&self, look: &ResolvedLook) -> Result<PictureSize> {
        Ok(self.still_size(look)?.repainted(pace::frames(self.max_steps) as f64))
    }

    fn data_size(&self) -> DataSize {
        let of_case = |case: &Case| {
            let steps = self.usual_steps(case);
            let rows = steps as f64 + 1.0;
            let square = 2.0 * DataSize::number_bytes(Run::estimated_radius(case.knight(), steps)) + 3.0;
            let labels = case.knight().to_string().len() as f64 + 2.0 * DataSize::number_bytes(rows);
            DataSize { row_label_bytes: rows * labels, ..DataSize::of(rows, square) }
        };
        self.cases.iter().map(of_case).sum()
    }
}
