//! Errors as data: a message, a hint, a location, and a kind that decides the exit status. Nothing here prints.

use std::fmt;
use std::io;
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

/// An error says why a request was refused or failed. It displays as its message followed by its hint.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Error(Box<Details>);

/// The kind of an [`Error`] tells bad input from a limit or a failure.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A value is malformed, or does not fit the others.
    Input,
    /// The request is valid, but larger than a documented limit.
    Limit,
    /// The work began and could not be finished, as when a disk is full.
    Failure,
}

#[derive(Debug, Clone, PartialEq, Eq)]
struct Details {
    kind: ErrorKind,
    message: String,
    hint: Option<String>,
    /// The hint proposes this word in place of a mistyped one.
    suggestion: Option<String>,
    /// The long name of the option that the error is about.
    option: Option<String>,
    /// The index of the part of a composed page that the error is about.
    part: Option<usize>,
    /// A figure that does not fit its page needs at least this width, in pixels.
    min_width: Option<u32>,
    location: Option<Location>,
}

/// A source is a text file that the user wrote, kept so that errors can quote it.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Source {
    pub name: String,
    pub text: String,
}

/// A location is the range of bytes in a [`Source`] that an error is about.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Location {
    pub source: Arc<Source>,
    pub span: Range<usize>,
}

impl Error {
    fn new(kind: ErrorKind, message: String) -> Self {
        Self(Box::new(Details {
            kind,
            message,
            hint: None,
            suggestion: None,
            option: None,
            part: None,
            min_width: None,
            location: None,
        }))
    }

    pub(crate) fn input(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Input, message.into())
    }

    pub(crate) fn limit(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Limit, message.into())
    }

    pub(crate) fn failure(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Failure, message.into())
    }

    pub(crate) fn unwritable(path: &Path, cause: &io::Error) -> Self {
        let hint = match cause.kind() {
            io::ErrorKind::AlreadyExists | io::ErrorKind::NotADirectory => {
                "a file stands where a folder is needed; move it, or choose another name"
            }
            io::ErrorKind::IsADirectory => "a folder has that name; move it, or choose another name",
            _ => "check the folder's permissions and free space, then run again",
        };
        Self::failure(format!("cannot write {}: {cause}", quoted_path(path))).with_hint(hint)
    }

    /// Returns the error of a write to standard output, if any. A closed pipe is none, since its reader has all it
    /// wants.
    pub(crate) fn from_stdout_write(written: io::Result<()>) -> Option<Self> {
        let cause = written.err().filter(|cause| cause.kind() != io::ErrorKind::BrokenPipe)?;
        Some(Self::failure(format!("cannot write to standard output: {cause}")).with_hint("check where it is sent"))
    }

    pub(crate) fn with_hint(mut self, hint: impl Into<String>) -> Self {
        (self.0.hint, self.0.suggestion) = (Some(hint.into()), None);
        self
    }

    /// Replaces the hint with one that proposes `word`, if there is such a word.
    pub(crate) fn suggesting(mut self, word: Option<&str>) -> Self {
        if let Some(word) = word {
            (self.0.hint, self.0.suggestion) = (Some(format!("did you mean `{word}`?")), Some(word.to_owned()));
        }
        self
    }

    /// Puts `context` before the message.
    pub(crate) fn within(mut self, context: &str) -> Self {
        self.0.message = format!("{context}: {}", self.0.message);
        self
    }

    /// Blames an option by its long name, unless one was blamed before. A manifest's error can then point at the key.
    pub(crate) fn about(mut self, option: &str) -> Self {
        self.0.option.get_or_insert_with(|| option.to_owned());
        self
    }

    pub(crate) fn in_part(mut self, index: usize) -> Self {
        self.0.part = Some(index);
        self
    }

    pub(crate) fn needing_width(mut self, pixels: u32) -> Self {
        self.0.min_width = Some(pixels);
        self
    }

    /// Sets the location, unless a more precise one was set before.
    pub(crate) fn at(mut self, source: &Arc<Source>, span: Range<usize>) -> Self {
        self.0.location.get_or_insert_with(|| Location { source: Arc::clone(source), span });
        self
    }

    /// Returns the kind of the error.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// Returns the message, which says what went wrong and names the value at fault.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// Returns advice on what to do next, if there is any.
    pub fn hint(&self) -> Option<&str> {
        self.0.hint.as_deref()
    }

    pub(crate) fn suggestion(&self) -> Option<&str> {
        self.0.suggestion.as_deref()
    }

    pub(crate) fn option(&self) -> Option<&str> {
        self.0.option.as_deref()
    }

    pub(crate) fn part(&self) -> Option<usize> {
        self.0.part
    }

    pub(crate) fn min_width(&self) -> Option<u32> {
        self.0.min_width
    }

    pub(crate) fn location(&self) -> Option<&Location> {
        self.0.location.as_ref()
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.message())?;
        self.hint().map_or(Ok(()), |hint| write!(f, "; {hint}"))
    }
}

impl std::error::Error for Error {}

/// Quotes a user's value for a message. A long one is cut short, and control characters are escaped so that they cannot
/// steer the terminal.
pub(crate) fn quoted(value: &str) -> String {
    const MAX_LETTERS: usize = 240;
    let mut shown = String::from("`");
    for letter in value.chars().take(MAX_LETTERS) {
        if letter.is_control() {
            shown.extend(letter.escape_default());
        } else {
            shown.push(letter);
        }
    }
    if value.chars().nth(MAX_LETTERS).is_some() {
        shown.push('…');
    }
    shown + "`"
}

pub(crate) fn quoted_path(path: &Path) -> String {
    quoted(&path.to_string_lossy())
}
