//! Counts, shares and values in words. Every `noun` and `verb` is given in its dictionary form.

use crate::text::prose::{grouped, percent, rounded, superscript};

pub(crate) const MAX_SPELT_OUT: usize = 12;

/// Spells out a small number, and writes a larger one in digits. 0 is `no`, as in `no moves`.
pub(crate) fn number(value: u64) -> String {
    const WORDS: [&str; MAX_SPELT_OUT + 1] =
        ["no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"];
    WORDS.get(value as usize).map_or_else(|| grouped(value), |&word| word.to_owned())
}

/// Returns the English plural. An author may name a piece after any animal or rider, so it knows their irregular ones.
pub(crate) fn plural(noun: &str) -> String {
    const UNCHANGED: [&str; 5] = ["deer", "fish", "moose", "sheep", "swine"];
    /// The first ending that matches is taken, so an exception comes before its rule.
    const ENDINGS: [(&str, &str); 15] = [
        ("mongoose", "mongooses"),
        ("goose", "geese"),
        ("mouse", "mice"),
        ("human", "humans"),
        ("aman", "amans"),
        ("iman", "imans"),
        ("man", "men"),
        ("hero", "heroes"),
        ("thief", "thieves"),
        ("lf", "lves"),
        ("ch", "ches"),
        ("sh", "shes"),
        ("s", "ses"),
        ("x", "xes"),
        ("z", "zes"),
    ];
    let lower = noun.to_ascii_lowercase();
    let ending = match lower.strip_suffix('y') {
        _ if UNCHANGED.iter().any(|ending| lower.ends_with(ending)) => ("", ""),
        _ if lower.rsplit(' ').next() == Some("ox") => ("", "en"),
        Some(stem) if !stem.ends_with(['a', 'e', 'o', 'u']) => ("y", "ies"),
        _ => ENDINGS.into_iter().find(|(ending, _)| lower.ends_with(ending)).unwrap_or(("", "s")),
    };
    // The letters that both endings share keep their case, as in `Geese`.
    let shared = ending.0.bytes().zip(ending.1.bytes()).take_while(|(one, many)| one == many).count();
    format!("{}{}", &noun[..noun.len() - ending.0.len() + shared], &ending.1[shared..])
}

/// Returns the form of `noun` that follows `count`.
pub(crate) fn noun_for(count: u64, noun: &str) -> String {
    if count == 1 { noun.to_owned() } else { plural(noun) }
}

/// Returns `one move`, `six moves` or `76 moves`.
pub(crate) fn counted_in_words(count: u64, noun: &str) -> String {
    format!("{} {}", number(count), noun_for(count, noun))
}

/// Returns `one falls` or `three fall`.
pub(crate) fn number_doing(count: u64, verb: &str) -> String {
    format!("{} {verb}{}", number(count), if count == 1 { "s" } else { "" })
}

/// Returns `both knights` or `all three knights`.
pub(crate) fn all_of(count: usize, noun: &str) -> String {
    if count == 2 { format!("both {}", plural(noun)) } else { format!("all {} {}", number(count as u64), plural(noun)) }
}

/// Returns `neither knight` or `none of the three knights`.
pub(crate) fn none_of(count: usize, noun: &str) -> String {
    if count == 2 { format!("neither {noun}") } else { format!("none of the {}", counted_in_words(count as u64, noun)) }
}

/// Returns `either knight` or `any of the three knights`.
pub(crate) fn any_of(count: usize, noun: &str) -> String {
    if count == 2 { format!("either {noun}") } else { format!("any of the {}", counted_in_words(count as u64, noun)) }
}

/// Returns `two of the five knights`.
pub(crate) fn some_of(some: usize, all: usize, noun: &str) -> String {
    format!("{} of the {}", number(some as u64), counted_in_words(all as u64, noun))
}

/// Returns `5 of the 64 squares`, always in digits.
pub(crate) fn part_of(part: u64, whole: u64, noun: &str) -> String {
    format!("{} of the {} {}", grouped(part), grouped(whole), plural(noun))
}

/// Returns `half`, `a quarter` and so on, if `part` is exactly such a share of `whole`.
pub(crate) fn simple_share(part: u64, whole: u64) -> Option<&'static str> {
    let shares = [(2, "half"), (3, "a third"), (4, "a quarter"), (8, "an eighth"), (9, "a ninth")];
    shares.into_iter().find(|&(denominator, _)| part * denominator == whole).map(|(_, words)| words)
}

/// Writes a chance as a percentage with about `digits` digits. It is 0% or 100% only if the chance is.
pub(crate) fn percentage(chance: f64, digits: usize) -> String {
    percentage_or_bound(chance, digits, "over ")
}

/// Returns the word that goes before a rough amount, unless that is hedged already, as `over 99%` is.
pub(crate) fn hedge(amount: &str) -> &'static str {
    if amount.starts_with("over ") { "" } else { "about " }
}

/// Writes a [`percentage`] short enough to stand in a square.
pub(crate) fn percentage_label(chance: f64, digits: usize) -> String {
    percentage_or_bound(chance, digits, ">")
}

fn percentage_or_bound(chance: f64, digits: usize, more_than: &str) -> String {
    let shown = significant(chance * 100.0, digits);
    if chance < 1.0 - 1e-12 && shown.parse() == Ok(100.0) {
        format!("{more_than}{}%", percent(chance))
    } else {
        format!("{shown}%")
    }
}

/// Writes a value to `digits` significant digits, but keeps all those before the point, and groups its thousands. Below
/// 10⁻⁴ and from 10⁹ up, it has a power of ten.
pub(crate) fn significant(value: f64, digits: usize) -> String {
    let shown = rounded(value, digits);
    // A whole number that a solver has missed by a hair is still whole.
    let is_whole = (value - value.round()).abs() <= 1e-9 * value.abs();
    match with_power_of_ten(&shown) {
        Some(scientific) => scientific,
        None if is_whole || value >= 1_000.0 => grouped(value.round() as u64),
        None => shown,
    }
}

/// Turns `1.5e-7` into `1.5×10⁻⁷`. Returns `None` if the number has no exponent.
pub(crate) fn with_power_of_ten(number: &str) -> Option<String> {
    let (mantissa, exponent) = number.split_once('e')?;
    Some(format!("{mantissa}×10{}", superscript(exponent.parse().ok()?)))
}

#[cfg(test)]
mod tests {
    use super::plural;

    #[test]
    fn an_authors_piece_gets_its_english_plural() {
        let nouns = ["stag", "ferz", "fox", "ox", "pony", "donkey", "wolf", "Goose", "red deer", "horseman", "ostrich"];
        let plurals = "stags, ferzes, foxes, oxen, ponies, donkeys, wolves, Geese, red deer, horsemen, ostriches";
        assert_eq!(nouns.map(plural).join(", "), plurals);
    }
}
