//! Tuned simulation: a whole jump of several moves is one table look-up.
//!
//! The table holds, for each orbit and each choice, exactly what making the moves one by one
//! gives. Each walk still takes its own random choice, so the walks are the same as the plain ones.

use crate::analysis::graph::chain::{Chain, Outside};
use crate::analysis::graph::symmetry::{Symmetry, orbit_count};
use crate::analysis::markov::jump::{Jump, LONGEST};
use crate::chess::{Case, Square};

/// Outcomes below this are falls, by the moves made before them; the rest are orbits, shifted up by it.
const FALLEN: usize = LONGEST;

/// For each outcome, what adds one to a fall's own byte of a word of counters: nothing, for a survivor.
const PACKED: [u64; 256] = {
    let (mut packed, mut made) = ([0; 256], 0);
    while made < FALLEN {
        packed[made] = 1 << (8 * made);
        made += 1;
    }
    packed
};

pub(crate) struct JumpTable {
    chain: Chain,
    choices: usize,
    outcomes: Vec<u8>,
}

impl JumpTable {
    /// Whether every outcome fits a byte.
    pub fn fits(jump: &Jump) -> bool {
        orbit_count(jump.board) + FALLEN <= PACKED.len()
    }

    /// Whether `jumps` look-ups repay the building.
    pub fn is_faster(jump: &Jump, jumps: f64) -> bool {
        Self::fits(jump) && jumps * 4.0 > orbit_count(jump.board) as f64 * f64::from(jump.choices)
    }

    pub fn new(case: &Case, jump: &Jump) -> Self {
        let chain = Chain::new(case, Outside::None, Symmetry::Whole);
        let choices = jump.choices as usize;
        let mut table = Self { outcomes: vec![0; chain.states() as usize * choices], chain, choices };
        for state in 0..table.chain.states() {
            if let Some(square) = table.chain.square(state) {
                table.fill(jump, square, 0, state as usize * choices, 1);
            }
        }
        table
    }

    /// Fills the entries of all the jumps that stand on `square` after `made` moves: `first`, and
    /// every `spacing`th one after it, since the moves still to come are the higher digits.
    fn fill(&mut self, jump: &Jump, square: Square, made: usize, first: usize, spacing: usize) {
        let wider = spacing * jump.moves.len();
        for (digit, &step) in jump.moves.iter().enumerate() {
            let (landing, first) = (jump.board.step(square, step), first + digit * spacing);
            if !jump.board.contains(landing) {
                let entries = self.outcomes[first..].iter_mut().step_by(wider);
                entries.take(self.choices / wider).for_each(|outcome| *outcome = made as u8);
            } else if made + 1 == jump.length {
                self.outcomes[first] = self.walker(landing);
            } else {
                self.fill(jump, landing, made + 1, first, wider);
            }
        }
    }

    pub fn walker(&self, square: Square) -> u8 {
        self.chain.board_state(square) as u8 + FALLEN as u8
    }

    /// Jumps every walker, drops those that fall, and counts them by the move on which they fell.
    pub fn advance(&self, walkers: &mut Vec<u8>, choices: &[u16]) -> [u64; FALLEN] {
        let mut falls = [0; FALLEN];
        for (walkers, choices) in walkers.chunks_mut(u8::MAX.into()).zip(choices.chunks(u8::MAX.into())) {
            let mut counters = 0;
            for (walker, &choice) in walkers.iter_mut().zip(choices) {
                *walker = self.outcomes[(usize::from(*walker) - FALLEN) * self.choices + usize::from(choice)];
                counters += PACKED[usize::from(*walker)];
            }
            falls.iter_mut().zip(counters.to_le_bytes()).for_each(|(sum, fallen)| *sum += u64::from(fallen));
        }
        // No branch: half of the walks may have fallen, and no processor can guess which.
        let (list, mut kept) = (&mut walkers[..], 0);
        for place in 0..list.len() {
            let walker = list[place];
            list[kept] = walker;
            kept += usize::from(usize::from(walker) >= FALLEN);
        }
        walkers.truncate(kept);
        falls
    }
}
