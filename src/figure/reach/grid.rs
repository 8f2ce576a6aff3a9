//! One case's board, frame by frame: its layers, its start and its paths.

use std::collections::HashSet;
use std::sync::Arc;

use super::bundle::{self, Lines, Weight};
use super::frame::Frame;
use super::numbers::Numbers;
use super::{OtherPaths, Reaches, detour};
use crate::analysis::facts::reach::Detour;
use crate::chess::{Route, Square, SquareSet};
use crate::figure::chequer;
use crate::figure::layout::View;
use crate::figure::route::ShortestPaths;
use crate::figure::style::{BLANK, PagePart, Scale, Style, sizes};
use crate::scene::{Colour, Mark, Rect};

/// What all the frames of one board share.
pub(super) struct ReachGrid<'a> {
    reaches: Reaches<'a>,
    scale: Scale,
    /// Each distance has the index of its colour on the scale.
    index_by_distance: Vec<u8>,
    numbers: Numbers<'a>,
    path: Option<ShortestPaths<'a>>,
    /// A very long animation shows its path by giving each of its squares the accent colour when it is reached. It then
    /// draws lines only in its last frame.
    traced: Option<Arc<SquareSet>>,
    /// The other shortest paths are drawn as lines, or else their squares are dotted or tinted.
    lines: Option<Lines>,
    dotted: Option<&'a SquareSet>,
    tinted: Option<&'a SquareSet>,
    /// These squares have no number, because a path's disc or a label stands there.
    covered: HashSet<Square>,
    detour: Option<Detour>,
    detour_mark: Option<Mark<'static>>,
    labels: Mark<'static>,
    /// The path across a large board lies on the squares, under every marker.
    trip: Mark<'static>,
}

impl<'a> ReachGrid<'a> {
    pub fn new(
        view: &View<'a>,
        reaches: Reaches<'a>,
        scale: &Scale,
        detour: Option<&Detour>,
        labels: Mark<'static>,
    ) -> Self {
        let numbers = reaches.numbers(view, detour);
        let mut covered: HashSet<Square> =
            reaches.path(view.panel).into_iter().flat_map(Route::squares).skip(1).collect();
        let (mut lines, mut dotted, mut tinted) = (None, None, None);
        match reaches.other_paths(view, detour) {
            OtherPaths::None => {}
            OtherPaths::Dotted(squares) => dotted = Some(squares),
            OtherPaths::Tinted(squares) => tinted = Some(squares),
            OtherPaths::Lines(layers, weight) => {
                let font = match weight {
                    Weight::Bold => numbers.font_of_path,
                    Weight::Faint if detour.is_some() => None,
                    Weight::Thin | Weight::Faint => numbers.font_of_others,
                };
                lines = Some(Lines::new(view, layers, weight, font, &covered));
                if weight != Weight::Faint || font.is_some() {
                    covered.extend(layers.nodes[1..].iter().map(|&(square, _)| square));
                }
            }
        }
        if let Some(font) = numbers.font {
            labels.for_each(&mut |mark| {
                let Some(label) = mark.bounds() else { return };
                let is_under = |&square: &Square| label.overlaps(Rect::around(view.centre(square), font.size));
                covered.extend(view.shown_squares().filter(is_under));
            });
        }
        let path = reaches.routes.get(view.panel).and_then(|(_, path)| path.as_ref());
        let accent = view.style.theme.accent;
        let depth = reaches.distances[view.panel].depth();
        Self {
            reaches,
            scale: scale.clone(),
            index_by_distance: (0..=depth).map(|distance| scale.index(distance.into())).collect(),
            numbers,
            path: path.map(|path| ShortestPaths::new(view, &[(path, accent)], numbers.font_of_path, &[])),
            traced: None,
            lines,
            dotted,
            tinted,
            covered,
            detour: detour.cloned(),
            detour_mark: detour.map(|detour| detour::marks(view, detour)),
            labels,
            trip: Mark::NOTHING,
        }
    }

    pub fn with_trip(self, trip: Mark<'static>) -> Self {
        Self { trip, ..self }
    }

    pub fn with_traced_path(self, view: &View<'_>) -> Self {
        let mut traced = SquareSet::empty(view.board);
        let squares = self.reaches.path(view.panel).into_iter().flat_map(Route::squares);
        squares.filter(|&square| view.board.contains(square)).for_each(|square| traced.insert(square));
        Self { traced: Some(Arc::new(traced)), ..self }
    }

    /// Draws the squares that a frame has reached, and their numbers. A bare board has no key, so it shows the later
    /// squares as unreached.
    pub fn squares(&self, view: &View<'a>, frame: Frame) -> Vec<Mark<'a>> {
        let moves = frame.moves;
        let Style { look, theme, .. } = view.style;
        let distances = &self.reaches.distances[view.panel];
        let is_chequered = self.reaches.is_chequered(look);
        let mut marks = vec![if is_chequered { self.chequer(view, moves) } else { self.shaded_cells(view, moves) }];
        if look.bare {
            return marks;
        }
        marks.extend(self.detour.as_ref().map(|detour| detour::tinted_gaps(view, detour)));
        let fill = |square: Square, distance: u32| -> Colour {
            if self.tinted.is_some_and(|squares| squares.contains(square)) {
                bundle::square_colour(theme)
            } else if self.detour.iter().flat_map(|detour| &detour.gaps).any(|gap| gap.contains(square)) {
                detour::gap_colour(theme)
            } else if is_chequered {
                theme.deepened_chequer()[square.parity() as usize]
            } else {
                self.scale.colour(distance.into())
            }
        };
        let reached = view
            .shown_squares()
            .filter_map(|square| distances.to(square).map(|distance| (square, distance, fill(square, distance))));
        marks.push(self.numbers.mark(view, frame, reached, |square| self.covered.contains(&square)));
        marks.extend(self.dotted.map(|squares| self.dots(view, squares, moves)));
        marks.push(self.trip.clone());
        marks
    }

    /// Draws a dot on each of the other paths' `squares` that is within `moves` moves.
    fn dots(&self, view: &View<'_>, squares: &SquareSet, moves: u32) -> Mark<'static> {
        const RADIUS_SHARE: f32 = 0.09;
        let distances = &self.reaches.distances[view.panel];
        let radius = (view.cell * RADIUS_SHARE).max(view.style.length(sizes::LINE));
        let dot = |square: Square| {
            let is_reached = distances.to(square).is_some_and(|distance| (1..=moves).contains(&distance));
            if is_reached { bundle::dot(view.style.theme, view.centre(square), radius) } else { Mark::NOTHING }
        };
        let dotted = view.shown_squares().filter(|square| squares.contains(*square) && !self.covered.contains(square));
        Mark::Group(None, dotted.map(dot).collect())
    }

    /// Draws a chessboard, on which the squares of the other paths are tinted as they are reached.
    fn chequer(&self, view: &View<'a>, moves: u32) -> Mark<'a> {
        let theme = view.style.theme;
        let (distances, tinted, shades) = (&self.reaches.distances[view.panel], self.tinted, chequer::shades(view));
        let colours = [theme.dark_square, theme.light_square, bundle::square_colour(theme)].into();
        chequer::cells(view, &colours, move |square| {
            let is_reached = distances.to(square).is_some_and(|distance| distance <= moves);
            if is_reached && tinted.is_some_and(|squares| squares.contains(square)) { 2 } else { shades(square) }
        })
    }

    fn shaded_cells(&self, view: &View<'a>, moves: u32) -> Mark<'a> {
        let Style { look, theme, .. } = view.style;
        let Self { scale, tinted, .. } = self;
        let distances = &self.reaches.distances[view.panel];
        let depth = distances.depth();
        let mut colours = scale.colours.to_vec();
        let mut index_by_distance = self.index_by_distance[..=moves.min(depth) as usize].to_vec();
        // The next colour after the scale's is for the squares that a later frame reaches.
        let later = colours.len() as u8;
        if !look.bare {
            index_by_distance.resize(depth as usize + 1, later);
            colours.push(theme.background);
        }
        let tinted = tinted.map(|squares| (squares, colours.len() as u8));
        colours.extend(tinted.map(|_| bundle::square_colour(theme)));
        let traced = self.traced.clone().map(|squares| (squares, colours.len() as u8));
        colours.extend(traced.as_ref().map(|_| theme.accent));
        // The last entry serves every greater distance, and the unreached squares.
        index_by_distance.push(BLANK);
        view.cells(&colours, move |y, row| {
            distances.look_up_row(y as usize, &index_by_distance, row);
            let traced = traced.as_ref().map(|(squares, index)| (&**squares, *index));
            for (squares, index) in tinted.into_iter().chain(traced) {
                squares.for_each_in_rank(y as usize, |x| row[x] = if row[x] == later { later } else { index });
            }
        })
    }

    /// Draws the start, and the target with as much of the paths to it as a frame shows.
    pub fn start_and_paths(&self, view: &View<'_>, frame: Frame) -> Vec<Mark<'static>> {
        let moves = frame.moves as usize;
        let shows_lines = self.traced.is_none() || frame.is_last;
        let mut marks = Vec::new();
        marks.extend(self.lines.as_ref().filter(|_| shows_lines).map(|lines| lines.mark(view, moves)));
        marks.extend(self.detour_mark.clone());
        marks.extend(self.path.as_ref().filter(|_| shows_lines).map(|path| path.mark(view, moves)));
        if let Some(&(target, None)) = self.reaches.routes.get(view.panel) {
            marks.push(view.outline(target, target));
        }
        if view.style.look.shows(PagePart::Start) {
            marks.push(view.knight(self.reaches.cases[view.panel].start()));
        }
        marks.push(self.labels.clone());
        marks
    }
}
