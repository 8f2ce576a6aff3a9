//! Where a route's squares lie on the page. They may be smaller than a pixel, which a board's never are.

use crate::chess::{Move, Square};
use crate::figure::layout::View;
use crate::scene::{Point, Rect};

#[derive(Clone)]
pub(crate) struct Surface<'a> {
    pub view: View<'a>,
    /// The side of one of the route's squares, in pixels.
    pub cell: f32,
    /// The centre of the route's square 0,0.
    zero: Point,
    /// The pixels of one step along x, and of one along y, each with its sign.
    steps: Point,
}

impl<'a> Surface<'a> {
    /// For a route on the view's own board.
    pub fn of(view: &View<'a>) -> Self {
        Self::window(view, Square::new(0, 0), 1.0)
    }

    /// For a route on the plane whose 0,0 is at the view's square `zero`, and which has `density` squares along the side
    /// of each of the view's.
    pub fn window(view: &View<'a>, zero: Square, density: f32) -> Self {
        let steps = (view.centre(Square::new(1, 1)) - view.centre(Square::new(0, 0))) * (1.0 / density);
        Self { view: view.clone(), cell: view.cell / density, zero: view.centre(zero), steps }
    }

    pub fn centre(&self, square: Square) -> Point {
        self.zero + Point::new(square.x as f32 * self.steps.x, square.y as f32 * self.steps.y)
    }

    pub fn cell_area(&self, square: Square) -> Rect {
        Rect::around(self.centre(square), self.cell)
    }

    /// The first `share` of a leap, in the pieces that joined edges cut it into.
    pub fn pieces(&self, from: Square, step: Move, share: f32) -> Vec<[Point; 2]> {
        let Move { dx, dy } = self.view.board.shortened(step);
        let start = self.centre(from);
        let end = self.centre(Square::new(from.x + dx, from.y + dy));
        self.view.pieces([start, start.towards(end, share)])
    }
}
