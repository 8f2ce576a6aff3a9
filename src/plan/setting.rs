//! Where a request stands, on the command line or in a manifest, and so where its paths lead.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::error::{Error, Result, quoted, quoted_path};
use crate::figure::Theme;
use crate::options::{Options, ThemeName};
use crate::store;

/// What standard output is.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Stream {
    Terminal,
    Pipe,
}

pub(super) enum Setting<'a> {
    CommandLine(Stream),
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
                return Err(Error::input(format!(
                    "{} would leave the output folder {}",
                    quoted(name),
                    quoted_path(output)
                ))
                .with_hint("name a place inside it, or change the manifest's own `output`"));
            }
        };
        store::refuse_unwritable(&path).map(|()| path)
    }

    /// The distinct themes that the options name, read and adjusted. A command without themes has one.
    pub fn themes(&self, options: &Options) -> Result<Vec<NamedTheme>> {
        let folder = self.folder();
        let read = |name: &ThemeName| {
            let theme = match name {
                ThemeName::Light => Theme::light(),
                ThemeName::Dark => Theme::dark(),
                ThemeName::File(file) => Theme::read(&store::read_source(&folder.join(&file.0), "theme")?)?,
            };
            let colours = Arc::new(theme.adjusted(options.background, options.palette.as_ref()));
            Ok(NamedTheme { name: name.clone(), colours })
        };
        let names = if options.theme.is_empty() { &[ThemeName::Light][..] } else { &options.theme };
        let mut seen = HashSet::new();
        names
            .iter()
            .filter(|name| seen.insert(name.to_string()))
            .map(|name| read(name).map_err(|error: Error| error.about("theme")))
            .collect()
    }
}

#[derive(Debug, Clone)]
pub(crate) struct NamedTheme {
    pub name: ThemeName,
    pub colours: Arc<Theme>,
}
