//! Words that stand on a board beside what they name, so that the key need not.

use super::layout::View;
use super::style::{Size, sizes, sprite};
use crate::scene::{Align, Colour, Mark, Point, Rect};

const HEIGHT: Size = Size(18.0);
const PADDING: Size = Size(5.0);

/// The labels of one board. Each takes the side of its subject where it covers least.
pub(crate) struct DirectLabels<'v, 'a> {
    view: &'v View<'a>,
    /// No label may touch these.
    kept_clear: Vec<Rect>,
    /// A label covers as few of these as it can.
    avoided: Vec<Point>,
    /// The plates have the labels' colours, and not the page's.
    is_solid: bool,
    marks: Vec<Mark<'static>>,
}

impl<'v, 'a> DirectLabels<'v, 'a> {
    /// The labels keep clear of every text among `drawn`, and of what the layout draws over the board.
    pub fn new(view: &'v View<'a>, drawn: &[Mark<'_>]) -> Self {
        let kept_clear = [Mark::text_areas(drawn), view.covered_areas()].concat();
        Self { view, kept_clear, avoided: Vec::new(), is_solid: false, marks: Vec::new() }
    }

    /// Sets each label on a plate of its own colour, which stands out on a board of strong colours.
    pub fn solid(self) -> Self {
        Self { is_solid: true, ..self }
    }

    pub fn keep_clear(&mut self, area: Rect) {
        self.kept_clear.push(area);
    }

    pub fn avoid_line(&mut self, [from, to]: [Point; 2]) {
        let count = ((to - from).length() / self.view.style.length(PADDING)).ceil().max(1.0) as u16;
        self.avoided.extend((0..=count).map(|step| from.towards(to, f32::from(step) / f32::from(count))));
    }

    /// Puts `text` on a plate just outside the circle of `radius` round `centre`. Returns false if it has no room.
    pub fn add(&mut self, text: &str, centre: Point, radius: f32, colour: Colour) -> bool {
        /// These are eighths of a turn from straight up: right, left, below and above, and then the corners.
        const SIDES_FIRST: [f32; 8] = [2.0, 6.0, 4.0, 0.0, 1.0, 3.0, 7.0, 5.0];
        let style = self.view.style;
        let font = style.semibold(sizes::SMALL);
        let size = Point::new((font.width(text) + 2.0 * style.length(PADDING)).ceil(), style.pixels(HEIGHT));
        let board = self.view.shown_area();
        let spot = |eighths: f32| {
            let unit = Point::on_dial(eighths / 8.0);
            let edge = centre + unit * (radius + style.length(sizes::LINE));
            let middle = edge + Point::new(unit.x.round() * size.x, unit.y.round() * size.y) * 0.5;
            // A label that is not at a corner of its subject may slide along its side to stay on the board.
            let left = middle.x - size.x / 2.0;
            let left = if unit.x.round() == 0.0 { left.min(board.right - size.x).max(board.left) } else { left };
            let top = middle.y - size.y / 2.0;
            let top = if unit.y.round() == 0.0 { top.min(board.bottom - size.y).max(board.top) } else { top };
            Rect::new(left.round(), top.round(), size.x, size.y)
        };
        let is_free =
            |area: &Rect| board.union(*area) == board && !self.kept_clear.iter().any(|other| other.overlaps(*area));
        let covered =
            |area: &Rect| self.avoided.iter().filter(|&&point| area.overlaps(Rect::around(point, 1.0))).count();
        let Some(area) = SIDES_FIRST.map(spot).into_iter().filter(is_free).min_by_key(covered) else { return false };
        let page = style.theme.background;
        let plate = |area: Rect, fill: Colour| sprite::plate(area, size.y * 0.25, fill);
        let ink = if self.is_solid {
            self.marks.extend([plate(area.grown(style.pixels(sizes::HAIRLINE)), page), plate(area, colour)]);
            style.theme.ink_on(colour)
        } else {
            self.marks.push(plate(area, page));
            colour.legible_on(page)
        };
        self.marks.push(font.text(text, area.centre(), Align::Centre, ink).into());
        self.kept_clear.push(area);
        true
    }

    pub fn finish(self) -> Mark<'static> {
        Mark::Group(None, self.marks)
    }
}
