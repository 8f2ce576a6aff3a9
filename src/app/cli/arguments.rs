//! Turns declared options into clap's commands, and clap's matches into invocations.

use std::ffi::OsStr;

use clap::builder::{PossibleValue, StringValueParser, TypedValueParser};
use clap::error::{ContextKind, ErrorKind};
use clap::{Arg, ArgAction, ArgMatches, Command};

use super::help::{Help, examples};
use crate::app::input::{FORMAT, GalleryRequest, Invocation, OptionHelp, Subcommand, check_flag_of_part};
use crate::chess::SquareChoice;
use crate::error::{Error, Result, quoted};
use crate::options::{Binding, Form, Group};
use crate::request::{BoardChoice, KNIGHTS, KnightChoice, in_part};
use crate::text::parse::Choice;
use crate::text::prose::listed;

const PARTS: &str = "parts";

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
    if subcommand.has_parts() {
        let parts = Arg::new(PARTS).value_name("LINE").help("A figure's command in quotes, like 'reach camel'");
        command =
            command.arg(parts.action(ArgAction::Append).help_heading(help.heading(Group::Subject)).display_order(0));
    }
    for option in subcommand.option_helps() {
        let words = match option.flag.form {
            Form::Word(_, words) => words(),
            _ if *option.flag == FORMAT => formats.iter().map(|format| format.word()).collect(),
            _ => Vec::new(),
        };
        let text = help.text(subcommand, &option, &words);
        let argument = argument(&option, words).help(text).help_heading(help.heading(option.group));
        command = command.arg(argument.hide(!help.shows(subcommand, &option)));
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
    let lines = subcommand.has_parts().then(|| matches.get_many::<String>(PARTS)).into_iter().flatten().flatten();
    let parts = lines.enumerate().map(|(index, line)| part(index, line)).collect::<Result<_>>()?;
    Ok(Invocation { stated, parts, ..invocation })
}

/// Reads a command line that the shell did not give. The first of its `words` names the subcommand.
pub(crate) fn invocation_of_words(subcommand: Subcommand, words: &[String]) -> Result<Invocation> {
    let matches = command(subcommand, Help::Full).try_get_matches_from(words).map_err(|usage| {
        misplaced_flag(subcommand, &usage).unwrap_or_else(|| {
            let complaint = usage.to_string();
            let first_line = complaint.lines().next().unwrap_or_default().trim_start_matches("error: ");
            Error::input(first_line).with_hint(format!("`leapers {subcommand} --help` lists the options"))
        })
    })?;
    invocation(subcommand, &matches)
}

/// Reads one line of `compose`, whose words are quoted as in a shell.
fn part(index: usize, line: &str) -> Result<Invocation> {
    let in_line = |error: Error| error.within(&format!("in part {}", index + 1));
    // A `#` begins a colour here. shlex would take it for a comment, so it is hidden as NUL during the split.
    let words = shlex::split(&line.replace('#', "\0")).ok_or_else(|| {
        let error = Error::input(format!("{} has a quote that is never closed", quoted(line)));
        in_line(error.with_hint("put words with an apostrophe in double quotes"))
    })?;
    let words: Vec<String> =
        words.iter().skip_while(|word| *word == "leapers").map(|word| word.replace('\0', "#")).collect();
    let name = words.first().map_or("", String::as_str);
    let subcommand: Subcommand = name.parse().map_err(|error: Error| {
        let is_stray_value = name.is_empty() || name.parse::<KnightChoice>().is_ok();
        let hint = "give each figure's whole command in one pair of quotes, like 'reach camel'";
        in_line(if is_stray_value { error.with_hint(hint) } else { error })
    })?;
    let kind = subcommand.as_part().map_err(in_line)?;
    let part = invocation_of_words(subcommand, &words).and_then(|part| {
        part.stated.iter().try_for_each(|flag| check_flag_of_part(flag, "outside the quotes"))?;
        Ok(part)
    });
    part.map_err(|error| in_part(index, kind, error))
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
    if !text.contains(',')
        && (text.parse().is_ok_and(|square| !matches!(square, SquareChoice::Named(_)))
            || text.parse::<BoardChoice>().is_ok())
    {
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
    if subcommand.has_parts() && !owners.is_empty() {
        return Some(error.with_hint("put it inside the quotes of the part that it is for"));
    }
    (!owners.is_empty()).then(|| error.with_hint(format!("it belongs to {}", listed(&owners, "and"))))
}
