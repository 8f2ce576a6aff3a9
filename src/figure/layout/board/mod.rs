//! One board in its place on the page, with everything that any figure may draw on it or round it.

pub(super) mod annotations;
pub(super) mod axes;
pub(super) mod callouts;
mod cells;
mod flights;
mod labels;
mod markers;
pub(super) mod missing;
pub(super) mod plane;
pub(super) mod tags;

use std::sync::{Arc, OnceLock};

pub(crate) use self::flights::trim;
use self::tags::Tags;
use super::panel::BoardBody;
use super::place::{CounterPlace, Place};
use crate::chess::{Board, Move, Naming, Region, Square, SquareChoice, Surface};
use crate::figure::style::{PagePart, Style, sizes};
use crate::scene::{Mark, Origin, Point, Rect};

#[derive(Clone)]
pub(crate) struct View<'a> {
    pub style: Style<'a>,
    /// The panel's index.
    pub panel: usize,
    pub board: Board,
    pub surface: Surface,
    has_values_on_blocks: bool,
    pub naming: Naming,
    tags: Option<Tags<'a>>,
    /// The rectangle of the board's own squares.
    pub area: Rect,
    /// The rectangle of the board together with its margin of squares.
    pub outer_area: Rect,
    /// The side of a square, in pixels.
    pub cell: f32,
    /// The width of the lines between squares.
    pub line_width: f32,
    margin: (u32, u32),
    /// A close-up shows only these squares.
    region: Option<Region>,
    /// The directions in which x and y grow on the page, each 1 or −1.
    directions: Point,
    min_cell_for_labels: f32,
    counter: Option<CounterPlace>,
    /// These marks are made on first use, and shared by all the frames.
    walls_and_outline: Arc<OnceLock<Vec<Mark<'static>>>>,
}

impl<'a> View<'a> {
    pub(super) fn new(style: Style<'a>, body: &BoardBody, place: &Place) -> Self {
        let look = style.look;
        let BoardBody { margin, has_values_on_blocks, .. } = *body;
        let board = body.board();
        let corner = place.area.corner();
        let cell = if body.cell.is_scaled { place.cell / board.width() as f32 } else { place.cell };
        let size = Point::new((board.width() as f32 * cell).round(), (board.height() as f32 * cell).round());
        let margin_size = Point::new(margin.0 as f32, margin.1 as f32) * cell;
        let upright = Point::new(1.0, if look.origin == Origin::Top { 1.0 } else { -1.0 });
        // A poster enlarges its headings, but not the lines between its squares.
        let unenlarged = Style::new(look);
        let line_width = if !look.shows(PagePart::Grid) || cell < unenlarged.length(sizes::RULED_CELL) {
            0.0
        } else if cell < unenlarged.length(sizes::THICKLY_RULED_CELL) {
            unenlarged.pixels(sizes::HAIRLINE)
        } else {
            unenlarged.pixels(sizes::LINE)
        };
        Self {
            style,
            panel: place.panel,
            board,
            surface: body.surface.clone(),
            has_values_on_blocks,
            naming: body.naming.clone(),
            tags: Tags::new(style, body, cell),
            area: Rect::new(corner.x + margin_size.x, corner.y + margin_size.y, size.x, size.y),
            outer_area: Rect::new(corner.x, corner.y, size.x + 2.0 * margin_size.x, size.y + 2.0 * margin_size.y),
            cell,
            line_width,
            margin,
            region: None,
            directions: if look.flip { upright * -1.0 } else { upright },
            min_cell_for_labels: body.cell.side_for_labels,
            counter: place.counter.clone(),
            walls_and_outline: Arc::default(),
        }
    }

    /// Returns a view in which `region` fills the place. The rest of the board lies beyond it, and must be cut off.
    pub(super) fn of_region(style: Style<'a>, body: &BoardBody, place: &Place, region: Region) -> Self {
        let view = Self { region: Some(region), ..Self::new(style, body, place) };
        let shift = place.area.corner() - view.shown_area().corner();
        Self { area: view.area.placed(shift, 1.0), outer_area: view.outer_area.placed(shift, 1.0), ..view }
    }

    /// Returns the squares that are shown: those of a close-up, or else the whole board with its margin.
    pub fn shown(&self) -> Region {
        let (low, high) = self.corners();
        self.region.unwrap_or(Region { low, high })
    }

    pub fn shown_area(&self) -> Rect {
        self.region.map_or(self.outer_area, |region| self.area_between(region.low, region.high))
    }

    /// Lists the board's own squares that are shown, by `y` and then `x`. Drawing only these keeps a close-up of a
    /// huge board quick.
    pub fn shown_squares(&self) -> impl Iterator<Item = Square> {
        self.shown().squares().filter(|&square| self.surface.contains(square))
    }

    pub fn is_close_up(&self) -> bool {
        self.region.is_some()
    }

    /// Draws the panel's counter with these numbers, unless it has none or it is hidden.
    pub fn counter(&self, numbers: &str) -> Mark<'static> {
        self.counter.as_ref().map_or(Mark::NOTHING, |counter| counter.mark(self.style, numbers))
    }

    /// Returns the squares with the lowest and the highest coordinates, the margin included.
    pub fn corners(&self) -> (Square, Square) {
        let (x, y) = (i64::from(self.margin.0), i64::from(self.margin.1));
        (
            Square::new(-x, -y),
            Square::new(i64::from(self.board.width()) - 1 + x, i64::from(self.board.height()) - 1 + y),
        )
    }

    pub fn centre(&self, square: Square) -> Point {
        let first_centre = |low: f32, high: f32, direction: f32| {
            if direction > 0.0 { low + self.cell / 2.0 } else { high - self.cell / 2.0 }
        };
        let area = self.area;
        let origin = Point::new(
            first_centre(area.left, area.right, self.directions.x),
            first_centre(area.top, area.bottom, self.directions.y),
        );
        origin + self.displacement(Move { dx: square.x, dy: square.y })
    }

    /// Returns the square that the author means, in the coordinates that the figure shows.
    fn authors_square(&self, square: SquareChoice) -> Square {
        self.naming.typed(square, self.board)
    }

    pub fn cell_area(&self, square: Square) -> Rect {
        Rect::around(self.centre(square), self.cell)
    }

    /// Returns the rectangle of the squares between two opposite corners.
    pub fn area_between(&self, first: Square, last: Square) -> Rect {
        self.cell_area(first).union(self.cell_area(last))
    }

    /// Returns the centre of the visible part of a square. A line of odd width covers more of its top and left.
    fn visible_centre(&self, square: Square) -> Point {
        self.centre(square) + Point::new(0.5, 0.5) * (self.line_width % 2.0)
    }

    fn displacement(&self, step: Move) -> Point {
        Point::new(step.dx as f32 * self.directions.x, step.dy as f32 * self.directions.y) * self.cell
    }

    /// Returns the rectangle that marks must be clipped to, if there is no page round the board for them to overhang.
    pub fn clip(&self) -> Option<Rect> {
        self.style.look.bare.then_some(self.outer_area)
    }

    /// Returns whether the squares' own names stand on tags in their corners.
    pub fn has_tags(&self) -> bool {
        self.tags.is_some()
    }

    /// Returns what the layout will draw over the board: the tags with the squares' names, and the sides of each frame of `--zoom`.
    pub fn covered_areas(&self) -> Vec<Rect> {
        let width = self.style.pixels(sizes::LINE);
        let mut areas: Vec<Rect> = tags::marks(self).iter().filter_map(Mark::bounds).collect();
        for zoom in &self.style.look.zooms {
            let [first, second] = zoom.corners.map(|corner| self.authors_square(corner));
            let frame = Mark::frame(self.area_between(first, second).grown(width), 2.0 * width, self.style.theme.ink);
            frame.for_each(&mut |side| areas.extend(side.bounds()));
        }
        areas
    }

    /// Returns whether a square is large enough to hold a knight.
    pub fn has_large_cells(&self) -> bool {
        self.cell >= Style::new(self.style.look).length(sizes::MIN_LARGE_CELL)
    }
}
