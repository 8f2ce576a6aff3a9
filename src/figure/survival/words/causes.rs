//! The words of the insets. A heading names a cause only if the boards under it bear that out.

use super::{DIGITS, SurvivalWords};
use crate::analysis::facts::danger::{Danger, first_risk};
use crate::analysis::graph::falls::can_fall;
use crate::chess::Case;
use crate::figure::phrases::{CaseKind, counted_in_words, percentage};
use crate::text::prose::{counted, grouped};

/// A case that has a board in a comparison.
pub(crate) struct Contender<'a> {
    pub case: &'a Case,
    pub danger: Danger,
}

impl Contender<'_> {
    fn first_falls(&self) -> u32 {
        *self.danger.falls.at(self.case.start())
    }

    fn first_risk(&self) -> f64 {
        first_risk(self.case)
    }

    /// Counts the first leaps that land on a square from which no leap falls.
    fn safe_landings(&self) -> u32 {
        let landings =
            self.case.knight().move_list().into_iter().filter_map(|step| self.case.landing(self.case.start(), step));
        landings.filter(|&square| *self.danger.falls.at(square) == 0).count() as u32
    }

    /// Returns the number of files or ranks between the start and the nearest edge.
    fn room(&self) -> i64 {
        let (board, start) = (self.case.board(), self.case.start());
        let along = |at: i64, side: u32, wraps: bool| if wraps { i64::MAX } else { at.min(i64::from(side) - 1 - at) };
        along(start.x, board.width(), board.wraps_x()).min(along(start.y, board.height(), board.wraps_y()))
    }
}

/// Returns whether the first leap alone gives the order of the curves, so that the boards need no shading.
pub(crate) fn first_leaps_explain(all: &[Contender<'_>]) -> bool {
    all.is_sorted_by(|better, worse| better.first_risk() < worse.first_risk())
}

/// Returns whether the first leaps are equally risky, but land on safe squares less often from the best to the worst.
/// The boards of those two must also differ in their danger.
pub(crate) fn landings_explain(all: &[Contender<'_>]) -> bool {
    let share = |own: &Contender<'_>| f64::from(own.safe_landings()) / f64::from(own.case.knight().move_count());
    let (best, worst) = (&all[0], &all[all.len() - 1]);
    all.iter().all(|own| own.first_risk() == best.first_risk())
        && best.danger.share != worst.danger.share
        && share(best) > share(worst)
        && all.is_sorted_by(|better, worse| share(better) >= share(worse))
}

pub(crate) fn comparison_text(all: &[Contender<'_>], are_whole: bool) -> String {
    let place = if are_whole { "" } else { ", seen close up" };
    let fate = if all.iter().any(|own| own.case.has_blocks()) { "fall off or hit a block" } else { "fall off" };
    if first_leaps_explain(all) {
        format!("Lines show the first leaps{place}. Those with a cross {fate}.")
    } else if landings_explain(all) {
        format!(
            "Dots are the first landings{place}: solid if safe, hollow if the next leap can {fate}. A stronger shade is riskier."
        )
    } else {
        format!("Lines show the first leaps{place}. The stronger a square’s shade, the more of its leaps {fate}.")
    }
}

/// `all` runs from the best to the worst.
pub(crate) fn comparison_heading(words: SurvivalWords<'_>, all: &[Contender<'_>]) -> String {
    let (best, worst) = (&all[0], &all[all.len() - 1]);
    let is_lowest_for_best = |measure: fn(&Contender<'_>) -> f64| {
        all.iter().all(|other| measure(best) <= measure(other)) && measure(best) < measure(worst)
    };
    let is_safest = is_lowest_for_best(|own| own.danger.share);
    let danger_grows_with = |measure: fn(&Case) -> f64| {
        let follows = |low: &Contender<'_>, high: &Contender<'_>| {
            measure(low.case) >= measure(high.case) || low.danger.share <= high.danger.share
        };
        is_safest
            && measure(best.case) < measure(worst.case)
            && all.iter().all(|low| all.iter().all(|high| follows(low, high)))
    };
    let first_share = percentage(worst.first_risk(), DIGITS + 1);
    let start_alike = worst.first_falls() > 0 && all.iter().all(|own| own.first_risk() == worst.first_risk());
    let at_first_leap =
        || format!("Why: {}, {first_share} of walks end at the first leap", words.distinguishing_phrase(worst.case));
    match words.case_names.kind() {
        _ if words.are_close() && start_alike => {
            format!("Why: each of these loses {first_share} of its walks at the first leap")
        }
        _ if words.are_close() => "Where the danger lies".to_owned(),
        _ if first_leaps_explain(all) => at_first_leap(),
        CaseKind::Knight if !words.case_names.boards_vary && danger_grows_with(|case| case.knight().variance()) => {
            "Why: the longer the leap, the more dangerous the board".to_owned()
        }
        CaseKind::Board if danger_grows_with(|case| -(case.square_count() as f64)) => {
            "Why: the smaller the board, the more of it is dangerous".to_owned()
        }
        _ if is_lowest_for_best(|own| own.first_risk()) => at_first_leap(),
        _ if is_safest => {
            format!("Why: the share of leaps that fall is lowest {}", words.distinguishing_phrase(best.case))
        }
        CaseKind::Start if !best.case.has_blocks() && is_lowest_for_best(|own| -(own.room() as f64)) => {
            "Why: far from the edge, danger comes later".to_owned()
        }
        _ => "Where the danger lies".to_owned(),
    }
}

/// Returns the caption and the remark of one board in a comparison. The remark gives what differs between the boards.
pub(crate) fn label(words: SurvivalWords<'_>, own: &Contender<'_>, all: &[Contender<'_>]) -> (String, String) {
    let risks_differ = all.iter().any(|other| other.first_risk() != own.first_risk());
    let boards_differ = all.iter().any(|other| other.danger.share != own.danger.share);
    let (safe, count) = (safe_squares(&own.danger), own.case.knight().move_count());
    let first_leaps = falling_leaps(own.case, own.first_falls(), "first ");
    let remark = match (boards_differ, risks_differ) {
        _ if first_leaps_explain(all) => {
            let staying = count - own.first_falls();
            format!("{staying} of {count} {} on", if staying == 1 { "stays" } else { "stay" })
        }
        (true, true) => format!("{safe}\n{first_leaps}"),
        (true, false) if landings_explain(all) => format!("{safe}\n{} of {count} landings safe", own.safe_landings()),
        (true, false) => format!("{safe}\n{} of all leaps fall", percentage(own.danger.share, DIGITS)),
        (false, false) if own.first_falls() == 0 && !own.case.has_blocks() && own.case.board().has_edge() => {
            format!("{} in from the edge", counted(own.room() as u64, "square"))
        }
        (false, _) => first_leaps,
    };
    (words.inset_caption(own.case), remark)
}

fn safe_squares(danger: &Danger) -> String {
    if danger.safe_count == 0 { "no safe square".to_owned() } else { counted(danger.safe_count, "safe square") }
}

/// Returns `6 of 8 leaps fall`, with `kind` before the noun.
fn falling_leaps(case: &Case, falls: u32, kind: &str) -> String {
    let count = case.knight().move_count();
    match falls {
        0 => format!("all {count} {kind}leaps stay on"),
        1 => format!("1 of {count} {kind}leaps falls"),
        _ if falls == count => format!("all {count} {kind}leaps fall"),
        _ => format!("{falls} of {count} {kind}leaps fall"),
    }
}

/// `late_loss` is the share of the survivors that fall at a later step.
pub(crate) fn lone_heading(case: &Case, late_loss: f64) -> &'static str {
    const MIN_CONTRAST: f64 = 1.25;
    let first_loss = first_risk(case);
    if first_loss > MIN_CONTRAST * late_loss {
        "Why: the start is dangerous, but the survivors drift to safer ground"
    } else if late_loss > MIN_CONTRAST * first_loss {
        "Why: the start is sheltered, but the walk drifts into danger"
    } else if first_loss == 0.0 {
        "Why: the danger is far away"
    } else {
        "Why: the survivors are about as exposed as the start"
    }
}

/// Returns the heading and the sentence for a walk that never falls, or always does at once.
pub(crate) fn certain_fate(case: &Case) -> (&'static str, String) {
    let count = case.knight().move_count();
    if can_fall(case) {
        (
            "Why: no leap has anywhere to land",
            format!("Each cross is one of the {count} first leaps. None ends on a free square."),
        )
    } else if case.has_blocks() {
        (
            "Why: no leaps lead to a block",
            "The edges are joined, and the blocks lie on squares that it never visits.".to_owned(),
        )
    } else {
        ("Why: the edges are joined", "A leap that leaves by one side comes back by the opposite one.".to_owned())
    }
}

pub(crate) fn first_leap(case: &Case, falls: u32) -> (String, String) {
    ("The first step".to_owned(), falling_leaps(case, falls, ""))
}

pub(crate) fn quickest_fall(leaps: usize) -> (String, String) {
    ("A quickest way off".to_owned(), format!("no walk falls in fewer than {}", counted_in_words(leaps as u64, "step")))
}

pub(crate) fn of_part(caption: String, is_whole: bool) -> String {
    if is_whole { caption } else { format!("{caption} (detail)") }
}

pub(crate) fn danger(case: &Case, danger: &Danger) -> (String, String) {
    let remark = format!("{} of {}", safe_squares(danger), grouped(case.square_count() as u64));
    let remark = if danger.safe_count == 0 { "no square is safe".to_owned() } else { remark };
    ("Leaps that fall, from each square".to_owned(), remark)
}

/// `doomed` squares have no leap that stays on.
pub(crate) fn safe_leaps(doomed: u64) -> (String, String) {
    ("Safe leaps from each square".to_owned(), format!("none from {}", counted(doomed, "square")))
}

pub(crate) fn survivors(steps: usize, next_loss: f64) -> (String, String) {
    const MIN_STATED: f64 = 1e-4;
    let share = match next_loss {
        0.0 => "none".to_owned(),
        ..MIN_STATED => "hardly any".to_owned(),
        _ => percentage(next_loss, DIGITS),
    };
    (format!("Survivors after {}", counted(steps as u64, "step")), format!("{share} of them fall at the next step"))
}
