//! All reading, comparing and writing of files. A file is replaced whole or not at all.

mod draft;
mod files;
mod line_ends;
mod paths;
mod temporary;

pub(crate) use draft::{Draft, Mode, Outcome};
pub(crate) use files::{
    create_new, folders_in, hash, names_in, opening_text, read_bytes, read_shape, read_source, read_text,
    refuse_unwritable, remove_empty_folder, remove_file,
};
pub(crate) use paths::{browser_path, existing_folder, file_descriptor, follow, is_inside, real_path};
pub(crate) use temporary::{abandon_all, ignores_letter_case, remove_dead_temporaries};
