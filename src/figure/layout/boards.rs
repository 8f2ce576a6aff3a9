//! A page of boards: the size of their squares, their places, and their coordinates and edges.

use super::legend::{Legend, Symbol};
use super::page::{Heading, page};
use super::slots::{self, Slot};
use super::view::{ROOMY, View};
use crate::chess::{Board, Case, Square};
use crate::figure::style::look::{Axes, Labels, Look};
use crate::figure::style::scale::round_step;
use crate::figure::style::sprite::arrowhead;
use crate::scene::{Align, Font, Mark, Point, Rect, Scene};

const COORDINATE: f32 = 11.0;
const WRAP_DASHES: [f32; 2] = [4.0, 5.0];

/// The sizes of square that a figure would like, when the user names none.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Cell {
    /// The least that is of use and the best. Squares grow towards them while the board stays a reasonable size.
    pub wanted: [u32; 2],
    /// What its labels need, under `--labels on`.
    pub labelled: u32,
}

impl Cell {
    pub const PLAIN: Self = Self { wanted: [1; 2], labelled: 24 };
}

pub(crate) struct Panel {
    pub caption: String,
    pub notes: Vec<String>,
    pub board: Board,
    /// Squares drawn beyond each side, along x and along y.
    pub margin: (u32, u32),
    pub leap: Option<(u32, u32)>,
    /// The names and values of the axes, if they are not x and y from 0.
    pub axes: Option<([&'static str; 2], Axes)>,
}

impl Panel {
    pub fn of(case: &Case, caption: String, notes: Vec<String>) -> Self {
        Self { caption, notes, board: case.board(), margin: (0, 0), leap: case.knight().plain(), axes: None }
    }

    fn extent(&self) -> (f64, f64) {
        extent(self.board, self.margin)
    }

    /// The coordinate written at a place along x (axis 0) or y (axis 1).
    fn coordinate(&self, axis: usize, place: i64) -> i64 {
        self.axes.as_ref().map_or(place, |(_, axes)| [&axes.across, &axes.along][axis][place as usize].into())
    }

    fn widest_coordinate(&self, axis: usize) -> f32 {
        let (side, margin) = [(self.board.width(), self.margin.0), (self.board.height(), self.margin.1)][axis];
        let ends = [-i64::from(margin), i64::from(side + margin) - 1];
        ends.map(|place| Font::regular(COORDINATE).width(&number(self.coordinate(axis, place))))
            .into_iter()
            .fold(0.0, f32::max)
    }
}

/// The width and height in squares of a board and its margin.
pub(crate) fn extent(board: Board, margin: (u32, u32)) -> (f64, f64) {
    let side = |side: u32, margin: u32| f64::from(side) + 2.0 * f64::from(margin);
    (side(board.width(), margin.0), side(board.height(), margin.1))
}

fn number(value: i64) -> String {
    value.to_string().replace('-', "−")
}

/// The number of columns, and the side of each panel's squares.
fn measure(look: &Look, extents: &[(f64, f64)], cell: Cell) -> (usize, Vec<u32>) {
    let largest =
        extents.iter().fold((1.0, 1.0), |most: (f64, f64), extent| (most.0.max(extent.0), most.1.max(extent.1)));
    let columns = slots::columns(look, extents.len(), largest.1 / largest.0);
    let longest = largest.0.max(largest.1);
    let (least, most): (f64, f64) = match (columns, extents.len()) {
        (_, 1) => (448.0, 640.0),
        (..=2, _) => (336.0, 450.0),
        (3, _) => (266.0, 300.0),
        _ => (160.0, (1_080.0 / columns as f64).max(160.0)),
    };
    let length = (longest * 24.0).clamp(least, most);
    let side = |&(width, height): &(f64, f64)| {
        let squares = width.max(height);
        // A thin board may run longer, since it takes little room the other way.
        let length = if squares > 3.0 * width.min(height) { length * 1.25 } else { length };
        let fitting = (length / squares).clamp(1.0, 64.0) as u32;
        let ([useful, best], room) = (cell.wanted, ((2.2 * length).min(1_000.0) / squares) as u32);
        let wanted = if room >= useful { best.min(room) } else { 1 };
        look.cell.unwrap_or(fitting.max(wanted).max(if look.labels == Labels::On { cell.labelled } else { 1 }))
    };
    (columns, extents.iter().map(side).collect())
}

/// How many times text is enlarged beside a board of this many pixels.
fn unit(width: f64, height: f64) -> f64 {
    (width.min(height) / 900.0).floor().max(1.0)
}

/// The width and height in pixels of a page of boards of these extents in squares, or a little more.
pub(crate) fn estimated_size(look: &Look, extents: &[(f64, f64)], cell: Cell) -> (f64, f64) {
    let (columns, sides) = measure(look, extents, cell);
    let sizes =
        extents.iter().zip(&sides).map(|(extent, &side)| (extent.0 * f64::from(side), extent.1 * f64::from(side)));
    let (width, height) = sizes.fold((0.0, 0.0), |most: (f64, f64), size| (most.0.max(size.0), most.1.max(size.1)));
    let rows = look.table_axes.as_ref().map_or(extents.len().div_ceil(columns), |axes| axes.along.len()) as f64;
    let (columns, unit, scale) = (columns as f64, unit(width, height), f64::from(look.scale));
    if look.bare {
        let gap = f64::from(bare_gap(&sides));
        return ((columns * (width + gap) - gap) * scale, (rows * (height + gap) - gap) * scale);
    }
    // A line of a title holds about as many letters as it is pixels high.
    let title_height = look.title.as_ref().map_or(0.0, |title| title.chars().count() as f64);
    let page_width = columns * (width + 60.0 * unit).max(220.0 * unit) + 60.0 * unit;
    (page_width.max(470.0 * unit) * scale, (rows * (height + 80.0 * unit) + (190.0 + title_height) * unit) * scale)
}

fn bare_gap(sides: &[u32]) -> f32 {
    sides.iter().min().map_or(0.0, |&side| side.max(4) as f32)
}

/// Whether every board's squares are large enough to hold a knight.
pub(crate) fn has_room_for_knights(look: &Look, panels: &[Panel], cell: Cell) -> bool {
    let extents: Vec<(f64, f64)> = panels.iter().map(Panel::extent).collect();
    let is_roomy = |(side, (width, height)): (u32, &(f64, f64))| {
        f64::from(side) >= f64::from(ROOMY) * unit(width * f64::from(side), height * f64::from(side))
    };
    measure(look, &extents, cell).1.into_iter().zip(&extents).all(is_roomy)
}

/// The page without the squares themselves, and a view of each board to draw them in.
pub(crate) fn boards<'a>(
    look: &Look,
    heading: &Heading,
    panels: &[Panel],
    cell: Cell,
    mut legend: Legend,
) -> (Scene<'a>, Vec<View>) {
    let extents: Vec<(f64, f64)> = panels.iter().map(Panel::extent).collect();
    let (columns, sides) = measure(look, &extents, cell);
    let pixels =
        |number: usize| (extents[number].0 * f64::from(sides[number]), extents[number].1 * f64::from(sides[number]));
    let unit = (0..panels.len()).map(pixels).map(|(width, height)| unit(width, height)).fold(1.0, f64::max) as f32;
    let any_wraps = panels.iter().any(|panel| panel.board.wraps_x());
    // Room for the edge's marks, or for a start marker larger than its square.
    let clearance = if any_wraps { 12.0 } else { 4.0 };
    let padding = |panel: &Panel| {
        let names = if panel.axes.is_some() { 18.0 } else { 0.0 };
        let (left, top) = ((panel.widest_coordinate(1) + clearance + 3.0).ceil(), clearance - 2.0 + names);
        let padding = (Point::new(left, top), Point::new(left + clearance, top + clearance + 14.0 + names));
        if look.bare { (Point::ZERO, Point::ZERO) } else { (padding.0 * unit, padding.1 * unit) }
    };
    let slot = |(number, panel): (usize, &Panel)| {
        let ((width, height), (before, around)) = (pixels(number), padding(panel));
        let size = Point::new(width as f32, height as f32) + around;
        Slot { caption: panel.caption.clone(), notes: panel.notes.clone(), size, inset: before.x, leap: panel.leap }
    };
    let slots: Vec<Slot> = panels.iter().enumerate().map(slot).collect();
    let (body, places) = slots::arrange(look, &slots, columns, unit, bare_gap(&sides));
    if any_wraps {
        legend.add(Symbol::Line(look.theme.wrap, Some(WRAP_DASHES)), "edges that wrap round");
    }
    let (mut scene, corner) = page(look, heading, body, &legend);

    let mut views = Vec::with_capacity(places.len());
    for place in places.into_iter().map(|place| place.moved(corner)) {
        let panel = &panels[place.slot];
        let view =
            View::new(look, place, place.corner + padding(panel).0, panel.board, panel.margin, sides[place.slot], unit);
        if !look.bare {
            scene.marks.extend(coordinates(look, panel, &view, clearance + 2.0));
            scene.marks.extend(edges(look, &view));
        }
        views.push(view);
    }
    (scene, views)
}

fn coordinates(look: &Look, panel: &Panel, view: &View, clearance: f32) -> Vec<Mark<'static>> {
    let (unit, stage, mut marks) = (view.unit, view.stage, Vec::new());
    let font = Font::regular(COORDINATE * unit);
    let (first, last) = view.corners();
    for (axis, places, room) in
        [(0, first.x..=last.x, panel.widest_coordinate(0) * 1.3 + 5.0), (1, first.y..=last.y, 15.0)]
    {
        let crowding = f64::from(room * unit / view.cell);
        let every = if crowding <= 1.0 { 1 } else { round_step(crowding * 1.5, 1.0) as i64 };
        let mut chosen: Vec<i64> = places.clone().filter(|&place| panel.coordinate(axis, place) % every == 0).collect();
        chosen.dedup_by(|later, kept| *later - *kept < every);
        chosen.extend(chosen.is_empty().then_some(*places.start()));
        for place in chosen {
            let centre = view.centre(Square::new(place, place));
            let (anchor, align) = match axis {
                0 => (Point::new(centre.x, stage.bottom + (clearance + 5.0) * unit), Align::Centre),
                _ => (Point::new(stage.left - clearance * unit, centre.y), Align::Right),
            };
            marks.push(font.text(number(panel.coordinate(axis, place)), anchor, align, look.theme.muted).into());
        }
    }
    if let Some(([across, along], _)) = &panel.axes {
        let (font, ink) = (Font::bold(12.0 * unit), look.theme.ink);
        let below = Point::new(stage.centre().x, stage.bottom + (clearance + 23.0) * unit);
        marks.push(font.text(*across, below, Align::Centre, ink).into());
        marks
            .push(font.text(*along, Point::new(view.place.corner.x, stage.top - 13.0 * unit), Align::Left, ink).into());
    }
    marks
}

/// A thin line where the board ends. Where it wraps, dashes, with the arrows that say which sides are glued.
fn edges(look: &Look, view: &View) -> Vec<Mark<'static>> {
    let (unit, theme, mut marks) = (view.unit, &look.theme, Vec::new());
    let outside = view.stage.grown(unit);
    if view.stage == view.area {
        marks.push(Mark::frame(outside, unit, theme.rule.mixed(theme.muted, 0.35)));
    }
    let Rect { left, top, right, bottom } = view.area.grown(6.0 * unit);
    let upright =
        [left, right].map(|x| (view.board.wraps_x(), Point::new(x, view.area.bottom), Point::new(x, view.area.top), 1));
    let level =
        [top, bottom].map(|y| (view.board.wraps_y(), Point::new(view.area.left, y), Point::new(view.area.right, y), 2));
    for (_, from, to, arrows) in upright.into_iter().chain(level).filter(|side| side.0) {
        // A long edge is drawn in equal pieces, each a whole number of dashes, which are rasterised once.
        let (length, heading, piece) = ((to - from).length(), (to - from).unit(), 900.0 * unit);
        for start in (0..(length / piece).ceil() as u32).map(|number| number as f32 * piece) {
            let [from, to] = [start, length.min(start + piece)].map(|along| from + heading * along);
            marks.push(Mark::line(from, to, 2.0 * unit, theme.wrap).dashed(Some(WRAP_DASHES.map(|dash| dash * unit))));
        }
        for arrow in 0..arrows {
            let ahead = (arrow as f32 + 1.0 - arrows as f32 / 2.0) * 10.0 * unit;
            marks.push(arrowhead(from.towards(to, 0.5) + heading * ahead, to - from, 12.0 * unit, theme.wrap));
        }
    }
    marks
}
