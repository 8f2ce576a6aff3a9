//! Walks are written in each form and read back.

use proptest::prelude::*;

use super::*;
use crate::chess::{Board, Coords, Knight, Topology};

fn knight_on(width: u32, height: u32) -> Case {
    let board = Board::new(width, height, Topology::Bounded).unwrap();
    Case::new(Knight::new(2, 1).unwrap(), board, Square::new(0, 0)).unwrap()
}

fn read_on(text: &str, case: &Case) -> Result<Vec<Vec<Square>>> {
    let pairing = GivenWalks::read(text)?.pair_with(std::slice::from_ref(case), false, false)?;
    let squares = |(case, walk): (&Case, &Arc<GivenWalk>)| {
        Ok(walk.walk(case, false, Naming::new(Coords::Chess, case.start()))?.squares().collect())
    };
    pairing.cases.iter().zip(&pairing.walks).map(squares).collect()
}

fn name(square: &Square) -> String {
    format!("{}{}", char::from(b'a' + square.x as u8), square.y + 1)
}

fn names_read(text: &str, case: &Case) -> String {
    let walks = read_on(text, case).unwrap_or_else(|error| panic!("{text:?}: {error}"));
    walks.iter().map(|walk| walk.iter().map(name).collect::<Vec<_>>().join(" ")).collect::<Vec<_>>().join(" / ")
}

/// Generates a knight's walk of at least three squares that visits none twice.
fn any_walk() -> impl Strategy<Value = (Case, Vec<Square>)> {
    let walk = |(width, height, start, choices): (u32, u32, usize, Vec<usize>)| {
        let case = knight_on(width, height);
        let mut squares = vec![case.board().square(start % case.board().area())];
        for choice in choices {
            let landings =
                case.knight().move_list().into_iter().filter_map(|step| case.landing(*squares.last()?, step));
            let new: Vec<Square> = landings.filter(|square| !squares.contains(square)).collect();
            squares.extend(new.get(choice % new.len().max(1)));
        }
        (case, squares)
    };
    (4..10u32, 4..10u32, any::<usize>(), prop::collection::vec(any::<usize>(), 2..60)).prop_map(walk)
}

fn any_separator() -> impl Strategy<Value = &'static str> {
    prop::sample::select(&[",", ", ", ";", "\t", " ", "   ", " | "][..])
}

/// Saves rows with some of a byte order mark, a title, an indent and Windows' line ends.
fn saved(rows: impl IntoIterator<Item = String>, [has_mark, has_title, is_indented, is_windows]: [bool; 4]) -> String {
    let rows = rows.into_iter().map(|row| if is_indented { format!("  {row}") } else { row });
    let lines: Vec<String> = has_title.then(|| "My walk".to_owned()).into_iter().chain(rows).collect();
    format!("{}{}\n", if has_mark { "\u{feff}" } else { "" }, lines.join(if is_windows { "\r\n" } else { "\n" }))
}

proptest! {
    #![proptest_config(crate::testing::seeded(200))]

    #[test]
    fn a_grid_of_steps_is_read_back(
        (case, walk) in any_walk(),
        separator in any_separator(),
        first in 0..2usize,
        unvisited in prop::sample::select(&[".", "-1", "-", "", "0"][..]),
        habits in any::<[bool; 4]>(),
    ) {
        let is_ambiguous = (unvisited == "0" && first == 0) || (unvisited.is_empty() && ![",", ", ", ";"].contains(&separator));
        let unvisited = if is_ambiguous { "." } else { unvisited };
        let cell = |x, y| {
            let step = walk.iter().position(|&square| square == Square::new(x, y));
            step.map_or(unvisited.to_owned(), |step| (step + first).to_string())
        };
        let row = |y| (0..case.board().width().into()).map(|x| cell(x, y)).collect::<Vec<_>>().join(separator);
        let text = saved((0..case.board().height().into()).rev().map(row), habits);
        prop_assert_eq!(read_on(&text, &case), Ok(vec![walk]), "{}", text);
    }

    #[test]
    fn a_table_is_read_back_in_any_order(
        (case, walk) in any_walk(),
        order in Just((0..60).collect::<Vec<usize>>()).prop_shuffle(),
        separator in any_separator(),
        form in 0..3usize,
        first in 0..2usize,
        habits in any::<[bool; 4]>(),
    ) {
        let top = i64::from(case.board().height()) - 1;
        let row = |step: usize| {
            let square = walk.get(step)?;
            let cells = [format!("{},{}", square.x, square.y), format!("{},{}", top - square.y, square.x), name(square)];
            Some(format!("{},{}", step + first, cells[form]))
        };
        let header = ["step,x,y", "Step,Row,Col", "step,square"][form].to_owned();
        let rows = std::iter::once(header).chain(order.into_iter().filter_map(row));
        let text = saved(rows.map(|row| row.replace(',', separator)), habits);
        prop_assert_eq!(read_on(&text, &case), Ok(vec![walk]), "{}", text);
    }

    #[test]
    fn a_list_is_read_back((case, walk) in any_walk(), form in 0..8usize, habits in any::<[bool; 4]>()) {
        let line = |step: usize| {
            let (from, to, Square { x, y }) = (name(&walk[step.saturating_sub(1)]), name(&walk[step]), walk[step]);
            match form {
                0 => format!("{x} {y}"),
                1 => format!("({x}, {y})"),
                2 => format!("{}. {to}", step + 1),
                _ if step == 0 => format!("N{to}"),
                3 => format!("{step}. N{to}"),
                4 => format!("{step}.♘x{to}+"),
                5 => format!("{step}. N{from}-{to}!?"),
                6 => format!("{step}... N{}{to} {{a good move}}", &from[..1]),
                _ => format!("{from}{to}"),
            }
        };
        let text = saved((0..walk.len()).map(line), habits);
        prop_assert_eq!(read_on(&text, &case), Ok(vec![walk]), "{}", text);
    }

    #[test]
    fn no_text_makes_a_reader_panic(bytes in any::<Vec<u8>>(), pieces in prop::collection::vec(any_piece(), 0..40)) {
        for text in [String::from_utf8_lossy(&bytes).into_owned(), pieces.concat()] {
            if let Err(error) = read_on(&text, &knight_on(3, 3)) {
                prop_assert!(error.hint().is_some(), "{:?}: {}", text, error);
            }
        }
    }
}

fn any_piece() -> impl Strategy<Value = &'static str> {
    #[rustfmt::skip]
    const PIECES: &[&str] = &[
        "0", "1", "2", "3", "4", "-1", "9223372036854775807", "-9223372036854775808", "4294967295", " ", " ", "\n", "\n",
        "\r", ",", ",", ";", "\t", "|", " | ", "\"", ".", "-", "#", "**", "[", "]", "{", "}", "N", "♘", "é", "x", "a", "b",
        "a1", "b3", "x =", "x,y\n", "step,", "row,col\n", "square\n", "sep=", "{\"walk\":", "[[0,0],", "1 2 3\n",
    ];
    prop::sample::select(PIECES)
}

#[test]
fn a_grid_is_read_whatever_is_printed_round_it() {
    for text in [
        "[[1, 4, 7, 10], [12, 9, 2, 5], [3, 6, 11, 8]]",
        "[\n  [1, 4, 7, 10],\n  [12, 9, 2, 5],\n  [3, 6, 11, 8]\n]",
        "[[ 0.  3.  6.  9.]\n [11.  8.  1.  4.]\n [ 2.  5. 10.  7.]]",
        "1.0e+00 4.0e+00 7.0e+00 1.0e+01\n1.2e+01 9.0e+00 2.0e+00 5.0e+00\n3.0e+00 6.0e+00 1.1e+01 8.0e+00",
        "array([[ 1,  4,  7, 10],\n       [12,  9,  2,  5],\n       [ 3,  6, 11,  8]])",
        "     [,1] [,2] [,3] [,4]\n[1,] 1 4 7 10\n[2,] 12 9 2 5\n[3,] 3 6 11 8",
        "Found:\n[[1, 4, 7, 10],\n [12, 9, 2, 5],\n [3, 6, 11, 8]]",
        "3 4\n01 04 07 10\n\n12 09 02 05\n\n03 06 11 08\nFound in 2 ms",
        ",0,1,2,3\n0,1,4,7,10\n1,12,9,2,5\n2,3,6,11,8",
        "0,1,2,3\n1.0,4.0,7.0,10.0\n12.0,9.0,2.0,5.0\n3.0,6.0,11.0,8.0",
        ";;;;;\n;1;4;7;10;\n;12;9;2;5;\n;3;6;11;8;\n;;;;;",
        "3  1 4 7 10\n2 12 9 2 5\n1  3 6 11 8\n   a b c d",
        "  d c b a\n1 8 11 6 3\n2 5 2 9 12\n3 10 7 4 1",
        "+--+--+--+--+\n| 1| 4| 7|10|\n+--+--+--+--+\n|12| 9| 2| 5|\n+--+--+--+--+\n| 3| 6|11| 8|\n+--+--+--+--+",
    ] {
        assert_eq!(names_read(text, &knight_on(4, 3)), "a3 c2 a1 b3 d2 b1 c3 d1 b2 d3 c1 a2", "{text}");
    }
}

#[test]
fn a_walk_is_read_as_programs_print_it() {
    for text in [
        "   x  y\n0  0  0\n1  1  2\n2  2  4",
        "  x y\n1 0 0\n2 1 2\n3 2 4",
        "file,rank\na,1\nb,3\nc,5",
        "path = [(0, 0), (1, 2), (2, 4)]",
        "Step 1: (0, 0)\nStep 2: (1, 2)\nStep 3: (2, 4)",
        "# Each is a column and a row.\nPath: a1 b3 c5",
    ] {
        assert_eq!(names_read(text, &knight_on(8, 8)), "a1 b3 c5", "{text}");
    }
}

#[test]
fn two_columns_of_distinct_numbers_are_squares_and_no_grid() {
    assert_eq!(names_read("0 2\n1 4\n3 5\n", &knight_on(8, 8)), "a3 b5 d6");
}

#[test]
fn a_game_keeps_only_its_moves() {
    let game = "[Event \"Study a4\"]\n[Round \"1\"]\n\nNb1 1. Nc3 $1 {or\nperhaps a3} 2. Nxd5+ 3.Nf6 1-0\n";
    assert_eq!(names_read(game, &knight_on(8, 8)), "b1 c3 d5 f6");
}

#[test]
fn rows_count_from_one_if_only_that_fits() {
    assert_eq!(names_read("row,col\n8,1\n6,2\n", &knight_on(8, 8)), "a1 b3");
}

#[test]
fn each_walk_of_a_descending_table_is_sorted() {
    let table = "step,square\n1,g6\n0,h8\n2,c5\n1,b3\n0,a1\n";
    assert_eq!(names_read(table, &knight_on(8, 8)), "a1 b3 c5 / h8 g6");
}

#[test]
fn a_slip_in_a_label_does_not_cut_a_walk_short() {
    let table = "knight;board;topology;step;x;y\n2,1;8x8;bounded.;0;0;0\n2,1;8x8;bounded;1;1;2\n";
    assert_eq!(names_read(table, &knight_on(8, 8)), "a1 b3");
}

#[test]
fn a_slip_is_refused_by_its_cause() {
    for (text, words) in [
        ("1 4 7 10\n12 9 2 5\n3 6 7 8", "line 3: step 7 stands twice, here and in line 1"),
        ("1 4 7 10\n12 9 2 5\n3 6 13 8", "no step 11"),
        ("1 4 7 10\n9 2 5\n3 6 11 8", "line 2: this row has 3 cells"),
        ("1 4 7 10\n12 9 z 5\n3 6 11 8", "line 2: `z` is not a step number"),
        ("1 NaN 7 10\n12 9 2 5\n3 6 11 8", "line 1: `NaN` is not a step number"),
        ("step,square\nn/a,c1\n1,b3\n0,a1", "line 2: its step is no whole number"),
        ("1 4 7\n6 . 2\n3 8 5\n. . .", "--board 3x4"),
        ("1. Nc3 2. Nb1", "--from"),
        ("3. c1\n2. b3\n1. a1", "line 2: move 2 comes after move 3"),
        ("center\nc1", "line 1: `center` is not a square"),
        ("a1 {b3\nc1", "never ends"),
        ("rank,file\n0,0\n1,2", "line 2"),
        ("# row,col\n2,0\n0,1", "line 1: it says that the pairs of numbers are not x and y"),
        ("Row index,Column index\n2,0\n0,1", "not x and y"),
        ("(row, col)\n(2, 0)\n(0, 1)", "not x and y"),
        ("# y x\n0 0\n2 1", "not x and y"),
        ("square\na1\nb3 c1", "line 3: `b3 c1` is not one square"),
        ("{\"cases\":[{\"tour\":null}]}", "records no walk, tour or path"),
        ("{\"cases\":[{\"walk\":[[0,0]", "JSON"),
    ] {
        let refusal = read_on(text, &knight_on(4, 3)).unwrap_err().to_string();
        assert!(refusal.contains(words), "{text:?}: {refusal}");
    }
}
