//! GraphML and the list of edges, as their readers take them, and DOT that leaves the layout to Graphviz.

use std::collections::BTreeMap;

use leapers::Format;
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::naive::any_shaped_model;
use crate::support::{Folder, Ran, bytes, has, has_python_module, seeded, text};

fn edges(line: &str) -> Vec<(String, String, f64)> {
    let csv = bytes(line, Format::Csv);
    assert!(csv.starts_with(b"source,target,probability\n"));
    csv::Reader::from_reader(&csv[..]).deserialize().map(Result::unwrap).collect()
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn both_formats_hold_the_naive_chain(model in any_shaped_model(5, 6), outside in prop::sample::select(&["none", "sink", "landings", "rim"][..])) {
        let (states, rows) = model.chain(outside);
        let name = |state: usize| states[state].map_or("off".to_owned(), |(x, y)| format!("{x},{y}"));
        let mut expected = Vec::new();
        for (from, row) in rows.iter().enumerate() {
            let mut moves = BTreeMap::<usize, f64>::new();
            row.iter().for_each(|&to| *moves.entry(to).or_default() += 1.0);
            expected.extend(moves.into_iter().map(|(to, count)| (name(from), name(to), count / row.len() as f64)));
        }
        let line = format!("classes {} --outside {outside}", model.arguments());
        prop_assert_eq!(&edges(&line), &expected);

        let graphml = text(&line, Format::Graphml);
        let document = roxmltree::Document::parse(&graphml).unwrap();
        let all = |tag: &'static str| document.descendants().filter(move |node| node.has_tag_name(tag));
        let data = |node: roxmltree::Node| node.children().map(|data| data.text().unwrap().parse().unwrap()).collect::<Vec<f64>>();
        let arcs = all("edge").map(|arc| (arc.attribute("source").unwrap().to_owned(), arc.attribute("target").unwrap().to_owned(), data(arc)[0]));
        prop_assert_eq!(arcs.collect::<Vec<_>>(), expected);
        prop_assert_eq!(all("node").count(), states.len());
        for (state, node) in all("node").enumerate() {
            prop_assert_eq!(node.attribute("id").unwrap(), name(state));
            prop_assert!(states[state].is_none_or(|(x, y)| data(node)[..2] == [x as f64, y as f64]));
        }
    }
}

#[test]
fn a_condensed_chains_edges_join_its_classes() {
    let expected = ["class-0", "class-1"].map(|class| (class.to_owned(), "class-2".to_owned(), 1.0));
    assert_eq!(edges("classes camel --outside sink --condense"), expected);
}

#[test]
fn networkx_reads_the_chain_with_its_rim() {
    if !has_python_module("networkx") {
        return;
    }
    let title = r#"<b>R&D</b> "]]>" &amp; ♞"#;
    let folder = Folder::new();
    // A graph holds no colour, so one file serves for both themes.
    folder.ok(&format!("classes --outside rim --theme light --theme dark --title '{title}' -o chain.graphml"));
    let script = "import json, networkx as nx; g = nx.read_graphml('chain.graphml')
print(json.dumps([len(g), g.size(), nx.number_strongly_connected_components(g), len({d['scc'] for d in g.nodes.values()}),
    g.nodes['-2,1'], g['0,0']['2,1'], g.graph['name']]))";
    let ran: Ran = folder.program("python3").args(["-c", script]).output().unwrap().into();
    // The board is class 0, and the two ranks under it come next.
    let corner = json!({"x": -2, "y": 1, "scc": 1 + 2 * 12 + 4});
    let found: Value = serde_json::from_str(&ran.out).unwrap_or_else(|_| panic!("{}", ran.err));
    assert_eq!(found, json!([144, 592, 81, 81, corner, {"probability": 0.125, "weight": 0.125}, title]));
}

#[test]
fn circo_draws_the_small_board_as_a_ring() {
    if !has("circo") {
        return;
    }
    let folder = Folder::new();
    folder.ok("classes --board 3 --layout free -o chain.dot");
    assert!(!folder.text("chain.dot").contains("layout="));
    assert!(!folder.text("chain.dot").contains("pos="));
    let ran: Ran = folder.program("circo").args(["-Tplain", "chain.dot"]).output().unwrap().into();
    assert_eq!(ran.err, "");
    let nodes = ran.out.lines().map(|line| line.split(' ').collect::<Vec<_>>()).filter(|words| words[0] == "node");
    let ring: Vec<(f64, f64)> = nodes
        .filter(|words| words[1] != r#""1,1""#)
        .map(|words| (words[2].parse().unwrap(), words[3].parse().unwrap()))
        .collect();
    let centre = ring.iter().fold((0.0, 0.0), |(x, y), place| (x + place.0 / 8.0, y + place.1 / 8.0));
    let radii: Vec<f64> = ring.iter().map(|place| libm::hypot(place.0 - centre.0, place.1 - centre.1)).collect();
    assert_eq!(radii.len(), 8, "{radii:?}");
    assert!(radii.iter().all(|radius| (radius / radii[0] - 1.0).abs() < 0.01), "{radii:?}");
    assert_eq!(folder.run("classes --layout free -o chain.png").status, Some(2));
}

#[test]
fn dashes_are_explained_only_where_there_are_some() {
    for (board, has_dashes) in [(2, false), (3, true)] {
        let dot = text(&format!("classes 1,0 --board {board} --topology modular"), Format::Dot);
        assert_eq!(dot.contains("dashed"), has_dashes, "{dot}");
        assert_eq!(dot.contains("Dashed moves"), has_dashes, "{dot}");
    }
}
