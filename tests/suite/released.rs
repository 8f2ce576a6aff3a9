//! What users stored with a release must still open, with the same data. The files under
//! `tests/released/` are never renewed; a release that adds a command, a key or a format adds a folder.

use std::collections::BTreeSet;

use serde_json::{Value, json};
use toml::de::{DeTable, DeValue};

use crate::animated_png::png_frames;
use crate::offered::{COMMANDS, extensions};
use crate::support::{Folder, case, picture, project, read};
use crate::tours::puzzle_of;

const RELEASES: [&str; 3] = ["1", "0.3", "0.4"];

/// These keys are not compared, because prose may improve, and a tour or the proof against one may change.
const FREE_KEYS: [&str; 4] = ["explanation", "alt", "tour", "reasons"];

/// Returns true if `new` has all that `old` had. Keys may be added.
fn keeps(old: &Value, new: &Value) -> bool {
    match (old, new) {
        (Value::Object(old), _) => old
            .iter()
            .all(|(key, old)| new.get(key).is_some_and(|new| FREE_KEYS.contains(&key.as_str()) || keeps(old, new))),
        (Value::Array(old), Value::Array(new)) => {
            old.len() == new.len() && old.iter().zip(new).all(|(old, new)| keeps(old, new))
        }
        (Value::Number(_), Value::Number(_)) if old.is_f64() => {
            (read::<f64>(old) - read::<f64>(new)).abs() <= 1e-8 * read::<f64>(old).abs()
        }
        _ => old == new,
    }
}

/// Copies a release's folder, and adds the font that its files name.
fn copy_of(release: &str) -> Folder {
    let folder = Folder::with("own.ttf", std::fs::read(project("fonts/SourceSans3-Bold.ttf")).unwrap());
    // `tree` takes an absolute path as it is.
    for (name, content) in folder.tree(project("tests/released").join(release).to_str().unwrap()) {
        folder.write(&name, content);
    }
    folder
}

fn number_or_text(text: &str) -> Value {
    text.parse::<serde_json::Number>().map_or_else(|_| json!(text), Value::Number)
}

fn rows(csv: &str) -> Vec<Value> {
    let mut reader = csv::Reader::from_reader(csv.as_bytes());
    let header = reader.headers().unwrap().clone();
    let keyed = |row: csv::StringRecord| header.iter().zip(row.iter().map(number_or_text)).collect();
    reader.records().map(|row| keyed(row.unwrap())).collect()
}

/// Returns each node and edge, with its attributes and its data.
fn elements(graphml: &str) -> Vec<Value> {
    let keyed = |element: roxmltree::Node<'_, '_>| {
        let data = element.children().map(|data| (data.attribute("key").unwrap(), data.text().unwrap()));
        let attributes = element.attributes().map(|attribute| (attribute.name(), attribute.value()));
        attributes.chain(data).map(|(key, text)| (key, number_or_text(text))).collect()
    };
    let document = roxmltree::Document::parse(graphml).unwrap();
    document.descendants().filter(|node| ["node", "edge"].contains(&node.tag_name().name())).map(keyed).collect()
}

/// Returns the part of a file that must stay the same between releases, or `None` if the file is not data.
fn data(name: &str, content: &[u8]) -> Option<Value> {
    let text = std::str::from_utf8(content).ok()?;
    let lines = |opening: &'static str| text.lines().filter(move |line| line.starts_with(opening));
    let without_square = |row: Value| json!([row["board"], row["step"], row["x"].is_u64(), row["y"].is_u64()]);
    Some(match name.rsplit('.').next()? {
        "json" => serde_json::from_str(text).unwrap(),
        "csv" if name == "tour.csv" => rows(text).into_iter().map(without_square).collect(),
        "csv" => rows(text).into(),
        "graphml" => elements(text).into(),
        "dot" => json!(BTreeSet::from_iter(lines("\"").map(|line| line.split(", ").next()))),
        "md" => lines("|").filter(|line| !line.contains("-:")).map(|line| line.replace(' ', "")).collect(),
        _ => return None,
    })
}

/// Builds a release's manifest into `built/`, and asserts that exactly `data_files` files are data and keep what was
/// stored.
fn rebuilt(release: &str, data_files: usize) -> Folder {
    let folder = copy_of(release);
    folder.ok("build -o built");
    let mut compared = 0;
    for (name, old) in folder.tree("stored") {
        let new = folder.read(&format!("built/{name}"));
        if let Some(old) = data(&name, &old) {
            assert!(old != json!([]), "{name}");
            assert!(keeps(&old, &data(&name, &new).unwrap()), "{name}");
            compared += 1;
        }
    }
    assert_eq!(compared, data_files);
    folder
}

#[test]
fn the_first_manifest_and_theme_build_the_same_data() {
    let folder = rebuilt("1", 15);
    assert_eq!(picture(&folder.read("built/reach.png")).get_pixel(0, 0).0, [0x20, 0x18, 0x10, 255]);
}

#[test]
fn the_second_manifest_and_its_inputs_build_the_same_data() {
    let folder = rebuilt("0.3", 32);
    assert!(folder.text("built/reach-3.svg").contains("#807060"), "the theme's walls");
    let tours = data("tour.json", &folder.read("built/tour.json")).unwrap();
    read::<Vec<Value>>(&tours["cases"]).iter().for_each(|record| puzzle_of(record).confirm(record));
    // The stored tour is still a walk that can be drawn.
    let walked = folder.ok("roam --board 6x5 --path-file stored/tour.csv --format json").out;
    let stored = data("tour.json", &folder.read("stored/tour.json")).unwrap();
    assert_eq!(data("json", walked.as_bytes()).unwrap()["cases"][0]["walk"], stored["cases"][2]["tour"]);
}

#[test]
fn the_third_manifest_builds_the_same_data() {
    rebuilt("0.4", 13);
}

/// Redraws each picture from its recipe as `again-NAME`, and asserts that its data are kept.
fn redrawn(release: &str, figures: &str) -> Folder {
    let folder = copy_of(release);
    for name in figures.split(' ') {
        let recipe = folder.recipe(&format!("stored/{name}"));
        folder.ok(&format!("{recipe} -o again-{name} -o again.json"));
        let stem = name.rsplit_once('.').unwrap().0.trim_end_matches("-2");
        let [old, new] = [&format!("stored/{stem}.json"), "again.json"].map(|name| data(name, &folder.read(name)));
        assert!(keeps(&old.unwrap(), &new.unwrap()), "{recipe}");
        assert!(folder.ok(&format!("embed stored/{name}")).out.contains(name));
    }
    folder
}

#[test]
fn a_figures_recipe_gives_the_same_data() {
    redrawn("1", "reach.png roam.gif map.svg");
    let folder =
        redrawn("0.3", "leaps.pdf reach-2.svg frame.png typed.svg saved.png tour-ring.pdf trapped.svg armies.png");
    assert!(folder.text("again-typed.svg").contains("@keyframes"));
    assert_eq!(png_frames(&folder.read("again-saved.png")).len(), png_frames(&folder.read("stored/saved.png")).len());
    assert!(folder.ok("recipe again-frame.png").out.contains("--frame 1"));
}

#[test]
fn a_composed_figures_recipe_gives_the_same_data() {
    redrawn("0.4", "compose.png map-values.png roam-together.png zoom.png");
}

#[test]
fn a_stored_card_is_known_and_can_be_pruned() {
    let folder = copy_of("0.3");
    let card = "stored/gallery/2-1_4x3-134434d9_bounded_0-0";
    assert!(folder.names(card).contains(&"wall-reach.png".to_owned()));
    folder.ok("gallery --figures reach.csv --board 2 -o stored/gallery --prune");
    assert!(!folder.path(card).exists());
}

/// Collects every key of a table and of the tables in it, and every string as `key = value`.
fn gather(table: &DeTable<'_>, keys: &mut BTreeSet<String>, texts: &mut BTreeSet<String>) {
    for (key, value) in table {
        keys.insert(key.get_ref().to_string());
        for item in value.get_ref().as_array().map_or(std::slice::from_ref(value), |list| list) {
            match item.get_ref() {
                DeValue::Table(inner) => gather(inner, keys, texts),
                DeValue::String(text) => _ = texts.insert(format!("{} = {text}", key.get_ref())),
                _ => {}
            }
        }
    }
}

fn used_in(file: &str) -> (BTreeSet<String>, BTreeSet<String>) {
    let (mut keys, mut texts) = Default::default();
    for release in RELEASES {
        // A release that adds nothing to themes has no theme.
        let source = std::fs::read_to_string(project("tests/released").join(release).join(file)).unwrap_or_default();
        gather(DeTable::parse(&source).unwrap().get_ref(), &mut keys, &mut texts);
    }
    (keys, texts)
}

#[test]
fn every_command_key_and_format_has_a_fixture() {
    let (keys, texts) = used_in("figures.toml");
    for (command, options) in &*COMMANDS {
        assert!(texts.contains(&format!("kind = {command}")) || keys.contains(command), "{command}");
        // These two options are about one run, and not about what it stores.
        for key in options.keys().filter(|key| !["dry-run", "shard"].contains(&key.as_str())) {
            assert!(keys.contains(key), "no stored manifest has `{key}`");
        }
        for extension in extensions(command) {
            assert!(texts.iter().any(|text| text.starts_with("output") && text.ends_with(extension)), "{extension}");
        }
    }
    let (keys, _) = used_in("theme.toml");
    let refusal = Folder::with("t.toml", "zzzzzzzz = 1").run("reach --theme t.toml").err;
    let known = refusal.split_once("hint: use ").unwrap().1.replace(" or ", ", ");
    for key in known.split(',').map(str::trim) {
        assert!(keys.contains(key), "no stored theme has `{key}`");
    }
}

/// The walks were worked out apart from the product, from the published SplitMix64 and xoshiro256++.
#[test]
fn a_seed_keeps_its_walk() {
    assert_eq!(case("roam --steps 8")["walk"].to_string(), "[[0,0],[1,2],[0,4],[1,2],[0,4],[1,2],[3,3],[4,5],[2,6]]");
    assert_eq!(
        case("roam gnu --board 12 --from 5,5 --seed 7 --fall")["walk"].to_string(),
        "[[5,5],[4,2],[3,0],[6,1],[8,0],[9,3],[12,2]]"
    );
    assert_eq!(
        case("roam --steps 8 --seed 2")["walk"].to_string(),
        "[[0,0],[1,2],[3,3],[5,4],[3,3],[5,2],[4,4],[2,3],[4,4]]"
    );
}
