//! Several pieces on one board, each with its arrows in its own colour.

use std::collections::BTreeMap;

use super::words::LeapWords;
use super::{LINE_SHARE, dot_radius, knight_radius};
use crate::analysis::leaps::Target;
use crate::chess::{Case, Square};
use crate::figure::chequer;
use crate::figure::layout::{
    BoardBody, CellNeeds, Drawing, Entry, FigureSpec, Headings, Key, Note, Panel, Symbol, View,
};
use crate::figure::route::pieces::{self, Piece};
use crate::figure::route::{Disc, LeapArrow, Pen, Router, Stop};
use crate::figure::style::ResolvedLook;
use crate::scene::{Colour, Mark};

/// A dot that several pieces share is this many times as wide as the others, to show its sectors.
const SHARED_DOT_GROWTH: f32 = 1.45;

/// The cases share their board.
pub(crate) fn spec<'a>(look: &'a ResolvedLook, cases: &'a [Case], targets: &'a [Vec<Target>]) -> FigureSpec<'a> {
    let words = LeapWords::together(look, cases, targets);
    let pieces = Piece::of_each(words.case_names);
    let mut landings: BTreeMap<Square, Vec<Colour>> = BTreeMap::new();
    for (piece, targets) in pieces.iter().zip(targets) {
        for target in targets {
            landings.entry(target.square).or_default().push(piece.colour);
        }
    }
    let shared: Vec<Square> =
        landings.iter().filter(|(_, colours)| colours.len() > 1).map(|(&square, _)| square).collect();
    // A square on which a piece stands has a ring, and no dot.
    let dotted = shared.iter().find(|&&square| pieces.iter().all(|piece| piece.start != square));
    let symbol = dotted.map(|square| {
        let colours = landings[square].clone();
        Symbol::square(move |style, area| {
            vec![Disc::new(area.centre(), area.height() * 0.45, colours.clone()).mark(style)]
        })
    });
    let results = pieces.iter().enumerate().map(|(index, piece)| format!("{}: {}", piece.name, words.remark(index)));
    let headings = Headings {
        title: words.title_together(),
        subtitle: words.subtitle(),
        notes: vec![Note { symbol, text: words.shared_note(&shared) }],
        details: results.collect::<Vec<_>>().join("; "),
        ..Headings::default()
    };
    let entry = |(index, piece): (usize, &Piece)| {
        // A piece that has no leap from a shared start has its colour nowhere on the board.
        let has_colour = !targets[index].is_empty() || !piece.shares_start;
        let entry = if has_colour { piece.entry() } else { Entry::new(Symbol::knight(), &piece.name) };
        entry.with_detail(words.remark(index))
    };
    let entries = pieces.iter().enumerate().map(entry);
    let key = Key { entries: entries.collect(), ..Key::default() };
    let panels = vec![Panel::of_case(&cases[0], BoardBody::of(look, &cases[0], CellNeeds::PLAIN), String::new())];
    FigureSpec::with_fixed_words(look, panels, (headings, key), move |placement| {
        Drawing::Still(placement.views.iter().flat_map(|view| board(view, &pieces, targets, &landings)).collect())
    })
}

/// `landings` holds the colours of the pieces that can leap to each square.
fn board<'a>(
    view: &View<'a>,
    pieces: &[Piece],
    targets: &[Vec<Target>],
    landings: &BTreeMap<Square, Vec<Colour>>,
) -> Vec<Mark<'a>> {
    let theme = view.style.theme;
    let pen = Pen::new(view, LINE_SHARE);
    let mut stops: Vec<Stop> =
        pieces.iter().map(|piece| Stop { centre: view.centre(piece.start), radius: knight_radius(view) }).collect();
    let mut dots = Vec::new();
    for (&square, colours) in landings {
        // A dot would be hidden under a piece that stands there.
        if pieces.iter().any(|piece| piece.start == square) {
            dots.push(view.ring(square, if let [colour] = colours[..] { colour } else { theme.ink }));
            continue;
        }
        let radius = dot_radius(view) * if colours.len() > 1 { SHARED_DOT_GROWTH } else { 1.0 };
        let dot = Disc::new(view.centre(square), radius, colours.iter().copied());
        stops.push(dot.stop(view.style, pen.width));
        dots.push(dot.mark(view.marker_style()));
    }
    let mut arrows = Vec::new();
    for (piece, targets) in pieces.iter().zip(targets) {
        arrows.extend(
            targets
                .iter()
                .map(|target| LeapArrow { flight: view.flight(piece.start, target.step), colour: piece.colour }),
        );
    }
    // Short arrows are drawn last, so that a long one hides none of them.
    let length = |arrow: &LeapArrow| (arrow.flight[1] - arrow.flight[0]).length();
    arrows.sort_by(|first, second| length(second).total_cmp(&length(first)));

    let mut marks = vec![chequer::cells(view, &[theme.dark_square, theme.light_square].into(), chequer::shades(view))];
    marks.push(Router { view, pen, stops: &stops }.arrows(&arrows));
    marks.extend(dots);
    marks.extend(pieces::on_starts(view, pieces));
    marks
}
