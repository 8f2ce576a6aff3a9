//! Distances, paths, classes and walks, against the naive model on random cases.

use std::collections::{BTreeMap, BTreeSet};

use num_integer::gcd;
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::naive::{Model, Square, any_shaped_model, closure, period};
use crate::support::{case, cases, read, seeded};

/// Returns the naive chain, with each orbit merged into one state if `orbits` is set.
fn chain(model: &Model, outside: &str, orbits: bool) -> (Vec<Option<Square>>, Vec<Vec<usize>>) {
    let (states, rows) = model.chain(outside);
    let firsts: Vec<_> =
        states.iter().map(|state| state.map(|square| if orbits { model.orbit(square) } else { square })).collect();
    let kept: Vec<usize> = (0..states.len()).filter(|&state| firsts[state] == states[state]).collect();
    let merged = |&state: &usize| kept.iter().position(|&own| states[own] == firsts[state]).unwrap();
    (
        kept.iter().map(|&own| states[own]).collect(),
        kept.iter().map(|&own| rows[own].iter().map(merged).collect()).collect(),
    )
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn distances_and_shortest_paths(model in any_shaped_model(12, 9)) {
        let (expected, target) = (model.distances(), model.squares()[model.squares().len() / 2]);
        let found = case(&format!("reach {} --to {},{}", model.arguments(), target.0, target.1));
        for (x, y) in model.squares().into_iter().chain(model.blocked.clone()) {
            prop_assert_eq!(&found["distance"][y as usize][x as usize], &json!(expected.get(&(x, y))));
        }
        let layers = (0..).map(|moves| expected.values().filter(|&&own| own == moves).count()).take_while(|&size| size > 0);
        prop_assert_eq!(json!([found["layers"], found["reached"]]), json!([layers.collect::<Vec<_>>(), expected.len()]));

        let mut ways = BTreeMap::from([(model.start, 1u64)]);
        for _ in 0..expected.get(&target).copied().unwrap_or(0) {
            let steps = std::mem::take(&mut ways).into_iter().flat_map(|(from, count)| BTreeSet::from_iter(model.legal(from)).into_iter().map(move |to| (to, count)));
            steps.for_each(|(to, count)| *ways.entry(to).or_default() += count);
        }
        prop_assert_eq!(&found["path_count"], &ways.get(&target).unwrap_or(&0).to_string());
        let path: Option<Vec<Square>> = read(&found["path"]);
        prop_assert_eq!(path.as_ref().map(|path| (path[0], path.len() - 1, path[path.len() - 1])), expected.get(&target).map(|&moves| (model.start, moves, target)));
        prop_assert!(path.unwrap_or_default().windows(2).all(|hop| model.legal(hop[0]).contains(&hop[1])));
    }

    #[test]
    fn classes_and_the_matrix(model in any_shaped_model(5, 6), outside in prop::sample::select(&["none", "sink", "landings", "rim"][..]), orbits: bool) {
        let (states, rows) = chain(&model, outside, orbits);
        let options = format!("{} --outside {outside} {}", model.arguments(), if orbits { "--orbits" } else { "" });
        let (reaches, all) = (closure(&rows), || 0..states.len());
        let members = |own: usize| all().filter(|&other| reaches[own][other] && reaches[other][own]).collect::<Vec<_>>();
        let class = |own: usize| json!({
            "size": members(own).len(),
            "closed": all().all(|other| !reaches[own][other] || reaches[other][own]),
            "period": period(&rows, own),
            "squares": members(own).into_iter().filter_map(|state| states[state]).collect::<Vec<_>>(),
        });
        let both_ways: Vec<Vec<usize>> = all().map(|own| all().filter(|other| rows[own].contains(other) || rows[*other].contains(&own)).collect()).collect();
        let found = case(&format!("classes {options}"));
        prop_assert_eq!(&found["classes"], &json!(all().filter(|&own| members(own)[0] == own).map(class).collect::<Vec<_>>()));
        let arcs: usize = rows.iter().map(|row| BTreeSet::from_iter(row).len()).sum();
        prop_assert_eq!(json!([found["states"], found["arcs"], found["components"]]), json!([states.len(), arcs, BTreeSet::from_iter(closure(&both_ways)).len()]));

        let chances = |row: &Vec<usize>| all().map(|to| row.iter().filter(|&&own| own == to).count() as f64 / row.len() as f64).collect::<Vec<_>>();
        let names: Vec<String> = states.iter().map(|state| state.map_or("off".to_owned(), |(x, y)| format!("{x},{y}"))).collect();
        let matrix = case(&format!("matrix {options}"));
        prop_assert_eq!(json!([matrix["rows"], matrix["values"]]), json!([names, rows.iter().map(chances).collect::<Vec<_>>()]));
    }

    #[test]
    fn the_maps_that_count_and_label_squares(model in any_shaped_model(6, 7)) {
        let factor = model.parts.iter().fold(0, |factor, &(a, b)| gcd(factor, gcd(a, b)));
        let place_among = |label: &dyn Fn(Square) -> Square, square: Square| {
            let labels: BTreeSet<Square> = model.squares().into_iter().map(label).map(|(x, y)| (y, x)).collect();
            labels.iter().position(|&(y, x)| (x, y) == label(square)).unwrap() as i64
        };
        let firsts: BTreeMap<Square, [Square; 2]> = model.squares().into_iter().map(|start| {
            let class = Model { start, ..model.clone() }.distances().into_keys().min_by_key(|&(x, y)| (y, x)).unwrap();
            (start, [class, model.orbit(start)])
        }).collect();
        let fields: [(&str, &dyn Fn(Square) -> i64); 5] = [
            ("moves", &|square| model.legal(square).len() as i64),
            ("parity", &|(x, y)| (x + y) % 2),
            ("congruence", &|(x, y)| x % factor + factor * (y % factor)),
            ("classes", &|square| place_among(&|own| firsts[&own][0], square)),
            ("orbits", &|square| place_among(&|own| firsts[&own][1], square)),
        ];
        for (field, value) in fields {
            let rank = |y: i64| (0..model.width).map(|x| model.holds((x, y)).then(|| value((x, y)))).collect::<Vec<_>>();
            let found = case(&format!("map {} --show {field}", model.arguments()));
            prop_assert_eq!(&found["values"], &json!((0..model.height).map(rank).collect::<Vec<_>>()), "{}", field);
        }
        let targets: BTreeSet<Square> = read(&case(&format!("leaps {}", model.arguments()))["targets"]);
        prop_assert_eq!(targets, BTreeSet::from_iter(model.legal(model.start)));
    }

    #[test]
    fn a_walk_makes_only_its_own_moves(model in any_shaped_model(12, 9), seed: u64, may_fall: bool) {
        let walk: Vec<Square> = read(&case(&format!("roam {} --steps 30 --seed {seed} {}", model.arguments(), if may_fall { "--fall" } else { "" }))["walk"]);
        prop_assert_eq!(walk[0], model.start);
        for hop in walk.windows(2) {
            let choices = if may_fall { model.landings(hop[0]) } else { model.legal(hop[0]) };
            prop_assert!(model.holds(hop[0]));
            if choices.is_empty() {
                prop_assert_eq!(hop[0], hop[1]);
            } else {
                prop_assert!(choices.contains(&hop[1]));
            }
        }
        if walk.len() != 31 {
            prop_assert!(may_fall);
            prop_assert!(!model.holds(walk[walk.len() - 1]));
        }
    }
}

#[test]
fn the_legal_walk_visits_squares_in_proportion_to_their_moves() {
    let walk: Vec<Square> = read(&case("roam --steps 336000")["walk"]);
    let visits = |square: Square| walk.iter().filter(|&&own| own == square).count() as f64;
    assert!((visits((0, 0)) / 2000.0 - 1.0).abs() < 0.12);
    assert!((visits((3, 3)) / 8000.0 - 1.0).abs() < 0.06);
}

#[test]
fn cases_come_in_order_and_once() {
    let key = |found: &Value| format!("{} {}x{} {}", found["knight"], found["width"], found["height"], found["from"]);
    let keys = |line: &str| cases(line).iter().map(key).collect::<Vec<_>>();
    assert_eq!(
        keys("reach 0..1,0..1 wazir@3x2 --board 2"),
        ["[[1,0]] 2x2 [0,0]", "[[1,1]] 2x2 [0,0]", "[[1,0]] 3x2 [0,0]"]
    );
    assert_eq!(
        keys("reach gnu --board 2..3x4 --from center --from 0,1"),
        ["[[2,1],[3,1]] 2x4 [0,1]", "[[2,1],[3,1]] 3x4 [1,1]", "[[2,1],[3,1]] 3x4 [0,1]"]
    );
    assert_eq!(
        keys("reach 1,0 okapi --board auto --board prime")
            .iter()
            .map(|key| key.split(' ').nth(1).unwrap())
            .collect::<Vec<_>>(),
        ["8x8", "11x11", "10x10", "11x11"]
    );
    assert_eq!(cases("roam camel 2,1 --seed 9")[1], case("roam 2,1 --seed 9"));
}

#[test]
fn distances_past_sixteen_bits_stay_right() {
    for (line, depth) in
        [("wazir --board 70000x1", 69_999), ("wazir --board 1x65536", 65_535), ("ferz --board 48x66000", 65_999)]
    {
        assert_eq!(case(&format!("atlas {line}"))["depth"], depth);
    }
    let distances = &case("reach wazir --board 70000x1")["distance"][0];
    assert!((0..70_000).all(|x| distances[x] == x));
}

#[test]
fn a_large_board_is_searched_right() {
    let found = case("explain king --board 1500x1400 --from 700,3");
    assert_eq!(json!([found["reached"], found["depth"]]), json!([2_100_000, 1396]));
}

#[test]
fn a_large_chain_falls_into_its_two_colours() {
    let found = case("classes 3,1 --board 700");
    assert_eq!([&found["classes"][0]["size"], &found["classes"][1]["size"]], [245_000, 245_000]);
}
