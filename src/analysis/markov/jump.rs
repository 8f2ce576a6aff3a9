//! Plain simulation: a jump of several moves, made one move at a time.

use rand::Rng;
use rand::rngs::Xoshiro256PlusPlus;

use crate::analysis::graph::symmetry::Symmetry;
use crate::analysis::graph::symmetry::whole::orbit_count;
use crate::chess::{Case, Move, Square, Surface};

/// No jump has more moves than this, since every knight has at least four to choose from, and 4⁸ = 2¹⁶.
pub(crate) const MAX_MOVES: usize = 8;

/// A jump is several moves, chosen together by one 16-bit number. In base `moves.len()`, each digit picks one move.
pub(crate) struct Jump {
    pub surface: Surface,
    /// After each jump a walk moves to the first square of its orbit. A seed's values depend on that, so this must stay
    /// as it is: all the symmetries of a whole board, and none for a board with blocks.
    pub symmetry: Symmetry,
    pub moves: Vec<Move>,
    /// The number of moves in one jump.
    pub length: usize,
    /// The number of different jumps.
    pub choice_count: u32,
    /// This is 2³² over the number of moves, rounded up. Multiplying by it divides any 16-bit number exactly.
    reciprocal: u64,
}

impl Jump {
    pub fn new(case: &Case) -> Self {
        let moves = case.knight().move_list();
        let count = case.knight().move_count();
        let length = (1u32 << 16).ilog(count);
        let symmetry = case.surface().whole().map_or(Symmetry::None, Symmetry::Whole);
        Self {
            surface: case.surface().clone(),
            symmetry,
            moves,
            length: length as usize,
            choice_count: count.pow(length),
            reciprocal: (1u64 << 32).div_ceil(count.into()),
        }
    }

    /// Returns how many squares a walk can stand on between jumps.
    pub fn position_count(&self) -> usize {
        self.surface.whole().map_or(self.surface.square_count(), orbit_count)
    }

    /// Returns the moves that `choice` picks.
    #[inline]
    pub fn steps(&self, choice: u16) -> impl Iterator<Item = Move> {
        let mut rest = u64::from(choice);
        (0..self.length).map(move |_| {
            let quotient = (rest * self.reciprocal) >> 32;
            let digit = rest - quotient * self.moves.len() as u64;
            rest = quotient;
            self.moves[digit as usize]
        })
    }

    /// Returns the first square of the orbit where the jump lands. The error counts the moves made before a fall.
    #[inline]
    pub fn landing(&self, mut square: Square, choice: u16) -> Result<Square, usize> {
        for (moves_made, step) in self.steps(choice).enumerate() {
            square = self.surface.board().step(square, step);
            if !self.surface.contains(square) {
                return Err(moves_made);
            }
        }
        Ok(self.symmetry.first(square))
    }

    /// Fills `choices` uniformly, by Lemire's method of multiplying and rejecting, on 16 bits.
    pub fn choose(&self, choices: &mut [u16], random: &mut Xoshiro256PlusPlus) {
        let (fours, rest) = choices.as_chunks_mut::<4>();
        let quarters = |word: u64| [word as u16, (word >> 16) as u16, (word >> 32) as u16, (word >> 48) as u16];
        fours.iter_mut().for_each(|four| *four = quarters(random.next_u64()));
        rest.copy_from_slice(&quarters(random.next_u64())[..rest.len()]);
        let reject_below = (1 << 16) % self.choice_count;
        if reject_below > 0 {
            for choice in choices.iter_mut() {
                while (u32::from(*choice) * self.choice_count) & 0xffff < reject_below {
                    *choice = random.next_u64() as u16;
                }
            }
        }
        choices.iter_mut().for_each(|choice| *choice = ((u32::from(*choice) * self.choice_count) >> 16) as u16);
    }

    /// Jumps every walker, drops those that fall, and counts them by the move on which they fell.
    #[cfg(test)]
    pub fn advance(&self, walkers: &mut Vec<Square>, choices: &[u16]) -> [u64; MAX_MOVES] {
        let mut falls = [0; MAX_MOVES];
        let mut choices = choices.iter();
        walkers.retain_mut(|walker| {
            let landing = self.landing(*walker, choices.next().copied().unwrap_or(0));
            match landing {
                Ok(square) => *walker = square,
                Err(moves_made) => falls[moves_made] += 1,
            }
            landing.is_ok()
        });
        falls
    }
}
