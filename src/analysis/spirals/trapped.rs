//! The knight that always leaps to the earliest square of the spiral that it has not visited.

use fixedbitset::FixedBitSet;

use super::spiral;
use crate::chess::{Knight, Move, Route, Square};
use crate::limits::cost::{Cost, LOOKUP, Progress};

const STEPS_BETWEEN_REPORTS: usize = 1 << 16;

#[derive(Debug, Clone)]
pub(crate) struct SpiralWalk {
    pub route: Route,
    /// A trapped knight has no leap left.
    pub is_trapped: bool,
    /// The radius is the outermost ring that the knight visits.
    pub radius: u64,
}

fn operations_per_step(knight: &Knight) -> f64 {
    f64::from(knight.move_count()) + LOOKUP
}

impl SpiralWalk {
    /// Overestimates the outermost ring that `steps` leaps reach. The ferz goes farthest: it fills half of a diamond.
    pub fn estimated_radius(knight: &Knight, steps: u64) -> f64 {
        const LEAPS_OF_SLACK: f64 = 3.0;
        let filled = f64::from(knight.common_factor()) * (steps as f64).sqrt();
        filled + LEAPS_OF_SLACK.min(steps as f64) * f64::from(knight.longest_leap())
    }

    /// Returns about how many leaps the knight will make, up to `max_steps`.
    ///
    /// The wazir and the ferz are never trapped, and many compounds last millions of leaps. Other knights are typically
    /// trapped after some thousands of leaps for each square of their longer leap.
    pub fn typical_steps(knight: &Knight, max_steps: u64) -> u64 {
        const STEPS_PER_SQUARE_OF_LEAP: u64 = 6_000;
        match knight.plain() {
            Some((a, b)) if b != 0 && b != a => {
                max_steps.min(STEPS_PER_SQUARE_OF_LEAP * u64::from(a / knight.common_factor()))
            }
            _ => max_steps,
        }
    }

    pub fn cost(knight: &Knight, max_steps: u64) -> Cost {
        let steps = Self::typical_steps(knight, max_steps);
        let side = 2.0 * Self::estimated_radius(knight, steps) / f64::from(knight.common_factor());
        Cost::new(steps as f64 * operations_per_step(knight), steps as f64 * Route::BYTES_PER_MOVE, side * side / 4.0)
    }

    pub fn new(knight: &Knight, max_steps: u64, progress: Progress<'_>) -> Self {
        // Enlarging squares by a factor keeps their order on the spiral, so the game is played in its lowest terms.
        let factor = i64::from(knight.common_factor());
        let reduced = |step: &Move| Move { dx: step.dx / factor, dy: step.dy / factor };
        let moves: Vec<Move> = knight.move_list().iter().map(reduced).collect();
        let mut square = Square::new(0, 0);
        let mut walk = Self { route: Route::new(None, square, knight.move_list()), is_trapped: false, radius: 0 };
        let mut visited = FixedBitSet::new();
        visited.grow_and_insert(0);
        let mut unreported = Self::cost(knight, max_steps).operations;
        loop {
            let target = |choice: usize| Square::new(square.x + moves[choice].dx, square.y + moves[choice].dy);
            let numbered = (0..moves.len()).map(|choice| (spiral::number(target(choice)), choice));
            let earliest = numbered.filter(|&(number, _)| !visited.contains(number)).min();
            walk.is_trapped = earliest.is_none();
            let Some((number, choice)) = earliest.filter(|_| (walk.route.leaps() as u64) < max_steps) else { break };
            square = target(choice);
            visited.grow_and_insert(number);
            walk.route.push(choice);
            walk.radius = walk.radius.max(spiral::ring(walk.route.end()));
            if walk.route.leaps().is_multiple_of(STEPS_BETWEEN_REPORTS) {
                let operations = unreported.min(STEPS_BETWEEN_REPORTS as f64 * operations_per_step(knight));
                unreported -= operations;
                progress(operations);
            }
        }
        progress(unreported);
        walk
    }

    /// Returns the number of a square in this game, which counts from 1.
    pub fn number_from_one(square: Square) -> u64 {
        spiral::number(square) as u64 + 1
    }

    pub fn last(&self) -> u64 {
        Self::number_from_one(self.route.end())
    }
}
