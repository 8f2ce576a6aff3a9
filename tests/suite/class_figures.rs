//! What the pictures and DOT files of `classes` say, against numbers that are known apart from the product.

use std::collections::BTreeSet;

use leapers::Format;
use proptest::prelude::*;

use crate::naive::{Model, any_shaped_model};
use crate::support::{Folder, changed_pixels, has, png, seeded, shown_words, text};

fn description(line: &str) -> String {
    crate::support::description(&format!("classes {line}"))
}

fn assert_says(line: &str, phrases: &[&str]) {
    let said = description(line);
    for phrase in phrases {
        assert!(said.contains(phrase), "{line}: no `{phrase}` in: {said}");
    }
}

fn dot(line: &str) -> String {
    text(&format!("classes {line}"), Format::Dot)
}

#[test]
fn a_title_states_the_finding_in_dot() {
    let titles = [
        ("", "The knight can get from any square to any other"),
        ("camel", "The camel’s moves split the board into two classes"),
        ("camel --board 7 --topology modular", "The camel can get from any square to any other"),
        ("camel --board 6 --topology modular", "The camel’s moves split the torus into two classes"),
        ("--board 3", "The knight’s moves split the board into two classes"),
        ("--board 2", "The knight is stuck on every square"),
        ("--board 1", "The knight is stuck on the only square"),
        ("--board 1 --topology modular --orbits", "The knight is stuck on the only square"),
        ("--board 2 --outside landings", "Every move takes the knight off the board"),
        // The wazir leaves by the 32 squares along the sides, and never by a corner of the rim.
        ("1,0 --outside rim", "The wazir can fall onto 32 of the 36 squares round the board"),
        ("1,1 --outside rim", "From its two classes, the ferz can fall onto any of the 36 squares round the board"),
        ("--board 1 --outside rim", "Every move takes the knight off the board, onto 8 of the 24 squares round it"),
        ("--board 5x1 --topology cylinder --outside sink", "The knight can reach no other square of the cylinder"),
        ("--outside sink", "The knight can roam the whole board, but a fall is final"),
        // The rim has two orbits of 4 squares on the diagonals, and nine of 8.
        ("--outside rim --orbits", "Symmetry folds the knight’s 64 squares into ten states, and its rim into eleven"),
        // The rim has 12² − 8² squares, and the knight misses its corners.
        ("--outside rim", "The knight can fall onto 76 of the 80 squares round the board"),
        ("--outside landings", "The knight can roam the whole board, but its 76 exits are one-way"),
        ("camel --outside landings", "The camel keeps to one of two classes until it falls off"),
        // An eighth of the board is a triangle of 4 + 3 + 2 + 1 squares.
        ("--orbits", "Symmetry folds the knight’s 64 squares into ten states"),
        ("--orbits --topology modular", "Symmetry folds the knight’s 64 squares into one state"),
    ];
    for (line, title) in titles {
        assert!(dot(line).contains(&format!("<b>{title}</b>")), "{line}");
    }
}

#[test]
fn a_pictures_title_states_the_finding_in_plain_words() {
    let titles = [
        // Opposite corners of a chessboard are six moves apart.
        ("", "The knight can get from any square to any other in at most six moves"),
        ("--board 40", "The knight can get from any square to any other"),
        ("camel", "The camel never changes colour, so its board splits into two separate groups"),
        ("camel --board 7 --topology modular", "Only the joined edges let the camel get from any square to any other"),
        ("4,2@12", "The lancer leaps in multiples of 2, so its board splits into four separate groups"),
        ("2,2", "The alfil’s moves split the board into eight separate groups"),
        ("--board 3", "The knight can roam the whole board except the centre"),
        (
            "--board 3x2",
            "The board is so cramped for the knight that it splits into two separate groups and two lone squares",
        ),
        ("--board 2", "The knight is stuck on every square"),
        ("--board 1", "The knight is stuck on the only square"),
        ("--board 1 --outside rim", "Every move takes the knight off the board"),
        ("--board 5x1 --topology cylinder --outside rim", "The knight can reach no other square of the cylinder"),
        ("--outside sink", "The knight can roam the whole board, but in the end it falls off"),
        ("--outside rim", "The knight can roam the whole board, but in the end it falls onto one of 76 squares"),
        ("camel --outside sink", "The camel keeps to one of two groups of squares until it falls off"),
        // No leap of three stays on the board from the centre of 5×5.
        (
            "camel --board 5 --outside sink",
            "The camel keeps to one of two groups or to a lone square until it falls off",
        ),
        ("--orbits", "By symmetry, the knight’s 64 squares are of just ten kinds"),
        ("--orbits --topology modular", "By symmetry, the knight’s 64 squares are all alike"),
    ];
    for (line, title) in titles {
        assert!(description(line).starts_with(&format!("{title}. ")), "{line}: {}", description(line));
    }
}

#[test]
fn groups_are_pulled_apart() {
    // Each of the camel's four directions has 3 × 5 moves on this board, and they are shared between two colours.
    assert_says("camel --board 6", &["The dark squares: 18 squares, 30 moves", "The light squares: 18"]);
    // The dabbaba is a wazir on grids of 3×3, 3×2, 2×3 and 2×2.
    let grids =
        "The four groups, pulled apart: 9 squares, 12 moves; 6 squares, 7 moves; 6 squares, 7 moves; 4 squares, 4";
    assert_says("2,0 --board 5", &[grids]);
    assert_says(
        "3,0 --board 10",
        &["Four of the nine groups", "16 squares, 24 moves; 12 squares, one of four this size"],
    );
    assert!(!description("camel --board 6 --mark 1,1").contains("The dark squares"));
}

#[test]
fn insets_show_the_cause() {
    assert_says("camel --board 6", &["Why: it keeps its colour. A leap is 3 + 1 = 4 single steps"]);
    assert_says("", &["Three moves make one step aside"]);
    assert!(!description("1,0").contains("step aside"));
    assert_says("--board 3", &["No leap fits. From 1,1, every leap lands off the board."]);
    assert_says("zebra --board 5", &["The dashed square, off the board, would join the two groups."]);
    assert_says("1,0 --block d1:d8", &["Opening the dashed square would join the two groups."]);
    // A wall two squares thick has no such square.
    assert!(!description("1,0 --block d1:e8").contains("dashed"));
}

#[test]
fn groups_either_side_of_a_wall_are_not_said_to_interleave() {
    assert_says("1,0 --block d1:d8", &["Both on one board. No line joins the two."]);
    assert!(!description("1,0 --board 40 --block 20,0:20,39").contains("Up close"));
    assert_says("camel --board 40", &["Up close"]);
}

#[test]
fn one_group_stands_out_on_a_large_board_with_falls() {
    assert_says("camel --board 60 --outside sink", &["One group, of 1,800 squares, is in full colour"]);
}

#[test]
fn a_falling_walk_shows_where_it_ends() {
    // Each of the eight squares round a lone square is as likely.
    assert_says("--board 1 --outside rim", &["ends there: at most 12"]);
    // The wazir falls with half of its moves, and by symmetry from any of four squares onto any of eight.
    assert_says("1,0 --board 2 --outside sink", &["a walk’s last: at most 25%", "moves, wherever it starts"]);
    // On 3×3 its lifetimes solve c = 1 + e/2, e = 1 + c/2 + m/4 and m = 1 + e, so m = 4.5 and c = 2.75.
    assert_says("1,0 --board 3 --outside rim", &["On average 4.5 moves from the safest start, 2."]);
    // A middle edge square has e = 3.5 visits from the nine starts, and a quarter of them fall.
    assert_says("1,0 --board 3 --outside rim", &["ends there: at most 9.7%"]);
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn a_titles_numbers_are_those_of_the_naive_model(model in any_shaped_model(4, 6)) {
        let spreads: Vec<_> = model.squares().into_iter().map(|start| Model { start, ..model.clone() }.distances()).collect();
        let groups: BTreeSet<_> = spreads.iter().filter(|spread| spread.len() > 1).map(|spread| spread.keys().next()).collect();
        let longest = *spreads.iter().flat_map(|spread| spread.values()).max().unwrap();
        let said = description(&model.arguments());
        let says = |number: usize, noun: &str| {
            let words = "zero one two three four five six seven eight nine ten eleven twelve".split(' ');
            words.skip(number).take(1).chain([&*number.to_string()]).any(|word| said.contains(&format!(" {word} {noun}")))
        };
        if groups.len() > 1 {
            prop_assert!(says(groups.len(), "separate groups"), "{said}");
        } else if spreads[0].len() == spreads.len() && longest > 1 {
            prop_assert!(says(longest, "moves, and no trip needs more"), "{said}");
        } else {
            prop_assert!(!said.contains("separate"), "{said}");
        }
    }
}

#[test]
fn several_panels_are_compared() {
    assert_says("2,1 3,2", &["The squares form a single group for both knights."]);
    assert_says("2,1 3,1 3,2", &["a single group for two of these three knights.", "(3,1) camel: 2 groups"]);
    assert_says("1,1 3,1", &["The squares split into two groups for these two knights."]);
    // Neither piece can leave the centre of 3×3, and the camel cannot move there at all.
    assert_says(
        "2,1 3,1 --board 3",
        &["2 to 9 groups or lone squares", "knight: 1 group, 1 alone", "camel: no groups"],
    );
    assert_says("1,1 2,2", &["The squares split into 2 to 8 groups for these two knights."]);
    assert_says("2,1@1 2,1@3 2,1@4", &["a single group on two of these three boards."]);
    assert_says("2,1@4 2,1@8 --orbits", &["By symmetry, the squares are of 3 to 10 kinds on these two boards."]);
    assert_says("2,1 1,0 --outside landings", &["1 group, 76 squares to fall on", "1 group, 32 squares to fall on"]);
}

#[test]
fn the_key_accounts_for_every_class() {
    let rim = ["144 states in 81 classes", "1 transient class (64 squares", "76 absorbing", "4 unreached", "592 arcs"];
    assert_says("--outside rim", &rim);
    assert_says("--board 3", &["1 closed class (8 squares", "1 stuck class"]);
    assert_says("--board 1 --outside rim", &["25 classes", "1 isolated class", "8 absorbing", "16 unreached"]);
    assert_says("camel", &["32 squares, like a1", "32 squares, like b1"]);
    assert_says("6,3@12", &["9 closed classes (16 squares each)"]);
    assert!(!description("--outside landings").contains("unreached"));
}

#[test]
fn one_squares_moves_are_counted() {
    assert_says("", &["From d4 the knight has eight equally likely moves."]);
    assert_says("--coords 1", &["From 4,4 the knight"]);
    assert_says("--outside rim", &["From d1 the knight has eight", "four stay on the board and four fall off."]);
    assert_says("1,0 --board 2x1", &["the wazir has only one move."]);
    assert_says("--board 3x2 --outside sink", &["one stays on the board and seven fall off."]);
    assert_says("--board 1 --outside sink", &["eight equally likely moves, and all of them fall off."]);
    assert_says("--board 4 --topology modular", &["eight equally likely moves, which land on just four squares."]);
    assert!(!description("--board 2").contains("the knight has"));
}

#[test]
fn a_leap_that_wrapping_changes_is_explained() {
    assert_says("5,2@5 --topology modular", &["Five squares across is a whole lap, so only the two count."]);
    assert_says("5,2@6 --topology modular", &["Five squares across is the same as one back."]);
    assert_says("7,2@5 --topology modular", &["Seven squares across is the same as two."]);
    assert!(!description("--topology modular").contains("leap wraps round"));
}

#[test]
fn a_reason_is_given_only_where_it_holds() {
    assert_says("", &["A round trip always takes an even number"]);
    // Seven steps along a rank of the torus come home.
    assert!(!description("1,0 --board 7 --topology modular").contains("round trip"));
    assert_says("camel", &["Each flips the colour, so 4 bring it back"]);
    assert_says("4,2@12", &["multiples of 2"]);
    // Going round changes the remainder by 6, though not the one by 3.
    assert!(!description("6,0 --board 9 --topology modular").contains("multiple"));
    assert_says("--board 3", &["No move joins 1,1 to the rest of the board."]);
    assert_says("5,2", &["No move joins d4, e4, d5 and e5 to the rest of the board."]);
    assert_says("--board 2x8", &["On a large enough board, all the squares would be one group."]);
    assert_says("--topology modular --outside sink", &["nothing falls off it"]);
}

#[test]
fn arcs_are_drawn_wherever_squares_have_room() {
    assert_says("2,1 3,1 --board 100", &["the moves are not drawn"]);
    assert_says("--board 100", &["The stronger the shade, the more moves from the knight"]);
    assert!(png("classes --hide notes --labels off") == png("classes --hide notes"));
    assert_says("--labels off", &["From d4"]);
}

#[test]
fn labels_name_every_node() {
    if !has("pdftotext") {
        return;
    }
    let names: Vec<String> = (1..=8).flat_map(|rank| ('a'..='h').map(move |file| format!("{file}{rank}"))).collect();
    let words = shown_words("classes --hide notes --labels on");
    assert!(words.contains(&names.join(" ")), "{words}");
    assert!(!shown_words("classes --hide notes").contains("a1"));
}

#[test]
fn dot_takes_the_authors_words() {
    let own = dot("--title T1 --subtitle S1 --note N1 --note N2 --rename 'closed class=K1'");
    assert!(["T1", "S1", "N1", "N2", "1 K1"].iter().all(|words| own.contains(words)));
    assert!(!own.contains("knight"));
    assert!(!own.contains("period"));
    assert!(!own.contains("closed"));
    for (part, words) in [("title", "any other"), ("subtitle", "Markov"), ("legend", "closed"), ("notes", "period")] {
        assert!(dot("").contains(words), "{part}");
        assert!(!dot(&format!("--hide {part}")).contains(words), "{part}");
    }
    assert!(Folder::new().ok("classes --rename nothing=x").err.contains("`closed class`"));
}

#[test]
fn coords_and_flip_leave_dot_ids_alone() {
    let corner = |line: &str| dot(line).lines().find(|line| line.starts_with("\"0,0\" [")).unwrap().to_owned();
    assert!(corner("").contains(r#"label="a1""#));
    assert!(corner("--coords 1").contains(r#"label="1,1""#));
    assert!(!corner("--coords 0").contains("label"));
    assert!(corner("--cell 10").contains(r#"pos="0,0""#));
    assert!(corner("--cell 10 --flip").contains(r#"pos="70,70""#));
    assert_eq!(Folder::new().ok("classes --coords 1 --flip --subtitle S --note N --hide legend").err, "");
    assert!(Folder::new().ok("classes --flip --layout layered").err.contains("has no effect"));
}

#[test]
fn a_lone_square_stands_on_the_same_ground_as_the_rest() {
    let drawn = png("classes --board 3 --bare --cell 100");
    // No node, ring or line comes to the corner of the centre square.
    let ground = drawn.get_pixel(50, 20);
    assert!((94..=104).all(|x| drawn.get_pixel(x, 100) == ground));
}

#[test]
fn a_nodes_name_can_be_replaced() {
    let line = "classes --board 3 --hide axes,notes";
    let renamed = format!("{line} --rename 1,1=Q");
    if has("pdftotext") {
        assert_eq!(shown_words(&renamed), shown_words(line).replace("1,1", "Q"));
    }
    let changed = changed_pixels(&png(line), &png(&renamed));
    let span = |along: fn(&(u32, u32)) -> u32| {
        changed.iter().map(along).max().unwrap() - changed.iter().map(along).min().unwrap()
    };
    assert!(span(|pixel| pixel.0) < 40);
    assert!(span(|pixel| pixel.1) < 40);
}
