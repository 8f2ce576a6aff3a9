//! `roam`: a random walk, or the user's own.

use std::sync::Arc;

use itertools::Itertools;

use super::shared::{SEED, STEPS, TOGETHER, check_together, default_tween, max_tween, recipe_value};
use crate::analysis::facts::meetings::Meetings;
use crate::analysis::graph::walk::Walk;
use crate::chess::{Case, Coords, Naming, Square, SquareChoice};
use crate::error::{Error, Result, quoted};
use crate::figure::roam::{ColorBy, Roams, together};
use crate::figure::{self, CellNeeds, PageKind, ResolvedLook};
use crate::limits::cost::Cost;
use crate::options::given_walk::{GivenWalks, Stops};
use crate::options::{Binding, FileName, Flag, Form, Group, RecipeValues, words};
use crate::request::{
    BoardChoice, BoardsSize, CaseOptions, Cases, Command, DataSize, InputFiles, Presenter, ResolvedCommand, Seeds,
    Worker,
};
use crate::results::{self, AnyResults, by_case};
use crate::scene::{Output, Outputs, PictureSize, Timing};
use crate::{limits, report};

/// A seeded random walk, or a given one: animated, or still with its whole path.
#[derive(Debug, Clone)]
pub struct Roam {
    cases: CaseOptions,
    steps: u64,
    seeds: Vec<u64>,
    fall: bool,
    together: bool,
    color_by: ColorBy,
    tween: Option<u16>,
    path: Vec<Stops>,
    path_file: Option<FileName>,
}

static FALL: Flag = Flag::new("fall", Form::Switch, "Let the knight leap off the board, which ends the walk");
static PATH: Flag = Flag::new("path", Form::Pair("SQUARES"), "Your own walk, like 'a1 b3 c5'")
    .in_detail("Repeat it for several walks: of one knight, or of each knight in turn")
    .common()
    .naming_squares()
    .kept_from_galleries();
static PATH_FILE: Flag = Flag::new(
    "path-file",
    Form::Path("FILE"),
    "Your own walk: squares, chess moves, a table, or a grid of step numbers",
)
.in_detail("Also the CSV, JSON or text that roam or tour wrote")
.kept_from_galleries();
static COLOR_BY: Flag = Flag::new("color-by", Form::Word("WHAT", words::<ColorBy>), "What colour shows")
    .affecting(Outputs::PICTURES)
    .also_spelt("colour-by");
static TWEEN: Flag = Flag::new("tween", Form::Count("N", 1, 32_767), "Frames in each move")
    .showing_default("4, or fewer if the delay is short")
    .in_group(Group::Animation)
    .affecting(Outputs::only(Output::Animation));

impl Roam {
    /// Makes a panel for each case.
    pub fn new(cases: impl IntoIterator<Item = Case>) -> Self {
        Self { cases: CaseOptions::of_cases(cases), ..Self::with_defaults() }
    }

    /// Sets the number of steps. The default is 40.
    pub fn steps(self, steps: u64) -> Self {
        Self { steps, ..self }
    }

    /// Sets the seed. The default is 1. A seed's walk never changes. Cases that differ only in their start get
    /// independent walks.
    pub fn seed(self, seed: u64) -> Self {
        Self { seeds: vec![seed], ..self }
    }

    /// Lets the knight pick among all its moves, and so fall off the board.
    pub fn fall(self, fall: bool) -> Self {
        Self { fall, ..self }
    }

    /// Draws this walk in place of a random one. Its first square must be each case's start.
    pub fn path(self, squares: impl IntoIterator<Item = Square>) -> Self {
        self.paths([squares])
    }

    /// Draws these walks in place of random ones: all for one knight, or one for each knight in turn. Each must begin on
    /// the start of a case.
    pub fn paths(self, walks: impl IntoIterator<Item = impl IntoIterator<Item = Square>>) -> Self {
        // A list may be endless. One leap more than the limit is enough for a refusal, and n leaps have n + 1 squares.
        let max_squares = limits::STEPS.max as usize + 2;
        let walks = limits::CASES.take_enough_to_refuse(walks);
        let path =
            walks.map(|squares| Stops(squares.into_iter().take(max_squares).map(SquareChoice::Square).collect()));
        Self { path: path.collect(), ..self }
    }

    /// Draws all the pieces on one board, where they move at once, and marks their first meeting.
    pub fn together(self, together: bool) -> Self {
        Self { together, ..self }
    }

    /// Sets what colour shows.
    pub fn color_by(self, color_by: ColorBy) -> Self {
        Self { color_by, ..self }
    }

    /// Sets the number of frames in each move of the animation. The default is 4, or fewer if the delay is short.
    pub fn tween(self, frames: u16) -> Self {
        Self { tween: Some(frames), ..self }
    }
}

impl Command for Roam {
    const NAME: &str = "roam";
    const ABOUT: &str = "Animate a random walk or your own, or draw its whole path";
    const EXAMPLES: &[&str] = &[
        "roam camel --from d4 --fall --seed 7 -o fall.gif",
        "roam --from a1 --from h8 --together --animate -o meet.svg",
    ];
    const PAGE: PageKind = PageKind::Boards;
    const DELAY: u32 = 400;
    const IN_GALLERIES: bool = true;

    type Resolved = ResolvedRoam;

    fn with_defaults() -> Self {
        Self {
            cases: CaseOptions::default(),
            steps: 40,
            seeds: vec![1],
            fall: false,
            together: false,
            color_by: ColorBy::Time,
            tween: None,
            path: Vec::new(),
            path_file: None,
        }
    }

    fn case_options(&self) -> Option<&CaseOptions> {
        Some(&self.cases)
    }

    fn options(&mut self) -> Vec<Binding<'_>> {
        let Self { cases, steps, seeds, fall, together, color_by, tween, path, path_file } = self;
        let is_typed = !path.is_empty();
        let is_together = *together;
        let is_given = is_typed || path_file.is_some();
        cases.followed_by([
            STEPS.value(steps).unused_if(is_given, "the walk is given"),
            SEED.bind(seeds).unused_if(is_given, "the walk is given"),
            FALL.bind(fall),
            PATH.bind(path),
            PATH_FILE.bind(path_file).does_not_apply_if(is_typed, "a walk that `--path` gives"),
            TOGETHER.bind(together),
            COLOR_BY.value(color_by).unused_if(is_together, "colour tells the pieces apart"),
            TWEEN.bind(tween),
        ])
    }

    fn walk_file(&self) -> Option<&FileName> {
        self.path_file.as_ref()
    }

    /// A given walk sets the start of each case, and a full grid replaces the default board.
    fn list_cases(&self, files: &InputFiles) -> Result<Cases> {
        let Some(walks) = self.given_walks(files).map_err(|error| self.blame_path(error))? else {
            return self.cases.list(files);
        };
        let mut options = self.cases.clone();
        if let Some((width, height)) = walks.size_of_full_grid()
            && options.boards == CaseOptions::default().boards
        {
            options.boards = vec![BoardChoice::of_size(width, height)];
        }
        let cases = options.list(files)?;
        let pairing = walks.pair_with(&cases, cases.is_start_given(), self.fall);
        Ok(cases.on_walks(pairing.map_err(|error| self.blame_path(error))?))
    }

    fn resolve(&self, cases: Cases, look: &ResolvedLook) -> Result<ResolvedRoam> {
        let given_steps = cases.given_walks().iter().map(|given| given.max_leaps() as u64).max();
        let steps = given_steps.unwrap_or(self.steps);
        limits::STEPS.check(steps as f64, || "the walk".to_owned())?;
        for (case, given) in cases.iter().zip(cases.given_walks()) {
            given.walk(case, self.fall, look.naming(case)).map_err(|error| self.blame_path(error))?;
        }
        let seeds = Seeds::new(&self.seeds, &cases).map_err(|error| SEED.blame(error))?;
        let is_together = self.together && cases.len() > 1;
        let drawable = if is_together { check_together(&cases, look) } else { Ok(()) };
        // A recipe with `--together` leaves out `--color-by`, so a lone piece must not obey it either.
        let color_by = if self.together { ColorBy::Time } else { self.color_by };
        Ok(ResolvedRoam {
            cases,
            steps,
            seeds,
            fall: self.fall,
            is_together,
            drawable,
            color_by,
            tween: self.tween_in(look)?,
        })
    }
}

impl Roam {
    fn given_walks(&self, files: &InputFiles) -> Result<Option<GivenWalks>> {
        if self.path.is_empty() {
            files.walk_text.as_deref().map(GivenWalks::read).transpose()
        } else {
            GivenWalks::typed(&self.path).map(Some)
        }
    }

    fn blame_path(&self, error: Error) -> Error {
        match &self.path_file {
            Some(file) => PATH_FILE.blame(error.within(&quoted(&file.0))),
            None => PATH.blame(error.within("--path")),
        }
    }

    /// Returns the number of frames in each move, which must fit in the move's delay.
    fn tween_in(&self, look: &ResolvedLook) -> Result<u16> {
        let tween = self.tween.unwrap_or(default_tween(look));
        let max = max_tween(look);
        if tween <= max {
            return Ok(tween);
        }
        let delay = look.timing(1).rounded_for_gif().delay;
        Err(TWEEN.refusal(
            format!(
                "`--tween {tween}` with a delay of {delay} ms makes frames shorter than 20 ms, which browsers slow down"
            ),
            format!("use `--tween {max}` or less, or `--delay {}` or more", u32::from(tween) * Timing::MIN_FRAME_TIME),
        ))
    }
}

pub(crate) struct ResolvedRoam {
    cases: Cases,
    /// With given walks, this is the length of the longest.
    steps: u64,
    seeds: Seeds,
    fall: bool,
    is_together: bool,
    /// Only pictures are refused for pieces that cannot share a board.
    drawable: Result<()>,
    color_by: ColorBy,
    tween: u16,
}

impl ResolvedCommand for ResolvedRoam {
    type Results = Vec<Walk>;

    const PRESENTERS: &[Presenter<Self>] = &[
        Presenter::Animation(
            |roam, walks, look| {
                let spec = if roam.is_together { together::animation_spec } else { figure::roam::animation_spec };
                Ok(spec(look, roam.roams(walks), roam.frames_per_move().into()))
            },
            Self::animation_size,
        ),
        Presenter::Still(
            |roam, walks, look| {
                let spec = if roam.is_together { together::still_spec } else { figure::roam::still_spec };
                Ok(spec(look, roam.roams(walks)))
            },
            Self::still_size,
        ),
        Presenter::Json(|roam, walks| Box::new(report::roam::json(&roam.cases, walks)), Self::data_size),
        Presenter::Sheet(|roam, walks| report::roam::csv(&roam.cases, walks), Self::data_size),
    ];

    fn check_outputs(&self, wanted: Outputs) -> Result<()> {
        if wanted.has_any(Outputs::PICTURES) { self.drawable.clone() } else { Ok(()) }
    }

    fn recipe_values(&self) -> RecipeValues {
        let mut values = vec![recipe_value(&SEED, &self.seeds.restated), recipe_value(&TWEEN, &[self.tween])];
        // An output may show only some of the walks of `--path`, so its recipe lists just those. Cases may share a
        // walk, which is listed once.
        let walks = self.cases.given_walks().iter().unique_by(|&walk| Arc::as_ptr(walk));
        let paths: Vec<&Stops> = walks.filter_map(|walk| walk.one_of_several_typed()).collect();
        values.extend((!paths.is_empty()).then(|| recipe_value(&PATH, &paths)));
        values
    }

    fn frames_per_move(&self) -> u16 {
        self.tween
    }

    fn ways_to_ask_less(&self) -> Vec<&'static str> {
        vec!["fewer steps", "a smaller board", "fewer cases"]
    }

    fn cost(&self, wanted: Outputs) -> Cost {
        let finds_meetings = self.is_together && wanted.has_any(Outputs::PICTURES);
        let meetings = self.cases.iter().filter(|_| finds_meetings).map(Meetings::cost);
        self.cases.iter().map(|case| Walk::cost(case, self.steps)).chain(meetings).sum()
    }

    fn analyse(&self, _: Outputs, worker: Worker<'_>) -> Result<Self::Results> {
        let seeded: Vec<_> = self.cases.iter().zip(&self.seeds.per_case).enumerate().collect();
        worker.try_each(&seeded, |&(index, (case, &seed))| match self.cases.given_walks().get(index) {
            // Any naming will do: it only words errors, and `resolve` has checked this walk.
            Some(given) => given.walk(case, self.fall, Naming::new(Coords::FromZero, case.start())),
            None => Ok(Walk::new(case, self.steps, seed, self.fall)),
        })
    }

    fn typed(&self, walks: Vec<Walk>) -> AnyResults {
        AnyResults::Roam(by_case(&self.cases, walks.into_iter().map(results::Walk)))
    }
}

impl ResolvedRoam {
    fn roams<'a>(&'a self, walks: &'a [Walk]) -> Roams<'a> {
        Roams { cases: &self.cases, walks, seeds: &self.seeds.per_case, may_fall: self.fall, colour_by: self.color_by }
    }

    fn boards_size(&self, look: &ResolvedLook) -> BoardsSize {
        let margin = |case: &Case| figure::roam::margin(look, case, self.fall);
        let panels = if self.is_together { &self.cases[..1] } else { &self.cases };
        let mut boards = BoardsSize::of_cases(look, panels, margin, CellNeeds::PLAIN);
        // The builder keeps two 4-byte numbers for each square of each walk: its first visit, and its count of visits.
        boards.page.scratch = boards.page.squares * 8.0 * (self.cases.len() / panels.len()) as f64;
        boards
    }

    /// A long walk shows only its last leaps. Each is about five marks, with the stop at its end.
    fn still_size(&self, look: &ResolvedLook) -> Result<PictureSize> {
        let leaps = self.steps.min(figure::roam::MAX_TRACED as u64) as f64 * self.cases.len() as f64;
        let page = self.boards_size(look).labelled(look);
        Ok(PictureSize { marks: page.marks + 5.0 * leaps, ..page })
    }

    /// On an opaque page, most frames repaint only the box round the trail, which is about three leaps wide.
    fn animation_size(&self, look: &ResolvedLook) -> Result<PictureSize> {
        let frames = self.steps as f64 * f64::from(self.tween) + 1.0;
        limits::FRAMES.check(frames, || "the animation".to_owned()).map_err(|error| STEPS.blame(error))?;
        let page = self.boards_size(look).page;
        let trail_area = |case: &Case| (3 * u64::from(case.knight().longest_leap())).pow(2) as f64;
        let trail_share = (self.cases.iter().map(trail_area).sum::<f64>() / page.squares).clamp(0.05, 1.0);
        Ok(PictureSize { frames, repainted_share: if look.theme.is_transparent { 1.0 } else { trail_share }, ..page })
    }

    fn data_size(&self) -> DataSize {
        DataSize::of(&self.cases, |_| self.steps as f64 + 1.0, DataSize::SQUARE)
    }
}
