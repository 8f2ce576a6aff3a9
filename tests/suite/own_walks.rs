//! `roam --path` and `--path-file`: the user's own walk, as it is typed and saved.

use leapers::Format;
use serde_json::{Value, json};

use crate::support::{Folder, case, description, text};

fn walk() -> Value {
    json!([[0, 0], [1, 2], [2, 4]])
}

fn saved_walk(options: &str, content: impl AsRef<[u8]>) -> Value {
    let printed =
        Folder::with("my walk.csv", content).ok(&format!("roam {options} --path-file 'my walk.csv' --format json"));
    serde_json::from_str::<Value>(&printed.out).unwrap()["cases"][0]["walk"].take()
}

#[test]
fn a_path_is_read_however_it_is_typed() {
    for path in [
        "'a1 b3 c5'",
        "' A1, B3,C5 '",
        "a1-b3-c5",
        "'a1 → b3 -> c5'",
        "'0,0 1,2 2,4'",
        "'(0, 0); (1, 2); (2, 4)'",
        "a1 --path 1,2 --path c5",
    ] {
        assert_eq!(case(&format!("roam --path {path}"))["walk"], walk(), "{path}");
    }
    assert_eq!(case("roam --path 'd4 e6'")["from"], json!([3, 3]));
    let said = description("roam --path 'd4 e6 d4 f5'");
    assert!(said.starts_with("The knight visits 3 of the 64 squares in three moves."), "{said}");
    assert!(!said.contains("random"), "{said}");
}

#[test]
fn a_file_is_read_however_it_is_saved() {
    let utf16: Vec<u8> = "\u{feff}x\ty\r\n0\t0\r\n1\t2\r\n2\t4\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(saved_walk("", utf16), walk());
    for content in [
        "a1\nb3\nc5",
        "\u{feff}A1\r\n\r\nB3 \r\nC5\r\n",
        "# My walk\n\"0,0\"\n\"1,2\"\n\"2,4\"\n",
        "0;0\r1;2\r2;4\r",
        "sep=;\r\r\n0.0;0.0;\r\r\n1.000;2.000; # Up!\r\r\n;;\r\r\n2;4;\r\r\n",
        "sep=;\r\nStep; Y; X\r\n0;0;0\r\n1;2;1\r\n2;4;2\r\n;;\r\n",
        "My walk,\n\"x\",\"y\"\n0.0,0.0\n1.0,2.0\n2.0,4.0\n",
    ] {
        assert_eq!(saved_walk("", content), walk(), "{content:?}");
    }
}

#[test]
fn our_own_tables_are_read_back() {
    for options in ["zebra --board 7 --topology modular --from c3", "--fall", "9,9"] {
        let line = format!("roam {options} --steps 30");
        assert_eq!(saved_walk(options, text(&line, Format::Csv)), case(&line)["walk"], "{options}");
    }
    let tours = text("tour 2,1 king --board 6", Format::Csv);
    assert_eq!(saved_walk("king --board 6", tours), case("tour king --board 6")["tour"]);
}

#[test]
fn a_walk_that_cannot_be_made_is_refused_by_its_leap() {
    let folder = Folder::with("zebra.csv", text("roam zebra --board 9 --steps 3", Format::Csv));
    folder.write("slip.txt", "a1\nb3\nknight\n");
    folder.write("lookup.csv", "#N/A,0\n1,2\n");
    folder.write("deleted.csv", "0,0\r\r\n\"#REF!\",\"#REF!\"\r\r\n");
    folder.write("empty.txt", "\n");
    for (line, words) in [
        ("--path 'a1 b3 c4'", "leap 2, from b3 to c4"),
        ("--path '0,0 1,2 -1,3'", "--fall"),
        ("--path 'a1 b3 c5' --block b3", "leap 1"),
        ("--path 'a1 b3' --from d4", "--from"),
        ("--path 'a1 b3' --path 'a1 c2' --from d4", "the walks begin on 0,0 (a1), and the start is 3,3 (d4)"),
        ("--path z9", "off the 8x8 board"),
        ("--path 'a1 b3' --path-file slip.txt", "--path"),
        ("--path-file zebra.csv", "3,2 --board 9x9"),
        ("--path-file slip.txt", "line 3"),
        ("--path-file lookup.csv", "line 1: `#N/A` is not a square"),
        ("--path-file deleted.csv", "line 2: `#REF!` is not a square"),
        ("--path-file empty.txt", "no square"),
        ("--path-file lost.txt", "lost.txt"),
        ("zebra --board 9 --path-file zebra.csv -o zebra.csv", "zebra.csv"),
    ] {
        let before = folder.tree("");
        folder.refuses(&format!("roam {line} -o a.png"), words);
        assert!(folder.tree("") == before, "{line}");
    }
}

#[test]
fn a_manifest_names_its_walks_from_its_own_folder() {
    let manifest = "output = 'out'\n[[figure]]\nkind = 'roam'\npath-file = 'walk.txt'\noutput = 'a.json'\n\
                    [[figure]]\nkind = 'roam'\npath = [[0, 0], 'b3', [2, 4]]\noutput = 'b.json'\n";
    let folder = Folder::with("post/figures.toml", manifest);
    folder.write("post/walk.txt", "a1\nb3\nc5\n");
    folder.ok("build post/figures.toml");
    for name in ["post/out/a.json", "post/out/b.json"] {
        assert_eq!(serde_json::from_str::<Value>(&folder.text(name)).unwrap()["cases"][0]["walk"], walk());
    }
}

#[test]
fn a_walk_away_from_a_positions_knight_is_told_its_start() {
    let folder = Folder::with("p.fen", "8/8/8/8/8/1P6/8/N7");
    folder.refuses("roam --shape p.fen --path 'd4 f5'", "use `--from 3,3`");
    folder.ok("roam --shape p.fen --path 'd4 f5' --from 3,3 --format json");
    folder.ok("roam --shape p.fen --path 'b3 c5' --from b3 --format json");
    folder.refuses("roam --shape p.fen --path 'a1 b3'", "lands on a blocked square");
}

#[test]
fn a_comment_may_shout() {
    let ran = Folder::with("walk.txt", "a1\nb3 #WOW!\nc5\n").ok("roam --path-file walk.txt --format csv");
    assert_eq!(ran.out.lines().count(), 4);
}

fn walks(printed: &str) -> Vec<Value> {
    let mut document: Value = serde_json::from_str(printed).unwrap();
    document["cases"].as_array_mut().unwrap().iter_mut().map(|case| case["walk"].take()).collect()
}

#[test]
fn a_tour_is_read_back_from_its_text_in_any_coordinates() {
    let tour = case("tour --board 6x5")["tour"].take();
    for look in ["", "--coords chess --flip", "--coords centered --from c3", "--origin top --coords 1", "--hide notes"]
    {
        let expected =
            if look.contains("c3") { case("tour --board 6x5 --from c3")["tour"].take() } else { tour.clone() };
        for format in [Format::Text, Format::Markdown] {
            assert_eq!(
                saved_walk("--board 6x5", text(&format!("tour --board 6x5 {look}"), format)),
                expected,
                "{look}"
            );
        }
    }
}

#[test]
fn each_case_takes_its_own_tour_from_any_of_our_files() {
    for format in [Format::Text, Format::Markdown, Format::Json, Format::Csv] {
        let tours = text("tour 2,1 king camel --board 5 --board 6 --block a1", format);
        let expected = case("tour king --board 5 --block a1")["tour"].take();
        assert_eq!(saved_walk("king --board 5 --block a1", tours), expected, "{format:?}");
    }
}

#[test]
fn a_file_of_several_walks_gives_a_case_for_each() {
    let line = "roam --from a1 --from h8 --steps 5";
    let expected = walks(&text(line, Format::Json));
    for format in [Format::Json, Format::Csv] {
        let folder = Folder::with("walks", text(line, format));
        assert_eq!(walks(&folder.ok("roam --path-file walks --format json").out), expected);
        assert_eq!(walks(&folder.ok("roam --path-file walks --from h8 --format json").out), expected[1..]);
    }
}

#[test]
fn moves_without_a_start_take_it_from_the_option() {
    assert_eq!(saved_walk("--from a1", "1. Nb3 2. Nc5"), walk());
}

#[test]
fn each_path_is_a_case() {
    let found = walks(&text("roam --path 'a1 b3 c5' --path 'a1 c2' --path 'far-corner g6'", Format::Json));
    assert_eq!(found, [walk(), json!([[0, 0], [2, 1]]), json!([[7, 7], [6, 5]])]);
}

#[test]
fn paths_of_one_start_are_numbered() {
    let said = description("roam --path 'a1 b3 c5' --path 'a1 c2'");
    assert!(said.contains("Walk 2: visits 2 squares"), "{said}");
}

#[test]
fn knights_take_the_paths_in_turn() {
    let found = walks(&text("roam knight camel --path 'a1 b3 c5' --path 'a1 b4'", Format::Json));
    assert_eq!(found, [walk(), json!([[0, 0], [1, 3]])]);
    Folder::new().refuses("roam knight camel --path 'a1 b3' --path 'a1 b4' --path 'a1 c2'", "3 walks for 2 knights");
}

#[test]
fn a_recipe_holds_only_the_walks_of_its_own_file() {
    let folder = Folder::with("walks.txt", "step,square\n0,a1\n1,b3\n0,h8\n1,g6\n");
    for walks in ["--path 'a1 b3' --path 'h8 g6'", "--path-file walks.txt"] {
        folder.ok(&format!("roam {walks} --bare --cell 4 -o '{{from}}.svg'"));
        folder.ok(&format!("{} -o again.svg", folder.recipe("7-7.svg")));
        assert_eq!(folder.text("again.svg"), folder.text("7-7.svg"), "{walks}");
    }
}

#[test]
fn a_full_grid_gives_the_board_its_size() {
    let folder = Folder::with("tour.txt", " 1 4  7 10\n12 9  2  5\n 3 6 11  8\n");
    let printed = folder.ok("roam --path-file tour.txt --format csv").out;
    assert_eq!(printed.lines().nth(2), Some("\"2,1\",4x3,bounded,\"0,2\",1,2,1"));
}

#[test]
fn a_lone_zero_that_cannot_be_the_start_is_named_as_the_cause() {
    let folder = Folder::with("ring.txt", "1 4 7\n6 0 2\n3 8 5\n");
    for options in ["", "--block b2", "--from a3"] {
        folder.refuses(&format!("roam --path-file ring.txt {options} -o a.png"), "a lone 0 is the start, so write `.`");
    }
}
