//! Small pictures of routes: one, all the shortest, and those that blocks spoil.

use crate::analysis::UNWATCHED;
use crate::analysis::graph::distances::Distances;
use crate::analysis::graph::paths::{Bundle, Layers, RoughCount};
use crate::chess::{Board, Case, Region, Route, Square, Topology};
use crate::figure::chequer;
use crate::figure::layout::{BoardBody, CellNeeds, Picture, View};
use crate::figure::reach::detour::crossed_disc;
use crate::figure::route::{self, Disc, Label, LeapArrow, Pen, Router, Stop};
use crate::figure::style::{ResolvedLook, Scale, Size, Style, sizes, sprite};
use crate::scene::{Colour, Mark, Outline, Point};

/// More moves than this would be a tangle.
const MAX_ARCS: usize = 60;

/// Draws a route on the part of a chequered board that holds it.
pub(super) fn one<'a>(look: &ResolvedLook, case: &Case, route: Route) -> Picture<'a> {
    let (case, route) = unwrapped(case, &route).unwrap_or_else(|| (case.clone(), route));
    holding(look, &case, route.squares().collect(), move |view| [ground(view), arrows(view, &route)].concat())
}

/// Draws a route on an enlarged `region` of the main board, whose colours are faded.
pub(super) fn close_up<'a>(distances: &'a Distances, scale: Scale, region: Region, route: Route) -> Picture<'a> {
    const SHARE_OF_COLOUR: f32 = 0.4;
    Picture::redrawn_close_up([region.low, region.high], 1.0, move |view| {
        let page = view.style.theme.background;
        let colours = scale.colours.iter().map(|&colour| page.mixed(colour, SHARE_OF_COLOUR)).collect();
        let scale = scale.clone();
        let index_of = move |square: Square| scale.index(distances.to(square).map_or(f64::NAN, f64::from));
        [vec![chequer::cells(view, &colours, index_of)], arrows(view, &route)].concat()
    })
}

/// Draws a route as thin arrows, and numbers its stops if they are far enough apart. Its end has the accent colour.
fn arrows<'a>(view: &View<'a>, route: &Route) -> Vec<Mark<'a>> {
    const NUMBERED_RADIUS: Size = Size(7.5);
    const MIN_NUMBERED_LEAP: Size = Size(30.0);
    let (style, theme) = (view.style, view.style.theme);
    let leap = |(from, step)| LeapArrow { flight: view.flight(from, step), colour: theme.accent };
    let leaps: Vec<LeapArrow> = route.hops().map(leap).collect();
    let centres: Vec<Point> = route.squares().map(|square| view.centre(square)).collect();
    let (font, numbered_radius) = (style.semibold(sizes::MIN_NUMBER), style.length(NUMBERED_RADIUS));
    let is_long =
        |LeapArrow { flight: [from, to], .. }: &LeapArrow| (*to - *from).length() >= style.length(MIN_NUMBERED_LEAP);
    let is_clear = |(index, centre): (usize, &Point)| {
        centres[..index].iter().all(|earlier| (*earlier - *centre).length() >= 2.0 * numbered_radius)
    };
    let has_numbers = leaps.iter().all(is_long) && centres.iter().enumerate().all(is_clear);
    let radius = if has_numbers { numbered_radius } else { style.length(sizes::LINE) };
    let mut stops: Vec<Stop> = centres.iter().map(|&centre| Stop { centre, radius: radius + style.unit }).collect();
    stops[0].radius = knight_side(view) / 2.0;
    stops[route.leaps()].radius = end_radius(style, route) + style.unit;
    let pen = Pen { width: 1.5 * style.unit, head: 7.5 * style.unit, has_midway_heads: false };
    let mut marks = vec![Router { view, pen, stops: &stops }.arrows(&leaps)];
    for (number, &centre) in centres.iter().enumerate().take(route.leaps()).skip(1) {
        if has_numbers {
            let centre = kept_in_sight(view, centre, radius + style.unit);
            let disc = Disc::new(centre, radius, [theme.background]);
            marks.push(Disc { label: Label::Text(number.to_string(), font), ..disc }.mark(style));
            marks.push(Mark::ring(centre, radius, 1.2 * style.unit, theme.accent));
        } else {
            marks.push(Mark::disc(centre, radius, theme.accent));
        }
    }
    marks.extend(ends(view, route, theme.accent));
    marks
}

/// Moves a route from a large board that wraps to the plane, where a picture can be cropped to it.
fn unwrapped(case: &Case, route: &Route) -> Option<(Case, Route)> {
    const MAX_WHOLE_SIDE: u32 = 14;
    let board = case.surface().whole().filter(|board| board.wraps_x() && board.longer_side() > MAX_WHOLE_SIDE)?;
    let (window, moves) = (Board::new(board.width(), board.height(), Topology::Plane).ok()?, case.knight().move_list());
    let mut flat = Route::new(None, case.start(), moves.clone());
    for (_, step) in route.hops() {
        flat.push(moves.iter().position(|&other| other == step)?);
    }
    // A route that goes right round the board would seem to end elsewhere.
    let ends_alike = flat.end() == route.end();
    ends_alike.then_some((Case::new(case.knight().clone(), window, case.start()).ok()?, flat))
}

/// Draws every shortest route as a thin line, unless they are too many to tell apart.
pub(super) fn all_shortest<'a>(
    look: &ResolvedLook,
    case: &Case,
    path: &'a Route,
    bundle: &'a Bundle,
) -> Option<Picture<'a>> {
    let layers = bundle.layers.as_ref().filter(|layers| layers.arcs.len() <= MAX_ARCS)?;
    Some(holding(look, case, layers.nodes.iter().map(|&(square, _)| square).collect(), move |view| {
        let mut marks = ground(view);
        marks.extend(web(view, layers, view.style.theme.accent));
        marks.extend(ends(view, path, view.style.theme.accent));
        marks
    }))
}

/// Draws the shortest routes on the whole board, with a cross wherever a block stands, and returns their number.
pub(super) fn without_blocks<'a>(
    look: &ResolvedLook,
    case: &'a Case,
    shortcut: &Route,
) -> (Picture<'a>, Option<RoughCount>) {
    let (whole, shortcut) = (case.unblocked(), shortcut.clone());
    let Bundle { count, layers, .. } = Bundle::new(&whole, &Distances::new(&whole, UNWATCHED), shortcut.end());
    let layers = layers.filter(|layers| layers.arcs.len() <= MAX_ARCS);
    let squares: Vec<Square> = match &layers {
        Some(layers) => layers.nodes.iter().map(|&(square, _)| square).collect(),
        None => shortcut.squares().collect(),
    };
    let picture = holding(look, &whole, squares.clone(), move |view| {
        let theme = view.style.theme;
        let ghost = theme.blocked.mixed(theme.background, 0.68);
        let shades = chequer::shades(view);
        let colours = [theme.dark_square, theme.light_square, ghost].into();
        let index_of = move |square: Square| if case.contains(square) { shades(square) } else { 2 };
        let mut marks = vec![chequer::cells(view, &colours, index_of)];
        match &layers {
            Some(layers) => marks.extend(web(view, layers, theme.ink)),
            None => {
                let path = route::ShortestPaths::new(view, &[(&shortcut, theme.ink)], None, &[]);
                marks.push(path.mark(view, shortcut.leaps()));
            }
        }
        let radius = (view.cell * 0.33).max(view.style.length(sizes::TICK_GAP) * 0.8);
        let blocked = squares.iter().filter(|&&square| !case.contains(square));
        marks.extend(blocked.map(|&square| crossed_disc(view.style, view.centre(square), radius)));
        marks.extend(ends(view, &shortcut, theme.ink));
        marks
    });
    (picture, count)
}

/// Makes a picture of the part of the board round some squares. A small board, or one that wraps, is shown whole.
fn holding<'a>(
    look: &ResolvedLook,
    case: &Case,
    squares: Vec<Square>,
    draw: impl Fn(&View<'a>) -> Vec<Mark<'a>> + 'a,
) -> Picture<'a> {
    const MIN_WRAPPED_CELL: Size = Size(4.0);
    let (board, body) = (case.board(), BoardBody::of(look, case, CellNeeds::PLAIN));
    if board.wraps_x() {
        return Picture::board(BoardBody { cell: CellNeeds::of_size(look, MIN_WRAPPED_CELL), ..body }, draw);
    }
    let shown = region_round(board, &squares);
    // A whole board is not cropped, so the marks on its rim may overhang.
    if !board.is_window() && (shown.width(), shown.height()) == (board.width(), board.height()) {
        return Picture::board(body, draw);
    }
    Picture::region(body, [shown.low, shown.high], draw)
}

/// Returns the part of a board that holds `squares` with a little room to spare.
pub(in crate::figure::reach) fn region_round(board: Board, squares: &[Square]) -> Region {
    /// If the board allows, each side has at least this many squares, and at least half as many as the squares span.
    const MIN_SIDE: i64 = 5;
    let extent = |coordinate: fn(&Square) -> i64| {
        squares.iter().map(coordinate).fold((i64::MAX, i64::MIN), |(low, high), at| (low.min(at), high.max(at)))
    };
    let (files, ranks) = (extent(|square| square.x), extent(|square| square.y));
    let longer = (files.1 - files.0).max(ranks.1 - ranks.0) + 1;
    let padded = |(low, high): (i64, i64), side: u32| {
        let lacking = MIN_SIDE.max(longer / 2) - (high - low + 1);
        let padding = ((lacking + 1) / 2).max(1 + longer / 24);
        let (low, high) = (low - padding, high + padding);
        if board.is_window() { [low, high] } else { [low.max(0), high.min(i64::from(side) - 1)] }
    };
    let (files, ranks) = (padded(files, board.width()), padded(ranks, board.height()));
    Region::between([0, 1].map(|end| Square::new(files[end], ranks[end])))
}

/// Draws the chequer. On the plane it runs on beyond the window.
fn ground<'a>(view: &View<'a>) -> Vec<Mark<'a>> {
    let (theme, shades) = (view.style.theme, chequer::shades(view));
    let edge = Mark::frame(view.shown_area(), 1.0, theme.dark_square);
    if !view.board.is_window() {
        return vec![chequer::cells(view, &[theme.dark_square, theme.light_square].into(), shades), edge];
    }
    // Tiny squares are all dark, and may be too many to list.
    let is_chequered = shades(Square::new(1, 0)) == 1;
    let light = view.shown().squares().take_while(|_| is_chequered).filter(|&square| shades(square) == 1);
    let mut marks = vec![Mark::SolidRect(view.shown_area(), theme.dark_square)];
    marks.extend(light.map(|square| Mark::SolidRect(view.cell_area(square), theme.light_square)));
    marks.push(edge);
    marks
}

/// Draws the moves of many routes as lines, which are fainter the more they are, with a dot on each stop.
fn web(view: &View<'_>, layers: &Layers, colour: Colour) -> Vec<Mark<'static>> {
    const MAX_STRONG_ARCS: f32 = 30.0;
    let strength = (MAX_STRONG_ARCS / layers.arcs.len() as f32).sqrt().clamp(0.45, 1.0);
    let width = view.style.unit * 1.4 * strength;
    let pieces = layers.arcs.iter().flat_map(|arc| view.pieces(view.flight(layers.square(arc.from), arc.step)));
    let faded = view.style.theme.background.mixed(colour, strength.max(0.6));
    let dots = layers.nodes.iter().map(|&(square, _)| Mark::disc(view.centre(square), 2.0 * width, colour));
    std::iter::once(Mark::stroked(Outline::lines(pieces), Point::ZERO, width, faded)).chain(dots).collect()
}

fn knight_side(view: &View<'_>) -> f32 {
    (view.cell * 0.88).max(view.style.length(sizes::SYMBOL))
}

fn end_radius(style: Style<'_>, route: &Route) -> f32 {
    let font = style.semibold(sizes::MIN_TEXT);
    font.width(&route.leaps().to_string()).max(font.size) / 2.0 + style.length(sizes::BOLD_LINE)
}

/// Draws the knight on a route's start, and its number of moves on its end.
fn ends(view: &View<'_>, route: &Route, colour: Colour) -> Vec<Mark<'static>> {
    let style = view.style;
    let [start, end] = [route.square(0), route.end()].map(|square| view.centre(square));
    let (side, radius) = (knight_side(view), end_radius(style, route));
    let mut marks = sprite::knight(style.theme, kept_in_sight(view, start, side * 0.45), side);
    let (moves, font) = (route.leaps().to_string(), style.semibold(sizes::MIN_TEXT));
    marks.push(Disc::with_text(style, kept_in_sight(view, end, radius), radius, colour, moves, font).mark(style));
    marks
}

/// Moves a mark that is larger than its square away from the picture's edge, which would crop it.
fn kept_in_sight(view: &View<'_>, centre: Point, radius: f32) -> Point {
    let room = view.shown_area().grown(-radius);
    Point::new(centre.x.min(room.right).max(room.left), centre.y.min(room.bottom).max(room.top))
}
