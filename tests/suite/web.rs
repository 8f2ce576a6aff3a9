//! The format `html`, with its themes, widths and addresses. `web_pages.rs` shows it in browsers.

use leapers::commands::Leaps;
use leapers::{Board, Case, Error, Format, Look, Topology};
use percent_encoding::percent_decode_str;

use crate::offered::{COMMANDS, extensions};
use crate::support::{Folder, bytes, picture, project, text};

/// Returns the values of an attribute, in order.
fn attributes<'a>(markup: &'a str, name: &str) -> Vec<&'a str> {
    markup.split(&format!(" {name}=\"")).skip(1).map(|rest| rest.split('"').next().unwrap()).collect()
}

/// Returns the address of each source, and last that of the image.
fn addresses(markup: &str) -> Vec<&str> {
    [attributes(markup, "srcset"), attributes(markup, "src")].concat()
}

fn svg_size(svg: &str) -> [&str; 2] {
    ["width", "height"].map(|side| attributes(svg, side)[0])
}

fn names_from(line: &str) -> Vec<String> {
    let folder = Folder::new();
    folder.ok(line).assert_quiet_success(line);
    folder.names("")
}

#[test]
fn every_command_that_draws_writes_four_pictures_of_the_sizes_that_its_html_states() {
    let drawing = COMMANDS.keys().filter(|command| extensions(command).contains(&"svg"));
    for command in drawing {
        let brief = match command.as_str() {
            "clock" => "3",
            "compose" => "leaps 'clock 3'",
            "trapped" => "--max-steps 2",
            "armies" => "--window 3",
            _ => "--board 4",
        };
        let folder = Folder::new();
        folder.ok(&format!("{command} {brief} -o a.html")).assert_quiet_success(command);
        let markup = folder.text("a.html");
        let pictures = ["a-dark-340.svg", "a-dark-700.svg", "a-light-340.svg", "a-light-700.svg"];
        assert_eq!(addresses(&markup), pictures, "{command}");
        assert_eq!(folder.names("").len(), 5, "{command}");
        assert_eq!(attributes(&markup, "width"), ["340", "700", "340", "700"], "{command}");
        for (line, name) in markup.lines().skip(1).zip(pictures) {
            assert_eq!(svg_size(line), svg_size(&folder.text(name)), "{command} {name}");
        }
    }
}

#[test]
fn the_html_is_what_embed_prints_for_its_pictures_in_any_order() {
    let folder = Folder::new();
    folder.ok("leaps --scale 2 -o a.html");
    let embedded = folder.ok("embed a-light-340.svg a-dark-700.svg a-light-700.svg a-dark-340.svg");
    assert_eq!(embedded.out, folder.text("a.html"));
}

#[test]
fn each_picture_is_redrawn_by_its_recipe() {
    for line in ["reach --board 4 --cell 110", "roam --steps 2 --animate", "compose leaps 'survival --steps 3'"] {
        let folder = Folder::new();
        folder.ok(&format!("{line} -o a.html"));
        for name in addresses(&folder.text("a.html")) {
            folder.ok(&format!("{} -o again.svg", folder.recipe(name)));
            assert!(folder.read("again.svg") == folder.read(name), "{line}: {name}");
            assert_eq!(folder.text(name).contains("@keyframes"), line.contains("--animate"), "{line}: {name}");
        }
    }
}

#[test]
fn a_figure_too_wide_for_a_phone_is_as_narrow_as_it_can_be() {
    let folder = Folder::new();
    folder.ok("reach --cell 50 --theme light -o a.html");
    let narrow: u32 = attributes(&folder.text("a.html"), "width")[0].parse().unwrap();
    assert!((401..700).contains(&narrow), "{narrow}");
    assert!(folder.path(&format!("a-light-{narrow}.svg")).exists());
    folder.refuses(&format!("reach --cell 50 --width {} -o b.svg", narrow - 1), "cannot fit");
}

#[test]
fn a_figure_too_wide_for_a_column_has_one_width() {
    assert_eq!(names_from("reach --cell 100 --theme light -o a.html").len(), 2);
}

#[test]
fn a_height_that_a_phone_cannot_keep_widens_the_narrow_picture() {
    let folder = Folder::new();
    folder.ok("reach --height 300 --theme light -o a.html");
    assert_eq!(attributes(&folder.text("a.html"), "height"), ["300", "300"]);
}

#[test]
fn the_authors_choices_replace_the_default_themes_and_widths() {
    for (options, pictures) in [
        ("--theme dark", "a-dark-340.svg a-dark-700.svg"),
        ("--background ivory", "a-light-340.svg a-light-700.svg"),
        ("--width 8.4cm", "a-dark-317.svg a-light-317.svg"),
        ("--width 500 --width 300 --width 500px --theme light", "a-light-300.svg a-light-500.svg"),
        // The board that holds a knight's leaps has five files.
        ("--bare --cell 9", "a-dark-45.svg a-light-45.svg"),
    ] {
        assert_eq!(names_from(&format!("leaps {options} -o a.html")).join(" "), format!("{pictures} a.html"));
    }
}

#[test]
fn a_theme_file_is_offered_to_the_readers_whom_its_colours_suit() {
    let folder = Folder::with("ink.toml", std::fs::read(project("templates/themes/dark.toml")).unwrap());
    folder.ok("leaps --bare --cell 9 --theme ink.toml --theme light -o a.html");
    let markup = folder.text("a.html");
    assert_eq!(addresses(&markup), ["a-ink-45.svg", "a-light-45.svg"]);
    assert_eq!(attributes(&markup, "media"), ["(prefers-color-scheme: dark)"]);
}

#[test]
fn each_width_serves_the_screens_that_are_too_narrow_for_the_next() {
    let markup = text("leaps --theme light --width 900 --width 300 --width 500", Format::Html);
    assert_eq!(attributes(&markup, "width"), ["300", "500", "900"]);
    assert_eq!(attributes(&markup, "media"), ["(max-width: 499px)", "(max-width: 899px)"]);
}

#[test]
fn named_pictures_are_shown_by_their_paths_from_the_html() {
    let folder = Folder::new();
    folder.ok("leaps -o plain.png -o 'pictures/{theme}/{width}.png' -o a.csv -o pages/x/../a.html");
    let markup = folder.text("pages/a.html");
    let expected = ["dark/340", "dark/700", "light/340", "light/700"].map(|name| format!("../pictures/{name}.png"));
    assert_eq!(addresses(&markup), expected);
    assert_eq!(folder.names("").len(), 7);
    assert_eq!(picture(&folder.read("pictures/dark/340.png")).width(), 340);
}

#[test]
fn html_beside_a_plain_name_shows_just_that_picture() {
    assert_eq!(names_from("leaps -o a.png -o a.html"), ["a.html", "a.png"]);
}

#[test]
fn html_beside_files_that_a_browser_cannot_show_gets_its_own_pictures() {
    assert_eq!(names_from("leaps --theme dark -o a.pdf -o a.json -o a.html").len(), 5);
}

#[test]
fn placeholders_in_the_name_give_a_page_for_each_case_and_theme() {
    let folder = Folder::new();
    folder.ok("leaps knight camel -o '{knight}-{theme}.html'");
    assert_eq!(folder.names("").len(), 12);
    let markup = folder.text("3-1-dark.html");
    assert_eq!(addresses(&markup), ["3-1-dark-340.svg", "3-1-dark-700.svg"]);
    assert!(attributes(&markup, "alt")[0].starts_with("The camel"), "{markup}");
}

#[test]
fn a_name_gets_each_width_in_whole_pixels() {
    assert_eq!(
        names_from("leaps --width 3in --width 400 --scale 2 -o {width}.svg -o a.csv"),
        ["288.svg", "400.svg", "a.csv"]
    );
}

#[test]
fn a_name_gets_the_width_that_the_layout_chose() {
    assert_eq!(names_from("reach --bare --cell 7 -o a-{width}.png"), ["a-56.png"]);
}

#[test]
fn several_widths_need_no_name() {
    let names = names_from("leaps --width 300 --width 400");
    assert_eq!(names.iter().map(|name| name.rsplit('_').next().unwrap()).collect::<Vec<_>>(), ["300.png", "400.png"]);
}

#[test]
fn a_prefix_stands_for_the_folder_that_the_pictures_share() {
    for (prefix, start) in [
        ("/figures/", "/figures/"),
        ("/figures", "/figures/"),
        ("https://example.org:8/a%20b/", "https://example.org:8/a%20b/"),
        (r#"50% "a", #b&c/"#, "50%25%20%22a%22%2C%20%23b&amp;c/"),
        ("", ""),
    ] {
        let folder = Folder::new();
        folder.ok(&format!("leaps --bare -o 'static/{{theme}}/a.svg' -o page/a.html --url-prefix '{prefix}'"));
        let markup = folder.text("page/a.html");
        assert_eq!(addresses(&markup), ["dark", "light"].map(|theme| format!("{start}{theme}/a.svg")));
        for dark in ["static/dark/a.svg", "./page/../static/dark/a.svg"] {
            assert_eq!(folder.ok(&format!("embed static/light/a.svg {dark} --url-prefix '{prefix}'")).out, markup);
        }
    }
}

#[test]
fn a_prefix_without_an_html_file_gets_a_warning() {
    assert!(Folder::new().ok("leaps --url-prefix /a/ -o a.svg").err.contains("`--url-prefix` has no effect"));
}

#[test]
fn standard_output_holds_the_pictures_themselves() {
    use base64::Engine;
    let folder = Folder::new();
    let markup = folder.ok("leaps --format html").out;
    assert!(folder.names("").is_empty());
    let encoded = addresses(&markup)[0].strip_prefix("data:image/svg+xml;base64,").unwrap();
    let svg = base64::prelude::BASE64_STANDARD.decode(encoded).unwrap();
    assert!(svg == bytes("leaps --theme dark --width 340", Format::Svg));
}

#[test]
fn an_odd_name_is_one_address_that_leads_to_its_file() {
    let folder = Folder::new();
    folder.ok("leaps --bare -o \"a, b #1 50% & 'é'.html\"");
    for address in addresses(&folder.text("a, b #1 50% & 'é'.html")) {
        assert!(!address.contains([' ', ',', '#', '&', '\'']), "{address}");
        assert!(folder.path(&percent_decode_str(address).decode_utf8().unwrap()).exists(), "{address}");
    }
}

#[test]
fn what_cannot_be_written_is_refused_before_any_file_is() {
    let folder = Folder::with("sepia.toml", "background = 'ivory'");
    folder.write("a-light-700.svg", "...\n...\n");
    folder.write("a-dark-445.svg", "...\n...\n");
    let before = folder.tree("");
    let many_widths: String = (300..=400).map(|width| format!("--width {width} ")).collect();
    for (line, complaint) in [
        ("reach --shape a-light-700.svg -o a.html", "could be one file"),
        ("reach --shape a-dark-445.svg -o a.html", "could be one file"),
        ("reach --shape a-light-700.svg --width 700 -o a.html", "would replace the shape"),
        ("reach --shape a-light-700.svg -o a.html --dry-run", "could be one file"),
        ("leaps -o b.html -o b.htm", "two outputs have the one path"),
        ("leaps --width 700 -o b.html -o b-light-700.svg/c.json", "both a file and a folder"),
        ("leaps --theme light --theme sepia.toml -o b.html", "both light"),
        ("leaps --width 700 --width 20 -o b.html", "cannot fit `--width 20`"),
        ("leaps --height 20 -o b.html", "cannot fit `--height 20`"),
        ("leaps --width 300 --width 400 -o b.png", "put {width} in"),
        ("leaps -o b-{width}.json", "no width is given"),
        ("leaps -o b-{width}.html", "no width is given"),
        ("leaps -o {width}/b.png", "not in a folder's name"),
        ("roam -o b-{frame}.html", "not a still"),
        ("explain -o b.html", "cannot write html"),
        ("gallery 2,1 --figures reach.html", "use `reach.svg`"),
        ("compose 'leaps --url-prefix a' -o b.html", "a part cannot take"),
        (&format!("leaps {many_widths} -o b.html"), "the limit is 100"),
    ] {
        folder.refuses(line, complaint);
        assert!(folder.tree("") == before, "{line}");
    }
}

#[test]
fn a_dry_run_writes_nothing() {
    assert!(names_from("leaps -o a.html --dry-run").is_empty());
}

#[test]
fn html_is_not_written_without_all_its_pictures() {
    let folder = Folder::with("a-dark-340.svg/mine.txt", "mine");
    assert_eq!(folder.run("leaps -o a.html").status, Some(1));
    assert!(!folder.path("a.html").exists());
}

#[test]
fn pictures_of_an_earlier_width_are_pointed_out_and_kept() {
    let folder = Folder::new();
    folder.ok("leaps --width 500 -o a.html");
    assert!(folder.ok("leaps -o a.html").err.contains("such as `a-light-500.svg`"));
    assert!(folder.path("a-light-500.svg").exists());
}

const MANIFEST: &str = "[defaults]\nurl-prefix = '/figures/'\n[[figure]]\nkind = 'leaps'\noutput = 'a.html'\n";

#[test]
fn a_check_covers_the_html_and_its_pictures() {
    let folder = Folder::with("figures.toml", MANIFEST);
    folder.ok("build");
    assert!(folder.ok("build --check").err.contains("5 current"));
    folder.write("output/a.html", "stale");
    std::fs::remove_file(folder.path("output/a-dark-340.svg")).unwrap();
    let before = folder.tree("");
    let ran = folder.run("build --check");
    assert_eq!((ran.status, &*ran.out), (Some(1), "missing: output/a-dark-340.svg\ndiffers: output/a.html\n"));
    assert!(folder.tree("") == before);
}

#[test]
fn a_manifests_defaults_choose_themes_and_widths_too() {
    let folder = Folder::with("figures.toml", MANIFEST.replacen('\n', "\ntheme = 'light'\nwidth = [600, '8cm']\n", 1));
    folder.ok("build");
    assert_eq!(addresses(&folder.text("output/a.html")), ["/figures/a-light-302.svg", "/figures/a-light-600.svg"]);
}

#[test]
fn another_entry_may_not_take_a_pictures_name() {
    let other = "[[figure]]\nkind = 'reach'\noutput = 'a-dark-340.svg'";
    Folder::with("figures.toml", format!("{MANIFEST}{other}")).refuses("build", "could be one file");
}

#[cfg(unix)]
#[test]
fn a_link_cannot_lead_a_picture_out_of_a_manifests_folder() {
    let folder = Folder::with("figures.toml", MANIFEST);
    folder.write("output/other", "");
    std::os::unix::fs::symlink("../figures.toml", folder.path("output/a-light-340.svg")).unwrap();
    folder.refuses("build", "would leave the output folder");
}

#[test]
fn the_library_gives_the_files_that_the_command_line_writes() -> Result<(), Error> {
    let case = Case::new("camel".parse()?, Board::new(7, 7, Topology::Bounded)?, "d4".parse()?)?;
    let figure = Leaps::new([case]).draw(&Look::default())?;
    for (web, options) in [
        (figure.for_web(), ""),
        (figure.for_web().widths([500, 300]).url_prefix("/a b"), "--width 500 --width 300 --url-prefix '/a b'"),
    ] {
        let folder = Folder::new();
        folder.ok(&format!("leaps camel --board 7 --from 3,3 {options} -o 'a #.html'"));
        assert!(std::collections::BTreeMap::from_iter(web.files("a #")?) == folder.tree(""), "{options}");
    }
    Ok(())
}
