//! Seeded random cases for the unit tests.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::chess::{Board, Case, Topology};

pub(crate) fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig { cases, rng_seed: RngSeed::Fixed(1994), failure_persistence: None, ..ProptestConfig::default() }
}

/// Generates plain and compound knights on every finite topology. Half of the boards are square, and a third have
/// blocks.
pub(crate) fn any_case(longest_leap: u32, longest_side: u32) -> impl Strategy<Value = Case> {
    let parts = prop::collection::vec((1..=longest_leap, 0..=longest_leap), 1..=2);
    let topology = prop::sample::select(&[Topology::Bounded, Topology::Modular, Topology::Cylinder][..]);
    let sides = (1..=longest_side, 1..=longest_side, any::<bool>());
    let blocks = prop_oneof![2 => Just(Vec::new()), 1 => prop::collection::vec(any::<usize>(), 1..12)];
    (parts, sides, topology, any::<usize>(), blocks).prop_map(
        |(parts, (width, height, is_square), topology, start, blocks)| {
            let knight: Vec<String> = parts.iter().map(|(a, b)| format!("{a},{b}")).collect();
            let board = Board::new(width, if is_square { width } else { height }, topology).unwrap();
            let start = board.square(start % board.area());
            let blocks =
                blocks.into_iter().map(|index| board.square(index % board.area())).filter(|&square| square != start);
            Case::new(knight.join("+").parse().unwrap(), board, start).unwrap().block(blocks).unwrap()
        },
    )
}
