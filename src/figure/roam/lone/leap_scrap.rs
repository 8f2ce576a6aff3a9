//! Leaps on a scrap of the endless board, to show which kind of square they land on.

use super::kinds::Kinds;
use crate::chess::{Knight, Region, Square};
use crate::figure::layout::{DiagramShape, Picture, trim};
use crate::figure::style::{Size, Style, sizes, sprite};
use crate::scene::{Align, Mark, Point, Rect};

/// A longer leap leaves a scrap's squares too small for numbers.
pub(super) const MAX_LEAP: u32 = 9;

struct Scrap<'a> {
    style: Style<'a>,
    kinds: Kinds,
    region: Region,
    corner: Point,
    cell: f32,
}

impl Scrap<'_> {
    fn centre(&self, Square { x, y }: Square) -> Point {
        let offset = Point::new((x - self.region.low.x) as f32 + 0.5, (self.region.high.y - y) as f32 + 0.5);
        self.corner + offset * self.cell
    }

    fn disc(&self, square: Square) -> Mark<'static> {
        Mark::disc(self.centre(square), self.cell * 0.34, Kinds::inks(self.style.theme)[self.kinds.index(square)])
    }

    fn leap(&self, from: Square, to: Square) -> Vec<Mark<'static>> {
        let mut line = [[self.centre(from), self.centre(to)]];
        trim(&mut line, self.cell * 0.4, self.cell * 0.4);
        let head = self.style.length(sizes::ARROWHEAD) * 0.7;
        [sprite::arrow(line[0], 1.4 * self.style.unit, head, self.style.theme.ink), vec![self.disc(to)]].concat()
    }
}

fn picture<'a>(kinds: Kinds, region: Region, draw: impl Fn(&Scrap<'_>) -> Vec<Mark<'static>> + 'a) -> Picture<'a> {
    let (columns, rows) = (region.width() as f32, region.height() as f32);
    Picture::diagram(DiagramShape::Scaled { height_per_width: rows / columns }, move |style, area| {
        let cell = (area.width() / columns).floor();
        let scrap = Scrap { style, kinds, region, corner: area.corner(), cell };
        let grounds = kinds.grounds(style.theme);
        let square = |at: Square| Mark::SolidRect(Rect::around(scrap.centre(at), cell), grounds[kinds.index(at)]);
        let edge = Mark::frame(Rect::new(area.left, area.top, columns * cell, rows * cell), 1.0, style.theme.rule);
        region.squares().map(square).chain([edge]).chain(draw(&scrap)).collect()
    })
}

fn shifted(start: Square, dx: i64, dy: i64) -> Square {
    Square::new(start.x + dx, start.y + dy)
}

pub(super) fn every_leap<'a>(knight: &'a Knight, kinds: Kinds, start: Square) -> Picture<'a> {
    let reach = i64::from(knight.longest_leap());
    picture(kinds, Region::between([-reach, reach].map(|by| shifted(start, by, by))), move |scrap| {
        let leaps = knight.moves().into_iter().flat_map(|step| scrap.leap(start, shifted(start, step.dx, step.dy)));
        leaps.chain([scrap.disc(start)]).collect()
    })
}

/// Takes one leap apart into numbered strides of `stride` squares along its two legs.
pub(super) fn strides<'a>((long, short): (u32, u32), stride: u32, kinds: Kinds, start: Square) -> Picture<'a> {
    const MIN_CELL: Size = Size(15.0);
    let [long, short, stride] = [long, short, stride].map(i64::from);
    let end = shifted(start, long, short);
    picture(kinds, Region::between([start, end]), move |scrap| {
        let (style, theme) = (scrap.style, scrap.style.theme);
        let font =
            style.semibold(if scrap.cell < style.length(sizes::SWATCH) { sizes::MIN_NUMBER } else { sizes::SMALL });
        let mut marks = scrap.leap(start, end);
        marks.push(scrap.disc(start));
        for count in (1..=(long + short) / stride).filter(|_| scrap.cell >= style.length(MIN_CELL)) {
            let square = shifted(start, (count * stride).min(long), (count * stride - long).max(0));
            let fills = if square == end { Kinds::inks(theme) } else { kinds.grounds(theme) };
            let ink = theme.ink_on(fills[kinds.index(square)]);
            marks.push(font.text(count.to_string(), scrap.centre(square), Align::Centre, ink).into());
        }
        marks
    })
}
