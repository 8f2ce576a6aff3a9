//! Chances on every square, one step of a walk after another.

use crate::analysis::kernels::stencil::Stencil;
use crate::chess::{Case, Grid};

pub(crate) struct Stepper {
    stencil: Stencil,
    vector: Vec<f64>,
    spare: Vec<f64>,
    rule: Rule,
}

enum Rule {
    Falling,
    /// For each cell, the share of its moves that stay on the board, or 1 if none does.
    Legal(Vec<f64>),
    /// The legal walk from a square with no move.
    Stuck,
}

impl Stepper {
    /// The chance that the falling walk from each square is still on the board.
    pub fn survival(case: &Case) -> Self {
        let stencil = Stencil::new(case, true);
        Self { vector: stencil.ones(), spare: stencil.zeros(), stencil, rule: Rule::Falling }
    }

    /// The chance that the walk from the start is on each square.
    pub fn occupancy(case: &Case, is_legal: bool) -> Self {
        let stencil = Stencil::new(case, false);
        let rule = if is_legal { Rule::legal(case, &stencil) } else { Rule::Falling };
        Self { vector: stencil.unit(case.start()), spare: stencil.zeros(), stencil, rule }
    }

    pub fn advance(&mut self) {
        match &self.rule {
            Rule::Falling => {}
            // What would fall is spread over the moves that stay.
            Rule::Legal(shares) => self.vector.iter_mut().zip(shares).for_each(|(chance, share)| *chance /= share),
            Rule::Stuck => return,
        }
        self.stencil.step(&mut self.vector, &mut self.spare);
        std::mem::swap(&mut self.vector, &mut self.spare);
    }

    pub fn grid(&self) -> Grid<f64> {
        self.stencil.grid(&self.vector)
    }
}

impl Rule {
    fn legal(case: &Case, stencil: &Stencil) -> Self {
        let mut shares = stencil.zeros();
        stencil.step(&mut stencil.ones(), &mut shares);
        // Every move can be undone, so no other square without one is ever stood on.
        if shares[stencil.cell(case.start())] == 0.0 {
            return Self::Stuck;
        }
        Self::Legal(shares.into_iter().map(|share| if share > 0.0 { share } else { 1.0 }).collect())
    }
}
