//! Options that a command has, but that can have no effect on the files asked for.

use crate::encode::Format;
use crate::options::{Flag, Kind, Options};

const LOOK: [&str; 13] = [
    "theme",
    "background",
    "palette",
    "scale",
    "title",
    "cell",
    "labels",
    "columns",
    "bare",
    "origin",
    "table",
    "cycle",
    "color-by",
];

/// Each with the reason. They are warned of, and left out of recipes.
pub(super) fn idle_options(kind: Kind, options: &Options, formats: &[Format]) -> Vec<(&'static Flag, &'static str)> {
    let any = |wanted: &dyn Fn(Format) -> bool| formats.iter().copied().any(wanted);
    let only = |wanted: &dyn Fn(Format) -> bool| formats.iter().copied().all(wanted);
    let (has_dot, has_picture) = (formats.contains(&Format::Dot), any(&Format::is_picture));
    let rules: [(bool, &[&str], &'static str); 11] = [
        (!formats.contains(&Format::Gif), &["delay", "hold", "once", "tween"], "no GIF is written"),
        (kind == Kind::Survival && options.simulate.is_none(), &["seed"], "nothing is simulated"),
        (kind == Kind::Survival && !any(&Format::holds_findings), &["formula"], "a formula needs text, TeX or JSON"),
        (kind == Kind::Survival && only(&Format::is_picture), &["exact"], "a plot shows no fractions"),
        (
            options.field.is_some_and(|field| !field.runs_over_steps()),
            &["steps"],
            "this field does not change with the steps",
        ),
        (only(&|format| matches!(format, Format::Json | Format::Csv)), &LOOK, "JSON and CSV have no look"),
        (only(&|format| format == Format::Csv), &["to"], "CSV holds no path"),
        (options.table, &["columns"], "`--table` sets the columns"),
        (options.bare && only(&Format::is_picture), &["labels", "to"], "a bare board has no marks"),
        (has_dot && !has_picture, &["bare", "scale", "labels", "columns", "table"], "Graphviz draws DOT"),
        (kind == Kind::Classes && !has_dot && !has_picture, &["probabilities", "layout"], "no graph is drawn"),
    ];
    let idle =
        rules.into_iter().filter(|rule| rule.0).flat_map(|(_, keys, reason)| keys.iter().map(move |key| (key, reason)));
    idle.filter_map(|(key, reason)| Some((kind.flag(key)?, reason))).collect()
}
