//! Reports a command line that cannot run, with the line that was probably meant.

use clap::error::{ContextKind, ErrorKind};

use super::arguments;
use super::console::Console;
use super::guess::{self, Guess};
use crate::app::input::Subcommand;
use crate::error::{self, Error, quoted};
use crate::text::prose::listed;

/// Returns the words after the program's name, or none if they are not all text.
fn typed_words() -> Vec<String> {
    std::env::args_os().skip(1).map(|word| word.into_string().ok()).collect::<Option<_>>().unwrap_or_default()
}

/// Reports a line that clap refused. clap's own tips go by spelling alone and so mislead. They are never shown for an
/// unknown word.
pub(super) fn report_usage(usage: &clap::Error, console: &Console) -> u8 {
    if !usage.use_stderr() {
        return console.usage(usage);
    }
    let words = typed_words();
    let guess = guess::guess(&words, console.stdout());
    let commands = guess::commands();
    let first = words.first().map_or("", String::as_str);
    let refused_word = |kind| usage.get(kind).map(ToString::to_string);
    let error = match usage.kind() {
        ErrorKind::InvalidSubcommand | ErrorKind::UnknownArgument if !commands.iter().any(|name| name == first) => {
            let word = quoted(refused_word(ContextKind::InvalidSubcommand).as_deref().unwrap_or(first));
            let error = Error::input(format!("{word} is not a command"));
            match &guess {
                Guess::Line { .. } => error,
                Guess::Command { name, .. } => error.suggesting(Some(name)),
                Guess::Nothing => error.with_hint(format!("use {}", listed(&commands, "or"))),
            }
        }
        ErrorKind::UnknownArgument => {
            let misplaced = first.parse::<Subcommand>().ok().and_then(|own| arguments::misplaced_flag(own, usage));
            // Naming the command that owns the option would only mislead beside a line that keeps this command.
            let keeps_command = |line: &str| line.split(' ').nth(1) == Some(first);
            let is_reworded =
                matches!(&guess, Guess::Line { line, left_out } if left_out.is_empty() && keeps_command(line));
            misplaced.filter(|_| !is_reworded).unwrap_or_else(|| {
                let word = refused_word(ContextKind::InvalidArg).unwrap_or_default();
                let lack = if word.starts_with('-') { "no option" } else { "no place for" };
                let error = Error::input(format!("`{first}` has {lack} {}", quoted(&word)));
                let is_whole = matches!(&guess, Guess::Line { left_out, .. } if left_out.is_empty());
                if is_whole { error } else { error.with_hint(format!("`leapers {first} --help` lists its options")) }
            })
        }
        _ => {
            let status = console.usage(usage);
            propose(&guess, console);
            return status;
        }
    };
    report_with(error, &guess, console)
}

/// Reports an error that left every file as it was.
pub(super) fn report(error: Error, console: &Console) -> u8 {
    let is_slip = error.kind() == error::ErrorKind::Input && error.location().is_none();
    match is_slip.then(|| guess::guess(&typed_words(), console.stdout())) {
        Some(guess @ Guess::Line { .. }) => report_with(error, &guess, console),
        _ => console.report_errors(&[error]),
    }
}

fn report_with(error: Error, guess: &Guess, console: &Console) -> u8 {
    match guess {
        // A near miss that the corrected line does not bear out would only mislead.
        Guess::Line { line, .. } if error.suggestion().is_some_and(|word| !line.contains(word)) => {
            console.report_errors(&[Error::input(error.message())])
        }
        Guess::Command { fault: Some(fault), .. } if *fault != error => console.report_errors(&[error, fault.clone()]),
        _ => console.report_errors(&[error]),
    };
    propose(guess, console);
    2
}

fn propose(guess: &Guess, console: &Console) {
    let Guess::Line { line, left_out } = guess else { return };
    if !left_out.is_empty() {
        let left_out: Vec<String> = left_out.iter().map(|words| quoted(words)).collect();
        console.note(&format!(" note: the line below leaves out {}", listed(&left_out, "and")));
    }
    console.note(&format!("  try: {line}"));
}
