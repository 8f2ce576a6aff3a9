//! The small boards under a survival plot: where leaps fall off, and where the survivors stand.

use crate::analysis::facts::danger::{Danger, risk};
use crate::chess::{Case, Grid, Move, Region, Square};
use crate::figure::layout::{BoardBody, CellNeeds, Picture, View};
use crate::figure::style::{ResolvedLook, Size, Style, sizes, sprite};
use crate::scene::{Colour, Mark, Point, Rect};

const SHADES: usize = 32;
const LEAP_WIDTH: Size = Size(1.5);

/// A move, with the square that it leaves.
pub(super) type Leap = (Square, Move);

/// The squares that a picture shows, which may reach beyond the board.
#[derive(Clone, Copy)]
pub(super) struct ShownSquares(Region);

impl ShownSquares {
    /// Frames the whole board, and the places where `leaps` land off it. The margin is cut at half the board's longer
    /// side, or at two squares if that is more.
    pub fn whole(case: &Case, leaps: &[Leap]) -> Self {
        let board = case.board();
        let reach = i64::from(board.longer_side() / 2).max(2);
        let (right, top) = (i64::from(board.width()) - 1, i64::from(board.height()) - 1);
        let limit = Region::between([Square::new(-reach, -reach), Square::new(right + reach, top + reach)]);
        let landings = leaps.iter().map(|&(from, step)| board.step(from, step));
        Self(around(landings.chain([Square::new(0, 0), Square::new(right, top)]), 0).within(limit))
    }

    /// Frames just `leaps` and the way to the nearest edge, on a board so large that the leaps would be specks.
    pub fn near(case: &Case, leaps: &[Leap]) -> Self {
        const MAX_WHOLE_SIDE: u32 = 48;
        let (whole, board, start) = (Self::whole(case, leaps), case.board(), case.start());
        if board.wraps_x() || board.longer_side() <= MAX_WHOLE_SIDE {
            return whole;
        }
        let (right, top) = (i64::from(board.width()) - 1, i64::from(board.height()) - 1);
        let edges = [(start.x, 0), (0, start.y), (right, start.y), (start.x, top)].map(|(x, y)| Square::new(x, y));
        let edge = edges.into_iter().min_by_key(|edge| (edge.x - start.x).abs() + (edge.y - start.y).abs());
        let ends = leaps.iter().flat_map(|&(from, step)| [from, board.step(from, step)]);
        let near = around(ends.chain(edge), 2 * i64::from(case.knight().longest_leap())).within(whole.0);
        // The frame is widened to a square, as far as the whole one allows.
        let spare = |side: u32| i64::from(near.width().max(near.height()) - side) / 2;
        let (x, y) = (spare(near.width()), spare(near.height()));
        let corners = [Square::new(near.low.x - x, near.low.y - y), Square::new(near.high.x + x, near.high.y + y)];
        let near = Region::between(corners).within(whole.0);
        // The whole board serves if the part is over half as wide, and the narrowest inset has a pixel for each square.
        let gains_little = 2 * near.width() > board.width() && board.longer_side() <= sizes::MIN_INSET.0 as u32;
        if gains_little { whole } else { Self(near) }
    }

    /// Cuts the frame down to the board and `margin` squares round it.
    pub fn trimmed(self, case: &Case, margin: i64) -> Self {
        let Region { low, high } = Self::whole(case, &[]).0;
        Self(self.0.within(around([low, high].into_iter(), margin)))
    }

    /// Returns this frame if it is just the board with a thin margin, and otherwise the board alone.
    pub fn or_whole(self, case: &Case) -> Self {
        let is_thin = self.trimmed(case, i64::from(case.board().longer_side() / 4)).0 == self.0;
        if is_thin && self.shows_all_of(case) { self } else { Self::whole(case, &[]) }
    }

    pub fn union(self, other: Self) -> Self {
        Self(around([self.0.low, self.0.high, other.0.low, other.0.high].into_iter(), 0))
    }

    pub fn shows_all_of(self, case: &Case) -> bool {
        let whole = Self::whole(case, &[]).0;
        self.0.within(whole) == whole
    }

    pub fn picture<'a>(
        self,
        look: &ResolvedLook,
        case: &Case,
        draw: impl Fn(&View<'a>) -> Vec<Mark<'a>> + 'a,
    ) -> Picture<'a> {
        /// A wide board asks for this width, so that fewer of them share a row.
        const WIDE_BOARD: Size = Size(200.0);
        let Region { low, high } = self.0;
        let margin = case.board().overshoot([low, high].into_iter());
        let body = |cell: CellNeeds| BoardBody { margin, ..BoardBody::of(look, case, cell) };
        // Only a whole board shows its joined edges.
        if case.board().wraps_x() {
            return Picture::board(body(CellNeeds::PLAIN), draw);
        }
        let is_wide = case.board().width() >= 2 * case.board().height();
        let side = if is_wide { (Style::new(look).length(WIDE_BOARD) / self.0.width() as f32).floor() } else { 0.0 };
        Picture::region(body(CellNeeds { side_for_labels: side, ..CellNeeds::PLAIN }), [low, high], draw)
    }
}

/// Returns the smallest region that holds the squares, with `room` more squares on every side.
fn around(squares: impl Iterator<Item = Square>, room: i64) -> Region {
    let (xs, ys): (Vec<i64>, Vec<i64>) = squares.map(|square| (square.x, square.y)).unzip();
    let min = |values: &[i64]| values.iter().min().map_or(0, |min| min - room);
    let max = |values: &[i64]| values.iter().max().map_or(0, |max| max + room);
    Region::between([Square::new(min(&xs), min(&ys)), Square::new(max(&xs), max(&ys))])
}

fn shade(view: &View<'_>, strongest: Colour, level: usize) -> Colour {
    view.style.theme.light_square.mixed(strongest, level as f32 / SHADES as f32)
}

/// Any share above 0 gets a shade that can be told from none.
fn level(share: f64) -> usize {
    const FAINTEST: usize = 3;
    if share > 0.0 { FAINTEST + (share * (SHADES - FAINTEST) as f64).round() as usize } else { 0 }
}

/// Draws the board with each square shaded by its share, from 0 to 1, of the `strongest` colour.
pub(super) fn shaded<'a>(view: &View<'a>, shares: &Grid<f64>, strongest: Colour) -> Vec<Mark<'a>> {
    let mut colours: Vec<Colour> = (0..=SHADES).map(|level| shade(view, strongest, level)).collect();
    let off_board_index = colours.len() as u8;
    colours.push(view.style.theme.page_colour());
    let (levels, board, left) = (shares.map(|_, &share| level(share) as u8), view.board, view.corners().0.x);
    let cells = view.cells(&colours, move |y, rank| {
        for (index, x) in rank.iter_mut().zip(left..) {
            let square = Square::new(x, y);
            *index = if board.contains(square) { *levels.at(square) } else { off_board_index };
        }
    });
    let has_edge_line = view.outer_area != view.area || view.has_outline() || board.wraps_x();
    let edge = (!has_edge_line).then(|| Mark::frame(view.area, 1.0, view.style.theme.muted));
    [cells].into_iter().chain(edge).collect()
}

pub(super) fn chequered<'a>(view: &View<'a>) -> Vec<Mark<'a>> {
    let is_dark = Grid::on(view.board, |square| if square.parity() == 0 { 1.0 } else { 0.0 });
    shaded(view, &is_dark, view.style.theme.dark_square)
}

fn danger_colour(view: &View<'_>) -> Colour {
    let theme = view.style.theme;
    theme.categories[0].mixed(theme.muted, 0.5).mixed(theme.background, 0.45)
}

/// Shades each square by the share of its leaps that fall off, and draws a line round the safe squares.
pub(super) fn danger<'a>(view: &View<'a>, case: &Case, danger: &Danger) -> Vec<Mark<'a>> {
    let mut marks = shaded(view, &danger.falls.map(|_, &falls| risk(case, falls)), danger_colour(view));
    let is_safe = |square: Square| *danger.falls.at(square) == 0;
    for square in view.shown_squares().filter(|&square| is_safe(square)) {
        for (dx, dy) in [(1, 0), (-1, 0), (0, 1), (0, -1)] {
            let next = Square::new(square.x + dx, square.y + dy);
            if case.contains(next) && !is_safe(next) {
                let side = view.cell_area(square).within(view.cell_area(next));
                let line = Rect { right: side.right + 1.0, bottom: side.bottom + 1.0, ..side };
                marks.push(Mark::SolidRect(line, view.style.theme.muted));
            }
        }
    }
    marks
}

/// Writes in each square how many of its leaps fall off, if there is room.
pub(super) fn fall_counts(view: &View<'_>, case: &Case, danger: &Danger) -> Vec<Mark<'static>> {
    let Some(font) = view.label_font(&case.knight().move_count().to_string()) else { return Vec::new() };
    let label = |square: Square| {
        let falls = Some(*danger.falls.at(square)).filter(|&falls| falls > 0)?;
        let under = shade(view, danger_colour(view), level(risk(case, falls)));
        Some(view.label(square, &falls.to_string(), font.sized(font.size.min(view.style.length(sizes::TICK))), under))
    };
    view.shown_squares().filter_map(label).collect()
}

/// Shades and numbers each square by its leaps that stay on. Squares with none have the accent colour.
pub(super) fn safe_leaps<'a>(view: &View<'a>, case: &Case, danger: &Danger) -> Vec<Mark<'a>> {
    let (count, accent) = (case.knight().move_count(), view.style.theme.accent);
    let shares = danger.falls.map(|_, &falls| 1.0 - risk(case, falls));
    let mut marks = shaded(view, &shares, danger_colour(view));
    let font = view.label_font(&count.to_string());
    for square in view.shown_squares() {
        let safe = count - *danger.falls.at(square);
        let fill = if safe == 0 { accent } else { shade(view, danger_colour(view), level(*shares.at(square))) };
        marks.extend((safe == 0).then(|| Mark::SolidRect(view.cell_area(square), accent)));
        marks.extend(font.map(|font| view.label(square, &safe.to_string(), font, fill)));
    }
    marks
}

/// Draws leaps and the knight at its start. A leap ends in a dot if it lands on the board, and otherwise in a cross.
/// The dot is hollow where `danger`, if given, has a leap that falls.
pub(super) fn leaps(
    view: &View<'_>,
    case: &Case,
    leaps: &[Leap],
    danger: Option<&Danger>,
    colour: Colour,
) -> Vec<Mark<'static>> {
    let style = view.style;
    let min_radius = if danger.is_some() { 3.8 } else { 2.2 };
    let radius = (view.cell * 0.2).clamp(min_radius * style.unit, 4.0 * style.unit);
    let (mut lines, mut ends) = (Vec::new(), Vec::new());
    for &(from, step) in leaps {
        let flight = view.flight(from, step);
        let falls = case.landing(from, step).is_none();
        let flight = if falls { view.cut_at(view.shown_area().union(view.cell_area(from)), flight) } else { flight };
        let dashes = falls.then_some([2.0 * style.unit, 3.0 * style.unit]);
        let pieces = view.pieces(flight);
        lines.extend(
            pieces.iter().map(|&[from, to]| Mark::line(from, to, style.length(LEAP_WIDTH), colour).dashed(dashes)),
        );
        let Some(&[_, end]) = pieces.last() else { continue };
        if falls {
            let inside = view.shown_area().grown(-radius - 2.0);
            let end = Point::new(end.x.min(inside.right).max(inside.left), end.y.min(inside.bottom).max(inside.top));
            ends.extend(sprite::cross(style.theme, end, radius));
        } else {
            ends.push(Mark::disc(end, radius, colour));
            let is_risky = danger.zip(case.landing(from, step)).is_some_and(|(danger, to)| *danger.falls.at(to) > 0);
            ends.extend(is_risky.then(|| Mark::disc(end, radius - 1.2 * style.unit, style.theme.background)));
        }
    }
    let start = case.start();
    let piece = if view.has_large_cells() {
        view.knight(start)
    } else {
        Mark::disc(view.centre(start), if danger.is_some() { radius / 2.0 } else { radius }, style.theme.ink)
    };
    lines.into_iter().chain(ends).chain([piece]).collect()
}
