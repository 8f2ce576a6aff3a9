//! What the figures of `roam` and `leaps` say, held against their numbers.

use std::collections::{BTreeMap, BTreeSet};

use leapers::Format;

use crate::support::{Folder, bytes, case, description, frames, read, spelt, text};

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

#[test]
fn a_walks_title_and_notes_count_its_visits() {
    let mut kinds_of_note = BTreeSet::new();
    for (seed, steps) in (1..=48).zip([40, 20, 12, 120].into_iter().cycle()).chain([(1, 2)]) {
        let line = format!("roam --seed {seed} --steps {steps}");
        let (walk, said) = (walk(&line), description(&line));
        let mut visits = BTreeMap::new();
        walk.iter().for_each(|&[x, y]| *visits.entry((y, x)).or_insert(0) += 1);
        let share = match visits.len() {
            32 => "half of the board".to_owned(),
            16 => "a quarter of the board".to_owned(),
            8 => "an eighth of the board".to_owned(),
            count => format!("{count} of the 64 squares"),
        };
        assert!(said.starts_with(&format!("This knight visits {share} in {} random moves.", spelt(steps))), "{said}");

        let most = *visits.values().max().unwrap();
        let busiest: Vec<String> =
            visits.iter().filter(|(_, count)| **count == most).map(|(&(y, x), _)| name([x, y])).collect();
        let repeated = visits.values().filter(|&&count| count > 1).count();
        let list = |items: &[String]| match items {
            [rest @ .., last] if !rest.is_empty() => format!("{} and {last}", rest.join(", ")),
            _ => items.concat(),
        };
        assert!(!said.contains(" are the busiest") || said.contains(&format!("{} are the", list(&busiest))), "{said}");
        let notes = [
            ("The busiest square is ", format!("{}, visited {} times.", list(&busiest), spelt(most))),
            (" are the busiest", format!(", each visited {} times.", spelt(most))),
            ("It visits ", format!("{} square", spelt(repeated))),
            ("The walk ends on ", name(walk[steps])),
        ];
        for (opening, rest) in notes.into_iter().filter(|(opening, _)| said.contains(opening)) {
            assert!(said.contains(&format!("{opening}{rest}")), "{line}: {opening}{rest}: {said}");
            kinds_of_note.insert(opening);
        }
    }
    assert_eq!(kinds_of_note.len(), 4, "{kinds_of_note:?}");
}

#[test]
fn a_fall_is_told_by_its_move_and_square() {
    for seed in 1..=8 {
        let line = format!("roam --from d4 --fall --seed {seed} --steps 500");
        let walk = walk(&line);
        let [.., last, landing] = walk[..] else { panic!("{line}") };
        let beyond = landing.map(|place| (-place).max(place - 7)).into_iter().max().unwrap();
        assert_says(&line, &format!("The knight falls off the board on move {}.", walk.len() - 1));
        assert_says(&line, &format!("It leaps from {}, and lands {} square", name(last), spelt(beyond as usize)));
    }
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
        ("roam camel --color-by parity", "Every square that it visits has x + y even."),
        ("roam --color-by parity", "Every move changes x + y from even to odd, or back."),
        ("roam 9,6 --board 25 --from 4,5 --color-by congruence", "visits has x ≡ 1, y ≡ 2 (mod 3)."),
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
