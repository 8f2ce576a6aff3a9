//! The words of one walk's still.

use std::ops::Range;

use super::Lone;
use super::focus::{Focus, Strand};
use super::kinds::Kinds;
use crate::analysis::facts::walk::{ParityPattern, count_fatal_moves, keeps_to_grid};
use crate::figure::layout::{Headings, Note, Symbol};
use crate::figure::phrases::{counted_in_words, number, number_doing, part_of};
use crate::figure::roam::symbols;
use crate::figure::roam::words::{FIRST_VISITS, colour_name, move_number};
use crate::text::prose::{capitalised, counted, grouped};

pub(super) const RISKS: &str = "The stronger the shade, the more leaps fall. Dots are its stops.";

pub(super) fn headings(lone: &Lone<'_>) -> Headings {
    let words = lone.subject.words();
    let (title, key_phrase) = lone.subject.colouring_title().unwrap_or_else(|| title(lone));
    // The author's palette takes the strand out of the accent colour.
    let has_own_strand = lone.subject.look.has_own_palette && lone.has_lines() && lone.kinds.is_none();
    let has_accent = !has_own_strand && !lone.has_chequered_stops();
    let how_shown = match &lone.counts {
        _ if lone.numbers_first_visits() => FIRST_VISITS,
        Some(_) => "Squares are shaded by their visits.",
        None => "",
    };
    let outlined = lone.outlined();
    let on_outline = match (&lone.story.focus, &outlined[..]) {
        (Focus::Cover(_), &[last]) => Some(format!("The last to be found is {}.", words.name(last))),
        _ => words.busiest(&outlined),
    };
    let notes = [
        words.fall().map(|text| Note { symbol: Some(symbols::fall()), text }),
        on_outline.map(|text| Note { symbol: Some(Symbol::outline()), text }),
        reason(lone).map(|reason| Note::plain(reason.text)),
        words.spelling().map(Note::plain),
    ];
    Headings {
        title: capitalised(&title),
        key_phrase: if has_accent { key_phrase } else { String::new() },
        subtitle: words.subtitle(how_shown),
        notes: notes.into_iter().flatten().collect(),
        details: format!("{}. {}", words.details(), words.ending().unwrap_or_default()).trim_end().to_owned(),
    }
}

/// Returns the title and its key phrase.
fn title(lone: &Lone<'_>) -> (String, String) {
    let (words, walk, visits) = (lone.subject.words(), lone.walk, lone.visits());
    let (piece, moves) = (words.case_names.subject(), words.moves(walk.leaps()));
    let stressed = |before: String, phrase: &str, after: &str| (format!("{before}{phrase}{after}"), phrase.to_owned());
    let moves_if_whole = if lone.story.strand == Strand::Whole { moves.clone() } else { String::new() };
    match &lone.story.focus {
        Focus::Fall => {
            let is_on_block = lone.case.surface().is_blocked(lone.end());
            let phrase = if is_on_block { "lands on a missing square" } else { "falls off the board" };
            let choices = lone.case.knight().move_list();
            let is_risky = |&step: &usize| count_fatal_moves(lone.case, &choices, walk.square(step)) > 0;
            let escapes = if walk.is_given { 0 } else { (0..walk.leaps() - 1).filter(is_risky).count() as u64 };
            if escapes < 2 {
                return (words.title(), phrase.to_owned());
            }
            let opening = format!("{piece} gets away with {}, then ", counted_in_words(escapes, "risky move"));
            stressed(opening, phrase, &format!(" on {}", move_number(walk.leaps())))
        }
        Focus::Cover(_) => {
            let all = if visits.covers_board() { "" } else { " within its reach" };
            let opening = format!("{piece} takes {} to visit ", words.moves(visits.last_discovery));
            stressed(opening, "every square", all)
        }
        Focus::Missed(missed) => {
            let phrase = format!("missed {}", counted_in_words(missed.len() as u64, "square"));
            stressed(format!("after {moves} {piece} has still "), &phrase, " within its reach")
        }
        Focus::Repeats => {
            let found = visits.squares - 1;
            let title = format!("of {piece}’s {moves}, only {} a new square", number_doing(found, "find"));
            // Only the stages show new squares in the accent colour.
            (title, if lone.subject.look.shows_insets() { "a new square".to_owned() } else { String::new() })
        }
        Focus::BackHome => stressed(format!("after {moves} {piece} is "), "back where it began", ""),
        Focus::Loops => {
            let kept = lone.story.strong_steps.len();
            let just = if 2 * kept <= walk.leaps() { "just " } else { "" };
            let phrase = format!("a route of {just}{}", number(kept as u64));
            stressed(format!("cut out the loops, and {piece}’s {moves} shrink to "), &phrase, "")
        }
        Focus::WayBack(leaps) => {
            let distance = counted_in_words(leaps.len() as u64, "move");
            (format!("after {moves} {piece} is only {distance} from its start"), moves_if_whole)
        }
        Focus::Visits => (words.title(), moves_if_whole),
    }
}

/// Names the strong moves and the quiet ones, if there are both.
pub(super) fn strand_names(strand: Strand) -> Option<[&'static str; 2]> {
    match strand {
        Strand::None | Strand::Whole | Strand::Even => None,
        Strand::WithoutLoops => Some(["the route", "loops"]),
        Strand::First => Some(["first moves", "later moves"]),
        Strand::Last => Some(["last moves", "earlier moves"]),
        Strand::ToLastSquare => Some(["the way to the last square", "other moves"]),
    }
}

/// Names a visit to a square of the start's kind, and to any other.
pub(super) fn kind_names(kinds: Kinds) -> [String; 2] {
    match kinds {
        Kinds::Colours { start } => {
            [0, 1].map(|other| format!("visits to {} squares", colour_name(start.parity() ^ other)))
        }
        Kinds::Grid { .. } => ["visits on its grid", "visits off its grid"].map(str::to_owned),
    }
}

/// Returns the heading of the chart of a walk's kinds, and the names of its rows: the start's kind, and the other.
pub(super) fn kind_chart(kinds: Kinds) -> (&'static str, [&'static str; 2]) {
    match kinds {
        Kinds::Colours { start } => {
            ("The colour after each move", [0, 1].map(|other| colour_name(start.parity() ^ other)))
        }
        Kinds::Grid { .. } => ("Where each move lands", ["on grid", "off grid"]),
    }
}

pub(super) struct Reason {
    pub heading: &'static str,
    pub text: String,
}

/// Says why the walk keeps the pattern that `--color-by` shows, if its leaps are the cause.
pub(super) fn reason(lone: &Lone<'_>) -> Option<Reason> {
    let knight = lone.case.knight();
    let (long, short) = knight.parts()[0];
    let leap = if knight.plain().is_some() { "A leap" } else { "One of its leaps" };
    if let Kinds::Grid { factor, .. } = lone.kinds.filter(|_| lone.visits().squares > 1)? {
        let text = format!("Every leap is made of whole strides of {} squares.", number(factor.into()));
        let heading = "Why: every leap lands on the grid";
        return keeps_to_grid(lone.case, lone.visits()).then_some(Reason { heading, text });
    }
    let (remainder, heading, count) = match ParityPattern::of(lone.walk, lone.visits())? {
        ParityPattern::Constant => (0, "Why: every leap keeps the colour", "even"),
        ParityPattern::Alternating => (1, "Why: every leap changes colour", "odd"),
    };
    let steps = counted_in_words(u64::from(long) + u64::from(short), "step");
    let text = format!("Each step changes the colour. {leap} is {steps}, an {count} number.");
    // The leaps cause the pattern only if the sums of their legs are all even, or all odd, to match it.
    let is_cause = knight.parts().iter().all(|&(long, short)| (long ^ short) & 1 == remainder);
    is_cause.then_some(Reason { heading, text })
}

pub(super) fn last_choice(lone: &Lone<'_>, fatal: usize) -> String {
    let from = lone.subject.words().name(lone.walk.square(lone.walk.leaps() - 1));
    let all = u64::from(lone.case.knight().move_count());
    let which = if fatal as u64 == all { "every one".to_owned() } else { number(fatal as u64) };
    format!("From {from}, {which} of its {} would end the walk.", counted_in_words(all, "leap"))
}

/// Returns the heading and the sentence of the strip, whose stages find so many new squares.
pub(super) fn stages(lone: &Lone<'_>, found: &[u64]) -> (String, String) {
    let (squares, area) = (lone.visits().squares, lone.case.square_count() as u64);
    let visited = if squares == area { "every square".to_owned() } else { part_of(squares, area, "square") };
    let in_stages = format!("The walk in {} stages", number(found.len() as u64));
    if lone.has_lines() {
        return (in_stages, format!("Each runs from the ring to the dot. In all it visits {visited}."));
    }
    let slows = found.is_sorted_by(|earlier, later| earlier >= later) && found[0] >= 2 * found[found.len() - 1];
    let heading = if slows { "New squares get harder to find" } else { "New squares, stage by stage" };
    (heading.to_owned(), format!("Grey squares were found earlier. In all it visits {visited}."))
}

/// Returns the caption and the remark of a stage.
pub(super) fn stage(steps: &Range<usize>, found: u64) -> (String, String) {
    let caption = match steps.len() {
        1 => capitalised(&move_number(steps.end)),
        _ => format!("Moves {}–{}", grouped(steps.start as u64 + 1), grouped(steps.end as u64)),
    };
    (caption, if found == 0 { "no new square".to_owned() } else { counted(found, "new square") })
}
