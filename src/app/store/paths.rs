//! Finds which file a name leads to, whether or not that file exists yet.

use std::fs;
use std::io;
use std::path::{Component, Path, PathBuf};

/// Linux treats a longer chain of links than this as a loop.
const MAX_LINKS: u32 = 40;

/// Joins `name` to `folder`, following every link and every `..`. `folder`'s own path must have neither.
///
/// `fs::canonicalize` would do, but it fails on a file that is yet to be written.
pub(crate) fn follow(folder: &Path, name: &Path) -> io::Result<PathBuf> {
    let mut path = folder.to_owned();
    extend(&mut path, name, &mut 0)?;
    Ok(path)
}

fn extend(path: &mut PathBuf, name: &Path, links_followed: &mut u32) -> io::Result<()> {
    for part in name.components() {
        match part {
            Component::CurDir => {}
            Component::ParentDir if path.file_name().is_some() || path.has_root() => {
                path.pop();
            }
            Component::Normal(_) => {
                path.push(part);
                if let Ok(target) = fs::read_link(&path) {
                    *links_followed += 1;
                    if *links_followed > MAX_LINKS {
                        return Err(io::Error::other("its links lead in a circle"));
                    }
                    path.pop();
                    extend(path, &target, links_followed)?;
                }
            }
            _ => path.push(part),
        }
    }
    Ok(())
}

/// Returns the one absolute path that all the names of a file share.
pub(crate) fn real_path(name: &Path) -> io::Result<PathBuf> {
    let folder = if name.is_absolute() { PathBuf::new() } else { std::env::current_dir()? };
    follow(&folder, name)
}

/// Returns the absolute path without any `..`. Links are not followed, since a browser sees only the names.
pub(crate) fn browser_path(name: &Path) -> io::Result<PathBuf> {
    let mut path = PathBuf::new();
    for part in std::path::absolute(name)?.components() {
        if part == Component::ParentDir {
            path.pop();
        } else {
            path.push(part);
        }
    }
    Ok(path)
}

/// Returns the number of the open file that a name like `/dev/stdout` or `/dev/fd/3` refers to.
///
/// The shell may have opened an ordinary file there. Replacing that file would lose what it held.
pub(crate) fn file_descriptor(name: &Path) -> Option<u32> {
    let next_link = |link: &PathBuf| Some(link.parent()?.join(fs::read_link(link).ok()?));
    std::iter::successors(Some(name.to_owned()), next_link).take(MAX_LINKS as usize).find_map(|link| {
        let folder = real_path(link.parent()?).ok()?;
        let lists_descriptors =
            folder == Path::new("/dev/fd") || (folder.starts_with("/proc") && folder.ends_with("fd"));
        link.file_name().filter(|_| lists_descriptors)?.to_str()?.parse().ok()
    })
}

/// Returns whether `name`, joined to `folder`, stays inside it even through links.
pub(crate) fn is_inside(folder: &Path, name: &Path) -> bool {
    let only_descends = name.components().all(|part| matches!(part, Component::Normal(_) | Component::CurDir));
    let stays = |folder: PathBuf| follow(&folder, name).is_ok_and(|path| path.starts_with(&folder));
    only_descends && real_path(folder).is_ok_and(stays)
}

/// Returns the nearest folder above `path` that exists. `path` must be absolute.
pub(crate) fn existing_folder(path: &Path) -> &Path {
    path.ancestors().skip(1).find(|folder| folder.is_dir()).unwrap_or(path)
}
