//! `roam`: a random walk, or the user's own.

use std::sync::Arc;

use super::shared::{SEED, STEPS, settle_seeds};
use crate::analysis::graph::walk::Walk;
use crate::chess::{Case, Coords, Naming, Square};
use crate::cost::Cost;
use crate::error::{Error, Result, quoted};
use crate::figure::roam::{ColorBy, Roams};
use crate::figure::{self, Cell, Look, PageKind};
use crate::options::own_path::{SavedWalks, Stops};
use crate::options::{Binding, FileName, Flag, Form, Group, words};
use crate::request::{BoardsSize, Cases, Command, DataSize, FROM, Presenter, Worker};
use crate::scene::{Output, Outputs, PictureSize, Timing};
use crate::{limits, report};

const USUAL_TWEEN: u16 = 4;

/// A seeded random walk, or a given one: animated, or still with its whole path.
#[derive(Debug, Clone)]
pub struct Roam {
    cases: Cases,
    steps: u64,
    stated_seeds: Vec<u64>,
    /// It is empty until the request is settled.
    seed_per_case: Vec<u64>,
    fall: bool,
    color_by: ColorBy,
    tween: Option<u16>,
    path: Vec<Stops>,
    path_file: Option<FileName>,
    /// The walks of `path`, or of that file once the application has read it.
    given: Option<Arc<SavedWalks>>,
}

static FALL: Flag = Flag::new("fall", Form::Switch, "Let the knight leap off the board, which ends the walk").common();
static PATH: Flag = Flag::new("path", Form::Pair("SQUARES"), "Your own walk, like 'a1 b3 c5'")
    .common()
    .naming_squares()
    .kept_from_galleries();
static PATH_FILE: Flag =
    Flag::new("path-file", Form::Path("FILE"), "Your own walk, as a square on each line or as CSV with x and y")
        .kept_from_galleries();
static COLOR_BY: Flag = Flag::new("color-by", Form::Word("WHAT", words::<ColorBy>), "What colour shows")
    .affecting(Outputs::PICTURES)
    .also_spelt("colour-by");
static TWEEN: Flag = Flag::new("tween", Form::Count("N", 1, 32_767), "Frames in each move")
    .by_default("4, or fewer if the delay is short")
    .in_group(Group::Animation)
    .affecting(Outputs::only(Output::Animation));

impl Roam {
    /// A panel for each case.
    pub fn new(cases: impl IntoIterator<Item = Case>) -> Self {
        Self { cases: Cases::listed(cases), ..Self::usual() }
    }

    /// So many steps, in place of 40.
    pub fn steps(self, steps: u64) -> Self {
        Self { steps, ..self }
    }

    /// This seed, in place of 1. A seed's walk never changes, and each further start of a knight on a board has an
    /// independent one.
    pub fn seed(self, seed: u64) -> Self {
        Self { stated_seeds: vec![seed], ..self }
    }

    /// Whether the knight picks among all its moves, and so may fall off the board.
    pub fn fall(self, fall: bool) -> Self {
        Self { fall, ..self }
    }

    /// This walk, in place of a random one. Its first square must be each case's start.
    pub fn path(self, squares: impl IntoIterator<Item = Square>) -> Self {
        // One more than the limit is enough for a refusal, and the list may be endless.
        Self { path: vec![Stops(squares.into_iter().take(limits::STEPS.most as usize + 2).collect())], ..self }
    }

    /// What colour shows.
    pub fn color_by(self, color_by: ColorBy) -> Self {
        Self { color_by, ..self }
    }

    /// So many frames for each move of the animation, in place of 4.
    pub fn tween(self, frames: u16) -> Self {
        Self { tween: Some(frames), ..self }
    }
}

impl Command for Roam {
    const NAME: &str = "roam";
    const ABOUT: &str = "Animate a random walk or your own, or draw its whole path";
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

    fn usual() -> Self {
        Self {
            cases: Cases::default(),
            steps: 40,
            stated_seeds: vec![1],
            seed_per_case: Vec::new(),
            fall: false,
            color_by: ColorBy::Time,
            tween: None,
            path: Vec::new(),
            path_file: None,
            given: None,
        }
    }

    fn cases(&self) -> Option<&Cases> {
        Some(&self.cases)
    }

    fn cases_mut(&mut self) -> Option<&mut Cases> {
        Some(&mut self.cases)
    }

    fn options(&mut self) -> Vec<Binding<'_>> {
        let Self { cases: _, steps, stated_seeds, seed_per_case: _, fall, color_by, tween, path, path_file, given: _ } =
            self;
        let is_typed = !path.is_empty();
        let is_given = is_typed || path_file.is_some();
        vec![
            STEPS.value(steps).unused_if(is_given, "the walk is given"),
            SEED.bind(stated_seeds).unused_if(is_given, "the walk is given"),
            FALL.bind(fall),
            PATH.bind(path),
            PATH_FILE.bind(path_file).refused_if(is_typed, "a walk that `--path` gives"),
            COLOR_BY.value(color_by),
            TWEEN.bind(tween),
        ]
    }

    fn input_file(&self) -> Option<(&FileName, &'static str)> {
        self.path_file.as_ref().map(|file| (file, "walk"))
    }

    fn take_input(&mut self, text: Option<&str>) -> Result<()> {
        let saved = text.filter(|_| self.path.is_empty()).map(SavedWalks::read).transpose();
        self.given = saved.map_err(|error| self.blame_path(error))?.map(Arc::new);
        self.start_on_path()
    }

    /// Checks a given walk, and fits the frames of a move to its time.
    fn settle(&mut self, look: &Look) -> Result<()> {
        self.start_on_path()?;
        settle_seeds(&mut self.stated_seeds, &mut self.seed_per_case, &self.cases)?;
        for case in self.cases.iter().filter(|_| self.given.is_some()) {
            self.walk(case, 0, look.naming(case))?;
        }
        let milliseconds = look.timing(1).in_tens().delay;
        let most_frames = (milliseconds / Timing::SHORTEST) as u16;
        let tween = *self.tween.get_or_insert(USUAL_TWEEN.min(most_frames));
        if tween <= most_frames {
            return Ok(());
        }
        Err(TWEEN.refusal(
            format!("`--tween {tween}` with a delay of {milliseconds} ms makes frames shorter than 20 ms, which browsers slow down"),
            format!("use `--tween {most_frames}` or less, or `--delay {}` or more", u32::from(tween) * Timing::SHORTEST),
        ))
    }

    fn frames_per_move(&self) -> u16 {
        self.tween.unwrap_or(USUAL_TWEEN)
    }

    fn check(&self, _: Outputs) -> Result<()> {
        Ok(())
    }

    fn ways_to_ask_less(&self) -> Vec<&'static str> {
        vec!["fewer steps", "a smaller board", "fewer cases"]
    }

    fn cost(&self, _: Outputs) -> Cost {
        self.cases.iter().map(|case| Walk::cost(case, self.steps)).sum()
    }

    fn analyse(&self, _: Outputs, worker: Worker<'_>) -> Result<Self::Findings> {
        let seeded: Vec<_> = self.cases.iter().zip(&self.seed_per_case).collect();
        worker.try_each(&seeded, &|&(case, &seed)| self.walk(case, seed, Naming::new(Coords::FromZero, case.start())))
    }
}

impl Roam {
    fn blame_path(&self, error: Error) -> Error {
        match &self.path_file {
            Some(file) => PATH_FILE.blame(error.within(&quoted(&file.0))),
            None => PATH.blame(error.within("--path")),
        }
    }

    /// A given walk sets the start and the steps.
    fn start_on_path(&mut self) -> Result<()> {
        if self.given.is_none() && !self.path.is_empty() {
            self.given = Some(Arc::new(SavedWalks::typed(&self.path)));
        }
        let Some(given) = &self.given else { return Ok(()) };
        let mut cases = self.cases.clone();
        let first_square = |case: &Case| {
            let first = given.first_square(case).map_err(|error| self.blame_path(error))?;
            if self.cases.is_start_given && first != case.start() {
                let message = format!("the walk begins on {first}, and `--from` is {}", case.start());
                return Err(FROM.refusal(message, "drop `--from`: a walk sets the start"));
            }
            Ok(first)
        };
        cases.restart(&first_square)?;
        self.steps = given.most_leaps() as u64;
        self.cases = cases;
        limits::STEPS.check(self.steps as f64, || "the walk".to_owned())
    }

    fn walk(&self, case: &Case, seed: u64, naming: Naming) -> Result<Walk> {
        match &self.given {
            Some(given) => given.walk(case, self.fall, naming).map_err(|error| self.blame_path(error)),
            None => Ok(Walk::new(case, self.steps, seed, self.fall)),
        }
    }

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
