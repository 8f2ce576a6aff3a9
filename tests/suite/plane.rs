//! The endless plane, against published layers and a far larger bounded board.

use std::collections::HashMap;

use leapers::{Board, Case, Format, Outside, Topology};
use num_bigint::BigUint;
use proptest::prelude::*;
use serde_json::json;

use crate::naive::{Model, Square, any_model};
use crate::support::{Folder, answers, case, description, read, seeded, text};

/// Returns the distance and the number of shortest paths of each square within `bound` of 0,0.
fn searched(model: &Model, bound: i64) -> HashMap<Square, (usize, BigUint)> {
    let moves = model.moves();
    let mut found = HashMap::new();
    let mut layer = HashMap::from([(model.start, BigUint::from(1u8))]);
    for distance in 0.. {
        found.extend(layer.iter().map(|(&square, ways)| (square, (distance, ways.clone()))));
        let mut next = HashMap::<Square, BigUint>::new();
        for ((x, y), ways) in layer {
            let landings = moves.iter().map(|(dx, dy)| (x + dx, y + dy));
            for to in landings.filter(|to| to.0.abs().max(to.1.abs()) <= bound && !found.contains_key(to)) {
                *next.entry(to).or_default() += &ways;
            }
        }
        if next.is_empty() {
            break;
        }
        layer = next;
    }
    found
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn a_window_shows_what_a_far_larger_board_has(model in any_model(8, 6), far_leap in prop::option::of((5..=8i64, 1..=7i64))) {
        let model = Model { topology: "plane", parts: far_leap.map_or(model.parts.clone(), |leap| vec![leap]), ..model };
        let expected = searched(&model, 90);
        let target = (model.width - 1, model.height / 2);
        let found = case(&format!("reach {} --to {},{}", model.arguments(), target.0, target.1));
        let distance = |square: Square| expected.get(&square).map(|(distance, _)| *distance);
        let distances: Vec<Option<usize>> = model.squares().into_iter().map(distance).collect();
        prop_assert_eq!(&read::<Vec<Vec<Option<usize>>>>(&found["distance"]).concat(), &distances);
        prop_assert_eq!(&found["reached"], distances.iter().flatten().count());
        prop_assert_eq!(read::<Vec<usize>>(&found["layers"]).iter().sum::<usize>(), distances.iter().flatten().count());
        prop_assert_eq!(&found["path_count"], &expected.get(&target).map_or("0".to_owned(), |(_, ways)| ways.to_string()));

        let path: Option<Vec<Square>> = read(&found["path"]);
        prop_assert_eq!(path.as_ref().map(|path| (path[0], path.len() - 1, path[path.len() - 1])), distance(target).map(|moves| (model.start, moves, target)));
        let path = path.unwrap_or_default();
        prop_assert!(path.windows(2).all(|hop| model.moves().contains(&(hop[1].0 - hop[0].0, hop[1].1 - hop[0].1))));
        let can_stay = Model { topology: "bounded", ..model.clone() }.distances().get(&target).copied() == distance(target);
        prop_assert_eq!(path.iter().all(|&square| model.holds(square)), can_stay);

        let obstacles = read::<Vec<Vec<String>>>(&case(&format!("map {} --show obstacles", model.arguments()))["values"]).concat();
        for (obstacle, distance) in obstacles.iter().zip(&distances) {
            prop_assert_eq!(obstacle == "reached", distance.is_some());
            prop_assert_ne!(obstacle, "cramped");
        }
    }
}

#[test]
fn the_layers_are_the_published_ones() {
    for (knight, leap) in [("knight", 2), ("zebra", 3)] {
        let expected: Vec<usize> = read(&answers(&format!("plane_layers_{knight}")));
        let found = case(&format!("reach {knight} --topology plane --board {}", 2 * leap * expected.len() + 1));
        assert_eq!(read::<Vec<usize>>(&found["layers"])[..expected.len()], expected);
    }
}

#[test]
fn paths_that_stray_far_from_a_thin_window_are_counted() {
    // A shortest path has 25 moves of (2,1) and 25 of (2,−1).
    let ways = (1..=25u32).fold(BigUint::from(1u8), |ways, chosen| ways * (25 + chosen) / chosen);
    let found = case("reach --topology plane --board 101x1 --from 0,0 --to 100,0");
    assert_eq!(json!([found["path_count"], ways.to_string()]), json!(["126410606437752", "126410606437752"]));
}

#[test]
fn the_plane_starts_in_the_centre_and_speaks_of_the_plane() {
    assert_eq!(case("reach --topology plane --board 9x5")["from"], json!([4, 2]));
    assert!(
        description("reach 6,2 --topology plane").starts_with("The (6,2)-knight reaches only an eighth of the plane")
    );
    assert!(!description("reach 40,1 --topology plane --board 3").contains("cannot"));
}

#[test]
fn what_needs_a_finite_board_refuses_the_plane() {
    let folder = Folder::new();
    for line in [
        "roam",
        "survival",
        "classes",
        "matrix",
        "explain",
        "atlas",
        "map",
        "map --show lifetime",
        "gallery --figures roam",
    ] {
        folder.refuses(&format!("{line} --topology plane"), "the plane is endless");
    }
    for line in ["reach 1e7,1", "map 1e7,1 --show obstacles", "gallery 1e7,1 --board 5 --figures leaps"] {
        folder.refuses(&format!("{line} --topology plane"), "squares searched on the plane");
    }
    assert!(folder.names("").is_empty());
    folder.ok("gallery 2,1 3,1 --topology plane --figures reach,leaps,map-parity,map-congruence,map-obstacles");

    let window = Board::new(9, 9, Topology::Plane).unwrap();
    let case = Case::new("knight".parse().unwrap(), window, "e5".parse().unwrap()).unwrap();
    assert_eq!(leapers::distances(&case).unwrap().to("g7".parse().unwrap()), Some(4));
    assert!(leapers::classes(&case, Outside::None).is_err());
    assert!(leapers::survival(&case, 3).is_err());
    assert!(leapers::expected_steps(&case).is_err());
    assert!(leapers::render(["roam", "--topology=plane"], Format::Json).is_err());
}

#[test]
fn a_grown_window_gives_the_published_distances_in_the_planes_own_coordinates() {
    // A knight needs 4 moves to go 2,2, 3 to go 1,0, and 2n/3 to go n,n where 3 divides n.
    for (from, to, moves) in [([0, 0], [-2, -2], 4), ([-9, 20], [-8, 20], 3), ([-5, -3], [25, 27], 20)] {
        let found = case(&format!("reach --topology plane --from {},{} --to {},{}", from[0], from[1], to[0], to[1]));
        let path: Vec<[i64; 2]> = read(&found["path"]);
        assert_eq!((path[0], path[path.len() - 1], path.len() - 1), (from, to, moves));
        assert_eq!([&found["from"], &found["to"]], [&json!(from), &json!(to)]);
        let [left, bottom]: [i64; 2] = read(&found["offset"]);
        assert_eq!(found["distance"][(to[1] - bottom) as usize][(to[0] - left) as usize], moves);
    }
}

#[test]
fn every_report_counts_a_grown_window_from_the_planes_origin() {
    for (line, format, part) in [
        ("reach --to -4,-4", Format::Csv, "\"-5,-6\",-4,-4,1,true"),
        ("reach --to -4,-4", Format::Dot, "\"-5,-6\" -> \"-4,-4\""),
        ("reach --to -4,-4", Format::Graphml, "source=\"-5,-6\" target=\"-4,-4\""),
        ("reach --to -4,-4 --title {to}", Format::Text, "−4,−4\n"),
        ("reach --to -4,-4", Format::Text, "−5,−6 → −4,−4"),
        ("leaps", Format::Csv, "\"-5,-6\",-7,-7\n"),
        ("map 6,3 --show congruence", Format::Csv, "\"-5,-6\",-5,-6,1\n"),
    ] {
        let written = text(&format!("{line} --topology plane --from -5,-6"), format);
        assert!(written.contains(part), "{line}: {written}");
    }
}

#[test]
fn a_grown_window_is_redrawn_by_its_recipe() {
    let folder = Folder::new();
    folder.ok("reach knight zebra --topology plane --from -3,1 --from a1 --to 9,2 --mark 1,1 -o '{knight}_{from}.png'");
    for name in ["2-1_-3-1.png", "3-2_0-0.png"] {
        folder.ok(&format!("{} -o again.png", folder.recipe(name)));
        assert!(folder.read(name) == folder.read("again.png"), "{name}");
    }
}

#[test]
fn a_cards_grown_window_is_redrawn_by_its_recipe() {
    for (options, figure) in [("--from 12,4", "reach"), ("--to -3,1", "reach"), ("--from -3,1", "leaps")] {
        let folder = Folder::new();
        folder.ok(&format!("gallery knight --topology plane {options} --figures {figure}.svg -o site"));
        let file_name = format!("/{figure}.svg");
        let (name, drawn) = folder.tree("site").into_iter().find(|(name, _)| name.ends_with(&file_name)).unwrap();
        folder.write("card.svg", &drawn);
        folder.ok(&format!("{} -o again.svg", folder.recipe("card.svg")));
        assert!(folder.read("again.svg") == drawn, "{name}");
    }
}

#[test]
fn a_window_that_held_the_starts_of_other_files_gets_no_false_recipe() {
    let folder = Folder::new();
    folder.ok("reach knight camel --topology plane --from -3,1 --from 9,1 --together -o '{from}.svg'");
    folder.refuses("recipe 9-1.svg", "recipe");
}

#[test]
fn leaps_together_share_a_grown_window() {
    let found = description("leaps --topology plane --from -3,-3 --from 9,9 --together");
    assert!(found.contains("−3,−3"), "{found}");
}

#[test]
fn a_window_of_a_given_size_does_not_grow_and_none_grows_without_end() {
    let folder = Folder::new();
    folder.refuses("reach --topology plane --board 8 --to -1,0", "-1,0 is off the 8x8 window");
    folder.refuses("reach --topology plane --to -9223372036854775808,9", "a window that holds");
}

#[test]
fn starts_that_grow_their_own_windows_are_named_in_the_captions() {
    let words = description("reach --topology plane --from=-5,0 --from=-7,0");
    for expected in ["From −5,0", "From −7,0", "Fewest moves to each square"] {
        assert!(words.contains(expected), "{words}");
    }
}

#[test]
fn together_is_not_called_idle_where_it_widens_the_window_of_the_data() {
    let ran = Folder::new().ok("reach --topology plane --from 0,0 --from 30,0 --together --format csv");
    assert_eq!(ran.err, "");
}
