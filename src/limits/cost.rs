//! What a piece of work will cost, estimated before it starts.

use std::iter::Sum;
use std::ops::{Add, AddAssign};

use crate::error::Result;
use crate::limits;

/// A function that is told how many operations were done since it was last called.
pub(crate) type Progress<'a> = &'a (dyn Fn(f64) + Sync);

pub(crate) const UNWATCHED: Progress<'static> = &|_| {};

/// A step that goes through a map, a stack or scattered memory counts as this many operations.
pub(crate) const LOOKUP: f64 = 10.0;
/// One operation adds or multiplies this many neighbouring floats.
pub(crate) const FLOATS_PER_OPERATION: f64 = 4.0;

/// An estimate that is made from sizes alone, so that every machine admits the same requests.
///
/// It serves only to refuse what is too large, to share out threads and to show progress. It never decides what is
/// written.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(crate) struct Cost {
    /// A rough count of simple steps, such as trying one move or painting one pixel. A core does about 10⁹ a second.
    pub operations: f64,
    /// The bytes of the result, which is held until every file is written.
    pub kept: f64,
    /// The bytes that are freed when the piece of work is done.
    pub scratch: f64,
}

impl Cost {
    pub fn new(operations: f64, kept: f64, scratch: f64) -> Self {
        Self { operations, kept, scratch }
    }

    /// Returns the bytes in use at the peak.
    pub fn memory(self) -> f64 {
        self.kept + self.scratch
    }

    /// Returns the cost when the result is dropped as soon as it has been used.
    pub fn as_scratch(self) -> Self {
        Self::new(self.operations, 0.0, self.memory())
    }

    pub fn check(self, subject: impl Fn() -> String) -> Result<()> {
        limits::MEMORY.check(self.memory() / 1e6, &subject)?;
        limits::FILE_OPERATIONS.check(self.operations / 1e9, subject)
    }
}

/// The sum is the cost of doing one piece of work after the other.
impl Add for Cost {
    type Output = Self;

    fn add(self, next: Self) -> Self {
        Self::new(self.operations + next.operations, self.kept + next.kept, self.scratch.max(next.scratch))
    }
}

impl AddAssign for Cost {
    fn add_assign(&mut self, next: Self) {
        *self = *self + next;
    }
}

impl Sum for Cost {
    fn sum<I: Iterator<Item = Self>>(costs: I) -> Self {
        costs.fold(Self::default(), Add::add)
    }
}
