//! The words of a clock.

use crate::analysis::clock::Dial;
use crate::chess::Coords;
use crate::figure::layout::{Headings, Note};
use crate::figure::phrases::{all_of, number};
use crate::figure::style::ResolvedLook;
use crate::text::prose::{counted, grouped, listed};

/// The description covers at most this many dials, and this many hours of each.
const MAX_LISTED: usize = 12;

/// Returns the number on an hour. If hours are counted from 1, the top hour is the last, as on a real clock.
pub(crate) fn hour_name(look: &ResolvedLook, dial: Dial, hour: u64) -> String {
    match look.coords {
        Some(Coords::FromOne | Coords::Chess) if hour == 0 => dial.modulus,
        Some(Coords::Centered) => (hour + dial.modulus - dial.hour(0)) % dial.modulus,
        _ => hour,
    }
    .to_string()
}

pub(crate) fn headings(look: &ResolvedLook, dials: &[Dial]) -> Headings {
    const RULE: &str = "The hand reaches every hour exactly when its step and the number of hours share no factor.";
    let is_rule_shown = dials.iter().any(|&dial| dial.reached() > 1);
    Headings {
        title: title(dials),
        subtitle: subtitle(look, dials),
        notes: is_rule_shown.then(|| Note::plain(RULE)).into_iter().collect(),
        details: dials.iter().take(MAX_LISTED).map(|&dial| stops(look, dial)).collect::<Vec<_>>().join(". "),
        ..Headings::default()
    }
}

fn hours_reached(dial: Dial) -> String {
    match dial.modulus {
        1 => "the only hour".to_owned(),
        2 if dial.is_complete() => "both hours".to_owned(),
        hours if dial.is_complete() => format!("all {} hours", grouped(hours)),
        hours => format!("only {} of {} hours", grouped(dial.reached()), grouped(hours)),
    }
}

fn title(dials: &[Dial]) -> String {
    let steps = format!("Steps of {}", grouped(dials[0].stride));
    let complete = dials.iter().filter(|&&dial| dial.is_complete()).count();
    match *dials {
        _ if dials.iter().all(|dial| dial.reached() == 1) => format!("{steps} never leave the starting hour"),
        [dial] => format!("{steps} reach {}", hours_reached(dial)),
        _ if complete == dials.len() => format!("{steps} reach every hour on {}", all_of(complete, "dial")),
        _ if complete == 0 => format!("{steps} miss some hours on {}", all_of(dials.len(), "dial")),
        [first, second] => {
            let (whole, part) = if first.is_complete() { (first, second) } else { (second, first) };
            let missed = format!("only {} of {}", grouped(part.reached()), grouped(part.modulus));
            format!("{steps} reach {} of one dial, but {missed} on the other", hours_reached(whole))
        }
        _ => format!("{steps} reach every hour on {} of {} dials", number(complete as u64), number(dials.len() as u64)),
    }
}

fn subtitle(look: &ResolvedLook, dials: &[Dial]) -> String {
    let start = |dial: Dial| hour_name(look, dial, dial.hour(0));
    let from = if dials.iter().all(|&dial| start(dial) == start(dials[0])) {
        format!(" at {}", start(dials[0]))
    } else if dials.iter().all(|dial| dial.hour(0) == 0) {
        " at the top".to_owned()
    } else {
        format!(" {} past the top", counted(dials[0].start, "hour"))
    };
    let hand = if dials.len() == 1 { "The hand" } else { "Each hand" };
    format!("{hand} starts{from} and moves on {} at a time, until it is back", counted(dials[0].stride, "hour"))
}

pub(crate) fn caption(dial: Dial) -> String {
    counted(dial.modulus, "hour")
}

/// Explains why the dial's hand reaches the hours that it does.
pub(crate) fn reason(dial: Dial) -> String {
    let numbers = format!("{} and {}", grouped(dial.stride), grouped(dial.modulus));
    match dial.common_factor() {
        _ if dial.stride == 0 => "the hand stands still".to_owned(),
        _ if dial.reached() == 1 => "each step goes right round".to_owned(),
        1 => format!("{numbers} share no factor"),
        factor => format!("{numbers} share the factor {}", grouped(factor)),
    }
}

/// Returns the text that follows the counter's label after `step` steps.
pub(crate) fn counter(dial: Dial, step: u64) -> String {
    format!("{} of {}", grouped(step.saturating_add(1).min(dial.reached())), grouped(dial.modulus))
}

fn stops(look: &ResolvedLook, dial: Dial) -> String {
    let mut hours: Vec<String> = dial.hours().take(MAX_LISTED).map(|hour| hour_name(look, dial, hour)).collect();
    if let Some(rest @ 1..) = dial.reached().checked_sub(MAX_LISTED as u64) {
        hours.push(format!("{} more", grouped(rest)));
    }
    format!("On the dial of {} it stops at {}", caption(dial), listed(&hours, "and"))
}
