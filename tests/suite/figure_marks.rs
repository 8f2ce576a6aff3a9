//! The marks on boards, read back from their pixels: each can be seen, hides nothing and agrees with its key.

use image::RgbaImage;
use leapers::Format;

use crate::animated_png::png_frames;
use crate::support::{Folder, bytes, case, changed_pixels, frames, has, picture, png, read, shown_words};

// These are the light theme's colours.
const PAPER: [u8; 4] = [255; 4];
const INK: [u8; 4] = [0x15, 0x20, 0x2d, 255];
const UNREACHED: [u8; 4] = [0xf0, 0xef, 0xee, 255];

fn count(image: &RgbaImage, colour: [u8; 4]) -> usize {
    image.pixels().filter(|pixel| pixel.0 == colour).count()
}

#[test]
fn only_squares_that_are_never_reached_have_that_colour_in_any_frame() {
    for (choice, misses_some) in [("camel --board 6", true), ("camel --board 30", true), ("--board 5", false)] {
        let line = format!("reach {choice} --width 320 --hide start,notes");
        let missed = count(&png(&line), UNREACHED);
        assert_eq!(missed > 0, misses_some, "{line}");
        let animation = png_frames(&bytes(&format!("{line} --animate"), Format::Png));
        assert!(animation.len() > 3, "{line}");
        assert!(count(&animation[0].0, PAPER) > count(&animation[3].0, PAPER), "{line}");
        assert!(animation.iter().all(|(frame, _)| count(frame, UNREACHED) == missed), "{line}");
    }
}

#[test]
fn knuths_boundary_is_ink_between_two_strips_of_paper() {
    // The (5,2)-knight needs a width of 7, on the 11 boards from 10 to 20 high.
    let image = png("atlas 5,2 --board 2..20x2..20 --cell 20");
    let is_boundary = |x: u32, y: u32| [x - 2, x, x + 2].map(|x| image.get_pixel(x, y).0) == [PAPER, INK, PAPER];
    let length = |x: u32| (0..image.height()).filter(|&y| is_boundary(x, y)).count();
    assert!((2..image.width() - 2).any(|x| length(x) >= 11 * 20 - 4));
}

#[test]
fn knuths_boundary_can_be_renamed_in_the_key() {
    if !has("pdftotext") {
        return;
    }
    let line = "atlas 5,2 --board 2..20x2..20 --cell 20";
    let renamed = shown_words(&format!("{line} --rename \"Knuth's boundary of the connected boards=Grenze\""));
    assert_eq!(renamed.matches("Grenze").count(), 1, "{renamed}");
    assert_eq!(renamed.replace("Grenze", "Knuth’s boundary of the connected boards"), shown_words(line));
}

#[test]
fn mirror_lines_keep_away_from_the_numbers() {
    const MARGIN: u32 = 18;
    let image = png("map --show orbits --cell 60 --hide title,subtitle,legend,axes,insets");
    // The falling diagonal is bare from an eighth of the way across each square to where its number may begin.
    for corner in (0..8).map(|square| MARGIN + 60 * square) {
        let fill = image.get_pixel(corner + 30, corner + 8);
        assert!((8..18).chain(42..52).all(|along| image.get_pixel(corner + along, corner + along) == fill), "{corner}");
        assert_ne!(fill.0, INK, "{corner}");
        assert_eq!(image.get_pixel(corner + 2, corner + 2).0, INK, "{corner}");
    }
}

#[test]
fn among_tiny_squares_the_start_stands_on_paper() {
    let line = "reach 7,4 --board 101 --from center --cell 2 --hide legend,notes";
    assert!(count(&png(line), PAPER) > count(&png(&format!("{line},start")), PAPER) + 80);
}

/// Draws a figure with and without its start's marker, asserts that the marker is a compact mark in ink, and returns
/// the marker's centre.
#[track_caller]
fn start_marker_centre(line: &str) -> [u32; 2] {
    let (with, without) = (png(line), png(&format!("{line},start")));
    let changed = changed_pixels(&with, &without);
    let inked = changed.iter().filter(|&&place| with[place].0 == INK).count();
    assert!(inked >= 30, "{line}: {inked} pixels of ink");
    let (xs, ys): (Vec<u32>, Vec<u32>) = changed.into_iter().unzip();
    [xs, ys].map(|along| {
        let (low, high) = (along.iter().min().unwrap(), along.iter().max().unwrap());
        assert!((20..=40).contains(&(high - low)), "{line}: the marker runs from {low} to {high}");
        (low + high) / 2
    })
}

#[test]
fn the_starts_ring_shows_once_the_knight_has_left_it() {
    for figure in ["roam --steps 3", "tour --board 5", "trapped --max-steps 9"] {
        let line = |frame: u32| format!("{figure} --width 320 --frame {frame} --hide legend");
        let first = png(&line(0));
        assert!(first == png(&format!("{},start", line(0))), "{figure}");
        let [x, y] = start_marker_centre(&line(1));
        let under_ring = image::imageops::crop_imm(&first, x - 10, y - 10, 20, 20).to_image();
        assert!(count(&under_ring, INK) > 100, "{figure}: the ring is not where the knight stood");
    }
}

#[test]
fn hiding_the_start_takes_only_its_marker_from_a_still() {
    const MARGIN: u32 = 18;
    for (figure, side) in [
        ("reach", 8),
        ("roam --steps 3", 8),
        ("roam --steps 3 --labels off", 8),
        ("tour --board 5", 5),
        ("tour --board 5 --from b1", 5),
    ] {
        let record = case(figure);
        let [file, rank]: [u32; 2] = read(record["tour"].get(0).unwrap_or(&record["from"]));
        let [x, y] = start_marker_centre(&format!("{figure} --cell 40 --hide title,subtitle,legend,axes,notes"));
        assert!(x.abs_diff(MARGIN + 40 * file + 20) <= 2, "{figure}: x is {x}");
        assert!(y.abs_diff(MARGIN + 40 * (side - 1 - rank) + 20) <= 2, "{figure}: y is {y}");
    }
}

#[test]
fn hiding_the_grid_takes_only_the_lines_between_squares() {
    const MARGIN: u32 = 18;
    let line = "reach --cell 40 --hide title,subtitle,legend,axes,notes";
    let (with, without) = (png(line), png(&format!("{line},grid")));
    let changed = changed_pixels(&with, &without);
    // Seven lines run each way, and each is two pixels wide.
    assert_eq!(changed.len(), 320 * 320 - (320 - 14) * (320 - 14));
    for (x, y) in changed {
        assert!([x, y].iter().any(|along| matches!((along - MARGIN) % 40, 0 | 39)), "{x},{y}");
        assert_eq!(with[(x, y)].0, PAPER);
    }
}

#[test]
fn a_shapes_gaps_are_as_clear_as_the_page() {
    const MARGIN: u32 = 18;
    let folder = Folder::with("ring.txt", "......\n......\n..##..\n..##..\n......\n......\n");
    let has_poppler = has("pdftocairo");
    // One pixel is in the middle of the hole, where two grid lines would cross, and one is in a square beside it.
    let alphas = |image: &RgbaImage| [(90, 90), (45, 75)].map(|(x, y)| image.get_pixel(MARGIN + x, MARGIN + y)[3]);
    let look = "--shape ring.txt --cell 30 --background none --hide title,subtitle,legend,axes,notes";
    for figure in ["reach", "roam", "tour", "leaps", "map"] {
        folder.ok(&format!("{figure} {look} -o a.png -o a.pdf"));
        assert_eq!(alphas(&picture(&folder.read("a.png"))), [0, 255], "{figure}");
        if has_poppler {
            folder.ask("pdftocairo -png -transp -singlefile -r 96 a.pdf page");
            assert_eq!(alphas(&picture(&folder.read("page.png"))), [0, 255], "{figure}");
        }
    }
    folder.ok(&format!("reach {look} -o a.gif"));
    assert!(frames(&folder.read("a.gif")).iter().all(|(frame, _)| alphas(frame) == [0, 255]));
    folder.ok("reach --shape ring.txt --bare --background none -o a.svg");
    assert!(!folder.text("a.svg").contains("#ffffff"));
}

#[test]
fn the_ends_of_a_ramp_for_tours_of_different_lengths_can_be_renamed() {
    if !has("pdftotext") {
        return;
    }
    let line = "tour 2,1@6 2,1@8 --labels off --width 320";
    let renamed = shown_words(&format!("{line} --rename first=premier"));
    assert!(renamed.contains("premier last"), "{renamed}");
    assert_eq!(renamed.replace("premier", "first"), shown_words(line));
}

#[test]
fn a_leaps_measure_outlasts_its_note() {
    let drawn = |options: &str| png(&format!("leaps --width 320 {options}"));
    let is_measured = |options: &str| drawn(options) != drawn(&format!("{options} --labels off"));
    assert_eq!(["--hide notes", "--note Mine"].map(is_measured), [true, true]);
}

#[test]
fn only_lines_between_squares_run_on_past_a_window() {
    const MARGIN: u32 = 18;
    let has_fringe = |options: &str| {
        let image = png(&format!("{options} --hide title,subtitle,legend,axes,notes"));
        // This row crosses the top left of the margin round the window, and stops short of the arrow at its middle.
        let row = (MARGIN..150).map(|x| image.get_pixel(x, MARGIN + 10).0);
        row.collect::<Vec<_>>().windows(3).any(|three| three[0] == PAPER && three[1] != PAPER && three[2] == PAPER)
    };
    assert!(has_fringe("reach --topology plane --board 21"));
    assert!(!has_fringe("reach --topology plane --board 21 --hide grid"));
    assert!(!has_fringe("reach --topology plane --board 201"));
}

#[test]
fn the_starts_marker_leaves_most_of_a_tiny_board_in_sight() {
    let figures = ["reach", "map --show hitting", "map --show obstacles", "roam --steps 3", "tour", "tour --frame 9"];
    for (figure, cell) in figures.into_iter().flat_map(|figure| [1, 2, 4, 8].map(|cell| (figure, cell))) {
        let line = format!("{figure} --from d4 --cell {cell} --width 200 --hide title,subtitle,legend,notes");
        let (with, without) = (png(&line), png(&format!("{line},start")));
        let changed = with.pixels().zip(without.pixels()).filter(|(with, without)| with != without).count();
        assert!((1..=64 * cell * cell / 5).contains(&changed), "{line}: {changed} pixels");
    }
}

#[test]
fn rings_and_arrows_leave_most_of_a_tiny_board_in_sight() {
    let line = "reach --cell 2 --width 200 --hide title,subtitle,legend,notes,start";
    // A path fades all the squares, so it is compared with another path, and the two are counted together.
    for (base, option, marks) in [("", "--mark d4", 1), ("", "--arrow b2:c4", 1), ("--to b3", "--to c2", 2)] {
        let plain = png(&format!("{line} {base}"));
        let marked = png(&format!("{line} {option}"));
        let changed = plain.pixels().zip(marked.pixels()).filter(|(plain, marked)| plain != marked).count();
        assert!((1..=marks * 16 * 16 / 5).contains(&changed), "{option}: {changed} pixels");
    }
}

/// Returns WCAG's contrast ratio.
fn contrast(first: [u8; 4], second: [u8; 4]) -> f64 {
    let [first, second] = [first, second].map(|colour| {
        let linear = colour.map(|channel| match f64::from(channel) / 255.0 {
            low @ ..0.04045 => low / 12.92,
            high => libm::pow((high + 0.055) / 1.055, 2.4),
        });
        0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2] + 0.05
    });
    first.max(second) / first.min(second)
}

/// Returns the colours of the page and of b8, which the alfil does not reach from a1.
fn page_and_unreached(options: &str) -> [[u8; 4]; 2] {
    let image = png(&format!("reach alfil --cell 20 --hide title,subtitle,legend,axes,notes {options}"));
    [image.get_pixel(0, 0).0, image.get_pixel(18 + 30, 18 + 10).0]
}

#[test]
fn unreached_squares_show_on_any_background() {
    for theme in ["light", "dark"] {
        for page in ["#1d2330", "#20242e", "#2a2a2a", "#f0efee", "#eeeeee", "#e4e4e4", "gray", "black", "ivory"] {
            for palette in ["", "--palette greys"] {
                let options = format!("--theme {theme} --background '{page}' {palette}");
                let [page, unreached] = page_and_unreached(&options);
                assert!(contrast(page, unreached) >= 1.14, "{options}: {unreached:?}");
            }
        }
    }
}

#[test]
fn unreached_squares_of_a_transparent_figure_show_on_the_usual_pages() {
    let light = [PAPER, UNREACHED, [0xe4, 0xe4, 0xe4, 255]];
    let dark = [[0, 0, 0, 255], [0x1d, 0x23, 0x30, 255], [0x30, 0x30, 0x30, 255]];
    for theme in ["light", "dark"] {
        let [_, unreached] = page_and_unreached(&format!("--theme {theme} --background none"));
        for page in light.into_iter().chain(dark) {
            assert!(contrast(page, unreached) >= 1.14, "{theme}: {unreached:?} on {page:?}");
        }
    }
}

#[test]
fn squares_whose_being_missed_is_the_point_take_a_tint_of_the_accent() {
    // This colour lies 14% of the way from the paper to the accent.
    const TINT: [u8; 4] = [0xf7, 0xe4, 0xde, 255];
    let image = png("reach 4,2 9,6 --board 25 --cell 10 --hide legend,notes,grid,start");
    // The knights reach only every second and every third file and rank.
    let missed = (25 * 25 - 13 * 13) + (25 * 25 - 9 * 9);
    assert_eq!(count(&image, TINT), missed * 10 * 10);
}

#[test]
fn a_shape_may_be_thinner_than_its_outline() {
    let folder = Folder::with("notch.txt", "#..\n...\n...\n");
    folder.ok("reach --shape notch.txt --from b2 --cell 4 --font-size 200 --bare -o a.png");
    assert_eq!(picture(&folder.read("a.png")).dimensions(), (12, 12));
}

#[test]
fn the_arrows_round_a_window_leave_a_transparent_page_clear() {
    let image = png("reach --topology plane --background none --labels off --hide grid,start,legend,notes");
    assert_eq!(count(&image, PAPER), 0);
}

#[test]
fn an_axis_without_round_values_still_has_ticks() {
    if !has("pdftotext") {
        return;
    }
    let options = "--cell 14 --labels off --hide title,subtitle,legend,notes";
    for (knights, tick) in [("11,1 13,1 17,1 19,1 21,1 23,1", "11"), ("31..60,21..23", "21")] {
        let words = shown_words(&format!("atlas {knights} {options}"));
        assert!(words.split(' ').any(|word| word == tick), "{knights}: {words}");
    }
}
