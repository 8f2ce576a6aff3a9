//! Published answers, which `tests/data/answers.json` credits, and the worked examples of the showcase.

use std::collections::BTreeSet;

use leapers::Format;
use num_bigint::BigInt;
use num_rational::BigRational;
use serde_json::{Value, json};

use crate::support::{Folder, answers, assert_close, case, cases, fraction, project, read, text};

fn walks(chance: &Value, steps: usize) -> String {
    (fraction(chance) * BigInt::from(8).pow(steps as u32)).to_string()
}

#[test]
fn hamalainens_survival_and_expected_steps() {
    let start = |row: &Value| format!("--from {},{}", row["start"][0], row["start"][1]);
    for row in read::<Vec<Value>>(&answers("hamalainen")["survival"]) {
        let found = case(&format!("survival {} --steps {}", start(&row), row["n"]));
        assert_eq!(found["survival"][read::<usize>(&row["n"])], row["p"]);
    }
    for row in read::<Vec<Value>>(&answers("hamalainen")["expected_exit"]) {
        assert_close(&case(&format!("survival {}", start(&row)))["expected_steps"], read(&row["steps"]), 1e-12);
    }
}

#[test]
fn counts_of_walks_from_the_corner_and_back_to_it() {
    let exact = &case("survival --steps 22 --exact")["exact"];
    for (steps, count) in read::<Vec<String>>(&answers("A025599")).iter().enumerate() {
        assert_eq!(&walks(&exact[steps], steps), count);
    }
    for (steps, count) in read::<Vec<String>>(&answers("A025600")).iter().enumerate() {
        assert_eq!(
            &walks(&case(&format!("map --show occupancy --exact --steps {steps}"))["exact"][0][0], steps),
            count
        );
        assert_eq!(&walks(&case(&format!("matrix --part Q --exact --power {steps}"))["exact"][0][0], steps), count);
    }
}

#[test]
fn exact_expected_steps_on_boards_up_to_19() {
    let found = cases("survival --board 1..19 --exact --steps 0");
    let published = read::<Vec<String>>(&answers("A376736")).into_iter().zip(read::<Vec<String>>(&answers("A376737")));
    assert_eq!(found.len(), published.len());
    for (found, (above, below)) in found.iter().zip(published) {
        assert_eq!(fraction(&found["expected_steps_exact"]), format!("{above}/{below}").parse().unwrap());
    }
}

#[test]
fn layers_of_the_plane_and_distances_in_the_quadrant() {
    let (layers, published) =
        (read::<Vec<u64>>(&case("reach --board 181 --from center")["layers"]), read::<Vec<u64>>(&answers("A018842")));
    assert_eq!(layers[..published.len()], published);
    let (distance, published) = (&case("reach --board 40")["distance"], read::<Vec<Value>>(&answers("A049604")));
    let diagonals = (0..).flat_map(|sum: usize| (0..=sum).map(move |x| distance[sum - x][x].clone()));
    assert_eq!(diagonals.take(published.len()).collect::<Vec<_>>(), published);
}

#[test]
fn small_board_survival_return_times_and_least_connected_boards() {
    assert_eq!(case("survival --board 3 --steps 2")["survival"][2], answers("leetcode_688"));
    let exact = &case("map --show return --exact")["exact"];
    assert_eq!(
        [&exact[0][0], &exact[3][3]],
        [&answers("return_time")["a1"].to_string(), &answers("return_time")["d4"].to_string()]
    );
    for (name, side) in answers("connected_from").as_object().unwrap() {
        assert_eq!(&case(&format!("explain {name} --board 2"))["cures"]["bounded"]["side"], side);
        let boards = cases(&format!("atlas {name} --board 2..9"));
        assert_eq!(&boards.iter().find(|board| board["connected"] == true).unwrap()["width"], side);
    }
}

#[test]
fn reached_counts_and_depths_of_the_examples() {
    let bounded = [
        ("2,1@8", 64, 6),
        ("4,2@25", 169, 9),
        ("9,6@25", 81, 6),
        ("camel", 32, 5),
        ("5,2@8", 60, 13),
        ("17,8@25", 152, 76),
    ];
    let modular =
        [("4,2@7 --topology torus", 49, 3), ("3,1@7 --topology torus", 49, 3), ("5,2@7 --topology torus", 49, 6)];
    for (choice, reached, depth) in bounded.into_iter().chain(modular) {
        let found = case(&format!("reach {choice}"));
        assert_eq!(
            (&found["reached"], read::<Vec<u64>>(&found["layers"]).len() - 1),
            (&json!(reached), depth),
            "{choice}"
        );
    }
    assert_eq!(case("reach 19,12@32")["reached"], 636);
    assert_eq!(cases("reach 1..4,1..4").len(), 10);
    assert_eq!(
        cases("clock 12 11 --stride 3 --start 1").iter().map(|dial| dial["reached"].clone()).collect::<Vec<_>>(),
        [4, 11]
    );
    assert_eq!(case("clock 12 --stride 3 --start 1")["hours"], json!([1, 4, 7, 10]));
}

#[test]
fn the_congruence_and_parity_walks_keep_to_their_squares() {
    let walk: BTreeSet<[i64; 2]> = read(&case("roam 9,6 --board 25 --from 4,5 --steps 5000")["walk"]);
    assert_eq!(walk.len(), 64);
    assert!(walk.iter().all(|[x, y]| (x % 3, y % 3) == (1, 2)));
    assert!(read::<Vec<[i64; 2]>>(&case("roam camel")["walk"]).iter().all(|[x, y]| (x + y) % 2 == 0));
}

#[test]
fn the_rim_chain_has_81_classes_in_5_components() {
    for (outside, counts) in [("rim", [144, 592, 81, 5]), ("landings", [140, 588, 77, 1])] {
        let found = case(&format!("classes --outside {outside}"));
        assert_eq!(
            json!([found["states"], found["arcs"], found["classes"].as_array().unwrap().len(), found["components"]]),
            json!(counts)
        );
    }
}

#[test]
fn lifetimes_visits_and_moves_on_the_chessboard() {
    let lifetime = &case("map --show lifetime --exact")["exact"];
    assert_eq!([&lifetime[0][0], &lifetime[3][3]], ["101338/51901", "843560/155703"]);
    let visits = read::<Vec<Vec<Value>>>(&case("map --show visits --from 3,3 --exact")["exact"]).concat();
    assert_eq!(visits.iter().map(fraction).sum::<BigRational>().to_string(), "843560/155703");
    let moves = read::<Vec<Vec<u64>>>(&case("map --show moves")["values"]).concat();
    assert_eq!([2, 3, 4, 6, 8].map(|count| moves.iter().filter(|&&own| own == count).count()), [4, 8, 20, 16, 16]);
}

#[test]
fn the_folded_matrix_keeps_its_factors_of_two() {
    let folded = case("matrix --orbits --exact");
    assert_eq!(folded["rows"], json!(["0,0", "1,0", "2,0", "3,0", "1,1", "2,1", "3,1", "2,2", "3,2", "3,3", "off"]));
    assert_eq!(folded["exact"][0], json!(["0", "0", "0", "0", "0", "1/4", "0", "0", "0", "0", "3/4"]));
    assert_eq!(case("matrix --orbits --exact --power 2")["exact"][0][10], "13/16");
    assert_close(&case("survival")["decay_rate"], 0.7513325729, 1e-10);
}

#[test]
fn the_formula_from_the_corner() {
    let found = case("survival --formula");
    assert_eq!(found["recurrence"], json!(["3", "27", "-29", "-162", "42", "276", "16", "-96"]));
    assert!(text("survival --formula", Format::Text).contains("S(n) ≈ 0.303236·0.75133257ⁿ\n"));
    assert!(text("survival --formula", Format::Tex).contains(r"c(n) &= 3c(n-1) + 27c(n-2) - 29c(n-3)"));
    let amplitude = &case("survival --board 5 --formula")["amplitude"];
    assert_close(&amplitude[0], 0.580094, 1e-6);
    assert_close(&amplitude[1], 0.574538, 1e-6);
    assert!(text("survival --board 5 --formula", Format::Text).contains("·(−0."));
}

#[test]
fn a_long_curve_underflows_only_in_its_chances() {
    let found = case("survival --from 3,3 --steps 3000 --exact");
    assert_close(&found["log10"][3000], -372.328385118868, 1e-14);
    assert_eq!(found["survival"][3000], 0.0);
    assert!(fraction(&found["exact"][3000]) > BigRational::default());
}

#[test]
fn the_knight_misses_squares_of_thin_boards() {
    let boards = cases("atlas 2,1 --board 3 --board 1..2x2..30");
    assert_eq!(boards.len(), 59);
    assert!(boards.iter().all(|board| board["connected"] == false));
}

#[test]
fn the_showcase_has_every_example_and_is_light_and_repeatable() {
    let (folder, manifest) = (Folder::new(), project("templates/showcase.toml").display().to_string());
    for output in ["one --jobs 1", "two"] {
        folder.ok(&format!("build {} -o {output}", shlex::try_quote(&manifest).unwrap()));
    }
    let files = folder.tree("one");
    assert!(files == folder.tree("two"));
    let examples = "roam knight common-factor congruence camel table parity cramped clocks modular modular-roam chain-rim \
                    chain-landings survival lifetime visits moves orbits formula atlas mosaic trapped armies";
    for example in examples.split(' ') {
        assert!(
            files.keys().any(|name| name.strip_prefix(example).is_some_and(|rest| rest.starts_with(['.', '-']))),
            "{example}"
        );
    }
    assert!(files.values().map(Vec::len).sum::<usize>() < 8_000_000);
    assert!(files["roam.gif"].len() < 250_000);
    assert!(text("reach 1..6,1..6 --board 25", Format::Svg).len() < 500_000);
}
