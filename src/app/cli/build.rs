//! The `build` command, which draws a manifest once or whenever it is saved.

use std::path::{Path, PathBuf};

use clap::ArgMatches;

use super::console::Console;
use super::watch::Watcher;
use super::{arguments, command};
use crate::app::input::JOBS;
use crate::app::input::manifest::Manifest;
use crate::app::plan::{PathContext, Plan};
use crate::app::store::{self, Mode, Outcome};
use crate::error::Result;

struct Build<'a> {
    manifest: &'a Path,
    output: Option<&'a Path>,
    only: Vec<String>,
    threads: Option<u64>,
    mode: Mode,
    console: &'a Console,
}

pub(super) fn run(matches: &ArgMatches, console: &Console) -> Result<u8> {
    let mut threads = None;
    arguments::fill(&mut JOBS.bind(&mut threads), matches)?;
    let build = Build {
        manifest: command::path(matches, "file"),
        output: matches.get_one::<PathBuf>("output").map(PathBuf::as_path),
        only: matches.get_many::<String>("only").into_iter().flatten().cloned().collect(),
        threads,
        mode: if matches.get_flag("check") { Mode::Check } else { Mode::Write },
        console,
    };
    // Reading a missing manifest gives the usual error, which here gets a better hint and also ends `--watch`.
    if !build.manifest.exists() {
        build.read().map_err(|error| error.with_hint("check its name, or write one with `leapers init`"))?;
    }
    if matches.get_flag(command::DRY_RUN) {
        return console.print_estimate(&build.plan(&build.read()?)?);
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

    fn plan(&self, manifest: &Manifest) -> Result<Plan> {
        let mut plan = Plan::of_manifest(manifest, self.manifest, self.output, &self.only)?;
        plan.max_threads = self.threads.or(plan.max_threads);
        Ok(plan)
    }

    fn once(&self, manifest: &Manifest) -> Result<u8> {
        let summary = self.console.execute(&self.plan(manifest)?, self.mode);
        let line = |(path, outcome): &(PathBuf, Outcome)| {
            format!("{}: {}\n", if *outcome == Outcome::Missing { "missing" } else { "differs" }, path.display())
        };
        self.console.print(summary.stale.iter().map(line).collect::<String>().as_bytes())?;
        let status = self.console.report_run(&summary);
        self.console.note(&summary.in_words(self.mode));
        Ok(status.max((!summary.stale.is_empty()).into()))
    }

    /// Builds after every save. It ends only with Ctrl-C, or if the files cannot be watched.
    fn watch(&self) -> Result<u8> {
        let mut watcher = Watcher::new()?;
        loop {
            // Files are watched before they are read, so that no save is missed.
            watcher.add(self.manifest)?;
            let built = self.read().and_then(|manifest| {
                let context = PathContext::Manifest { folder: self.folder(), output: self.folder() };
                for (file, _) in manifest.entries.iter().flat_map(|entry| context.files_read(&entry.invocation)) {
                    watcher.add(&file)?;
                }
                self.once(&manifest)
            });
            self.console.report_errors(built.err().as_slice());
            self.console.note("watching for changes; Ctrl-C stops");
            watcher.wait()?;
        }
    }
}
