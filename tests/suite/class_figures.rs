//! What the pictures and DOT files of `classes` say, against numbers that are known apart from the product.

use leapers::Format;

use crate::support::{Folder, changed_pixels, has, png, shown_words, text};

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
fn a_title_states_the_finding_in_pictures_and_in_dot() {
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
        assert!(description(line).starts_with(&format!("{title}. ")), "{line}: {}", description(line));
        assert!(dot(line).contains(&format!("<b>{title}</b>")), "{line}");
    }
}

#[test]
fn several_panels_are_compared() {
    assert_says("2,1 3,2", &["The squares form a single class for both knights."]);
    assert_says("2,1 3,1 3,2", &["a single class for two of these three knights.", "(3,1) camel: 2 classes"]);
    assert_says("1,1 3,1", &["The squares split into two classes for these two knights."]);
    assert_says("1,1 2,2", &["The squares split into 2 to 8 classes for these two knights."]);
    assert_says("2,1@1 2,1@3 2,1@4", &["a single class on two of these three boards."]);
    assert_says("2,1@4 2,1@8 --orbits", &["Symmetry folds the squares into 3 to 10 states on these two boards."]);
    assert_says("2,1 1,0 --outside landings", &["1 class on the board, 76 off it", "1 class on the board, 32 off it"]);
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
    assert_says("--board 3x2", &["the knight has only one move."]);
    assert_says("--board 3x2 --outside sink", &["one stays on the board and seven fall off."]);
    assert_says("--board 1 --outside sink", &["eight equally likely moves, and all of them fall off."]);
    assert_says("--board 2 --topology modular", &["eight equally likely moves, which land on just two squares."]);
    assert!(!description("--board 2").contains("From"));
}

#[test]
fn a_reason_is_given_only_where_it_holds() {
    assert_says("", &["has period 2"]);
    // Seven steps along a rank of the torus come home.
    assert!(!description("1,0 --board 7 --topology modular").contains("period"));
    assert_says("camel", &["the camel never leaves its own colour"]);
    assert_says("4,2@12", &["multiples of 2"]);
    // Going round changes the remainder by 6, though not the one by 3.
    assert!(!description("6,0 --board 9 --topology modular").contains("multiples"));
    assert_says("--board 3", &["No move joins 1,1 to the rest of the board."]);
    assert_says("5,2", &["No move joins d4, e4, d5 and e5 to the rest of the board."]);
    assert_says("--board 2x8", &["The board is too cramped"]);
    assert_says("--topology modular --outside sink", &["the one state outside it is not drawn"]);
}

#[test]
fn arcs_are_drawn_wherever_squares_have_room() {
    assert_says("--board 100", &["the moves are not drawn"]);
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
