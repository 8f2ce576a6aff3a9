//! Our TeX, as pdflatex sets it in a plain `article`.

use std::collections::BTreeMap;

use leapers::Format;
use num_bigint::BigUint;

use crate::support::{Folder, Ran, case, has, read, text};

/// This knight has 120 moves, so its numbers grow quickly.
const COMPOUND: &str = "1,0+1,1+2,0+2,1+2,2+3,0+3,1+3,2+3,3+4,1+4,2+4,3+5,1+5,2+5,3+5,4+6,1+7,1";

fn has_tex() -> bool {
    has("pdflatex") && has("pdftotext")
}

/// Returns the text on the pages, which must compile with nothing past a margin. Runs of spaces become one.
#[track_caller]
fn pages(line: &str) -> String {
    pages_with("", line)
}

#[track_caller]
fn pages_with(packages: &str, line: &str) -> String {
    let source = text(line, Format::Tex);
    assert!(!source.replace(r"\$", "").contains('$'), "{line}: web pages do not read $ as mathematics");
    let folder = Folder::with("fragment.tex", source);
    let preamble = r"\documentclass{article}\usepackage{amsmath}\pagestyle{empty}";
    folder.write("article.tex", [preamble, packages, r"\begin{document}\input{fragment}\end{document}"].concat());
    let arguments = ["-interaction=nonstopmode", "-halt-on-error", "article.tex"];
    let compiled: Ran = folder.program("pdflatex").args(arguments).output().unwrap().into();
    let log = String::from_utf8_lossy(&folder.read("article.log")).into_owned();
    let is_complaint =
        |entry: &&str| ["!", "Overfull", "Missing character"].iter().any(|start| entry.starts_with(start));
    let complaints: Vec<&str> = log.lines().filter(is_complaint).collect();
    assert_eq!(compiled.status, Some(0), "{line}: {complaints:#?}");
    assert!(complaints.is_empty(), "{line}: {complaints:#?}");
    let shown: Ran = folder.program("pdftotext").args(["-layout", "article.pdf", "-"]).output().unwrap().into();
    let rows = shown.out.lines().map(|row| row.split_whitespace().collect::<Vec<_>>().join(" "));
    rows.filter(|row| !row.is_empty()).collect::<Vec<_>>().join("\n")
}

/// Removes spaces and line ends, so that numbers which were cut are whole again.
fn joined(pages: &str) -> String {
    pages.replace([' ', '\n', '\\'], "")
}

fn power(base: u32, exponent: u32) -> BigUint {
    BigUint::from(base).pow(exponent)
}

#[test]
fn a_long_table_keeps_every_row() {
    if !has_tex() {
        return;
    }
    // From a corner of this board two moves of eight stay on it, for ever, and 4⁻⁹⁰ is 6.525304468e-55.
    let shown = pages("survival --board 3 --steps 90");
    let steps: Vec<u32> = shown.lines().filter_map(|row| row.split(' ').next()?.parse().ok()).collect();
    assert_eq!(steps, Vec::from_iter(0..=90));
    assert!(joined(&shown).ends_with("906.52530446800×10−55"), "{shown}");
}

#[test]
fn every_column_finds_a_place() {
    if !has_tex() {
        return;
    }
    let shown = pages("survival --board 3 --steps 60 --log --exact --simulate 1000 --formula");
    // The last chance is 4⁻⁶⁰, whose logarithm is 60·log₁₀(1/4).
    assert!(shown.contains("−36.1235994797"), "{shown}");
    assert!(shown.contains(&power(4, 60).to_string()), "{shown}");
    assert!(shown.contains("simulated error"), "{shown}");
    assert!(shown.ends_with(" 0"), "{shown}");
}

#[test]
fn fractions_longer_than_a_line_keep_every_digit() {
    if !has_tex() {
        return;
    }
    let shown = joined(&pages("survival --board 3 --steps 250 --exact"));
    for step in 120..=250 {
        assert!(shown.contains(&format!("S({step})=1/{}", power(4, step))), "{step}");
    }
    // Every two steps round the ring, the legal walk has four ways to go. After 2n steps, the ways back
    // are 4ⁿ/4 + 2ⁿ/2, by the eigenvalues 2cos(kπ/4).
    let shown = joined(&pages("matrix --board 3 --outside none --power 600 --exact"));
    assert!(shown.contains(&format!("(0,0→0,0)={}/{}", power(2, 299) + 1u32, power(2, 301))), "{shown}");
}

#[test]
fn a_number_may_be_longer_than_a_page() {
    if !has_tex() {
        return;
    }
    // The wazir has one move of four on this board.
    let shown = joined(&pages("matrix 1,0 --board 2x1 --part Q --power 5000 --exact"));
    assert!(shown.ends_with(&format!("(1,0→1,0)=1/{}", power(4, 5000))));
}

#[test]
fn formulas_keep_every_term() {
    if !has_tex() {
        return;
    }
    let shown = joined(&pages("survival --formula --exact"));
    assert!(shown.contains("c(n)=3c(n−1)+27c(n−2)−29c(n−3)−162c(n−4)+42c(n−5)+276c(n−6)+16c(n−7)−96c(n−8)"));
    for line in [
        "survival --board 26 --formula --exact".to_owned(),
        format!("survival {COMPOUND} --board 20 --formula --exact"),
    ] {
        let found = case(&line);
        let shown = joined(&pages(&line)).replace('−', "-");
        assert!(shown.contains(&read::<Vec<String>>(&found["initial"]).join(",")), "{line}");
        assert!(shown.contains(&read::<String>(&found["expected_steps_exact"])), "{line}");
        for (coefficient, back) in read::<Vec<String>>(&found["recurrence"]).iter().zip(1..) {
            assert!(
                ["0", "1", "-1"].contains(&coefficient.as_str())
                    || shown.contains(&format!("{coefficient}c(n-{back})"))
            );
        }
    }
}

#[test]
fn a_matrix_in_blocks_has_each_entry_once() {
    if !has_tex() {
        return;
    }
    let mut entries = BTreeMap::new();
    let mut headers: Vec<&str> = Vec::new();
    let shown = pages("matrix --board 7 --part Q");
    for row in shown.lines().skip_while(|row| !row.starts_with("Q 0,0")) {
        let words: Vec<&str> = row.split(' ').collect();
        if words[0] == "Q" {
            headers = words;
            continue;
        }
        assert_eq!(words.len(), headers.len(), "{row}");
        for (&column, &entry) in headers.iter().zip(&words).skip(1) {
            assert_eq!(entries.insert((words[0], column), entry), None);
        }
    }
    assert_eq!(entries.len(), 49 * 49);
    for ((from, to), entry) in entries {
        let distance = |place: usize| from.as_bytes()[place].abs_diff(to.as_bytes()[place]);
        assert_eq!(entry, if distance(0) * distance(2) == 2 { "0.125" } else { "0" }, "{from} to {to}");
    }
}

#[test]
fn every_kind_of_matrix_fits() {
    if !has_tex() {
        return;
    }
    for (options, last_row) in [
        ("--board 4", "off"),
        ("--board 16", "off"),
        ("--orbits", "off"),
        ("--orbits --exact", "off"),
        ("--board 1", "off"),
        ("--board 5 --power 40", "off"),
        ("--board 6 --part F --exact", "5,5"),
        ("--board 12 --part F --exact --orbits", "5,5"),
        ("--board 4 --part B --outside rim", "3,3"),
        ("--board 4 --part R --outside landings --exact", "3,3"),
        ("100000000,99999999 --board 2 --part R --outside landings", "1,1"),
        (&format!("{COMPOUND} --board 4 --topology cylinder --power 1000000"), "off"),
    ] {
        let shown = pages(&format!("matrix {options}"));
        // A fraction's denominator is a line of its own.
        assert!(shown.lines().rev().take(3).any(|row| row.starts_with(last_row)), "{options}: {shown}");
    }
}

#[test]
fn prose_fits_whatever_the_case() {
    if !has_tex() {
        return;
    }
    let knights = format!("knight camel 1,0 10,7 2,1+3,1 1,1+3,2+8,3+9,0+12,1 100000000,99999999 {COMPOUND}");
    let boards = "--board 1 --board 5 --board 10x3 --board 3x11";
    let topologies = "--topology bounded --topology cylinder --topology modular";
    let shown = pages(&format!("survival {knights} {boards} {topologies} --steps 1 --formula --exact --simulate 9"));
    assert_eq!(shown.matches("The chance that").count(), 8 * 4 * 3);
}

#[test]
fn a_title_is_set_as_typed() {
    if !has_tex() {
        return;
    }
    for (title, expected) in [
        (r"50% #1 & {x} <y> a|b \z ?`".to_owned(), r"50%#1&{x}<y>a|bz?‘".to_owned()),
        ("Straße\u{200b} 8×8\u{a0}≤\u{2009}∞".to_owned(), "Straße8×8≤∞".to_owned()),
        ("W".repeat(1_000), "W".repeat(1_000)),
        ("0123456789 ".repeat(90), "0123456789".repeat(90)),
    ] {
        let shown = joined(&pages(&format!("survival --title '{title}'")));
        assert!(shown.starts_with(&format!("{expected}Thechance")), "{shown}");
    }
    // pdftotext gives accents apart from their letters, and has no name for some signs.
    assert!(pages("survival --title 'Caf\u{e9} \u{17b}\u{f3}\u{142}ty $_~^'").starts_with("Caf"));
}

#[test]
fn signs_in_a_title_form_no_ligatures() {
    if !has_tex() {
        return;
    }
    let shown = joined(&pages(r#"survival --title "a--b c---d ''e'' \`\`f !\` ?\` ,,g <<h>>""#));
    assert!(shown.starts_with("a--bc---d’’e’’‘‘f!‘?‘,,g<<h>>Thechance"), "{shown}");
}

#[test]
fn babel_obeys_no_quotation_mark_in_a_title() {
    if !has_tex() {
        return;
    }
    let title = r#"Der "Springer" "a "- "= "ck""#;
    let shown = pages_with(r"\usepackage[ngerman]{babel}", &format!("survival --title '{title}'"));
    assert_eq!(shown.lines().next(), Some(title));
}

#[test]
fn a_squares_name_is_set_as_typed_in_a_heading() {
    if !has_tex() {
        return;
    }
    let shown = pages("survival --from a1 --from d4 --rename 'a1=5% {&}' --at 1 --hide notes");
    assert_eq!(shown, "step from “5% {&}” from d4\n1 0.25 1");
}

#[test]
fn the_columns_of_many_cases_fit_the_page() {
    if !has_tex() {
        return;
    }
    let shown = pages("survival --board 3..14 --at 1,130 --exact --log --simulate 9 --hide notes");
    assert_eq!(shown.matches("simulated error").count(), 12, "{shown}");
    // From a corner of the 3×3 board two moves of eight stay on it, for ever.
    assert!(joined(&shown).contains(&format!("on3×3:S(130)=1/{}", power(4, 130))), "{shown}");
    for length in 8..14 {
        let name = "W".repeat(length);
        pages(&format!("survival --from a1 --from d4 --rename a1={name} --at 1,130 --exact --simulate 9"));
    }
}

#[test]
fn a_blank_title_takes_no_line() {
    for format in [Format::Tex, Format::Text] {
        for blank in ["", "  ", "\t", "\u{a0}", "\u{200b}", "\u{200b} \u{2060}\u{3000}\u{feff}"] {
            let written = text(&format!("survival --title '{blank}'"), format);
            assert!(written.starts_with("The chance that"), "{blank:?}: {written}");
        }
    }
}

#[test]
fn a_board_is_set_with_its_files_and_ranks() {
    if !has_tex() {
        return;
    }
    let shown = pages("reach --board 3 --block 2,0 --to 2,2 --title 'R&D 100%'");
    assert!(shown.starts_with("R&D 100%"), "{shown}");
    assert!(shown.contains("0 1 2\n2 2 1 4\n1 5 · 1\n0 0 3 #"), "{shown}");
    assert!(joined(&pages("map --show lifetime --exact --hide notes")).contains("101338"));
    for line in [
        "map 5,2 --show obstacles",
        "map --show exits --board 30",
        "reach --board 70 --to 69,69",
        "map --show visits --board 14 --exact",
    ] {
        pages(line);
    }
}

#[test]
fn a_state_with_a_hyphen_in_its_name_is_set_as_words() {
    let source = text("matrix --board 2 --rename 'a1=half-way 50%'", Format::Tex);
    assert!(source.contains(r"\text{half-way 50\%}"), "{source}");
}

#[test]
fn a_value_in_words_is_broken_only_at_its_spaces() {
    let words = "Where the Mammoth Went Wandering Home in the Warm Summer of 1999 and Much More Was Made";
    let folder = Folder::with("words.csv", format!("square,kind\na1,{words}\n"));
    let source = folder.ok("map --values words.csv --board 2 --format tex").out;
    assert!(source.contains(r"\text{1999 }") && source.contains(r"&\quad \text{"), "{source}");
}
