//! Temporary files. Each is locked while its run lives, so one that is not locked was left by a dead run.

use std::collections::BTreeSet;
use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use tempfile::{Builder, TempPath};

const PREFIX: &str = ".leapers-";
const SUFFIX: &str = ".tmp";
const RANDOM_LETTERS: usize = 8;

/// Where a file system has no locks, a temporary file this old is taken for dead.
const MAX_AGE: Duration = Duration::from_secs(24 * 60 * 60);

fn live_paths() -> MutexGuard<'static, BTreeSet<PathBuf>> {
    static LIVE: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());
    LIVE.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A file that is deleted when it is dropped, unless it has been renamed.
pub(super) struct Temporary {
    pub file: File,
    path: TempPath,
    _live_entry: LiveEntry,
}

/// A guard that takes its path out of [`live_paths`] when it is dropped.
struct LiveEntry(PathBuf);

impl Drop for LiveEntry {
    fn drop(&mut self) {
        live_paths().remove(&self.0);
    }
}

impl Temporary {
    /// Creates a temporary file in the folder of `target`, making that folder if it is missing.
    pub fn beside(target: &Path) -> io::Result<Self> {
        let folder = folder_of(target);
        let mut builder = Builder::new();
        builder.prefix(PREFIX).suffix(SUFFIX).rand_bytes(RANDOM_LETTERS);
        fs::create_dir_all(folder)?;
        loop {
            // An ordinary file, unlike tempfile's own, can be read by a web server's user.
            let file = builder.make_in(folder, |path| {
                live_paths().insert(path.to_owned());
                File::options()
                    .read(true)
                    .write(true)
                    .create_new(true)
                    .open(path)
                    .inspect_err(|_| _ = live_paths().remove(path))
            })?;
            let (file, path) = file.into_parts();
            let temporary = Self { _live_entry: LiveEntry(path.to_path_buf()), file, path };
            // Another run may take the file for a dead one and delete it, in the moment before it is locked.
            // Then this tries again. Where files cannot be locked at all, it goes on without a lock.
            if temporary.file.lock().is_err() || temporary.path.exists() {
                return Ok(temporary);
            }
        }
    }

    /// Moves the file to `target`. tempfile's own `persist` fails on Windows's long paths.
    pub fn rename(mut self, target: &Path) -> io::Result<()> {
        fs::rename(&self.path, target)?;
        self.path.disable_cleanup(true);
        Ok(())
    }
}

/// Returns whether the disk at `path` ignores letter case in names. Only making a trial file can tell.
pub(crate) fn ignores_letter_case(path: &Path) -> bool {
    let folder = super::existing_folder(path);
    let Ok(trial) = Temporary::beside(&folder.join(PREFIX)) else { return false };
    trial.path.file_name().is_some_and(|name| folder.join(name.to_ascii_uppercase()).exists())
}

fn folder_of(path: &Path) -> &Path {
    dot_if_empty(path.parent().unwrap_or(Path::new("")))
}

fn dot_if_empty(folder: &Path) -> &Path {
    if folder.as_os_str().is_empty() { Path::new(".") } else { folder }
}

/// Deletes the temporary files that dead runs left in `folder`. One that cannot go now waits for a later run.
pub(crate) fn remove_dead_temporaries(folder: &Path) {
    let is_ours = |name: &str| {
        name.strip_prefix(PREFIX)
            .and_then(|rest| rest.strip_suffix(SUFFIX))
            .is_some_and(|random| random.len() == RANDOM_LETTERS)
    };
    for entry in fs::read_dir(dot_if_empty(folder)).into_iter().flatten().flatten() {
        let is_file =
            entry.file_name().to_str().is_some_and(is_ours) && entry.file_type().is_ok_and(|kind| kind.is_file());
        let Some(file) = is_file.then(|| File::open(entry.path()).ok()).flatten() else { continue };
        let age = || file.metadata().ok()?.modified().ok()?.elapsed().ok();
        let is_dead = match file.try_lock() {
            Ok(()) => true,
            Err(TryLockError::WouldBlock) => false,
            Err(TryLockError::Error(_)) => age() > Some(MAX_AGE),
        };
        if is_dead {
            _ = fs::remove_file(entry.path());
        }
    }
}

/// Deletes this run's temporary files and stops it from making more. The process must exit next.
pub(crate) fn abandon_all() {
    let live_paths = live_paths();
    live_paths.iter().for_each(|path| _ = fs::remove_file(path));
    // The lock is never released, so any thread that starts a temporary file blocks.
    std::mem::forget(live_paths);
}
