//! Sorting for lists that are short, or seldom sorted.
//!
//! The standard sorts are compiled afresh for every closure, and are large. These hand one of them a `dyn` closure, so
//! that it is compiled once. Equal items keep their order.

use std::cmp::Ordering;

/// For each place in turn, the place to swap it with.
fn swaps(count: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut sources: Vec<usize> = (0..count).collect();
    sources.sort_unstable_by(|&first, &second| compare(first, second).then(first.cmp(&second)));
    for place in 0..count {
        // An item that stood in an earlier place has been swapped on by now.
        while sources[place] < place {
            sources[place] = sources[sources[place]];
        }
    }
    sources
}

pub(crate) fn sort_by<T>(items: &mut [T], compare: impl Fn(&T, &T) -> Ordering) {
    let swaps = swaps(items.len(), &|first, second| compare(&items[first], &items[second]));
    for (place, &other) in swaps.iter().enumerate() {
        items.swap(place, other);
    }
}

pub(crate) fn sort_by_key<T, K: Ord>(items: &mut [T], key: impl Fn(&T) -> K) {
    sort_by(items, |first, second| key(first).cmp(&key(second)));
}

pub(crate) fn sort<T: Ord>(items: &mut [T]) {
    sort_by(items, T::cmp);
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    proptest! {
        #[test]
        fn it_agrees_with_the_standard_stable_sort(mut items in prop::collection::vec((0..8u8, any::<u8>()), 0..60)) {
            let mut expected = items.clone();
            expected.sort_by_key(|&(key, _)| key);
            super::sort_by_key(&mut items, |&(key, _)| key);
            prop_assert_eq!(items, expected);
        }
    }
}
