//! Every file that a run reads or writes, by its real path, so that none replaces another.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use unicode_normalization::UnicodeNormalization;

use super::numbered::{NumberedNames, may_coincide, skeleton};
use crate::app::input::OUTPUT;
use crate::app::store;
use crate::error::{Error, Result, quoted_path};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Access {
    /// The text says what kind of file it is, such as `theme`.
    Read(&'static str),
    Write,
}

#[derive(Debug)]
struct Claim {
    /// The path as the user wrote it.
    name: PathBuf,
    real: PathBuf,
    access: Access,
}

/// A file, or a pattern of numbered names, that is compared with the patterns in case they name one file.
#[derive(Debug)]
struct Candidate {
    name: PathBuf,
    folded: String,
    is_pattern: bool,
}

#[derive(Debug)]
pub(crate) struct Claims {
    /// The key is the real path, [`folded`] so that names which differ only in letter case share it.
    files: HashMap<String, Vec<Claim>>,
    /// The files and the patterns of numbered names, grouped by [`skeleton`]. It is empty until there is a pattern.
    skeletons: HashMap<String, Vec<Candidate>>,
    /// This holds every folder above a claimed file, so that no file takes the name of one.
    folders: HashSet<PathBuf>,
    ignores_letter_case: fn(&Path) -> bool,
    /// Warnings about names that are two files on this disk, and would be one on a disk that ignores letter case.
    pub warnings: Vec<String>,
}

impl Default for Claims {
    fn default() -> Self {
        Self {
            files: HashMap::new(),
            skeletons: HashMap::new(),
            folders: HashSet::new(),
            ignores_letter_case: store::ignores_letter_case,
            warnings: Vec::new(),
        }
    }
}

/// Returns the path as a disk that ignores letter case sees it. A Mac's disk also joins accents to their letters.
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
    pub(super) fn add(&mut self, name: &Path, access: Access) -> Result<()> {
        let real = store::real_path(name).map_err(|cause| unresolvable(name, &cause))?;
        self.add_resolved(name, real, access)
    }

    pub(super) fn add_resolved(&mut self, name: &Path, real: PathBuf, access: Access) -> Result<()> {
        let claim = Claim { name: name.to_owned(), real, access };
        self.refuse_nesting(&claim)?;
        if !self.skeletons.is_empty() {
            self.add_candidate(Candidate { name: name.to_owned(), folded: folded(&claim.real), is_pattern: false })?;
        }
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

    /// Claims every name that the numbered files could have, and whatever such a name is now a link to.
    pub fn add_numbered(&mut self, names: &NumberedNames) -> Result<()> {
        let name = names.shown();
        let pattern = names.pattern().map_err(|cause| unresolvable(&name, &cause))?;
        self.refuse_nesting(&Claim { name: name.clone(), real: pattern.clone(), access: Access::Write })?;
        if self.skeletons.is_empty() {
            for (folded, claims) in &self.files {
                let files = claims.iter().map(|claim| Candidate {
                    name: claim.name.clone(),
                    folded: folded.clone(),
                    is_pattern: false,
                });
                self.skeletons.entry(skeleton(folded)).or_default().extend(files);
            }
        }
        self.add_candidate(Candidate { name, folded: folded(&pattern), is_pattern: true })?;
        names.existing().iter().filter(|file| file.is_symlink()).try_for_each(|link| self.add(link, Access::Write))
    }

    fn add_candidate(&mut self, new: Candidate) -> Result<()> {
        let alike = self.skeletons.entry(skeleton(&new.folded)).or_default();
        let clashes = |old: &&Candidate| (old.is_pattern || new.is_pattern) && may_coincide(&old.folded, &new.folded);
        // The candidates may be in the order of a hash map, so the least name is reported and not the first.
        if let Some(old) = alike.iter().filter(clashes).map(|old| &old.name).min() {
            let message = if *old == new.name {
                format!("two outputs have the one path {}", quoted_path(old))
            } else {
                format!("{} and {} could be one file", quoted_path(old), quoted_path(&new.name))
            };
            return Err(OUTPUT.refusal(message, "give the numbered files a name or a folder of their own"));
        }
        alike.push(new);
        Ok(())
    }

    pub fn has_file(&self, real: &Path) -> bool {
        self.files.get(&folded(real)).is_some_and(|claims| claims.iter().any(|claim| claim.real == real))
    }

    fn refuse_nesting(&mut self, claim: &Claim) -> Result<()> {
        let mut is_nested = self.folders.contains(&claim.real);
        for folder in claim.real.ancestors().skip(1) {
            // The folders above a known one are known too.
            if !self.folders.insert(folder.to_owned()) {
                break;
            }
            is_nested |= self.has_file(folder);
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
