//! The page of trapped knights: their panels, the colours of time, and the key.

mod insets;
mod words;

use super::pace;
use super::trail::{self, Trail};
use super::trap;
use super::window::{Window, marked_radius};
use crate::analysis::spirals::trapped::SpiralWalk;
use crate::chess::{Case, Knight};
use crate::figure::layout::{
    Body, CellNeeds, Counter, Drawing, FigureSpec, Headings, Key, Note, Panel, Placement, Symbol, View,
};
use crate::figure::route::{MAX_FINE_LEAPS, ramp};
use crate::figure::style::choices::ColorScale;
use crate::figure::style::{Labels, PagePart, ResolvedLook, Scale, Size, Theme};
use crate::text::prose::grouped;

/// The walks that one figure shows, with what all its panels have in common.
#[derive(Clone, Copy)]
struct Subject<'a> {
    look: &'a ResolvedLook,
    cases: &'a [Case],
    walks: &'a [SpiralWalk],
    max_leaps: u64,
    /// A shared scale colours a move number alike in every panel. Otherwise each walk runs through the whole ramp.
    has_shared_scale: bool,
}

/// Asks for squares that hold `max_number` under `--labels on`. Otherwise they shrink to fit, unless the author sets
/// their size.
pub(crate) fn cell(look: &ResolvedLook, max_number: u64) -> CellNeeds {
    if look.labels == Labels::On {
        trail::numbered_cell(look, max_number)
    } else if look.cell.is_some() {
        CellNeeds::PLAIN
    } else {
        CellNeeds::SCALED
    }
}

/// Estimates the length of a walk's line, in widths of its window. A long walk colours squares and has no line, but
/// any walk may be trapped before it is that long.
pub(crate) fn line_length(knight: &Knight, max_steps: u64) -> f64 {
    let leaps = max_steps.min(MAX_FINE_LEAPS as u64);
    leaps as f64 * f64::from(knight.longest_leap()) / (2.0 * SpiralWalk::estimated_radius(knight, leaps) + 1.0)
}

/// Returns the smallest window that shows a walk and the author's marks. A large one has spare rings, for the mark on
/// the walk's end.
pub(crate) fn window(look: &ResolvedLook, walk: &SpiralWalk, panel_count: usize) -> Window {
    const MIN_RADIUS: u64 = 2;
    // One spare ring is added for each so many rings. Several panels are small, so their marks cover more rings.
    let rings_per_spare = if panel_count == 1 { 24 } else { 11 };
    let radius = walk.radius.max(marked_radius(look)).max(MIN_RADIUS);
    Window { radius: (radius + radius / rings_per_spare) as i64 }
}

pub(crate) fn still_spec<'a>(look: &'a ResolvedLook, cases: &'a [Case], walks: &'a [SpiralWalk]) -> FigureSpec<'a> {
    Subject::new(look, cases, walks).spec(false)
}

pub(crate) fn animation_spec<'a>(look: &'a ResolvedLook, cases: &'a [Case], walks: &'a [SpiralWalk]) -> FigureSpec<'a> {
    Subject::new(look, cases, walks).spec(true)
}

impl<'a> Subject<'a> {
    fn new(look: &'a ResolvedLook, cases: &'a [Case], walks: &'a [SpiralWalk]) -> Self {
        const MAX_LENGTH_RATIO: u64 = 3;
        let lengths = walks.iter().map(|walk| walk.route.leaps() as u64);
        let max_leaps = lengths.clone().max().unwrap_or(0);
        let has_shared_scale = match look.color_scale {
            ColorScale::Shared => true,
            ColorScale::Each => walks.len() == 1,
            ColorScale::Auto => lengths.min().unwrap_or(0) * MAX_LENGTH_RATIO >= max_leaps,
        };
        Self { look, cases, walks, max_leaps, has_shared_scale }
    }

    /// Returns the number of leaps that the colour scale of a walk's panel covers.
    fn span(&self, walk: &SpiralWalk) -> u64 {
        if self.has_shared_scale { self.max_leaps } else { walk.route.leaps() as u64 }
    }

    fn colour_scale(&self, moves: u64) -> Scale {
        let mut theme = Theme::clone(&self.look.theme);
        theme.unreached = trail::background(&theme);
        ramp::for_moves(&theme, moves as usize)
    }

    fn trail(&self, view: &View<'a>) -> Trail<'a> {
        let (walk, knight) = (&self.walks[view.panel], self.cases[view.panel].knight());
        let window = window(self.look, walk, self.walks.len());
        Trail::new(view, window, knight, walk, self.colour_scale(self.span(walk)), self.walks.len() == 1)
    }

    fn animation(self, trails: Vec<Trail<'a>>) -> Drawing<'a> {
        /// At most this many of the ramp's colours are reserved in a GIF's palette. They are enough for a smooth key,
        /// and leave room for the blends at the edges of lines.
        const EXACT_SHADES: usize = 67;
        let theme = &self.look.theme;
        let frame_count = pace::frame_count(self.max_leaps);
        let mut flat_colours = vec![trail::background(theme), theme.knight, theme.knight_outline];
        let ramp = self.colour_scale(self.max_leaps).ramp();
        flat_colours.extend(ramp.iter().step_by(ramp.len().div_ceil(EXACT_SHADES)));
        Drawing::frames(frame_count, flat_colours, move |frame| {
            trails
                .iter()
                .map(|trail| trail.frame(pace::moves_made(self.span(trail.walk), frame, frame_count)))
                .collect()
        })
    }

    /// Only a lone window of numbered squares gets a border that shows the plane going on. Without numbers, the path
    /// has that room instead.
    fn spec(self, is_animated: bool) -> FigureSpec<'a> {
        let draw = move |placement: &Placement<'a>| {
            let trails: Vec<Trail<'a>> = placement.views.iter().map(|view| self.trail(view)).collect();
            if is_animated {
                self.animation(trails)
            } else if self.is_explained(&placement.views[0], is_animated) {
                let end = placement.label(self.end_name());
                let draw = |trail: Trail<'a>| {
                    let labels = trail.end_labels(&placement.label("start"), &end);
                    trail.plain_still().into_iter().chain([labels])
                };
                Drawing::Still(trails.into_iter().flat_map(draw).collect())
            } else {
                Drawing::Still(trails.iter().flat_map(Trail::still).collect())
            }
        };
        let headings_and_key = move |placement: &Placement<'_>| {
            let is_explained = self.is_explained(&placement.views[0], is_animated);
            (self.headings(&placement.views[0], is_explained), self.key(&placement.views, is_explained))
        };
        let spec = |shows_plane_beyond: bool| {
            FigureSpec::new(self.look, self.panels(shows_plane_beyond, is_animated), headings_and_key, draw)
                .with_insets(move || match (self.cases, self.walks) {
                    ([case], [walk]) => {
                        let (window, time_scale) = (window(self.look, walk, 1), self.colour_scale(self.max_leaps));
                        insets::insets(self.look, case.knight(), walk, window, time_scale)
                    }
                    _ => Vec::new(),
                })
        };
        match self.look.labels {
            _ if self.walks.len() > 1 || !self.look.shows(PagePart::Grid) => spec(false),
            Labels::Off => spec(false),
            Labels::On => spec(true),
            Labels::Auto => spec(true).or(spec(false)),
        }
    }

    /// Returns whether the page has insets, and names the path's two ends on the board in place of the key.
    fn is_explained(&self, view: &View<'_>, is_animated: bool) -> bool {
        const MIN_SIDE: Size = Size(240.0);
        let is_large = !view.is_close_up() && view.area.width() >= view.style.length(MIN_SIDE);
        let is_a_line = matches!(self.walks, [walk] if walk.route.leaps() > 0) && trail::number_font(view).is_none();
        !is_animated && self.look.shows_insets() && is_large && is_a_line
    }

    fn end_name(&self) -> &'static str {
        if self.walks[0].is_trapped { "trapped" } else { "last square" }
    }

    fn panels(&self, shows_plane_beyond: bool, is_animated: bool) -> Vec<Panel> {
        let panel = |(case, walk): (&Case, &SpiralWalk)| {
            let window = window(self.look, walk, self.walks.len());
            let max_number = u64::from(window.side()).pow(2);
            let mut cell = cell(self.look, max_number);
            if shows_plane_beyond {
                cell.side_for_labels = trail::numbered_cell(self.look, max_number).side_for_labels;
            }
            let body = window.body(cell, shows_plane_beyond);
            let mut panel = Panel { leap: case.knight().plain(), ..Panel::new(Body::Board(body)) };
            if self.walks.len() > 1 {
                panel.caption = words::caption(self.look, case.knight());
            }
            if is_animated {
                panel.counter = Some(Counter { label: "Leap", widest: grouped(walk.route.leaps() as u64) });
            } else if self.walks.len() > 1 {
                (panel.remark, panel.tone) = words::remark(walk);
            }
            panel
        };
        self.cases.iter().zip(self.walks).map(panel).collect()
    }

    /// A lone trap has a note, with the symbol that marks the visited squares a leap away, if `view` has room for it.
    fn headings(&self, view: &View<'_>, is_explained: bool) -> Headings {
        let mut headings = words::headings(self.cases, self.walks);
        if let ([case], [walk @ SpiralWalk { is_trapped: true, .. }]) = (self.cases, self.walks) {
            let is_numbered = trail::number_font(view).is_some();
            let marks_targets = is_numbered || trap::target_scale(view, case.knight()).is_some();
            let symbol = (marks_targets && !is_explained).then(|| trap::target_symbol(is_numbered));
            let text = if is_explained && insets::shows_trap(self.look, case.knight(), walk, window(self.look, walk, 1))
            {
                words::start_and_end(case.knight())
            } else {
                words::trap(case.knight(), marks_targets || is_explained)
            };
            headings.notes.push(Note { text, symbol });
            headings.details = words::ending(walk);
        }
        headings
    }

    fn key(&self, views: &[View<'_>], are_ends_named: bool) -> Key {
        let time_scale = self.colour_scale(self.max_leaps);
        let ramp = if self.has_shared_scale {
            ramp::key("Leap", &time_scale, self.max_leaps as usize)
        } else {
            ramp::first_to_last("Leap", &time_scale)
        };
        let scale = (self.max_leaps > 0).then_some(ramp);
        let mut key = Key { stays_below: true, ..Key::of_scale(scale) };
        if are_ends_named {
            return key;
        }
        if self.look.shows(PagePart::Start) {
            key.add(Symbol::start_ring(), "start");
        }
        if self.walks.iter().any(|walk| walk.is_trapped) {
            let mut trapped = views.iter().filter(|view| self.walks[view.panel].is_trapped);
            key.add(trap::symbol(trapped.all(|view| trail::number_font(view).is_some())), "trapped");
        }
        if self.walks.iter().any(|walk| !walk.is_trapped && walk.route.leaps() > 0) {
            key.add(Symbol::ring(), "last square");
        }
        key
    }
}
