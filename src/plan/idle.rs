//! Options that a command has, but that can have no effect on the files asked for.

use crate::encode::Format;
use crate::figure::chain::network::Layout;
use crate::options::{Flag, Kind, Options};

const PICTURES_ONLY: [&str; 6] = ["scale", "labels", "columns", "bare", "table", "color-by"];

/// Each with the reason. They are warned of, and left out of recipes.
pub(super) fn idle_options(kind: Kind, options: &Options, formats: &[Format]) -> Vec<(&'static Flag, &'static str)> {
    let any = |wanted: &dyn Fn(Format) -> bool| formats.iter().copied().any(wanted);
    let only = |wanted: &dyn Fn(Format) -> bool| formats.iter().copied().all(wanted);
    let (has_dot, has_picture) = (formats.contains(&Format::Dot), any(&Format::is_picture));
    let is_undrawn = !has_picture && !has_dot;
    let is_pinned = has_dot && options.layout != Some(Layout::Layered);
    let has_prose = formats.contains(&Format::Text) || formats.contains(&Format::Tex);
    let has_text_board = has_prose && matches!(kind, Kind::Reach | Kind::Map);
    let rules: [(bool, &[&str], &'static str); 17] = [
        (!formats.contains(&Format::Gif), &["delay", "hold", "once", "tween"], "no GIF is written"),
        (kind == Kind::Survival && options.simulate.is_none(), &["seed"], "nothing is simulated"),
        (kind == Kind::Survival && !any(&Format::holds_findings), &["formula"], "a formula needs text, TeX or JSON"),
        (kind == Kind::Survival && only(&Format::is_picture), &["exact"], "a plot shows no fractions"),
        (
            options.field.is_some_and(|field| !field.runs_over_steps()),
            &["steps"],
            "this field does not change with the steps",
        ),
        (kind == Kind::Survival && only(&|format| format == Format::Json), &["log"], "JSON always has log10"),
        (kind == Kind::Map && only(&|format| format == Format::Gif), &["exact"], "a GIF shows no fractions"),
        (!has_picture, &PICTURES_ONLY, "no picture is drawn"),
        (is_undrawn, &["background"], "no picture is drawn"),
        (!has_picture && !is_pinned, &["cell"], "no squares are drawn"),
        (!has_picture && !is_pinned && !has_text_board, &["origin"], "no squares are drawn"),
        (is_undrawn && !(kind == Kind::Reach && has_text_board), &["theme", "palette", "cycle"], "nothing is coloured"),
        (is_undrawn && !(kind == Kind::Survival && has_prose), &["title"], "nothing has a title"),
        (only(&|format| format == Format::Csv), &["to"], "CSV holds no path"),
        (options.table, &["columns"], "`--table` sets the columns"),
        (options.bare && only(&Format::is_picture), &["labels", "to"], "a bare board has no marks"),
        (kind == Kind::Classes && !has_dot && !has_picture, &["probabilities", "layout"], "no graph is drawn"),
    ];
    let idle =
        rules.into_iter().filter(|rule| rule.0).flat_map(|(_, keys, reason)| keys.iter().map(move |key| (key, reason)));
    idle.filter_map(|(key, reason)| Some((kind.flag(key)?, reason))).collect()
}
