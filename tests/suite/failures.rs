//! A failing disk, an interrupt and a rival run: old files stay whole, and the next run finishes.

use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::sync::LazyLock;

use crate::offered::{COMMANDS, outputs};
use crate::support::{Folder, LEAPERS, Ran, project};

static FAULTS: LazyLock<PathBuf> = LazyLock::new(|| {
    let library = PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join(format!("faults-{}.so", std::process::id()));
    let mut compiler = Command::new("rustc");
    compiler
        .args(["--edition=2024", "--crate-type=cdylib", "-Cstrip=symbols", "-o"])
        .arg(&library)
        .arg(project("tests/data/faults.rs"));
    assert!(compiler.status().unwrap().success());
    library
});

const BUILD: &str = "[defaults]\nboard = BOARD\n[[figure]]\nkind = 'roam'\nsteps = 20\noutput = ['a.gif', 'a.png', 'b/a.svg', 'a.webp', 'a.csv']\n\
                     [[figure]]\nkind = 'classes'\noutput = ['c.dot', 'c.json']\n\
                     [[figure]]\nkind = 'roam'\nsteps = 1\noutput = 'slides/{frame}.pdf'";
const GALLERY: &str =
    "[[gallery]]\nknights = ['2,1', '3,1']\nfigures = 'reach,survival.csv'\ncell = BOARD\nsteps = BOARD";

fn run_with_fault(folder: &Folder, line: &str, fault: &str, write: usize) -> Ran {
    let settings = [("FAULT", fault), ("FAULT_AT", &write.to_string())];
    folder.command(&format!("{line} --jobs 1")).env("LD_PRELOAD", &*FAULTS).envs(settings).output().unwrap().into()
}

/// Makes the nth write go wrong, for every n, while the files of one manifest replace another's.
fn fail_every_write(manifest: &str, fault: &str) {
    let (old, new) = (
        Folder::with("figures.toml", manifest.replace("BOARD", "5")),
        Folder::with("figures.toml", manifest.replace("BOARD", "6")),
    );
    old.ok("build");
    new.ok("build");
    let (old, finished) = (old.tree("output"), new.tree("output"));
    for write in 1.. {
        let folder = Folder::with("figures.toml", new.read("figures.toml"));
        old.iter().for_each(|(name, content)| folder.write(&format!("output/{name}"), content));
        let ran = run_with_fault(&folder, "build", fault, write);
        if !ran.err.contains("fault injected") {
            assert_eq!(ran.status, Some(0), "{}", ran.err);
            assert!(write > 7, "only {write} writes");
            return;
        }
        assert_eq!(ran.status, (fault != "kill").then_some(1), "write {write}: {}", ran.err);
        assert!(ran.err.contains("No space left") || matches!(fault, "kill" | "interrupt"), "{}", ran.err);
        let mut left = folder.tree("output");
        left.retain(|name, _| fault != "kill" || !name.ends_with(".tmp"));
        assert!(left.keys().eq(old.keys()), "write {write}: {:?}", left.keys());
        for (name, content) in left {
            // An index that is written without its failed card is whole too, and so is that card's record.
            let may_lack_a_card = name.contains("index.") || name.ends_with("-card");
            assert!(
                content == old[&name] || content == finished[&name] || (may_lack_a_card && content.ends_with(b"\n")),
                "write {write}: {name}"
            );
        }
        folder.ok("build");
        assert!(folder.tree("output") == finished, "write {write}");
    }
}

#[test]
fn one_failed_write() {
    [BUILD, GALLERY].into_iter().for_each(|manifest| fail_every_write(manifest, "once"));
}

#[test]
fn a_failed_write_leaves_the_old_file_in_every_command_and_format() {
    for command in COMMANDS.keys().filter(|&command| command != "gallery") {
        let brief = match command.as_str() {
            "roam" => "--board 4 --steps 2",
            "tour" => "--board 3 --reachable",
            "map" => "--board 4 --show occupancy --steps 2",
            "clock" => "3",
            "compose" => "leaps",
            "trapped" => "--max-steps 2",
            "armies" => "--window 3",
            _ => "--board 4",
        };
        for output in outputs(command) {
            let (folder, line) = (Folder::new(), format!("{command} {brief} {output}"));
            folder.ok(&line);
            let finished = folder.tree("");
            finished.keys().for_each(|name| folder.write(name, "old"));
            // If there are several frames, the last one fails.
            let ran = run_with_fault(&folder, &line, "full", finished.len());
            assert_eq!(ran.status, Some(1), "{line}: {}", ran.err);
            assert!(ran.err.contains("No space left"), "{line}: {}", ran.err);
            let left = folder.tree("");
            assert!(left.keys().eq(finished.keys()), "{line}");
            assert!(left.values().any(|content| content == b"old"), "{line}");
            assert!(left.iter().all(|(name, content)| content == b"old" || *content == finished[name]), "{line}");
        }
    }
}

#[test]
fn a_disk_that_fills() {
    [BUILD, GALLERY].into_iter().for_each(|manifest| fail_every_write(manifest, "full"));
    for line in ["classes", "--help"] {
        let ran: Ran =
            Folder::new().command(line).stdout(std::fs::File::create("/dev/full").unwrap()).output().unwrap().into();
        assert_eq!(ran.status, Some(1), "{}", ran.err);
        assert!(ran.err.contains("standard output"), "{}", ran.err);
    }
}

#[test]
fn ctrl_c() {
    [BUILD, GALLERY].into_iter().for_each(|manifest| fail_every_write(manifest, "interrupt"));
}

#[test]
fn a_killed_run() {
    [BUILD, GALLERY].into_iter().for_each(|manifest| fail_every_write(manifest, "kill"));
}

#[test]
fn a_read_only_folder() {
    let folder = Folder::with("locked/a.png", "old");
    let allow =
        |name: &str, mode: u32| std::fs::set_permissions(folder.path(name), PermissionsExt::from_mode(mode)).unwrap();
    // Root may write anywhere, so the run is given to a user who may not.
    assert!(Command::new("cp").arg(LEAPERS).arg(folder.path("leapers")).status().unwrap().success());
    [("", 0o755), ("locked", 0o555)].into_iter().for_each(|(name, mode)| allow(name, mode));
    let mut command = folder.program(folder.path("leapers").to_str().unwrap());
    if folder.path("").metadata().unwrap().uid() == 0 {
        command.uid(65_534);
    }
    let ran: Ran = command.args(["reach", "-o", "locked/a.png"]).output().unwrap().into();
    allow("locked", 0o755);
    assert_eq!(ran.status, Some(1), "{}", ran.err);
    assert!(ran.err.contains("`locked/a.png`"), "{}", ran.err);
    assert!(!ran.err.contains(".tmp"), "{}", ran.err);
    assert_eq!(folder.text("locked/a.png"), "old");
}

#[test]
fn runs_at_once_all_succeed_and_leave_whole_files() {
    let manifest = format!("{BUILD}\n{GALLERY}").replace("BOARD", "7");
    let folder = Folder::with("figures.toml", manifest);
    folder.ok("build -o alone");
    let children: Vec<_> = (0..4).map(|_| folder.command("build").stderr(Stdio::null()).spawn().unwrap()).collect();
    assert!(children.into_iter().all(|mut child| child.wait().unwrap().success()));
    assert!(folder.tree("output") == folder.tree("alone"));
}

#[test]
fn a_dead_runs_temporary_files_go_and_a_live_runs_stay() {
    let folder = Folder::new();
    [".leapers-deaddead.tmp", ".leapers-livelive.tmp", ".leapers-notes.tmp"]
        .iter()
        .for_each(|name| folder.write(name, "half"));
    let live = std::fs::File::open(folder.path(".leapers-livelive.tmp")).unwrap();
    live.lock().unwrap();
    folder.ok("reach -o a.png");
    assert_eq!(folder.names(""), [".leapers-livelive.tmp", ".leapers-notes.tmp", "a.png"]);
}

#[test]
fn a_replaced_file_keeps_its_link_and_permissions() {
    let folder = Folder::with("real.png", "old");
    let ran = folder
        .shell("chmod 640 real.png; ln -s real.png a.png; leapers reach -o a.png; stat -c %a real.png; readlink a.png");
    assert_eq!(ran.out, "640\nreal.png\n", "{}", ran.err);
    assert!(folder.read("real.png").starts_with(b"\x89PNG"), "{}", ran.err);
}
