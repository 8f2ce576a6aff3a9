//! The options that several commands have.

use crate::analysis::graph::chain::Outside;
use crate::chess::{Case, Knight, Topology};
use crate::error::Result;
use crate::figure::{ResolvedLook, look};
use crate::limits;
use crate::options::{Binding, Flag, Form, words};
use crate::request::{CaseOptions, KNIGHTS};
use crate::scene::{Outputs, Timing};
use crate::text::prose::counted;

pub(super) static STEPS: Flag =
    Flag::new("steps", Form::Count("N", 0, limits::STEPS.max), "How many steps the walk takes").common();
pub(super) static SEED: Flag =
    Flag::new("seed", Form::Count("N", 0, u64::MAX), "Picks one of the random outcomes").common();
pub(super) static EFFORT: Flag =
    Flag::new("effort", Form::Count("N", 1, 1_000_000), "Search for tours N times as long");
pub(super) static EXACT: Flag = Flag::new("exact", Form::Switch, "Give exact fractions too");
pub(super) static DIGITS: Flag =
    Flag::new("digits", Form::Count("N", 1, 17), "Round tables and labels to N significant digits")
        .affecting(Outputs::PICTURES.union(Outputs::PROSE));
pub(super) static OUTSIDE: Flag = Flag::new("outside", Form::Word("STATES", words::<Outside>), "States off the board")
    .in_detail("With none the walk never leaves it; a sink is one state, landings are the squares that leaps land on, and a rim is the whole margin")
    .common();
pub(super) static ORBITS: Flag = Flag::new("orbits", Form::Switch, "Merge squares that a symmetry exchanges").common();
pub(super) static TOGETHER: Flag = Flag::new("together", Form::Switch, "Draw all the pieces on one board")
    .common()
    .affecting(Outputs::PICTURES)
    .kept_from_galleries();

/// Binds `--together`, which on the plane changes data too, since its pieces then share one window.
pub(super) fn bind_together<'a>(together: &'a mut bool, cases: &CaseOptions) -> Binding<'a> {
    let binding = TOGETHER.bind(together);
    if cases.topologies.contains(&Topology::Plane) { binding.affecting(Outputs::ALL) } else { binding }
}

/// Refuses cases that `--together` cannot draw. Only pictures need this check, since data lists the cases apart.
pub(super) fn check_together(cases: &[Case], look: &ResolvedLook) -> Result<()> {
    if look.is_table() {
        let message = "`--table` gives each knight a board, and `--together` gives them all one";
        return Err(TOGETHER.refusal(message, "drop one of the two"));
    }
    let first = cases[0].surface();
    if let Some(other) = cases.iter().map(Case::surface).find(|&surface| surface != first) {
        let (ours, theirs) = (first.board(), other.board());
        let (difference, hint) = if ours.topology() != theirs.topology() {
            (format!("{} and {}", ours.topology(), theirs.topology()), "choose one `--topology`")
        } else if ours != theirs {
            (format!("{} and {}", ours.size(), theirs.size()), "give them all one size, like `--board 8`")
        } else {
            ("shaped or blocked in different ways".to_owned(), "give them all the same shape and blocks")
        };
        return Err(TOGETHER.refusal(format!("`--together` needs one board, and these are {difference}"), hint));
    }
    limits::PIECES.check(cases.len() as f64, || "`--together`".to_owned()).map_err(|error| TOGETHER.blame(error))?;
    if cases.len() > look.theme.category_colours().len() {
        let colours = counted(look.theme.categories.len() as u64, "colour");
        let message = format!("a palette of {colours} cannot tell {} pieces apart", cases.len());
        return Err(TOGETHER.refusal(message, "list more colours, or choose fewer pieces"));
    }
    Ok(())
}

/// Returns the outputs that an option of the look changes, in a command that also writes its board as a table.
pub(super) fn affected_in_tables(option: &Flag) -> Outputs {
    let shows_in_tables = [&look::TITLE, &look::ORIGIN, &look::FLIP].contains(&option);
    if shows_in_tables { option.affects.union(Outputs::PROSE) } else { option.affects }
}

pub(super) fn check_spiral_knight(knight: &Knight) -> Result<()> {
    let checked = limits::SPIRAL_LEAP.check(knight.longest_leap().into(), || format!("the knight {knight}"));
    checked.map_err(|error| KNIGHTS.blame(error))
}

/// Returns the most frames that fit in the delay of one move.
pub(super) fn max_tween(look: &ResolvedLook) -> u16 {
    (look.timing(1).rounded_for_gif().delay / Timing::MIN_FRAME_TIME) as u16
}

pub(super) fn default_tween(look: &ResolvedLook) -> u16 {
    max_tween(look).min(4)
}

pub(super) fn recipe_value(flag: &'static Flag, values: &[impl ToString]) -> (&'static Flag, Vec<String>) {
    (flag, values.iter().map(ToString::to_string).collect())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::{Board, Square, Topology};
    use crate::figure::Look;

    fn knight_on(side: u32, topology: Topology, file: i64) -> Case {
        Case::new(Knight::new(2, 1).unwrap(), Board::new(side, side, topology).unwrap(), Square::new(file, 0)).unwrap()
    }

    fn refusal(cases: &[Case]) -> String {
        check_together(cases, &Look::light().resolved()).unwrap_err().to_string()
    }

    #[test]
    fn pieces_on_different_boards_are_refused_by_what_differs() {
        let first = knight_on(8, Topology::Bounded, 0);
        let others = [
            (knight_on(9, Topology::Bounded, 1), "8x8 and 9x9"),
            (knight_on(8, Topology::Modular, 1), "bounded and modular"),
            (first.clone().block([Square::new(4, 4)]).unwrap(), "blocked in different ways"),
        ];
        for (other, difference) in others {
            assert!(refusal(&[first.clone(), other]).contains(difference), "{difference}");
        }
    }

    #[test]
    fn a_board_holds_eight_pieces_and_no_more() {
        let cases: Vec<Case> = (0..9).map(|file| knight_on(9, Topology::Bounded, file)).collect();
        assert!(check_together(&cases[..8], &Look::light().resolved()).is_ok());
        assert!(refusal(&cases).contains("9 pieces on one board"));
    }
}
