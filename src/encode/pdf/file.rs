//! The PDF file that is being built: its units, and its numbered objects.

use pdf_writer::{Filter, Pdf, Ref, Stream};

use crate::encode::zlib::compressed;
use crate::scene::Scene;

pub(super) const POINTS_IN_AN_INCH: f32 = 72.0;
pub(super) const POINTS_IN_A_PIXEL: f32 = POINTS_IN_AN_INCH / Scene::PIXELS_PER_INCH;
pub(super) const CREATOR: &str = "leapers";

pub(super) struct Objects {
    pub pdf: Pdf,
    pub next_id: Ref,
}

impl Objects {
    pub fn reserve(&mut self) -> Ref {
        self.next_id.bump()
    }

    /// Writes a compressed stream. `describe` adds entries to its dictionary.
    pub fn stream(&mut self, data: &[u8], describe: impl FnOnce(&mut Stream<'_>)) -> Ref {
        let id = self.reserve();
        describe(self.pdf.stream(id, &compressed(data)).filter(Filter::FlateDecode));
        id
    }
}

/// Returns the name by which the page refers to an object.
pub(super) fn resource_name(id: Ref) -> String {
    format!("R{}", id.get())
}
