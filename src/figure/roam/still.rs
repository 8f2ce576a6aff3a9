//! The still of several walks side by side, or of one that is bare, has named stops or never leaves its start. Short
//! walks have labelled stops, those that can be followed have paths, and the rest are shaded by their visits. Any other
//! lone walk is drawn by `lone`.

use super::background::{Background, Shading};
use super::words::FIRST_VISITS;
use super::{ColorBy, Roams, Subject, lone, piece, stops, symbols, tangle};
use crate::analysis::facts::walk::{count_revisited, safe_leaps};
use crate::analysis::graph::walk::Walk;
use crate::chess::{Case, Square};
use crate::figure::layout::{Body, CellNeeds, Drawing, FigureSpec, Headings, Key, Note, Symbol, View};
use crate::figure::route::{Disc, LeapArrow, Pen, Router, Stop, knight, ramp};
use crate::figure::style::{Labels, PagePart, ResolvedLook, Scale};
use crate::scene::{Colour, Mark};
use crate::text::prose::counted;

/// How much of a walk is shown, from the most to the least.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Detail {
    /// Each stop has its square's own name.
    Named,
    /// Each stop has the numbers of its moves.
    Numbered,
    /// Every leap is drawn, from dot to dot.
    Traced,
    /// Squares are shaded by their visits.
    Counted,
}

#[derive(Clone)]
struct Still<'a> {
    subject: Subject<'a>,
    detail: Detail,
    /// If any walk is too tangled to be drawn whole, every walk shows at most this many of its last moves.
    recent_moves: Option<usize>,
    background: Background,
    /// The scale is `None` unless colour shows time.
    time_scale: Option<Scale>,
}

pub(crate) fn still_spec<'a>(look: &'a ResolvedLook, roams: Roams<'a>) -> FigureSpec<'a> {
    let subject = Subject::new(look, roams);
    let is_lone = roams.cases.len() == 1;
    let recent_moves_of = |(case, walk): (&Case, &Walk)| tangle::recent_moves(case.board(), walk, is_lone);
    let recent_moves = roams.cases.iter().zip(roams.walks).filter_map(recent_moves_of).min();
    let is_whole = recent_moves.is_none();
    let still = |detail: Detail| Still::new(&subject, detail, recent_moves);
    let leaves_start = roams.walks[0].fell() || subject.visits[0].squares > 1;
    // The plainest figure is made first, and each richer one falls back on it if the page is too small.
    let mut spec = if is_lone && leaves_start && !look.bare {
        lone::spec(&subject)
    } else {
        let plain = still(if is_whole { Detail::Traced } else { Detail::Counted });
        let cell = plain.background.cell_needs(&subject);
        plain.spec(cell)
    };
    let wants_numbers = is_whole && !is_lone && subject.wants_numbers();
    if let Some(cell) = stops::cell_for_numbers(look, roams.walks).filter(|_| wants_numbers) {
        spec = still(Detail::Numbered).spec(cell).or(spec);
    }
    if let Some(cell) = cell_for_names(&subject).filter(|_| is_whole || is_lone) {
        spec = still(Detail::Named).spec(cell).or(spec);
    }
    spec
}

/// Returns the size of square that named stops need, if every square has a name and the author asks for no numbers.
fn cell_for_names(subject: &Subject<'_>) -> Option<CellNeeds> {
    let look = subject.look;
    if look.labels == Labels::On || !(1..=stops::MAX_MOVES).contains(&subject.max_leaps()) {
        return None;
    }
    let mut names = Vec::new();
    for case in subject.roams.cases {
        let naming = Some(look.naming(case)).filter(|naming| naming.names_all_of(case.surface()))?;
        names.extend_from_slice(naming.own_names());
    }
    Some(stops::cell_for_names(look, &names))
}

impl<'a> Still<'a> {
    fn new(subject: &Subject<'a>, detail: Detail, recent_moves: Option<usize>) -> Self {
        let background =
            Background::new(subject, if detail == Detail::Counted { Shading::Count } else { Shading::Nothing });
        let shows_time =
            subject.roams.colour_by == ColorBy::Time && detail != Detail::Counted && subject.max_leaps() > 0;
        let time_scale = shows_time.then(|| ramp::for_moves(&subject.look.theme, subject.max_leaps()));
        Self { subject: subject.clone(), detail, recent_moves, background, time_scale }
    }

    fn spec(self, cell: CellNeeds) -> FigureSpec<'a> {
        let mut panels = self.subject.panels(cell);
        for panel in &mut panels {
            // Named stops bear their squares' names, which the layout's name tags would repeat.
            if let (Body::Board(board), Detail::Named) = (&mut panel.body, self.detail) {
                board.tags_below_side = 0.0;
            }
        }
        FigureSpec::with_fixed_words(self.subject.look, panels, (self.headings(), self.key()), move |placement| {
            Drawing::Still(placement.views.iter().flat_map(|view| self.marks(view)).collect())
        })
    }

    /// Returns the colour of the move with this number, and of the stop that it makes.
    fn colour(&self, step: usize) -> Colour {
        let theme = &self.subject.look.theme;
        match &self.time_scale {
            Some(time_scale) => time_scale.colour(step as f64),
            None if self.subject.roams.colour_by == ColorBy::Time => theme.accent,
            None => theme.ink,
        }
    }

    fn first_drawn_step(&self, walk: &Walk) -> usize {
        self.recent_moves.map_or(0, |recent| walk.leaps().saturating_sub(recent))
    }

    fn headings(&self) -> Headings {
        let how_shown = match self.detail {
            _ if self.subject.max_leaps() == 0 => "",
            Detail::Named | Detail::Numbered => "",
            _ if self.subject.look.labels == Labels::On => FIRST_VISITS,
            Detail::Counted if self.subject.roams.colour_by == ColorBy::Time => {
                &format!("Squares are shaded by their visits in {}.", counted(self.subject.max_leaps() as u64, "move"))
            }
            Detail::Traced | Detail::Counted => "",
        };
        self.subject.headings(how_shown, self.notes())
    }

    fn key(&self) -> Key {
        let subject = &self.subject;
        let mut key = self.background.key(subject, false);
        let is_tall = |case: &Case| case.board().height() > case.board().width();
        key.stays_below = self.detail != Detail::Counted && !subject.roams.cases.iter().any(is_tall);
        key.scale =
            self.time_scale.as_ref().map(|scale| ramp::key("Move number", scale, subject.max_leaps())).or(key.scale);
        if let Some(count) = self.recent_moves {
            let label = if count == 1 { "last move" } else { "last moves" };
            key.add(Symbol::arrow(self.colour(subject.max_leaps())), label);
        }
        if self.detail == Detail::Named {
            self.add_rings_to(&mut key);
            subject.add_fall_to(&mut key);
            return key;
        }
        // A walk that ends where it began has the knight in place of a ring, unless its stops are numbered.
        let is_ringed = |walk: &Walk| self.detail == Detail::Numbered || walk.square(walk.leaps()) != walk.square(0);
        let has_rings = subject.roams.walks.iter().any(is_ringed);
        if has_rings && subject.look.shows(PagePart::Start) {
            key.add(Symbol::start_ring(), "start");
        }
        if !subject.roams.walks.iter().all(Walk::fell) {
            let label = match subject.max_leaps() {
                0 => "start",
                _ if has_rings => "end",
                _ => "start and end",
            };
            key.add(Symbol::knight(), label);
        }
        subject.add_fall_to(&mut key);
        key
    }

    /// Adds the rings of named stops to the key. A walk that ends where it began has only the start's ring.
    fn add_rings_to(&self, key: &mut Key) {
        let shows_start = self.subject.look.shows(PagePart::Start);
        let unfallen = || self.subject.roams.walks.iter().filter(|walk| !walk.fell());
        let has_end = unfallen().any(|walk| !shows_start || walk.square(walk.leaps()) != walk.square(0));
        if shows_start {
            key.add(
                Symbol::start_ring(),
                if has_end || unfallen().next().is_none() { "start" } else { "start and end" },
            );
        }
        if has_end {
            key.add(Symbol::ring(), "end");
        }
    }

    /// Only a lone walk on named squares has notes of its own.
    fn notes(&self) -> Vec<Note> {
        let words = self.subject.words();
        let last_move = self.subject.max_leaps();
        let split_disc = symbols::revisited([self.colour(last_move / 4), self.colour(last_move)]);
        let has_split_discs = self.detail == Detail::Named && self.time_scale.is_some();
        let revisits = has_split_discs.then(|| words.revisits(count_revisited(&self.subject.visits[0]))).flatten();
        let revisits = revisits.map(|text| Note { symbol: Some(split_disc), text });
        words.spelling().map(Note::plain).into_iter().chain(revisits).collect()
    }

    fn marks(&self, view: &View<'a>) -> Vec<Mark<'a>> {
        let roams = self.subject.roams;
        let walk = &roams.walks[view.panel];
        let mut marks = vec![self.background.cells(view, &roams.cases[view.panel], walk.leaps())];
        let is_numbered = self.detail == Detail::Numbered && walk.leaps() > 0;
        let is_named = self.detail == Detail::Named;
        if is_named {
            let background = self.background.colour_of(view, &roams.cases[view.panel], walk.leaps());
            marks.extend(self.labelled_path(view, stops::named(view, walk, |step| self.colour(step), background)));
        } else if is_numbered {
            let stops = stops::numbered(view, walk, |step| self.colour(step));
            marks.extend(self.labelled_path(view, stops));
        } else if walk.leaps() > 0 {
            marks.extend(self.plain_path(view));
        }
        if !(is_named || is_numbered) || walk.fell() {
            marks.push(piece::knight(view, walk, walk.leaps(), [0.0; 2]));
        }
        marks
    }

    fn pen(&self, view: &View<'_>) -> Pen {
        const WHOLE_WALK_WIDTH_SHARE: f32 = 0.029;
        const RECENT_MOVES_WIDTH_SHARE: f32 = 0.05;
        Pen::new(view, if self.recent_moves.is_none() { WHOLE_WALK_WIDTH_SHARE } else { RECENT_MOVES_WIDTH_SHARE })
    }

    fn arrows(&self, view: &View<'_>, mut stops: Vec<Stop>) -> Mark<'static> {
        let walk = &self.subject.roams.walks[view.panel];
        stops.extend(piece::fall_stop(view, walk));
        let leap = |step: usize| LeapArrow { flight: piece::flight(view, walk, step), colour: self.colour(step + 1) };
        let leaps: Vec<LeapArrow> =
            tangle::distinct_steps(walk, self.first_drawn_step(walk)).into_iter().map(leap).collect();
        Router { view, pen: self.pen(view), stops: &stops }.arrows(&leaps)
    }

    fn labelled_path(&self, view: &View<'_>, stops: Vec<(Disc<'_>, Stop)>) -> Vec<Mark<'static>> {
        let (discs, stops): (Vec<_>, Vec<_>) = stops.into_iter().unzip();
        let arrows = (self.subject.roams.walks[view.panel].leaps() > 0).then(|| self.arrows(view, stops));
        arrows.into_iter().chain(discs.iter().map(|disc| disc.mark(view.style))).collect()
    }

    /// Draws arrows between dots, or between the squares' own numbers.
    fn plain_path(&self, view: &View<'_>) -> Vec<Mark<'static>> {
        const DOT_SHARE: f32 = 0.1;
        const NUMBER_SHARE: f32 = 0.28;
        const KNIGHT_SHARE: f32 = 0.45;
        /// Arrows do not try to miss the numbers on a board of more squares than this.
        const MAX_AVOIDED: usize = 400;
        let walk = &self.subject.roams.walks[view.panel];
        let numbers = self.background.numbers(&self.subject, view, walk.leaps());
        let has_numbers = numbers.bounds().is_some();
        let width = self.pen(view).width;
        let dot_radius = (view.cell * DOT_SHARE).max(width);
        let radius = |square: Square| match square {
            _ if !view.has_large_cells() => 0.0,
            _ if square == walk.square(walk.leaps()) => knight::side(view) * KNIGHT_SHARE,
            _ if square == walk.square(0) && view.style.look.shows(PagePart::Start) => {
                piece::start_radius(view) + width
            }
            _ if has_numbers => view.cell * NUMBER_SHARE,
            _ => dot_radius + width,
        };
        let steps = self.first_drawn_step(walk)..=safe_leaps(walk);
        let stop = |step: usize| Stop { centre: view.centre(walk.square(step)), radius: radius(walk.square(step)) };
        let mut stops: Vec<Stop> = steps.clone().map(stop).collect();
        if has_numbers && view.board.area() <= MAX_AVOIDED {
            let number = |square: Square| Stop { centre: view.centre(square), radius: view.cell * NUMBER_SHARE / 2.0 };
            stops.extend(self.subject.visits[view.panel].visited().map(number));
        }
        let mut marks = vec![self.arrows(view, stops)];
        if !has_numbers {
            marks.extend(steps.map(|step| Mark::disc(view.centre(walk.square(step)), dot_radius, self.colour(step))));
        }
        marks.extend([numbers, piece::start_ring(view, walk, Some(walk.square(walk.leaps())))]);
        marks
    }
}
