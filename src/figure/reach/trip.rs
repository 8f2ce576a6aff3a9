//! A shortest path, drawn across a board whose squares are too small for numbers.

use crate::chess::Route;
use crate::figure::layout::{Entry, Symbol, View};
use crate::figure::style::{Size, Style, sizes, sprite};
use crate::scene::{Colour, Mark, Outline, Point};

const WIDTH: Size = Size(1.5);

#[derive(Clone)]
pub(super) struct Trip {
    pub route: Route,
    pub colour: Colour,
}

impl Trip {
    pub fn leaps(&self, view: &View<'_>) -> Vec<[Point; 2]> {
        self.route.hops().map(|(from, step)| view.flight(from, step)).collect()
    }

    /// Draws the line, with a dot on each landing if the leaps are long enough to tell apart.
    pub fn mark(&self, view: &View<'_>) -> Mark<'static> {
        const MIN_DOTTED_LEAP: Size = Size(14.0);
        let leaps = self.leaps(view);
        let has_dots = leaps.iter().all(|&[from, to]| (to - from).length() >= view.style.length(MIN_DOTTED_LEAP));
        let dots: Vec<Point> = leaps.iter().skip(1).map(|&[from, _]| from).filter(|_| has_dots).collect();
        let stops: Vec<Point> = self.route.squares().map(|square| view.centre(square)).collect();
        Mark::Group(None, cased_line(view.style, &stops, &dots, self.colour))
    }

    pub fn entry(&self) -> Entry {
        let colour = self.colour;
        Entry::new(Symbol::wide(move |style, ends| cased_line(style, &ends, &[], colour)), "a shortest path")
    }
}

fn cased_line(style: Style<'_>, stops: &[Point], dots: &[Point], colour: Colour) -> Vec<Mark<'static>> {
    let (radius, casing) = (style.length(sizes::BOLD_LINE), style.length(sizes::CASING));
    let line = Mark::stroked(Outline::lines([stops.to_vec()]), Point::ZERO, style.length(WIDTH), colour);
    let mut marks = Vec::from_iter(sprite::casing(style, &line));
    marks.extend(dots.iter().map(|&dot| Mark::disc(dot, radius + casing, style.theme.knight_outline)));
    marks.push(line);
    marks.extend(dots.iter().map(|&dot| Mark::disc(dot, radius, colour)));
    marks
}
