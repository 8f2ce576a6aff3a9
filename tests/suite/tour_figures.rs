//! What the pictures and reports of tours say and show.

use leapers::Format;
use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;
use serde_json::json;

use crate::naive::{Square, any_shaped_model};
use crate::support::{Folder, bytes, case, cases, description, frames, has, picture, read, seeded, text};

#[test]
fn the_title_is_the_verdict() {
    for (line, title) in [
        ("tour", "One 32-leap pattern, played twice, takes the knight round all 64 squares."),
        ("tour --symmetry none", "The knight tours all 64 squares and returns to its start."),
        ("tour --board 5", "The knight tours all 25 squares, but cannot close the loop."),
        (
            "tour --board 5 --from b1",
            "The knight cannot tour the 5×5 board from b1: it would have to start on a dark square.",
        ),
        (
            "tour --board 8x4 --closed",
            "The knight has no closed tour of the 8×4 board: eight squares lead only to eight others.",
        ),
        ("tour --board 1", "The knight tours its one square without a move."),
        (
            "tour camel --reachable --symmetry none",
            "The camel tours the 32 squares in its reach and returns to its start.",
        ),
        ("tour --board 3..6", "The knight has a tour on two of the four boards."),
        ("tour camel zebra", "Neither of the two knights has a tour."),
        ("atlas zebra --board 9..14 --show tours", "The zebra has a closed tour on 2 of the 6 boards."),
    ] {
        assert!(description(line).starts_with(title), "{line}: {}", description(line));
    }
}

#[test]
fn an_open_tour_starts_anywhere_unless_a_start_is_given() {
    // On 4×n, a tour has its ends on the two long edges.
    let verdict = |from: &str| case(&format!("tour --board 4x5 {from}"))["open"].clone();
    assert_eq!(["", "--from a1", "--from b1"].map(verdict), ["found", "found", "impossible"]);

    // On 3×3 without its centre, a loop is left. Without a corner too, the tour must start beside that corner.
    let folder = Folder::new();
    for (from, title) in [("", "The knight tours"), ("--from a1", "The knight cannot")] {
        let line = format!("tour --board 3 --block b2 --block c3 {from}");
        assert!(description(&line).starts_with(title), "{line}");
        folder.ok(&format!("{line} -o a.png"));
        let recipe = folder.ok("recipe a.png").out;
        assert_eq!(bytes(recipe.trim_start_matches("leapers "), Format::Png), folder.read("a.png"), "{recipe}");
    }
}

#[test]
fn every_format_gives_the_same_tour() {
    let line = "tour --board 6x5 --from c2 --seed 4";
    let tour: Vec<Square> = read(&case(line)["tour"]);
    let rows = tour.iter().enumerate().map(|(step, (x, y))| format!("\"2,1\",6x5,bounded,\"2,1\",{step},{x},{y}\n"));
    assert_eq!(text(line, Format::Csv), format!("knight,board,topology,from,step,x,y\n{}", rows.collect::<String>()));

    let board = text(line, Format::Text);
    let ranks: Vec<Vec<&str>> =
        board.lines().filter_map(|line| Some(line.split_once('|')?.1.split_whitespace().collect())).collect();
    for (number, &(x, y)) in (1..).zip(&tour) {
        assert_eq!(ranks[4 - y as usize][x as usize], format!("{number}"));
    }

    // A bare board has a dot on each square and a line through the middle of each leap, and neither is the ground's.
    let drawn = picture(&bytes(&format!("{line} --bare --cell 40"), Format::Png));
    let is_ground = |x: i64, y: i64| drawn.get_pixel(x as u32, y as u32).0[..3].iter().all(|&level| level > 200);
    for (from, to) in tour.iter().zip(tour.iter().cycle().skip(1)) {
        let along =
            |share: i64| (20 + 40 * from.0 + (to.0 - from.0) * share, 180 - 40 * from.1 - (to.1 - from.1) * share);
        assert!((0..40).map(along).filter(|&(x, y)| is_ground(x, y)).count() < 12, "{from:?} to {to:?}");
    }
}

#[test]
fn a_proof_marks_just_its_squares() {
    for line in ["tour camel", "tour --board 5 --closed", "tour --board 4x3 --closed", "tour zebra"] {
        let record = case(line);
        let reason = &record["reasons"][if line.contains("--closed") { "closed" } else { "open" }];
        let drawn = picture(&bytes(&format!("{line} --bare --cell 1 --origin top"), Format::Png));
        let marked: Vec<Square> = read(&reason["squares"]);
        let colours: Vec<_> = marked.iter().map(|&(x, y)| drawn.get_pixel(x as u32, y as u32)).collect();
        assert_eq!(drawn.pixels().filter(|pixel| colours.contains(pixel)).count(), marked.len(), "{line}");
        assert_eq!(text(line, Format::Text).matches('*').count(), marked.len(), "{line}");
    }
}

#[test]
fn each_kind_of_proof_gives_its_cause_and_its_steps() {
    for (choice, phrases) in [
        ("camel", ["its leaps never change colour", "A leap is 4 single steps"]),
        ("--board 3", ["one square is cut off from the rest", "stuck after 8 of the 9 squares"]),
        ("king --board 7x3 --block 3,2 --block 1,2 --block 3,0 --closed", ["one square twice", "The only way to the"]),
        ("--board 4 --block 1,2 --block 3,3 --block 3,0 --block 2,2", ["two squares run out of leaps", "the cross."]),
        ("9,9", ["none of its leaps fits", "to the other 63"]),
        ("--board 5 --closed", ["but cannot close the loop", "2. So two darks must meet: 13 dark, 12 light"]),
        ("--board 31", ["but cannot close the loop", "481 dark, 480 light"]),
        ("--block a1 --block h8 --from b1", ["there is one light square too many", "32 light, 30 dark"]),
        ("wazir --board 5x1 --from c1", ["two squares are dead ends", "2 dead ends, 1 end to use"]),
        ("--board 1 --closed", ["a loop needs three squares", "three squares or more"]),
        ("giraffe --board 11", ["17 squares lead only to 16 others", "only 33, out of 121"]),
        // The longest path on 4×4 is known to have 15 squares.
        ("--board 4", ["every attempt fails", "in reach of square 15 is already visited"]),
        ("--board 7x8 --symmetry quarter", ["the turned board does not match", "the 56 orange squares"]),
        ("king --board 5 --symmetry half", ["the middle square stays in place", "of 12 leaps"]),
        ("king --board 5 --symmetry quarter", ["the middle square stays in place", "4 copies, 2 leaps allowed"]),
        ("--symmetry quarter", ["the turn swaps dark and light", "16 is an even number: 16 leaps on, "]),
    ] {
        let description = description(&format!("tour {choice}"));
        for phrase in phrases {
            assert!(description.contains(phrase), "{choice}: {description}");
        }
    }
}

#[test]
fn a_bottleneck_counts_the_leaps_between_its_own_squares() {
    // The top two squares each take a leap from the other. The three marked ones also lead to 0,1 and to 0,0.
    let said = description("tour king --board 2x3 --block 1,1 --closed");
    assert!(said.contains("need 6 leaps: two each. Blue can take only 3, and orange 2."), "{said}");
    assert!(!said.contains("leads only to blue"), "{said}");
}

#[test]
fn a_proof_speaks_of_one_square_in_the_singular() {
    let dead_end = "--board 5x3 --block 2,2 --from 0,1";
    let fork = "2,1+1,1 --board 4x2 --block 1,1";
    for (choice, phrase) in [
        (dead_end, "The orange square needs 2 leaps, as"),
        (fork, "two squares lead only to one other."),
        (fork, "lands on the blue one."),
        ("2,0 --board 2x1 --topology cylinder", "no leap lands on the light one."),
    ] {
        let said = description(&format!("tour {choice}"));
        assert!(said.contains(phrase), "{choice}: {said}");
    }
    for (choice, phrase) in [
        (dead_end, "needs 2 moves, since the tour must end on the other colour. The one square a move away"),
        (fork, "only to the other one, and need every move that it can make"),
    ] {
        let said = text(&format!("tour {choice}"), Format::Json);
        assert!(said.contains(phrase), "{choice}: {said}");
    }
}

#[test]
fn a_tour_of_two_squares_is_not_said_to_lack_a_leap_home() {
    assert!(!description("tour wazir --board 2x1").contains("No leap home"));
}

#[test]
fn a_bare_proof_is_described_by_the_colours_of_a_chessboard() {
    assert!(description("tour --board 5 --closed --bare").contains("13 are dark and 12 light"));
}

#[test]
fn a_strip_takes_a_tour_apart() {
    for (choice, phrase) in [
        ("zebra --board 10", "Turned twice, leaps 51–75"),
        ("--board 8", "Turned upside down, leaps 33–64"),
        ("--board 7x8", "joined by two more leaps"),
        ("--board 7", "Leaps 37–48, to the last square"),
        ("--symmetry none", "Leaps 49–64, and home again"),
        ("--board 30", "After 450 leaps, halfway"),
    ] {
        let description = description(&format!("tour {choice}"));
        assert!(description.contains(phrase), "{choice}: {description}");
    }
}

#[test]
fn the_pictures_count_out_what_they_claim() {
    if !has("pdftotext") {
        return;
    }
    let folder = Folder::new();
    for (line, phrases) in [
        ("tour zebra --board 10", &["after 25 leaps", "after 50 leaps", "after 75 leaps"][..]),
        ("tour --board 5", &["1. Every leap changes colour", "untangled"]),
        ("tour camel", &["dark light dark light", "dark again"]),
    ] {
        folder.ok(&format!("{line} -o a.pdf"));
        let words = folder.ask("pdftotext -raw a.pdf -");
        for phrase in phrases {
            assert!(words.contains(phrase), "{line} lacks {phrase:?}: {words}");
        }
    }
}

#[test]
fn the_counts_of_a_proof_are_those_of_the_board() {
    let mut runner = TestRunner::new(seeded(1));
    let mut checked = [0; 2];
    for _ in 0..150 {
        let model = any_shaped_model(3, 7).new_tree(&mut runner).unwrap().current();
        let line = format!("tour {} --closed", model.arguments());
        let reason = case(&line)["reasons"]["closed"].take();
        let Some(kind @ ("colours" | "bottleneck")) = reason["kind"].as_str() else { continue };
        let ours: Vec<Square> = read(&reason["squares"]);
        let phrases = if kind == "colours" {
            let is_light = |&(x, y): &Square| (x + y) % 2 == 1;
            let is_all_light = model.squares().into_iter().filter(is_light).count() == ours.len();
            let [more, fewer] =
                if is_all_light && ours.iter().all(is_light) { ["light", "dark"] } else { ["dark", "light"] };
            [format!("{} are {more}", ours.len()), format!("and {} {fewer}", model.squares().len() - ours.len())]
        } else {
            let offer = |square: Square| {
                ours.iter().filter(|&&our| our != square && model.legal(our).contains(&square)).count().min(2)
            };
            let offered: usize = model.squares().into_iter().map(offer).sum();
            [format!("need {} leaps", 2 * ours.len()), format!("can take only {offered}.")]
        };
        let description = description(&line);
        for phrase in phrases {
            assert!(description.contains(&phrase), "{line} lacks {phrase:?}: {description}");
        }
        checked[usize::from(kind == "colours")] += 1;
    }
    assert!(checked.iter().all(|&count| count > 0), "{checked:?}");
}

#[test]
fn an_animation_follows_a_short_tour_and_hurries_through_a_long_one() {
    let film = |line: &str| bytes(&format!("tour {line}"), Format::Gif);
    assert_eq!(frames(&film("--board 6 --bare --cell 12")).len(), 36 * 4 + 1);
    assert_eq!(frames(&film("--board 4 --bare --cell 12")).len(), 1);

    let long = film("--board 200 --bare --cell 1");
    let shown = frames(&long);
    let is_settled = |frame: usize| shown[frame].0.pixels().zip(shown[144].0.pixels()).filter(|(a, b)| a == b).count();
    assert_eq!(shown.len(), 145);
    assert!(is_settled(72).abs_diff(20_000) < 200, "{}", is_settled(72));
    assert!(long.len() < 100_000, "{}", long.len());
}

#[test]
fn the_counter_agrees_with_the_numbers_on_the_squares() {
    if !has("pdftotext") {
        return;
    }
    let folder = Folder::new();
    for (side, moves, counter) in [(6, 0, "1 / 36"), (6, 4, "5 / 36"), (6, 36, "36 / 36"), (5, 24, "25 / 25")] {
        folder.ok(&format!("tour --board {side} --frame {moves} -o a.pdf"));
        let words = folder.ask("pdftotext -raw a.pdf -");
        assert!(words.contains(&format!("Square {counter}")), "{words}");
    }
}

#[test]
fn an_atlas_gives_the_verdicts_of_its_cases() {
    for choice in ["--board 3..6x3..6", "--board 3..6x3..6 --from b1"] {
        let verdicts =
            |line: String| cases(&line).iter().map(|case| json!([case["closed"], case["open"]])).collect::<Vec<_>>();
        assert_eq!(verdicts(format!("atlas {choice} --show tours")), verdicts(format!("tour {choice}")));
    }
    let table = text("atlas --board 4..6 --show tours", Format::Csv);
    let ends = [",closed,open,a,b", ",impossible,impossible,2,1", ",impossible,found,2,1", ",found,found,2,1"];
    assert!(table.lines().zip(ends).all(|(row, end)| row.ends_with(end)), "{table}");
    assert!(case("atlas").get("closed").is_none());
}

#[test]
fn an_atlas_ends_its_rows_with_the_leap_unless_the_knight_is_a_compound() {
    let ending =
        |knight: &str| text(&format!("atlas {knight} --board 8"), Format::Csv).lines().last().unwrap().to_owned();
    assert!(ending("1,3").ends_with(",parity,3,1"));
    assert!(ending("king").ends_with(",64,7,,,"));
}

#[test]
fn a_gallery_holds_tours() {
    let folder = Folder::new();
    folder.ok("gallery 2,1 camel --board 6 --figures tour -o site");
    for (card, knight) in [("2-1", "knight"), ("3-1", "camel")] {
        let on_card = folder.read(&format!("site/{card}_6x6_bounded_0-0/tour.png"));
        assert!(on_card == bytes(&format!("tour {knight} --board 6 --hide insets"), Format::Png), "{knight}");
    }
}
