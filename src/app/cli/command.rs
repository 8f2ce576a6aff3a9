//! The whole command line, as clap parses it and as help, completions and the manual page show it.

use std::path::{Path, PathBuf};

use clap::{Arg, ArgAction, ArgMatches, Command, value_parser};
use clap_complete::Shell;

use super::arguments;
use super::help::{Help, examples};
use crate::app::input::{JOBS, OptionHelp, Subcommand, URL_PREFIX};
use crate::error::{Error, Result};
use crate::options::{Group, UserText};
use crate::text::parse::{clean, unknown};

pub(super) const MANIFEST: &str = "figures.toml";
pub(super) const DRY_RUN: &str = "dry-run";

fn file(name: &'static str, help: &'static str) -> Arg {
    Arg::new("file").value_name(name).help(help).value_parser(value_parser!(PathBuf))
}

fn switch(name: &'static str, help: &'static str) -> Arg {
    Arg::new(name).long(name).help(help).action(ArgAction::SetTrue)
}

fn dry_run() -> Arg {
    switch(DRY_RUN, "Check everything and estimate the time, but write nothing")
}

pub(super) fn leapers(help: Help) -> Command {
    let mut root = Command::new("leapers")
        .version(env!("CARGO_PKG_VERSION"))
        .about("Draws generalized chess knights, which leap a squares one way and b the other")
        .subcommand_required(true)
        .arg_required_else_help(true);
    let is_brief = help == Help::Brief;
    for subcommand in Subcommand::all() {
        let dry_run = dry_run().help_heading(help.heading(Group::Files)).hide(is_brief);
        root = root.subcommand(arguments::command(subcommand, help).arg(dry_run).arg(help.flag()));
    }
    root = root.subcommands(manifest_commands()).subcommands(rare_commands().map(|command| command.hide(is_brief)));
    if is_brief {
        let ending = "Example: leapers reach camel -o camel.png\n\
            Use `leapers COMMAND -h` for its options, and `leapers --help` for all commands.";
        let template = "{about}\n{usage-heading} {usage}\n\nCommands:\n{subcommands}{after-help}";
        return root.max_term_width(80).disable_help_subcommand(true).help_template(template).after_help(ending);
    }
    let lines = ["reach camel -o camel.png", "roam --steps 60 -o roam.gif", "explain 5,2", "init"];
    root.max_term_width(100).after_help(examples(&lines))
}

fn manifest_commands() -> [Command; 2] {
    let build = Command::new("build")
        .about("Draw every figure that a manifest (a TOML file) lists")
        .arg(file("MANIFEST", "The manifest").default_value(MANIFEST))
        .arg(file("DIR", "Write here, and not in the manifest's output folder").id("output").short('o').long("output"))
        .arg(switch("check", "Write nothing; list what is missing or differs, and exit 1 if anything does"))
        .arg(
            switch("watch", "Build again whenever the manifest or a file that it names is saved")
                .conflicts_with("check"),
        )
        .arg(dry_run().conflicts_with_all(["check", "watch"]))
        .arg(
            Arg::new("only")
                .long("only")
                .value_name("NAME")
                .help("Build only the entry of this name [repeatable]")
                .action(ArgAction::Append),
        )
        .arg(arguments::argument(&OptionHelp::of(&JOBS.bind(&mut None::<u64>)), Vec::new()))
        .after_help(examples(&["build", "build --only reach", "build figures.toml --check"]));
    let init = Command::new("init")
        .about("Write a starter manifest")
        .arg(file("FILE", "A file that does not exist yet").default_value(MANIFEST))
        .after_help(examples(&["init"]));
    [build, init]
}

/// Returns the commands that `leapers -h` leaves out.
fn rare_commands() -> [Command; 4] {
    let recipe = Command::new("recipe")
        .about("Print the command that drew a figure")
        .arg(file("FILE", "A PNG, GIF, SVG or PDF that leapers wrote").required(true))
        .after_help(examples(&["recipe output/reach.png"]));
    let language = "The markup: html, md or tex [default: html, or tex if a file is a PDF]";
    let embed = Command::new("embed")
        .about("Print the markup that puts figures in a web page or a paper")
        .arg(
            file("FILE", "Figures that leapers wrote; the themes and widths of one make one picture")
                .required(true)
                .num_args(1..),
        )
        .arg(Arg::new("format").long("format").value_name("FORMAT").help(language))
        .arg(arguments::argument(&OptionHelp::of(&URL_PREFIX.bind(&mut None::<UserText>)), Vec::new()))
        .after_help(examples(&["embed output/reach.png", "embed output/reach.png output/roam.gif --format md"]));
    let shell = Arg::new("shell")
        .value_name("SHELL")
        .help("The shell")
        .required(true)
        .ignore_case(true)
        .value_parser(value_parser!(Shell));
    let topic = Arg::new("command").value_name("COMMAND").help("Print this command's page, and not the overview");
    let completions = Command::new("completions")
        .about("Print a shell's completion script")
        .arg(shell)
        .after_help(examples(&["completions bash"]));
    let man = Command::new("man").about("Print the manual page").arg(topic).after_help(examples(&["man", "man reach"]));
    [recipe, embed, completions, man]
}

/// Returns a path argument, which must be required or have a default.
pub(super) fn path<'m>(matches: &'m ArgMatches, name: &str) -> &'m Path {
    matches.get_one::<PathBuf>(name).map_or(Path::new(""), PathBuf::as_path)
}

pub(super) fn manual(topic: Option<&str>) -> Result<Vec<u8>> {
    let mut root = leapers(Help::Full).disable_help_subcommand(true);
    root.build();
    let names: Vec<&str> = root.get_subcommands().map(Command::get_name).collect();
    let command = topic
        .map_or(Ok(&root), |name| root.find_subcommand(clean(name)).ok_or_else(|| unknown("command", name, &names)))?;
    let mut page = Vec::new();
    Error::from_stdout_write(clap_mangen::Man::new(command.clone()).render(&mut page)).map_or(Ok(page), Err)
}
