//! Work shared among the threads.
//!
//! rayon's iterators are compiled afresh for every closure, and are large. These use only its pool, and hand that
//! boxed closures. Each item costs an allocation, so it should be a good piece of work.

/// It is taken when it is done.
type Task<'a> = Option<Box<dyn FnOnce() + Send + 'a>>;

/// Halves `tasks` until each is alone. A single one is done at once, so a small job never starts the threads.
fn run(tasks: &mut [Task<'_>]) {
    if tasks.len() > 1 {
        let (earlier, later) = tasks.split_at_mut(tasks.len() / 2);
        rayon_core::join(|| run(earlier), || run(later));
    } else if let Some(task) = tasks.first_mut().and_then(Option::take) {
        task();
    }
}

pub(crate) fn for_each<T: Send>(items: impl IntoIterator<Item = T>, work: impl Fn(T) + Sync) {
    let work = &work;
    let mut tasks: Vec<Task<'_>> = Vec::new();
    for item in items {
        tasks.push(Some(Box::new(move || work(item))));
    }
    run(&mut tasks);
}

/// The results are in the order of the items.
pub(crate) fn map<T: Send, R: Send>(items: impl IntoIterator<Item = T>, work: impl Fn(T) -> R + Sync) -> Vec<R> {
    let mut slots: Vec<(Option<T>, Option<R>)> = Vec::new();
    for item in items {
        slots.push((Some(item), None));
    }
    for_each(&mut slots, |(item, result)| *result = item.take().map(&work));
    let mut results = Vec::with_capacity(slots.len());
    for (_, result) in &mut slots {
        if let Some(result) = result.take() {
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
