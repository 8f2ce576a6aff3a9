//! The margins of a page, which depend on its width.

use crate::figure::style::{Size, Style, sizes};

#[derive(Clone, Copy)]
pub(super) struct Margins<'a> {
    pub style: Style<'a>,
    /// The width of the ticks and the rows' headings, which hang in the left margin.
    pub overhang: f32,
    /// The least width between the margins that holds the figure.
    pub min_text_width: f32,
}

impl Margins<'_> {
    /// Returns the left margin, and then the margin of the other three sides.
    pub fn at(self, page_width: f32) -> (f32, f32) {
        let [narrow, wide] = [sizes::NARROW_MARGIN, sizes::MARGIN].map(|margin| self.of_size(margin));
        let needed = |(left, right): (f32, f32)| left + self.min_text_width + right;
        let narrow_page = self.style.length(sizes::NARROW_PAGE);
        // A figure that fits a narrow page must fit every wider one, so it keeps its margins until the wide ones fit.
        let wide_from = if needed(narrow) < narrow_page { narrow_page.max(needed(wide)) } else { narrow_page };
        if page_width < wide_from { narrow } else { wide }
    }

    fn of_size(self, margin: Size) -> (f32, f32) {
        let margin = self.style.pixels(margin);
        let beside_ticks = (margin * 0.75).round().max(self.style.pixels(sizes::NARROW_MARGIN));
        (margin.max(beside_ticks + self.overhang), margin)
    }

    /// Returns the width between the margins.
    pub fn text_width(self, page_width: f32) -> f32 {
        let (left, right) = self.at(page_width);
        page_width - left - right
    }

    /// Returns the width of the narrowest page that has `text_width` between its margins.
    pub fn page_width(self, text_width: f32) -> f32 {
        let with_margins_of = |page_width: f32| text_width + page_width - self.text_width(page_width);
        // The narrowest margins are added first, and then those of the resulting page.
        with_margins_of(with_margins_of(0.0))
    }

    pub fn min_page_width(self) -> f32 {
        self.page_width(self.min_text_width)
    }
}
