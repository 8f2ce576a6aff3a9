//! Words for a set of cases: what they share goes in the heading, and what varies names each one.

use std::collections::HashSet;

use super::{board_noun, piece};
use crate::chess::{Case, Knight};
use crate::figure::style::resolved_look::ResolvedLook;
use crate::text::prose::capitalised;

#[derive(Clone, Copy)]
pub(crate) struct CaseNames<'a> {
    pub look: &'a ResolvedLook,
    pub cases: &'a [Case],
    pub knights_vary: bool,
    pub boards_vary: bool,
    /// False for a figure that does not depend on the start.
    pub starts_vary: bool,
    uses_start: bool,
}

impl<'a> CaseNames<'a> {
    pub fn new(look: &'a ResolvedLook, cases: &'a [Case], uses_start: bool) -> Self {
        let first = &cases[0];
        Self {
            look,
            cases,
            knights_vary: cases.iter().any(|case| case.knight() != first.knight()),
            boards_vary: cases.iter().any(|case| case.surface() != first.surface()),
            starts_vary: uses_start && cases.iter().any(|case| case.start() != first.start()),
            uses_start,
        }
    }

    /// What the cases are, as a plural: `knights`, `boards`, `starts` or `cases`.
    pub fn plural(&self) -> &'static str {
        let knights: HashSet<&Knight> = self.cases.iter().map(Case::knight).collect();
        match (self.knights_vary, self.boards_vary, self.starts_vary) {
            _ if knights.len() == self.cases.len() => "knights",
            (false, true, _)
                if self.cases.iter().map(Case::surface).collect::<HashSet<_>>().len() == self.cases.len() =>
            {
                "boards"
            }
            (false, false, true) => "starts",
            _ => "cases",
        }
    }

    /// `the camel`, or `each knight` if they vary.
    pub fn subject(&self) -> String {
        if self.knights_vary { "each knight".to_owned() } else { format!("the {}", piece(self.cases[0].knight())) }
    }

    /// The same with its leaps: `the (3,1) camel`.
    pub fn subject_with_leaps(&self) -> String {
        if self.knights_vary { self.subject() } else { format!("the {}", self.cases[0].knight().in_words()) }
    }

    /// ` on the 8×8 board`, with its space; nothing, if boards vary.
    pub fn on_board(&self) -> String {
        if self.boards_vary { String::new() } else { format!(" on the {}", board_noun(&self.cases[0])) }
    }

    /// ` from a1`, with its space; nothing, if starts vary or do not matter.
    pub fn at_start(&self) -> String {
        if self.starts_vary || !self.uses_start {
            String::new()
        } else {
            format!(" from {}", self.start(&self.cases[0]))
        }
    }

    pub fn start(&self, case: &Case) -> String {
        self.look.start_name(case, self.starts_vary)
    }

    /// What tells a case from the others, for its panel or curve: `(3,1) camel on 9×9 from a1`.
    pub fn caption(&self, case: &Case) -> String {
        let knight = case.knight();
        let mut parts = Vec::new();
        if self.knights_vary {
            parts.push(knight.in_words());
        }
        if self.boards_vary {
            let board = board_noun(case);
            parts.push(if self.knights_vary { format!("on {}", board.trim_end_matches(" board")) } else { board });
        }
        if self.starts_vary {
            parts.push(format!("from {}", self.start(case)));
        }
        capitalised(&parts.join(" "))
    }

    /// A mention that stands out from the other cases', where `the knight` would not say which.
    pub fn among_others(&self, case: &Case) -> String {
        let mention = self.mention(case);
        if self.knights_vary && case.knight().name() == Some("knight") {
            return mention.replacen("knight", &case.knight().in_words(), 1);
        }
        mention
    }

    /// A caption's words inside a sentence: `the camel on 9×9 from a1`.
    pub fn mention(&self, case: &Case) -> String {
        let mut words = format!("the {}", piece(case.knight()));
        if self.boards_vary && self.plural() != "knights" {
            words += &format!(" on the {}", board_noun(case));
        }
        if self.starts_vary && self.plural() != "knights" {
            words += &format!(" from {}", self.start(case));
        }
        words
    }
}
