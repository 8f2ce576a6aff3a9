//! The surprises, detours and insets of `reach`, held against the naive model.

use std::collections::BTreeSet;

use proptest::prelude::*;
use proptest::sample::Index;

use crate::naive::{Model, any_model, any_shaped_model};
use crate::support::{description, has, seeded, shown_words, spelt};

fn between<'a>(text: &'a str, opening: &str, ending: &str) -> Option<&'a str> {
    Some(text.split_once(opening)?.1.split_once(ending)?.0)
}

fn square(name: &str) -> (i64, i64) {
    let (x, y) = name.split_once(',').unwrap();
    (x.parse().unwrap(), y.parse().unwrap())
}

fn bounded(leap: (i64, i64), side: i64) -> Model {
    Model { parts: vec![leap], width: side, height: side, topology: "bounded", start: (0, 0), blocked: BTreeSet::new() }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn a_surprise_next_door_is_true(model in any_model(4, 10)) {
        let (words, distances) = (description(&format!("reach {}", model.arguments())), model.distances());
        let (x, y) = model.start;
        let neighbours = (-1..=1).flat_map(|dx| (-1..=1).map(move |dy| (x + dx, y + dy)));
        let moves: BTreeSet<usize> = neighbours.filter_map(|square| distances.get(&model.wrap(square)).copied()).collect();
        let far_corner = (if 2 * x < model.width { model.width - 1 } else { 0 }, if 2 * y < model.height { model.height - 1 } else { 0 });
        let compared = match between(&words, "reaches the far corner in ", " move") {
            Some(stated) => {
                prop_assert_eq!(stated, spelt(distances[&far_corner]));
                distances[&far_corner]
            }
            None => *distances.values().max().unwrap(),
        };
        match between(&words, "yet needs ", " for a square next door") {
            Some("as many") => prop_assert!(moves.contains(&compared), "{}", words),
            Some(stated) => prop_assert!(moves.iter().any(|&count| spelt(count) == stated), "{}", words),
            None => {}
        }
    }

    #[test]
    fn a_square_with_no_way_in_is_missed_and_has_the_stated_leaps(model in any_shaped_model(6, 8)) {
        let words = description(&format!("reach {}", model.arguments()));
        if let Some(name) = between(&words, "No way in to ", ". ") {
            prop_assert!(!model.distances().contains_key(&square(name)), "{}", words);
            let reason = between(&words, &format!("No way in to {name}. "), ".").unwrap();
            prop_assert_eq!(reason.contains("so none leads"), model.legal(square(name)).is_empty(), "{}", words);
        }
        if let Some(colour) = between(&words, "never leaves the ", " squares") {
            let colours: BTreeSet<&str> = model.distances().keys().map(|(x, y)| ["dark", "light"][(x + y) as usize % 2]).collect();
            prop_assert_eq!(colours, BTreeSet::from([colour]));
        }
    }

    #[test]
    fn a_proof_by_counting_rules_out_every_shorter_path(model in any_model(3, 14), goal in any::<Index>()) {
        let goal = *goal.get(&model.squares());
        let words = description(&format!("reach {} --to {},{}", model.arguments(), goal.0, goal.1));
        let Some(leaps) = between(&words, " to the goal, so ", " leap") else { return Ok(()) };
        let leaps = (1..100).find(|&count| spelt(count) == leaps).unwrap();
        let stated = |opening: &str, ending: &str| between(&words, opening, ending).unwrap().rsplit(' ').next().unwrap().parse::<i64>().unwrap();
        let (gain, distance) = (stated("covers at most ", " of the"), stated(&format!("{} of the ", stated("covers at most ", " of the")), " square"));
        let (dx, dy) = ((goal.0 - model.start.0).abs(), (goal.1 - model.start.1).abs());
        let most = |measure: fn(&(i64, i64)) -> i64| model.parts.iter().map(measure).max().unwrap();
        let (longest, greatest_sum) = (most(|&(a, b)| a.max(b)), most(|&(a, b)| a + b));
        prop_assert!([(longest, dx), (longest, dy), (greatest_sum, dx + dy)].contains(&(gain, distance)), "{}", words);
        prop_assert!(leaps as i64 * gain < distance, "{}", words);
        prop_assert_eq!(model.distances()[&goal], leaps + 1 + usize::from(words.contains("Why not fewer?")), "{}", words);
    }

    #[test]
    fn a_title_tells_of_a_detour_exactly_when_blocks_cost_moves(model in any_shaped_model(3, 7), goal in any::<Index>()) {
        let goal = *goal.get(&model.squares());
        let words = description(&format!("reach {} --to {},{}", model.arguments(), goal.0, goal.1));
        let direct = Model { blocked: BTreeSet::new(), ..model.clone() }.distances();
        let expected = model.distances().get(&goal).filter(|&&moves| moves > direct[&goal]).map(|&moves| (spelt(direct[&goal]), spelt(moves)));
        let stated = between(&words, "’s ", "-move trip").zip(between(&words, "a detour of ", " moves"));
        prop_assert_eq!(stated.map(|(direct, moves)| (direct.to_owned(), moves.to_owned())), expected);
    }
}

#[test]
fn a_near_square_can_take_as_long_as_the_far_corner() {
    let distances = bounded((7, 4), 60).distances();
    assert_eq!([distances[&(4, 4)], distances[&(59, 59)]], [14, 14]);
    let title = "The (7,4)-knight reaches the far corner in 14 moves, yet needs as many to go 4 across and 4 up.";
    assert!(description("reach 7,4 --board 60").starts_with(title));
    assert!(description("reach 7,4 --board 60 --origin top").contains("4 across and 4 down"));
}

#[test]
fn each_stage_counts_the_squares_within_its_moves() {
    assert_stages("reach zebra --board 30", &bounded((3, 2), 30));
}

#[test]
fn a_small_board_has_stages_too() {
    assert_stages("reach giraffe --board 7", &bounded((4, 1), 7));
}

#[test]
fn a_route_has_stages_that_end_one_move_short() {
    let (line, model) = ("reach zebra --board 12 --to 11,6", bounded((3, 2), 12));
    assert_stages(line, &model);
    let last = format!("{} ", model.distances()[&(11, 6)] - 1);
    assert!(description(line).rsplit("After ").next().unwrap().starts_with(&last));
}

#[test]
fn a_route_that_counting_proves_shortest_says_so() {
    let words = description("reach --board 14 --from 0,1 --to 12,11");
    assert!(words.contains("Why not seven? A leap covers at most 2 + 1 = 3 of the 22 squares"), "{words}");
    assert!(words.contains("seven leaps cover only 21."), "{words}");
    assert!(description("reach --to h8").contains("Five leaps end on the wrong colour"));
    assert!(description("reach camel --board 12 --to 11,11").contains("Six leaps miss its column"));
    assert!(!description("reach --board 14 --topology modular --to 7,7").contains("Why not"));
}

#[test]
fn a_large_board_draws_a_path_to_its_hardest_square_unless_its_edges_wrap() {
    if !has("pdftotext") {
        return;
    }
    assert!(shown_words("reach --board 80").contains("a shortest path"));
    for options in ["--topology modular", "--hide insets"] {
        assert!(!shown_words(&format!("reach --board 80 {options}")).contains("a shortest path"), "{options}");
    }
}

#[test]
fn a_large_board_has_one_inset_about_its_start() {
    let insets =
        |line: &str| ["The long way round", "Round the start"].map(|heading| description(line).contains(heading));
    assert_eq!(insets("reach zebra --board 30"), [true, false]);
    assert_eq!(insets("reach 7,4 --board 60"), [false, true]);
    assert_eq!(insets("reach camel --board 50"), [false, false]);
}

#[test]
fn a_single_leap_is_not_counted_in_ways() {
    assert!(description("reach --to b3").starts_with("The knight gets from a1 to b3 in one move."));
}

#[test]
fn an_inset_replaces_the_note_that_it_would_repeat() {
    assert_eq!(description("reach giraffe --board 7").matches("so none leads").count(), 1);
}

fn assert_stages(line: &str, model: &Model) {
    let (words, distances) = (description(line), model.distances());
    let stages: Vec<&str> = words.split("After ").skip(1).collect();
    assert_eq!(stages.len(), 5, "{words}");
    for stage in stages {
        let moves: usize = stage.split(' ').next().unwrap().parse().unwrap();
        let within = distances.values().filter(|&&distance| distance <= moves).count();
        assert_eq!(between(stage, ", ", " squares"), Some(within.to_string().as_str()));
    }
}

#[test]
fn a_board_with_more_squares_than_its_stages_have_pixels_shows_them() {
    for side in [200, 400] {
        assert!(description(&format!("reach --board {side}")).contains("How it spreads"), "{side}");
    }
}

#[test]
fn a_wall_too_thick_to_leap_leaves_a_gap_that_every_path_uses() {
    let wall = |top: i64| (3..=4).flat_map(|x| (0..=top).map(move |y| (x, y))).collect();
    let closed = Model { start: (1, 1), blocked: wall(7), ..bounded((2, 1), 8) };
    assert!(!closed.distances().contains_key(&(6, 1)));
    assert!(description("reach --block d1:e6 --from b2 --to g2").contains("must land on one of these four squares"));
    assert!(!description("reach --block d1:d6 --from c2 --to e2").contains("must land"));
}

#[test]
fn only_a_wall_as_thick_as_the_leap_is_called_too_thick() {
    let thick = description("reach --block d1:e6 --from b2 --to g2");
    assert!(
        thick.contains("Too thick to leap. A leap gains at most two squares, and getting over takes three"),
        "{thick}"
    );
    assert!(!description("reach --block d1:d6 --from c2 --to e2").contains("Too thick"));
}

#[test]
fn only_blocks_too_small_for_their_word_are_in_the_key() {
    if !has("pdftotext") {
        return;
    }
    assert!(!shown_words("reach --block a4:f5 --from b1 --to h8").contains("12 blocked"));
    assert!(shown_words("reach --block a4:f5 --from b1 --to h8").contains("blocked"));
    assert!(shown_words("reach --block a4:a5 --from b1 --to h8").contains("2 blocked"));
}

#[test]
fn a_torus_is_slid_round_to_show_its_slow_neighbours() {
    let distances = Model { topology: "modular", ..bounded((5, 4), 12) }.distances();
    assert_eq!([(1, 0), (0, 1), (11, 0), (0, 11)].map(|square| distances[&square]), [5; 4]);
    let words = description("reach 5,4 --board 12 --topology modular");
    assert!(words.contains("Centred on the start. It takes five moves to get to each of four squares"), "{words}");
}

#[test]
fn only_a_board_that_wraps_shows_a_leap_that_wraps() {
    let boards = ["", "--topology modular", "--topology cylinder", "--topology modular --board 100"];
    assert_eq!(
        boards.map(|board| description(&format!("reach {board}")).contains("A leap that wraps")),
        [false, true, true, true]
    );
}

#[test]
fn a_stuck_knight_is_shown_that_no_leap_fits() {
    assert!(description("reach 9,1").contains("No leap fits. Every leap that it makes from a1 leaves the board."));
}

#[test]
fn a_board_of_one_square_has_no_insets() {
    assert_eq!(description("reach --board 1"), description("reach --board 1 --hide insets"));
}

#[test]
fn a_path_over_blocks_says_that_it_may_leap_them() {
    let rule = "It may leap over blocked squares, but not land on them.";
    assert!(description("reach zebra --board 12 --block 0,4:9,5 --from 1,0 --to 11,9").contains(rule));
    assert!(!description("reach wazir --block a2:g2 --to a3").contains(rule));
    assert!(!description("reach --block h8 --to b3").contains(rule));
}
