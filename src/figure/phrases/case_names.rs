//! Words for a set of cases: what they share goes in the heading, and what varies names each one.

use std::collections::HashSet;

use super::{board_noun, piece_noun, short_board_noun};
use crate::chess::{Case, Naming, Square};
use crate::figure::style::ResolvedLook;
use crate::text::prose::capitalised;

/// What is enough to tell each case from the others.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum CaseKind {
    Knight,
    Board,
    Start,
    Mixed,
}

impl CaseKind {
    pub fn noun(self) -> &'static str {
        match self {
            Self::Knight => "knight",
            Self::Board => "board",
            Self::Start => "start",
            Self::Mixed => "case",
        }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct CaseNames<'a> {
    pub look: &'a ResolvedLook,
    pub cases: &'a [Case],
    pub knights_vary: bool,
    pub boards_vary: bool,
    /// This is false for a figure that does not depend on the start.
    pub starts_vary: bool,
    uses_start: bool,
    /// One knight has several windows on the plane, and starts on the same square or at the centre of each.
    windows_vary: bool,
}

impl<'a> CaseNames<'a> {
    pub fn new(look: &'a ResolvedLook, cases: &'a [Case], uses_start: bool) -> Self {
        let first = &cases[0];
        let has_other_start = |case: &Case| case.start_on_plane() != first.start_on_plane();
        let (mut starts, mut centred) = (HashSet::new(), HashSet::new());
        let windows_vary = cases.iter().filter(|case| case.board().is_window()).any(|case| {
            !starts.insert((case.knight(), case.start_on_plane()))
                || (case.start() == case.board().centre() && !centred.insert(case.knight()))
        });
        // Windows that have grown round different starts are still on one plane.
        let is_same_plane = |case: &Case| {
            !windows_vary && case.board().is_window() && first.board().is_window() && has_other_start(case)
        };
        Self {
            look,
            cases,
            knights_vary: cases.iter().any(|case| case.knight() != first.knight()),
            boards_vary: cases.iter().any(|case| case.surface() != first.surface() && !is_same_plane(case)),
            starts_vary: uses_start && cases.iter().any(has_other_start),
            uses_start,
            windows_vary,
        }
    }

    pub fn kind(&self) -> CaseKind {
        let knights: HashSet<_> = self.cases.iter().map(Case::knight).collect();
        let board_count = || self.cases.iter().map(Case::surface).collect::<HashSet<_>>().len();
        match (self.knights_vary, self.boards_vary, self.starts_vary) {
            _ if knights.len() == self.cases.len() => CaseKind::Knight,
            (false, true, _) if board_count() == self.cases.len() => CaseKind::Board,
            (false, false, true) => CaseKind::Start,
            _ => CaseKind::Mixed,
        }
    }

    /// Returns `the camel`, or `each knight` if the knights vary.
    pub fn subject(&self) -> String {
        if self.knights_vary { "each knight".to_owned() } else { format!("the {}", piece_noun(self.cases[0].knight())) }
    }

    /// Returns `the (3,1) camel`, or `each knight` if the knights vary.
    pub fn subject_with_leaps(&self) -> String {
        if self.knights_vary { self.subject() } else { format!("the {}", self.cases[0].knight().in_words()) }
    }

    /// Returns `the 8×8 board`, unless the boards vary.
    pub fn board(&self) -> Option<String> {
        (!self.boards_vary).then(|| format!("the {}", board_noun(&self.cases[0])))
    }

    /// Returns ` on the 8×8 board`, with its space, or nothing if the boards vary.
    pub fn on_board(&self) -> String {
        self.board().map(|board| format!(" on {board}")).unwrap_or_default()
    }

    /// Returns ` from a1`, with its space, or nothing if the starts vary or do not matter.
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

    pub fn naming(&self, panel: usize) -> Naming {
        self.look.naming(&self.cases[panel])
    }

    pub fn square(&self, panel: usize, square: Square) -> String {
        self.naming(panel).square(square)
    }

    /// Returns `11×11 window`, where `endless plane` would not tell the case from another.
    fn window(&self, case: &Case) -> Option<String> {
        let board = case.board();
        (self.windows_vary && board.is_window()).then(|| format!("{}×{} window", board.width(), board.height()))
    }

    /// Names a case's panel or curve by what varies, as in `(3,1) camel on 9×9 from a1`.
    pub fn caption(&self, case: &Case) -> String {
        let mut parts = Vec::new();
        if self.knights_vary {
            // A table's headings give the leap.
            parts.push(if self.look.is_table() { piece_noun(case.knight()) } else { case.knight().in_words() });
        }
        if self.boards_vary {
            let noun = if self.knights_vary { short_board_noun } else { board_noun };
            let board = self.window(case).unwrap_or_else(|| noun(case));
            parts.push(if self.knights_vary { format!("on {board}") } else { board });
        }
        if self.starts_vary {
            parts.push(format!("from {}", self.start(case)));
        }
        capitalised(&parts.join(" "))
    }

    /// Names a case inside a sentence, as in `the camel on the 9×9 board from a1`.
    ///
    /// Among other knights, `the knight` would not say which, so the knight of chess is given with its leap.
    pub fn mention(&self, case: &Case) -> String {
        self.mention_with(case, &case.knight().in_words())
    }

    /// Names a case as [`Self::mention`] does, but calls the knight of chess `chess_knight` among other knights.
    pub fn mention_with(&self, case: &Case, chess_knight: &str) -> String {
        let is_ambiguous = self.knights_vary && case.knight().shown_name() == Some("knight");
        let piece = if is_ambiguous { chess_knight.to_owned() } else { piece_noun(case.knight()) };
        let mut words = format!("the {piece}");
        if self.boards_vary && self.kind() != CaseKind::Knight {
            words += &format!(" on the {}", self.window(case).unwrap_or_else(|| board_noun(case)));
        }
        if self.starts_vary && self.kind() != CaseKind::Knight {
            words += &format!(" from {}", self.start(case));
        }
        words
    }
}
