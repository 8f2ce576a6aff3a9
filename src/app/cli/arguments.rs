//! Turns declared options into clap's commands, and clap's matches into invocations.

use std::ffi::OsStr;

use clap::builder::{PossibleValue, StringValueParser, TypedValueParser};
use clap::error::{ContextKind, ErrorKind};
use clap::{Arg, ArgAction, ArgMatches, Command};

use super::help::{Help, examples};
use crate::app::input::{FORMAT, GalleryRequest, Invocation, OptionHelp, Subcommand};
use crate::chess::SquareChoice;
use crate::error::{Error, Result};
use crate::options::{Binding, Form};
use crate::request::{BoardChoice, KNIGHTS};
use crate::text::parse::Choice;
use crate::text::prose::listed;

/// A clap parser that only suggests its words to help and to shells. The option itself reads the value later.
#[derive(Clone)]
struct Suggesting(Vec<&'static str>);

impl TypedValueParser for Suggesting {
    type Value = String;

    fn parse_ref(&self, command: &Command, argument: Option<&Arg>, value: &OsStr) -> Result<String, clap::Error> {
        StringValueParser::new().parse_ref(command, argument, value)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(self.0.iter().map(|&word| PossibleValue::new(word))))
    }
}

/// Returns clap's argument for an option. `words` are the values to suggest, if there are only a few.
pub(super) fn argument(option: &OptionHelp, words: Vec<&'static str>) -> Arg {
    let flag = option.flag;
    let mut argument = Arg::new(flag.key).help(flag.help);
    if flag.is_positional {
        // Positional arguments are listed before the flags, whose display order counts from 1.
        argument = argument.display_order(0);
    } else {
        argument = argument.long(flag.key).short(flag.short).alias(flag.alias);
    }
    let Some(name) = flag.form.value_name() else { return argument.action(ArgAction::SetTrue) };
    // A negative square or number is then refused by name, and not as an unknown flag.
    argument = argument.value_name(name).allow_hyphen_values(flag.allows_dash).allow_negative_numbers(true);
    if !words.is_empty() {
        argument = argument.value_parser(Suggesting(words)).hide_possible_values(true);
    }
    argument.action(if option.repeats { ArgAction::Append } else { ArgAction::Set })
}

pub(crate) fn command(subcommand: Subcommand, help: Help) -> Command {
    let (about, example_lines, formats) = match subcommand {
        Subcommand::Figure(kind) => (kind.about, kind.examples, kind.formats()),
        Subcommand::Gallery => (GalleryRequest::ABOUT, GalleryRequest::EXAMPLES, Vec::new()),
    };
    let mut command = Command::new(subcommand.name()).about(about).after_help(examples(example_lines));
    command = command.disable_help_flag(true).next_display_order(1);
    for option in subcommand.option_helps() {
        let words = match option.flag.form {
            Form::Word(_, words) => words(),
            _ if *option.flag == FORMAT => formats.iter().map(|format| format.word()).collect(),
            _ => Vec::new(),
        };
        let text = help.text(subcommand, &option, &words);
        let argument = argument(&option, words).help(text).help_heading(help.heading(option.group));
        command = command.arg(argument.hide(!help.shows(&option)));
    }
    command
}

pub(crate) fn invocation(subcommand: Subcommand, matches: &ArgMatches) -> Result<Invocation> {
    let mut invocation = Invocation::new(subcommand);
    let mut stated = Vec::new();
    for mut option in invocation.options() {
        if fill(&mut option, matches)? {
            stated.push(option.flag);
        }
    }
    let mut squares = Vec::new();
    for flag in stated.iter().filter(|flag| flag.names_squares) {
        let positions = matches.indices_of(flag.key).into_iter().flatten();
        squares.extend(positions.zip(matches.get_many::<String>(flag.key).into_iter().flatten().cloned()));
    }
    invocation.name_squares_as_typed(squares);
    Ok(Invocation { stated, ..invocation })
}

/// Fills the option from the command line, and returns whether it was given. An error names the flag.
pub(super) fn fill(option: &mut Binding<'_>, matches: &ArgMatches) -> Result<bool> {
    let flag = option.flag;
    let texts: Vec<&str> = match flag.form {
        Form::Switch if matches.get_flag(flag.key) => vec!["true"],
        Form::Switch => Vec::new(),
        _ => matches.get_many::<String>(flag.key).into_iter().flatten().map(String::as_str).collect(),
    };
    if !texts.is_empty() {
        option.clear();
    }
    for text in &texts {
        option.set(text).map_err(|error| {
            if *flag == KNIGHTS { hint_at_stray_value(error, text) } else { error.within(&flag.to_string()) }
        })?;
    }
    Ok(!texts.is_empty())
}

/// Adds a hint for a slip like `--from a1 d4`, whose second value is taken for a knight.
fn hint_at_stray_value(error: Error, text: &str) -> Error {
    if !text.contains(',') && (text.parse::<SquareChoice>().is_ok() || text.parse::<BoardChoice>().is_ok()) {
        error.with_hint("write a knight like 2,1 or camel; for several boards or starts, repeat `--board` or `--from`")
    } else {
        error
    }
}

/// Explains a flag that belongs to other commands. clap would only suggest `--`.
pub(super) fn misplaced_flag(subcommand: Subcommand, usage: &clap::Error) -> Option<Error> {
    if usage.kind() != ErrorKind::UnknownArgument {
        return None;
    }
    let typed = usage.get(ContextKind::InvalidArg)?.to_string();
    let key = typed.strip_prefix("--")?.split('=').next()?;
    let has_it = |owner: &Subcommand| owner.flag(key).is_some_and(|flag| !flag.is_positional);
    let mut owners: Vec<Subcommand> = Subcommand::all().filter(has_it).collect();
    // A gallery only borrows its figures' options.
    if owners.len() > 1 {
        owners.retain(|&owner| owner != Subcommand::Gallery);
    }
    let owners: Vec<String> = owners.iter().map(|owner| format!("`{owner}`")).collect();
    let error = Error::input(format!("`{subcommand}` has no option `--{key}`"));
    (!owners.is_empty()).then(|| error.with_hint(format!("it belongs to {}", listed(&owners, "and"))))
}
