//! The options that fit a figure to an author's page.

use leapers::Format;

use crate::support::{Folder, bytes, changed_pixels, description, has, picture, png, project, shown_words};

fn size(line: &str) -> (u32, u32) {
    png(line).dimensions()
}

#[test]
fn a_page_has_the_size_that_was_asked_for() {
    for command in ["reach", "roam", "survival", "classes", "clock", "leaps", "atlas 1..3,1..3"] {
        assert_eq!(size(command).0, 700, "{command}");
        assert_eq!(size(&format!("{command} --width 5in --height 450pt")), (480, 600), "{command}");
    }
    assert_eq!(size("reach --width 25.4cm --scale 2").0, 1920);
    assert_eq!(size("reach --bare --width 100"), size("reach --bare --cell 12 --width 100"));
}

#[test]
fn a_figure_that_fits_a_page_fits_every_wider_one() {
    // Margins widen at 420 pixels, or at 690 with this font size.
    for command in ["reach --cell 48", "compose 'reach --cell 48' leaps"] {
        for width in [416, 420, 426, 432] {
            assert_eq!(size(&format!("{command} --width {width}")).0, width, "{command}");
        }
    }
    assert_eq!(size("reach --cell 80 --font-size 23").0, 700);
}

#[test]
fn a_png_records_its_density() {
    let png = bytes("reach --scale 2", Format::Png);
    let reader = png::Decoder::new(std::io::Cursor::new(png)).read_info().unwrap();
    // PNG counts pixels a metre, and 7,559 of those are 192 an inch.
    assert_eq!(reader.info().pixel_dims.unwrap().xppu, 7559);
}

#[test]
fn what_cannot_work_is_refused_by_name() {
    let folder = Folder::with("notes.ttf", "no font");
    for (options, named) in [
        ("--width 40", "40"),
        ("--width 7furlongs", "7furlongs"),
        ("--height 30", "30"),
        ("--width 320 --cell 60", "320"),
        ("--font-size 1px", "--font-size"),
        ("--font notes.ttf", "notes.ttf"),
        ("--font absent.otf", "absent.otf"),
        ("--mark j9", "--mark"),
        ("--arrow a1:a1", "no length"),
        ("--hide legends", "legend"),
    ] {
        folder.refuses(&format!("reach {options} -o a.png"), named);
    }
    assert_eq!(folder.names(""), ["notes.ttf"]);
}

#[test]
fn hidden_parts_give_up_their_room() {
    let height = |options: &str| size(&format!("reach knight camel --cell 30 {options}")).1;
    for part in ["title", "subtitle", "captions", "notes", "axes", "legend"] {
        assert!(height(&format!("--hide {part}")) < height(""), "{part}");
    }
    assert_eq!(height("--title ''"), height("--hide title"));
}

#[test]
fn a_hidden_part_takes_its_words_and_leaves_the_others() {
    if !has("pdftotext") {
        return;
    }
    let parts = [
        ("title", "reaches every square"),
        ("subtitle", "Fewest moves"),
        ("captions", "(3,1) camel"),
        ("notes", "keeps to one colour"),
        ("axes", "a b c d e f g h"),
        ("legend", "not reached"),
    ];
    for (hidden, _) in parts {
        let words = shown_words(&format!("reach knight camel --cell 30 --hide {hidden}"));
        for (part, phrase) in parts {
            assert_eq!(words.contains(phrase), part != hidden, "{part} with --hide {hidden}: {words}");
        }
    }
}

#[test]
fn the_authors_words_replace_ours() {
    let own = description("reach knight camel --title T --subtitle S --caption A --caption B --note N");
    assert!(own.starts_with("T. S. A"), "{own}");
    assert!(own.ends_with("N."), "{own}");
    assert!(!own.contains("colour"), "{own}");
    assert_eq!(description("reach --alt 'Une <case>'"), "Une <case>");

    let folder = Folder::new();
    assert!(!folder.ok("reach --rename MOVES=Coups -o a.png").err.contains("warning"));
    let ran = folder.ok("reach --rename Steps=Pas -o a.png");
    assert!(ran.err.contains("Steps"), "{}", ran.err);
    assert!(ran.err.contains("Moves"), "{}", ran.err);
}

#[test]
fn the_description_keeps_the_authors_capitals_and_stops() {
    let own = description("reach --title 'iPhone says “no.”' --subtitle 'هل؟' --note Wait…");
    assert!(own.starts_with("iPhone says “no.” هل؟ "), "{own}");
    assert!(own.ends_with("Wait…"), "{own}");
}

#[test]
fn windows_that_differ_only_in_size_are_named_by_it() {
    let found = description("reach --topology plane --board 11 --board 21 --from 3,3");
    assert!(found.contains("11×11 window: ") && found.contains("21×21 window: "), "{found}");
}

#[test]
fn squares_are_named_as_they_were_typed_or_as_asked() {
    for (options, expected) in [
        ("--from b1 --to c3", "from b1 to c3"),
        ("--from 1,0 --to c3", "from 1,0 to 2,2"),
        ("--from b1 --to c3 --coords 1", "from 2,1 to 3,3"),
        ("--from b1 --to c3 --coords centered", "from 0,0 to 1,2"),
        ("--board 30 --to 26,0 --coords chess", "from a1 to aa1"),
    ] {
        let description = description(&format!("reach {options}"));
        assert!(description.contains(expected), "{options}: {description}");
    }
    assert_eq!(bytes("reach --from d4 --coords 1", Format::Json), bytes("reach --from 3,3", Format::Json));
}

#[test]
fn a_flipped_board_is_turned_half_round() {
    let board = |options: &str| picture(&bytes(&format!("reach --board 7x5 --bare --cell 1 {options}"), Format::Png));
    assert_eq!(board("--flip"), image::imageops::rotate180(&board("")));
    // The start, a1, has the first colour of the light theme's ramp.
    assert_eq!(board("--flip").get_pixel(6, 0).0, [0xfd, 0xee, 0xb0, 255]);
}

#[test]
fn a_panel_that_would_be_squeezed_gets_its_own_scale() {
    let has_own = |line: &str| description(line).contains("its own scale");
    assert!(has_own("reach 5,2@8 17,8@25"));
    assert!(!has_own("reach 5,2@8 17,8@25 --color-scale shared"));
    assert!(!has_own("reach knight zebra"));
    assert!(has_own("reach knight zebra --color-scale each"));
}

#[test]
fn a_font_is_used_and_its_recipe_holds_only_its_name() {
    let folder = Folder::with("fonts/own.ttf", std::fs::read(project("fonts/SourceSans3-Bold.ttf")).unwrap());
    folder.write("fonts/theme.toml", "font = \"own.ttf\"\n");
    folder.ok("reach --font fonts/own.ttf -o flag.png");
    folder.ok("reach --theme fonts/theme.toml -o theme.png");
    assert!(picture(&folder.read("flag.png")) == picture(&folder.read("theme.png")));
    assert!(picture(&folder.read("flag.png")) != png("reach"));
    if has("pdffonts") {
        folder.ok("reach --font fonts/own.ttf -o flag.pdf");
        let fonts = folder.ask("pdffonts flag.pdf");
        assert!(fonts.contains("SourceSans3-Bold"), "{fonts}");
        assert!(!fonts.contains("SourceSans3-Regular"), "{fonts}");
    }
    assert!(folder.ok("recipe flag.png").out.contains("--font own.ttf"));
}

#[test]
fn a_themes_ramp_and_wrap_serve_for_the_keys_that_it_leaves_out() {
    let short = "ramp = ['gold', 'navy']\nwrap = 'teal'\n";
    let folder = Folder::with("short.toml", short);
    folder.write("full.toml", format!("heat = ['gold', 'navy']\nwrap-ranks = 'teal'\n{short}"));
    folder.write("other.toml", format!("wrap-ranks = 'red'\n{short}"));
    let command = "map --show hitting --topology modular";
    folder.ok(&format!("{command} --theme short.toml --theme full.toml --theme other.toml -o {{theme}}.png"));
    let [short, full, other] = ["short.png", "full.png", "other.png"].map(|name| picture(&folder.read(name)));
    assert!(short == full);
    // The marks on the edges that join the ranks turn from teal to red, and only their smoothed edges are blends.
    let changed = changed_pixels(&short, &other);
    let is_recoloured =
        |&&place: &&(u32, u32)| [short[place].0, other[place].0] == [[0, 128, 128, 255], [255, 0, 0, 255]];
    assert!(changed.iter().filter(is_recoloured).count() > changed.len() * 9 / 10);
}

#[test]
fn a_figure_that_cannot_fit_fails_alone() {
    let entry = |name: &str, height: u32| format!("[[figure]]\nkind = 'reach'\nheight = {height}\noutput = '{name}'\n");
    let folder = Folder::with("figures.toml", entry("low.png", 60) + &entry("high.png", 600));
    let ran = folder.run("build -o out");
    assert_eq!(ran.status, Some(1), "{}", ran.err);
    assert!(ran.err.contains("--height 60"), "{}", ran.err);
    assert_eq!(folder.names("out"), ["high.png"]);
}

#[test]
fn a_tables_row_heading_stays_level_with_boards_that_have_keys_under_them() {
    // Only the headings stand in the left margin, and the last of them is that of the only row.
    let heading_end = |scale: &str| {
        let image = png(&format!("reach 2..4,1 --table --color-scale {scale} --hide title,subtitle,notes,start"));
        let is_painted = |x: u32, y: u32| image.get_pixel(x, y).0 != [255; 4];
        let heading_end = (0..image.height()).rfind(|&y| (0..20).any(|x| is_painted(x, y))).unwrap();
        let name_end = (0..heading_end - 20).rfind(|&y| (0..20).any(|x| is_painted(x, y))).unwrap();
        heading_end - name_end
    };
    assert_eq!(heading_end("each"), heading_end("shared"));
}

#[test]
fn a_plot_fits_the_height_that_its_refusal_suggests() {
    let line = "survival knight camel --width 411 --font-size 30";
    let ran = Folder::new().refuses(&format!("{line} --height 821 -o a.png"), "cannot fit");
    let (_, hint) = ran.err.split_once("use `--height ").unwrap();
    let height: u32 = hint.split('`').next().unwrap().parse().unwrap();
    assert_eq!(size(&format!("{line} --height {height}")), (411, height));
}

#[test]
fn a_bare_proof_names_the_colours_that_it_has() {
    let line = "tour --board 4x6 --closed --bare";
    assert!(description(line).contains("the 6 yellow squares lands on one of the 6 blue"));
    let is_yellow = |[red, green, blue, _]: [u8; 4]| red >= green && green.saturating_sub(blue) > 60;
    assert_eq!(png(&format!("{line} --cell 1")).pixels().filter(|pixel| is_yellow(pixel.0)).count(), 6);
}
