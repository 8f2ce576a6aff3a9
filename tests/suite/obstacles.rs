//! Obstacles, cures and connectivity, against brute force and two theorems.

use std::collections::BTreeSet;

use leapers::Format;
use num_integer::gcd;
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::naive::{Model, Square, any_model, any_shaped_model};
use crate::support::{case, cases, read, seeded, text};

/// Returns the squares that sums of `steps` lead to, when the walk may stray far past the edges.
fn spanned(model: &Model, steps: &BTreeSet<Square>) -> BTreeSet<Square> {
    let (mut found, mut waiting) = (BTreeSet::from([model.start]), vec![model.start]);
    while let Some((x, y)) = waiting.pop() {
        let nearby =
            steps.iter().map(|(dx, dy)| model.wrap((x + dx, y + dy))).filter(|(x, y)| x.abs().max(y.abs()) < 36);
        waiting.extend(nearby.filter(|&square| found.insert(square)));
    }
    found
}

fn sides(found: &Value) -> (u64, u64, u64, u64) {
    let ([(a, b)], width, height) =
        (read::<[(u64, u64); 1]>(&found["knight"]), read(&found["width"]), read(&found["height"]));
    (a, b, width, height)
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn obstacles_equal_a_brute_force_search(model in any_shaped_model(8, 10)) {
        let factor = model.parts.iter().fold(0, |factor, &(a, b)| gcd(factor, gcd(a, b)));
        let multiples = spanned(&model, &Model { parts: vec![(factor, 0)], ..model.clone() }.moves());
        let (sums, reached) = (spanned(&model, &model.moves()), model.distances());
        let unblocked = Model { blocked: BTreeSet::new(), ..model.clone() }.distances();
        let obstacle = |square: Square| match (multiples.contains(&square), sums.contains(&square), reached.contains_key(&square)) {
            (false, ..) => "common-factor",
            (_, false, _) => "parity",
            (.., false) if unblocked.contains_key(&square) => "blocked",
            (.., false) => "cramped",
            _ => "reached",
        };
        let expected: Vec<&str> = model.squares().into_iter().map(obstacle).collect();
        prop_assert_eq!(&read::<Vec<Vec<Option<String>>>>(&case(&format!("map {} --show obstacles", model.arguments()))["values"]).into_iter().flatten().flatten().collect::<Vec<_>>(), &expected);
        let found = case(&format!("explain {}", model.arguments()));
        let occurring: Vec<&str> = ["common-factor", "parity", "cramped", "blocked"].into_iter().filter(|name| expected.contains(name)).collect();
        prop_assert_eq!(&found["obstacles"], &json!(occurring));
        prop_assert!(occurring.iter().all(|name| found["missed"][name] == expected.iter().filter(|own| *own == name).count()));
        prop_assert_eq!(&found["class_count"], case(&format!("classes {}", model.arguments()))["classes"].as_array().unwrap().len());
    }

    #[test]
    fn a_cure_is_the_least_connected_board(model in any_model(5, 8)) {
        let found = case(&format!("explain {}", model.arguments()));
        for topology in ["bounded", "modular"] {
            let connects = |&side: &i64| Model { width: side, height: side, topology, start: (0, 0), ..model.clone() }.distances().len() as i64 == side * side;
            prop_assert_eq!(&found["cures"][topology]["side"], &json!((model.width.max(model.height)..=13).find(connects)));
        }
    }
}

#[test]
fn computed_connectivity_equals_knuths_theorem() {
    let found = cases("explain 1..8,1..8 --board 2..20x2..20");
    assert_eq!(found.len(), 36 * 19 * 19);
    for found in found {
        let (a, b, width, height) = sides(&found);
        assert_eq!(
            found["connected"],
            gcd(a + b, a - b) == 1 && width.min(height) >= a + b && width.max(height) >= 2 * a,
            "{found}"
        );
    }
}

#[test]
fn modular_class_counts_equal_the_formula() {
    for found in cases("explain 0..12,0..12 --board 1..18 --topology modular") {
        let (a, b, side, _) = sides(&found);
        let factor = gcd(gcd(a, b), side);
        let doubled = (side / factor) % 2 == 0 && ((a + b) / factor) % 2 == 0;
        assert_eq!(found["class_count"], factor * factor * if doubled { 2 } else { 1 }, "{found}");
    }
}

#[test]
fn explanations_use_the_knights_own_numbers() {
    let said = |line: &str| text(&format!("explain {line}"), Format::Text).replace('\n', " ");
    for knight in ["7,7", "7,0"] {
        assert!(said(&format!("{knight} --board 7 --topology modular")).contains("is stuck: every move wraps round"));
    }
    let cramped = said("5,2");
    assert!(
        ["60 of the 64", "costs 4 squares", "Knuth", "bounded one is 10×10 (checked by search)"]
            .iter()
            .all(|part| cramped.contains(part))
    );
    assert!(said("camel").contains("Parity costs 32 squares: 3 + 1 is even"));
    assert!(said("camel").contains("no bounded one is connected"));
    assert!(said("1000,1").contains("bounded one is 2000×2000 (by theorem)"));
    assert!(said("301,1+302,2+303,0").contains("bounded one is unknown"));
}
