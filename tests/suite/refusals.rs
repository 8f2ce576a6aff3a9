//! Bad input and requests over a limit: status 2, a message that names the fault, and no file.

use crate::support::{Folder, picture};

#[rustfmt::skip]
const BAD: &[(&str, &str)] = &[
    ("reach camle", "did you mean `camel`?"),
    ("reach 0,0", "`0,0` does not leap"),
    ("reach 0..0,0..0", "`0,0` does not leap"),
    ("reach 2", "`2` is not a knight"),
    ("reach 2,1,3", "`2,1,3` is not a knight"),
    ("reach 2,1+", "`2,1+` is not a knight"),
    ("reach 4..1,1", "`4..1` runs backwards"),
    ("reach 1..,1", "`1..,1` is not a knight"),
    ("reach 2,1@", "is not a board"),
    ("reach --board 0", "0x0 has no squares"),
    ("reach --board -3", "`-3` is not a board"),
    ("reach --board 8x8x8", "`8x8x8` is not a board"),
    ("reach --board prme", "did you mean `prime`?"),
    ("reach --board 3..9 --from 5,5", "5,5 (f6) is off the 3x3 board"),
    ("reach --from -1,0", "-1,0 is off the 8x8 board"),
    ("reach --from a0", "`a0` is not a square"),
    ("reach --to i9", "8,8 (i9) is off the 8x8 board"),
    ("reach --topology modluar", "did you mean `modular`?"),
    ("reach --seed 3", "it belongs to `roam`, `tour` and `survival`"),
    ("reach --from a1 d4", "repeat `--board` or `--from`"),
    ("roam --delay 0.5s", "milliseconds"),
    ("reach --theme nowhere.toml", "`nowhere.toml`"),
    ("reach --theme drak", "did you mean `dark`?"),
    ("reach --theme light --theme dark -o a.png", "{theme}"),
    ("reach --palette virdis", "did you mean `viridis`?"),
    ("reach --palette red,blurple", "`blurple` is not a colour"),
    ("reach --background '#0008'", "not opaque"),
    ("reach --cell 0", "--cell: `0` is too small"),
    ("reach --cell 2 --labels on", "squares of 2 pixels"),
    ("reach --jobs 0", "--jobs: `0` is too small"),
    ("reach --delay 10", "use 20 or more"),
    ("reach -o good.png -o a.xyz", "`a.xyz` does not say which format"),
    ("reach -o out/.gif", "`out/.gif` has nothing before its extension"),
    ("reach -o good.png -o a.JPG", "magick a.png -flatten a.jpg"),
    ("roam -o a.mp4", "ffmpeg -i a.png"),
    ("survival -o a.mp4", "end it with .png"),
    ("reach -o a.eps", "pdftops -eps"),
    ("leaps -o a.dot", "cannot write dot"),
    ("reach -o a.png -o ./a.png", "two outputs"),
    ("reach -o a.png --format svg", "not a name for svg"),
    ("reach -o a.pdf --format png", "`a.pdf` is not a name for png"),
    ("reach -o a.PDF --format png", "`a.PDF` is not a name for png"),
    ("reach -o a.md --format text", "`a.md` is not a name for text"),
    ("reach -o a.markdown --format tex", "`a.markdown` is not a name for tex"),
    ("classes -o a.graphml --format dot", "`a.graphml` is not a name for dot"),
    ("reach -o {knigth}.png", "did you mean `knight`?"),
    ("reach gnu --table", "compound 2,1+3,1 has no place"),
    ("reach --board 4..5 --table", "one place for each knight"),
    ("roam --tween 0", "--tween: `0` is too small"),
    ("roam --tween 6 --delay 100", "use `--tween 5` or less"),
    ("roam --steps 1.5", "`1.5` is not a whole number"),
    ("survival --simulate 0", "--simulate: `0` is too small"),
    ("survival --cell 9", "--cell"),
    ("classes 2,1 3,1", "holds one case"),
    ("classes --layout layered -o a.png", "is for DOT"),
    ("map --show lifetme", "did you mean `lifetime`?"),
    ("map --show moves -o a.gif", "has no GIF"),
    ("map --show moves --animate -o a.png", "does not change with the steps"),
    ("survival --animate", "has no option `--animate`"),
    ("map --show obstacles --exact", "does not apply to obstacles"),
    ("matrix --from a1 --from b1", "holds one case"),
    ("matrix --part F --topology modular", "never falls"),
    ("matrix --part R --outside none", "`--outside none` has none"),
    ("matrix --part F --power 2", "does not apply to F"),
    ("explain --theme dark", "--theme"),
    ("atlas 1..2,1..2 --board 4..5", "both knights (3) and boards (2)"),
    ("clock 0", "`0` is too small"),
    ("clock 12 -o {knight}.gif", "cannot fill in {knight}"),
    ("trapped --board 8", "--board"),
    ("trapped camel@9", "the spiral is endless"),
    ("trapped -o {board}.png", "cannot fill in {board}"),
    ("trapped gnu --table", "has no place"),
    ("trapped --arrow center:0,0", "has no length"),
    ("armies camel@9", "the spiral is endless"),
    ("armies --window 200", "like 199 or 201"),
    ("armies --window 9 --mark -5,0", "between -4 and 4"),
    ("armies -o {knight}.png", "cannot fill in {knight}"),
    ("gallery --shard 0/3", "`0/3` is not a shard"),
    ("gallery --shard 1/2 --prune", "cannot `--prune`"),
    ("gallery --figures raech", "did you mean `reach`?"),
    ("gallery --steps 5", "none of this gallery's figures"),
    ("build", "leapers init"),
    ("recipe nothing.png", "`nothing.png`"),
    ("man raech", "did you mean `reach`?"),
];

#[cfg(target_os = "linux")]
#[rustfmt::skip]
const TOO_LARGE: &[(&str, &str)] = &[
    ("reach --board 16385", "268,435,456"),
    ("reach --board 99999999999999999999", "too large a number"),
    ("reach 4294967297,1", "100,000,000"),
    ("reach 1e8,1e8 --board prime", "268,435,456"),
    ("reach 1..1e8,1..1e8", "100,000"),
    ("reach --board 1..16384x1..16384", "100,000"),
    ("reach 1..60,1..60", "panels"),
    ("reach 1..40,1..40 --board 16384 -o a.json", "memory"),
    ("reach --cell 100000", "pixels"),
    ("reach --scale 1000000 --cell 1000000", "pixels"),
    ("reach --board 70000x2 --cell 1 -o a.gif", "65,535"),
    ("reach wazir --board 14000 --cell 1 --bare -o a.gif", "limit"),
    ("reach --cell 2100 --bare -o a.webp", "16,383"),
    ("roam --steps 1e18", "10,000,000"),
    ("roam --steps 1e7", "frames"),
    ("survival --board 16384 --steps 1e7", "limit"),
    ("survival 1..300,1..300 --board 1000 --steps 1e6 -o {knight}.csv", "limit"),
    ("survival --simulate 1e13", "1,000,000,000,000"),
    ("survival --board 1000 --from center --simulate 1e10 -o a.json", "operations"),
    ("survival --steps 1e6 --exact -o a.json", "limit"),
    ("survival --board 100 --formula -o a.json", "floats"),
    ("classes 1e7,1 --outside rim", "off-board squares"),
    ("classes --board 16384 -o a.json", "memory"),
    ("map 1e7,1 --show exits", "off-board squares"),
    ("map --show lifetime --board 200 --exact", "floats"),
    ("matrix --board 1000", "--orbits"),
    ("matrix --exact --power 1e7", "limit"),
    ("clock 1e9", "1,000"),
    ("trapped 1001,1", "1,000"),
    ("trapped wazir --labels on", "--max-steps"),
    ("armies 1..9,1", "9 armies"),
    ("armies --window 16385", "16,383"),
    ("gallery 1..400,1..400 --board 9000", "--shard"),
];

#[test]
fn bad_input_is_named() {
    for (line, complaint) in BAD {
        let folder = Folder::new();
        assert_eq!(folder.refuses(line, complaint).out, "", "{line}");
        assert_eq!(folder.path("").read_dir().unwrap().count(), 0, "{line}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn too_much_is_refused_under_a_memory_cap_with_a_way_round() {
    for (line, complaint) in TOO_LARGE {
        let folder = Folder::new();
        let ran = folder.shell(&format!("ulimit -v 2000000; leapers {line}"));
        assert_eq!(ran.status, Some(2), "{line}: {}", ran.err);
        assert!(ran.err.contains(complaint), "{line}: {}", ran.err);
        assert!(ran.err.contains("hint: "), "{line}: {}", ran.err);
        assert_eq!(folder.path("").read_dir().unwrap().count(), 0, "{line}");
    }
}

#[test]
fn degenerate_cases_still_draw() {
    const INK: [u8; 4] = [0x15, 0x20, 0x2d, 255];
    let folder = Folder::new();
    for choice in [
        "2,1@1",
        "9,9",
        "1e7,1 --board 7 --topology modular",
        "1e8,99999999 --topology cylinder",
        "wazir@1x9 --topology modular",
    ] {
        for command in [
            "reach",
            "roam --steps 0",
            "roam --fall",
            "survival --log",
            "survival --steps 0",
            "classes --outside sink",
            "map --show lifetime",
            "atlas",
        ] {
            folder.ok(&format!("{command} {choice} -o a.png -o a.svg -o a.json"));
            let drawn = picture(&folder.read("a.png"));
            assert_eq!(drawn.width(), 700, "{command} {choice}");
            assert!(drawn.pixels().any(|pixel| pixel.0 == INK), "{command} {choice}");
        }
    }
}

#[test]
fn the_library_returns_typed_errors() {
    use leapers::{Board, Case, ErrorKind, Format, Knight, Outside, Square, Topology};
    let huge = Case::new(
        Knight::new(10_000_000, 1).unwrap(),
        Board::new(16_384, 16_384, Topology::Bounded).unwrap(),
        Square::new(0, 0),
    )
    .unwrap();
    let errors = [
        (Knight::new(0, 0).err(), ErrorKind::Input),
        (Knight::new(u32::MAX, 0).err(), ErrorKind::Limit),
        (Board::new(u32::MAX, u32::MAX, Topology::Modular).err(), ErrorKind::Limit),
        (Case::new(huge.knight().clone(), huge.board(), Square::new(i64::MIN, i64::MAX)).err(), ErrorKind::Input),
        (leapers::classes(&huge, Outside::Rim).err(), ErrorKind::Limit),
        (leapers::survival(&huge, u64::MAX).err(), ErrorKind::Limit),
        (leapers::render([""; 0], Format::Png).err(), ErrorKind::Input),
        (leapers::render(["reach", "-o", "a.png"], Format::Png).err(), ErrorKind::Input),
        (leapers::render(["gallery"], Format::Png).err(), ErrorKind::Input),
    ];
    errors.into_iter().for_each(|(error, kind)| assert_eq!(error.unwrap().kind(), kind));
}
