//! The legends, the labels and the glossary of a gallery's page.

use serde::Serialize;

use crate::analysis::fields::Field;
use crate::chess::Case;
use crate::scene::{Document, EACH};
use crate::text::parse::Choice;
use crate::text::prose::listed;

const LEGENDS: &[(&str, &str)] = &[
    ("reach", "Fewest moves to each square:"),
    ("leaps", "The squares one leap away."),
    ("roam", "A random walk."),
    ("survival", "The chance of still being on the board, step by step, when leaps may go over the edge."),
    ("classes", "Squares of one colour can reach each other."),
    ("tour", "A path that visits every square once. Where there is none, any coloured squares are the cause."),
];

const MEASURES: &[(&str, &str)] = &[
    ("start", "The square where the knight begins, as x,y counted from 0. On a chessboard, 0,0 is a1."),
    ("reached", "Some chain of leaps leads there from the start. The share is the part of the board that is reached."),
    ("distance", "The fewest moves to a square. A card gives that of the farthest."),
    ("class", "A set of squares that can all reach each other. A board that is one class is connected."),
];

const TOPOLOGIES: &[(&str, &str)] = &[
    ("bounded", "The edges are walls, as in chess."),
    ("modular", "A leap over any edge comes back in at the opposite one, as on a torus."),
    ("cylinder", "Only the left and right edges are joined."),
    ("plane", "The board is a window on the endless plane, and paths may leave it."),
];

const OBSTACLES: &[(&str, &str)] = &[
    ("common-factor", "An obstacle: a number divides both a and b, so the knight keeps to a coarser grid."),
    ("parity", "An obstacle: every leap keeps to one colour of the chessboard, or of that coarser grid."),
    ("cramped", "An obstacle: leaps would get there on a larger board, but every route goes over an edge."),
    ("blocked", "An obstacle: the square would be reached if no square were blocked."),
];

#[derive(Serialize)]
pub(super) struct Term {
    word: String,
    meaning: &'static str,
    /// Which obstacles occur is known only when the cards are drawn, so the script hides the others.
    obstacle: Option<&'static str>,
}

/// Returns the terms that the page explains. A topology is among them only if one of the cases has it.
pub(super) fn glossary(cases: &[&Case]) -> Vec<Term> {
    let term = |&(word, meaning): &(&str, &'static str)| Term { word: word.replace('-', " "), meaning, obstacle: None };
    let occurs = |(word, _): &&(&str, &str)| cases.iter().any(|case| case.board().topology().word() == *word);
    let obstacles = OBSTACLES.iter().map(|entry| Term { obstacle: Some(entry.0), ..term(entry) });
    MEASURES.iter().chain(TOPOLOGIES.iter().filter(occurs)).map(term).chain(obstacles).collect()
}

/// Returns a figure's legend, which is empty if the figure has none.
pub(super) fn legend(figure: &str) -> &'static str {
    match figure.strip_prefix("map-").and_then(|field| field.parse().ok()) {
        Some(field) => map_legend(field),
        None => LEGENDS.iter().find(|(name, _)| *name == figure).map_or("", |(_, legend)| legend),
    }
}

fn map_legend(field: Field) -> &'static str {
    match field {
        Field::Moves => "How many moves from each square stay on the board.",
        Field::Parity => "The chessboard's two colours.",
        Field::Congruence => "The remainders of x and y by the knight's common factor.",
        Field::Classes => "Squares of one colour can reach each other.",
        Field::Orbits => "Turning or mirroring the board makes squares of one colour alike.",
        Field::Obstacles => "Whether each square is reached, or why not.",
        Field::Survival => "The chance that a random walk from each square does not fall off.",
        Field::Lifetime => "How long a random walk from each square lasts before it falls off.",
        Field::Occupancy => "Where a random walk is after its steps.",
        Field::Visits => "How often a random walk visits each square before it falls off.",
        Field::Exits => "Where a random walk falls off.",
        Field::Stationary => "The share of time that a long random walk spends on each square.",
        Field::Return => "How long a random walk takes to come back to each square.",
        Field::Hitting => "How long a random walk from each square takes to reach the start.",
        Field::Arrival => "How long a random walk from the start takes to reach each square.",
    }
}

/// Returns true if the figure colours each square by its distance, along the theme's ramp.
pub(super) fn shows_distances(figure: &str) -> bool {
    figure == "reach"
}

/// Returns true if the figure colours each square by its class.
pub(super) fn shows_classes(figure: &str) -> bool {
    matches!(figure, "classes" | "map-classes")
}

/// Returns true if the figure's colours stand for values. A page of the other theme must not invert such a tile.
pub(crate) fn is_shaded(figure: &str) -> bool {
    shows_distances(figure) || figure.starts_with("map-")
}

/// Returns the label of a tile that does not show what its legend promises, which is a `tour` that has no tour.
/// `json` makes the figure's JSON, and is called only for `tour`.
pub(crate) fn tile_label<'a>(figure: &str, json: impl FnOnce() -> Option<Box<dyn Document + 'a>>) -> Option<String> {
    if figure != "tour" {
        return None;
    }
    let json = json()?;
    let word = |key: &str| {
        let value = json.look_up(&["cases", EACH, key]).pop().flatten()?;
        value.as_str().map(str::to_owned)
    };
    // The verdict on open tours is absent if only closed ones were sought.
    let (closed_verdict, open_verdict, symmetry) = (word("closed")?, word("open"), word("symmetry"));
    let label = match (closed_verdict.as_str(), open_verdict.as_deref(), symmetry.as_deref()) {
        ("found", ..) | (_, Some("found"), _) => return None,
        (_, Some("impossible"), _) => "no tour".to_owned(),
        ("impossible", None, Some(turn @ ("half" | "quarter"))) => format!("no {turn}-turn tour"),
        ("impossible", ..) => "no closed tour".to_owned(),
        _ => "no tour found".to_owned(),
    };
    Some(label)
}

/// Tells a reader which files a copied command would lack. The text is empty if it lacks none.
pub(super) fn needed_files_notice(files: &[String]) -> String {
    let noun = if files.len() == 1 { "file" } else { "files" };
    match listed(files, "and").as_str() {
        "" => String::new(),
        names => format!("To redraw these figures you need their author’s {noun} {names}."),
    }
}
