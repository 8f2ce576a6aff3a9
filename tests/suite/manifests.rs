//! `build` and `init`.

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use leapers::Format;

use crate::support::{Folder, bytes, picture};

const POST: &str = r#"output = "static/figures"

[defaults]
theme = ["light", "dark"]
steps = 3

[defaults.roam]
steps = 5

[[figure]]
kind = "reach"
knights = ["5,2@8", [3, 1]]
from = [3, 3]
title = "Échecs · конь"
output = ["cramped-{theme}.png", "cramped-{theme}.gif", "cramped.json"]

[[figure]]
name = "walk"
kind = "roam"
theme = "own.toml"
color-by = "parity"
palette = ["navy", "gold"]
output = "walks/roam.webp"

[[gallery]]
knights = "1..2,1..2"
theme = "light"
output = "gallery"
"#;

const THEME: &str = "# Thème\nbase = \"dark\"\nink = \"#ffeedd\"\n";

fn post() -> Folder {
    let folder = Folder::with("blog/figures.toml", POST);
    folder.write("blog/own.toml", THEME);
    folder
}

#[test]
fn an_entry_is_its_command_with_the_defaults() {
    let folder = post();
    assert_eq!(folder.ok("build blog/figures.toml").err, "15 files written, 0 current\n");
    assert!(
        folder.read("blog/static/figures/cramped-dark.png")
            == bytes("reach 5,2@8 3,1 --from 3,3 --title 'Échecs · конь' --theme dark", Format::Png)
    );
    folder.ok("roam --steps 5 --theme blog/own.toml --color-by parity --palette navy,gold -o roam.webp");
    assert!(folder.read("blog/static/figures/walks/roam.webp") == folder.read("roam.webp"));
    assert_eq!(folder.ok("build blog/figures.toml").err, "0 files written, 15 current\n");
    folder.ok("build blog/figures.toml --only Walk -o elsewhere");
    assert_eq!(folder.names("elsewhere"), ["walks/roam.webp"]);
    assert!(folder.run("build blog/figures.toml --only wlak").err.contains("did you mean `walk`?"));
}

#[test]
fn a_default_for_one_kind_sets_the_general_one_aside() {
    let defaults = "[defaults]\nwidth = [300, 500]\nfrom = '3,3'\n[defaults.gallery]\nwidth = 400\nfrom = 'd4'\n";
    let folder = Folder::with("figures.toml", format!("{defaults}[[gallery]]\nboard = 8"));
    folder.ok("build");
    folder.ok("gallery --board 8 --width 400 --from d4 -o typed");
    assert!(folder.tree("output/gallery") == folder.tree("typed"));
}

#[test]
fn entries_that_share_a_name_are_listed_once() {
    let entry = |(name, output)| format!("[[figure]]\nkind = 'leaps'\nname = '{name}'\noutput = '{output}.png'\n");
    let manifest = [("one", "a"), ("two", "b"), ("one", "c")].map(entry).concat();
    Folder::with("figures.toml", manifest).refuses("build --only unheard", "use one or two\n");
}

#[test]
fn files_as_people_save_them_build_the_same() {
    let clean = post();
    clean.ok("build blog/figures.toml");
    let utf16 = |text: &str, bytes: fn(u16) -> [u8; 2]| {
        format!("\u{feff}{text}").encode_utf16().flat_map(bytes).collect::<Vec<u8>>()
    };
    let retyped = |text: &str| {
        let edits = [
            ("\"reach\"", "\" Reach \""),
            ("\"dark\"", "\"DARK\""),
            ("color-by", "Color_By"),
            ("É", "E\u{301}"),
            ("walks/", r"walks\\"),
            ("steps = 5", "steps = '5'"),
            ("#ffeedd", " #FED "),
        ];
        edits
            .iter()
            .fold(text.to_owned(), |text, (from, to)| text.replace(from, to))
            .replace('\n', " \t\n  ")
            .into_bytes()
    };
    type Saver<'a> = &'a dyn Fn(&str) -> Vec<u8>;
    let savers: [Saver<'_>; 5] = [
        &|text| text.replace('\n', "\r\n").into_bytes(),
        &|text| format!("\u{feff}{text}").into_bytes(),
        &|text| utf16(text, u16::to_le_bytes),
        &|text| utf16(&text.replace('\n', "\r\n"), u16::to_be_bytes),
        &retyped,
    ];
    for save in savers {
        let folder = Folder::with("figures.toml", save(POST));
        folder.write("own.toml", save(THEME));
        folder.ok("build");
        assert!(folder.tree("static") == clean.tree("blog/static"));
    }
    for content in [&b"title = \"caf\xe9\""[..], &bytes("reach", Format::Png), b"k\0i\0n\0d\0"] {
        Folder::with("figures.toml", content).refuses("build", "`figures.toml` is not UTF-8 text");
    }
}

#[test]
fn an_error_shows_its_line_and_refuses_the_whole_manifest() {
    let faults = [
        ("kind = 'reach'\nbord = 9", "bord", "did you mean `board`?"),
        ("kind = 'raech'", "'raech'", "did you mean `reach`?"),
        ("knd = 'reach'", "knd", "did you mean `kind`?"),
        ("board = 3", "[[figure]]", "no `kind`"),
        ("kind = 'reach'\nknights = ['2,1', 'camle']", "'camle'", "did you mean `camel`?"),
        ("kind = 'reach'\nfrom = [9, 9]", "[9, 9]", "off the 8x8 board"),
        ("kind = 'reach'\nsteps = 4", "steps", "belongs to `roam`"),
        ("kind = 'roam'\nsteps = [4, 5]", "[4, 5]", "cannot take 2 values"),
        ("kind = 'reach'\nboard = []", "[]", "cannot take 0 values"),
        ("kind = 'reach'\nboard = 3\nBoard = 4", "Board", "given twice"),
        ("kind = 'reach'\noutput = './good.png'", "'./good.png'", "two outputs"),
        ("kind = 'reach'\noutput = 'good.png/inner.png'", "'good.png/inner.png'", "both a file and a folder"),
        ("kind = 'reach'\noutput = 'a/../../out.png'", "'a/../../out.png'", "would leave the output folder"),
        ("kind = 'reach'\noutput = '/tmp/out.png'", "'/tmp/out.png'", "would leave the output folder"),
        ("kind = 'gallery'\noutput = '..'", "'..'", "would leave the output folder"),
        ("kind = 'reach'\ntheme = 'none.toml'", "'none.toml'", "cannot read the theme"),
        ("kind = 'roam'\npath-file = 'none.txt'", "'none.txt'", "cannot read the walk"),
        ("kind = 'reach'\n[[gallery]]\nkind = 'reach'", "kind", "`gallery` has no option `kind`"),
        ("kind = 'reach'\n[defaults]\nthem = 'dark'", "them", "did you mean `theme`?"),
        ("kind = 'reach'\nnam = 'a'", "nam", "did you mean `name`?"),
        ("kind = 'reach'\n[defaults.reach]\nnam = 'a'", "nam", "`leapers reach --help` lists the keys"),
        ("kind = 'reach'\n[defaults]\nname = 'a'", "name", "`name` cannot have a default"),
        ("kind = 'reach'\n[[figure.part]]\nkind = 'tour'", "part", "only kind = \"compose\" has parts"),
        ("kind = 'reach'\n[defaults.clock]\nstride = 'x'", "'x'", "not a whole number"),
        ("kind = “reach”", "“reach”", "U+201C"),
        ("kind = reach", "reach", "not valid TOML"),
    ];
    for (entry, culprit, complaint) in faults {
        let folder = Folder::with(
            "figures.toml",
            format!("[[figure]]\nkind = 'reach'\noutput = 'good.png'\n[[figure]]\n{entry}\n"),
        );
        let ran = folder.refuses("build", complaint);
        let lines: Vec<&str> = ran.err.lines().collect();
        let carets = lines.iter().position(|line| line.contains('^')).unwrap_or_else(|| panic!("{}", ran.err));
        let underlined = lines[carets - 1].chars().zip(lines[carets].chars()).filter(|&(_, below)| below == '^');
        assert_eq!(underlined.map(|(letter, _)| letter).collect::<String>(), culprit, "{}", ran.err);
        assert!(ran.err.contains("figures.toml:"), "{}", ran.err);
        assert_eq!(folder.names(""), ["figures.toml"]);
    }
    let ran = Folder::with("own.toml", "ink = 'red'\nunreched = 'red'")
        .refuses("reach --theme own.toml", "did you mean `unreached`?");
    assert!(ran.err.contains("own.toml:2:1"), "{}", ran.err);
    assert!(Folder::with("figures.toml", " ".repeat(2_000_000)).run("build").err.contains("1,048,576"));
}

#[cfg(unix)]
#[test]
fn a_link_cannot_lead_a_figure_out() {
    let folder = Folder::with("figures.toml", "[[figure]]\nkind = 'reach'\noutput = 'link/a.png'");
    assert_eq!(folder.shell("mkdir output away; ln -s ../away output/link; leapers build").status, Some(2));
    assert!(folder.names("away").is_empty());
}

#[test]
fn check_lists_what_is_stale_and_writes_nothing() {
    let folder = post();
    let check = || {
        let (before, ran) = (folder.tree(""), folder.run("build blog/figures.toml --check"));
        assert!(folder.tree("") == before, "{}", ran.err);
        assert_eq!(ran.status, Some((!ran.out.is_empty()).into()), "{}", ran.err);
        ran.out.replace('\\', "/").replace("blog/static/figures/", "")
    };
    assert_eq!(check().matches("missing: ").count(), 15);
    folder.ok("build blog/figures.toml");
    assert_eq!(check(), "");
    for name in [
        "cramped-dark.png",
        "cramped-dark.gif",
        "cramped.json",
        "walks/roam.webp",
        "gallery/2-1_11x11_bounded_0-0/reach.png",
        "gallery/index.html",
    ] {
        let (path, whole) =
            (format!("blog/static/figures/{name}"), folder.read(&format!("blog/static/figures/{name}")));
        for length in [0, whole.len() / 2, whole.len() - 1] {
            folder.write(&path, &whole[..length]);
            assert_eq!(check(), format!("differs: {name}\n"));
        }
        folder.write(&path, whole);
    }
    folder.write("blog/figures.toml", POST.replace("steps = 5", "steps = 6"));
    assert_eq!(check(), "differs: walks/roam.webp\n");
}

#[test]
fn line_ends_alone_are_no_difference() {
    let manifest = "[[figure]]\nkind = 'survival'\noutput = ['a.svg', 'a.tex', 'a.txt', 'a.csv', 'a.json']\n\
                    [[figure]]\nkind = 'classes'\nboard = 50\n[[gallery]]\nfigures = 'reach.svg'";
    let folder = Folder::with("figures.toml", manifest);
    folder.ok("build");
    let written = folder.tree("output");
    for name in written.keys().filter(|name| !name.ends_with(".png")).map(|name| format!("output/{name}")) {
        folder.write(&name, folder.text(&name).replace('\n', "\r\n"));
    }
    let cloned = folder.tree("output");
    folder.ok("build --check");
    folder.ok("build");
    assert!(folder.tree("output") == cloned);

    folder.write("output/a.csv", folder.text("output/a.csv").replace("0.25", "0.2\r5"));
    assert_eq!(folder.run("build --check").out.replace('\\', "/"), "differs: output/a.csv\n");
    folder.ok("build");
    assert!(folder.read("output/a.csv") == written["a.csv"]);
    assert!(folder.ok("gallery 3,1 -o output/gallery --prune").err.contains("2 pruned"));
}

#[test]
fn a_recompressed_picture_is_still_current() {
    let folder = Folder::with("figures.toml", "[[figure]]\nkind = 'reach'\noutput = 'a.png'");
    folder.ok("build");
    let (original, mut other) = (folder.read("output/a.png"), Vec::new());
    let (reader, pixels) =
        (png::Decoder::new(std::io::Cursor::new(&original)).read_info().unwrap(), picture(&original));
    let mut encoder = png::Encoder::new(&mut other, pixels.width(), pixels.height());
    encoder.set_color(png::ColorType::Rgba);
    reader
        .info()
        .utf8_text
        .iter()
        .for_each(|chunk| encoder.add_itxt_chunk(chunk.keyword.clone(), chunk.get_text().unwrap()).unwrap());
    encoder.write_header().unwrap().write_image_data(&pixels).unwrap();
    folder.write("output/a.png", &other);
    folder.ok("build --check");
    folder.ok("build");
    assert!(folder.read("output/a.png") == other);
}

#[test]
fn a_figure_that_proves_too_large_for_its_page_is_named() {
    let manifest = "[[figure]]\nkind = 'survival'\nwidth = 60\noutput = 'narrow.png'\n";
    Folder::with("figures.toml", manifest).refuses("build", "narrow.png`: the figure cannot fit");
}

#[test]
fn init_says_how_to_build_a_manifest_of_another_name() {
    assert!(Folder::new().ok("init post.toml").err.contains("`leapers build post.toml`"));
    assert!(Folder::new().ok("init 'my post.toml'").err.contains("`leapers build 'my post.toml'`"));
}

#[test]
fn init_tells_a_file_in_a_folders_place_from_a_manifest_that_exists() {
    let said = Folder::with("blog", "mine").run("init blog/figures.toml").err;
    assert!(said.contains("a file stands where a folder is needed"), "{said}");
}

#[test]
fn init_builds_five_kinds_and_never_overwrites() {
    let folder = Folder::new();
    folder.ok("init");
    folder.ok("build");
    let web = "tour-dark-340.svg tour-dark-700.svg tour-light-340.svg tour-light-700.svg tour.html";
    assert_eq!(folder.names("output").join(" "), format!("classes.dot reach.png roam.gif survival.svg {web}"));
    folder.write("figures.toml", "mine");
    assert_eq!((folder.run("init").status, folder.text("figures.toml")), (Some(2), "mine".to_owned()));
}

#[test]
fn watch_survives_a_missing_folder_an_editors_save_and_a_broken_manifest() {
    let manifest = |board: u32| {
        format!(
            "[[figure]]\nkind = 'reach'\nboard = {board}\nbare = true\ncell = 1\ntheme = 'themes/mine/own.toml'\noutput = 'a.png'"
        )
    };
    let folder = Folder::with("figures.toml", manifest(3));
    let mut child = folder.command("build --watch").stderr(Stdio::piped()).spawn().unwrap();
    let (sender, lines) = std::sync::mpsc::channel();
    let stderr = BufReader::new(child.stderr.take().unwrap());
    std::thread::spawn(move || stderr.lines().try_for_each(|line| sender.send(line.unwrap())));
    let hears = |wanted: &str| {
        std::iter::from_fn(|| lines.recv_timeout(std::time::Duration::from_secs(60)).ok())
            .any(|line| line.contains(wanted))
    };
    let save = |name: &str, text: &str| {
        folder.write("swap", text);
        std::fs::rename(folder.path("swap"), folder.path(name)).unwrap();
    };
    let mut heard = vec![hears("cannot read the theme"), hears("watching")];
    folder.write("themes/mine/own.toml", "");
    heard.push(hears("1 file written"));
    for (name, text, answer) in [
        ("figures.toml", "[[figure", "error"),
        ("figures.toml", &manifest(5), "1 file written"),
        ("themes/mine/own.toml", "ramp = ['red', 'blue']", "1 file written"),
    ] {
        save(name, text);
        heard.push(hears(answer));
    }
    child.kill().unwrap();
    child.wait().unwrap();
    assert_eq!(heard, [true; 6]);
    assert_eq!(picture(&folder.read("output/a.png")).get_pixel(0, 4).0, [255, 0, 0, 255]);
}
