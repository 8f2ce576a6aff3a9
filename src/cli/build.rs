//! `build`: a manifest, once or whenever it is saved.

use std::path::{Path, PathBuf};

use clap::ArgMatches;

use super::command;
use super::console::Console;
use super::watch::Watcher;
use crate::error::Result;
use crate::options::manifest::Manifest;
use crate::options::{Flag, Options, ThemeName, arguments};
use crate::plan::Plan;
use crate::run::Summary;
use crate::store::{self, Mode, Outcome};
use crate::words::{counted, grouped};

struct Build<'a> {
    manifest: &'a Path,
    output: Option<&'a Path>,
    only: Vec<String>,
    threads: Option<u64>,
    mode: Mode,
    console: &'a Console,
}

pub(super) fn run(matches: &ArgMatches, console: &Console) -> Result<u8> {
    let mut options = Options::default();
    matches.get_one::<String>(Flag::JOBS.key).map_or(Ok(()), |text| arguments::set(&Flag::JOBS, &mut options, text))?;
    let build = Build {
        manifest: command::path(matches, "file"),
        output: matches.get_one::<PathBuf>("output").map(PathBuf::as_path),
        only: matches.get_many::<String>("only").into_iter().flatten().cloned().collect(),
        threads: options.jobs.map(|jobs| jobs.0),
        mode: if matches.get_flag("check") { Mode::Check } else { Mode::Write },
        console,
    };
    if !build.manifest.exists() {
        return build
            .read()
            .map(|_| 0)
            .map_err(|error| error.with_hint("check its name, or write one with `leapers init`"));
    }
    if matches.get_flag("watch") { build.watch() } else { build.once(&build.read()?) }
}

impl Build<'_> {
    fn folder(&self) -> &Path {
        self.manifest.parent().unwrap_or(Path::new(""))
    }

    fn read(&self) -> Result<Manifest> {
        Manifest::read(&store::read_source(self.manifest, "manifest")?)
    }

    fn once(&self, manifest: &Manifest) -> Result<u8> {
        let mut plan = Plan::of_manifest(manifest, self.manifest, self.output, &self.only)?;
        plan.threads = self.threads.or(plan.threads);
        let summary = self.console.carry_out(&plan, self.mode);
        let line = |(path, outcome): &(PathBuf, Outcome)| {
            format!("{}: {}\n", if *outcome == Outcome::Missing { "missing" } else { "differs" }, path.display())
        };
        self.console.print(summary.stale.iter().map(line).collect::<String>().as_bytes())?;
        let status = self.console.fail(&summary.errors);
        self.console.note(&tally(&summary, self.mode));
        Ok(status.max((!summary.stale.is_empty()).into()))
    }

    /// Ends only with Ctrl-C, or if the files cannot be watched.
    fn watch(&self) -> Result<u8> {
        let mut watcher = Watcher::new()?;
        loop {
            // Files are watched before they are read, so that no save is missed.
            watcher.add(self.manifest)?;
            let built = self.read().and_then(|manifest| {
                for theme in manifest.entries.iter().flat_map(|entry| &entry.request.options.theme) {
                    if let ThemeName::File(name) = theme {
                        watcher.add(&self.folder().join(&name.0))?;
                    }
                }
                self.once(&manifest)
            });
            self.console.fail(built.err().as_slice());
            self.console.note("watching for changes; Ctrl-C stops");
            watcher.wait()?;
        }
    }
}

/// `3 files written, 18 current`.
pub(super) fn tally(summary: &Summary, mode: Mode) -> String {
    let first = match mode {
        Mode::Write => format!("{} written", counted(summary.written, "file")),
        Mode::Check => format!("{} missing or different", counted(summary.stale.len() as u64, "file")),
    };
    let rare = [(summary.pruned, "pruned"), (summary.errors.len() as u64, "failed")]
        .into_iter()
        .filter(|&(count, _)| count > 0);
    std::iter::once((summary.current, "current"))
        .chain(rare)
        .fold(first, |line, (count, word)| format!("{line}, {} {word}", grouped(count)))
}
