//! A tour, still or as it is made. Where there is none, the board shows why.

mod atlas;
mod drawn_route;
mod inks;
mod lone;
mod move_lines;
mod proof;
mod stages;
mod trace;
mod words;

use std::rc::Rc;

pub(crate) use self::atlas::atlas_spec;
use self::proof::ProofPanel;
use self::trace::Trace;
use self::words::TourWords;
use super::insets::leap;
use super::layout::{
    BoardBody, CellNeeds, Counter, Drawing, FigureSpec, Headings, Key, Panel, Placement, Symbol, View,
};
use super::route::ramp;
use super::style::{PagePart, ResolvedLook};
use crate::analysis::tours::{TourOptions, Tours, Verdict};
use crate::chess::{Case, Route};
use crate::scene::Mark;

/// A longer tour is not animated leap by leap. It takes the time of [`MOVES_OF_A_LONG_ANIMATION`] moves.
pub(crate) const MAX_FOLLOWED: usize = 150;
pub(crate) const MOVES_OF_A_LONG_ANIMATION: usize = 36;

#[derive(Clone, Copy)]
pub(crate) struct Subject<'a> {
    pub cases: &'a [Case],
    pub tours: &'a [Tours],
    pub options: TourOptions,
}

pub(crate) fn still_spec<'a>(look: &'a ResolvedLook, subject: Subject<'a>) -> FigureSpec<'a> {
    let is_lone = subject.cases.len() == 1 && !look.bare;
    if let Some(spec) = is_lone.then(|| lone::spec(look, subject)).flatten() {
        return spec;
    }
    let colour_proof = is_lone.then(|| ProofPanel::of_colours(look, &subject.cases[0], &subject.tours[0])).flatten();
    let colour_proof = colour_proof.map(Rc::new);
    let is_animated = false;
    let spec = subject.spec(look, is_animated, colour_proof.clone(), |boards| {
        let marks = boards.into_iter().map(|board| match board {
            DrawnBoard::Tour(trace) => trace.whole(),
            DrawnBoard::Proof(mark) => mark,
        });
        Drawing::Still(marks.collect())
    });
    match (subject.cases, subject.tours) {
        ([case], [tours @ Tours { route: Some(route), .. }]) => spec.with_insets(move || {
            let strip = stages::of_line(look, case, (tours, route), subject.has_mirrored_scale());
            let reasons = colour_proof.iter().flat_map(|proof| proof.insets(None));
            reasons.chain(strip).chain([leap(case.knight())]).collect()
        }),
        _ => spec,
    }
}

/// The animation has `tween` frames for each move, and one more to end on.
pub(crate) fn animation_spec<'a>(look: &'a ResolvedLook, subject: Subject<'a>, tween: usize) -> FigureSpec<'a> {
    let leaps = subject.routes().map(Route::leaps).max().unwrap_or(0);
    let shows_each_leap = leaps <= MAX_FOLLOWED;
    let last_frame = tween * if shows_each_leap { leaps } else { MOVES_OF_A_LONG_ANIMATION };
    let theme = &look.theme;
    let flat_colours = vec![theme.light_square, theme.dark_square, theme.knight, theme.knight_outline];
    let is_animated = true;
    subject.spec(look, is_animated, None, move |boards| {
        Drawing::frames(last_frame + 1, flat_colours.clone(), move |frame| {
            let leaps_made = frame * leaps / last_frame.max(1);
            // This is how far the knight is through its leap, in this frame and the next. With one frame a move, it is
            // never seen in flight.
            let progress = [0, usize::from(tween > 1)].map(|ahead| (frame % tween + ahead) as f32 / tween as f32);
            let mark = |board: &DrawnBoard<'a>| match board {
                DrawnBoard::Tour(trace) => trace.frame(leaps_made, shows_each_leap.then_some(progress)),
                DrawnBoard::Proof(mark) => mark.clone(),
            };
            boards.iter().map(mark).collect()
        })
    })
}

/// What a panel shows, whatever its size.
enum Outcome<'a> {
    Tour(&'a Route),
    Proof(ProofPanel<'a>),
}

enum DrawnBoard<'a> {
    Tour(Box<Trace<'a>>),
    Proof(Mark<'a>),
}

impl<'a> Subject<'a> {
    fn routes(self) -> impl Iterator<Item = &'a Route> {
        self.tours.iter().filter_map(|tours| tours.route.as_ref())
    }

    /// Returns whether the colours run up the ramp for half of the tour, and back down it for the rest.
    ///
    /// A closed tour winds in to the centre and out again between its own lines. Where those are thin, early and late
    /// colours side by side would blend into one.
    fn has_mirrored_scale(self) -> bool {
        const MIN_SQUARES: u64 = 2_000;
        let is_long_loop = |tours: &Tours| tours.closed() == Verdict::Found && tours.square_count >= MIN_SQUARES;
        self.tours.iter().all(|tours| tours.route.is_none() || is_long_loop(tours))
    }

    /// `why_open` explains a lone open tour.
    fn spec(
        self,
        look: &'a ResolvedLook,
        is_animated: bool,
        why_open: Option<Rc<ProofPanel<'a>>>,
        draw: impl Fn(Vec<DrawnBoard<'a>>) -> Drawing<'a> + 'a,
    ) -> FigureSpec<'a> {
        let outcome = |(case, tours): (&'a Case, &'a Tours)| match &tours.route {
            Some(route) => Outcome::Tour(route),
            None => Outcome::Proof(ProofPanel::new(look, case, tours)),
        };
        let outcomes: Rc<[Outcome<'a>]> = self.cases.iter().zip(self.tours).map(outcome).collect();
        let headings_and_key = {
            let outcomes = Rc::clone(&outcomes);
            move |placement: &Placement<'_>| {
                self.headings_and_key(look, &outcomes, why_open.as_deref(), &placement.views)
            }
        };
        FigureSpec::new(look, self.panels(look, is_animated), headings_and_key, move |placement| {
            let board = |view: &View<'a>| match &outcomes[view.panel] {
                Outcome::Tour(route) => DrawnBoard::Tour(Box::new(Trace::new(
                    view,
                    &self.tours[view.panel],
                    route,
                    self.has_mirrored_scale(),
                ))),
                Outcome::Proof(proof) => DrawnBoard::Proof(proof.mark(view)),
            };
            draw(placement.views.iter().map(board).collect())
        })
    }

    fn panels(self, look: &ResolvedLook, is_animated: bool) -> Vec<Panel> {
        let words = TourWords::new(look, self.cases, self.tours, self.options);
        let panel = |(case, tours): (&Case, &Tours)| {
            let mut body = BoardBody::of(look, case, CellNeeds::PLAIN);
            let mut counter = None;
            if let Some(route) = &tours.route {
                body.cell = trace::cell_needs(look, tours, trace::MAX_STOP_SHARE);
                // In an animation the stops come one by one, so the squares keep their tags.
                if is_animated {
                    counter = Some(Counter { label: "Square", widest: trace::counter(route.leaps(), tours) });
                } else if body.cell != CellNeeds::PLAIN && trace::are_stops_named(look, &body.naming, &body.surface) {
                    body.tags_below_side = body.cell.side_for_labels;
                }
            }
            let (remark, tone) = words.remark(tours);
            Panel { remark, tone, counter, ..Panel::of_case(case, body, words.case_names.caption(case)) }
        };
        self.cases.iter().zip(self.tours).map(panel).collect()
    }

    fn headings_and_key(
        self,
        look: &ResolvedLook,
        outcomes: &[Outcome<'a>],
        why_open: Option<&ProofPanel<'a>>,
        views: &[View<'_>],
    ) -> (Headings, Key) {
        let has_numbers = |view: &View<'_>| {
            trace::is_numbered(view, &self.tours[view.panel])
                && !trace::are_stops_named(look, &view.naming, &view.surface)
        };
        let is_numbered = views.iter().filter(|view| self.tours[view.panel].route.is_some()).all(has_numbers);
        let mut key = self.key_to_tours(look, is_numbered);
        for (panel, outcome) in outcomes.iter().enumerate() {
            if let Outcome::Proof(proof) = outcome {
                let shows_moves = views.iter().any(|view| view.panel == panel && move_lines::has_room(view));
                proof.add_to(&mut key, self.cases.len() == 1, shows_moves);
            }
        }
        if self.tours.iter().any(|tours| tours.route.is_some() && tours.leaves_some_out())
            && key.entries.iter().all(|entry| entry.label != "out of reach")
        {
            key.add(Symbol::swatch(trace::left_out_colour(&look.theme)), "out of reach");
        }
        let proof = match outcomes {
            [Outcome::Proof(proof)] => Some(proof),
            _ => why_open,
        };
        let words = TourWords::new(look, self.cases, self.tours, self.options);
        (words.headings(proof, None), key)
    }

    fn key_to_tours(self, look: &ResolvedLook, is_numbered: bool) -> Key {
        const MIN_FILES_ACROSS_THE_PAGE: u32 = 6;
        let mut key = Key::default();
        let Some(leaps) = self.routes().map(Route::leaps).max() else { return key };
        key.stays_below =
            self.cases.iter().all(|case| case.board().width() >= case.board().height().max(MIN_FILES_ACROSS_THE_PAGE));
        if !is_numbered && leaps > 0 {
            let time_scale = trace::time_scale(&look.theme, leaps, self.has_mirrored_scale());
            key.scale = Some(if self.routes().all(|route| route.leaps() == leaps) {
                ramp::key("Move number", &time_scale, leaps)
            } else {
                ramp::first_to_last("Move", &time_scale)
            });
        }
        let is_open_tour =
            |tours: &Tours| tours.route.is_some() && tours.closed() != Verdict::Found && tours.square_count > 1;
        let has_open_tour = self.tours.iter().any(is_open_tour);
        if look.shows(PagePart::Start) {
            key.add(Symbol::start_ring(), if has_open_tour { "start" } else { "start and end" });
        }
        if has_open_tour {
            key.add(Symbol::ring(), "end");
        }
        key
    }
}
