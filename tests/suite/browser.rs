//! Our SVGs and gallery pages in headless Chromium.

use leapers::Format;
use serde_json::{Value, json};

use crate::support::{Folder, Ran, bytes, has, picture};

fn chromium(folder: &Folder, arguments: &[&str], page: &str) -> Ran {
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
    ];
    let svgs: Vec<String> = lines.iter().map(|line| String::from_utf8(bytes(line, Format::Svg)).unwrap()).collect();
    let folder = Folder::with(
        "page.html",
        format!(
            "<!doctype html><meta charset=utf-8><style>body{{margin:0}}body>svg{{display:block}}</style>{}",
            svgs.concat()
        ),
    );
    chromium(&folder, &["--window-size=1400,7000", "--screenshot=shot.png"], "page.html");
    let (shot, mut top) = (picture(&folder.read("shot.png")), 0);
    for line in lines {
        let png = picture(&bytes(line, Format::Png));
        // Rasterisers smooth edges differently, so blocks are compared and not single pixels.
        for (left, upper) in (0..png.height() / 8).flat_map(|y| (0..png.width() / 8).map(move |x| (8 * x, 8 * y))) {
            for channel in 0..3 {
                let difference = |place: u32| {
                    let (x, y) = (left + place % 8, upper + place / 8);
                    i32::from(png.get_pixel(x, y)[channel]) - i32::from(shot.get_pixel(x, top + y)[channel])
                };
                let mean = (0..64).map(difference).sum::<i32>().abs() / 64;
                assert!(mean <= 14, "{line}: a difference of {mean} at {left},{upper}");
            }
        }
        top += png.height();
    }
}

#[test]
fn every_card_shows_without_scripts() {
    if !has("chromium") {
        return;
    }
    let folder = Folder::with(
        "frame.html",
        "<iframe sandbox=allow-same-origin src=site/index.html width=1200 height=900></iframe>",
    );
    folder.ok("gallery 2,1 3,2 4,1 --bare --palette red,red -o site");
    chromium(
        &folder,
        &["--window-size=1300,1000", "--virtual-time-budget=5000", "--screenshot=shot.png"],
        "frame.html",
    );
    let shot = picture(&folder.read("shot.png"));
    let has_red: Vec<bool> = (0..shot.width())
        .map(|x| (0..shot.height()).any(|y| shot.get_pixel(x, y)[0] > 245 && shot.get_pixel(x, y)[1] < 9))
        .collect();
    let stretches = has_red.chunk_by(|left, right| left == right).filter(|run| run[0] && run.len() > 100).count();
    assert_eq!(stretches, 3);
}

#[test]
fn a_gallery_filters_sorts_and_opens_its_cards() {
    if !has("chromium") {
        return;
    }
    let (folder, title) = (Folder::new(), "<script>alert(1)</script> & \"co\"");
    folder.ok(&format!("gallery 1..3,1..3 --board 8 --topology bounded --topology modular --figures reach,roam.svg --title '{title}' -o 'sub folder/site'"));
    let page = folder
        .text("sub folder/site/index.html")
        .replace("</body>", &format!("<script>{}</script>", include_str!("../data/visit.js")));
    folder.write("sub folder/site/index.html", page);
    let ran = chromium(
        &folder,
        &["--virtual-time-budget=20000", "--dump-dom"],
        "sub folder/site/index.html#topology=modular",
    );
    assert!(!ran.err.contains("CONSOLE"), "{}", ran.err);
    let seen: Value = serde_json::from_str(
        &ran.out.split("SEEN").nth(1).unwrap().replace("&gt;", ">").replace("&lt;", "<").replace("&amp;", "&"),
    )
    .unwrap();

    let cards = |knights: &[&str], topology: &str| {
        json!(knights.iter().map(|knight| format!("{knight}_8x8_{topology}_0-0")).collect::<Vec<_>>())
    };
    assert_eq!(json!([seen["title"], seen["all"], seen["broken"]]), json!([title, 12, 0]));
    assert_eq!(seen["fromAddress"], cards(&["1-1", "2-1", "3-1", "2-2", "3-2", "3-3"], "modular"));
    assert_eq!([&seen["byName"], &seen["byNumbers"]], [&json!(["3-1_8x8_bounded_0-0", "3-1_8x8_modular_0-0"]); 2]);
    assert_eq!(seen["connected"], cards(&["2-1", "3-2"], "bounded"));
    assert_eq!(seen["parity"], cards(&["1-1", "3-1", "2-2", "3-3"], "bounded"));
    assert_eq!(seen["sorted"], cards(&["3-3", "2-2", "1-1", "3-1"], "bounded"));
    assert_eq!(
        json!([seen["opened"][0], seen["opened"][1]]),
        json!([true, "#topology=bounded&obstacle=parity&sort=share&card=3-3_8x8_bounded_0-0"])
    );
    assert!(seen["opened"][3].as_str().unwrap().contains("reaches 5 of the 64"));
    assert_eq!(
        json!([seen["next"], seen["axes"]]),
        json!(["(2,2) alfil", ["", "a = 1", "a = 2", "a = 3", "b = 1", "b = 2", "b = 3"]])
    );

    folder.ok(seen["opened"][2].as_str().unwrap().strip_prefix("leapers ").unwrap());
    assert!(folder.read("reach.png") == folder.read("sub folder/site/3-3_8x8_bounded_0-0/reach.png"));
}
