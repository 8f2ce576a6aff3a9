//! The board part of the way through the search, in pictures that may have fewer pixels than it has squares.

use std::sync::Arc;

use crate::analysis::facts::reach::examples;
use crate::analysis::graph::distances::Distances;
use crate::chess::{Board, Case, Square};
use crate::figure::layout::{DiagramShape, Inset, Picture};
use crate::figure::style::{ResolvedLook, Style, sizes, sprite};
use crate::scene::{Cells, Colour, Mark, Point, Rect};
use crate::text::prose::counted;

/// With fewer stages, a strip shows no growth.
const MIN_STAGES: usize = 3;
/// Counting the stages reads every square.
const MAX_SQUARES: usize = 2_048 * 2_048;

/// Returns the spread as a strip of boards on which the newest squares stand out.
pub(super) fn strip<'a>(look: &ResolvedLook, case: &'a Case, distances: &'a Distances) -> Option<Inset<'a>> {
    const MIN_REACHED: usize = 20;
    if distances.reached() < MIN_REACHED || case.board().area() > MAX_SQUARES {
        return None;
    }
    let pictures = pictures(look, case, distances, &examples::stages(distances), None)?;
    let shade = if look.theme.ramp[look.theme.ramp.len() - 1].is_dark() { "dark" } else { "light" };
    Some(Inset::strip(format!("How it spreads, with the newest squares {shade}"), "", pictures))
}

/// Returns stages of the spread with a ring on `target`, of which the last is one move short of it.
pub(super) fn short_of<'a>(
    look: &ResolvedLook,
    case: &'a Case,
    distances: &'a Distances,
    target: Square,
) -> Option<Vec<Picture<'a>>> {
    const MAX_STAGES: u32 = 5;
    let last = distances.to(target).filter(|_| case.board().area() <= MAX_SQUARES)?.checked_sub(1)?;
    let (count, layers) = (last.min(MAX_STAGES), distances.layers());
    let stage = |number: u32| {
        let moves = number * last / count;
        (moves, layers.iter().take(moves as usize + 1).map(|&squares| squares as u64).sum())
    };
    pictures(look, case, distances, &(1..=count).map(stage).collect::<Vec<_>>(), Some(target))
}

/// Draws a board for each of the `stages`, which are numbers of moves and of the squares within them.
fn pictures<'a>(
    look: &ResolvedLook,
    case: &'a Case,
    distances: &'a Distances,
    stages: &[(u32, u64)],
    target: Option<Square>,
) -> Option<Vec<Picture<'a>>> {
    let (board, theme) = (case.board(), &look.theme);
    let shape = shape(board).filter(|_| stages.len() >= MIN_STAGES)?;
    // With a target the main board shows a route, so the stages are grey and do not outshine it.
    let [earlier, newest] = match target {
        Some(_) => [0.25, 0.7].map(|share| theme.unreached.mixed(theme.muted, share)),
        None => [theme.ramp[theme.ramp.len() / 2].mixed(theme.background, 0.25), theme.ramp[theme.ramp.len() - 1]],
    };
    let colours = [theme.unreached, earlier, newest];
    let picture = |&(moves, squares): &(u32, u64)| {
        let draw = move |style: Style<'a>, area: Rect| {
            let thumbnail = Thumbnail::new(style, area, board);
            // The sum indexes `colours`: 0 for a later square, 1 for an earlier one and 2 for the newest.
            let index_of = |distance: u32| u8::from(distance <= moves) + u8::from(distance == moves);
            let mut marks = vec![thumbnail.cells(case, distances, &colours, index_of)];
            let radius = (thumbnail.cell() * 0.38).max(style.length(sizes::SYMBOL) * 0.25);
            let ring = |target: Square| sprite::ring(style, thumbnail.centre(target), radius, style.theme.accent);
            marks.extend(target.into_iter().flat_map(ring));
            marks
        };
        let caption = format!("After {}", counted(moves.into(), "move"));
        Picture::diagram(shape, draw).captioned(caption, counted(squares, "square"))
    };
    Some(stages.iter().map(picture).collect())
}

/// Shades the squares that take fewer moves than `target`, and rings it, unless nearly all would be shaded.
pub(super) fn falling_short<'a>(
    look: &ResolvedLook,
    case: &'a Case,
    distances: &'a Distances,
    target: Square,
) -> Option<Picture<'a>> {
    const MAX_SHADED_SHARE: f32 = 0.75;
    let (board, moves) = (case.board(), distances.to(target)?);
    if board.area() <= MAX_SQUARES {
        let shaded: u64 = distances.layers().into_iter().take(moves as usize).map(|squares| squares as u64).sum();
        if shaded as f32 > MAX_SHADED_SHARE * case.square_count() as f32 {
            return None;
        }
    }
    let colours = [look.theme.unreached, look.theme.unreached.mixed(look.theme.muted, 0.4)];
    Some(Picture::diagram(shape(board)?, move |style, area| {
        let thumbnail = Thumbnail::new(style, area, board);
        let cells = thumbnail.cells(case, distances, &colours, |distance| u8::from(distance < moves));
        let side = (thumbnail.cell() * 0.85).max(style.length(sizes::SYMBOL) * 0.8);
        let ring = sprite::ring(style, thumbnail.centre(target), side * 0.45, style.theme.accent);
        let knight = sprite::knight(style.theme, thumbnail.centre(case.start()), side);
        std::iter::once(cells).chain(ring).chain(knight).collect()
    }))
}

/// Returns `None` for a board that is too narrow to see when it is small.
fn shape(board: Board) -> Option<DiagramShape> {
    let height_per_width = board.height() as f32 / board.width() as f32;
    (0.2..=3.0).contains(&height_per_width).then_some(DiagramShape::Scaled { height_per_width })
}

/// A board as a grid of dots, each a square, a part of one or a block of them.
struct Thumbnail<'a> {
    style: Style<'a>,
    board: Board,
    corner: Point,
    columns: u32,
    rows: u32,
    /// The side of a dot, in pixels.
    side: u32,
}

impl<'a> Thumbnail<'a> {
    fn new(style: Style<'a>, area: Rect, board: Board) -> Self {
        /// Squares keep to whole pixels only if that fills this share of the area's width.
        const MIN_FILLED_SHARE: f32 = 0.92;
        let cell = area.width() / board.width() as f32;
        let (columns, rows, side) = if cell.floor() >= MIN_FILLED_SHARE * cell {
            (board.width(), board.height(), cell as u32)
        } else {
            (area.width() as u32, area.height() as u32, 1)
        };
        Self { style, board, corner: area.corner(), columns, rows, side }
    }

    fn cell(&self) -> f32 {
        (self.columns * self.side) as f32 / self.board.width() as f32
    }

    /// Converts between a square and its place from the picture's top left, in either direction.
    fn reflected(&self, Square { x, y }: Square) -> Square {
        let look = self.style.look;
        let (right, top) = (i64::from(self.board.width()) - 1, i64::from(self.board.height()) - 1);
        Square::new(if look.flip { right - x } else { x }, if look.ranks_run_down() { y } else { top - y })
    }

    fn centre(&self, square: Square) -> Point {
        let Square { x, y } = self.reflected(square);
        self.corner + Point::new(x as f32 + 0.5, y as f32 + 0.5) * self.cell()
    }

    /// Colours each dot by the soonest reached of up to 4×4 squares at its corner, since one sample could miss a sparse
    /// pattern. Unreached dots have the first of the `colours`.
    fn cells(&self, case: &Case, distances: &Distances, colours: &[Colour], index_of: impl Fn(u32) -> u8) -> Mark<'a> {
        const MAX_SAMPLED_SIDE: i64 = 4;
        let span = |dot: u32, dots: u32, squares: u32| {
            let [first, next] = [dot, dot + 1].map(|edge| i64::from(edge) * i64::from(squares) / i64::from(dots));
            first..next.clamp(first + 1, first + MAX_SAMPLED_SIDE)
        };
        let missing = colours.len() as u8;
        let index = |column: u32, row: u32| {
            let (files, ranks) =
                (span(column, self.columns, self.board.width()), span(row, self.rows, self.board.height()));
            let squares = ranks.flat_map(|y| files.clone().map(move |x| self.reflected(Square::new(x, y))));
            // `Ok` sorts before `Err`, so any reached square wins over the unreached ones.
            match squares.filter(|&square| case.contains(square)).map(|square| distances.to(square).ok_or(())).min() {
                Some(Ok(distance)) => index_of(distance),
                Some(Err(())) => 0,
                None => missing,
            }
        };
        let rows: Vec<Vec<u8>> =
            (0..self.rows).map(|row| (0..self.columns).map(|column| index(column, row)).collect()).collect();
        let theme = self.style.theme;
        let has_gaps = case.surface().blocks().is_some_and(|blocks| blocks.has_gaps());
        Mark::Cells(Cells {
            corner: self.corner,
            columns: self.columns,
            rows: self.rows,
            side: self.side,
            colours: colours
                .iter()
                .copied()
                .chain([if has_gaps { theme.page_colour() } else { theme.blocked }])
                .collect(),
            fill_row: Arc::new(move |row, indices| indices.copy_from_slice(&rows[row])),
        })
    }
}
