//! The facts that explain the values of one field for one case.

use super::arrival::ArrivalFacts;
use super::extremes::Extremes;
use super::moves::{ColourChange, moves_from};
use super::squares::Squares;
use crate::analysis::fields::{Field, FieldQuery};
use crate::analysis::graph::falls::can_fall;
use crate::chess::{Case, Grid, Square};

pub(crate) struct FieldFacts<'a> {
    pub extremes: &'a Extremes,
    /// No move lands on the board from any square where the field's walk can begin.
    pub is_stuck: bool,
    /// What moves do to the colouring that the field shows, if it shows parity or congruence.
    pub colour_change: Option<ColourChange>,
    /// The field is the occupancy of a walk that can fall, so its values may add up to less than 1.
    pub loses_walks: bool,
    /// The number of moves from each of the lowest squares, if they agree and it explains their value.
    pub moves_from_lowest: Option<u64>,
    pub moves_from_highest: Option<u64>,
    pub arrival: Option<ArrivalFacts>,
}

impl<'a> FieldFacts<'a> {
    pub fn new(case: &Case, query: FieldQuery, values: &Grid<f64>, extremes: &'a Extremes) -> Self {
        let field = query.field;
        let is_stuck = match field {
            Field::Return | Field::Hitting => {
                extremes.is_empty() && ColourChange::of(case, Square::parity) == ColourChange::NoMoveFits
            }
            _ => field.depends_on_start() && moves_from(case, case.start()) == 0,
        };
        let factor = case.knight().common_factor();
        let colour_change = match field {
            Field::Parity => Some(ColourChange::of(case, Square::parity)),
            Field::Congruence => Some(ColourChange::of(case, |square| square.congruence(factor))),
            _ => None,
        };
        let moves_explain_it = matches!(field, Field::Lifetime | Field::Survival | Field::Return | Field::Stationary);
        let are_few = |moves: u64| 2 * moves <= case.knight().move_count().into();
        let moves = |squares: &Squares| {
            let explains = |&moves: &u64| moves_explain_it || (field == Field::Arrival && are_few(moves));
            shared_move_count(case, squares).filter(explains)
        };
        Self {
            extremes,
            is_stuck,
            colour_change,
            loses_walks: field == Field::Occupancy && !query.legal && can_fall(case),
            moves_from_lowest: moves(&extremes.lowest),
            moves_from_highest: moves(&extremes.highest),
            arrival: (field == Field::Arrival).then(|| ArrivalFacts::new(case, values, extremes)),
        }
    }
}

fn shared_move_count(case: &Case, squares: &Squares) -> Option<u64> {
    let mut counts = squares.listed.iter().map(|&square| moves_from(case, square));
    let first = counts.next()?;
    counts.all(|count| count == first).then_some(first)
}
