//! Every shortest path: counted, marked in CSV, drawn, and written as a graph of layers.

use std::collections::{BTreeMap, BTreeSet};

use leapers::Format;
use num_bigint::BigUint;
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::naive::{Model, Square, any_shaped_model};
use crate::support::{Folder, Ran, bytes, case, description, has, has_python_module, png, seeded, shown_words, text};

/// Each node's id has its distance and its number of paths.
type Nodes = BTreeMap<String, (usize, String)>;
type Arcs = BTreeSet<(String, String)>;

fn id((x, y): Square) -> String {
    format!("{x},{y}")
}

fn middle_square(model: &Model) -> Square {
    model.squares()[model.squares().len() / 2]
}

/// Lists every shortest path from the start to any square, by extending each in every way.
fn all_paths(model: &Model) -> Vec<Vec<Square>> {
    let distances = model.distances();
    let mut paths = vec![vec![model.start]];
    let mut extended = 0;
    while let Some(path) = paths.get(extended).cloned() {
        let onward = BTreeSet::from_iter(model.legal(path[path.len() - 1]));
        paths.extend(onward.into_iter().filter(|to| distances[to] == path.len()).map(|to| [&path[..], &[to]].concat()));
        extended += 1;
    }
    paths
}

fn naive_layers(model: &Model, target: Option<Square>) -> (Nodes, Arcs) {
    let paths = all_paths(model);
    let count = |square: &Square| paths.iter().filter(|path| path.last() == Some(square)).count();
    let kept = || paths.iter().filter(|path| target.is_none_or(|target| path.last() == Some(&target)));
    let squares: BTreeSet<(usize, &Square)> = kept().flat_map(|path| path.iter().enumerate()).collect();
    (
        squares.into_iter().map(|(distance, square)| (id(*square), (distance, count(square).to_string()))).collect(),
        kept().flat_map(|path| path.windows(2)).map(|hop| (id(hop[0]), id(hop[1]))).collect(),
    )
}

fn layers(line: &str) -> (Nodes, Arcs) {
    let graphml = text(line, Format::Graphml);
    let document = roxmltree::Document::parse(&graphml).unwrap();
    let all = |tag: &'static str| document.descendants().filter(move |node| node.has_tag_name(tag));
    let attribute = |node: roxmltree::Node, name: &str| node.attribute(name).unwrap().to_owned();
    let data = |node: roxmltree::Node, key: &str| {
        node.children().find(|data| data.attribute("key") == Some(key)).unwrap().text().unwrap().to_owned()
    };
    let nodes =
        all("node").map(|node| (attribute(node, "id"), (data(node, "distance").parse().unwrap(), data(node, "paths"))));
    let arcs: Arcs = all("edge").map(|arc| (attribute(arc, "source"), attribute(arc, "target"))).collect();
    assert_eq!(arcs.len(), all("edge").count(), "an arc is repeated");
    (nodes.collect(), arcs)
}

fn marked_in_csv(line: &str) -> BTreeSet<String> {
    let csv = bytes(line, Format::Csv);
    let rows = csv::Reader::from_reader(&csv[..]).into_deserialize::<BTreeMap<String, String>>().map(Result::unwrap);
    rows.filter(|row| row["on_path"].parse().unwrap()).map(|row| format!("{},{}", row["x"], row["y"])).collect()
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn the_layers_hold_every_naive_shortest_path(model in any_shaped_model(4, 6), has_target: bool) {
        let target = has_target.then(|| middle_square(&model));
        let option = target.map_or(String::new(), |target| format!("--to {}", id(target)));
        prop_assert_eq!(layers(&format!("reach {} {option}", model.arguments())), naive_layers(&model, target));
    }

    #[test]
    fn csv_marks_the_squares_of_every_naive_shortest_path(model in any_shaped_model(4, 6)) {
        let target = middle_square(&model);
        let (nodes, _) = naive_layers(&model, Some(target));
        let line = format!("reach {} --to {}", model.arguments(), id(target));
        prop_assert_eq!(marked_in_csv(&line), nodes.into_keys().collect::<BTreeSet<_>>());
    }
}

#[test]
fn csv_has_no_column_for_paths_without_a_target() {
    assert!(text("reach", Format::Csv).starts_with("knight,board,topology,from,x,y,distance\n"));
}

#[test]
fn the_title_counts_the_knights_108_ways_across_the_chessboard() {
    assert!(
        description("reach --to h8").starts_with("The knight needs six moves to get from a1 to h8, and has 108 ways")
    );
}

/// A wazir's paths across a square board are counted by a central binomial coefficient.
#[test]
fn a_count_past_every_machine_number_is_exact_in_data_and_rounded_in_a_title() {
    let expected = (1..=599u32).fold(BigUint::from(1u8), |ways, step| ways * (599 + step) / step).to_string();
    let line = "reach wazir --board 600 --to 599,599";
    assert_eq!(case(line)["path_count"], expected);
    assert_eq!((&expected[..3], expected.len()), ("992", 359));
    assert!(description(line).contains("about 9.9×10³⁵⁸ ways"));
}

#[test]
fn layers_on_the_plane_hold_the_paths_that_leave_the_window() {
    let model = Model {
        parts: vec![(2, 1)],
        width: 21,
        height: 21,
        topology: "bounded",
        start: (10, 10),
        blocked: BTreeSet::new(),
    };
    let (expected, _) = naive_layers(&model, Some((11, 10)));
    let (found, _) = layers("reach --topology plane --board 2x1 --from 0,0 --to 1,0");
    assert_eq!((found.len(), &found["1,0"]), (expected.len(), &expected["11,10"]));
}

#[test]
fn every_stop_of_every_path_shows_in_the_picture() {
    // The two paths round a 3×3 board share only their ends, and neither stops on the centre.
    let plain =
        "reach --board 3 --hide title,subtitle,notes,legend,axes --cell 60 --labels off --palette gray,gray --to c3";
    let picture = png(plain);
    let painted = || picture.enumerate_pixels().filter(|(.., pixel)| pixel.0 != [255; 4]);
    let (left, top) = (painted().map(|(x, ..)| x).min().unwrap(), painted().map(|(_, y, _)| y).min().unwrap());
    let is_reddish = |x: u32, y: u32| {
        let [red, _, blue, _] = picture.get_pixel(left + 60 * x + 30, top + 60 * (2 - y) + 30).0;
        red > blue.saturating_add(40)
    };
    let marked: Vec<(u32, u32)> =
        (0..9).map(|index| (index % 3, index / 3)).filter(|&(x, y)| is_reddish(x, y)).collect();
    assert_eq!(marked, [(1, 0), (2, 0), (0, 1), (2, 1), (0, 2), (1, 2), (2, 2)]);
}

#[test]
fn the_key_says_how_the_other_paths_are_drawn() {
    if !has("pdftotext") {
        return;
    }
    let others =
        |line: &str| ["all the others", "squares of the others"].map(|label| shown_words(line).contains(label));
    assert_eq!(others("reach --to b3"), [false, false]);
    assert_eq!(others("reach --block d1:e6 --from b2 --to g2"), [true, false]);
    assert!(shown_words("reach --to d4").contains("the other one"));
    assert_eq!(others("reach --to h8"), [true, false]);
    assert_eq!(others("reach gnu --board 12 --from 0,1 --to 10,11"), [false, true]);
    assert_eq!(others("reach --board 200 --to 199,150"), [false, true]);
}

#[test]
fn plain_dot_draws_a_rank_for_each_layer() {
    if !has("dot") {
        return;
    }
    for line in
        ["reach", "reach --to h8 --theme dark", "reach zebra --topology modular", "reach --topology plane --board 3"]
    {
        let folder = Folder::with("layers.dot", bytes(line, Format::Dot));
        let drawn: Ran = folder.program("dot").args(["-Tjson", "layers.dot"]).output().unwrap().into();
        drawn.assert_quiet_success(line);
        let graph: Value = serde_json::from_str(&drawn.out).unwrap();
        let mut nodes = Nodes::new();
        let mut ranks = BTreeSet::new();
        for node in graph["objects"].as_array().unwrap() {
            let field = |name: &str| node[name].as_str().unwrap().to_owned();
            let distance: usize = field("distance").parse().unwrap();
            ranks.insert((field("pos").split(',').next().unwrap().parse::<f64>().unwrap() as i64, distance));
            nodes.insert(field("name"), (distance, field("paths")));
        }
        let (expected, arcs) = layers(line);
        assert_eq!((nodes, graph["edges"].as_array().unwrap().len()), (expected, arcs.len()), "{line}");
        assert!(ranks.iter().enumerate().all(|(rank, &(_, distance))| rank == distance), "{line}: {ranks:?}");
    }
}

#[test]
fn networkx_finds_108_paths_in_the_layers() {
    if !has_python_module("networkx") {
        return;
    }
    let folder = Folder::new();
    folder.ok("reach --to h8 -o layers.graphml");
    let script = "import json, networkx as nx; g = nx.read_graphml('layers.graphml')
print(json.dumps([len(list(nx.all_simple_paths(g, '0,0', '7,7'))), g.nodes['7,7']]))";
    let ran: Ran = folder.program("python3").args(["-c", script]).output().unwrap().into();
    let found: Value = serde_json::from_str(&ran.out).unwrap_or_else(|_| panic!("{}", ran.err));
    assert_eq!(found, json!([108, {"x": 7, "y": 7, "distance": 6, "paths": "108"}]));
}

#[test]
fn a_gallery_holds_each_cards_layers() {
    let folder = Folder::new();
    folder.ok("gallery camel --board 5 --figures reach.dot -o site");
    assert_eq!(folder.text("site/3-1_5x5_bounded_0-0/reach.dot"), text("reach camel --board 5", Format::Dot));
}

#[test]
fn a_picture_of_the_plane_leaves_out_a_count_that_needs_a_vast_search() {
    let words = description("reach 71,50 --topology plane --board 3 --to 2,1");
    assert!(words.split(". ").next().unwrap().ends_with("to get from 1,1 to 2,1"), "{words}");
}
