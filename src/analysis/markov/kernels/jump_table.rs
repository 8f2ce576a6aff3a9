//! Tuned simulation: a whole jump of several moves is one table look-up.
//!
//! The table holds, for each orbit and each choice, exactly what making the moves one by one
//! gives. Each walk still takes its own random choice, so the walks are the same as the plain ones.

use crate::analysis::graph::chain::{Chain, Outside};
use crate::analysis::markov::jump::{Jump, MAX_MOVES};
use crate::chess::{Case, Square};

/// An outcome below this is a fall, and is the number of moves made before it. Any other outcome is this plus an
/// orbit's state.
const FALL_OUTCOMES: usize = MAX_MOVES;

/// Falls are counted in the eight bytes of one word. This table gives what each outcome adds to that word: a 1 in the
/// fall's own byte, or 0 for a walk that survives.
const COUNTER_INCREMENTS: [u64; 256] = {
    let mut increments = [0; 256];
    let mut moves_made = 0;
    while moves_made < FALL_OUTCOMES {
        increments[moves_made] = 1 << (8 * moves_made);
        moves_made += 1;
    }
    increments
};

pub(crate) struct JumpTable {
    chain: Chain,
    choice_count: usize,
    outcomes: Vec<u8>,
}

impl JumpTable {
    /// A table is built only for walks that take more steps in all than it has entries.
    pub fn suits(jump: &Jump, steps: f64) -> bool {
        let every_outcome_fits_a_byte = jump.position_count() + FALL_OUTCOMES <= COUNTER_INCREMENTS.len();
        every_outcome_fits_a_byte && steps > jump.position_count() as f64 * f64::from(jump.choice_count)
    }

    pub fn new(case: &Case, jump: &Jump) -> Self {
        let chain = Chain::new(case, Outside::None, Some(jump.symmetry.clone()));
        let choice_count = jump.choice_count as usize;
        let mut table = Self { outcomes: vec![0; chain.states() as usize * choice_count], chain, choice_count };
        for state in 0..table.chain.states() {
            if let Some(square) = table.chain.square(state) {
                table.fill(jump, square, 0, state as usize * choice_count, 1);
            }
        }
        table
    }

    /// Fills the entries of all the jumps that stand on `square` after `moves_made` moves: `first`, and
    /// every `spacing`th one after it, since the moves still to come are the higher digits.
    fn fill(&mut self, jump: &Jump, square: Square, moves_made: usize, first: usize, spacing: usize) {
        let next_spacing = spacing * jump.moves.len();
        for (digit, &step) in jump.moves.iter().enumerate() {
            let landing = jump.surface.board().step(square, step);
            let first = first + digit * spacing;
            if !jump.surface.contains(landing) {
                let entries = self.outcomes[first..].iter_mut().step_by(next_spacing);
                entries.take(self.choice_count / next_spacing).for_each(|outcome| *outcome = moves_made as u8);
            } else if moves_made + 1 == jump.length {
                self.outcomes[first] = self.walker(landing);
            } else {
                self.fill(jump, landing, moves_made + 1, first, next_spacing);
            }
        }
    }

    /// Returns the outcome that encodes a walk on `square`.
    pub fn walker(&self, square: Square) -> u8 {
        self.chain.board_state(square) as u8 + FALL_OUTCOMES as u8
    }

    /// Jumps every walker, drops those that fall, and counts them by the move on which they fell.
    pub fn advance(&self, walkers: &mut Vec<u8>, choices: &[u16]) -> [u64; FALL_OUTCOMES] {
        let mut falls = [0; FALL_OUTCOMES];
        // A byte can count only 255 falls, so the counters are emptied after that many walks.
        for (walkers, choices) in walkers.chunks_mut(u8::MAX.into()).zip(choices.chunks(u8::MAX.into())) {
            let mut counters = 0;
            for (walker, &choice) in walkers.iter_mut().zip(choices) {
                *walker =
                    self.outcomes[(usize::from(*walker) - FALL_OUTCOMES) * self.choice_count + usize::from(choice)];
                counters += COUNTER_INCREMENTS[usize::from(*walker)];
            }
            for (sum, fallen) in falls.iter_mut().zip(counters.to_le_bytes()) {
                *sum += u64::from(fallen);
            }
        }
        // The survivors are moved up without a branch: half may have fallen, and no processor can guess which.
        let list = &mut walkers[..];
        let mut kept = 0;
        for index in 0..list.len() {
            let walker = list[index];
            list[kept] = walker;
            kept += usize::from(usize::from(walker) >= FALL_OUTCOMES);
        }
        walkers.truncate(kept);
        falls
    }
}
