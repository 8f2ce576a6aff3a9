//! No run loses a file: its inputs, another of its outputs, a link, or a copy of a card.

use crate::offered::{COMMANDS, extensions};
use crate::support::{Folder, project};

#[track_caller]
fn assert_refused(folder: &Folder, line: &str, complaint: &str) {
    let before = folder.tree("");
    folder.refuses(line, complaint);
    assert!(folder.tree("") == before, "{line}");
}

#[test]
fn an_output_never_replaces_an_input() {
    let folder = Folder::with("t.toml", "ink = 'navy'");
    for output in ["t.toml", "./t.toml", "new/../t.toml"] {
        assert_refused(
            &folder,
            &format!("reach --theme t.toml --format svg -o {output}"),
            "replace the theme `t.toml`",
        );
    }
    let figure =
        |output: &str| format!("output = '.'\n[[figure]]\nkind = 'reach'\nformat = 'svg'\noutput = '{output}'\n");
    folder.write("figures.toml", figure("figures.toml"));
    assert_refused(&folder, "build", "replace the manifest `figures.toml`");
    // The theme belongs to a later entry, which is not even built.
    folder.write("figures.toml", figure("t.toml") + "[[figure]]\nkind = 'map'\ntheme = 't.toml'");
    assert_refused(&folder, "build --only t", "replace the theme `t.toml`");
}

/// These options name a file to read. Each comes with content that it accepts.
const INPUTS: [(&str, &[u8]); 5] = [
    ("values", b"x,y,gain\n0,0,1\n"),
    ("shape", b"...\n...\n...\n"),
    ("path-file", b"a1\nb3\n"),
    ("font", include_bytes!("../../fonts/SourceSans3-Bold.ttf")),
    ("bold-font", include_bytes!("../../fonts/SourceSans3-Bold.ttf")),
];

#[test]
fn no_command_writes_over_a_file_that_an_option_names() {
    let mut tried = std::collections::BTreeSet::new();
    for (command, options) in &*COMMANDS {
        let help = Folder::new().ok(&format!("{command} --help")).out;
        let files = options.keys().filter(|key| help.contains(&format!("--{key} <FILE>")) && *key != "output");
        for key in files {
            let (_, content) = INPUTS.iter().find(|(own, _)| own == key).expect(key);
            tried.insert(key);
            let mut clashes = match extensions(command).first() {
                Some(extension) => vec![(format!("1.{extension}"), format!("1.{extension}"))],
                None => vec![("site/index.csv".to_owned(), "site".to_owned())],
            };
            if ["reach", "roam"].contains(&command.as_str()) {
                clashes.push(("1.png".to_owned(), "{frame}.png".to_owned()));
            }
            for (input, output) in clashes {
                let complaint = if output.contains('{') { "could be one file" } else { "replace" };
                let part = if command == "compose" { "leaps" } else { "" };
                let line = format!("{command} {part} --{key} {input} -o {output}");
                assert_refused(&Folder::with(&input, content), &line, complaint);
            }
        }
    }
    assert_eq!(tried.len(), INPUTS.len());
}

#[test]
fn a_manifest_never_writes_over_what_another_entry_reads() {
    for (key, content) in INPUTS {
        let folder = Folder::with("in.json", content);
        let reader = if key == "values" { "map" } else { "roam" };
        let writer =
            format!("output = '.'\n[[figure]]\nkind = 'reach'\noutput = 'in.json'\n[[figure]]\nkind = '{reader}'");
        folder.write("figures.toml", format!("{writer}\n{key} = 'in.json'"));
        assert_refused(&folder, "build --only in", "would replace");
        if key.ends_with("font") {
            folder.write("t.toml", format!("{key} = 'in.json'"));
            folder.write("figures.toml", format!("{writer}\ntheme = 't.toml'"));
            assert_refused(&folder, "build --only in", "would replace");
        }
    }
}

#[test]
fn two_outputs_are_never_one_file() {
    let folder = Folder::new();
    assert_refused(&folder, "reach knight camel -o {knight}/../x.json", "are one file");
    let absolute = shlex::try_quote(folder.path("x.json").to_str().unwrap()).unwrap().into_owned();
    assert_refused(&folder, &format!("reach -o x.json -o {absolute}"), "are one file");
    for name in ["index.csv", "2-1_11x11_bounded_0-0/reach.png", "2-1_11x11_bounded_0-0/.leapers-card"] {
        let format = if name.ends_with("card") { "format = 'json'" } else { "" };
        let manifest = format!("[[gallery]]\n[[figure]]\nkind = 'map'\n{format}\noutput = 'gallery/{name}'");
        assert_refused(&Folder::with("figures.toml", manifest), "build", "two outputs");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn names_that_differ_in_case_get_a_warning() {
    let folder = Folder::new();
    assert!(folder.ok("reach -o a.json -o A.json").err.contains("`a.json` and `A.json` differ only in letter case"));
    assert_eq!(folder.names(""), ["A.json", "a.json"]);
}

#[cfg(unix)]
#[test]
fn links_are_followed_even_before_their_targets_exist() {
    let folder = Folder::with("t.toml", "");
    let links = "ln -s real/t.png link.png; ln -s real there; ln -s t.toml theme.svg; ln -s loop.png loop.png";
    assert_eq!(folder.shell(links).status, Some(0));
    for (outputs, complaint) in [
        ("-o link.png -o real/t.png", "are one file"),
        ("-o there/t.png -o real/t.png", "are one file"),
        ("--theme t.toml -o theme.svg", "would replace the theme"),
        ("-o loop.png", "lead in a circle"),
    ] {
        folder.refuses(&format!("reach {outputs}"), complaint);
    }
    folder.ok("reach -o link.png");
    assert!(folder.path("link.png").is_symlink());
    assert!(folder.read("real/t.png").starts_with(b"\x89PNG"));
}

#[test]
fn prune_leaves_a_copy_of_a_card() {
    let folder = Folder::new();
    folder.ok("gallery 2,1 -o g");
    let card = folder.tree("g/2-1_11x11_bounded_0-0");
    for copy in ["favourite", "3-1_11x11_bounded_0-0"] {
        card.iter().for_each(|(name, content)| folder.write(&format!("g/{copy}/{name}"), content));
    }
    folder.ok("gallery 4,1 -o g --prune");
    assert!(!folder.path("g/2-1_11x11_bounded_0-0").exists());
    assert!(folder.tree("g/favourite") == card);
    assert!(folder.tree("g/3-1_11x11_bounded_0-0") == card);
}

#[test]
fn a_card_of_the_first_release_is_pruned_and_its_copy_is_not() {
    let (folder, card) = (Folder::new(), "3-1_4x4_bounded_0-0");
    for name in [".leapers-card", "reach.csv"] {
        let content = std::fs::read(project("tests/released/1-card").join(card).join(name)).unwrap();
        folder.write(&format!("g/{card}/{name}"), &content);
        folder.write(&format!("g/favourite/{name}"), &content);
    }
    assert!(folder.ok("gallery -o g --prune").err.contains("1 pruned"));
    assert!(!folder.path("g").join(card).exists());
    assert_eq!(folder.names("g/favourite"), [".leapers-card", "reach.csv"]);
}

#[test]
fn prune_leaves_a_figure_that_took_a_cards_place() {
    let folder = Folder::with("figures.toml", "[[gallery]]\nboard = 8\nfigures = 'reach.csv,reach.json'");
    folder.ok("build");
    let figure = "[[figure]]\nkind = 'reach'\noutput = 'gallery/2-1_8x8_bounded_0-0/reach.json'";
    folder.write("figures.toml", format!("[[gallery]]\nboard = 8\nfigures = 'reach.csv'\nprune = true\n{figure}"));
    folder.ok("build");
    folder.ok("build --check");
}

#[cfg(target_os = "linux")]
#[test]
fn standard_output_is_written_as_a_stream_under_any_name() {
    let report = Folder::new().ok("reach --format text").out;
    for name in ["-", "/dev/stdout", "/dev/fd/1", "/proc/self/fd/1", "link"] {
        let folder = Folder::with("log", "before\n");
        folder.shell(&format!("ln -s /dev/stdout link; (leapers reach --format text -o {name}; echo after) >> log"));
        assert_eq!(folder.text("log"), format!("before\n{report}after\n"), "{name}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_file_behind_another_stream_is_not_replaced() {
    for output in ["/dev/stderr 2>> log", "/dev/fd/3 3>> log"] {
        let folder = Folder::with("log", "before\n");
        assert_eq!(folder.shell(&format!("leapers reach --format text -o {output}")).status, Some(2), "{output}");
        assert!(folder.text("log").starts_with("before\n"), "{output}");
    }
}

const CARD: &str = "site/2-1_11x11_bounded_0-0";

#[test]
fn a_gallery_never_replaces_a_file_that_it_did_not_write() {
    for (name, figures) in [("reach.md", "reach,reach.md"), ("wall-leaps.png", "reach,leaps")] {
        let (folder, path) = (Folder::new(), format!("{CARD}/{name}"));
        folder.ok("gallery 2,1 -o site");
        folder.write(&path, "my notes");
        // The first run must not record the file as its own either.
        for _ in 0..2 {
            let ran = folder.run(&format!("gallery 2,1 -o site --figures {figures}"));
            assert_eq!(ran.status, Some(1));
            assert!(ran.err.contains(name), "{}", ran.err);
            assert_eq!(folder.text(&path), "my notes");
        }
    }
}

#[test]
fn prune_leaves_a_file_that_the_run_reads() {
    let tile = format!("{CARD}/wall-reach.png");
    let manifest = format!(
        "output = '.'\n[[figure]]\nkind = 'map'\nshape = '{tile}'\n[[gallery]]\nknights = 'camel'\noutput = 'site'\nprune = true"
    );
    for line in [&format!("gallery camel --shape {tile} -o site --prune"), "build"] {
        let folder = Folder::with("figures.toml", &manifest);
        folder.ok("gallery 2,1 -o site");
        folder.ok(line);
        assert_eq!(folder.names(CARD), ["wall-reach.png"], "{line}");
    }
}

#[test]
fn a_failed_rerun_takes_no_card_off_the_site() {
    let folder = Folder::new();
    folder.ok("gallery 2,1 3,1 -o site");
    let indexes = || ["html", "json", "csv"].map(|extension| folder.text(&format!("site/index.{extension}")));
    let before = indexes();
    folder.write(&format!("{CARD}/reach.svg/in the way"), "");
    folder.write("site/4-1_11x11_bounded_0-0", "in the way");
    for knights in ["2,1", "2,1 3,1", "4,1"] {
        assert_eq!(folder.run(&format!("gallery {knights} --figures reach.svg -o site --prune")).status, Some(1));
        assert_eq!(indexes(), before, "{knights}");
    }
    assert!(folder.path("site/3-1_11x11_bounded_0-0/reach.png").exists());
}

#[test]
fn a_failed_card_stops_the_indexes_only_if_they_list_it() {
    let folder = Folder::new();
    let failing = "3-1_11x11_bounded_0-0";
    folder.ok(&format!("gallery 2,1 --alt {failing} -o site"));
    folder.write(&format!("site/{failing}"), "in the way");
    assert_eq!(folder.run("gallery 2,1 3,1 3,2 -o site").status, Some(1));
    assert!(folder.text("site/index.csv").contains("3-2_"));
}

#[test]
fn a_failed_card_stops_the_indexes_if_the_old_one_is_unreadable() {
    let folder = Folder::new();
    folder.ok("gallery 2,1 3,1 -o site");
    let page = folder.text("site/index.html");
    folder.write("site/index.json", "{");
    folder.write(&format!("{CARD}/reach.svg/in the way"), "");
    assert_eq!(folder.run("gallery 2,1 3,1 --figures reach.svg -o site").status, Some(1));
    assert_eq!(folder.text("site/index.html"), page);
}

#[cfg(unix)]
#[test]
fn a_gallery_takes_its_own_folder_after_a_full_disk() {
    let folder = Folder::new();
    assert_eq!(folder.shell("trap '' XFSZ; ulimit -f 8; leapers gallery 2,1 -o site").status, Some(1));
    folder.ok("gallery 2,1 -o site");
    // A failure may leave only the smaller indexes.
    for name in ["index.json", "index.csv"] {
        folder.write(&format!("partial/{name}"), folder.read(&format!("site/{name}")));
    }
    folder.ok("gallery 2,1 -o partial");
    assert!(folder.tree("partial") == folder.tree("site"));
}
