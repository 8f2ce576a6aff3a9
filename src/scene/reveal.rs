//! An animation in which each cell changes once, so that an encoder need only draw its first and last few frames.

use super::{Point, Rect};

/// A promise about all the frames of an animation but the last: a point changes only when its cell is revealed. A
/// revealed cell is opaque, and no mark that changes crosses its edge. The last frame may also add marks anywhere, and
/// take away those that lie in no such cell.
pub(crate) struct Reveal<'a> {
    /// The grids do not overlap.
    pub grids: Vec<RevealedGrid<'a>>,
}

pub(crate) struct RevealedGrid<'a> {
    /// The area is a whole number of cells, on whole pixels.
    pub area: Rect,
    pub side: u32,
    /// Gives the frame that reveals the cell in a column and a row, if any does.
    pub frame_of: Box<dyn Fn(u32, u32) -> Option<u32> + Sync + 'a>,
}

impl<'a> Reveal<'a> {
    /// A shorter animation is as quickly drawn frame by frame.
    pub const MIN_FRAMES: usize = 12;

    pub fn grid_at(&self, point: Point) -> Option<&RevealedGrid<'a>> {
        let holds =
            |area: Rect| (area.left..area.right).contains(&point.x) && (area.top..area.bottom).contains(&point.y);
        self.grids.iter().find(|grid| holds(grid.area))
    }

    /// Visits each cell that is revealed, with its frame and its area.
    pub fn for_each_cell(&self, mut visit: impl FnMut(usize, Rect)) {
        for RevealedGrid { area, side, frame_of } in &self.grids {
            for row in 0..area.height() as u32 / side {
                for column in 0..area.width() as u32 / side {
                    if let Some(frame) = frame_of(column, row) {
                        let cell = Rect::new(column as f32, row as f32, 1.0, 1.0);
                        visit(frame as usize, cell.placed(area.corner(), *side as f32));
                    }
                }
            }
        }
    }

    /// Returns the mean area of the rectangle round the cells that a frame reveals.
    pub fn mean_hull_area(&self, frames: usize) -> f64 {
        let mut hulls: Vec<Option<Rect>> = vec![None; frames];
        self.for_each_cell(|frame, cell| hulls[frame] = Some(hulls[frame].map_or(cell, |hull| hull.union(cell))));
        hulls.iter().flatten().map(|hull| f64::from(hull.width() * hull.height())).sum::<f64>() / frames as f64
    }
}

impl RevealedGrid<'_> {
    /// Returns the frame that reveals a point of the grid's area.
    pub fn frame_at(&self, point: Point) -> Option<usize> {
        let Point { x, y } = point - self.area.corner();
        (self.frame_of)(x as u32 / self.side, y as u32 / self.side).map(|frame| frame as usize)
    }
}

/// Returns a small grid whose cells change colour and lose a disc, in a scattered order, inside a frame that gives
/// way to a large disc at the end.
#[cfg(test)]
pub(crate) fn scattered_reveal(background: super::Colour) -> super::Animation<'static> {
    use std::sync::Arc;

    use super::{Animation, Cells, Colour, Mark, Scene};

    const FRAMES: u32 = 31;
    let (area, side) = (Rect::new(3.0, 2.0, 72.0, 40.0), 8);
    let frame_of = |column: u32, row: u32| (column != row).then_some((column / 2 * 7 + row * 11) % FRAMES);
    let frame = move |number: usize| {
        let is_revealed = move |column, row| frame_of(column, row).is_some_and(|frame| frame as usize <= number);
        let fill_row = Arc::new(move |row: usize, indices: &mut [u8]| {
            indices.iter_mut().zip(0..).for_each(|(index, column)| *index = is_revealed(column, row as u32).into());
        });
        let colours = Arc::from([Colour::opaque([200, 200, 0]), Colour::opaque([0, 90, 200])]);
        let mut marks =
            vec![Mark::Cells(Cells { corner: area.corner(), columns: 9, rows: 5, side, colours, fill_row })];
        for (column, row) in (0..45).map(|cell| (cell % 9, cell / 9)).filter(|&(column, row)| !is_revealed(column, row))
        {
            let centre = area.corner() + Point::new(column as f32 + 0.5, row as f32 + 0.5) * side as f32;
            marks.push(Mark::disc(centre, 2.5, Colour::BLACK));
        }
        marks.push(if number + 1 < FRAMES as usize {
            Mark::frame(area.grown(1.0), 1.0, Colour::BLACK)
        } else {
            Mark::disc(area.corner() + Point::new(12.0, 20.0), 9.0, Colour::WHITE)
        });
        marks
    };
    let (title, description, marks, warnings) = Default::default();
    Animation {
        backdrop: Scene {
            width: 80,
            height: 45,
            zoom: 2,
            density: 96.0,
            background,
            title,
            description,
            marks,
            warnings,
        },
        frames: FRAMES as usize,
        frame: Box::new(frame),
        flat_colours: Vec::new(),
        reveal: Some(Reveal { grids: vec![RevealedGrid { area, side, frame_of: Box::new(frame_of) }] }),
    }
}
