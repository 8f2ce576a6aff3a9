//! The text of help. `-h` fits the common options on one screen, and `--help` gives all of them in groups.
//!
//! The two are separate clap commands, because clap's own long help would give every option three lines or more.

use clap::{Arg, ArgAction};

use crate::app::input::{FOLDER, OUTPUT, OptionHelp, Subcommand};
use crate::encode::Format;
use crate::figure::look;
use crate::options::{Form, Group};
use crate::text::prose::listed;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Help {
    Brief,
    Full,
}

impl Help {
    pub(super) fn heading(self, group: Group) -> &'static str {
        match group {
            _ if self == Self::Brief => "Common options",
            Group::Cases => "Knights and boards",
            Group::Subject => "What to show",
            Group::Files => "Output",
            Group::Cards => "Passed on to the figures that have them",
            Group::Colours => "Colours",
            Group::Page => "The page",
            Group::Words => "Your own words",
            Group::Squares => "Squares",
            Group::Animation => "Animation",
        }
    }

    pub(super) fn shows(self, subcommand: Subcommand, option: &OptionHelp) -> bool {
        // Whoever asks for a command that animates by default may well expect its SVG to move.
        let animates = matches!(subcommand, Subcommand::Figure(kind) if kind.formats()[0] == Format::Gif);
        let is_common =
            option.flag.is_common && option.group != Group::Cards || animates && *option.flag == look::ANIMATE;
        option.has_use && (is_common || self == Self::Full)
    }

    /// Returns the help line of an option. `words` are its possible values, if it has only a few.
    pub(super) fn text(self, subcommand: Subcommand, option: &OptionHelp, words: &[&str]) -> String {
        let flag = option.flag;
        let mut text = flag.help.to_owned();
        if !text.is_empty() && !words.is_empty() {
            text += ": ";
        }
        text += &words.join(", ");
        if self == Self::Full {
            text += &detail(subcommand, option);
        }
        let default = flag.shown_default.map_or_else(|| option.default.join(" "), str::to_owned);
        if !default.is_empty() {
            text += &format!(" [default: {default}]");
        }
        text
    }

    /// Returns the flag `-h`, `--help`, whose line points the reader to the other kind of help.
    pub(super) fn flag(self) -> Arg {
        let flag = Arg::new("help").short('h').long("help").action(ArgAction::Help);
        match self {
            Self::Brief => flag.help("Use --help to see all the options").help_heading(self.heading(Group::Files)),
            Self::Full => flag.help("Print this help; -h prints only the common options"),
        }
    }
}

fn detail(subcommand: Subcommand, option: &OptionHelp) -> String {
    let flag = option.flag;
    let mut text = flag.detail.map_or(String::new(), |detail| format!(". {detail}"));
    if [&OUTPUT, &FOLDER].contains(&flag) {
        let placeholders: Vec<String> = subcommand.placeholders().iter().map(|word| format!("{{{word}}}")).collect();
        text += &format!(". Its name may hold {}", listed(&placeholders, "and"));
    }
    // Positional arguments and lists already show that they take several values.
    if option.repeats && !flag.is_positional && !matches!(flag.form, Form::List(_) | Form::Counts(..)) {
        text += " [repeatable]";
    }
    text
}

pub(super) fn examples(lines: &[&str]) -> String {
    lines.iter().fold("Examples:".to_owned(), |text, line| format!("{text}\n  leapers {line}"))
}
