//! The words of the survival figure.

pub(super) mod causes;
mod titles;

use super::ranking::Ranking;
use super::series::{Series, is_same};
use crate::analysis::facts::moves::is_safe_for;
use crate::analysis::facts::squares::Landmark;
use crate::chess::Case;
use crate::figure::layout::{Entry, Headings, Note, Symbol};
use crate::figure::phrases::{CaseKind, CaseNames, noun_for, number, percentage, piece_noun, with_power_of_ten};
use crate::figure::style::{PagePart, ResolvedLook};
use crate::text::prose::{capitalised, chance_in_words, counted, grouped, listed};

const DIGITS: usize = 2;
/// A smaller chance is too long as a percentage.
const MIN_PERCENTAGE: f64 = 1e-6;
/// The alt text gives the numbers of no more curves than this.
const MAX_DESCRIBED: usize = 20;
/// If more cases than this share a curve, only the first of them is named.
const MAX_NAMED: usize = 3;

pub(crate) fn chance(series: &Series<'_>, step: usize) -> String {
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

pub(crate) fn readout_heading(step: usize) -> String {
    format!("After {}", counted(step as u64, "step"))
}

pub(crate) fn safe_steps_label(safe_steps: usize) -> String {
    format!("None can fall before step {}", grouped(safe_steps as u64 + 1))
}

pub(crate) fn long_run_loss(loss: f64) -> String {
    format!("In the long run, each step loses {} of the survivors", percentage(loss, DIGITS))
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

pub(crate) fn crowd_entry(symbol: Symbol, count: usize) -> Entry {
    Entry::new(symbol, "other curves").counting(count as u64)
}

fn start_landmark(case: &Case) -> Option<Landmark> {
    Landmark::at(case.board(), case.start())
}

#[derive(Clone, Copy)]
pub(crate) struct SurvivalWords<'a> {
    case_names: CaseNames<'a>,
    series: &'a [Series<'a>],
}

impl<'a> SurvivalWords<'a> {
    pub fn new(look: &'a ResolvedLook, cases: &'a [Case], series: &'a [Series<'a>]) -> Self {
        let uses_start = true;
        Self { case_names: CaseNames::new(look, cases, uses_start), series }
    }

    /// A brief subtitle does not say what ends the walk.
    pub(super) fn headings(self, ranking: &Ranking, is_brief: bool) -> Headings {
        let (title, key_phrase) = self.title(ranking);
        let (subtitle, details) = (self.subtitle(is_brief), self.details(ranking.step));
        Headings { title: capitalised(&title), key_phrase, subtitle, details, ..Headings::default() }
    }

    fn last_step(self) -> usize {
        self.series[0].last_step()
    }

    /// Returns whether the lowest curve is nearly as high as the highest at every step.
    fn are_close(self) -> bool {
        const MIN_RATIO: f64 = 0.8;
        const MAX_GAP: f64 = 0.03;
        (0..=self.last_step()).all(|step| {
            let chances = self.series.iter().map(|series| series.curve.chances()[step]);
            let (lowest, highest) = (chances.clone().fold(1.0, f64::min), chances.fold(0.0, f64::max));
            lowest >= (MIN_RATIO * highest).max(highest - MAX_GAP)
        })
    }

    fn first_case(self, series: &Series<'_>) -> &'a Case {
        &self.case_names.cases[series.cases[0]]
    }

    fn subtitle(self, is_brief: bool) -> String {
        let case_names = self.case_names;
        let first = &case_names.cases[0];
        let board = case_names.board().unwrap_or_else(|| "its board".to_owned());
        let count = first.knight().move_count();
        let is_count_shared = case_names.cases.iter().all(|case| case.knight().move_count() == count);
        let leaps = if is_count_shared { format!("its {count} leaps") } else { "its leaps".to_owned() };
        let ending = match case_names.cases.iter().any(Case::has_blocks) {
            _ if is_brief => "",
            true => " A leap off the board or onto a block ends the walk.",
            false if case_names.cases.iter().any(|case| case.board().has_edge()) => {
                " A leap off the board ends the walk."
            }
            false => "",
        };
        let subject = capitalised(&case_names.subject_with_leaps());
        format!(
            "{subject} sets out{} on {board}, and picks one of {leaps} at random at every step.{ending}",
            case_names.at_start()
        )
    }

    /// Returns for how many of the steps drawn no walk can fall, if for any.
    pub fn safe_steps(self, series: &Series<'_>) -> Option<usize> {
        /// Among more walks than this, one that falls would change the logarithm too little for [`is_same`] to be sure
        /// to notice.
        const MAX_WALKS: f64 = 1e10;
        let case = self.first_case(series);
        let walks = |step: usize| libm::pow(case.knight().move_count().into(), step as f64);
        let is_safe = |&step: &usize| {
            is_safe_for(case, step) || (walks(step) <= MAX_WALKS && is_same(series.curve.log10()[step], 0.0))
        };
        (1..=series.last_step()).take_while(is_safe).last()
    }

    /// Says what share of the survivors each step loses in the long run, if that share is steady for any curve.
    pub fn long_run_caption(self) -> Option<String> {
        let (steady, losses): (Vec<_>, Vec<f64>) =
            self.series.iter().filter_map(|series| Some((series, series.steady_loss()?))).unzip();
        let min = percentage(losses.iter().copied().reduce(f64::min)?, DIGITS);
        let max = percentage(losses.iter().copied().reduce(f64::max)?, DIGITS);
        let share = if min == max { format!("about {min}") } else { format!("from {min} to {max}") };
        let when = match steady[..] {
            _ if steady.len() == self.series.len() => "In the long run".to_owned(),
            [series] if self.name(series).is_empty() => "On the one curve that settles to a steady fall".to_owned(),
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
        let name = |&case: &usize| custom(case).unwrap_or_else(|| self.default_name(&case_names.cases[case]));
        // The user's captions may be in any language, so no English word joins them.
        let is_english = custom(series.cases[0]).is_none();
        match series.cases[..] {
            [first, ..] if is_english && series.cases.len() > MAX_NAMED => {
                format!("{} and {} more", name(&first), grouped(series.cases.len() as u64 - 1))
            }
            [_, _, ..] if is_english && case_names.kind() == CaseKind::Start => {
                let starts: Vec<String> =
                    series.cases.iter().map(|&case| case_names.start(&case_names.cases[case])).collect();
                format!("From {}", listed(&starts, "or"))
            }
            _ => series.cases.iter().map(name).filter(|name| !name.trim().is_empty()).collect::<Vec<_>>().join(" / "),
        }
    }

    /// Names a case on its curve. A named knight goes without its (a,b), because the inset's caption gives that.
    fn default_name(self, case: &Case) -> String {
        let CaseNames { knights_vary, boards_vary, starts_vary, .. } = self.case_names;
        if knights_vary && !boards_vary && !starts_vary {
            return capitalised(&piece_noun(case.knight()));
        }
        self.full_name(case)
    }

    fn inset_caption(self, case: &Case) -> String {
        let index = self.case_names.cases.iter().position(|other| other == case);
        let custom = index.and_then(|index| self.case_names.look.captions.get(index));
        match custom {
            _ if !self.case_names.look.shows(PagePart::Captions) => String::new(),
            Some(caption) => caption.to_string(),
            None => self.full_name(case),
        }
    }

    fn full_name(self, case: &Case) -> String {
        let caption = self.case_names.caption(case);
        match start_landmark(case).filter(|_| self.case_names.kind() == CaseKind::Start) {
            Some(Landmark::Centre) => format!("{caption} (centre)"),
            Some(Landmark::Corner) => format!("{caption} (corner)"),
            None => caption,
        }
    }

    fn details(self, title_step: usize) -> String {
        let of_series = |series: &Series<'_>| {
            let mut steps: Vec<usize> =
                series.median_step().into_iter().chain([title_step, self.last_step()]).collect();
            steps.sort_unstable();
            steps.dedup();
            let values: Vec<String> = steps.into_iter().map(|step| chance_after(series, step)).collect();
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
