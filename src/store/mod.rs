//! All reading, comparing and writing of files. A file is replaced whole or not at all.

mod draft;
mod files;
mod temporary;

pub(crate) use draft::{Draft, Mode, Outcome};
pub(crate) use files::{
    children, create_new, hash, is_inside, opening, read_bytes, read_source, refuse_unwritable, remove_empty_folder,
    remove_file,
};
pub(crate) use temporary::{abandon_all, sweep};
