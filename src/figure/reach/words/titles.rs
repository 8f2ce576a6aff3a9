//! The title of a reachability grid, for one case or several, with or without a target.

use itertools::Itertools;

use super::{ReachWords, choice_of_paths};
use crate::analysis::facts::reach::{Coverage, SlowSquares, Target};
use crate::analysis::obstacles::Obstacle;
use crate::figure::phrases::{
    CaseKind, Tally, all_of, counted_in_words, none_of, number, part_of, simple_share, some_of,
};
use crate::text::prose::grouped;

/// The squares that a lone case's title speaks of. Only their markers have the accent colour.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Headline {
    Missed,
    Delayed,
    Slow,
    Hardest,
}

impl ReachWords<'_> {
    pub(super) fn headline(&self) -> Headline {
        let coverage = &self.coverages[0];
        if coverage.missed() > 0 {
            Headline::Missed
        } else if self.reached_without_wrapping.is_some() {
            Headline::Hardest
        } else if coverage.most_delayed().is_some() {
            Headline::Delayed
        } else if coverage.telling_slow_squares().is_some_and(|slow| slow.is_striking) {
            Headline::Slow
        } else {
            Headline::Hardest
        }
    }

    /// Returns the title and its key phrase.
    pub(super) fn lone_title(&self) -> (String, String) {
        let subject = self.case_names.subject();
        let coverage = &self.coverages[0];
        let is_window = self.case_names.cases[0].board().is_window();
        let is_complete = if is_window { coverage.lattice_index == 1 } else { coverage.missed() == 0 };
        let plain = |outcome: &str| (format!("{subject} {outcome}"), String::new());
        match coverage.depth {
            _ if coverage.squares == 1 && !is_window => plain("has nowhere to go on a board of one square"),
            0 if !is_window => plain(&format!("cannot get away from {}", self.start(0))),
            _ if !is_complete => self.missing_title(),
            0 => plain("reaches every square of the plane"),
            1 if !is_window => {
                (format!("from {}, {subject} reaches every square in one move", self.start(0)), String::new())
            }
            _ => self.complete_title(),
        }
    }

    /// Ranks what is most telling of a knight that gets everywhere: wrapping, blocks, and a slow square near the start.
    fn complete_title(&self) -> (String, String) {
        let subject = self.case_names.subject();
        let coverage = &self.coverages[0];
        let shown = if self.case_names.cases[0].board().is_window() { " shown" } else { "" };
        let within = format!("within {}", counted_in_words(coverage.depth.into(), "move"));
        let everywhere = format!("{subject} reaches every square{shown} {within}");
        if self.reached_without_wrapping.is_some() {
            let cause = "the edges wrap round".to_owned();
            return (format!("{everywhere}, but only because {cause}"), cause);
        }
        if let Some(delays) = coverage.delays.as_ref().filter(|delays| delays.longest > 0) {
            let cost = format!("up to {}", counted_in_words(delays.longest.into(), "extra move"));
            let cause = if self.is_shaped() { "the board’s shape costs" } else { "the blocks cost" };
            return (format!("{everywhere}, though {cause} it {cost}"), cost);
        }
        let Some(slow) = coverage.telling_slow_squares().filter(|slow| slow.is_striking) else {
            let opening = if shown.is_empty() { format!("from {}, ", self.start(0)) } else { String::new() };
            return (
                format!("{opening}{everywhere}"),
                if coverage.farthest.is_empty() { String::new() } else { within },
            );
        };
        let (opening, opening_moves) = match slow.far_corner {
            Some((_, moves)) => {
                (format!("{subject} reaches the far corner in {}", counted_in_words(moves.into(), "move")), moves)
            }
            None => (everywhere, coverage.depth),
        };
        let moves = if slow.moves == opening_moves { "as many".to_owned() } else { number(slow.moves.into()) };
        let surprise = format!("needs {moves} {}", self.errand(slow));
        (format!("{opening}, yet {surprise}"), surprise)
    }

    /// Returns `for a square next door`, or `to go 4 across and 3 up` as the page shows it.
    fn errand(&self, slow: &SlowSquares) -> String {
        let way = self.up_or_down(slow.offset);
        match (slow.offset.dx.abs(), slow.offset.dy.abs()) {
            _ if slow.is_next_door() => "for a square next door".to_owned(),
            (files, 0) => format!("to go {files} squares across"),
            (0, ranks) => format!("to go {ranks} squares {way}"),
            (files, ranks) => format!("to go {files} across and {ranks} {way}"),
        }
    }

    fn missing_title(&self) -> (String, String) {
        /// A title counts the missed squares, in place of the reached ones, if they are at most this many and under a
        /// quarter of the board.
        const MAX_FEW_MISSED: u64 = 12;
        let coverage = &self.coverages[0];
        let Coverage { squares, reached, lattice_index, .. } = *coverage;
        let (missed, is_window) = (coverage.missed(), self.case_names.cases[0].board().is_window());
        let extent = match if is_window { simple_share(1, lattice_index) } else { simple_share(reached, squares) } {
            Some(share) => format!("only {share} of the {}", if is_window { "plane" } else { "board" }),
            None if is_window => format!("only one square in {} of the plane", grouped(lattice_index)),
            None if missed <= MAX_FEW_MISSED && 3 * missed < reached => {
                format!("all but {}", counted_in_words(missed, "square"))
            }
            None if reached < missed => format!("only {}", part_of(reached, squares, "square")),
            None => part_of(reached, squares, "square"),
        };
        let outcome = format!("{} reaches {extent}", self.case_names.subject());
        let cause = match coverage.losses[..] {
            [(obstacle, _)] | [(Obstacle::CommonFactor, _), (obstacle @ Obstacle::Parity, _)] => {
                Some(self.cause(obstacle))
            }
            _ => None,
        };
        with_cause(outcome, cause)
    }

    /// Returns the clause that says how an obstacle stops the only case.
    fn cause(&self, obstacle: Obstacle) -> String {
        match (obstacle, self.case_names.cases[0].knight().common_factor()) {
            (Obstacle::Parity, 1) => format!("it never leaves the {} squares", self.start_colour()),
            (Obstacle::Parity, _) => "it keeps to a diagonal pattern".to_owned(),
            (Obstacle::CommonFactor, factor) => format!("it leaps in multiples of {factor}"),
            (Obstacle::Cramped, _) if self.case_names.cases[0].knight().plain().is_none() => {
                "its leaps are too long for the board".to_owned()
            }
            (Obstacle::Cramped, _) => "its leap is too long for the board".to_owned(),
            (Obstacle::Blocked, _) if self.is_shaped() => "the board’s shape is in the way".to_owned(),
            (Obstacle::Blocked, _) => "the blocks are in the way".to_owned(),
        }
    }

    /// Returns the title and its key phrase.
    pub(super) fn lone_route_title(&self) -> (String, String) {
        let subject = self.case_names.subject();
        let Target { square: target, moves, obstacle, ref detour, .. } = self.targets[0];
        let (from, to) = (self.start(0), self.case_names.square(0, target));
        match (moves.map(|moves| (moves, counted_in_words(moves.into(), "move"))), detour) {
            (None, _) => with_cause(
                format!("{subject} cannot get from {from} to {to}"),
                obstacle.map(|obstacle| self.cause(obstacle)),
            ),
            (Some((0, _)), _) => (format!("{subject} already stands on {to}"), String::new()),
            (Some((_, moves)), Some(detour)) => {
                let cause = if self.is_shaped() { "the board’s shape turns" } else { "the blocks turn" };
                let (direct, cost) = (number(detour.shortcut.leaps() as u64), format!("a detour of {moves}"));
                (format!("{cause} {subject}’s {direct}-move trip from {from} to {to} into {cost}"), cost)
            }
            (Some((1, moves)), None) => (format!("{subject} gets from {from} to {to} in {moves}"), moves),
            (Some((_, moves)), None) => {
                let choice = choice_of_paths(self.bundles[0].count);
                (format!("{subject} needs {moves} to get from {from} to {to}{choice}"), moves)
            }
        }
    }

    pub(super) fn joint_title(&self) -> String {
        let names = self.case_names;
        let are_knights = names.kind() == CaseKind::Knight;
        if are_knights && self.coverages.iter().all(Coverage::is_only_cramped) {
            return format!("{} has the room to reach every square", none_of(self.coverages.len(), "knight"));
        }
        let goal = match names.board() {
            _ if names.cases.iter().any(|case| case.board().is_window()) => "every square shown".to_owned(),
            Some(board) if are_knights && !names.look.is_table() => format!("every square of {board}"),
            _ => "every square".to_owned(),
        };
        self.who_reaches(&self.complete_panels, &goal)
    }

    pub(super) fn joint_route_title(&self) -> String {
        let names: Vec<String> = self
            .targets
            .iter()
            .enumerate()
            .map(|(panel, target)| self.case_names.square(panel, target.square))
            .collect();
        let goal = if names.iter().all_equal() { &names[0] } else { "the target" };
        let arrivals: Vec<usize> = (0..names.len()).filter(|&panel| self.targets[panel].moves.is_some()).collect();
        let fewest = self.targets.iter().filter_map(|target| target.moves).min();
        let quickest = arrivals.iter().filter(|&&panel| self.targets[panel].moves == fewest).exactly_one().ok();
        match (quickest, fewest) {
            (Some(&panel), Some(moves @ 1..)) if arrivals.len() > 1 => {
                format!(
                    "{} is the quickest to {goal}, in {}",
                    self.mention(panel),
                    counted_in_words(moves.into(), "move")
                )
            }
            _ => self.who_reaches(&arrivals, goal),
        }
    }

    /// Returns a title that says how many of the cases reach `goal`. `panels` are those that do.
    fn who_reaches(&self, panels: &[usize], goal: &str) -> String {
        let kind = self.case_names.kind();
        if let (CaseKind::Knight, &[panel]) = (kind, panels) {
            return format!("only {} reaches {goal}", self.mention(panel));
        }
        let (successes, total) = (panels.len(), self.coverages.len());
        // A table shows most knights twice, so the count says that it is of different ones.
        let different = if self.case_names.look.is_table() { "different " } else { "" };
        let only = if 2 * successes <= total { "only " } else { "" };
        let share = match successes {
            0 => none_of(total, kind.noun()),
            _ if successes == total => all_of(total, kind.noun()),
            _ => format!("{only}{}", some_of(successes, total, &format!("{different}{}", kind.noun()))),
        };
        Tally { subject: self.case_names.subject(), kind, successes, total, share }.reaching(goal)
    }
}

/// Returns a title that gives its cause, if it has just one, as its key phrase.
fn with_cause(outcome: String, cause: Option<String>) -> (String, String) {
    match cause {
        Some(cause) => (format!("{outcome}: {cause}"), cause),
        None => (outcome, String::new()),
    }
}
