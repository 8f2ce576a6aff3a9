//! The two games on the spiral, against published answers and against versions that follow their definitions.

use std::collections::{HashMap, HashSet};

use leapers::commands::{Armies, Trapped};
use leapers::{Format, Knight, Look};
use proptest::prelude::*;
use serde_json::json;

use crate::support::{Folder, answers, bytes, case, cases, description, frames, picture, png, read, seeded, text};

type Place = (i64, i64);

/// Walks the spiral as it is drawn: in legs of 1, 1, 2, 2, 3, 3 and so on, turning left after each.
fn spiral() -> impl Iterator<Item = Place> {
    let steps = (0..).flat_map(|leg| std::iter::repeat_n([(1, 0), (0, 1), (-1, 0), (0, -1)][leg % 4], leg / 2 + 1));
    steps.scan((0, 0), |place, (dx, dy)| Some(std::mem::replace(place, (place.0 + dx, place.1 + dy))))
}

fn targets(parts: &[Place], (x, y): Place) -> Vec<Place> {
    let signed = |(a, b): Place| [(x + a, y + b), (x - a, y + b), (x + a, y - b), (x - a, y - b)];
    parts.iter().flat_map(|&(a, b)| [(a, b), (b, a)]).flat_map(signed).collect()
}

/// Returns the walk, whether it is trapped, and the number of its last square.
fn naive_trapped(parts: &[Place], max_steps: usize) -> (Vec<Place>, bool, usize) {
    let (mut numbers, mut unnumbered) = (HashMap::new(), spiral().zip(1..));
    let mut number = |place: Place| {
        while !numbers.contains_key(&place) {
            numbers.extend(unnumbered.next());
        }
        numbers[&place]
    };
    let (mut walk, mut visited) = (vec![(0, 0)], HashSet::from([(0, 0)]));
    loop {
        let last = walk[walk.len() - 1];
        let free = targets(parts, last).into_iter().filter(|place| !visited.contains(place));
        match free.min_by_key(|&place| number(place)) {
            Some(next) if walk.len() <= max_steps => {
                visited.insert(next);
                walk.push(next);
            }
            next => return (walk, next.is_none(), number(last)),
        }
    }
}

/// Every turn searches from the centre, and asks each square who attacks it. A window of n squares is settled after
/// n turns, since an army's nth piece cannot be on an earlier square than the nth.
fn naive_armies(armies: &[Vec<Place>], side: i64) -> Vec<Vec<Option<usize>>> {
    let mut owners: HashMap<Place, usize> = HashMap::new();
    for _ in 0..side * side {
        let mut is_over = true;
        for army in 0..armies.len() {
            let is_attacked_by = |enemy: usize, place: Place| {
                targets(&armies[enemy], place).iter().any(|from| owners.get(from) == Some(&enemy))
            };
            let enemies = (0..armies.len()).filter(|&other| other != army || armies.len() == 1);
            let is_open = |place: &Place| {
                !owners.contains_key(place) && !enemies.clone().any(|enemy| is_attacked_by(enemy, *place))
            };
            let (x, y) = spiral().find(is_open).unwrap();
            is_over &= x.abs().max(y.abs()) > side / 2;
            owners.insert((x, y), army);
        }
        if is_over {
            break;
        }
    }
    let places = || -(side / 2)..=side / 2;
    places().map(|y| places().map(|x| owners.get(&(x, y)).copied()).collect()).collect()
}

fn typed(parts: &[Place]) -> String {
    parts.iter().map(|(a, b)| format!("{a},{b}")).collect::<Vec<_>>().join("+")
}

fn any_knight(longest: i64) -> impl Strategy<Value = Vec<Place>> {
    let parts = |count| prop::collection::vec((1..=longest, 0..=longest), count);
    prop_oneof![2 => parts(1..=1), 1 => parts(2..=3)]
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn trapped_knights_follow_the_definition(parts in any_knight(7), steps in prop_oneof![0..50_usize, 2_000..6_000_usize]) {
        let found = case(&format!("trapped {} --max-steps {steps}", typed(&parts)));
        prop_assert_eq!((read(&found["walk"]), read(&found["trapped"]), read(&found["last"])), naive_trapped(&parts, steps));
    }

    #[test]
    fn armies_follow_the_definition(armies in prop::collection::vec(any_knight(4), 1..=8), radius in 0..=9_i64) {
        let knights: Vec<String> = armies.iter().map(|parts| typed(parts)).collect();
        let found = case(&format!("armies {} --window {}", knights.join(" "), 2 * radius + 1));
        let owners = naive_armies(&armies, 2 * radius + 1);
        let count = |army: usize| owners.iter().flatten().filter(|&&owner| owner == Some(army)).count();
        prop_assert_eq!(&found["counts"], &json!((0..armies.len()).map(count).collect::<Vec<_>>()));
        prop_assert_eq!(&found["owner"], &json!(owners));
    }
}

#[test]
fn every_number_of_armies_and_long_leaps_follow_the_definition() {
    let knights = [(2, 1), (1, 0), (19, 3), (3, 2), (1, 1), (2, 1), (4, 1), (2, 0)].map(|leap| vec![leap]);
    for count in 1..=8 {
        let line: Vec<String> = knights[..count].iter().map(|parts| typed(parts)).collect();
        let found = case(&format!("armies {} --window 23", line.join(" ")));
        assert_eq!(found["owner"], json!(naive_armies(&knights[..count], 23)), "{count} armies");
    }
}

#[test]
fn a_window_shows_part_of_the_same_endless_game() {
    let owners =
        |side: usize| read::<Vec<Vec<Option<u8>>>>(&case(&format!("armies 1,0 bison 7,2 --window {side}"))["owner"]);
    let wide = owners(201);
    for side in [1, 3, 63, 65, 129] {
        let skipped = (201 - side) / 2;
        let middle: Vec<_> = wide[skipped..][..side].iter().map(|row| row[skipped..][..side].to_vec()).collect();
        assert_eq!(owners(side), middle, "{side}");
    }
}

#[test]
fn the_trapped_knight_and_its_kin_end_where_the_oeis_says() {
    let known = answers("A316667");
    let found = case("trapped");
    assert_eq!(json!(read::<Vec<Place>>(&found["walk"]).len()), known["squares"]);
    assert_eq!((&found["last"], &found["trapped"]), (&known["last"], &json!(true)));
    let csv = text("trapped --max-steps 29", Format::Csv);
    assert!(csv.starts_with("knight,step,x,y,number\n\"2,1\",0,0,0,1\n\"2,1\",1,2,-1,10\n"), "{csv}");
    let numbers: Vec<u64> = csv.lines().skip(1).map(|row| row.rsplit(',').next().unwrap().parse().unwrap()).collect();
    assert_eq!(json!(numbers), known["first"]);

    for (knight, ending) in answers("A323749").as_object().unwrap() {
        let found = case(&format!("trapped {knight}"));
        assert_eq!(&json!([read::<Vec<Place>>(&found["walk"]).len(), found["last"]]), ending, "{knight}");
    }
    assert_eq!(case("trapped ferz --max-steps 20000")["trapped"], false);
}

#[test]
fn the_black_and_red_knights_stand_where_the_oeis_says() {
    let found = case("armies --window 21");
    assert_eq!(found["armies"], json!([[[2, 1]], [[2, 1]]]));
    let csv = text("armies --window 21", Format::Csv);
    assert!(csv.starts_with("x,y,number,owner,knight\n-10,-10,420,"));
    for (name, owner) in [("black", Some(0)), ("red", Some(1)), ("empty", None)] {
        let known: Vec<usize> = read(&answers("A392177")[name]);
        let is_held =
            |&(_, (x, y)): &(usize, Place)| found["owner"][(y + 10) as usize][(x + 10) as usize] == json!(owner);
        let held: Vec<(usize, Place)> = spiral().enumerate().filter(is_held).take(known.len()).collect();
        assert_eq!(held.iter().map(|&(number, _)| number).collect::<Vec<_>>(), known, "{name}");
        let holder = owner.map_or(",".to_owned(), |army| format!("{army},\"2,1\""));
        assert!(held.iter().all(|(number, (x, y))| csv.contains(&format!("\n{x},{y},{number},{holder}\n"))), "{name}");
    }
}

#[test]
fn titles_say_only_what_was_found() {
    for (line, title) in [
        ("trapped", "The knight is trapped on square 2,084 after 2,015 leaps."),
        ("trapped --max-steps 2015", "The knight is trapped on square 2,084 after 2,015 leaps."),
        ("trapped --max-steps 1", "After 1 leap the knight is on square 10, not yet trapped."),
        ("trapped --max-steps 0", "The knight starts on square 1."),
        ("trapped wazir --max-steps 9000", "After 9,000 leaps the wazir is on square 9,001, not yet trapped."),
        ("trapped knight camel", "Both knights are trapped in the end."),
        ("trapped knight camel zebra --max-steps 3000", "One of the three knights is trapped within 3,000 leaps."),
        ("trapped knight camel --max-steps 5", "Neither knight is trapped within 5 leaps."),
        ("armies --window 3", "Two armies of knights fill 78% of the first 9 squares."),
        ("armies --window 1", "The first knight takes the centre of the spiral."),
        ("armies wazir --window 3", "A lone army of wazirs fills 56% of the first 9 squares."),
        ("armies 9,9 camel --window 3", "(9,9)-knights and camels fill all of the first 9 squares."),
        ("armies", "Two armies of knights settle into regions of their own."),
    ] {
        let said = description(line);
        assert!(said.starts_with(title), "{line}: {said}");
    }
}

#[test]
fn a_bare_picture_of_armies_is_their_grid() {
    let line = "armies 1,0 2,1 2,1 3,1 3,2 1,1 2,0 4,1 --window 71";
    let owners: Vec<Vec<Option<u8>>> = read(&case(line)["owner"]);
    for look in ["", "--theme dark", "--palette red,red"] {
        let image = picture(&bytes(&format!("{line} --bare --cell 1 {look}"), Format::Png));
        assert_eq!(image.dimensions(), (71, 71));
        let pairs: HashSet<_> =
            image.enumerate_pixels().map(|(x, y, pixel)| (owners[70 - y as usize][x as usize], pixel)).collect();
        let colours: HashSet<_> = pairs.iter().map(|(_, pixel)| pixel).collect();
        assert_eq!((pairs.len(), colours.len()), (9, 9), "{look}");
    }
}

#[test]
fn a_short_game_is_played_piece_by_piece() {
    let line = "armies --window 3 --bare --cell 1";
    let mut shown: Vec<_> = frames(&bytes(line, Format::Gif)).into_iter().map(|(image, _)| image).collect();
    shown.dedup();
    let places: Vec<Place> = spiral().take(9).collect();
    let added = shown.windows(2).map(|pair| {
        let has_changed =
            |&(x, y): &Place| pair[0][((x + 1) as u32, (1 - y) as u32)] != pair[1][((x + 1) as u32, (1 - y) as u32)];
        (0..9).filter(|&number| has_changed(&places[number])).collect::<Vec<_>>()
    });
    // Black has 0, 2, 5 and 9, and Red 1, 3, 4 and 6.
    assert_eq!(added.collect::<Vec<_>>(), [[0], [1], [2], [3], [5], [4], [6]]);
    assert!(shown.last() == Some(&picture(&bytes(line, Format::Png))));
}

#[test]
fn the_default_animations_are_short_and_light() {
    for line in ["trapped", "armies"] {
        let gif = bytes(line, Format::Gif);
        let mut options = gif::DecodeOptions::new();
        options.skip_frame_decoding(true);
        let count = options.read_info(&gif[..]).unwrap().into_iter().count();
        assert!(gif.len() < 1_500_000, "{line}: {} bytes, {count} frames", gif.len());
        assert!((100..=181).contains(&count), "{line}: {} bytes, {count} frames", gif.len());
    }
}

#[test]
fn a_walk_of_any_length_fits_the_page_and_is_light() {
    for line in ["trapped", "trapped giraffe", "trapped wazir", "trapped 1000,1000 --max-steps 1e5"] {
        let svg = text(line, Format::Svg);
        assert!(svg.contains(r#"svg" width="700""#), "{line}: {} bytes", svg.len());
        assert!(svg.len() < 250_000, "{line}: {} bytes", svg.len());
    }
}

#[test]
fn the_note_speaks_of_the_squares_round_the_trap_only_if_they_are_marked() {
    const INK: [u8; 3] = [0, 80, 0];
    let folder = Folder::with("green.toml", "ink = '#005000'");
    for (size, are_marked) in [
        ("", true),
        ("--width 440 --font-size 16", true),
        ("--width 229pt --font-size 10pt", true),
        ("--width 240", false),
    ] {
        let line = format!("trapped {size} --hide title,subtitle,legend,notes");
        folder.ok(&format!("{line} --theme green.toml --scale 2 -o a.png"));
        let has_dots = picture(&folder.read("a.png")).pixels().any(|pixel| pixel.0[..3] == INK);
        let said = description(&line);
        assert_eq!([has_dots, said.contains("all eight squares")], [are_marked; 2], "{size}");
        assert!(said.contains("It ends at x = 10, y = 23."), "{said}");
    }
}

#[test]
fn a_path_without_axes_fills_its_column_and_is_centred() {
    const GROUND: [u8; 4] = [0xfa, 0xf9, 0xf6, 255];
    let image = picture(&bytes("trapped --width 300 --hide insets,title,subtitle,axes", Format::Png));
    let across: Vec<u32> = (0..300).filter(|&x| image[(x, 10)].0 == GROUND).collect();
    assert_eq!((across.first(), across.last()), (Some(&8), Some(&291)));
}

#[test]
fn marks_count_from_the_spirals_centre() {
    for (line, side) in [("armies --window 9", 9), ("trapped --max-steps 20", 7)] {
        let [plain, marked] =
            ["", "--mark -2,1"].map(|mark| picture(&bytes(&format!("{line} --bare --cell 40 {mark}"), Format::Png)));
        let changed = marked.enumerate_pixels().filter(|&(x, y, pixel)| *pixel != plain[(x, y)]);
        let squares: HashSet<(u32, u32)> = changed.map(|(x, y, _)| (x / 40, y / 40)).collect();
        assert_eq!(squares, HashSet::from([(side / 2 - 2, side / 2 - 1)]), "{line}");
    }
}

#[test]
fn files_are_named_after_the_knights_alone() {
    let folder = Folder::new();
    folder.ok("trapped camel --max-steps 3");
    folder.ok("armies --window 3");
    folder.ok("trapped 2..3,1 --max-steps 3 -o 'each/{knight}.svg'");
    let names = ["each/2-1.svg", "each/3-1.svg", "output/armies_2-1_and-1-more.png", "output/trapped_3-1.png"];
    assert_eq!(folder.names(""), names);
    assert_eq!(folder.ok("recipe each/3-1.svg").out, "leapers trapped 3,1 --max-steps 3 --theme light\n");
    assert_eq!(cases("trapped 1..2,1..2 knight --max-steps 1").len(), 3);
    assert_eq!(case("armies 1..2,1..2 knight --window 1")["counts"], json!([1, 0, 0, 0]));
    assert!(folder.ok("armies --window 3 --coords chess").err.contains("`armies` has no use for it"));
}

#[test]
fn the_library_draws_what_the_command_line_does() -> Result<(), leapers::Error> {
    let knights = || [Knight::new(2, 1).unwrap(), Knight::new(3, 2).unwrap()];
    let look = Look::dark().cell(4);
    for (figure, line) in [
        (Trapped::new(knights()).max_steps(3).draw(&look)?, "trapped knight zebra --max-steps 3"),
        (Armies::new(knights()).window(5).draw(&look)?, "armies knight zebra --window 5"),
    ] {
        for format in figure.formats() {
            assert!(
                figure.encode(format)? == bytes(&format!("{line} --theme dark --cell 4"), format),
                "{line} as {format}"
            );
        }
    }
    for (error, complaint) in [
        (Trapped::new([]).draw(&look).unwrap_err(), "no case"),
        (Armies::new([]).draw(&look).unwrap_err(), "no knight"),
        (Armies::new(knights().into_iter().cycle()).draw(&look).unwrap_err(), "armies"),
        (Armies::new(knights()).window(0).draw(&look).unwrap_err(), "too small"),
    ] {
        assert!(error.message().contains(complaint), "{error}");
    }
    Ok(())
}

#[test]
fn knights_that_are_soon_trapped_are_not_refused_for_the_steps_that_they_might_make() {
    let folder = Folder::new();
    folder.ok("trapped 1..12,1..12 --max-steps 1e7 -o a.json --dry-run");
    assert_eq!(folder.run("trapped 1..40,0 --max-steps 1e7 -o a.json --dry-run").status, Some(2));
}

fn number_from_zero(place: Place) -> usize {
    spiral().position(|other| other == place).unwrap()
}

#[test]
fn the_rule_of_a_trapped_knight_names_its_first_leap() {
    for (parts, count) in
        [(&[(2, 1)][..], "eight"), (&[(3, 3)], "four"), (&[(7, 2)], "eight"), (&[(2, 1), (3, 1)], "16")]
    {
        let (_, _, number) = naive_trapped(parts, 1);
        let said = description(&format!("trapped {} --max-steps 3000", typed(parts)));
        assert!(said.contains(&format!("From 1 it can leap to {count} ")), "{said}");
        assert!(said.contains(&format!("takes the lowest, {number}.")), "{said}");
    }
}

#[test]
fn only_a_knight_that_is_trapped_has_its_trap_enlarged() {
    assert!(description("trapped").contains("No way out."));
    assert!(!description("trapped --max-steps 2000").contains("No way out"));
}

#[test]
fn the_spiral_has_axes_only_if_the_author_points_at_squares() {
    for command in ["trapped", "armies --window 31"] {
        let is_hidden = |options: &str| {
            let line = format!("{command} {options}");
            png(&line) == png(&format!("{line} --hide axes"))
        };
        assert!(is_hidden(""), "{command}");
        assert!(!is_hidden("--mark 3,3"), "{command}");
    }
}

#[test]
fn insets_cost_the_tiny_squares_of_armies_no_pixel() {
    let line = "armies antelope zebra";
    let image = picture(&bytes(line, Format::Png));
    assert!(description(line).contains("The rule"));
    // The page is 700 pixels wide, so three is the most that each of 201 squares can have.
    assert_eq!((0..image.width()).filter(|&x| image[(x, 200)] != image[(0, 0)]).count(), 3 * 201);
}

#[test]
fn the_rule_of_armies_names_the_first_square_that_is_passed_over() {
    for (parts, who) in [([(2, 1), (2, 1)], "the second army"), ([(2, 1), (3, 1)], "the camels")] {
        let armies = parts.map(|part| vec![part]);
        let owners = naive_armies(&armies, 9);
        let owner = |(x, y): Place| owners[(y + 4) as usize][(x + 4) as usize];
        let said = description(&format!("armies {} {} --window 101", typed(&armies[0]), typed(&armies[1])));
        let rule = said.split("The rule. ").nth(1).unwrap();
        let numbers: Vec<usize> =
            rule.split_inclusive('.').next().unwrap().split([' ', ',', '.']).flat_map(str::parse).collect();
        let (&taken, skipped) = numbers.split_last().unwrap();
        let army = usize::from(rule.contains(who));
        assert_eq!(owner(spiral().nth(taken).unwrap()), Some(army), "{said}");
        for place in skipped.iter().map(|&number| spiral().nth(number).unwrap()) {
            let attackers = targets(&armies[1 - army], place).into_iter().filter(|&(x, y)| x.abs().max(y.abs()) <= 4);
            assert!(attackers.map(owner).any(|other| other == Some(1 - army)), "{said}");
            assert!(number_from_zero(place) < taken, "{said}");
        }
    }
}
