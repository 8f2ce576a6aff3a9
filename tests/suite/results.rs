//! The library's iterators, graphs and typed results, against the definitions and published answers.

use std::collections::{BTreeMap, BTreeSet};

use leapers::commands::*;
use leapers::petgraph::graph::DiGraph;
use leapers::results::{AnyResults, Cure, Obstacle};
use leapers::{Board, Case, Error, ErrorKind, Knight, Look, Outside, Square, Topology, Values, Verdict};
use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::ToPrimitive;
use proptest::prelude::*;
use serde_json::json;

use crate::naive::{self, Model, any_shaped_model};
use crate::support::{answers, read, seeded};

fn square((x, y): naive::Square) -> Square {
    Square::new(x, y)
}

fn pair(square: Square) -> naive::Square {
    (square.x, square.y)
}

fn case_of(model: &Model) -> Case {
    let parts: Vec<String> = model.parts.iter().map(|(a, b)| format!("{a},{b}")).collect();
    let board = Board::new(model.width as u32, model.height as u32, model.topology.parse().unwrap()).unwrap();
    let case = Case::new(parts.join("+").parse().unwrap(), board, square(model.start)).unwrap();
    case.block(model.blocked.iter().copied().map(square)).unwrap()
}

fn case(knight: &str, side: u32) -> Case {
    Case::new(knight.parse().unwrap(), Board::new(side, side, Topology::Bounded).unwrap(), Square::new(0, 0)).unwrap()
}

/// Returns the result of the only case.
fn only<K, T>(results: Result<Vec<(K, T)>, Error>) -> T {
    let mut results = results.unwrap();
    assert_eq!(results.len(), 1);
    results.remove(0).1
}

fn edges<N>(graph: &DiGraph<N, f64>) -> Vec<(usize, usize, f64)> {
    graph.raw_edges().iter().map(|edge| (edge.source().index(), edge.target().index(), edge.weight)).collect()
}

/// Returns the share of `items` that equal `wanted`.
fn share<T: PartialEq>(items: &[T], wanted: &T) -> f64 {
    items.iter().filter(|&item| item == wanted).count() as f64 / items.len() as f64
}

fn any_outside() -> impl Strategy<Value = &'static str> {
    prop::sample::select(&["none", "sink", "landings", "rim"][..])
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn moves_and_squares_follow_their_definitions(model in any_shaped_model(5, 6)) {
        let case = case_of(&model);
        prop_assert_eq!(case.knight().moves().len(), model.moves().len());
        prop_assert_eq!(case.knight().moves().collect::<BTreeSet<_>>(), model.moves());
        prop_assert!(case.squares().map(pair).eq(model.squares()));
        for from in case.board().squares() {
            let mut expected = if model.holds(pair(from)) { model.legal(pair(from)) } else { Vec::new() };
            let mut found: Vec<_> = case.moves_from(from).map(pair).collect();
            expected.sort_unstable();
            found.sort_unstable();
            prop_assert_eq!(found, expected);
        }
    }

    #[test]
    fn the_transition_graph_is_the_chain(model in any_shaped_model(4, 5), outside in any_outside()) {
        let classes = only(Classes::new([case_of(&model)]).outside(outside.parse()?).results());
        let graph = classes.graph()?;
        let (states, rows) = model.chain(outside);
        let arcs = rows.iter().enumerate().flat_map(|(from, row)| {
            BTreeSet::from_iter(row).into_iter().map(move |to| (from, *to, share(row, to)))
        });
        prop_assert_eq!(graph.node_weights().map(|state| state.map(pair)).collect::<Vec<_>>(), states);
        prop_assert_eq!(edges(&graph), arcs.collect::<Vec<_>>());
    }

    #[test]
    fn the_matrix_is_the_chain(model in any_shaped_model(3, 4), outside in any_outside()) {
        let matrix = Matrix::new(case_of(&model)).outside(outside.parse()?).results()?;
        let (states, rows) = model.chain(outside);
        let states: Vec<_> = states.into_iter().map(|state| state.map(square)).collect();
        let chances: Vec<Vec<f64>> = rows.iter().map(|row| (0..rows.len()).map(|to| share(row, &to)).collect()).collect();
        prop_assert_eq!((matrix.rows(), matrix.columns()), (&states[..], &states[..]));
        prop_assert_eq!(matrix.values(), chances);
    }

    #[test]
    fn the_layers_join_each_distance_to_the_next(model in any_shaped_model(4, 7)) {
        let graph = only(Reach::new([case_of(&model)]).results()).graph()?;
        let mut nodes: Vec<(Square, u32)> = model.distances().into_iter().map(|(at, moves)| (square(at), moves as u32)).collect();
        nodes.sort_by_key(|&(square, distance)| (distance, square));
        let mut arcs = Vec::new();
        for (from, &(origin, distance)) in nodes.iter().enumerate() {
            for (to, &(landing, _)) in nodes.iter().enumerate().filter(|(_, node)| node.1 == distance + 1) {
                arcs.push((from, to, share(&model.legal(pair(origin)), &pair(landing))));
            }
        }
        arcs.retain(|&(.., chance)| chance > 0.0);
        prop_assert_eq!(graph.node_weights().copied().collect::<Vec<_>>(), nodes);
        prop_assert_eq!(edges(&graph), arcs);
    }

    #[test]
    fn the_targets_are_the_legal_landings(model in any_shaped_model(5, 6)) {
        let expected: BTreeSet<Square> = model.legal(model.start).into_iter().map(square).collect();
        prop_assert!(only(Leaps::new([case_of(&model)]).results()).targets().iter().eq(&expected));
    }

    #[test]
    fn a_walk_leaps_until_it_falls(model in any_shaped_model(3, 7), seed: u64) {
        let walk = only(Roam::new([case_of(&model)]).steps(4).fall(true).seed(seed).results());
        let squares: Vec<_> = walk.squares().map(pair).collect();
        prop_assert_eq!(squares[0], model.start);
        prop_assert!(squares.windows(2).all(|leap| model.landings(leap[0]).contains(&leap[1])));
        prop_assert_eq!(walk.fell(), !model.holds(squares[squares.len() - 1]));
        prop_assert!(walk.fell() || squares.len() == 5);
    }

    #[test]
    fn a_map_holds_the_occupancy_of_each_unblocked_square(model in any_shaped_model(3, 5)) {
        let map = only(Map::new([case_of(&model)]).show(Field::Occupancy).steps(3).exact(true).results());
        let chances = model.occupancies(3).remove(3);
        let chance = |at| chances.get(&at).cloned().unwrap_or_default();
        prop_assert!(map.values().eq(model.squares().into_iter().map(|at| (square(at), chance(at).to_f64().unwrap()))));
        for at in (-1..=model.height).flat_map(|y| (-1..=model.width).map(move |x| (x, y))) {
            prop_assert_eq!(map.exact(square(at)).cloned(), model.holds(at).then(|| chance(at)));
        }
    }

    #[test]
    fn explain_and_atlas_count_what_is_reached(model in any_shaped_model(4, 6)) {
        let distances = model.distances();
        let classes = BTreeSet::from_iter(naive::closure(&model.chain("none").1)).len();
        let expected = (distances.len(), *distances.values().max().unwrap() as u32, classes, classes == 1);
        let diagnosis = only(Explain::new([case_of(&model)]).results());
        let cell = only(Atlas::new([case_of(&model)]).results());
        for found in [diagnosis.connectivity(), cell.connectivity()] {
            prop_assert_eq!((found.reached(), found.depth(), found.class_count(), found.is_connected()), expected);
            prop_assert_eq!(found.missed().map(|(_, squares)| squares).sum::<usize>(), model.squares().len() - distances.len());
        }
    }
}

#[test]
fn each_case_comes_once_with_its_own_path() -> Result<(), Error> {
    let results = Reach::new([case("camel", 8), case("knight", 8), case("camel", 8)]).to("b3".parse()?).results()?;
    let found: Vec<_> = results
        .iter()
        .map(|(case, reach)| (case.knight().name(), reach.path().map(Vec::from_iter), reach.path_count().cloned()))
        .collect();
    let leap = vec!["a1".parse()?, "b3".parse()?];
    assert_eq!(found, [(Some("camel"), None, Some(0u8.into())), (Some("knight"), Some(leap), Some(1u8.into()))]);
    assert_eq!(results[0].1.graph()?.node_count(), 0);
    Ok(())
}

#[test]
fn layers_on_the_plane_leave_the_window() -> Result<(), Error> {
    let case = Case::new("knight".parse()?, Board::new(2, 2, Topology::Plane)?, Square::new(0, 0))?;
    let graph = only(Reach::new([case]).to(Square::new(1, 1)).results()).graph()?;
    let nodes: Vec<_> = graph.node_weights().map(|&(square, _)| pair(square)).collect();
    assert_eq!(nodes, [(0, 0), (2, -1), (-1, 2), (1, 1)]);
    assert_eq!(edges(&graph), [(0, 1, 0.125), (0, 2, 0.125), (1, 3, 0.125), (2, 3, 0.125)]);
    Ok(())
}

#[test]
fn the_recurrence_and_the_exact_curve_give_the_published_counts_of_walks() {
    let counts: Vec<BigInt> = read::<Vec<String>>(&answers("A025599")).iter().map(|it| it.parse().unwrap()).collect();
    let walk = only(Survival::new([case("knight", 8)]).steps(22).exact(true).formula(true).results());
    let (recurrence, order) = (walk.recurrence().unwrap(), walk.recurrence().unwrap().len());
    assert_eq!(walk.initial().unwrap(), &counts[..order]);
    for (n, count) in counts.iter().enumerate() {
        let predicted: BigInt = recurrence.iter().zip(counts[..n].iter().rev()).map(|(r, c)| r * c).sum();
        assert_eq!(count - predicted, walk.numerator().unwrap().get(n).cloned().unwrap_or_default());
        assert_eq!(walk.exact().unwrap()[n], BigRational::new(count.clone(), BigInt::from(8).pow(n as u32)));
    }
}

#[test]
fn a_walk_round_the_ring_of_three_by_three_survives_a_quarter_of_its_steps() {
    let walk = only(Survival::new([case("knight", 3)]).steps(1).formula(true).simulate(10_000).results());
    let [even, odd] = walk.amplitude().unwrap();
    let floats = [(walk.expected_steps().unwrap(), 4.0 / 3.0), (walk.decay_rate(), 0.25), (even, 1.0), (odd, 1.0)];
    let simulated = [(walk.simulated().unwrap()[1], 0.25), (walk.simulated_steps().unwrap(), 4.0 / 3.0)];
    let error = [(walk.simulated_error().unwrap()[1], (0.25 * 0.75 / 10_000.0f64).sqrt())];
    for (pairs, tolerance) in [(&floats[..], 1e-9), (&simulated, 0.03), (&error, 2e-4)] {
        assert!(pairs.iter().all(|(found, expected)| (found - expected).abs() < tolerance), "{pairs:?}");
    }
}

#[test]
fn what_was_not_asked_for_is_none() {
    let walk = only(Survival::new([case("knight", 3)]).results());
    assert_eq!((walk.exact(), walk.simulated(), walk.recurrence()), (None, None, None));
    assert_eq!(only(Reach::new([case("knight", 3)]).results()).path_count(), None);
    assert_eq!(only(Atlas::new([case("knight", 3)]).results()).closed(), None);
}

#[test]
fn exits_lie_off_the_board() {
    let exits = only(Map::new([case("wazir", 1)]).show(Field::Exits).results());
    let likely: BTreeMap<_, _> = exits.values().filter(|&(_, chance)| chance > 0.0).collect();
    assert_eq!(likely, BTreeMap::from([(0, -1), (-1, 0), (1, 0), (0, 1)].map(|at| (square(at), 0.25))));
    assert_eq!(exits.value(Square::new(0, 0)), None);
}

#[test]
fn a_map_of_words_has_no_numbers() {
    let obstacles = only(Map::new([case("camel", 3)]).show(Field::Obstacles).results());
    let words = [(0, 0), (1, 0), (1, 1)].map(|at| obstacles.word(square(at)));
    assert_eq!(words, [Some("reached"), Some("parity"), Some("cramped")]);
    assert_eq!(obstacles.values().count(), 0);

    let own = only(Map::of_values("ours,ours\ntheirs,".parse().unwrap()).results());
    assert_eq!([(0, 0), (1, 0), (1, 1)].map(|at| own.word(square(at))), [Some("theirs"), None, Some("ours")]);
}

#[test]
fn a_map_gives_back_ones_own_numbers() {
    let numbers = [(Square::new(1, 0), -1.5), (Square::new(0, 2), 4.0)];
    assert!(only(Map::of_values(Values::numbers(numbers)).results()).values().eq(numbers));
}

#[test]
fn squares_far_from_any_board_have_nothing() {
    let map = only(Map::new([case("knight", 3)]).show(Field::Exits).results());
    let territory = Armies::new([Knight::new(2, 1).unwrap()]).window(3).results().unwrap();
    for far in [(i64::MAX, 0), (0, i64::MAX), (i64::MIN, i64::MIN), (5, 0), (0, -3)].map(square) {
        assert_eq!((map.value(far), territory.owner(far)), (None, None));
        assert_eq!(case("knight", 3).moves_from(far).count(), 0);
    }
}

#[test]
fn the_cures_are_the_published_least_connected_boards() {
    for (name, side) in answers("connected_from").as_object().unwrap() {
        assert_eq!(only(Explain::new([case(name, 2)]).results()).bounded_cure(), Cure::Searched(read(side)), "{name}");
    }
}

#[test]
fn a_diagnosis_names_its_obstacles() {
    let diagnosis = only(Explain::new([case("alfil", 8)]).results());
    assert!(diagnosis.connectivity().missed().eq([(Obstacle::CommonFactor, 48), (Obstacle::Parity, 8)]));
    assert!(diagnosis.explanation().contains("reaches 8 of the 64 squares"));
}

#[test]
fn tours_and_their_reasons_follow_the_known_square_boards() -> Result<(), Error> {
    use Verdict::{Found, Impossible};
    let cases = || [4, 5, 6].map(|side| case("knight", side));
    let known = [(Impossible, Impossible), (Impossible, Found), (Found, Found)];
    let (tours, cells) = (Tour::new(cases()).results()?, Atlas::new(cases()).show(Measure::Tours).results()?);
    for (((_, tours), (_, cell)), (closed, open)) in tours.iter().zip(&cells).zip(known) {
        assert_eq!((tours.closed(), tours.open()), (closed, Some(open)));
        assert_eq!((cell.closed(), cell.open()), (Some(closed), Some(open)));
        assert_eq!(tours.closed_reason().is_some(), closed == Impossible);
        assert_eq!(tours.open_reason().is_some(), open == Impossible);
    }
    Ok(())
}

#[test]
fn trapped_knights_end_where_the_oeis_says() {
    for (knight, ending) in answers("A323749").as_object().unwrap().iter().take(3) {
        let walk = only(Trapped::new([knight.parse().unwrap()]).results());
        assert_eq!(&json!([walk.squares().count(), walk.last()]), ending, "{knight}");
        assert!(walk.is_trapped());
    }
}

#[test]
fn the_armies_hold_the_first_ring_as_the_oeis_says() {
    let territory = Armies::new(vec![Knight::new(2, 1).unwrap(); 2]).window(3).results().unwrap();
    let spiral = [(0, 0), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1)].map(square);
    for (army, name) in ["black", "red"].into_iter().enumerate() {
        let known = read::<Vec<usize>>(&answers("A392177")[name]);
        let held: BTreeSet<Square> = known.iter().filter_map(|&number| spiral.get(number).copied()).collect();
        assert_eq!(territory.counts()[army], held.len() as u64);
        assert!(territory.squares().filter(|&at| territory.owner(at) == Some(army)).eq(held));
    }
}

#[test]
fn a_composed_page_has_the_results_of_its_parts_in_order() -> Result<(), Error> {
    let reach = Reach::new([case("camel", 8)]).draw(&Look::light().frame(1).title("{reached} squares"))?;
    let clock = Clock::new([12]).stride(8).start(13).draw(&Look::light())?;
    let parts = Compose::new([&reach, &clock]).results()?;
    let [AnyResults::Reach(reaches), AnyResults::Clock(dials)] = &parts[..] else { panic!("{parts:?}") };
    assert_eq!(reaches[0].1.distances().reached(), 32);
    assert_eq!((dials[0].modulus(), Vec::from_iter(dials[0].hours())), (12, vec![1, 9, 5]));
    Ok(())
}

#[test]
fn results_are_refused_as_a_file_would_be() {
    assert_eq!(Reach::new([]).results().unwrap_err().kind(), ErrorKind::Input);
    assert_eq!(Compose::new([]).results().unwrap_err().kind(), ErrorKind::Input);
    assert_eq!(Classes::new([case("knight", 16_384)]).results().unwrap_err().kind(), ErrorKind::Limit);
}

#[test]
fn a_transition_graph_too_large_for_memory_is_refused() {
    // With 192 moves from each square, a torus of this size has over 63 million arcs.
    let parts: Vec<String> = (2..26).map(|a| format!("{a},1")).collect();
    let board = Board::new(575, 575, Topology::Modular).unwrap();
    let case = Case::new(parts.join("+").parse().unwrap(), board, Square::new(0, 0)).unwrap();
    assert_eq!(leapers::classes(&case, Outside::None).unwrap().graph().err().unwrap().kind(), ErrorKind::Limit);
}
