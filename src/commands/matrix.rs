//! `matrix`: the transition matrix, its blocks, and what they solve for.

use super::shared::{DIGITS, EXACT, ORBITS, OUTSIDE};
use crate::analysis::exact;
use crate::analysis::graph::chain::Outside;
use crate::analysis::graph::falls::FallingSquares;
use crate::analysis::markov::matrix::{Matrix as Entries, MatrixQuery, Part};
use crate::chess::Case;
use crate::error::Result;
use crate::figure::{PageKind, ResolvedLook};
use crate::limits;
use crate::limits::cost::Cost;
use crate::options::{Binding, Flag, Form};
use crate::report::matrix as report;
use crate::request::{CaseOptions, Cases, Command, DataSize, Presenter, ResolvedCommand, StartRole, Worker};
use crate::results::{AnyResults, StateMatrix};
use crate::scene::{Output, Outputs};
use crate::text::prose::{Digits, grouped};

/// A random walk's transition matrix, or another [`Part`], with a row for each state that the walk comes from.
/// It has no picture.
#[derive(Debug, Clone)]
pub struct Matrix {
    cases: CaseOptions,
    part: Part,
    power: Option<u64>,
    outside: Outside,
    orbits: bool,
    exact: bool,
    digits: Digits,
}

static PART: Flag = Flag::new(
    "part",
    Form::Text("P|Q|R|F|B"),
    "All of P, its part Q within the board, its part R that leaves, expected visits F, or exit chances B",
)
.showing_default("P")
.common();
static POWER: Flag = Flag::new("power", Form::Count("N", 0, limits::STEPS.max), "Raise P or Q to this power").common();

impl Matrix {
    /// Asks for the matrix of one case.
    pub fn new(case: Case) -> Self {
        Self { cases: CaseOptions::of_cases([case]), ..Self::with_defaults() }
    }

    /// Sets which matrix is given. The default is P.
    pub fn part(self, part: Part) -> Self {
        Self { part, ..self }
    }

    /// Raises P or Q to this power.
    pub fn power(self, power: u64) -> Self {
        Self { power: Some(power), ..self }
    }

    /// Sets what lies beyond the board. The default is one sink.
    pub fn outside(self, outside: Outside) -> Self {
        Self { outside, ..self }
    }

    /// Merges the squares that a symmetry exchanges.
    pub fn orbits(self, orbits: bool) -> Self {
        Self { orbits, ..self }
    }

    /// Gives the entries as fractions.
    pub fn exact(self, exact: bool) -> Self {
        Self { exact, ..self }
    }

    /// Rounds text, Markdown and TeX to this many significant digits.
    pub fn digits(self, digits: u8) -> Self {
        Self { digits: Digits(Some(digits)), ..self }
    }
}

impl Command for Matrix {
    const NAME: &str = "matrix";
    const ABOUT: &str = "Print a random walk's transition matrix, or one derived from it";
    const EXAMPLES: &[&str] = &["matrix --orbits --exact", "matrix --part F -o fundamental.csv"];
    const PAGE: PageKind = PageKind::Table;
    const ONE_CASE_OUTPUTS: Outputs = Outputs::ALL;

    type Resolved = ResolvedMatrix;

    fn with_defaults() -> Self {
        Self {
            cases: CaseOptions::default(),
            part: Part::P,
            power: None,
            outside: Outside::Sink,
            orbits: false,
            exact: false,
            digits: Digits::default(),
        }
    }

    fn case_options(&self) -> Option<&CaseOptions> {
        Some(&self.cases)
    }

    fn options(&mut self) -> Vec<Binding<'_>> {
        let Self { cases, part, power, outside, orbits, exact, digits: Digits(digits) } = self;
        let digits = DIGITS.bind(digits).unused_if(*exact, "fractions are not rounded");
        let power = POWER.bind(power).does_not_apply_if(!part.has_powers(), &format!("{part:?}, but only to P and Q"));
        cases.followed_by([
            PART.value(part),
            power,
            OUTSIDE.value(outside),
            ORBITS.bind(orbits),
            EXACT.bind(exact),
            digits,
        ])
    }

    fn start_role(&self) -> StartRole {
        StartRole::Ignored
    }

    fn resolve(&self, cases: Cases, _: &ResolvedLook) -> Result<ResolvedMatrix> {
        let Self { part, outside, orbits, exact, digits, .. } = *self;
        let query = MatrixQuery { part, power: self.power.unwrap_or(1), outside, orbits, exact };
        let case = &cases[0];
        let surface = case.surface();
        if outside == Outside::None && !part.has_powers() {
            let message = format!("{part:?} is about the fall, and `--outside none` has none");
            return Err(OUTSIDE.refusal(message, "use `--outside sink`, landings or rim"));
        }
        if part.is_solved() && !FallingSquares::of(case).everywhere() {
            let fate =
                if case.has_blocks() { "from some squares the walk meets no block" } else { "the walk never falls" };
            let message = format!("{part:?} does not exist on {surface}, where {fate}");
            return Err(PART.refusal(message, "use a bounded board or a cylinder"));
        }
        query.needed_outside().check(case)?;
        limits::MATRIX.check(query.max_entries(case), || format!("{part:?} on {surface}"))?;
        if exact && part.is_solved() {
            exact::check_solvable(case, query.board_states(case)).map_err(|error| EXACT.blame(error))?;
        }
        Ok(ResolvedMatrix { cases, query, digits })
    }
}

pub(crate) struct ResolvedMatrix {
    /// There is just one case.
    cases: Cases,
    query: MatrixQuery,
    digits: Digits,
}

impl ResolvedCommand for ResolvedMatrix {
    type Results = Entries;

    const PRESENTERS: &[Presenter<Self>] = &[
        Presenter::Text(
            |matrix, results, look| report::text(matrix.case(), results, matrix.query, matrix.digits, look),
            Self::data_size,
        ),
        Presenter::Sheet(|_, results| report::csv(results), Self::data_size),
        Presenter::Tex(
            |matrix, results, look| report::tex(matrix.case(), results, matrix.query, matrix.digits, look),
            Self::data_size,
        ),
        Presenter::Json(|matrix, results| Box::new(report::json(&matrix.cases, results)), Self::data_size),
    ];

    fn warnings(&self, wanted: Outputs) -> Vec<String> {
        let (rows, columns) = self.query.size(self.case());
        let pages = report::tex_pages(rows, columns, self.query);
        if wanted.has(Output::Tex) && pages > report::MAX_TEX_PAGES {
            let pages = grouped(pages as u64);
            vec![format!("this matrix will fill about {pages} pages; fold the board with `--orbits`, or write CSV")]
        } else {
            Vec::new()
        }
    }

    fn ways_to_ask_less(&self) -> Vec<&'static str> {
        let mut ways = vec!["a smaller board"];
        ways.extend((!self.query.orbits).then_some("`--orbits`"));
        ways.extend(self.query.exact.then_some("floats in place of fractions"));
        ways
    }

    fn cost(&self, _: Outputs) -> Cost {
        Entries::cost(self.case(), self.query)
    }

    fn analyse(&self, _: Outputs, worker: Worker<'_>) -> Result<Entries> {
        Entries::new(self.case(), self.query, worker.progress)
    }

    fn typed(&self, entries: Entries) -> AnyResults {
        AnyResults::Matrix(StateMatrix::new(entries))
    }
}

impl ResolvedMatrix {
    fn case(&self) -> &Case {
        &self.cases[0]
    }

    fn data_size(&self) -> DataSize {
        let (rows, columns) = self.query.size(self.case());
        // A fraction solved from n equations is taken to be as long as a chance after n steps.
        let steps = if self.query.part.is_solved() { rows } else { self.query.power as f64 };
        let bytes = if self.query.exact { exact::fraction_length(self.case(), steps) } else { DataSize::FLOAT };
        DataSize { values: rows * columns, bytes_each: bytes }
    }
}
