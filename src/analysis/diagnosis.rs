//! Everything that `explain` finds out about a case: what is reached, why the rest is not, and what would cure it.

use super::facts::reach::Delays;
use super::graph::distances::Distances;
use super::obstacles::cures::Cures;
use super::obstacles::{ObstacleFinder, ReachSummary};
use super::{Cost, UNWATCHED};
use crate::chess::Case;

pub(crate) struct Diagnosis {
    pub summary: ReachSummary,
    pub cures: Cures,
    /// Only a case with blocks has delays.
    pub delays: Option<Delays>,
}

impl Diagnosis {
    pub fn cost(case: &Case) -> Cost {
        Distances::cost(case).as_scratch() + ObstacleFinder::cost(case) + ReachSummary::cost(case) + Cures::cost(case)
    }

    pub fn new(case: &Case) -> Self {
        let distances = Distances::new(case, UNWATCHED);
        let summary = ReachSummary::new(case, &distances);
        let cures = Cures::new(case);
        let delays = ObstacleFinder::new(case).unblocked().map(|unblocked| Delays::new(&distances, unblocked));
        Self { summary, cures, delays }
    }
}
