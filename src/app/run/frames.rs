//! A still for each move or layer.

use std::collections::HashSet;
use std::path::PathBuf;

use super::tally::Tally;
use crate::app::plan::{FrameNames, Job, Target};
use crate::app::store::{Draft, Mode};
use crate::error::{Result, quoted_path};
use crate::limits::cost::{Progress, UNWATCHED};
use crate::request::Analysed;
use crate::scene::Artefact;
use crate::text::prose::counted;

/// With `--frame`, only that one is written, under the name that it has among the rest.
pub(super) fn deliver(
    job: &Job,
    target: &Target,
    names: &FrameNames,
    analysed: &dyn Analysed,
    mode: Mode,
    progress: Progress<'_>,
) -> Result<Tally> {
    let first = job.request_for(target);
    let (animation, count) = first.frames(analysed)?;
    let mut tally = Tally::default();
    for frame in job.request.motion().frame.map_or(0..count, |only| only..only + 1) {
        let request = first.at_frame(frame);
        let still = Artefact::Still(request.frame_of(&animation, frame)?);
        tally.warnings.extend(request.drawing_warnings(&still));
        let path = names.path(frame, count);
        let mut draft = Draft::new(&path, target.format, mode);
        let written = request.write(still, target.format, false, UNWATCHED, &mut draft);
        tally.record(&path, draft.finish(written));
        progress(1.0 / f64::from(count));
    }
    tally.warnings.extend(strays(names, count));
    Ok(tally)
}

/// Frames of an earlier and longer run would end up among the slides. They may be the author's own, so they stay.
fn strays(names: &FrameNames, count: u32) -> Option<String> {
    let ours: HashSet<PathBuf> = (0..count).map(|frame| names.path(frame, count)).collect();
    let strays: Vec<PathBuf> = names.existing().into_iter().filter(|file| !ours.contains(file)).collect();
    let first = quoted_path(strays.first()?);
    let pattern = quoted_path(&names.shown());
    let others = counted(strays.len() as u64, "other file");
    Some(format!("{pattern} also fits {others}, such as {first}; delete what is left from an earlier run"))
}
