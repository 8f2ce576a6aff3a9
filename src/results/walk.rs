//! The results of `roam` and `survival`: one random walk, and how long such walks last.

use num_bigint::BigInt;
use num_rational::BigRational;

use crate::analysis::graph::walk;
use crate::analysis::markov::simulation::Simulation;
use crate::analysis::markov::survival::Survival;
use crate::chess::Square;
use crate::report::survival::LongRunFacts;

/// One walk, random or given, as [`Roam`](crate::commands::Roam) makes it.
///
/// ```
/// use leapers::commands::Roam;
/// use leapers::{Board, Case, Topology};
///
/// let case = Case::new("knight".parse()?, Board::new(8, 8, Topology::Bounded)?, "d4".parse()?)?;
/// let (case, walk) = &Roam::new([case]).steps(10).seed(7).results()?[0];
/// assert_eq!(walk.squares().count(), 11);
/// assert!(walk.squares().all(|square| case.board().contains(square)));
/// # Ok::<(), leapers::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct Walk(pub(crate) walk::Walk);

impl Walk {
    /// Returns the start, and the square after each step. A knight that has no move stays where it is.
    pub fn squares(&self) -> impl Iterator<Item = Square> {
        self.0.squares()
    }

    /// Returns `true` if the last square is off the board or blocked.
    pub fn fell(&self) -> bool {
        self.0.fell()
    }
}

/// How long the falling walk lasts, as [`Survival`](crate::commands::Survival) finds it.
///
/// ```
/// use leapers::commands::Survival;
/// use leapers::{Board, Case, Topology};
///
/// let case = Case::new("knight".parse()?, Board::new(8, 8, Topology::Bounded)?, "a1".parse()?)?;
/// let (_, walk) = &Survival::new([case]).steps(2).exact(true).results()?[0];
/// assert_eq!(walk.survival().chances(), [1.0, 0.25, 0.1875]);
/// assert_eq!(walk.expected_steps_exact().unwrap().to_string(), "101338/51901");
/// # Ok::<(), leapers::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct FallingWalk {
    pub(crate) survival: Survival,
    pub(crate) long_run: LongRunFacts,
    pub(crate) exact: Option<Vec<BigRational>>,
    pub(crate) simulation: Option<Simulation>,
}

impl FallingWalk {
    /// Returns the chance of being on the board after each step from 0, and its logarithm.
    pub fn survival(&self) -> &Survival {
        &self.survival
    }

    /// Returns the expected steps, including the last, or `None` if the walk never falls.
    pub fn expected_steps(&self) -> Option<f64> {
        self.long_run.expected_steps
    }

    /// Returns λ, the factor by which survival shrinks at each step in the long run.
    pub fn decay_rate(&self) -> f64 {
        self.long_run.decay_rate
    }

    /// Returns the chances as fractions, if [`exact`](crate::commands::Survival::exact) asked for them.
    pub fn exact(&self) -> Option<&[BigRational]> {
        self.exact.as_deref()
    }

    /// Returns the expected steps as a fraction, if `exact` asked for that and the walk falls. It is left out on a
    /// board of over 1,024 squares where its solve would be slow.
    pub fn expected_steps_exact(&self) -> Option<&BigRational> {
        self.long_run.expected_steps_exact.as_ref()?.as_ref()
    }

    /// Returns the share of the simulated walks that are still on the board after each step from 0, if
    /// [`simulate`](crate::commands::Survival::simulate) asked for some.
    pub fn simulated(&self) -> Option<&[f64]> {
        Some(&self.simulation.as_ref()?.chances)
    }

    /// Returns the standard error of each simulated share.
    pub fn simulated_error(&self) -> Option<&[f64]> {
        Some(&self.simulation.as_ref()?.errors)
    }

    /// Returns the mean length of the simulated walks, each followed to its fall, or `None` if they never fall.
    pub fn simulated_steps(&self) -> Option<f64> {
        self.simulation.as_ref()?.mean_steps
    }

    /// Returns r₁…r_d, if [`formula`](crate::commands::Survival::formula) asked for them. For n ≥ d, the number of
    /// walks of n steps that stay on the board is c(n) = Σ rᵢ·c(n−i).
    pub fn recurrence(&self) -> Option<&[BigInt]> {
        Some(&self.long_run.formula.as_ref()?.recurrence)
    }

    /// Returns c(0)…c(d−1), which begin the [recurrence](Self::recurrence).
    pub fn initial(&self) -> Option<&[BigInt]> {
        Some(&self.long_run.formula.as_ref()?.initial)
    }

    /// Returns the numerator of the [recurrence](Self::recurrence)'s generating function, from the constant term up.
    /// The denominator is 1 − Σ rᵢxⁱ.
    pub fn numerator(&self) -> Option<&[BigInt]> {
        Some(&self.long_run.formula.as_ref()?.numerator)
    }

    /// Returns the limits of survival/λⁿ over even and over odd n, if `formula` asked for them and the walk does not
    /// always fall at once.
    pub fn amplitude(&self) -> Option<[f64; 2]> {
        self.long_run.formula.as_ref()?.amplitude()
    }
}
