//! The page of trapped knights: their panels, the colours of time, and the key.

mod words;

use super::pace;
use super::trail::{self, Trail};
use super::trap;
use super::window::{Window, marked_radius};
use crate::analysis::spirals::trapped::SpiralWalk;
use crate::chess::Case;
use crate::figure::layout::{
    Body, Cell, Counter, Drawing, FigureSpec, Headings, Key, Note, Panel, Placement, Symbol, View,
};
use crate::figure::route::ramp;
use crate::figure::style::choices::{ColorScale, Labels, PagePart};
use crate::figure::style::resolved_look::ResolvedLook;
use crate::figure::style::scale::Scale;
use crate::figure::style::theme::Theme;
use crate::text::prose::grouped;

#[derive(Clone, Copy)]
struct Subject<'a> {
    look: &'a ResolvedLook,
    cases: &'a [Case],
    runs: &'a [SpiralWalk],
    longest: u64,
    /// This is set if a colour is the same move in every panel. Otherwise it is the same share of each walk.
    shares_times: bool,
}

/// Returns what the squares need, if the greatest number on them is `last`. They shrink to fit unless the author sets
/// their size.
pub(crate) fn cell(look: &ResolvedLook, last: u64) -> Cell {
    if look.labels == Labels::On {
        trail::numbered_cell(look, last)
    } else if look.cell.is_some() {
        Cell::PLAIN
    } else {
        Cell::SCALED
    }
}

/// Returns the smallest window that shows a run and the author's marks. A large one has spare rings, for the mark on
/// the run's end.
pub(crate) fn window(look: &ResolvedLook, run: &SpiralWalk, panels: usize) -> Window {
    const MIN_RADIUS: u64 = 2;
    /// A window gets a spare ring for so many rings: the first number if it is alone, and the second among others.
    const RINGS_PER_SPARE: [u64; 2] = [24, 11];
    let radius = run.radius.max(marked_radius(look)).max(MIN_RADIUS);
    Window { radius: (radius + radius / RINGS_PER_SPARE[usize::from(panels > 1)]) as i64 }
}

pub(crate) fn still_spec<'a>(look: &'a ResolvedLook, cases: &'a [Case], runs: &'a [SpiralWalk]) -> FigureSpec<'a> {
    Subject::new(look, cases, runs).spec(false)
}

pub(crate) fn animation_spec<'a>(look: &'a ResolvedLook, cases: &'a [Case], runs: &'a [SpiralWalk]) -> FigureSpec<'a> {
    Subject::new(look, cases, runs).spec(true)
}

impl<'a> Subject<'a> {
    fn new(look: &'a ResolvedLook, cases: &'a [Case], runs: &'a [SpiralWalk]) -> Self {
        const MAX_UNEVENNESS: u64 = 3;
        let lengths = runs.iter().map(|run| run.route.leaps() as u64);
        let longest = lengths.clone().max().unwrap_or(0);
        let shares_times = match look.color_scale {
            ColorScale::Shared => true,
            ColorScale::Each => runs.len() == 1,
            ColorScale::Auto => lengths.min().unwrap_or(0) * MAX_UNEVENNESS >= longest,
        };
        Self { look, cases, runs, longest, shares_times }
    }

    /// Returns the number of moves that the colours of a run's panel stand for.
    fn span(&self, run: &SpiralWalk) -> u64 {
        if self.shares_times { self.longest } else { run.route.leaps() as u64 }
    }

    fn times(&self, moves: u64) -> Scale {
        let mut theme = Theme::clone(&self.look.theme);
        theme.unreached = trail::background(&theme);
        ramp::for_moves(&theme, moves as usize)
    }

    fn trails(&self, placement: &Placement<'a>) -> Vec<Trail<'a>> {
        let trails = placement.views.iter().map(|view| {
            let run = &self.runs[view.panel];
            Trail::new(
                view,
                window(self.look, run, self.runs.len()),
                self.cases[view.panel].knight(),
                run,
                self.times(self.span(run)),
                self.runs.len() == 1,
            )
        });
        trails.collect()
    }

    fn frames(self, trails: Vec<Trail<'a>>) -> Drawing<'a> {
        /// So many of the colours of time keep the key's bar smooth, and leave room in a palette for the edges of lines.
        const EXACT_SHADES: usize = 67;
        let theme = &self.look.theme;
        let frames = pace::frames(self.longest);
        let mut flat_colours = vec![trail::background(theme), theme.knight, theme.knight_outline];
        let ramp = self.times(self.longest).ramp();
        flat_colours.extend(ramp.iter().step_by(ramp.len().div_ceil(EXACT_SHADES)));
        Drawing::frames(frames, flat_colours, move |frame| {
            trails.iter().map(|trail| trail.frame(pace::moves_made(self.span(trail.run), frame, frames))).collect()
        })
    }

    /// The path never leaves the window, so only a lone window of numbered squares shows that the plane goes on.
    fn spec(self, is_animated: bool) -> FigureSpec<'a> {
        let draw = move |placement: &Placement<'a>| {
            let trails = self.trails(placement);
            if is_animated {
                self.frames(trails)
            } else {
                Drawing::Still(trails.iter().flat_map(Trail::still).collect())
            }
        };
        let headings_and_key = move |placement: &Placement<'_>| (self.headings(&placement.views[0]), self.key());
        let spec =
            |is_open: bool| FigureSpec::new(self.look, self.panels(is_open, is_animated), headings_and_key, draw);
        match self.look.labels {
            _ if self.runs.len() > 1 || !self.look.shows(PagePart::Grid) => spec(false),
            Labels::Off => spec(false),
            Labels::On => spec(true),
            Labels::Auto => spec(true).or(spec(false)),
        }
    }

    fn panels(&self, is_open: bool, is_animated: bool) -> Vec<Panel> {
        let panel = |(case, run): (&Case, &SpiralWalk)| {
            let window = window(self.look, run, self.runs.len());
            let last = u64::from(window.side()).pow(2);
            let mut cell = cell(self.look, last);
            if is_open {
                cell.labelled = trail::numbered_cell(self.look, last).labelled;
            }
            let body = window.body(cell, is_open);
            let mut panel = Panel { leap: case.knight().plain(), ..Panel::new(Body::Board(body)) };
            if self.runs.len() > 1 {
                panel.caption = words::caption(self.look, case.knight());
            }
            if is_animated {
                panel.counter = Some(Counter { label: "Leap", widest: grouped(run.route.leaps() as u64) });
            } else if self.runs.len() > 1 {
                (panel.remark, panel.tone) = words::remark(run);
            }
            panel
        };
        self.cases.iter().zip(self.runs).map(panel).collect()
    }

    /// A lone trap has a note, with the symbol that marks the used exits if `view` has room for any.
    fn headings(&self, view: &View<'_>) -> Headings {
        let mut headings = words::headings(self.cases, self.runs);
        if let ([case], [run @ SpiralWalk { is_trapped: true, .. }]) = (self.cases, self.runs) {
            let is_numbered = trail::number_font(view).is_some();
            let marks_exits = is_numbered || trap::target_scale(view, case.knight()).is_some();
            let symbol = marks_exits.then(|| trap::target_symbol(is_numbered));
            headings.notes.push(Note { text: words::trap(case.knight(), marks_exits), symbol });
            headings.details = words::ending(run);
        }
        headings
    }

    fn key(&self) -> Key {
        let times = self.times(self.longest);
        let ramp = if self.shares_times {
            ramp::key("Leap", &times, self.longest as usize)
        } else {
            ramp::first_to_last("Leap", &times)
        };
        let scale = (self.longest > 0).then_some(ramp);
        let mut key = Key { scale, entries: Vec::new(), stays_below: true };
        if self.look.shows(PagePart::Start) {
            key.add(Symbol::start_ring(), "start");
        }
        if self.runs.iter().any(|run| run.is_trapped) {
            key.add(trap::symbol(), "trapped");
        }
        if self.runs.iter().any(|run| !run.is_trapped && run.route.leaps() > 0) {
            key.add(Symbol::ring(), "last square");
        }
        key
    }
}
