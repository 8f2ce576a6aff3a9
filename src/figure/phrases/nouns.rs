//! What pieces, boards and kinds of square are called.

use crate::analysis::obstacles::Obstacle;
use crate::chess::{Board, Case, Knight, Topology};

/// Returns `knight`, `camel` or `(5,2)-knight`.
pub(crate) fn piece_noun(knight: &Knight) -> String {
    knight.shown_name().map_or_else(|| format!("{}-knight", knight.bracketed()), str::to_owned)
}

pub(crate) fn topology_noun(board: Board) -> &'static str {
    match board.topology() {
        Topology::Bounded => "board",
        Topology::Modular => "torus",
        Topology::Cylinder => "cylinder",
        Topology::Plane => "plane",
    }
}

/// Returns `8×8 board`, `7×7 torus`, `shaped 3×4 board` or `endless plane`.
pub(crate) fn board_noun(case: &Case) -> String {
    format!("{} {}", board_adjective(case), topology_noun(case.board()))
}

/// Returns the [`board_noun`] without the word `board`, which goes without saying: `8×8`, but `7×7 torus`.
pub(crate) fn short_board_noun(case: &Case) -> String {
    if case.board().topology() == Topology::Bounded { board_adjective(case) } else { board_noun(case) }
}

fn board_adjective(case: &Case) -> String {
    let board = case.board();
    let size = format!("{}×{}", board.width(), board.height());
    match case.surface().blocks() {
        None if board.is_window() => "endless".to_owned(),
        None => size,
        Some(blocks) if blocks.has_gaps() => format!("shaped {size}"),
        Some(_) => format!("partly blocked {size}"),
    }
}

pub(crate) fn parity_in_words(parity: u64) -> &'static str {
    if parity == 0 { "x + y even" } else { "x + y odd" }
}

/// Names a value of `Square::congruence`, by its remainders if the knights share their factor.
pub(crate) fn remainders_in_words(cases: &[Case], value: u64) -> String {
    let factor = cases[0].knight().common_factor();
    if cases.iter().all(|case| case.knight().common_factor() == factor) {
        format!("x ≡ {}, y ≡ {} (mod {factor})", value % u64::from(factor), value / u64::from(factor))
    } else {
        format!("(x mod g) + g·(y mod g) = {value}")
    }
}

/// Returns the obstacle that a value of a map or an atlas encodes. The value 0 means that there is none.
pub(crate) fn obstacle_with_value(value: u64) -> Option<Obstacle> {
    Some(Obstacle::ALL[value.checked_sub(1)? as usize])
}

/// Explains each obstacle for which `occurs` holds, in a sentence. Returns `None` if there is none.
pub(crate) fn explain_obstacles(occurs: impl Fn(Obstacle) -> bool) -> Option<String> {
    let explanation = |obstacle: Obstacle| match obstacle {
        Obstacle::CommonFactor => "Leaps with a common factor skip whole files and ranks.",
        Obstacle::Parity => "No mix of leaps adds up to a square of the wrong colour.",
        Obstacle::Cramped => "Where room is lacking, every way there leaves the board.",
        Obstacle::Blocked => "Squares that are cut off would be reached on the whole board.",
    };
    let sentences: Vec<&str> =
        Obstacle::ALL.into_iter().filter(|&obstacle| occurs(obstacle)).map(explanation).collect();
    (!sentences.is_empty()).then(|| sentences.join(" "))
}
