//! What explains one walk: its loops or stages, the choice that ends it, and why it keeps to a kind of square.

use std::ops::Range;
use std::sync::Arc;

use super::focus::{Focus, MAX_SHORT_WALK, Strand};
use super::path::lines;
use super::{Lone, kind_by_move, loops, words};
use crate::analysis::facts::walk::{bounds, count_discoveries, count_fatal_moves};
use crate::analysis::graph::walk::Walk;
use crate::chess::{Case, Region, Square};
use crate::figure::insets::leap;
use crate::figure::layout::{BoardBody, CellNeeds, Inset, Picture, View};
use crate::figure::roam::{piece, square_around};
use crate::figure::route::{LeapArrow, Pen, Router, Stop};
use crate::figure::style::{sizes, sprite};
use crate::scene::{Colour, Mark, Point};

pub(super) fn insets<'a>(lone: &Arc<Lone<'a>>) -> Vec<Inset<'a>> {
    /// A walk that is drawn whole needs stages only if it is longer than this.
    const MAX_WHOLE_WITHOUT_STAGES: usize = 24;

    let part = lone.part;
    // Small pictures of a tall, thin board would be slivers.
    let has_room = part.height() <= 3 * part.width();
    let close_up = lone
        .has_close_up()
        .then(|| Inset::new("The whole walk, enlarged", "", Picture::close_up([part.low, part.high], 1.0)));
    if let Some(kinds) = lone.kinds {
        return close_up.into_iter().chain(kind_by_move::insets(lone, kinds)).collect();
    }
    let shows_fall = matches!(lone.story.focus, Focus::Fall) && !lone.walk.is_given;
    let beside = close_up.into_iter().chain(if shows_fall { fall(lone) } else { Vec::new() }).take(2);
    let max_plain = if lone.story.strand == Strand::Whole { MAX_WHOLE_WITHOUT_STAGES } else { MAX_SHORT_WALK };
    let strip = if lone.shows_route() && lone.story.strong_steps.len() <= loops::MAX_ROUTE {
        Some(loops::inset(lone))
    } else {
        (has_room && lone.walk.leaps() > max_plain).then(|| strip(lone))
    };
    strip.into_iter().chain(beside).chain([leap(lone.case.knight())]).collect()
}

fn body(lone: &Lone<'_>) -> BoardBody {
    BoardBody { tags_below_side: 0.0, ..BoardBody::of(lone.subject.look, lone.case, CellNeeds::PLAIN) }
}

/// Returns the part of the board that small pictures show: a square round the walk, or the whole board if that square's
/// side would be more than three quarters of the board's.
pub(super) fn walked_part(case: &Case, walk: &Walk) -> Region {
    const MIN_SIDE: u32 = 7;
    let (board, walked) = (case.board(), bounds(walk));
    let side = (walked.width().max(walked.height()) + 2).max(MIN_SIDE);
    let side = if 4 * side <= 3 * board.longer_side() { side } else { board.longer_side() };
    Region::between(square_around(board, walked, side))
}

fn picture_of<'a>(lone: &Lone<'a>, draw: impl Fn(&View<'a>) -> Vec<Mark<'a>> + 'a) -> Picture<'a> {
    let (board, part) = (lone.case.board(), lone.part);
    if (part.width(), part.height()) == (board.width(), board.height()) {
        Picture::board(body(lone), draw)
    } else {
        Picture::region(body(lone), [part.low, part.high], draw)
    }
}

fn strip<'a>(lone: &Arc<Lone<'a>>) -> Inset<'a> {
    /// Four wider boards would not have a pixel for each square.
    const MAX_WIDTH_FOR_FOUR: u32 = 140;
    // Once a long walk has found every square, its later stages would all be alike. Each of four stages needs a move.
    let last = match lone.story.focus {
        Focus::Cover(_) if !lone.has_lines() && lone.visits().last_discovery >= 4 => lone.visits().last_discovery,
        _ => lone.walk.leaps(),
    };
    let count = if lone.part.width() > MAX_WIDTH_FOR_FOUR { 3 } else { 4 };
    let stages: Vec<_> = (0..count).map(|stage| last * stage / count..last * (stage + 1) / count).collect();
    let discoveries = |steps: &Range<usize>| count_discoveries(lone.case, lone.walk, lone.visits(), steps.clone());
    let found: Vec<u64> = stages.iter().map(discoveries).collect();
    let picture = |(steps, &found): (Range<usize>, &u64)| {
        let (caption, remark) = words::stage(&steps, found);
        let shared = Arc::clone(lone);
        picture_of(lone, move |view| stage_marks(&shared, view, steps.clone())).captioned(caption, remark)
    };
    let (heading, text) = words::stages(lone, &found);
    Inset::strip(heading, text, stages.into_iter().zip(&found).map(picture).collect()).stressing("New squares")
}

/// Draws one stage: the squares that it finds, those found before it, and its leaps from a ring to a dot.
fn stage_marks<'a>(lone: &Lone<'a>, view: &View<'a>, steps: Range<usize>) -> Vec<Mark<'a>> {
    let (theme, walk) = (view.style.theme, lone.walk);
    let strengths = if lone.has_lines() { [0.24, 0.26] } else { [0.4, 0.85] };
    // These are for the squares found before the stage, those found in it, and those still to be found.
    let fills = [
        theme.light_square.mixed(theme.muted, strengths[0]),
        theme.light_square.mixed(if lone.has_lines() { lone.strand_colour() } else { theme.accent }, strengths[1]),
        theme.light_square.mixed(theme.dark_square, 0.4),
    ];
    let Range { start, end } = steps;
    let mut marks = vec![lone.cells(view, &fills, move |visits, square| {
        Some(visits.first(square).filter(|&first| first <= end).map_or(2, |at| usize::from(at > start)))
    })];
    if lone.has_lines() {
        let flights: Vec<_> = steps.map(|step| view.cut_at(view.area, piece::flight(view, walk, step))).collect();
        marks.extend(stretch_marks(view, &flights, lone.strand_colour(), walk.fell() && end == walk.leaps()));
    }
    marks
}

/// Draws one or more leaps on a small board, from a ring to a dot or to the cross of a fall.
fn stretch_marks(view: &View<'_>, flights: &[[Point; 2]], colour: Colour, falls: bool) -> Vec<Mark<'static>> {
    const MAX_ARROWS: usize = 30;
    let (style, theme) = (view.marker_style(), view.style.theme);
    let radius = style.length(sizes::BOLD_LINE) * 1.2;
    let ([from, _], [_, to]) = (flights[0], flights[flights.len() - 1]);
    let to = to + view.wrapping(to);
    let mut marks = vec![if flights.len() <= MAX_ARROWS && view.cell >= style.length(sizes::RULED_CELL) {
        let distinct = flights.iter().enumerate().filter(|&(index, flight)| !flights[..index].contains(flight));
        let leaps: Vec<LeapArrow> = distinct.map(|(_, &flight)| LeapArrow { flight, colour }).collect();
        let pen = Pen { width: 1.4 * style.unit, head: 6.5 * style.unit, has_midway_heads: false };
        Router { view, pen, stops: &[from, to].map(|centre| Stop { centre, radius }) }.arrows(&leaps)
    } else {
        lines(view, flights.iter().copied(), 1.1 * style.unit, colour)
    }];
    marks.extend([Mark::disc(from, radius, theme.background), Mark::ring(from, radius, 1.5 * style.unit, theme.ink)]);
    marks.extend(if falls { sprite::cross(theme, to, radius) } else { vec![Mark::disc(to, radius, theme.ink)] });
    marks
}

/// Shows the choice that ends the walk, and the squares that offer such a choice.
fn fall<'a>(lone: &Arc<Lone<'a>>) -> Vec<Inset<'a>> {
    const MAX_SIDE: u32 = 40;
    const MAX_MOVES: u32 = 32;
    const MAX_LEAP: u32 = 12;
    let (case, walk) = (lone.case, lone.walk);
    let knight = case.knight();
    if case.board().longer_side() > MAX_SIDE || knight.move_count() > MAX_MOVES || knight.longest_leap() > MAX_LEAP {
        return Vec::new();
    }
    let (for_choice, for_risks) = (Arc::clone(lone), Arc::clone(lone));
    let (from, reach) = (walk.square(walk.leaps() - 1), case.knight().longest_leap());
    let around = [-1, 1].map(|side| Square::new(from.x + side * i64::from(reach), from.y + side * i64::from(reach)));
    let beyond = |wraps: bool| if wraps { 0 } else { reach };
    let margin = (beyond(case.board().wraps_x()), beyond(case.board().wraps_y()));
    let with_margin = BoardBody { margin, ..body(lone) };
    let draw = move |view: &View<'a>| choice_marks(&for_choice, view);
    // A leap over a joined edge lands far from where it began.
    let choice = if case.board().wraps_x() {
        Picture::board(with_margin, draw)
    } else {
        Picture::region(with_margin, around, draw)
    };
    let risks = Picture::board(body(lone), move |view| {
        let (theme, moves) = (view.style.theme, case.knight().move_list());
        let shade = |fatal: usize| theme.light_square.mixed(theme.accent, 0.8 * fatal as f32 / moves.len() as f32);
        let fills: Vec<_> = (0..=moves.len()).map(shade).collect();
        let cells = for_risks.cells(view, &fills, move |_, square| Some(count_fatal_moves(case, &moves, square)));
        let dot = |square| Mark::disc(view.centre(square), (view.cell * 0.16).max(1.2), theme.ink);
        [cells].into_iter().chain(for_risks.visits().visited().map(dot)).collect()
    });
    let fatal = count_fatal_moves(case, &knight.move_list(), from);
    vec![
        Inset::new("The last choice", words::last_choice(lone, fatal), choice),
        Inset::new("Where it was at risk", words::RISKS, risks),
    ]
}

fn choice_marks<'a>(lone: &Lone<'a>, view: &View<'a>) -> Vec<Mark<'a>> {
    let (style, theme) = (view.marker_style(), view.style.theme);
    let from = lone.walk.square(lone.walk.leaps() - 1);
    let leap = |step| LeapArrow {
        flight: view.flight(from, step),
        colour: if lone.case.landing(from, step).is_some() { theme.muted } else { theme.accent },
    };
    let leaps: Vec<LeapArrow> = lone.case.knight().move_list().into_iter().map(leap).collect();
    let arrows = Router { view, pen: Pen::new(view, 0.06), stops: &[] }.arrows(&leaps);
    let dot = Mark::disc(view.centre(from), style.length(sizes::BOLD_LINE), theme.ink);
    vec![lone.cells(view, &[], |_, _| None), arrows, dot]
}
