//! First guesses, which are answered with a whole line that runs.

use crate::support::Folder;

#[rustfmt::skip]
const GUESSES: &[(&str, &str)] = &[
    // Other words for commands, and no command at all.
    ("knight", "reach knight"),
    ("walk --moves 2", "roam --steps 2"),
    ("distance camel", "reach camel"),
    ("graph", "classes"),
    ("moves camel", "leaps camel"),
    ("plot survival camel", "survival camel"),
    ("knights-tour 5 6", "tour --board 5x6"),
    ("map distance", "reach"),
    ("--a 3 --b 1 -n 5", "reach 3,1 --board 5"),
    ("camel --steps 2", "roam camel --steps 2"),
    // Other words for options, and values as flags.
    ("reach --size 12", "reach --board 12"),
    ("reach --start d4", "reach --from d4"),
    ("reach --json", "reach --format json"),
    ("reach --dark", "reach --theme dark"),
    ("reach --torus", "reach --topology torus"),
    ("reach --topology wrap", "reach --topology modular"),
    ("reach --rows 3 --cols 4", "reach --board 4x3"),
    ("reach --width 5 --height 5", "reach --board 5"),
    ("reach --no-title --svg", "reach --hide title -o reach.svg"),
    ("reach camel --html", "reach camel -o reach.html"),
    ("reach --no-torus", "reach"),
    ("tour --not-closed", "tour"),
    ("reach --steps 2", "reach --frame 2"),
    ("survival --trials 1,000", "survival --simulate 1000"),
    ("map lifetime", "map --show lifetime"),
    ("sweep --a 1-3 --b 1:2 --csv", "atlas 1..3,1..2 --format csv"),
    ("atlas --max 3", "atlas 1..3,1..3"),
    // Stray values.
    ("reach 2 1", "reach 2,1"),
    ("reach '(2,' '1)' 5 x 5", "reach 2,1 --board 5"),
    ("draw 'knight(3,2)'", "reach 3,2"),
    ("reach knight,camel", "reach knight camel"),
    ("reach a1 h8", "reach --from a1 --to h8"),
    ("reach 0,0 7,7", "reach --from 0,0 --to 7,7"),
    ("path a1 h8", "reach --from a1 --to h8"),
    ("shortest path from a1 to j10", "reach --board 10 --from a1 --to j10"),
    ("walk a1 b3 c5", "roam --path 'a1 b3 c5'"),
    ("roam camel a1 b4", "roam camel --path 'a1 b4'"),
    ("roam --walk 'd4 b3 c5' --walk 'd4 f5'", "roam --path 'd4 b3 c5' --path 'd4 f5'"),
    ("random walk 2 steps", "roam --steps 2"),
    ("reach camel out.svg", "reach camel -o out.svg"),
    ("reach --board 4 5 --from 0 1", "reach --board 4x5 --from 0,1"),
    ("path 1 1 5 5", "reach --from 1,1 --to 5,5"),
    ("path a1 h8 --avoid c2 d4", "reach --block c2 --block d4 --from a1 --to h8"),
    ("reach --block c2 --from a1 h8", "reach --block c2 --from a1 --to h8"),
    ("reach --start-x 2 --start-y 3", "reach --from 2,3"),
    ("reach --row 2 --col 3", "reach --from 3,2"),
    // Spelling and order.
    ("raech camle", "reach camel"),
    ("reach --hide titel,legend", "reach --hide title,legend"),
    ("gallery --figures leaps,raech", "gallery --figures leaps,reach"),
    ("--board 5 Reach", "reach --board 5"),
    ("reach -board 5 FROM=b1", "reach --board 5 --from b1"),
    ("reach —boardSize=5 --start_square b1", "reach --board 5 --from b1"),
    ("reach --title My Knight --dark", "reach --theme dark --title 'My Knight'"),
    (r#"reach --title "it's \$x" --out pic"#, r"reach --title 'it'\''s $x' -o pic.png"),
    ("combine 'leaps camel' leaps --dark", "compose 'leaps camel' leaps --theme dark"),
    // Options of other commands.
    ("reach --closed", "tour --closed"),
    ("roam --to h8", "reach --to h8"),
    ("explain --theme dark", "explain"),
    // Commands without a figure.
    ("help walk", "roam --help"),
    ("version", "--version"),
    ("new", "init"),
];

fn proposal(error: &str) -> Option<&str> {
    error.lines().find_map(|line| line.strip_prefix("  try: leapers "))
}

#[test]
fn a_guess_is_answered_with_a_line_that_runs() {
    for (guess, meant) in GUESSES {
        let folder = Folder::new();
        let refused = folder.refuses(guess, "error: ");
        assert_eq!(proposal(&refused.err), Some(*meant), "{guess}: {}", refused.err);
        assert_eq!(folder.names(""), [""; 0], "{guess}");
        folder.ok(meant);
    }
}

#[test]
fn no_tip_goes_by_spelling_alone() {
    let tips = [("moves", "armies"), ("graph", "reach"), ("reach --dark", "--mark"), ("reach bishop", "bison")];
    for (guess, misleading) in tips {
        let error = Folder::new().run(guess).err;
        assert!(!error.contains(misleading), "{guess}: {error}");
    }
}

#[test]
fn a_word_that_means_nothing_lists_the_commands() {
    for word in ["banana", "test", "frobnicate camel"] {
        let refused = Folder::new().refuses(word, "use leaps, reach, roam, tour");
        assert_eq!(proposal(&refused.err), None, "{word}");
    }
}

#[test]
fn a_word_too_many_is_not_called_an_option() {
    Folder::new().refuses("recipe a.png b.png", "`recipe` has no place for `b.png`");
}

#[test]
fn what_a_proposal_leaves_out_is_said() {
    Folder::new().refuses("tour --algorithm backtracking", "leaves out `--algorithm backtracking`");
}

#[test]
fn a_fault_that_cannot_be_mended_is_named_and_nothing_is_proposed() {
    for (guess, fault) in [
        ("walk --steps 1.5", "`1.5` is not a whole"),
        ("survival --simulate 0", "`0` is too small"),
        ("reach -o .gif", "has nothing before its extension"),
        ("gallery --figures map", "unknown figure `map`"),
    ] {
        assert_eq!(proposal(&Folder::new().refuses(guess, fault).err), None, "{guess}");
    }
}

#[test]
fn a_proposal_never_replaces_a_file_of_the_users() {
    let folder = Folder::with("board.txt", "...\n.#.\n...\n");
    folder.write("reach.svg", "mine");
    assert_eq!(proposal(&folder.run("reach board.txt --svg").err), Some("reach --shape board.txt -o reach-2.svg"));
    assert_eq!(proposal(&folder.run("reach reach.svg").err).filter(|line| line.contains("-o")), None);
}

#[test]
fn a_file_after_a_word_for_input_is_read_and_never_written() {
    for (content, guess, meant) in [
        ("...\n.#.\n...\n", "reach --file in.txt", "reach --shape in.txt"),
        ("8/8/8/8/8/8/8/N7", "reach --fen in.txt", "reach --shape in.txt"),
        ("a1 b3", "roam --input in.txt", "roam --path-file in.txt"),
        ("5,6\n7,8\n", "map --data in.txt", "map --values in.txt"),
    ] {
        assert_eq!(proposal(&Folder::with("in.txt", content).run(guess).err), Some(meant), "{guess}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn only_a_terminal_gets_a_pictures_title_after_its_path() {
    if !crate::support::has("script") {
        return;
    }
    let line = "reach --board 4 --title All-{reached} --alt Other";
    let shown = Folder::new().shell(&format!("script -qec 'leapers {line}' /dev/null </dev/null")).out;
    assert!(shown.ends_with("output/reach_2-1_4x4_bounded_0-0.png\r\nAll-16\r\n"), "{shown}");
    let piped = Folder::new().ok(line);
    assert_eq!(piped.out + &piped.err, "output/reach_2-1_4x4_bounded_0-0.png\n");
}
