//! The marks on boards, read back from their pixels: each can be seen, hides nothing and agrees with its key.

use image::RgbaImage;
use leapers::Format;

use crate::animated_png::png_frames;
use crate::support::{bytes, picture};

/// The light theme's.
const PAPER: [u8; 4] = [255; 4];
const UNREACHED: [u8; 4] = [0xf0, 0xef, 0xee, 255];

fn png(line: &str) -> RgbaImage {
    picture(&bytes(line, Format::Png))
}

fn count(image: &RgbaImage, colour: [u8; 4]) -> usize {
    image.pixels().filter(|pixel| pixel.0 == colour).count()
}

#[test]
fn only_squares_that_are_never_reached_have_that_colour_in_any_frame() {
    for (choice, misses_some) in [("camel --board 6", true), ("camel --board 30", true), ("--board 5", false)] {
        let line = format!("reach {choice} --width 320 --hide start,notes");
        let missed = count(&png(&line), UNREACHED);
        assert_eq!(missed > 0, misses_some, "{line}");
        let film = png_frames(&bytes(&format!("{line} --animate"), Format::Png));
        assert!(film.len() > 3 && count(&film[0].0, PAPER) > count(&film[3].0, PAPER), "{line}");
        assert!(film.iter().all(|(frame, _)| count(frame, UNREACHED) == missed), "{line}");
    }
}
