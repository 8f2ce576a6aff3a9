//! The title of a reachability grid, for one case or several, with or without a target.

use super::ReachWords;
use crate::analysis::facts::reach::{Coverage, Target};

use crate::figure::phrases::{all_of, board_noun, none_of, number, number_of, simple_share};
use crate::text::prose::grouped;

impl ReachWords<'_> {
    pub(super) fn lone_title(&self) -> String {
        const FEW_MISSED: u64 = 12;
        let subject = self.case_names.subject();
        let coverage = &self.coverages[0];
        let Coverage { squares, reached, depth, .. } = *coverage;
        if self.case_names.cases[0].board().is_window() {
            return self.plane_title();
        }
        let finding = match coverage.missed() {
            _ if squares == 1 => "has nowhere to go on a board of one square".to_owned(),
            _ if reached == 1 => format!("cannot get away from {}", self.name(0, self.case_names.cases[0].start())),
            0 if depth == 1 => "reaches every square in one move".to_owned(),
            0 => format!("reaches every square within {}", number_of(depth.into(), "move")),
            missed => match simple_share(reached, squares) {
                Some(share) => format!("reaches only {share} of the board"),
                None if missed <= FEW_MISSED && missed < reached => {
                    format!("reaches all but {}", number_of(missed, "square"))
                }
                None if reached < missed => {
                    format!("reaches only {} of the {} squares", grouped(reached), grouped(squares))
                }
                None => format!("reaches {} of the {} squares", grouped(reached), grouped(squares)),
            },
        };
        if coverage.missed() == 0 && squares > 1 {
            return format!("from {}, {subject} {finding}", self.name(0, self.case_names.cases[0].start()));
        }
        format!("{subject} {finding}")
    }

    fn plane_title(&self) -> String {
        let subject = self.case_names.subject();
        let coverage = &self.coverages[0];
        let cosets = coverage.lattice_index;
        match simple_share(1, cosets) {
            Some(share) => format!("{subject} reaches only {share} of the plane"),
            None if cosets > 1 => format!("{subject} reaches only one square in {} of the plane", grouped(cosets)),
            None if coverage.depth == 0 => format!("{subject} reaches every square of the plane"),
            None => format!("{subject} reaches every square shown within {}", number_of(coverage.depth.into(), "move")),
        }
    }

    pub(super) fn lone_route_title(&self) -> String {
        let subject = self.case_names.subject();
        let Target { square: target, moves, .. } = self.targets[0];
        let (from, to) = (self.name(0, self.case_names.cases[0].start()), self.name(0, target));
        match moves {
            None => format!("{subject} cannot get from {from} to {to}"),
            Some(0) => format!("{subject} already stands on {to}"),
            Some(moves) => format!("{subject} needs {} to get from {from} to {to}", number_of(moves.into(), "move")),
        }
    }

    pub(super) fn joint_title(&self) -> String {
        let case_names = self.case_names;

        let complete = self.complete();
        let goal = match case_names.plural() {
            _ if case_names.cases.iter().any(|case| case.board().is_window()) => "every square shown".to_owned(),
            "knights" if !case_names.boards_vary && !case_names.look.is_table() => {
                format!("every square of the {}", board_noun(&case_names.cases[0]))
            }
            _ => "every square".to_owned(),
        };
        if case_names.plural() == "knights" && self.coverages.iter().all(Coverage::is_only_cramped) {
            return self.who_reaches(&complete, "every square").replace(" reaches ", " has the room to reach ");
        }
        self.who_reaches(&complete, &goal)
    }

    pub(super) fn joint_route_title(&self) -> String {
        let names: Vec<String> =
            self.targets.iter().enumerate().map(|(panel, target)| self.name(panel, target.square)).collect();
        let goal = if names.iter().all(|name| *name == names[0]) { &names[0] } else { "the target" };
        let arrivals: Vec<usize> = (0..names.len()).filter(|&panel| self.targets[panel].moves.is_some()).collect();
        let fewest = self.targets.iter().filter_map(|target| target.moves).min();
        let quickest: Vec<usize> =
            arrivals.iter().copied().filter(|&panel| self.targets[panel].moves == fewest).collect();
        match (&quickest[..], fewest) {
            (&[panel], Some(moves @ 1..)) if arrivals.len() > 1 => {
                format!("{} is the quickest to {goal}, in {}", self.mention(panel), number_of(moves.into(), "move"))
            }
            _ => self.who_reaches(&arrivals, goal),
        }
    }

    /// A sentence that says how many of the cases reach `goal`.
    fn who_reaches(&self, successes: &[usize], goal: &str) -> String {
        let case_names = self.case_names;
        let all = self.coverages.len();
        let plural = case_names.plural();
        let some = successes.len();
        // A table shows most of them twice.
        let different = if case_names.look.is_table() { "different " } else { "" };
        let only = if 2 * some <= all { "only " } else { "" };
        let share = match some {
            0 => none_of(all, plural),
            _ if some == all => all_of(all, plural),
            _ => format!("{only}{} of the {} {different}{plural}", number(some as u64), number(all as u64)),
        };
        match (plural, successes) {
            ("knights", &[panel]) => format!("only {} reaches {goal}", self.mention(panel)),
            ("knights", []) => format!("{share} reaches {goal}"),
            ("knights", _) => format!("{share} reach {goal}"),
            ("boards", _) => format!("{} reaches {goal} on {share}", case_names.subject()),
            ("starts", _) => format!("{} reaches {goal} from {share}", case_names.subject()),
            _ => format!("{goal} is reached in {share}"),
        }
    }
}
