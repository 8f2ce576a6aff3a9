//! Waits for files to be saved. Their folders are watched, since editors replace a file to save it.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use notify::event::ModifyKind;
use notify::{Event, EventKind, RecommendedWatcher, RecursiveMode, Watcher as _};

use crate::app::store;
use crate::error::{Error, Result};

/// One save causes several events. It is over when none has come for this long.
const QUIET_AFTER_SAVE: Duration = Duration::from_millis(120);

pub(super) struct Watcher {
    notifier: RecommendedWatcher,
    events: Receiver<notify::Result<Event>>,
    files: BTreeSet<PathBuf>,
}

fn unwatchable(cause: impl std::fmt::Display) -> Error {
    Error::failure(format!("cannot watch for changes: {cause}")).with_hint("build without `--watch`")
}

impl Watcher {
    pub fn new() -> Result<Self> {
        let (sender, events) = mpsc::channel();
        Ok(Self { notifier: notify::recommended_watcher(sender).map_err(unwatchable)?, events, files: BTreeSet::new() })
    }

    /// Watches the file, and the file that it links to. Neither they nor their folders need exist yet.
    pub fn add(&mut self, file: &Path) -> Result<()> {
        let absolute = std::path::absolute(file).map_err(unwatchable)?;
        // Each folder on the way may be a link that is changed later, as the file itself may.
        for name in absolute.ancestors().filter(|name| *name == absolute || name.is_symlink()) {
            let (Some(folder), Some(file_name)) = (name.parent(), name.file_name()) else { continue };
            if let Ok(folder) = store::real_path(folder) {
                self.watch(folder.join(file_name))?;
            }
        }
        store::real_path(file).map_or(Ok(()), |target| self.watch(target))
    }

    fn watch(&mut self, file: PathBuf) -> Result<()> {
        loop {
            let folder = store::existing_folder(&file);
            self.notifier.watch(folder, RecursiveMode::NonRecursive).map_err(unwatchable)?;
            // A nearer folder may have been made just before the watch began.
            if store::existing_folder(&file) == folder {
                self.files.insert(file);
                return Ok(());
            }
        }
    }

    /// Returns whether a watched file was saved, or a folder above one was made or removed.
    fn is_save(&self, event: &Event) -> bool {
        let comes_or_goes =
            matches!(event.kind, EventKind::Create(_) | EventKind::Remove(_) | EventKind::Modify(ModifyKind::Name(_)));
        let concerns = |path: &PathBuf, file: &PathBuf| file == path || (comes_or_goes && file.starts_with(path));
        !event.kind.is_access() && event.paths.iter().any(|path| self.files.iter().any(|file| concerns(path, file)))
    }

    pub fn wait(&self) -> Result<()> {
        let is_save = |event: &Event| self.is_save(event);
        while !is_save(&self.events.recv().map_err(unwatchable)?.map_err(unwatchable)?) {}
        std::thread::sleep(QUIET_AFTER_SAVE);
        while self.events.try_iter().flatten().filter(is_save).count() > 0 {
            std::thread::sleep(QUIET_AFTER_SAVE);
        }
        Ok(())
    }
}
