//! The title of a survival plot, which quotes the step that the plot marks.

use super::{SurvivalWords, chance, start_landmark};
use crate::analysis::graph::falls::can_fall;
use crate::chess::{Case, Topology};
use crate::figure::phrases::{
    CaseKind, Whereabouts, all_of, board_noun, counted_in_words, hedge, number, short_board_noun, significant, some_of,
};
use crate::figure::survival::ranking::Ranking;
use crate::figure::survival::series::{Series, is_same};

/// A title of more bytes would run to a third line if the lesson `long leaps are risky` stood before it.
const MAX_LENGTH_WITH_LESSON: usize = 90;

/// A title and its key phrase, which is the part of it in the accent colour.
type Title = (String, String);

/// Returns `twice`, `5.3 times` or `48 million times`.
fn times(ratio: f64) -> String {
    const SCALES: [(f64, &str); 3] = [(1e12, " trillion"), (1e9, " billion"), (1e6, " million")];
    // The ratio is rounded to two digits first, so that 999,999 is a million.
    let ratio: f64 = format!("{ratio:.1e}").parse().unwrap_or(ratio);
    let (unit, word) = SCALES.into_iter().find(|&(unit, _)| ratio >= unit).unwrap_or((1.0, ""));
    if ratio == 2.0 { "twice".to_owned() } else { format!("{}{word} times", significant(ratio / unit, 2)) }
}

impl SurvivalWords<'_> {
    pub(super) fn title(self, ranking: &Ranking) -> Title {
        match self.series {
            [series] => self.lone_title(series),
            _ => self.joint_title(ranking),
        }
    }

    /// Returns the title for a lone curve, however many cases share it.
    fn lone_title(self, series: &Series<'_>) -> Title {
        let case_names = self.case_names;
        let subject = case_names.subject();
        if !case_names.cases.iter().any(can_fall) {
            let has_blocks = case_names.cases.iter().any(Case::has_blocks);
            let reason = if has_blocks { "it can meet no edge and no block" } else { "a torus has no edge" };
            return (format!("{subject} stays on for ever: {reason}"), "stays on for ever".to_owned());
        }
        let (lead, key_phrase) = self.fate(series);
        let fate = format!("{subject} {lead} {key_phrase}");
        let title = match (case_names.starts_vary, case_names.boards_vary) {
            _ if case_names.knights_vary => fate,
            (_, true) => format!("on each board, {fate}"),
            (true, _) => format!("from each start, {fate}"),
            _ => format!("from {}, {fate}", case_names.start(&case_names.cases[0])),
        };
        (title, key_phrase)
    }

    /// Returns what befalls the walk, in two parts of which the second is the key phrase.
    fn fate(self, series: &Series<'_>) -> (String, String) {
        let last = series.last_step();
        let steps = |count: usize| counted_in_words(count as u64, "step");
        let safe = self.safe_steps(series);
        let plain = |lead: &str, key_phrase: String| (lead.to_owned(), key_phrase);
        match (series.median_step(), safe) {
            _ if last == 0 => plain("starts", "on the board".to_owned()),
            _ if series.falls_at_once() => plain("always falls off", "at the first step".to_owned()),
            (Some(1), _) => plain("will probably fall off", "at the first step".to_owned()),
            (Some(median), Some(safe @ 2..)) => (
                format!("is safe for {}, but will probably fall off", steps(safe)),
                format!("within {}", number(median as u64)),
            ),
            (Some(median), _) => plain("will probably fall off", format!("within {}", steps(median))),
            _ if safe == Some(last) => plain("is", format!("safe for {}", steps(last))),
            // Rounding can hide a tiny risk.
            _ if is_same(series.final_log(), 0.0) => plain("is", format!("all but safe for {}", steps(last))),
            _ => (format!("survives {} in", steps(last)), format!("{} of its walks", chance(series, last))),
        }
    }

    fn joint_title(self, Ranking { step, order }: &Ranking) -> Title {
        let height = |series: &Series<'_>| series.curve.log10()[*step];
        let ranked = || order.iter().map(|&index| &self.series[index]);
        let leader = &self.series[order[0]];
        let tied = ranked().filter(|series| is_same(height(series), height(leader)));
        let tied_count: usize = tied.map(|series| series.cases.len()).sum();
        let steps = counted_in_words(*step as u64, "random step");
        let (count, noun) = (self.case_names.cases.len(), self.case_names.kind().noun());
        if tied_count == count {
            return (format!("{} give the same chance of surviving {steps}", all_of(count, noun)), String::new());
        }
        if tied_count > 1 {
            let key_phrase = chance(leader, *step);
            let some = some_of(tied_count, count, noun);
            return (format!("{some} tie for the best chance of surviving {steps}: {key_phrase}"), key_phrase);
        }
        if self.are_close() {
            let (worst, best) = (chance(&self.series[order[order.len() - 1]], *step), chance(leader, *step));
            let share = if worst == best { format!("{}{best}", hedge(&best)) } else { format!("{worst} to {best}") };
            return (
                format!("the choice of {noun} hardly matters: {share} of walks survive {steps}"),
                "hardly matters".to_owned(),
            );
        }
        match ranked().skip(1).rfind(|series| !series.falls_at_once()) {
            Some(rival) => {
                let (title, key_phrase) = self.contrast([leader, rival], *step, &steps);
                let has_lesson = title.len() <= MAX_LENGTH_WITH_LESSON && self.ranks_by_leap(order);
                (if has_lesson { format!("long leaps are risky: {title}") } else { title }, key_phrase)
            }
            None => {
                let (subject, circumstance) = self.subject_and_circumstance(self.first_case(leader));
                if circumstance.is_empty() {
                    (format!("only {subject} can survive its first step"), subject)
                } else {
                    (format!("{subject} can survive its first step only{circumstance}"), circumstance.trim().to_owned())
                }
            }
        }
    }

    /// Returns whether only the knights differ, and enough of them rank from the shortest leap to the longest.
    fn ranks_by_leap(self, order: &[usize]) -> bool {
        const MIN_CURVES: usize = 3;
        let names = self.case_names;
        let cases = order.iter().flat_map(|&index| &self.series[index].cases);
        let lengths = cases.map(|&case| names.cases[case].knight().variance());
        !names.boards_vary
            && !names.starts_vary
            && order.len() >= MIN_CURVES
            && lengths.is_sorted_by(|shorter, longer| shorter < longer)
    }

    /// Compares the best curve with the worst that does not fall at once: by a ratio if that is striking and can be
    /// grasped, and otherwise by their chances.
    fn contrast(self, [leader, rival]: [&Series<'_>; 2], step: usize, steps: &str) -> Title {
        const RATIOS: std::ops::Range<f64> = 1.5..1e15;
        let ratio = libm::pow(10.0, leader.curve.log10()[step] - rival.curve.log10()[step]);
        let (subject, circumstance) = self.subject_and_circumstance(self.first_case(leader));
        let other = self.distinguishing_phrase(self.first_case(rival));
        if RATIOS.contains(&ratio) {
            let (key_phrase, other) = (format!("{} as likely", times(ratio)), other.trim_start_matches("for "));
            return (format!("{subject} is {key_phrase} to survive {steps}{circumstance} as {other}"), key_phrase);
        }
        let (best, worst) = (chance(leader, step), chance(rival, step));
        let against = if best == worst { "barely more than".to_owned() } else { format!("against {worst}") };
        let key_phrase = format!("{best} of its walks");
        (format!("{subject} survives {steps} in {key_phrase}{circumstance}, {against} {other}"), key_phrase)
    }

    /// Tells a case from the others, as in `from d4`, `on the 9×9` or `for the camel`.
    pub(super) fn distinguishing_phrase(self, case: &Case) -> String {
        match self.case_names.kind() {
            CaseKind::Start => format!("from {}", self.start(case)),
            CaseKind::Board => format!("on the {}", self.board(case)),
            _ => format!("for {}", self.mention(case)),
        }
    }

    /// Returns a sentence's subject, and what follows its verb with a space before it. They are `the camel` and nothing,
    /// or `the knight` and ` from d4` if only the starts or the boards differ.
    fn subject_and_circumstance(self, case: &Case) -> (String, String) {
        match self.case_names.kind() {
            CaseKind::Start => (self.case_names.subject(), format!(" from {}", self.start(case))),
            CaseKind::Board => (self.case_names.subject(), format!(" on the {}", board_noun(case))),
            _ => (self.mention(case), String::new()),
        }
    }

    fn mention(self, case: &Case) -> String {
        let piece = self.case_names.mention_with(case, "ordinary knight");
        // A larger board helps more than a shorter leap, so a knight that has its own is never compared without it.
        let has_own_board = self.case_names.boards_vary && self.case_names.kind() == CaseKind::Knight;
        if has_own_board { format!("{piece} on the {}", self.board(case)) } else { piece }
    }

    /// Keeps the word `board` beside a torus or a cylinder, where `the 8×8` would be read as another of those.
    fn board(self, case: &Case) -> String {
        let are_bounded = self.case_names.cases.iter().all(|case| case.board().topology() == Topology::Bounded);
        if are_bounded { short_board_noun(case) } else { board_noun(case) }
    }

    /// Returns `the centre` or `a corner` if no other start is there too, and otherwise the square's name.
    fn start(self, case: &Case) -> String {
        let is_unique =
            self.case_names.cases.iter().filter(|other| start_landmark(other) == start_landmark(case)).count() == 1;
        match start_landmark(case).filter(|_| is_unique) {
            Some(landmark) => Whereabouts::Landmark(landmark).noun(),
            None => self.case_names.start(case),
        }
    }
}
