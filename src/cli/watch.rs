//! Waits for files to be saved. Their folders are watched, since editors replace a file to save it.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use notify::{Event, RecommendedWatcher, RecursiveMode, Watcher as _};

use crate::error::{Error, Result};

/// A save is several events, and is over when none has come for this long.
const QUIET: Duration = Duration::from_millis(120);

pub(super) struct Watcher {
    folders: RecommendedWatcher,
    events: Receiver<notify::Result<Event>>,
    files: BTreeSet<PathBuf>,
}

fn unwatchable(cause: impl std::fmt::Display) -> Error {
    Error::failure(format!("cannot watch for changes: {cause}")).with_hint("build without `--watch`")
}

impl Watcher {
    pub fn new() -> Result<Self> {
        let (sender, events) = mpsc::channel();
        Ok(Self { folders: notify::recommended_watcher(sender).map_err(unwatchable)?, events, files: BTreeSet::new() })
    }

    /// Watches the file, and the file that it links to. One in a missing folder is passed over.
    pub fn add(&mut self, file: &Path) -> Result<()> {
        let folder = std::path::absolute(file).ok().and_then(|path| path.parent()?.canonicalize().ok());
        let own = folder.zip(file.file_name()).map(|(folder, name)| folder.join(name));
        for file in [own, file.canonicalize().ok()].into_iter().flatten() {
            file.parent()
                .map_or(Ok(()), |folder| self.folders.watch(folder, RecursiveMode::NonRecursive))
                .map_err(unwatchable)?;
            self.files.insert(file);
        }
        Ok(())
    }

    pub fn wait(&self) -> Result<()> {
        let is_save =
            |event: &Event| !event.kind.is_access() && event.paths.iter().any(|path| self.files.contains(path));
        while !is_save(&self.events.recv().map_err(unwatchable)?.map_err(unwatchable)?) {}
        std::thread::sleep(QUIET);
        while self.events.try_iter().flatten().filter(is_save).count() > 0 {
            std::thread::sleep(QUIET);
        }
        Ok(())
    }
}
