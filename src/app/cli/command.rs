//! The whole command line, as clap parses it and as help, completions and the manual page show it.

use std::path::{Path, PathBuf};

use clap::{Arg, ArgAction, ArgMatches, Command, value_parser};
use clap_complete::Shell;

use super::arguments::{self, examples};
use crate::app::input::{JOBS, Offer, Verb};
use crate::error::{Error, Result};
use crate::options::Group;
use crate::parse::{clean, unknown};

const MANIFEST: &str = "figures.toml";
pub(super) const DRY_RUN: &str = "dry-run";

pub(super) fn leapers() -> Command {
    let file = |name: &'static str, help: &'static str| {
        Arg::new("file").value_name(name).help(help).value_parser(value_parser!(PathBuf))
    };
    let switch =
        |name: &'static str, help: &'static str| Arg::new(name).long(name).help(help).action(ArgAction::SetTrue);
    let dry_run = switch(DRY_RUN, "Check the request and print the estimate of its work, but do none");
    let output = arguments::heading(Group::Files);
    let build = Command::new("build")
        .about("Draw everything in a manifest")
        .arg(file("MANIFEST", "The manifest").default_value(MANIFEST))
        .arg(file("DIR", "Write here, and not in the manifest's output folder").id("output").short('o').long("output"))
        .arg(switch("check", "Write nothing; list what is missing or differs, and exit 1 if anything does"))
        .arg(
            switch("watch", "Build again whenever the manifest or a file that it names is saved")
                .conflicts_with("check"),
        )
        .arg(dry_run.clone().conflicts_with_all(["check", "watch"]))
        .arg(
            Arg::new("only")
                .long("only")
                .value_name("NAME")
                .help("Build only this entry; may be repeated")
                .action(ArgAction::Append),
        )
        .arg(
            arguments::argument(&Offer { flag: &JOBS, repeats: false, default: Vec::new() }, Vec::new())
                .help_heading(None),
        )
        .after_help(examples(&["build", "build --only reach", "build figures.toml --check"]));
    let init = Command::new("init")
        .about("Write a starter manifest")
        .arg(file("FILE", "Where; it must not exist").default_value(MANIFEST));
    let recipe = Command::new("recipe")
        .about("Print the command that is stored in a figure")
        .arg(file("FILE", "A PNG, GIF, SVG or PDF").required(true));
    let language = "The markup: html, md or tex [default: html, or tex if a file is a PDF]";
    let embed = Command::new("embed")
        .about("Print the markup that puts figures in a web page or a paper")
        .arg(
            file("FILE", "Figures that leapers wrote; a light and a dark one make a pair").required(true).num_args(1..),
        )
        .arg(Arg::new("format").long("format").value_name("FORMAT").help(language))
        .after_help(examples(&["embed output/reach.png", "embed output/reach.png output/roam.gif --format md"]));
    let shell = Arg::new("shell")
        .value_name("SHELL")
        .help("The shell")
        .required(true)
        .ignore_case(true)
        .value_parser(value_parser!(Shell));
    let topic = Arg::new("command").value_name("COMMAND").help("Print this command's page, and not the overview");
    Command::new("leapers")
        .version(env!("CARGO_PKG_VERSION"))
        .about("Draws generalized chess knights, which leap a squares one way and b the other")
        .max_term_width(100)
        .subcommand_required(true)
        .arg_required_else_help(true)
        .subcommands(Verb::all().map(|verb| arguments::command(verb).arg(dry_run.clone().help_heading(output))))
        .subcommands([
            build,
            init.after_help(examples(&["init"])),
            recipe.after_help(examples(&["recipe output/reach.png"])),
            embed,
            Command::new("completions")
                .about("Print a shell's completion script")
                .arg(shell)
                .after_help(examples(&["completions bash"])),
            Command::new("man").about("Print the manual page").arg(topic).after_help(examples(&["man", "man reach"])),
        ])
        .after_help(examples(&["reach camel -o camel.png", "roam --steps 60 -o roam.gif", "explain 5,2", "init"]))
}

/// A path that is required or has a default.
pub(super) fn path<'m>(matches: &'m ArgMatches, name: &str) -> &'m Path {
    matches.get_one::<PathBuf>(name).map_or(Path::new(""), PathBuf::as_path)
}

pub(super) fn manual(topic: Option<&str>) -> Result<Vec<u8>> {
    let mut whole = leapers().disable_help_subcommand(true);
    whole.build();
    let names: Vec<&str> = whole.get_subcommands().map(Command::get_name).collect();
    let command = topic.map_or(Ok(&whole), |name| {
        whole.find_subcommand(clean(name)).ok_or_else(|| unknown("command", name, &names))
    })?;
    let mut page = Vec::new();
    Error::of_stream(clap_mangen::Man::new(command.clone()).render(&mut page)).map_or(Ok(page), Err)
}
