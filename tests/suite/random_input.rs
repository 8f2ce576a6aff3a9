//! Seeded random input: parsers round-trip and never panic, and any command line ends in 0 or 2.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};

use leapers::{Format, Knight, Square};
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::TestRunner;

use crate::offered::{COMMANDS, outputs};
use crate::support::{Folder, seeded};

/// Each group lists options with their values, separated by `|`. A random line picks a group, and then one of the
/// group's options that its command offers.
const GROUPS: [&str; 6] = [
    "--board 1|--board 2x7|--board 3..4|--board 13|--board fit|--block b1|--block 0,1:1,2|--shape ring.txt\
     |--shape ring.txt --wall .|--from center|--from 0,1|--from far-corner|--topology",
    "--to center|--to a1|--cycle 1|--cycle 18446744073709551615|--steps 0|--steps 70|--seed 0|--fall|--path 0,0\
     |--path a1-b3-a1|--path-file walk.txt|--color-by|--closed|--reachable|--effort 2|--at 0,30|--digits 1|--digits 17\
     |--log|--exact|--formula|--simulate 1|--simulate 999|--outside|--orbits|--condense|--probabilities|--layout|--show\
     |--show occupancy --legal|--figures map-occupancy --legal|--part Q|--part r|--part F|--part B\
     |--together|--symmetry|--values gains.csv|--power 0|--power 3|--stride 0|--stride 18446744073709551615\
     |--start 18446744073709551615|--max-steps 1|--max-steps 40|--window 1|--window 9|--figures roam.png,survival.svg\
     |--figures classes.dot,map-exits|--figures leaps.pdf,tour.svg,reach.md|--shard 2/2|--prune",
    "--theme dark|--background none|--background teal|--palette magma|--palette red,red|--scale 2|--cell 1|--cell 5\
     |--cell 70|--labels|--columns 1|--columns 99|--bare|--origin|--table|--flip|--color-scale|--coords",
    "--width 320|--width 320 --width 500|--width 8.4cm|--height 200|--height 9in|--font-size 30pt|--font-size 4\
     |--font-size 400|--font own.ttf|--bold-font own.ttf|--hide legend,axes,notes\
     |--hide title,subtitle,captions,start,grid|--title ''\
     |--title '<&\\\"'|--subtitle '♞ 馬'|--alt ']]>)'|--caption '$x_1'|--note '<&>'|--rename Moves=Züge",
    "--mark a1:here|--mark center|--mark 1,0:'far more words than a square can hold'|--arrow a1:center\
     |--zoom corner:center|--zoom center:center|--jobs 1|--dry-run|--url-prefix '/a b'",
    "--delay 20|--delay 655350|--hold 20|--once|--tween 1|--animate|--frame 0|--frame 1",
];
const KNIGHTS: &str = "2,1|camel|9,9|1,0|king|0..2,1..2";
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
    "--arrow a1:a1",
    "--width 1e9cm",
    "--block 0,0:9223372036854775807,0",
    "--mark=-9223372036854775808,0",
    "--arrow 9223372036854775807,0:a1",
    "--frame 4294967295",
];

/// These options keep a command's work small, unless the line gives the same option itself.
const BRIEF: [(&str, &str); 3] = [("roam", "--steps 9"), ("trapped", "--max-steps 2"), ("armies", "--window 3")];

/// Returns the groups of options that a command offers. An option with a list of allowed values appears once with each.
fn groups(command: &str) -> Vec<Vec<String>> {
    let positional = match command {
        "clock" => "1|2|24".to_owned(),
        "compose" => {
            "survival|'reach 1..2,1 --shape ring.txt'|'roam --path-file walk.txt --frame 1'|'clock 3 5'".to_owned()
        }
        "trapped" | "armies" => format!("{KNIGHTS}|1000,3"),
        _ => format!("{KNIGHTS}|1e7,3|4,2@9x3"),
    };
    let offered = &COMMANDS[command];
    let with_words = |option: &str| {
        let given: Vec<&str> = option.split(' ').collect();
        let is_offered = given.iter().filter_map(|word| word.strip_prefix("--")).all(|key| offered.contains_key(key));
        match offered.get(&given[0][2..]) {
            Some(words) if given.len() == 1 && !words.is_empty() => {
                words.iter().map(|word| format!("{option} {word}")).collect()
            }
            _ => Vec::from_iter(is_offered.then(|| option.to_owned())),
        }
    };
    let mut groups: Vec<Vec<String>> =
        GROUPS.iter().map(|group| group.split('|').flat_map(with_words).collect()).collect();
    groups[0].extend(positional.split('|').map(str::to_owned));
    // The cases and a command's own options matter most, and so count twice.
    groups.extend_from_within(..2);
    groups.retain(|group| !group.is_empty());
    groups
}

/// Builds a command line, and keeps only the first use of each option.
fn line(command: &str, mut options: Vec<&str>) -> String {
    options.extend(BRIEF.iter().filter(|(own, _)| *own == command).map(|(_, option)| option));
    options.extend((command == "gallery").then_some("2,1"));
    options.extend((command == "compose").then_some("leaps"));
    let mut seen = BTreeSet::new();
    options.retain(|option| seen.insert(option.split(' ').next()));
    format!("{command} {}", options.join(" "))
}

fn inputs() -> Folder {
    let folder = Folder::with("ring.txt", "#....\n.....\n..#..\n....\n");
    folder.write("gains.csv", "x,y,gain\n0,0,-1\n1,0,2.5\n");
    folder.write("walk.txt", "a1\nb3\nc1\n");
    folder.write("own.ttf", include_bytes!("../../fonts/SourceSans3-Bold.ttf"));
    folder
}

#[test]
fn every_option_is_among_the_random_ones() {
    for (command, options) in &*COMMANDS {
        let tried = groups(command).concat().join(" ");
        for key in options.keys().filter(|key| !["output", "format"].contains(&key.as_str())) {
            assert!(tried.split(' ').any(|word| word.strip_prefix("--") == Some(key)), "{command} --{key}");
        }
    }
}

fn assert_decodes(name: &str, content: &[u8]) {
    let text = || std::str::from_utf8(content).unwrap();
    match name.rsplit('.').next().unwrap() {
        "png" | "webp" => _ = image::load_from_memory(content).expect(name),
        "gif" => {
            let mut options = gif::DecodeOptions::new();
            options.check_frame_consistency(true);
            assert!(options.read_info(content).unwrap().into_iter().all(|frame| frame.unwrap().delay >= 2));
        }
        "svg" | "graphml" => {
            roxmltree::Document::parse(text()).unwrap();
            assert!(!text().contains("NaN"), "{name}");
        }
        "pdf" => {
            assert!(content.starts_with(b"%PDF-"), "{name}");
            assert!(content.trim_ascii_end().ends_with(b"%%EOF"), "{name}");
        }
        "json" => assert!(serde_json::from_slice::<serde_json::Value>(content).is_ok()),
        "csv" => assert!(csv::Reader::from_reader(content).records().all(|record| record.is_ok())),
        _ => {
            assert!(text().ends_with('\n'), "{name}");
            assert!(!text().contains("NaN"), "{name}");
        }
    }
}

#[test]
fn a_command_line_ends_in_0_or_2_and_most_in_0() {
    let picks = prop::collection::vec(any::<(Index, Index)>(), 0..7);
    let lines = (any::<Index>(), any::<Index>(), picks, prop::option::weighted(0.1, any::<Index>()));
    let drawn = RefCell::new(BTreeMap::<&str, u32>::new());
    let commands: Vec<_> = COMMANDS.keys().map(|name| (name.as_str(), outputs(name), groups(name))).collect();
    let check = |(command, output, picks, wrong): (Index, Index, Vec<(Index, Index)>, Option<Index>)| {
        let (name, outputs, groups) = command.get(&commands);
        let mut options = vec![output.get(outputs).as_str()];
        options.extend(picks.iter().map(|(group, option)| option.get(&groups[group.index(groups.len())]).as_str()));
        options.extend(wrong.map(|wrong| *wrong.get(WRONG)));
        let line = line(name, options);
        let folder = inputs();
        let given = folder.names("");
        let (ran, mut files) = (folder.run(&line), folder.tree(""));
        files.retain(|name, _| !given.contains(name));
        prop_assert!(!ran.err.contains("a value is required"), "the table lacks values: {line}");
        if ran.status == Some(0) {
            prop_assert!(files.is_empty() == line.contains("--dry-run") || line.contains("--shard"), "{line}");
            *drawn.borrow_mut().entry(name).or_default() += 1;
        } else if name.starts_with("gallery") && !files.is_empty() && ran.err.contains("cannot fit") {
            // Only drawing a card shows that it cannot fit, and the other cards go on.
            prop_assert_eq!(ran.status, Some(1));
        } else {
            prop_assert_eq!(ran.status, Some(2), "{}: {}", line, ran.err);
            prop_assert!(files.is_empty(), "{line}: {}", ran.err);
            prop_assert!(ran.err.contains("error"), "{line}: {}", ran.err);
        }
        files.iter().for_each(|(name, content)| assert_decodes(name, content));
        Ok(())
    };
    TestRunner::new(seeded(600)).run(&lines, check).unwrap();
    let drawn = drawn.into_inner();
    assert_eq!(drawn.len(), COMMANDS.len(), "{drawn:?}");
    assert!(drawn.values().all(|&count| count >= 15), "{drawn:?}");
    assert!(drawn.values().sum::<u32>() > 360, "{drawn:?}");
}

#[test]
fn every_command_bears_the_smallest_and_largest_sizes() {
    let fonts = ["--font-size 4", "--font-size 400"];
    let sizes = ["", "--cell 1", "--cell 2000", "--width 1", "--width 20000", "--height 1", "--height 20000", "--bare"];
    // A gallery is slow at these sizes, and its cards are the other commands' figures.
    for (name, _) in COMMANDS.iter().filter(|(name, options)| options.contains_key("font-size") && *name != "gallery") {
        for size in sizes {
            for font in fonts {
                let line = line(name, vec![font, size, "-o a.svg"]);
                let ran = Folder::new().run(&line);
                assert!(matches!(ran.status, Some(0 | 2)), "{line}: {}", ran.err);
            }
        }
    }
}

#[test]
fn every_text_option_may_be_empty_or_blank() {
    for (name, options) in COMMANDS.iter().filter(|(_, options)| options.contains_key("title")) {
        let outputs = outputs(name).into_iter().filter(|output| output.starts_with("-o") && !output.contains('{'));
        let outputs = outputs.collect::<Vec<_>>().join(" ");
        let subject = if name == "map" { "--show occupancy --steps 2" } else { "" };
        let board = if options.contains_key("board") { "--board 4" } else { "" };
        for blank in ["", " ", "\t\u{a0}", "\u{200b}"] {
            let keys =
                ["title", "subtitle", "alt", "caption", "note"].into_iter().filter(|&key| options.contains_key(key));
            let texts: String = keys.map(|key| format!("--{key} '{blank}' ")).collect();
            let folder = Folder::new();
            folder.ok(&format!("{} {subject} {board} {texts} {outputs}", line(name, Vec::new())));
            folder.tree("").iter().for_each(|(name, content)| assert_decodes(name, content));
        }
    }
    let others = "board topology block shape from to theme background palette output format cell labels origin width height font-size font bold-font coords color-scale mark arrow rename frame";
    for option in others.split(' ') {
        for blank in ["", " "] {
            let ran = Folder::new().refuses(&format!("reach --{option} '{blank}'"), option);
            assert!(ran.err.contains("hint"), "{}", ran.err);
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
    fn any_text_is_a_value_or_an_error_with_a_hint(text in "([0-9]{1,2}|[0-9]{10,21}|[-,.:+@x×e_() /#]|\\.\\.|camel|\\PC){0,7}", key in prop::sample::select(&["", "--board=", "--from=", "--block=", "--cell=", "--palette=", "--background=", "--theme=", "--width=", "--mark=", "--arrow=", "--rename=", "--hide="][..])) {
        // The last option is always refused, so that a valid value costs no work.
        let error = leapers::render(["reach", &format!("{key}{text}"), "--to=-1,-1"], Format::Json).unwrap_err();
        prop_assert!(error.hint().is_some());
        prop_assert!(!error.message().contains(char::is_control));
    }
}
