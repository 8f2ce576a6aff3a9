//! The library's numbers. Each function holds its request to the limits before any work starts.

use crate::analysis::graph::chain::Outside;
use crate::analysis::graph::classes::Classes;
use crate::analysis::graph::distances::Distances;
use crate::analysis::graph::plane;
use crate::analysis::markov::solve;
use crate::analysis::markov::survival::Survival;
use crate::chess::Case;
use crate::error::Error;
use crate::limits;
use crate::limits::cost::UNWATCHED;

/// Finds the fewest moves from the start to every square.
///
/// Time is proportional to squares × moves, and the result takes two bytes a square (four, past a
/// depth of 65,534).
///
/// ```
/// use leapers::{Board, Case, Knight, Square, Topology};
///
/// let case = Case::new(Knight::new(2, 1)?, Board::new(8, 8, Topology::Bounded)?, Square::new(0, 0))?;
/// let distances = leapers::distances(&case)?;
/// assert_eq!(distances.to("h8".parse()?), Some(6));
/// assert_eq!(distances.layers(), [1, 2, 9, 20, 21, 10, 1]);
/// # Ok::<(), leapers::Error>(())
/// ```
///
/// # Errors
/// Fails if the work or memory would be over a limit.
pub fn distances(case: &Case) -> Result<Distances, Error> {
    plane::check(case)?;
    Distances::cost(case).check(|| format!("searching for the {case}"))?;
    Ok(Distances::new(case, UNWATCHED))
}

/// Finds the communicating classes of the chain that `outside` picks. The start plays no part.
///
/// Time is proportional to states × moves, and memory to the states.
///
/// ```
/// use leapers::{Board, Case, Knight, Outside, Square, Topology};
///
/// let case = Case::new(Knight::new(2, 1)?, Board::new(8, 8, Topology::Bounded)?, Square::new(0, 0))?;
/// let classes = leapers::classes(&case, Outside::Rim)?;
/// assert_eq!((classes.states(), classes.count(), classes.components()), (144, 81, 5));
/// # Ok::<(), leapers::Error>(())
/// ```
///
/// # Errors
/// Fails on the plane, and if the states, work or memory would be over a limit.
pub fn classes(case: &Case, outside: Outside) -> Result<Classes, Error> {
    check_finite(case)?;
    outside.check(case)?;
    let folds_orbits = false;
    Classes::cost(case, outside, folds_orbits).check(|| format!("finding the classes of the {case}"))?;
    Ok(Classes::new(case, outside, folds_orbits, UNWATCHED))
}

/// Computes the chance that the falling walk is still on the board after each of 0 to `steps` steps.
/// That walk picks uniformly among all moves, and ends when one leaves the board.
///
/// Time is proportional to squares × moves × steps, and memory to squares + steps.
///
/// ```
/// use leapers::{Board, Case, Knight, Topology};
///
/// let case = Case::new(Knight::new(2, 1)?, Board::new(8, 8, Topology::Bounded)?, "d4".parse()?)?;
/// assert_eq!(leapers::survival(&case, 5)?.chances()[5], 0.35565185546875);
/// # Ok::<(), leapers::Error>(())
/// ```
///
/// # Errors
/// Fails on the plane, and if the steps, work or memory would be over a limit.
pub fn survival(case: &Case, steps: u64) -> Result<Survival, Error> {
    check_finite(case)?;
    let subject = || format!("the curve of the {case}");
    limits::STEPS.check(steps as f64, subject)?;
    Survival::cost(case, steps).check(subject)?;
    Survival::new(case, steps, UNWATCHED)
}

/// Computes the expected steps of the falling walk, including its last, with a relative error under 10⁻⁹.
/// Returns `None` if the walk never falls, as on a modular board with no block in its way.
///
/// Time and memory grow about as the squares do. With blocks, time grows with the longer side too.
///
/// ```
/// use leapers::{Board, Case, Knight, Topology};
///
/// let case = Case::new(Knight::new(2, 1)?, Board::new(8, 8, Topology::Bounded)?, "a1".parse()?)?;
/// assert!(leapers::expected_steps(&case)?.is_some_and(|steps| (steps - 101338.0 / 51901.0).abs() < 1e-9));
/// # Ok::<(), leapers::Error>(())
/// ```
///
/// # Errors
/// Fails on the plane, and if the work or memory would be over a limit.
pub fn expected_steps(case: &Case) -> Result<Option<f64>, Error> {
    check_finite(case)?;
    solve::lifetimes_cost(case).check(|| format!("solving for the {case}"))?;
    solve::expected_steps(case, UNWATCHED)
}

fn check_finite(case: &Case) -> Result<(), Error> {
    if case.board().is_window() {
        return Err(Error::input(format!("a Markov chain needs a finite board, and the {case} has none"))
            .with_hint("use a large bounded board"));
    }
    Ok(())
}
