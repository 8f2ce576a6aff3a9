//! Galleries: their files, reruns, shards and pruning.

use image::RgbaImage;
use leapers::Format;
use serde_json::{Value, json};

use crate::support::{Folder, bytes, case, picture, project};

const GALLERY: &str = "gallery 1..4,1..4 --topology bounded --topology modular";
const CARDS: &str = "20 cards, with a,b and b,a as one knight";
const CARD: &str = "site/2-1_11x11_bounded_0-0";

fn built() -> Folder {
    let folder = Folder::new();
    folder.ok(&format!("{GALLERY} -o site"));
    folder
}

/// Returns the colours of a picture as they look on a page of this colour.
fn over(picture: &RgbaImage, page: [u8; 3]) -> Vec<[u8; 3]> {
    let seen = |pixel: &image::Rgba<u8>| {
        let opacity = f64::from(pixel[3]) / 255.0;
        [0, 1, 2].map(|i| (f64::from(pixel[i]) * opacity + f64::from(page[i]) * (1.0 - opacity)).round() as u8)
    };
    picture.pixels().map(seen).collect()
}

const WHITE: [u8; 3] = [255; 3];
const NIGHT: [u8; 3] = [0x12, 0x15, 0x1c];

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
    let commands =
        ["reach", "roam --steps 4", "survival --steps 4 --hide insets", "classes", "map --show lifetime --hide insets"];
    for (name, command) in names.iter().zip(commands) {
        folder.ok(&format!("{command} camel --board 8 -o alone/{name}"));
        assert!(folder.read(&format!("output/gallery/{name}")) == folder.read(&format!("alone/{name}")), "{name}");
    }
    assert!(case("explain camel").as_object().unwrap().iter().all(|(key, value)| index["cases"][0][key] == *value));
    let csv = folder.text("output/gallery/index.csv");
    assert_eq!(csv.lines().count(), 3);
    assert!(csv.starts_with("knight,board,topology,from,class_count,connected,reached,depth,obstacles,alt,files,a,b\n\"3,1\",8x8,bounded,\"0,0\",2,false,32,5,parity,"));
    assert!(csv.lines().nth(1).unwrap().ends_with(",3,1"), "{csv}");
    let page = folder.text("output/gallery/index.html");
    assert_eq!(page.matches("<article").count(), 2);
    assert!(!page.contains("http"));
    let wall = index["cases"][0]["wall"].as_object().unwrap();
    assert!(wall.keys().eq(["classes", "map-lifetime", "reach", "roam", "survival"]));
    // A grid's tile has a pixel for each square, and any other figure is shrunk.
    for (figure, side) in [("reach", 8), ("map-lifetime", 8), ("classes", 480), ("roam", 480), ("survival", 480)] {
        let tile = picture(&folder.read(&format!("output/gallery/{}", wall[figure].as_str().unwrap())));
        assert_eq!(tile.dimensions(), (side, side), "{figure}");
    }
}

#[test]
fn a_grids_tile_is_its_bare_board_at_one_pixel_a_square_in_its_figures_colours() {
    let folder = Folder::new();
    for (colours, page) in
        [("--theme light", WHITE), ("--theme dark", NIGHT), ("--palette magma", WHITE), ("--background linen", NIGHT)]
    {
        let options = format!("zebra --board 9x5 --from 2,1 --origin top {colours}");
        folder.ok(&format!("gallery {options} --figures reach.gif,map-lifetime.csv --cell 30 --mark 1,1 -o site"));
        for (figure, command) in [("reach", "reach"), ("map-lifetime", "map --show lifetime")] {
            let tile = folder.read(&format!("site/3-2_9x5_bounded_2-1/wall-{figure}.png"));
            let bare = bytes(&format!("{command} {options} --bare --cell 1"), Format::Png);
            assert!(over(&picture(&tile), page) == over(&picture(&bare), page), "{figure} {colours}");
        }
    }
}

#[test]
fn a_large_boards_tile_averages_its_squares() {
    let folder = Folder::new();
    folder.ok("gallery ferz --board 1000x4 --cycle 1 --palette red,red --bare -o site");
    let tile = picture(&folder.read("site/1-1_1000x4_bounded_0-0/wall-reach.png"));
    // Half of each block is reached and red, and half has the light theme's #f0efee.
    assert_eq!(tile.dimensions(), (500, 2));
    for seen in over(&tile, WHITE) {
        assert!(seen.iter().zip([248, 120, 119]).all(|(channel, mean)| channel.abs_diff(mean) <= 1), "{seen:?}");
    }
}

#[test]
fn a_figure_without_a_still_for_the_page_gets_one() {
    let folder = Folder::new();
    let options = "camel --board 5 --mark 1,1 --alt '{knight}: {width}'";
    folder.ok(&format!("gallery {options} --animate --figures reach,classes.dot,leaps.pdf,leaps.svg -o site"));
    let card = "site/3-1_5x5_bounded_0-0";
    let stills: Vec<String> = folder.names(card).into_iter().filter(|name| name.starts_with("still-")).collect();
    assert_eq!(stills, ["still-classes.png", "still-reach.png"]);
    for figure in ["reach", "classes"] {
        let alone = bytes(&format!("{figure} {options} --hide insets"), Format::Png);
        assert!(folder.read(&format!("{card}/still-{figure}.png")) == alone, "{figure}");
    }
}

#[test]
fn a_still_that_is_no_longer_needed_is_pruned() {
    let folder = Folder::new();
    folder.ok("gallery --figures reach.csv -o site");
    folder.ok("gallery --prune -o site");
    assert_eq!(folder.names(CARD), [".leapers-card", "reach.png", "wall-reach.png"]);
}

#[test]
fn a_still_that_cannot_be_drawn_fails_no_card() {
    let folder = Folder::new();
    folder.ok("gallery --figures reach.csv -o site");
    for options in ["--width 40", "--mark 99,99"] {
        folder.ok(&format!("gallery --figures reach.csv {options} -o site"));
        assert!(!folder.text("site/index.html").contains("still-reach.png"), "{options}");
    }
}

#[test]
fn a_tile_without_a_tour_says_what_is_lacking() {
    // The 5×5 board has only open tours, the 4×4 none, and a quarter turn needs a side of 2 modulo 4.
    for (options, label) in [
        ("--board 5", None),
        ("--board 4", Some("no tour")),
        ("--board 5 --closed", Some("no closed tour")),
        ("--board 8 --symmetry quarter", Some("no quarter-turn tour")),
    ] {
        let folder = Folder::new();
        folder.ok(&format!("gallery {options} --figures tour.csv --bare -o site"));
        let page = folder.text("site/index.html");
        assert_eq!(page.split("data-label=\"").nth(1).and_then(|rest| rest.split('"').next()), label, "{options}");
    }
}

#[test]
fn the_page_names_the_files_that_its_commands_read_without_their_folders() {
    let folder = Folder::with("private/night.toml", "font = 'type/own.ttf'");
    folder.write("private/type/own.ttf", std::fs::read(project("fonts/SourceSans3-Bold.ttf")).unwrap());
    folder.write("private/pad.txt", "...\n...\n");
    folder.ok("gallery --shape private/pad.txt --theme private/night.toml -o site");
    let page = folder.text("site/index.html");
    assert!(page.contains("files pad.txt, night.toml and own.ttf."));
    assert!(!page.contains("private"));
    folder.ok("gallery -o site");
    assert!(!folder.text("site/index.html").contains("To redraw these figures"));
}

#[test]
fn a_tile_holds_a_wide_rim_and_is_left_out_only_past_a_limit() {
    let folder = Folder::new();
    folder.ok("gallery 300,1 --board 4 --figures map-exits.csv -o rim");
    assert_eq!(picture(&folder.read("rim/300-1_4x4_bounded_0-0/wall-map-exits.png")).dimensions(), (604, 604));
    folder.ok("gallery --board 1000001x1 --figures leaps.csv -o long");
    assert!(folder.text("long/index.json").contains(r#""wall":{}"#));
}

#[test]
fn a_card_counts_only_the_squares_that_are_there() {
    let folder = Folder::with("keypad.txt", "...\n...\n...\n#.#\n");
    folder.ok("gallery --shape keypad.txt -o keypad");
    // The knight can dial every digit but 5.
    assert!(folder.text("keypad/index.html").contains("9 of 10 reached"));

    // Each window has its own centre, and still the axes must take them for one start.
    folder.ok("gallery camel antelope --topology plane --figures reach,leaps -o plane");
    let page = folder.text("plane/index.html");
    assert!(page.contains("61 of 121 reached"));
    assert!(page.contains("<dt>plane</dt>"));
    assert!(!page.contains("<dt>bounded"));
    assert_eq!(page.matches(r#"data-boards="prime" data-starts="default""#).count(), 2);
}

#[test]
fn an_authors_own_theme_colours_the_tiles() {
    let folder = Folder::with("night.toml", "base = 'dark'\nunreached = '#400000'");
    folder.ok("gallery camel --theme night.toml -o site");
    let index: Value = serde_json::from_slice(&folder.read("site/index.json")).unwrap();
    let tile = "3-1_11x11_bounded_0-0/wall-reach.png";
    assert_eq!(index["cases"][0]["wall"], json!({ "reach": tile }));
    assert_eq!(picture(&folder.read(&format!("site/{tile}"))).get_pixel(1, 0).0, [0x40, 0, 0, 255]);
}

#[test]
fn the_title_and_subtitle_are_the_pages_and_no_figures() {
    let folder = Folder::new();
    folder.ok("gallery --title Mine --subtitle 'a < b' -o site");
    folder.ok("gallery -o plain");
    let page = folder.text("site/index.html");
    assert!(page.contains("<h1>Mine</h1>"));
    assert!(page.contains("<summary>a &lt; b <u>"));
    assert!(folder.tree(CARD) == folder.tree(&CARD.replace("site", "plain")));
    assert_eq!(folder.names(CARD), [".leapers-card", "reach.png", "wall-reach.png"]);
}

#[test]
fn a_dry_run_counts_the_cards_and_says_if_mirror_pairs_were_merged() {
    let folder = Folder::new();
    // Of 25 × 20 pairs, the 20 × 19 / 2 with a < b repeat others.
    for (knights, cards) in [("1..25,1..20", "310 cards, with a,b and b,a as one knight"), ("3..5,1..3", "9 cards")] {
        let said = folder.ok(&format!("gallery {knights} --dry-run")).out;
        assert!(said.starts_with("about "), "{said}");
        assert!(said.ends_with(&format!(", for {cards}\n")), "{said}");
    }
}

#[test]
fn the_page_quotes_a_command_that_makes_it() {
    let manifest = "[[gallery]]\nknights = ['camel@6', '1..2,1']\nfrom = ['b2', 'center']\nfigures = 'reach,survival.csv'\n\
                    steps = 3\ntheme = ['light', 'dark']\ntitle = 'Two words'\noutput = '{theme}'\nprune = true";
    let folder = Folder::with("figures.toml", manifest);
    folder.ok("build");
    folder.write("keypad.txt", "123\n456\n789\n#0#\n");
    folder.ok("gallery 2,1 --shape keypad.txt --from a3 -o output/named");
    for name in ["dark", "named"] {
        let page = folder.text(&format!("output/{name}/index.html"));
        let quoted = page.split("<code>leapers ").nth(1).unwrap().split("</code>").next().unwrap();
        folder.ok(&format!("{} -o again/{name}", quoted.replace("&#x27;", "'")));
        assert!(folder.tree(&format!("again/{name}")) == folder.tree(&format!("output/{name}")), "{quoted}");
    }
}

#[test]
fn a_card_of_the_first_release_is_upgraded_in_place() {
    let (folder, card) = (Folder::new(), "3-1_4x4_bounded_0-0");
    for name in [".leapers-card", "reach.csv"] {
        let released = std::fs::read(project(&format!("tests/released/1-card/{card}/{name}"))).unwrap();
        folder.write(&format!("site/{card}/{name}"), released);
    }
    let line = "gallery camel --board 4 --figures reach.csv";
    assert_eq!(folder.ok(&format!("{line} -o site")).err, "1 card: 5 files written, 1 current\n");
    folder.ok(&format!("{line} -o fresh"));
    assert!(folder.tree("site") == folder.tree("fresh"));
}

#[test]
fn a_rerun_redraws_only_what_changed_or_was_damaged() {
    let folder = built();
    let (whole, rerun) = (folder.tree("site"), |more: &str| folder.ok(&format!("{GALLERY} -o site {more}")).err);
    assert_eq!(rerun(""), format!("{CARDS}: 0 files written, 43 current\n"));
    folder.write(&format!("{CARD}/reach.png"), "damaged");
    folder.write("site/3-1_11x11_bounded_0-0/.leapers-card", "damaged");
    folder.write("site/2-2_11x11_modular_0-0/wall-reach.png", "damaged");
    std::fs::remove_dir_all(folder.path("site/4-4_17x17_modular_0-0")).unwrap();
    assert_eq!(rerun(""), format!("{CARDS}: 4 files written, 39 current\n"));
    assert!(folder.tree("site") == whole);
    assert_eq!(rerun("--figures reach,survival.csv"), format!("{CARDS}: 63 files written, 40 current\n"));
    assert_eq!(rerun("--theme dark"), format!("{CARDS}: 43 files written, 0 current\n"));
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
        assert_eq!(folder.ok(&format!("{GALLERY} -o {output}")).err, format!("{CARDS}: 3 files written, 40 current\n"));
        assert!(folder.tree(output) == folder.tree("site"));
    }
}

#[test]
fn one_failing_case_is_reported_and_the_rest_are_finished() {
    let folder = Folder::with(CARD, "in the way");
    let ran = folder.run(&format!("{GALLERY} -o site"));
    assert_eq!(ran.status, Some(1), "{}", ran.err);
    assert_eq!(ran.err.matches("error:").count(), 1, "{}", ran.err);
    assert!(ran.err.contains("2-1_11x11_bounded_0-0"), "{}", ran.err);
    assert_eq!(folder.text("site/index.csv").lines().count(), 20);
}

#[test]
fn another_sites_home_page_is_never_replaced() {
    for line in ["gallery -o site", "gallery -o site --shard 1/2"] {
        let folder = Folder::with("site/index.html", "<h1>My blog</h1>");
        folder.refuses(line, "is not a gallery's");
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
        [".leapers-card", "reach.png", "reach.svg", "wall-reach.png"]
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

#[test]
fn a_full_stop_in_a_name_does_not_cut_a_tiles_caption_short() {
    let folder = Folder::new();
    folder.ok("gallery --board 8 --figures survival --rename 'knight=St. George' --rename 'a1=No. 1' -o site");
    let page = folder.text("site/index.html");
    let caption = page.split("data-finding=\"").nth(1).unwrap().split('"').next().unwrap();
    assert!(caption.contains("fall"), "{caption}");
}

#[test]
fn an_option_repeats_as_it_does_for_its_figure() {
    let folder = Folder::new();
    folder.ok("gallery --figures survival.csv --at 1,2 --at 3 -o site");
    assert!(folder.read(&format!("{CARD}/survival.csv")) == bytes("survival --board 11 --at 1,2,3", Format::Csv));
}

#[test]
fn an_option_that_changes_no_figure_gets_a_warning() {
    for (option, idle, changed) in [
        ("--delay 100", "reach", "reach,roam"),
        ("--frame 2", "map-moves", "map-moves,reach"),
        ("--steps 3", "map-moves", "map-moves,survival"),
        ("--legal", "map-lifetime", "map-lifetime,map-occupancy"),
    ] {
        let said = |figures| Folder::new().ok(&format!("gallery {option} --figures {figures} --dry-run")).err;
        let flag = option.split(' ').next().unwrap();
        assert!(said(idle).starts_with(&format!("warning: `{flag}` ")), "{option}");
        assert_eq!(said(changed), "", "{option}");
    }
    assert_eq!(Folder::new().ok("gallery --animate --figures map-moves --dry-run").err, "");
}

#[test]
fn the_key_of_the_wall_says_when_its_colours_repeat() {
    let folder = Folder::new();
    folder.ok("gallery --cycle 3 -o cycled");
    folder.ok("gallery -o plain");
    assert!(folder.text("cycled/index.html").contains("</span>more, modulo 3</span>"));
    assert!(folder.text("plain/index.html").contains("</span>more</span>"));
}
