//! The frames round the squares that stand out, and the words beside them.

use super::words::StandoutWords;
use crate::analysis::facts::field::{Standing, Standout};
use crate::chess::{Move, Square};
use crate::figure::direct_labels::DirectLabels;
use crate::figure::layout::{Symbol, View};
use crate::figure::style::{Size, Theme, sizes};
use crate::scene::{Colour, Font, Mark, Rect};

const MAX_FRAME_WIDTH: Size = Size(5.0);
/// A frame round a smaller square is enlarged to this side, so that it can be found.
const MIN_FRAME_SIDE: Size = Size(14.0);

/// Returns the colour of the standout with this index. The first, which the title is about, has the accent.
pub(super) fn colour(theme: &Theme, index: usize) -> Colour {
    if index == 0 { theme.accent } else { theme.ink }
}

/// Returns a small copy of the frame of the standout with this index.
pub(super) fn symbol(index: usize) -> Symbol {
    Symbol::square(move |style, area| {
        vec![Mark::frame(area.grown(-1.0), style.pixels(sizes::BOLD_LINE), colour(style.theme, index))]
    })
}

/// Returns the squares that are filled with the accent. Their values lie in the middle of the ramp, whose colours
/// would swallow a mere frame.
pub(super) fn filled(standouts: &[Standout]) -> &[Square] {
    standouts.iter().find(|standout| standout.standing == Standing::Near).map_or(&[], |near| &near.squares.listed)
}

/// Draws the frames. A wide casing parts them from the ramp, which may hold colours near theirs.
pub(super) fn frames(view: &View<'_>, standouts: &[Standout], has_numbers: bool) -> Mark<'static> {
    let style = view.marker_style();
    // A number may fill a small square, and leave room only for a thin frame.
    let min_width = style.length(if has_numbers { sizes::LINE } else { sizes::BOLD_LINE });
    let width = (view.cell / 11.0).min(style.length(MAX_FRAME_WIDTH)).max(min_width).round().max(1.0);
    let casing = (width * if has_numbers { 0.4 } else { 0.5 }).round();
    let fill = |&square: &Square| Mark::SolidRect(view.cell_area(square), style.theme.accent);
    let mut marks = Vec::new();
    for (index, standout) in standouts.iter().enumerate().rev() {
        let growth = if standout.squares.are_all_listed() { frame_side(view) - view.cell } else { 0.0 };
        let sides = || standout.border.iter().map(|&(square, side)| side_of(view, square, side, growth / 2.0, width));
        marks.extend(sides().map(|side| Mark::SolidRect(side.grown(casing), style.theme.background)));
        marks.extend(sides().map(|side| Mark::SolidRect(side, colour(style.theme, index))));
    }
    marks.extend(filled(standouts).iter().map(fill));
    Mark::Group(None, marks)
}

fn frame_side(view: &View<'_>) -> f32 {
    view.cell.max(view.marker_style().length(MIN_FRAME_SIDE))
}

/// Returns a line of `width` along one side of a square that has grown by `growth` all round.
fn side_of(view: &View<'_>, square: Square, side: Move, growth: f32, width: f32) -> Rect {
    let area = view.cell_area(square).grown(growth.floor());
    let outward = view.centre(Square::new(square.x + side.dx, square.y + side.dy)) - view.centre(square);
    let left = if outward.x > 0.0 { area.right } else { area.left };
    let top = if outward.y > 0.0 { area.bottom } else { area.top };
    let (across, down) = if side.dx == 0 { (area.width(), 0.0) } else { (0.0, area.height()) };
    let half = (width / 2.0).floor();
    Rect::new(left.round() - half, top.round() - half, across + width, down + width)
}

/// Returns the font of a square's number: heavy if the square stands out, and light if others do.
pub(super) fn number_font<'a>(view: &View<'a>, standouts: &[Standout], square: Square, font: Font<'a>) -> Font<'a> {
    let are_few = !standouts.is_empty() && standouts[0].squares.are_all_listed();
    let holds = |Standout { squares, .. }: &Standout| squares.are_all_listed() && squares.listed.contains(&square);
    if are_few && !standouts.iter().any(holds) { view.style.regular(sizes::TEXT).sized(font.size) } else { font }
}

/// Names each standout beside one of its squares, on a board without numbers. Among numbers a label would lie across
/// two squares, and could mean either.
pub(super) fn labels(
    view: &View<'_>,
    standouts: &[Standout],
    words: &[StandoutWords],
    drawn: &[Mark<'_>],
    start: Option<Square>,
) -> Mark<'static> {
    /// On a smaller board the labels would hide too much.
    const MIN_BOARD: Size = Size(200.0);
    let mut labels = DirectLabels::new(view, drawn).solid();
    // The tags of named squares take the room between the ranks.
    if view.has_tags() || view.outer_area.width().max(view.outer_area.height()) < view.style.length(MIN_BOARD) {
        return labels.finish();
    }
    let side = frame_side(view);
    if let Some(start) = start {
        labels.keep_clear(Rect::around(view.centre(start), (view.cell * 0.6).max(view.style.length(sizes::SYMBOL))));
    }
    let radius = side / 2.0 + view.style.length(sizes::BOLD_LINE);
    let framed = standouts.iter().flat_map(|standout| &standout.squares.listed);
    framed.for_each(|&square| labels.keep_clear(Rect::around(view.centre(square), side)));
    for (index, (standout, words)) in standouts.iter().zip(words).enumerate() {
        if standout.border.is_empty() {
            continue;
        }
        let text = format!("{}: {}", words.name, words.value);
        let colour = colour(view.style.theme, index);
        let mut squares = std::iter::once(&standout.example).chain(&standout.squares.listed);
        // `any` stops at the first square that has room for the label.
        squares.any(|&square| labels.add(&text, view.centre(square), radius, colour));
    }
    labels.finish()
}
