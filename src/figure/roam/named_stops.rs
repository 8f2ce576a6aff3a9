//! Stops on a board whose squares all have names: each holds its name, in a band with a colour for each visit.

use super::stops::split_disc;
use crate::analysis::graph::walk::Walk;
use crate::chess::Square;
use crate::figure::layout::{Cell, View};
use crate::figure::route::Stop;
use crate::figure::style::choices::PagePart;
use crate::figure::style::resolved_look::ResolvedLook;
use crate::figure::style::sizes::{self, Size};
use crate::figure::style::{Style, sprite};
use crate::scene::{Align, Colour, Font, Mark};

/// A band of more colours would be a blur.
pub(super) const MAX_MOVES: usize = 99;
const MIN_CELL: Size = Size(36.0);

// Shares of a square's side.
const RADIUS: f32 = 0.27;
const HUB_RADIUS: f32 = 0.19;
const NAME_SIZE: f32 = 0.28;
const NAME_WIDTH: f32 = 0.32;

fn widest_name(font: Font<'_>, names: &[(Square, String)]) -> f32 {
    names.iter().map(|(_, name)| font.width(name)).fold(0.0, f32::max)
}

/// The squares that these names need.
pub(super) fn cell(look: &ResolvedLook, names: &[(Square, String)]) -> Cell {
    let style = Style::new(look);
    let for_widest = widest_name(style.semibold(sizes::MIN_TEXT), names) / NAME_WIDTH;
    Cell { labelled: for_widest.ceil().max(style.pixels(MIN_CELL)), ..Cell::PLAIN }
}

pub(super) struct NamedStops<'a> {
    pub view: &'a View<'a>,
    pub walk: &'a Walk,
}

impl NamedStops<'_> {
    /// The moves that land on a square. That of a fall makes no stop.
    fn visits(&self, square: Square) -> impl Iterator<Item = usize> {
        let last = self.walk.leaps() - usize::from(self.walk.fell());
        (0..=last).filter(move |&step| self.walk.square(step) == square)
    }

    /// The colour of the ring round the start or the end.
    fn ring(&self, square: Square) -> Option<Colour> {
        let Style { look, theme, .. } = self.view.style;
        if square == self.walk.square(0) && look.shows(PagePart::Start) {
            return Some(theme.knight);
        }
        (!self.walk.fell() && square == self.walk.square(self.walk.leaps())).then_some(theme.accent)
    }

    /// With its ring, if it has one.
    fn radius(&self, square: Square) -> f32 {
        let ring_room = self.ring(square).map_or(0.0, |_| self.view.style.length(sizes::BOLD_LINE) * 1.4);
        self.view.cell * RADIUS + ring_room
    }

    /// Arrows keep clear of the names of the squares that are never visited, too.
    pub fn stops(&self) -> Vec<Stop> {
        let gap = self.view.style.length(sizes::BOLD_LINE);
        let stop = |&(square, _): &(Square, String)| {
            let is_visited = self.visits(square).next().is_some();
            let radius = if is_visited { self.radius(square) + gap } else { self.view.cell * NAME_WIDTH / 2.0 };
            Stop { centre: self.view.centre(square), radius }
        };
        self.view
            .naming
            .own_names()
            .iter()
            .filter(|(square, _)| self.view.surface.contains(*square))
            .map(stop)
            .collect()
    }

    /// `colour` gives that of each move, and `ground` that of each square.
    pub fn marks(&self, colour: &dyn Fn(usize) -> Colour, ground: &dyn Fn(Square) -> Colour) -> Mark<'static> {
        let view = self.view;
        let theme = view.style.theme;
        let names = view.naming.own_names();
        let least = Style::new(view.style.look).semibold(sizes::MIN_TEXT);
        let size = (view.cell * NAME_SIZE).min(view.cell * NAME_WIDTH / widest_name(least.sized(1.0), names));
        let font = least.sized(size.max(least.size));
        let mut marks = Vec::new();
        for (square, name) in names.iter().filter(|(square, _)| view.surface.contains(*square)) {
            let centre = view.centre(*square);
            let colours: Vec<Colour> = self.visits(*square).map(colour).collect();
            if colours.is_empty() {
                marks.push(font.text(name, centre, Align::Centre, theme.muted.legible_on(ground(*square))).into());
                continue;
            }
            let radius = self.radius(*square);
            marks.push(Mark::disc(centre, radius + view.style.length(sizes::CASING), theme.knight_outline));
            marks
                .extend(self.ring(*square).map(|ink| Mark::Group(None, sprite::ring(view.style, centre, radius, ink))));
            marks.extend(split_disc(view.style, centre, view.cell * RADIUS, &colours));
            marks.push(Mark::disc(centre, view.cell * HUB_RADIUS, theme.background));
            marks.push(font.text(name, centre, Align::Centre, theme.ink).into());
        }
        Mark::Group(None, marks)
    }
}
