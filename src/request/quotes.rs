//! Fills in the placeholders of the author's words, like `{reached}`, from the request's own JSON.

use std::collections::BTreeMap;
use std::ops::Range;

use serde_json::Value;

use crate::chess::{Case, Knight, Square};
use crate::error::{Error, Result, quoted};
use crate::figure::phrases::{percentage, piece_noun, short_board_noun, significant, with_power_of_ten};
use crate::figure::{Look, ResolvedLook, look};
use crate::options::UserText;
use crate::scene::{Document, EACH, Output, Outputs};
use crate::text::prose::{Digits, chance_in_words, grouped};

/// Returns each stretch of `text` that may be a placeholder, with its braces. Those of TeX, as in `\text{depth}` or
/// `x_{from}`, and doubled ones are left out.
fn placeholders(text: &str) -> Vec<Range<usize>> {
    let is_in_key = |letter: char| letter.is_ascii_lowercase() || letter.is_ascii_digit() || "_.-".contains(letter);
    let mut found: Vec<Range<usize>> = Vec::new();
    for (open, _) in text.match_indices('{') {
        let Some((key, _)) = text[open + 1..].split_once('}') else { break };
        // Every key begins with two letters, so `{n}` in a formula is no placeholder, and causes no JSON to be made.
        let is_key = key.chars().all(is_in_key) && key.bytes().take_while(u8::is_ascii_lowercase).count() > 1;
        if !is_key {
            continue;
        }
        let before = &text[found.last().map_or(0, |last| last.end)..open];
        // In `{knight}_{board}` the underscore joins two placeholders, and begins no subscript.
        let joins_two = before == "_" && !found.is_empty();
        let follows_command = before.trim_end_matches(|letter: char| letter.is_ascii_alphabetic()).ends_with('\\');
        if joins_two || !(follows_command || before.ends_with(['^', '_', '{', '}'])) {
            found.push(open..open + key.len() + 2);
        }
    }
    found
}

pub(super) fn has_placeholder(text: &str) -> bool {
    !placeholders(text).is_empty()
}

fn key<'t>(text: &'t str, placeholder: &Range<usize>) -> &'t str {
    &text[placeholder.start + 1..placeholder.end - 1]
}

fn is_from_json(key: &str) -> bool {
    key != "knight" && key != "board"
}

impl Look {
    /// Returns whether the author's words in a picture quote the JSON.
    pub(super) fn quotes_json(&self) -> bool {
        self.quotes(is_from_json)
    }

    /// Adds the JSON to `wanted`, if its pictures quote from it.
    pub(crate) fn with_quoted_outputs(&self, wanted: Outputs) -> Outputs {
        if wanted.has_any(Outputs::PICTURES) && self.quotes_json() { wanted.with(Output::Json) } else { wanted }
    }

    pub(super) fn quotes_the_knight(&self) -> bool {
        self.quotes(|key| key == "knight")
    }

    fn quotes(&self, is_wanted: fn(&str) -> bool) -> bool {
        let mut texts = self.own_words().chain(&self.alt);
        texts.any(|text| placeholders(text).iter().any(|placeholder| is_wanted(key(text, placeholder))))
    }
}

/// Returns the author's texts that these outputs show, each with its option. The others are left out, so that a
/// bad placeholder in a note, say, cannot refuse a report that shows no notes.
fn texts(look: &mut ResolvedLook, outputs: Outputs) -> Vec<(&'static str, &mut UserText)> {
    let mut texts = Vec::new();
    if outputs.has_any(Outputs::DRAWINGS.union(Outputs::PROSE).with(Output::Graph)) {
        texts.extend(look.title.iter_mut().map(|text| (look::TITLE.key, text)));
        texts.extend(look.renames.iter_mut().map(|rename| (look::RENAME.key, &mut rename.new)));
    }
    if outputs.has_any(Outputs::DRAWINGS) {
        texts.extend(look.subtitle.iter_mut().map(|text| ("subtitle", text)));
        texts.extend(look.notes.iter_mut().map(|text| ("note", text)));
    }
    if outputs.has_any(Outputs::PICTURES) {
        texts.extend(look.alt.iter_mut().map(|text| ("alt", text)));
        texts.extend(look.marks.iter_mut().map(|mark| (look::MARK.key, &mut mark.text)));
        texts.extend(look.captions.iter_mut().map(|text| (look::CAPTION.key, text)));
    }
    texts
}

/// The keys that the author's words ask for.
#[derive(Clone, Default)]
pub(crate) struct Placeholders(Vec<String>);

/// What the placeholders are filled from. A composed page has one for each part.
pub(crate) struct Sources<'a> {
    pub look: &'a ResolvedLook,
    pub pieces: Vec<Knight>,
    /// These are the cases that have boards.
    pub cases: &'a [Case],
    /// This may be absent unless [`Placeholders::need_json`].
    pub json: Option<Box<dyn Document + 'a>>,
    pub digits: Digits,
    /// This is false where one panel holds many cases, as in an atlas or under `--together`.
    pub captions_name_cases: bool,
}

impl Placeholders {
    pub fn of(look: &ResolvedLook, outputs: Outputs) -> Self {
        let mut keys = Vec::new();
        for (_, text) in texts(&mut look.clone(), outputs) {
            keys.extend(placeholders(text).iter().map(|placeholder| key(text, placeholder).to_owned()));
        }
        keys.sort_unstable();
        keys.dedup();
        Self(keys)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn need_json(&self) -> bool {
        self.0.iter().any(|key| is_from_json(key))
    }

    /// Returns the look with its words filled in. It refuses words for the whole page on which the cases differ.
    pub fn fill(&self, look: &ResolvedLook, outputs: Outputs, sources: &[Sources<'_>]) -> Result<ResolvedLook> {
        let values_of = |key: &str| {
            let of_each_source = sources.iter().map(|source| source.values(key));
            of_each_source.filter(|values| values.iter().any(Option::is_some)).flatten().collect::<Vec<_>>()
        };
        let values = self.0.iter().map(|key| (key.as_str(), values_of(key)));
        let quotes = Quotes(values.filter(|(_, values)| !values.is_empty()).collect());
        let captions_name_cases = sources.iter().all(|source| source.captions_name_cases);
        let mut look = look.clone();
        // A lone caption that quotes its case serves every case.
        if let [caption] = &look.captions[..]
            && let Some(count) = quotes.case_count(caption).filter(|_| captions_name_cases)
        {
            look.captions = vec![caption.clone(); count];
        }
        let hint = if captions_name_cases {
            "quote it in `--caption`, which takes each case's own, or draw each case by itself"
        } else {
            "one panel shows several cases, so quote only what they all share"
        };
        let mut captioned_cases = 0..;
        for (option, text) in texts(&mut look, outputs) {
            let case = if option == look::CAPTION.key && captions_name_cases { captioned_cases.next() } else { None };
            let blame = |error: Error| error.within(&format!("--{option}")).about(option);
            *text = quotes.filled(text, case, hint).map_err(blame)?;
        }
        Ok(look)
    }
}

/// Each key that some case has, with its value in words for every case.
struct Quotes<'a>(BTreeMap<&'a str, Vec<Option<String>>>);

impl Quotes<'_> {
    fn case_count(&self, text: &str) -> Option<usize> {
        placeholders(text).iter().find_map(|placeholder| self.0.get(key(text, placeholder))).map(Vec::len)
    }

    /// Fills in the values of one case, or else those on which all agree.
    fn filled(&self, text: &str, case: Option<usize>, hint: &str) -> Result<UserText> {
        let mut filled = text.to_owned();
        for placeholder in placeholders(text).into_iter().rev() {
            let Some(values) = self.0.get(key(text, &placeholder)) else { continue };
            if let Some(other) = values.iter().find(|&other| case.is_none() && *other != values[0]) {
                let [first, other] = [&values[0], other].map(|value| value.as_deref().map_or("absent".into(), quoted));
                let name = quoted(&text[placeholder]);
                return Err(
                    Error::input(format!("{name} is {first} in one case and {other} in another")).with_hint(hint)
                );
            }
            if let Some(Some(value)) = values.get(case.unwrap_or(0)) {
                filled.replace_range(placeholder, value);
            }
        }
        filled.parse()
    }
}

impl Sources<'_> {
    fn values(&self, key: &str) -> Vec<Option<String>> {
        match (key, &self.json) {
            ("knight", _) => self.pieces.iter().map(|piece| Some(piece_noun(piece))).collect(),
            ("board", _) => self.cases.iter().map(|case| Some(short_board_noun(case))).collect(),
            (_, None) => Vec::new(),
            (_, Some(json)) => {
                let path: Vec<&str> = ["cases", EACH].into_iter().chain(key.split('.')).collect();
                let logarithms = match path[2..] {
                    ["survival", step] => json.look_up(&["cases", EACH, "log10", step]),
                    _ => Vec::new(),
                };
                let log10 = |case: usize| logarithms.get(case)?.as_ref()?.as_f64();
                let in_words = |(case, value): (usize, Option<Value>)| match value? {
                    // A chance that is too small for a float has only its logarithm.
                    _ if let Some(log10) = log10(case).filter(|&log10| log10 < f64::MIN_10_EXP.into()) => {
                        with_power_of_ten(&chance_in_words(0.0, log10 + 2.0, self.digits.or(3))).map(|it| it + "%")
                    }
                    // `path[2]` is the key's first step. Pairs under these two keys are a leap and an arc between
                    // classes, and any other pair is a square.
                    Value::Array(_) if ["knight", "condensed"].contains(&path[2]) => None,
                    Value::Array(pair) => square_in_words(&pair, self.cases.get(case), self.look),
                    value => self.value_in_words(path[2], &value),
                };
                json.look_up(&path).into_iter().enumerate().map(in_words).collect()
            }
        }
    }

    /// `key` is the first step of the value's path.
    fn value_in_words(&self, key: &str, value: &Value) -> Option<String> {
        let digits = self.digits.or(3);
        Some(match value {
            // A mean number of steps is null if the walk never falls.
            Value::Null if key.contains("_steps") => "∞".to_owned(),
            Value::Null if key == "log10" => "−∞".to_owned(),
            Value::Null => "none".to_owned(),
            Value::Bool(is_true) => (if *is_true { "yes" } else { "no" }).to_owned(),
            // A count that may outgrow a number is stored as a string.
            Value::String(text) if key.ends_with("_count") => text.parse().map_or_else(|_| text.clone(), grouped),
            Value::String(text) => text.clone(),
            _ if ["survival", "simulated"].contains(&key) => percentage(value.as_f64()?, digits),
            _ if value.is_u64() => grouped(value.as_u64()?),
            _ => {
                let number = value.as_f64()?;
                let sign = if number < 0.0 { "−" } else { "" };
                format!("{sign}{}", significant(self.digits.coarse(number.abs()), digits))
            }
        })
    }
}

fn square_in_words(pair: &[Value], case: Option<&Case>, look: &ResolvedLook) -> Option<String> {
    let [x, y] = pair else { return None };
    let square = Square::new(x.as_i64()?, y.as_i64()?);
    Some(case.map_or_else(|| square.to_string(), |case| look.naming(case).label(case.surface().in_window(square))))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn keys(text: &str) -> Vec<&str> {
        placeholders(text).iter().map(|placeholder| key(text, placeholder)).collect()
    }

    #[test]
    fn placeholders_may_stand_side_by_side() {
        assert_eq!(
            keys("{knight}_{board}: {reached}{depth} é{survival.10}"),
            ["knight", "board", "reached", "depth", "survival.10"]
        );
    }

    #[test]
    fn the_braces_of_sets_and_of_tex_are_no_placeholders() {
        for text in ["{a,b}", "{n}", "{}", "{depth", "{{depth}}", r"\frac{reached}{depth}", "x_{from}^{to}", r"\{to\}"]
        {
            assert_eq!(keys(text), [""; 0], "{text}");
        }
    }
}
