//! Ways to run the product and to read what it writes.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use image::RgbaImage;
use leapers::Format;
use num_rational::BigRational;
use proptest::test_runner::{Config, RngSeed};
use serde::de::DeserializeOwned;
use serde_json::Value;

pub const LEAPERS: &str = env!("CARGO_BIN_EXE_leapers");

pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1994), failure_persistence: None, ..Config::default() }
}

pub fn project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// Returns published values from `tests/data/answers.json`, which credits them.
pub fn answers(name: &str) -> Value {
    serde_json::from_str::<Value>(include_str!("../data/answers.json")).unwrap()[name]["values"].take()
}

pub fn words(line: &str) -> Vec<String> {
    shlex::split(line).unwrap()
}

pub fn bytes(line: &str, format: Format) -> Vec<u8> {
    leapers::render(words(line), format).unwrap_or_else(|error| panic!("{line}: {error}"))
}

pub fn text(line: &str, format: Format) -> String {
    String::from_utf8(bytes(line, format)).unwrap()
}

/// Returns a figure's stored description, which begins with its title.
pub fn description(line: &str) -> String {
    let svg = text(line, Format::Svg);
    let document = roxmltree::Document::parse(&svg).unwrap();
    document.descendants().find(|node| node.has_tag_name("desc")).unwrap().text().unwrap().to_owned()
}

/// Returns the words that a figure shows, separated by single spaces. It needs `pdftotext`.
pub fn shown_words(line: &str) -> String {
    Folder::with("a.pdf", bytes(line, Format::Pdf)).words_in("a.pdf")
}

pub fn spelt(number: usize) -> String {
    let words = "no one two three four five six seven eight nine ten eleven twelve";
    words.split(' ').nth(number).map_or(number.to_string(), str::to_owned)
}

pub fn cases(line: &str) -> Vec<Value> {
    let document: Value = serde_json::from_slice(&bytes(line, Format::Json)).unwrap();
    assert_eq!(document["schema"], 1);
    read(&document["cases"])
}

pub fn case(line: &str) -> Value {
    cases(line).remove(0)
}

pub fn read<T: DeserializeOwned>(value: &Value) -> T {
    serde_json::from_value(value.clone()).unwrap_or_else(|error| panic!("{value}: {error}"))
}

pub fn fraction(value: &Value) -> BigRational {
    let parsed: BigRational = value.as_str().unwrap().parse().unwrap();
    assert_eq!(value, &parsed.to_string(), "not in lowest terms");
    parsed
}

#[track_caller]
pub fn assert_close(found: &Value, expected: f64, tolerance: f64) {
    let found = found.as_f64().unwrap();
    assert!((found - expected).abs() <= tolerance * expected.abs(), "{found} is not {expected}");
}

pub fn picture(bytes: &[u8]) -> RgbaImage {
    image::load_from_memory(bytes).unwrap().to_rgba8()
}

/// Asserts that `ours` looks like the part of `theirs` that begins `top` pixels down. Rasterisers smooth edges
/// differently, so blocks are compared and not single pixels.
#[track_caller]
pub fn assert_looks_alike(ours: &RgbaImage, theirs: &RgbaImage, top: u32, tolerance: i32, what: &str) {
    for (left, upper) in (0..ours.height() / 8).flat_map(|y| (0..ours.width() / 8).map(move |x| (8 * x, 8 * y))) {
        for channel in 0..3 {
            let difference = |place: u32| {
                let (x, y) = (left + place % 8, upper + place / 8);
                i32::from(ours.get_pixel(x, y)[channel]) - i32::from(theirs.get_pixel(x, top + y)[channel])
            };
            let mean = (0..64).map(difference).sum::<i32>().abs() / 64;
            assert!(mean <= tolerance, "{what}: a difference of {mean} at {left},{upper}");
        }
    }
}

pub fn png(line: &str) -> RgbaImage {
    picture(&bytes(line, Format::Png))
}

/// Returns the places at which two pictures of one size differ.
#[track_caller]
pub fn changed_pixels(first: &RgbaImage, second: &RgbaImage) -> Vec<(u32, u32)> {
    assert_eq!(first.dimensions(), second.dimensions());
    first.enumerate_pixels().filter(|&(x, y, pixel)| second[(x, y)] != *pixel).map(|(x, y, _)| (x, y)).collect()
}

/// Returns each frame of a GIF as a viewer shows it, with its delay in milliseconds.
pub fn frames(bytes: &[u8]) -> Vec<(RgbaImage, u32)> {
    let mut options = gif::DecodeOptions::new();
    options.check_frame_consistency(true);
    let mut decoder = options.read_info(bytes).unwrap();
    let (mut screen, size) = (gif_dispose::Screen::new_decoder(&decoder), (decoder.width(), decoder.height()));
    let mut frames = Vec::new();
    while let Some(frame) = decoder.read_next_frame().unwrap() {
        screen.blit_frame(frame).unwrap();
        let pixels = screen.pixels_rgba().pixels().flat_map(|pixel| [pixel.r, pixel.g, pixel.b, pixel.a]).collect();
        frames.push((RgbaImage::from_raw(size.0.into(), size.1.into(), pixels).unwrap(), u32::from(frame.delay) * 10));
    }
    frames
}

/// Returns true if a program is installed. Its tests are skipped without it, but fail in CI.
pub fn has(program: &str) -> bool {
    is_installed(program, Command::new(program).arg("--version").stdin(std::process::Stdio::null()).output().is_ok())
}

pub fn has_python_module(module: &str) -> bool {
    let imported = Command::new("python3").args(["-c", &format!("import {module}")]).output();
    is_installed(module, imported.is_ok_and(|output| output.status.success()))
}

fn is_installed(program: &str, found: bool) -> bool {
    if !found {
        assert!(std::env::var("CI").as_deref() != Ok("true"), "{program} is not installed");
        // The test harness would hide `eprintln!`, so this writes to the stream itself.
        _ = std::io::Write::write_all(
            &mut std::io::stderr(),
            format!("skipped: {program} is not installed\n").as_bytes(),
        );
    }
    found
}

pub struct Ran {
    pub status: Option<i32>,
    pub out: String,
    pub err: String,
}

impl Ran {
    /// Asserts that the program succeeded and left standard error empty.
    #[track_caller]
    pub fn assert_quiet_success(&self, what: &str) {
        assert_eq!(self.status, Some(0), "{what}: {}{}", self.out, self.err);
        assert_eq!(self.err, "", "{what}");
    }
}

impl From<Output> for Ran {
    fn from(output: Output) -> Self {
        let text = |bytes: Vec<u8>| String::from_utf8_lossy(&bytes).into_owned();
        Self { status: output.status.code(), out: text(output.stdout), err: text(output.stderr) }
    }
}

/// This temporary working folder has a space in its name, to catch faults of quoting.
pub struct Folder(tempfile::TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(tempfile::Builder::new().prefix("my post ").tempdir().unwrap())
    }

    pub fn with(name: &str, content: impl AsRef<[u8]>) -> Self {
        let folder = Self::new();
        folder.write(name, content);
        folder
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
    }

    pub fn text(&self, name: &str) -> String {
        String::from_utf8(self.read(name)).unwrap()
    }

    pub fn program(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.current_dir(self.0.path());
        command
    }

    pub fn command(&self, line: &str) -> Command {
        let mut command = self.program(LEAPERS);
        command.args(words(line));
        command
    }

    pub fn run(&self, line: &str) -> Ran {
        self.command(line).output().unwrap().into()
    }

    #[track_caller]
    pub fn ok(&self, line: &str) -> Ran {
        let ran = self.run(line);
        assert_eq!(ran.status, Some(0), "{line}: {}", ran.err);
        ran
    }

    /// Asserts that a command line is refused with status 2 and a message that holds `complaint`.
    #[track_caller]
    pub fn refuses(&self, line: &str, complaint: &str) -> Ran {
        let ran = self.run(line);
        assert_eq!(ran.status, Some(2), "{line}: {}", ran.err);
        assert!(ran.err.contains(complaint), "{line}: no `{complaint}` in: {}", ran.err);
        ran
    }

    /// Returns the command line that a figure holds, without the program's name.
    #[track_caller]
    pub fn recipe(&self, name: &str) -> String {
        self.ok(&format!("recipe {name}")).out.trim().strip_prefix("leapers ").unwrap().to_owned()
    }

    /// Runs another program and returns what it prints. It must succeed and leave standard error empty.
    #[track_caller]
    pub fn ask(&self, line: &str) -> String {
        let words = words(line);
        let ran: Ran = self.program(&words[0]).args(&words[1..]).output().unwrap().into();
        ran.assert_quiet_success(line);
        ran.out
    }

    /// Returns the words of a PDF, separated by single spaces. It needs `pdftotext`.
    pub fn words_in(&self, name: &str) -> String {
        self.ask(&format!("pdftotext -raw {name} -")).split_whitespace().collect::<Vec<_>>().join(" ")
    }

    /// Runs a script with `leapers` on the path.
    #[cfg(unix)]
    #[track_caller]
    pub fn shell(&self, script: &str) -> Ran {
        let path = format!("{}:{}", Path::new(LEAPERS).parent().unwrap().display(), std::env::var("PATH").unwrap());
        self.program("bash").args(["-euo", "pipefail", "-c", script]).env("PATH", path).output().unwrap().into()
    }

    /// Reads every file under `name`, hidden ones too, keyed by its path from there.
    pub fn tree(&self, name: &str) -> BTreeMap<String, Vec<u8>> {
        let (mut files, mut waiting) = (BTreeMap::new(), vec![self.path(name)]);
        while let Some(folder) = waiting.pop() {
            for path in fs::read_dir(folder).into_iter().flatten().map(|entry| entry.unwrap().path()) {
                if path.is_dir() {
                    waiting.push(path);
                } else {
                    let own = path.strip_prefix(self.path(name)).unwrap().to_string_lossy().replace('\\', "/");
                    files.insert(own, fs::read(&path).unwrap());
                }
            }
        }
        files
    }

    pub fn names(&self, name: &str) -> Vec<String> {
        self.tree(name).into_keys().collect()
    }
}
