//! Pictures, decoded and held against the numbers that they show.

use std::collections::{BTreeMap, BTreeSet};

use image::RgbaImage;
use leapers::Format;

use crate::support::{Folder, bytes, case, frames, picture, png, project, read, text};

fn film(line: &str) -> Vec<(RgbaImage, u32)> {
    frames(&bytes(line, Format::Gif))
}

fn delays(line: &str) -> Vec<u32> {
    film(line).into_iter().map(|(_, delay)| delay).collect()
}

/// Returns the pixels of one square of a bare board whose origin is at the top.
fn square(image: &RgbaImage, cell: u32, (x, y): (u32, u32)) -> Vec<[u8; 4]> {
    (0..cell * cell).map(|place| image.get_pixel(x * cell + place % cell, y * cell + place / cell).0).collect()
}

fn worst_difference(first: &RgbaImage, second: &RgbaImage) -> u8 {
    assert_eq!(first.dimensions(), second.dimensions());
    first.iter().zip(second.iter()).map(|(first, second)| first.abs_diff(*second)).max().unwrap()
}

#[test]
fn each_of_200_layers_has_one_flat_colour_of_its_own() {
    for (choice, look) in [
        ("wazir --board 199x2", ""),
        ("17,8 --board 25", "--theme dark"),
        ("wazir --board 199x2", "--palette white,silver"),
    ] {
        let distances: Vec<Vec<Option<usize>>> = read(&case(&format!("reach {choice}"))["distance"]);
        let line = format!("reach {choice} {look} --bare --cell 3 --origin top");
        let (still, film, mut colours) = (png(&line), film(&line), BTreeMap::new());
        assert_eq!(still.dimensions(), (3 * distances[0].len() as u32, 3 * distances.len() as u32));
        let squares =
            || (0..).zip(&distances).flat_map(|(y, row)| (0..).zip(row).map(move |(x, distance)| ((x, y), *distance)));
        for (place, distance) in squares() {
            assert_eq!(square(&still, 3, place), [*colours.entry(distance).or_insert(square(&still, 3, place)[0]); 9]);
        }
        assert_eq!(BTreeSet::from_iter(colours.values()).len(), colours.len());
        assert_eq!(film.len(), colours.keys().flatten().count());
        let unreached = square(&film[0].0, 3, (1, 0))[0];
        for (moves, (frame, _)) in film.iter().enumerate() {
            assert!(squares().all(|(place, distance)| square(frame, 3, place)[4]
                == if distance.is_some_and(|own| own <= moves) { colours[&distance] } else { unreached }));
        }
    }
}

#[test]
fn the_origin_is_at_the_bottom_unless_it_is_moved() {
    let line = "reach zebra --board 9x6 --bare --cell 2";
    assert!(image::imageops::flip_vertical(&png(line)) == png(&format!("{line} --origin top")));
    // The start, a1, has the first colour of the light theme's ramp.
    assert_eq!(png(line).get_pixel(0, 11).0, [0xfd, 0xee, 0xb0, 255]);
}

#[test]
fn palettes_cycles_and_panels_share_colours() {
    let row = |line: &str| png(&format!("{line} --bare --cell 1")).pixels().map(|pixel| pixel.0).collect::<Vec<_>>();
    let [red, blue] = [[255, 0, 0, 255], [0, 0, 255, 255]];
    assert_eq!(row("reach wazir --board 4x1 --cycle 2 --palette red,blue"), [red, blue, red, blue]);
    assert_eq!(row("map --show parity --board 3x1 --palette red,blue"), [red, blue, red]);
    let panels = row("reach wazir@2x1 wazir@5x1 --columns 1");
    assert_eq!(panels[1..3], panels[25..27]);
}

#[test]
fn a_scale_multiplies_the_pixels_and_webp_holds_the_same() {
    for line in ["reach", "roam", "survival", "classes", "map", "atlas", "clock", "reach --background none"] {
        let (plain, tripled) = (png(line), png(&format!("{line} --scale 3")));
        assert_eq!(tripled.dimensions(), (3 * plain.width(), 3 * plain.height()));
        assert!(picture(&bytes(line, Format::Webp)) == plain, "{line}");
    }
}

#[test]
fn backgrounds_and_themes() {
    let corner = |line: &str| png(line).get_pixel(0, 0).0;
    assert_eq!(
        [corner("reach"), corner("reach --background '#102030'"), corner("reach --theme dark")],
        [[255; 4], [16, 32, 48, 255], [18, 21, 28, 255]]
    );
    assert_eq!(corner("survival --background none")[3], 0);
    let see_through = film("roam --steps 12 --tween 1 --background none");
    let opaque_pixels = |frame: &RgbaImage| frame.pixels().filter(|pixel| pixel[3] > 0).count();
    assert!(see_through.iter().all(|(frame, _)| frame.get_pixel(0, 0)[3] == 0));
    assert!(opaque_pixels(&see_through[11].0) < opaque_pixels(&see_through[10].0), "a counter leaves nothing behind");

    let folder = Folder::with("own.toml", "unreached = \"#abcdef\"");
    folder.ok("reach camel --bare --theme own.toml --theme light -o {theme}.png");
    let (own, light) = (picture(&folder.read("own.png")), picture(&folder.read("light.png")));
    let changed: Vec<_> = own.pixels().zip(light.pixels()).filter(|(own, light)| own != light).collect();
    assert_eq!(changed.len(), own.pixels().len() / 2);
    assert!(changed.iter().all(|(own, _)| own.0 == [0xab, 0xcd, 0xef, 255]));
}

#[test]
fn frames_and_delays() {
    assert_eq!(delays("reach --delay 120 --hold 900"), [120, 120, 120, 120, 120, 120, 900]);
    assert_eq!(delays("roam --steps 2 --tween 1 --delay 50"), [50, 50, 2000]);
    assert_eq!(delays("roam --steps 2 --tween 3 --delay 100 --hold 20"), [40, 30, 30, 40, 30, 30, 20]);
    assert_eq!(delays("roam --steps 1 --delay 50"), [30, 20, 2000]);
    assert_eq!(delays("roam 9,9 --steps 3").len(), 13);
    assert_eq!(
        [
            delays("roam --steps 0").len(),
            delays("map --show occupancy --steps 5").len(),
            delays("clock 12 11 --stride 3").len()
        ],
        [1, 6, 12]
    );
    let repeat = |line: &str| gif::Decoder::new(&bytes(line, Format::Gif)[..]).unwrap().repeat();
    assert_eq!([repeat("reach"), repeat("reach --once")], [gif::Repeat::Infinite, gif::Repeat::Finite(0)]);
}

#[test]
fn the_knight_stands_where_the_walk_says() {
    let choice = "roam 2,1 --board 6 --steps 70 --seed 3";
    let walk: Vec<(u32, u32)> = read(&case(choice)["walk"]);
    let film = film(&format!("{choice} --bare --cell 30 --origin top --tween 1"));
    assert_eq!(film.len(), walk.len());
    for ((frame, _), place) in film.iter().zip(walk) {
        let dark = |own: &(u32, u32)| {
            square(frame, 30, *own).iter().filter(|pixel| pixel[..3].iter().all(|&channel| channel < 60)).count()
        };
        assert_eq!(
            (0..36).map(|index| (index % 6, index / 6)).filter(|own| dark(own) > 0).collect::<Vec<_>>(),
            [place]
        );
    }
}

#[test]
fn a_wrapping_hop_never_crosses_the_middle() {
    let wraps = |seed: &u32| {
        case(&format!("roam wazir --board 9x1 --topology modular --steps 1 --seed {seed}"))["walk"][1][0] == 8
    };
    let film = film(&format!(
        "roam wazir --board 9x1 --topology modular --steps 1 --seed {} --bare --cell 40",
        (1..).find(wraps).unwrap()
    ));
    let holds_knight = |frame: usize, x: u32| square(&film[frame].0, 40, (x, 0)).iter().any(|pixel| pixel[2] < 60);
    assert!(holds_knight(2, 0));
    assert!(holds_knight(2, 8));
    assert!(!holds_knight(4, 0));
    assert!(film.iter().all(|(frame, _)| (1..8).all(|x| square(frame, 40, (x, 0)) == square(&film[0].0, 40, (x, 0)))));
}

#[test]
fn a_gif_ends_as_its_still_and_never_flickers() {
    for line in
        ["reach 2,1 camel --board 12 --to 5,5", "reach 17,8@25 --theme dark --hide insets", "clock 12 31 --stride 3"]
    {
        let (film, still) = (film(line), png(line));
        assert!(worst_difference(&film[film.len() - 1].0, &still) < 50, "{line}");
        let heading = |frame: &RgbaImage| frame.as_raw()[..frame.width() as usize * 4 * 60].to_vec();
        assert!(film.iter().all(|(frame, _)| heading(frame) == heading(&film[0].0)));
    }
}

#[test]
fn svgs_need_no_font_and_share_no_ids() {
    let ids = |line: &str| {
        let svg = text(line, Format::Svg);
        let document = roxmltree::Document::parse(&svg).unwrap();
        assert!(document.descendants().all(|node| !["text", "image", "style"].contains(&node.tag_name().name())));
        let description = document.root_element().children().find(|node| node.has_tag_name("desc")).unwrap();
        assert!(description.text().unwrap().contains("(2,1)-knight"), "{line}");
        document.descendants().filter_map(|node| node.attribute("id")).map(str::to_owned).collect::<BTreeSet<_>>()
    };
    assert!(ids("reach").is_disjoint(&ids("reach --theme dark")));
    assert!(ids("reach").is_disjoint(&ids("survival")));
    assert!(!ids("reach").is_empty());
    assert!(text("reach --board 400", Format::Svg).contains("data:image/png"));
}

#[test]
fn an_svg_clips_without_nesting() {
    for line in ["classes --bare", "roam --bare --fall", "classes 2,1 3,1 --bare --topology modular"] {
        let svg = text(line, Format::Svg);
        let document = roxmltree::Document::parse(&svg).unwrap();
        let named = |name: &'static str| document.descendants().filter(move |node| node.has_tag_name(name));
        let defined: Vec<_> =
            named("clipPath").map(|clip| format!("url(#{})", clip.attribute("id").unwrap())).collect();
        let used: Vec<_> = named("g").filter_map(|group| group.attribute("clip-path")).collect();
        assert_eq!(named("svg").count(), 1, "{line}");
        assert!(!used.is_empty(), "{line}");
        assert_eq!(used, defined, "{line}");
    }
}

#[test]
fn a_gifs_first_frame_fills_its_screen() {
    for line in ["reach --background none", "clock --background none --bare", "roam --steps 1"] {
        let file = bytes(line, Format::Gif);
        let mut decoder = gif::Decoder::new(&file[..]).unwrap();
        let screen = (0, 0, decoder.width(), decoder.height());
        let first = decoder.next_frame_info().unwrap().unwrap();
        assert_eq!((first.left, first.top, first.width, first.height), screen, "{line}");
    }
}

#[test]
fn the_golden_pictures_are_unchanged() {
    let manifest = project("tests/golden/golden.toml").display().to_string();
    let ran = Folder::new().run(&format!("build {} --check", shlex::try_quote(&manifest).unwrap()));
    assert_eq!(
        ran.status,
        Some(0),
        "{}{}If that is meant, look at the result of: cargo run -- build tests/golden/golden.toml",
        ran.out,
        ran.err
    );
}
