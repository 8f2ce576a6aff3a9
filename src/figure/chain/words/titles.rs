//! A chain's title and subtitle, and the remark over each panel.

use super::{ChainWords, members, range_of};
use crate::analysis::facts::classes::{ClassFacts, ClassKind};
use crate::analysis::graph::chain::Outside;
use crate::chess::Case;
use crate::figure::phrases::{CaseKind, all_of, counted_in_words, number, part_of, topology_noun};
use crate::text::prose::{capitalised, counted, grouped};

/// Returns whether each class is one region on the page. The sink of a cylinder is not, since it is two bands.
fn has_whole_regions(facts: &ClassFacts<'_>) -> bool {
    let has_split_sink = facts.chain.outside() == Outside::Sink && facts.chain.board().wraps_x();
    facts.classes_on_board() == 1
        && !facts.chain.is_folded()
        && !has_split_sink
        && facts.chain.surface().blocks().is_none()
}

impl ChainWords<'_> {
    pub fn title(&self) -> String {
        capitalised(&self.lone_case().map_or_else(|| self.joint_title(), |(case, facts)| self.lone_title(case, facts)))
    }

    fn lone_title(&self, case: &Case, facts: &ClassFacts<'_>) -> String {
        let piece = self.case_names.subject();
        let surface = topology_noun(case.board());
        let board = case.board();
        let classes = counted_in_words(facts.classes_on_board(), "class");
        if self.outside() == Outside::Rim && facts.has_falls() && !self.is_folded() {
            return self.rim_title(case, facts);
        }
        if facts.count(ClassKind::Joined) == 0 {
            return match (facts.has_falls(), board.wraps_x()) {
                (true, false) => format!("every move takes {piece} off the board"),
                (true, true) => format!("{piece} can reach no other square of the {surface}"),
                (false, _) if case.square_count() == 1 => format!("{piece} is stuck on the only square"),
                (false, _) => format!("{piece} is stuck on every square"),
            };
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

    fn joint_title(&self) -> String {
        let count = self.class_facts.len();
        let kind = self.case_names.kind();
        let these = format!("these {}", counted_in_words(count as u64, kind.noun()));
        let preposition = match kind {
            CaseKind::Knight => "for",
            CaseKind::Board => "on",
            _ => "in",
        };
        if self.is_folded() {
            let states = range_of(self.class_facts.iter().map(|facts| facts.chain.board_states().into()), "state");
            return format!("symmetry folds the squares into {states} {preposition} {these}");
        }
        let unsplit = self.class_facts.iter().filter(|facts| facts.classes_on_board() == 1).count();
        if unsplit == 0 {
            let classes = range_of(self.class_facts.iter().map(|facts| facts.classes_on_board()), "class");
            return format!("the squares split into {classes} {preposition} {these}");
        }
        let noun = kind.noun();
        let which =
            if unsplit == count { all_of(count, noun) } else { format!("{} of {these}", number(unsplit as u64)) };
        format!("the squares form a single class {preposition} {which}")
    }

    /// Returns whether a panel is one of those that the title singles out.
    pub fn stands_out(&self, panel: usize) -> bool {
        let is_unsplit = |facts: &&ClassFacts<'_>| facts.classes_on_board() == 1;
        !self.is_folded() && is_unsplit(&self.class_facts[panel]) && !self.class_facts.iter().all(is_unsplit)
    }

    /// `is_shaded` is false for DOT, which has nodes and no regions.
    pub fn subtitle(&self, is_shaded: bool) -> String {
        let has_edge = self.case_names.cases.iter().any(|case| case.surface().has_outside());
        let manner = match self.outside() {
            _ if !has_edge => "",
            Outside::None => ", never leaving it",
            Outside::Rim if self.lone_case().is_none() => ", free to fall onto a rim of squares",
            _ => ", free to fall off",
        };
        let place = if self.case_names.boards_vary { " on each board".to_owned() } else { self.case_names.on_board() };
        let walk = format!("{} moves at random{place}{manner}", self.case_names.subject_with_leaps());
        let chain = self.lone_case().map_or(String::new(), |(_, facts)| {
            let [states, classes] = [facts.classes.states(), facts.classes.count()].map(|count| count as u64);
            format!(": a Markov chain of {} in {}", counted(states, "state"), counted(classes, "class"))
        });
        let class = if self.is_condensed {
            "Each node is a whole class, whose states can all reach one another."
        } else if is_shaded && self.class_facts.iter().all(|facts| has_whole_regions(facts)) {
            "Each shaded region is a class, whose states can all reach one another."
        } else {
            "Within a class, every state can reach every other."
        };
        format!("{}{chain}. {class}", capitalised(&walk))
    }

    /// A lone panel gets no remark, because its counts are in the subtitle.
    pub fn remark(&self, panel: usize) -> String {
        let facts = self.class_facts[panel];
        let on_board = counted(facts.classes_on_board(), "class");
        match facts.classes.count() as u64 - facts.classes_on_board() {
            _ if self.lone_case().is_some() => String::new(),
            0 if self.is_folded() => format!("{}, {on_board}", members(facts, facts.classes.states())),
            0 => on_board,
            outside => format!("{on_board} on the board, {} off it", grouped(outside)),
        }
    }
}
