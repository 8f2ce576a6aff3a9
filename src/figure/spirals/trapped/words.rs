//! What is said of trapped knights. Of one that is not trapped, only that is said: it may be trapped later.

use crate::analysis::spirals::trapped::Run;
use crate::chess::{Case, Knight, Square};
use crate::figure::layout::{Headings, Note, Tone};
use crate::figure::phrases::{all_of, none_of, number, piece};
use crate::figure::style::resolved_look::ResolvedLook;
use crate::text::prose::{capitalised, counted, grouped};

fn leaps(run: &Run) -> String {
    counted(run.route.leaps() as u64, "leap")
}

pub(crate) fn headings(cases: &[Case], runs: &[Run]) -> Headings {
    let (title, subject) = match (cases, runs) {
        ([case], [run]) => (lone_title(case.knight(), run), format!("the {}", case.knight().in_words())),
        _ => (title_of_several(runs), "each".to_owned()),
    };
    let subtitle =
        format!("On an endless numbered spiral, {subject} always leaps to the lowest square that it has not visited.");
    Headings {
        title,
        subtitle,
        notes: extremes(cases, runs).into_iter().map(Note::plain).collect(),
        ..Headings::default()
    }
}

fn lone_title(knight: &Knight, run: &Run) -> String {
    let piece = piece(knight);
    let square = grouped(run.last());
    if run.is_trapped {
        format!("The {piece} is trapped on square {square} after {}", leaps(run))
    } else if run.route.leaps() == 0 {
        format!("The {piece} starts on square 1")
    } else {
        format!("After {} the {piece} is on square {square}, not yet trapped", leaps(run))
    }
}

fn title_of_several(runs: &[Run]) -> String {
    let trapped = runs.iter().filter(|run| run.is_trapped).count();
    let Some(untrapped) = runs.iter().find(|run| !run.is_trapped) else {
        return capitalised(&format!("{} are trapped in the end", all_of(runs.len(), "knights")));
    };
    if trapped == 0 {
        return capitalised(&format!("{} is trapped within {}", none_of(runs.len(), "knights"), leaps(untrapped)));
    }
    let verb = if trapped == 1 { "is" } else { "are" };
    let all = number(runs.len() as u64);
    let some = if all == grouped(runs.len() as u64) { grouped(trapped as u64) } else { number(trapped as u64) };
    capitalised(&format!("{some} of the {all} knights {verb} trapped within {}", leaps(untrapped)))
}

/// Which of the trapped knights goes farthest, if there are several.
fn extremes(cases: &[Case], runs: &[Run]) -> Option<String> {
    let trapped: Vec<(&Case, &Run)> = cases.iter().zip(runs).filter(|(_, run)| run.is_trapped).collect();
    let most = trapped.iter().map(|(_, run)| run.route.leaps()).max()?;
    let mut longest = trapped.iter().filter(|(_, run)| run.route.leaps() == most);
    let (case, run) = longest.next()?;
    let among = if trapped.len() < runs.len() { "Of those that are trapped, the" } else { "The" };
    let piece = case.knight().in_words();
    (trapped.len() > 1 && longest.next().is_none())
        .then(|| format!("{among} {piece} lasts longest, and ends on square {}.", grouped(run.last())))
}

/// Why it stops. It points to the squares round its end only if they are marked.
pub(crate) fn trap(knight: &Knight, are_targets_marked: bool) -> String {
    if !are_targets_marked {
        return "It stops where any leap would repeat a visit.".to_owned();
    }
    format!("It has visited all {} squares that it could leap to next.", number(knight.move_count().into()))
}

/// Not written as 10,23, which would be read as one number among those with commas.
pub(crate) fn ending(run: &Run) -> String {
    let Square { x, y } = run.route.end();
    format!("It ends at x = {x}, y = {y}")
}

/// A table's headings give the leaps already.
pub(crate) fn caption(look: &ResolvedLook, knight: &Knight) -> String {
    if look.table_axes.is_some() { capitalised(&piece(knight)) } else { knight.in_words() }
}

pub(crate) fn remark(run: &Run) -> (String, Tone) {
    if run.is_trapped { (leaps(run), Tone::Accent) } else { ("not yet trapped".to_owned(), Tone::Plain) }
}
