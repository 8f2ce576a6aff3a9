//! The command line: the only code that prints.

mod build;
mod command;
mod console;
mod meter;
mod watch;

use std::path::Path;
use std::process::ExitCode;

use clap::ArgMatches;
use clap_complete::Shell;

use self::console::Console;
use crate::encode::decode;
use crate::error::{Error, Result, quoted_path};
use crate::options::recipe::Recipe;
use crate::options::{Kind, arguments};
use crate::plan::Plan;
use crate::store::{self, Mode};
use crate::{limits, words};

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
    let status = match command::leapers().try_get_matches() {
        Ok(matches) => dispatch(&matches, &console).unwrap_or_else(|error| console.fail(&[error])),
        Err(usage) => {
            let kind = std::env::args_os().nth(1).and_then(|word| word.to_str()?.parse().ok());
            let misplaced = kind.and_then(|kind| arguments::misplaced_flag(kind, &usage));
            misplaced.map_or_else(|| console.usage(&usage), |error| console.fail(&[error]))
        }
    };
    ExitCode::from(status)
}

fn dispatch(matches: &ArgMatches, console: &Console) -> Result<u8> {
    let Some((name, matches)) = matches.subcommand() else { return Ok(0) };
    match name {
        "build" => build::run(matches, console),
        "init" => init(command::path(matches, "file"), console),
        "recipe" => console.print(format!("{}\n", recipe(command::path(matches, "file"))?.command_line()).as_bytes()),
        "completions" => {
            let mut script = Vec::new();
            if let Some(&shell) = matches.get_one::<Shell>("shell") {
                clap_complete::generate(shell, &mut command::leapers(), "leapers", &mut script);
            }
            console.print(&script)
        }
        "man" => console.print(&command::manual(matches.get_one::<String>("command").map(String::as_str))?),
        _ => figure(name.parse()?, matches, console),
    }
}

fn figure(kind: Kind, matches: &ArgMatches, console: &Console) -> Result<u8> {
    let request = arguments::request(kind, matches)?;
    let plan = Plan::of_request(&request, console.stream())?;
    let summary = console.carry_out(&plan, Mode::Write);
    if kind == Kind::Gallery {
        let cards = words::counted(plan.galleries.iter().map(|gallery| gallery.cards.len() as u64).sum(), "card");
        console.note(&format!("{cards}: {}", build::tally(&summary, Mode::Write)));
    }
    if summary.errors.is_empty() {
        let files = plan
            .jobs
            .iter()
            .flat_map(|job| &job.targets)
            .filter_map(|target| target.path.clone())
            .filter(|_| request.options.output.is_empty());
        let pages =
            plan.galleries.iter().filter(|gallery| !gallery.is_shard).map(|gallery| gallery.folder.join("index.html"));
        console.print(files.chain(pages).map(|path| format!("{}\n", path.display())).collect::<String>().as_bytes())?;
    }
    Ok(console.fail(&summary.errors))
}

fn init(path: &Path, console: &Console) -> Result<u8> {
    store::create_new(path, include_str!("../../templates/starter.toml"))?;
    console.note("`leapers build` draws the figures that this manifest lists");
    console.print(format!("{}\n", path.display()).as_bytes())
}

fn recipe(path: &Path) -> Result<Recipe> {
    let stored = decode::recipe(&store::read_bytes(path, "figure", limits::FIGURE_FILE)?).ok_or_else(|| {
        Error::input(format!("{} holds no recipe, or is damaged", quoted_path(path)))
            .with_hint("give a whole PNG, GIF or SVG that leapers wrote; WebP has no recipe, and optimisers strip it")
    })?;
    Recipe::read(&stored).map_err(|error| error.within(&format!("cannot use {}", quoted_path(path))))
}
