//! What the figures of `roam` and `leaps` say, held against their numbers.

use std::collections::{BTreeMap, BTreeSet};

use leapers::Format;

use crate::support::{Folder, bytes, case, changed_pixels, description, frames, png, read, spelt, text};

type Square = [i64; 2];

fn walk(line: &str) -> Vec<Square> {
    read(&case(line)["walk"])
}

fn name([x, y]: Square) -> String {
    format!("{}{}", char::from(b'a' + x as u8), y + 1)
}

#[track_caller]
fn assert_says(line: &str, expected: &str) {
    let description = description(line);
    assert!(description.contains(expected), "{line}: `{expected}` is not in `{description}`");
}

fn moves(count: usize) -> String {
    format!("{} move{}", spelt(count), if count == 1 { "" } else { "s" })
}

fn leaps_from([x, y]: Square) -> impl Iterator<Item = Square> {
    let leaps = [[1, 2], [2, 1], [-1, 2], [-2, 1], [1, -2], [2, -1], [-1, -2], [-2, -1]];
    leaps.into_iter().map(move |[dx, dy]| [x + dx, y + dy])
}

fn is_on_board(square: &Square) -> bool {
    square.iter().all(|place| (0..8).contains(place))
}

fn distance(from: Square, to: Square) -> usize {
    let spread =
        |near: &BTreeSet<Square>| Some(near.iter().copied().flat_map(leaps_from).filter(is_on_board).collect());
    std::iter::successors(Some(BTreeSet::from([from])), spread).position(|near| near.contains(&to)).unwrap()
}

/// Counts the moves of a walk that always leaves a square as it did on its last visit, which is to skip every loop.
fn moves_without_loops(walk: &[Square]) -> usize {
    let last_visit = walk.iter().rposition(|&square| square == walk[0]).unwrap();
    if last_visit + 1 == walk.len() { 0 } else { 1 + moves_without_loops(&walk[last_visit + 1..]) }
}

#[test]
fn a_short_walks_title_is_true_of_its_squares() {
    let mut kinds = BTreeSet::new();
    for (seed, steps) in (1..=36).zip([40, 20, 8].into_iter().cycle()).chain([(1, 1)]) {
        let line = format!("roam --seed {seed} --steps {steps}");
        let (walk, said) = (walk(&line), description(&line));
        let (kept, fewest) = (moves_without_loops(&walk), distance(walk[0], walk[steps]));
        let just = if 2 * kept <= steps { "just " } else { "" };
        let claims = [
            ("shrink to a route of ", format!("{just}{}.", spelt(kept))),
            ("the knight is only ", format!("{} from its start.", moves(fewest))),
            ("The walk ends on ", name(walk[steps])),
        ];
        for (opening, rest) in claims.into_iter().filter(|(opening, _)| said.contains(opening)) {
            assert!(said.contains(&format!("{opening}{rest}")), "{line}: {opening}{rest}: {said}");
            kinds.insert(opening);
        }
        assert_eq!(said.contains("is back where it began"), kept == 0, "{line}: {said}");
    }
    assert_eq!(kinds.len(), 3, "{kinds:?}");
}

#[test]
fn each_stop_of_the_route_counts_the_moves_of_its_loops() {
    for line in ["roam", "roam antelope --board 10", "roam camel --board 20 --steps 100"] {
        let walk = walk(line);
        let last_visit = |step: usize| walk.iter().rposition(|&square| square == walk[step]).unwrap();
        let arrivals =
            std::iter::successors(Some(0), |&step| Some(last_visit(step) + 1).filter(|&next| next < walk.len()));
        let loops = arrivals.map(|step| last_visit(step) - step).enumerate().filter(|&(_, moves)| moves > 0);
        let loops: Vec<String> = loops.map(|(stop, moves)| format!("{moves} moves at stop {stop}")).collect();
        assert_says(line, &format!("The walk, pulled straight: {}.", loops.join(", ")));
    }
}

#[test]
fn each_stage_counts_the_squares_that_it_finds() {
    for (steps, options) in [(120, ""), (500, "--board 30")] {
        let line = format!("roam --steps {steps} {options}");
        let (walk, said) = (walk(&line), description(&line));
        let found_by = |step: usize| walk[..=step].iter().collect::<BTreeSet<_>>().len();
        for [from, to] in (0..4).map(|stage| [stage, stage + 1].map(|stage| stage * steps / 4)) {
            let stage = format!("Moves {}–{to}, {} new square", from + 1, found_by(to) - found_by(from));
            assert!(said.contains(&stage), "{line}: {stage}: {said}");
        }
    }
}

#[test]
fn a_long_walks_title_counts_what_it_finds_or_misses() {
    let found = |line: &str| walk(line).into_iter().collect::<BTreeSet<_>>().len();
    let line = "roam --board 20 --steps 2000";
    assert_says(line, &format!("has still missed {} squares within its reach.", 400 - found(line)));
    let line = "roam --board 40 --steps 900";
    assert_says(line, &format!("900 random moves, only {} find a new square.", found(line) - 1));
    let line = "roam camel --steps 900";
    let mut seen = BTreeSet::new();
    let last = walk(line).into_iter().position(|square| seen.insert(square) && seen.len() == 32).unwrap();
    assert_says(line, &format!("takes {last} random moves to visit every square within its reach."));
}

#[test]
fn the_busiest_squares_are_named_with_their_ties() {
    let mut counts_named = BTreeSet::new();
    for seed in 1..=12 {
        let line = format!("roam --board 26 --coords chess --steps 450 --seed {seed} --hide insets");
        let mut visits = BTreeMap::new();
        walk(&line).iter().for_each(|&[x, y]| *visits.entry((y, x)).or_insert(0) += 1);
        let most = *visits.values().max().unwrap();
        let busiest: Vec<String> =
            visits.iter().filter(|(_, count)| **count == most).map(|(&(y, x), _)| name([x, y])).collect();
        match &busiest[..] {
            [only] => assert_says(&line, &format!("The busiest square is {only}, visited {} times.", spelt(most))),
            [rest @ .., last] if rest.len() < 4 => {
                assert_says(&line, &format!("{} and {last} are the busiest", rest.join(", ")))
            }
            _ => assert!(!description(&line).contains("busiest"), "{line}"),
        }
        counts_named.insert(busiest.len());
    }
    assert!(counts_named.len() > 1, "no seed has a tie");
}

#[test]
fn a_fall_is_told_by_its_move_its_square_and_its_risks() {
    for seed in 1..=8 {
        let line = format!("roam --from d4 --fall --seed {seed} --steps 500");
        let (walk, said) = (walk(&line), description(&line));
        let [ref earlier @ .., last, landing] = walk[..] else { panic!("{line}") };
        let beyond = landing.map(|place| (-place).max(place - 7)).into_iter().max().unwrap();
        let fatal = |square: Square| leaps_from(square).filter(|to| !is_on_board(to)).count();
        let escapes = earlier.iter().filter(|&&square| fatal(square) > 0).count();
        let risks =
            if escapes < 2 { String::new() } else { format!("gets away with {} risky moves, then ", spelt(escapes)) };
        for claim in [
            format!("The knight {risks}falls off the board on move {}.", walk.len() - 1),
            format!("It leaps from {}, and lands {} square", name(last), spelt(beyond as usize)),
            format!("From {}, {} of its eight leaps would end the walk.", name(last), spelt(fatal(last))),
        ] {
            assert!(said.contains(&claim), "{line}: {claim}: {said}");
        }
    }
}

#[test]
fn a_walk_over_joined_edges_may_keep_to_no_colour() {
    let line = "roam --board 5 --topology modular --color-by parity";
    let dark = walk(line)[1..].iter().filter(|[x, y]| (x + y) % 2 == 0).count();
    assert_says(line, &format!("keeps to no one colour: {} of its 40 random moves end on dark squares.", spelt(dark)));
}

#[test]
fn a_coloured_walk_shows_its_reason_and_no_stages() {
    for (options, heading) in [
        ("antelope --color-by parity", "Why: every leap changes colour"),
        ("camel --color-by parity", "Why: every leap keeps the colour"),
        ("4,2 --color-by congruence", "Why: every leap lands on the grid"),
        ("--board 5 --topology modular --color-by parity", "The colour after each move"),
    ] {
        let said = description(&format!("roam {options}"));
        assert!(said.contains(heading), "{said}");
        assert!(!said.contains("stages"), "{said}");
    }
}

#[test]
fn a_long_coloured_walk_numbers_its_first_visits_if_asked() {
    let line = "roam --steps 500 --color-by parity --hide subtitle,notes --labels";
    assert!(!changed_pixels(&png(&format!("{line} on")), &png(&format!("{line} off"))).is_empty());
    assert_says("roam --steps 500 --color-by parity --labels on", "Numbers give each square’s first visit.");
}

#[test]
fn a_walk_that_covers_the_board_says_when() {
    let line = "roam --board 5 --steps 900";
    let mut seen = BTreeSet::new();
    let last = walk(line).into_iter().position(|square| seen.insert(square) && seen.len() == 25).unwrap();
    assert_says(line, &format!("The knight takes {last} random moves to visit every square."));
}

#[test]
fn odd_walks_have_true_titles() {
    for (line, title) in [
        ("roam --board 1", "The knight has no move from 0,0."),
        ("roam --board 3 --from center", "The knight has no move from 1,1."),
        ("roam --board 1 --topology modular", "Every move brings the knight back to 0,0."),
        ("roam --board 1 --fall", "The knight falls off the board on its first move."),
        ("roam --steps 0", "The knight has yet to leave a1."),
        ("roam --steps 1", "This knight visits 2 of the 64 squares in one random move."),
        ("roam --board 99 --from center --fall --steps 1", "The knight survives one random move and visits 2 of"),
        ("roam camel --color-by parity", "In 40 random moves the camel never leaves the dark squares."),
        ("roam camel --from b1 --color-by parity", "never leaves the light squares."),
        ("roam camel --color-by parity", "A leap is four steps, an even number."),
        ("roam --color-by parity", "even moves all land on dark squares, and its odd moves on light ones."),
        ("roam king --path 'a1 a2 b3' --color-by parity", "In two moves the king never returns to the dark squares."),
        ("roam --color-by congruence", "The knight’s leaps have no common factor"),
        ("roam 9,6 --board 25 --from 4,5 --color-by congruence", "never leaves a grid of squares three apart."),
        ("roam 4,2 --board 7 --topology modular --color-by congruence", "Only by crossing the joined edges"),
    ] {
        assert_says(line, title);
    }
}

#[test]
fn several_walks_share_a_true_title() {
    for (line, title) in [
        ("roam 9,9 knight", "In 40 random moves the knight visits the most squares."),
        ("roam 9,9 knight", "(9,9)-knight: has no move"),
        ("roam 9,9 knight camel --steps 1", "In one random move the walks visit from 1 to 2 squares."),
        ("roam knight camel --steps 1", "In one random move both walks visit 2 squares."),
        ("roam --path 'a1 b3 a1 b3' --path 'a1 c2'", "In at most three moves both walks visit 2 squares."),
        ("roam 9,9 8,8", "Both walks stay where they start."),
        ("roam knight camel --steps 0", "Both walks have yet to begin."),
        ("roam wazir king --board 2", "In 40 random moves both walks visit every square."),
        ("roam 9,9 8,8 --fall", "Both walks leave the board at once."),
        ("roam 9,9 wazir --from d4 --fall --steps 2", "One of two walks leaves the board within two moves."),
    ] {
        assert_says(line, title);
    }
}

#[test]
fn the_usual_animation_is_light_and_its_page_holds_still() {
    let gif = bytes("roam", Format::Gif);
    assert!(gif.len() < 250_000, "{}", gif.len());
    let film = frames(&gif);
    let (first, _) = &film[0];
    let is_page = |x: u32, y: u32| y < 60 || x > first.width() - 150;
    for (frame, _) in film.iter().step_by(23) {
        assert!(frame.enumerate_pixels().all(|(x, y, pixel)| !is_page(x, y) || pixel == first.get_pixel(x, y)));
    }
}

#[test]
fn targets_are_the_squares_one_leap_away() {
    for (a, b) in [(1, 0), (1, 1), (2, 1), (3, 0), (5, 2), (9, 4)] {
        for (topology, wraps) in [("bounded", [false, false]), ("cylinder", [true, false]), ("modular", [true, true])] {
            let (sides, from) = ([7, 5], [1, 3]);
            let reaches = |axis: usize, place: i64, length: i64| {
                let gaps = [length, -length].map(|leap| from[axis] + leap - place);
                gaps.iter().any(|gap| if wraps[axis] { gap % sides[axis] == 0 } else { *gap == 0 })
            };
            let is_target =
                |&[x, y]: &Square| [(a, b), (b, a)].iter().any(|&(dx, dy)| reaches(0, x, dx) && reaches(1, y, dy));
            let expected: Vec<Square> = (0..5).flat_map(|y| (0..7).map(move |x| [x, y])).filter(is_target).collect();
            let line = format!("leaps {a},{b} --board 7x5 --from 1,3 --topology {topology}");
            assert_eq!(read::<Vec<Square>>(&case(&line)["targets"]), expected, "{line}");
            assert_eq!(text(&line, Format::Csv).lines().count(), expected.len() + 1, "{line}");
        }
    }
}

#[test]
fn leaps_stands_in_the_centre_of_the_least_board() {
    for (knight, reach, targets) in [("", 2, 8), ("wazir", 1, 4), ("gnu", 3, 16), ("17,8", 17, 8)] {
        let case = case(&format!("leaps {knight}"));
        assert_eq!([&case["width"], &case["height"]], [2 * reach + 1; 2]);
        assert_eq!(read::<Square>(&case["from"]), [reach; 2]);
        assert_eq!(read::<Vec<Square>>(&case["targets"]).len(), targets);
    }
}

#[test]
fn leaps_has_true_words() {
    for (line, words) in [
        ("leaps", "The knight can leap to eight squares. It goes two squares one way and one the other"),
        ("leaps", "The dotted line measures a leap: two files and one rank. Every leap lands on the other colour."),
        ("leaps camel", "Every leap keeps to the colour that it starts on."),
        ("leaps --from a1 --from b1 --together", "squares to leap to. Each goes two squares one way"),
        ("leaps king", "It goes one square in a straight line, or one square diagonally"),
        ("leaps --board 8 --from a1", "From a1 only two of the knight’s eight leaps stay on the board."),
        ("leaps --board 8 --from a1", "Arrows lead from a1 to c2 and b3."),
        ("leaps --board 3x2 --from 0,0", "From 0,0 only one of the knight’s eight leaps stays on the board."),
        ("leaps --board 1", "From 0,0 every leap takes the knight off the board."),
        ("leaps --board 4 --topology modular", "The knight’s eight leaps land on only four squares."),
        ("leaps --board 4 --topology cylinder --from 0,0", "From 0,0 the knight can leap to only three squares."),
        ("leaps knight camel", "Both knights can leap to eight squares."),
        ("leaps knight wazir", "These knights have from 4 to 8 squares to leap to."),
        ("leaps knight camel --board 1", "No leap stays on the board."),
    ] {
        assert_says(line, words);
    }
}

#[test]
fn the_recipe_of_leaps_redraws_it() {
    let folder = Folder::new();
    for line in ["leaps", "leaps knight camel", "leaps zebra --board 8 --from b1 --topology cylinder"] {
        folder.ok(&format!("{line} -o first.svg"));
        let recipe = folder.ok("recipe first.svg").out;
        folder.ok(&format!("{} -o again.svg", recipe.trim().trim_start_matches("leapers ")));
        assert!(folder.read("first.svg") == folder.read("again.svg"), "{line}");
    }
}

#[test]
fn a_fall_across_the_joined_ranks_lies_on_the_square_that_it_lands_on() {
    let line = "roam --fall --topology modular --from d1 --block a7:h8 --bare --cell 40 --path";
    let [left, right] = ["d1 c7", "d1 e7"].map(|path| png(&format!("{line} '{path}'")));
    let changed = changed_pixels(&left, &right);
    let (width, height) = left.dimensions();
    let in_square = |file: u32, rank: u32| {
        let holds = |&&(x, y): &&(u32, u32)| (x * 8 / width, 7 - y * 8 / height) == (file, rank);
        changed.iter().filter(holds).count()
    };
    // Only the fallen knight changes a quarter of a square.
    assert!(in_square(2, 6) > 400, "{}", in_square(2, 6));
    assert!(in_square(4, 6) > 400, "{}", in_square(4, 6));
}
