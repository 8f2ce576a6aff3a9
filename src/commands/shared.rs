//! The options that several commands have.

use crate::analysis::graph::chain::Outside;
use crate::limits;
use crate::options::{Flag, Form, words};

pub(super) static STEPS: Flag = Flag::new("steps", Form::Count("N", 0, limits::STEPS.most), "How many steps");
pub(super) static SEED: Flag = Flag::new("seed", Form::Count("N", 0, u64::MAX), "The random seed");
pub(super) static EXACT: Flag = Flag::new("exact", Form::Switch, "Give exact fractions too");
pub(super) static OUTSIDE: Flag = Flag::new(
    "outside",
    Form::Word("STATES", words::<Outside>),
    "The falling walk's absorbing states, or none for the legal walk",
);
pub(super) static ORBITS: Flag = Flag::new("orbits", Form::Switch, "Merge squares that a symmetry exchanges");
