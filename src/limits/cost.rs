//! What a piece of work will cost, known before it starts.

use std::iter::Sum;
use std::ops::{Add, AddAssign};

use crate::error::Result;
use crate::limits;

/// Told of work done since the last call, in the nanoseconds of [`Cost::operations`].
pub(crate) type Progress<'a> = &'a (dyn Fn(f64) + Sync);

pub(crate) const UNWATCHED: Progress<'static> = &|_| {};

/// An estimate. It is made of sizes alone, so a request is admitted or refused on every machine alike.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(crate) struct Cost {
    /// Nanoseconds on one core of the machine in `docs/performance.md`.
    pub operations: f64,
    /// Bytes of the result, which is held until every file is written.
    pub kept: f64,
    /// Bytes that are freed when the piece is done.
    pub scratch: f64,
}

impl Cost {
    pub fn new(operations: f64, kept: f64, scratch: f64) -> Self {
        Self { operations, kept, scratch }
    }

    pub fn memory(self) -> f64 {
        self.kept + self.scratch
    }

    /// The cost when the result is only a step towards another.
    pub fn as_scratch(self) -> Self {
        Self::new(self.operations, 0.0, self.memory())
    }

    pub fn check(self, subject: impl Fn() -> String) -> Result<()> {
        limits::MEMORY.check(self.memory() / 1e6, &subject)?;
        limits::FILE_WORK.check(self.operations / 1e9, subject)
    }
}

/// One piece after another.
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
