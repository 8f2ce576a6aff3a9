//! Chances on every square, one step of a walk after another.

use super::kernels::stencil::Stencil;
use crate::chess::{Case, Grid};

/// Chances are held multiplied by 2 to this power. Any that are dropped are then far below the smallest that is shown.
const HEADROOM_BITS: i32 = 200;

/// Arithmetic on subnormal floats is many times slower. So after this many steps, values are dropped if they could
/// become subnormal before the next check. A step divides by the number of moves, at most 192, which is under 2⁸.
const STEPS_BETWEEN_DROPS: u32 = 16;
const MIN_KEPT_EXPONENT: i32 = f64::MIN_EXP + 8 * STEPS_BETWEEN_DROPS as i32;

pub(crate) struct Stepper {
    stencil: Stencil,
    vector: Vec<f64>,
    spare: Vec<f64>,
    rule: Rule,
    steps: u32,
}

enum Rule {
    Falling,
    /// Each cell has the share of its moves that stay on the board, or 1 if none does.
    Legal(Vec<f64>),
    /// The legal walk starts on a square with no move.
    Stuck,
}

impl Stepper {
    /// Follows the chance that the falling walk from each square is still on the board.
    pub fn survival(case: &Case) -> Self {
        // Symmetric squares have the same chance.
        let may_fold = true;
        let stencil = Stencil::new(case, may_fold);
        Self::new(stencil.ones(), stencil, Rule::Falling)
    }

    /// Follows the chance that the walk from the start is on each square.
    pub fn occupancy(case: &Case, is_legal: bool) -> Self {
        // The start breaks the board's symmetry.
        let may_fold = false;
        let stencil = Stencil::new(case, may_fold);
        let rule = if is_legal { Rule::legal(case, &stencil) } else { Rule::Falling };
        Self::new(stencil.unit(case.start()), stencil, rule)
    }

    fn new(chances: Vec<f64>, stencil: Stencil, rule: Rule) -> Self {
        Self { vector: scaled(chances, HEADROOM_BITS), spare: stencil.zeros(), stencil, rule, steps: 0 }
    }

    pub fn advance(&mut self) {
        match &self.rule {
            Rule::Falling => {}
            // The chance that would fall off is spread over the moves that stay.
            Rule::Legal(shares) => self.vector.iter_mut().zip(shares).for_each(|(chance, share)| *chance /= share),
            Rule::Stuck => return,
        }
        self.stencil.step(&mut self.vector, &mut self.spare);
        std::mem::swap(&mut self.vector, &mut self.spare);
        self.steps += 1;
        if self.steps.is_multiple_of(STEPS_BETWEEN_DROPS) {
            let min_kept = libm::scalbn(1.0, MIN_KEPT_EXPONENT);
            self.vector.iter_mut().for_each(|value| *value = if *value < min_kept { 0.0 } else { *value });
        }
    }

    pub fn grid(&self) -> Grid<f64> {
        self.stencil.grid(&scaled(self.vector.clone(), -HEADROOM_BITS))
    }
}

fn scaled(mut values: Vec<f64>, doublings: i32) -> Vec<f64> {
    let factor = libm::scalbn(1.0, doublings);
    values.iter_mut().for_each(|value| *value *= factor);
    values
}

impl Rule {
    fn legal(case: &Case, stencil: &Stencil) -> Self {
        let mut shares = stencil.zeros();
        stencil.step(&mut stencil.ones(), &mut shares);
        // Every move can be undone, so the walk never stands on any other square that has no move.
        if shares[stencil.cell(case.start())] == 0.0 {
            return Self::Stuck;
        }
        Self::Legal(shares.into_iter().map(|share| if share > 0.0 { share } else { 1.0 }).collect())
    }
}
