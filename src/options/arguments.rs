//! The table of options as a command line: clap's commands from it, and requests from their matches.

use std::ffi::OsStr;

use clap::builder::{PossibleValue, StringValueParser, TypedValueParser};
use clap::error::{ContextKind, ErrorKind};
use clap::{Arg, ArgAction, ArgMatches, Command};

use super::flags::Form;
use super::{BoardChoice, Flag, Kind, Options, Request, Start};
use crate::error::{Error, Result};
use crate::parse::Choice;
use crate::words::listed;

/// Offers its words to help and to shells, and leaves the reading of them to the option itself.
#[derive(Clone)]
struct Offering(Vec<&'static str>);

impl TypedValueParser for Offering {
    type Value = String;

    fn parse_ref(&self, command: &Command, argument: Option<&Arg>, value: &OsStr) -> Result<String, clap::Error> {
        StringValueParser::new().parse_ref(command, argument, value)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(self.0.iter().map(|&word| PossibleValue::new(word))))
    }
}

pub(crate) fn examples(lines: &[&str]) -> String {
    lines.iter().fold("Examples:".to_owned(), |text, line| format!("{text}\n  leapers {line}"))
}

pub(crate) fn argument(flag: &Flag, default: Option<&str>, words: Vec<&'static str>) -> Arg {
    let words = if let Form::Word(_, words) = flag.form { words() } else { words };
    let choices = if words.is_empty() { String::new() } else { format!(": {}", words.join(", ")) };
    let default = default.map_or(String::new(), |default| format!(" [default: {default}]"));
    let mut argument = Arg::new(flag.key).help(format!("{}{choices}{default}", flag.help)).help_heading(flag.heading);
    if !flag.is_positional() {
        argument = argument.long(flag.key).short((flag.key == "output").then_some('o'));
        argument = argument.alias((flag.key == "color-by").then_some("colour-by"));
    }
    let (Form::Text(name) | Form::Pair(name) | Form::List(name) | Form::Word(name, _)) = flag.form else {
        return argument.action(ArgAction::SetTrue);
    };
    // A negative square or number is then refused by name, and not as an unknown flag.
    let takes_dashes = matches!(flag.key, "from" | "to" | "title");
    argument = argument.value_name(name).allow_hyphen_values(takes_dashes).allow_negative_numbers(true);
    if !words.is_empty() {
        argument = argument.value_parser(Offering(words)).hide_possible_values(true);
    }
    argument.action(if flag.repeats { ArgAction::Append } else { ArgAction::Set })
}

pub(crate) fn command(kind: Kind) -> Command {
    let formats =
        |flag: &Flag| kind.formats().iter().filter(|_| flag.key == "format").map(|format| format.word()).collect();
    let arguments = kind.flags().map(|flag| argument(flag, kind.default_of(flag.key), formats(flag)));
    Command::new(kind.word()).about(kind.about()).args(arguments).after_help(examples(kind.examples()))
}

pub(crate) fn request(kind: Kind, matches: &ArgMatches) -> Result<Request> {
    let mut request = Request { kind, options: Options::default(), stated: Vec::new() };
    for flag in kind.flags() {
        let texts: Vec<&str> = match flag.form {
            Form::Switch => Vec::from_iter(matches.get_flag(flag.key).then_some("true")),
            _ => matches.get_many::<String>(flag.key).into_iter().flatten().map(String::as_str).collect(),
        };
        request.stated.extend((!texts.is_empty()).then_some(flag.key));
        texts.into_iter().try_for_each(|text| set(flag, &mut request.options, text))?;
    }
    Ok(request)
}

/// An error names the flag, as a manifest's caret would show the key.
pub(crate) fn set(flag: &Flag, options: &mut Options, text: &str) -> Result<()> {
    flag.set(options, text).map_err(|error| match flag.key {
        // As in `--from a1 d4`, where the second value is taken for a knight.
        "knights" if !text.contains(',') && (text.parse::<Start>().is_ok() || text.parse::<BoardChoice>().is_ok()) => {
            error.with_hint(
                "write a knight like 2,1 or camel; for several boards or starts, repeat `--board` or `--from`",
            )
        }
        "knights" => error,
        "moduli" => error.within("a modulus"),
        key => error.within(&format!("--{key}")),
    })
}

/// Our own word on a flag that belongs to other commands, for which clap would suggest `--`.
pub(crate) fn misplaced_flag(kind: Kind, usage: &clap::Error) -> Option<Error> {
    let flag = usage.get(ContextKind::InvalidArg).filter(|_| usage.kind() == ErrorKind::UnknownArgument)?.to_string();
    let key = flag.strip_prefix("--")?.split('=').next()?;
    let owners = Kind::all().filter(|owner| *owner != Kind::Gallery || ["figures", "shard", "prune"].contains(&key));
    let owners: Vec<String> = owners
        .filter(|owner| owner.flag(key).is_some_and(|flag| !flag.is_positional()))
        .map(|owner| format!("`{owner}`"))
        .collect();
    let error = Error::input(format!("`{kind}` has no option `--{key}`"));
    (!owners.is_empty()).then(|| error.with_hint(format!("it belongs to {}", listed(&owners, "and"))))
}
