//! The function that turns a command line's words into a figure's bytes.

use std::io::Write;
use std::sync::{Mutex, PoisonError};

use super::cli::arguments;
use super::input::{Asked, Subcommand};
use super::plan::{Plan, Stdout};
use super::run::{self, Runner};
use super::store::Mode;
use crate::encode::Format;
use crate::error::Error;
use crate::limits::cost::UNWATCHED;

/// Returns the bytes of one figure or report, given the words of its command line after `leapers`.
///
/// They are the bytes that the command would write. Nothing is printed or written, and only the files
/// that the words name are read, with a theme's fonts. It costs what the command does: a few milliseconds
/// for a default figure. [`commands`](crate::commands) does the same with types in place of words.
///
/// ```
/// use leapers::Format;
///
/// let dot = leapers::render(["classes", "camel", "--board", "6"], Format::Dot)?;
/// assert!(dot.starts_with(b"digraph"));
/// assert!(leapers::render(["reach", "camle"], Format::Svg).is_err());
/// # Ok::<(), leapers::Error>(())
/// ```
///
/// # Errors
/// Wherever the command would exit 2; for `gallery` and the commands that draw nothing; and for
/// `-o` and `--format`.
pub fn render(words: impl IntoIterator<Item: AsRef<str>>, format: Format) -> Result<Vec<u8>, Error> {
    let words: Vec<String> = words.into_iter().map(|word| word.as_ref().to_owned()).collect();
    let subcommand: Subcommand = words.first().map_or("", String::as_str).parse()?;
    let mut invocation = arguments::invocation_of_words(subcommand, &words)?;
    let Asked::Figure(figure) = &mut invocation.subject else {
        return Err(
            Error::input(format!("`{subcommand}` cannot write {format}")).with_hint("render each figure by itself")
        );
    };
    if !figure.names.is_empty() || figure.format.is_some() {
        let error = Error::input("`render` returns its bytes, and takes no `-o` or `--format`");
        return Err(error.with_hint("leave them out"));
    }
    figure.format = Some(format);

    let plan = Plan::of_invocation(&invocation, Stdout::Pipe)?;
    let bytes = Mutex::new(Vec::new());
    let print = |more: &[u8]| bytes.lock().unwrap_or_else(PoisonError::into_inner).write_all(more);
    let runner = Runner { mode: Mode::Write, print: &print, is_coloured: false, progress: UNWATCHED };
    let summary = match plan.max_threads {
        None => run::execute(&plan, &runner),
        Some(_) => run::execute_on_own_threads(&plan, &runner),
    };
    match summary.errors.into_iter().next() {
        Some(error) => Err(error),
        None => Ok(bytes.into_inner().unwrap_or_else(PoisonError::into_inner)),
    }
}
