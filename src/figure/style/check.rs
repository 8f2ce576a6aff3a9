//! Refusals of a look that cannot work, whatever is drawn.

use super::choices::{Arrow, Labels, Length};
use super::look::{self, Look};
use crate::chess::Case;
use crate::error::{Error, Result};
use crate::limits;
use crate::options::UserText;
use crate::text::prose::counted;

impl Look {
    /// Refuses the texts and lengths that a program can set but a command line cannot.
    pub(crate) fn check_texts_and_lengths(&self) -> Result<()> {
        let old_names = self.renames.iter().map(|rename| &rename.old);
        if old_names.clone().any(|name| name.is_empty()) {
            return Err(
                look::RENAME.refusal("--rename: the old name is empty", "give the label to replace, like Moves")
            );
        }
        self.own_words().chain(&self.alt).chain(old_names).try_for_each(|text| UserText::check_length(text))?;
        for (flag, length) in
            [(&look::WIDTH, self.width), (&look::HEIGHT, self.height), (&look::FONT_SIZE, self.font_size)]
        {
            length.map_or(Ok(()), Length::check).map_err(|error| error.within(&flag.to_string()))?;
        }
        Ok(())
    }

    /// Refuses settings that no picture of these cases could obey.
    pub(crate) fn check_for_pictures(&self, cases: &[Case]) -> Result<()> {
        const FONT_SIZES: std::ops::RangeInclusive<f32> = 4.0..=400.0;
        const MIN_LABELLED_CELL: u32 = 8;
        if let Some(cell @ ..MIN_LABELLED_CELL) = self.cell
            && self.labels == Labels::On
            && !self.bare
        {
            let message = format!("`--labels on` cannot fit numbers in squares of {}", counted(cell.into(), "pixel"));
            return Err(look::LABELS.refusal(message, "use `--cell 18` or more, or leave `--cell` out"));
        }
        if let Some(size) = self.font_size.filter(|size| !FONT_SIZES.contains(&size.pixels())) {
            let hint = format!("use from {} to {} px", FONT_SIZES.start(), FONT_SIZES.end());
            return Err(look::FONT_SIZE.refusal(format!("`--font-size {size}` cannot be set"), hint));
        }
        let label_count = self.marks.iter().filter(|mark| !mark.text.is_empty()).count();
        limits::LABELS.check(label_count as f64, || "`--mark`".to_owned()).map_err(|error| look::MARK.blame(error))?;
        for surface in cases.iter().map(Case::surface) {
            for mark in &self.marks {
                mark.square.within(surface).map_err(|error| look::MARK.blame(error.within("--mark")))?;
            }
            for arrow in &self.arrows {
                let [from, to] = [arrow.from, arrow.to]
                    .map(|end| end.within(surface).map_err(|error| look::ARROW.blame(error.within("--arrow"))));
                if from? == to? {
                    return Err(arrow_without_length(arrow));
                }
            }
        }
        Ok(())
    }
}

pub(crate) fn arrow_without_length(arrow: &Arrow) -> Error {
    look::ARROW.refusal(format!("the arrow `{arrow}` has no length"), "use `--mark` for one square")
}
