//! What a run has to work with, and how it shares items among the threads within the memory allowed.

use std::io;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering};

use crate::app::store::Mode;
use crate::limits::cost::{Cost, Progress};
use crate::request::fits_every_thread;

/// A function that takes the bytes that are meant for standard output.
pub(super) type Print<'a> = &'a (dyn Fn(&[u8]) -> io::Result<()> + Sync);

pub(crate) struct Runner<'a> {
    pub mode: Mode,
    pub print: Print<'a>,
    /// This is true if printed text may be coloured.
    pub is_coloured: bool,
    pub progress: Progress<'a>,
}

impl Runner<'_> {
    /// Does `work` on every item, and returns the results in order.
    ///
    /// Each thread takes one item at a time. Under rayon's own splitting, a thread that waits inside
    /// one item would start another, and memory would have no bound.
    pub(super) fn each<T: Sync, R: Send>(
        &self,
        items: &[T],
        cost: impl Fn(&T) -> Cost + Sync,
        work: impl Fn(&T, Progress<'_>) -> R + Sync,
    ) -> Vec<R> {
        let metered = |number: usize| {
            // An item reports exactly its estimate, however wrong that turns out to be.
            let left = AtomicU64::new(cost(&items[number]).operations as u64);
            let spend = |work: f64| {
                let before = left
                    .fetch_update(Ordering::Relaxed, Ordering::Relaxed, |left| Some(left.saturating_sub(work as u64)));
                (self.progress)(work.min(before.unwrap_or(0) as f64));
            };
            let result = work(&items[number], &spend);
            spend(f64::MAX);
            (number, result)
        };
        let (light, heavy): (Vec<usize>, Vec<usize>) =
            (0..items.len()).partition(|&number| items.len() > 1 && fits_every_thread(cost(&items[number]).memory()));
        let next = AtomicUsize::new(0);
        let take_turns = || {
            std::iter::from_fn(|| light.get(next.fetch_add(1, Ordering::Relaxed)).copied())
                .map(metered)
                .collect::<Vec<_>>()
        };
        let mut results: Vec<(usize, R)> = if light.is_empty() {
            Vec::new()
        } else {
            rayon::broadcast(|_| take_turns()).into_iter().flatten().collect()
        };
        results.extend(heavy.into_iter().map(metered));
        results.sort_unstable_by_key(|&(number, _)| number);
        results.into_iter().map(|(_, result)| result).collect()
    }
}
