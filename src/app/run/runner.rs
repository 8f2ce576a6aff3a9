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
    /// This is true if text on standard output may use a terminal's colours.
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
        let metered = |index: usize| {
            // An item's progress adds up to exactly its estimate: any excess is dropped, and the rest is reported last.
            let unreported = AtomicU64::new(cost(&items[index]).operations as u64);
            let report = |done: f64| {
                let remaining = unreported
                    .fetch_update(Ordering::Relaxed, Ordering::Relaxed, |left| Some(left.saturating_sub(done as u64)));
                (self.progress)(done.min(remaining.unwrap_or(0) as f64));
            };
            let result = work(&items[index], &report);
            report(f64::MAX);
            (index, result)
        };
        // Light items run side by side. A lone item, or one that needs much memory, is heavy and runs by itself.
        let (light, heavy): (Vec<usize>, Vec<usize>) =
            (0..items.len()).partition(|&index| items.len() > 1 && fits_every_thread(cost(&items[index]).memory()));
        let next_light = AtomicUsize::new(0);
        let take_turns = || {
            std::iter::from_fn(|| light.get(next_light.fetch_add(1, Ordering::Relaxed)).copied())
                .map(metered)
                .collect::<Vec<_>>()
        };
        let mut results: Vec<(usize, R)> = if light.is_empty() {
            Vec::new()
        } else {
            rayon::broadcast(|_| take_turns()).into_iter().flatten().collect()
        };
        results.extend(heavy.into_iter().map(metered));
        results.sort_unstable_by_key(|&(index, _)| index);
        results.into_iter().map(|(_, result)| result).collect()
    }
}
