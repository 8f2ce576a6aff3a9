//! The title of a reachability grid, for one case or several, with or without a target.

use super::{ReachWords, choice_of_paths};
use crate::analysis::facts::reach::{Coverage, Target};
use crate::figure::phrases::{
    CaseKind, Tally, all_of, counted_in_words, none_of, part_of, simple_share, sole, some_of,
};
use crate::text::prose::grouped;

impl ReachWords<'_> {
    pub(super) fn lone_title(&self) -> String {
        /// A title counts the missed squares, in place of the reached ones, if there are at most this many.
        const MAX_FEW_MISSED: u64 = 12;
        let subject = self.case_names.subject();
        let coverage = &self.coverages[0];
        let Coverage { squares, reached, depth, .. } = *coverage;
        if self.case_names.cases[0].board().is_window() {
            return self.plane_title();
        }
        let outcome = match coverage.missed() {
            _ if squares == 1 => "has nowhere to go on a board of one square".to_owned(),
            _ if reached == 1 => format!("cannot get away from {}", self.start(0)),
            0 if depth == 1 => "reaches every square in one move".to_owned(),
            0 => format!("reaches every square within {}", counted_in_words(depth.into(), "move")),
            missed => match simple_share(reached, squares) {
                Some(share) => format!("reaches only {share} of the board"),
                None if missed <= MAX_FEW_MISSED && missed < reached => {
                    format!("reaches all but {}", counted_in_words(missed, "square"))
                }
                None if reached < missed => format!("reaches only {}", part_of(reached, squares, "square")),
                None => format!("reaches {}", part_of(reached, squares, "square")),
            },
        };
        if coverage.missed() == 0 && squares > 1 {
            return format!("from {}, {subject} {outcome}", self.start(0));
        }
        format!("{subject} {outcome}")
    }

    fn plane_title(&self) -> String {
        let subject = self.case_names.subject();
        let coverage = &self.coverages[0];
        let one_in = coverage.lattice_index;
        match simple_share(1, one_in) {
            Some(share) => format!("{subject} reaches only {share} of the plane"),
            None if one_in > 1 => format!("{subject} reaches only one square in {} of the plane", grouped(one_in)),
            None if coverage.depth == 0 => format!("{subject} reaches every square of the plane"),
            None => format!(
                "{subject} reaches every square shown within {}",
                counted_in_words(coverage.depth.into(), "move")
            ),
        }
    }

    pub(super) fn lone_route_title(&self) -> String {
        let subject = self.case_names.subject();
        let Target { square: target, moves, .. } = self.targets[0];
        let (from, to) = (self.start(0), self.case_names.square(0, target));
        match moves {
            None => format!("{subject} cannot get from {from} to {to}"),
            Some(0) => format!("{subject} already stands on {to}"),
            Some(moves) => {
                let (moves, choice) = (counted_in_words(moves.into(), "move"), choice_of_paths(self.bundles[0].count));
                format!("{subject} needs {moves} to get from {from} to {to}{choice}")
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
        let goal = if names.iter().all(|name| *name == names[0]) { &names[0] } else { "the target" };
        let arrivals: Vec<usize> = (0..names.len()).filter(|&panel| self.targets[panel].moves.is_some()).collect();
        let fewest = self.targets.iter().filter_map(|target| target.moves).min();
        let quickest = sole(arrivals.iter().filter(|&&panel| self.targets[panel].moves == fewest));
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
        Tally { subject: self.case_names.subject(), kind, successes, share }.reaching(goal)
    }
}
