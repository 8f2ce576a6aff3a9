//! A file being written. New bytes are compared with the old as they come, and nothing touches the
//! disk until they differ; then they go to a temporary file, which takes the old one's place at the end.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Cursor, Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::line_ends::as_written;
use super::paths;
use super::temporary::Temporary;
use crate::encode::Format;
use crate::error::{Error, Result, quoted_path};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Mode {
    Write,
    /// This is for a file that a gallery has no record of. It is written if it is missing, and never replaced.
    WriteNew,
    /// The file is only compared, and nothing is written.
    Check,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Outcome {
    Written,
    Current,
    Missing,
    Differs,
}

pub(crate) struct Draft {
    /// The path as the user wrote it.
    path: PathBuf,
    /// The path with its links followed, so that writing does not replace the links.
    target: PathBuf,
    mode: Mode,
    format: Format,
    old: Option<OldFile>,
    state: State,
}

struct OldFile {
    file: Arc<File>,
    uncompared: Box<dyn BufRead>,
}

impl OldFile {
    fn from_start(file: Arc<File>, format: Format) -> io::Result<Self> {
        (&*file).rewind()?;
        Ok(Self { uncompared: as_written(Arc::clone(&file), format), file })
    }
}

enum State {
    /// This many bytes have been written, and all match the old file.
    Matching(u64),
    /// The bytes differ, and go to the file that may replace the old one.
    OnDisk(Temporary),
    /// The bytes differ and may not be written. They are kept because the two files may still show the same picture.
    InMemory(Vec<u8>),
    /// The file differs, which is all that a check needs to know.
    Discarding,
    /// An encoder may swallow a failed write, so the failure is kept for the end.
    Failed(io::Error),
}

impl Draft {
    pub fn new(path: &Path, format: Format, mode: Mode) -> Self {
        let (target, state) = match paths::follow(Path::new(""), path) {
            Ok(target) => (target, State::Matching(0)),
            Err(cause) => (path.to_owned(), State::Failed(cause)),
        };
        let exists = target.is_file();
        // A file that appears from now on is another run's copy of this one, and may be replaced.
        let mode = if mode == Mode::WriteNew && !exists { Mode::Write } else { mode };
        let old = if exists { File::open(&target).ok() } else { None };
        let old = old.and_then(|file| OldFile::from_start(Arc::new(file), format).ok());
        Self { path: path.to_owned(), target, mode, format, old, state }
    }

    /// Reads on in the old file, and returns whether its next bytes are `bytes`.
    fn continues_with(&mut self, mut bytes: &[u8]) -> bool {
        let Some(OldFile { uncompared: old, .. }) = &mut self.old else { return false };
        while !bytes.is_empty() {
            let buffered = old.fill_buf().unwrap_or_default();
            let length = buffered.len().min(bytes.len());
            if length == 0 || buffered[..length] != bytes[..length] {
                return false;
            }
            old.consume(length);
            bytes = &bytes[length..];
        }
        true
    }

    /// Starts storing the new file, by copying the `matched` bytes that it shares with the old.
    fn diverge(&mut self, matched: u64) -> io::Result<()> {
        self.state = match self.mode {
            Mode::Write => State::OnDisk(Temporary::beside(&self.target)?),
            Mode::WriteNew | Mode::Check if self.format.is_binary() && self.old.is_some() => {
                State::InMemory(Vec::new())
            }
            Mode::WriteNew | Mode::Check => State::Discarding,
        };
        if let Some(old) = self.old.take() {
            let mut old = OldFile::from_start(old.file, self.format)?;
            io::copy(&mut old.uncompared.by_ref().take(matched), self)?;
            self.old = Some(old);
        }
        Ok(())
    }

    fn append(&mut self, bytes: &[u8]) -> io::Result<()> {
        if let State::Matching(matched) = self.state {
            if self.continues_with(bytes) {
                self.state = State::Matching(matched + bytes.len() as u64);
            } else {
                self.diverge(matched)?;
            }
        }
        match &mut self.state {
            State::OnDisk(temporary) => temporary.file.write_all(bytes),
            State::InMemory(kept) => kept.write_all(bytes),
            State::Failed(cause) => Err(cause.kind().into()),
            State::Matching(_) | State::Discarding => Ok(()),
        }
    }

    /// Puts the file in place, unless that would change nothing. `written` is the encoder's result.
    pub fn finish(self, written: io::Result<()>) -> Result<Outcome> {
        let (path, mode) = (self.path.clone(), self.mode);
        let outcome = match self.state {
            State::Failed(cause) => Err(cause),
            _ => written.and_then(|()| self.commit()),
        };
        let outcome = outcome.map_err(|cause| Error::unwritable(&path, &cause))?;
        if mode == Mode::WriteNew && outcome != Outcome::Current {
            let message = format!("the gallery has no record of {}, and will not replace it", quoted_path(&path));
            return Err(Error::failure(message).with_hint("move that file away or delete it, then run again"));
        }
        Ok(outcome)
    }

    fn commit(mut self) -> io::Result<Outcome> {
        if let State::Matching(matched) = self.state {
            if self.old.as_mut().is_some_and(|old| old.uncompared.fill_buf().is_ok_and(<[u8]>::is_empty)) {
                return Ok(Outcome::Current);
            }
            self.diverge(matched)?;
        }
        if self.is_same_picture()? {
            return Ok(Outcome::Current);
        }
        let State::OnDisk(temporary) = self.state else {
            return Ok(if self.target.exists() { Outcome::Differs } else { Outcome::Missing });
        };
        if let Some(old) = self.old {
            temporary.file.set_permissions(old.file.metadata()?.permissions())?;
        }
        temporary.rename(&self.target)?;
        Ok(Outcome::Written)
    }

    fn is_same_picture(&self) -> io::Result<bool> {
        let Some(old) = &self.old else { return Ok(false) };
        let old = &mut reread(&old.file)?;
        Ok(match &self.state {
            State::OnDisk(temporary) => self.format.shows_the_same(old, &mut reread(&temporary.file)?),
            State::InMemory(new) => self.format.shows_the_same(old, &mut Cursor::new(new)),
            _ => false,
        })
    }
}

/// Rewinds the same handle, since on Windows a file's lock shuts every other handle out.
fn reread(mut file: &File) -> io::Result<BufReader<&File>> {
    file.rewind()?;
    Ok(BufReader::new(file))
}

impl Write for Draft {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let Err(cause) = self.append(bytes) else { return Ok(bytes.len()) };
        let error_copy = io::Error::other(cause.to_string());
        if !matches!(self.state, State::Failed(_)) {
            self.state = State::Failed(cause);
        }
        Err(error_copy)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
