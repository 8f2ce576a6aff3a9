//! Writes a still for each frame of an animation.

use std::collections::HashSet;
use std::path::PathBuf;

use super::summary::Summary;
use crate::app::plan::{FrameNames, Job, Target};
use crate::app::store::{Draft, Mode};
use crate::error::{Result, quoted_path};
use crate::limits::cost::{Progress, UNWATCHED};
use crate::request::Analysed;
use crate::scene::Artefact;
use crate::text::prose::counted;

/// Writes every frame. Under `--frame` it writes only that one, with the name that it has among the rest.
pub(super) fn write(
    job: &Job,
    target: &Target,
    names: &FrameNames,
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
    summary.warnings.extend(leftover_warning(names, count));
    Ok(summary)
}

/// Warns of frames from an earlier and longer run, which would end up among the slides. They may be the author's own,
/// so they are not deleted.
fn leftover_warning(names: &FrameNames, count: u32) -> Option<String> {
    let ours: HashSet<PathBuf> = (0..count).map(|frame| names.path(frame, count)).collect();
    let leftovers: Vec<PathBuf> = names.existing().into_iter().filter(|file| !ours.contains(file)).collect();
    let first = quoted_path(leftovers.first()?);
    let pattern = quoted_path(&names.shown());
    let others = counted(leftovers.len() as u64, "other file");
    Some(format!("{pattern} also fits {others}, such as {first}; delete what is left from an earlier run"))
}
