//! Resolves a request's paths, which depend on whether it came from the command line or from a manifest.

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use itertools::Itertools;

use crate::app::input::{Asked, Invocation, OUTPUT};
use crate::app::store;
use crate::chess::Shape;
use crate::error::{Result, quoted, quoted_path};
use crate::figure::{Look, NamedTheme, Theme, look, read_face};
use crate::limits;
use crate::options::given_values::{VALUES, Values};
use crate::options::{FileName, ThemeName};
use crate::request::{BOARD, BoardChoice, CaseOptions, InputFiles, SHAPE};
use crate::scene::Face;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Stdout {
    Terminal,
    Pipe,
}

pub(crate) enum PathContext<'a> {
    CommandLine(Stdout),
    Manifest { folder: &'a Path, output: &'a Path },
}

impl PathContext<'_> {
    /// Returns the folder that the names of input files are relative to.
    pub fn folder(&self) -> &Path {
        match self {
            Self::CommandLine(_) => Path::new(""),
            Self::Manifest { folder, .. } => folder,
        }
    }

    /// Returns the path of the output `name`, or refuses one that may not be written.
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

    /// Reads each theme that the look names, with its fonts.
    pub fn themes(&self, look: &Look) -> Result<Vec<NamedTheme>> {
        let mut themes = Vec::new();
        for name in look.themes_or_default().iter().unique_by(|name| name.to_string()) {
            let mut theme = self.theme(name).map_err(|error| look::THEME.blame(error))?;
            let [regular, bold] = self.font_paths(look, name, &theme);
            theme.font.face = read_font(regular).map_err(|error| look::FONT.blame(error))?;
            theme.bold_font.face = read_font(bold).map_err(|error| look::BOLD_FONT.blame(error))?;
            themes.push(look.adjust(name.clone(), theme));
        }
        Ok(themes)
    }

    /// Reads the shape, walks and values that a request names.
    pub fn input_files(&self, invocation: &Invocation) -> Result<InputFiles> {
        let mut files = InputFiles::default();
        invocation.case_options().map_or(Ok(()), |cases| cases.check_wall(&invocation.stated))?;
        if let Some(CaseOptions { shape_file: Some(file), wall_characters, .. }) = invocation.case_options() {
            let walls = wall_characters.as_ref().map(|walls| walls.0.as_str());
            let shape = store::read_shape(&self.folder().join(&file.0), walls).map_err(|error| SHAPE.blame(error))?;
            check_board_agrees(invocation, shape.size(), "shape", &file.0)?;
            files.shape = Some(Arc::new(shape));
        }
        if let Some(file) = invocation.walk_file() {
            let text = store::read_text(&self.folder().join(&file.0), "walk");
            files.walk_text = Some(text.map_err(|error| error.about("path-file"))?);
        }
        if let Some(file) = values_file(invocation) {
            let text = store::read_text(&self.folder().join(&file), "values").map_err(|error| VALUES.blame(error))?;
            let board = files.shape.as_deref().map(Shape::size).or(stated_size(invocation));
            let values = Values::read(&text, board).map_err(|error| VALUES.blame(error.within(&quoted(&file))))?;
            values.size().map_or(Ok(()), |size| check_board_agrees(invocation, size, "grid", &file))?;
            files.values = Some(Arc::new(values));
        }
        Ok(files)
    }

    /// Returns every file that the invocation reads, with a noun for each. The files need not exist.
    pub fn files_read(&self, invocation: &Invocation) -> Vec<(PathBuf, &'static str)> {
        let look = invocation.look();
        let shape = invocation.case_options().and_then(|cases| cases.shape_file.as_ref());
        let mut files = Vec::from_iter(shape.map(|file| (self.folder().join(&file.0), "shape")));
        files.extend(invocation.walk_file().map(|file| (self.folder().join(&file.0), "walk")));
        files.extend(invocation.parts.iter().flat_map(|part| self.files_read(part)));
        files.extend(values_file(invocation).map(|file| (self.folder().join(file), "values")));
        for name in look.themes_or_default() {
            if let ThemeName::File(file) = name {
                files.push((self.folder().join(&file.0), "theme"));
            }
            let fonts = self.font_paths(look, name, &self.theme(name).unwrap_or_default());
            files.extend(fonts.into_iter().flatten().map(|path| (path, "font")));
        }
        files
    }

    /// Returns the paths of the regular and the bold font. An option wins over the theme, whose paths are relative to
    /// its own folder.
    fn font_paths(&self, look: &Look, name: &ThemeName, theme: &Theme) -> [Option<PathBuf>; 2] {
        let from_option = |file: &Option<FileName>| file.as_ref().map(|file| self.folder().join(&file.0));
        let from_theme =
            |font: &Option<String>| Some(self.folder().join(name.to_string()).with_file_name("").join(font.as_ref()?));
        // The theme's bold would not match another regular face.
        let bold = if look.font.is_some() { None } else { from_theme(&theme.bold_font.name) };
        [from_option(&look.font).or(from_theme(&theme.font.name)), from_option(&look.bold_font).or(bold)]
    }

    fn theme(&self, name: &ThemeName) -> Result<Theme> {
        match name {
            ThemeName::Light => Ok(Theme::light()),
            ThemeName::Dark => Ok(Theme::dark()),
            ThemeName::File(file) => Theme::read(&store::read_source(&self.folder().join(&file.0), "theme")?),
        }
    }
}

fn values_file(invocation: &Invocation) -> Option<String> {
    let Asked::Figure(figure) = &invocation.subject else { return None };
    figure.request.texts_of(|flag| *flag == VALUES).pop()
}

/// Refuses a stated `--board` that differs from the size of a shape or a grid.
fn check_board_agrees(invocation: &Invocation, (width, height): (u32, u32), noun: &str, file: &str) -> Result<()> {
    if !invocation.stated.contains(&&BOARD) || stated_size(invocation) == Some((width, height)) {
        return Ok(());
    }
    let message = format!("the {noun} {} is {width}x{height}, and `--board` asks for another size", quoted(file));
    Err(BOARD.refusal(message, format!("drop `--board`: a {noun} sets the size")))
}

/// Returns the size that `--board` gives, if it was stated for this very command and gives only one.
fn stated_size(invocation: &Invocation) -> Option<(u32, u32)> {
    let only = |sides: RangeInclusive<u32>| (sides.start() == sides.end()).then_some(*sides.start());
    match invocation.case_options().filter(|_| invocation.stated.contains(&&BOARD))?.boards[..] {
        [BoardChoice::Squares(sides)] => only(sides.values()).map(|side| (side, side)),
        [BoardChoice::Rectangles(widths, heights)] => only(widths.values()).zip(only(heights.values())),
        _ => None,
    }
}

fn read_font(path: Option<PathBuf>) -> Result<Option<Face>> {
    let Some(path) = path else { return Ok(None) };
    read_face(&path.to_string_lossy(), store::read_bytes(&path, "font", limits::FONT_FILE)?).map(Some)
}
