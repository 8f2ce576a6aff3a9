//! Work shared among the threads.
//!
//! rayon's iterators are compiled afresh for every closure, and are large. These use only its pool, and hand that one
//! `dyn` closure. Each item costs a lock, so it should be a good piece of work.

use std::ops::Range;
use std::sync::{Mutex, PoisonError};

/// Halves `numbers` until each is a task of its own. A single one is done at once, so a small job never starts the threads.
fn for_each_number(numbers: Range<usize>, work: &(dyn Fn(usize) + Sync)) {
    if numbers.len() < 2 {
        numbers.for_each(work);
    } else {
        let middle = numbers.start.midpoint(numbers.end);
        rayon_core::join(
            || for_each_number(numbers.start..middle, work),
            || for_each_number(middle..numbers.end, work),
        );
    }
}

pub(crate) fn for_each<T: Send>(items: impl IntoIterator<Item = T>, work: impl Fn(T) + Sync) {
    map(items, work);
}

/// The results are in the order of the items.
pub(crate) fn map<T: Send, R: Send>(items: impl IntoIterator<Item = T>, work: impl Fn(T) -> R + Sync) -> Vec<R> {
    let mut slots: Vec<Mutex<(Option<T>, Option<R>)>> = Vec::new();
    for item in items {
        slots.push(Mutex::new((Some(item), None)));
    }
    for_each_number(0..slots.len(), &|number| {
        let (item, result) = &mut *slots[number].lock().unwrap_or_else(PoisonError::into_inner);
        *result = item.take().map(&work);
    });
    let mut results = Vec::with_capacity(slots.len());
    for slot in slots {
        if let Ok((_, Some(result))) = slot.into_inner() {
            results.push(result);
        }
    }
    results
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
