//! The part of the plane that a figure shows, and the spiral drawn in it.

use crate::analysis::spirals::spiral;
use crate::chess::{Board, Naming, Square, SquareChoice, Topology};
use crate::error::Result;
use crate::figure::layout::{BoardBody, CellNeeds, View};
use crate::figure::style::check::arrow_without_length;
use crate::figure::style::{PagePart, ResolvedLook, look, sizes};
use crate::options::Flag;
use crate::scene::{Colour, Mark, Rect};

/// The squares up to `radius` from 0,0. When it is drawn as a [`Board`], 0,0 is its corner, and
/// [`Self::on_board`] converts.
#[derive(Clone, Copy)]
pub(crate) struct Window {
    pub radius: i64,
}

/// Returns the squares of the author's marks, arrows and close-ups, each with the option that names it.
fn marked_squares(look: &ResolvedLook) -> impl Iterator<Item = (&'static Flag, SquareChoice)> {
    let marks = look.marks.iter().map(|mark| (&look::MARK, mark.square));
    let zooms = look.zooms.iter().flat_map(|zoom| zoom.corners.map(|corner| (&look::ZOOM, corner)));
    marks
        .chain(zooms)
        .chain(look.arrows.iter().flat_map(|arrow| [(&look::ARROW, arrow.from), (&look::ARROW, arrow.to)]))
}

/// Returns the outermost ring that holds one of the author's marks, arrows or close-ups.
pub(crate) fn marked_radius(look: &ResolvedLook) -> u64 {
    // The far corner moves with the window, so it asks for no room: in a window of radius 0 it is the centre.
    marked_squares(look).map(|(_, square)| spiral::ring(Window { radius: 0 }.on_plane(square))).max().unwrap_or(0)
}

impl Window {
    pub fn side(self) -> u32 {
        2 * self.radius as u32 + 1
    }

    fn on_plane(self, square: SquareChoice) -> Square {
        match square {
            SquareChoice::Square(square) => square,
            // `check` refuses a name, since the spiral has none.
            SquareChoice::Centre | SquareChoice::Named(_) => Square::new(0, 0),
            SquareChoice::FarCorner => Square::new(self.radius, self.radius),
        }
    }

    /// Refuses the author's marks, arrows and close-ups if they lie outside the window or cannot be drawn.
    pub fn check(self, look: &ResolvedLook) -> Result<()> {
        let radius = self.radius;
        let unnamed = Board::for_drawing(self.side(), Topology::Plane).into();
        for (flag, square) in marked_squares(look) {
            square.on(&unnamed).map_err(|error| flag.blame(error.within(&flag.to_string())))?;
        }
        if let Some((flag, square)) =
            marked_squares(look).find(|(_, square)| spiral::ring(self.on_plane(*square)) > radius as u64)
        {
            return Err(flag.refusal(
                format!("`{flag}` names the square {square}, which is outside the window"),
                format!("count from the spiral's centre, and keep x and y between -{radius} and {radius}"),
            ));
        }
        for zoom in &look.zooms {
            zoom.check_size(zoom.corners.map(|corner| self.on_plane(corner)))?;
        }
        match look.arrows.iter().find(|arrow| self.on_plane(arrow.from) == self.on_plane(arrow.to)) {
            Some(arrow) => Err(arrow_without_length(arrow)),
            None => Ok(()),
        }
    }

    /// Returns the window as a panel's board. Showing that the plane goes on takes some room on all sides.
    pub(super) fn body(self, cell: CellNeeds, shows_plane_beyond: bool) -> BoardBody {
        let board =
            Board::for_drawing(self.side(), if shows_plane_beyond { Topology::Plane } else { Topology::Bounded });
        let naming = Naming::of_spiral(self.on_board(Square::new(0, 0)));
        BoardBody::new(board.into(), naming, cell)
    }

    pub(super) fn on_board(self, square: Square) -> Square {
        Square::new(square.x + self.radius, square.y + self.radius)
    }

    /// Returns the window's squares in the spiral's order.
    pub(super) fn squares(self) -> impl Iterator<Item = Square> {
        (0..(self.side() as usize).pow(2)).map(spiral::square)
    }

    /// Returns the squares that a view shows, in the spiral's order.
    pub(super) fn shown_squares(self, view: &View<'_>) -> impl Iterator<Item = Square> {
        let off_board = |square: Square| Square::new(square.x - self.radius, square.y - self.radius);
        let mut squares: Vec<Square> = view.shown_squares().map(off_board).collect();
        squares.sort_by_key(|&square| spiral::number(square));
        squares.into_iter()
    }

    /// Draws the wall between the spiral's turns, which leads the eye along the numbers.
    pub(super) fn wall(self, view: &View<'_>, colour: Colour) -> Mark<'static> {
        let style = view.style;
        let width = if view.line_width > 0.0 { view.line_width } else { style.pixels(sizes::HAIRLINE) };
        // This gives the corner of a square towards greater x and y.
        let corner = |(x, y): (i64, i64)| {
            let centre = |x: i64, y: i64| view.centre(self.on_board(Square::new(x, y)));
            let point = centre(x, y).towards(centre(x + 1, y + 1), 0.5);
            // The wall's width is centred on `middle`, on whole pixels and inside the area.
            let near_edge =
                |middle: f32, low: f32, high: f32| (middle.round() - (width / 2.0).floor()).min(high - width).max(low);
            let area = view.area;
            Rect::new(
                near_edge(point.x, area.left, area.right),
                near_edge(point.y, area.top, area.bottom),
                width,
                width,
            )
        };
        let ring_count = if style.look.shows(PagePart::Grid) { self.radius } else { 0 };
        // A ring's lower and left corners belong to the squares just beyond it, at `-ring - 1`. Each turn ends one
        // square further right than it began, which leaves the way open into the next ring.
        let turn = |ring: i64| [(ring, ring), (-ring - 1, ring), (-ring - 1, -ring - 1), (ring + 1, -ring - 1)];
        let corners: Vec<Rect> = (0..ring_count).flat_map(turn).map(corner).collect();
        Mark::Group(None, corners.windows(2).map(|ends| Mark::SolidRect(ends[0].union(ends[1]), colour)).collect())
    }
}
