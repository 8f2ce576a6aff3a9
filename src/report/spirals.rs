//! The two games on the spiral as JSON and CSV. They have no board, and squares count from the spiral's centre.

use serde::Serialize;

use super::csv::sheet;
use super::json::{Lazy, envelope, pair};
use crate::analysis::spirals::armies::Territory;
use crate::analysis::spirals::spiral;
use crate::analysis::spirals::trapped::SpiralWalk;
use crate::chess::{Case, Knight, Square};
use crate::scene::Sheet;

#[derive(Serialize)]
struct TrappedKeys<'a, W> {
    knight: &'a [(u32, u32)],
    walk: W,
    trapped: bool,
    last: u64,
}

#[derive(Serialize)]
struct ArmiesKeys<'a, G> {
    armies: Vec<&'a [(u32, u32)]>,
    window: usize,
    owner: G,
    counts: &'a [u64],
}

pub(crate) fn trapped_json<'a>(cases: &'a [Case], walks: &'a [SpiralWalk]) -> impl Serialize {
    let keys = |(case, walk): (&'a Case, &'a SpiralWalk)| TrappedKeys {
        knight: case.knight().parts(),
        walk: Lazy(move || walk.route.squares().map(pair)),
        trapped: walk.is_trapped,
        last: walk.last(),
    };
    envelope(Lazy(move || cases.iter().zip(walks).map(keys)))
}

pub(crate) fn trapped_csv<'a>(cases: &'a [Case], walks: &'a [SpiralWalk]) -> Sheet<'a> {
    let rows = cases.iter().zip(walks).flat_map(|(case, walk)| {
        let knight = case.knight().to_string();
        walk.route.squares().enumerate().map(move |(step, square)| {
            let number = SpiralWalk::number_from_one(square).to_string();
            vec![knight.clone(), step.to_string(), square.x.to_string(), square.y.to_string(), number]
        })
    });
    sheet(&["knight", "step", "x", "y", "number"], rows)
}

pub(crate) fn armies_json<'a>(knights: &'a [Knight], territory: &'a Territory) -> impl Serialize {
    let ys = -territory.radius()..=territory.radius();
    // A rank holds 0 for a square that no army owns, and otherwise the army's index plus 1.
    let rank = move |y: i64| Lazy(move || territory.rank(y).iter().map(|holder| holder.checked_sub(1)));
    let keys = ArmiesKeys {
        armies: knights.iter().map(Knight::parts).collect(),
        window: territory.side,
        owner: Lazy(move || ys.clone().map(rank)),
        counts: &territory.counts,
    };
    envelope([keys])
}

pub(crate) fn armies_csv<'a>(knights: &'a [Knight], territory: &'a Territory) -> Sheet<'a> {
    let row = |square: Square| {
        let army = territory.owner(square);
        vec![
            square.x.to_string(),
            square.y.to_string(),
            spiral::number(square).to_string(),
            army.map(|army| army.to_string()).unwrap_or_default(),
            army.map(|army| knights[army].to_string()).unwrap_or_default(),
        ]
    };
    sheet(&["x", "y", "number", "owner", "knight"], territory.squares().map(row))
}
