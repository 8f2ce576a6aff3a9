//! Blocked squares and shapes as people give them, and their published answers. Their numbers on random
//! cases are checked with those of whole boards, in `graph`, `chain` and `obstacles`.

use image::{GrayAlphaImage, GrayImage, ImageBuffer, ImageFormat, Luma, LumaA, Rgb, RgbImage, Rgba};
use leapers::commands::Reach;
use leapers::{Board, Case, Format, Look, Shape, Square, Topology};
use num_bigint::BigInt;
use num_rational::BigRational;
use serde_json::{Value, json};

use crate::support::{Folder, answers, bytes, case, description, fraction, picture, read, text};

const KEYPAD: &str = "...\n...\n...\n#.#\n";
const KEYPAD_BLOCKS: &str = "--board 3x4 --block a1 --block c1";

fn json_of(folder: &Folder, line: &str) -> Value {
    serde_json::from_str::<Value>(&folder.ok(&format!("{line} --format json")).out).unwrap()["cases"][0].take()
}

#[test]
fn the_knight_dials_the_published_number_of_numbers() {
    let folder = Folder::with("keypad.txt", KEYPAD);
    let numbers = |digits: u32| {
        let found = json_of(&folder, &format!("map --shape keypad.txt --show survival --exact --steps {}", digits - 1));
        let chances = read::<Vec<Vec<Value>>>(&found["exact"]).concat();
        let total: BigRational = chances.iter().filter(|chance| !chance.is_null()).map(fraction).sum();
        (total * BigInt::from(8).pow(digits - 1)).to_integer()
    };
    let expected = answers("knight_dialer");
    for (digits, count) in (1..).zip(read::<Vec<u64>>(&expected["first"])) {
        assert_eq!(numbers(digits), count.into());
    }
    assert_eq!(numbers(3131) % 1_000_000_007, read::<u64>(&expected["n3131_mod_1000000007"]).into());
}

#[test]
fn the_way_round_blocks_is_the_judges() {
    for (start, blocks, goal, moves) in read::<Vec<(String, String, String, Option<usize>)>>(&answers("blocked_judge"))
    {
        let blocks: String = blocks.split_whitespace().map(|square| format!(" --block {square}")).collect();
        let found = case(&format!("reach --from {start} --to {goal}{blocks}"));
        assert_eq!(found["path"].as_array().map(|path| path.len() - 1), moves);
    }
}

fn png(image: impl Into<image::DynamicImage>) -> Vec<u8> {
    let mut bytes = std::io::Cursor::new(Vec::new());
    image.into().write_to(&mut bytes, ImageFormat::Png).unwrap();
    bytes.into_inner()
}

/// Returns the keypad as a PNG of two bits a pixel, whose palette is a transparent black, a navy and a pink.
fn palette_keypad() -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, 3, 4);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_depth(png::BitDepth::Two);
    encoder.set_palette(vec![0, 0, 0, 0, 0, 90, 255, 200, 200]);
    encoder.set_trns(vec![0]);
    encoder.write_header().unwrap().write_image_data(&[0b0101_0100, 0b0101_0100, 0b0101_0100, 0b0001_1000]).unwrap();
    bytes
}

#[test]
fn a_shape_is_the_same_however_it_was_saved() {
    let is_key = |x: u32, y: u32| y < 3 || x == 1;
    let utf16: Vec<u8> = "\u{feff}...\r\n...\r\n...\r\n#.\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    let files: [Vec<u8>; 20] = [
        KEYPAD.into(),
        "...\n...\n...\n#.".into(),
        "\u{feff}...\r\n... \r\n...\t\r\n#.#\r\n\r\n  \r\n".into(),
        "\n\n...\n...\n...\n#.  \n".into(),
        utf16,
        "...\r...\r...\r#.\r".into(),
        "...\r\r\n...\r\r\n...\r\r\n#.\r\r\n".into(),
        "…\n…\n…\n#.#\n".into(),
        ".,.,.\r\n.,.,.\r\n.,.,.\r\n#,.,#\r\n".into(),
        "sep=;\r\n;;;;\r\n;.;.;.;\r\n;.;.;.;\r\n;.;.;.;\r\n;;.;;\r\n;;;;\r\n".into(),
        ".\t.\t.\n.\t.\t.\n.\t.\t.\n\t.\t\n".into(),
        "\".\", \".\", \".\"\n.,.,.\n.,.,.\n\"\",\".\"\n".into(),
        "\"...\"\n\"...\"\n\"...\"\n\"#.\"\n".into(),
        "...,,\n...,,\n...,,\n#.,,\n,,\n".into(),
        png(GrayImage::from_fn(3, 4, |x, y| Luma([if is_key(x, y) { 40 } else { 220 }]))),
        png(GrayAlphaImage::from_fn(3, 4, |x, y| LumaA([0, if is_key(x, y) { 255 } else { 30 }]))),
        png(RgbImage::from_fn(3, 4, |x, y| Rgb(if is_key(x, y) { [200, 0, 0] } else { [255, 255, 0] }))),
        png(ImageBuffer::from_fn(3, 4, |x, y| Rgba([0, 9000, 0, if is_key(x, y) { u16::MAX } else { 0 }]))),
        palette_keypad(),
        include_bytes!("../data/keypad-interlaced.png").into(),
    ];
    let expected = case(&format!("reach {KEYPAD_BLOCKS}"));
    assert_eq!(
        json!([expected["blocked"], expected["from"], expected["reached"]]),
        json!([[[0, 0], [2, 0]], [1, 0], 9])
    );
    for (number, file) in files.iter().enumerate() {
        assert_eq!(json_of(&Folder::with("pad", file), "reach --shape pad"), expected, "file {number}");
    }
    assert!(case("reach").get("blocked").is_none());
}

#[test]
fn blocks_are_the_same_however_they_are_typed() {
    let expected = case("reach --block c3 --block d3 --block c4 --block d4");
    for blocks in ["c3:d4", "D3:C4", "'2,2 : 3,3'", "'c3 d3 c4:d4'", "c3,d3,c4,d4", "'2,2 3,2, c4:d4' --block center"] {
        assert_eq!(case(&format!("reach --block {blocks}")), expected, "{blocks}");
    }
    let folder = Folder::with("figures.toml", "[[figure]]\nkind = 'reach'\nblock = [3, 3]\noutput = 'a.json'\n");
    folder.ok("build");
    assert_eq!(folder.read("output/a.json"), bytes("reach --block d4", Format::Json));
}

#[test]
fn a_bad_shape_or_block_is_refused_with_its_cause() {
    let folder = Folder::with("keypad.txt", KEYPAD);
    folder.write("stray.txt", "...\r\n.-.\r\n");
    folder.write("unseen.txt", "\n...\n\u{200b}.\n");
    folder.write("slip.txt", "...\r..,\r...\r");
    folder.write("stray.csv", "sep=;\n.;.;.\n.;;-\n");
    folder.write("crowded.csv", ".,.\n..,.\n");
    folder.write("empty.txt", "###\n\n");
    folder.write("white.png", png(GrayImage::from_pixel(2, 2, Luma([255]))));
    folder.write("cut.png", &png(GrayImage::new(9, 9))[..40]);
    folder.write("wide.txt", format!("{}\n{}", ".".repeat(10_000), ".\n".repeat(10_000)));
    for (line, cause) in [
        ("reach --shape stray.txt", "`-` stands in line 2, column 2"),
        ("reach --shape unseen.txt", "U+200B stands in line 3, column 1"),
        ("reach --shape slip.txt", "`,` stands in line 2, column 3"),
        ("reach --shape stray.csv", "`-` stands in line 3, column 3"),
        ("reach --shape crowded.csv", "`..` fills one cell in line 2"),
        ("reach --shape empty.txt", "has no square"),
        ("reach --shape white.png", "has no square"),
        ("reach --shape cut.png", "not a whole PNG"),
        ("reach --shape wide.txt", "the limit is 67,108,864"),
        ("reach --shape missing.txt", "cannot read the shape `missing.txt`"),
        ("reach --shape keypad.txt --board 8", "a shape sets the size"),
        ("reach 2,1@8 --shape keypad.txt", "the shape is 3x4"),
        ("reach --shape keypad.txt --from a1", "0,0 (a1) is blocked"),
        ("reach --shape keypad.txt --format text -o keypad.txt", "shape"),
        ("reach --block d4 --to d4", "3,3 (d4) is blocked"),
        ("reach --wall d4", "there is no shape"),
        ("reach --block a1:h8", "every square"),
        ("reach --block c3:j9", "9,8 (j9) is off the 8x8 board"),
        ("reach --block c3-d4", "`c3-d4` is not a square or a rectangle"),
        ("reach --block d4 --topology plane", "the plane cannot have blocked squares"),
        ("matrix camel --topology modular --block a1 --part F", "meets no block"),
    ] {
        folder.refuses(line, cause);
    }
    assert_eq!(folder.text("keypad.txt"), KEYPAD);
}

#[test]
fn a_shape_wins_over_a_default_board_and_its_recipe_redraws_it() {
    let manifest =
        "[defaults]\nboard = 12\n[[figure]]\nkind = 'reach'\nshape = 'pad.txt'\nblock = 'b2'\noutput = 'a.png'\n";
    let folder = Folder::with("post/figures.toml", manifest);
    folder.write("post/pad.txt", KEYPAD);
    folder.ok("build post/figures.toml");
    let recipe = folder.recipe("post/output/a.png");
    assert!(recipe.contains("--block 1,1 --shape pad.txt"), "{recipe}");
    assert!(!recipe.contains("--board"), "{recipe}");
    folder.write("pad.txt", KEYPAD);
    folder.ok(&format!("{recipe} -o b.png"));
    assert_eq!(folder.read("b.png"), folder.read("post/output/a.png"));
}

#[test]
fn boards_with_other_blocks_have_other_names() {
    let name = |blocks: String| {
        let csv = text(&format!("leaps --board 8 --from a1 --block {blocks}"), Format::Csv);
        csv.lines().nth(1).unwrap().split(',').nth(2).unwrap().to_owned()
    };
    let pairs = (24..64).flat_map(|first| (24..first).map(move |second| [first, second]));
    let names: std::collections::BTreeSet<String> =
        pairs.map(|pair| name(pair.map(|index| format!("{},{}", index % 8, index / 8)).join(" --block "))).collect();
    assert_eq!(names.len(), 40 * 39 / 2);
    assert!(names.iter().all(|name| name.starts_with("8x8-")));
}

#[test]
fn a_gallerys_cards_follow_their_shape() {
    let folder = Folder::with("pad.txt", KEYPAD);
    let reached_on_cards = || {
        folder.ok("gallery knight wazir --shape pad.txt --prune -o site");
        let index: Value = serde_json::from_slice(&folder.read("site/index.json")).unwrap();
        let cards: Vec<Value> = read(&index["cases"]);
        for (card, knight) in cards.iter().zip(["knight", "wazir"]) {
            folder.ok(&format!("reach {knight} --shape pad.txt --hide insets -o alone.png"));
            let on_card = folder.read(&format!("site/{}", card["files"][0].as_str().unwrap()));
            assert!(on_card == folder.read("alone.png"), "{knight}");
        }
        cards.iter().map(|card| card["reached"].clone()).collect::<Vec<_>>()
    };
    assert_eq!(reached_on_cards(), [9, 10]);
    folder.write("pad.txt", "...\n...\n...\n#..\n");
    assert_eq!(reached_on_cards(), [11, 11]);
    assert_eq!(folder.names("site").iter().filter(|name| name.ends_with("/reach.png")).count(), 2);
}

#[test]
fn a_missing_square_never_looks_like_an_unreached_one() {
    let folder = Folder::with("ring.txt", "....\n.#..\n....\n....\n");
    for theme in ["light", "dark"] {
        for cell in [1, 3, 20] {
            folder.ok(&format!("reach ferz --shape ring.txt --block d1 --bare --cell {cell} --theme {theme} -o a.png"));
            let image = picture(&folder.read("a.png"));
            let distance = |first: (u32, u32), second: (u32, u32)| {
                let [first, second] = [first, second].map(|(x, y)| image.get_pixel(x, y).0);
                first.iter().zip(second).map(|(first, second)| u32::from(first.abs_diff(second))).sum::<u32>()
            };
            let middle = |x: u32, y: u32| (x * cell + cell / 2, y * cell + cell / 2);
            // The gap is told by its outline where there is room for one.
            let (unreached, wall, gap) = (middle(2, 2), middle(3, 3), (cell, cell + cell / 2));
            assert!(distance(wall, unreached) > 150, "{theme} {cell}");
            assert!(distance(gap, unreached) > 150, "{theme} {cell}");
        }
    }
}

#[test]
fn explain_tells_the_blocks_from_the_other_obstacles_and_offers_no_cure() {
    // The camel's only moves from a1 lead to b4 and d2, and one of its colour's 32 squares is the start.
    let found = case("explain camel --block b4 --block d2 --block a2");
    assert_eq!(found["missed"], json!({"parity": 31, "blocked": 29}));
    assert_eq!(json!([found["cures"]["bounded"]["side"], found["cures"]["modular"]["side"]]), json!([null, null]));
    let words = found["explanation"].as_str().unwrap();
    assert!(words.contains("The blocks cost 29 squares"));
    assert!(!words.contains("Knuth"));
    assert!(!words.contains("least connected"));
    assert!(description("reach wazir --block a2:g2 --to a3").contains("On the whole board it would need only two."));
}

#[test]
fn the_library_draws_blocks_and_shapes_as_the_command_line_does() {
    let squares = |names: &str| names.split(' ').map(|name| name.parse().unwrap()).collect::<Vec<Square>>();
    let whole = Case::new("camel".parse().unwrap(), Board::new(8, 8, Topology::Bounded).unwrap(), Square::new(0, 0));
    let walled = whole.unwrap().block(squares("c3 d3 c4 d4 h8")).unwrap();
    assert_eq!(walled.blocked().collect::<Vec<_>>(), squares("c3 d3 c4 d4 h8"));
    let drawn = Reach::new([walled.clone()]).draw(&Look::light()).unwrap().encode(Format::Svg).unwrap();
    assert_eq!(drawn, bytes("reach camel --block c3:d4 --block h8", Format::Svg));
    assert!(walled.block(squares("a1")).is_err());

    let keypad: Shape = KEYPAD.parse().unwrap();
    let on_keypad =
        |start: &str| Case::shaped("knight".parse().unwrap(), &keypad, Topology::Bounded, squares(start)[0]);
    let found = Reach::new([on_keypad("b1").unwrap()]).draw(&Look::light()).unwrap().encode(Format::Json).unwrap();
    assert_eq!(found, bytes(&format!("reach {KEYPAD_BLOCKS}"), Format::Json));
    assert!(on_keypad("a1").is_err());
}

#[test]
fn a_pattern_with_one_flaw_has_its_few_symmetries_found() {
    // Stripes along a torus repeat under every shift along them, until one square of them is missing.
    let orbits = |flaw: &str| {
        let stripes: String = (0..200).step_by(2).map(|y| format!(" --block 0,{y}:199,{y}")).collect();
        case(&format!("classes wazir --board 200 --topology modular --orbits {stripes} {flaw}"))["states"].clone()
    };
    assert_eq!(orbits(""), 1);
    // Only the mirrors through the flaw are left: 101 files and 51 ranks, less the flaw.
    assert_eq!(orbits("--block 7,9"), 101 * 51 - 1);
}

#[test]
fn the_far_corner_is_the_top_right_square_of_each_board() {
    for (line, square) in [
        ("reach --to @", "h8"),
        ("reach --board 12x5 --from @", "11,4"),
        ("reach --board 6 --block 4,4:@", "5,5"),
        ("reach --board 6 --mark @:end --arrow 0,0:@", "5,5"),
    ] {
        let drawn = |square: &str| picture(&bytes(&format!("{} --coords 0", line.replace('@', square)), Format::Png));
        assert!(drawn("Far-Corner") == drawn(square), "{line}");
    }
}

#[test]
fn an_atlas_counts_its_blocked_squares_only_if_every_board_has_as_many() {
    let words = |block: &str| description(&format!("atlas 2,1 --board 4..6 --block {block}"));
    assert!(words("b2:b3").contains("less 2 squares"));
    assert!(words("center:far-corner").contains("less their blocked squares"));
}

#[test]
fn an_atlas_names_its_boards_and_starts_in_the_readers_words() {
    for (line, words) in [
        ("atlas 1..2,1..2 --from b1 --coords 1", "8×8 from 2,1."),
        ("atlas --board 3..4 --from b1 --topology cylinder", "on cylindrical boards from b1."),
        ("atlas 1..2,1..2 --from a1 --from b1 --rename b1=home", "From “home”"),
        ("atlas 1..3,1..3 --board prime", "on its own bounded board of prime side"),
    ] {
        let description = description(line);
        assert!(description.contains(words), "{line}: {description}");
    }
}
