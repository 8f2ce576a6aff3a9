//! The words of help. `-h` fits the common options on one screen, and `--help` gives all of them in groups.
//!
//! Each is a command line of its own to clap, whose long help would give every option three lines or more.

use clap::{Arg, ArgAction};

use crate::app::input::{FOLDER, OUTPUT, Offer, Verb};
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

    pub(super) fn lists(self, offer: &Offer) -> bool {
        let is_common = offer.flag.is_common && offer.group != Group::Cards;
        offer.has_use && (is_common || self == Self::Full)
    }

    /// What it says of an option, whose values are these `words` if there are any.
    pub(super) fn text(self, verb: Verb, offer: &Offer, words: &[&str]) -> String {
        let flag = offer.flag;
        let mut text = flag.help.to_owned();
        if !text.is_empty() && !words.is_empty() {
            text += ": ";
        }
        text += &words.join(", ");
        if self == Self::Full {
            text += &detail(verb, offer);
        }
        let default = flag.shown_default.map_or_else(|| offer.default.join(" "), str::to_owned);
        if !default.is_empty() {
            text += &format!(" [default: {default}]");
        }
        text
    }

    /// `-h` and `--help`, each of which points to the other.
    pub(super) fn flag(self) -> Arg {
        let flag = Arg::new("help").short('h').long("help").action(ArgAction::Help);
        match self {
            Self::Brief => flag.help("Use --help to see all the options").help_heading(self.heading(Group::Files)),
            Self::Full => flag.help("Print this help; -h prints only the common options"),
        }
    }
}

fn detail(verb: Verb, offer: &Offer) -> String {
    let flag = offer.flag;
    let mut text = flag.detail.map_or(String::new(), |detail| format!(". {detail}"));
    if [&OUTPUT, &FOLDER].contains(&flag) {
        let placeholders: Vec<String> = verb.placeholders().iter().map(|word| format!("{{{word}}}")).collect();
        text += &format!(". Its name may hold {}", listed(&placeholders, "and"));
    }
    // The others show that they take several values.
    if offer.repeats && !flag.is_positional && !matches!(flag.form, Form::List(_) | Form::Counts(..)) {
        text += " [repeatable]";
    }
    text
}

pub(super) fn examples(lines: &[&str]) -> String {
    lines.iter().fold("Examples:".to_owned(), |text, line| format!("{text}\n  leapers {line}"))
}
