//! The headings and sentences of the insets that explain a lone case.

use crate::analysis::facts::classes::{ClassFacts, ClassKind, SplitCause};
use crate::analysis::facts::endings::Endings;
use crate::analysis::facts::groups::{Journey, link_count};
use crate::chess::Move;
use crate::figure::phrases::{counted_in_words, number, percentage};
use crate::text::prose::{capitalised, counted, rounded};

pub(crate) const BRIDGE: &str = "One square short";
pub(crate) const NO_LEAP_FITS: &str = "No leap fits";
pub(crate) const TOGETHER: &str = "Both on one board";
pub(crate) const CLOSE_UP: &str = "Up close";
pub(crate) const INTERLEAVED: &str = "One group’s moves never touch the other squares.";
pub(crate) const STEP_ASIDE: &str = "Why it gets everywhere";
pub(crate) const CHOICES: &str = "One square’s moves";
pub(crate) const LIFETIMES: &str = "How long it lasts";
pub(crate) const LAST_SQUARES: &str = "Where it falls from";

pub(crate) fn kept(cause: SplitCause) -> &'static str {
    if matches!(cause, SplitCause::KeepsColour) { "Why: it keeps its colour" } else { "Why: it keeps to a grid" }
}

pub(crate) fn together(are_interleaved: bool) -> &'static str {
    if are_interleaved { "They look like one web, but no line joins the two." } else { "No line joins the two." }
}

pub(crate) fn bridge(is_blocked: bool, group_count: usize) -> String {
    let groups = if group_count == 2 { "the two groups" } else { "two of the groups" };
    let square = if is_blocked { "Opening the dashed square" } else { "The dashed square, off the board," };
    format!("{square} would join {groups}.")
}

pub(crate) fn no_leap_fits(square: &str, meets_blocks: bool) -> String {
    let fate = if meets_blocks { "misses the open squares" } else { "lands off the board" };
    format!("From {square}, every leap {fate}.")
}

pub(crate) fn pulled_apart(shown: usize, count: usize) -> String {
    let groups = format!("the {}, pulled apart", counted_in_words(count as u64, "group"));
    capitalised(&if shown == count { groups } else { format!("{} of {groups}", number(shown as u64)) })
}

/// Returns the caption and the remark under one group. If some groups are not shown, it stands for those of its size,
/// unless it is the only one of that size or they all have it.
pub(crate) fn sample(facts: &ClassFacts<'_>, group: u32, stands_for_others: bool) -> (String, String) {
    let size = facts.classes.class(group).size();
    let alike = facts.of_kind(ClassKind::Joined).filter(|(_, class)| class.size() == size).count() as u64;
    let remark = if stands_for_others && (2..facts.count(ClassKind::Joined)).contains(&alike) {
        format!("one of {} this size", number(alike))
    } else {
        counted(link_count(facts, group), "move")
    };
    (counted(size as u64, "square"), remark)
}

pub(crate) fn step_aside(journey: &Journey) -> String {
    let moves = counted_in_words(journey.leaps.len() as u64, "move");
    capitalised(&format!("{moves} make one step aside, and such steps lead anywhere."))
}

/// Returns a heading and a sentence. `laps` has the board's side for each leg that goes more than half way round.
pub(crate) fn wrapped_leap(step: Move, laps: [Option<i64>; 2]) -> (String, String) {
    let clause = |leg: i64, lap: i64, way: &str| {
        let outcome = match leg % lap {
            0 if leg == lap => "is a whole lap".to_owned(),
            0 => format!("is {} whole laps", number((leg / lap) as u64)),
            rest if 2 * rest > lap => format!("is the same as {} back", number((lap - rest) as u64)),
            rest => format!("is the same as {}", number(rest as u64)),
        };
        format!("{} {way} {outcome}", counted_in_words(leg as u64, "square"))
    };
    let legs = [(step.dx, laps[0], "across"), (step.dy, laps[1], "up or down")];
    let clauses: Vec<String> = legs.iter().filter_map(|&(leg, lap, way)| Some(clause(leg, lap?, way))).collect();
    let ending = match (laps, [step.dx, step.dy]) {
        ([Some(lap), None], [leg, other]) | ([None, Some(lap)], [other, leg]) if leg % lap == 0 && other > 0 => {
            format!(", so only the {} {}", number(other as u64), if other == 1 { "counts" } else { "count" })
        }
        _ => String::new(),
    };
    let heading = format!("The ({},{}) leap wraps round", step.dx.max(step.dy), step.dx.min(step.dy));
    (heading, capitalised(&format!("{}{ending}.", clauses.join(", and "))))
}

pub(crate) fn last_squares(endings: &Endings) -> String {
    format!("The chance that a square is a walk’s last: at most {}.", percentage(endings.last_squares.max(), 2))
}

pub(crate) fn lifetimes(endings: &Endings) -> String {
    let [min, max] = [endings.lifetimes.min(), endings.lifetimes.max()].map(|moves| rounded(moves, 2));
    if min == max {
        format!("On average {max} moves, wherever it starts.")
    } else {
        format!("On average {max} moves from the safest start, {min} from the worst.")
    }
}
