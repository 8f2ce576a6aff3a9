//! A file being written. New bytes are compared with the old as they come, and nothing touches the
//! disk until they differ; then they go to a temporary file, which takes the old one's place at the end.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Cursor, Read, Seek, Write};
use std::path::{Path, PathBuf};

use super::paths;
use super::temporary::Temporary;
use crate::encode::{Format, decode};
use crate::error::{Error, Result};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Mode {
    Write,
    /// Compare, and write nothing.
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
    /// As the user knows it.
    path: PathBuf,
    /// With its links followed, so that they survive.
    target: PathBuf,
    mode: Mode,
    /// Its format, if different bytes may still be the same picture.
    raster: Option<Format>,
    old: Option<BufReader<File>>,
    state: State,
}

enum State {
    /// So many bytes have matched the old file's.
    Matching(u64),
    OnDisk(Temporary),
    InMemory(Vec<u8>),
    /// A check has its answer already.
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
        let old = if target.is_file() { File::open(&target).ok() } else { None };
        Self {
            path: path.to_owned(),
            target,
            mode,
            raster: format.is_raster().then_some(format),
            old: old.map(|file| BufReader::with_capacity(1 << 16, file)),
            state,
        }
    }

    /// Whether the old file goes on with `bytes`.
    fn continues_with(&mut self, mut bytes: &[u8]) -> bool {
        let Some(old) = &mut self.old else { return false };
        while !bytes.is_empty() {
            let known = old.fill_buf().unwrap_or_default();
            let length = known.len().min(bytes.len());
            if length == 0 || known[..length] != bytes[..length] {
                return false;
            }
            old.consume(length);
            bytes = &bytes[length..];
        }
        true
    }

    /// Starts keeping the new file, from the part that it shares with the old.
    fn diverge(&mut self, matched: u64) -> io::Result<()> {
        self.state = match self.mode {
            Mode::Write => State::OnDisk(Temporary::beside(&self.target)?),
            Mode::Check if self.raster.is_some() && self.old.is_some() => State::InMemory(Vec::new()),
            Mode::Check => State::Discarding,
        };
        if let Some(mut old) = self.old.take() {
            old.rewind()?;
            io::copy(&mut old.by_ref().take(matched), self)?;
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
            State::OnDisk(temporary) => temporary.file.as_file_mut().write_all(bytes),
            State::InMemory(kept) => kept.write_all(bytes),
            State::Failed(cause) => Err(cause.kind().into()),
            State::Matching(_) | State::Discarding => Ok(()),
        }
    }

    /// Puts the file in place, unless that would change nothing. `written` is how its encoder fared.
    pub fn finish(mut self, written: io::Result<()>) -> Result<Outcome> {
        let path = self.path.clone();
        match std::mem::replace(&mut self.state, State::Discarding) {
            State::Failed(cause) => Err(cause),
            state => written.and_then(|()| Self { state, ..self }.settle()),
        }
        .map_err(|cause| Error::unwritable(&path, &cause))
    }

    fn settle(mut self) -> io::Result<Outcome> {
        if let State::Matching(matched) = self.state {
            if self.old.as_mut().is_some_and(|old| old.fill_buf().is_ok_and(<[u8]>::is_empty)) {
                return Ok(Outcome::Current);
            }
            self.diverge(matched)?;
        }
        if let (Some(format), Some(old)) = (self.raster, &mut self.old) {
            old.rewind()?;
            let is_same = match &self.state {
                State::OnDisk(temporary) => decode::same_picture(format, old, BufReader::new(temporary.file.reopen()?)),
                State::InMemory(new) => decode::same_picture(format, old, Cursor::new(new)),
                _ => false,
            };
            if is_same {
                return Ok(Outcome::Current);
            }
        }
        let State::OnDisk(temporary) = self.state else {
            return Ok(if self.target.exists() { Outcome::Differs } else { Outcome::Missing });
        };
        if let Some(old) = self.old {
            temporary.file.as_file().set_permissions(old.into_inner().metadata()?.permissions())?;
        }
        temporary.file.persist(&self.target)?;
        Ok(Outcome::Written)
    }
}

impl Write for Draft {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.append(bytes).map(|()| bytes.len()).map_err(|cause| {
            let echo = io::Error::other(cause.to_string());
            if !matches!(self.state, State::Failed(_)) {
                self.state = State::Failed(cause);
            }
            echo
        })
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
