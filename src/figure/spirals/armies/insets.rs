//! What explains a picture of armies: a frontier or the pattern enlarged, and the rule at the first square that it bars.

use super::{ENLARGED_PIECE_CELL, Painter, colours, words};
use crate::analysis::facts::spirals::{FirstSkip, frontier};
use crate::analysis::spirals::armies::Territory;
use crate::analysis::spirals::spiral;
use crate::chess::{Knight, Square};
use crate::figure::insets::leap;
use crate::figure::layout::{Inset, Picture, View};
use crate::figure::spirals::rule::{self, Emphasis};
use crate::figure::spirals::window::Window;
use crate::figure::style::{ResolvedLook, Style};

const CLOSE_UP_SIDE: i64 = 7;
/// A smaller window has room for its pieces or its numbers, and shows the rule itself.
const MIN_ENLARGED_SIDE: usize = 25;

pub(super) fn insets<'a>(look: &'a ResolvedLook, knights: &'a [Knight], territory: &'a Territory) -> Vec<Inset<'a>> {
    let mut insets = Vec::new();
    if territory.side >= MIN_ENLARGED_SIDE {
        insets.extend(first_skip(look, knights).map(Inset::compactable));
        insets.push(close_up(look, knights, territory).compactable());
    }
    insets.extend(knights.iter().all(|knight| *knight == knights[0]).then(|| leap(&knights[0])));
    insets
}

fn close_up<'a>(look: &ResolvedLook, knights: &[Knight], territory: &'a Territory) -> Inset<'a> {
    let window = Window { radius: territory.radius() };
    let frontier = territory.has_regions().then(|| frontier(territory, CLOSE_UP_SIDE)).flatten();
    let centre = [-CLOSE_UP_SIDE / 2, CLOSE_UP_SIDE / 2].map(|end| Square::new(end, end));
    let corners = frontier.map_or(centre, |(patch, _)| [patch.low, patch.high]).map(|corner| window.on_board(corner));
    let min_cell = Style::new(look).length(ENLARGED_PIECE_CELL);
    let picture =
        Picture::redrawn_close_up(corners, min_cell, |view| Painter::with_font(view, territory, None).marks(None));
    match frontier {
        Some((_, armies)) => Inset::new("Where they meet", words::frontier(knights, armies), picture),
        None => Inset::new("The centre", words::centre(knights.len()), picture),
    }
}

/// Draws the first pieces as discs, an arrow for each attack that bars a square, and a ring on the square that is taken.
fn first_skip<'a>(look: &'a ResolvedLook, knights: &[Knight]) -> Option<Inset<'a>> {
    let skip = FirstSkip::find(knights, rule::MAX_RADIUS)?;
    let window = Window { radius: spiral::ring(skip.taken).max(2) as i64 };
    let text = words::rule(knights, &skip);
    let colours = colours(look, knights.len()).split_off(1);
    let draw = move |view: &View<'a>| {
        let colour_on =
            |square: Square| skip.pieces.iter().find(|&&(held, _)| held == square).map(|&(_, army)| colours[army]);
        let arrows =
            skip.skipped.iter().filter_map(|&(square, attacker)| Some(([attacker, square], colour_on(attacker)?)));
        let emphasis = |square: Square| match colour_on(square) {
            Some(colour) => Emphasis::Disc(colour),
            None if square == skip.taken => Emphasis::Ring(colours[skip.army]),
            None if skip.skipped.iter().any(|&(skipped, _)| skipped == square) => Emphasis::Bold,
            None => Emphasis::None,
        };
        rule::marks(view, window, 0, arrows, emphasis)
    };
    Some(Inset::new("The rule", text, Picture::board(rule::body(look, window), draw)))
}
