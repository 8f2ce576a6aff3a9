//! Where a route's squares lie on the page.

use crate::chess::{Move, Square};
use crate::figure::layout::View;
use crate::scene::Point;

#[derive(Clone)]
pub(crate) struct Projection<'a> {
    pub view: View<'a>,
    /// The view's square that is the route's 0,0.
    pub zero: Square,
    /// The pixels between squares that the route can visit: a knight with a common factor skips the rest.
    pub pitch: f32,
}

impl<'a> Projection<'a> {
    /// For a route on the view's own board.
    pub fn of(view: &View<'a>) -> Self {
        Self { view: view.clone(), zero: Square::new(0, 0), pitch: view.cell }
    }

    pub fn centre(&self, square: Square) -> Point {
        self.view.centre(Square::new(square.x + self.zero.x, square.y + self.zero.y))
    }

    /// The first `share` of a leap, in the pieces that joined edges cut it into.
    pub fn pieces(&self, from: Square, step: Move, share: f32) -> Vec<[Point; 2]> {
        let [start, end] = self.view.flight(Square::new(from.x + self.zero.x, from.y + self.zero.y), step);
        self.view.pieces([start, start.towards(end, share)])
    }
}
