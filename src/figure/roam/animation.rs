//! A walk as an animation. Only the board and its counter move.

use std::sync::Arc;

use super::background::{Background, Shading};
use super::words::{FIRST_VISITS, counter, widest_counter};
use super::{ColorBy, Roams, Subject, piece};
use crate::figure::layout::{Counter, Drawing, FigureSpec, Headings, Key, Note, Panel, Symbol, View};
use crate::figure::style::{Labels, PagePart, ResolvedLook};
use crate::scene::{Colour, Mark};

/// The opacity of each hop of the trail, from the latest.
const TRAIL_OPACITIES: [f32; 5] = [1.0, 0.72, 0.48, 0.3, 0.15];

struct Frames<'a> {
    subject: Subject<'a>,
    background: Background,
    trail_colour: Colour,
    /// Each move takes this many frames.
    tween: usize,
}

/// The animation has `tween` frames for each move, and one more to end on.
pub(crate) fn animation_spec<'a>(look: &'a ResolvedLook, roams: Roams<'a>, tween: usize) -> FigureSpec<'a> {
    let theme = &look.theme;
    let subject = Subject::new(look, roams);
    let background = Background::new(&subject, Shading::Visited);
    let trail_colour = if roams.colour_by == ColorBy::Time { theme.categories[0] } else { theme.ink };
    let frames = Frames { subject, background, trail_colour, tween };

    // Steps are counted and not leaps, so that even a stuck knight has every frame that `--frame` may name.
    let steps = frames.subject.max_steps();
    let flat_colours: Vec<Colour> =
        frames.background.colours.iter().copied().chain([trail_colour, theme.knight, theme.knight_outline]).collect();
    let frames = Arc::new(frames);
    FigureSpec::with_fixed_words(look, frames.panels(), (frames.headings(), frames.key()), move |placement| {
        let frames = Arc::clone(&frames);
        Drawing::frames_of_views(placement, steps * tween + 1, flat_colours.clone(), move |view, frame| {
            frames.marks(view, frame)
        })
    })
}

impl<'a> Frames<'a> {
    fn key(&self) -> Key {
        let subject = &self.subject;
        let mut key = self.background.key(subject, true);
        if subject.max_leaps() > 0 {
            key.add(Symbol::line(self.trail_colour, None), "latest moves");
            if subject.look.shows(PagePart::Start) {
                key.add(Symbol::start_ring(), "start");
            }
        }
        subject.add_fall_to(&mut key);
        key
    }

    fn panels(&self) -> Vec<Panel> {
        let subject = &self.subject;
        let mut panels = subject.panels(self.background.cell_needs(subject));
        for ((panel, case), walk) in panels.iter_mut().zip(subject.roams.cases).zip(subject.roams.walks) {
            panel.counter =
                Some(Counter { label: "Move", widest: widest_counter(case, walk, self.shows_remainders()) });
        }
        panels
    }

    fn headings(&self) -> Headings {
        let subject = &self.subject;
        let how_shown = if subject.look.labels == Labels::On && subject.max_leaps() > 0 { FIRST_VISITS } else { "" };
        let words = subject.words();
        let notes = words.spelling().into_iter().chain(words.ending()).map(Note::plain).collect();
        subject.headings(how_shown, notes)
    }

    fn shows_remainders(&self) -> bool {
        self.subject.roams.colour_by == ColorBy::Congruence
    }

    /// The marks keep their order from frame to frame, so that only those that change are repainted.
    fn marks(&self, view: &View<'a>, frame: usize) -> Vec<Mark<'a>> {
        let subject = &self.subject;
        let case = &subject.roams.cases[view.panel];
        let walk = &subject.roams.walks[view.panel];
        let piece::Moment { step, progress: [progress, next_progress] } =
            piece::Moment::of_frame(frame, self.tween, walk.leaps());
        let faded = (0..step).rev().zip(TRAIL_OPACITIES).rev();
        let trail = faded.flat_map(|(hop, opacity)| self.hop(view, hop, 1.0, self.trail_colour.with_opacity(opacity)));
        vec![
            self.background.cells(view, case, step),
            view.counter(&counter(case, walk, step, self.shows_remainders())),
            Mark::Group(None, trail.collect()),
            Mark::Group(
                None,
                if progress > 0.0 { self.hop(view, step, progress, self.trail_colour) } else { Vec::new() },
            ),
            self.background.numbers(subject, view, step),
            piece::start_ring(view, walk, (progress == 0.0).then(|| walk.square(step))),
            piece::knight(view, walk, step, [progress, next_progress]),
        ]
    }

    fn hop(&self, view: &View<'_>, step: usize, progress: f32, colour: Colour) -> Vec<Mark<'static>> {
        const CLEARANCE_PER_CELL: f32 = 0.3;
        let clearance = if self.subject.look.labels == Labels::On { view.cell * CLEARANCE_PER_CELL } else { 0.0 };
        piece::hop(view, &self.subject.roams.walks[view.panel], step, progress, colour, clearance)
    }
}
