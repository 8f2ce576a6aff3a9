//! Writes a still for each frame of an animation.

use super::summary::Summary;
use crate::app::plan::{Job, NumberedNames, Target};
use crate::app::store::{Draft, Mode};
use crate::error::Result;
use crate::limits::cost::{Progress, UNWATCHED};
use crate::request::Analysed;
use crate::scene::Artefact;

/// Writes every frame. Under `--frame` it writes only that one, with the name that it has among the rest.
pub(super) fn write(
    job: &Job,
    target: &Target,
    names: &NumberedNames,
    analysed: &dyn Analysed,
    mode: Mode,
    progress: Progress<'_>,
) -> Result<Summary> {
    let first_request = job.request_for(target);
    let (animation, count) = first_request.frames(analysed)?;
    let mut summary = Summary::default();
    for frame in job.request.motion().frame.map_or(0..count, |only| only..only + 1) {
        let request = first_request.at_frame(frame);
        let still = Artefact::Still(request.frame_of(&animation, frame)?);
        summary.warnings.extend(request.drawing_warnings(&still));
        let path = names.path(frame, count);
        let mut draft = Draft::new(&path, target.format, mode);
        let written = request.write(still, target.format, false, UNWATCHED, &mut draft);
        summary.record(&path, draft.finish(written));
        progress(1.0 / f64::from(count));
    }
    summary.warnings.extend(names.leftover_warning((0..count).map(|frame| names.path(frame, count))));
    Ok(summary)
}
