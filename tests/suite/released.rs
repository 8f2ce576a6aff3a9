//! What users stored with a release must still open, with the same data. The files under
//! `tests/released/` are never renewed; a new format version adds a folder.

use serde_json::Value;

use crate::support::{Folder, bytes, case, project, read};

/// Whether `new` has all that `old` had. Keys may be added, and prose may improve.
fn keeps(old: &Value, new: &Value) -> bool {
    match (old, new) {
        (Value::Object(old), _) => old.iter().all(|(key, old)| {
            new.get(key).is_some_and(|new| ["explanation", "alt"].contains(&key.as_str()) || keeps(old, new))
        }),
        (Value::Array(old), Value::Array(new)) => {
            old.len() == new.len() && old.iter().zip(new).all(|(old, new)| keeps(old, new))
        }
        (Value::Number(_), Value::Number(_)) if old.is_f64() => {
            (read::<f64>(old) - read::<f64>(new)).abs() <= 1e-8 * read::<f64>(old).abs()
        }
        _ => old == new,
    }
}

fn stored(name: &str) -> Vec<u8> {
    std::fs::read(project("tests/released/1").join(name)).unwrap()
}

fn json(bytes: &[u8]) -> Value {
    serde_json::from_slice(bytes).unwrap()
}

#[test]
fn the_manifest_and_theme_build_the_same_data() {
    let folder = Folder::with("figures.toml", stored("figures.toml"));
    folder.write("theme.toml", stored("theme.toml"));
    folder.ok("build");
    let names: Vec<String> = folder.names("stored").into_iter().filter(|name| name.ends_with(".json")).collect();
    assert_eq!(names.len(), 11);
    for name in names {
        assert!(
            keeps(&json(&stored(&format!("stored/{name}"))), &json(&folder.read(&format!("stored/{name}")))),
            "{name}"
        );
    }
    let statements = |dot: Vec<u8>| {
        let dot = String::from_utf8(dot).unwrap();
        std::collections::BTreeSet::from_iter(
            dot.lines().filter(|line| line.starts_with('"')).map(|line| line.split(", ").next().unwrap().to_owned()),
        )
    };
    assert_eq!(statements(stored("stored/classes.dot")), statements(folder.read("stored/classes.dot")));
    let corner = |png: &[u8]| crate::support::picture(png).get_pixel(0, 0).0;
    assert_eq!(corner(&folder.read("stored/reach.png")), [0x20, 0x18, 0x10, 255]);
}

#[test]
fn a_figures_recipe_gives_the_same_data() {
    for (name, data) in [("reach.png", "reach.json"), ("roam.gif", "roam.json"), ("map.svg", "map.json")] {
        let folder = Folder::with(name, stored(&format!("stored/{name}")));
        folder.write("theme.toml", stored("theme.toml"));
        let recipe = folder.ok(&format!("recipe {name}")).out;
        folder.ok(&format!("{} -o again-{name} -o again.json", recipe.strip_prefix("leapers ").unwrap()));
        assert!(keeps(&json(&stored(&format!("stored/{data}"))), &json(&folder.read("again.json"))), "{recipe}");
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
    assert!(bytes("roam --seed 2", leapers::Format::Csv) != bytes("roam", leapers::Format::Csv));
}
