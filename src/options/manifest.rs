//! A manifest as requests. Each key keeps its place in the file, so that any later error can point at it.

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use toml::de::DeTable;

use super::flags::Form;
use super::values::FileName;
use super::{Flag, Kind, Options, Request};
use crate::document::{self, FORMAT_KEY, Value};
use crate::error::{Error, Result, Source, quoted};
use crate::parse::{Choice, clean, nearest, unknown};
use crate::words::listed;

const TOP_KEYS: [&str; 5] = ["output", "defaults", "figure", "gallery", FORMAT_KEY];

#[derive(Debug)]
pub(crate) struct Manifest {
    /// From the manifest's own folder.
    pub output: String,
    pub entries: Vec<Entry>,
}

#[derive(Debug)]
pub(crate) struct Entry {
    pub name: String,
    pub request: Request,
    source: Arc<Source>,
    header: Range<usize>,
    /// Where each option's value stands.
    places: BTreeMap<&'static str, Range<usize>>,
}

impl Entry {
    /// Points `error` at the option that it is about, or else at the entry.
    pub fn locate(&self, error: Error) -> Error {
        let place = error.option().and_then(|key| self.places.get(key)).unwrap_or(&self.header).clone();
        error.at(&self.source, place)
    }

    /// A name like `cramped-{theme}` answers to `cramped` too.
    pub fn answers_to(&self, name: &str) -> bool {
        let before_placeholder = self.name.split('{').next().unwrap_or_default().trim_end_matches(['-', '_', '.']);
        [self.name.as_str(), before_placeholder].iter().any(|own| clean(own) == clean(name))
    }
}

type Setting<'t, 'a> = (String, Range<usize>, &'t Value<'a>);

struct Reader<'t, 'a> {
    source: &'t Arc<Source>,
    /// For every entry, and then for those of one kind.
    defaults: Vec<(Option<Kind>, Setting<'t, 'a>)>,
}

impl Manifest {
    pub fn read(source: &Arc<Source>) -> Result<Self> {
        let table = document::parse(source)?;
        let mut reader = Reader { source, defaults: Vec::new() };
        let (mut output, mut tables) = ("output".to_owned(), Vec::new());
        for (key, span, value) in document::entries(&table) {
            match key.as_str() {
                FORMAT_KEY => {}
                "output" => output = portable(&reader.single::<FileName>(value)?.0),
                "defaults" => reader.read_defaults(value)?,
                "figure" | "gallery" => {
                    tables.extend(document::items(value).iter().map(|entry| (key == "gallery", entry)))
                }
                _ if Kind::all().any(|kind| kind.flag(&key).is_some()) => {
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
        tables.sort_by_key(|(_, entry)| entry.span().start);
        let entries =
            tables.into_iter().map(|(is_gallery, entry)| reader.entry(is_gallery, entry)).collect::<Result<_>>()?;
        Ok(Self { output, entries })
    }
}

/// A manifest builds the same files on every system, so either slash parts its folders.
fn portable(path: &str) -> String {
    path.replace('\\', "/")
}

impl<'t, 'a> Reader<'t, 'a> {
    fn single<T: std::str::FromStr<Err = Error>>(&self, value: &Value<'_>) -> Result<T> {
        document::scalar(value).and_then(|text| text.parse()).map_err(|error| error.at(self.source, value.span()))
    }

    fn table(&self, value: &'t Value<'a>) -> Result<&'t DeTable<'a>> {
        let table = value.get_ref().as_table().ok_or_else(|| {
            Error::input(format!("a TOML {} stands where a table belongs", value.get_ref().type_str()))
                .with_hint("begin it with a line like `[[figure]]` or `[defaults]`")
                .at(self.source, value.span())
        })?;
        document::refuse_repeats(self.source, table).map(|()| table)
    }

    /// Every default is tried on an option of its name, so one that no entry uses is still checked.
    fn read_defaults(&mut self, value: &'t Value<'a>) -> Result<()> {
        let mut for_kinds = Vec::new();
        for (key, span, value) in document::entries(self.table(value)?) {
            if value.get_ref().is_table() {
                let kind: Kind = key.parse().map_err(|error: Error| error.at(self.source, span))?;
                for setting in document::entries(self.table(value)?) {
                    self.set(self.flag(kind, &setting)?, &mut Options::default(), setting.2)?;
                    for_kinds.push((Some(kind), setting));
                }
                continue;
            }
            let key = spelling(&key).to_owned();
            let tries = Kind::all()
                .filter_map(|kind| kind.flag(&key))
                .map(|flag| self.set(flag, &mut Options::default(), value));
            tries.reduce(|first, next| first.or_else(|error| next.or(Err(error)))).unwrap_or_else(|| {
                let keys =
                    std::collections::BTreeSet::from_iter(Kind::all().flat_map(Kind::flags).map(|flag| flag.key));
                Err(unknown("key", &key, &Vec::from_iter(keys)).at(self.source, span.clone()))
            })?;
            self.defaults.push((None, (key, span, value)));
        }
        self.defaults.extend(for_kinds);
        Ok(())
    }

    fn flag(&self, kind: Kind, (key, span, _): &Setting<'_, '_>) -> Result<&'static Flag> {
        kind.flag(spelling(key)).ok_or_else(|| {
            let keys: Vec<&str> = kind.flags().map(|flag| flag.key).chain(["name", "kind"]).collect();
            let owner = Kind::all().find(|other| other.flag(key).is_some());
            let error = match (owner, nearest(key, keys.iter().copied())) {
                (Some(owner), _) => Error::input(format!("`{kind}` has no option {}", quoted(key)))
                    .with_hint(format!("it belongs to `{owner}`; `leapers {kind} --help` lists the keys")),
                (None, Some(_)) => unknown("key", key, &keys),
                (None, None) => unknown("key", key, &keys).with_hint(format!("`leapers {kind} --help` lists the keys")),
            };
            error.at(self.source, span.clone())
        })
    }

    /// Replaces whatever the option held.
    fn set(&self, flag: &Flag, options: &mut Options, value: &Value<'_>) -> Result<()> {
        let is_pair = |value: &Value<'_>| match (flag.form, document::items(value)) {
            (Form::Pair(_), items @ [_, _]) => items.iter().all(|item| item.get_ref().is_integer()),
            _ => false,
        };
        let is_joined = |value: &Value<'_>| is_pair(value) || matches!(flag.form, Form::List(_));
        let items = if is_joined(value) { std::slice::from_ref(value) } else { document::items(value) };
        if items.is_empty() || (items.len() > 1 && !flag.repeats) {
            let hint =
                if flag.repeats { "give at least one" } else { "give one, and add an entry for each of the others" };
            let error = Error::input(format!("`{}` cannot take {} values", flag.key, items.len()));
            return Err(error.with_hint(hint).at(self.source, value.span()));
        }
        flag.clear(options);
        items.iter().try_for_each(|item| {
            let parts = if is_joined(item) { document::items(item) } else { std::slice::from_ref(item) };
            let text = parts.iter().map(document::scalar).collect::<Result<Vec<_>>>().map(|parts| parts.join(","));
            let text = text.map(|text| if matches!(flag.key, "output" | "theme") { portable(&text) } else { text });
            text.and_then(|text| flag.set(options, &text)).map_err(|error| error.at(self.source, item.span()))
        })
    }

    fn entry(&self, is_gallery: bool, value: &'t Value<'a>) -> Result<Entry> {
        let settings: Vec<Setting<'t, 'a>> = document::entries(self.table(value)?).collect();
        let given = |wanted: &str| settings.iter().find(|(key, ..)| key == wanted).map(|&(.., value)| value);
        let kind = match given("kind") {
            _ if is_gallery => Kind::Gallery,
            Some(kind) => self.single(kind)?,
            None => {
                let kinds: Vec<&str> = Kind::all().filter(|&kind| kind != Kind::Gallery).map(Kind::word).collect();
                let slip = settings.iter().find(|(key, ..)| nearest(key, ["kind"]).is_some());
                return Err(match slip {
                    Some((key, span, _)) => unknown("key", key, &["kind"]).at(self.source, span.clone()),
                    None => Error::input("this figure has no `kind`")
                        .with_hint(format!("add one of {}, as in kind = \"reach\"", listed(&kinds, "or")))
                        .at(self.source, value.span()),
                });
            }
        };

        let (mut request, mut places) =
            (Request { kind, options: Options::default(), stated: Vec::new() }, BTreeMap::new());
        for (_, (key, _, value)) in self.defaults.iter().filter(|(owner, _)| owner.is_none_or(|owner| owner == kind)) {
            if let Some(flag) = kind.flag(spelling(key)).filter(|flag| given(flag.key).is_none()) {
                let hint =
                    || format!("it does not suit `{kind}`; move it under the `[defaults.KIND]` that it is meant for");
                self.set(flag, &mut request.options, value).map_err(|error| error.with_hint(hint()))?;
                places.insert(flag.key, value.span());
            }
        }
        for setting in settings.iter().filter(|(key, ..)| key != "name" && (key != "kind" || is_gallery)) {
            let flag = self.flag(kind, setting)?;
            self.set(flag, &mut request.options, setting.2)?;
            places.insert(flag.key, setting.2.span());
            request.stated.push(flag.key);
        }
        if kind == Kind::Gallery {
            request.options.folder.get_or_insert_with(|| FileName("gallery".to_owned()));
        }
        let first_output = request.options.output.first().or(request.options.folder.as_ref());
        let stem = first_output
            .and_then(|name| Path::new(&name.0).file_stem())
            .map(|stem| stem.to_string_lossy().into_owned());
        let name = given("name").map(|name| self.single::<FileName>(name)).transpose()?.map(|name| name.0).or(stem);
        let name = name.unwrap_or_else(|| kind.to_string());
        Ok(Entry { name, request, source: Arc::clone(self.source), header: value.span(), places })
    }
}

fn spelling(key: &str) -> &str {
    if key == "colour-by" { "color-by" } else { key }
}
