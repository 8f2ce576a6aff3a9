//! A walk pulled straight: its route as a line of numbered stops, with its loops rising from them.

use super::Lone;
use crate::analysis::facts::walk::moves_in_loops;
use crate::figure::layout::{DiagramShape, Inset, Picture};
use crate::figure::route::Disc;
use crate::figure::style::{Size, Style, sizes, sprite};
use crate::scene::{Align, Colour, Mark, Outline, Point, Rect};
use crate::text::prose::counted;

/// The stops of a longer route would have no room for their numbers.
pub(super) const MAX_ROUTE: usize = 30;
const RADIUS: Size = Size(9.0);

pub(super) fn inset<'a>(lone: &Lone<'a>) -> Inset<'a> {
    const HEIGHT: Size = Size(104.0);
    const MIN_PITCH: Size = Size(20.0);
    let loops = moves_in_loops(lone.walk, &lone.story.strong_steps);

    let listed = loops.iter().enumerate().filter(|&(_, &moves)| moves > 0);
    let listed: Vec<String> = listed.map(|(stop, &moves)| format!("{} at stop {stop}", label(moves))).collect();
    let colours = [lone.strand_colour(), lone.quiet_colour()];
    let shape = DiagramShape::Fixed { min_width: Size(MIN_PITCH.0 * loops.len() as f32), height: HEIGHT };
    let picture = Picture::diagram(shape, move |style, area| marks(style, area, &loops, colours));
    Inset::banner(
        "The walk, pulled straight",
        "Each loop ends where it began, and is labelled with its moves.",
        picture.captioned(listed.join(", "), ""),
    )
}

fn label(moves: usize) -> String {
    counted(moves as u64, "move")
}

/// `loops` holds the number of moves that each stop of the route spends in loops.
fn marks(style: Style<'_>, area: Rect, loops: &[usize], [route, quiet]: [Colour; 2]) -> Vec<Mark<'static>> {
    const MIN_LOOP: Size = Size(24.0);
    let theme = style.theme;
    let pitch = area.width() / loops.len() as f32;
    let radius = style.length(RADIUS) * (pitch / style.length(sizes::SWATCH)).clamp(1.0, 1.25);
    let centre = |stop: usize| Point::new(area.left + (stop as f32 + 0.5) * pitch, area.bottom - 1.3 * radius);
    let font = style.regular(sizes::SMALL);
    let longest = loops.iter().copied().max().unwrap_or(0);
    let has_room_for_words = font.width(&label(longest)) + style.length(sizes::TICK_GAP) <= pitch;
    let room = centre(0).y - area.top - font.line_height() - style.length(sizes::BOLD_LINE);
    let last = loops.len() - 1;
    let mut marks = vec![Mark::line(centre(0), centre(last), style.length(sizes::BOLD_LINE), route)];
    for (stop, &moves) in loops.iter().enumerate().filter(|&(_, &moves)| moves > 0) {
        let min_length = style.length(MIN_LOOP);
        let length = min_length + (room - min_length) * moves as f32 / longest as f32;
        // A loop may spread over the stops on either side, if those have none.
        let is_alone = stop > 0 && stop < last && loops[stop - 1] + loops[stop + 1] == 0;
        let half_width = (pitch * if is_alone { 0.8 } else { 0.38 }).min(length * 0.45);
        marks.extend(petal(style, centre(stop), Point::new(half_width, length), moves, quiet));
        let text = if has_room_for_words { label(moves) } else { moves.to_string() };
        let above = Point::new(0.0, length + style.length(sizes::BOLD_LINE) + font.line_height() / 2.0);
        marks.push(font.text(text, centre(stop) - above, Align::Centre, theme.ink).into());
    }
    for stop in 1..last {
        let font = style.semibold(sizes::MIN_TEXT).sized(radius * 1.2);
        marks.push(Disc::with_text(style, centre(stop), radius, route, stop.to_string(), font).mark(style));
    }
    marks.extend([
        Mark::disc(centre(0), radius * 0.85, theme.background),
        Mark::ring(centre(0), radius * 0.85, style.length(sizes::BOLD_LINE), theme.knight),
        Mark::disc(centre(0), radius * 0.45, route),
    ]);
    marks.extend(sprite::knight_on_disc(theme, centre(last), radius * 1.15));
    marks
}

/// Draws a loop that rises from `stop`, with a bead wherever it lands. `reach` is half its width and its height.
fn petal(style: Style<'_>, stop: Point, reach: Point, moves: usize, colour: Colour) -> Vec<Mark<'static>> {
    const SEGMENTS: usize = 48;
    const MIN_BEAD_SPACING: Size = Size(3.5);
    let at = |part: usize, parts: usize| {
        let turn = Point::on_dial(part as f32 / parts as f32);
        // The loop is an ellipse that is narrowed at the stop, where `along` is 0, and widened at the top, where it is
        // 1.
        let along = (1.0 + turn.y) / 2.0;
        stop + Point::new(reach.x * turn.x * (0.55 + 0.75 * along), -reach.y * along)
    };
    let curve: Vec<Point> = (0..=SEGMENTS).map(|part| at(part, SEGMENTS)).collect();
    let mut marks = vec![Mark::stroked(Outline::lines([curve]), Point::ZERO, style.length(sizes::LINE), colour)];
    if reach.y / moves as f32 >= style.length(MIN_BEAD_SPACING) {
        marks.extend((1..moves).map(|landing| Mark::disc(at(landing, moves), style.length(sizes::BOLD_LINE), colour)));
    }
    marks
}
