//! Our SVGs and gallery pages in headless Chromium.

use leapers::Format;

use crate::support::{Folder, Ran, assert_looks_alike, bytes, has, picture, project};

pub fn chromium(folder: &Folder, arguments: &[&str], page: &str) -> Ran {
    let mut command = folder.program("chromium");
    command.args([
        "--headless",
        "--disable-gpu",
        "--disable-quic",
        "--no-first-run",
        "--disable-background-networking",
    ]);
    command.args(["--disable-component-update", "--disable-sync", "--hide-scrollbars", "--enable-logging=stderr"]);
    // Chromium refuses to run as root inside its sandbox.
    #[cfg(unix)]
    command.args(
        (std::os::unix::fs::MetadataExt::uid(&folder.path("").metadata().unwrap()) == 0).then_some("--no-sandbox"),
    );
    command.arg(format!("--user-data-dir={}", folder.path("profile").display())).args(arguments);
    command.arg(format!("file://{}", folder.path(page).display())).output().unwrap().into()
}

#[test]
fn svgs_inlined_in_one_page_look_like_their_pngs() {
    if !has("chromium") {
        return;
    }
    let lines = [
        "reach 2,1 camel --topology modular --to 5,5 --theme dark",
        "roam --from d4 --fall --seed 3",
        "survival 1..4,1..4 --log --simulate 500",
        "classes --board 5 --outside rim",
        "map --show lifetime --exact",
        "reach --board 400 --cell 1 --scale 2 --cycle 9",
        "atlas 5,2 --board 2..12x2..12",
        "clock 12 --stride 5",
        "trapped",
        "armies --window 9",
    ];
    let svgs: Vec<String> = lines.iter().map(|line| String::from_utf8(bytes(line, Format::Svg)).unwrap()).collect();
    let folder = Folder::with(
        "page.html",
        format!(
            "<!doctype html><meta charset=utf-8><style>body{{margin:0}}body>svg{{display:block}}</style>{}",
            svgs.concat()
        ),
    );
    let pngs = lines.map(|line| picture(&bytes(line, Format::Png)));
    let size = format!("--window-size=1400,{}", pngs.iter().map(|png| png.height()).sum::<u32>() + 200);
    chromium(&folder, &[&size, "--screenshot=shot.png"], "page.html");
    let (shot, mut top) = (picture(&folder.read("shot.png")), 0);
    for (line, png) in lines.iter().zip(&pngs) {
        assert_looks_alike(png, &shot, top, 14, line);
        top += png.height();
    }
}

/// Draws the galleries and runs a script of `tests/browser/` on them. Returns `None` if a tool is missing.
fn browsed(script: &str, galleries: &[&str]) -> Option<(Folder, Ran)> {
    if !has("chromium") || !has("node") {
        return None;
    }
    if !project("tests/browser/node_modules/playwright-core").exists() {
        let lack = "playwright-core is not installed; run `npm ci` in tests/browser";
        assert!(std::env::var("CI").as_deref() != Ok("true"), "{lack}");
        // The test harness would hide `eprintln!`, so this writes to the stream itself.
        _ = std::io::Write::write_all(&mut std::io::stderr(), format!("skipped: {lack}\n").as_bytes());
        return None;
    }
    let folder = Folder::with("keypad.txt", "123\n456\n789\n#0#\n");
    for gallery in galleries {
        folder.ok(&format!("gallery {gallery}"));
    }
    let ran: Ran = folder.program("node").arg(project("tests/browser").join(script)).output().unwrap().into();
    assert_eq!(ran.status, Some(0), "{}{}", ran.out, ran.err);
    Some((folder, ran))
}

#[test]
fn a_gallerys_history_keyboard_and_scrolling_behave() {
    browsed("history.js", &["1..11,1..11 --board 8 --topology bounded --topology modular --bare --cell 60 -o site"]);
}

#[test]
fn a_gallery_is_searched_sorted_and_set_on_axes() {
    let site = r#"gnu 10,1 zebra camel alfil 2,1 --board 8 --board 11 --topology bounded --topology modular
                  --figures reach.csv --bare --title '<script>alert(1)</script> & "co"' -o site"#;
    browsed(
        "search.js",
        &[site, "camel giraffe antelope --board 8 --board prime --figures reach.csv --bare -o camels"],
    );
}

#[test]
fn a_cards_files_are_shown_downloaded_and_redrawn_by_the_copied_command() {
    let site =
        "camel --board 5 --topology bounded --topology modular --figures reach,roam,classes.dot --steps 3 -o site";
    let Some((folder, ran)) = browsed("files.js", &[site, "--shape keypad.txt --from 4 --from a2 -o keypad"]) else {
        return;
    };
    folder.ok(ran.out.split("copied: leapers ").nth(1).unwrap().lines().next().unwrap());
    assert!(folder.read("reach.png") == folder.read("site/3-1_5x5_bounded_0-0/reach.png"));
}

#[test]
fn a_gallery_is_read_and_tapped_on_a_phone() {
    let site =
        "2,1 camel --board 6 --topology bounded --topology modular --figures reach,survival,classes.dot,tour -o site";
    browsed("phone.js", &[site, "1..14,1..14 --board 3 --figures reach.csv --bare -o axes"]);
}

#[test]
fn a_gallerys_tiles_say_what_they_show_and_suit_either_page() {
    let cards = "2,1 alfil --board 6 --figures reach,tour --bare --cell 9";
    browsed("tiles.js", &[&format!("{cards} -o light"), &format!("{cards} --theme dark -o dark")]);
}

#[test]
fn a_gallery_suits_a_phone_a_desktop_and_a_browser_without_scripts() {
    browsed(
        "widths.js",
        &[
            "1..8,1..8 --board 8 --figures reach,map-moves.csv,map-congruence.csv,map-obstacles.csv --bare --cell 60 -o site",
            "31,30 -o tall",
        ],
    );
}
