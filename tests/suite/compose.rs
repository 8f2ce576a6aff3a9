//! `compose`: its parts on the command line, in manifests, in recipes and in the library.

use leapers::commands::{Compose, Explain, Reach, Survival};
use leapers::{Board, Case, Format, Look, Topology};
use serde_json::{Value, json};

use crate::support::{Folder, bytes, description, png, text};

const RING: &str = "#....\n.....\n..#..\n....\n";

fn document(line: &str) -> Value {
    serde_json::from_slice(&bytes(line, Format::Json)).unwrap()
}

fn has_colour(line: &str, colour: [u8; 3]) -> bool {
    png(line).pixels().any(|pixel| pixel.0[..3] == colour)
}

#[test]
fn json_holds_each_parts_own_document() {
    let lines = ["leaps camel", "reach knight zebra --to h8", "survival --steps 3 --exact", "clock 5"];
    let page = document(&format!("compose '{}'", lines.join("' '")));
    assert_eq!(page, json!({"schema": 1, "parts": lines.map(document)}));
}

#[test]
fn the_description_covers_the_page_and_every_part() {
    let found = description("compose 'leaps camel' 'reach camel --title Half' --title Camels --note Fin");
    let [leaps, reach] = ["leaps camel --hide insets", "reach camel --title Half --hide insets"].map(description);
    assert_eq!(found, format!("Camels. Part 1 of 2: {leaps} Part 2 of 2: {reach} Fin."));
}

#[test]
fn the_pages_captions_replace_those_of_the_parts_in_turn() {
    let found = description("compose 'leaps --title Own' 'reach --title Kept' --caption First");
    assert!(found.starts_with("Part 1 of 2: First. "), "{found}");
    assert!(found.contains("Part 2 of 2: Kept. "), "{found}");
}

#[test]
fn captions_and_the_title_quote_results() {
    let found =
        description("compose 'leaps camel' 'reach camel --title \"In {depth}\"' --title 'A {knight}: {reached}'");
    assert!(found.starts_with("A camel: 32. "), "{found}");
    assert!(found.contains("Part 2 of 2: In 5. "), "{found}");
}

#[test]
fn one_caption_that_quotes_serves_every_part() {
    let found = description("compose reach 'reach camel' --caption '{reached} squares'");
    assert!(found.starts_with("Part 1 of 2: 64 squares. "), "{found}");
    assert!(found.contains("Part 2 of 2: 32 squares. "), "{found}");
}

#[test]
fn parts_that_show_one_board_name_its_squares_alike() {
    let found = description("compose 'reach --board 6' 'reach --board 6 --to f6' 'reach --board 5' --caption {from}");
    assert!(found.starts_with("Part 1 of 3: a1. "), "{found}");
    assert!(found.contains("Part 3 of 3: 0,0. "), "{found}");
}

#[test]
fn a_close_up_leaves_no_hole_under_a_neighbour() {
    let line = "compose 'reach --board 6 --to f6 --zoom a1:c3' 'survival --board 6' --width 500";
    assert_eq!(png(line).dimensions(), png(&format!("{line} --columns 1")).dimensions());
}

#[test]
fn the_page_renames_in_every_part_and_warns_only_of_what_no_part_has() {
    let folder = Folder::new();
    let line = "compose 'leaps 4,2' reach --rename 4,2=stag --rename Moves=Züge -o a.svg";
    folder.ok(line).assert_quiet_success(line);
    assert!(folder.text("a.svg").contains("The stag can leap"));
    assert!(folder.ok(&format!("{line} --rename Hours=x")).err.contains("no part has a label `Hours`"));
}

#[test]
fn a_part_keeps_its_own_palette_or_else_takes_the_pages() {
    let line = "compose 'reach --palette #ff0000,#0000ff' reach --palette '#00ff00,#ffff00'";
    for colour in [[255, 0, 0], [0, 255, 0]] {
        assert!(has_colour(line, colour), "{colour:?}");
    }
}

#[test]
fn a_part_may_be_a_frame_of_its_animation() {
    // Only the squares that are farthest from the start have the palette's last colour.
    let count = |frame: u32| {
        let page = png(&format!("compose 'reach --frame {frame} --palette gold,#0000ff --hide legend'"));
        page.pixels().filter(|pixel| pixel.0[..3] == [0, 0, 255]).count()
    };
    assert_eq!(count(5), 0);
    assert!(count(6) > 1_000);
}

#[test]
fn a_mistake_is_refused_by_its_part() {
    let folder = Folder::new();
    for (line, complaint) in [
        ("", "`compose` was given no part"),
        ("leaps camel", "one pair of quotes"),
        ("leaps 'reach camle'", "in part 2 (`reach`): `camle` is not a knight"),
        ("leaps 'reach --to z9'", "in part 2 (`reach`): "),
        ("leaps 'reach --bord 5'", "in part 2 (`reach`): unexpected argument '--bord'"),
        ("leaps \"reach --title it's\"", "in part 2: `reach --title it's` has a quote that is never closed"),
        ("'reach --width 300'", "in part 1 (`reach`): a part cannot take `--width`"),
        ("'reach --theme dark'", "outside the quotes"),
        ("'reach -o a.png'", "a part cannot take `--output`"),
        ("'roam --animate'", "a part cannot take `--animate`"),
        ("'reach --frame 7'", "in part 1 (`reach`): `--frame 7` is past the end"),
        ("'map --frame 1'", "in part 1 (`map`): "),
        ("'reach --shape absent.txt'", "in part 1 (`reach`): cannot read"),
        ("leaps explain", "in part 2: `explain` draws no figure"),
        ("'compose leaps'", "`compose` cannot be a part"),
        ("gallery", "`gallery` cannot be a part"),
        ("reach --board 9", "inside the quotes"),
        ("reach -o a.gif", "`compose` cannot write gif"),
        ("reach 'reach camel' --title {reached}", "`{reached}` is `64` in one case and `32` in another"),
        ("'reach knight camel' --caption {reached}", "so quote it in the part's own"),
        ("leaps leaps leaps --columns 3 --width 340", "cannot fit `--width 340`"),
    ] {
        folder.refuses(&format!("compose {line}"), complaint);
    }
    assert!(folder.tree("").is_empty());
}

#[test]
fn a_warning_names_its_part() {
    let ran = Folder::new().ok("compose leaps 'reach --cycle 3' --format json");
    assert!(ran.err.contains("in part 2 (`reach`): `--cycle` has no effect"), "{}", ran.err);
}

#[test]
fn parts_that_are_each_within_a_limit_are_refused_together() {
    let folder = Folder::new();
    for (part, format, copies, complaint) in
        [("reach --board 1..25x1..25", "png", 2, "1,250 panels"), ("reach --board 14000", "json", 9, "MB of memory")]
    {
        folder.ok(&format!("compose '{part}' --dry-run -o a.{format}"));
        folder.refuses(&format!("compose {} --dry-run -o a.{format}", format!("'{part}' ").repeat(copies)), complaint);
    }
}

#[test]
fn no_output_replaces_a_parts_input() {
    let folder = Folder::with("ring.svg", RING);
    folder.refuses("compose leaps 'reach --shape ring.svg' -o ring.svg", "ring.svg");
    assert_eq!(folder.text("ring.svg"), RING);
}

#[cfg(unix)]
#[test]
fn a_printed_recipe_redraws_the_same_bytes() {
    let folder = Folder::with("ring.txt", RING);
    let parts = r#"'reach --shape ring.txt --mark "b1:it is #1" --palette magma' "roam camel --frame 3 --title \"Rider's\"" 'survival 2,1 3,1'"#;
    let page = "--theme dark --width 800 --hide axes --rename Moves=Züge --caption One --title 'All three'";
    folder.ok(&format!("compose {parts} {page} -o a.png -o a.svg -o a.pdf"));
    for extension in ["png", "svg", "pdf"] {
        let recipe = folder.recipe(&format!("a.{extension}"));
        folder.shell(&format!("leapers {recipe} -o b.{extension}")).assert_quiet_success(&recipe);
        assert!(folder.read(&format!("a.{extension}")) == folder.read(&format!("b.{extension}")), "{recipe}");
    }
}

#[test]
fn each_theme_of_one_run_is_as_if_drawn_alone() {
    let (folder, line) = (Folder::new(), "compose 'reach --palette magma' leaps map");
    folder.ok(&format!("{line} --theme light --theme dark -o {{theme}}.svg"));
    assert!(folder.text("dark.svg") == text(&format!("{line} --theme dark"), Format::Svg));
}

#[test]
fn embed_pairs_only_pages_with_the_same_parts() {
    let folder = Folder::new();
    for line in ["leaps -o a.svg", "leaps --theme dark -o b.svg", "'leaps camel' --theme dark -o c.svg"] {
        folder.ok(&format!("compose {line}"));
    }
    assert!(folder.ok("embed a.svg b.svg").out.contains("<picture>"));
    assert!(!folder.ok("embed a.svg c.svg").out.contains("<picture>"));
}

const MANIFEST: &str = r#"
[defaults]
knights = "camel"
title = "For every page"
width = 600

[defaults.survival]
steps = 5
height = 300

[[figure]]
kind = "compose"
output = "page.svg"

[[figure.part]]
kind = "reach"
shape = "ring.txt"

[[figure.part]]
kind = "survival"
title = "Falls"
"#;

#[test]
fn a_manifests_parts_take_their_defaults_and_read_files_beside_it() {
    let folder = Folder::with("post/figures.toml", MANIFEST);
    folder.write("post/ring.txt", RING);
    folder.ok("build post/figures.toml");
    let parts = "'reach camel --shape post/ring.txt' 'survival camel --steps 5 --title Falls'";
    folder.ok(&format!("compose {parts} --title 'For every page' --width 600 -o typed.svg"));
    assert!(folder.text("post/output/page.svg") == folder.text("typed.svg"));
}

#[test]
fn a_mistake_in_a_manifests_part_is_shown_at_its_line() {
    for (line, complaint) in [
        ("from = 'z9'", "in part 2 (`survival`)"),
        ("width = 300", "above the first `[[figure.part]]`"),
        ("output = 'a.png'", "a part cannot take"),
        ("stepps = 3", "did you mean `steps`"),
    ] {
        let folder = Folder::with("figures.toml", format!("{MANIFEST}{line}\n"));
        folder.write("ring.txt", RING);
        let ran = folder.refuses("build", complaint);
        assert!(ran.err.contains("figures.toml:22:"), "{}", ran.err);
    }
}

fn camel() -> Case {
    Case::new("camel".parse().unwrap(), Board::new(8, 8, Topology::Bounded).unwrap(), "a1".parse().unwrap()).unwrap()
}

#[test]
fn the_library_draws_what_the_command_does_and_passes_over_a_parts_page() {
    let reach = Reach::new([camel()]).draw(&Look::dark().scale(3).bare(true).title("Half")).unwrap();
    let survival = Survival::new([camel()]).draw(&Look::light()).unwrap();
    let page = Compose::new([&reach, &survival]).draw(&Look::light().title("Camels")).unwrap();
    let line = "compose 'reach camel --title Half' 'survival camel' --title Camels";
    assert!(page.encode(Format::Svg).unwrap() == bytes(line, Format::Svg));
}

#[test]
fn the_library_refuses_a_part_that_draws_nothing() {
    let explain = Explain::new([camel()]).draw(&Look::light()).unwrap();
    let error = Compose::new([&explain]).draw(&Look::light()).unwrap_err();
    assert_eq!(error.message(), "in part 1 (`explain`): `explain` draws no figure");
}
