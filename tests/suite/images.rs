//! The library's images have the pixels of its files.

use std::time::Duration;

use leapers::commands::{Clock, Compose, Explain, Reach, Roam, Survival};
use leapers::{Board, Case, Error, ErrorKind, Format, Look, Square, Topology};

use crate::animated_png::png_frames;
use crate::support::picture;

fn knight_on(side: u32) -> [Case; 1] {
    let board = Board::new(side, side, Topology::Bounded).unwrap();
    [Case::new("knight".parse().unwrap(), board, Square::new(0, 0)).unwrap()]
}

#[test]
fn an_image_has_the_pixels_of_the_png() -> Result<(), Error> {
    let reach = Reach::new(knight_on(5));
    let small = Look::light().width(320);
    let clock = Clock::new([5]).draw(&small)?;
    let figures = [
        ("a palette", reach.draw(&Look::light().bare(true).cell(3).scale(2))?),
        ("true colour", Survival::new(knight_on(5)).draw(&Look::dark().width(320))?),
        ("transparency", reach.draw(&small.clone().background("none")?)?),
        ("a frame", reach.draw(&small.clone().frame(1))?),
        ("an animation", reach.draw(&small.clone().animate(true))?),
        ("parts", Compose::new([&clock, &clock]).draw(&small)?),
    ];
    for (what, figure) in figures {
        assert!(figure.image()? == picture(&figure.encode(Format::Png)?), "{what}");
    }
    Ok(())
}

#[test]
fn frames_have_the_pixels_and_times_of_the_animated_png() -> Result<(), Error> {
    let look = Look::dark().width(320).delay(103).hold(777);
    let roam = Roam::new(knight_on(5)).steps(2).tween(3);
    let file = roam.draw(&look.clone().animate(true))?.encode(Format::Png)?;
    let shown = png_frames(&file).into_iter().map(|(image, time)| (image, Duration::from_millis(time.into())));
    assert!(roam.draw(&look)?.frame_images()?.eq(shown));
    Ok(())
}

#[test]
fn frames_are_painted_one_at_a_time() -> Result<(), Error> {
    // All the frames together would take 100 GB.
    let figure = Roam::new(knight_on(8)).steps(100_000).tween(1).draw(&Look::light().bare(true).cell(64))?;
    let mut frames = figure.frame_images()?;
    assert_eq!(frames.len(), 100_001);
    assert_eq!(frames.next().unwrap().0.dimensions(), (512, 512));
    Ok(())
}

#[test]
fn an_image_too_large_for_memory_is_refused() -> Result<(), Error> {
    // Its 400 million pixels are within the limit for a file.
    let figure = Reach::new(knight_on(20)).draw(&Look::light().bare(true).cell(1_000))?;
    let error = figure.image().err().unwrap();
    assert_eq!(error.kind(), ErrorKind::Limit);
    assert!(error.message().contains("held as one image"), "{error}");
    assert_eq!(figure.frame_images().err().unwrap().kind(), ErrorKind::Limit);
    Ok(())
}

#[test]
fn a_command_without_the_picture_is_refused() -> Result<(), Error> {
    let error = Explain::new(knight_on(5)).draw(&Look::light())?.image().err().unwrap();
    assert!(error.message().contains("`explain` cannot write png"), "{error}");
    let error = Survival::new(knight_on(5)).draw(&Look::light())?.frame_images().err().unwrap();
    assert!(error.message().contains("`survival` cannot write gif"), "{error}");
    Ok(())
}
