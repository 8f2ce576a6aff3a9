//! Writes the Python package's functions from the declared options, and fails if the stored ones differ.

use std::path::Path;

use super::help::Help;
use crate::app::input::{FORMAT, OUTPUT, OptionHelp, Subcommand};
use crate::commands;
use crate::encode::Format;
use crate::options::Form;
use crate::request::{Kind, suits_a_part};
use crate::text::parse::Choice;

const RENEW: &str = "RENEW=1 cargo test --lib python";
const DOCSTRING_WIDTH: usize = 100;

const IMPORTS: &str = r#"from __future__ import annotations

from importlib.metadata import version as _version
from typing import Literal

from . import _values
from ._figure import Figure
from ._figure import draw as _draw
from ._program import Error
from ._request import Command as _Command
from ._request import Option as _Option
from ._values import Board, Count, File, Grid, Knight, Many, Marks, Renames, Square, Text, TwoSquares

__version__ = _version("leapers")
"#;

/// An option as a parameter of a Python function.
struct Parameter {
    keyword: String,
    annotation: String,
    /// This function of `_values.py` spells the parameter's values.
    speller: &'static str,
    help: String,
    option: OptionHelp,
}

impl Parameter {
    fn new(subcommand: Subcommand, option: OptionHelp) -> Self {
        let flag = option.flag;
        let words = if let Form::Word(_, words) = flag.form { words() } else { Vec::new() };
        let (annotation, speller) = annotation_and_speller(&option, &words);
        let keyword = if flag.key == "from" { "from_".to_owned() } else { flag.key.replace('-', "_") };
        let help = Help::Full.text(subcommand, &option, &words).replace("[repeatable]", "[one or a list]");
        Self { keyword, annotation, speller, help, option }
    }

    fn declaration(&self, kind: Kind) -> String {
        let Self { keyword, annotation, option, .. } = self;
        // A command whose default format moves also plays in a notebook, unless `animate` is false.
        let plays_unasked = keyword == "animate" && kind.formats()[0] == Format::Gif;
        match option.flag.form {
            _ if option.flag.is_positional => format!("*{keyword}: {annotation}"),
            Form::Switch if !plays_unasked => format!("{keyword}: bool = False"),
            _ => format!("{keyword}: {annotation} | None = None"),
        }
    }

    fn table_entry(&self) -> String {
        let Self { keyword, speller, option, .. } = self;
        let flag = option.flag;
        let has_default = flag.shown_default.is_some() || !option.default.is_empty();
        let properties = [
            ("is_positional", flag.is_positional),
            ("repeats", option.repeats),
            ("has_default", has_default),
            ("suits_a_part", suits_a_part(flag)),
        ];
        let held: String =
            properties.iter().filter(|(_, holds)| *holds).map(|(it, _)| format!(", {it}=True")).collect();
        format!("{keyword:?}: _Option({:?}, _values.{speller}{held})", flag.key)
    }
}

fn annotation_and_speller(option: &OptionHelp, words: &[&str]) -> (String, &'static str) {
    let many = |one: &str| if option.repeats { format!("Many[{one}]") } else { one.to_owned() };
    match (option.flag.key, option.flag.form) {
        (_, Form::Switch) => ("bool".into(), "switch"),
        (_, Form::Count(..)) => (many("Count"), "texts"),
        (_, Form::Counts(..)) => ("Many[Count]".into(), "comma_list"),
        (_, Form::List(_)) => ("Many[str]".into(), "comma_list"),
        // Editors offer the listed words. Any other text is allowed too, since the program knows more spellings.
        (_, Form::Word(..)) if words.contains(&"off") => (many(&format!("Literal{words:?} | str | bool")), "on_off"),
        (_, Form::Word(..)) if words.contains(&"0") => (many(&format!("Literal{words:?} | str | int")), "texts"),
        (_, Form::Word(..)) => (many(&format!("Literal{words:?} | str")), "texts"),
        ("theme", _) => (many("File"), "themes"),
        ("shape", _) => ("Grid".into(), "shape"),
        ("values", _) => ("Grid".into(), "own_values"),
        (_, Form::Path(_)) => ("File".into(), "file"),
        ("knights", _) => (many("Knight"), "knights"),
        ("board", _) => (many("Board"), "boards"),
        ("path", _) => (many("Many[Square]"), "walks"),
        ("mark", _) => ("Marks".into(), "marks"),
        ("rename", _) => ("Renames".into(), "renames"),
        (_, Form::Pair(_)) => (many("Square"), "squares"),
        (_, Form::Text("SQUARE:SQUARE")) => (many("TwoSquares"), "two_squares"),
        (_, Form::Text(_)) => (many("Text"), "texts"),
    }
}

/// Returns one entry under `Args:`, broken into lines.
fn documented(keyword: &str, help: &str) -> String {
    let mut lines = vec![format!("        {keyword}:")];
    for word in help.replace('\\', r"\\").split_whitespace() {
        match lines.last_mut() {
            Some(line) if line.chars().count() + word.chars().count() < DOCSTRING_WIDTH => *line += &format!(" {word}"),
            _ => lines.push(format!("            {word}")),
        }
    }
    lines.join("\n") + "\n"
}

fn function(kind: Kind) -> String {
    let subcommand = Subcommand::Figure(kind);
    // A figure's methods take the place of the options that name its outputs.
    let is_offered = |option: &OptionHelp| option.has_use && ![&OUTPUT, &FORMAT].contains(&option.flag);
    let options = subcommand.option_helps().into_iter().filter(is_offered);
    let mut parameters: Vec<Parameter> = options.map(|option| Parameter::new(subcommand, option)).collect();
    parameters.sort_by_key(|parameter| !parameter.option.flag.is_positional);

    let (mut signature, mut arguments, mut table) = (String::new(), String::new(), String::new());
    if kind.has_parts() {
        signature += "    *parts: Many[Figure],\n";
        arguments += &documented("parts", "Figures that the other functions made, in reading order");
    }
    for parameter in &parameters {
        signature += &format!("    {},\n", parameter.declaration(kind));
        arguments += &documented(&parameter.keyword, &parameter.help);
        table += &format!("    {},\n", parameter.table_entry());
    }
    let formats: Vec<&str> = kind.formats().into_iter().map(Format::word).collect();
    let (name, about, constant, listed) = (kind.name, kind.about, kind.name.to_uppercase(), formats.join(", "));
    format!(
        r#"

def {name}(
{signature}) -> Figure:
    """{about}.

    Formats: {listed}.

    Args:
{arguments}    """
    return _draw(_{constant}, locals())


_{constant} = _Command({name:?}, {formats:?}, {{
{table}}})
"#
    )
}

fn module() -> String {
    let mut names = vec!["Error", "Figure"];
    names.extend(Subcommand::figures().map(Subcommand::name));
    names.sort_unstable();
    let functions: String = commands::ALL.iter().copied().map(function).collect();
    format!(
        r#""""Draws generalized chess knights. Each function is a command of the program, and returns a `Figure`."""

# This file is written from the program's options by `{RENEW}`. Do not edit it.
# fmt: off

{IMPORTS}__all__ = {names:?}
{functions}"#
    )
}

#[test]
fn the_python_functions_follow_the_options() -> std::io::Result<()> {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("python/leapers/__init__.py");
    if std::env::var_os("RENEW").is_some() {
        std::fs::write(&path, module())?;
    }
    assert!(std::fs::read_to_string(&path)? == module(), "{} is out of date; run `{RENEW}`", path.display());
    Ok(())
}
