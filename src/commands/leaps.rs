//! `leaps`: the piece, and where it can leap.

use super::shared::{bind_together, check_together};
use crate::analysis::leaps::{Target, targets};
use crate::chess::Case;
use crate::error::Result;
use crate::figure::{self, CellNeeds, FigureSpec, PageKind, ResolvedLook};
use crate::limits::cost::Cost;
use crate::options::Binding;
use crate::report;
use crate::request::{
    BoardChoice, BoardsSize, CaseOptions, Cases, Command, DataSize, DefaultStart, InputFiles, Presenter,
    ResolvedCommand, Worker,
};
use crate::results::{AnyResults, Targets, by_case};
use crate::scene::{Outputs, PictureSize};

/// The piece, the squares that it can leap to, and an arrow to each.
#[derive(Debug, Clone)]
pub struct Leaps {
    cases: CaseOptions,
    together: bool,
}

impl Leaps {
    /// Makes a panel for each case.
    pub fn new(cases: impl IntoIterator<Item = Case>) -> Self {
        Self { cases: CaseOptions::of_cases(cases), together: false }
    }

    /// Draws all the pieces on one board, which the cases must share unless each board just fits its knight.
    pub fn together(self, together: bool) -> Self {
        Self { together, ..self }
    }
}

impl Command for Leaps {
    const NAME: &str = "leaps";
    const ABOUT: &str = "Draw a knight and the squares that it can leap to";
    const EXAMPLES: &[&str] = &["leaps knight camel zebra -o leaps.svg", "leaps --board 8 --from b1 -o b1.png"];
    const PAGE: PageKind = PageKind::Boards;
    const IN_GALLERIES: bool = true;

    type Resolved = ResolvedLeaps;

    fn with_defaults() -> Self {
        Self { cases: CaseOptions::with_defaults(BoardChoice::Fit, DefaultStart::Centre), together: false }
    }

    fn case_options(&self) -> Option<&CaseOptions> {
        Some(&self.cases)
    }

    fn options(&mut self) -> Vec<Binding<'_>> {
        let together = bind_together(&mut self.together, &self.cases);
        self.cases.followed_by([together])
    }

    fn serves_the_plane(&self) -> bool {
        true
    }

    fn list_cases(&self, files: &InputFiles) -> Result<Cases> {
        self.cases.holding(None, self.together).list(files)
    }

    fn resolve(&self, cases: Cases, look: &ResolvedLook) -> Result<ResolvedLeaps> {
        let on_one_board = if self.together && cases.len() > 1 { on_widest_board(&cases)? } else { Vec::new() };
        let drawable = if on_one_board.is_empty() { Ok(()) } else { check_together(&on_one_board, look) };
        Ok(ResolvedLeaps { cases, on_one_board, drawable })
    }
}

/// Puts all the knights on the widest board if each board just fits its knight, as it does by default. Such boards may
/// differ in size, and `--together` needs one. Other cases are returned as they are.
fn on_widest_board(cases: &[Case]) -> Result<Vec<Case>> {
    let widest = cases.iter().max_by_key(|case| case.board().width());
    let Some(widest) = widest.filter(|_| cases.iter().all(figure::leaps::is_fitted)) else { return Ok(cases.to_vec()) };
    cases.iter().map(|case| Case::on(case.knight().clone(), widest.surface().clone(), widest.start())).collect()
}

pub(crate) struct ResolvedLeaps {
    cases: Cases,
    /// The cases as `--together` draws them. The list is empty without that option, or with only one case.
    on_one_board: Vec<Case>,
    /// Only pictures are refused for pieces that cannot share a board.
    drawable: Result<()>,
}

/// Each field has the targets of each case in the field of [`ResolvedLeaps`] that has the same name.
pub(crate) struct Results {
    cases: Vec<Vec<Target>>,
    on_one_board: Vec<Vec<Target>>,
}

impl ResolvedCommand for ResolvedLeaps {
    type Results = Results;

    const PRESENTERS: &[Presenter<Self>] = &[
        Presenter::Still(|leaps, results, look| Ok(leaps.spec(results, look)), Self::still_size),
        Presenter::Json(|leaps, results| Box::new(report::leaps::json(&leaps.cases, &results.cases)), Self::data_size),
        Presenter::Sheet(|leaps, results| report::leaps::csv(&leaps.cases, &results.cases), Self::data_size),
    ];

    fn check_outputs(&self, wanted: Outputs) -> Result<()> {
        if wanted.has_any(Outputs::PICTURES) { self.drawable.clone() } else { Ok(()) }
    }

    fn cost(&self, _: Outputs) -> Cost {
        Cost::new(self.total_moves(), self.total_moves() * size_of::<Target>() as f64, 0.0)
    }

    fn analyse(&self, _: Outputs, worker: Worker<'_>) -> Result<Self::Results> {
        Ok(Results { cases: worker.each(&self.cases, targets), on_one_board: worker.each(&self.on_one_board, targets) })
    }

    fn typed(&self, results: Results) -> AnyResults {
        let squares = |targets: &Vec<Target>| Targets(targets.iter().map(|target| target.square).collect());
        AnyResults::Leaps(by_case(&self.cases, results.cases.iter().map(squares)))
    }
}

impl ResolvedLeaps {
    fn spec<'a>(&'a self, results: &'a Results, look: &'a ResolvedLook) -> FigureSpec<'a> {
        if self.on_one_board.is_empty() {
            figure::leaps::spec(look, &self.cases, &results.cases)
        } else {
            figure::leaps::together::spec(look, &self.on_one_board, &results.on_one_board)
        }
    }

    fn total_moves(&self) -> f64 {
        self.cases.iter().map(|case| f64::from(case.knight().move_count())).sum()
    }

    fn still_size(&self, look: &ResolvedLook) -> Result<PictureSize> {
        let panels = self.on_one_board.get(..1).unwrap_or(&self.cases);
        let page = BoardsSize::of_cases(look, panels, |_| (0, 0), CellNeeds::PLAIN).page;
        Ok(PictureSize { marks: self.total_moves(), ..page })
    }

    fn data_size(&self) -> DataSize {
        DataSize { values: self.total_moves(), bytes_each: DataSize::SQUARE }
    }
}
