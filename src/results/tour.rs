//! The reasons that `tour` gives against a tour.

use crate::analysis::tours::{self, Tours};
use crate::chess::Square;

impl Tours {
    /// Returns why there is no closed tour, if that is [impossible](crate::Verdict::Impossible).
    pub fn closed_reason(&self) -> Option<Reason<'_>> {
        self.why_not_closed.as_ref().map(Reason)
    }

    /// Returns why there is no open tour, if that is impossible.
    pub fn open_reason(&self) -> Option<Reason<'_>> {
        self.why_not_open.as_ref().map(Reason)
    }
}

/// A proof that there is no tour of some kind, as [`Tour`](crate::commands::Tour) finds it.
///
/// ```
/// use leapers::commands::Tour;
/// use leapers::{Board, Case, Topology};
///
/// let case = Case::new("knight".parse()?, Board::new(5, 5, Topology::Bounded)?, "a1".parse()?)?;
/// let (_, tours) = &Tour::new([case]).results()?[0];
/// let reason = tours.closed_reason().unwrap();
/// assert_eq!((reason.kind(), reason.squares().count()), ("colours", 13));
/// # Ok::<(), leapers::Error>(())
/// ```
#[derive(Debug, Clone, Copy)]
pub struct Reason<'a>(&'a tours::Reason);

impl<'a> Reason<'a> {
    /// Returns the name of the argument, such as `disconnected`, `colours` or `dead-end`. The manual's page on tours
    /// lists them all.
    pub fn kind(self) -> &'static str {
        self.0.kind()
    }

    /// Returns the proof in words, for a reader who sees its [squares](Self::squares) marked.
    pub fn explanation(self) -> String {
        self.0.explanation()
    }

    /// Returns the squares that the proof marks, by `y` and then `x`.
    pub fn squares(self) -> impl Iterator<Item = Square> + 'a {
        self.0.squares.squares()
    }
}
