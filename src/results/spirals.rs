//! The results of `trapped` and `armies`. Their squares count from the spiral's centre, which is 0,0.

use crate::analysis::spirals::{armies, trapped};
use crate::chess::Square;

/// A knight's walk on the numbered spiral, as [`Trapped`](crate::commands::Trapped) finds it.
///
/// ```
/// use leapers::commands::Trapped;
///
/// let (_, walk) = &Trapped::new(["knight".parse()?]).results()?[0];
/// assert_eq!((walk.is_trapped(), walk.squares().count(), walk.last()), (true, 2016, 2084));
/// # Ok::<(), leapers::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct SpiralWalk(pub(crate) trapped::SpiralWalk);

impl SpiralWalk {
    /// Returns the squares that the knight visits, beginning with the spiral's centre, which is 0,0.
    pub fn squares(&self) -> impl Iterator<Item = Square> {
        self.0.route.squares()
    }

    /// Returns `true` if the knight has no leap from its last square.
    pub fn is_trapped(&self) -> bool {
        self.0.is_trapped
    }

    /// Returns the last square's number on the spiral, which counts from 1.
    pub fn last(&self) -> u64 {
        self.0.last()
    }
}

/// The squares that each army holds in a window round 0,0, as [`Armies`](crate::commands::Armies) finds them. Armies
/// are numbered from 0, in the order of their turns.
///
/// ```
/// use leapers::Square;
/// use leapers::commands::Armies;
///
/// let territory = Armies::new(["knight".parse()?, "knight".parse()?]).window(3).results()?;
/// assert_eq!((territory.owner(Square::new(0, 0)), territory.owner(Square::new(1, 0))), (Some(0), Some(1)));
/// assert_eq!(territory.counts(), [3, 4]);
/// # Ok::<(), leapers::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct Territory(pub(crate) armies::Territory);

impl Territory {
    /// Returns the window's squares, by `y` and then `x`.
    pub fn squares(&self) -> impl Iterator<Item = Square> {
        self.0.squares()
    }

    /// Returns the army on a square, or `None` if the square is empty or outside the window.
    pub fn owner(&self, square: Square) -> Option<usize> {
        let window = -self.0.radius()..=self.0.radius();
        if window.contains(&square.x) && window.contains(&square.y) { self.0.owner(square) } else { None }
    }

    /// Returns the number of each army's pieces in the window.
    pub fn counts(&self) -> &[u64] {
        &self.0.counts
    }
}
