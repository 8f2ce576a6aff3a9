//! The words of armies on the spiral.

use crate::analysis::facts::spirals::FirstSkip;
use crate::analysis::spirals::armies::Territory;
use crate::analysis::spirals::spiral;
use crate::chess::{Knight, Square};
use crate::figure::layout::Headings;
use crate::figure::phrases::{noun_for, number, piece_noun, plural};
use crate::text::prose::{capitalised, grouped, listed, percent};

/// Returns `knight`, `camels` or `ferzes`, to follow this count.
pub(crate) fn pieces(knight: &Knight, count: u64) -> String {
    noun_for(count, &piece_noun(knight))
}

pub(crate) fn place_in_turn(army: usize, army_count: usize) -> String {
    const ORDINALS: [&str; 8] = ["first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth"];
    if army_count == 1 { "at peace".to_owned() } else { format!("{} army", ORDINALS[army]) }
}

pub(crate) fn why_empty(army_count: usize) -> &'static str {
    match army_count {
        1 => "under attack",
        2 => "attacked by both",
        _ => "attacked by two or more",
    }
}

/// Returns `two armies of knights`, `knights and camels`, or `five armies`.
fn subject(knights: &[Knight]) -> String {
    const MAX_NAMED: usize = 3;
    let names: Vec<String> = knights.iter().map(|knight| plural(&piece_noun(knight))).collect();
    let armies = format!("{} armies", number(knights.len() as u64));
    let are_distinct = (1..knights.len()).all(|army| !knights[..army].contains(&knights[army]));
    if knights.len() == 1 {
        format!("a lone army of {}", names[0])
    } else if knights.iter().all(|knight| *knight == knights[0]) {
        format!("{armies} of {}", names[0])
    } else if are_distinct && knights.len() <= MAX_NAMED {
        listed(&names, "and")
    } else {
        armies
    }
}

pub(crate) fn headings(knights: &[Knight], territory: &Territory) -> Headings {
    let subject = capitalised(&subject(knights));
    let fill = if knights.len() == 1 { "fills" } else { "fill" };
    let area = grouped(territory.area());
    let title = if territory.area() == 1 {
        format!("The first {} takes the centre of the spiral", piece_noun(&knights[0]))
    } else if territory.has_regions() {
        format!("{subject} settle into regions of their own")
    } else if territory.pieces() == territory.area() {
        format!("{subject} {fill} all of the first {area} squares")
    } else {
        let share = percent(territory.pieces() as f64 / territory.area() as f64);
        format!("{subject} {fill} {share}% of the first {area} squares")
    };
    let rule = if knights.len() == 1 {
        "each piece takes the lowest empty square that no other attacks."
    } else {
        "each army in turn takes the lowest empty square that no enemy attacks."
    };
    let counts: Vec<String> = knights
        .iter()
        .zip(&territory.counts)
        .map(|(knight, &count)| format!("{} {}", grouped(count), pieces(knight, count)))
        .collect();
    let side = grouped(territory.side as u64);
    Headings {
        title,
        key_phrase: String::new(),
        subtitle: format!("On a numbered spiral, {rule}"),
        notes: Vec::new(),
        details: format!("The {side}×{side} squares round the centre hold {}.", listed(&counts, "and")),
    }
}

/// Returns `camels` if no other army has that piece, and otherwise `second army`.
pub(super) fn army_name(knights: &[Knight], army: usize) -> String {
    if knights.iter().filter(|&knight| *knight == knights[army]).count() == 1 {
        plural(&piece_noun(&knights[army]))
    } else {
        place_in_turn(army, knights.len())
    }
}

pub(super) fn rule(knights: &[Knight], skip: &FirstSkip) -> String {
    let number = |square: Square| spiral::number(square).to_string();
    let skipped: Vec<String> = skip.skipped.iter().map(|&(square, _)| number(square)).collect();
    let squares = match &skipped[..] {
        [only] => format!("Square {only} is"),
        [first, _, _, _, .., last] => format!("The empty squares from {first} to {last} are"),
        _ => format!("Squares {} are", listed(&skipped, "and")),
    };
    let whose = if knights.len() == 1 { String::new() } else { format!(" of the {}", army_name(knights, skip.army)) };
    format!("{squares} under attack, so the next piece{whose} goes to {}.", number(skip.taken))
}

pub(super) fn frontier(knights: &[Knight], armies: [usize; 2]) -> String {
    let [first, second] = armies.map(|army| army_name(knights, army));
    format!("Between the {first} and the {second}, each empty square is {}.", why_empty(knights.len()))
}

pub(super) fn centre(army_count: usize) -> String {
    format!("A square stays empty only if it is {}.", why_empty(army_count))
}
