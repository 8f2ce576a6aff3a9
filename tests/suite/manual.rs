//! The manual is true: its `sh` blocks run, in order, beside the files that it shows, and its links lead somewhere.

use std::path::PathBuf;

use crate::support::{Folder, has, project};

fn pages() -> Vec<(PathBuf, String)> {
    let docs = project("docs").read_dir().unwrap().map(|entry| entry.unwrap().path());
    let paths =
        docs.filter(|path| path.extension().is_some_and(|extension| extension == "md")).chain([project("README.md")]);
    paths.map(|path| (path.clone(), std::fs::read_to_string(path).unwrap())).collect()
}

#[test]
fn its_commands_run() {
    let mut blocks = 0;
    for (path, page) in pages() {
        let folder = Folder::new();
        for (kind, content) in page.split("```").skip(1).step_by(2).map(|block| block.split_once('\n').unwrap()) {
            if let Some((_, name)) = kind.split_once(" title=") {
                folder.write(name, content);
            } else if kind == "sh"
                && ["dot", "parallel", "ffmpeg", "kpsewhich"]
                    .iter()
                    .all(|program| !content.contains(&format!("{program} ")) || has(program))
            {
                let ran = folder.shell(content);
                assert_eq!(ran.status, Some(0), "{}:\n{content}{}", path.display(), ran.err);
                assert!(!ran.err.contains("warning"), "{}:\n{content}{}", path.display(), ran.err);
                blocks += 1;
            }
        }
    }
    assert!(blocks > 20);
}

#[test]
fn its_links_lead_somewhere() {
    for (path, page) in pages() {
        let targets = page.split("](").skip(1).map(|rest| rest.split([')', '#']).next().unwrap());
        for target in targets.filter(|target| !target.starts_with("http")) {
            assert!(path.parent().unwrap().join(target).exists(), "{} links to {target}", path.display());
        }
    }
}

#[test]
fn it_names_every_option() {
    let (folder, reference) = (Folder::new(), std::fs::read_to_string(project("docs/commands.md")).unwrap());
    let named: Vec<&str> = reference.split(|letter: char| !letter.is_ascii_alphanumeric() && letter != '-').collect();
    for command in
        "leaps reach roam tour survival classes map matrix explain atlas clock trapped armies gallery build".split(' ')
    {
        let help = folder.ok(&format!("{command} --help")).out;
        for flag in help.split_whitespace().filter(|word| word.starts_with("--") && *word != "--help") {
            assert!(named.contains(&flag.trim_end_matches([',', ';', '.'])), "docs/commands.md lacks {flag}");
        }
    }
}

/// Returns the anchors that GitHub gives to a page's headings.
fn anchors(page: &str) -> Vec<String> {
    let is_kept = |letter: &char| letter.is_alphanumeric() || [' ', '-'].contains(letter);
    let mut anchors = Vec::new();
    for heading in page.lines().filter(|line| line.starts_with('#')) {
        let words: String = heading.chars().filter(is_kept).collect();
        anchors.push(words.trim().to_lowercase().replace(' ', "-"));
    }
    anchors
}

#[test]
fn its_links_land_on_headings() {
    for (path, page) in pages() {
        for rest in page.split("](").skip(1).chain(page.split("href=\"").skip(1)) {
            let link = rest.split([')', '"']).next().unwrap();
            let Some((file, anchor)) = link.split_once('#').filter(|_| !link.starts_with("http")) else { continue };
            let target = if file.is_empty() { path.clone() } else { path.parent().unwrap().join(file) };
            let headings = anchors(&std::fs::read_to_string(target).unwrap());
            assert!(headings.contains(&anchor.to_owned()), "{} links to {link}", path.display());
        }
    }
}

#[test]
fn the_samplers_commands_draw_its_pictures() {
    let folder = Folder::new();
    let showcase = project("templates/showcase.toml").display().to_string();
    folder.ok(&format!("build {} --only sampler -o shown", shlex::try_quote(&showcase).unwrap()));
    folder.write("heart.txt", std::fs::read(project("templates/heart.txt")).unwrap());
    let page = std::fs::read_to_string(project("docs/figures.md")).unwrap();
    let block = page.split_once("## A sampler").unwrap().1.split("```").nth(1).unwrap();
    let commands = block.split_once('\n').unwrap().1.replace("templates/", "");
    assert_eq!(folder.shell(&commands).status, Some(0), "{commands}");
    let pictures = folder.names("shown");
    assert_eq!(pictures.len(), 9);
    for name in pictures {
        assert!(folder.read(&format!("shown/{name}")) == folder.read(name.strip_prefix("sampler-").unwrap()), "{name}");
    }
}
