//! The words of the layers that Graphviz draws.

use super::scientific;
use crate::analysis::graph::paths::Layers;
use crate::chess::Square;
use crate::figure::phrases::{CaseNames, counted_in_words};
use crate::text::prose::{capitalised, grouped};

/// Returns the title and the subtitle. `path_counts` holds each node's number of shortest paths.
pub(crate) fn headings(
    names: CaseNames<'_>,
    target: Option<Square>,
    layers: &Layers,
    path_counts: &[String],
) -> [String; 2] {
    let (subject, from) = (names.subject(), names.start(&names.cases[0]));
    let depth = layers.nodes.last().map(|&(_, distance)| distance);
    let moves = counted_in_words(depth.unwrap_or(0).into(), "move");
    let title = match (target.map(|target| names.square(0, target)), depth) {
        (Some(to), None) => format!("{subject} cannot get from {from} to {to}"),
        (Some(to), Some(0)) => format!("{subject} already stands on {to}"),
        (Some(to), Some(_)) => {
            let count = &path_counts[path_counts.len() - 1];
            let paths = match count.parse() {
                Ok(count @ ..1_000_000) => counted_in_words(count, "shortest path"),
                _ => format!("{} shortest paths", short_count(count).replace('≈', "about ")),
            };
            format!("{subject} has {paths} of {moves} from {from} to {to}")
        }
        (None, Some(1..)) => {
            let case = &names.cases[0];
            let reached = layers.nodes.iter().filter(|&&(square, _)| case.contains(square)).count();
            let squares = counted_in_words(reached as u64, "square");
            let shown = if case.board().is_window() { " of the window" } else { "" };
            format!("from {from}, {subject} reaches {squares}{shown} within {moves}")
        }
        (None, _) if names.cases[0].board().is_window() => {
            format!("{subject} reaches no square of the window but {from}")
        }
        (None, _) => format!("{subject} cannot get away from {from}"),
    };
    let mut subtitle = format!("For {}{}.", names.subject_with_leaps(), names.on_board());
    if depth > Some(0) {
        subtitle += " Each column is one move further. Under a square is its number of shortest paths from the start.";
    }
    [capitalised(&title), subtitle]
}

/// Writes a count that is given in digits, so that it fits in a node.
pub(crate) fn short_count(digits: &str) -> String {
    const MAX_DIGITS: usize = 6;
    let leading: u64 = digits[..digits.len().min(MAX_DIGITS)].parse().unwrap_or(0);
    match digits.len().saturating_sub(MAX_DIGITS) {
        0 => grouped(leading),
        // The half keeps the logarithm of a power of ten from falling just short of a whole number.
        dropped => format!("≈{}", scientific(libm::log10(leading as f64 + 0.5) + dropped as f64)),
    }
}
