//! Results quoted in the author's words, and the author's names for pieces.

use leapers::commands::Reach;
use leapers::{Board, Case, Format, Look, Topology};

use crate::support::{Folder, bytes, description, text};

fn alt(line: &str, words: &str) -> String {
    description(&format!("{line} --alt '{words}'"))
}

#[test]
fn numbers_and_words_of_the_json_are_written_as_prose() {
    for (line, words, expected) in [
        ("reach camel", "The {knight} reaches {reached} on {board}", "The camel reaches 32 on 8×8"),
        ("reach --to h8", "{path_count} ways from {from} to {to} in {depth}", "108 ways from a1 to h8 in 6"),
        ("reach 5,2 --board 40 --topology torus", "{knight}, {board}, {reached}", "(5,2)-knight, 40×40 torus, 1,600"),
        ("reach", "{layers.1} {distance.1.1} {topology}", "2 4 bounded"),
        ("survival --steps 2", "{survival.1}", "25%"),
        ("survival --board 3 --steps 2 --exact", "{expected_steps} or {expected_steps_exact}", "1.33 or 4/3"),
        ("survival --board 3 --steps 2 --digits 5", "{expected_steps}", "1.3333"),
        ("survival --board 3 --steps 2 --topology torus", "{expected_steps}", "∞"),
        ("survival --board 3 --steps 2 --topology torus --exact", "{expected_steps_exact}", "∞"),
        // On 3×3 two of the eight moves stay on the board, and 4⁻¹⁰⁰⁰ = 8.71×10⁻⁶⁰³.
        ("survival --board 3 --steps 1000", "{survival.1000}", "8.71×10⁻⁶⁰¹%"),
        ("survival --board 1 --steps 1", "{survival.1} {log10.1}", "0% −∞"),
        ("tour --board 5", "{closed}, {open}", "impossible, found"),
        ("trapped", "{last} {trapped}", "2,084 yes"),
        ("clock 12 --stride 8", "{reached} of {modulus}", "3 of 12"),
        ("armies --window 5", "{knight} {window}", "knight 5"),
    ] {
        assert_eq!(alt(line, words), expected, "{line}");
    }
}

#[test]
fn a_quoting_figure_looks_as_if_the_numbers_were_typed() {
    let line = |count: &str| {
        let options = ["title", "subtitle", "note", "caption"].map(|option| format!("--{option} '{option} {count}'"));
        format!("reach camel {} --mark 'b4:{count}' --rename 'Moves=of {count}'", options.join(" "))
    };
    assert!(bytes(&line("{reached}"), Format::Webp) == bytes(&line("32"), Format::Webp));
}

#[test]
fn each_caption_takes_its_own_case() {
    let typed = bytes("reach knight camel --caption 'knight 64' --caption 'camel 32'", Format::Webp);
    let caption = "--caption '{knight} {reached}'";
    assert!(bytes(&format!("reach knight camel {caption} {caption}"), Format::Webp) == typed);
    assert!(bytes(&format!("reach knight camel {caption}"), Format::Webp) == typed);
}

#[test]
fn a_title_on_which_the_cases_differ_is_refused_before_any_file() {
    let folder = Folder::new();
    let line = "reach knight camel --title '{reached} squares' -o a.json -o a.svg";
    folder.refuses(line, "--title: `{reached}` is `64` in one case and `32` in another");
    assert_eq!(folder.names(""), [""; 0]);
}

#[test]
fn the_caption_of_a_panel_with_several_cases_quotes_only_what_they_share() {
    for command in ["atlas 1..2,1..2", "reach knight camel --together", "armies knight camel --window 5"] {
        let ran = Folder::new().refuses(&format!("{command} --caption {{knight}} -o a.svg"), "in one case and");
        assert!(ran.err.contains("quote only what they all share"), "{}", ran.err);
    }
    assert_eq!(Folder::new().ok("reach knight camel --together --caption {board} -o a.svg").err, "");
}

#[test]
fn a_title_may_quote_what_all_cases_share() {
    assert!(description("reach knight king --title 'All {reached}'").starts_with("All 64."));
}

#[test]
fn a_note_cannot_refuse_a_report_that_does_not_show_it() {
    let line = "reach knight camel --board 4";
    assert_eq!(text(&format!("{line} --note {{reached}}"), Format::Text), text(line, Format::Text));
}

#[test]
fn other_braces_stay_as_typed() {
    let words = r"{a,b} {nothing} {distance} {knight.0} \text{reached} x_{depth} {{depth}} {depth";
    assert_eq!(alt("reach --board 4", words), words);
}

#[test]
fn reports_and_graphs_quote_in_their_titles() {
    assert!(text("reach camel --title 'Just {reached}'", Format::Text).starts_with("Just 32"));
    for format in [Format::Dot, Format::Graphml] {
        assert!(text("classes --board 3 --title 'Just {states}'", format).contains("Just 9"), "{format}");
    }
}

#[test]
fn the_recipe_of_own_values_keeps_a_knight_that_is_quoted() {
    let folder = Folder::with("wins.txt", "1 2\n3 4\n");
    assert_eq!(folder.ok("map camel --values wins.txt --caption {knight} -o a.svg").err, "");
    assert!(folder.recipe("a.svg").contains("map 3,1 "));
}

#[test]
fn the_recipe_keeps_an_option_that_only_a_quotation_needs() {
    let folder = Folder::new();
    for command in ["survival --board 3 --exact", "compose 'survival --board 3 --exact' clock"] {
        assert_eq!(folder.ok(&format!("{command} --title {{expected_steps_exact}} -o a.svg")).err, "");
        assert!(folder.recipe("a.svg").contains("--exact"), "{command}");
    }
}

#[test]
fn the_recipe_keeps_the_placeholder() {
    let folder = Folder::new();
    folder.ok("reach --board 4 --title 'All {reached}' -o a.svg");
    assert!(folder.recipe("a.svg").contains("--title 'All {reached}'"));
}

#[test]
fn a_program_quotes_and_names_as_the_command_line_does() {
    let case =
        Case::new("lancer".parse().unwrap(), Board::new(8, 8, Topology::Bounded).unwrap(), "a1".parse().unwrap());
    let look = Look::light().title("The {knight} has {reached}").rename("lancer", "stag");
    let report = Reach::new(case).draw(&look).unwrap().encode(Format::Text).unwrap();
    assert!(String::from_utf8(report).unwrap().starts_with("The stag has 16"));
}

#[test]
fn a_named_piece_loses_its_old_name_in_every_command() {
    let pictures = [
        "leaps lancer",
        "reach lancer",
        "reach lancer camel",
        "roam lancer --steps 3",
        "tour lancer",
        "survival lancer knight --steps 3",
        "classes lancer --board 5",
        "map lancer",
        "atlas lancer --board 4..5",
        "trapped lancer --max-steps 20",
        "armies lancer camel --window 5",
    ];
    let reports = [
        "reach lancer",
        "tour lancer",
        "survival lancer --steps 2",
        "classes lancer",
        "map lancer",
        "explain lancer",
        "matrix lancer --board 3",
    ];
    let outputs = pictures.map(|line| (line, Format::Svg)).into_iter().chain(reports.map(|line| (line, Format::Text)));
    for (line, format) in outputs.chain([("classes lancer --board 5", Format::Dot)]) {
        let line = format!("{line} --rename 4,2=stag");
        let words = if format == Format::Svg { description(&line) } else { text(&line, format) }.to_lowercase();
        assert!(words.contains("stag"), "{line}: {words}");
        assert!(!words.contains("lancer"), "{line}: {words}");
    }
}

#[test]
fn a_piece_is_named_without_a_warning() {
    let folder = Folder::new();
    for line in ["reach lancer -o a.svg", "reach lancer -o a.txt", "armies lancer --window 5 -o a.svg"] {
        folder.run(&format!("{line} --rename Lancer=stag")).assert_quiet_success(line);
    }
}

#[test]
fn a_named_piece_has_plurals_and_capitals() {
    assert!(
        description("armies 5,2 camel --window 5 --rename 5,2=wolf --rename camel=pony")
            .starts_with("Wolves and ponies")
    );
}

#[test]
fn a_pieces_name_changes_no_data() {
    for (line, format) in [("reach", Format::Json), ("reach", Format::Csv), ("explain", Format::Json)] {
        assert_eq!(
            text(&format!("{line} lancer --rename lancer=stag"), format),
            text(&format!("{line} lancer"), format)
        );
    }
}

#[test]
fn two_numbers_name_a_square_only_if_no_piece_has_them() {
    assert!(description("reach camel --from 4,2 --rename 4,2=home").contains("“home”"));
    assert!(!description("reach lancer --from 4,2 --rename 4,2=stag").contains("“stag”"));
}

#[test]
fn a_file_without_the_named_piece_is_as_without_the_name() {
    let folder = Folder::new();
    folder.run("reach lancer camel --rename 4,2=stag -o {knight}.svg").assert_quiet_success("two files");
    assert!(folder.read("3-1.svg") == bytes("reach camel", Format::Svg));
}

#[test]
fn a_gallery_quotes_and_names_on_its_page_and_its_cards() {
    let folder = Folder::new();
    let words = "--rename 4,2=stag --title 'On {board}, {width} wide' --alt 'The {knight} has {reached}'";
    assert!(!folder.ok(&format!("gallery lancer camel --board 8 {words} -o site")).err.contains("warning"));
    let page = folder.text("site/index.html");
    for expected in ["On 8×8, 8 wide", "The stag has 16", "The camel has 32", "The (4,2) stag on"] {
        assert!(page.contains(expected), "{expected}");
    }
    assert!(!page.contains("lancer"));
    assert!(!folder.recipe("site/3-1_8x8_bounded_0-0/reach.png").contains("stag"));
}

#[test]
fn a_gallerys_title_on_which_the_cards_differ_is_refused_before_any_file() {
    let folder = Folder::new();
    folder.refuses("gallery knight camel --board 8 --title {reached} -o site", "`64` in one case and `32` in another");
    assert_eq!(folder.names(""), [""; 0]);
}
