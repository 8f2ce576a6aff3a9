//! `map --values`: files as people save them, what is refused, and what is drawn.

use leapers::commands::Map;
use leapers::{Board, Case, Format, Look, Square, Topology, Values};
use serde_json::{Value, json};

use crate::support::{Folder, picture};

/// Returns the `values` that a file gives, with the top row first.
#[track_caller]
fn read_with(file: impl AsRef<[u8]>, options: &str) -> Value {
    let out = Folder::with("v.csv", file).ok(&format!("map --values v.csv --format json {options}")).out;
    let document: Value = serde_json::from_str(&out).unwrap();
    document["cases"][0]["values"].as_array().unwrap().iter().rev().cloned().collect()
}

#[track_caller]
fn refuses(file: &str, options: &str, complaint: &str) {
    Folder::with("v.csv", file).refuses(&format!("map --values v.csv -o a.png {options}"), complaint);
}

fn svg(file: &str, options: &str) -> String {
    Folder::with("v.csv", file).ok(&format!("map --values v.csv --format svg {options}")).out
}

/// Returns the colours of a bare board of one rank.
fn colours(file: &str, options: &str) -> Vec<[u8; 4]> {
    let folder = Folder::with("v.csv", file);
    folder.ok(&format!("map --values v.csv --bare --cell 1 -o a.png {options}"));
    picture(&folder.read("a.png")).pixels().map(|pixel| pixel.0).collect()
}

#[test]
fn a_grid_is_the_same_however_it_was_saved() {
    for file in [
        "1.5,-2,1234\n4,,0.25\n",
        "\u{feff}1.5,-2,1234\r\n4,NaN,0.25\r\n\r\n",
        "1,5;−2;1.234\n4;;0,25\n",
        "sep=;\n1,5;-2;1 234\n4;#N/A;0,25\n",
        "1.5\t-2\t1,234\n4\t\t.25\n",
        "\"1.5\",\"(2)\",\"$1,234.00\"\n+4,-,2.5e-1\n",
        "# Gains\n1.5 -2 1234\n4 nan 0.25\n",
        "Gains, by square\n\n1.5,-2,1234\n4,,0.25\n",
        "Gains,,\n1.5,-2,1234\n4,,0.25\n",
        "left,middle,right\n1.5,-2,1234\n4,,0.25\n",
        "top,1.5,-2,1234\nbottom,4,,0.25\n",
        ",left,middle,right\n2019,1.5,-2,1234\n2024,4,,0.25\n",
        ",left,middle,right\n0.5,1.5,-2,1234\n0.75,4,,0.25\n",
        ",0,1,2\n0,1.5,-2.0,1234.0\n1,4.0,,0.25\n",
        "Gains,,,\n,,,\n,a,b,c\n2,1.5,-2,1234\n1,4,,0.25\n,,,\n",
        "\"\",\"V1\",\"V2\",\"V3\"\n\"1\",1.5,-2,1234\n\"2\",4,NA,0.25\n",
        "     0    1       2\n0  1.5 -2.0  1234.0\n1  4.0  NaN    0.25\n",
        "y,0,1,2\n0,4.0,,0.25\n1,1.5,-2.0,1234.0\n",
        "x,0,1\n0,4.0,1.5\n1,,-2.0\n2,0.25,1234.0\n",
        ",gain,gain,gain\nx,0,1,2\ny,,,\n0,4.0,,0.25\n1,1.5,-2.0,1234.0\n",
        "[[1.5, -2, 1234], [4, None, 0.25]]",
        "array([[ 1.5, -2., 1234.],\n       [ 4., nan, 0.25]])\n",
        "     [,1] [,2]    [,3]\n[1,]  1.5   -2 1234.00\n[2,]  4.0   NA    0.25\n",
        "|   | a | b | c |\n|--:|--:|--:|--:|\n| 2 | 1.5 | -2 | 1234 |\n| 1 | 4 | | 0.25 |\n",
        "file,1,2\n1,4,1.5\n2,,-2\n3,0.25,1234\n",
        "row1,1.5,-2,1234\nrow2,4,,0.25\n",
        "rank,a,b,c\n1,4,,0.25\n2,1.5,-2,1234\n",
    ] {
        assert_eq!(read_with(file, ""), json!([[1.5, -2, 1234], [4, null, 0.25]]), "{file:?}");
    }
}

#[test]
fn words_lose_their_labels() {
    for file in [",0,1\n0,won,won\n1,lost,\n", ",left,right\ntop,won,won\nbottom,lost,\n", "Games,\nwon,won\nlost,\n"] {
        assert_eq!(read_with(file, ""), json!([["won", "won"], ["lost", null]]), "{file:?}");
    }
}

#[test]
fn utf_16_is_read() {
    let bytes: Vec<u8> = "\u{feff}é\tb\r\nb\t\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(read_with(bytes, ""), json!([["é", "b"], ["b", null]]));
}

#[test]
fn a_list_is_the_same_however_it_was_saved() {
    for file in [
        "x,y,wins\n0,0,3\n1,1,0.5\n",
        "Wins of 2024;;\n\n Y ; X ;Wins\n0;0;3\n;;\n1;1;0,5\n1;0;\n",
        ",x,y,wins\n0,0.0,0.0,3.0\n1,1.0,1.0,0.5\n",
        "square,wins\nA1,3\n\"(1, 1)\",0.5\n",
        "# x,y,wins\n0.0e+00,0.0e+00,3.0e+00\n1.0e+00,1.0e+00,5.0e-01\n",
        "a1,3\nb2,0.5\n",
        "a1: 3\nb2: 0.5\n",
        "# x y wins\n0 0 3\n1 1 0.5\n",
        "   x  y  wins\n0  0  0   3.0\n1  1  1   0.5\n",
        "| square | wins |\n|---|---|\n| a1 | 3 |\n| b2 | 0.5 |\n",
        "row,col,wins\n2,1,3\n1,2,0.5\n",
        "place,wins\na1,3\nb2,0.5\n",
        "file,rank,wins\na,1,3\nb,2,0.5\n",
        "file,rank,wins\n1,1,3\n2,2,0.5\n",
        "row,col,wins\n1,0,3\n0,1,0.5\n",
        "x,y,value,note\n0,0,3,first\n1,1,0.5,second\n",
    ] {
        assert_eq!(read_with(file, "--board 2"), json!([[null, 0.5], [3, null]]), "{file:?}");
    }
}

#[test]
fn a_percentage_is_a_share_and_is_shown_as_typed() {
    assert_eq!(read_with("7%,12.5 %,0\n", ""), json!([[0.07, 0.125, 0]]));
    assert!(svg("7%,12.5 %\n", "").contains("from 7.0% on 0,0 to 12.5% on 1,0"));
}

#[test]
fn what_only_looks_like_labels_is_values() {
    assert_eq!(read_with("0,1,2\n3,4,5\n", ""), json!([[0, 1, 2], [3, 4, 5]]));
    assert_eq!(read_with("1,2\n3,4\n5,6\n", ""), json!([[1, 2], [3, 4], [5, 6]]));
    assert_eq!(read_with("x,y\ny,x\n", ""), json!([["x", "y"], ["y", "x"]]));
    assert_eq!(read_with("K,,\n,,\n,,k\n", ""), json!([["K", null, null], [null, null, null], [null, null, "k"]]));
}

#[test]
fn the_stated_board_settles_what_is_ambiguous() {
    let without_index = "0,1,2\n7,8,9\n4,5,6\n";
    refuses(without_index, "", "line 1: this row may be a header or values");
    assert_eq!(read_with(without_index, "--board 3x2"), json!([[7, 8, 9], [4, 5, 6]]));
    assert_eq!(read_with(without_index, "--board 3"), json!([[0, 1, 2], [7, 8, 9], [4, 5, 6]]));

    let with_gap = "5,6\n,\n7,8\n";
    refuses(with_gap, "", "line 2: this empty row");
    assert_eq!(read_with(with_gap, "--board 2"), json!([[5, 6], [7, 8]]));
    assert_eq!(read_with(with_gap, "--board 2x3"), json!([[5, 6], [null, null], [7, 8]]));
}

#[test]
fn a_fault_is_refused_by_its_line() {
    for (file, options, complaint) in [
        ("x,y,n\n0,0,1\n\n8,1,2\n", "", "line 4: the square 8,1 is off the 8x8 board"),
        ("square,n\nb1,1\nc1,2\n\"1,0\",3\n", "", "line 4: the square 1,0 is given twice, first in line 2"),
        ("square,n\nb1,1\n", "--block b1", "line 2: the square 1,0 is blocked"),
        ("row,col,n\n0,1,1\n0,1,2\n", "", "line 3: the square in row 0 and column 1 is given twice"),
        ("square,n\nb1,1\nhere,2\n", "", "line 3: `here` is not a square"),
        ("x,y,n\n0,0,1,5\n", "", "line 2: it has 4 cells, and the header has 3"),
        ("x,y,wins,losses\n0,0,1,5\n", "", "line 1: the values may be `wins` or `losses`"),
        ("5,6,7\n8,9\n3,2,1\n", "", "line 2: it has 2 cells, and the other rows have 3"),
        ("5,6\n8,9,4\n3,2,1\n", "", "line 1: it has 2 cells"),
        (",0,1\n0,5,6\n1,7,8,9\n", "", "line 3: it has 4 cells"),
        ("5,6\n7,8o\n", "", "line 2: `8o` is not a number"),
        ("5,#DIV/0!\n7,8\n", "", "line 1: `#DIV/0!` is not a number"),
        ("5,6\n7,inf\n", "", "line 2: the value inf on the square 1,0 is too large"),
        ("5;1.234\n7;8\n", "", "line 1: `1.234` may be 1.234 or 1234"),
        ("5;1.5\n7;2,5\n", "", "line 2: `2,5` has another decimal mark"),
        ("5%,6%\n7%,8\n", "", "line 2: `8` has no percent sign"),
        (",a,b\n1,5,6\n2,7,8\n", "", "line 1: the row `1` under these letters may be the top row or the first rank"),
        ("top,1,2\nbottom,3,4\n", "", "line 1: this row may be a header or values"),
        ("1/2,0\n0,1\n", "", "line 1: this row may be a header or values"),
        ("1/2,0,1\n0,5,6\n1,7,8\n", "--board 3", "line 1: `1/2` is not a number"),
        ("file,rank,n\n0,1,5\n", "", "line 2: files and ranks count from 1"),
        ("left,right\nwon,won\nlost,won\n", "", "line 1: this row may be a header or values"),
        ("0,0,5\n0,1,6\n1,0,7\n1,1,8\n", "", "a list that lacks a header"),
        ("5,6\n7,8\n", "--board 3", "is 2x2, and `--board` asks for another size"),
        (",a,b,Total\n2,5,6,11\n1,7,8,15\n", "", "line 1: `Total` heads sums"),
        (",a,Total\n2,4,4\n1,5,5\n", "", "line 1: `Total` heads sums"),
        (",a,b\n2,5,6\n1,7,8\nAll,12,14\n", "", "line 4: `All` heads sums"),
        ("{\"a1\": 5, \"b2\": 7}", "", "it is JSON or a dictionary"),
        ("[(1,2,3),(4,5,6)]", "", "its rows are tuples"),
        ("((1,2,3),\n(4,5,6))\n", "", "its rows are tuples"),
        ("a1,5\n", "--board 3..4", "the values fill one board"),
        ("x,y,n\n", "", "no square has a value"),
        ("\n", "", "no square has a value"),
    ] {
        refuses(file, options, complaint);
    }
}

#[test]
fn a_grid_loses_its_values_on_blocked_squares_with_a_warning() {
    assert_eq!(read_with("5,6\n7,8\n", "--block a1"), json!([[5, 6], [null, 8]]));
    let ran = Folder::with("v.csv", "5,6\n7,8\n").ok("map --values v.csv --block a1 -o a.svg");
    assert!(ran.err.contains("leaves out 1 value"), "{}", ran.err);
}

#[test]
fn the_csv_of_a_map_reads_back() {
    let folder = Folder::new();
    folder.ok("map --show lifetime --board 5x4 -o v.csv -o v.json");
    let stored: Value = serde_json::from_str(&folder.text("v.json")).unwrap();
    let top_first: Value = stored["cases"][0]["values"].as_array().unwrap().iter().rev().cloned().collect();
    assert_eq!(read_with(folder.read("v.csv"), "--board 5x4"), top_first);
}

#[test]
fn numbers_of_both_signs_diverge_from_zero() {
    let (red, white, blue) = ([255, 0, 0, 255], [255; 4], [0, 0, 255, 255]);
    assert_eq!(colours("-4,0,4\n", "--palette blue,white,red"), [blue, white, red]);
    assert_eq!(colours("-1,0,4\n", "--palette blue,white,red")[1..], [white, red]);
    assert_eq!(colours("2,3,4\n", "--palette blue,white,red"), [blue, white, red]);
}

#[test]
fn rare_words_share_a_colour_when_the_palette_runs_out() {
    let found = colours("p,q,q,r,r,s,r\n", "--palette navy,gold");
    assert_eq!(found[1..4], [[0, 0, 128, 255], [0, 0, 128, 255], [255, 215, 0, 255]]);
    assert_eq!(found[0], found[5]);
    assert!(!found[1..5].contains(&found[0]));
}

#[test]
fn the_default_words_are_about_the_values_alone() {
    for (file, title) in [
        ("square,wins\na1,3\nd4,12000\n", "Wins, from 3 on a1 to 12,000 on d4"),
        ("7,7\n7,7\n", "Every value is 7"),
        ("square,owner\na1,Ann\nb1,Bo\nc1,Bo\n", "Owner: “Bo” is commonest, on 2 of the 64 squares"),
    ] {
        let svg = svg(file, "");
        assert!(svg.contains(title), "{file}");
        assert!(!svg.contains("knight"), "{file}");
    }
}

#[test]
fn words_stay_text_in_every_format() {
    let folder = Folder::with("v.csv", "=1+1,1/\\x,<b>\n");
    folder.ok("map --values v.csv -o a.csv -o a.tex -o a.md -o a.svg");
    assert!(folder.text("a.csv").contains(",'=1+1"));
    assert!(folder.text("a.tex").contains(r"\text{1/\textbackslash{}x}"));
    assert!(folder.text("a.md").contains(r"\<b\>"));
    assert!(!folder.text("a.svg").contains("<b>"));
}

#[test]
fn a_recipe_redraws_the_figure_without_a_warning() {
    let folder = Folder::with("v.csv", "0,1,2\n7,8,9\n4,5,6\n");
    folder.ok("map --values v.csv --board 3x2 --digits 2 --mark a1:here -o a.png");
    folder.run(&format!("{} -o b.png", folder.recipe("a.png"))).assert_quiet_success("the recipe");
    assert!(folder.read("a.png") == folder.read("b.png"));
}

#[test]
fn a_manifest_reads_the_file_beside_it_and_never_replaces_it() {
    let folder = Folder::with("post/v.csv", "5,6\n7,8\n");
    let manifest =
        |output: &str| format!("output = '.'\n[[figure]]\nkind = 'map'\nvalues = 'v.csv'\noutput = '{output}'\n");
    folder.write("post/figures.toml", manifest("a.txt"));
    folder.ok("build post/figures.toml");
    assert!(folder.text("post/a.txt").contains("7  8"));
    folder.write("post/figures.toml", manifest("v.csv"));
    folder.refuses("build post/figures.toml", "would replace the values");
}

#[test]
fn a_program_draws_what_a_file_would() {
    let case =
        Case::new("camel".parse().unwrap(), Board::new(3, 2, Topology::Bounded).unwrap(), Square::new(0, 0)).unwrap();
    let squares = [Square::new(0, 0), Square::new(2, 1)];
    for (values, file) in [
        (Values::numbers(squares.into_iter().zip([-1.5, 4.0])), "x,y,gain\n0,0,-1.5\n2,1,4\n"),
        (Values::words(squares.into_iter().zip(["low", "high"])), "x,y,gain\n0,0,low\n2,1,high\n"),
    ] {
        let png = Map::new([case.clone()])
            .values(values.named("gain"))
            .draw(&Look::light())
            .unwrap()
            .encode(Format::Png)
            .unwrap();
        let folder = Folder::with("v.csv", file);
        folder.ok("map --values v.csv --board 3x2 -o a.png");
        assert!(picture(&png) == picture(&folder.read("a.png")));
    }
}

#[test]
fn a_programs_square_given_twice_is_refused() {
    let twice = Values::numbers([(Square::new(1, 1), 2.0); 2]);
    let error = Map::of_values(twice).draw(&Look::light()).err().unwrap();
    assert_eq!(error.message(), "the values: the square 1,1 is given twice");
}

#[test]
fn a_word_is_renamed_everywhere_whichever_apostrophe_is_typed() {
    assert!(!svg("Ann’s,Bo\nAnn’s,Ann’s", "--rename \"Ann's=Zed\"").split("</desc>").next().unwrap().contains("Ann’s"));
}

#[test]
fn values_that_differ_by_a_rounding_error_are_equal() {
    assert_eq!(colours("0.3,0.30000000000000004\n0.3,0.3", ""), colours("0.3,0.3\n0.3,0.3", ""));
}
