//! The words of the figure of a knight's leaps.

use crate::analysis::facts::moves::count_moves_from;
use crate::analysis::facts::squares::Squares;
use crate::analysis::leaps::Target;
use crate::chess::{Case, Move, Square};
use crate::figure::phrases::{
    CaseKind, CaseNames, Whereabouts, all_of, counted_in_words, min_and_max, number, piece_noun, plural,
};
use crate::figure::style::ResolvedLook;
use crate::text::prose::{capitalised, counted, grouped, listed};

pub(crate) struct LeapWords<'a> {
    pub case_names: CaseNames<'a>,
    pub targets: &'a [Vec<Target>],
    /// Each board is just large enough for its knight, and so is not worth naming.
    is_fitted: bool,
    is_together: bool,
}

/// Returns whether the board is just large enough for the knight in its centre.
pub(crate) fn is_fitted(case: &Case) -> bool {
    let board = case.board();
    let side = 2 * case.knight().longest_leap() + 1;
    let is_plain = case.surface().whole().is_some() && !board.wraps_x();
    is_plain && (board.width(), board.height()) == (side, side) && case.start() == board.centre()
}

pub(crate) fn leap_in_words((a, b): (u32, u32)) -> String {
    let squares = counted_in_words(a.into(), "square");
    match b {
        0 => format!("{squares} in a straight line"),
        _ if a == b => format!("{squares} diagonally"),
        _ => format!("{squares} one way and {} the other", number(b.into())),
    }
}

/// The note names no square, since the axes may be hidden.
pub(crate) fn legs_in_words(step: Move) -> String {
    let files = counted_in_words(step.dx.unsigned_abs(), "file");
    let ranks = counted_in_words(step.dy.unsigned_abs(), "rank");
    format!("The dotted line measures a leap: {files} and {ranks}.")
}

impl<'a> LeapWords<'a> {
    pub fn new(look: &'a ResolvedLook, cases: &'a [Case], targets: &'a [Vec<Target>]) -> Self {
        let mut case_names = CaseNames::new(look, cases, true);
        let is_fitted = cases.iter().all(is_fitted);
        case_names.boards_vary &= !is_fitted;
        case_names.starts_vary &= !is_fitted;
        Self { case_names, targets, is_fitted, is_together: false }
    }

    /// Makes the words for pieces that share a board, which goes unnamed if it just fits the longest leap.
    pub fn together(look: &'a ResolvedLook, cases: &'a [Case], targets: &'a [Vec<Target>]) -> Self {
        let case_names = CaseNames::new(look, cases, true);
        let longest = cases.iter().max_by_key(|case| case.knight().longest_leap());
        Self {
            case_names,
            targets,
            is_fitted: !case_names.starts_vary && longest.is_some_and(is_fitted),
            is_together: true,
        }
    }

    /// Where several of the same knight stand on the board, the title speaks of each.
    pub fn title_together(&self) -> String {
        let (min, max) = min_and_max(self.targets.iter().map(|targets| targets.len() as u64));
        if self.case_names.knights_vary || max == 0 {
            return self.title();
        }
        let piece = piece_noun(self.case_names.cases[0].knight());
        if min < max {
            return format!(
                "These {} have from {} to {} squares to leap to",
                plural(&piece),
                grouped(min),
                grouped(max)
            );
        }
        format!("Each {piece} can leap to {}", counted_in_words(max, "square"))
    }

    /// Says where more than one of the pieces on a board can leap to.
    pub fn shared_note(&self, shared: &[Square]) -> String {
        let who = if self.targets.len() == 2 { "Both" } else { "More than one" };
        let squares: Squares = shared.iter().copied().collect();
        match Whereabouts::named(&squares, &self.case_names.naming(0)) {
            _ if shared.is_empty() => "No two of them can leap to the same square.".to_owned(),
            Whereabouts::Count(count) => format!("{who} can leap to each of {}.", counted_in_words(count, "square")),
            place => format!("{who} can leap to {}.", place.noun()),
        }
    }

    pub fn title(&self) -> String {
        capitalised(&match self.case_names.cases {
            [case] => self.lone_title(case),
            _ => self.joint_title(),
        })
    }

    /// Returns the part of a lone case's title that counts its targets.
    pub fn key_phrase(&self) -> String {
        let [targets] = self.targets else { return String::new() };
        let count = targets.len() as u64;
        let candidates = [
            format!("only {}", counted_in_words(count, "square")),
            counted_in_words(count, "square"),
            format!("only {}", number(count)),
        ];
        let title = self.title();
        candidates.into_iter().find(|phrase| title.contains(phrase)).unwrap_or_default()
    }

    /// Returns what the leaps that are drawn do, in the singular and the plural.
    fn landing_verbs(&self) -> [&'static str; 2] {
        let cases = self.case_names.cases;
        if cases.iter().any(Case::has_blocks) {
            ["has a square to land on", "have a square to land on"]
        } else if cases.iter().any(|case| case.board().is_window()) {
            ["lands in view", "land in view"]
        } else {
            ["stays on the board", "stay on the board"]
        }
    }

    fn lone_title(&self, case: &Case) -> String {
        let piece = self.case_names.subject();
        let start = self.case_names.start(case);
        let landing_count = count_moves_from(case, case.start());
        let move_count = u64::from(case.knight().move_count());
        let targets = self.targets[0].len() as u64;
        let leaps = counted_in_words(move_count, "leap");
        let squares = counted_in_words(targets, "square");
        let [stays, stay] = self.landing_verbs();
        match targets {
            0 if case.surface().whole().is_none() => format!("from {start} none of {piece}’s {leaps} {stays}"),
            0 => format!("from {start} every leap takes {piece} off the board"),
            _ if targets == move_count => format!("{piece} can leap to {squares}"),
            _ if landing_count == move_count => format!("{piece}’s {leaps} land on only {squares}"),
            _ if landing_count > targets => format!("from {start} {piece} can leap to only {squares}"),
            1 => format!("from {start} only one of {piece}’s {leaps} {stays}"),
            _ => format!("from {start} only {} of {piece}’s {leaps} {stay}", number(landing_count)),
        }
    }

    fn joint_title(&self) -> String {
        let (min, max) = min_and_max(self.targets.iter().map(|targets| targets.len() as u64));
        let subject = if self.case_names.kind() == CaseKind::Knight {
            all_of(self.targets.len(), "knight")
        } else {
            self.case_names.subject()
        };
        match (min, max) {
            (_, 0) => format!("no leap {}", self.landing_verbs()[0]),
            _ if min == max => format!("{subject} can leap to {}", counted_in_words(max, "square")),
            _ => {
                let subject = if self.case_names.knights_vary {
                    "these knights have".to_owned()
                } else {
                    format!("{subject} has")
                };
                format!("{subject} from {} to {} squares to leap to", grouped(min), grouped(max))
            }
        }
    }

    pub fn subtitle(&self) -> String {
        const MAX_DESCRIBED_LEAPS: usize = 2;
        let case_names = &self.case_names;
        let leaps = case_names.cases[0].knight().parts();
        let subject = if self.is_together { "Each" } else { "It" };
        let description = if case_names.knights_vary {
            format!("The leap ({},{}) goes {}", leaps[0].0, leaps[0].1, leap_in_words(leaps[0]))
        } else if leaps.len() > MAX_DESCRIBED_LEAPS {
            format!("{subject} has {} of leap", counted_in_words(leaps.len() as u64, "kind"))
        } else {
            format!(
                "{subject} goes {}",
                leaps.iter().map(|&leap| leap_in_words(leap)).collect::<Vec<_>>().join(", or ")
            )
        };
        let setting = match (case_names.on_board(), case_names.at_start()) {
            (board, start) if self.is_fitted || (board.is_empty() && start.is_empty()) => String::new(),
            (board, start) => format!(" Shown{board}{start}."),
        };
        format!("{description}, over anything in between.{setting}")
    }

    /// A lone panel gets no remark, because its title says as much.
    pub fn remark(&self, panel: usize) -> String {
        match self.targets[panel].len() {
            _ if self.targets.len() == 1 => String::new(),
            0 => "no leap".to_owned(),
            count => counted(count as u64, "square"),
        }
    }

    /// Says what the leaps do to the colour of the knight's square, if they all do the same.
    pub fn colour_note(&self) -> Option<String> {
        let ([case], [targets]) = (self.case_names.cases, self.targets) else { return None };
        let changes = targets.iter().filter(|target| target.square.parity() != case.start().parity()).count();
        match changes {
            // Wrapping can put two squares of one colour side by side, so colours prove nothing there.
            _ if targets.is_empty() || case.board().wraps_x() => None,
            0 => Some("Every leap keeps to the colour that it starts on.".to_owned()),
            _ => (changes == targets.len()).then(|| "Every leap lands on the other colour.".to_owned()),
        }
    }

    pub fn details(&self) -> String {
        let ([case], [targets]) = (self.case_names.cases, self.targets) else { return String::new() };
        let names: Vec<String> = targets.iter().map(|target| self.case_names.square(0, target.square)).collect();
        if names.is_empty() {
            return String::new();
        }
        // Names with commas of their own need a stronger mark between them.
        let list = if names.iter().any(|name| name.contains(',')) { names.join("; ") } else { listed(&names, "and") };
        format!("Arrows lead from {} to {list}", self.case_names.start(case))
    }
}
