//! Work shared among the threads.
//!
//! rayon's iterators are compiled afresh for every closure, and are large. These hand it one `dyn` closure, so that it
//! is compiled once. Each item costs a lock, so it should be a good piece of work.

use std::sync::Mutex;

use rayon::prelude::*;

/// A single item is done at once, so a small job never starts the threads.
fn for_each_number(count: usize, work: &(dyn Fn(usize) + Sync)) {
    if count < 2 {
        (0..count).for_each(work);
    } else {
        (0..count).into_par_iter().for_each(work);
    }
}

pub(crate) fn for_each<T: Send>(items: impl IntoIterator<Item = T>, work: impl Fn(T) + Sync) {
    let waiting: Vec<Mutex<Option<T>>> = items.into_iter().map(|item| Mutex::new(Some(item))).collect();
    for_each_number(waiting.len(), &|number| {
        if let Some(item) = waiting[number].lock().ok().and_then(|mut item| item.take()) {
            work(item);
        }
    });
}

/// The results are in the order of the items.
pub(crate) fn map<T: Send, R: Send>(items: impl IntoIterator<Item = T>, work: impl Fn(T) -> R + Sync) -> Vec<R> {
    let mut slots: Vec<(Option<T>, Option<R>)> = items.into_iter().map(|item| (Some(item), None)).collect();
    for_each(&mut slots, |(item, result)| *result = item.take().map(&work));
    slots.into_iter().filter_map(|(_, result)| result).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_item_is_done_once_and_results_keep_their_order() {
        for count in [0, 1, 2, 1_000] {
            let mut visits = vec![0; count];
            for_each(&mut visits, |visit| *visit += 1);
            assert_eq!(visits, vec![1; count]);
            assert_eq!(map(0..count, |number| 2 * number), Vec::from_iter((0..2 * count).step_by(2)));
        }
    }
}
