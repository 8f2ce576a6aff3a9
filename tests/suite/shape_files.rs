//! Shapes as programming judges, textbooks, spreadsheets and chess programs write them.

use leapers::{Shape, Square};
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::support::{Folder, case, changed_pixels, picture, seeded};

fn read(text: &str, walls: Option<&str>) -> Result<Shape, leapers::Error> {
    walls.map_or_else(|| text.parse(), |walls| Shape::with_walls(text, walls))
}

/// Returns the squares of rows that are written with `#` for a gap and `/` between them.
fn squares_of(rows: &str) -> Vec<Square> {
    let in_row = |(row, y): (&str, i64)| {
        row.chars().zip(0..).filter(|&(cell, _)| cell != '#').map(|(_, x)| Square::new(x, y)).collect::<Vec<_>>()
    };
    rows.rsplit('/').zip(0..).flat_map(in_row).collect()
}

fn assert_reads(text: &str, walls: Option<&str>, rows: &str) {
    let squares = read(text, walls).map(|shape| shape.squares().collect::<Vec<_>>());
    assert_eq!(squares, Ok(squares_of(rows)), "{text:?}");
}

fn reach(file: &str, options: &str) -> Value {
    let printed = Folder::with("board", file).ok(&format!("reach --shape board {options} --format json")).out;
    serde_json::from_str::<Value>(&printed).unwrap()["cases"][0].take()
}

#[test]
fn the_usual_gaps_and_layouts_need_no_option() {
    for (text, rows) in [
        ("..*\n*..", "..#/#.."),
        (".X.\nX..", ".#./#.."),
        ("x.X\n.x.", "#../.#."),
        (".X.\n#..", ".../#.."),
        ("VW\nXY", "../.."),
        ("    ..\n   ....\n    . .", "#../..../#.#."),
        (". .\n . \n. .", ".#./#.#/.#."),
        ("\t. # .\n\t. . @", ".#./..."),
        ("1 2 3\n4 5 6\n  0", ".../.../#.#"),
        (".  . #\n. . .", "..#/..."),
        ("| . | # |\n| . | . |", ".#/.."),
        ("\".\" \"#\"\n\".\" \".\"", ".#/.."),
        ("[['.', '#'],\n ['.', '.']]", ".#/.."),
        ("[\".#\", \"..\"]", ".#/.."),
        ("maze = [\n  \".#\",\n  \"..\",\n]\n", ".#/.."),
        ("2\n\n.#\n..", ".#/.."),
        ("2 3\n.#.\n...", ".#./..."),
        ("3x2\n. # .\n. . .", ".#./..."),
        ("2;3;\n.;#;.\n.;.;.", ".#./..."),
        ("2 3\n.,#,.\n.,.,.", ".#./..."),
        ("2\n34\n56", ".#/../.."),
        ("1,2,3\n.,5,.", ".../..."),
    ] {
        assert_reads(text, None, rows);
    }
}

#[test]
fn walls_are_just_the_characters_that_are_given() {
    for (text, walls, rows) in [
        ("0 0 1\n1 0 0", "1", "..#/#.."),
        ("2 3\n001\n100", "0", "##./.##"),
        ("01\n10", "1", ".#/#."),
        ("0,1\n1,0\n0,0", "1", ".#/#./.."),
        ("0.0,1.0\n0.0,0.0", "1", ".#/.."),
        ("[[0 1]\n [0 0]]", "1", ".#/.."),
        ("[[0,1],[0,0]]", "1", ".#/.."),
        ("grid = {{0, 1},\n {0, 0}};", "1", ".#/.."),
        ("[0 1; 0 0]", "1", ".#/.."),
        ("maze = (\n  \"01\",\n  \"00\",\n)\n", "1", ".#/.."),
        ("('.#', '..')", "#", ".#/.."),
        ("#*X\nXT~", "T~", ".../.##"),
        ("  #####\n  #S  #\n  # #E#", "#", "#####/#...#/#.#.#"),
        (" S #\n##\n   E", "#", "...#/##../...."),
        ("+-+-+\n|   |\n+-+ +", "+-|", "#####/#...#/###.#"),
        (",,\n,X,\nS,,X", "X", ".../.#./..#"),
        (".,X,.\n,.,.", "X", ".#./#.."),
        ("/a/b/\n.....", "/", "#.#.#/....."),
        (" ##\n###", " ", "#../..."),
        ("⬜⬛\n⬜⬜", "⬛", ".#/.."),
    ] {
        assert_reads(text, Some(walls), rows);
    }
}

#[test]
fn a_row_in_quotes_or_a_frame_keeps_the_blanks_at_its_ends() {
    for (text, walls, rows) in [
        ("[' . ', '...', '  .']", None, "#.#/.../##."),
        ("\" .\",\n\". \"", None, "#./.#"),
        ("+---+\n|  .|\n|...|\n+---+", None, "##./..."),
        ("maze = ['####', '   #', '#   ']", Some("#"), "####/...#/#..."),
        ("|.#|\n|  |\n|..|", Some("#"), ".#/##/.."),
    ] {
        assert_reads(text, walls, rows);
    }
}

#[test]
fn the_end_of_a_line_ends_a_row_of_a_matrix_that_has_no_other_sign() {
    for text in ["[0 1 0\n 0 0 1]", "A = [\r\n  0, 1, 0,\r\n  0, 0, 1,\r\n];", "[\"010\"\n \"001\"]"] {
        assert_reads(text, Some("1"), ".#./..#");
    }
}

#[test]
fn an_accent_is_a_square_only_in_a_cell_of_its_own() {
    let refusal = read(".e\u{301}.\n...", None).unwrap_err();
    assert_eq!(refusal.message(), "U+0301 stands in line 1, column 3");
    assert_reads("e,\u{301}\n.,#", None, "../.#");
}

#[test]
fn an_ambiguous_file_is_refused_with_an_option_that_reads_it() {
    for (text, cause, walls, rows) in [
        ("0 1\n0 0", "a grid of 0 and 1", "1", ".#/.."),
        ("S.\nX.", "the one `X`, in line 2, column 1", "X", "../#."),
        ("S.\nX.", "may be a gap or a name", "'#'", "../.."),
        (".,.\n\n.,", "line 2 is empty", "'#'", "../##/.#"),
        (". ..\n\n....", "line 2 is empty", "'# '", ".#../####/...."),
        ("A,B,C\n.,.,.", "`ABC` in line 1 may be the columns' headings", "'#'", ".../..."),
        ("0;1;2\n.;;.", "`012` in line 1", "'#'", ".../.#."),
        (",a,b\n1,.,.\n2,.,.", "`ab` in line 1", "'#'", "#../.../..."),
        ("5\n...\n...", "`5` in line 1 is neither the grid's size", "'#'", ".##/.../..."),
        ("Maze\n....\n....", "`Maze` in line 1", "'#'", "..../..../...."),
        ("MAZE\n....\n....", "`MAZE` in line 1", "'#'", "..../..../...."),
        ("....\n....\nEND", "`END` in line 3", "'#'", "..../..../...#"),
        ("...\n...\n0", "`0` in line 3", "'#'", ".../.../.##"),
        ("3 . #\n2 . .\n1 . .", "the first column, `321`", "'#'", "..#/.../..."),
        ("1 .#\n2 ..\n3 ..", "the rows' numbers", "'# '", ".#.#/.#../.#.."),
        ("####\n#S #\n#  #", "the blanks may be squares", "'#'", "####/#..#/#..#"),
        ("S,,#\n,,E", "the blanks may be squares", "'# '", ".##/##."),
        ("////\n/../", "`/` stands in line 1", "'/'", "####/#..#"),
        ("ooT\nToo", "`T` names two squares", "T", "..#/#.."),
        ("ABCD\n.XX.\n....", "headings", "'#X'", "..../.##./...."),
        ("ABCD\n.  .\n....", "headings", "'# '", "..../.##./...."),
        ("MAZE\n.**.\n....", "`MAZE` in line 1", "'#*'", "..../.##./...."),
    ] {
        let refusal = read(text, None).expect_err(text).to_string();
        assert!(refusal.contains(cause), "{refusal}");
        assert!(refusal.contains(&format!("`--wall {walls}`")), "{refusal}");
        assert_reads(text, Some(walls.trim_matches('\'')), rows);
    }
}

#[test]
fn no_option_is_offered_that_would_settle_doubtful_gaps_unasked() {
    for text in ["ABCD\n.TT.\n....", "MAZE\n.TT.\n....", "3.T\n2T.\n1.."] {
        let hint = read(text, None).expect_err(text).hint().unwrap().to_owned();
        assert!(hint.starts_with("delete") && !hint.contains("--wall"), "{text}: {hint}");
    }
}

#[test]
fn what_stands_round_a_grid_is_never_taken_for_squares() {
    for (text, walls, cause) in [
        ("4 4\n...\n...", "#", "`4 4` in line 1"),
        ("1\n2 3\n001\n000", "1", "`1` in line 1"),
        ("2 3\n0 0 1\n0 0 0\n1 2", "1", "`1 2` in line 4"),
        ("...\n.#.\n0 0 1 2", "#", "`0 0 1 2` in line 3"),
        ("P1\n3 2\n0 1 0\n0 0 0", "1", "header of a Netpbm picture"),
        ("P1\n# By GIMP\n3 2\n010000", "0", "header of a Netpbm picture"),
        ("My own maze\n0,1\n0,0", "1", "`My own maze` in line 1"),
        ("# Saved: today\n# By: somebody\n0,1\n0,0", "1", "in line 1"),
        ("0,1\n\n0,0", "1", "line 2 is empty"),
        ("0,1,2\n0,0,1\n1,0,0", "1", "headings"),
        (",0,1,2\n0,0,0,1\n1,1,0,0\n2,0,0,0", "1", "headings"),
        ("2 . . .\n1 . # .\n  a b c", "#a", "headings"),
        (" 0 -1\n-1  0", "1", "`-1` fills one cell in line 1"),
        (". . .\n.. .\n. . .", "#", "`..` fills one cell in line 2"),
        (".,\"a,b\"\n.,.", "#", "`a,b` fills one cell in line 1"),
        (". . .\n . . .", "#", "do not line up"),
        ("..\n\u{feff}..", "#", "U+FEFF stands in line 2"),
        (".\u{ffff}\n..", "#", "U+FFFF stands in line 1"),
        (".X\nX.", "x", "the other letter case"),
    ] {
        let refusal = read(text, Some(walls)).expect_err(text).to_string();
        assert!(refusal.contains(cause), "{text:?}: {refusal}");
    }
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn a_maze_is_the_same_in_every_layout(
        (width, mut gaps) in (3..9usize).prop_flat_map(|width| (Just(width), prop::collection::vec(any::<bool>(), 3 * width..60))),
        (floor, wall, walls) in prop::sample::select(vec![
            (".", "#", None), (".", "*", None), (".", "X", None), ("0", "1", Some("1")), ("1", "0", Some("0")), ("o", "█", Some("█")),
        ]),
        separator in prop::sample::select(vec!["", " ", "   ", "\t", ",", ", ", ";"]),
        indent in prop::sample::select(vec!["", " ", "    ", "\t"]),
        line_end in prop::sample::select(vec!["\n", "\r\n", " \n", "\r"]),
        has_size in any::<bool>(),
    ) {
        gaps.truncate(gaps.len() / width * width);
        gaps[..4].copy_from_slice(&[true, false, true, false]);
        let rows = |floor: &str, wall: &str, separator: &str| {
            let cells = |row: &[bool]| row.iter().map(|&is_gap| if is_gap { wall } else { floor }).collect::<Vec<_>>().join(separator);
            gaps.chunks(width).map(cells).collect::<Vec<_>>()
        };
        let size = has_size.then(|| format!("{} {width}", gaps.len() / width));
        let text: String = size.into_iter().chain(rows(floor, wall, separator)).map(|row| format!("{indent}{row}{line_end}")).collect();
        assert_reads(&text, walls, &rows(".", "#", "").join("/"));
    }

    #[test]
    fn any_text_gives_squares_or_a_refusal_with_a_hint(
        text in "[.#*X012AB é…,;|/\"\\[\\]\t\r\n]{0,24}",
        walls in prop::option::of("[#1X é|]{0,2}"),
    ) {
        match read(&text, walls.as_deref()) {
            Ok(shape) => prop_assert!(shape.squares().next().is_some()),
            Err(error) => prop_assert!(error.hint().is_some()),
        }
    }
}

const POSITION: &str = "4k3/8/8/8/8/1P6/8/N7";

#[test]
fn the_pieces_of_a_position_block_their_squares_and_its_white_knight_starts() {
    let expected = case("reach --block b3 --block e8 --from a1 --to c5");
    for file in [
        POSITION.to_owned(),
        format!("{POSITION} w - - 0 1\r\n"),
        format!("[SetUp \"1\"]\n[FEN \"{POSITION} b - - 3 9\"]"),
        format!("https://example.org/editor/{POSITION}_w_-_-_0_1"),
    ] {
        assert_eq!(reach(&file, "--to c5"), expected, "{file}");
    }
    assert_eq!(reach("8/8/8/3N4/8/8/8/n7", "")["from"], json!([3, 4]));
}

#[test]
fn only_the_piece_on_the_start_leaves_its_square_free() {
    assert_eq!(reach(POSITION, "--from e8"), case("reach --block a1 --block b3 --from e8"));
    assert_eq!(reach("8/8/8/8/8/8/8/NN6", ""), case("reach --block a1:b1"));
    Folder::with("board", POSITION).refuses("reach --shape board --block a1", "0,0 (a1) is blocked");
}

#[test]
fn a_piece_is_drawn_on_its_square_by_its_kind_and_side() {
    let drawn = |piece: &str| {
        let folder = Folder::with("board", format!("8/8/8/8/8/1{piece}6/8/N7"));
        folder.ok("reach --shape board --bare --cell 40 -o a.png");
        picture(&folder.read("a.png"))
    };
    for other in ["p", "Q"] {
        let changed = changed_pixels(&drawn("P"), &drawn(other));
        let squares: std::collections::BTreeSet<_> = changed.iter().map(|(x, y)| (x / 40, y / 40)).collect();
        assert_eq!(squares, [(1, 5)].into(), "{other}");
    }
}

#[test]
fn a_bad_position_is_refused_with_its_cause() {
    for (text, cause) in [
        ("8/8/8/8/8/8/N7", "too few ranks"),
        ("8/8/8/8/8/8/8/N8", "9 squares in rank 1"),
        ("8/8/8/8/8/8/8/S7", "`S`, which is no piece"),
        ("8/8/8/8/8/8/8/N7\n8/8/8/8/8/8/8/8", "not the only line"),
    ] {
        let refusal = read(text, None).unwrap_err();
        assert!(refusal.message().contains(cause), "{refusal}");
    }
}

#[test]
fn a_recipe_and_a_gallerys_card_keep_the_walls() {
    let manifest = "[defaults]\nwall = 1\n[[figure]]\nkind = 'reach'\nshape = 'maze'\noutput = 'a.png'\n";
    let folder = Folder::with("figures.toml", manifest);
    folder.write("maze", "0 0 1\n0 1 0\n0 0 0\n");
    folder.ok("build");
    folder.ok(&format!("{} -o b.png", folder.recipe("output/a.png")));
    assert!(folder.read("b.png") == folder.read("output/a.png"));
    folder.ok("gallery --shape maze --wall 1 --figures reach.png -o site");
    let (_, card) = folder.tree("site").into_iter().find(|(name, _)| name.ends_with("/reach.png")).unwrap();
    folder.ok("reach --shape maze --wall 1 --hide insets -o alone.png");
    assert!(card == folder.read("alone.png"));
}

#[test]
fn a_maze_with_two_names_starts_on_the_one_that_is_not_the_goal() {
    let start = |maze: &str, options: &str| {
        let json = Folder::with("maze.txt", maze).ok(&format!("reach --shape maze.txt --format json {options}")).out;
        serde_json::from_str::<Value>(&json).unwrap()["cases"][0]["from"].clone()
    };
    assert_eq!(start("S...\n....\n...G", "--to G"), json!([0, 2]));
    assert_eq!(start("S...\n....\n...G", "--to S"), json!([3, 0]));
    assert_eq!(start("S...\n....\n...G", "--to G --from b1"), json!([1, 0]));
    assert_eq!(start("S..T\n....\n...G", "--to G"), json!([0, 0]));
}
