//! The close-ups that an author asks for with `--zoom`.

use super::{Inset, Picture, Role, Subject};
use crate::chess::Region;
use crate::figure::layout::Panel;
use crate::figure::style::ResolvedLook;

/// Returns a close-up of each rectangle on each board. Its heading adds only coordinates to the panel's caption, so it
/// needs no translation.
pub fn close_ups<'a>(look: &ResolvedLook, panels: &[Panel]) -> Vec<Inset<'a>> {
    let mut insets = Vec::new();
    for (index, panel) in panels.iter().enumerate() {
        let Some(body) = panel.board().filter(|_| !look.bare) else { continue };
        for zoom in &look.zooms {
            let region = Region::between(zoom.corners.map(|corner| body.naming.typed(corner, body.board())));
            let [low, high] = [region.low, region.high].map(|corner| body.naming.coordinates(corner));
            let squares = if low == high { low } else { format!("{low} – {high}") };
            let is_one_of_several = panels.len() > 1 && !panel.caption.is_empty();
            let heading = if is_one_of_several { format!("{}: {squares}", panel.caption) } else { squares };
            let subject = Subject::CloseUp { panel: index, region, min_cell: body.cell.side_for_labels, draw: None };
            insets.push(Inset { role: Role::Requested, ..Inset::new(heading, "", Picture::of(subject)) });
        }
    }
    insets
}
