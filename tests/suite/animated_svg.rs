//! Animated SVG, as Chromium plays it.

use image::RgbaImage;
use leapers::Format;

use crate::animated_png::png_frames;
use crate::browser::chromium;
use crate::support::{Folder, assert_looks_alike, bytes, has, picture, text};

/// This script pauses each figure at the `data-time` of the element round it.
const PAUSE: &str = "for (const box of document.querySelectorAll('[data-time]'))
    for (const part of box.getAnimations({subtree: true})) { part.pause(); part.currentTime = box.dataset.time; }";

fn paused(svg: &str, milliseconds: u32) -> String {
    format!("<div data-time={milliseconds}>{svg}</div>")
}

fn screenshot(folder: &Folder, body: &str, height: u32, options: &[&str]) -> RgbaImage {
    let style = "body{margin:0}svg,img{display:block}";
    folder.write(
        "page.html",
        format!("<!doctype html><meta charset=utf-8><style>{style}</style>{body}<script>{PAUSE}</script>"),
    );
    let size = format!("--window-size=500,{}", height + 200);
    chromium(folder, &[&[&size, "--screenshot=shot.png"], options].concat(), "page.html");
    picture(&folder.read("shot.png"))
}

/// Stacks the markups in one page, and asserts that each looks like its picture.
fn assert_page_shows(folder: &Folder, expected: &[(String, RgbaImage)], options: &[&str]) {
    let body: String = expected.iter().map(|(markup, _)| markup.as_str()).collect();
    let shot = screenshot(folder, &body, expected.iter().map(|(_, still)| still.height()).sum(), options);
    let mut top = 0;
    for (number, (markup, still)) in expected.iter().enumerate() {
        assert_looks_alike(still, &shot, top, 14, &format!("figure {number}, {:.300}", markup));
        top += still.height();
    }
}

#[test]
fn the_usual_roam_is_light_and_has_no_script() {
    let svg = text("roam --animate", Format::Svg);
    assert!(svg.len() < 80_000, "{}", svg.len());
    let document = roxmltree::Document::parse(&svg).unwrap();
    assert!(document.descendants().all(|node| !node.has_tag_name("script")));
}

#[test]
fn figures_in_one_page_each_match_the_still_of_the_move_they_are_paused_at() {
    if !has("chromium") {
        return;
    }
    let folder = Folder::new();
    let mut expected = Vec::new();
    for (number, (line, delay, hold)) in [
        ("roam --steps 7 --seed 3 --fall --from d4", 333, 500),
        ("roam 5,2 --board 7 --topology modular --steps 6 --theme dark --labels on", 400, 2000),
        ("reach --to h8", 500, 20),
        ("map --show occupancy --board 5 --steps 3", 90, 1234),
        ("clock 12 --stride 3", 500, 2000),
    ]
    .into_iter()
    .enumerate()
    {
        folder.ok(&format!("{line} --width 260 --hide title,subtitle,notes --delay {delay} --hold {hold} --animate -o a.svg -o {number}/{{frame}}.png"));
        let stills = folder.tree(&number.to_string());
        let cycle = delay * (stills.len() as u32 - 1) + hold;
        for (moves, still) in (0..).zip(stills.values()) {
            // Every other figure is paused in a later loop.
            expected.push((paused(&folder.text("a.svg"), moves * delay + moves % 2 * 3 * cycle), picture(still)));
        }
    }
    assert_page_shows(&folder, &expected, &[]);
}

#[test]
fn it_is_smooth_between_its_frames() {
    if !has("chromium") {
        return;
    }
    // With twice the frames in flight, every other one falls between two of the SVG's. Each rests for the first 400 ms.
    let line = "roam --board 5 --steps 1 --bare --cell 40 --animate";
    let svg = text(&format!("{line} --tween 8 --delay 1040"), Format::Svg);
    let finer = png_frames(&bytes(&format!("{line} --tween 16"), Format::Png));
    let expected = [3, 7, 11].map(|frame| (paused(&svg, 400 + 40 * frame), finer[frame as usize].0.clone()));
    assert_page_shows(&Folder::new(), &expected, &[]);
}

#[test]
fn it_rests_on_the_finished_still_whenever_it_does_not_play() {
    if !has("chromium") {
        return;
    }
    let folder = Folder::new();
    // If it played, it would show its first frame for a minute.
    folder.ok("roam --steps 6 --width 260 --delay 60000 --animate -o a.svg -o {frame}.png");
    folder.ok("roam --steps 6 --width 260 --delay 60000 --animate --once -o once.svg");
    let svg = folder.text("a.svg");
    let [first, last] = ["0.png", "6.png"].map(|name| picture(&folder.read(name)));
    let unstyled = format!("{}{}", svg.split_once("<style>").unwrap().0, svg.split_once("</style>").unwrap().1);
    folder.write("unstyled.svg", unstyled);
    let image = |name: &str| format!("<img src={name}>");
    let blank = RgbaImage::from_pixel(last.width(), last.height(), image::Rgba([255; 4]));
    let after_the_end = 6 * 60_000 + 2000 + 100;
    let usual = [
        (image("a.svg"), first.clone()),
        (image("unstyled.svg"), last.clone()),
        (paused(&svg, after_the_end), first),
        (paused(&folder.text("once.svg"), after_the_end), last.clone()),
        (format!("<div style=visibility:hidden>{}</div>", paused(&svg, 120_000)), blank),
    ];
    assert_page_shows(&folder, &usual, &[]);
    assert_page_shows(&folder, &[(image("a.svg"), last.clone()), (svg, last)], &["--force-prefers-reduced-motion"]);
}

#[test]
fn a_figure_is_named_by_its_description() {
    let words = r#"<b>"A" & 'B'"#;
    for line in ["reach", "reach --animate"] {
        let svg = text(&format!("{line} --alt {}", shlex::try_quote(words).unwrap()), Format::Svg);
        let document = roxmltree::Document::parse(&svg).unwrap();
        assert_eq!(document.root_element().attribute("aria-label"), Some(words));
    }
}

#[test]
fn a_figure_with_empty_alt_text_is_a_decoration() {
    let svg = text("reach --alt ''", Format::Svg);
    let document = roxmltree::Document::parse(&svg).unwrap();
    let attributes = ["role", "aria-hidden"].map(|name| document.root_element().attribute(name));
    assert_eq!(attributes, [None, Some("true")]);
}

/// SVGO crashes on keyframes inside `@media`.
#[test]
fn its_keyframes_stand_at_the_top_level_of_the_style_sheet() {
    let svg = text("roam --steps 3 --animate", Format::Svg);
    let (_, sheet) = svg.split_once("<style>").unwrap();
    let depth = |(place, _): (usize, &str)| sheet[..place].matches('{').count() - sheet[..place].matches('}').count();
    assert_eq!(sheet.match_indices("@keyframes").map(depth).max(), Some(0));
}

/// SVGO deletes any other hidden element, and with it the marks of the earlier frames.
#[test]
fn a_hidden_marks_visibility_is_also_set_by_its_class() {
    let svg = text("roam --steps 3 --animate", Format::Svg);
    let document = roxmltree::Document::parse(&svg).unwrap();
    let is_set_by_class = |node: roxmltree::Node<'_, '_>| {
        let selector = format!(".{}{{", node.attribute("class").unwrap());
        svg.lines().find(|line| line.starts_with(&selector)).unwrap().contains("visibility:hidden")
    };
    let hidden = document.descendants().filter(|node| node.attribute("visibility") == Some("hidden"));
    assert_eq!(hidden.map(is_set_by_class).min(), Some(true));
}
