//! Reads files and folders, and creates or deletes the few files that need no [`Draft`](super::Draft).

use std::borrow::Cow;
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::Path;
use std::sync::Arc;

use xxhash_rust::xxh3::Xxh3Default;

use super::line_ends::as_written;
use super::paths::file_descriptor;
use super::temporary::Temporary;
use crate::chess::Shape;
use crate::encode::Format;
use crate::error::{Error, Result, Source, quoted_path};
use crate::limits::{self, Limit};

/// Reads a whole file. `noun` says in errors what kind of file it is.
pub(crate) fn read_bytes(path: &Path, noun: &str, limit: Limit) -> Result<Vec<u8>> {
    let unreadable = |cause: io::Error| {
        let hint = if cause.kind() == io::ErrorKind::NotFound {
            "check its name and folder"
        } else {
            "name a file that you may read"
        };
        Error::input(format!("cannot read the {noun} {}: {cause}", quoted_path(path))).with_hint(hint)
    };
    let metadata = fs::metadata(path).map_err(unreadable)?;
    if !metadata.is_file() {
        return Err(unreadable(io::Error::other("it is not a file")));
    }
    limit.check(metadata.len() as f64, || quoted_path(path))?;
    fs::read(path).map_err(unreadable)
}

/// Reads a manifest or a theme.
pub(crate) fn read_source(path: &Path, noun: &str) -> Result<Arc<Source>> {
    let text = decoded(&read_bytes(path, noun, limits::TEXT_FILE)?, path, noun)?.into_owned();
    Ok(Arc::new(Source { name: path.display().to_string(), text }))
}

/// Reads a command's own input, such as a walk.
pub(crate) fn read_text(path: &Path, noun: &str) -> Result<String> {
    decoded(&read_bytes(path, noun, limits::WALK_FILE)?, path, noun).map(Cow::into_owned)
}

/// Decodes UTF-8, or the encoding that a byte-order mark names.
fn decoded<'a>(bytes: &'a [u8], path: &Path, noun: &str) -> Result<Cow<'a, str>> {
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(bytes);
    if is_malformed || text.contains('\0') {
        return Err(
            Error::input(format!("the {noun} {} is not UTF-8 text", quoted_path(path))).with_hint("save it as UTF-8")
        );
    }
    Ok(text)
}

/// `walls` are the characters of the gaps, if the user gave them. A picture has no use for them.
pub(crate) fn read_shape(path: &Path, walls: Option<&str>) -> Result<Shape> {
    let bytes = read_bytes(path, "shape", limits::SHAPE_FILE)?;
    let shape = if bytes.starts_with(b"\x89PNG") {
        Shape::from_png(&bytes)
    } else {
        let text = decoded(&bytes, path, "shape");
        Shape::from_text(&text.map_err(|error| error.with_hint("save it as UTF-8, or a picture as a PNG"))?, walls)
    };
    shape.map_err(|error| error.within(&quoted_path(path)))
}

/// Returns a file's first 512 bytes as text, or as many of them as can be read.
pub(crate) fn opening_text(path: &Path) -> String {
    let mut bytes = Vec::new();
    _ = path.is_file().then(|| File::open(path).and_then(|file| file.take(512).read_to_end(&mut bytes)));
    String::from_utf8_lossy(&bytes).into_owned()
}

/// Hashes a file's bytes, with the line ends that we wrote. It returns `None` for a link or an unreadable file.
pub(crate) fn hash(path: &Path, format: Format) -> Option<String> {
    fs::symlink_metadata(path).ok().filter(fs::Metadata::is_file)?;
    let mut file = as_written(File::open(path).ok()?, format);
    let mut hasher = Xxh3Default::new();
    while let bytes @ [_, ..] = file.fill_buf().ok()? {
        hasher.update(bytes);
        let length = bytes.len();
        file.consume(length);
    }
    Some(format!("{:016x}", hasher.digest()))
}

/// Returns the names of the folders inside `folder`, in order. Links are not followed.
pub(crate) fn folders_in(folder: &Path) -> Vec<String> {
    let mut names = names_in(folder);
    names.retain(|name| fs::symlink_metadata(folder.join(name)).is_ok_and(|metadata| metadata.is_dir()));
    names
}

/// Returns the names of all that `folder` holds, in order.
pub(crate) fn names_in(folder: &Path) -> Vec<String> {
    let entries = fs::read_dir(Path::new(".").join(folder)).into_iter().flatten().flatten();
    let mut names: Vec<String> = entries.filter_map(|entry| entry.file_name().into_string().ok()).collect();
    names.sort_unstable();
    names
}

pub(crate) fn remove_file(path: &Path) -> Result<()> {
    match fs::remove_file(path) {
        Err(cause) if cause.kind() != io::ErrorKind::NotFound => {
            Err(Error::failure(format!("cannot delete {}: {cause}", quoted_path(path)))
                .with_hint("check the folder's permissions"))
        }
        _ => Ok(()),
    }
}

pub(crate) fn remove_empty_folder(path: &Path) {
    _ = fs::remove_dir(path);
}

pub(crate) fn create_new(path: &Path, text: &str) -> Result<()> {
    let create = || {
        let mut temporary = Temporary::beside(path)?;
        temporary.file.write_all(text.as_bytes())?;
        // A rename replaces whatever is there, so the name is first reserved by a call that fails if it is taken.
        File::create_new(path)?;
        temporary.rename(path).inspect_err(|_| _ = fs::remove_file(path))
    };
    if fs::symlink_metadata(path).is_ok() {
        let error = Error::input(format!("{} exists already", quoted_path(path)));
        return Err(error.with_hint("move it away, or name another file"));
    }
    create().map_err(|cause| Error::unwritable(path, &cause))
}

/// Refuses to put a file in the place of a device, a pipe, a socket or an open stream.
pub(crate) fn refuse_unwritable(path: &Path) -> Result<()> {
    let is_special = fs::metadata(path).is_ok_and(|metadata| !metadata.is_file() && !metadata.is_dir());
    if is_special || file_descriptor(path).is_some() {
        return Err(Error::input(format!("{} is not an ordinary file", quoted_path(path)))
            .with_hint("use `--format` without `-o` to write to standard output"));
    }
    Ok(())
}
