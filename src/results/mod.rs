//! What each command finds, as values.
//!
//! Every one of the [`commands`](crate::commands) has a method `results`, which draws nothing. It gives the numbers
//! that the command's JSON holds, mostly under the same words. A value that is `null` there, or that was not asked for,
//! is `None` here.
//!
//! Most commands give a pair for each case, in the order in which the cases were listed. A case that was listed twice
//! comes once, unless it has two [given walks](crate::commands::Roam::paths).
//!
//! ```
//! use leapers::commands::Reach;
//! use leapers::{Board, Case, Topology};
//!
//! let board = Board::new(8, 8, Topology::Bounded)?;
//! let from_a1 = |name: &str| Case::new(name.parse()?, board, "a1".parse()?);
//! for (case, reach) in Reach::new([from_a1("knight")?, from_a1("camel")?]).results()? {
//!     println!("The {case} reaches {} squares.", reach.distances().reached());
//! }
//! # Ok::<(), leapers::Error>(())
//! ```

mod chain;
mod clock;
mod connectivity;
mod map;
mod reach;
mod spirals;
mod tour;
mod walk;

pub use chain::StateMatrix;
pub use clock::Dial;
pub use connectivity::{AtlasCell, Connectivity, Diagnosis};
pub use map::SquareValues;
pub use reach::{Reachability, Targets};
pub use spirals::{SpiralWalk, Territory};
pub use tour::Reason;
pub use walk::{FallingWalk, Walk};

use crate::analysis::graph::classes::Classes;
pub use crate::analysis::obstacles::Obstacle;
pub use crate::analysis::obstacles::cures::Cure;
use crate::analysis::tours::Tours;
use crate::chess::{Case, Knight};

/// The results of any one command. [`Compose::results`](crate::commands::Compose::results) gives one for each part.
///
/// ```
/// use leapers::Look;
/// use leapers::commands::{Clock, Compose, Trapped};
/// use leapers::results::AnyResults;
///
/// let clock = Clock::new([12]).stride(3).draw(&Look::light())?;
/// let trapped = Trapped::new(["knight".parse()?]).draw(&Look::light())?;
/// let parts = Compose::new([&clock, &trapped]).results()?;
/// let [AnyResults::Clock(dials), AnyResults::Trapped(walks)] = &parts[..] else { unreachable!() };
/// assert_eq!((dials[0].reached(), walks[0].1.last()), (4, 2084));
/// # Ok::<(), leapers::Error>(())
/// ```
#[derive(Debug)]
#[non_exhaustive]
pub enum AnyResults {
    /// `leaps` gives each case's targets.
    Leaps(Vec<(Case, Targets)>),
    /// `reach` gives each case's distances and paths.
    Reach(Vec<(Case, Reachability)>),
    /// `roam` gives each case's walk.
    Roam(Vec<(Case, Walk)>),
    /// `tour` gives each case's verdicts and tour.
    Tour(Vec<(Case, Tours)>),
    /// `survival` gives how long each case's falling walk lasts.
    Survival(Vec<(Case, FallingWalk)>),
    /// `classes` gives each case's chain.
    Classes(Vec<(Case, Classes)>),
    /// `map` gives the values of each case's squares.
    Map(Vec<(Case, SquareValues)>),
    /// `matrix` gives the matrix of its one case.
    Matrix(StateMatrix),
    /// `explain` gives why each case misses squares.
    Explain(Vec<(Case, Diagnosis)>),
    /// `atlas` gives each case's cell.
    Atlas(Vec<(Case, AtlasCell)>),
    /// `clock` gives its dials.
    Clock(Vec<Dial>),
    /// `trapped` gives each knight's walk.
    Trapped(Vec<(Knight, SpiralWalk)>),
    /// `armies` gives the outcome of its one game.
    Armies(Territory),
    /// `compose` gives the results of its parts.
    Compose(Vec<AnyResults>),
}

/// Pairs each case with its result.
pub(crate) fn by_case<T>(cases: &[Case], results: impl IntoIterator<Item = T>) -> Vec<(Case, T)> {
    cases.iter().cloned().zip(results).collect()
}
