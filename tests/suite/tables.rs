//! Tables for a post: Markdown as a reader parses it, chosen rows, and rounded digits.

use std::collections::BTreeMap;

use leapers::Format;
use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

use crate::support::{Folder, case, description, has, shown_words, text};

#[derive(Default)]
struct Parsed {
    paragraphs: Vec<String>,
    rows: Vec<Vec<String>>,
}

/// Parses a command's Markdown, and panics on anything but text, bold, code and tables.
fn parsed(line: &str) -> Parsed {
    let source = text(line, Format::Markdown);
    let mut parsed = Parsed::default();
    let mut words = String::new();
    for event in Parser::new_ext(&source, Options::all() - Options::ENABLE_SMART_PUNCTUATION) {
        match event {
            Event::Text(text) => words += &text,
            Event::Start(Tag::TableHead | Tag::TableRow) => parsed.rows.push(Vec::new()),
            Event::End(TagEnd::TableCell) => parsed.rows.last_mut().unwrap().push(std::mem::take(&mut words)),
            Event::End(TagEnd::Paragraph | TagEnd::CodeBlock) => parsed.paragraphs.push(std::mem::take(&mut words)),
            Event::Start(Tag::Paragraph | Tag::Strong | Tag::Table(_) | Tag::TableCell | Tag::CodeBlock(_))
            | Event::End(_) => {}
            other => panic!("{line}: {other:?}"),
        }
    }
    parsed
}

#[test]
fn five_rows_of_hamalainens_table() {
    let table = parsed("survival --from d4 --at 100,0,1,4,5,5 --digits 3 --hide notes");
    assert!(table.paragraphs.is_empty());
    let expected = [["step", "survival"], ["0", "1"], ["1", "1"], ["4", "0.483"], ["5", "0.356"], ["100", "5.73e-13"]];
    assert_eq!(table.rows, expected);
}

/// From a corner 2 of the knight's 8 moves stay on the board, and from d4 all do. The next step leaves 12 of 64 and 56.
#[test]
fn several_cases_share_a_table_with_a_column_each() {
    let table = parsed("survival --from a1 --from d4 --at 1,2 --hide notes");
    assert_eq!(table.paragraphs, [""; 0]);
    assert_eq!(table.rows, [["step", "from a1", "from d4"], ["1", "0.25", "1"], ["2", "0.1875", "0.875"]]);
}

#[test]
fn further_columns_name_their_case_and_their_quantity() {
    let table = parsed("survival --from a1 --from d4 --at 2 --exact");
    let headings = ["step", "from a1: survival", "from a1: exact", "from d4: survival", "from d4: exact"];
    assert_eq!(table.rows, [headings, ["2", "0.1875", "3/16", "0.875", "7/8"]]);
}

#[test]
fn a_heading_says_only_what_differs() {
    assert_eq!(parsed("survival knight camel").rows[0], ["step", "(2,1)-knight", "(3,1) camel"]);
    assert_eq!(parsed("survival --board 4..5").rows[0], ["step", "on 4×4", "on 5×5"]);
}

#[test]
fn cases_with_long_names_are_numbered_under_a_key() {
    let table = parsed("survival knight 1,0+2,0+3,0+4,0+5,0+6,0+7,0+7,1+7,2 --hide notes");
    assert_eq!(table.rows[0], ["step", "case 1", "case 2"]);
    assert_eq!(table.paragraphs[0], "Case 1: (2,1)-knight on 8×8 from a1.");
    assert_eq!(table.paragraphs.len(), 2);
}

#[test]
fn each_of_several_cases_keeps_its_name_when_notes_are_hidden() {
    for (command, start) in [
        ("reach", " from 0,0"),
        ("map", ""),
        ("map --show hitting", " from 0,0"),
        ("survival --formula", " from 0,0"),
        ("classes", ""),
        ("tour", ""),
    ] {
        let paragraphs = parsed(&format!("{command} --board 5..6 --hide notes")).paragraphs;
        let names: Vec<String> = paragraphs.into_iter().filter(|words| words.contains("-knight")).collect();
        assert_eq!(names, ["5×5", "6×6"].map(|board| format!("(2,1)-knight on {board}{start}:")), "{command}");
    }
}

#[test]
fn at_keeps_rows_in_tables_and_runs_to_the_largest() {
    for format in [Format::Csv, Format::Text, Format::Tex] {
        let table = text("survival --at 3,1e2 --log --hide notes", format);
        let starts = |step: u32| {
            table.lines().filter(|line| line.split([' ', ',']).any(|entry| entry == step.to_string())).count()
        };
        assert_eq!([3, 100, 4, 99].map(starts), [1, 1, 0, 0], "{table}");
    }
    let points = |options: &str| case(&format!("survival {options}"))["survival"].as_array().unwrap().len();
    assert_eq!(["--at 2,5", "--at 5 --steps 8", "--at 9 --steps 8", ""].map(points), [6, 9, 10, 21]);

    let folder = Folder::with("figures.toml", "[[figure]]\nkind = 'survival'\nat = [3, 3]\noutput = 'a.csv'\n");
    folder.ok("build");
    assert_eq!(folder.text("output/a.csv"), text("survival --at 3", Format::Csv));
}

#[test]
fn a_board_has_its_files_on_top_and_its_ranks_at_the_left() {
    let expected = [["", "0", "1", "2"], ["2", "2", "1", "4"], ["1", "5", ".", "1"], ["0", "0", "3", "#"]];
    // The ring of eight squares is cut at 2,0, and is still walked both ways from the start.
    let table = parsed("reach --board 3 --block 2,0");
    assert_eq!((table.rows, table.paragraphs.len()), (expected.map(|row| row.map(str::to_owned).to_vec()).to_vec(), 1));
    assert_eq!(parsed("map --show moves --flip").rows[1][..3], ["1", "2", "3"]);
    assert_eq!(parsed("matrix --board 3 --orbits --exact").rows[1], ["0,0", "0", "1/4", "0", "3/4"]);
}

#[test]
fn digits_round_tables_and_labels_but_no_data() {
    // The corner's lifetime is 101338/51901, or 1.95252.
    let corner = |digits: u32| parsed(&format!("map --show lifetime --digits {digits}")).rows[8][1].clone();
    assert_eq!([1, 2, 5].map(corner), ["2", "2.0", "1.9525"]);
    assert_eq!(parsed("map --show return --digits 2").rows[8][1], "170");
    assert_eq!(parsed("matrix --board 3 --orbits --part Q --power 3 --digits 2").rows[1][2], "0.016");
    assert!(text("survival --digits 4", Format::Tex).contains(r"\approx 1.953"));
    assert!(description("survival --from d4 --steps 5 --digits 6").contains("35.5652% after 5 steps"));
    if has("pdftotext") {
        // These are the labels of a1 and b1.
        assert!(shown_words("map --show lifetime --digits 2").contains(" 2.0 2.5 "));
        assert!(shown_words("map --show lifetime").contains(" 1.95 2.47 "));
    }
    assert_eq!(text("survival --digits 2", Format::Csv), text("survival", Format::Csv));
    assert_eq!(Folder::new().run("survival --digits 18").status, Some(2));
}

#[test]
fn a_title_stays_text() {
    for title in [r"*a* _b_ `c` <i>d</i> &amp; [e](f) ![g](h) $x$ ~~y~~ a|b \ {#id}", "# 1. - > x!", "**"] {
        for command in ["survival --formula --board 4", "reach", "map"] {
            assert_eq!(parsed(&format!("{command} --title '{title}'")).paragraphs[0], title);
        }
    }
}

#[test]
fn the_authors_words_are_no_formula_in_a_gallerys_csv() {
    for (option, expected) in [
        ("--alt '=1+1'", "'=1+1"),
        ("--alt ' @SUM(A1)'", "'@SUM(A1)"),
        ("--alt '+A1'", "'+A1"),
        ("--alt=-1+A1", "'-1+A1"),
        ("--alt=-inf", "'-inf"),
        ("--alt=-1", "-1"),
        ("--alt 'a = b'", "a = b"),
    ] {
        let folder = Folder::new();
        folder.ok(&format!("gallery 2,1 --board 3 --figures reach {option} -o site"));
        let index = folder.read("site/index.csv");
        let row: BTreeMap<String, String> = csv::Reader::from_reader(&index[..]).deserialize().next().unwrap().unwrap();
        assert_eq!(row["alt"], expected);
    }
}

#[test]
fn a_table_of_return_times_says_where_the_piece_only_waits() {
    assert!(text("map giraffe --board 3 --show return", Format::Text).contains("waits"));
    assert!(!text("map --show return", Format::Text).contains("waits"));
}
