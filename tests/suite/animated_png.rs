//! Animated PNG, as other decoders read it.

use std::io::Cursor;

use image::codecs::png::PngDecoder;
use image::{AnimationDecoder, RgbaImage};
use leapers::Format;

use crate::support::{Folder, assert_looks_alike, bytes, frames, has, picture};

/// Returns each frame as a viewer shows it, with its delay in milliseconds.
pub fn png_frames(file: &[u8]) -> Vec<(RgbaImage, u32)> {
    let frames = PngDecoder::new(Cursor::new(file)).unwrap().apng().unwrap().into_frames().map(Result::unwrap);
    let timed = |frame: image::Frame| {
        let (numerator, denominator) = frame.delay().numer_denom_ms();
        (frame.into_buffer(), numerator / denominator)
    };
    frames.map(timed).collect()
}

#[test]
fn it_keeps_its_times_to_the_millisecond() {
    for (options, times, plays) in [
        ("", [160, 80, 80, 80, 2000], 0),
        ("--delay 103 --hold 777 --once", [28, 25, 25, 25, 777], 1),
        ("--hold 100000", [160, 80, 80, 80, 100_000], 0),
    ] {
        let file = bytes(&format!("roam --steps 1 --bare --cell 4 --animate {options}"), Format::Png);
        assert_eq!(png_frames(&file).iter().map(|frame| frame.1).collect::<Vec<_>>(), times);
        let reader = png::Decoder::new(Cursor::new(&file)).read_info().unwrap();
        assert_eq!(reader.info().animation_control.unwrap().num_plays, plays);
    }
}

#[test]
fn it_shows_the_gifs_frames_and_by_default_the_last() {
    // A bare board has few colours, so the GIF's are exact.
    let line = "reach zebra --bare --cell 5";
    let file = bytes(&format!("{line} --animate"), Format::Png);
    assert!(png_frames(&file) == frames(&bytes(line, Format::Gif)));
    assert!(picture(&file) == picture(&bytes(line, Format::Png)));
}

#[test]
fn frames_that_reveal_squares_match_their_stills() {
    for figure in [
        "wazir --board 9x6 --block 2,0:2,3 --width 340",
        "wazir --board 9x6 --flip --zoom 1,1:3,2 --width 420 --background none",
        "wazir 2,1 --board 9x6 --cell 4",
        "wazir ferz --board 13x3 --origin top --bare --cell 3 --scale 2",
        "wazir ferz --board 14x2 --together --bare --cell 1",
    ] {
        let shown = png_frames(&bytes(&format!("reach {figure} --animate"), Format::Png));
        for frame in [1, 6, 11] {
            let still = picture(&bytes(&format!("reach {figure} --frame {frame}"), Format::Png));
            assert!(shown[frame].0 == still, "frame {frame} of {figure}");
        }
    }
}

#[test]
fn its_transparency_is_soft() {
    let line = "clock 12 --stride 3 --background none --width 240";
    let shown = png_frames(&bytes(&format!("{line} --animate"), Format::Png));
    let (last, _) = shown.last().unwrap();
    assert!(last.pixels().any(|pixel| pixel[3] == 0));
    assert!(last.pixels().any(|pixel| (64..192).contains(&pixel[3])));
    // The hand and the counter have left no trace of where they were.
    let still = picture(&bytes(line, Format::Png));
    assert!(last.pixels().zip(still.pixels()).all(|(moved, still)| moved[3] == still[3]));
}

/// Turns `a.png` into `a.mp4`, with the very line that the refusal gives.
fn make_video(folder: &Folder) {
    let refusal = folder.run("roam -o a.mp4").err;
    folder.ask(&format!("{} -loglevel error", refusal.split('`').find(|part| part.starts_with("ffmpeg")).unwrap()));
}

#[test]
fn ffmpeg_lays_a_transparent_animation_on_white() {
    if !has("ffmpeg") {
        return;
    }
    let line = "roam --steps 1 --width 240 --animate";
    let folder = Folder::with("a.png", bytes(&format!("{line} --background none"), Format::Png));
    make_video(&folder);
    folder.ask("ffmpeg -loglevel error -i a.mp4 -frames:v 1 first.png");
    let (on_white, _) = png_frames(&bytes(&format!("{line} --background white"), Format::Png)).remove(0);
    assert_looks_alike(&on_white, &picture(&folder.read("first.png")), 0, 14, "the first frame");
}

#[test]
fn ffmpeg_makes_a_video_of_the_whole_length() {
    if !has("ffmpeg") || !has("ffprobe") {
        return;
    }
    let folder = Folder::new();
    folder.ok("roam --steps 3 --width 201 --animate -o a.png");
    make_video(&folder);
    let seconds: f64 =
        folder.ask("ffprobe -v error -show_entries format=duration -of csv=p=0 a.mp4").trim().parse().unwrap();
    assert!((seconds - 3.2).abs() < 0.03, "{seconds}");
}

#[test]
fn animate_is_a_key_a_part_of_the_recipe_and_a_setting() {
    let manifest = "output = '.'\n[defaults]\nanimate = true\nbare = true\ncell = 4\n\
        [[figure]]\nkind = 'reach'\ndelay = 33\noutput = ['a.png', 'a.svg', 'a.pdf']\n\
        [[figure]]\nkind = 'map'\noutput = 'still.png'\n\
        [[gallery]]\nboard = 8\nfigures = ['reach.png', 'map-moves']";
    let folder = Folder::with("figures.toml", manifest);
    assert!(!folder.ok("build").err.contains("warning"));
    assert_eq!(png_frames(&folder.read("gallery/2-1_8x8_bounded_0-0/reach.png")).len(), 7);
    assert!(folder.read("still.png") == bytes("map --bare --cell 4", Format::Png));
    assert!(folder.read("a.pdf") == bytes("reach --bare --cell 4", Format::Pdf));
    assert!(bytes("reach --bare --animate", Format::Gif) == bytes("reach --bare", Format::Gif));

    let case = leapers::Case::new(
        "2,1".parse().unwrap(),
        leapers::Board::new(8, 8, leapers::Topology::Bounded).unwrap(),
        "a1".parse().unwrap(),
    );
    let look = leapers::Look::light().animate(true).bare(true).cell(4).delay(33);
    let figure = leapers::commands::Reach::new(case).draw(&look).unwrap();
    for (name, format) in [("a.png", Format::Png), ("a.svg", Format::Svg)] {
        let recipe = folder.recipe(name);
        assert!(bytes(&recipe, format) == folder.read(name), "{recipe}");
        assert!(figure.encode(format).unwrap() == folder.read(name));
    }
}

#[test]
fn a_check_reads_every_frame() {
    let manifest = "output = '.'\n[[figure]]\nkind = 'reach'\nbare = true\ncell = 4\nanimate = true\noutput = 'a.png'";
    let folder = Folder::with("figures.toml", manifest);
    folder.ok("build");
    let file = folder.read("a.png");
    // This changes one byte of the last chunk of a kind, and mends its checksum.
    let rewritten = |kind: &[u8], offset: usize, byte: u8| {
        let start = file.windows(4).rposition(|bytes| bytes == kind).unwrap();
        let end = start + 4 + u32::from_be_bytes(file[start - 4..start].try_into().unwrap()) as usize;
        let mut file = file.clone();
        file[start + 4 + offset] = byte;
        let sum = zlib_rs::crc32::crc32(0, &file[start..end]);
        file[end..end + 4].copy_from_slice(&sum.to_be_bytes());
        file
    };
    // The three edits change the compressor's level, a delay, and the number of plays.
    for (file, status) in
        [(rewritten(b"fdAT", 5, 0xda), 0), (rewritten(b"fcTL", 21, 1), 1), (rewritten(b"acTL", 7, 3), 1)]
    {
        folder.write("a.png", file);
        assert_eq!(folder.run("build --check").status, Some(status));
    }
}
