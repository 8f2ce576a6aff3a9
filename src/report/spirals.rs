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

pub(crate) fn trapped_json<'a>(cases: &'a [Case], runs: &'a [SpiralWalk]) -> impl Serialize {
    let keys = |(case, run): (&'a Case, &'a SpiralWalk)| TrappedKeys {
        knight: case.knight().parts(),
        walk: Lazy(move || run.route.squares().map(pair)),
        trapped: run.is_trapped,
        last: run.last(),
    };
    envelope(Lazy(move || cases.iter().zip(runs).map(keys)))
}

pub(crate) fn trapped_csv<'a>(cases: &'a [Case], runs: &'a [SpiralWalk]) -> Sheet<'a> {
    let rows = cases.iter().zip(runs).flat_map(|(case, run)| {
        let knight = case.knight().to_string();
        run.route.squares().enumerate().map(move |(step, square)| {
            let number = SpiralWalk::number(square).to_string();
            vec![knight.clone(), step.to_string(), square.x.to_string(), square.y.to_string(), number]
        })
    });
    sheet(&["knight", "step", "x", "y", "number"], rows)
}

pub(crate) fn armies_json<'a>(knights: &'a [Knight], territory: &'a Territory) -> impl Serialize {
    let places = -territory.radius()..=territory.radius();
    let rank = move |y: i64| Lazy(move || territory.rank(y).iter().map(|holder| holder.checked_sub(1)));
    let keys = ArmiesKeys {
        armies: knights.iter().map(Knight::parts).collect(),
        window: territory.side,
        owner: Lazy(move || places.clone().map(rank)),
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
