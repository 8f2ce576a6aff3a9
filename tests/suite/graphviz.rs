//! Our DOT, as real Graphviz reads and draws it.

use std::collections::{BTreeMap, BTreeSet};

use leapers::Format;
use serde_json::{Value, json};

use crate::support::{Folder, Ran, bytes, case, has, read, text};

fn through(program: &str, arguments: &[&str], line: &str) -> Ran {
    let folder = Folder::with("chain.dot", bytes(&format!("classes {line}"), Format::Dot));
    folder.program(program).args(arguments).arg("chain.dot").output().unwrap().into()
}

fn graph(line: &str) -> Value {
    serde_json::from_str(&through("dot", &["-Tjson"], line).out).unwrap()
}

#[test]
fn every_manner_is_drawn_without_a_warning() {
    if !has("dot") {
        return;
    }
    for outside in ["none", "sink", "landings", "rim"] {
        for manner in [
            "",
            "--probabilities",
            "--condense",
            "--orbits --probabilities",
            "--topology cylinder --theme dark",
            "--board 1",
        ] {
            for layout in ["pinned", "layered", "free"] {
                let line = format!("camel@5 --outside {outside} {manner} --layout {layout}")
                    .replace("@5", if manner == "--board 1" { "" } else { "@5" });
                let drawn = through("dot", &["-Tsvg"], &line);
                drawn.assert_quiet_success(&line);
                assert!(drawn.out.contains("</svg>"), "{line}");
            }
        }
    }
}

#[test]
fn sccmap_finds_our_classes() {
    if !has("dot") {
        return;
    }
    let counts = |line: &str| {
        through("sccmap", &["-sdv"], line)
            .err
            .split(' ')
            .take(4)
            .map(|count| count.parse().unwrap())
            .collect::<Vec<u64>>()
    };
    assert_eq!(counts("--outside rim"), [144, 592, 5, 81]);
    assert_eq!(counts("--outside rim --condense"), [81, 76, 5, 81]);
    for line in [
        "5,2",
        "4,2@12 --outside sink --layout layered",
        "camel --topology modular --board 6 --probabilities",
        "--orbits --outside landings",
    ] {
        let found = case(&format!("classes {line}"));
        let [states, arcs, _, classes] = counts(line)[..] else { panic!("{line}") };
        assert_eq!(
            json!([states, arcs, classes]),
            json!([found["states"], found["arcs"], found["classes"].as_array().unwrap().len()])
        );
        // sccmap can split a component at a sink that several classes share.
        assert_eq!(through("ccomps", &["-x"], line).out.matches("digraph").count(), found["components"]);
    }
}

#[test]
fn nodes_and_arcs_carry_their_attributes() {
    if !has("dot") {
        return;
    }
    let found = graph("--board 3 --outside sink");
    let nodes: Vec<Value> = read(&found["objects"]);
    let summary = |node: &Value| json!([node["name"], node["class"], node["scc"], node["pin"]]);
    assert_eq!(
        [summary(&nodes[0]), summary(&nodes[4]), summary(&nodes[9])],
        [
            json!(["0,0", "class-0", "0", "true"]),
            json!(["1,1", "class-1", "1", "true"]),
            json!(["off", "class-2", "2", "true"])
        ]
    );
    for node in 0..10 {
        let arcs = found["edges"].as_array().unwrap().iter().filter(|arc| arc["tail"] == node);
        assert_eq!(arcs.map(|arc| read::<String>(&arc["probability"]).parse::<f64>().unwrap()).sum::<f64>(), 1.0);
    }
    for (manner, drawn) in [
        ("", 8 + 9),
        ("--layout layered", 8 + 9),
        ("--probabilities", 16 + 9 + 1),
        ("--probabilities --layout layered", 8 + 9 + 1),
    ] {
        let svg = through("dot", &["-Tsvg"], &format!("--board 3 --outside sink {manner}")).out;
        assert_eq!(
            svg.split("class=\"edge\"")
                .skip(1)
                .filter(|rest| rest.split("</g>").next().unwrap().contains("<path"))
                .count(),
            drawn,
            "{manner}"
        );
    }
}

/// Maps the tail and head of each visible line to its label and to how far to the right it runs.
fn labelled_lines(line: &str) -> BTreeMap<(String, String), (String, f64)> {
    let found = graph(&format!("{line} --layout layered --probabilities"));
    let node = |number: &Value| {
        let node = &found["objects"][read::<usize>(number)];
        let x: f64 = node["pos"].as_str().unwrap().split(',').next().unwrap().parse().unwrap();
        (read::<String>(&node["name"]), x)
    };
    let drawn = found["edges"].as_array().unwrap().iter().filter(|arc| arc["style"] != "invis");
    let entry = |arc: &Value| {
        let (tail, tail_x) = node(&arc["tail"]);
        let (head, head_x) = node(&arc["head"]);
        ((tail, head), (read(&arc["label"]), head_x - tail_x))
    };
    drawn.map(entry).collect()
}

#[test]
fn opposite_arcs_share_a_line_whose_label_points_each_way() {
    if !has("dot") {
        return;
    }
    let lines = labelled_lines("--board 5");
    let label = |tail: &str, head: &str| lines[&(tail.to_owned(), head.to_owned())].0.as_str();
    // On this board a corner has two moves, 1,0 has three, 2,0 and 1,1 four, 2,1 six and the centre eight.
    assert_eq!(label("0,0", "2,1"), r"0.5 →\n← 0.1667");
    assert_eq!(label("1,0", "2,2"), r"0.3333 →\n← 0.125");
    assert_eq!(label("2,1", "4,2"), r"0.1667 →\n← 0.25");
    assert_eq!(label("2,0", "4,1"), r"0.25 →\n← 0.3333");
    // A board of side n has 4(n − 1)(n − 2) knight's moves.
    assert_eq!(lines.len(), 48);
    assert!(lines.values().all(|(_, rightwards)| *rightwards > 0.0));
    let falling = labelled_lines("--board 5 --outside sink");
    assert_eq!(falling[&("0,0".to_owned(), "2,1".to_owned())].0, "0.125");
    assert_eq!(falling[&("0,0".to_owned(), "off".to_owned())].0, "0.75");
}

/// Graphviz's time grows steeply with the number of layers.
#[test]
fn probabilities_add_no_layers() {
    if !has("dot") {
        return;
    }
    let layers = |manner: &str| {
        let plain = through("dot", &["-Tplain"], &format!("--outside sink --layout layered {manner}")).out;
        let nodes: Vec<&str> = plain.lines().filter(|line| line.starts_with("node ")).collect();
        assert_eq!(nodes.len(), 65);
        BTreeSet::from_iter(nodes.iter().map(|line| line.split(' ').nth(2).unwrap())).len()
    };
    // Every line climbs at least one rank of the board, so eight layers hold the squares, and one more the sink.
    assert!(layers("") <= 9);
    assert!(layers("--probabilities") <= 9);
}

#[test]
fn a_blank_title_takes_no_line() {
    let titled = text("classes --board 3 --title Ring", Format::Dot);
    let row = r#"<tr><td align="left" colspan="2"><font point-size="20"><b>Ring</b></font></td></tr>"#;
    assert!(titled.contains(row));
    for blank in ["", "  ", "\t", "\u{a0}", "\u{200b}", "\u{200b} \u{2060}\u{3000}\u{feff}"] {
        let line = format!("--board 3 --title '{blank}'");
        assert_eq!(text(&format!("classes {line}"), Format::Dot), titled.replace(row, ""), "{blank:?}");
        if has("dot") {
            through("dot", &["-Tsvg"], &line).assert_quiet_success(&line);
        }
    }
}

#[test]
fn a_title_stays_text() {
    if !has("dot") {
        return;
    }
    let title = r#"a "b" <i>c</i> & \N \ ]; x -> y"#;
    let drawn = through("dot", &["-Tsvg"], &format!("--board 3 --title '{title}'"));
    let options = roxmltree::ParsingOptions { allow_dtd: true, ..Default::default() };
    let document = roxmltree::Document::parse_with_options(&drawn.out, options).unwrap();
    assert_eq!(drawn.err, "", "{}", drawn.out);
    assert!(document.descendants().any(|node| node.text() == Some(title)), "{}", drawn.out);
}

#[test]
fn the_authors_other_words_stay_text() {
    if !has("dot") {
        return;
    }
    let words = r#"a "b" <i>c</i> &lt; \N \ ]; x -> y"#;
    for option in ["--subtitle '", "--note '", "--rename 'off=", "--rename 'a square left only by a fall="] {
        let drawn = through("dot", &["-Tsvg"], &format!("--board 3 --outside sink {option}{words}'"));
        let options = roxmltree::ParsingOptions { allow_dtd: true, ..Default::default() };
        let document = roxmltree::Document::parse_with_options(&drawn.out, options).unwrap();
        let is_shown = document.descendants().any(|node| node.text() == Some(words));
        assert_eq!(drawn.err, "", "{option}: {}{}", drawn.err, drawn.out);
        assert!(is_shown, "{option}: {}{}", drawn.err, drawn.out);
    }
    let emptied =
        "--board 3 --hide title,subtitle,notes --rename 'closed class=' --rename 'a square that no move leaves='";
    assert_eq!(through("dot", &["-Tsvg"], emptied).err, "");
}

#[test]
fn words_may_be_nothing_but_brackets() {
    if !has("dot") {
        return;
    }
    for option in ["--title '", "--subtitle '", "--note '", "--rename 'off=", "--rename 'a square left only by a fall="]
    {
        for words in ["]", "]]", "[a]", "]]>"] {
            let drawn = through("dot", &["-Tsvg"], &format!("--board 3 --outside sink {option}{words}'"));
            assert_eq!(drawn.err, "", "{option}{words}");
            let options = roxmltree::ParsingOptions { allow_dtd: true, ..Default::default() };
            let document = roxmltree::Document::parse_with_options(&drawn.out, options).unwrap();
            assert!(document.descendants().any(|node| node.text() == Some(words)), "{option}{words}");
        }
    }
}

#[test]
fn a_node_beyond_a_chessboard_is_labelled_with_its_own_id() {
    for layout in ["free", "layered"] {
        let dot = text(&format!("classes --outside rim --layout {layout}"), Format::Dot);
        let nodes = dot.lines().filter(|line| line.contains("[class="));
        let labels: BTreeMap<&str, &str> = nodes
            .map(|line| (line.split('"').nth(1).unwrap(), line.split("label=\"").nth(1).unwrap()))
            .map(|(id, rest)| (id, rest.split('"').next().unwrap()))
            .collect();
        for (x, y) in (-2..10).flat_map(|x| (-2..10).map(move |y| (x, y))) {
            let id = format!("{x},{y}");
            let expected = match (x, y) {
                (0..8, 0..8) => format!("{}{}", char::from(b'a' + x as u8), y + 1),
                _ => id.clone(),
            };
            assert_eq!(labels[id.as_str()], expected, "{layout}");
        }
    }
}
