//! What a run has to work with, and how it shares items among the threads within the memory allowed.

use std::io;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering};

use crate::app::store::Mode;
use crate::cost::{Cost, Progress};
use crate::request::fits_every_thread;

/// Takes the bytes that are meant for standard output.
pub(super) type Print<'a> = &'a (dyn Fn(&[u8]) -> io::Result<()> + Sync);

pub(crate) struct Runner<'a> {
    pub mode: Mode,
    pub print: Print<'a>,
    /// Whether printed text may be coloured.
    pub is_coloured: bool,
    pub progress: Progress<'a>,
}

impl Runner<'_> {
    /// Does `work` on every item, and returns the results in order.
    pub(super) fn each<T: Sync, R: Send + Sync>(
        &self,
        items: &[T],
        cost: impl Fn(&T) -> Cost,
        work: impl Fn(&T, Progress<'_>) -> R + Sync,
    ) -> Vec<R> {
        let costs: Vec<Cost> = items.iter().map(cost).collect();
        let results: Vec<OnceLock<R>> = items.iter().map(|_| OnceLock::new()).collect();
        self.each_number(&costs, &|number, progress| _ = results[number].set(work(&items[number], progress)));
        results.into_iter().filter_map(OnceLock::into_inner).collect()
    }

    /// Each thread takes one item at a time. Under rayon's own splitting, a thread that waits inside
    /// one item would start another, and memory would have no bound.
    fn each_number(&self, costs: &[Cost], work: &(dyn Fn(usize, Progress<'_>) + Sync)) {
        let metered = |number: usize| {
            // An item reports exactly its estimate, however wrong that turns out to be.
            let left = AtomicU64::new(costs[number].work as u64);
            let spend = |work: f64| {
                let before = left
                    .fetch_update(Ordering::Relaxed, Ordering::Relaxed, |left| Some(left.saturating_sub(work as u64)));
                (self.progress)(work.min(before.unwrap_or(0) as f64));
            };
            work(number, &spend);
            spend(f64::MAX);
        };
        let (light, heavy): (Vec<usize>, Vec<usize>) =
            (0..costs.len()).partition(|&number| costs.len() > 1 && fits_every_thread(costs[number].memory()));
        if !light.is_empty() {
            let next = AtomicUsize::new(0);
            rayon_core::broadcast(|_| {
                while let Some(&number) = light.get(next.fetch_add(1, Ordering::Relaxed)) {
                    metered(number);
                }
            });
        }
        heavy.into_iter().for_each(metered);
    }
}
