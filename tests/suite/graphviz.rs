//! Our DOT, as real Graphviz reads and draws it.

use leapers::Format;
use serde_json::{Value, json};

use crate::support::{Folder, Ran, bytes, case, has, read};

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
            for layout in ["pinned", "layered"] {
                let line = format!("camel@5 --outside {outside} {manner} --layout {layout}")
                    .replace("@5", if manner == "--board 1" { "" } else { "@5" });
                let drawn = through("dot", &["-Tsvg"], &line);
                assert!(
                    drawn.status == Some(0) && drawn.err.is_empty() && drawn.out.contains("</svg>"),
                    "{line}: {}",
                    drawn.err
                );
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
    for (manner, drawn) in [("", 8 + 9), ("--layout layered", 8 + 9), ("--probabilities", 16 + 9 + 1)] {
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

#[test]
fn a_title_stays_text() {
    if !has("dot") {
        return;
    }
    let title = r#"a "b" <i>c</i> & \N \ ]; x -> y"#;
    let drawn = through("dot", &["-Tsvg"], &format!("--board 3 --title '{title}'"));
    let options = roxmltree::ParsingOptions { allow_dtd: true, ..Default::default() };
    let document = roxmltree::Document::parse_with_options(&drawn.out, options).unwrap();
    assert!(drawn.err.is_empty() && document.descendants().any(|node| node.text() == Some(title)), "{}", drawn.out);
}
