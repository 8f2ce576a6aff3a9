//! The decay rate λ: the largest eigenvalue of Q on the start's class.

mod corridor;
mod lanczos;

use self::corridor::Corridor;
use crate::analysis::graph::distances::Distances;
use crate::analysis::{Cost, Progress, UNWATCHED};
use crate::chess::Case;
use crate::error::Result;

pub(crate) fn cost(case: &Case) -> Cost {
    Distances::cost(case).as_scratch() + lanczos::cost(case)
}

pub(crate) fn rate(case: &Case, progress: Progress<'_>) -> Result<f64> {
    let distances = Distances::new(case, UNWATCHED);
    if !is_corridor(&distances) {
        return lanczos::rate(case, distances, progress);
    }
    let corridor = Corridor::new(case);
    Ok(largest_eigenvalue(|number| {
        progress(corridor.operations());
        corridor.is_above_every_eigenvalue(number)
    }))
}

/// Returns whether the class is so long and thin that factoring its matrix is quicker than iterating.
///
/// Lanczos iteration may visit every square once for each layer. The work of factoring grows instead with the square of
/// a layer's size. The two methods round differently, so changing this rule changes the last digits of data.
fn is_corridor(distances: &Distances) -> bool {
    const MIN_LAYERS: usize = 500;
    const LAYERS_PER_SQUARED_SIZE: usize = 20;
    let layers = distances.depth() as usize + 1;
    layers >= MIN_LAYERS && distances.layers().into_iter().all(|size| size.pow(2) <= layers / LAYERS_PER_SQUARED_SIZE)
}

/// Finds the largest eigenvalue of a matrix by bisection. Like that of Q, it must lie between 0 and 1.
fn largest_eigenvalue(is_above_every_eigenvalue: impl Fn(f64) -> bool) -> f64 {
    let (mut low, mut high) = (0.0, 2.0);
    for _ in 0..64 {
        let middle = (low + high) / 2.0;
        if is_above_every_eigenvalue(middle) {
            high = middle;
        } else {
            low = middle;
        }
    }
    f64::min(low, 1.0)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::chess::{Board, Square, Topology};
    use crate::testing::{any_case, seeded};

    /// A path of n squares has the largest eigenvalue 2·cos(π/(n + 1)), and the wazir picks among four moves.
    #[test]
    fn a_serpentine_decays_as_a_straight_path_of_its_length_does() {
        let board = Board::new(201, 201, Topology::Bounded).unwrap();
        let is_wall = |square: &Square| square.y % 2 == 1 && square.x != if square.y % 4 == 1 { 200 } else { 0 };
        let whole = Case::new("wazir".parse().unwrap(), board, Square::new(70, 100)).unwrap();
        let case = whole.block(board.squares().filter(is_wall)).unwrap();
        assert!(is_corridor(&Distances::new(&case, UNWATCHED)));
        let expected = libm::cos(std::f64::consts::PI / (101.0 * 201.0 + 100.0 + 1.0)) / 2.0;
        assert!((rate(&case, UNWATCHED).unwrap() - expected).abs() < 1e-14);
    }

    proptest! {
        #![proptest_config(seeded(200))]

        #[test]
        fn the_two_methods_agree(case in any_case(5, 9)) {
            let iterated = lanczos::rate(&case, Distances::new(&case, UNWATCHED), UNWATCHED).unwrap();
            let corridor = Corridor::new(&case);
            let factored = largest_eigenvalue(|number| corridor.is_above_every_eigenvalue(number));
            prop_assert!((iterated - factored).abs() < 1e-10, "{iterated} and {factored}");
        }
    }
}
