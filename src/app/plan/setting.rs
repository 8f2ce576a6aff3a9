//! Where a request stands, on the command line or in a manifest, and so where its paths lead.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::job::NamedTheme;
use crate::app::input::OUTPUT;
use crate::app::store;
use crate::error::{Result, quoted, quoted_path};
use crate::figure::{Look, Theme, look};
use crate::options::ThemeName;

/// What standard output is.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Stdout {
    Terminal,
    Pipe,
}

pub(super) enum Setting<'a> {
    CommandLine(Stdout),
    Manifest { folder: &'a Path, output: &'a Path },
}

impl Setting<'_> {
    /// Where the names of the files that it reads are taken from.
    pub fn folder(&self) -> &Path {
        match self {
            Self::CommandLine(_) => Path::new(""),
            Self::Manifest { folder, .. } => folder,
        }
    }

    pub fn path(&self, name: &str) -> Result<PathBuf> {
        let path = match self {
            Self::CommandLine(_) => PathBuf::from(name),
            Self::Manifest { output, .. } if store::is_inside(output, Path::new(name)) => {
                output.join(name).components().collect()
            }
            Self::Manifest { output, .. } => {
                let message = format!("{} would leave the output folder {}", quoted(name), quoted_path(output));
                return Err(OUTPUT.refusal(message, "name a place inside it, or change the manifest's own `output`"));
            }
        };
        store::refuse_unwritable(&path).map_err(|error| OUTPUT.blame(error))?;
        Ok(path)
    }

    /// The distinct themes that the look names.
    pub fn themes(&self, look: &Look) -> Result<Vec<NamedTheme>> {
        let mut seen = HashSet::new();
        let mut themes = Vec::new();
        for name in look.theme_names.iter().filter(|name| seen.insert(name.to_string())) {
            let mut look = Look { theme: self.theme(name).map_err(|error| look::THEME.blame(error))?, ..look.clone() };
            look.adjust_theme();
            themes.push(NamedTheme { name: name.clone(), colours: Arc::new(look.theme) });
        }
        Ok(themes)
    }

    fn theme(&self, name: &ThemeName) -> Result<Theme> {
        match name {
            ThemeName::Light => Ok(Theme::light()),
            ThemeName::Dark => Ok(Theme::dark()),
            ThemeName::File(file) => Theme::read(&store::read_source(&self.folder().join(&file.0), "theme")?),
        }
    }
}
