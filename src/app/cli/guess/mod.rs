//! Answers a line that cannot run with the line that was probably meant.
//!
//! The line is read once for each command. The readings are ranked, and the first that really runs is proposed.

mod draft;
mod other_words;
mod reading;
mod spelling;

use std::path::Path;

use clap::error::ErrorKind;

use self::other_words::Meaning;
use self::reading::Reading;
use self::spelling::{Dictionary, Token, is_typo};
use super::help::Help;
use super::{arguments, command};
use crate::app::input::Subcommand;
use crate::app::plan::{Plan, Stdout};
use crate::app::run::{self, Runner};
use crate::app::store::Mode;
use crate::error::{Error, Result};
use crate::limits::cost::UNWATCHED;
use crate::request::shell_word;

/// No guess is made for a line of more words.
const MAX_WORDS: usize = 100;

/// A line of up to this many operations is drawn in memory before it is proposed. A heavier one is only checked.
const MAX_TRIAL_OPERATIONS: f64 = 3e8;

/// Of several commands that a line names and that fit it equally well, the earliest here wins.
const MOST_SPECIFIC_FIRST: [&str; 8] = ["tour", "trapped", "survival", "matrix", "explain", "roam", "reach", "classes"];
/// Of the commands that a line does not name and that fit it equally well, the earliest here wins.
const MOST_USUAL_FIRST: [&str; 5] = ["reach", "roam", "tour", "survival", "map"];

/// People take these for any picture of a knight, so an option of another command outweighs them.
const GENERAL_COMMANDS: [&str; 4] = ["leaps", "reach", "roam", "map"];

pub(super) enum Guess {
    /// This line runs. It lacks the words in `left_out`, for which there is no place.
    Line {
        line: String,
        left_out: Vec<String>,
    },
    /// The command is clear, but the line still has a fault.
    Command {
        name: String,
        fault: Option<Error>,
    },
    Nothing,
}

pub(super) fn commands() -> Vec<String> {
    command::leapers(Help::Full).get_subcommands().map(|command| command.get_name().to_owned()).collect()
}

/// `arguments` are the words after `leapers`.
pub(super) fn guess(arguments: &[String], stdout: Stdout) -> Guess {
    if arguments.len() > MAX_WORDS || arguments.iter().any(|word| word.contains(char::is_control)) {
        return Guess::Nothing;
    }
    let dictionary = Dictionary::new(commands());
    let tokens = dictionary.tokens(arguments);
    if let Some(words) = line_without_figure(&dictionary, &tokens) {
        return match try_line(&words, stdout) {
            _ if words == arguments => Guess::Nothing,
            Ok(()) => Guess::Line { line: for_shell(&words), left_out: Vec::new() },
            Err(_) => Guess::Command { name: words[0].clone(), fault: None },
        };
    }
    let is_route = tokens
        .iter()
        .flat_map(|token| &token.spellings)
        .any(|word| ["path", "route", "shortest", "solve", "distance"].contains(&word.as_str()));
    let mut first_failure = Guess::Nothing;
    for reading in ranked_readings(&dictionary, &tokens) {
        let Reading { draft, unplaced, is_named, .. } = reading;
        let name = draft.name().to_owned();
        let mut words = draft.finish(is_route, stdout == Stdout::Terminal);
        // A flag that has no place is left out, but any other word stays, and is refused by name.
        let (flags, plain_words): (Vec<_>, Vec<_>) = unplaced.into_iter().partition(|run| run[0].is_flag);
        words.splice(1..1, plain_words.into_iter().map(as_typed));
        // The words that have just failed are never proposed. A heavy line is only checked, so they might pass here.
        let has_same_words = words.len() == arguments.len() && words.iter().all(|word| arguments.contains(word));
        if has_same_words && words[0] == arguments[0] {
            return Guess::Nothing;
        }
        let Err(fault) = try_line(&words, stdout) else {
            return Guess::Line { line: for_shell(&words), left_out: flags.into_iter().map(as_typed).collect() };
        };
        if is_named && matches!(first_failure, Guess::Nothing) {
            first_failure = Guess::Command { name, fault: Some(fault) };
        }
    }
    first_failure
}

fn as_typed(tokens: &[Token]) -> String {
    tokens.iter().map(|token| token.text.as_str()).collect::<Vec<_>>().join(" ")
}

fn for_shell(words: &[String]) -> String {
    words.iter().fold("leapers".to_owned(), |line, word| format!("{line} {}", shell_word(word)))
}

/// Returns the readings that are worth a try, the likeliest first.
fn ranked_readings<'a>(dictionary: &'a Dictionary, tokens: &'a [Token]) -> Vec<Reading<'a>> {
    let readings = Subcommand::all().map(|command| Reading::new(command, dictionary, tokens));
    let (mut named, mut others): (Vec<_>, Vec<_>) = readings.partition(|reading| reading.is_named);
    let place_in = |order: &[&str], reading: &Reading<'_>| {
        order.iter().position(|&name| name == reading.draft.name()).unwrap_or(order.len())
    };
    // `map` is also a plain verb, as in `map distance`.
    let opens_line = |name: &str| name != "map" && tokens.first().is_some_and(|token| token.spellings[0] == name);
    if let Some(own) = named.iter().map(|reading| reading.draft.name()).find(|name| opens_line(name)) {
        named.retain(|reading| GENERAL_COMMANDS.contains(&own) || reading.draft.name() == own);
    }
    named.sort_by_key(|reading| {
        let is_first = opens_line(reading.draft.name());
        (reading.unplaced.len(), reading.other_commands, !is_first, place_in(&MOST_SPECIFIC_FIRST, reading))
    });
    others.retain(|reading| reading.unplaced.is_empty() && reading.draft.name() != "compose");
    others.sort_by_key(|reading| (reading.doubt, place_in(&MOST_USUAL_FIRST, reading)));
    let Some(best) = named.first() else {
        let asks_for_picture = tokens.iter().any(|token| token.spellings[0].len() > 3 && !token.is_flag);
        others.retain(|reading| reading.other_commands == 0 && (asks_for_picture || !reading.draft.is_empty()));
        others.truncate(MOST_USUAL_FIRST.len());
        return others;
    };
    // `--frame` takes any count of steps, which another command may take better.
    let fits_well = best.unplaced.is_empty() && !best.draft.is_set("frame");
    if fits_well || !GENERAL_COMMANDS.contains(&best.draft.name()) {
        return named;
    }
    // Another command comes before any reading that must leave something out.
    others.truncate(2);
    let partial = named.split_off(named.partition_point(|reading| reading.unplaced.is_empty()));
    named.into_iter().chain(others).chain(partial).collect()
}

/// Corrects a line that asks for help, for the version, or for a command that draws no figure of its own.
fn line_without_figure(dictionary: &Dictionary, tokens: &[Token]) -> Option<Vec<String>> {
    let meanings = |token: &Token| -> Vec<Meaning<'static>> {
        token
            .spellings
            .iter()
            .map(|word| other_words::meanings(word))
            .find(|found| !found.is_empty())
            .unwrap_or_default()
    };
    let command_in = |token: &Token| {
        let other_name = |word: &String| {
            let meanings = other_words::meanings(word);
            dictionary.commands.iter().find(|name| *name == word || meanings.contains(&Meaning::Command(name)))
        };
        let exact = dictionary.commands.iter().find(|name| **name == token.spellings[0]);
        exact.or_else(|| token.spellings.iter().find_map(other_name)).cloned()
    };
    let first = tokens.first()?;
    let command = tokens.iter().find_map(command_in);
    let asks_for = |key: &'static str| meanings(first).contains(&Meaning::Option(key));
    if asks_for("version") && tokens.len() == 1 {
        return Some(vec!["--version".to_owned()]);
    }
    if asks_for("help") && (command.is_none() || first.spellings[0] == "help") {
        return Some(command.into_iter().chain(["--help".to_owned()]).collect());
    }
    let is_manifest = |token: &Token| token.text.ends_with(".toml") && Path::new(&token.text).is_file();
    let (name, rest) = match command_in(first) {
        None if command.is_none() && tokens.len() < 3 && is_manifest(tokens.last()?) => {
            ("build".to_owned(), &tokens[tokens.len() - 1..])
        }
        name => (name?, &tokens[1..]),
    };
    if name.parse::<Subcommand>().is_ok() {
        return None;
    }
    let root = command::leapers(Help::Full);
    let own = root.find_subcommand(&name)?;
    let mended = |token: &Token| {
        let mut keys = own.get_arguments().filter_map(clap::Arg::get_long).filter(|_| token.is_flag);
        let is_meant = |key: &&str| {
            token.spellings.iter().any(|word| word == key || is_typo(word, key))
                || meanings(token).contains(&Meaning::Option(key))
        };
        keys.find(is_meant).map_or_else(|| token.text.clone(), |key| format!("--{key}"))
    };
    Some([name.clone()].into_iter().chain(rest.iter().map(mended)).collect())
}

/// Runs a line as far as can be done quickly, and without writing anything.
fn try_line(words: &[String], stdout: Stdout) -> Result<()> {
    let line = ["leapers"].into_iter().chain(words.iter().map(String::as_str));
    let matches = match command::leapers(Help::Full).try_get_matches_from(line) {
        Ok(matches) => matches,
        Err(usage) if matches!(usage.kind(), ErrorKind::DisplayHelp | ErrorKind::DisplayVersion) => return Ok(()),
        Err(usage) => return Err(Error::input(usage.kind().to_string())),
    };
    let Some((name, matches)) = matches.subcommand() else { return Ok(()) };
    let Ok(subcommand) = name.parse() else {
        let mut files = matches.try_get_many::<std::path::PathBuf>("file").into_iter().flatten().flatten();
        let must_exist = name != "init";
        let is_ready = files.all(|file| file.exists() == must_exist);
        return if is_ready { Ok(()) } else { Err(Error::input("the command's file is not as it needs")) };
    };
    let plan = Plan::of_invocation(&arguments::invocation(subcommand, matches)?, stdout)?;
    if plan.operations() > MAX_TRIAL_OPERATIONS {
        return Ok(());
    }
    let runner = Runner { mode: Mode::Check, print: &|_| Ok(()), is_coloured: false, progress: UNWATCHED };
    run::execute(&plan, &runner).errors.into_iter().next().map_or(Ok(()), Err)
}
