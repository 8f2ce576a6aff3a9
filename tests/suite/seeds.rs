//! The cases of one command have random numbers of their own.

use serde_json::Value;

use crate::support::{Folder, case, cases, read};

#[test]
fn two_walks_meet_as_late_as_independent_ones_do() {
    const SEEDS: usize = 300;
    let first_meeting = |seed: usize| {
        let walks = cases(&format!("roam --from a1 --from h8 --steps 600 --seed {seed}"));
        (0..).find(|&step| walks[0]["walk"][step] == walks[1]["walk"][step]).unwrap()
    };
    let mean = (1..=SEEDS).map(first_meeting).sum::<usize>() as f64 / SEEDS as f64;
    // The chain of the pair gives 36.5, and walks with the same choices take 19. The standard error is under 2.
    assert!((30.0..42.0).contains(&mean), "{mean}");
}

#[test]
fn starts_that_are_alike_by_symmetry_get_different_samples() {
    let samples = cases("survival --from d4 --from e5 --simulate 500");
    assert_ne!(samples[0]["simulated"], samples[1]["simulated"]);
}

#[test]
fn the_first_start_of_each_knight_and_board_has_the_seeds_own_numbers() {
    for (command, key) in [("roam", "walk"), ("survival --simulate 50", "simulated")] {
        let all = cases(&format!("{command} knight camel --board 8 --board 9 --from c3 --from d4 --seed 5"));
        let alone = ["knight --board 8", "knight --board 9", "camel --board 8", "camel --board 9"];
        for (together, alone) in all.iter().step_by(2).zip(alone) {
            assert_eq!(together[key], case(&format!("{command} {alone} --from c3 --seed 5"))[key]);
        }
    }
}

#[test]
fn each_case_may_be_given_a_seed() {
    let walks = cases("roam --from a1 --from h8 --seed 3 --seed 4");
    assert_eq!(walks[1]["walk"], case("roam --from h8 --seed 4")["walk"]);
    let ran = Folder::new().run("roam --seed 3 --seed 4");
    assert!(ran.err.contains("2 seeds for 1 case"), "{}", ran.err);
}

#[test]
fn a_gallerys_cards_have_the_walks_of_the_same_command_even_in_shards() {
    let folder = Folder::new();
    for shard in 1..=2 {
        folder.ok(&format!("gallery --board 8 --from a1 --from h8 --figures roam.json -o site --shard {shard}/2"));
    }
    let card: Value = serde_json::from_slice(&folder.read("site/2-1_8x8_bounded_7-7/roam.json")).unwrap();
    assert_eq!(read::<Vec<Value>>(&card["cases"]), cases("roam --from a1 --from h8")[1..]);
}
