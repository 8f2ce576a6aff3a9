//! The banner under a walk that `--color-by` colours: the leap that causes its pattern, and its kind after each move.

use super::kinds::Kinds;
use super::{Lone, leap_scrap, words};
use crate::analysis::facts::walk::safe_leaps;
use crate::analysis::graph::walk::Walk;
use crate::figure::insets::leap;
use crate::figure::layout::{DiagramShape, Inset, Picture};
use crate::figure::style::{Size, Style, sizes};
use crate::scene::{Align, Mark, Outline, Point, Rect};

const SHAPE: DiagramShape = DiagramShape::Fixed { min_width: Size(280.0), height: Size(96.0) };
/// The leap takes at most this share of the banner's width.
const LEAP_SHARE: f32 = 0.3;
/// Each move needs this much of the chart's width, and the moves that do not fit are left out.
const MIN_PER_MOVE: Size = Size(10.0);
const STOP_RADIUS: Size = Size(4.0);
const MOVES_PER_TICK: usize = 5;

/// Returns the banner, and the badge of the leap if the banner does not show that.
pub(super) fn insets<'a>(lone: &Lone<'a>, kinds: Kinds) -> Vec<Inset<'a>> {
    let (knight, walk) = (lone.case.knight(), lone.walk);
    let reason = words::reason(lone);
    let shown_leap = (reason.is_some() && knight.longest_leap() <= leap_scrap::MAX_LEAP).then(|| knight.parts()[0]);
    let picture = Picture::diagram(SHAPE, move |style, area| {
        let Some(part) = shown_leap else { return chart(style, area, walk, kinds) };
        let room = Rect { right: area.left + area.width() * LEAP_SHARE, ..area };
        let (scrap, width) = leap_scrap::strides(style, room, part, kinds);
        let rest = Rect { left: area.left + width + style.pixels(sizes::KEY_GAP), ..area };
        [scrap, chart(style, rest, walk, kinds)].concat()
    });
    let banner = match reason {
        Some(reason) => Inset::banner(reason.heading, reason.text, picture),
        None => Inset::banner(words::kind_chart(kinds).0, "", picture),
    };
    std::iter::once(banner).chain(shown_leap.is_none().then(|| leap(knight))).collect()
}

/// Draws a row for each kind, and a stop in one of them for each of the first moves.
fn chart(style: Style<'_>, area: Rect, walk: &Walk, kinds: Kinds) -> Vec<Mark<'static>> {
    let (theme, font) = (style.theme, style.regular(sizes::TICK));
    let [own, other] = words::kind_chart(kinds).1;
    let [other_y, own_y, ticks_y] = [0.14, 0.52, 0.78].map(|share| (area.top + area.height() * share).round());
    let labels = [(own, own_y), (other, other_y), ("move", ticks_y)];
    let labels_end = area.left + labels.iter().map(|(text, _)| font.width(text)).fold(0.0, f32::max);
    let margin = style.length(sizes::SYMBOL);
    let (left, right) = (labels_end + margin, area.right - margin / 2.0);
    let fitting = ((right - left) / style.length(MIN_PER_MOVE)) as usize / MOVES_PER_TICK * MOVES_PER_TICK;
    let last = safe_leaps(walk).min(fitting);
    let point = |step: usize| {
        let x = left + (right - left) * step as f32 / last.max(1) as f32;
        Point::new(x, [own_y, other_y][kinds.index(walk.square(step))])
    };

    let mut marks =
        Vec::from([own_y, other_y].map(|y| Mark::SolidRect(Rect::new(left, y, right - left, 1.0), theme.rule)));
    let text = |text: &str, anchor: Point, align: Align| -> Mark<'static> {
        font.text(text, anchor, align, theme.muted).into()
    };
    marks.extend(labels.map(|(label, y)| text(label, Point::new(labels_end, y), Align::Right)));
    if last > 0 {
        let line = Outline::lines([(0..=last).map(point).collect::<Vec<_>>()]);
        let colour = if kinds.are_colours() { theme.accent } else { theme.muted };
        marks.push(Mark::stroked(line, Point::ZERO, 1.2 * style.unit, colour));
    }
    marks.extend(
        (0..=last).flat_map(|step| kinds.stop(style, walk.square(step), point(step), style.length(STOP_RADIUS))),
    );
    for step in (0..=last).step_by(if last < 2 * MOVES_PER_TICK { 1 } else { MOVES_PER_TICK }) {
        marks.push(text(&step.to_string(), Point::new(point(step).x, ticks_y), Align::Centre));
    }
    marks
}
