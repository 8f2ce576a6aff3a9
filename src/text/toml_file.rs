//! What manifests and themes share: TOML whose keys and values keep their places in the file.

use std::ops::Range;
use std::sync::Arc;

use itertools::Itertools;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::error::{Error, Result, Source, quoted};
use crate::text::parse::clean;

/// This top-level key is optional, and a file without it is of version 1.
pub(crate) const VERSION_KEY: &str = "version";

pub(crate) type Value<'a> = Spanned<DeValue<'a>>;

pub(crate) fn parse(source: &Arc<Source>) -> Result<DeTable<'_>> {
    let table = DeTable::parse(&source.text).map(Spanned::into_inner).map_err(|fault| {
        let span = fault.span().unwrap_or(0..0);
        let error = Error::input(format!("{} is not valid TOML: {}", quoted(&source.name), fault.message()));
        error.with_hint(syntax_hint(&source.text, span.start)).at(source, span)
    })?;
    refuse_repeats(source, &table)?;
    if let Some((.., version)) = entries(&table).find(|(key, ..)| key == VERSION_KEY)
        && scalar(version).as_deref() != Ok("1")
    {
        let error = Error::input(format!("{} has a version that this release cannot read", quoted(&source.name)));
        return Err(error.with_hint("use `version = 1`, or upgrade leapers").at(source, version.span()));
    }
    Ok(table)
}

/// A word processor's spaces and quotes look like TOML's own, so the hint names one if the faulty line has it.
fn syntax_hint(text: &str, fault_offset: usize) -> String {
    let line_start = text.get(..fault_offset).and_then(|before| before.rfind('\n')).map_or(0, |end| end + 1);
    let is_lookalike = |letter: &char| (letter.is_whitespace() && !letter.is_ascii()) || "“”‘’".contains(*letter);
    match text[line_start..].chars().take_while(|&letter| letter != '\n').find(is_lookalike) {
        Some(letter) => format!("this line has U+{:04X}; use a plain space or a straight quote", u32::from(letter)),
        None => "each line is `key = value`, with text in quotes, as in knights = \"2,1\"".to_owned(),
    }
}

/// Refuses a key that is given twice. TOML allows both `Board` and `board`, but they are one key here.
pub(crate) fn refuse_repeats(source: &Arc<Source>, table: &DeTable<'_>) -> Result<()> {
    match entries(table).duplicates_by(|(key, ..)| key.clone()).next() {
        Some((key, span, _)) => {
            Err(Error::input(format!("the key {} is given twice", quoted(&key))).with_hint("keep one").at(source, span))
        }
        None => Ok(()),
    }
}

/// Returns each key with its span and its value, in the order of the file. Keys are put in lower case, with `-` for
/// `_`.
pub(crate) fn entries<'t, 'a>(table: &'t DeTable<'a>) -> impl Iterator<Item = (String, Range<usize>, &'t Value<'a>)> {
    let mut entries: Vec<_> =
        table.iter().map(|(key, value)| (clean(key.get_ref()).replace('_', "-"), key.span(), value)).collect();
    entries.sort_unstable_by_key(|(_, span, _)| span.start);
    entries.into_iter()
}

/// Returns the items of a list. Any other value counts as a list of one.
pub(crate) fn items<'t, 'a>(value: &'t Value<'a>) -> &'t [Value<'a>] {
    value.get_ref().as_array().map_or(std::slice::from_ref(value), |list| list)
}

/// Returns a single value as it would be typed on the command line.
pub(crate) fn scalar(value: &Value<'_>) -> Result<String> {
    match value.get_ref() {
        DeValue::String(text) => Ok(text.to_string()),
        DeValue::Integer(number) if number.radix() == 10 => Ok(number.as_str().to_owned()),
        DeValue::Integer(number) => Ok(number.to_string()),
        DeValue::Float(number) => Ok(number.as_str().to_owned()),
        DeValue::Boolean(truth) => Ok(truth.to_string()),
        other => Err(Error::input(format!("a TOML {} cannot stand here", other.type_str()))
            .with_hint("give one number, or one text in quotes")),
    }
}
