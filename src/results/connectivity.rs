//! The results of `explain` and `atlas`.

use crate::analysis::obstacles::cures::{Cure, Cures};
use crate::analysis::obstacles::{Obstacle, ReachSummary};
use crate::analysis::tours::{Verdict, Verdicts};

/// How much of its board a knight reaches, and what keeps it from the rest. A [`Diagnosis`] and an [`AtlasCell`] each
/// have one.
#[derive(Debug, Clone)]
pub struct Connectivity(pub(crate) ReachSummary);

impl Connectivity {
    /// Returns the number of communicating classes on the board.
    pub fn class_count(&self) -> usize {
        self.0.class_count as usize
    }

    /// Returns `true` if the board is one class.
    pub fn is_connected(&self) -> bool {
        self.0.is_connected()
    }

    /// Returns the number of squares reached, including the start.
    pub fn reached(&self) -> usize {
        self.0.reached as usize
    }

    /// Returns the most moves that a reached square needs.
    pub fn depth(&self) -> u32 {
        self.0.depth
    }

    /// Returns the obstacles that occur, each with the number of squares that it costs.
    pub fn missed(&self) -> impl Iterator<Item = (Obstacle, usize)> {
        self.0.losses.iter().map(|&(obstacle, squares)| (obstacle, squares as usize))
    }
}

/// Why a knight misses squares and what would cure it, as [`Explain`](crate::commands::Explain) finds it.
///
/// ```
/// use leapers::commands::Explain;
/// use leapers::results::{Cure, Obstacle};
/// use leapers::{Board, Case, Topology};
///
/// let case = Case::new("camel".parse()?, Board::new(8, 8, Topology::Bounded)?, "a1".parse()?)?;
/// let (_, camel) = &Explain::new([case]).results()?[0];
/// assert!(camel.connectivity().missed().eq([(Obstacle::Parity, 32)]));
/// assert_eq!((camel.bounded_cure(), camel.modular_cure()), (Cure::Impossible, Cure::Searched(9)));
/// # Ok::<(), leapers::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct Diagnosis {
    pub(crate) connectivity: Connectivity,
    pub(crate) cures: Cures,
    pub(crate) explanation: String,
}

impl Diagnosis {
    /// Returns what is reached, and why the rest is not.
    pub fn connectivity(&self) -> &Connectivity {
        &self.connectivity
    }

    /// Returns the smallest square bounded board, no smaller than this one, on which the knight reaches every square.
    pub fn bounded_cure(&self) -> Cure {
        self.cures.bounded
    }

    /// Returns the smallest square modular board, no smaller than this one, on which the knight reaches every square.
    pub fn modular_cure(&self) -> Cure {
        self.cures.modular
    }

    /// Returns the paragraph that `explain` prints, with squares as x,y from 0.
    pub fn explanation(&self) -> &str {
        &self.explanation
    }
}

/// What an [`Atlas`](crate::commands::Atlas) finds for one case.
///
/// ```
/// use leapers::commands::{Atlas, Measure};
/// use leapers::{Board, Case, Topology, Verdict};
///
/// let on = |side| Case::new("knight".parse()?, Board::new(side, side, Topology::Bounded)?, "a1".parse()?);
/// let cells = Atlas::new([on(3)?, on(6)?]).show(Measure::Tours).results()?;
/// let found: Vec<_> = cells.iter().map(|(_, cell)| (cell.connectivity().reached(), cell.closed())).collect();
/// assert_eq!(found, [(8, Some(Verdict::Impossible)), (36, Some(Verdict::Found))]);
/// # Ok::<(), leapers::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct AtlasCell {
    pub(crate) connectivity: Connectivity,
    pub(crate) verdicts: Option<Verdicts>,
}

impl AtlasCell {
    /// Returns what is reached, and why the rest is not.
    pub fn connectivity(&self) -> &Connectivity {
        &self.connectivity
    }

    /// Says whether there is a closed tour, if the atlas shows [tours](crate::commands::Measure::Tours).
    pub fn closed(&self) -> Option<Verdict> {
        self.verdicts.map(|verdicts| verdicts.closed)
    }

    /// Says whether there is any tour, open or closed, if the atlas shows tours.
    pub fn open(&self) -> Option<Verdict> {
        self.verdicts.map(|verdicts| verdicts.open)
    }
}
