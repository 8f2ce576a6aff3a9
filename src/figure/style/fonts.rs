//! The three weights that a page is set in: the built-in faces, or the author's with those as a fallback.

use std::sync::LazyLock;

use crate::error::{Error, Result, quoted};
use crate::scene::{Face, Typeface};

#[derive(Debug, Clone)]
pub(crate) struct Fonts {
    pub regular: Typeface,
    pub semibold: Typeface,
    pub bold: Typeface,
}

/// Each weight has Source Sans, and then DejaVu for the symbols that Source Sans lacks.
static BUILT_IN: LazyLock<[[Face; 2]; 3]> = LazyLock::new(|| {
    let symbols = Face::built_in("DejaVu", dejavu::sans_condensed::regular());
    let bold_symbols = Face::built_in("DejaVu Bold", dejavu::sans_condensed::bold());
    [
        [Face::built_in("Regular", include_bytes!("../../../fonts/SourceSans3-Regular.ttf")), symbols],
        [Face::built_in("Semibold", include_bytes!("../../../fonts/SourceSans3-Semibold.ttf")), bold_symbols.clone()],
        [Face::built_in("Bold", include_bytes!("../../../fonts/SourceSans3-Bold.ttf")), bold_symbols],
    ]
});

impl Fonts {
    /// The author's regular face serves for bold too, if there is no bold one. A variable face is set at each weight.
    pub fn new(regular: Option<&Face>, bold: Option<&Face>) -> Self {
        let typeface = |authors_faces: &[Option<&Face>], weight: f32, built_in: &[Face; 2]| {
            let authors_faces = authors_faces.iter().flatten().map(|face| face.at_weight(weight));
            Typeface::new(authors_faces.chain(built_in.iter().cloned()).collect())
        };
        let [built_in_regular, built_in_semibold, built_in_bold] = &*BUILT_IN;
        Self {
            regular: typeface(&[regular], 400.0, built_in_regular),
            semibold: typeface(&[bold, regular], 600.0, built_in_semibold),
            bold: typeface(&[bold, regular], 700.0, built_in_bold),
        }
    }
}

impl Default for Fonts {
    fn default() -> Self {
        Self::new(None, None)
    }
}

/// One of the author's font files. Only the application can turn a name into a face.
#[derive(Debug, Clone, Default)]
pub(crate) struct OwnFont {
    /// The file's name as a theme gives it, relative to the theme's own folder.
    pub name: Option<String>,
    pub face: Option<Face>,
}

pub(crate) fn read_face(name: &str, bytes: Vec<u8>) -> Result<Face> {
    Face::read(bytes).ok_or_else(|| {
        Error::input(format!("{} is not a font with outlines", quoted(name)))
            .with_hint("give a TrueType or OpenType file (.ttf, .otf or .ttc); convert a WOFF first")
    })
}
