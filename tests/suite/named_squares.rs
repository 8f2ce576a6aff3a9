//! Squares with names of their own, from a shape or from `--rename`: in words, in pictures and never in data.

use leapers::commands::Reach;
use leapers::{Case, Format, Look, Shape, Square, Topology};

use crate::support::{Folder, has, picture};

const KEYPAD: &str = "123\n456\n789\n#0#\n";
const DIAL: &str = "roam --path '0,3 2,2 1,0 0,2'";
const FIGURES: [&str; 8] = [
    "classes",
    "leaps --from 0,2",
    "reach --to 2,1",
    "roam",
    DIAL,
    "map --show survival",
    "tour --reachable",
    "survival --from 0,2 --from 1,3",
];

fn keypad() -> Folder {
    Folder::with("pad", KEYPAD)
}

/// Returns the description of a picture of `pad`, which must be drawn without a warning.
fn described(folder: &Folder, line: &str) -> String {
    let ran = folder.ok(&format!("{line} --shape pad --format svg"));
    assert!(!ran.err.contains("warning"), "{line}: {}", ran.err);
    let description = ran.out.split_once("<desc>").or(ran.out.split_once("<title>")).unwrap().1;
    description.split_once("</").unwrap().0.to_owned()
}

/// Returns true if the words hold a pair like `1,2` that is not the knight's leap.
fn has_coordinates(words: &str) -> bool {
    let words = words.replace("(2,1)", "");
    words.as_bytes().windows(3).any(|three| three[0].is_ascii_digit() && three[1] == b',' && three[2].is_ascii_digit())
}

#[test]
fn words_use_the_names() {
    let folder = keypad();
    let phrases = [
        "No move joins “5” to the rest",
        "From “4” only three",
        "two moves to get from “0” to “9”",
        "starts on “0”",
        "It goes 1 → 6 → 0 → 4.",
        "Safest on “0”, “4” and “6”",
        "It goes from “0” to “",
        "step from “4” as from “2”",
    ];
    for (line, phrase) in FIGURES.into_iter().zip(phrases) {
        let words = described(&folder, line);
        assert!(words.contains(phrase), "{line}: {words}");
        assert!(!has_coordinates(&words), "{line}: {words}");
    }
    assert!(described(&folder, FIGURES[1]).ends_with("“9” and “3”. Every leap lands on the other colour."));
    assert!(described(&folder, "atlas 1..2,1..2 --from 0,2").contains("from “4”"));
    assert!(described(&folder, "atlas 1..2,1..2 --from 0,2 --rename 4=four").contains("from “four”"));
    let centres = folder.ok("atlas --board 3..5 --from center --rename 1,1=home --format svg").out;
    assert!(centres.contains("boards from center."));
    assert!(described(&folder, "reach --from 0,3 --from 2,3 --coords centered").contains("From “3”"));

    let printed = |line: &str| folder.ok(&format!("{line} --shape pad")).out;
    assert!(printed("explain --from 0,2").contains("from “4” reaches 9"));
    assert!(printed("reach --from 0,3 --to 1,0 --format text").contains("such as 1 → 6 → 0"));
    assert!(printed("reach --format tex").contains(r"\textquotedblleft{}0\textquotedblright{}"));
    let matrix = printed("matrix --format text --hide notes");
    assert_eq!(matrix.split_whitespace().take(10).collect::<String>(), "0789456123", "{matrix}");
    let refusal = folder.run("roam --shape pad --path '0,3 1,3'").err;
    assert!(refusal.contains("from 0,3 (“1”) to 1,3 (“2”)"), "{refusal}");
}

#[test]
fn data_and_ids_ignore_the_names() {
    let (named, plain) = (keypad(), Folder::with("pad", "...\n...\n...\n#.#\n"));
    for line in ["reach --format json", "explain --format json", "roam --format csv", "classes --format graphml"] {
        let [named, plain] = [&named, &plain].map(|folder| folder.ok(&format!("{line} --shape pad")).out);
        assert_eq!(named, plain, "{line}");
    }
    let dot = named.ok("classes --shape pad --format dot --rename 5=five").out;
    for (id, label) in [("0,3", "1"), ("1,0", "0"), ("1,2", "five")] {
        let is_node = |line: &&str| line.trim_start().starts_with(&format!("\"{id}\" ["));
        let node = dot.lines().find(is_node).unwrap();
        assert!(node.replace('"', "").contains(&format!("label={label}")), "{node}");
    }
    assert!(dot.contains("No move joins “five”"), "{dot}");
}

#[test]
fn names_are_the_same_however_they_were_saved() {
    let drawn = |file: &str| {
        let folder = Folder::with("pad", file);
        folder.ok("reach --shape pad -o a.png");
        folder.read("a.png")
    };
    let expected = drawn(KEYPAD);
    for file in
        ["\u{feff}123\r\n456 \r\n789\r\n#0\r\n\r\n", "\n1,2,3\n4,5,6\n7,8,9\n,0,\n", "1\t2\t3\n4\t5\t6\n7\t8\t9\n\t0"]
    {
        assert!(drawn(file) == expected, "{file:?}");
    }
    // A letter of two bytes is still one square.
    let greek: Shape = "α#β\n#γ".parse().unwrap();
    assert_eq!(greek.squares().collect::<Vec<_>>(), [Square::new(1, 0), Square::new(0, 1), Square::new(2, 1)]);
}

#[test]
fn a_name_may_stand_only_once() {
    for (mask, cause) in [
        ("O.O\n.O.\n", "`O` names two squares, in line 1, column 1 and in line 1, column 3"),
        ("7,2\n2,5\n", "`2` names two squares, in line 1, column 2 and in line 2, column 1"),
    ] {
        let ran = Folder::with("pad", mask).refuses("reach --shape pad", cause);
        assert!(ran.err.contains("`.` for a square and `#` for none"), "{}", ran.err);
    }
}

#[test]
fn a_renamed_square_is_drawn_as_if_its_shape_had_named_it() {
    let (folder, other) = (keypad(), Folder::with("pad", "123\nx5y\n789\n#z#\n"));
    let partly_named = Folder::with("pad", "123\n.5.\n789\n#.#\n");
    for line in FIGURES {
        let drawn = |folder: &Folder, renames: &str| {
            let words = described(folder, &format!("{line} {renames}"));
            folder.ok(&format!("{line} {renames} --shape pad -o a.png"));
            (words, picture(&folder.read("a.png")))
        };
        let expected = drawn(&folder, "");
        if has("pdftotext") {
            folder.ok(&format!("{line} --shape pad -o a.pdf"));
            other.ok(&format!("{line} --shape pad -o a.pdf"));
            let shows_x = |folder: &Folder| folder.words_in("a.pdf").split([' ', '“', '”']).any(|word| word == "x");
            assert_eq!([&folder, &other].map(shows_x), [false, true], "{line}");
        }
        assert!(drawn(&other, "--rename X=4 --rename y=6 --rename z=0") == expected, "{line}");
        assert!(drawn(&partly_named, "--rename 0,2=4 --rename 2,2=6 --rename 1,0=0") == expected, "{line}");
    }
    let ran = folder.ok("reach --shape pad --rename 0=zero --format text");
    assert!(ran.out.contains("from “zero”"), "{}", ran.err);
    assert!(!ran.err.contains("warning"), "{}", ran.err);
    assert!(folder.ok("reach --shape pad --rename q=r -o a.png").err.contains("no label `q`"));
    assert!(Folder::with("pad", "中..\n").ok("reach --shape pad -o a.png").err.contains("the font has no `中`"));
}

#[test]
fn named_squares_have_axes_only_on_request_and_their_recipe_says_so() {
    let folder = keypad();
    let drawn = |options: &str| {
        folder.ok(&format!("reach --shape pad --from a3 {options} -o a.png"));
        folder.ok(&format!("{} -o b.png", folder.recipe("a.png")));
        assert!(folder.read("a.png") == folder.read("b.png"), "{options}");
        picture(&folder.read("a.png"))
    };
    let assert_axes = |options: &str, axes: &str| {
        assert!(drawn(options) != drawn("--hide axes"), "{options}");
        if has("pdftotext") {
            folder.ok(&format!("reach --shape pad --from a3 {options} -o a.pdf"));
            let words = folder.words_in("a.pdf");
            assert!(words.contains(axes), "{words}");
        }
    };
    assert!(drawn("") == drawn("--hide axes"));
    assert_axes("--coords 0", "0 1 2 0 1 2 3 ");
    folder.write("pad", "123\n4.6\n789\n#0#\n");
    assert!(drawn("") == drawn("--coords chess"));
    assert_axes("", "a b c 1 2 3 4 ");
}

#[test]
fn a_card_is_redrawn_when_only_the_names_change() {
    let folder = keypad();
    let card = || {
        folder.ok("gallery --shape pad --figures reach.png -o site");
        folder.tree("site").into_iter().find(|(name, _)| name.ends_with("/reach.png")).unwrap()
    };
    let before = card();
    folder.write("pad", "789\n456\n123\n#0#\n");
    let after = card();
    assert_eq!(before.0, after.0);
    assert!(before.1 != after.1);
    folder.ok("reach --shape pad --hide insets -o alone.png");
    assert!(after.1 == folder.read("alone.png"));
}

#[test]
fn the_library_names_squares_too() {
    let shape: Shape = KEYPAD.parse().unwrap();
    let case = Case::shaped("knight".parse().unwrap(), &shape, Topology::Bounded, Square::new(0, 2)).unwrap();
    let case = case.block([Square::new(2, 3)]).unwrap();
    let drawn = Reach::new([case]).draw(&Look::light().rename("4", "four")).unwrap().encode(Format::Png).unwrap();
    let folder = keypad();
    folder.ok("reach --shape pad --from 0,2 --block 2,3 --rename 4=four -o a.png");
    assert!(picture(&drawn) == picture(&folder.read("a.png")));
}

#[test]
fn a_renamed_square_is_typed_like_any_other_and_a_knight_is_no_square() {
    let folder = Folder::new();
    for coords in ["0", "1", "centered", "chess"] {
        let dot = folder.ok(&format!("classes --board 4 --from 2,2 --coords {coords} --rename 1,1=home")).out;
        let node = dot.lines().find(|line| line.starts_with("\"1,1\" [")).unwrap();
        assert!(node.contains("home"), "{coords}: {node}");
    }
    assert!(folder.ok("leaps gnu --rename '(2,1)=horse' -o a.png").err.contains("no label"));
}

#[test]
fn a_name_is_typed_wherever_a_square_is() {
    let folder = Folder::with("maze", "K...\n..@.\n....\n.H.7\n");
    for line in [
        "reach --from <K> --to <H>",
        "reach --block <@>:<7> --mark <K>:home --arrow <K>:<H>",
        "roam --path '<K> <@> <H>'",
    ] {
        let drawn = |squares: [&str; 4]| {
            let typed = |line: String, (name, square): (&str, &str)| line.replace(name, square);
            let line = ["<K>", "<@>", "<H>", "<7>"].into_iter().zip(squares).fold(line.to_owned(), typed);
            folder.ok(&format!("{line} --shape maze -o a.png"));
            folder.ok(&format!("{} -o b.png", folder.recipe("a.png")));
            assert!(folder.read("a.png") == folder.read("b.png"), "{line}");
            picture(&folder.read("a.png"))
        };
        assert!(drawn(["K", "@", "h", "7"]) == drawn(["0,3", "2,2", "1,0", "3,0"]), "{line}");
    }
}

#[test]
fn a_name_that_no_square_has_is_refused() {
    let folder = keypad();
    for option in ["reach --from K", "reach --to K", "reach --block K", "reach --mark K", "roam --path 'K a1'"] {
        folder.refuses(&format!("{option} --shape pad -o a.png"), "`K` names no square of the shape");
        folder.refuses(&format!("{option} -o a.png"), "`K` is not a square");
    }
    folder.refuses("trapped --mark K -o a.png", "`K` is not a square");
}

#[test]
fn a_file_past_z_is_typed_as_it_is_printed() {
    for (name, x) in [("z10", 25), ("aa10", 26), ("ba10", 52), ("aaa10", 702)] {
        assert_eq!(name.parse(), Ok(Square::new(x, 9)));
    }
    for text in ["d+4", "Nc3", "run 1", "centre1"] {
        assert!(text.parse::<Square>().is_err(), "{text}");
    }
    let folder = Folder::with("walk", "nw9y10 aa9 ab11");
    let walk = |option: &str| folder.ok(&format!("roam --board 30 {option} --format csv")).out;
    assert_eq!(walk("--path-file walk"), walk("--path '22,8 24,9 26,8 27,10'"));
}
