//! Counts as beads: two rows that fail to pair off, and a route pulled straight into a ring.

use crate::figure::layout::{DiagramShape, Picture};
use crate::figure::style::{Size, Style, sizes};
use crate::figure::tour::inks;
use crate::scene::{Align, Colour, Mark, Outline, Point, Rect};

/// More beads than this are too small to tell apart in a ring.
pub(super) const MAX_IN_A_RING: u64 = 64;

fn bead(style: Style<'_>, centre: Point, radius: f32, fill: Colour) -> [Mark<'static>; 2] {
    let rim = if inks::beads(style.theme).contains(&fill) { style.theme.muted } else { fill };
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
    let unpaired = (longer - shorter).min((MAX_COLUMNS / 2).max(MAX_COLUMNS.saturating_sub(shorter)));
    let columns: Vec<Option<bool>> =
        run(shorter, MAX_COLUMNS - unpaired, true).chain(run(longer - shorter, unpaired, false)).collect();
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
    /// These lines stand in the middle.
    pub words: [String; 2],
}

pub(super) fn ring<'a>(ring: Ring) -> Picture<'a> {
    const MAX_BEAD: Size = Size(9.0);
    /// The clasp takes this share of the ring.
    const CLASP: f32 = 0.11;
    let caption = ring.words.join(", ");
    let draw = move |style: Style<'a>, area: Rect| {
        let Style { theme, unit, .. } = style;
        let count = ring.beads.len() as f32;
        let gap = if ring.clasp == Clasp::Joined { 1.0 / count } else { CLASP.max(1.0 / count) };
        let pitch = (1.0 - gap) / (count - 1.0);
        let radius = area.width() / 2.0 - style.length(MAX_BEAD) - 3.0 * unit;
        let at = |turns: f32| area.centre() + Point::on_dial(turns) * radius;
        let place = |index: usize| at(gap / 2.0 + pitch * index as f32);
        let bead_radius = (radius * pitch * 2.7).min(style.length(MAX_BEAD));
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
        for (line, side) in ring.words.iter().zip([-0.5, 0.5]) {
            let centre = area.centre() + Point::new(0.0, side * font.line_height());
            let fits = font.width(line) < 2.0 * (radius - bead_radius);
            marks.extend(fits.then(|| font.text(line, centre, Align::Centre, theme.ink).into()));
        }
        marks
    };
    Picture::diagram(DiagramShape::Scaled { height_per_width: 1.0 }, draw).captioned(caption, "")
}

/// Draws a leap as single steps round its corner, with a bead of each square's colour.
pub(super) fn steps<'a>((long, short): (u32, u32)) -> Picture<'a> {
    let draw = move |style: Style<'a>, area: Rect| {
        let Style { theme, unit, .. } = style;
        let cell = (area.width() / (long + 1) as f32).floor();
        let centre = |(x, y): (u32, u32)| area.corner() + Point::new(x as f32 + 0.5, (short - y) as f32 + 0.5) * cell;
        let shade = |(x, y): (u32, u32)| ((x + y) % 2) as usize;
        let squares = (0..=short).flat_map(|y| (0..=long).map(move |x| (x, y)));
        let square = |at| Mark::SolidRect(Rect::around(centre(at), cell), inks::strong_chequer(theme)[shade(at)]);
        let mut marks: Vec<_> = squares.map(square).collect();
        let path: Vec<(u32, u32)> = (0..=long).map(|x| (x, 0)).chain((1..=short).map(|y| (long, y))).collect();
        let corner = [(0, 0), (long, 0), (long, short)].map(centre);
        marks.push(Mark::stroked(Outline::lines([corner]), Point::ZERO, 1.5 * unit, theme.muted));
        let radius = cell * 0.24;
        marks.extend(path.iter().flat_map(|&at| bead(style, centre(at), radius, inks::beads(theme)[shade(at)])));
        let circle = |at| Mark::ring(at, radius + 2.5 * unit, 1.8 * unit, theme.accent);
        marks.extend([corner[0], corner[2]].map(circle));
        marks
    };
    Picture::diagram(DiagramShape::Scaled { height_per_width: (short + 1) as f32 / (long + 1) as f32 }, draw)
}
