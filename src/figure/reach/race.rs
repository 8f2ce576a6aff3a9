//! Several pieces on one board. Each square has the colour of the piece that gets there first.

use std::collections::HashSet;

use super::Reaches;
use super::frame::Frame;
use super::numbers::Numbers;
use super::words::race::RaceWords;
use crate::analysis::graph::race::{Arrival, Race, first_arrival};
use crate::chess::{Route, Square};
use crate::figure::layout::{BoardBody, CellNeeds, Drawing, Entry, FigureSpec, Key, Panel, Symbol, View};
use crate::figure::phrases::CaseNames;
use crate::figure::route::ShortestPaths;
use crate::figure::route::pieces::{self, Piece};
use crate::figure::style::{BLANK, PagePart, ResolvedLook, sizes, sprite};
use crate::scene::{Colour, Mark};

/// These indices of colours follow [`BLANK`], and each piece then has one.
const LATER: u8 = 1;
const TIE: u8 = 2;
const FIRST_PIECE: u8 = 3;

fn colour_index(arrival: Arrival) -> u8 {
    arrival.winner.map_or(TIE, |piece| FIRST_PIECE + piece as u8)
}

/// Returns the colours of squares. They are paler than the pieces, which must show on them, and paler still under paths.
fn colours(look: &ResolvedLook, pieces: &[Piece], has_paths: bool) -> Vec<Colour> {
    let (of_pieces, of_ties) = if has_paths { (0.76, 0.83) } else { (0.42, 0.68) };
    let theme = &look.theme;
    let paled = |colour: Colour, share: f32| colour.mixed(theme.background, share);
    // A bare board has no key, so it shows the later squares as unreached.
    let later = if look.bare { theme.unreached } else { theme.background };
    let others = [theme.unreached, later, paled(theme.muted, of_ties)];
    others.into_iter().chain(pieces.iter().map(|piece| paled(piece.colour, of_pieces))).collect()
}

pub(crate) fn spec<'a>(look: &'a ResolvedLook, reaches: Reaches<'a>) -> FigureSpec<'a> {
    let case = &reaches.cases[0];
    let case_names = CaseNames::new(look, reaches.cases, true);
    let pieces = Piece::of_each(case_names);
    let race = Race::new(case, reaches.distances);
    let words = RaceWords { case_names, reaches, pieces: &pieces, race: &race };
    let headings = words.headings();
    let ringed = if look.shows_our_notes() { words.ringed_ties().to_vec() } else { Vec::new() };
    let earliest_tie = race.earliest_tie.unwrap_or(0);
    let colours = colours(look, &pieces, reaches.has_paths());
    let key = key(&words, &colours);

    let paths: Vec<(&Route, Colour)> =
        pieces.iter().enumerate().filter_map(|(index, piece)| Some((reaches.path(index)?, piece.colour))).collect();
    let longest_path = paths.iter().map(|(path, _)| path.leaps() as u32).max().unwrap_or(0);
    let last_frame = race.depth.max(longest_path);
    let body = BoardBody {
        margin: case.board().overshoot(paths.iter().flat_map(|(path, _)| path.squares())),
        ..BoardBody::of(look, case, CellNeeds::holding(look, &last_frame.to_string()))
    };
    let occupied: Vec<Square> =
        pieces.iter().map(|piece| piece.start).filter(|_| look.shows(PagePart::Start)).collect();
    let panels = vec![Panel::of_case(case, body, String::new())];
    let changes_only_squares = paths.is_empty() && ringed.is_empty();
    let spec = FigureSpec::with_fixed_words(look, panels, (headings, key), move |placement| {
        let flat_colours = colours.iter().copied().chain(pieces.iter().map(|piece| piece.colour)).collect();
        let (colours, pieces, ringed) = (colours.clone(), pieces.clone(), ringed.clone());
        // All the pieces share one board, so there is one view.
        let view = &placement.views[0];
        let numbers = Numbers::new(view, last_frame, !paths.is_empty());
        let paths = (!paths.is_empty()).then(|| ShortestPaths::new(view, &paths, numbers.font_of_path, &occupied));
        Drawing::frames_of_views(placement, last_frame as usize + 1, flat_colours, move |view, number| {
            let frame = Frame::new(number, last_frame);
            let mut marks = squares(view, reaches, &colours, numbers, frame);
            let shows_rings = frame.moves >= earliest_tie;
            let rings = ringed.iter().filter(|_| shows_rings).map(|&square| view.ring(square, look.theme.ink));
            marks.push(Mark::Group(None, rings.collect()));
            if let Some(&(target, _)) = reaches.routes.first() {
                marks.push(match &paths {
                    Some(paths) => paths.mark(view, number),
                    None => view.outline(target, target),
                });
            }
            if look.shows(PagePart::Start) {
                marks.extend(pieces::on_starts(view, &pieces));
            }
            marks
        })
    });
    let frame_of = move |_, square| first_arrival(reaches.distances, square).map(|arrival| arrival.moves);
    if changes_only_squares { spec.revealing(frame_of) } else { spec }
}

/// Draws the squares that some piece has got to in a frame, and their numbers.
fn squares<'a>(
    view: &View<'a>,
    reaches: Reaches<'a>,
    colours: &[Colour],
    numbers: Numbers<'_>,
    frame: Frame,
) -> Vec<Mark<'a>> {
    let arrival = move |square: Square| first_arrival(reaches.distances, square);
    let index_of = move |square: Square| match arrival(square) {
        None => BLANK,
        Some(arrival) if arrival.moves > frame.moves => LATER,
        Some(arrival) => colour_index(arrival),
    };
    // The margin of a window has no cells, so its ranks begin at the first file.
    let cells = view.cells(colours, move |y, row| {
        row.iter_mut().zip(0..).for_each(|(index, x)| *index = index_of(Square::new(x, y)));
    });
    if view.style.look.bare {
        return vec![cells];
    }
    let reached = view.shown_squares().filter_map(|square| {
        arrival(square).map(|arrival| (square, arrival.moves, colours[usize::from(colour_index(arrival))]))
    });
    let paths = (0..reaches.cases.len()).filter_map(|piece| reaches.path(piece));
    let stops: HashSet<Square> = paths.flat_map(|path| path.squares().skip(1).take(frame.moves as usize)).collect();
    vec![cells, numbers.mark(view, frame, reached, |square| stops.contains(&square))]
}

fn key(words: &RaceWords<'_>, colours: &[Colour]) -> Key {
    let RaceWords { race, pieces, reaches, .. } = *words;
    let mut key = Key::default();
    for (index, piece) in pieces.iter().enumerate() {
        let (theme, fill) = (piece.theme.clone(), colours[usize::from(FIRST_PIECE) + index]);
        let symbol = Symbol::new(sizes::SWATCH, sizes::SWATCH, move |style, area| {
            [sprite::swatch(style, area, fill), sprite::knight(&theme, area.centre(), area.height() * 0.88)].concat()
        });
        // The key shows only colours that are on the board, where a shared start has that of no piece.
        let symbol = match (race.wins[index] > 0, !piece.shares_start || reaches.path(index).is_some()) {
            (true, true) => symbol,
            (true, false) => Symbol::swatch(fill),
            (false, true) => piece.entry().symbol,
            (false, false) => Symbol::knight(),
        };
        key.entries.push(Entry::new(symbol, &piece.name).with_detail(words.result(index)));
    }
    for (count, index, label) in [(race.ties, TIE, "tied"), (race.missed, BLANK, "not reached")] {
        if count > 0 {
            key.entries.push(Entry::new(Symbol::swatch(colours[usize::from(index)]), label).counting(count));
        }
    }
    if pieces.iter().any(|piece| piece.shares_start) && words.case_names.look.shows(PagePart::Start) {
        key.add(Symbol::knight(), "shared start");
    }
    if !reaches.routes.is_empty() && !reaches.has_paths() {
        key.add(Symbol::outline(), "target");
    }
    key
}
