//! Seeded random input: parsers round-trip and never panic, and any command line ends in 0 or 2.

use std::cell::RefCell;
use std::collections::BTreeMap;

use leapers::{Format, Knight, Square};
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::TestRunner;

use crate::support::{Folder, frames, picture, seeded};

const CASES: &[&str] = &[
    "2,1",
    "camel",
    "9,9",
    "1,0",
    "king",
    "0..2,1..2",
    "1e7,3",
    "4,2@9x3",
    "--board 1",
    "--board 2x7",
    "--board 3..4",
    "--board 13",
    "--topology modular",
    "--topology cylinder",
    "--topology plane",
    "--block b1",
    "--block 0,1:1,2",
    "--shape ring.txt",
    "--from center",
    "--from 0,1",
];
const STYLE: &[&str] = &[
    "--theme dark",
    "--background none",
    "--background teal",
    "--palette magma",
    "--palette red,red",
    "--scale 2",
    "--title ''",
    "--width 320",
    "--height 200",
    "--font-size 30pt",
    "--hide legend,axes,notes",
    "--coords centered",
    "--note '<&>'",
    "--title '<&\\\"'",
];
const PANELS: &[&str] =
    &["--cell 1", "--cell 5", "--cell 70", "--labels on", "--labels off", "--columns 1", "--columns 99", "--bare"];
const BOARDS: &[&str] = &["--origin top", "--table", "--flip", "--mark a1:here", "--arrow a1:center"];
const TIMING: &[&str] = &["--delay 20", "--delay 655350", "--hold 20", "--once"];
const WRONG: &[&str] = &[
    "0,0",
    "--steps -1",
    "--cell 4294967296",
    "--seed 1e30",
    "--from 9223372036854775807,0",
    "--board 0x3",
    "--nonsense",
    "--log",
    "@",
    "--scale 1e6",
];

type Command = (&'static str, &'static str, &'static [&'static [&'static str]]);

#[rustfmt::skip]
const COMMANDS: &[Command] = &[
    ("reach", "png webp svg gif json csv txt md tex", &[CASES, STYLE, PANELS, BOARDS, TIMING, &["--to center", "--to a1", "--cycle 1", "--cycle 18446744073709551615"]]),
    ("roam --steps 9", "gif png svg json csv", &[CASES, STYLE, PANELS, BOARDS, TIMING, &["--fall", "--path 0,0", "--path a1-b3-a1", "--seed 0", "--tween 1", "--color-by parity", "--color-by congruence"]]),
    ("survival", "png svg json csv txt md tex", &[CASES, STYLE, &["--steps 0", "--steps 700", "--at 0,30", "--digits 1", "--log", "--exact", "--formula", "--simulate 1", "--simulate 999"]]),
    ("classes", "dot png svg json txt csv graphml", &[CASES, STYLE, PANELS, BOARDS, &["--outside sink", "--outside rim", "--outside landings", "--orbits", "--condense", "--probabilities", "--layout layered", "--layout free"]]),
    ("map", "png svg gif json csv txt md tex", &[CASES, STYLE, PANELS, BOARDS, &["--exact", "--steps 0", "--digits 1", "--digits 17"], &["--show occupancy", "--show occupancy --legal", "--show survival", "--show exits", "--show hitting", "--show visits"], &["--show lifetime", "--show return", "--show stationary", "--show orbits", "--show congruence", "--show obstacles", "--show classes"]]),
    ("matrix", "txt md csv tex json", &[CASES, &["--part Q", "--part r", "--part F", "--part B", "--power 0", "--power 3", "--outside none", "--outside landings", "--orbits", "--exact"]]),
    ("explain", "txt json", &[CASES]),
    ("tour", "png svg gif json csv txt md", &[CASES, STYLE, PANELS, BOARDS, TIMING, &["--closed", "--reachable", "--seed 0", "--effort 2"]]),
    ("atlas", "png svg json csv", &[CASES, STYLE, PANELS, &["--show classes", "--show depth", "--show obstacles", "--show tours"]]),
    ("clock", "gif png svg json", &[&["1", "2", "24", "--stride 0", "--stride 18446744073709551615", "--start 18446744073709551615"], STYLE, PANELS, TIMING]),
    ("trapped --max-steps 2", "png gif svg json csv", &[&["2,1", "camel", "9,9", "1,0", "king", "0..2,1..2", "1000,3"], STYLE, PANELS, BOARDS, TIMING]),
    ("armies --window 3", "png gif svg json csv", &[&["2,1", "camel", "9,9", "1,0", "king", "0..2,1..2", "1000,3"], STYLE, PANELS, BOARDS, TIMING]),
    ("gallery 2,1", "site", &[CASES, STYLE, &["--figures roam.png,survival.svg", "--figures classes.dot,map-exits", "--shard 2/2", "--prune", "--bare"]]),
];

fn assert_decodes(name: &str, content: &[u8]) {
    let text = || std::str::from_utf8(content).unwrap();
    match name.rsplit('.').next().unwrap() {
        "png" | "webp" => assert!(picture(content).width() > 0),
        "gif" => assert!(frames(content).iter().all(|(_, delay)| *delay >= 20)),
        "svg" | "graphml" => assert!(roxmltree::Document::parse(text()).is_ok() && !text().contains("NaN")),
        "json" => assert!(serde_json::from_slice::<serde_json::Value>(content).is_ok()),
        "csv" => assert!(csv::Reader::from_reader(content).records().all(|record| record.is_ok())),
        _ => assert!(text().ends_with('\n') && !text().contains("NaN")),
    }
}

#[test]
fn a_command_line_ends_in_0_or_2_and_most_in_0() {
    let picks = prop::collection::vec(any::<(Index, Index)>(), 0..7);
    let lines = (any::<Index>(), any::<Index>(), picks, prop::option::weighted(0.1, any::<Index>()));
    let drawn = RefCell::new(BTreeMap::<&str, u32>::new());
    let check = |(command, extension, picks, wrong): (Index, Index, Vec<(Index, Index)>, Option<Index>)| {
        let (name, extensions, groups) = command.get(COMMANDS);
        let mut options: Vec<&str> =
            picks.iter().map(|(group, option)| *option.get(groups[group.index(groups.len())])).collect();
        options.sort_unstable();
        options.dedup_by_key(|option| option.split(' ').next());
        options.extend(wrong.map(|wrong| *wrong.get(WRONG)));
        let extensions = Vec::from_iter(extensions.split(' '));
        let line = format!("{name} {} -o out.{}", options.join(" "), extension.get(&extensions));
        let folder = Folder::with("ring.txt", "#....\n.....\n..#..\n....\n");
        let (ran, mut files) = (folder.run(&line), folder.tree(""));
        files.remove("ring.txt");
        if ran.status == Some(0) {
            prop_assert!(!files.is_empty() || line.contains("--shard"), "{line}");
            *drawn.borrow_mut().entry(name).or_default() += 1;
        } else if name.starts_with("gallery") && !files.is_empty() && ran.err.contains("cannot fit") {
            // Only drawing a card shows that it cannot fit, and the other cards go on.
            prop_assert_eq!(ran.status, Some(1));
        } else {
            prop_assert!(ran.status == Some(2) && files.is_empty() && ran.err.contains("error"), "{line}: {}", ran.err);
        }
        files.iter().for_each(|(name, content)| assert_decodes(name, content));
        Ok(())
    };
    TestRunner::new(seeded(600)).run(&lines, check).unwrap();
    let drawn = drawn.into_inner();
    assert!(drawn.len() == COMMANDS.len() && drawn.values().all(|&count| count >= 15), "{drawn:?}");
    assert!(drawn.values().sum::<u32>() > 360, "{drawn:?}");
}

#[test]
fn every_text_option_may_be_empty_or_blank() {
    for (name, extensions, groups) in COMMANDS {
        let has_title = groups.iter().any(|group| group.contains(&"--title ''"));
        let outputs: String = extensions.split(' ').map(|extension| format!(" -o out.{extension}")).collect();
        let subject = if *name == "map" { "--show occupancy --steps 2" } else { "" };
        for blank in ["", " ", "\t\u{a0}", "\u{200b}"].into_iter().filter(|_| has_title) {
            let folder = Folder::new();
            folder.ok(&format!("{name} {subject} --title '{blank}' {outputs}"));
            folder.tree("").iter().for_each(|(name, content)| assert_decodes(name, content));
        }
    }
    let others = "board topology block shape from to theme background palette output format cell labels origin";
    for option in others.split(' ') {
        for blank in ["", " "] {
            let ran = Folder::new().run(&format!("reach --{option} '{blank}'"));
            assert!(ran.status == Some(2) && ran.err.contains(option) && ran.err.contains("hint"), "{}", ran.err);
        }
    }
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn values_round_trip(parts in prop::collection::vec((1..=100_000_000u32, 0..=9u32), 1..5), x: i64, y: i64) {
        let typed: Vec<String> = parts.iter().map(|(a, b)| format!("( {b} , {a} )")).collect();
        let knight: Knight = typed.join(" + ").parse().unwrap();
        prop_assert!(parts.iter().all(|&(a, b)| knight.parts().contains(&(a.max(b), a.min(b)))));
        prop_assert_eq!(knight.to_string().parse(), Ok(knight));
        prop_assert_eq!(Square::new(x, y).to_string().parse(), Ok(Square::new(x, y)));
    }

    #[test]
    fn any_text_is_a_value_or_an_error_with_a_hint(text in "([0-9]{1,2}|[0-9]{10,21}|[-,.:+@x×e_() /#]|\\.\\.|camel|\\PC){0,7}", key in prop::sample::select(&["", "--board=", "--from=", "--block=", "--cell=", "--palette=", "--background=", "--theme="][..])) {
        // The last option is always refused, so that a valid value costs no work.
        let error = leapers::render(["reach", &format!("{key}{text}"), "--to=-1,-1"], Format::Json).unwrap_err();
        prop_assert!(error.hint().is_some() && !error.message().contains(char::is_control));
    }
}
