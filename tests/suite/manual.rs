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
                && ["dot", "parallel", "ffmpeg"]
                    .iter()
                    .all(|program| !content.contains(&format!("{program} -")) || has(program))
            {
                let ran = folder.shell(content);
                assert!(
                    ran.status == Some(0) && !ran.err.contains("warning"),
                    "{}:\n{content}{}",
                    path.display(),
                    ran.err
                );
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
