//! Reads a manifest into invocations. Each key keeps its place in the file, so that any later error can point at it.

use std::collections::HashMap;
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use toml::de::DeTable;

use super::invocation::{Asked, Invocation, Subcommand, check_flag_of_part};
use crate::error::{Error, Result, Source, quoted};
use crate::options::{FileName, Flag, Form};
use crate::request::suits_a_part;
use crate::text::parse::{clean, nearest, unknown};
use crate::text::prose::listed;
use crate::text::toml_file::{self, VERSION_KEY, Value};

const TOP_KEYS: [&str; 5] = ["output", "defaults", "figure", "gallery", VERSION_KEY];

/// An entry has these keys besides its options.
const ENTRY_KEYS: [&str; 2] = ["name", "kind"];

/// The key of the tables `[[figure.part]]`.
const PART_KEY: &str = "part";

pub(crate) struct Manifest {
    /// The output folder, relative to the manifest's own folder.
    pub output: String,
    pub entries: Vec<Entry>,
}

pub(crate) struct Entry {
    pub name: String,
    pub invocation: Invocation,
    source: Arc<Source>,
    spans: Spans,
}

/// Where an entry or one of its parts stands in the file.
struct Spans {
    header: Range<usize>,
    values: HashMap<&'static str, Range<usize>>,
    parts: Vec<Self>,
}

impl Entry {
    /// Points `error` at the option that it is about, or else at its part or the entry.
    pub fn locate(&self, error: Error) -> Error {
        let spans = error.part().and_then(|index| self.spans.parts.get(index)).unwrap_or(&self.spans);
        let span = error.option().and_then(|key| spans.values.get(key)).unwrap_or(&spans.header).clone();
        error.at(&self.source, span)
    }

    /// A name like `cramped-{theme}` answers to `cramped` too.
    pub fn answers_to(&self, name: &str) -> bool {
        let before_placeholder = self.name.split('{').next().unwrap_or_default().trim_end_matches(['-', '_', '.']);
        [self.name.as_str(), before_placeholder].iter().any(|spelling| clean(spelling) == clean(name))
    }
}

/// A key, its span in the file, and its value.
type KeyValue<'t, 'a> = (String, Range<usize>, &'t Value<'a>);

struct Reader<'t, 'a> {
    source: &'t Arc<Source>,
    /// A default for every entry has no subcommand.
    defaults: Vec<(Option<Subcommand>, KeyValue<'t, 'a>)>,
}

impl Manifest {
    pub fn read(source: &Arc<Source>) -> Result<Self> {
        let table = toml_file::parse(source)?;
        let mut reader = Reader { source, defaults: Vec::new() };
        let mut output = "output".to_owned();
        let mut tables = Vec::new();
        for (key, span, value) in toml_file::entries(&table) {
            match key.as_str() {
                VERSION_KEY => {}
                "output" => output = portable(&reader.single::<FileName>(value)?.0),
                "defaults" => reader.read_defaults(value)?,
                "figure" | "gallery" => {
                    tables.extend(toml_file::items(value).iter().map(|entry| (key == "gallery", entry)));
                }
                _ if Subcommand::all().any(|subcommand| subcommand.flag(&key).is_some()) => {
                    let error = Error::input(format!("the key {} stands outside any entry", quoted(&key)));
                    return Err(error.with_hint("put it under `[defaults]` or a `[[figure]]`").at(source, span));
                }
                _ => return Err(unknown("key", &key, &TOP_KEYS).at(source, span)),
            }
        }
        if tables.is_empty() {
            return Err(Error::input(format!("{} has nothing to build", quoted(&source.name)))
                .with_hint("add a `[[figure]]` with a `kind`; `leapers init` writes an example"));
        }
        tables.sort_unstable_by_key(|(_, entry)| entry.span().start);
        let entries = tables.into_iter().map(|(is_gallery, entry)| reader.entry(is_gallery, entry));
        Ok(Self { output, entries: entries.collect::<Result<_>>()? })
    }
}

/// Turns backslashes into slashes, so that a manifest builds the same files on every system.
fn portable(path: &str) -> String {
    path.replace('\\', "/")
}

impl<'t, 'a> Reader<'t, 'a> {
    fn single<T: std::str::FromStr<Err = Error>>(&self, value: &Value<'_>) -> Result<T> {
        toml_file::scalar(value).and_then(|text| text.parse()).map_err(|error| error.at(self.source, value.span()))
    }

    fn table(&self, value: &'t Value<'a>) -> Result<&'t DeTable<'a>> {
        let table = value.get_ref().as_table().ok_or_else(|| {
            Error::input(format!("a TOML {} stands where a table belongs", value.get_ref().type_str()))
                .with_hint("begin it with a line like `[[figure]]` or `[defaults]`")
                .at(self.source, value.span())
        })?;
        toml_file::refuse_repeats(self.source, table)?;
        Ok(table)
    }

    /// Every default is tried on an option of its name, so one that no entry uses is still checked.
    fn read_defaults(&mut self, value: &'t Value<'a>) -> Result<()> {
        for (key, span, value) in toml_file::entries(self.table(value)?) {
            if !value.get_ref().is_table() {
                let setting = (key, span, value);
                self.check_general_default(&setting)?;
                self.defaults.push((None, setting));
                continue;
            }
            let subcommand: Subcommand = key.parse().map_err(|error: Error| error.at(self.source, span))?;
            for setting in toml_file::entries(self.table(value)?) {
                let (_, _, value) = setting;
                self.set(&mut Invocation::new(subcommand), self.flag(subcommand, &setting, &[])?, value)?;
                self.defaults.push((Some(subcommand), setting));
            }
        }
        Ok(())
    }

    /// Commands may share a key and differ in its values, so a default need suit only one of them.
    fn check_general_default(&self, (key, span, value): &KeyValue<'_, '_>) -> Result<()> {
        if ENTRY_KEYS.contains(&key.as_str()) {
            let error = Error::input(format!("{} cannot have a default", quoted(key)));
            return Err(error.with_hint("give it in each entry").at(self.source, span.clone()));
        }
        let mut first_error = None;
        for subcommand in Subcommand::all() {
            let Some(flag) = subcommand.flag(key) else { continue };
            match self.set(&mut Invocation::new(subcommand), flag, value) {
                Ok(()) => return Ok(()),
                Err(error) => first_error = first_error.or(Some(error)),
            }
        }
        Err(first_error.unwrap_or_else(|| {
            let mut keys: Vec<&str> =
                Subcommand::all().flat_map(Subcommand::option_helps).map(|option| option.flag.key).collect();
            keys.sort_unstable();
            keys.dedup();
            unknown("key", key, &keys).at(self.source, span.clone())
        }))
    }

    /// A misspelt key may have meant an option, or one of the `other_keys` that its table takes.
    fn flag(&self, subcommand: Subcommand, setting: &KeyValue<'_, '_>, other_keys: &[&str]) -> Result<&'static Flag> {
        let (key, span, value) = setting;
        if let Some(flag) = subcommand.flag(key) {
            return Ok(flag);
        }
        let keys: Vec<&str> =
            subcommand.option_helps().iter().map(|option| option.flag.key).chain(other_keys.iter().copied()).collect();
        let see_help = format!("`leapers {subcommand} --help` lists the keys");
        let is_for_a_part = key == "parts" || Subcommand::figures().any(|other| other.flag(key).is_some());
        let misplaced = Error::input(format!("`{subcommand}` has no option {}", quoted(key)));
        let error = if ENTRY_KEYS.contains(&key.as_str()) {
            misplaced.with_hint("leave it out here")
        } else if subcommand.has_parts() && is_for_a_part {
            misplaced.with_hint("give each part its `kind` and its options under a line `[[figure.part]]`")
        } else if key == PART_KEY && value.get_ref().is_array() {
            misplaced.with_hint("only kind = \"compose\" has parts")
        } else if let Some(owner) = Subcommand::all().find(|other| other.flag(key).is_some()) {
            misplaced.with_hint(format!("it belongs to `{owner}`; {see_help}"))
        } else if nearest(key, keys.iter().copied()).is_some() {
            unknown("key", key, &keys)
        } else {
            unknown("key", key, &keys).with_hint(see_help)
        };
        Err(error.at(self.source, span.clone()))
    }

    /// Replaces whatever the option held.
    fn set(&self, invocation: &mut Invocation, flag: &Flag, value: &Value<'_>) -> Result<()> {
        let Some(mut option) = invocation.option(flag) else { return Ok(()) };
        let items = values(flag, value);
        if items.is_empty() || (items.len() > 1 && !option.repeats()) {
            let hint = if option.repeats() {
                "give at least one"
            } else {
                "give one, and add an entry for each of the others"
            };
            let error = Error::input(format!("`{}` cannot take {} values", flag.key, items.len()));
            return Err(error.with_hint(hint).at(self.source, value.span()));
        }
        option.clear();
        for item in items {
            as_typed(flag, item)
                .and_then(|text| option.set(&text))
                .map_err(|error| error.at(self.source, item.span()))?;
        }
        Ok(())
    }

    fn subcommand(&self, settings: &[KeyValue<'_, '_>], header: Range<usize>) -> Result<Subcommand> {
        if let Some((.., kind)) = settings.iter().find(|(key, ..)| key == "kind") {
            return self.single(kind);
        }
        if let Some((key, span, _)) = settings.iter().find(|(key, ..)| nearest(key, ["kind"]).is_some()) {
            return Err(unknown("key", key, &["kind"]).at(self.source, span.clone()));
        }
        let kinds: Vec<&str> = Subcommand::figures().map(Subcommand::name).collect();
        Err(Error::input("this figure has no `kind`")
            .with_hint(format!("add one of {}, as in kind = \"reach\"", listed(&kinds, "or")))
            .at(self.source, header))
    }

    fn entry(&self, is_gallery: bool, value: &'t Value<'a>) -> Result<Entry> {
        let mut settings: Vec<KeyValue<'t, 'a>> = toml_file::entries(self.table(value)?).collect();
        let subcommand = if is_gallery { Subcommand::Gallery } else { self.subcommand(&settings, value.span())? };
        let name = take(&mut settings, "name").map(|name| self.single::<FileName>(name)).transpose()?;
        let parts = if subcommand.has_parts() { take(&mut settings, PART_KEY) } else { None };
        if !is_gallery {
            take(&mut settings, "kind");
        }
        let (mut invocation, mut spans) = self.invocation(subcommand, &settings, value.span(), |_, _| true)?;
        for part in parts.map_or(&[][..], toml_file::items) {
            let (part, part_spans) = self.part(subcommand, part)?;
            invocation.parts.push(part);
            spans.parts.push(part_spans);
        }
        let stem = invocation.first_name().and_then(|name| Path::new(&name.0).file_stem());
        let default_name = stem.map_or(subcommand.to_string(), |stem| stem.to_string_lossy().into_owned());
        let name = name.map_or(default_name, |name| name.0);
        Ok(Entry { name, invocation, source: Arc::clone(self.source), spans })
    }

    fn part(&self, page: Subcommand, value: &'t Value<'a>) -> Result<(Invocation, Spans)> {
        let table = self.table(value).map_err(|error| match value.get_ref().is_table() {
            true => error,
            false => error.with_hint("begin each part with a line `[[figure.part]]`, and give it a `kind`"),
        })?;
        let mut settings: Vec<KeyValue<'t, 'a>> = toml_file::entries(table).collect();
        let subcommand = self.subcommand(&settings, value.span())?;
        let kind_span = take(&mut settings, "kind").unwrap_or(value).span();
        subcommand.as_part().map_err(|error| error.at(self.source, kind_span))?;
        for setting @ (key, span, _) in &settings {
            let checked = if key == "name" {
                Err(Error::input("a part cannot take `name`").with_hint("give it a caption with `title`"))
            } else {
                check_flag_of_part(self.flag(subcommand, setting, &[])?, "above the first `[[figure.part]]`")
            };
            checked.map_err(|error| error.at(self.source, span.clone()))?;
        }
        // A general default that the page itself takes, such as a title, is not also given to its parts.
        let takes_default =
            |flag: &Flag, is_general| suits_a_part(flag) && !(is_general && page.flag(flag.key).is_some());
        self.invocation(subcommand, &settings, value.span(), takes_default)
    }

    /// Fills in the defaults that `takes_default` picks, and then `settings`. The second argument of `takes_default`
    /// says whether a default is for every kind of entry.
    fn invocation(
        &self,
        subcommand: Subcommand,
        settings: &[KeyValue<'t, 'a>],
        header: Range<usize>,
        takes_default: impl Fn(&Flag, bool) -> bool,
    ) -> Result<(Invocation, Spans)> {
        let mut invocation = Invocation::new(subcommand);
        if let Asked::Gallery(gallery) = &mut invocation.subject {
            // A manifest's paths already begin in its output folder, so the default needs no `output/`.
            gallery.folder = FileName("gallery".to_owned());
        }

        let mut values = HashMap::new();
        let mut squares = Vec::new();
        for (owner, (key, _, value)) in &self.defaults {
            let Some(flag) = subcommand.flag(key).filter(|flag| takes_default(flag, owner.is_none())) else { continue };
            let is_overridden = settings.iter().any(|(key, ..)| flag.answers_to(key));
            let is_set_for_kind =
                self.defaults.iter().any(|(kind, (key, ..))| *kind == Some(subcommand) && flag.answers_to(key));
            if owner.map_or(!is_set_for_kind, |owner| owner == subcommand) && !is_overridden {
                let hint = format!(
                    "it does not suit `{subcommand}`; move it under the `[defaults.KIND]` that it is meant for"
                );
                self.set(&mut invocation, flag, value).map_err(|error| error.with_hint(hint))?;
                values.insert(flag.key, value.span());
                squares.extend(typed_squares(flag, value));
            }
        }
        for setting @ (.., value) in settings {
            let flag = self.flag(subcommand, setting, &["name"])?;
            self.set(&mut invocation, flag, value)?;
            values.insert(flag.key, value.span());
            squares.extend(typed_squares(flag, value));
            invocation.stated.push(flag);
        }
        invocation.name_squares_as_typed(squares);
        Ok((invocation, Spans { header, values, parts: Vec::new() }))
    }
}

/// Removes a key that is no option from the settings, and returns its value.
fn take<'t, 'a>(settings: &mut Vec<KeyValue<'t, 'a>>, key: &str) -> Option<&'t Value<'a>> {
    let index = settings.iter().position(|(known, ..)| known == key)?;
    Some(settings.remove(index).2)
}

/// Returns whether a TOML list is one value of the option, like `[3, 3]`, and not several.
fn is_one_value(flag: &Flag, value: &Value<'_>) -> bool {
    match (flag.form, toml_file::items(value)) {
        (Form::Pair(_), items @ [_, _]) => items.iter().all(|item| item.get_ref().is_integer()),
        (form, _) => matches!(form, Form::List(_) | Form::Counts(..)),
    }
}

fn values<'t, 'a>(flag: &Flag, value: &'t Value<'a>) -> &'t [Value<'a>] {
    if is_one_value(flag, value) { std::slice::from_ref(value) } else { toml_file::items(value) }
}

/// Returns the values that begin with a square, each with its position in the file.
fn typed_squares(flag: &Flag, value: &Value<'_>) -> Vec<(usize, String)> {
    if !flag.names_squares {
        return Vec::new();
    }
    values(flag, value).iter().filter_map(|item| Some((item.span().start, as_typed(flag, item).ok()?))).collect()
}

/// Returns one value as it would be typed on the command line.
fn as_typed(flag: &Flag, value: &Value<'_>) -> Result<String> {
    let items = if is_one_value(flag, value) { toml_file::items(value) } else { std::slice::from_ref(value) };
    let text = items.iter().map(toml_file::scalar).collect::<Result<Vec<_>>>()?.join(",");
    Ok(if matches!(flag.form, Form::Path(_)) { portable(&text) } else { text })
}
