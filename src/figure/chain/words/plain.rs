//! The headings and key of a picture, which are for a general reader and call a class a group.

use super::{ChainWords, KeyItem, range_of};
use crate::analysis::facts::classes::{ClassFacts, ClassKind, SplitCause};
use crate::analysis::facts::groups::{Journey, link_count};
use crate::analysis::graph::chain::Outside;
use crate::analysis::graph::lattice::Lattice;
use crate::chess::Case;
use crate::figure::layout::Headings;
use crate::figure::phrases::{
    CaseKind, Whereabouts, all_of, counted_in_words, noun_for, number, part_of, topology_noun,
};
use crate::text::prose::{capitalised, counted, grouped};

/// A title, and the part of it that has the accent colour.
type Title = (String, String);

fn ending_in(opening: &str, key_phrase: String) -> Title {
    (format!("{opening} {key_phrase}"), key_phrase)
}

impl ChainWords<'_> {
    /// Returns a picture's headings without their notes. `journey` is the longest on a board that is one group.
    pub fn headings(&self, journey: Option<&Journey>) -> Headings {
        let (title, key_phrase) = match self.lone_case() {
            None => (self.joint_title(), String::new()),
            Some((case, facts)) if facts.count(ClassKind::Joined) == 0 => {
                (self.stuck_title(case, facts), String::new())
            }
            Some((case, facts)) if self.is_folded() => (self.folded_title(case, facts), String::new()),
            Some((case, facts)) if facts.has_falls() => self.falling_title(case, facts),
            Some((case, facts)) if facts.count(ClassKind::Joined) == 1 => self.one_group_title(case, facts, journey),
            Some((case, facts)) => self.split_title(case, facts),
        };
        let (title, subtitle) = (capitalised(&title), self.plain_subtitle());
        Headings { title, key_phrase, subtitle, details: self.details(), ..Headings::default() }
    }

    fn one_group_title(&self, case: &Case, facts: &ClassFacts<'_>, journey: Option<&Journey>) -> Title {
        let (piece, surface) = (self.case_names.subject(), topology_noun(case.board()));
        let (lone, squares) = (facts.lone_count(), case.square_count() as u64);
        let anywhere = "get from any square to any other";
        if let Some(few) = &facts.lone_squares {
            let place = Whereabouts::of(few, case.board(), &self.case_names.look.naming(case)).noun();
            ending_in(&format!("{piece} can roam the whole {surface}"), format!("except {place}"))
        } else if lone > 0 {
            (format!("{piece} can move on only {}", part_of(squares - lone, squares, "square")), String::new())
        } else if case.board().wraps_x() && Lattice::of(case.knight()).index() > 1 {
            (format!("only the joined edges let {piece} {anywhere}"), String::new())
        } else if let Some(journey) = journey {
            let moves = counted_in_words(journey.leaps.len() as u64, "move");
            ending_in(&format!("{piece} can {anywhere} in"), format!("at most {moves}"))
        } else {
            (format!("{piece} can {anywhere}"), String::new())
        }
    }

    fn split_title(&self, case: &Case, facts: &ClassFacts<'_>) -> Title {
        let (piece, surface) = (self.case_names.subject(), topology_noun(case.board()));
        let (count, lone) = (facts.count(ClassKind::Joined), facts.lone_count());
        let opening = match self.cause() {
            Some(SplitCause::KeepsColour) if count + lone == 2 => {
                format!("{piece} never changes colour, so its {surface} splits into")
            }
            Some(SplitCause::CommonFactor(factor)) if count + lone == u64::from(factor).pow(2) => {
                format!("{piece} leaps in multiples of {factor}, so its {surface} splits into")
            }
            Some(SplitCause::Cramped) => format!("the board is so cramped for {piece} that it splits into"),
            _ => format!("{piece}’s moves split the {surface} into"),
        };
        let (title, groups) = ending_in(&opening, counted_in_words(count, "separate group"));
        (if lone == 0 { title } else { format!("{title} and {}", counted_in_words(lone, "lone square")) }, groups)
    }

    fn falling_title(&self, case: &Case, facts: &ClassFacts<'_>) -> Title {
        let (piece, surface) = (self.case_names.subject(), topology_noun(case.board()));
        let groups = match (facts.count(ClassKind::Joined), facts.lone_count()) {
            (count, 0) => format!("one of {} of squares", counted_in_words(count, "group")),
            (1, _) => "one group or to a lone square".to_owned(),
            (count, _) => format!("one of {} or to a lone square", counted_in_words(count, "group")),
        };
        if facts.has_closed_class {
            return (format!("{piece} keeps to {groups}, and only some have a way out"), String::new());
        }
        let opening = match facts.count(ClassKind::Joined) {
            1 if facts.lone_count() == 0 => format!("{piece} can roam the whole {surface}, but in the end it"),
            1 => format!("wherever {piece} starts, in the end it"),
            _ => format!("{piece} keeps to {groups} until it"),
        };
        let fall = match (self.outside(), facts.count(ClassKind::Exit)) {
            (Outside::Sink, _) | (_, 1) => "falls off".to_owned(),
            (_, exits) => format!("falls onto one of {}", counted_in_words(exits, "square")),
        };
        ending_in(&opening, fall)
    }

    fn folded_title(&self, case: &Case, facts: &ClassFacts<'_>) -> String {
        let squares = format!("{}’s {}", self.case_names.subject(), counted(case.square_count() as u64, "square"));
        match u64::from(facts.chain.board_states()) {
            kinds if kinds == case.square_count() as u64 => format!("no symmetry merges any of {squares}"),
            1 => format!("by symmetry, {squares} are all alike"),
            kinds => format!("by symmetry, {squares} are of just {} kinds", number(kinds)),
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
            let kinds = range_of(self.class_facts.iter().map(|facts| facts.chain.board_states().into()), "kind");
            return format!("by symmetry, the squares are of {kinds} {preposition} {these}");
        }
        let unsplit = self.class_facts.iter().filter(|facts| facts.classes_on_board() == 1).count();
        if unsplit == 0 {
            let groups = range_of(self.class_facts.iter().map(|facts| facts.classes_on_board()), "group");
            let has_lone = self.class_facts.iter().any(|facts| facts.lone_count() > 0);
            let or_lone = if has_lone { " or lone squares" } else { "" };
            return format!("the squares split into {groups}{or_lone} {preposition} {these}");
        }
        let noun = kind.noun();
        let which =
            if unsplit == count { all_of(count, noun) } else { format!("{} of {these}", number(unsplit as u64)) };
        format!("the squares form a single group {preposition} {which}")
    }

    fn plain_subtitle(&self) -> String {
        let walk = capitalised(&self.walk());
        let has_falls = self.class_facts.iter().any(|facts| facts.has_falls());
        let meaning = match self.lone_case() {
            _ if self.is_condensed => "Each dot stands for a whole group of squares that lead to one another.",
            Some((_, facts)) if self.is_folded() || facts.count(ClassKind::Joined) == 0 => return format!("{walk}."),
            Some((_, facts)) if facts.count(ClassKind::Joined) == 1 && has_falls => "There is no way back from a fall.",
            Some((_, facts)) if facts.classes_on_board() == 1 => {
                "All the squares form one group, or communicating class."
            }
            Some((_, facts)) if facts.count(ClassKind::Joined) == 1 => {
                "The squares where it can move form one group, or communicating class."
            }
            _ => "It can go anywhere within a group (a communicating class), but never to another.",
        };
        format!("{walk}. {meaning}")
    }

    /// Returns whether a panel is one of those that the title singles out.
    pub fn stands_out(&self, panel: usize) -> bool {
        let is_unsplit = |facts: &&ClassFacts<'_>| facts.classes_on_board() == 1;
        !self.is_folded() && is_unsplit(&self.class_facts[panel]) && !self.class_facts.iter().all(is_unsplit)
    }

    /// A lone panel gets no remark, because its counts are in the title.
    pub fn remark(&self, panel: usize) -> String {
        let facts = self.class_facts[panel];
        let groups = match (facts.count(ClassKind::Joined), facts.lone_count()) {
            (_, 0) | (0, 1) => counted(facts.classes_on_board(), "group"),
            (0, _) => "no groups".to_owned(),
            (joined, lone) => format!("{}, {} alone", counted(joined, "group"), grouped(lone)),
        };
        match facts.count(ClassKind::Exit) {
            _ if self.lone_case().is_some() => String::new(),
            _ if self.is_folded() => format!("{}, {groups}", counted(facts.chain.board_states().into(), "kind")),
            exits if exits > 0 && self.outside() != Outside::Sink => {
                format!("{groups}, {} to fall on", counted(exits, "square"))
            }
            _ => groups,
        }
    }

    /// Names one of a board's two groups, of which the first is no smaller.
    pub fn one_of_two(&self, groups: [u32; 2], rank: usize) -> String {
        let facts = self.class_facts[0];
        let [first, second] = groups.map(|group| facts.classes.class(group));
        let names = match (self.cause(), first.squares().next()) {
            (Some(SplitCause::KeepsColour), Some(square)) if facts.classes_on_board() == 2 => {
                let colours = ["The dark squares", "The light squares"];
                if square.parity() == 0 { colours } else { [colours[1], colours[0]] }
            }
            _ if first.size() == second.size() => ["One group", "The other group"],
            _ => ["The larger group", "The smaller group"],
        };
        names[rank].to_owned()
    }

    pub fn squares_and_moves(&self, group: u32) -> String {
        let facts = self.class_facts[0];
        let squares = counted(facts.classes.class(group).size() as u64, "square");
        format!("{squares}, {}", counted(link_count(facts, group), "move"))
    }

    /// Returns a line of the key for each kind of class that is drawn. Only a lone panel gets counts.
    pub fn plain_key(&self) -> Vec<KeyItem> {
        let is_sink = self.outside() == Outside::Sink;
        let item = |kind: ClassKind| {
            let max_count = self.class_facts.iter().map(|facts| facts.count(kind)).max().filter(|&count| count > 0)?;
            let squares = noun_for(max_count, "square");
            let label = match kind {
                ClassKind::Joined => format!("{} of squares that moves join", noun_for(max_count, "group")),
                ClassKind::Stuck => format!("{squares} with no way out"),
                ClassKind::Isolated => format!("{squares} left only by a fall"),
                ClassKind::Exit if is_sink => "off the board, where a walk ends".to_owned(),
                ClassKind::Exit => format!("{squares} where a walk ends"),
                // A board without an edge has no margin in which to draw the sink.
                ClassKind::Unreached if is_sink => return None,
                ClassKind::Unreached => format!("{squares} where no move lands"),
            };
            let is_counted = self.lone_case().is_some() && !self.is_folded() && !(is_sink && kind == ClassKind::Exit);
            let count = is_counted.then(|| grouped(max_count));
            Some(KeyItem { kind, class: None, count, label, detail: String::new() })
        };
        ClassKind::ALL.into_iter().filter_map(item).collect()
    }
}
