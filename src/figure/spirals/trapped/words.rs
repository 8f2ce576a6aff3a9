//! The words of trapped knights. A knight that is still free is only “not yet trapped”, since it may be later.

use crate::analysis::spirals::trapped::SpiralWalk;
use crate::chess::{Case, Knight, Square};
use crate::figure::layout::{Headings, Note, Tone};
use crate::figure::phrases::{MAX_SPELT_OUT, all_of, none_of, number, part_of, piece_noun, sole, some_of};
use crate::figure::style::resolved_look::ResolvedLook;
use crate::text::prose::{capitalised, counted, grouped};

fn leaps(run: &SpiralWalk) -> String {
    counted(run.route.leaps() as u64, "leap")
}

pub(crate) fn headings(cases: &[Case], runs: &[SpiralWalk]) -> Headings {
    let (title, subject) = match (cases, runs) {
        ([case], [run]) => (lone_title(case.knight(), run), format!("the {}", case.knight().in_words())),
        _ => (joint_title(runs), "each".to_owned()),
    };
    let subtitle =
        format!("On an endless numbered spiral, {subject} always leaps to the lowest square that it has not visited.");
    Headings {
        title,
        subtitle,
        notes: longest_note(cases, runs).into_iter().map(Note::plain).collect(),
        ..Headings::default()
    }
}

fn lone_title(knight: &Knight, run: &SpiralWalk) -> String {
    let piece = piece_noun(knight);
    let square = grouped(run.last());
    if run.is_trapped {
        format!("The {piece} is trapped on square {square} after {}", leaps(run))
    } else if run.route.leaps() == 0 {
        format!("The {piece} starts on square 1")
    } else {
        format!("After {} the {piece} is on square {square}, not yet trapped", leaps(run))
    }
}

fn joint_title(runs: &[SpiralWalk]) -> String {
    let trapped = runs.iter().filter(|run| run.is_trapped).count();
    let Some(untrapped) = runs.iter().find(|run| !run.is_trapped) else {
        return capitalised(&format!("{} are trapped in the end", all_of(runs.len(), "knight")));
    };
    if trapped == 0 {
        return capitalised(&format!("{} is trapped within {}", none_of(runs.len(), "knight"), leaps(untrapped)));
    }
    let verb = if trapped == 1 { "is" } else { "are" };
    // Both counts are spelt out, or both are in digits.
    let share = if runs.len() <= MAX_SPELT_OUT {
        some_of(trapped, runs.len(), "knight")
    } else {
        part_of(trapped as u64, runs.len() as u64, "knight")
    };
    capitalised(&format!("{share} {verb} trapped within {}", leaps(untrapped)))
}

/// Names the trapped knight that lasts longest, if there are several and no tie.
fn longest_note(cases: &[Case], runs: &[SpiralWalk]) -> Option<String> {
    let trapped: Vec<(&Case, &SpiralWalk)> = cases.iter().zip(runs).filter(|(_, run)| run.is_trapped).collect();
    let longest = trapped.iter().map(|(_, run)| run.route.leaps()).max()?;
    let (case, run) = sole(trapped.iter().filter(|(_, run)| run.route.leaps() == longest))?;
    let among = if trapped.len() < runs.len() { "Of those that are trapped, the" } else { "The" };
    let piece = case.knight().in_words();
    (trapped.len() > 1).then(|| format!("{among} {piece} lasts longest, and ends on square {}.", grouped(run.last())))
}

/// Explains why the knight stops. The note refers to the squares round its end only if they are marked.
pub(crate) fn trap(knight: &Knight, are_targets_marked: bool) -> String {
    if !are_targets_marked {
        return "It stops where any leap would repeat a visit.".to_owned();
    }
    format!("It has visited all {} squares that it could leap to next.", number(knight.move_count().into()))
}

/// The square is not written as `10,23`, which would be read as one number beside the likes of `2,084`.
pub(crate) fn ending(run: &SpiralWalk) -> String {
    let Square { x, y } = run.route.end();
    format!("It ends at x = {x}, y = {y}")
}

/// In a table the caption leaves out the leap, which the headings give.
pub(crate) fn caption(look: &ResolvedLook, knight: &Knight) -> String {
    if look.is_table() { capitalised(&piece_noun(knight)) } else { knight.in_words() }
}

pub(crate) fn remark(run: &SpiralWalk) -> (String, Tone) {
    if run.is_trapped { (leaps(run), Tone::Accent) } else { ("not yet trapped".to_owned(), Tone::Plain) }
}
