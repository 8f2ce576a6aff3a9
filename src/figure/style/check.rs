//! Refusals of a look that cannot work, whatever is drawn.

use super::choices::Arrow;
use super::look::{self, Look};
use crate::chess::Case;
use crate::error::{Error, Result};
use crate::limits;

pub(crate) fn check_look(look: &Look, cases: &[Case]) -> Result<()> {
    const FONT_SIZES: std::ops::RangeInclusive<f32> = 4.0..=400.0;
    if let Some(size) = look.font_size.filter(|size| !FONT_SIZES.contains(&size.pixels())) {
        let hint = format!("use from {} to {} px", FONT_SIZES.start(), FONT_SIZES.end());
        return Err(look::FONT_SIZE.refusal(format!("`--font-size {size}` cannot be set"), hint));
    }
    let labelled = look.marks.iter().filter(|mark| !mark.text.is_empty()).count();
    limits::LABELS.check(labelled as f64, || "`--mark`".to_owned()).map_err(|error| look::MARK.blame(error))?;
    for board in cases.iter().map(Case::board) {
        for mark in &look.marks {
            board.check(mark.square.on(board)).map_err(|error| look::MARK.blame(error.within("--mark")))?;
        }
        for arrow in &look.arrows {
            let ends = [arrow.from, arrow.to].map(|end| end.on(board));
            for end in ends {
                board.check(end).map_err(|error| look::ARROW.blame(error.within("--arrow")))?;
            }
            if ends[0] == ends[1] {
                return Err(arrow_without_length(arrow));
            }
        }
    }
    Ok(())
}

pub(crate) fn arrow_without_length(arrow: &Arrow) -> Error {
    look::ARROW.refusal(format!("the arrow `{arrow}` has no length"), "use `--mark` for one square")
}
