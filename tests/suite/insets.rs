//! Which figures have insets, and the close-ups that an author asks for.

use image::RgbaImage;
use leapers::commands::Reach;
use leapers::{Board, Case, Format, Look, Square, Topology};

use crate::support::{Folder, bytes, description, frames, has, png, shown_words};

const INK: [u8; 4] = [0x15, 0x20, 0x2d, 255];

#[test]
fn insets_go_with_our_notes() {
    assert!(description("trapped").contains("The rule"));
    for options in ["--hide insets", "--hide notes", "--note Hallo", "--bare", "camel zebra"] {
        assert!(!description(&format!("trapped {options}")).contains("The rule"), "{options}");
    }
}

#[test]
fn a_note_is_not_repeated_by_an_inset() {
    for options in ["", "--hide insets"] {
        assert_eq!(description(&format!("trapped {options}")).matches("all eight squares").count(), 1, "{options}");
    }
}

#[test]
fn a_board_that_cannot_shrink_still_has_insets() {
    for side in [240, 256, 300, 320, 340] {
        assert!(description(&format!("reach --board {side}")).contains("How it spreads"), "{side}");
    }
    assert!(description("roam --board 256").contains("The whole walk, enlarged"));
    assert_eq!(png("reach --board 256 --hide insets").width(), 700);
}

#[test]
fn an_authors_close_up_takes_the_place_of_ours_and_stays_under_a_note() {
    let said = description("trapped --zoom -2,-2:2,2");
    assert!(said.contains("−2,−2 – 2,2"), "{said}");
    assert!(!said.contains("No way out"), "{said}");
    assert!(description("reach --zoom c3:a1 --note Hallo").ends_with("Hallo. a1 – c3."));
}

#[test]
fn a_close_up_shows_the_numbers_that_the_board_is_too_fine_for() {
    if !has("pdftotext") {
        return;
    }
    // These are the knight's distances from the corner, which are the same on any large board.
    let words = shown_words("reach --board 1200 --zoom 0,0:3,3 --hide title,subtitle,notes,legend,axes,start");
    let mut numbers: Vec<&str> = words.split(' ').filter(|word| word.parse::<u8>().is_ok()).collect();
    let mut expected: Vec<&str> = "0 3 2 3  3 4 1 2  2 1 4 3  3 2 3 2".split_whitespace().collect();
    numbers.sort_unstable();
    expected.sort_unstable();
    assert_eq!(numbers, expected);
}

/// Returns the colour near the corner of each square of the lowest close-up, whose frame is the last ink on the page.
fn close_up_colours(image: &RgbaImage, side: u32) -> Vec<[u8; 4]> {
    let is_ink = |x: u32, y: u32| image.get_pixel(x, y).0 == INK;
    let bottom = (0..image.height()).rfind(|&y| (0..image.width()).any(|x| is_ink(x, y))).unwrap();
    let columns: Vec<u32> = (0..image.width()).filter(|&x| is_ink(x, bottom)).collect();
    let cell = (columns.len() as u32 - 4) / side;
    let colour = |index: u32| image.get_pixel(columns[0] + 6 + index % side * cell, bottom - 6 - index / side * cell).0;
    (0..side * side).map(colour).collect()
}

#[test]
fn a_close_up_has_the_colours_of_its_own_squares_however_the_board_is_turned() {
    for turn in ["", "--flip", "--origin top"] {
        let choice = format!("reach 5,2 --board 60 {turn}");
        let whole = png(&format!("{choice} --bare --cell 1"));
        let zoomed = png(&format!("{choice} --zoom 10,20:14,24 --hide title,subtitle,notes,legend,axes --width 400"));
        let (left, bottom) = match turn {
            "--flip" => (45, 24),
            "--origin top" => (10, 24),
            _ => (10, 39),
        };
        let expected: Vec<[u8; 4]> =
            (0..25).map(|index| whole.get_pixel(left + index % 5, bottom - index / 5).0).collect();
        assert_eq!(close_up_colours(&zoomed, 5), expected, "{turn}");
    }
}

#[test]
fn a_close_up_moves_with_its_animation() {
    let line = "reach --board 12 --zoom 0,0:2,2 --hide title,subtitle,notes,legend,axes,start --width 400";
    let animation = frames(&bytes(line, Format::Gif));
    let colours = |frame: usize| close_up_colours(&animation[frame].0, 3);
    // The squares 2,1 and 1,2 take one move, and 1,1 takes four.
    assert_eq!((0..9).filter(|&index| colours(0)[index] != colours(1)[index]).collect::<Vec<_>>(), [5, 7]);
    assert_ne!(colours(3)[4], colours(4)[4]);
}

#[test]
fn a_bad_rectangle_is_refused() {
    let folder = Folder::new();
    folder.refuses("reach --zoom a1", "`a1` is not a rectangle");
    folder.refuses("reach --zoom a1:j9", "--zoom");
    folder.refuses("reach --board 300 --zoom 0,0:200,5", "201 squares a side in a close-up");
    folder.refuses("reach 1..9,1..4 --zoom a1:b2", "close-ups, and the limit is 24");
    folder.refuses("armies --window 11 --zoom 0,0:6,6", "outside the window");
}

#[test]
fn the_library_zooms_as_the_command_line_does() -> Result<(), leapers::Error> {
    let case = Case::new("2,1".parse()?, Board::new(30, 30, Topology::Bounded)?, Square::new(0, 0))?;
    let figure = Reach::new([case]).draw(&Look::light().zoom(Square::new(0, 0), Square::new(4, 4)))?;
    assert_eq!(figure.encode(Format::Png)?, bytes("reach --board 30 --zoom 0,0:4,4", Format::Png));
    Ok(())
}
