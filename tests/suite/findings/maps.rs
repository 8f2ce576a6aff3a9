//! The squares that a lone map points out, and its insets, held against the naive model and published answers.

use num_traits::ToPrimitive;
use proptest::prelude::*;

use crate::naive::{Model, any_shaped_model};
use crate::support::{changed_pixels, description, has, png, seeded, shown_words, spelt};

fn assert_says(line: &str, passages: &[&str]) {
    let said = description(line);
    for passage in passages {
        assert!(said.contains(passage), "{line}: no `{passage}` in: {said}");
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn a_map_of_moves_counts_the_leaps_that_stay_at_both_extremes(model in any_shaped_model(4, 8)) {
        let counts: Vec<usize> = model.squares().into_iter().map(|square| model.legal(square).len()).collect();
        let (low, high, total) = (*counts.iter().min().unwrap(), *counts.iter().max().unwrap(), model.moves().len());
        let said = description(&format!("map {}", model.arguments()));
        for count in [low, high] {
            let expected = match count {
                0 => "no leap stays".to_owned(),
                _ if count == total => format!("all {} leaps stay", spelt(total)),
                _ => format!("{} of the {} leaps stay", spelt(count), spelt(total)),
            };
            prop_assert_eq!(said.contains(&expected), low < high, "{}", said);
        }
    }

    #[test]
    fn the_busiest_and_the_quietest_squares_have_the_most_and_the_fewest_ways_in(model in any_shaped_model(4, 8)) {
        let ways: Vec<usize> = model.distances().into_keys().map(|square| model.legal(square).len()).collect();
        let (low, high) = (*ways.iter().min().unwrap(), *ways.iter().max().unwrap());
        let said = description(&format!("map --show stationary --labels off {}", model.arguments()));
        for expected in [format!(" {} way", spelt(high)), format!(" only {} way", spelt(low))] {
            prop_assert_eq!(said.contains(&expected), low < high, "{}", said);
        }
    }
}

#[test]
fn the_routes_to_the_likeliest_square_are_counted() {
    let blocked = Default::default();
    let model = Model { parts: vec![(3, 2)], width: 12, height: 12, topology: "bounded", start: (0, 0), blocked };
    let chance = model.occupancies(6)[6].values().max().unwrap().to_f64().unwrap();
    let routes = format!("from {} routes.", chance * f64::from(8_u32.pow(6)));
    assert_says("map zebra --board 12 --show occupancy --steps 6", &[&routes, "After 1 step, 25% still on the board"]);
}

#[test]
fn a_slow_neighbour_is_explained_by_its_ways_in() {
    let passages = [
        "Next door: 135 steps. b1 and a2 each have only three ways in.",
        "Far off: 109 steps. g7 has four ways in.",
        "2 ways in, 211 to 213 steps",
    ];
    assert_says("map --show arrival", &passages);
}

#[test]
fn ties_that_are_too_many_to_name_are_counted() {
    assert_says("map", &["16 squares tie. From d4, all eight leaps stay on the board."]);
}

#[test]
fn each_number_of_moves_has_its_value() {
    // The zebra has 8 × 7 × 8 = 448 moves on 10×10, and the knight has 336 on 8×8.
    let shares = ["2 moves: 0.45%, 16 squares", "8 moves: 1.79%, 16 squares", "from 0.45% on"];
    assert_says("map zebra --board 10 --show stationary --labels on", &shares);
    assert_says("map --show return", &["2 moves: 168 steps, 4 squares; 3 moves: 112 steps, 8 squares"]);
}

#[test]
fn a_goal_next_door_is_mostly_missed() {
    // A return to a corner takes 168 steps, and the first of them leads to b3 or c2.
    let passages = ["at least 167 steps", "five of the six moves miss the goal", "one of only two ways in"];
    assert_says("map --show hitting", &passages);
}

#[test]
fn most_walks_from_a_corner_fall_at_once() {
    assert_says("map --show exits", &["75% of walks fall at their very first leap."]);
    assert_says("map --show visits --board 3", &["falls at once 75%, falls later 22%, gets back 3.2%"]);
}

#[test]
fn a_pattern_of_kinds_has_its_reason() {
    for (line, reason) in [
        ("--show parity", "2 + 1 is odd"),
        ("--show parity camel", "3 + 1 is even"),
        ("--show parity --board 5 --topology modular", "Where an odd side is joined up"),
        ("--show congruence 6,3 --board 14", "a multiple of 3 across"),
        ("--show classes camel", "Every leap lands on the colour that it left."),
        ("--show classes --board 3", "From 1,1, no leap stays on the board."),
        ("--show obstacles --board 3", "From 1,1, no leap stays on the board."),
        ("--show orbits", "Symmetry carries b1 onto seven other squares."),
    ] {
        assert_says(&format!("map {line}"), &[reason]);
    }
}

#[test]
fn a_map_with_nothing_to_compare_points_at_nothing() {
    for options in ["--board 1", "giraffe --board 3", "--topology modular"] {
        let said = description(&format!("map --show lifetime {options}"));
        assert!(!said.contains("Safest"), "{said}");
    }
}

#[test]
fn long_numbers_give_way_to_the_few_highest() {
    if !has("pdftotext") {
        return;
    }
    let numbers = |options: &str| {
        let words = shown_words(&format!("map --show visits --board 12 --hide title,subtitle,legend,axes {options}"));
        words.split(' ').filter(|word| word.starts_with("0.")).count()
    };
    assert_eq!(numbers("--labels on"), 12 * 12 - 1);
    assert!((2..16).contains(&numbers("")));
}

#[test]
fn the_reasons_stay_when_the_insets_are_hidden() {
    if !has("pdftotext") {
        return;
    }
    let words = shown_words("map --show lifetime --hide insets");
    for expected in ["Safest", "Riskiest", "From a corner"] {
        assert!(words.contains(expected), "{words}");
    }
}

#[test]
fn every_square_that_ties_is_framed() {
    let line = "map --show lifetime --cell 20 --width 220 --hide title,subtitle,legend,axes,insets";
    let (framed, plain) = (png(line), png(&format!("{line} --note x")));
    let [framed, plain] = [framed, plain].map(|page| image::imageops::crop_imm(&page, 0, 0, 220, 176).to_image());
    let changed = changed_pixels(&framed, &plain);
    let ink = |&&place: &&(u32, u32)| framed[place].0 == [0x15, 0x20, 0x2d, 255];
    let corners: std::collections::BTreeSet<_> = changed.iter().filter(ink).map(|&(x, y)| (x < 90, y < 88)).collect();
    assert_eq!(corners.len(), 4);
}

#[test]
fn a_chance_that_is_all_but_certain_is_hedged_once() {
    assert_says("map wazir --board 12 --show survival --steps 6", &["six steps is over 99% from its safest squares"]);
    // As in the gambler's ruin, 300 of 301 walks leave by the nearer end.
    assert_says("map wazir --board 1x300 --topology cylinder --show exits", &["takes over 99% of the wazir’s falls"]);
}

#[test]
fn a_title_states_a_certainty_as_one() {
    for (options, title) in [
        ("--show exits --topology modular --block d4", "The knight always falls onto the same square."),
        ("--show survival --steps 0", "Before its first step, the knight is still on the board."),
        ("--show survival --board 2 --steps 200", "The knight cannot last 200 steps."),
        // Two of the eight moves stay on, and 4⁻⁶⁰⁰ is too small for a float.
        ("--show survival --board 3 --steps 600", "The knight is all but sure to fall within 600 steps."),
        ("--show obstacles knight zebra", "Nothing stands in the way of any knight."),
    ] {
        assert_says(&format!("map {options}"), &[title]);
    }
}

#[test]
fn tiny_chances_are_not_percentages() {
    // Two of the eight moves stay on 3×3, and 4⁻⁵⁰ = 7.9×10⁻³¹.
    assert_says("map --show occupancy --board 3 --steps 100", &["After 50 steps, 7.9×10⁻³¹ still on the board"]);
    let long_walk = description("map --show occupancy --steps 2000");
    assert!(!long_walk.split(' ').any(|word| word.contains('×') && word.contains('%')), "{long_walk}");
    // The board has 8 × 298 × 299 moves, of which two leave a corner and eight a central square.
    assert_says("map --show stationary --board 300", &["from 2.81×10⁻⁶ in a corner to 1.12×10⁻⁵ on"]);
}
