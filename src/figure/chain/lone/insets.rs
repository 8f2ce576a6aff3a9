//! What explains a lone case's groups: why they are apart or why they are one, each by itself, and where a fall ends.

use std::rc::Rc;

use super::board::{chequered, shade, shaded, shaded_chances};
use super::{Arrangement, Lone};
use crate::analysis::facts::classes::{ClassFacts, ClassKind, SplitCause};
use crate::analysis::facts::groups::{self, Bridge, Journey, Spread};
use crate::analysis::graph::chain::Outside;
use crate::analysis::graph::nodes::distance_from_middle;
use crate::chess::{Move, Region, Square};
use crate::figure::chain::mesh::{Emphasis, Mesh};
use crate::figure::chain::words::insets as words;
use crate::figure::insets::{kept_squares, leap};
use crate::figure::layout::{BoardBody, CellNeeds, Inset, Picture, View, trim};
use crate::figure::style::{Size, Style, sizes, sprite};
use crate::scene::{Colour, Mark, Outline};
use crate::text::prose::rounded;

/// A strip shows every group if there are no more than this, and otherwise one fewer.
const MAX_IN_STRIP: usize = 5;
/// A board with a longer side or more squares in each group is too fine for a strip, and gets a close-up.
const MAX_SIDE_IN_STRIP: u32 = 36;
const MAX_GROUP_IN_STRIP: usize = 170;
const MIN_CELL: Size = Size(4.0);
/// A longer route would be a tangle in an inset.
const MAX_LEAPS: usize = 16;
/// The layout is offered at most this many insets.
const MAX_OFFERED: usize = 4;

pub(super) fn insets<'a>(lone: &Rc<Lone<'a>>, arrangement: Arrangement) -> Vec<Inset<'a>> {
    let kept = kept(lone);
    let badge = kept.is_none().then(|| leap(lone.case.knight()));
    let is_too_fine = lone.case.board().longer_side() > MAX_SIDE_IN_STRIP
        || lone.case.square_count() > MAX_GROUP_IN_STRIP * lone.groups.len();
    let groups = match arrangement {
        _ if lone.featured().is_none() => None,
        _ if is_too_fine => close_up(lone, arrangement),
        Arrangement::BoardPerGroup => Some(together(lone)),
        Arrangement::OneBoard => Some(pulled_apart(lone)),
    };
    let reasons = [last_squares(lone), kept.or_else(|| bridge(lone)), groups, no_leap_fits(lone), lifetimes(lone)];
    let routes = match wrapped_leap(lone) {
        Some(wrapped) => [Some(wrapped), step_aside(lone)],
        None => [step_aside(lone), choices(lone)],
    };
    reasons.into_iter().chain(routes).chain([badge]).flatten().take(MAX_OFFERED).collect()
}

fn body(lone: &Lone<'_>, margin: (u32, u32)) -> BoardBody {
    BoardBody { margin, ..BoardBody::of(lone.look, lone.case, CellNeeds::of_size(lone.look, MIN_CELL)) }
}

fn dot_radius(view: &View<'_>) -> f32 {
    (view.cell * 0.2).max(view.style.length(sizes::LINE))
}

fn knight_marks(view: &View<'_>, square: Square) -> Vec<Mark<'static>> {
    sprite::knight(view.style.theme, view.centre(square), (view.cell * 0.9).max(view.style.length(sizes::SYMBOL)))
}

/// Draws a move as an arrow that stops short of the marks at its ends.
fn arrow(view: &View<'_>, (from, step): (Square, Move), clearance: f32, colour: Colour) -> Vec<Mark<'static>> {
    let mut pieces = view.pieces(view.flight(from, step));
    trim(&mut pieces, clearance, clearance);
    sprite::arrow_in_pieces(&pieces, 1.6 * view.style.unit, view.style.length(sizes::ARROWHEAD) * 0.75, colour)
}

/// Shows the colour or the grid that the piece keeps to.
fn kept<'a>(lone: &Lone<'a>) -> Option<Inset<'a>> {
    let cause = lone.words().cause().filter(|cause| !matches!(cause, SplitCause::Cramped))?;
    let picture = kept_squares(lone.case.knight(), Square::new(0, 0))?;
    Some(Inset::new(words::kept(cause), lone.words().plain_reason()?, picture))
}

/// Shows a missing square that would join two groups.
fn bridge<'a>(lone: &Rc<Lone<'a>>) -> Option<Inset<'a>> {
    let bridge = Bridge::find(lone.case, lone.facts())?;
    let board = lone.case.board();
    let text = words::bridge(board.contains(bridge.square), lone.groups.len());
    let body = body(lone, board.overshoot(std::iter::once(bridge.square)));
    let lone = Rc::clone(lone);
    let draw = move |view: &View<'a>| {
        let facts = lone.facts();
        let ink = view.style.theme.ink;
        let mut marks = vec![chequered(view)];
        let groups = bridge.ends.map(|(from, _)| facts.classes.class_of(facts.chain.board_state(from)));
        for group in groups {
            let dot = |square: Square| Mark::disc(view.centre(square), dot_radius(view), lone.colour(group));
            marks.extend(facts.classes.class(group).squares().map(dot));
        }
        let area = view.cell_area(bridge.square).grown(-view.style.unit);
        let dashes = Some([3.0, 2.5].map(|length| length * view.style.unit));
        let outline = sprite::rounded(area.width(), area.height(), area.width() * 0.1);
        marks.push(Mark::SolidRect(area, view.style.theme.background));
        marks.push(Mark::stroked(outline, area.corner(), 1.3 * view.style.unit, ink).dashed(dashes));
        for (leap, group) in bridge.ends.into_iter().zip(groups) {
            marks.extend(arrow(view, leap, dot_radius(view), lone.colour(group)));
            marks.push(Mark::disc(view.centre(leap.0), 1.5 * dot_radius(view), lone.colour(group)));
        }
        marks
    };
    Some(Inset::new(words::BRIDGE, text, Picture::board(body, draw)))
}

/// Shows that every leap from a lone square misses the board.
fn no_leap_fits<'a>(lone: &Lone<'a>) -> Option<Inset<'a>> {
    let (case, facts) = (lone.case, lone.facts());
    let board = case.board();
    let stuck = facts.of_kind(ClassKind::Stuck).flat_map(|(_, class)| class.squares());
    let from = stuck.min_by_key(|&square| distance_from_middle(board, square))?;
    let moves = facts.chain.moves();
    if moves.iter().any(|&step| case.landing(from, step).is_some()) {
        return None;
    }
    let landings = move || moves.iter().map(move |&step| board.step(from, step));
    let draw = move |view: &View<'a>| {
        let Style { theme, unit, .. } = view.style;
        let arm = (view.cell * 0.24).max(view.style.length(sizes::BOLD_LINE));
        let mut marks = vec![chequered(view)];
        for &step in moves {
            let mut pieces = view.pieces(view.flight(from, step));
            trim(&mut pieces, view.cell * 0.5, 2.0 * arm);
            let line = |[from, to]: [_; 2]| Mark::line(from, to, 1.3 * unit, theme.accent);
            marks.extend(pieces.into_iter().map(|piece| line(piece).dashed(Some([2.0 * unit, 3.5 * unit]))));
        }
        let cross = |to: Square| Mark::stroked(Outline::cross(arm), view.centre(to), 2.0 * unit, theme.accent);
        marks.extend(landings().map(cross));
        marks.extend(knight_marks(view, from));
        marks
    };
    let text = words::no_leap_fits(&lone.look.naming(case).square(from), landings().any(|to| board.contains(to)));
    let picture = Picture::board(body(lone, board.overshoot(landings())), draw);
    Some(Inset::new(words::NO_LEAP_FITS, text, picture).stressing(words::NO_LEAP_FITS))
}

fn web<'a>(lone: &Rc<Lone<'a>>, emphasis: Emphasis) -> impl Fn(&View<'a>) -> Vec<Mark<'a>> + use<'a> {
    let lone = Rc::clone(lone);
    move |view| {
        let mesh = Mesh::new(view, &lone.diagram, None, emphasis).without_names();
        std::iter::once(chequered(view)).chain(mesh.marks(false)).collect()
    }
}

fn together<'a>(lone: &Rc<Lone<'a>>) -> Inset<'a> {
    // Groups that the leap itself keeps apart run through each other, but a wall may keep them side by side.
    let text = words::together(lone.words().cause().is_some());
    Inset::new(words::TOGETHER, text, Picture::board(body(lone, (0, 0)), web(lone, Emphasis::Even)))
}

fn pulled_apart<'a>(lone: &Rc<Lone<'a>>) -> Inset<'a> {
    let (facts, count) = (lone.facts(), lone.groups.len());
    let shown = groups::samples(facts, &lone.groups, if count <= MAX_IN_STRIP { count } else { MAX_IN_STRIP - 1 });
    let picture = |&group: &u32| {
        let (caption, remark) = words::sample(facts, group, count > shown.len());
        let body = BoardBody { marks_joined_edges: false, ..body(lone, (0, 0)) };
        Picture::board(body, web(lone, Emphasis::Only(group))).captioned(caption, remark)
    };
    Inset::strip(words::pulled_apart(shown.len(), count), "", shown.iter().map(picture).collect())
}

/// Enlarges the corner of a large board, if the groups interleave there.
fn close_up<'a>(lone: &Rc<Lone<'a>>, arrangement: Arrangement) -> Option<Inset<'a>> {
    const SIDE_RANGE: [i64; 2] = [6, 13];
    const MIN_CELL_PIXELS: f32 = 12.0;
    // The close-up's frame is on the first board.
    let group = lone.emphasis(0, arrangement).group().filter(|_| !lone.has_main_group())?;
    let board = lone.case.board();
    let side = (2 * i64::from(lone.case.knight().longest_leap())).clamp(SIDE_RANGE[0], SIDE_RANGE[1]);
    let last = |length: u32| side.min(length.into()) - 1;
    let corners = [Square::new(0, 0), Square::new(last(board.width()), last(board.height()))];
    let ClassFacts { chain, classes, .. } = lone.facts();
    let states = Region::between(corners).squares().filter_map(|square| chain.state(square));
    let shown: Vec<u32> = states.map(|state| classes.class_of(state)).collect();
    if !shown.contains(&group) || shown.iter().all(|&class| class == group) {
        return None;
    }
    let lone = Rc::clone(lone);
    let draw = move |view: &View<'a>| {
        let mesh = Mesh::new(view, &lone.diagram, None, Emphasis::MovesOf(group)).without_names().cropped();
        std::iter::once(chequered(view)).chain(mesh.marks(false)).collect()
    };
    Some(Inset::new(words::CLOSE_UP, words::INTERLEAVED, Picture::redrawn_close_up(corners, MIN_CELL_PIXELS, draw)))
}

/// Draws a route on the part of the board that it needs.
fn route<'a>(lone: &Lone<'a>, journey: &Journey) -> Picture<'a> {
    let (board, from, to) = (lone.case.board(), journey.from, journey.to);
    // A leap half way round the board has a twin that stays on it.
    let on_board = |&(from, step): &(Square, Move)| {
        let (to, short) = (board.step(from, step), board.shortened(step));
        let direct = Move { dx: to.x - from.x, dy: to.y - from.y };
        (from, if (direct.dx.abs(), direct.dy.abs()) == (short.dx.abs(), short.dy.abs()) { direct } else { step })
    };
    let leaps: Vec<(Square, Move)> = journey.leaps.iter().map(on_board).collect();
    let unwrapped = leaps.iter().map(|&(from, step)| Square::new(from.x + step.dx, from.y + step.dy));
    let stops: Vec<Square> = unwrapped.chain([from]).collect();
    let draw = move |view: &View<'a>| {
        let accent = view.style.theme.accent;
        let target = view.cell_area(to);
        let mut marks = vec![chequered(view), Mark::SolidRect(target, view.style.theme.background.mixed(accent, 0.3))];
        for &(from, step) in &leaps {
            marks.extend(arrow(view, (from, step), dot_radius(view), accent));
            marks.push(Mark::disc(view.centre(board.step(from, step)), dot_radius(view) * 0.7, accent));
        }
        marks.extend(knight_marks(view, from));
        marks
    };
    if !stops.iter().all(|&stop| board.contains(stop)) {
        return Picture::board(body(lone, (0, 0)), draw);
    }
    let span = |along: fn(&Square) -> i64, length: u32| {
        let (low, high) = stops.iter().map(along).fold((i64::MAX, 0), |(low, high), at| (low.min(at), high.max(at)));
        [(low - 1).max(0), (high + 1).min(i64::from(length) - 1)]
    };
    let (x, y) = (span(|stop| stop.x, board.width()), span(|stop| stop.y, board.height()));
    Picture::region(body(lone, (0, 0)), [0, 1].map(|end| Square::new(x[end], y[end])), draw)
}

/// Shows how the piece gets to the square beside it, which is why it can get anywhere.
fn step_aside<'a>(lone: &Lone<'a>) -> Option<Inset<'a>> {
    let facts = lone.facts();
    let is_open = facts.classes_on_board() == 1 && !facts.has_falls() && !lone.case.has_blocks();
    let spread = Spread::from_middle(lone.case, facts, *lone.groups.first().filter(|_| is_open)?)?;
    let journey = spread.step_aside(lone.case).filter(|journey| journey.leaps.len() <= MAX_LEAPS)?;
    Some(Inset::new(words::STEP_ASIDE, words::step_aside(&journey), route(lone, &journey)))
}

/// Shows the two legs of a leap that goes more than half way round the board, and so looks like another.
fn wrapped_leap<'a>(lone: &Lone<'a>) -> Option<Inset<'a>> {
    let (case, board) = (lone.case, lone.case.board());
    let from = lone.journey.as_ref().and_then(|_| lone.facts().example())?.from;
    // A lap is the number of squares round the board, along an axis that wraps.
    let laps = [(board.wraps_x(), board.width()), (board.wraps_y(), board.height())];
    let laps = laps.map(|(wraps, side)| wraps.then_some(i64::from(side)));
    let wraps_far = |leg: i64, lap: Option<i64>| lap.filter(|&lap| 2 * leg > lap);
    let far_laps = move |step: Move| [wraps_far(step.dx, laps[0]), wraps_far(step.dy, laps[1])];
    let looks_like_another = |&step: &Move| {
        step.dx >= 0 && step.dy >= 0 && far_laps(step) != [None; 2] && case.landing(from, step).is_some()
    };
    let step = case.knight().move_list().into_iter().filter(looks_like_another).max_by_key(|step| step.dx)?;
    let draw = move |view: &View<'a>| {
        let Style { theme, unit, .. } = view.style;
        let to = board.step(from, step);
        let corner = board.step(from, Move { dx: step.dx, dy: 0 });
        let target = Mark::SolidRect(view.cell_area(to), theme.background.mixed(theme.accent, 0.3));
        let mut marks = vec![chequered(view), target];
        let legs = [(from, step.dx, Move { dx: 1, dy: 0 }), (corner, step.dy, Move { dx: 0, dy: 1 })];
        for ((mut square, length, stride), lap) in legs.into_iter().zip(far_laps(step)) {
            let colour = if lap.is_some() { theme.accent } else { theme.ink };
            // Each square of a leg has an arrow, so that they can be counted. A second lap would only repeat them.
            for _ in 0..length.min(lap.unwrap_or(length)) {
                let next = Square::new(square.x + stride.dx, square.y + stride.dy);
                let mut pieces = view.pieces([view.centre(square), view.centre(next)]);
                trim(&mut pieces, view.cell * 0.1, view.cell * 0.1);
                let head = (view.style.length(sizes::ARROWHEAD) * 0.75).min(view.cell * 0.4);
                marks.extend(sprite::arrow_in_pieces(&pieces, 1.6 * unit, head, colour));
                square = board.step(square, stride);
            }
        }
        marks.extend(knight_marks(view, from));
        marks
    };
    let (heading, text) = words::wrapped_leap(step, far_laps(step));
    Some(Inset::new(heading, text, Picture::board(body(lone, (0, 0)), draw)))
}

/// Shows the moves from one square, where the main board shows a journey instead.
fn choices<'a>(lone: &Lone<'a>) -> Option<Inset<'a>> {
    let example = lone.journey.as_ref().and_then(|_| lone.facts().example())?;
    let (case, from) = (lone.case, example.from);
    let draw = move |view: &View<'a>| {
        let ink = view.style.theme.ink;
        let mut marks = vec![chequered(view)];
        for step in case.knight().move_list() {
            let Some(to) = case.landing(from, step).filter(|&to| to != from) else { continue };
            marks.extend(arrow(view, (from, step), dot_radius(view), view.style.theme.muted));
            marks.push(Mark::disc(view.centre(to), dot_radius(view) * 0.7, ink));
        }
        marks.extend(knight_marks(view, from));
        marks
    };
    Some(Inset::new(words::CHOICES, lone.words().example(example), Picture::board(body(lone, (0, 0)), draw)))
}

/// Shows the squares that a walk falls from, if the squares off the board are one sink and so cannot show where it
/// lands.
fn last_squares<'a>(lone: &Rc<Lone<'a>>) -> Option<Inset<'a>> {
    let endings = lone.endings.as_ref().filter(|_| !lone.groups.is_empty() && lone.outside() == Outside::Sink)?;
    let (text, body) = (words::last_squares(endings), body(lone, (0, 0)));
    let lone = Rc::clone(lone);
    let draw = move |view: &View<'a>| {
        let shades = lone.endings.iter().flat_map(|endings| shaded_chances(view, &endings.last_squares));
        std::iter::once(chequered(view)).chain(shades).collect()
    };
    Some(Inset::new(words::LAST_SQUARES, text, Picture::board(body, draw)))
}

fn lifetimes<'a>(lone: &Rc<Lone<'a>>) -> Option<Inset<'a>> {
    let endings = lone.endings.as_ref()?;
    let colour = shade(&lone.look.theme, lone.colour(*lone.groups.first()?), 0.6);
    let (text, body) = (words::lifetimes(endings), body(lone, (0, 0)));
    let lone = Rc::clone(lone);
    let draw = move |view: &View<'a>| {
        let label = |moves: f64| rounded(moves, 2);
        let shades = lone.endings.iter().flat_map(|endings| shaded(view, &endings.lifetimes, colour, label));
        std::iter::once(chequered(view)).chain(shades).collect()
    };
    Some(Inset::new(words::LIFETIMES, text, Picture::board(body, draw)))
}
