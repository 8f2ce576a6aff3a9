//! A still for each move or layer.

use leapers::commands::Clock;
use leapers::{Format, Look};

use crate::animated_png::png_frames;
use crate::support::{Folder, bytes, changed_pixels, picture};

#[test]
fn there_is_a_still_for_each_move_and_it_is_the_animations() {
    let folder = Folder::new();
    // The second figure is transparent, and its board wraps.
    for (name, options) in
        [("a", "--bare --cell 12"), ("b", "--board 5 --topology modular --background none --width 200")]
    {
        let line = format!("roam --steps 10 --tween 2 {options} --animate");
        assert_eq!(folder.ok(&format!("{line} -o {name}/move-{{frame}}.png -o {name}.png")).err, "");
        assert_eq!(folder.names(name), (0..=10).map(|frame| format!("move-{frame:02}.png")).collect::<Vec<_>>());
        let frames = png_frames(&folder.read(&format!("{name}.png")));
        for (still, (frame, _)) in folder.tree(name).values().zip(frames.iter().step_by(2)) {
            // The decoder blends in floats, which may round a channel down.
            let is_alike = |(ours, theirs): (&image::Rgba<u8>, &image::Rgba<u8>)| {
                (ours[3] == 0 && theirs[3] == 0) || (0..4).all(|channel| ours[channel].abs_diff(theirs[channel]) <= 1)
            };
            assert!(picture(still).pixels().zip(frame.pixels()).all(is_alike), "{line}");
        }
    }
}

#[test]
fn each_frame_has_a_recipe_that_draws_just_it() {
    let folder = Folder::new();
    folder.ok("reach 2,1 camel --bare -o {knight}/{frame}.pdf");
    // From a corner the knight needs six moves, and the camel five.
    assert_eq!((folder.names("2-1").len(), folder.names("3-1").len()), (7, 6));
    let recipe = folder.recipe("3-1/2.pdf");
    assert!(recipe.contains("--frame 2"), "{recipe}");
    assert_eq!(folder.ok(&format!("{recipe} -o a.pdf")).err, "");
    assert!(folder.read("a.pdf") == folder.read("3-1/2.pdf"));

    let figure = Clock::new([12]).draw(&Look::light().frame(3)).unwrap();
    assert_eq!(figure.frames().unwrap(), 13);
    assert!(figure.encode(Format::Svg).unwrap() == bytes("clock --frame 3", Format::Svg));
}

#[test]
fn a_check_reads_each_frame_and_strays_are_named_but_kept() {
    let manifest =
        |steps: u32| format!("[[figure]]\nkind = 'roam'\nbare = true\nsteps = {steps}\noutput = 'm{{frame}}.svg'");
    let folder = Folder::with("figures.toml", manifest(4));
    assert!(folder.ok("build").err.contains("5 files written"));
    folder.ok("build --check");
    std::fs::remove_file(folder.path("output/m1.svg")).unwrap();
    folder.write("output/m3.svg", "other");
    let checked = folder.run("build --check");
    assert_eq!(checked.status, Some(1));
    assert_eq!(checked.out.replace('\\', "/"), "missing: output/m1.svg\ndiffers: output/m3.svg\n");

    folder.write("figures.toml", manifest(2));
    let warning = folder.ok("build").err;
    assert!(warning.contains("2 other files"), "{warning}");
    assert!(warning.contains("m3.svg"), "{warning}");
    assert_eq!(folder.names("output").len(), 5);
}

#[test]
fn what_cannot_have_frames_or_could_lose_a_file_is_refused() {
    for (line, complaint) in [
        ("reach -o {frame}.gif", "is not a still"),
        ("reach -o {frame}.json", "is not a still"),
        ("survival -o {frame}.png", "cannot fill in {frame}"),
        ("map --show lifetime -o {frame}.png", "does not change"),
        ("map --show lifetime --frame 0 -o a.png", "does not change"),
        ("reach -o {frame}/a.png", "not in a folder's name"),
        ("reach -o {frame}-{frame}.png", "just once"),
        ("reach -o a.json -o a.png --frame 7", "from 0 to 6"),
        ("roam --steps 10000 -o {frame}.png", "10,001 stills"),
        ("reach -o a{frame}.png -o a3.png", "could be one file"),
        ("reach -o b/../A03.png -o a{frame}.png", "could be one file"),
        ("reach -o a{frame}-1.png -o a2-{frame}.png", "could be one file"),
        ("reach -o a{frame}.png -o a1{frame}.png", "could be one file"),
    ] {
        let folder = Folder::new();
        folder.refuses(line, complaint);
        assert!(folder.names("").is_empty(), "{line}");
    }
    Folder::new().ok("reach --bare --cell 1 -o a1{frame}.png -o a2{frame}.png -o a3.png -o a-1.png");
}

#[cfg(unix)]
#[test]
fn a_link_never_leads_a_frame_onto_the_manifest_or_out_of_its_folder() {
    let manifest = "output = '.'\n[[figure]]\nkind = 'reach'\noutput = '{frame}.svg'";
    let folder = Folder::with("figures.toml", manifest);
    std::os::unix::fs::symlink("figures.toml", folder.path("4.svg")).unwrap();
    assert!(folder.run("build").err.contains("would replace the manifest"));
    assert_eq!(folder.text("figures.toml"), manifest);
    folder.write("out/other", "");
    std::os::unix::fs::symlink("../elsewhere.svg", folder.path("out/4.svg")).unwrap();
    assert!(folder.run("build -o out").err.contains("would leave the output folder"));
}

#[test]
fn a_very_long_path_grows_as_squares_in_the_accent_colour() {
    let line = "reach wazir --board 4200x1 --to 4199,0 --cell 1 --hide title,subtitle,notes,legend,axes,start";
    let after = |moves: u32| picture(&bytes(&format!("{line} --frame {moves}"), Format::Png));
    let (earlier, later) = (after(3_000), after(3_100));
    let changed = changed_pixels(&earlier, &later);
    assert_eq!(changed.len(), 100);
    let is_accent = |&(x, y): &(u32, u32)| matches!(later.get_pixel(x, y).0, [180..=255, 0..100, 0..100, _]);
    assert!(changed.iter().all(is_accent));
}
