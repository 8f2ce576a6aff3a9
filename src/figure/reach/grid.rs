//! One case's board, frame by frame: its layers, its start and its paths.

use std::collections::HashSet;

use super::Reaches;
use super::bundle::{self, Lines};
use super::numbers::Numbers;
use crate::chess::{Route, Square, SquareSet};
use crate::figure::layout::View;
use crate::figure::route;
use crate::figure::style::{BLANK, PagePart, Scale, Style};
use crate::scene::Mark;

/// What all the frames of one board share.
pub(super) struct Grid<'a> {
    reaches: Reaches<'a>,
    scale: Scale,
    numbers: Numbers<'a>,
    /// The other shortest paths are drawn as lines, or else their squares are tinted.
    lines: Option<Lines>,
    tinted: Option<&'a SquareSet>,
    /// The squares on which a path draws a disc of its own.
    stops: HashSet<Square>,
}

impl<'a> Grid<'a> {
    pub fn new(view: &View<'a>, reaches: Reaches<'a>, scale: &Scale) -> Self {
        let numbers = Numbers::new(view, reaches.distances[view.panel].depth(), reaches.has_paths());
        let bundle = reaches.bundle(view.panel);
        let layers = bundle.and_then(|bundle| bundle::legible_layers(view, bundle));
        let mut stops: HashSet<Square> =
            reaches.path(view.panel).into_iter().flat_map(Route::squares).skip(1).collect();
        let lines = layers.map(|layers| Lines::new(view, layers, numbers.font, &stops));
        stops.extend(layers.iter().flat_map(|layers| &layers.nodes[1..]).map(|&(square, _)| square));
        let tinted = bundle.filter(|_| lines.is_none()).map(|bundle| &bundle.squares);
        Self { reaches, scale: scale.clone(), numbers, lines, tinted, stops }
    }

    /// Draws the squares within `moves` moves, and their numbers. A bare board has no key, so it shows the later
    /// squares as unreached.
    pub fn layers(&self, view: &View<'a>, moves: u32) -> Vec<Mark<'a>> {
        let Style { look, theme, .. } = view.style;
        let Self { scale, tinted, .. } = self;
        let distances = &self.reaches.distances[view.panel];
        let depth = distances.depth();
        let mut colours = scale.colours.to_vec();
        let mut index_by_distance: Vec<u8> =
            (0..=moves.min(depth)).map(|distance| scale.index(distance.into())).collect();
        let [later, on_path] = [0, 1].map(|offset| colours.len() as u8 + offset);
        if !look.bare {
            index_by_distance.resize(depth as usize + 1, later);
            colours.push(theme.background);
        }
        colours.extend(tinted.map(|_| bundle::square_colour(theme)));
        // The last entry serves every greater distance, and the unreached squares.
        index_by_distance.push(BLANK);
        let tinted = *tinted;
        let cells = view.cells(&colours, move |y, row| {
            distances.look_up_row(y as usize, &index_by_distance, row);
            if let Some(squares) = tinted {
                squares.for_each_in_rank(y as usize, |x| row[x] = if row[x] == later { later } else { on_path });
            }
        });
        if look.bare {
            return vec![cells];
        }
        let reached = view.board.squares().filter_map(|square| {
            let distance = distances.to(square)?;
            let is_tinted = tinted.is_some_and(|squares| squares.contains(square));
            Some((
                square,
                distance,
                if is_tinted { bundle::square_colour(theme) } else { scale.colour(distance.into()) },
            ))
        });
        vec![cells, self.numbers.mark(view, moves, reached, |square| self.stops.contains(&square))]
    }

    /// Draws the start, and the target with the first `moves` moves of the paths to it.
    pub fn start_and_paths(&self, view: &View<'_>, moves: usize) -> Vec<Mark<'static>> {
        let mut marks = Vec::from_iter(self.lines.as_ref().map(|lines| lines.mark(view, moves)));
        match self.reaches.routes.get(view.panel) {
            Some((_, Some(path))) => {
                marks.push(route::shortest_paths(
                    view,
                    &[(path, view.style.theme.accent)],
                    self.numbers.font_of_path,
                    &[],
                    moves,
                ));
            }
            Some(&(target, None)) => marks.push(view.outline(target, target)),
            None => {}
        }
        if view.style.look.shows(PagePart::Start) {
            marks.push(view.knight(self.reaches.cases[view.panel].start()));
        }
        marks
    }
}
