//! How missing squares look. A wall, which is a square of `--block` or one under a chess piece, is solid and hatched
//! unless it shows its piece. The others are a shape's gaps, which are paper beyond its outline.

use super::View;
use crate::chess::{Move, Piece, Square, Surface};
use crate::figure::layout::{BoardBody, Entry, Panel, Symbol};
use crate::figure::style::{Size, Style, Theme, sizes, sprite};
use crate::scene::{Align, Colour, Mark, Outline, Point, Rect};

/// Smaller squares would be lost under a line, and on a larger board the lines would be too many.
const MIN_OUTLINED_CELL: f32 = 4.0;
const MAX_OUTLINED_AREA: usize = 500 * 500;
const HATCH_SPACING: Size = Size(9.0);

const WORD_BITS: usize = usize::BITS as usize;

const SIDES: [Move; 4] = [Move { dx: 1, dy: 0 }, Move { dx: -1, dy: 0 }, Move { dx: 0, dy: 1 }, Move { dx: 0, dy: -1 }];

/// Returns whether the outline is a line. Otherwise the gaps beside the shape take the colour of walls.
pub(super) fn is_outline_drawn(view: &View<'_>) -> bool {
    view.cell >= MIN_OUTLINED_CELL && view.board.area() <= MAX_OUTLINED_AREA
}

/// Puts the colours of missing squares into ranks of cells.
pub(super) struct Painter {
    surface: Surface,
    /// The walls' colour has the next index.
    gap_index: u8,
    paints_outline: bool,
}

impl Painter {
    /// Adds the colours of gaps and walls to `colours`, or returns `None` if nothing needs painting.
    pub fn new(view: &View<'_>, colours: &mut Vec<Colour>) -> Option<Self> {
        view.surface.blocks().filter(|_| !view.has_values_on_blocks)?;
        let gap_index = colours.len() as u8;
        colours.extend([view.style.theme.page_colour(), view.style.theme.blocked]);
        Some(Self { surface: view.surface.clone(), gap_index, paints_outline: !is_outline_drawn(view) })
    }

    /// Paints the missing squares of rank `y`. `rank` begins at the board's first file.
    pub fn paint(&self, y: i64, rank: &mut [u8]) {
        let surface = &self.surface;
        let Some(blocks) = surface.blocks().filter(|_| surface.board().contains(Square::new(0, y))) else { return };
        if blocks.has_gaps() {
            let word_count = rank.len().div_ceil(WORD_BITS);
            let outline = if self.paints_outline { beside_squares(surface, y) } else { vec![0; word_count] };
            for ((mut gaps, outline), files) in
                blocks.all.rank_words(y as usize).zip(outline).zip(rank.chunks_mut(WORD_BITS))
            {
                while gaps != 0 {
                    let file = gaps.trailing_zeros() as usize;
                    files[file] = self.gap_index + (outline >> file & 1) as u8;
                    gaps &= gaps - 1;
                }
            }
        }
        blocks.walls.for_each_in_rank(y as usize, |x| rank[x] = self.gap_index + 1);
    }
}

/// Returns a bit for each file of rank `y`, which is set if one of its four neighbours is a square of the surface.
fn beside_squares(surface: &Surface, y: i64) -> Vec<usize> {
    let board = surface.board();
    let width = board.width() as usize;
    let mut beside = vec![0; width.div_ceil(WORD_BITS)];
    let Some(blocks) = surface.blocks() else { return beside };
    let neighbours = [-1, 1].map(|dy| board.step(Square::new(0, y), Move { dx: 0, dy }));
    for neighbour in neighbours.into_iter().filter(|&square| board.contains(square)) {
        beside
            .iter_mut()
            .zip(blocks.all.rank_words(neighbour.y as usize))
            .for_each(|(word, blocked)| *word |= !blocked);
    }
    let open: Vec<usize> = blocks.all.rank_words(y as usize).map(|blocked| !blocked).collect();
    for (index, word) in beside.iter_mut().enumerate() {
        // The file beside the first or last of a word is in the neighbouring word.
        let before = index.checked_sub(1).map_or(0, |before| open[before] >> (WORD_BITS - 1));
        let after = open.get(index + 1).map_or(0, |after| after << (WORD_BITS - 1));
        *word |= open[index] << 1 | before | open[index] >> 1 | after;
    }
    // The ends of the rank may be joined, so they are asked one by one.
    for x in [0, width - 1] {
        let is_beside = SIDES.iter().any(|&side| surface.landing(Square::new(x as i64, y), side).is_some());
        let (word, bit) = (&mut beside[x / WORD_BITS], x % WORD_BITS);
        *word = *word & !(1 << bit) | usize::from(is_beside) << bit;
    }
    beside
}

/// Draws what lies over the cells: the walls as solid pieces, and the outline.
pub(super) fn marks(view: &View<'_>) -> Vec<Mark<'static>> {
    let Some(blocks) = view.surface.blocks().filter(|_| is_outline_drawn(view)) else { return Vec::new() };
    if view.has_values_on_blocks {
        return outline(view, |square| view.surface.contains(square));
    }
    let mut marks = Vec::new();
    // Each row of adjacent walls is one block, which covers the lines between its squares.
    let walls: Vec<Square> =
        blocks.walls.squares().filter(|&wall| view.surface.pieces().all(|piece| piece.square != wall)).collect();
    for run in walls.chunk_by(|before, after| *after == Square::new(before.x + 1, before.y)) {
        let area = view.area_between(run[0], run[run.len() - 1]);
        marks.push(Mark::SolidRect(area, view.style.theme.blocked));
    }
    let hatch = hatch(view.style, view.cell);
    marks.extend(walls.iter().map(|&square| hatch(view.cell_area(square).corner())));
    marks.extend(view.surface.pieces().flat_map(|piece| piece_on_tile(view, piece)));
    if blocks.has_gaps() {
        let is_inside = |square: Square| {
            view.surface.contains(square) || (view.board.contains(square) && blocks.walls.contains(square))
        };
        marks.extend(outline(view, is_inside));
    }
    marks
}

/// Draws a piece on a tile whose colour is the same in every theme, since both Black and White must show on it.
fn piece_on_tile(view: &View<'_>, piece: Piece) -> Vec<Mark<'static>> {
    const TILE: Colour = Colour::opaque([186, 180, 170]);
    const FONT_SHARE: f32 = 0.9;
    let font = view.style.regular(sizes::MIN_TEXT).sized(view.cell * FONT_SHARE);
    let centre = view.visible_centre(piece.square);
    let symbol = |text: &str, colour: Colour| Mark::from(font.text(text, centre, Align::Centre, colour));
    let tile = Mark::SolidRect(view.cell_area(piece.square), TILE);
    match piece.symbols() {
        (solid, outline) if piece.is_white => vec![tile, symbol(solid, Colour::WHITE), symbol(outline, Colour::BLACK)],
        (solid, _) => vec![tile, symbol(solid, Colour::BLACK)],
    }
}

/// Returns a function that draws the stripes of a square at a given corner. They run on into the next square's.
fn hatch(style: Style<'_>, side: f32) -> impl Fn(Point) -> Mark<'static> + use<> {
    const WIDTH_SHARE: f32 = 0.24;
    let count = (side / style.length(HATCH_SPACING)).round().max(1.0);
    let spacing = side / count;
    // This gives the point where the line x + y = `sum` meets the square's left or bottom side.
    let end = |sum: f32| if sum <= side { Point::new(0.0, sum) } else { Point::new(sum - side, side) };
    let mirrored = |point: Point| Point::new(point.y, point.x);
    let stripe = |number: u32| {
        let [near, far] =
            [0.5 - WIDTH_SHARE / 2.0, 0.5 + WIDTH_SHARE / 2.0].map(|part| end((number as f32 + part) * spacing));
        [near, far, mirrored(far), mirrored(near)]
    };
    let stripes = Outline::polygons((0..2 * count as u32).map(stripe));
    let colour = stripe_colour(style.theme);
    move |corner| Mark::filled(stripes.clone(), corner, colour)
}

fn stripe_colour(theme: &Theme) -> Colour {
    theme.blocked.mixed(theme.background, 0.3)
}

/// Draws a line, in straight runs, wherever an inside square meets an outside one. Joined edges have none.
fn outline(view: &View<'_>, is_inside: impl Fn(Square) -> bool) -> Vec<Mark<'static>> {
    let board = view.board;
    let width = view.style.pixels(if view.has_large_cells() { sizes::LINE } else { sizes::HAIRLINE });
    let mut marks = Vec::new();
    for side in SIDES {
        let is_on_outline = |square: Square| is_inside(square) && !is_inside(board.step(square, side));
        let along = Move { dx: side.dy.abs(), dy: side.dx.abs() };
        let neighbour = |square: Square, sign: i64| {
            let next = Square::new(square.x + sign * along.dx, square.y + sign * along.dy);
            (board.contains(next) && is_on_outline(next)).then_some(next)
        };
        for first in board.squares().filter(|&square| is_on_outline(square) && neighbour(square, -1).is_none()) {
            let last = std::iter::successors(Some(first), |&square| neighbour(square, 1)).last().unwrap_or(first);
            let run = view.area_between(first, last);
            let outward = view.centre(Square::new(first.x + side.dx, first.y + side.dy)) - view.centre(first);
            marks.push(Mark::SolidRect(edge_of(run, outward, width, view.outer_area), view.style.theme.ink));
        }
    }
    marks
}

/// Returns a line along the side of `area` that faces `outward`, kept inside `limit`.
fn edge_of(area: Rect, outward: Point, width: f32, limit: Rect) -> Rect {
    // The offset is the same as that of the lines between squares.
    let line_start = |edge: f32, low: f32, high: f32| (edge - (width / 2.0).floor()).min(high - width).max(low);
    let [left, right] = [area.left, area.right].map(|x| line_start(x, limit.left, limit.right));
    let [top, bottom] = [area.top, area.bottom].map(|y| line_start(y, limit.top, limit.bottom));
    if outward.x == 0.0 {
        Rect::new(left, if outward.y < 0.0 { top } else { bottom }, right + width - left, width)
    } else {
        Rect::new(if outward.x < 0.0 { left } else { right }, top, width, bottom + width - top)
    }
}

/// Returns the key's entry for the walls of any of the panels. An outline or a piece needs no entry.
pub fn entry(panels: &[Panel]) -> Option<Entry> {
    let wall_count = |body: &BoardBody| {
        body.surface
            .blocks()
            .filter(|_| !body.has_values_on_blocks)
            .map_or(0, |blocks| blocks.wall_count - body.surface.pieces().count())
    };
    let counts: Vec<usize> = panels.iter().filter_map(Panel::board).map(wall_count).collect();
    if counts.iter().all(|&count| count == 0) {
        return None;
    }
    let symbol = Symbol::square(|style, area| {
        [sprite::swatch(style, area, style.theme.blocked), vec![hatch(style, area.width())(area.corner())]].concat()
    });
    let entry = Entry::new(symbol, "blocked");
    Some(if let [count] = counts[..] { entry.counting(count as u64) } else { entry })
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::{any_case, seeded};

    proptest! {
        #![proptest_config(seeded(40))]

        #[test]
        fn words_mark_just_the_files_beside_a_square(case in any_case(1, 140), period in 2..30usize) {
            let board = case.board();
            let blocks = board.squares().filter(|&square| board.index(square) % period > 0 && square != case.start());
            let case = case.clone().block(blocks).unwrap();
            prop_assume!(case.has_blocks());
            for y in 0..i64::from(board.height()) {
                let words = beside_squares(case.surface(), y);
                for x in 0..board.width() as usize {
                    let is_beside = SIDES.iter().any(|&side| case.landing(Square::new(x as i64, y), side).is_some());
                    prop_assert_eq!(words[x / WORD_BITS] >> (x % WORD_BITS) & 1 == 1, is_beside);
                }
            }
        }
    }
}
