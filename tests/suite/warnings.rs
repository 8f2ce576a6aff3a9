//! What is left out, has no effect or will be huge is warned of, and nothing else is.

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use leapers::Format;

use crate::support::{Folder, case, frames, picture, text};

#[test]
fn what_is_left_out_or_cannot_be_read_is_warned_of() {
    let warnings = [
        ("reach --background navy -o a.png", "try `--theme dark`"),
        ("reach --delay 125 -o a.gif", "is rounded"),
        ("reach --title 騎士 -o a.png", "the font has no `騎士`"),
        ("reach --title 騎士 --note 騎 -o a.png", "the font has no `騎士`"),
        ("classes --board 100 -o a.dot", "Graphviz will be slow"),
        ("classes --board 20 --layout layered --probabilities -o a.dot", "Graphviz will be slow"),
        ("matrix --board 16 -o a.tex", "pages; fold the board"),
        ("survival --board 101 --steps 2 --exact -o a.json", "exact expected steps are left out"),
        ("map --show visits --cell 12 --labels on -o a.png", "too small to read"),
        ("map --show occupancy --cell 12 --labels on -o a.gif", "too small to read"),
        ("classes --cell 16 --labels on -o a.svg", "too small to read"),
        ("clock --cell 9 --labels on -o a.png", "too small to read"),
        ("survival --steps 5000 --log --simulate 1000 -o a.png", "no simulated walk lasts past step"),
    ];
    for (line, warning) in warnings {
        assert!(Folder::new().ok(line).err.contains(warning), "{line}");
    }
    assert_eq!(Folder::new().ok("reach --title 騎士 --hide title -o a.png").err, "");
    assert_eq!(Folder::new().ok("map --show visits --cell 40 --labels on -o a.png").err, "");
    assert!(case("survival --board 101 --steps 100 --exact").get("expected_steps_exact").is_none());
}

#[test]
fn a_long_log_plot_keeps_its_simulated_points() {
    let line = "survival --log --simulate 1000";
    let survived = case(line)["simulated"].as_array().unwrap().iter().filter(|&share| *share != 0.0).count();
    // Each point is a disc of the page's colour under its error bar.
    let svg = text(&format!("{line} --steps 5000 --background '#fefdfc'"), Format::Svg);
    let page_and_key = 2;
    assert!(survived > 8);
    assert!(svg.matches("fill=\"#fefdfc\"").count() - page_and_key >= survived);
}

#[test]
fn a_huge_file_is_warned_of_before_it_is_written() {
    for (line, gigabytes) in [("reach --board 16384 --format csv", 12.0), ("classes --board 2000", 1.78)] {
        let mut child = Folder::new().command(line).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        // Without a reader the run ends at its first write.
        drop(child.stdout.take());
        let mut lines = BufReader::new(child.stderr.take().unwrap()).lines().map(Result::unwrap);
        let warning = lines.find(|line| line.contains(" GB"));
        child.kill().unwrap();
        child.wait().unwrap();
        let warned: f64 = warning.unwrap().split(' ').find_map(|word| word.parse().ok()).unwrap();
        assert!((warned / gigabytes - 1.0).abs() < 0.5, "{line}: {warned}");
    }
}

/// Returns what a reader sees of a file, which leaves out its recipe.
fn shown(folder: &Folder, name: &str) -> Vec<u8> {
    let content = folder.read(name);
    if name.ends_with(".png") {
        picture(&content).into_raw()
    } else if name.ends_with(".gif") {
        let repeats = format!("{:?}", gif::Decoder::new(&content[..]).unwrap().repeat());
        let frames = frames(&content).into_iter();
        let frames = frames.flat_map(|(frame, delay)| frame.into_raw().into_iter().chain(delay.to_le_bytes()));
        frames.chain(repeats.into_bytes()).collect()
    } else {
        content
    }
}

#[test]
fn an_option_is_warned_of_exactly_when_it_changes_nothing() {
    let style = "--theme dark|--background ivory|--palette magma|--scale 2|--title T";
    let panels = "--cell 31|--labels off|--bare|--origin top";
    let timing = "--delay 200|--hold 300|--once";
    let commands = [
        ("reach --board 4", "png gif json csv txt dot graphml", format!("{style}|{panels}|{timing}|--to c2|--cycle 2")),
        (
            "roam --board 4 --steps 2",
            "png gif json csv",
            format!("{style}|{timing}|--cell 31|--color-by parity|--tween 2"),
        ),
        (
            "survival --steps 3",
            "png json csv txt tex",
            format!("{style}|--log|--exact|--formula|--simulate 9|--seed 4"),
        ),
        (
            "classes --board 4 --outside sink",
            "png dot json txt",
            format!("{style}|{panels}|--probabilities|--condense"),
        ),
        ("classes --board 4 --layout layered", "dot", format!("{style}|{panels}")),
        (
            "map --board 4 --show occupancy --steps 2",
            "png gif json csv txt",
            format!("{style}|{panels}|{timing}|--exact"),
        ),
        ("map --board 4", "png txt", "--steps 3|--from 1,1".to_owned()),
        ("reach --board 4", "dot txt", "--coords 1|--rename a1=home".to_owned()),
        ("classes --board 4", "dot txt json", "--coords 1|--rename a1=home".to_owned()),
        ("reach --board 4 --together", "png", "--cycle 2".to_owned()),
        ("survival --steps 2 --title {expected_steps_exact}", "png", "--exact".to_owned()),
        ("atlas 1..3,1..2", "png json csv", format!("{style}|{panels}|--show depth")),
        ("clock 5", "png gif json", format!("{style}|{timing}|--cell 31|--labels off|--bare")),
        ("trapped --max-steps 1", "png json csv", format!("{style}|--cell 31|--labels off|--bare|--coords 1")),
        ("armies --window 3", "png json csv", format!("{style}|--cell 31|--labels off|--columns 2|--table|--coords 1")),
    ];
    for (command, extensions, options) in commands {
        let folder = Folder::new();
        for name in extensions.split(' ').map(|extension| format!("a.{extension}")) {
            folder.ok(&format!("{command} -o {name}"));
            let plain = shown(&folder, &name);
            for option in options.split('|') {
                let colours_a_terminal = ["--theme", "--palette", "--cycle"].iter().any(|key| option.starts_with(key));
                if command.starts_with("reach") && name == "a.txt" && colours_a_terminal {
                    continue;
                }
                let line = format!("{command} {option} -o {name}");
                let warnings = folder.ok(&line).err.matches("has no effect").count();
                assert_eq!(warnings, usize::from(shown(&folder, &name) == plain), "{line}");
            }
        }
    }
}
