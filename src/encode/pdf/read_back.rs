//! Reads back a PDF of ours, even if another program has rewritten it since.

use encoding_rs::Encoding;
use hayro_syntax::Pdf;
use hayro_syntax::object::{self, Dict, Object};

use super::file::{CREATOR, POINTS_IN_A_PIXEL, POINTS_IN_AN_INCH};
use crate::encode::writer::{Metadata, RECIPE_KEY, StoredFile};

/// Opens a whole figure of ours. A paper that includes one has another creator, and is refused.
fn open(bytes: &[u8]) -> Option<Pdf> {
    // The reader would mend a file that was cut short.
    if !bytes.starts_with(b"%PDF-") || !bytes.trim_ascii_end().ends_with(b"%%EOF") {
        return None;
    }
    let pdf = Pdf::new(bytes.to_vec()).ok()?;
    (decoded(pdf.metadata().creator.as_deref()?)? == CREATOR && pdf.pages().len() == 1).then_some(pdf)
}

/// Decodes a PDF string, which is Unicode if it has a byte-order mark.
fn decoded(string: &[u8]) -> Option<String> {
    let (encoding, start) = Encoding::for_bom(string).unwrap_or((encoding_rs::UTF_8, 0));
    Some(encoding.decode_without_bom_handling_and_without_replacement(&string[start..])?.into_owned())
}

pub(super) fn metadata(bytes: &[u8]) -> Option<Metadata> {
    let pdf = open(bytes)?;
    let (width, height) = pdf.pages().first()?.render_dimensions();
    // The reader gives only the standard keys of the document information, so ours is sought among the objects.
    let mut dictionaries = pdf.objects().into_iter().filter_map(Object::into_dict);
    let recipe = dictionaries.find_map(|dictionary| dictionary.get::<object::String<'_>>(RECIPE_KEY));
    Some(Metadata {
        recipe: recipe.and_then(|recipe| decoded(&recipe)),
        description: pdf.metadata().subject.as_deref().and_then(decoded),
        // Paper has no dark mode to choose by.
        is_dark: false,
        pixels: [width, height].map(|side| side / POINTS_IN_A_PIXEL),
        inches_wide: Some(width / POINTS_IN_AN_INCH),
    })
}

pub(super) fn same(old: &mut dyn StoredFile, new: &mut dyn StoredFile) -> Option<bool> {
    let read = |file: &mut dyn StoredFile| {
        let mut bytes = Vec::new();
        file.read_to_end(&mut bytes).ok()?;
        open(&bytes)
    };
    let (old, new) = (read(old)?, read(new)?);
    let (old, new) = (Vec::from_iter(old.objects()), Vec::from_iter(new.objects()));
    Some(old.len() == new.len() && old.iter().zip(&new).all(|(old, new)| are_alike(old, new)))
}

/// Compares two objects, apart from what a compressor decides.
fn are_alike(old: &Object<'_>, new: &Object<'_>) -> bool {
    let (Object::Stream(old), Object::Stream(new)) = (old, new) else { return old == new };
    let entries = |dictionary: &Dict<'_>| -> Vec<String> {
        let entries = dictionary.entries().filter(|(key, _)| key.as_str() != "Length");
        entries.map(|(key, value)| format!("{key} {value}")).collect()
    };
    entries(old.dict()) == entries(new.dict())
        && matches!((old.decoded(), new.decoded()), (Ok(old), Ok(new)) if old == new)
}
