//! The recipe inside a figure redraws it, and is never more than data.

use leapers::Format;

use crate::offered::COMMANDS;
use crate::support::{Folder, bytes, picture};

#[cfg(unix)]
#[test]
fn a_printed_recipe_redraws_the_same_bytes_through_a_shell() {
    let lines = [
        ("reach camel 5,2@9x7 --to center --cycle 3 --delay 125", "png gif svg"),
        ("reach 1..3,0..2 --table --palette navy,gold --background none --origin top", "png svg"),
        ("roam gnu --fall --from centre --seed 18446744073709551615 --color-by parity --once --scale 2", "gif png svg"),
        ("survival 2,1 3,1 --board auto --log --simulate 1e3 --exact", "png svg"),
        ("classes --board 4 --outside landings --orbits --probabilities", "png svg"),
        ("map --show occupancy --steps 4 --exact --labels on --theme themes/own.toml", "png gif svg"),
        ("atlas 0..4,1..3 --board prime --topology torus --topology bounded --show depth", "png svg"),
        ("clock 12 5 --stride 3 --start 1 --columns 1", "gif png svg"),
        ("trapped 2..3,1..2 --max-steps 4 --table --mark -3,2:far", "png gif svg"),
        ("armies knight knight gnu --window 3 --arrow -1,0:1,1", "png gif svg"),
    ];
    let title = "-\"Quotes\" 'too' <b>&amp; \\n $(touch hacked) `x` ]]> --> é\nnext\u{1b}[0m";
    for (line, extensions) in lines {
        let folder = Folder::with("themes/own.toml", "base = 'dark'");
        folder.write("own.toml", "base = 'dark'");
        let outputs = extensions.split(' ').map(|extension| format!("-ofirst.{extension}"));
        assert!(
            folder
                .command(line)
                .args(["--title", title, "--jobs", "1"])
                .args(outputs)
                .output()
                .unwrap()
                .status
                .success(),
            "{line}"
        );
        for extension in extensions.split(' ') {
            let recipe = folder.ok(&format!("recipe first.{extension}")).out;
            assert_eq!(recipe.lines().count(), 1, "{recipe}");
            assert!(!["themes/", "jobs", "first", "\u{1b}"].iter().any(|part| recipe.contains(part)), "{recipe}");
            let ran = folder.shell(&format!("{} -o again.{extension}", recipe.trim_end()));
            ran.assert_quiet_success(&recipe);
            assert!(
                folder.read(&format!("again.{extension}")) == folder.read(&format!("first.{extension}")),
                "{recipe}"
            );
        }
        assert!(!folder.path("hacked").exists());
        assert!(roxmltree::Document::parse(&folder.text("first.svg")).is_ok());
    }
}

#[test]
fn each_file_of_a_pattern_holds_only_its_own_cases() {
    let choices = [
        "1..2,1..2 --board 4..5 --from center --from 1,1",
        "2,1 3,2 5,2@4 --board auto --topology bounded --topology cylinder --from center",
    ];
    for (choice, name) in choices
        .into_iter()
        .flat_map(|choice| ["{knight}", "{board}", "{from}", "{topology}{knight}"].map(|name| (choice, name)))
    {
        let folder = Folder::new();
        folder.ok(&format!("reach {choice} -o out/{name}.png"));
        for (file, content) in folder.tree("out") {
            let recipe = folder.recipe(&format!("out/{file}"));
            folder.ok(&format!("{recipe} -o again.png"));
            assert!(folder.read("again.png") == content, "{file}: {recipe}");
        }
    }
}

#[test]
fn damaged_foreign_and_hostile_files_get_a_message() {
    let folder = Folder::new();
    folder.ok("reach -o a.png -o a.gif -o a.svg -o a.webp");
    let svg = folder.text("a.svg");
    let edited = |from: &str, to: &str| svg.replacen(from, to, 1).into_bytes();
    let mut files = vec![
        (edited(r#""options":{"#, r#""options":{"output":["x.png"],"#), "cannot hold `output`"),
        (edited(r#""knights":["2,1"]"#, r#""knights":["-o x.png"]"#), "not a knight"),
        (edited(r#""reach""#, r#""gallery""#), "draws no figure"),
        (edited(r#""format":1"#, r#""format":2"#), "upgrade"),
        (folder.read("a.webp"), "no recipe"),
        (b"<svg/>".to_vec(), "no recipe"),
        (Vec::new(), "no recipe"),
    ];
    files.extend(["a.png", "a.gif", "a.svg"].map(|name| (folder.read(name)[..5000].to_vec(), "damaged")));
    for (content, complaint) in files {
        folder.write("odd", content);
        let ran = folder.refuses("recipe odd", complaint);
        assert_eq!(ran.out, "");
        assert!(ran.err.contains("`odd`"), "{}", ran.err);
    }
}

#[test]
fn a_later_starts_recipe_redraws_its_own_walk() {
    // On side 7 the centre is d4, so that file holds a first start and a second one.
    for line in ["roam --steps 6", "survival --simulate 50"] {
        let folder = Folder::new();
        let line = format!("{line} --board 7 --board 9 --from center --from d4");
        folder.ok(&format!("{line} -o whole.csv -o {{from}}.csv -o out/{{from}}.png -o out/{{board}}{{from}}.png"));
        for (file, content) in folder.tree("out") {
            let recipe = folder.recipe(&format!("out/{file}"));
            folder.ok(&format!("{recipe} -o again.png -o again.csv"));
            assert!(folder.read("again.png") == content, "{file}: {recipe}");
            let whole = folder.text("whole.csv");
            assert!(folder.text("again.csv").lines().all(|row| whole.contains(row)), "{file}: {recipe}");
        }
    }
}

#[test]
fn a_bare_board_neither_draws_nor_describes_a_path() {
    assert!(bytes("reach --to 4,3 --coords 0 --bare", Format::Svg) == bytes("reach --coords 0 --bare", Format::Svg));
}

#[test]
fn a_start_is_warned_of_exactly_when_it_changes_nothing() {
    let fields = COMMANDS["map"]["show"].iter().map(|field| format!("map --show {field}"));
    let others = ["classes", "classes --outside rim", "classes --coords centered", "reach"].map(str::to_owned);
    let folder = Folder::new();
    for line in fields.chain(others) {
        folder.ok(&format!("{line} -o a.png"));
        let is_warned_of = folder.ok(&format!("{line} --from d4 -o b.png")).err.contains("`--from` has no effect");
        assert_eq!(is_warned_of, picture(&folder.read("a.png")) == picture(&folder.read("b.png")), "{line}");
    }
}

#[test]
fn a_refusal_speaks_of_fractions_only_if_they_were_asked_for() {
    let hint = |line: &str| Folder::new().run(line).err.split_once("hint: ").unwrap().1.to_owned();
    assert_eq!(hint("tour --board 16384"), "ask for a smaller board or fewer cases\n");
    assert!(!hint("survival --board 16384 --steps 1e6").contains("fractions"));
    assert!(hint("survival --board 100 --steps 1e6 --exact -o a.csv").contains("fractions"));
}
