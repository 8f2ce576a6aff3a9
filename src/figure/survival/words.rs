//! The words of the survival figure.

use crate::analysis::facts::moves::is_safe_for;
use crate::analysis::facts::squares::Landmark;
use crate::analysis::graph::falls::can_fall;
use crate::chess::Case;
use crate::figure::layout::{Entry, Headings, Note, Symbol};
use crate::figure::phrases::{
    CaseKind, CaseNames, Whereabouts, all_of, board_noun, counted_in_words, noun_for, number, percentage,
    short_board_noun, some_of, with_power_of_ten,
};
use crate::figure::style::{PagePart, ResolvedLook};
use crate::figure::survival::series::{Series, is_same};
use crate::text::prose::{capitalised, chance_in_words, counted, grouped, listed};

const DIGITS: usize = 2;
/// A smaller chance is too long as a percentage.
const MIN_PERCENTAGE: f64 = 1e-6;
/// The description gives the numbers of no more curves than this.
const MAX_DESCRIBED: usize = 20;
/// A curve that more cases than this share is named after only the first.
const MAX_NAMED: usize = 3;

fn chance(series: &Series<'_>, step: usize) -> String {
    let chance = series.curve.chances()[step];
    let log10 = series.curve.log10()[step];
    if chance >= MIN_PERCENTAGE || log10.is_infinite() {
        // A further digit keeps a chance near a half from reading as 50%, and shows an eighth exactly.
        let is_near_half = percentage(chance, DIGITS) == "50%";
        let has_few_digits = (chance * 10_000.0).fract() == 0.0;
        return percentage(chance, series.digits.or(DIGITS + usize::from(is_near_half || has_few_digits)));
    }
    let words = chance_in_words(chance, log10, series.digits.or(DIGITS));
    with_power_of_ten(&words).unwrap_or(words)
}

/// Returns `25% after 1 step`.
pub(crate) fn chance_after(series: &Series<'_>, step: usize) -> String {
    format!("{} after {}", chance(series, step), counted(step as u64, "step"))
}

/// Sums up a whole curve, as in `most fall by step 3`.
pub(crate) fn curve_summary(series: &Series<'_>) -> String {
    match series.median_step() {
        _ if series.falls_at_once() => "all fall at step 1".to_owned(),
        Some(1) => "most fall at step 1".to_owned(),
        Some(step) => format!("most fall by step {}", grouped(step as u64)),
        None => chance_after(series, series.last_step()),
    }
}

/// Words a steady loss, as in `loses 25% a step`.
pub(crate) fn loss_per_step(loss: f64) -> String {
    format!("loses {} a step", percentage(loss, DIGITS))
}

/// `last` is the last step that any simulated walk survives, or `None` if one survives every step.
pub(crate) fn missing_dots(last: Option<usize>) -> Note {
    Note::plain(match last {
        Some(0) => "No simulated walk survives its first step.".to_owned(),
        Some(last) => format!("No simulated walk lasts past step {}.", grouped(last as u64)),
        None => "On the log scale, a curve’s dots stop when none of its simulated walks is left.".to_owned(),
    })
}

pub(crate) fn simulation_entry(symbol: Symbol, trials: u64) -> Entry {
    let walks = noun_for(trials, "walk");
    Entry::new(symbol, format!("simulated {walks}, with 95% confidence intervals")).counting(trials)
}

fn start_landmark(case: &Case) -> Option<Landmark> {
    Landmark::at(case.board(), case.start())
}

fn within(step: usize) -> String {
    if step == 1 { "at the first step".to_owned() } else { format!("within {}", counted_in_words(step as u64, "step")) }
}

#[derive(Clone, Copy)]
pub(crate) struct SurvivalWords<'a> {
    case_names: CaseNames<'a>,
    series: &'a [Series<'a>],
}

impl<'a> SurvivalWords<'a> {
    pub fn new(look: &'a ResolvedLook, cases: &'a [Case], series: &'a [Series<'a>]) -> Self {
        Self { case_names: CaseNames::new(look, cases, true), series }
    }

    pub fn headings(self) -> Headings {
        let title = match self.series {
            [series] => self.lone_title(series),
            _ => self.joint_title(),
        };
        Headings {
            title: capitalised(&title),
            subtitle: self.subtitle(),
            details: self.details(),
            ..Headings::default()
        }
    }

    fn last_step(self) -> usize {
        self.series[0].last_step()
    }

    fn first_case(self, series: &Series<'_>) -> &'a Case {
        &self.case_names.cases[series.cases[0]]
    }

    fn subtitle(self) -> String {
        let case_names = self.case_names;
        let board = case_names.board().unwrap_or_else(|| "its board".to_owned());
        let moves = match case_names.cases[0].knight().move_count() {
            _ if case_names.knights_vary => "its moves".to_owned(),
            count => format!("its {count} moves"),
        };
        format!(
            "Chance that {}{} is still on {board}, if each step is one of {moves}, picked at random",
            case_names.subject_with_leaps(),
            case_names.at_start()
        )
    }

    /// Returns the title for a lone curve, however many cases share it.
    fn lone_title(self, series: &Series<'_>) -> String {
        let case_names = self.case_names;
        let steps = self.last_step();
        let subject = case_names.subject();
        if !case_names.cases.iter().any(can_fall) {
            let has_blocks = case_names.cases.iter().any(Case::has_blocks);
            let reason = if has_blocks { "it can meet no edge and no block" } else { "a torus has no edge" };
            return format!("{subject} stays on for ever: {reason}");
        }
        let fate = if steps == 0 {
            format!("{subject} starts on the board")
        } else if series.falls_at_once() {
            format!("{subject} always falls off at the first step")
        } else if let Some(median) = series.median_step() {
            format!("{subject} will probably fall off {}", within(median))
        } else if is_same(series.final_log(), 0.0) {
            // Rounding can hide a tiny risk.
            let safe =
                if case_names.cases.iter().all(|case| is_safe_for(case, steps)) { "safe" } else { "all but safe" };
            format!("{subject} is {safe} for {}", counted_in_words(steps as u64, "step"))
        } else {
            let chance = chance(series, steps);
            format!("{subject} survives {} in {chance} of its walks", counted_in_words(steps as u64, "step"))
        };
        match (case_names.starts_vary, case_names.boards_vary) {
            _ if case_names.knights_vary => fate,
            (_, true) => format!("on each board, {fate}"),
            (true, _) => format!("from each start, {fate}"),
            _ => format!("from {}, {fate}", case_names.start(&case_names.cases[0])),
        }
    }

    fn joint_title(self) -> String {
        let case_names = self.case_names;
        let highest = self.series.iter().map(Series::final_log).fold(f64::NEG_INFINITY, f64::max);
        let best: Vec<&Series<'_>> = self.series.iter().filter(|series| is_same(series.final_log(), highest)).collect();
        let tied_count: usize = best.iter().map(|series| series.cases.len()).sum();
        let steps = counted_in_words(self.last_step() as u64, "step");
        let count = case_names.cases.len();
        let noun = case_names.kind().noun();
        match best[..] {
            [leader] if tied_count == 1 && self.series.iter().all(|other| leader.is_never_below(other)) => {
                self.leader_title(leader)
            }
            [leader] if tied_count == 1 => {
                format!("{} is the likeliest to survive {steps}", self.mention(self.first_case(leader)))
            }
            _ if tied_count == count => format!("{} give the same chance of surviving {steps}", all_of(count, noun)),
            _ => format!("{} tie for the best chance of surviving {steps}", some_of(tied_count, count, noun)),
        }
    }

    /// Returns the title for when one case is never behind any other.
    fn leader_title(self, leader: &Series<'_>) -> String {
        let case_names = self.case_names;
        let case = self.first_case(leader);
        let subject = case_names.subject();
        let rival = (case_names.cases.len() == 2).then(|| &case_names.cases[1 - leader.cases[0]]);
        let kind = case_names.kind();
        let among = format!("of {}", counted_in_words(case_names.cases.len() as u64, kind.noun()));
        let circumstance = |case: &Case, board: String| match kind {
            CaseKind::Start => format!("from {}", self.start(case)),
            _ => format!("on the {board}"),
        };
        let where_best = circumstance(case, board_noun(case));
        match (kind, rival) {
            (CaseKind::Start | CaseKind::Board, Some(rival)) => {
                format!("{subject} survives longer {where_best} than {}", circumstance(rival, short_board_noun(rival)))
            }
            (CaseKind::Start | CaseKind::Board, None) => format!("{among}, {subject} survives longest {where_best}"),
            (_, Some(rival)) => format!("{} survives longer than {}", self.mention(case), self.mention(rival)),
            (_, None) => format!("{among}, {} survives longest", self.mention(case)),
        }
    }

    fn mention(self, case: &Case) -> String {
        self.case_names.mention_with(case, "ordinary knight")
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

    /// Says what share of the survivors each step loses in the long run, if that share is steady for any curve.
    pub fn long_run_caption(self) -> Option<String> {
        let losses: Vec<f64> = self.series.iter().filter_map(Series::steady_loss).collect();
        let min = percentage(losses.iter().copied().reduce(f64::min)?, DIGITS);
        let max = percentage(losses.iter().copied().reduce(f64::max)?, DIGITS);
        let share = if min == max { format!("about {min}") } else { format!("from {min} to {max}") };
        let steady: Vec<&Series<'_>> = self.series.iter().filter(|series| series.steady_loss().is_some()).collect();
        let when = match steady[..] {
            _ if steady.len() == self.series.len() => "In the long run".to_owned(),
            [series] => format!("{}: in the long run", self.name(series)),
            _ => format!("On the {} curves that settle to a steady fall", number(steady.len() as u64)),
        };
        Some(format!("{when}, each step loses {share} of the survivors"))
    }

    /// Returns each curve's name. The names are empty if they are hidden, or if the heading says all.
    pub fn names(self) -> Vec<String> {
        let is_shown = self.case_names.look.shows(PagePart::Captions);
        self.series.iter().map(|series| if is_shown { self.name(series) } else { String::new() }).collect()
    }

    fn name(self, series: &Series<'_>) -> String {
        let case_names = self.case_names;
        let custom = |case: usize| case_names.look.captions.get(case).map(ToString::to_string);
        let name = |&case: &usize| custom(case).unwrap_or_else(|| self.caption(&case_names.cases[case]));
        match series.cases[..] {
            [case] => name(&case),
            // The user's captions may be in any language, so no English word joins them.
            [first, ..] if custom(first).is_some() => series.cases.iter().map(name).collect::<Vec<_>>().join(" / "),
            [first, ..] if series.cases.len() > MAX_NAMED => {
                format!("{} and {} more", name(&first), grouped(series.cases.len() as u64 - 1))
            }
            _ if case_names.kind() == CaseKind::Start => {
                let starts: Vec<String> =
                    series.cases.iter().map(|&case| case_names.start(&case_names.cases[case])).collect();
                format!("From {}", listed(&starts, "or"))
            }
            _ => series.cases.iter().map(name).collect::<Vec<_>>().join(" / "),
        }
    }

    fn caption(self, case: &Case) -> String {
        let caption = self.case_names.caption(case);
        match start_landmark(case).filter(|_| self.case_names.kind() == CaseKind::Start) {
            Some(Landmark::Centre) => format!("{caption} (centre)"),
            Some(Landmark::Corner) => format!("{caption} (corner)"),
            None => caption,
        }
    }

    fn details(self) -> String {
        let of_series = |series: &Series<'_>| {
            let steps =
                series.median_step().filter(|&median| median < self.last_step()).into_iter().chain([self.last_step()]);
            let values: Vec<String> = steps.map(|step| chance_after(series, step)).collect();
            match self.name(series) {
                name if name.is_empty() => format!("The chance is {}", listed(&values, "and")),
                name => format!("{name}: {}", listed(&values, "and")),
            }
        };
        let mut parts: Vec<String> = self.series.iter().take(MAX_DESCRIBED).map(of_series).collect();
        if let Some(rest @ 1..) = self.series.len().checked_sub(MAX_DESCRIBED) {
            parts.push(format!("And {}", counted(rest as u64, "more curve")));
        }
        parts.join(". ")
    }
}
