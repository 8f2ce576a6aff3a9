//! The options that several commands have.

use crate::analysis::graph::chain::Outside;
use crate::chess::Knight;
use crate::error::Result;
use crate::figure::{ResolvedLook, look};
use crate::limits;
use crate::options::{Flag, Form, words};
use crate::request::KNIGHTS;
use crate::scene::{Outputs, Timing};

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
