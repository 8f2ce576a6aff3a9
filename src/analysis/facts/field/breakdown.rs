//! A field taken apart: by kind of square, by the number of ways in, or by step.

use std::collections::BTreeMap;

use crate::analysis::facts::extremes::ValueKind;
use crate::analysis::facts::moves::count_moves_from;
use crate::analysis::fields::{Field, FieldQuery, history};
use crate::analysis::graph::nodes::distance_from_middle;
use crate::chess::{Case, Grid, Square};

/// Earlier steps are worked out again only if that takes no more leaps than this.
const MAX_REPLAYED_LEAPS: u64 = 1_000_000;

/// The values on the squares that have the same number of ways in, which are the leaps that land there from the board.
pub(crate) struct WaysIn {
    pub ways: u64,
    pub low: f64,
    pub high: f64,
    pub mean: f64,
}

/// Groups the squares that have a value by their ways in, the most first.
pub(crate) fn by_ways_in(case: &Case, field: Field, values: &Grid<f64>) -> Vec<WaysIn> {
    let mut groups: BTreeMap<u64, Vec<f64>> = BTreeMap::new();
    for (square, &value) in values.iter().filter(|&(_, &value)| ValueKind::of(field, value) == ValueKind::OnScale) {
        // Every move has its reverse, so a square has as many ways in as out.
        groups.entry(count_moves_from(case, square)).or_default().push(value);
    }
    let summary = |(ways, values): (u64, Vec<f64>)| WaysIn {
        ways,
        low: values.iter().copied().fold(f64::INFINITY, f64::min),
        high: values.iter().copied().fold(0.0, f64::max),
        mean: values.iter().sum::<f64>() / values.len() as f64,
    };
    groups.into_iter().rev().map(summary).collect()
}

/// Returns the field at up to four earlier steps, or at none if that is too much work.
pub(crate) fn earlier_stages(case: &Case, query: FieldQuery) -> Vec<(u64, Grid<f64>)> {
    let last = query.steps;
    let mut steps = if last <= 5 { (1..last).collect() } else { vec![1, 2, (last / 4).max(3), (last / 2).max(4)] };
    let leaps_per_step = case.board().area() as u64 * u64::from(case.knight().move_count());
    steps.retain(|step| step.saturating_mul(leaps_per_step) <= MAX_REPLAYED_LEAPS);
    let Some(&latest) = steps.last() else { return Vec::new() };
    let grids = history(case, FieldQuery { steps: latest, ..query });
    steps.into_iter().map(|step| (step, grids[step as usize].clone())).collect()
}

/// Returns the square nearest the centre among those whose value passes `is_wanted`.
pub(crate) fn central_square(case: &Case, values: &Grid<f64>, is_wanted: impl Fn(f64) -> bool) -> Option<Square> {
    let wanted = values.iter().filter(|&(square, &value)| case.contains(square) && is_wanted(value));
    wanted.map(|(square, _)| square).min_by_key(|&square| distance_from_middle(case.board(), square))
}

/// Returns a square from which some leap lands on the board: the board's centre if it is one, or else the first.
pub(crate) fn square_with_moves(case: &Case) -> Option<Square> {
    let can_move = |&square: &Square| case.contains(square) && count_moves_from(case, square) > 0;
    Some(case.board().centre()).filter(can_move).or_else(|| case.squares().find(can_move))
}
