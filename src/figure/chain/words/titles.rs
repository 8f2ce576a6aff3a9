//! A chain's title and subtitle in DOT. Pictures borrow `stuck_title` and `walk`.

use super::ChainWords;
use crate::analysis::facts::classes::{ClassFacts, ClassKind};
use crate::analysis::graph::chain::Outside;
use crate::chess::Case;
use crate::figure::phrases::{counted_in_words, number, part_of, topology_noun};
use crate::text::prose::{capitalised, counted, grouped};

impl ChainWords<'_> {
    /// Returns the title without its capital.
    pub fn title(&self, case: &Case, facts: &ClassFacts<'_>) -> String {
        let piece = self.case_names.subject();
        let surface = topology_noun(case.board());
        let classes = counted_in_words(facts.classes_on_board(), "class");
        if self.outside() == Outside::Rim && facts.has_falls() && !self.is_folded() {
            return self.rim_title(case, facts);
        }
        if facts.count(ClassKind::Joined) == 0 {
            return self.stuck_title(case, facts);
        }
        if self.is_folded() {
            let states = counted_in_words(facts.chain.board_states().into(), "state");
            let squares = counted(case.square_count() as u64, "square");
            if facts.chain.board_states() as usize == case.square_count() {
                return format!("no symmetry merges any of {piece}’s {squares}");
            }
            let rim_states = facts.classes.states() as u64 - u64::from(facts.chain.board_states());
            let has_rim = self.outside() == Outside::Rim && rim_states > 0;
            let rim = if has_rim { format!(", and its rim into {}", number(rim_states)) } else { String::new() };
            return format!("symmetry folds {piece}’s {squares} into {states}{rim}");
        }
        match (facts.classes_on_board(), facts.count(ClassKind::Exit)) {
            (1, 0) => format!("{piece} can get from any square to any other"),
            (_, 0) => format!("{piece}’s moves split the {surface} into {classes}"),
            (1, 1) => format!("{piece} can roam the whole {surface}, but a fall is final"),
            (1, exits) => format!("{piece} can roam the whole {surface}, but its {} exits are one-way", number(exits)),
            _ if facts.has_closed_class => {
                format!("{piece} keeps to one of {classes}, and only some have a way out")
            }
            _ => format!("{piece} keeps to one of {classes} until it falls off"),
        }
    }

    /// Returns the title for a board on which no move joins two squares.
    pub(super) fn stuck_title(&self, case: &Case, facts: &ClassFacts<'_>) -> String {
        let piece = self.case_names.subject();
        match (facts.has_falls(), case.board().wraps_x()) {
            (true, false) => format!("every move takes {piece} off the board"),
            (true, true) => format!("{piece} can reach no other square of the {}", topology_noun(case.board())),
            (false, _) if case.square_count() == 1 => format!("{piece} is stuck on the only square"),
            (false, _) => format!("{piece} is stuck on every square"),
        }
    }

    /// The title for a rim says how many of its squares a fall can land on.
    fn rim_title(&self, case: &Case, facts: &ClassFacts<'_>) -> String {
        let piece = self.case_names.subject();
        let surface = topology_noun(case.board());
        let exits = facts.count(ClassKind::Exit);
        let rim = exits + facts.count(ClassKind::Unreached);
        let squares = match rim {
            1 => "the one square".to_owned(),
            _ if exits == rim => format!("any of the {} squares", grouped(rim)),
            _ => part_of(exits, rim, "square"),
        };
        let preposition = if case.has_blocks() { "outside" } else { "round" };
        if facts.count(ClassKind::Joined) == 0 && !case.board().wraps_x() {
            format!("every move takes {piece} off the board, onto {squares} {preposition} it")
        } else if facts.classes_on_board() == 1 {
            format!("{piece} can fall onto {squares} {preposition} the {surface}")
        } else {
            let classes = counted_in_words(facts.classes_on_board(), "class");
            format!("from its {classes}, {piece} can fall onto {squares} {preposition} the {surface}")
        }
    }

    /// Returns the clause that opens a subtitle, which says who moves where, and whether it may fall.
    pub(super) fn walk(&self) -> String {
        let has_edge = self.case_names.cases.iter().any(|case| case.surface().has_outside());
        let manner = match self.outside() {
            _ if !has_edge => "",
            Outside::None => ", never leaving it",
            Outside::Rim if self.lone_case().is_none() => ", free to fall onto a rim of squares",
            _ => ", free to fall off",
        };
        let place = if self.case_names.boards_vary { " on each board".to_owned() } else { self.case_names.on_board() };
        format!("{} moves at random{place}{manner}", self.case_names.subject_with_leaps())
    }

    pub fn subtitle(&self, facts: &ClassFacts<'_>) -> String {
        let [states, classes] = [facts.classes.states(), facts.classes.count()].map(|count| count as u64);
        let chain = format!("a Markov chain of {} in {}", counted(states, "state"), counted(classes, "class"));
        let class = if self.is_condensed {
            "Each node is a whole class, whose states can all reach one another."
        } else {
            "Within a class, every state can reach every other."
        };
        format!("{}: {chain}. {class}", capitalised(&self.walk()))
    }
}
