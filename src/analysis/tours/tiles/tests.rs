use std::collections::HashSet;

use proptest::prelude::*;

use super::*;
use crate::analysis::UNWATCHED;
use crate::analysis::tours::{TourOptions, Tours};
use crate::chess::{Board, Topology};
use crate::testing::seeded;

fn case(knight: &str, (width, height): (u32, u32), topology: Topology, start: Square) -> Case {
    Case::new(knight.parse().unwrap(), Board::new(width, height, topology).unwrap(), start).unwrap()
}

fn tiled(case: &Case, keeps_start: bool, seed: u64) -> Option<Tours> {
    Tours::of_tiles(&Tiling::new(case, keeps_start)?, case, TourOptions { seed, ..TourOptions::default() }, UNWATCHED)
}

/// Judges a leap by the knight's numbers alone.
fn is_leap(case: &Case, from: Square, to: Square) -> bool {
    let board = case.board();
    let span = |from: i64, to: i64, side: u32, wraps: bool| {
        let straight = from.abs_diff(to) as u32;
        if wraps { straight.min(side - straight) } else { straight }
    };
    let across = span(from.x, to.x, board.width(), board.wraps_x());
    let up = span(from.y, to.y, board.height(), board.wraps_y());
    case.knight().parts().contains(&(across.max(up), across.min(up)))
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn tiles_give_true_tours_and_the_verdicts_of_the_plain_search(
        knight in prop::sample::select(&["1,0", "2,1", "3,2", "4,1", "4,3", "king", "gnu"][..]),
        topology in prop::sample::select(&[Topology::Bounded, Topology::Bounded, Topology::Modular, Topology::Cylinder][..]),
        (width, height) in (100..140_u32, 100..140_u32),
        (x, y) in (0..90_i64, 0..90_i64),
        (keeps_start, seed) in any::<(bool, u64)>(),
    ) {
        let case = case(knight, (width, height), topology, Square::new(x, y));
        prop_assume!(Tiling::new(&case, keeps_start).is_some());
        let tours = tiled(&case, keeps_start, seed).unwrap();
        let plain = Tours::new(&case, TourOptions { keeps_start, ..TourOptions::default() }, UNWATCHED);
        prop_assert_eq!(tours.verdicts(), plain.verdicts());
        let reason = |tours: &Tours| tours.reason().map(|reason| (reason.explanation(), reason.squares.clone()));
        prop_assert_eq!(reason(&tours), reason(&plain));

        let squares: Vec<Square> = tours.squares().collect();
        prop_assert_eq!(squares.iter().copied().collect::<HashSet<_>>(), case.squares().collect::<HashSet<_>>());
        prop_assert!(squares.windows(2).all(|leap| is_leap(&case, leap[0], leap[1])));
        let is_closed = plain.reason().is_none();
        prop_assert_eq!(is_leap(&case, squares[squares.len() - 1], squares[0]), is_closed);
        if is_closed || keeps_start {
            prop_assert_eq!(squares[0], case.start());
        }
    }
}

#[test]
fn an_open_tour_may_start_on_any_square_of_the_larger_colour() {
    let size = (49, 37);
    for start in Board::new(size.0, size.1, Topology::Bounded).unwrap().squares().step_by(14) {
        let tours = tiled(&case("2,1", size, Topology::Bounded, start), true, 1).unwrap();
        assert_eq!(tours.squares().next(), Some(start));
    }
}

#[test]
fn a_long_leap_gets_wider_tiles_where_the_first_have_no_tour() {
    let case = case("7,6", (220, 220), Topology::Bounded, Square::new(0, 0));
    let squares: Vec<Square> = tiled(&case, false, 1).unwrap().squares().collect();
    assert_eq!(squares.iter().collect::<HashSet<_>>().len(), 220 * 220);
    assert!(squares.windows(2).all(|leap| is_leap(&case, leap[0], leap[1])));
}

#[test]
fn a_narrow_board_is_one_row_of_tiles() {
    for size in [(6, 200), (200, 5), (7, 201)] {
        assert!(tiled(&case("2,1", size, Topology::Bounded, Square::new(0, 0)), false, 1).is_some(), "{size:?}");
    }
}

#[test]
fn a_tour_by_tiles_crosses_the_joined_edges() {
    let tours = tiled(&case("2,1", (48, 48), Topology::Modular, Square::new(0, 0)), false, 1).unwrap();
    let squares: Vec<Square> = tours.squares().collect();
    assert!(squares.windows(2).any(|leap| leap[0].x.abs_diff(leap[1].x) > 2));
    assert!(squares.windows(2).any(|leap| leap[0].y.abs_diff(leap[1].y) > 2));
}

#[test]
fn the_check_refuses_a_closed_walk_that_repeats_squares() {
    let case = case("1,0", (2, 2), Topology::Bounded, Square::new(0, 0));
    let is_tour = |corners: [(i64, i64); 4]| {
        let squares = corners.map(|(x, y)| Square::new(x, y));
        let route = Route::through(case.board(), case.knight(), case.start(), squares).unwrap();
        Tiling::new(&case, true).unwrap().is_tour(&route)
    };
    assert!(is_tour([(1, 0), (1, 1), (0, 1), (0, 0)]));
    assert!(!is_tour([(1, 0), (1, 1), (1, 0), (0, 0)]));
}
