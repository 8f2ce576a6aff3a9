//! Every file that a run reads or writes, by its real path, so that none replaces another.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use unicode_normalization::UnicodeNormalization;

use crate::app::input::OUTPUT;
use crate::app::store;
use crate::error::{Error, Result, quoted_path};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Access {
    /// As the kind of file that the noun names.
    Read(&'static str),
    Write,
}

#[derive(Debug)]
struct Claim {
    /// As the user knows it.
    name: PathBuf,
    real: PathBuf,
    access: Access,
}

#[derive(Debug)]
pub(super) struct Claims {
    /// By their real paths in lower case.
    files: HashMap<String, Vec<Claim>>,
    folders: HashSet<PathBuf>,
    ignores_letter_case: fn(&Path) -> bool,
    /// About names that are two files here, and would be one on another disk.
    pub warnings: Vec<String>,
}

impl Default for Claims {
    fn default() -> Self {
        Self {
            files: HashMap::new(),
            folders: HashSet::new(),
            ignores_letter_case: store::ignores_letter_case,
            warnings: Vec::new(),
        }
    }
}

/// A Mac's disk also takes an accent and its letter for the accented letter.
fn folded(path: &Path) -> String {
    path.to_string_lossy().to_lowercase().nfc().collect()
}

pub(super) fn unresolvable(name: &Path, cause: &std::io::Error) -> Error {
    OUTPUT.refusal(
        format!("cannot tell which file {} is: {cause}", quoted_path(name)),
        "choose another name, or mend the link",
    )
}

impl Claims {
    pub fn add(&mut self, name: &Path, access: Access) -> Result<()> {
        let real = store::real_path(name).map_err(|cause| unresolvable(name, &cause))?;
        self.add_resolved(name, real, access)
    }

    /// For a caller that knows the real path already.
    pub fn add_resolved(&mut self, name: &Path, real: PathBuf, access: Access) -> Result<()> {
        let claim = Claim { name: name.to_owned(), real, access };
        self.refuse_nesting(&claim)?;
        let namesakes = self.files.entry(folded(&claim.real)).or_default();
        for earlier in namesakes.iter() {
            let is_same_file = earlier.real == claim.real;
            if earlier.access != Access::Write && claim.access != Access::Write {
                if is_same_file {
                    return Ok(());
                }
            } else if is_same_file || (self.ignores_letter_case)(&claim.real) {
                return Err(clash(earlier, &claim));
            } else if self.warnings.is_empty() {
                self.warnings.push(format!(
                    "{} and {} differ only in letter case, so Windows and macOS would take them for one file",
                    quoted_path(&earlier.name),
                    quoted_path(&claim.name)
                ));
            }
        }
        namesakes.reserve_exact(1);
        namesakes.push(claim);
        Ok(())
    }

    fn holds(&self, real: &Path) -> bool {
        self.files.get(&folded(real)).is_some_and(|claims| claims.iter().any(|claim| claim.real == real))
    }

    fn refuse_nesting(&mut self, claim: &Claim) -> Result<()> {
        let mut is_nested = self.folders.contains(&claim.real);
        for folder in claim.real.ancestors().skip(1) {
            // The folders above a known one are known too.
            if !self.folders.insert(folder.to_owned()) {
                break;
            }
            is_nested |= self.holds(folder);
        }
        if !is_nested {
            return Ok(());
        }
        let message = format!("{} needs one name to be both a file and a folder", quoted_path(&claim.name));
        Err(OUTPUT.refusal(message, "give each output a name of its own"))
    }
}

fn clash(first: &Claim, second: &Claim) -> Error {
    let first_name = quoted_path(&first.name);
    let second_name = quoted_path(&second.name);
    let message = match (first.access, second.access) {
        (Access::Read(noun), _) => format!("the output {second_name} would replace the {noun} {first_name}"),
        (_, Access::Read(noun)) => format!("the output {first_name} would replace the {noun} {second_name}"),
        _ if first_name == second_name => format!("two outputs have the one path {first_name}"),
        _ => format!("two outputs, {first_name} and {second_name}, are one file"),
    };
    OUTPUT.refusal(message, "give each output a name of its own")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_that_differ_in_case_are_refused_where_the_disk_makes_them_one() {
        for (first, complaint) in [(Access::Write, "are one file"), (Access::Read("theme"), "would replace the theme")]
        {
            let mut claims = Claims { ignores_letter_case: |_| true, ..Claims::default() };
            claims.add(Path::new("Post/É.toml"), first).unwrap();
            let error = claims.add(Path::new("post/e\u{301}.TOML"), Access::Write).unwrap_err();
            assert!(error.message().contains(complaint), "{error}");
        }
    }
}
