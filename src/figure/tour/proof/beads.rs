//! Counts as beads: two rows that fail to pair off, and a route pulled straight into a ring.

use crate::figure::chequer;
use crate::figure::layout::{DiagramShape, Picture};
use crate::figure::style::{Size, Style, sizes};
use crate::figure::tour::inks;
use crate::scene::{Align, Colour, Mark, Outline, Point, Rect};

/// More beads than this are too small to tell apart in a ring.
pub(super) const MAX_IN_A_RING: u64 = 64;

fn bead(style: Style<'_>, centre: Point, radius: f32, fill: Colour) -> [Mark<'static>; 2] {
    let rim = if chequer::beads(style.theme).contains(&fill) { style.theme.muted } else { fill };
    [Mark::disc(centre, radius, rim), Mark::disc(centre, radius - (radius * 0.3).min(style.unit), fill)]
}

/// A row of beads, with the words that stand by it.
pub(super) struct Row {
    pub count: u64,
    pub colour: Colour,
    pub label: String,
}

/// Draws a longer row over a shorter one, and an empty place for each bead that has no partner.
pub(super) fn pairs<'a>(rows: [Row; 2]) -> Picture<'a> {
    const MAX_COLUMNS: u64 = 15;
    const MAX_PITCH: Size = Size(24.0);
    let [longer, shorter] = [rows[0].count, rows[1].count];
    // A run that is too long keeps its ends, and `None` stands for the rest. `Some(true)` is a pair.
    let run = |count: u64, room: u64, is_pair: bool| {
        let column = move |index: u64| (count <= room || index != room / 2).then_some(is_pair);
        (0..count.min(room)).map(column)
    };
    // The beads without a partner get up to half of the columns, or more if the pairs leave them free.
    let unpaired_columns = (longer - shorter).min((MAX_COLUMNS / 2).max(MAX_COLUMNS.saturating_sub(shorter)));
    let columns: Vec<Option<bool>> = run(shorter, MAX_COLUMNS - unpaired_columns, true)
        .chain(run(longer - shorter, unpaired_columns, false))
        .collect();
    let caption = format!("{}, {}", rows[0].label, rows[1].label);
    let draw = move |style: Style<'a>, area: Rect| {
        let Style { theme, unit, .. } = style;
        let font = style.semibold(sizes::SMALL);
        let pitch = (area.width() / columns.len() as f32).min(style.length(MAX_PITCH));
        let radius = pitch * 0.4;
        let middle = area.centre().y;
        let mut marks = Vec::new();
        for (row, y) in rows.iter().zip([area.top + 10.0 * unit, area.bottom - 10.0 * unit]) {
            marks.push(font.text(&row.label, Point::new(area.left, y), Align::Left, theme.ink).into());
        }
        for (index, column) in columns.iter().enumerate() {
            let x = area.left + (index as f32 + 0.5) * pitch;
            let [top, bottom] = [-1.0, 1.0].map(|side| Point::new(x, middle + side * 13.0 * unit));
            match column {
                Some(true) => {
                    marks.push(Mark::line(top, bottom, unit, theme.muted));
                    marks.extend(bead(style, bottom, radius, rows[1].colour));
                }
                Some(false) => marks.push(inks::cross(style, bottom, radius * 0.7)),
                None => {
                    let dot =
                        |side: f32| Mark::disc(Point::new(x + side * pitch * 0.3, middle), 1.2 * unit, theme.muted);
                    marks.extend([-1.0, 0.0, 1.0].map(dot));
                    continue;
                }
            }
            marks.extend(bead(style, top, radius, rows[0].colour));
        }
        marks
    };
    Picture::diagram(DiagramShape::Fixed { min_width: Size(150.0), height: Size(92.0) }, draw).captioned(caption, "")
}

/// What lies between a ring's last bead and its first.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Clasp {
    Joined,
    Open,
    Refused,
}

pub(super) struct Ring {
    /// The beads run clockwise from the top.
    pub beads: Vec<Colour>,
    /// These beads are circled.
    pub circled: Vec<usize>,
    pub clasp: Clasp,
    /// The beads are the stops of the route on the main board, and bear its numbers.
    pub is_route: bool,
    /// These lines stand in the middle.
    pub words: [String; 2],
}

pub(super) fn ring<'a>(ring: Ring) -> Picture<'a> {
    const MAX_BEAD: Size = Size(10.0);
    const ROUTE_SIDE: Size = Size(196.0);
    /// A clasp that is not joined takes at least this share of the ring.
    const CLASP: f32 = 0.1;
    let caption = format!("{}, {}", ring.words[0].trim_end_matches(','), ring.words[1]);
    let shape = if ring.is_route {
        DiagramShape::Fixed { min_width: ROUTE_SIDE, height: ROUTE_SIDE }
    } else {
        DiagramShape::Scaled { height_per_width: 1.0 }
    };
    let draw = move |style: Style<'a>, area: Rect| {
        let Style { theme, unit, .. } = style;
        let side = area.width().min(area.height());
        let area = Rect::new(area.left, area.top, side, side);
        let count = ring.beads.len() as f32;
        let gap = if ring.clasp == Clasp::Joined { 1.0 / count } else { CLASP.max(1.0 / count) };
        let pitch = (1.0 - gap) / (count - 1.0);
        let radius = area.width() / 2.0 - style.length(MAX_BEAD) - unit;
        let at = |turns: f32| area.centre() + Point::on_dial(turns) * radius;
        let place = |index: usize| at(gap / 2.0 + pitch * index as f32);
        // Neighbours are about 2π × radius × pitch apart, so beads of this radius fill nine tenths of the thread.
        let bead_radius = (radius * pitch * 2.85).min(style.length(MAX_BEAD));
        let thread: Vec<Point> = (0..ring.beads.len()).map(place).collect();
        let ends = [thread[thread.len() - 1], thread[0]];
        let mut marks = vec![Mark::stroked(Outline::lines([&thread]), Point::ZERO, unit, theme.muted)];
        match ring.clasp {
            Clasp::Joined => marks.push(Mark::line(ends[0], ends[1], unit, theme.muted)),
            Clasp::Open => {}
            Clasp::Refused => {
                marks.push(Mark::line(ends[0], ends[1], 2.0 * unit, theme.accent));
                marks.extend(inks::refusal(style, ends[0].towards(ends[1], 0.5), 8.0 * unit));
            }
        }
        marks
            .extend(thread.iter().zip(&ring.beads).flat_map(|(&centre, &fill)| bead(style, centre, bead_radius, fill)));
        let circle = |&index: &usize| Mark::ring(thread[index], bead_radius + 2.0 * unit, 1.6 * unit, theme.accent);
        marks.extend(ring.circled.iter().map(circle));
        let font = style.semibold(sizes::SMALL);
        let mut lines: Vec<_> = ring.words.iter().map(|line| (line.as_str(), font, theme.ink)).collect();
        if ring.is_route {
            marks.extend(numbers(style, &ring.beads, &thread, area.centre(), bead_radius));
            lines.splice(
                0..0,
                ["the same route,", "untangled:"].map(|line| (line, style.regular(sizes::SMALL), theme.muted)),
            );
        }
        let middle = (lines.len() - 1) as f32 / 2.0;
        for (row, (line, font, colour)) in lines.into_iter().enumerate() {
            let centre = area.centre() + Point::new(0.0, (row as f32 - middle) * font.line_height());
            let fits = font.width(line) < 2.0 * (radius - bead_radius);
            marks.extend(fits.then(|| font.text(line, centre, Align::Centre, colour).into()));
        }
        marks
    };
    Picture::diagram(shape, draw).captioned(caption, "")
}

/// Numbers every bead of a ring. If they are too small for that, the ends and every tenth get a number beside them.
fn numbers(style: Style<'_>, fills: &[Colour], centres: &[Point], middle: Point, radius: f32) -> Vec<Mark<'static>> {
    const MIN_RADIUS: Size = Size(7.0);
    const OFFSET: Size = Size(12.0);
    let theme = style.theme;
    let font =
        style.semibold(if radius > style.length(MIN_RADIUS) * 1.2 { sizes::MIN_TEXT } else { sizes::MIN_NUMBER });
    let last = centres.len();
    let text = |(number, (&centre, &fill)): (usize, (&Point, &Colour))| {
        if radius >= style.length(MIN_RADIUS) {
            return Some(font.text(number.to_string(), centre, Align::Centre, theme.ink_on(fill)).into());
        }
        // A tenth bead just before the last has no number, since the two numbers would collide.
        let is_named = number == 1 || number == last || (number % 10 == 0 && number + 4 < last);
        let beside = centre + (middle - centre).unit() * (radius + style.length(OFFSET));
        is_named.then(|| font.text(number.to_string(), beside, Align::Centre, theme.ink).into())
    };
    (1..).zip(centres.iter().zip(fills)).filter_map(text).collect()
}
