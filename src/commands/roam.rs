//! `roam`: a random walk.

use super::shared::{SEED, STEPS};
use crate::analysis::graph::walk::Walk;
use crate::chess::Case;
use crate::cost::Cost;
use crate::error::Result;
use crate::figure::roam::{ColorBy, Roams};
use crate::figure::{self, Cell, Look, PageKind};
use crate::options::{Binding, Flag, Form, Group, words};
use crate::request::{BoardsSize, Cases, Command, DataSize, Presenter, Worker};
use crate::scene::{Output, Outputs, PictureSize, Timing};
use crate::{limits, report};

const USUAL_TWEEN: u16 = 4;

/// A seeded random walk: animated, or still with its whole path.
#[derive(Debug, Clone)]
pub struct Roam {
    cases: Cases,
    steps: u64,
    seed: u64,
    fall: bool,
    color_by: ColorBy,
    tween: Option<u16>,
}

impl Default for Roam {
    fn default() -> Self {
        Self { cases: Cases::default(), steps: 40, seed: 1, fall: false, color_by: ColorBy::Time, tween: None }
    }
}

static FALL: Flag = Flag::new("fall", Form::Switch, "Pick among all moves, and fall off the board");
static COLOR_BY: Flag = Flag::new("color-by", Form::Word("WHAT", words::<ColorBy>), "What colour shows")
    .affecting(Outputs::PICTURES)
    .also_spelt("colour-by");
static TWEEN: Flag =
    Flag::new("tween", Form::Count("N", 1, 32_767), "Frames a move: 4, or fewer if the delay is short")
        .in_group(Group::Animation)
        .affecting(Outputs::only(Output::Animation));

impl Roam {
    /// A panel for each case.
    pub fn new(cases: impl IntoIterator<Item = Case>) -> Self {
        Self { cases: Cases::listed(cases), ..Self::default() }
    }

    /// So many steps, in place of 40.
    pub fn steps(self, steps: u64) -> Self {
        Self { steps, ..self }
    }

    /// This seed, in place of 1. A seed's walk never changes.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Whether the knight picks among all its moves, and so may fall off the board.
    pub fn fall(self, fall: bool) -> Self {
        Self { fall, ..self }
    }

    /// What colour shows.
    pub fn color_by(self, color_by: ColorBy) -> Self {
        Self { color_by, ..self }
    }

    /// So many frames a move.
    pub fn tween(self, frames: u16) -> Self {
        Self { tween: Some(frames), ..self }
    }
}

impl Command for Roam {
    const NAME: &str = "roam";
    const ABOUT: &str = "Animate a random walk, or draw its whole path";
    const EXAMPLES: &[&str] = &["roam camel --steps 60 --seed 7 -o roam.gif", "roam --from d4 --fall -o fall.svg"];
    const PAGE: PageKind = PageKind::Boards;
    const DELAY: u32 = 400;
    const IN_GALLERIES: bool = true;
    const PRESENTERS: &[Presenter<Self>] = &[
        Presenter::Animation(
            |roam, walks, look| figure::roam::film(look, roam.roams(walks), roam.frames_per_move().into()),
            Self::animation_size,
        ),
        Presenter::Still(|roam, walks, look| figure::roam::still(look, roam.roams(walks)), Self::still_size),
        Presenter::Json(|roam, walks| Box::new(report::roam::json(&roam.cases, walks)), Self::data_size),
        Presenter::Sheet(|roam, walks| report::roam::csv(&roam.cases, walks), Self::data_size),
    ];

    type Findings = Vec<Walk>;

    fn cases(&self) -> Option<&Cases> {
        Some(&self.cases)
    }

    fn cases_mut(&mut self) -> Option<&mut Cases> {
        Some(&mut self.cases)
    }

    fn options(&mut self) -> Vec<Binding<'_>> {
        let Self { cases: _, steps, seed, fall, color_by, tween } = self;
        vec![STEPS.value(steps), SEED.value(seed), FALL.bind(fall), COLOR_BY.value(color_by), TWEEN.bind(tween)]
    }

    /// Fits the frames of a move to its time.
    fn settle(&mut self, look: &Look) -> Result<()> {
        let milliseconds = look.timing(1).in_tens().delay;
        let most_frames = (milliseconds / Timing::SHORTEST) as u16;
        let tween = *self.tween.get_or_insert(USUAL_TWEEN.min(most_frames));
        if tween <= most_frames {
            return Ok(());
        }
        Err(TWEEN.refusal(
            format!("`--tween {tween}` with a delay of {milliseconds} ms makes frames shorter than 20 ms, which browsers slow down"),
            format!("use `--tween {most_frames}` or less, or `--delay {}` or more", u32::from(tween) * 20),
        ))
    }

    fn frames_per_move(&self) -> u16 {
        self.tween.unwrap_or(USUAL_TWEEN)
    }

    fn check(&self, _: Outputs) -> Result<()> {
        Ok(())
    }

    fn cost(&self, _: Outputs) -> Cost {
        self.cases.iter().map(|case| Walk::cost(case, self.steps)).sum()
    }

    fn analyse(&self, _: Outputs, worker: Worker<'_>) -> Result<Self::Findings> {
        Ok(worker.each(&self.cases, &|case| Walk::new(case, self.steps, self.seed, self.fall)))
    }
}

impl Roam {
    fn roams<'a>(&'a self, walks: &'a [Walk]) -> Roams<'a> {
        Roams { cases: &self.cases, walks, may_fall: self.fall, colour_by: self.color_by }
    }

    fn boards_size(&self, look: &Look) -> BoardsSize {
        let margin = |case: &Case| figure::roam::margin(look, case, self.fall);
        let mut boards = BoardsSize::of_cases(look, &self.cases, &margin, Cell::PLAIN);
        // Each square's first visit, and its number of visits.
        boards.page.scratch = boards.page.cells * 8.0;
        boards
    }

    /// Of a long walk, only the last leaps are drawn.
    fn still_size(&self, look: &Look) -> Result<PictureSize> {
        const MARKS_PER_LEAP: f64 = 5.0;
        let leaps = self.steps.min(figure::roam::MOST_TRACED as u64) as f64 * self.cases.len() as f64;
        let page = self.boards_size(look).labelled();
        Ok(PictureSize { marks: page.marks + leaps * MARKS_PER_LEAP, ..page })
    }

    /// A frame repaints the rectangle round its trail, unless it is seen through.
    fn animation_size(&self, look: &Look) -> Result<PictureSize> {
        const LEAPS_SQUARED_IN_A_TRAIL: f64 = 12.0;
        let BoardsSize { page, cell_area, .. } = self.boards_size(look);
        let leap_area = |case: &Case| libm::pow(f64::from(case.knight().longest_leap()) * f64::from(look.scale), 2.0);
        let trails = LEAPS_SQUARED_IN_A_TRAIL * cell_area * self.cases.iter().map(leap_area).sum::<f64>();
        let repainted = if look.theme.see_through { page.pixels() } else { trails.min(page.pixels()) };
        let frames = self.steps as f64 * f64::from(self.frames_per_move()) + 1.0;
        limits::FRAMES.check(frames, || "the animation".to_owned()).map_err(|error| STEPS.blame(error))?;
        Ok(PictureSize { frames, work_per_frame: repainted * 1.5 + page.pixels() / 20.0 + page.cells * 6.0, ..page })
    }

    fn data_size(&self) -> DataSize {
        let rows = self.steps as f64 + 1.0;
        let of_case = |case: &Case| {
            DataSize::of_rows(case, rows, DataSize::square_bytes(case.board()) + 2.0, DataSize::number_bytes(rows))
        };
        self.cases.iter().map(of_case).sum()
    }
}
