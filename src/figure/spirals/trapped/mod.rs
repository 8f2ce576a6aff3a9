//! The page of trapped knights: their panels, the colours of time, and the key.

mod words;

use super::pace;
use super::trail::{self, Trail};
use super::trap;
use super::window::{Window, marked_radius};
use crate::analysis::spirals::trapped::Run;
use crate::chess::Case;
use crate::error::Result;
use crate::figure::Theme;
use crate::figure::layout::{Body, Cell, Content, Counter, Key, Note, Page, Panel, Symbol};
use crate::figure::route::ramp;
use crate::figure::style::choices::{ColorScale, Labels, PagePart};
use crate::figure::style::resolved_look::ResolvedLook;
use crate::figure::style::scale::Scale;
use crate::scene::{Animation, Scene};
use crate::text::prose::grouped;

struct Subject<'a> {
    look: &'a ResolvedLook,
    cases: &'a [Case],
    runs: &'a [Run],
    longest: u64,
    /// Whether a colour is the same move in every panel, and not the same share of each walk.
    shares_times: bool,
}

/// How much a lone panel has room to show.
#[derive(Clone, Copy, PartialEq)]
enum Detail {
    /// The spiral's numbers, and a box on each square that the trapped knight might have leapt to.
    Numbers,
    /// A dot on each of those squares.
    Targets,
    Path,
}

/// What the squares need, if the greatest number on them is `last`. They shrink to fit unless the author sets them.
pub(crate) fn cell(look: &ResolvedLook, last: u64) -> Cell {
    if look.labels == Labels::On {
        trail::numbered_cell(look, last)
    } else if look.cell.is_some() {
        Cell::PLAIN
    } else {
        Cell::SCALED
    }
}

/// The least window that shows a run and the author's marks, with air round a large one for the mark on its end.
pub(crate) fn window(look: &ResolvedLook, run: &Run, panels: usize) -> Window {
    const MIN_RADIUS: u64 = 2;
    /// So many rings get one more, alone and in a small panel.
    const RINGS_PER_SPARE: [u64; 2] = [24, 11];
    let radius = run.radius.max(marked_radius(look)).max(MIN_RADIUS);
    Window { radius: (radius + radius / RINGS_PER_SPARE[usize::from(panels > 1)]) as i64 }
}

pub(crate) fn still<'a>(look: &'a ResolvedLook, cases: &'a [Case], runs: &'a [Run]) -> Result<Scene<'a>> {
    let subject = Subject::new(look, cases, runs);
    let page = subject.lay_out(false)?;
    let marks = subject.trails(&page).iter().flat_map(Trail::still).collect();
    Ok(page.still(marks))
}

pub(crate) fn animation<'a>(look: &'a ResolvedLook, cases: &'a [Case], runs: &'a [Run]) -> Result<Animation<'a>> {
    /// So many of the colours of time keep the key's bar smooth, and leave room in a palette for the edges of lines.
    const EXACT_SHADES: usize = 67;
    let subject = Subject::new(look, cases, runs);
    let page = subject.lay_out(true)?;
    let trails = subject.trails(&page);
    let frames = pace::frames(subject.longest);
    let mut flat_colours = vec![trail::ground(&look.theme), look.theme.knight, look.theme.knight_outline];
    let ramp = subject.times(subject.longest).ramp();
    flat_colours.extend(ramp.iter().step_by(ramp.len().div_ceil(EXACT_SHADES)));
    let frame = move |frame: usize| {
        let of_trail = |trail: &Trail<'a>| trail.frame(pace::moves_made(subject.span(trail.run), frame, frames));
        trails.iter().map(of_trail).collect()
    };
    Ok(page.animation(frames, flat_colours, frame))
}

impl<'a> Subject<'a> {
    fn new(look: &'a ResolvedLook, cases: &'a [Case], runs: &'a [Run]) -> Self {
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

    /// The moves that the colours of a run's panel stand for.
    fn span(&self, run: &Run) -> u64 {
        if self.shares_times { self.longest } else { run.route.leaps() as u64 }
    }

    fn times(&self, moves: u64) -> Scale {
        let mut theme = Theme::clone(&self.look.theme);
        theme.unreached = trail::ground(&theme);
        ramp::for_moves(&theme, moves as usize)
    }

    fn trails(&self, page: &Page<'a>) -> Vec<Trail<'a>> {
        let trails = page.views.iter().map(|view| {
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

    /// Only the layout can tell how large the squares are, so it is asked for the fullest picture first.
    fn lay_out(&self, is_animated: bool) -> Result<Page<'a>> {
        let page = |detail: Detail, is_open: bool| Page::new(self.look, self.content(detail, is_open, is_animated));
        let [case] = self.cases else { return page(Detail::Path, false) };
        // The path never leaves the window, so only numbered squares need to run on past it.
        let open = page(Detail::Numbers, self.look.shows(PagePart::Grid))?;
        if trail::number_font(&open.views[0]).is_some() {
            return Ok(open);
        }
        let closed = page(Detail::Targets, false)?;
        let view = &closed.views[0];
        match (trail::number_font(view), trap::target_scale(view, case.knight())) {
            (Some(_), _) => page(Detail::Numbers, false),
            (None, Some(_)) => Ok(closed),
            (None, None) => page(Detail::Path, false),
        }
    }

    fn content(&self, detail: Detail, is_open: bool, is_animated: bool) -> Content {
        let panel = |(case, run): (&Case, &Run)| {
            let window = window(self.look, run, self.runs.len());
            let body = window.body(cell(self.look, u64::from(window.side()).pow(2)), is_open);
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
        let mut finding = words::headings(self.cases, self.runs);
        if let ([case], [run @ Run { is_trapped: true, .. }]) = (self.cases, self.runs) {
            let symbol = (detail != Detail::Path).then(|| trap::target_symbol(detail == Detail::Numbers));
            finding.notes.push(Note { text: words::trap(case.knight(), symbol.is_some()), symbol });
            finding.details = words::ending(run);
        }
        Content { finding, panels: self.cases.iter().zip(self.runs).map(panel).collect(), key: self.key() }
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
