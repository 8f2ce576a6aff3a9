//! The command line: the only code that prints.

pub(super) mod arguments;
mod build;
mod command;
mod console;
mod embed;
mod guess;
pub(super) mod help;
mod meter;
#[cfg(test)]
mod python_tests;
mod refusal;
mod watch;

use std::path::Path;
use std::process::ExitCode;

use clap::ArgMatches;
use clap::error::ErrorKind;
use clap_complete::Shell;

use self::console::Console;
use self::help::Help;
use super::input::{self, Asked, Subcommand};
use super::plan::{Plan, Stdout};
use super::store::{self, Mode};
use crate::encode::Format;
use crate::error::{Error, Result, quoted_path};
use crate::limits;
use crate::request::{Recipe, shell_word};

/// Runs the `leapers` command on this process's arguments, and returns its exit status.
///
/// It prints, writes files and takes over Ctrl-C, so a program that only wants a figure should call
/// [`render`](crate::render) instead. It costs whatever the arguments ask for.
///
/// ```no_run
/// fn main() -> std::process::ExitCode {
///     leapers::main()
/// }
/// ```
pub fn main() -> ExitCode {
    let console = Console::new();
    let status = match command::leapers(Help::Full).try_get_matches() {
        Ok(matches) => dispatch(&matches, &console).unwrap_or_else(|error| console.report_errors(&[error])),
        Err(usage) if wants_brief_help(&usage) => {
            console.usage(&command::leapers(Help::Brief).try_get_matches().err().unwrap_or(usage))
        }
        Err(usage) => refusal::report_usage(&usage, &console),
    };
    ExitCode::from(status)
}

/// Looks for `-h` among the arguments, since clap does not tell which of its two flags asked for help.
fn wants_brief_help(usage: &clap::Error) -> bool {
    match usage.kind() {
        ErrorKind::DisplayHelp => std::env::args_os().any(|word| word == "-h"),
        kind => kind == ErrorKind::DisplayHelpOnMissingArgumentOrSubcommand,
    }
}

fn dispatch(matches: &ArgMatches, console: &Console) -> Result<u8> {
    let Some((name, matches)) = matches.subcommand() else { return Ok(0) };
    match name {
        "build" => build::run(matches, console),
        "init" => init(command::path(matches, "file"), console),
        "recipe" => console.print(format!("{}\n", recipe(command::path(matches, "file"))?.command_line()).as_bytes()),
        "embed" => console.print(embed::markup(matches)?.as_bytes()),
        "completions" => {
            let mut script = Vec::new();
            if let Some(&shell) = matches.get_one::<Shell>("shell") {
                clap_complete::generate(shell, &mut command::leapers(Help::Full), "leapers", &mut script);
            }
            console.print(&script)
        }
        "man" => console.print(&command::manual(matches.get_one::<String>("command").map(String::as_str))?),
        _ => draw(name.parse()?, matches, console).or_else(|error| Ok(refusal::report(error, console))),
    }
}

fn draw(subcommand: Subcommand, matches: &ArgMatches, console: &Console) -> Result<u8> {
    let invocation = arguments::invocation(subcommand, matches)?;
    let plan = Plan::of_invocation(&invocation, console.stdout())?;
    if matches.get_flag(command::DRY_RUN) {
        return console.print_estimate(&plan);
    }
    let summary = console.execute(&plan, Mode::Write);
    if let ([error], 0) = (&summary.errors[..], summary.written + summary.current) {
        return Err(error.clone());
    }
    // Paths are printed only when the user did not choose them.
    let mut paths = Vec::new();
    match &invocation.subject {
        Asked::Figure(figure) if figure.names.is_empty() => paths.extend(plan.files().map(Path::to_owned)),
        Asked::Figure(_) => {}
        Asked::Gallery(_) => {
            console.note(&format!("{}: {}", plan.cards_in_words(), summary.in_words(Mode::Write)));
            let unsharded = plan.galleries.iter().filter(|gallery| !gallery.is_shard);
            paths.extend(unsharded.map(|gallery| gallery.folder.join("index.html")));
        }
    }
    for path in paths.iter().filter(|_| summary.errors.is_empty()) {
        console.print(format!("{}\n", path.display()).as_bytes())?;
        // The title is often the answer that a person wanted.
        if let Some(title) = summary.titles.get(path).filter(|_| console.stdout() == Stdout::Terminal) {
            console.note(title);
        }
    }
    Ok(console.report_run(&summary))
}

fn init(path: &Path, console: &Console) -> Result<u8> {
    store::create_new(path, include_str!("../../../templates/starter.toml"))?;
    let name = path.to_string_lossy();
    let argument = if name == command::MANIFEST { String::new() } else { format!(" {}", shell_word(&name)) };
    console.note(&format!("`leapers build{argument}` draws the figures that this manifest lists"));
    console.print(format!("{name}\n").as_bytes())
}

fn recipe(path: &Path) -> Result<Recipe> {
    let metadata = Format::read_metadata(&store::read_bytes(path, "figure", limits::FIGURE_FILE)?);
    let stored = metadata.and_then(|(_, metadata)| metadata.recipe).ok_or_else(|| {
        Error::input(format!("{} holds no recipe, or is damaged", quoted_path(path))).with_hint(
            "give a whole PNG, GIF, SVG or PDF that leapers wrote; WebP has no recipe, and optimisers strip it",
        )
    })?;
    input::recipe::read(&stored).map_err(|error| error.within(&format!("cannot use {}", quoted_path(path))))
}
