//! Tours and the reasons against them, held to published answers, to exhaustive search and to a separate checker.

use std::collections::{BTreeMap, BTreeSet};

use leapers::commands::Tour;
use leapers::{Board, Case, Format, Look};
use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;
use serde_json::{Value, json};

use crate::naive::{Model, Square, any_model};
use crate::support::{Folder, answers, case, cases, read, seeded, text};
use crate::tour_proofs::Puzzle;

fn model_of(record: &Value) -> Model {
    let topology = ["bounded", "modular", "cylinder"].into_iter().find(|&word| record["topology"] == word).unwrap();
    let (width, height) = (read(&record["width"]), read(&record["height"]));
    let blocked = record.get("blocked").map(read).unwrap_or_default();
    Model { parts: read(&record["knight"]), width, height, topology, start: read(&record["from"]), blocked }
}

pub fn puzzle_of(record: &Value) -> Puzzle {
    let model = model_of(record);
    Puzzle::new(&model, &model.squares(), false)
}

/// Returns the records of whole boards with a free start, after the checker has confirmed each.
fn confirmed(line: &str) -> Vec<Value> {
    let records = cases(line);
    records.iter().for_each(|record| puzzle_of(record).confirm(record));
    records
}

/// Returns the sizes, shorter side first, of the boards with this verdict.
fn sizes(records: &[Value], goal: &str, verdict: &str) -> BTreeSet<(u32, u32)> {
    let size = |record: &Value| (read::<u32>(&record["width"]), read::<u32>(&record["height"]));
    records.iter().filter(|record| record[goal] == verdict).map(size).map(|(a, b)| (a.min(b), a.max(b))).collect()
}

#[test]
fn schwenks_rectangles_have_closed_tours_and_no_others_do() {
    let records = confirmed("tour --board 1..20x1..20 --closed");
    assert_eq!(sizes(&records, "closed", "found"), read(&answers("closed_tour_rectangles")));
    assert_eq!(sizes(&records, "closed", "unknown"), BTreeSet::new());
    assert!(records.iter().all(|record| record["open"].is_null()));
}

#[test]
fn the_rectangles_without_an_open_tour() {
    let records = confirmed("tour --board 1..10x1..10");
    assert_eq!(sizes(&records, "open", "impossible"), read(&answers("open_tour_rectangles")));
    assert_eq!(sizes(&records, "open", "unknown"), BTreeSet::new());
}

#[test]
fn the_zebras_squares_and_its_impossible_widths() {
    let records = cases("tour zebra --board 1..20x1..20 --closed");
    let found = sizes(&records, "closed", "found");
    let squares: Vec<u32> = found.iter().filter(|(a, b)| a == b).map(|&(side, _)| side).collect();
    assert_eq!(json!(squares), answers("zebra_closed_squares"));
    let impossible = sizes(&records, "closed", "impossible");
    for side in read::<Vec<u32>>(&answers("zebra_impossible_widths")) {
        assert!((1..=20).all(|other| impossible.contains(&(side.min(other), side.max(other)))), "{side}");
    }
}

#[test]
fn every_board_of_beluhovs_theorem_is_toured() {
    let boards: Vec<[u32; 3]> = read(&answers("willcocks_boards"));
    let knights: Vec<String> = boards.iter().map(|[p, q, side]| format!("{p},{q}@{side}")).collect();
    let records = confirmed(&format!("tour {} --closed", knights.join(" ")));
    assert_eq!(records.iter().filter(|record| record["closed"] == "found").count(), 86);
}

#[test]
fn the_giraffe_has_no_open_tour_of_eleven_by_eleven() {
    let record = &confirmed("tour giraffe --board 11")[0];
    assert_eq!(answers("giraffe_11_no_open_tour"), false);
    assert_eq!([&record["open"], &record["reasons"]["open"]["kind"]], ["impossible", "forced"]);
}

#[test]
fn the_holy_knight_tours_its_shaped_board() {
    let answer = answers("holy_knight");
    let rows: Vec<String> = read(&answer["rows"]);
    let folder = Folder::with("holy.txt", rows.join("\n").replace('.', "#").replace('x', "."));
    let printed = folder.ok("tour --shape holy.txt --format json").out;
    let record = &serde_json::from_str::<Value>(&printed).unwrap()["cases"][0];
    puzzle_of(record).confirm(record);
    assert_eq!(read::<Vec<Square>>(&record["tour"]).len(), 36);
    assert_eq!(answer["has_tour"], record["open"] == "found");
}

#[test]
fn five_knights_leave_no_rectangle_up_to_twenty_unknown() {
    let records = cases("tour 2,1 3,2 4,1 4,3 5,2 --board 1..20x1..20 --closed");
    assert_eq!(sizes(&records, "closed", "unknown"), BTreeSet::new());
    // The checker is slow, and the other half are the same boards turned.
    let upright = records.iter().filter(|record| read::<u32>(&record["width"]) <= read(&record["height"]));
    upright.for_each(|record| puzzle_of(record).confirm(record));
}

#[test]
fn odd_and_narrow_boards_have_closed_tours_where_colours_allow() {
    for choice in [
        "king gnu --board 5 --board 7 --board 9x15 --board 101",
        "2,1 3,2 wazir --topology modular --board 7 --board 9 --board 11x21 --board 51",
        "--topology cylinder --board 5x5 --board 21x9",
        "--board 3x10000",
    ] {
        assert!(confirmed(&format!("tour {choice}")).iter().all(|record| record["closed"] == "found"), "{choice}");
    }
}

#[test]
fn large_boards_are_toured_by_tiles_or_without_them() {
    // The knight has no closed tour of any tile with four ranks, so that board is searched whole.
    for (width, height, closed) in [(330, 307, "found"), (319, 317, "impossible"), (25_100, 4, "impossible")] {
        let record = case(&format!("tour --board {width}x{height}"));
        assert_eq!(record["closed"], closed);
        let mut tour: Vec<Square> = read(&record["tour"]);
        assert!(tour.windows(2).all(|leap| ((leap[0].0 - leap[1].0) * (leap[0].1 - leap[1].1)).abs() == 2));
        tour.sort_unstable();
        assert!(tour.into_iter().eq((0..width).flat_map(|x| (0..height).map(move |y| (x, y)))), "{width}x{height}");
    }
}

#[test]
fn a_rectangle_too_large_to_search_whole_is_admitted() {
    Folder::new().ok("tour --board 8000 --bare --cell 1 -o a.png --dry-run");
    Folder::new().refuses("tour --board 8000 --symmetry half --bare --cell 1 -o a.png --dry-run", "memory");
}

fn search(model: &Model, squares: &[Square], adjust: impl Fn(Tour) -> Tour) -> Value {
    let knight: Vec<String> = model.parts.iter().map(|(a, b)| format!("{a},{b}")).collect();
    let board = Board::new(model.width as u32, model.height as u32, model.topology.parse().unwrap()).unwrap();
    let own = |(x, y): Square| leapers::Square::new(x, y);
    let blocked = model.squares().into_iter().filter(|square| !squares.contains(square)).map(own);
    let case = Case::new(knight.join("+").parse().unwrap(), board, own(model.start)).unwrap().block(blocked).unwrap();
    let json = adjust(Tour::new([case])).draw(&Look::light()).unwrap().encode(Format::Json).unwrap();
    serde_json::from_slice::<Value>(&json).unwrap()["cases"][0].take()
}

/// Runs seeded cases of which half have holes, and counts the verdicts and kinds of reason.
fn survey(longest_side: i64, count: usize, check: impl Fn(&Puzzle, &Value, usize)) -> BTreeMap<String, usize> {
    let holes = (prop::collection::vec(0..100, (longest_side * longest_side) as usize), prop_oneof![Just(0), 0..35]);
    let strategy = (any_model(5, longest_side), holes, any::<[bool; 2]>(), any::<u64>());
    let mut runner = TestRunner::new(seeded(1));
    let mut counts = BTreeMap::new();
    for _ in 0..count {
        let (model, (dice, share), [keeps_start, is_reachable], seed) =
            strategy.new_tree(&mut runner).unwrap().current();
        let kept = model.squares().into_iter().zip(dice).filter(|&(square, die)| die >= share || square == model.start);
        let mut squares: Vec<Square> = kept.map(|(square, _)| square).collect();
        let record =
            search(&model, &squares, |tour| tour.start_anywhere(!keeps_start).reachable(is_reachable).seed(seed));
        if is_reachable {
            squares = Puzzle::new(&model, &squares, false).reachable();
        }
        let puzzle = Puzzle::new(&model, &squares, keeps_start);
        puzzle.confirm(&record);
        check(&puzzle, &record, squares.len());
        for goal in ["closed", "open"] {
            let outcome = record["reasons"][goal]["kind"].as_str().or(record[goal].as_str()).unwrap();
            *counts.entry(format!("{goal} {outcome}")).or_default() += 1;
        }
    }
    counts
}

#[test]
fn no_verdict_on_a_small_random_case_is_wrong() {
    let counts = survey(6, 3_000, |puzzle, record, squares| {
        for (goal, is_open) in [("closed", false), ("open", true)] {
            // Tours and other reasons have been checked already, and trying every way on a large board is slow.
            let most_squares = if record["reasons"][goal]["kind"] == "search" { 32 } else { 16 };
            assert!(record[goal] != "unknown", "{record}");
            assert!(record[goal] == "found" || squares > most_squares || !puzzle.has_tour(is_open), "{goal}: {record}");
        }
    });
    let outcomes = ["found", "disconnected", "colours", "dead-end", "bottleneck", "forced"];
    let expected = outcomes.iter().flat_map(|outcome| [format!("closed {outcome}"), format!("open {outcome}")]);
    for outcome in expected.chain(["open search".to_owned()]) {
        assert!(counts.contains_key(&outcome), "no {outcome} among {counts:?}");
    }
}

#[test]
fn the_checker_refuses_reasons_that_prove_nothing() {
    let toured = puzzle_of(&case("tour --board 6"));
    let light: BTreeSet<usize> = (0..36).filter(|number| (number + number / 6) % 2 == 1).collect();
    for marked in [BTreeSet::from([0]), (0..12).collect(), light] {
        for kind in ["disconnected", "colours", "dead-end", "bottleneck", "forced"] {
            assert!(!toured.proves(kind, &marked, false), "{kind}");
            assert!(!toured.proves(kind, &marked, true), "{kind}");
        }
    }
}

#[test]
fn a_search_that_gives_up_says_so_and_how_to_go_on() {
    // The default effort does not decide whether this board has an open tour. A better search will need a harder one.
    let record = &confirmed("tour 5,2 --board 10x17")[0];
    assert_eq!([&record["closed"], &record["open"]], ["impossible", "unknown"]);
    assert!(record["advice"].as_str().unwrap().contains("--effort 10"));
}

#[test]
fn an_effort_over_the_limit_is_refused_only_where_it_is_needed() {
    assert_eq!(case("tour --effort 1e6")["closed"], "found");
    assert_eq!(case("atlas --show tours --effort 1e6")["closed"], "found");
    for command in ["tour", "atlas --show tours"] {
        Folder::new().refuses(&format!("{command} 5,2 --board 10x17 --effort 1e6 -o a.json"), "lower `--effort`");
    }
}

#[test]
fn finding_tours_without_a_figure_refuses_what_a_figure_would() {
    let on = |topology: &str| {
        let board = Board::new(6, 6, topology.parse().unwrap()).unwrap();
        Tour::new([Case::new("knight".parse().unwrap(), board, "a1".parse().unwrap()).unwrap()])
    };
    for tour in [on("plane"), on("bounded").effort(0), Tour::new([])] {
        assert_eq!(tour.find().unwrap_err(), tour.draw(&Look::light()).unwrap_err());
    }
}

#[test]
fn seeds_give_other_tours_and_each_its_own_again() {
    for board in ["8", "5", "30"] {
        let tour = |seed: u32| text(&format!("tour --board {board} --seed {seed}"), Format::Csv);
        assert!((1..=10).map(tour).collect::<BTreeSet<_>>().len() >= 8, "{board}");
        assert_eq!(tour(3), tour(3));
    }
}

#[test]
fn seeds_give_other_tours_of_tiles_too() {
    let board = Board::new(324, 324, "bounded".parse().unwrap()).unwrap();
    let case = Case::new("knight".parse().unwrap(), board, "a1".parse().unwrap()).unwrap();
    let tour = |seed: u64| Tour::new([case.clone()]).seed(seed).find().unwrap()[0].squares().collect::<Vec<_>>();
    assert_eq!((1..=5).map(tour).collect::<BTreeSet<_>>().len(), 5);
}
