//! `trapped`: the knight that always leaps to the spiral's earliest unvisited square.

use std::sync::atomic::{AtomicUsize, Ordering};

use super::shared::check_spiral_knight;
use crate::analysis::spirals::trapped::SpiralWalk;
use crate::chess::{Knight, Route};
use crate::error::{Error, Result};
use crate::figure::spirals::window::{Window, marked_radius};
use crate::figure::spirals::{pace, trapped};
use crate::figure::{CellNeeds, FigureSpec, Labels, PageKind, ResolvedLook, look};
use crate::limits::cost::Cost;
use crate::options::{Binding, Flag, Form};
use crate::request::{BoardsSize, CaseOptions, Cases, Command, DataSize, Presenter, ResolvedCommand, Worker};
use crate::results::{self, AnyResults};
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
    /// Makes a panel for each knight.
    pub fn new(knights: impl IntoIterator<Item = Knight>) -> Self {
        Self { cases: CaseOptions::of_knights(knights), ..Self::with_defaults() }
    }

    /// Stops after this many leaps. The default is a million.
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
    const NEEDS_AXES: bool = false;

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
        // The window grows to hold the author's marks, so they are checked against the largest that it may become.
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
    type Results = Vec<SpiralWalk>;

    const PRESENTERS: &[Presenter<Self>] = &[
        Presenter::Still(|command, walks, look| command.still_spec(walks, look), Self::still_size),
        Presenter::Animation(|command, walks, look| command.animation_spec(walks, look), Self::animation_size),
        Presenter::Json(
            |command, walks| Box::new(report::spirals::trapped_json(&command.cases, walks)),
            Self::data_size,
        ),
        Presenter::Sheet(|command, walks| report::spirals::trapped_csv(&command.cases, walks), Self::data_size),
    ];

    fn ways_to_ask_less(&self) -> Vec<&'static str> {
        vec!["a lower `--max-steps`", "fewer knights"]
    }

    fn cost(&self, _: Outputs) -> Cost {
        self.cases.iter().map(|case| SpiralWalk::cost(case.knight(), self.max_steps)).sum()
    }

    fn analyse(&self, _: Outputs, worker: Worker<'_>) -> Result<Vec<SpiralWalk>> {
        // The estimate assumes walks of a typical length, so their real lengths are held to the limit too.
        let total_leaps = AtomicUsize::new(0);
        worker.try_each(&self.cases, |case| {
            check_leaps(total_leaps.load(Ordering::Relaxed))?;
            let walk = SpiralWalk::new(case.knight(), self.max_steps, worker.progress);
            check_leaps(total_leaps.fetch_add(walk.route.leaps(), Ordering::Relaxed) + walk.route.leaps())?;
            Ok(walk)
        })
    }

    fn typed(&self, walks: Vec<SpiralWalk>) -> AnyResults {
        let knights = self.cases.iter().map(|case| case.knight().clone());
        AnyResults::Trapped(knights.zip(walks.into_iter().map(results::SpiralWalk)).collect())
    }
}

/// Refuses walks that would not fit in memory. The refusal gives no count, which would depend on the threads.
fn check_leaps(leaps: usize) -> Result<()> {
    if limits::MEMORY.admits(leaps as f64 * Route::BYTES_PER_MOVE / 1e6) {
        return Ok(());
    }
    let message = format!("the walks of these knights outgrow the limit of {} MB", grouped(limits::MEMORY.max));
    Err(MAX_STEPS.blame(Error::limit(message).with_hint("lower `--max-steps`, or list fewer knights")))
}

/// Returns the size of a page with a window of each of these sides.
fn page_size(look: &ResolvedLook, sides: &[f64]) -> PictureSize {
    let largest = sides.iter().copied().fold(1.0, f64::max);
    let cell = trapped::cell(look, (largest * largest) as u64);
    if cell == CellNeeds::SCALED {
        // Windows shrink to fit the page, and the builder keeps 8 bytes a pixel, for the time of its first visit.
        let page = BoardsSize::new(look, &vec![(1.0, 1.0); sides.len()], cell).page;
        return PictureSize { scratch: page.pixels() * 8.0, ..page };
    }
    let extents: Vec<(f64, f64)> = sides.iter().map(|&side| (side, side)).collect();
    let is_numbered = look.labels != Labels::Off;
    let page = BoardsSize::new(look, &extents, cell).with_marks_per_square(if is_numbered { 2.0 } else { 0.0 });
    PictureSize { scratch: page.squares * 8.0, ..page }
}

/// Only the walks can tell how wide their windows are. Under `--cell` or `--labels on` the page grows with those, so it
/// is held to the limits again.
fn check_page(walks: &[SpiralWalk], look: &ResolvedLook) -> Result<()> {
    let sides: Vec<f64> = walks.iter().map(|walk| trapped::window(look, walk, walks.len()).side().into()).collect();
    let size = page_size(look, &sides);
    let subject = || "the picture".to_owned();
    let checked = limits::PIXELS.check(size.pixels(), subject);
    checked.and_then(|()| limits::MEMORY.check(size.builder_bytes() / 1e6, subject)).map_err(|error| {
        MAX_STEPS.blame(error.with_hint("lower `--max-steps`, or drop `--cell` and `--labels on` to fit the page"))
    })
}

impl ResolvedTrapped {
    fn still_spec<'a>(&'a self, walks: &'a [SpiralWalk], look: &'a ResolvedLook) -> Result<FigureSpec<'a>> {
        check_page(walks, look)?;
        Ok(trapped::still_spec(look, &self.cases, walks))
    }

    fn animation_spec<'a>(&'a self, walks: &'a [SpiralWalk], look: &'a ResolvedLook) -> Result<FigureSpec<'a>> {
        check_page(walks, look)?;
        Ok(trapped::animation_spec(look, &self.cases, walks))
    }

    /// Before the walks, each window is known only to hold the author's marks.
    fn still_size(&self, look: &ResolvedLook) -> Result<PictureSize> {
        Ok(page_size(look, &vec![2.0 * marked_radius(look) as f64 + 1.0; self.cases.len()]))
    }

    fn animation_size(&self, look: &ResolvedLook) -> Result<PictureSize> {
        let page = self.still_size(look)?;
        let window_width = (page.pixels() / page.panels as f64).sqrt();
        let line_in_window_widths: f64 =
            self.cases.iter().map(|case| trapped::line_length(case.knight(), self.max_steps)).sum();
        let frames = pace::frame_count(self.max_steps) as f64;
        Ok(PictureSize { frames, line_length: line_in_window_widths * window_width, ..page })
    }

    fn data_size(&self) -> DataSize {
        DataSize::of(
            &self.cases,
            |case| SpiralWalk::typical_steps(case.knight(), self.max_steps) as f64,
            DataSize::SQUARE,
        )
    }
}
