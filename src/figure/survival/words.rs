//! What the survival figure says.

use crate::analysis::facts::moves::is_safe_for;
use crate::analysis::facts::squares::Landmark;
use crate::analysis::graph::falls::can_fall;
use crate::chess::Case;
use crate::figure::layout::{Entry, Headings, Note, Symbol};
use crate::figure::phrases::{CaseNames, Place, all_of, board_noun, number, number_of, percentage};
use crate::figure::style::choices::PagePart;
use crate::figure::style::resolved_look::ResolvedLook;
use crate::figure::survival::series::{Series, is_same};
use crate::text::prose::{capitalised, chance_in_words, counted, grouped, listed, superscript};

const DIGITS: usize = 2;
/// A smaller chance is too long as a percentage.
const MIN_PERCENTAGE: f64 = 1e-6;
/// The description gives the numbers of no more curves than this.
const MAX_DESCRIBED: usize = 20;
/// A curve that more cases share is named after the first alone.
const MAX_NAMED: usize = 3;

fn chance(series: &Series<'_>, step: usize) -> String {
    let chance = series.curve.chances()[step];
    let log10 = series.curve.log10()[step];
    if chance >= MIN_PERCENTAGE || log10.is_infinite() {
        // A chance just under a half must not read as one, and an eighth is better whole.
        let is_near_half = percentage(chance, DIGITS) == "50%";
        let is_short = (chance * 10_000.0).fract() == 0.0;
        return percentage(chance, series.digits.or(DIGITS + usize::from(is_near_half || is_short)));
    }
    let words = chance_in_words(chance, log10, series.digits.or(DIGITS));
    let parts = words.split_once('e').and_then(|(mantissa, power)| Some((mantissa, power.parse().ok()?)));
    parts.map_or(words.clone(), |(mantissa, power)| format!("{mantissa}×10{}", superscript(power)))
}

/// `25% after 1 step`.
pub(crate) fn chance_after(series: &Series<'_>, step: usize) -> String {
    format!("{} after {}", chance(series, step), counted(step as u64, "step"))
}

/// The same for the whole curve, and not for one point of it.
pub(crate) fn fall(series: &Series<'_>) -> String {
    match series.median() {
        _ if series.falls_at_once() => "all fall at step 1".to_owned(),
        Some(1) => "most fall at step 1".to_owned(),
        Some(step) => format!("most fall by step {}", grouped(step as u64)),
        None => chance_after(series, series.last_step()),
    }
}

pub(crate) fn slope(loss: f64) -> String {
    format!("loses {} a step", percentage(loss, DIGITS))
}

/// `last` is the last step that any simulated walk survives, unless some survive them all.
pub(crate) fn missing_dots(last: Option<usize>) -> Note {
    Note::plain(match last {
        Some(0) => "No simulated walk survives its first step.".to_owned(),
        Some(last) => format!("No simulated walk lasts past step {}.", grouped(last as u64)),
        None => "On the log scale, a curve’s dots stop when none of its simulated walks is left.".to_owned(),
    })
}

pub(crate) fn simulation_entry(symbol: Symbol, trials: u64) -> Entry {
    let walks = if trials == 1 { "walk" } else { "walks" };
    Entry::new(symbol, format!("simulated {walks}, with 95% confidence intervals")).counting(trials)
}

fn start_landmark(case: &Case) -> Option<Landmark> {
    Landmark::at(case.board(), case.start())
}

fn within(step: usize) -> String {
    if step == 1 { "at the first step".to_owned() } else { format!("within {}", number_of(step as u64, "step")) }
}

#[derive(Clone, Copy)]
pub(crate) struct SurvivalWords<'a> {
    case_names: CaseNames<'a>,
    series: &'a [Series<'a>],
    can_fall: bool,
    /// No walk can get to an edge within the steps.
    is_safe: bool,
}

impl<'a> SurvivalWords<'a> {
    pub fn new(look: &'a ResolvedLook, cases: &'a [Case], series: &'a [Series<'a>]) -> Self {
        Self {
            case_names: CaseNames::new(look, cases, true),
            series,
            can_fall: cases.iter().any(can_fall),
            is_safe: cases.iter().all(|case| is_safe_for(case, series[0].last_step())),
        }
    }

    pub fn headings(self) -> Headings {
        let title = match self.series {
            [series] => self.fate(series),
            _ => self.comparison(),
        };
        Headings { title: capitalised(&title), subtitle: self.subtitle(), notes: Vec::new(), details: self.details() }
    }

    fn steps(self) -> usize {
        self.series[0].last_step()
    }

    fn first_case(self, series: &Series<'_>) -> &'a Case {
        &self.case_names.cases[series.members[0]]
    }

    fn subtitle(self) -> String {
        let case_names = self.case_names;
        let board = if case_names.boards_vary { " on its board".to_owned() } else { case_names.on_board() };
        let moves = match case_names.cases[0].knight().move_count() {
            _ if case_names.knights_vary => "its moves".to_owned(),
            count => format!("its {count} moves"),
        };
        format!(
            "Chance that {}{} is still{board}, if each step is one of {moves}, picked at random",
            case_names.subject_with_leaps(),
            case_names.at_start()
        )
    }

    /// The title when there is one curve, however many cases share it.
    fn fate(self, series: &Series<'_>) -> String {
        let case_names = self.case_names;
        let steps = self.steps();
        let subject = case_names.subject();
        if !self.can_fall {
            let has_blocks = case_names.cases.iter().any(Case::has_blocks);
            let reason = if has_blocks { "it can meet no edge and no block" } else { "a torus has no edge" };
            return format!("{subject} stays on for ever: {reason}");
        }
        let fate = if steps == 0 {
            format!("{subject} starts on the board")
        } else if series.falls_at_once() {
            format!("{subject} always falls off at the first step")
        } else if let Some(median) = series.median() {
            format!("{subject} will probably fall off {}", within(median))
        } else if is_same(series.ending(), 0.0) {
            // Rounding can hide a tiny risk.
            let safe = if self.is_safe { "safe" } else { "all but safe" };
            format!("{subject} is {safe} for {}", number_of(steps as u64, "step"))
        } else {
            let chance = chance(series, steps);
            format!("{subject} survives {} in {chance} of its walks", number_of(steps as u64, "step"))
        };
        match (case_names.starts_vary, case_names.boards_vary) {
            _ if case_names.knights_vary => fate,
            (_, true) => format!("on each board, {fate}"),
            (true, _) => format!("from each start, {fate}"),
            _ => format!("from {}, {fate}", case_names.start(&case_names.cases[0])),
        }
    }

    fn comparison(self) -> String {
        let case_names = self.case_names;
        let highest = self.series.iter().map(Series::ending).fold(f64::NEG_INFINITY, f64::max);
        let best: Vec<&Series<'_>> = self.series.iter().filter(|series| is_same(series.ending(), highest)).collect();
        let tied: usize = best.iter().map(|series| series.members.len()).sum();
        let steps = number_of(self.steps() as u64, "step");
        let count = case_names.cases.len();
        let plural = case_names.plural();
        match best[..] {
            [leader] if tied == 1 && self.series.iter().all(|other| leader.is_never_below(other)) => self.lead(leader),
            [leader] if tied == 1 => {
                format!("{} is the likeliest to survive {steps}", self.mention(self.first_case(leader)))
            }
            _ if tied == count => format!("{} give the same chance of surviving {steps}", all_of(count, plural)),
            _ => format!(
                "{} of the {} {plural} tie for the best chance of surviving {steps}",
                number(tied as u64),
                number(count as u64)
            ),
        }
    }

    /// The title when one case is never behind any other.
    fn lead(self, leader: &Series<'_>) -> String {
        let case_names = self.case_names;
        let case = self.first_case(leader);
        let subject = case_names.subject();
        let rival = (case_names.cases.len() == 2).then(|| &case_names.cases[1 - leader.members[0]]);
        let among = format!("of {} {}", number(case_names.cases.len() as u64), case_names.plural());
        let circumstance = |case: &Case| match case_names.plural() {
            "starts" => Some(format!("from {}", self.start(case))),
            "boards" => Some(format!("on the {}", board_noun(case))),
            _ => None,
        };
        match (circumstance(case), rival) {
            (Some(own), Some(rival)) => {
                let other = circumstance(rival).unwrap_or_default();
                format!("{subject} survives longer {own} than {}", other.trim_end_matches(" board"))
            }
            (Some(own), None) => format!("{among}, {subject} survives longest {own}"),
            (None, Some(rival)) => format!("{} survives longer than {}", self.mention(case), self.mention(rival)),
            (None, None) => format!("{among}, {} survives longest", self.mention(case)),
        }
    }

    /// Among other knights, the one of chess needs a word more.
    fn mention(self, case: &Case) -> String {
        let mention = self.case_names.mention(case);
        if self.case_names.knights_vary { mention.replacen("the knight", "the ordinary knight", 1) } else { mention }
    }

    /// `the centre` or `a corner` if no other start is so too, and otherwise the square's name.
    fn start(self, case: &Case) -> String {
        let is_unique =
            self.case_names.cases.iter().filter(|other| start_landmark(other) == start_landmark(case)).count() == 1;
        match start_landmark(case).filter(|_| is_unique) {
            Some(landmark) => Place::Landmark(landmark).noun(),
            None => self.case_names.start(case),
        }
    }

    /// What the steps lose once that has settled, if it has for any curve.
    pub fn rate(self) -> Option<String> {
        let losses: Vec<f64> = self.series.iter().filter_map(Series::steady_loss).collect();
        let [least, most] = [f64::min, f64::max].map(|pick| losses.iter().copied().reduce(pick));
        let [least, most] = [least?, most?].map(|loss| percentage(loss, DIGITS));
        let share = if least == most { format!("about {least}") } else { format!("from {least} to {most}") };
        let settled: Vec<&Series<'_>> = self.series.iter().filter(|series| series.steady_loss().is_some()).collect();
        let when = match settled[..] {
            _ if settled.len() == self.series.len() => "In the long run".to_owned(),
            [series] => format!("{}: in the long run", self.name(series)),
            _ => format!("On the {} curves that settle to a steady fall", number(settled.len() as u64)),
        };
        Some(format!("{when}, each step loses {share} of the survivors"))
    }

    /// Of each curve. They are empty if they are hidden, or if the heading says all.
    pub fn names(self) -> Vec<String> {
        let is_shown = self.case_names.look.shows(PagePart::Captions);
        self.series.iter().map(|series| if is_shown { self.name(series) } else { String::new() }).collect()
    }

    fn name(self, series: &Series<'_>) -> String {
        let case_names = self.case_names;
        let own = |case: usize| case_names.look.captions.get(case).map(ToString::to_string);
        let name = |&case: &usize| own(case).unwrap_or_else(|| self.caption(&case_names.cases[case]));
        match series.members[..] {
            [case] => name(&case),
            // The author's words may be in any language.
            [first, ..] if own(first).is_some() => series.members.iter().map(name).collect::<Vec<_>>().join(" / "),
            [first, ..] if series.members.len() > MAX_NAMED => {
                format!("{} and {} more", name(&first), grouped(series.members.len() as u64 - 1))
            }
            _ if case_names.plural() == "starts" => {
                let starts: Vec<String> =
                    series.members.iter().map(|&case| case_names.start(&case_names.cases[case])).collect();
                format!("From {}", listed(&starts, "or"))
            }
            _ => series.members.iter().map(name).collect::<Vec<_>>().join(" / "),
        }
    }

    fn caption(self, case: &Case) -> String {
        let caption = self.case_names.caption(case);
        match start_landmark(case).filter(|_| self.case_names.plural() == "starts") {
            Some(Landmark::Centre) => format!("{caption} (centre)"),
            Some(Landmark::Corner) => format!("{caption} (corner)"),
            None => caption,
        }
    }

    fn details(self) -> String {
        let of_series = |series: &Series<'_>| {
            let steps = series.median().filter(|&median| median < self.steps()).into_iter().chain([self.steps()]);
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
