//! The facts that explain the values of one field for one case.

pub(crate) mod breakdown;
mod standouts;

use self::standouts::standouts;
pub(crate) use self::standouts::{Standing, Standout};
use super::arrival::ArrivalFacts;
use super::extremes::Extremes;
use super::moves::{ColourChange, count_moves_from};
use super::squares::Landmark;
use crate::analysis::fields::{Field, FieldQuery};
use crate::analysis::graph::falls::can_fall;
use crate::chess::{Case, Grid, Region, Square};

pub(crate) struct FieldFacts<'a> {
    pub extremes: &'a Extremes,
    /// The map has nothing to show because no move lands on the board from any square where its walk can begin.
    pub is_stuck: bool,
    /// What moves do to the colouring that the field shows, if it shows parity or congruence.
    pub colour_change: Option<ColourChange>,
    /// The field is the occupancy of a walk that can fall, so its values may add up to less than 1.
    pub loses_walks: bool,
    /// The highest value on the central squares, if the board has a centre.
    pub highest_in_centre: Option<f64>,
    pub arrival: Option<ArrivalFacts>,
    /// The squares that stand out are found only for a map that points them out.
    pub standouts: Vec<Standout>,
}

fn has_any_move(case: &Case) -> bool {
    let one_colour = |_| 0;
    ColourChange::of(case, one_colour) != ColourChange::NoMoveFits
}

impl<'a> FieldFacts<'a> {
    pub fn new(case: &Case, query: FieldQuery, values: &Grid<f64>, extremes: &'a Extremes) -> Self {
        let field = query.field;
        let is_stuck = match field {
            // These walks begin on every square, so no move may fit anywhere. Even then, a walk of no steps survives.
            Field::Survival | Field::Return | Field::Hitting => extremes.is_empty() && !has_any_move(case),
            _ => field.depends_on_start() && count_moves_from(case, case.start()) == 0,
        };
        let factor = case.knight().common_factor();
        let colour_change = match field {
            Field::Parity => Some(ColourChange::of(case, Square::parity)),
            Field::Congruence => Some(ColourChange::of(case, |square| square.congruence(factor))),
            _ => None,
        };
        let centre = case.board().centre();
        let central = Region::between([centre, Square::new(centre.x + 1, centre.y + 1)])
            .squares()
            .filter(|&square| case.contains(square) && Landmark::at(case.board(), square) == Some(Landmark::Centre));
        Self {
            extremes,
            is_stuck,
            colour_change,
            loses_walks: field == Field::Occupancy && !query.legal && can_fall(case),
            highest_in_centre: central.map(|square| *values.at(square)).reduce(f64::max),
            arrival: (field == Field::Arrival).then(|| ArrivalFacts::new(case, values, extremes)),
            standouts: Vec::new(),
        }
    }

    pub fn with_standouts(self, case: &Case, field: Field, values: &Grid<f64>) -> Self {
        let contrast = self.arrival.as_ref().and_then(|facts| facts.contrast.as_ref());
        Self { standouts: standouts(case, field, values, self.extremes, contrast), ..self }
    }
}

/// Returns the chance that a falling walk is ever back on its start, from its mean `visits` there.
pub(crate) fn chance_of_return(visits: f64) -> f64 {
    1.0 - 1.0 / visits
}
