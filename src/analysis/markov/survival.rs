//! The chance that the falling walk is still on the board, in floats that never underflow.
//!
//! The walk is iterated backwards from all ones, which gives every start's chance at once and so
//! folds by the board's whole symmetry. Only positive numbers are added, so errors stay relative.

use super::kernels::stencil::Stencil;
use crate::analysis::exact::fraction::to_float;
use crate::analysis::graph::distances::Distances;
use crate::analysis::graph::symmetry::max_orbits;
use crate::analysis::{Cost, LOOKUP, Progress, UNWATCHED, exact};
use crate::chess::Case;
use crate::error::{Error, Result};

/// Symmetric squares have the same chance of survival.
const MAY_FOLD: bool = true;

/// The first steps are also counted exactly, up to this many orbits × steps.
const MAX_COUNTED_VALUES: usize = 1_024;

/// When the start's chance falls below this, all the chances are scaled up.
const RESCALE_BELOW: f64 = 1e-200;

/// If the start's chance is below this even after rescaling, the chances span more than floats can hold.
const MIN_RESCALED: f64 = 1e-290;

/// Rescaling brings the largest chance to about 2 to this power.
const RESCALED_EXPONENT: i32 = 1000;

const STEPS_PER_REPORT: usize = 64;

/// The chance that the falling walk is still on the board after each step, from step 0.
#[derive(Debug, Clone, PartialEq)]
pub struct Survival {
    chances: Vec<f64>,
    log10: Vec<f64>,
}

impl Survival {
    pub(crate) fn cost(case: &Case, steps: u64) -> Cost {
        const BYTES_PER_POINT: f64 = 16.0;

        let exact_additions = MAX_COUNTED_VALUES as f64 * f64::from(case.knight().move_count());
        let curve = Cost::new((steps as f64 + exact_additions) * LOOKUP, steps as f64 * BYTES_PER_POINT, 0.0);
        Distances::cost(case).as_scratch() + Stencil::cost(case, MAY_FOLD, steps as f64, 2.0) + curve
    }

    pub(crate) fn new(case: &Case, steps: u64, progress: Progress<'_>) -> Result<Self> {
        let points = steps as usize + 1;
        let mut curve = Self { chances: Vec::with_capacity(points), log10: Vec::with_capacity(points) };
        let stencil = Stencil::new(case, MAY_FOLD);
        // Only the start's class is followed. Another might decay more slowly, and would then hold back the rescaling.
        let mut vector = stencil.ones_on(&Distances::new(case, UNWATCHED));
        let mut next = stencil.zeros();
        let start = stencil.cell(case.start());
        let operations_per_step = Self::cost(case, steps).operations / points as f64;
        let mut doublings = 0;
        curve.push(1.0, 0);
        for step in 1..points {
            stencil.step(&mut vector, &mut next);
            std::mem::swap(&mut vector, &mut next);
            if vector[start] > 0.0 && vector[start] < RESCALE_BELOW {
                doublings += rescale(&stencil, &mut vector);
                if vector[start] < MIN_RESCALED {
                    return Err(Error::limit(format!("the chances of the {case} outgrow floats at step {step}"))
                        .with_hint("ask for fewer steps"));
                }
            }
            curve.push(vector[start], doublings);
            if step % STEPS_PER_REPORT == 0 {
                progress(STEPS_PER_REPORT as f64 * operations_per_step);
            }
        }
        // Where exact counting is cheap, it makes the first chances right to the last digit.
        let exact_steps = steps.min((MAX_COUNTED_VALUES / max_orbits(case)) as u64);
        if exact_steps > 0 {
            for (chance, exact) in curve.chances.iter_mut().zip(exact::curve(case, exact_steps, UNWATCHED)) {
                *chance = to_float(&exact);
            }
        }
        Ok(curve)
    }

    /// Adds a chance, which is given multiplied by 2 to the power `doublings`.
    fn push(&mut self, scaled: f64, doublings: i32) {
        let chance = libm::scalbn(scaled, -doublings);
        let log10 = if chance >= f64::MIN_POSITIVE {
            libm::log10(chance)
        } else {
            libm::log10(scaled) - f64::from(doublings) * std::f64::consts::LOG10_2
        };
        self.chances.push(chance);
        self.log10.push(log10);
    }

    /// Returns the chances, each with a relative error under 10⁻¹². Any below the range of a float are 0.
    pub fn chances(&self) -> &[f64] {
        &self.chances
    }

    /// Returns the logarithms of the chances. They never underflow, so −∞ means that the chance is truly 0.
    pub fn log10(&self) -> &[f64] {
        &self.log10
    }
}

/// Doubles every value until the largest is near the top of the range, and returns the number of doublings.
fn rescale(stencil: &Stencil, vector: &mut [f64]) -> i32 {
    let largest = stencil.cells().map(|cell| vector[cell]).fold(0.0, f64::max);
    let doublings = RESCALED_EXPONENT - libm::ilogb(largest);
    stencil.cells().for_each(|cell| vector[cell] = libm::scalbn(vector[cell], doublings));
    doublings
}
