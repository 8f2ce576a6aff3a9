//! A tour, still or as it is made. Where there is none, the board shows why.

mod atlas;
mod proof;
mod trace;
mod web;
mod words;

pub(crate) use self::atlas::atlas;
use self::proof::ProofPanel;
use self::trace::Trace;
use self::words::TourWords;
use super::layout::{BoardBody, Cell, Content, Counter, Key, Page, Panel, Symbol, View};
use super::route::ramp;
use super::style::choices::PagePart;
use super::style::resolved_look::ResolvedLook;
use crate::analysis::tours::{TourOptions, Tours, Verdict};
use crate::chess::{Case, Route};
use crate::error::Result;
use crate::scene::{Animation, Mark, Scene};

/// A longer tour is not animated leap by leap. It takes the time of [`MOVES_OF_A_LONG_ANIMATION`] moves.
pub(crate) const MAX_FOLLOWED: usize = 150;
pub(crate) const MOVES_OF_A_LONG_ANIMATION: usize = 36;

#[derive(Clone, Copy)]
pub(crate) struct Subject<'a> {
    pub cases: &'a [Case],
    pub tours: &'a [Tours],
    pub options: TourOptions,
}

pub(crate) fn still<'a>(look: &'a ResolvedLook, subject: Subject<'a>) -> Result<Scene<'a>> {
    let (page, panels) = subject.lay_out(look, false)?;
    let marks = panels.iter().map(|panel| match panel {
        Drawing::Tour(trace) => trace.whole(),
        Drawing::Proof(mark) => mark.clone(),
    });
    Ok(page.still(marks.collect()))
}

/// `tween` frames a move, and one more to end on.
pub(crate) fn animation<'a>(look: &'a ResolvedLook, subject: Subject<'a>, tween: usize) -> Result<Animation<'a>> {
    let (page, panels) = subject.lay_out(look, true)?;
    let leaps = subject.routes().map(Route::leaps).max().unwrap_or(0);
    let is_followed = leaps <= MAX_FOLLOWED;
    let last_frame = tween * if is_followed { leaps } else { MOVES_OF_A_LONG_ANIMATION };
    let frame = move |frame: usize| {
        let made = frame * leaps / last_frame.max(1);
        // With one frame a move, the knight is never seen in flight.
        let shares = [0, usize::from(tween > 1)].map(|ahead| (frame % tween + ahead) as f32 / tween as f32);
        let mark = |panel: &Drawing<'a>| match panel {
            Drawing::Tour(trace) => trace.frame(made, is_followed.then_some(shares)),
            Drawing::Proof(mark) => mark.clone(),
        };
        panels.iter().map(mark).collect()
    };
    let theme = &look.theme;
    let flat_colours = vec![theme.light_square, theme.dark_square, theme.knight, theme.knight_outline];
    Ok(page.animation(last_frame + 1, flat_colours, frame))
}

enum Drawing<'a> {
    Tour(Box<Trace<'a>>),
    Proof(Mark<'a>),
}

impl<'a> Subject<'a> {
    fn routes(self) -> impl Iterator<Item = &'a Route> {
        self.tours.iter().filter_map(|tours| tours.route.as_ref())
    }

    /// Whether the colours run there and back.
    ///
    /// A closed tour winds in to the centre and out again between its own strands. In a fine weave, early and late
    /// colours side by side would blend into mud.
    fn is_mirrored(self) -> bool {
        const FEWEST_SQUARES: u64 = 2_000;
        let is_fine_loop = |tours: &Tours| tours.closed() == Verdict::Found && tours.square_count >= FEWEST_SQUARES;
        self.tours.iter().all(|tours| tours.route.is_none() || is_fine_loop(tours))
    }

    /// The words and the key depend on how large the squares are, which only the layout can tell. So it is asked first
    /// for the fullest picture, and again if that has no room.
    fn lay_out(self, look: &'a ResolvedLook, is_animated: bool) -> Result<(Page<'a>, Vec<Drawing<'a>>)> {
        let mut page = Page::new(look, self.content(look, None, is_animated))?;
        if !page.views.iter().all(|view| self.is_shown_in_full(view)) {
            page = Page::new(look, self.content(look, Some(&page.views), is_animated))?;
        }
        let drawing = |view: &View<'a>| {
            let case = &self.cases[view.panel];
            let tours = &self.tours[view.panel];
            match &tours.route {
                Some(route) => Drawing::Tour(Box::new(Trace::new(view, tours, route, self.is_mirrored()))),
                None => Drawing::Proof(ProofPanel::new(look, case, tours).mark(view)),
            }
        };
        let panels = page.views.iter().map(drawing).collect();
        Ok((page, panels))
    }

    fn is_shown_in_full(self, view: &View<'_>) -> bool {
        let tours = &self.tours[view.panel];
        if tours.route.is_some() { trace::is_numbered(view, tours) } else { web::has_room(view) }
    }

    /// `tried` are the views of an earlier layout, if one lacked room.
    fn content(self, look: &'a ResolvedLook, tried: Option<&[View<'_>]>, is_animated: bool) -> Content {
        let is_full = |panel: usize| {
            tried.unwrap_or_default().iter().all(|view| view.panel != panel || self.is_shown_in_full(view))
        };
        let is_named = |panel: usize| {
            let case = &self.cases[panel];
            self.tours[panel].route.is_some()
                && is_full(panel)
                && trace::are_stops_named(look, &look.naming(case), case.surface())
        };
        let is_numbered = (0..self.cases.len())
            .all(|panel| self.tours[panel].route.is_none() || (is_full(panel) && !is_named(panel)));
        let words = TourWords::new(look, self.cases, self.tours, self.options);
        let mut key = self.key_to_tours(look, is_numbered);
        let mut panels = Vec::new();
        for (number, (case, tours)) in self.cases.iter().zip(self.tours).enumerate() {
            let cell = if tours.route.is_some() { trace::cell(look, tours) } else { Cell::PLAIN };
            // In an animation the stops come one by one, so the squares keep their tags.
            let body =
                BoardBody { shows_names_itself: is_named(number) && !is_animated, ..BoardBody::of(look, case, cell) };
            let mut panel = Panel::of_case(case, body, words.case_names.caption(case));
            (panel.remark, panel.tone) = words.remark(tours);
            match &tours.route {
                Some(route) if is_animated => {
                    panel.counter = Some(Counter { label: "Square", widest: trace::counter(route.leaps(), tours) });
                }
                Some(_) => {}
                None => ProofPanel::new(look, case, tours).add_to(&mut key, self.cases.len() == 1, is_full(number)),
            }
            panels.push(panel);
        }
        if self.tours.iter().any(Tours::leaves_some_out) {
            key.add(Symbol::swatch(trace::left_out(&look.theme)), "out of reach");
        }
        Content { finding: words.headings(is_numbered), panels, key }
    }

    fn key_to_tours(self, look: &ResolvedLook, is_numbered: bool) -> Key {
        const MIN_FILES_ACROSS_THE_PAGE: u32 = 6;
        let mut key = Key::default();
        let Some(leaps) = self.routes().map(Route::leaps).max() else { return key };
        key.stays_below =
            self.cases.iter().all(|case| case.board().width() >= case.board().height().max(MIN_FILES_ACROSS_THE_PAGE));
        if !is_numbered && leaps > 0 {
            let times = trace::times(&look.theme, leaps, self.is_mirrored());
            key.scale = Some(if self.routes().all(|route| route.leaps() == leaps) {
                ramp::key("Move number", &times, leaps)
            } else {
                ramp::first_to_last("Move", &times)
            });
        }
        let has_end =
            |tours: &Tours| tours.route.is_some() && tours.closed() != Verdict::Found && tours.square_count > 1;
        let has_ends = self.tours.iter().any(has_end);
        if look.shows(PagePart::Start) {
            key.add(Symbol::start_ring(), if has_ends { "start" } else { "start and end" });
        }
        if has_ends {
            key.add(Symbol::ring(), "end");
        }
        key
    }
}
