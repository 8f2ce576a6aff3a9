//! A figure's HTML in real browsers, and in sites that Hugo and Quarto build by the manual's own lines.

use std::io::Write;

use crate::support::{Folder, Ran, has, project};

const WORDS: &str = r#"<b>"A" & {{< x >}} {% y %} *c* $d$ @e 50% é"#;

fn can_browse() -> bool {
    if !has("node") {
        return false;
    }
    let is_installed = project("tests/browser/node_modules/puppeteer-core").exists();
    if !is_installed {
        let lack = "puppeteer-core is not installed; run `npm ci` in tests/browser";
        assert!(std::env::var("CI").as_deref() != Ok("true"), "{lack}");
        // The test harness would hide `eprintln!`, so this writes to the stream itself.
        _ = writeln!(std::io::stderr(), "skipped: {lack}");
    }
    is_installed
}

/// Runs a script of `tests/browser/` on the folder's files.
fn browse(folder: &Folder, script: &str, arguments: &[&str]) {
    let mut command = folder.program("node");
    let ran: Ran = command.arg(project("tests/browser").join(script)).args(arguments).output().unwrap().into();
    assert_eq!(ran.status, Some(0), "{}{}", ran.out, ran.err);
}

fn figures_suit_their_readers_in(browser: &str) {
    if !can_browse() {
        return;
    }
    let folder = Folder::with("alt.txt", WORDS);
    folder.ok(&format!("reach camel --alt '{WORDS}' -o \"a, b #1 50% & 'é'.html\""));
    std::fs::rename(folder.path("a, b #1 50% & 'é'.html"), folder.path("reach.html")).unwrap();
    folder.ok("roam --steps 6 --delay 100 --hold 100 --animate -o roam.html");
    folder.ok("leaps --theme light --background none -o transparent.html");
    folder.write("inlined.html", folder.ok("leaps --format html").out);
    browse(&folder, "web-figure.js", &[browser]);
}

#[test]
fn figures_suit_their_readers_in_chromium() {
    if has("chromium") {
        figures_suit_their_readers_in("chromium");
    }
}

#[test]
fn figures_suit_their_readers_in_firefox() {
    if has("firefox-esr") {
        figures_suit_their_readers_in("firefox");
    }
}

#[test]
fn figures_suit_their_readers_in_webkit() {
    if has("WebKitWebDriver") && has("xvfb-run") {
        figures_suit_their_readers_in("webkit");
    }
}

/// Writes the files and runs the commands of a section of the manual, with odd words as its figure's alt text.
#[cfg(unix)]
fn built_by_the_manual(heading: &str) -> Folder {
    let manual = std::fs::read_to_string(project("docs/publishing.md")).unwrap();
    let section = manual.split_once(&format!("\n## {heading}\n")).unwrap().1.split("\n## ").next().unwrap();
    let folder = Folder::with("alt.txt", WORDS);
    for (kind, content) in section.split("```").skip(1).step_by(2).map(|block| block.split_once('\n').unwrap()) {
        match kind.split_once(" title=") {
            Some((_, "figures.toml")) => folder.write("figures.toml", format!("{content}alt = '{WORDS}'\n")),
            Some((_, name)) => folder.write(name, content),
            None => {
                // A site of one's own has these files already.
                folder.write("hugo.toml", "disableKinds = ['home', 'section', 'taxonomy', 'term', 'rss']");
                folder.write("layouts/_default/single.html", "<!doctype html><meta charset=utf-8>{{ .Content }}");
                folder.write("_quarto.yml", "project:\n  type: website\nformat:\n  html:\n    theme: none\n");
                let ran = folder.shell(content);
                assert_eq!(ran.status, Some(0), "{content}{}{}", ran.out, ran.err);
            }
        }
    }
    folder
}

#[cfg(unix)]
#[test]
fn a_hugo_site_shows_the_right_picture() {
    if has("hugo") && has("chromium") && can_browse() {
        browse(&built_by_the_manual("In Hugo"), "web-site.js", &["public", "camel/index.html"]);
    }
}

#[cfg(unix)]
#[test]
fn a_quarto_page_shows_the_right_picture() {
    if has("quarto") && has("chromium") && can_browse() {
        browse(&built_by_the_manual("In Quarto"), "web-site.js", &["_site", "post.html"]);
    }
}
