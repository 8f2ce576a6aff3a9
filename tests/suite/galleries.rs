//! Galleries: their files, reruns, shards and pruning.

use serde_json::{Value, json};

use crate::support::{Folder, case};

const GALLERY: &str = "gallery 1..4,1..4 --topology bounded --topology modular";
const CARD: &str = "site/2-1_11x11_bounded_0-0";

fn built() -> Folder {
    let folder = Folder::new();
    folder.ok(&format!("{GALLERY} -o site"));
    folder
}

#[test]
fn the_indexes_list_every_case_with_its_explanation_and_files() {
    let folder = Folder::new();
    let ran = folder
        .ok("gallery camel 2,1 --board 8 --figures reach.gif,roam,survival,classes.dot,map-lifetime.svg --steps 4");
    assert_eq!(ran.out.replace('\\', "/"), "output/gallery/index.html\n");
    let index: Value = serde_json::from_slice(&folder.read("output/gallery/index.json")).unwrap();
    let names = ["reach.gif", "roam.gif", "survival.png", "classes.dot", "map-lifetime.svg"]
        .map(|name| format!("3-1_8x8_bounded_0-0/{name}"));
    assert_eq!(json!([index["schema"], index["cases"][0]["files"]]), json!([1, names]));
    assert!(names.iter().all(|name| !folder.read(&format!("output/gallery/{name}")).is_empty()));
    assert!(case("explain camel").as_object().unwrap().iter().all(|(key, value)| index["cases"][0][key] == *value));
    let csv = folder.text("output/gallery/index.csv");
    assert!(csv.lines().count() == 3 && csv.starts_with("knight,board,topology,from,class_count,connected,reached,depth,obstacles,alt,files\n\"3,1\",8x8,bounded,\"0,0\",2,false,32,5,parity,"));
    let page = folder.text("output/gallery/index.html");
    assert!(
        page.matches("<article").count() == 2
            && page.matches("loading=\"lazy\"").count() == 8
            && !page.contains("http")
    );
}

#[test]
fn a_rerun_redraws_only_what_changed_or_was_damaged() {
    let folder = built();
    let (whole, rerun) = (folder.tree("site"), |more: &str| folder.ok(&format!("{GALLERY} -o site {more}")).err);
    assert_eq!(rerun(""), "20 cards: 0 files written, 23 current\n");
    folder.write(&format!("{CARD}/reach.png"), "damaged");
    folder.write("site/3-1_11x11_bounded_0-0/.leapers-card", "damaged");
    std::fs::remove_dir_all(folder.path("site/4-4_17x17_modular_0-0")).unwrap();
    assert_eq!(rerun(""), "20 cards: 2 files written, 21 current\n");
    assert!(folder.tree("site") == whole);
    assert_eq!(rerun("--figures reach,survival.csv"), "20 cards: 23 files written, 20 current\n");
    assert_eq!(rerun("--theme dark"), "20 cards: 23 files written, 0 current\n");
}

#[test]
fn shards_apart_or_at_once_make_the_same_gallery() {
    let folder = built();
    let start = |shard: u32, output: &str| {
        folder
            .command(&format!("{GALLERY} --shard {shard}/3 -o {output}"))
            .stderr(std::process::Stdio::null())
            .spawn()
            .unwrap()
    };
    let children = [1, 2, 3].map(|shard| [start(shard, "together"), start(shard, &format!("part{shard}"))]);
    assert!(children.into_iter().flatten().all(|mut child| child.wait().unwrap().success()));
    let mut areas = Vec::new();
    for part in ["part1", "part2", "part3"] {
        folder.tree(part).iter().for_each(|(name, content)| folder.write(&format!("copied/{name}"), content));
        areas.push(
            folder
                .names(part)
                .iter()
                .map(|name| name.split(['_', 'x']).nth(1).unwrap().parse::<f64>().unwrap().powi(2))
                .sum::<f64>(),
        );
    }
    assert!(areas.iter().all(|area| (area / areas[0] - 1.0).abs() < 0.3), "{areas:?}");
    for output in ["together", "copied"] {
        assert_eq!(folder.ok(&format!("{GALLERY} -o {output}")).err, "20 cards: 3 files written, 20 current\n");
        assert!(folder.tree(output) == folder.tree("site"));
    }
}

#[test]
fn one_failing_case_is_reported_and_the_rest_are_finished() {
    let folder = Folder::with(CARD, "in the way");
    let ran = folder.run(&format!("{GALLERY} -o site"));
    assert!(
        ran.status == Some(1) && ran.err.matches("error:").count() == 1 && ran.err.contains("2-1_11x11_bounded_0-0"),
        "{}",
        ran.err
    );
    assert_eq!(folder.text("site/index.csv").lines().count(), 20);
}

#[test]
fn another_sites_home_page_is_never_replaced() {
    for line in ["gallery -o site", "gallery -o site --shard 1/2"] {
        let folder = Folder::with("site/index.html", "<h1>My blog</h1>");
        let ran = folder.run(line);
        assert!(ran.status == Some(2) && ran.err.contains("is not a gallery's"), "{}", ran.err);
        assert_eq!(
            (folder.names(""), folder.text("site/index.html")),
            (vec!["site/index.html".to_owned()], "<h1>My blog</h1>".to_owned())
        );
    }
}

#[test]
fn prune_deletes_only_what_an_earlier_run_wrote() {
    let folder = built();
    folder.ok(&format!("{GALLERY} -o site --figures reach.svg"));
    let foreign = ["notes.txt", "mine/reach.png", "3-3_13x13_bounded_0-0/notes.txt", "4-4_17x17_bounded_0-0/reach.png"];
    foreign.iter().for_each(|name| folder.write(&format!("site/{name}"), "mine"));
    let damaged = "site/4-3_17x17_bounded_0-0/.leapers-card";
    folder.write(damaged, folder.text(damaged).replace("reach.svg", "../notes.txt"));

    folder.ok("gallery 2,1 -o site --prune");
    folder.ok("gallery 2,1 -o fresh");
    let (mut left, fresh) = (folder.tree("site"), folder.tree("fresh"));
    assert!(foreign.iter().all(|name| left.remove(*name) == Some(b"mine".to_vec())));
    assert!(
        [".leapers-card", "reach.png", "reach.svg"]
            .iter()
            .all(|name| left.remove(&format!("4-3_17x17_bounded_0-0/{name}")).is_some())
    );
    assert!(left == fresh, "{:?}", left.keys());
}

#[cfg(unix)]
#[test]
fn a_web_servers_user_can_read_every_file() {
    let ran = Folder::new().shell("umask 022; leapers gallery -o site >/dev/null; find site ! -perm -044");
    assert_eq!((ran.status, ran.out.as_str()), (Some(0), ""));
}
