//! The words of a mistaken line, and the known words and well-formed values that each may stand for.

use std::collections::BTreeSet;

use super::other_words::{self, Meaning};
use crate::app::input::Subcommand;
use crate::chess::{Square, Topology};
use crate::encode::Format;
use crate::options::Form;
use crate::text::parse::{Choice, clean, count};

#[derive(Debug, Clone)]
pub(super) struct Token {
    /// This is the word as it was typed.
    pub text: String,
    pub is_flag: bool,
    /// This is true for the value in `--key=value`.
    pub is_attached: bool,
    /// The first is the typed word as [`name_of`] writes it. The known words that it may be follow, likeliest first.
    pub spellings: Vec<String>,
}

/// Every word that means something to some command.
pub(super) struct Dictionary {
    pub commands: Vec<String>,
    words: BTreeSet<String>,
}

/// Word processors turn two hyphens into a dash.
const DASHES: [char; 4] = ['-', '–', '—', '−'];

pub(super) const NEGATIONS: [&str; 5] = ["no-", "not-", "non-", "hide-", "without-"];

impl Dictionary {
    pub fn new(commands: Vec<String>) -> Self {
        let mut words: BTreeSet<&str> = other_words::all().chain(["light", "dark", "torus", "dry-run"]).collect();
        words.extend(Format::WORDS.iter().map(|&(_, word)| word).chain(Topology::WORDS.iter().map(|&(_, word)| word)));
        for option in Subcommand::all().flat_map(Subcommand::option_helps) {
            words.extend([option.flag.key].into_iter().chain(option.flag.alias));
            if let Form::Word(_, values) = option.flag.form {
                words.extend(values());
            }
        }
        Self { words: words.into_iter().map(str::to_owned).chain(commands.iter().cloned()).collect(), commands }
    }

    pub fn tokens(&self, arguments: &[String]) -> Vec<Token> {
        let mut tokens = Vec::new();
        for (index, argument) in arguments.iter().enumerate() {
            // A value, such as a title, may hold anything.
            let may_be_value = index > 0 && is_flag(&arguments[index - 1]) && !is_flag(argument);
            match split_key(argument).filter(|(key, _)| !may_be_value || self.knows(&name_of(key))) {
                Some((key, value)) => {
                    tokens.push(Token { is_flag: true, ..self.token(key) });
                    tokens.push(Token { is_flag: false, is_attached: true, ..self.token(value) });
                }
                None if index == 0 => tokens.extend(argument.split_whitespace().map(|word| self.token(word))),
                None => tokens.push(self.token(argument)),
            }
        }
        tokens.retain(|token| token.text != "--" && token.text != "leapers");
        tokens
    }

    fn token(&self, text: &str) -> Token {
        Token { text: text.to_owned(), is_flag: is_flag(text), is_attached: false, spellings: self.spellings(text) }
    }

    fn knows(&self, word: &str) -> bool {
        self.words.contains(word) || !other_words::meanings(word).is_empty()
    }

    /// A known word stands for itself alone, so that `--dark` is never taken for `--mark`.
    fn spellings(&self, text: &str) -> Vec<String> {
        let name = name_of(text);
        // The parts of `--not-closed` would say the opposite.
        let is_negated = NEGATIONS.iter().any(|prefix| name.starts_with(prefix));
        if is_negated || !name.chars().all(|letter| letter.is_ascii_alphabetic() || letter == '-') {
            return vec![name];
        }
        let mut spellings = vec![name.clone()];
        let stem = |ending: &str| name.strip_suffix(ending).map(str::to_owned);
        let forms = [Some(format!("{name}s")), stem("s"), stem("ing"), stem("ed"), Some(name.replace('-', ""))];
        spellings.extend(forms.into_iter().flatten().filter(|form| form.len() > 2 && self.knows(form)));
        if spellings.iter().any(|spelling| self.knows(spelling)) {
            return spellings;
        }
        let long_words = || self.words.iter().filter(|word| word.len() > 2);
        let mut near: Vec<&String> = long_words().filter(|word| is_typo(&name, word)).collect();
        near.extend(long_words().filter(|word| name.len() > 2 && word.starts_with(&name)));
        // A short word like `test` is one letter from too many known words. So it is mended only to a command,
        // unless a dash says that it is an option.
        let is_command =
            |word: &str| other_words::meanings(word).iter().any(|meaning| matches!(meaning, Meaning::Command(_)));
        near.retain(|word| is_flag(text) || name.len() > 4 || self.commands.contains(word) || is_command(word));
        near.sort_by_key(|word| !self.commands.contains(word));
        spellings.extend(near.into_iter().cloned());
        // In a compound like `start-square` or `numsteps`, each known part is a spelling.
        spellings.extend(name.split('-').filter(|part| part.len() > 1 && self.knows(part)).map(str::to_owned));
        let halves = (1..name.len()).map(|middle| name.split_at(middle));
        for (first, second) in halves.filter(|(_, second)| second.len() > 2 && self.knows(second)) {
            if first.len() > 2 && self.knows(first) {
                spellings.extend([second, first].map(str::to_owned));
            } else if ["n", "num"].contains(&first) {
                spellings.push(second.to_owned());
            }
        }
        spellings
    }
}

fn is_flag(text: &str) -> bool {
    text.starts_with(DASHES) && text.trim_start_matches(DASHES).starts_with(|c: char| c.is_alphabetic() || c == '?')
}

/// Splits `--key=value`, `key=value`, `key:value` and `-n12`.
fn split_key(text: &str) -> Option<(&str, &str)> {
    let is_key = |key: &str| !key.is_empty() && name_of(key).chars().all(|c| c.is_ascii_alphabetic() || c == '-');
    let is_short =
        text.starts_with('-') && text.get(2..).is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()));
    let with_colon = || text.split_once(':').filter(|(key, _)| key.len() > 1);
    let split = text.split_once('=').or_else(with_colon).or_else(|| text.split_at_checked(2).filter(|_| is_short));
    split.filter(|(key, _)| is_key(key))
}

/// Writes `--Board_Size` and `boardSize` as `board-size`, and `knight's` as `knight`.
fn name_of(text: &str) -> String {
    let mut name = String::new();
    let mut follows_small_letter = false;
    for letter in text.trim_start_matches(DASHES).chars().take(64) {
        if follows_small_letter && letter.is_ascii_uppercase() {
            name.push('-');
        }
        name.push(if letter == '_' { '-' } else { letter });
        follows_small_letter = letter.is_ascii_lowercase();
    }
    clean(&name).replace("'s", "").replace("’s", "")
}

/// Returns true if `typed` is a slip for `known`. A short word is near to many others, so it must keep its first
/// letter or else all its letters.
pub(super) fn is_typo(typed: &str, known: &str) -> bool {
    let letters = |word: &str| word.chars().collect::<BTreeSet<char>>();
    let is_alike = known.len() > 5 || typed.get(..1) == known.get(..1) || letters(typed) == letters(known);
    typed.len() > 2 && is_alike && strsim::osa_distance(typed, known) <= if known.len() > 6 { 2 } else { 1 }
}

/// Reads the whole numbers in `2x1`, `(2 1)`, `8 by 8` or `2-1`.
pub(super) fn numbers_in(text: &str) -> Option<Vec<u64>> {
    let text = clean(text).replace("by", " ");
    let text =
        ["-knight", "knight-", "knight", "-leaper", "leaper"].iter().fold(text, |text, word| text.replace(word, ""));
    let parts = text.split([' ', ',', ';', ':', '/', '-', 'x', '×', '*', '(', ')', '[', ']', '{', '}', '<', '>']);
    let numbers: Option<Vec<u64>> = parts.filter(|part| !part.is_empty()).map(|part| part.parse().ok()).collect();
    numbers.filter(|_| !text.starts_with('-'))
}

/// Reads a number, or a range like `1-5` or `1:5`, and writes it as we do.
pub(super) fn span_in(text: &str) -> Option<String> {
    let ends = text.split(['-', ':', '.']).filter(|end| !end.is_empty());
    match ends.map(|end| end.parse().ok()).collect::<Option<Vec<u32>>>()?[..] {
        [number] if !text.starts_with('-') => Some(number.to_string()),
        [first, last] if first < last && text.matches('.').count() != 1 => Some(format!("{first}..{last}")),
        _ => None,
    }
}

/// Reads the squares in `d4`, `Nb1`, `a1-h8` or `a1 → b3 → c5`, and returns their plain names.
pub(super) fn squares_in(text: &str) -> Option<Vec<String>> {
    let square = |part: &str| {
        let moved = part.strip_prefix('N').filter(|rest| rest.starts_with(|letter: char| letter.is_ascii_lowercase()));
        let name = clean(moved.unwrap_or(part));
        (Square::parse_short(&name).is_some() || ["center", "centre", "corner"].contains(&name.as_str()))
            .then_some(name)
    };
    if clean(text) == "far-corner" {
        return Some(vec![clean(text)]);
    }
    let squares: Option<Vec<String>> =
        text.split([' ', ',', '-', '>', '→', ':', '.']).filter(|part| !part.is_empty()).map(square).collect();
    squares.filter(|squares| !squares.is_empty())
}

/// Reads a count like `10k` or `1,000,000`, or a time like `0.5s` as its milliseconds.
pub(super) fn amount_in(text: &str) -> Option<u64> {
    let text = clean(text);
    let unit = [("ms", 0), ("px", 0), ("x", 0), ("k", 3), ("s", 3), ("m", 6)];
    match unit.iter().find_map(|(unit, power)| Some((text.strip_suffix(unit)?, power))) {
        Some((number, power)) => count(&format!("{number}e{power}")).ok(),
        None => count(&text.replace(',', "")).ok().filter(|_| text.split(',').skip(1).all(|group| group.len() == 3)),
    }
}
