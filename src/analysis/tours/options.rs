//! Which tours are wanted, and the budget of steps that the search for them may take.

use std::sync::atomic::{AtomicU64, Ordering};

use super::tiles::Tiling;
use super::{Symmetry, Tours};
use crate::analysis::graph::lattice::Lattice;
use crate::analysis::{Cost, Progress};
use crate::chess::Case;
use crate::error::{Error, Result};
use crate::limits;
use crate::limits::cost::LOOKUP;

/// A case has one search for a closed tour, and one for an open tour or a symmetric one. The quick search of
/// [`Symmetry::Auto`] is too short to count.
const SEARCHES_PER_CASE: u64 = 2;
const OPERATIONS_PER_STEP: f64 = 4.0;
/// On up to this many squares a picture shows single leaps, so the repeats of a tiled tour would be seen.
const MAX_SQUARES_WITHOUT_TILES: usize = 100_000;

#[derive(Debug, Clone, Copy)]
pub(crate) struct TourOptions {
    pub only_closed: bool,
    /// Makes an open tour begin on the case's start, as a closed one always does.
    pub keeps_start: bool,
    pub only_reachable: bool,
    /// A half or a quarter turn needs `only_closed`.
    pub symmetry: Symmetry,
    /// Where only the verdicts are shown, a tour that is found need not give way to a symmetric one.
    pub shows_tour: bool,
    pub seed: u64,
    /// This is `--effort`, which multiplies the steps that a search may take.
    pub effort: u64,
}

impl Default for TourOptions {
    fn default() -> Self {
        Self {
            only_closed: false,
            keeps_start: false,
            only_reachable: false,
            symmetry: Symmetry::Auto,
            shows_tour: false,
            seed: 1,
            effort: 1,
        }
    }
}

impl TourOptions {
    /// Returns the number of steps after which one search gives up.
    pub(super) fn steps_per_search(self, case: &Case) -> u64 {
        (100_000_000 + 100 * all_moves(case)).saturating_mul(self.effort)
    }

    /// Tiles get a small share of the steps, since the whole board is still to be searched if they fail.
    pub(super) fn steps_for_tiles(self, case: &Case) -> u64 {
        self.steps_per_search(case) / 4
    }

    fn steps_per_case(self, case: &Case) -> u64 {
        self.steps_per_search(case).saturating_mul(SEARCHES_PER_CASE)
    }

    /// Returns the kind of tour that the search is for, as a noun.
    pub fn sought(self) -> String {
        match self.symmetry.turn() {
            Some(turn) => format!("{} tour", turn.adjective()),
            None if self.only_closed => "closed tour".to_owned(),
            None => "tour".to_owned(),
        }
    }

    /// Returns the sentence that follows a verdict of unknown.
    pub fn advice(self) -> String {
        format!("To search ten times as long, use --effort {}.", self.effort * 10)
    }

    /// Returns `true` if parity or a common factor keeps the knight from squares that it is asked to tour.
    pub fn is_hopeless(self, case: &Case) -> bool {
        !self.only_reachable && !case.has_blocks() && Lattice::of_case(case).index() > 1
    }

    /// Refuses an effort that would allow one case more steps than the limit.
    pub fn check_effort(self, cases: &[Case]) -> Result<()> {
        let steps = cases.iter().map(|case| self.steps_per_case(case)).max().unwrap_or(0);
        let subject = || format!("some tours are still unknown, but `--effort {}`", self.effort);
        limits::TOUR_SEARCH.check(steps as f64 / 1e9, subject)
    }

    /// Replaces an effort that is over the limit by the default, which is enough for most cases. If that leaves a
    /// verdict unknown, the caller refuses the request with [`Self::check_effort`].
    fn within_limit(self, cases: &[Case]) -> Self {
        if self.check_effort(cases).is_ok() { self } else { Self { effort: 1, ..self } }
    }

    /// Returns the plan for a case that is toured by tiles.
    fn tiling(self, case: &Case) -> Option<Tiling<'_>> {
        let may_tile = case.board().area() > MAX_SQUARES_WITHOUT_TILES && self.symmetry.turn().is_none();
        let tiling = may_tile.then(|| Tiling::new(case, self.keeps_start))??;
        (!tiling.is_open || !self.only_closed).then_some(tiling)
    }

    /// Returns the cost of a search of this many squares that ends early, as most do.
    fn search_cost(self, case: &Case, squares: usize) -> Cost {
        const BYTES_PER_MOVE: f64 = 4.0;
        const BYTES_PER_SQUARE: f64 = 60.0;
        /// The result holds a route, or a reason that may list half of the squares.
        const KEPT_PER_SQUARE: f64 = 8.0;

        // An open or a symmetric tour is sought in a second graph, which is made from the board's.
        let graphs = if self.only_closed && self.symmetry.turn().is_none() { 1.0 } else { 2.0 };
        let squares = squares as f64;
        let moves = squares * f64::from(case.knight().move_count());
        let steps = 100_000.0 + 10.0 * moves;
        let scratch = graphs * BYTES_PER_MOVE * moves + BYTES_PER_SQUARE * squares;
        Cost::new(steps * OPERATIONS_PER_STEP, KEPT_PER_SQUARE * squares, scratch)
    }

    fn case_cost(self, case: &Case) -> Cost {
        /// A route takes three bytes a move, and the reason that it is open takes a bit a square.
        const KEPT_PER_SQUARE: f64 = 3.2;
        /// An animation or a text holds the step of each square, which is more than the joining needs.
        const SCRATCH_PER_SQUARE: f64 = 6.0;

        let squares = case.board().area();
        let Some(searched) = self.tiling(case).and_then(|tiling| tiling.expected_search()) else {
            return self.search_cost(case, squares);
        };
        let squares = squares as f64;
        self.search_cost(case, searched).as_scratch()
            + Cost::new(LOOKUP * squares, KEPT_PER_SQUARE * squares, SCRATCH_PER_SQUARE * squares)
    }

    /// The estimate is for searches that end early. A raised effort is expected to be used up by one search.
    pub fn cost(self, cases: &[Case]) -> Cost {
        let added_effort = Self { effort: self.within_limit(cases).effort - 1, ..self };
        let added_steps = cases.iter().map(|case| added_effort.steps_per_search(case)).max().unwrap_or(0);
        let searches: Cost = cases.iter().map(|case| self.case_cost(case)).sum();
        searches + Cost::new(added_steps as f64 * OPERATIONS_PER_STEP, 0.0, 0.0)
    }
}

/// Returns an upper bound on the moves from all the squares together.
fn all_moves(case: &Case) -> u64 {
    case.board().area() as u64 * u64::from(case.knight().move_count())
}

/// The search for the tours of a request's cases, which share one budget of steps.
pub(crate) struct TourSearch<'a> {
    options: TourOptions,
    steps_taken: AtomicU64,
    operations_per_case: f64,
    progress: Progress<'a>,
}

impl<'a> TourSearch<'a> {
    /// The search reports `operations` to `progress` in all, in equal shares for the cases.
    pub fn new(options: TourOptions, cases: &[Case], operations: f64, progress: Progress<'a>) -> Self {
        let operations_per_case = operations / cases.len() as f64;
        Self { options: options.within_limit(cases), steps_taken: AtomicU64::new(0), operations_per_case, progress }
    }

    /// Searches one case. Its length cannot be predicted, so its progress is the fraction of its steps used.
    pub fn run(&self, case: &Case) -> Result<Tours> {
        self.count_steps(0)?;
        let allowed = self.options.steps_per_case(case);
        let reported = AtomicU64::new(0);
        let report = |steps: u64| {
            let steps = steps.min(allowed - reported.load(Ordering::Relaxed));
            reported.fetch_add(steps, Ordering::Relaxed);
            (self.progress)(self.operations_per_case * steps as f64 / allowed as f64);
        };
        let tours = self.find(case, &|steps| report(steps as u64))?;
        report(allowed);
        // A search may overrun its steps a little, which must not put an admitted effort over the limit.
        self.count_steps(tours.search_steps.min(allowed))?;
        Ok(tours)
    }

    fn find(&self, case: &Case, progress: Progress<'_>) -> Result<Tours> {
        let options = self.options;
        if let Some(tiling) = options.tiling(case) {
            if let Some(tours) = Tours::of_tiles(&tiling, case, options, progress) {
                return Ok(tours);
            }
            // The case may have been admitted for the smaller cost of tiles.
            let subject = || format!("small tours could not be joined, and a search of the whole {}", case.board());
            options.search_cost(case, case.board().area()).check(subject)?;
        }
        Ok(Tours::new(case, options, progress))
    }

    /// The refusal gives no count, which would depend on the threads.
    fn count_steps(&self, steps: u64) -> Result<()> {
        let taken = self.steps_taken.fetch_add(steps, Ordering::Relaxed) + steps;
        if limits::TOUR_SEARCH.admits(taken as f64 / 1e9) {
            return Ok(());
        }
        let message = format!("the search for tours was stopped after {} billion steps", limits::TOUR_SEARCH.max);
        Err(Error::limit(message).with_hint("ask for fewer cases, or lower `--effort`"))
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Mutex;

    use super::*;
    use crate::analysis::UNWATCHED;
    use crate::chess::{Board, Knight, Square, Topology};

    fn knight_on(side: u32) -> Case {
        let board = Board::new(side, side, Topology::Bounded).unwrap();
        Case::new(Knight::new(2, 1).unwrap(), board, Square::new(0, 0)).unwrap()
    }

    #[test]
    fn the_search_stops_when_its_cases_have_used_the_budget() {
        let cases = [knight_on(8)];
        let search = TourSearch::new(TourOptions::default(), &cases, 1.0, UNWATCHED);
        search.count_steps(499_999_999_999).unwrap();
        let error = search.run(&cases[0]).unwrap_err();
        assert!(error.to_string().contains("stopped after 500 billion steps"), "{error}");
    }

    #[test]
    fn when_tiles_fail_the_whole_search_is_held_to_the_limits() {
        // The tiles of a board with four ranks have no closed tours.
        let board = Board::new(10_000_000, 4, Topology::Bounded).unwrap();
        let cases = [Case::new(Knight::new(2, 1).unwrap(), board, Square::new(0, 0)).unwrap()];
        let error = TourSearch::new(TourOptions::default(), &cases, 1.0, UNWATCHED).run(&cases[0]).unwrap_err();
        assert!(error.to_string().contains("could not be joined"), "{error}");
    }

    #[test]
    fn a_search_that_ends_early_reports_its_whole_share() {
        let cases = [knight_on(8)];
        let reports = Mutex::new(Vec::new());
        let record = |operations: f64| reports.lock().unwrap().push(operations);
        TourSearch::new(TourOptions::default(), &cases, 1_000.0, &record).run(&cases[0]).unwrap();
        let reports = reports.into_inner().unwrap();
        assert!((reports.iter().sum::<f64>() - 1_000.0).abs() < 1e-6, "{reports:?}");
    }
}
