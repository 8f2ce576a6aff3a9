//! The step that the title quotes, and the order of the curves there.

use super::annotations::MIN_VISIBLE_CHANCE;
use super::series::{Series, is_same};

/// A plot tells apart at most this many curves. Of more, it picks out the best few and the worst.
const MAX_FEATURED: usize = 8;
const FEATURED_OF_MANY: usize = 4;

pub(super) struct Ranking {
    pub step: usize,
    /// The indices of the series, from the highest at `step` down.
    pub order: Vec<usize>,
}

impl Ranking {
    pub fn new(series: &[Series<'_>], is_log: bool) -> Self {
        let step = match series {
            [lone] => lone.median_step().unwrap_or(lone.last_step()),
            _ if is_log => series[0].last_step(),
            _ => telling_step(series),
        };
        let height = |index: usize| series[index].curve.log10()[step];
        let mut order: Vec<usize> = (0..series.len()).collect();
        // Heights are rounded to `f32`, so that curves that tie at the step keep their order despite their last digits.
        order.sort_by(|&first, &second| (height(second) as f32).total_cmp(&(height(first) as f32)));
        // That rounding can also tie curves that differ, so those that truly lead are moved to the front.
        let highest = order.iter().copied().map(height).fold(f64::NEG_INFINITY, f64::max);
        order.sort_by_key(|&index| !is_same(height(index), highest));
        Self { step, order }
    }

    /// Returns the curves that have a colour and a name of their own, from the highest down.
    pub fn featured(&self) -> Vec<usize> {
        self.best_and_worst(if self.order.len() <= MAX_FEATURED { MAX_FEATURED } else { FEATURED_OF_MANY })
    }

    /// Returns at most `count` curves: the best ones, and then the worst.
    pub fn best_and_worst(&self, count: usize) -> Vec<usize> {
        let (worst, rest) = self.order.split_last().expect("a plot has a curve");
        rest.iter().take(count - 1).chain([worst]).copied().collect()
    }
}

/// Returns the latest round step at which, on a linear scale, one curve leads, the curves are still far apart, and the
/// lowest that does not fall at once can be told from 0.
fn telling_step(series: &[Series<'_>]) -> usize {
    const MIN_SHARE_OF_WIDEST_GAP: f64 = 0.6;
    let last = series[0].last_step();
    let gap = |step: usize| {
        let chances = series.iter().map(|series| series.curve.chances()[step]);
        chances.clone().fold(0.0, f64::max) - chances.fold(1.0, f64::min)
    };
    let tens = std::iter::successors(Some(10), |ten| Some(ten * 10)).take_while(|&ten| ten < last);
    let round = tens.flat_map(|ten| [ten, ten * 3 / 2, ten * 2, ten * 3, ten * 5]);
    let is_visible = |&step: &usize| {
        series.iter().all(|series| series.falls_at_once() || series.curve.chances()[step] >= MIN_VISIBLE_CHANCE)
    };
    let has_leader = |&step: &usize| {
        let heights = series.iter().map(|series| series.curve.log10()[step]);
        let highest = heights.clone().fold(f64::NEG_INFINITY, f64::max);
        heights.filter(|&height| is_same(height, highest)).count() == 1
    };
    let earlier = [1, 2, 3, 4, 5, 6, 8].into_iter().chain(round).filter(|&step| step < last);
    let steps: Vec<usize> = earlier.chain([last]).filter(is_visible).filter(has_leader).collect();
    let widest = steps.iter().map(|&step| gap(step)).fold(0.0, f64::max);
    steps.into_iter().rfind(|&step| gap(step) >= MIN_SHARE_OF_WIDEST_GAP * widest).unwrap_or(last)
}
