//! The words of trapped knights. A knight that is still free is only “not yet trapped”, since it may be later.

use itertools::Itertools;

use crate::analysis::facts::spirals::targets;
use crate::analysis::spirals::trapped::SpiralWalk;
use crate::chess::{Case, Knight, Square};
use crate::figure::layout::{Headings, Note, Tone};
use crate::figure::phrases::{MAX_SPELT_OUT, all_of, none_of, number, part_of, piece_noun, some_of};
use crate::figure::style::ResolvedLook;
use crate::text::prose::{capitalised, counted, grouped};

fn leaps(walk: &SpiralWalk) -> String {
    counted(walk.route.leaps() as u64, "leap")
}

pub(crate) fn headings(cases: &[Case], walks: &[SpiralWalk]) -> Headings {
    let (title, subject) = match (cases, walks) {
        ([case], [walk]) => (lone_title(case.knight(), walk), format!("the {}", case.knight().in_words())),
        _ => (joint_title(walks), "each".to_owned()),
    };
    let subtitle =
        format!("On an endless numbered spiral, {subject} always leaps to the lowest square that it has not visited.");
    let trapped = walks.first().filter(|walk| walk.is_trapped && walks.len() == 1);
    Headings {
        title,
        key_phrase: trapped.map(|walk| format!("trapped on square {}", grouped(walk.last()))).unwrap_or_default(),
        subtitle,
        notes: longest_note(cases, walks).into_iter().map(Note::plain).collect(),
        ..Headings::default()
    }
}

fn lone_title(knight: &Knight, walk: &SpiralWalk) -> String {
    let piece = piece_noun(knight);
    let square = grouped(walk.last());
    if walk.is_trapped {
        format!("The {piece} is trapped on square {square} after {}", leaps(walk))
    } else if walk.route.leaps() == 0 {
        format!("The {piece} starts on square 1")
    } else {
        format!("After {} the {piece} is on square {square}, not yet trapped", leaps(walk))
    }
}

fn joint_title(walks: &[SpiralWalk]) -> String {
    let trapped_count = walks.iter().filter(|walk| walk.is_trapped).count();
    let Some(untrapped) = walks.iter().find(|walk| !walk.is_trapped) else {
        return capitalised(&format!("{} are trapped in the end", all_of(walks.len(), "knight")));
    };
    if trapped_count == 0 {
        return capitalised(&format!("{} is trapped within {}", none_of(walks.len(), "knight"), leaps(untrapped)));
    }
    let verb = if trapped_count == 1 { "is" } else { "are" };
    // Both counts are spelt out, or both are in digits.
    let share = if walks.len() <= MAX_SPELT_OUT {
        some_of(trapped_count, walks.len(), "knight")
    } else {
        part_of(trapped_count as u64, walks.len() as u64, "knight")
    };
    capitalised(&format!("{share} {verb} trapped within {}", leaps(untrapped)))
}

/// Names the trapped knight that lasts longest, if there are several and no tie.
fn longest_note(cases: &[Case], walks: &[SpiralWalk]) -> Option<String> {
    let trapped: Vec<(&Case, &SpiralWalk)> = cases.iter().zip(walks).filter(|(_, walk)| walk.is_trapped).collect();
    let longest = trapped.iter().map(|(_, walk)| walk.route.leaps()).max()?;
    let (case, walk) = trapped.iter().filter(|(_, walk)| walk.route.leaps() == longest).exactly_one().ok()?;
    let among = if trapped.len() < walks.len() { "Of those that are trapped, the" } else { "The" };
    let piece = case.knight().in_words();
    (trapped.len() > 1).then(|| format!("{among} {piece} lasts longest, and ends on square {}.", grouped(walk.last())))
}

/// Explains why the knight stops. The note refers to the squares round its end only if they are marked.
pub(crate) fn trap(knight: &Knight, are_targets_marked: bool) -> String {
    if !are_targets_marked {
        return "It stops where any leap would repeat a visit.".to_owned();
    }
    format!("It {}.", has_no_leap_left(knight))
}

fn has_no_leap_left(knight: &Knight) -> String {
    format!("has visited all {} squares that it could leap to next", number(knight.move_count().into()))
}

/// Tells the first leap and the trap. This is both a note and the sentence of the inset that shows them.
pub(super) fn start_and_end(knight: &Knight) -> String {
    let are_ringed = false;
    format!("{} In the end it {}.", rule(&targets(knight, Square::new(0, 0)), are_ringed), has_no_leap_left(knight))
}

/// The square is not written as `10,23`, which would be read as one number beside the likes of `2,084`.
pub(crate) fn ending(walk: &SpiralWalk) -> String {
    let Square { x, y } = walk.route.end();
    format!("It ends at x = {x}, y = {y}")
}

/// In a table the caption leaves out the leap, which the headings give.
pub(crate) fn caption(look: &ResolvedLook, knight: &Knight) -> String {
    if look.is_table() { capitalised(&piece_noun(knight)) } else { knight.in_words() }
}

pub(crate) fn remark(walk: &SpiralWalk) -> (String, Tone) {
    if walk.is_trapped { (leaps(walk), Tone::Accent) } else { ("not yet trapped".to_owned(), Tone::Plain) }
}

/// Tells the first leap. `choices` are the squares a leap from the start, lowest first.
pub(super) fn rule(choices: &[Square], are_ringed: bool) -> String {
    let ringed = if are_ringed { " ringed" } else { "" };
    let lowest = grouped(SpiralWalk::number_from_one(choices[0]));
    format!(
        "From 1 it can leap to {}{ringed} squares, and it takes the lowest, {lowest}.",
        number(choices.len() as u64)
    )
}
