//! The results of `clock`.

use crate::analysis::clock;

/// A dial and the hours that its hand stops at, as [`Clock`](crate::commands::Clock) finds them.
///
/// ```
/// use leapers::commands::Clock;
///
/// let dial = Clock::new([12]).stride(3).start(1).results()?[0];
/// assert!(dial.hours().eq([1, 4, 7, 10]));
/// # Ok::<(), leapers::Error>(())
/// ```
#[derive(Debug, Clone, Copy)]
pub struct Dial(pub(crate) clock::Dial);

impl Dial {
    /// Returns how many hours the dial has.
    pub fn modulus(self) -> u64 {
        self.0.modulus
    }

    /// Returns the hours that the hand stops at, in the order of its visits.
    pub fn hours(self) -> impl Iterator<Item = u64> {
        self.0.hours()
    }

    /// Returns how many hours the hand stops at.
    pub fn reached(self) -> u64 {
        self.0.reached()
    }
}
