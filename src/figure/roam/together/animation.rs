//! The pieces hop all at once, each with a short trail.

use super::Company;
use crate::figure::layout::{CellNeeds, Counter, Drawing, FigureSpec, View};
use crate::figure::roam::words::moves_made;
use crate::figure::roam::{Roams, piece};
use crate::figure::style::ResolvedLook;
use crate::scene::Mark;

/// The opacity of each hop of a trail, from the latest. Longer trails would tangle.
const TRAIL_OPACITIES: [f32; 3] = [1.0, 0.55, 0.22];

/// The animation has `tween` frames for each move, and one more to end on.
pub(crate) fn animation_spec<'a>(look: &'a ResolvedLook, roams: Roams<'a>, tween: usize) -> FigureSpec<'a> {
    let company = Company::new(look, roams);
    let last_step = company.subject.max_leaps();
    let mut panel = company.panel(CellNeeds::PLAIN);
    panel.counter = Some(Counter { label: "Move", widest: moves_made(last_step, last_step) });
    let mut key = company.key(last_step);
    company.add_tints_to(&mut key);
    let words = (company.headings("", last_step), key);
    let frame_count = company.subject.max_steps() * tween + 1;
    FigureSpec::with_fixed_words(look, vec![panel], words, move |placement| {
        let squares = company.square_colours(placement.views[0].has_large_cells());
        let pieces = company.pieces.iter().map(|piece| piece.colour);
        let flat_colours = squares.iter().copied().chain(pieces).chain([look.theme.knight_outline]).collect();
        let company = company.clone();
        Drawing::frames_of_views(placement, frame_count, flat_colours, move |view, frame| {
            marks(&company, view, piece::Moment::of_frame(frame, tween, last_step))
        })
    })
}

/// The marks keep their order from frame to frame, so that only those that change are repainted.
fn marks<'a>(company: &Company<'a>, view: &View<'a>, piece::Moment { step, progress }: piece::Moment) -> Vec<Mark<'a>> {
    let mut marks = vec![
        company.cells(view, Some(step)),
        view.counter(&moves_made(step, company.subject.max_leaps())),
        company.meeting_frames(view, step),
    ];
    for (piece, walk) in company.pieces.iter().zip(company.walks()) {
        let hop = |hop: usize, share: f32, opacity: f32| {
            let is_made = hop < walk.leaps() && share > 0.0;
            if is_made {
                piece::hop(view, walk, hop, share, piece.colour.with_opacity(opacity), 0.0)
            } else {
                Vec::new()
            }
        };
        let trail = (0..step).rev().zip(TRAIL_OPACITIES).rev().flat_map(|(step, opacity)| hop(step, 1.0, opacity));
        marks.extend([Mark::Group(None, trail.collect()), Mark::Group(None, hop(step, progress[0], 1.0))]);
    }
    marks.push(company.start_rings(view));
    marks.extend(company.knights(view, step, progress));
    marks
}
