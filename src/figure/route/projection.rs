//! Where a route's squares lie on the page.

use crate::chess::{Move, Square};
use crate::figure::layout::View;
use crate::scene::Point;

#[derive(Clone)]
pub(crate) struct Projection<'a> {
    pub view: View<'a>,
    /// The route's square 0,0 is this square of the view.
    pub zero: Square,
    /// The distance in pixels between squares that the route can visit. A knight with a common factor skips the rest.
    pub pitch: f32,
}

impl Projection<'_> {
    pub fn centre(&self, square: Square) -> Point {
        self.view.centre(Square::new(square.x + self.zero.x, square.y + self.zero.y))
    }

    /// Returns the first `share` of a leap, in the pieces that joined edges cut it into.
    pub fn pieces(&self, from: Square, step: Move, share: f32) -> Vec<[Point; 2]> {
        let [start, end] = self.view.flight(Square::new(from.x + self.zero.x, from.y + self.zero.y), step);
        self.view.pieces([start, start.towards(end, share)])
    }
}
