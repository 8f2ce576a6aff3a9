//! The Markov chain on random cases: exact against the definitions, and floats against exact.

use std::collections::BTreeMap;

use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::{One, ToPrimitive, Zero};
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::naive::{Model, Square, any_model, any_shaped_model};
use crate::support::{assert_close, case, fraction, read, seeded};

fn ratio(above: usize, below: usize) -> BigRational {
    BigRational::new(above.into(), below.into())
}

fn rows(value: &Value) -> Vec<Vec<Value>> {
    read(value)
}

fn sum(row: &[Value]) -> BigRational {
    row.iter().map(fraction).sum()
}

/// Returns the exact result, after asserting that the floats of a run without `--exact` agree with it.
fn checked(line: &str) -> Value {
    let (floats, exact) = (rows(&case(line)["values"]).concat(), case(&format!("{line} --exact")));
    let largest = floats.iter().filter_map(Value::as_f64).fold(0.0, f64::max);
    for (float, exact) in floats.iter().zip(rows(&exact["exact"]).concat()) {
        assert_eq!(float.is_null(), exact.is_null(), "{line}");
        if let Some(float) = float.as_f64() {
            assert!(float >= 0.0, "{line}: {float} is not {exact}");
            assert!(
                (float - fraction(&exact).to_f64().unwrap()).abs() <= 1e-10 * largest,
                "{line}: {float} is not {exact}"
            );
        }
    }
    exact
}

fn map(model: &Model, field: &str) -> impl Fn(Square) -> Option<BigRational> + use<> {
    let found = checked(&format!("map {} --show {field}", model.arguments()));
    let (left, bottom) = read::<Option<Square>>(&found["offset"]).unwrap_or_default();
    move |(x, y)| {
        Some(&found["exact"][(y - bottom) as usize][(x - left) as usize]).filter(|value| !value.is_null()).map(fraction)
    }
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn curves_and_occupancy_follow_the_walk(model in any_shaped_model(9, 8)) {
        let (expected, found) = (model.occupancies(7), case(&format!("survival {} --steps 7 --exact", model.arguments())));
        for (step, spread) in expected.iter().enumerate() {
            prop_assert_eq!(fraction(&found["exact"][step]), spread.values().sum::<BigRational>());
        }
        let occupancy = map(&model, "occupancy --steps 7");
        prop_assert!(model.squares().into_iter().all(|square| occupancy(square) == Some(expected[7].get(&square).cloned().unwrap_or_default())));
        prop_assert!(model.blocked.iter().all(|&square| occupancy(square).is_none()));
        prop_assert_eq!(map(&model, "survival --steps 7")(model.start), Some(fraction(&found["exact"][7])));
    }

    #[test]
    fn the_legal_walks_occupancy_follows_its_moves(model in any_shaped_model(9, 7)) {
        let mut expected = BTreeMap::from([(model.start, BigRational::one())]);
        for _ in 0..6 {
            for (from, chance) in std::mem::take(&mut expected) {
                let choices = Some(model.legal(from)).filter(|legal| !legal.is_empty()).unwrap_or(vec![from]);
                choices.iter().for_each(|&to| *expected.entry(to).or_default() += &chance * ratio(1, choices.len()));
            }
        }
        let occupancy = map(&model, "occupancy --steps 6 --legal");
        prop_assert!(model.squares().into_iter().all(|square| occupancy(square) == Some(expected.get(&square).cloned().unwrap_or_default())));
    }

    #[test]
    fn long_float_curves_equal_exact_ones(model in prop_oneof![any_model(9, 16), any_shaped_model(5, 8)]) {
        let found = case(&format!("survival {} --steps 1100 --exact", model.arguments()));
        for step in [1, 200, 1099, 1100] {
            let exact = fraction(&found["exact"][step]);
            if exact.is_zero() {
                prop_assert_eq!(json!([found["survival"][step], found["log10"][step]]), json!([0.0, null]));
                continue;
            }
            let doublings = exact.denom().bits() - exact.numer().bits();
            let log10 = (&exact * (BigInt::one() << doublings)).to_f64().unwrap().log10() - doublings as f64 * 2f64.log10();
            prop_assert!((read::<f64>(&found["log10"][step]) - log10).abs() < 1e-12 * log10.abs().max(1.0));
            if log10 > -300.0 {
                assert_close(&found["survival"][step], exact.to_f64().unwrap(), 1e-12);
            }
        }
    }

    #[test]
    fn the_falling_walk_satisfies_its_equations(model in prop_oneof![any_model(6, 7), any_shaped_model(4, 5)].prop_filter("must fall", |model| model.squares().into_iter().all(|square| model.falls_from(square)))) {
        let (lifetime, visits, exits, share) = (map(&model, "lifetime"), map(&model, "visits"), map(&model, "exits"), ratio(1, model.moves().len()));
        let mut ends = std::collections::BTreeMap::<Square, BigRational>::new();
        for square in model.squares() {
            let around = |field: &dyn Fn(Square) -> Option<BigRational>| model.legal(square).into_iter().filter_map(field).sum::<BigRational>() * &share;
            prop_assert_eq!(lifetime(square), Some(around(&lifetime) + BigInt::one()));
            prop_assert_eq!(visits(square), Some(around(&visits) + BigInt::from(square == model.start)));
            prop_assert_eq!(exits(square), None);
            model.landings(square).into_iter().filter(|&to| !model.holds(to)).for_each(|to| *ends.entry(to).or_default() += visits(square).unwrap() * &share);
        }
        prop_assert!(ends.iter().all(|(&square, chance)| exits(square).as_ref() == Some(chance)));
        prop_assert!(ends.values().sum::<BigRational>().is_one());
        assert_close(&case(&format!("survival {}", model.arguments()))["expected_steps"], lifetime(model.start).unwrap().to_f64().unwrap(), 1e-11);

        for orbits in ["", "--orbits"] {
            let matrix = |part: &str| checked(&format!("matrix {} --outside landings {orbits} --part {part}", model.arguments()));
            prop_assert!(["P --power 5", "B"].iter().all(|part| rows(&matrix(part)["exact"]).iter().all(|row| sum(row).is_one())));
            let fundamental = matrix("F");
            for (name, row) in read::<Vec<String>>(&fundamental["rows"]).iter().zip(rows(&fundamental["exact"])) {
                prop_assert_eq!(Some(sum(&row)), lifetime(read(&serde_json::from_str(&format!("[{name}]")).unwrap())));
            }
            let (stays, falls) = (rows(&matrix("Q")["exact"]), rows(&matrix("R")["exact"]));
            prop_assert!(stays.iter().zip(&falls).all(|(stays, falls)| (sum(stays) + sum(falls)).is_one()));
        }
    }

    #[test]
    fn on_a_torus_only_the_walks_that_can_meet_a_block_end(model in any_shaped_model(4, 6)) {
        let model = Model { topology: "modular", ..model };
        let (lifetime, visits, exits, share) = (map(&model, "lifetime"), map(&model, "visits"), map(&model, "exits"), ratio(1, model.moves().len()));
        let (ends, reached) = (model.falls_from(model.start), model.distances());
        for square in model.squares() {
            let after_one_step = model.legal(square).into_iter().filter_map(&lifetime).sum::<BigRational>() * &share + BigInt::one();
            prop_assert_eq!(lifetime(square), model.falls_from(square).then_some(after_one_step));
            prop_assert_eq!(visits(square).is_some(), ends || !reached.contains_key(&square));
        }
        prop_assert_eq!(model.blocked.iter().map(|&square| exits(square).unwrap()).sum::<BigRational>(), ratio(ends.into(), 1));
        let exact = case(&format!("survival {} --exact", model.arguments()))["expected_steps_exact"].take();
        prop_assert_eq!(ends.then(|| fraction(&exact)), lifetime(model.start));
    }

    #[test]
    fn the_legal_walk_satisfies_its_equations(model in any_shaped_model(9, 7)) {
        let (stationary, returns, hitting, reached) = (map(&model, "stationary"), map(&model, "return"), map(&model, "hitting"), model.distances());
        prop_assert!(model.squares().into_iter().filter_map(&stationary).sum::<BigRational>().is_one());
        for square in model.squares() {
            let legal = model.legal(square);
            if !reached.contains_key(&square) {
                prop_assert_eq!((stationary(square), hitting(square), returns(square).is_some()), (Some(Zero::zero()), None, true));
                continue;
            }
            let after_one_step = legal.iter().filter_map(|&to| hitting(to)).sum::<BigRational>() * ratio(1, legal.len().max(1)) + BigInt::one();
            prop_assert_eq!(if square == model.start { returns(square) } else { hitting(square) }, Some(after_one_step));
            prop_assert_eq!(returns(square), stationary(square).map(|share| share.recip()));
        }
        prop_assert_eq!(hitting(model.start), Some(Zero::zero()));
    }

    #[test]
    fn the_formula_predicts_far_terms(model in prop_oneof![any_model(7, 9), any_shaped_model(4, 5)]) {
        let found = case(&format!("survival {} --steps 300 --exact --formula", model.arguments()));
        let count = |step: usize| (fraction(&found["exact"][step]) * BigInt::from(model.moves().len()).pow(step as u32)).to_integer();
        let (counts, recurrence): (Vec<BigInt>, Vec<BigInt>) = ((0..=300).map(count).collect(), read::<Vec<String>>(&found["recurrence"]).iter().map(|r| r.parse().unwrap()).collect());
        for step in recurrence.len()..=300 {
            prop_assert_eq!(&recurrence.iter().zip(counts[..step].iter().rev()).map(|(r, c)| r * c).sum::<BigInt>(), &counts[step]);
        }
        // No shorter recurrence exists exactly when the Hankel matrix of this order is regular.
        let order = recurrence.len();
        let mut hankel: Vec<Vec<BigRational>> = (0..order).map(|row| counts[row..row + order].iter().cloned().map(Into::into).collect()).collect();
        for column in 0..order {
            let pivot = hankel.swap_remove(hankel.iter().position(|row| !row[column].is_zero()).expect("the recurrence is not the least"));
            for row in &mut hankel {
                let times = &row[column] / &pivot[column];
                row.iter_mut().zip(&pivot).for_each(|(own, pivot)| *own -= pivot * &times);
            }
        }
        let (rate, far) = (read::<f64>(&found["decay_rate"]), case(&format!("survival {} --steps 20001", model.arguments())));
        prop_assert_eq!(found["amplitude"].is_null(), rate == 0.0);
        for step in [20_000, 20_001].into_iter().filter(|_| rate > 0.0) {
            assert_close(&found["amplitude"][step % 2], 10f64.powf(read::<f64>(&far["log10"][step]) - step as f64 * rate.log10()), 1e-7);
        }
    }

    #[test]
    fn simulation_is_within_five_standard_errors(model in any_shaped_model(7, 9), seed: u64) {
        let found = case(&format!("survival {} --steps 600 --simulate 20000 --seed {seed}", model.arguments()));
        let (chances, simulated): (Vec<f64>, Vec<f64>) = (read(&found["survival"]), read(&found["simulated"]));
        for (step, (chance, share)) in chances.iter().zip(simulated).enumerate().take(13) {
            prop_assert!((chance - share).abs() <= 5.0 * (chance * (1.0 - chance) / 2e4).sqrt() + 1e-4);
            assert_close(&found["simulated_error"][step], (share * (1.0 - share) / 2e4).sqrt(), 1e-12);
        }
        prop_assert_eq!(found["simulated_steps"].is_null(), !model.falls_from(model.start));
        if let (Some(mean), Some(simulated)) = (found["expected_steps"].as_f64(), found["simulated_steps"].as_f64()) {
            let variance = chances.iter().enumerate().map(|(step, chance)| (2 * step + 1) as f64 * chance).sum::<f64>() - mean * mean;
            prop_assert!((mean - simulated).abs() <= 5.0 * (variance.max(0.0) / 2e4).sqrt() + 1e-9);
        }
    }
}

#[test]
fn threads_and_formats_do_not_change_a_simulation() {
    let line = "survival --from d4 --steps 9 --simulate 300000";
    assert_eq!(case(&format!("{line} --jobs 1")), case(&format!("{line} --jobs 2")));
    let csv = crate::support::text(line, leapers::Format::Csv);
    assert!(csv.starts_with("knight,board,topology,from,step,survival,simulated,simulated_error\n\"2,1\",8x8,bounded,\"3,3\",0,1.0,1.0,0.0\n"));
    assert_eq!(csv.lines().last().unwrap().rsplit(',').nth(1).unwrap(), case(line)["simulated"][9].to_string());
}

#[test]
fn large_solves_match_the_wazirs_closed_forms() {
    // Half of its moves change rank, so on a cylinder it is a slowed gambler's ruin.
    assert_close(
        &case("survival wazir --board 5x3001 --topology cylinder --from 0,999")["expected_steps"],
        2.0 * 1000.0 * 2002.0,
        1e-9,
    );
    let cosine = |side: f64| (std::f64::consts::PI / (side + 1.0)).cos();
    assert_close(&case("survival wazir --board 301x200")["decay_rate"], (cosine(301.0) + cosine(200.0)) / 2.0, 1e-11);
    assert_close(&case("map wazir --board 5001x1 --show hitting")["values"][0][5000], 25e6, 1e-8);
}

/// Sums each square's chances over the steps. Only positive numbers are added, so the rarest visits are accurate too.
fn summed_visits(model: &Model, steps: usize) -> BTreeMap<(i64, i64), f64> {
    let mut visits = BTreeMap::new();
    let mut chances = BTreeMap::from([(model.start, 1.0)]);
    for _ in 0..steps {
        for (square, chance) in std::mem::take(&mut chances) {
            *visits.entry(square).or_default() += chance;
            let landings = model.landings(square);
            for &to in landings.iter().filter(|&&to| model.holds(to)) {
                *chances.entry(to).or_default() += chance / landings.len() as f64;
            }
        }
    }
    visits
}

#[test]
fn the_rarest_visits_are_true_values() {
    for (leap, width, height, topology) in
        [((2, 1), 3, 100, "bounded"), ((3, 1), 150, 4, "cylinder"), ((1, 0), 1, 300, "bounded")]
    {
        let model = Model { parts: vec![leap], width, height, topology, start: (0, 0), blocked: [].into() };
        let expected = summed_visits(&model, 900);
        assert!(expected.values().any(|&count| count < 1e-15));
        let map = case(&format!("map {} --show visits", model.arguments()));
        let matrix = case(&format!("matrix {} --part F", model.arguments()));
        for (state, (x, y)) in model.squares().into_iter().enumerate() {
            let count = expected.get(&(x, y)).copied().unwrap_or(0.0);
            assert_close(&map["values"][y as usize][x as usize], count, 1e-8);
            assert_close(&matrix["values"][0][state], count, 1e-8);
        }
    }
}

#[test]
fn visits_below_the_least_float_are_0() {
    // Along one file the wazir's visits are 4·r^(y+1), where r is the lesser root of r² − 4r + 1.
    let visits = case("map wazir --board 1x700 --show visits");
    for y in 0..700 {
        let count = 4.0 * (2.0 - 3f64.sqrt()).powi(y + 1);
        assert_close(&visits["values"][y as usize][0], if count < f64::MIN_POSITIVE { 0.0 } else { count }, 1e-8);
    }
}

#[test]
fn cheap_requests_on_large_boards_are_admitted() {
    // Half of the wazir's moves change rank, so across a cylinder it is a slowed gambler's ruin.
    let exact = case("map wazir --board 200x40 --topology cylinder --show lifetime --exact");
    assert_eq!(exact["exact"][9][150], (2 * 10 * 31).to_string());
    let survival = case("survival wazir --board 200x40 --topology cylinder --from 0,9 --exact --formula");
    assert_eq!(survival["expected_steps_exact"], (2 * 10 * 31).to_string());
    // Far from its ends, so is a long strip.
    assert_close(&case("map wazir --show lifetime --board 3x100000")["values"][50_000][1], 8.0, 1e-9);

    let size = |line: &str| {
        let matrix = case(&format!("matrix {line}"));
        ["rows", "columns"].map(|side| matrix[side].as_array().unwrap().len())
    };
    assert_eq!(size("30,1 --part Q --outside rim"), [64, 64]);
    assert_eq!(size("1e7,1 --part F --outside rim"), [64, 64]);
    assert_eq!(size("30,1 --part B --outside rim"), [64, 68 * 68 - 64]);
    let long_leaps = "9,0+18,7 --board 97x51 --topology cylinder --outside rim --orbits --exact";
    assert_eq!(size(&format!("{long_leaps} --part F")), [26, 26]);
    assert_eq!(size(&format!("{long_leaps} --part P")), [26 + 18, 26 + 18]);
}

#[test]
fn a_stuck_knight_and_a_walk_that_never_falls() {
    let keys = |found: Value| {
        json!([
            found["expected_steps"],
            found["expected_steps_exact"],
            found["decay_rate"],
            found["recurrence"],
            found["amplitude"],
            found["log10"]
        ])
    };
    assert_eq!(
        keys(case("survival 9,9 --steps 1 --formula --exact")),
        json!([1.0, "1", 0.0, ["0"], null, [0.0, null]])
    );
    assert_eq!(
        keys(case("survival --topology modular --steps 1 --formula --exact")),
        json!([null, null, 1.0, ["8"], [1.0, 1.0], [0.0, 0.0]])
    );
    assert_eq!(case("map 2,0 --board 2x1 --topology modular --show visits")["values"], json!([[null, 0.0]]));
    assert_eq!(case("map 2,0 --board 2x1 --topology modular --show lifetime")["values"], json!([[null, null]]));
    assert_eq!(case("map 2,0 --board 2x1 --topology modular --show moves")["values"], json!([[4, 4]]));
}
