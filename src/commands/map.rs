//! `map`: one quantity for every square, or the author's own values.

use std::sync::Arc;

use super::shared::{DIGITS, EXACT, STEPS, affected_in_tables};
use crate::analysis::exact;
use crate::analysis::fields::{self, Field, FieldQuery, FieldValues};
use crate::analysis::graph::chain::Outside;
use crate::analysis::graph::plane;
use crate::analysis::markov::arrival;
use crate::chess::{Case, Grid};
use crate::error::{Error, Result, quoted};
use crate::figure::{self, CellNeeds, PageKind, ResolvedLook};
use crate::limits::cost::Cost;
use crate::options::given_values::{VALUES, Values};
use crate::options::{Binding, FileName, Flag, Form, ONLY_ITS_VALUES, words};
use crate::report::Markup;
use crate::request::{
    BOARD, BoardChoice, BoardsSize, CaseOptions, Cases, Command, DataSize, InputFiles, KNIGHTS, Presenter,
    ResolvedCommand, StartRole, Worker,
};
use crate::results::{AnyResults, SquareValues, by_case};
use crate::scene::{Output, Outputs, PictureSize, Section};
use crate::text::prose::{Digits, counted};
use crate::{limits, report};

/// These outputs show the field after its last step. An animation shows it after each.
const NOT_ANIMATED: Outputs = Outputs::ALL.without(Outputs::only(Output::Animation));

/// One quantity for every square, or your own values.
#[derive(Debug, Clone)]
pub struct Map {
    cases: CaseOptions,
    query: FieldQuery,
    digits: Digits,
    values_file: Option<FileName>,
    /// A program gives the values themselves, in place of a file.
    own_values: Option<Arc<Values>>,
}

static SHOW: Flag = Flag::new("show", Form::Word("FIELD", words::<Field>), ONLY_ITS_VALUES)
    .in_detail("Stationary, return, hitting and arrival are of a random walk that stays on the board, and the other chances and means of one that may fall")
    .common();
static LEGAL: Flag = Flag::new("legal", Form::Switch, "Show the occupancy of the walk that never leaves the board");

impl Map {
    /// Makes a panel for each case.
    pub fn new(cases: impl IntoIterator<Item = Case>) -> Self {
        Self { cases: CaseOptions::of_cases(cases), ..Self::with_defaults() }
    }

    /// Draws your own values on the board that their grid sets, or else on the chessboard.
    pub fn of_values(values: Values) -> Self {
        Self::with_defaults().values(values)
    }

    /// Draws your own values in place of a quantity. The cases must share one board, and their knights do not matter.
    pub fn values(self, values: Values) -> Self {
        Self { own_values: Some(Arc::new(values)), ..self }
    }

    /// Sets the quantity that is shown. The default is the number of moves.
    pub fn show(self, field: Field) -> Self {
        Self { query: FieldQuery { field, ..self.query }, ..self }
    }

    /// Sets the number of steps, for a quantity that changes with them. The default is 20.
    pub fn steps(self, steps: u64) -> Self {
        Self { query: FieldQuery { steps, ..self.query }, ..self }
    }

    /// Makes occupancy that of the legal walk, which picks among the moves that stay on the board.
    pub fn legal(self, legal: bool) -> Self {
        Self { query: FieldQuery { legal, ..self.query }, ..self }
    }

    /// Gives the values as fractions too.
    pub fn exact(self, exact: bool) -> Self {
        Self { query: FieldQuery { exact, ..self.query }, ..self }
    }

    /// Rounds text, Markdown, TeX and labels to this many significant digits.
    pub fn digits(self, digits: u8) -> Self {
        Self { digits: Digits(Some(digits)), ..self }
    }
}

impl Command for Map {
    const NAME: &str = "map";
    const ABOUT: &str = "Draw one quantity for every square, or your own --values";
    const EXAMPLES: &[&str] =
        &["map --show lifetime --exact -o lifetime.png", "map --show occupancy --from d4 -o spread.gif"];
    const PAGE: PageKind = PageKind::Boards;
    const IN_GALLERIES: bool = true;
    const FILE_NAME_OPTION: Option<&Flag> = Some(&SHOW);

    type Resolved = ResolvedMap;

    fn with_defaults() -> Self {
        Self {
            cases: CaseOptions::default(),
            query: FieldQuery { field: Field::Moves, steps: 20, exact: false, legal: false },
            digits: Digits::default(),
            values_file: None,
            own_values: None,
        }
    }

    fn case_options(&self) -> Option<&CaseOptions> {
        Some(&self.cases)
    }

    fn options(&mut self) -> Vec<Binding<'_>> {
        let is_given = self.has_given_values();
        let Self {
            cases, query: FieldQuery { field, steps, exact, legal }, digits: Digits(digits), values_file, ..
        } = self;
        let shown = *field;
        let mut options = cases.followed_by([
            SHOW.value(field),
            VALUES.bind(values_file),
            STEPS.value(steps).unused_if(!shown.runs_over_steps(), "this field does not change with the steps"),
            EXACT
                .bind(exact)
                .affecting(NOT_ANIMATED)
                .does_not_apply_if(shown == Field::Obstacles, "obstacles, which are words"),
            LEGAL
                .bind(legal)
                .does_not_apply_if(shown != Field::Occupancy, &format!("`{shown}`, but only to `--show occupancy`")),
            DIGITS.bind(digits).unused_if(shown.is_whole() && !is_given, "this field has only whole numbers"),
        ]);
        let is_about_a_knight = |flag: &Flag| [&KNIGHTS, &SHOW, &STEPS, &EXACT, &LEGAL].contains(&flag);
        for option in options.iter_mut().filter(|option| is_given && is_about_a_knight(option.flag)) {
            option.affects = Outputs::NONE;
            option.unused_because = Some("the values are given");
            option.conflict = None;
        }
        options
    }

    /// The author's values fill one board, so they get just one case. Values that are written as a grid set its size.
    fn list_cases(&self, files: &InputFiles) -> Result<Cases> {
        let Some(values) = self.own_values.as_ref().or(files.values.as_ref()) else { return self.cases.list(files) };
        let mut options = self.cases.clone();
        if let Some((width, height)) = values.size() {
            options.boards = vec![BoardChoice::of_size(width, height)];
        }
        let cases = options.list(files)?;
        if cases.iter().any(|case| case.surface() != cases[0].surface()) {
            return Err(
                BOARD.refusal("the values fill one board, and several are asked for", "choose one size and topology")
            );
        }
        values.check(cases[0].surface()).map_err(|error| self.blame_values(error))?;
        let cases = if cases.len() > 1 { cases.only(0, None) } else { cases };
        Ok(cases.with_values(Arc::clone(values), self.values_file.is_some()))
    }

    fn affected_by(&self, option: &Flag) -> Outputs {
        affected_in_tables(option)
    }

    fn serves_the_plane(&self) -> bool {
        self.query().field.serves_the_plane()
    }

    fn start_role(&self) -> StartRole {
        if self.query().field.depends_on_start() { StartRole::Needed } else { StartRole::Ignored }
    }

    fn check_animation(&self) -> Result<()> {
        if self.has_given_values() {
            return Err(VALUES.refusal("your own values have no GIF or other animation", "draw a still"));
        }
        let field = self.query.field;
        if !field.runs_over_steps() {
            let message = format!("`{field}` does not change with the steps, so it has no GIF or other animation");
            return Err(SHOW.refusal(message, "draw a still, or show occupancy or survival"));
        }
        Ok(())
    }

    fn resolve(&self, cases: Cases, _: &ResolvedLook) -> Result<ResolvedMap> {
        let query @ FieldQuery { field, .. } = self.query();
        for case in cases.iter() {
            if field == Field::Exits {
                Outside::Rim.check(case)?;
            }
            if field == Field::Obstacles {
                plane::check(case)?;
            }
            if field == Field::Arrival {
                arrival::check(case)?;
            }
            if query.exact
                && let Some(solve) = field.linear_system()
            {
                exact::check_solvable(case, solve.unknowns(case)).map_err(|error| EXACT.blame(error))?;
            }
        }
        Ok(ResolvedMap { cases, query, digits: self.digits })
    }
}

impl Map {
    fn has_given_values(&self) -> bool {
        self.values_file.is_some() || self.own_values.is_some()
    }

    /// Returns the query that was asked, or the default one if the author's values take the place of a field.
    fn query(&self) -> FieldQuery {
        if self.has_given_values() { Self::with_defaults().query } else { self.query }
    }

    fn blame_values(&self, error: Error) -> Error {
        VALUES.blame(error.within(&self.values_file.as_ref().map_or("the values".to_owned(), |file| quoted(&file.0))))
    }
}

pub(crate) struct ResolvedMap {
    cases: Cases,
    query: FieldQuery,
    digits: Digits,
}

/// Each list has an entry for every case, or is empty if no wanted output shows it.
#[derive(Default)]
pub(crate) struct Results {
    values: Vec<FieldValues>,
    histories: Vec<Vec<Grid<f64>>>,
    /// The author's values on their board, which take the place of both lists.
    given: Option<(Arc<Values>, Grid<f64>)>,
}

impl ResolvedCommand for ResolvedMap {
    type Results = Results;

    const PRESENTERS: &[Presenter<Self>] = &[
        Presenter::Still(
            |map, results, look| {
                let spec = match &results.given {
                    Some((values, grid)) => figure::map::given::spec(look, &map.cases[0], values, grid, map.digits),
                    None => figure::map::still_spec(look, &map.cases, map.query, map.digits, &results.values),
                };
                Ok(spec)
            },
            Self::still_size,
        ),
        Presenter::Animation(
            |map, results, look| {
                Ok(figure::map::animation_spec(look, &map.cases, map.query, map.digits, &results.histories))
            },
            Self::animation_size,
        ),
        Presenter::Json(
            |map, results| match &results.given {
                Some((values, grid)) => Box::new(report::map::given::json(&map.cases, values, grid)),
                None => Box::new(report::map::json(&map.cases, &results.values, map.query.field)),
            },
            Self::data_size,
        ),
        Presenter::Sheet(
            |map, results| match &results.given {
                Some((values, grid)) => report::map::given::csv(&map.cases, values, grid),
                None => report::map::csv(&map.cases, &results.values, map.query),
            },
            Self::data_size,
        ),
        Presenter::Text(|map, results, look| map.table(results, look, Markup::Plain), Self::data_size),
        Presenter::Tex(|map, results, look| map.table(results, look, Markup::Tex), Self::data_size),
    ];

    fn warnings(&self, _: Outputs) -> Vec<String> {
        let left_out = self.cases.given_values().map_or(0, |values| values.blocked_count(self.cases[0].surface()));
        let warning =
            || format!("the map leaves out {} that the grid has on blocked squares", counted(left_out as u64, "value"));
        Vec::from_iter((left_out > 0).then(warning))
    }

    fn ways_to_ask_less(&self) -> Vec<&'static str> {
        let mut ways = vec!["a smaller board", "fewer cases"];
        ways.extend(self.query.field.runs_over_steps().then_some("fewer steps"));
        ways.extend(self.query.exact.then_some("floats in place of fractions"));
        ways
    }

    fn cost(&self, wanted: Outputs) -> Cost {
        let mut cost = Cost::default();
        if wanted.has_any(NOT_ANIMATED) {
            cost += self.cases.iter().map(|case| FieldValues::cost(case, self.query)).sum();
        }
        if wanted.has(Output::Animation) {
            cost += self.cases.iter().map(|case| fields::history_cost(case, self.query)).sum();
        }
        cost
    }

    fn analyse(&self, wanted: Outputs, worker: Worker<'_>) -> Result<Results> {
        let mut results = Results::default();
        if let Some(values) = self.cases.given_values() {
            return Ok(Results { given: Some((Arc::clone(values), values.on(self.cases[0].surface()))), ..results });
        }
        if wanted.has_any(NOT_ANIMATED) {
            results.values =
                worker.try_each(&self.cases, |case| FieldValues::new(case, self.query, worker.progress))?;
        }
        if wanted.has(Output::Animation) {
            results.histories = worker.each(&self.cases, |case| fields::history(case, self.query));
        }
        Ok(results)
    }

    fn typed(&self, results: Results) -> AnyResults {
        let given = results.given.map(|(values, grid)| SquareValues::of_given(&values, grid));
        let fields = results.values.into_iter().map(|values| SquareValues::of_field(self.query.field, values));
        AnyResults::Map(by_case(&self.cases, given.into_iter().chain(fields)))
    }
}

impl ResolvedMap {
    fn table<'a>(&'a self, results: &'a Results, look: &ResolvedLook, markup: Markup) -> Vec<Section<'a>> {
        match &results.given {
            Some((values, grid)) => report::map::given::text(&self.cases, values, grid, self.digits, look, markup),
            None => report::map::text(&self.cases, &results.values, self.query, self.digits, look, markup),
        }
    }

    fn still_size(&self, look: &ResolvedLook) -> Result<PictureSize> {
        let margin = |case: &Case| if self.query.field == Field::Exits { case.rim() } else { (0, 0) };
        Ok(BoardsSize::of_cases(look, &self.cases, margin, CellNeeds::PLAIN).labelled(look))
    }

    fn animation_size(&self, look: &ResolvedLook) -> Result<PictureSize> {
        let frames = self.query.steps as f64 + 1.0;
        limits::FRAMES.check(frames, || "the animation".to_owned()).map_err(|error| STEPS.blame(error))?;
        Ok(self.still_size(look)?.with_frames(frames))
    }

    fn data_size(&self) -> DataSize {
        let FieldQuery { field, steps, exact, legal } = self.query;
        let squares =
            |case: &Case| case.board().area() as f64 + if field == Field::Exits { case.rim_area() } else { 0.0 };
        let fraction_length = |case: &Case| match field.linear_system() {
            Some(solve) if exact => exact::fraction_length(case, solve.unknowns(case) as f64),
            None if exact && field.runs_over_steps() => {
                exact::fraction_length(case, exact::equivalent_steps(case, steps, legal))
            }
            _ => 0.0,
        };
        let is_whole = field.is_whole() && self.cases.given_values().is_none();
        let number_length = if is_whole { DataSize::WHOLE_NUMBER } else { DataSize::FLOAT };
        DataSize::of(&self.cases, squares, number_length + self.cases.iter().map(fraction_length).fold(0.0, f64::max))
    }
}
