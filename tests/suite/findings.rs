//! The titles and notes of `reach`, `map` and `atlas`, held against the naive model and published answers.

mod maps;

use proptest::prelude::*;

use crate::naive::any_model;
use crate::support::{description, seeded, spelt};

fn title(line: &str) -> String {
    description(line).split(". ").next().unwrap().to_owned()
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn a_reach_says_what_the_naive_search_finds(model in any_model(6, 10)) {
        let (distances, squares) = (model.distances(), model.squares().len());
        let (reached, depth) = (distances.len(), *distances.values().max().unwrap());
        let description = description(&format!("reach {}", model.arguments()));
        let title = description.split(". ").next().unwrap();
        let shares = [(2, "half"), (3, "a third"), (4, "a quarter"), (8, "an eighth"), (9, "a ninth")];
        let truths = [
            (squares == 1, "board of one square".to_owned()),
            (reached == 1, format!("cannot get away from {},{}", model.start.0, model.start.1)),
            (reached == squares && depth == 1, "every square in one move".to_owned()),
            (reached == squares, format!("every square within {} moves", spelt(depth))),
            (reached == squares, "reaches the far corner in".to_owned()),
            (true, format!("all but {} square", spelt(squares - reached))),
            (true, format!("{reached} of the {squares} squares")),
        ];
        let shares = shares.map(|(times, words)| (reached * times == squares, format!("only {words} of the board")));
        prop_assert!(truths.iter().chain(&shares).any(|(holds, words)| *holds && title.contains(words)), "{}", title);

        if let Some((_, named)) = description.split_once("The hardest square to reach is ").or(description.split_once("The opposite corner, ")) {
            let farthest: Vec<_> = distances.iter().filter(|&(_, &distance)| distance == depth).collect();
            let [((x, y), _)] = farthest[..] else { panic!("there is a tie: {description}") };
            prop_assert!(named.starts_with(&format!("{x},{y},")), "{}", description);
            prop_assert!(named.contains(&format!("{} moves", spelt(depth))), "{}", description);
        }
        if description.contains("keeps to one colour") {
            let colour = |(x, y): (i64, i64)| (x + y) % 2;
            prop_assert!(distances.keys().all(|&square| colour(square) == colour(model.start)), "{}", description);
        }
    }

    #[test]
    fn maps_of_moves_and_parity_say_what_the_naive_moves_do(model in any_model(5, 8)) {
        let counts: Vec<usize> = model.squares().into_iter().map(|square| model.legal(square).len()).collect();
        let (low, high) = (*counts.iter().min().unwrap(), *counts.iter().max().unwrap());
        let expected = match (low, high) {
            (_, 0) => "has no move from any square".to_owned(),
            _ if low == high => format!("has {} move", spelt(high)),
            _ => format!("has up to {} move", spelt(high)),
        };
        let moves = title(&format!("map {}", model.arguments()));
        prop_assert!(moves.contains(&expected), "{}", moves);
        prop_assert!(low == high || low == 0 || moves.contains(&format!("only {} ", spelt(low))), "{}", moves);

        let leaps = model.squares().into_iter().flat_map(|from| model.legal(from).into_iter().map(move |to| (from, to)));
        let changes: Vec<bool> = leaps.map(|(from, to)| (from.0 + from.1 + to.0 + to.1) % 2 == 1).collect();
        let expected = match (changes.contains(&false), changes.contains(&true)) {
            (false, false) => "has no move from any square",
            (false, true) => "changes colour with every move",
            (true, false) => "never leaves its colour",
            (true, true) => "can keep its colour or change it",
        };
        let parity = title(&format!("map --show parity {}", model.arguments()));
        prop_assert!(parity.ends_with(expected), "{}", parity);
    }
}

#[test]
fn titles_give_the_known_answers() {
    for (line, expected) in [
        ("reach", "The knight reaches every square within six moves, yet needs four for a square next door"),
        ("reach camel", "The camel reaches only half of the board: it never leaves the dark squares"),
        ("reach 5,2", "The (5,2)-knight reaches all but four squares: its leap is too long for the board"),
        ("reach 9,1", "The (9,1)-knight cannot get away from a1"),
        ("reach --to b2", "The knight needs four moves to get from a1 to b2, and has ten ways to do it"),
        ("reach --to a1", "The knight already stands on a1"),
        ("reach camel --to a2", "The camel cannot get from a1 to a2: it never leaves the dark squares"),
        ("reach knight camel", "Only the (2,1)-knight reaches every square of the 8×8 board"),
        ("reach camel ferz", "Neither knight reaches every square of the 8×8 board"),
        ("reach knight zebra", "Both knights reach every square of the 8×8 board"),
        ("reach knight zebra camel", "Two of the three knights reach every square of the 8×8 board"),
        ("reach 5,2@8 17,8@25", "Neither knight has the room to reach every square"),
        ("reach --board 3..5", "The knight reaches every square on two of the three boards"),
        ("reach --from a1 --from d4", "The knight reaches every square from both starts"),
        ("reach knight wazir --to b3", "The (2,1)-knight is the quickest to b3, in one move"),
        ("reach wazir king --to a2", "Both knights reach a2"),
        ("map", "The knight has up to eight moves, but only two in a corner"),
        ("map --board 3", "The knight has up to two moves, and none in the centre"),
        ("map --show congruence 4,2", "The board is four interwoven grids, and the lancer never leaves its own"),
        (
            "map --show congruence 4,2 --board 7 --topology modular",
            "Only by wrapping round can the lancer leave its own grid of squares",
        ),
        ("map --show classes", "The knight can get from any square to any other"),
        ("map --show classes camel", "For the camel, the board falls into two separate groups"),
        ("map --show classes knight camel", "Squares that can reach each other"),
        ("map --show orbits", "By symmetry, the 64 squares are of only ten kinds"),
        ("map --show obstacles camel", "Colour keeps the camel from 32 of the 64 squares"),
        ("map --show obstacles alfil", "Two obstacles keep the alfil from 56 of the 64 squares"),
        ("map --show survival --steps 1 --board 3", "At best, the knight lasts one step with a chance of 25%"),
        ("map --show survival --board 1", "The knight cannot last 20 steps"),
        ("map --show survival --board 2 knight camel", "No knight can last 20 steps"),
        ("map --show stationary 4,2 --board 3x10", "The lancer visits 2,4 twice as often as 0,0 or 0,8"),
        ("map --show occupancy --steps 1", "After one step, the knight is as likely on each of two squares"),
        // Two of eight moves stay on 3×3 but for its centre, so a walk lasts 1 / (1 − 1/4) steps.
        (
            "map --show lifetime --board 3",
            "The knight lasts longest off centre: 1.33 steps on average, against 1 from the middle",
        ),
        ("map --show lifetime --topology modular", "The knight never falls off the 8×8 torus"),
        // Round a cycle of eight, with a chance of 1/8 each way, the visits to the start are the mean over k of
        // 1 / (1 − cos(kπ/4) / 4). That is 1.0328, of which 3.2% are returns.
        ("map --show visits --board 3", "Only 3.2% of the knight’s walks get back to 0,0 before they fall"),
        ("map --show exits --board 1", "The knight is as likely to fall onto each of eight squares"),
        // A square's share of the time is its moves over the board's 336.
        ("map --show stationary", "The knight visits its busiest squares four times as often as a corner"),
        ("map --show return", "The knight averages 168 steps to return to a corner, but as few as 42 elsewhere"),
        // Round a cycle of eight, a neighbour is 1 × 7 steps away.
        ("map --show hitting --board 3", "Even one leap from 0,0, the knight averages at least 7 steps to land on it"),
        ("map --show hitting --board 3 --from 1,1", "The knight cannot get to 1,1 from any other square"),
        ("atlas --board 2..3x2", "The knight cannot reach every square on either board"),
        ("reach camel --from a1 --from b1", "The camel cannot reach every square from either start"),
        ("reach camel --board 4..5 --from a1 --from b1", "None of the four cases reaches every square"),
        ("tour camel --board 4..6", "The camel has no tour on any of the three boards"),
        ("leaps knight camel --topology plane --board 1", "No leap lands in view"),
        ("leaps wazir ferz --board 3 --from a1 --block a2:b2 --block b1", "No leap has a square to land on"),
        ("atlas 1..4,1..4", "4 of the 10 knights reach every square"),
        ("atlas --board 3..4x3..4", "The knight reaches every square on 3 of the 4 boards"),
    ] {
        assert_eq!(title(line), expected, "{line}");
    }
}

#[test]
fn notes_name_the_extremes_and_the_reasons() {
    for (line, expected) in [
        ("reach", "The opposite corner, h8, is the one square that needs six moves."),
        ("reach", "It takes four moves to get to b2, right next to the start."),
        ("reach 5,2", "From the four central squares, it has no leap that stays on the board"),
        ("reach 17,8@25", "The edges confine it to 152 squares. On a board of 34×25 it would go everywhere."),
        ("reach 4,2", "It leaps in multiples of 2, which rules out 48 squares."),
        ("reach 9,1", "Every leap that it makes from a1 leaves the board."),
        ("reach 7,0 --board 7 --topology modular", "makes from 0,0 wraps round to where it began."),
        // A torus has no edge to leave by, and a leap of two along this one lands on 2,0.
        (
            "reach 2,0 --board 4x1 --topology modular --block 2,0",
            "makes from 0,0 lands on a missing square or wraps round to where it began.",
        ),
        ("reach --board 3 --from 0,0 --from 1,1", "Every leap that the knight from 1,1 makes leaves the board."),
        ("reach --board 3 --from 0,0 --from 1,1", "The knight from 0,0 misses 1,1, where no leap stays on the board."),
        ("reach wazir knight --block d1:d8", "The missing squares cut the wazir off from 32 squares."),
        ("reach camel --board 7 --board 9 --topology modular", "it would reach only 25 and 41 squares."),
        ("reach 4,2 3,1 --board 7 --topology modular", "they would reach only 16 and 25 squares."),
        ("reach knight camel", "(2,1)-knight: all 64 squares within 6 moves; (3,1) camel: misses 32 of 64 squares."),
        ("reach --topology plane --board 11 --board 21", "reaches every square shown on both boards."),
        ("reach --topology plane --board 11 --board 21", "21×21 window from 10,10: within"),
        ("reach 1..4,1..4", "four leap in multiples of a common factor and two keep to squares of one colour."),
        ("map --show lifetime", "From a corner, only two of the eight leaps stay on the board."),
    ] {
        let description = description(line);
        assert!(description.contains(expected), "{line}: {description}");
    }
    assert!(!description("reach knight zebra").contains("slowest"), "both need six moves");
}

#[test]
fn a_piece_with_no_move_is_not_said_to_travel() {
    for (options, expected) in [
        ("giraffe --show return", "The giraffe has no move from any square"),
        ("giraffe --show hitting", "The giraffe has no move from any square"),
        ("giraffe 5,1 --show return", "No knight has a move from any square"),
        ("3,0 --topology modular --show return", "The threeleaper never leaves its square"),
        // The eight outer squares form one cycle, and the centre has no move.
        ("--show return", "If it can leave its square, the knight returns in 8 steps on average"),
        ("--from 1,1 --show stationary", "With no move from 1,1, the knight stays there"),
        ("--from 1,1 --show occupancy --legal", "With no move from 1,1, the knight stays there"),
        ("--from 1,1 --show occupancy", "With no move from 1,1, the knight falls at its first step"),
        ("--from 1,1 --show visits", "With no move from 1,1, the knight falls at its first step"),
    ] {
        assert_eq!(title(&format!("map --board 3 {options}")), expected);
    }
    let said = description("map giraffe --board 3 --show return");
    assert!(said.contains("With no move, it stays where it is."), "{said}");
}

#[test]
fn squares_that_show_one_number_are_named_together() {
    let said = description("map --show hitting");
    assert!(said.contains("213 steps on h7, g8 and h8."), "{said}");
}

#[test]
fn squares_tie_only_while_the_reader_cannot_tell_them_apart() {
    for options in ["--digits 6", "--labels off"] {
        let said = description(&format!("map --show hitting {options}"));
        assert!(said.contains("213 steps on h8."), "{said}");
    }
}

#[test]
fn a_map_whose_squares_all_read_alike_has_no_favourite() {
    // Round a cycle of eight, four squares are an even number of moves away.
    let said = title("map --board 3 --show occupancy --legal");
    assert_eq!(said, "After 20 steps, the knight is as likely on each of four squares");
}
