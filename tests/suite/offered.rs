//! The commands, options and formats that the program offers, so that a test of them all cannot forget a new one.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use crate::support::Folder;

/// Maps each long option, without its dashes, to its list of allowed values, which is empty if it has no such list.
pub type Options = BTreeMap<String, Vec<String>>;

/// These commands write figures or reports, and `gallery` is among them. They are read from fish's completions, which
/// are the easiest list to parse.
pub static COMMANDS: LazyLock<BTreeMap<String, Options>> = LazyLock::new(|| {
    let script = Folder::new().ok("completions fish").out;
    let mut commands = BTreeMap::<String, Options>::new();
    for entry in script.split("-n \"__fish_leapers_using_subcommand ").skip(1) {
        let (command, rest) = entry.split_once('"').unwrap();
        let Some((_, rest)) = rest.split_once(" -l ") else { continue };
        let list = rest.split_once(" -f -a \"").map_or("", |(_, list)| list.split('"').next().unwrap());
        let words = list.lines().map(|line| line.split("\\t").next().unwrap().to_owned());
        let option = rest.split_whitespace().next().unwrap().to_owned();
        commands.entry(command.to_owned()).or_default().insert(option, words.collect());
    }
    commands.retain(|command, options| {
        options.remove("help").is_some() && options.contains_key("output") && command != "build"
    });
    assert!(commands.len() >= 14, "{commands:?}");
    assert!(commands["reach"]["format"].len() >= 10, "{commands:?}");
    commands
});

/// Returns the extensions of a command's formats. A gallery has none.
pub fn extensions(command: &str) -> Vec<&'static str> {
    let formats = COMMANDS[command].get("format").into_iter().flatten();
    formats.map(|format| if format == "text" { "txt" } else { format }).collect()
}

/// Returns the options for each kind of output: a file of each format, animations, and a still for each frame.
pub fn outputs(command: &str) -> Vec<String> {
    let mut outputs: Vec<String> = extensions(command).iter().map(|extension| format!("-o out.{extension}")).collect();
    if command == "gallery" {
        outputs.push("-o site".to_owned());
    } else if COMMANDS[command].contains_key("animate") {
        outputs.extend(["--animate -o out.svg", "--animate -o out.png", "-o {frame}.svg"].map(str::to_owned));
    }
    outputs
}
