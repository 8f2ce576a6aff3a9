//! Symmetric tours, held to known answers and to a search that knows nothing but the definition.

use std::collections::{BTreeMap, BTreeSet};

use leapers::Format;
use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;
use serde_json::Value;

use crate::naive::{Model, Square, any_model};
use crate::support::{Folder, case, cases, description, read, seeded, text};
use crate::tour_proofs::Puzzle;
use crate::tours::puzzle_of;

/// A leap has its ends in order.
type Leap = (Square, Square);

fn leap(a: Square, b: Square) -> Leap {
    (a.min(b), a.max(b))
}

/// Returns the anticlockwise turn about the middle of `squares`. It gives `None` where it ends between squares.
fn turn_of(squares: &[Square], symmetry: &str) -> impl Fn(Square) -> Option<Square> + use<> {
    let middle = |values: BTreeSet<i64>| (values.first().unwrap() + values.last().unwrap()) as f64 / 2.0;
    let middle_x = middle(squares.iter().map(|square| square.0).collect());
    let middle_y = middle(squares.iter().map(|square| square.1).collect());
    let is_half = symmetry == "half";
    move |(x, y)| {
        let (dx, dy) = (x as f64 - middle_x, y as f64 - middle_y);
        let (x, y) = if is_half { (middle_x - dx, middle_y - dy) } else { (middle_x - dy, middle_y + dx) };
        (x.fract() == 0.0).then_some((x as i64, y as i64))
    }
}

fn turned_leap(turn: impl Fn(Square) -> Option<Square>, (a, b): Leap) -> Option<Leap> {
    Some(leap(turn(a)?, turn(b)?))
}

fn leaps_of(tour: &[Square]) -> BTreeSet<Leap> {
    tour.iter().zip(tour.iter().cycle().skip(1)).map(|(&a, &b)| leap(a, b)).collect()
}

fn is_symmetric(tour: &[Square], symmetry: &str) -> bool {
    let (leaps, turn) = (leaps_of(tour), turn_of(tour, symmetry));
    leaps.iter().all(|&leap| turned_leap(&turn, leap).is_some_and(|copy| leaps.contains(&copy)))
}

/// Panics unless the record holds a closed tour of its whole board, with the symmetry that it states.
fn confirm_tour(record: &Value) {
    puzzle_of(record).confirm(record);
    assert_eq!(record["closed"], "found");
    let symmetry = record["symmetry"].as_str().unwrap();
    assert!(symmetry == "none" || is_symmetric(&read::<Vec<Square>>(&record["tour"]), symmetry), "{record}");
}

/// Tries every way to give each square two leaps, always taking a leap together with its turned copies.
fn has_symmetric_tour(model: &Model, symmetry: &str) -> bool {
    let squares = model.squares();
    let from = |&a: &Square| model.legal(a).into_iter().filter(move |&b| a != b).map(move |b| leap(a, b));
    let leaps: BTreeSet<Leap> = squares.iter().flat_map(from).collect();
    let numbered = |(a, b): Leap| [a, b].map(|end| squares.iter().position(|&square| square == end).unwrap());
    let turn = turn_of(&squares, symmetry);
    let with_copies = |&first: &Leap| {
        let next = |&leap: &Leap| turned_leap(&turn, leap).filter(|copy| leaps.contains(copy));
        let copies: Vec<Leap> = std::iter::successors(Some(first), next).take(4).collect();
        (copies.len() == 4).then(|| copies.into_iter().map(numbered).collect::<BTreeSet<_>>())
    };
    let families: BTreeSet<_> = leaps.iter().filter_map(with_copies).collect();
    completes(&vec![Vec::new(); squares.len()], families.iter().collect())
}

fn completes(links: &[Vec<usize>], mut families: Vec<&BTreeSet<[usize; 2]>>) -> bool {
    let touches = |family: &BTreeSet<[usize; 2]>, square: usize| family.iter().any(|ends| ends.contains(&square));
    families.retain(|family| family.iter().flatten().all(|&end| links[end].len() < 2));
    let needy = (0..links.len()).filter(|&square| links[square].len() < 2);
    let Some(square) = needy.min_by_key(|&square| families.iter().filter(|family| touches(family, square)).count())
    else {
        return true;
    };
    let Some(index) = families.iter().position(|family| touches(family, square)) else { return false };
    let family = families.remove(index);
    with_leaps(links, family).is_some_and(|more| completes(&more, families.clone())) || completes(links, families)
}

/// Returns `None` if the leaps give a square three, or close a loop that misses a square.
fn with_leaps(links: &[Vec<usize>], leaps: &BTreeSet<[usize; 2]>) -> Option<Vec<Vec<usize>>> {
    let mut links = links.to_vec();
    for &[a, b] in leaps {
        let mut path = vec![a];
        while let Some(&next) = links[path[path.len() - 1]].iter().find(|next| !path.contains(next)) {
            path.push(next);
        }
        if links[a].len() == 2 || links[b].len() == 2 || (path.contains(&b) && path.len() < links.len()) {
            return None;
        }
        links[a].push(b);
        links[b].push(a);
    }
    Some(links)
}

/// Generates a small board and a symmetry. Half of the boards have holes, which nearly always keep that symmetry.
fn any_symmetric_model() -> impl Strategy<Value = (Model, &'static str)> {
    let holes = prop_oneof![Just(Vec::new()), prop::collection::vec(0..36usize, 1..5)];
    let symmetry = prop::sample::select(&["half", "half", "quarter"][..]);
    (any_model(4, 6), symmetry, holes, 0..20).prop_map(|(mut model, symmetry, holes, die)| {
        if symmetry == "quarter" && die > 1 {
            model.height = model.width;
        }
        let whole = model.squares();
        let turn = turn_of(&whole, symmetry);
        for hole in holes {
            let copies = std::iter::successors(Some(whole[hole % whole.len()]), |&at| turn(at));
            let copies: Vec<Square> = copies.take(if die > 0 { 4 } else { 1 }).filter(|&at| model.holds(at)).collect();
            if model.squares().iter().any(|square| !copies.contains(square)) {
                model.blocked.extend(copies);
            }
        }
        (Model { start: model.squares()[0], ..model }, symmetry)
    })
}

/// Panics unless the marked squares are the ones that the reason speaks of.
fn confirm_reason(model: &Model, symmetry: &str, reason: &Value) {
    let squares = model.squares();
    let marked: Vec<Square> = read(&reason["squares"]);
    let turn = turn_of(&squares, symmetry);
    let image = |square: Square| turn(square).filter(|&image| model.holds(image));
    let those = |is_marked: &dyn Fn(Square) -> bool| squares.iter().copied().filter(|&at| is_marked(at)).collect();
    let expected: Vec<Square> = match reason["kind"].as_str().unwrap() {
        "asymmetric" => those(&|square| image(square).is_none()),
        "middle" => those(&|square| image(square) == Some(square)),
        "turned-colours" => those(&|square| {
            model
                .legal(square)
                .into_iter()
                .filter(|&to| to != square)
                .chain(image(square))
                .all(|to| !marked.contains(&to))
        }),
        kind => {
            let numbers = marked.iter().map(|at| squares.iter().position(|square| square == at).unwrap()).collect();
            return assert!(Puzzle::new(model, &squares, false).proves(kind, &numbers, false), "{reason}");
        }
    };
    assert_eq!(marked, expected, "{reason}");
}

#[test]
fn no_verdict_on_a_small_symmetric_shape_is_wrong() {
    const MAX_SQUARES_TO_REFUTE: usize = 20;
    let mut runner = TestRunner::new(seeded(1));
    let mut counts: BTreeMap<String, usize> = BTreeMap::new();
    for seed in 0..1_500 {
        let (model, symmetry) = any_symmetric_model().new_tree(&mut runner).unwrap().current();
        let line = format!("tour {} --symmetry {symmetry} --seed {seed}", model.arguments());
        let record = case(&line);
        let reason = &record["reasons"]["closed"];
        let kind = reason["kind"].as_str().unwrap_or("found");
        assert_eq!(record["symmetry"], symmetry, "{line}");
        if kind == "found" {
            confirm_tour(&record);
        } else {
            confirm_reason(&model, symmetry, reason);
        }
        // Other reasons have been checked in full, and trying every way on a larger board is slow.
        let is_partly_checked = ["middle", "turned-colours"].contains(&kind);
        if kind == "search" || (is_partly_checked && model.squares().len() <= MAX_SQUARES_TO_REFUTE) {
            assert!(!has_symmetric_tour(&model, symmetry), "{line}");
        }
        *counts.entry(format!("{symmetry} {kind}")).or_default() += 1;
    }
    for kind in ["found", "search", "asymmetric", "middle", "turned-colours"] {
        for symmetry in ["half", "quarter"] {
            assert!(counts.contains_key(&format!("{symmetry} {kind}")), "no {symmetry} {kind} among {counts:?}");
        }
    }
}

#[test]
fn the_plain_search_agrees_on_the_knights_smallest_boards() {
    for (width, height, symmetry, has_tour) in
        [(6, 6, "quarter", true), (10, 3, "half", true), (6, 5, "half", false), (12, 3, "half", false)]
    {
        let model =
            Model { parts: vec![(2, 1)], width, height, topology: "bounded", start: (0, 0), blocked: BTreeSet::new() };
        assert_eq!(has_symmetric_tour(&model, symmetry), has_tour, "{width}x{height}");
        let verdict = if has_tour { "found" } else { "impossible" };
        assert_eq!(case(&format!("tour --board {width}x{height} --symmetry {symmetry}"))["closed"], verdict);
    }
}

#[test]
fn the_knight_has_a_quarter_turn_tour_on_sides_that_are_twice_an_odd_number() {
    let records = cases("tour --board 3..20 --symmetry quarter");
    let (found, others): (Vec<_>, Vec<_>) = records.iter().partition(|record| record["closed"] == "found");
    found.iter().for_each(|record| confirm_tour(record));
    assert_eq!(found.iter().map(|record| read(&record["width"])).collect::<Vec<u32>>(), [6, 10, 14, 18]);
    assert!(others.iter().all(|record| record["closed"] == "impossible"));
}

#[test]
fn a_half_turn_reverses_the_tour_of_seven_by_eight() {
    let record = case("tour --board 7x8 --symmetry half");
    confirm_tour(&record);
    let tour: Vec<Square> = read(&record["tour"]);
    assert_eq!(leaps_of(&tour).iter().filter(|&&((x, y), other)| other == (6 - x, 7 - y)).count(), 2);
}

#[test]
fn boards_of_every_kind_have_their_symmetric_tours() {
    for (choice, symmetry) in [
        ("--board 40 --board 41x40 --board 41x42 --board 3x102", "half"),
        ("--board 42", "quarter"),
        ("--board 20 --block 5,5:14,14", "half"),
        ("--board 8x6 --block g1:h6", "quarter"),
        ("--topology modular --board 7 --board 8", "half"),
        ("--topology modular --board 10", "quarter"),
        ("--topology cylinder --board 5x5 --board 12x6", "half"),
        ("king gnu --board 8", "quarter"),
    ] {
        for record in cases(&format!("tour {choice} --symmetry {symmetry}")) {
            assert_eq!(record["symmetry"], symmetry);
            confirm_tour(&record);
        }
    }
}

#[test]
fn the_reachable_squares_turn_about_their_own_middle() {
    // From a corner, the dabbaba is a wazir on every other file and rank.
    let tour: Vec<Square> = read(&case("tour dabbaba --board 12 --reachable --symmetry quarter")["tour"]);
    assert_eq!(tour.len(), 36);
    assert!(is_symmetric(&tour, "quarter"));
}

#[test]
fn the_default_is_the_highest_symmetry_of_a_small_board() {
    for (choice, symmetry) in [
        ("--board 6", "quarter"),
        ("--board 8", "half"),
        ("--board 7x8", "half"),
        ("--board 5x6", "none"),
        ("zebra --board 10", "quarter"),
        ("--board 6 --topology cylinder", "half"),
        ("--board 8 --block a1 --block b1", "none"),
        ("--board 30", "none"),
    ] {
        let record = case(&format!("tour {choice}"));
        assert_eq!(record["symmetry"], symmetry, "{choice}");
        confirm_tour(&record);
    }
}

#[test]
fn a_turn_accepts_no_open_tour() {
    let record = case("tour --board 5 --symmetry half");
    assert_eq!([&record["open"], &record["tour"]], [&Value::Null; 2]);
}

#[test]
fn the_words_name_the_symmetry() {
    for (choice, words) in [
        ("--board 6", "One 9-leap pattern, played four times,"),
        ("--board 8", "One 32-leap pattern, played twice,"),
        ("--board 7x8", "One 27-leap pattern, played forwards and back,"),
        ("--board 8 --symmetry quarter", "The knight has no quarter-turn tour of the 8×8 board: the turn swaps"),
        ("--board 8 --symmetry quarter", "must move each square 16 leaps along the tour"),
        ("--board 5x6 --symmetry half", "every way to join the leaps into a loop that a half turn leaves unchanged"),
        ("--board 5 --symmetry half", "every closed tour, with half-turn symmetry or without"),
        ("--board 6..10 --symmetry quarter", "The knight has a quarter-turn tour on two of the five boards."),
    ] {
        let description = description(&format!("tour {choice}"));
        assert!(description.contains(words), "{description}");
    }
    assert!(text("tour --symmetry quarter", Format::Text).contains("with quarter-turn symmetry is impossible"));
}

#[test]
fn a_gallery_passes_the_symmetry_on() {
    let folder = Folder::new();
    folder.ok("gallery --board 6 --figures tour.json --symmetry half -o site");
    assert!(folder.text("site/2-1_6x6_bounded_0-0/tour.json").contains(r#""symmetry":"half""#));
}
