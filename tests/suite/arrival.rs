//! `map --show arrival`: its numbers against the definition, and its words.

use num_rational::BigRational;
use num_traits::ToPrimitive;
use proptest::prelude::*;

use crate::naive::{Model, Square, any_shaped_model};
use crate::support::{Folder, assert_close, case, description, fraction, seeded};

/// Solves for the mean steps from every square to `goal` by Gauss–Jordan elimination, and returns those from the start.
fn naive_arrival(model: &Model, goal: Square) -> f64 {
    let squares: Vec<Square> = model.distances().into_keys().collect();
    let index = |square: Square| squares.binary_search(&square).unwrap();
    let size = squares.len();
    let mut rows = vec![vec![0.0; size + 1]; size];
    for (&square, row) in squares.iter().zip(&mut rows) {
        row[index(square)] = 1.0;
        if square != goal {
            let legal = model.legal(square);
            legal.iter().for_each(|&to| row[index(to)] -= 1.0 / legal.len() as f64);
            row[size] = 1.0;
        }
    }
    for pivot in 0..size {
        let unit: Vec<f64> = rows[pivot].iter().map(|entry| entry / rows[pivot][pivot]).collect();
        for row in &mut rows {
            let factor = row[pivot];
            row.iter_mut().zip(&unit).for_each(|(entry, unit)| *entry -= factor * unit);
        }
        rows[pivot] = unit;
    }
    rows[index(model.start)][size]
}

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn floats_and_fractions_follow_the_definition(model in any_shaped_model(7, 6)) {
        let line = format!("map {} --show arrival", model.arguments());
        let (floats, exact, reached) = (case(&line), case(&format!("{line} --exact")), model.distances());
        for square @ (x, y) in model.squares().into_iter().chain(model.blocked.clone()) {
            let [float, exact] = [&floats["values"], &exact["exact"]].map(|grid| &grid[y as usize][x as usize]);
            let expected = reached.contains_key(&square).then(|| naive_arrival(&model, square));
            for found in [float.as_f64(), exact.as_str().and_then(|_| fraction(exact).to_f64())] {
                prop_assert_eq!(found.is_some(), expected.is_some());
                let (found, expected) = (found.unwrap_or(0.0), expected.unwrap_or(0.0));
                prop_assert!((found - expected).abs() <= 1e-9 * expected, "{square:?}: {found} is not {expected}");
            }
        }
    }
}

#[test]
fn the_knight_needs_212_and_three_quarter_steps_from_a1_to_h8() {
    assert_close(&case("map --show arrival")["values"][7][7], 212.75, 3e-5);
}

#[test]
fn along_a_line_the_steps_are_the_square_of_the_distance() {
    let found = case("map wazir --board 3001x1 --show arrival");
    for x in [1, 50, 3000] {
        assert_close(&found["values"][0][x], (x * x) as f64, 1e-9);
    }
}

#[test]
fn round_a_cycle_the_steps_are_the_product_of_the_two_distances() {
    let found = case("map --board 3 --show arrival --exact");
    assert_eq!(fraction(&found["exact"][1][2]), BigRational::from_integer(7.into()));
}

#[test]
fn the_way_there_is_the_way_back_of_the_other_square() {
    for board in ["--board 30x21 --block 9,4:11,15", "--board 30x21 --topology cylinder"] {
        let back = case(&format!("map {board} --from 20,13 --show hitting"))["values"][1][2].as_f64().unwrap();
        assert_close(&case(&format!("map {board} --from 2,1 --show arrival"))["values"][13][20], back, 1e-8);
    }
}

#[test]
fn mirror_images_have_the_same_digits() {
    let values = &case("map --board 13 --show arrival")["values"];
    for (x, y) in (0..13).flat_map(|x| (0..x).map(move |y| (x, y))) {
        assert_eq!(values[y][x], values[x][y]);
    }
}

#[test]
fn the_number_of_threads_changes_no_byte() {
    let folder = Folder::new();
    for board in ["20", "60x8 --topology cylinder"] {
        let json = |jobs: u8| folder.ok(&format!("map --show arrival --board {board} --format json --jobs {jobs}")).out;
        assert_eq!(json(1), json(3));
    }
}

#[test]
fn a_board_over_the_limit_is_refused() {
    Folder::new().refuses("map --show arrival --board 257 -o a.png", "the limit is 65,536");
}

#[test]
fn the_title_is_the_most_telling_fact() {
    for (options, title) in [
        ("", "The knight averages 135 steps to get next door, but only 109 to reach far-off g7"),
        // The knight's graph on 3×3 is a cycle of eight, and the wazir's on 10×1 a line.
        ("--board 3", "The knight can reach 2,2 in four moves, but at random it averages 16 steps"),
        ("wazir --board 10x1", "The wazir can reach 9,0 in nine moves, but at random it averages 81 steps"),
        ("wazir --board 2x1", "The wazir averages 1 step to reach 1,0"),
        ("--board 3 --from 1,1", "With no move from 1,1, the knight stays there"),
    ] {
        let said = description(&format!("map --show arrival {options}"));
        assert!(said.starts_with(title), "{said}");
    }
}
