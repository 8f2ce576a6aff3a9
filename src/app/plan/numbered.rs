//! The files of a name with a number that only the work can tell: `{frame}`, or a `{width}` that the layout chooses.
//! They are planned as a pattern.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::path_context::PathContext;
use crate::app::input::OUTPUT;
use crate::app::store;
use crate::error::{Result, quoted, quoted_path};
use crate::text::prose::counted;

/// No path can hold this character, so it marks the number in a pattern.
const ANY_NUMBER: char = '\0';

#[derive(Clone)]
pub(crate) struct NumberedNames {
    placeholder: &'static str,
    folder: PathBuf,
    prefix: String,
    suffix: String,
}

impl NumberedNames {
    /// `pieces` are the parts of the name `text` before and after its `placeholder`.
    pub(super) fn new(
        text: &str,
        placeholder: &'static str,
        pieces: &[String],
        context: &PathContext<'_>,
    ) -> Result<Self> {
        let names = Self::split(text, placeholder, pieces, &context.path(&pieces.join("0"))?)?;
        // A name that is taken already may be a device, or a link that leads out of a manifest's folder.
        for number in names.numbers_in_use() {
            context.path(&pieces.join(&number))?;
        }
        Ok(names)
    }

    fn split(text: &str, placeholder: &'static str, pieces: &[String], first_file: &Path) -> Result<Self> {
        match pieces {
            [before, after] if !after.contains(std::path::is_separator) => Ok(Self {
                placeholder,
                folder: first_file.parent().unwrap_or(Path::new("")).to_owned(),
                prefix: before.rsplit(std::path::is_separator).next().unwrap_or_default().to_owned(),
                suffix: after.clone(),
            }),
            _ => Err(OUTPUT.refusal(
                format!("{} must have {placeholder} just once, and not in a folder's name", quoted(text)),
                format!("write it like figures/move-{placeholder}.png"),
            )),
        }
    }

    pub fn with_number(&self, number: &str) -> PathBuf {
        self.folder.join(format!("{}{number}{}", self.prefix, self.suffix))
    }

    /// Returns a frame's path. Its number is padded with zeros to the width of the last of `count` frames.
    pub fn path(&self, frame: u32, count: u32) -> PathBuf {
        let width = (count - 1).to_string().len();
        self.with_number(&format!("{frame:0width$}"))
    }

    /// Returns the name as the user wrote it, with its placeholder in it.
    pub fn shown(&self) -> PathBuf {
        self.with_number(self.placeholder)
    }

    /// Returns the real path with [`ANY_NUMBER`] in place of the number, for [`may_coincide`].
    pub(super) fn pattern(&self) -> std::io::Result<PathBuf> {
        Ok(store::real_path(&self.folder)?.join(format!("{}{ANY_NUMBER}{}", self.prefix, self.suffix)))
    }

    /// Returns the files that exist now and fit the name, in order.
    pub(super) fn existing(&self) -> Vec<PathBuf> {
        self.numbers_in_use().iter().map(|number| self.with_number(number)).collect()
    }

    /// Warns of files that fit the name and are not `ours`, as an earlier run may have left. They may be the author's
    /// own, so they are not deleted.
    pub fn leftover_warning(&self, ours: impl Iterator<Item = PathBuf>) -> Option<String> {
        let ours: HashSet<PathBuf> = ours.collect();
        let leftovers: Vec<PathBuf> = self.existing().into_iter().filter(|file| !ours.contains(file)).collect();
        let first = quoted_path(leftovers.first()?);
        let pattern = quoted_path(&self.shown());
        let others = counted(leftovers.len() as u64, "other file");
        Some(format!("{pattern} also fits {others}, such as {first}; delete what is left from an earlier run"))
    }

    fn numbers_in_use(&self) -> Vec<String> {
        let number = |name: &str| {
            let digits = name.strip_prefix(&self.prefix)?.strip_suffix(&self.suffix)?;
            (!digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit())).then(|| digits.to_owned())
        };
        store::names_in(&self.folder).iter().filter_map(|name| number(name)).collect()
    }
}

fn is_numeric(letter: char) -> bool {
    letter.is_ascii_digit() || letter == ANY_NUMBER
}

/// Replaces each number in a path or pattern with [`ANY_NUMBER`]. Two names can coincide only if their skeletons are
/// equal.
pub(super) fn skeleton(path: &str) -> String {
    let mut letters: Vec<char> =
        path.chars().map(|letter| if is_numeric(letter) { ANY_NUMBER } else { letter }).collect();
    letters.dedup_by(|first, second| first == second && *first == ANY_NUMBER);
    letters.into_iter().collect()
}

/// Returns whether two paths or patterns with the same skeleton may name one file. When in doubt, it says that they
/// may.
pub(super) fn may_coincide(first: &str, second: &str) -> bool {
    fn numbers(path: &str) -> impl Iterator<Item = &str> {
        path.split(|letter| !is_numeric(letter)).filter(|number| !number.is_empty())
    }
    let agree = |(first, second): (&str, &str)| match (first.split_once(ANY_NUMBER), second.split_once(ANY_NUMBER)) {
        (None, None) => first == second,
        (Some((head, tail)), None) => second.starts_with(head) && second.ends_with(tail),
        (None, Some((head, tail))) => first.starts_with(head) && first.ends_with(tail),
        (Some((head, tail)), Some((other_head, other_tail))) => {
            let heads_agree = head.starts_with(other_head) || other_head.starts_with(head);
            heads_agree && (tail.ends_with(other_tail) || other_tail.ends_with(tail))
        }
    };
    numbers(first).zip(numbers(second)).all(agree)
}
