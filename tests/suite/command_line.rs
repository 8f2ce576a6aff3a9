//! Typed values, outputs, streams and help.

mod guesses;

use std::io::Read;
use std::process::Stdio;

use leapers::Format;

use crate::support::{Folder, Ran, bytes, text};

#[test]
fn values_as_people_type_them_give_the_clean_result() {
    let forms = [
        ("reach 3,1", ["reach '(3, 1)'", "reach 1,3", "reach ' Camel '", "reach 3,1+CAMEL@8"]),
        ("reach gnu", ["reach 3,1+2,1", "reach '(1,2) + camel'", "reach GNU", "reach gnu gnu"]),
        ("reach --board 8", ["reach --board 8X8", "reach --board 8×8", "reach --board '8 x 8'", "reach --board 8..8"]),
        (
            "reach --from d4",
            [
                "reach --from D4",
                "reach --from centre",
                "reach --from '(3, 3)' --coords Chess",
                "reach --from ' Center'",
            ],
        ),
        (
            "roam --steps 1000",
            ["roam --steps 1e3", "roam --steps 1_000", "roam --steps ' 1000 '", "roam --steps 1E3 --colour-by TIME"],
        ),
        (
            "reach --topology modular",
            [
                "reach --topology torus",
                "reach --topology Modular",
                "reach --topology ' TORUS'",
                "reach --topology=modular --theme LIGHT",
            ],
        ),
    ];
    for (clean, typed) in forms {
        typed.iter().for_each(|line| assert!(bytes(line, Format::Png) == bytes(clean, Format::Png), "{line}"));
    }
}

#[test]
fn outputs_are_named_by_case_and_typed_by_extension() {
    let folder = Folder::new();
    assert_eq!(folder.ok("reach camel").out.replace('\\', "/"), "output/reach_3-1_8x8_bounded_0-0.png\n");
    assert_eq!(
        folder
            .ok("classes gnu 2,1 --board 5x4 --from b1 -o a/b/{knight}_{board}_{topology}_{from}.GV -o a/All.Json")
            .out,
        ""
    );
    assert_eq!(folder.names("a"), ["All.Json", "b/2-1+3-1_5x4_bounded_1-0.GV", "b/2-1_5x4_bounded_1-0.GV"]);
    for (line, start) in
        [("classes", "digraph"), ("explain", "The (2,1)-knight"), ("matrix", "P for"), ("roam --format csv", "knight,")]
    {
        assert!(folder.ok(line).out.starts_with(start), "{line}");
    }
    assert!(folder.command("reach --format png").output().unwrap().stdout == bytes("reach", Format::Png));
}

#[test]
fn format_wins_over_an_extension_that_is_not_ours() {
    let folder = Folder::new();
    folder.ok("reach --format svg -o a.out -o a.xml -o plain -o a.mp4");
    let files = folder.tree("");
    assert_eq!(files.len(), 4);
    assert!(files.values().all(|file| *file == bytes("reach", Format::Svg)));
}

#[test]
fn a_file_that_would_not_change_is_left_alone() {
    let folder = Folder::new();
    let line = "reach -o a.png -o a.gif -o a.svg -o a.json -o a.webp";
    let times = || {
        ["png", "gif", "svg", "json", "webp"]
            .map(|end| folder.path(&format!("a.{end}")).metadata().unwrap().modified().unwrap())
    };
    folder.ok(line);
    let before = times();
    folder.ok(line);
    assert_eq!(times(), before);
}

#[test]
fn text_is_plain_in_a_pipe() {
    assert_eq!(
        text("reach --board 3", Format::Text).lines().skip(2).collect::<Vec<_>>(),
        [" 2 |  2  1  4", " 1 |  3  .  1", " 0 |  0  3  2", " x =  0  1  2"]
    );
}

#[cfg(target_os = "linux")]
#[test]
fn a_terminal_gets_colour_unless_it_declines_and_never_binary() {
    if !crate::support::has("script") {
        return;
    }
    let on_terminal = |line: &str| Folder::new().shell(&format!("script -qec '{line}' /dev/null </dev/null"));
    assert!(on_terminal("NO_COLOR= leapers reach --format text").out.contains("\x1b[48;2;"));
    assert!(!on_terminal("NO_COLOR=1 leapers reach --format text").out.contains('\x1b'));
    assert_eq!(on_terminal("leapers reach --format png").status, Some(2));
}

#[test]
fn a_closed_pipe_ends_quietly() {
    for line in [
        "classes --board 70",
        "reach --board 300 --format csv",
        "reach --board 400 --format json",
        "roam --format gif",
        "map --show lifetime --board 60 --cell 40 --format png",
        "reach --board 40 --cell 60 --format webp",
        "reach --board 300 --format svg",
        "reach --board 300 --format text",
    ] {
        let folder = Folder::new();
        let mut child = folder.command(line).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        child.stdout.take().unwrap().read_exact(&mut [0; 10]).unwrap();
        let output = child.wait_with_output().unwrap();
        assert!(output.status.success(), "{line}: {output:?}");
        assert!(output.stderr.is_empty(), "{line}: {output:?}");
    }
}

#[test]
fn a_title_opens_the_text_of_every_board_and_curve() {
    for command in ["reach", "tour", "map", "survival"] {
        let ran = Folder::new().ok(&format!("{command} --board 5 --title Mine --format text"));
        assert!(ran.out.starts_with("Mine\n"), "{command}: {}{}", ran.out, ran.err);
        assert_eq!(ran.err, "", "{command}: {}{}", ran.out, ran.err);
    }
}

#[test]
fn a_title_stays_text_in_tex() {
    assert!(
        text(r"survival --title '\input{x} 50% $_#&~^'", Format::Tex)
            .starts_with(r"\textbf{\textbackslash{}input\{x\} 50\% \$\_\#\&\textasciitilde{}\textasciicircum{}}")
    );
}

/// Returns the help that a terminal of this width shows.
fn help(line: &str, columns: usize) -> String {
    let ran: Ran = Folder::new().command(line).env("COLUMNS", columns.to_string()).output().unwrap().into();
    assert_eq!(ran.status, Some(0), "{line}: {}", ran.out);
    assert!(ran.out.lines().all(|row| row.chars().count() <= columns), "{line}: {}", ran.out);
    ran.out
}

fn commands_in(overview: &str) -> Vec<&str> {
    let listed = overview.lines().skip_while(|line| *line != "Commands:").skip(1).take_while(|line| !line.is_empty());
    listed.filter_map(|line| line.split_whitespace().next()).filter(|name| *name != "help").collect()
}

/// Returns each option's long flag, with the rest of its first line.
fn options_in(help: &str) -> Vec<(&str, &str)> {
    let rows = help.lines().filter(|line| line.starts_with("  -") || line.starts_with("      --"));
    rows.map(|row| row[6..].split_once(' ').unwrap_or((&row[6..], ""))).collect()
}

#[test]
fn brief_help_fits_one_screen_and_points_to_the_rest() {
    let overview = help("-h", 80);
    assert!(overview.lines().count() <= 24, "{overview}");
    assert!(overview.contains("`leapers --help`"), "{overview}");
    assert_eq!(Folder::new().run("").err, overview);
    for command in commands_in(&help("--help", 100)) {
        let brief = help(&format!("{command} -h"), 80);
        assert!(brief.lines().count() <= 24, "{brief}");
        assert!(brief.contains("--help"), "{brief}");
        assert!(brief.contains(&format!("Examples:\n  leapers {command}")), "{brief}");
    }
    let brief = help("reach camel --board 5 -h", 80);
    let flags: Vec<&str> = options_in(&brief).into_iter().map(|(flag, _)| flag).collect();
    assert_eq!(
        flags.join(" "),
        "--board --topology --from --to --together --output --format --theme --width --title --help"
    );
    assert!(!help("gallery -h", 80).contains("--steps"));
}

#[test]
fn full_help_has_every_option_in_groups_with_its_text_beside_it() {
    for command in commands_in(&help("--help", 100)) {
        let full = help(&format!("{command} --help"), 80);
        assert!(
            options_in(&full).iter().all(|(_, rest)| rest.trim_end().contains("  ") || rest.starts_with(' ')),
            "{full}"
        );
        for (flag, _) in options_in(&help(&format!("{command} -h"), 80)) {
            assert!(options_in(&full).iter().any(|(own, _)| *own == flag), "{command} {flag}");
        }
        assert!(help(&format!("{command} --help"), 100).lines().count() <= 110, "{command}");
    }
    let reach = help("reach --help", 100);
    assert_eq!(reach, help("help reach", 100));
    assert_eq!(
        reach
            .lines()
            .filter_map(|line| line.strip_suffix(':'))
            .filter(|line| !line.starts_with(' '))
            .collect::<Vec<_>>()
            .join("|"),
        "Options|Knights and boards|What to show|Output|Colours|The page|Your own words|Squares|Animation|Examples"
    );
    assert!(["--cycle", "--dry-run", "--bold-font", "{frame}"].iter().all(|word| reach.contains(word)));
    // Nothing is offered that would be refused or ignored.
    assert!(!help("survival --help", 100).contains("{frame}"));
    assert!(!help("armies --help", 100).contains("--table"));
}

#[test]
fn every_help_ends_with_examples_that_run() {
    let folder = Folder::new();
    folder.ok("init");
    folder.ok("build");
    let overview = help("--help", 100);
    assert_eq!(commands_in(&overview).len(), 21);
    for command in commands_in(&overview) {
        assert!(folder.ok(&format!("man {command}")).out.contains(".TH"));
        for example in help(&format!("{command} --help"), 100).split_once("Examples:\n").unwrap().1.lines() {
            let own = if command == "init" { &Folder::new() } else { &folder };
            assert!(!own.ok(example.strip_prefix("  leapers ").unwrap()).err.contains("warning"), "{example}");
        }
    }
    assert!(
        ["bash", "zsh", "fish", "PowerShell"]
            .iter()
            .all(|shell| folder.ok(&format!("completions {shell}")).out.contains("topology"))
    );
}

#[test]
fn a_dry_run_writes_nothing_and_tells_what_a_request_will_cost() {
    let folder = Folder::new();
    let seconds = |line: &str| -> f64 {
        let said = folder.ok(&format!("{line} --dry-run")).out;
        said.split(' ').nth(1).unwrap().replace(',', "").parse().unwrap()
    };
    let simulated = |trials: &str| seconds(&format!("survival --simulate {trials} -o out/a.csv"));
    assert!((9.0..11.0).contains(&(simulated("1e10") / simulated("1e9"))));
    // A cramped knight's graph is long and thin, so its solve takes more iterations.
    let hitting = |knight: &str| seconds(&format!("map {knight} --show hitting --board 300 -o out/a.png"));
    assert!(hitting("150,149") > 3.0 * hitting("2,1"));
    assert!(seconds("gallery 1..9,1..9 -o out") > 0.0);
    folder.write("figures.toml", "output = \"out\"\n[[figure]]\nkind = \"reach\"\n");
    assert!(seconds("build") > 0.0);
    assert!(!folder.path("out").exists());
    assert_eq!(folder.run("reach --board 99999 --dry-run").status, Some(2));
}

#[test]
fn a_gallery_passes_animate_and_frame_on_to_a_map() {
    for motion in ["--animate", "--frame 1"] {
        let folder = Folder::new();
        let options = format!("--board 4 --steps 2 {motion}");
        folder.ok(&format!("gallery {options} --figures map-occupancy.svg -o site"));
        let alone = bytes(&format!("map --show occupancy {options}"), Format::Svg);
        assert!(folder.read("site/2-1_4x4_bounded_0-0/map-occupancy.svg") == alone, "{motion}");
    }
}
