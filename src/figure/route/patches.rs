//! A route that is too fine for a line. Each patch of the board takes the colour of the route's first stop in it. The
//! start is stop 0, and stop n follows n leaps.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use super::projection::Projection;
use crate::chess::{Route, Square};
use crate::figure::style::{BLANK, Scale};
use crate::scene::{Cells, Mark, Rect};

const UNVISITED: u32 = u32::MAX;

/// A patch is a square, or a pixel if squares are not whole pixels. Patches are listed row by row from the top.
pub(super) struct Patches<'a> {
    projection: Projection<'a>,
    route: &'a Route,
    time_scale: Scale,
    side: f32,
    columns: usize,
    rows: usize,
    /// A square also covers this many pixels to its left and to its right.
    widening: f32,
    /// This holds each patch's colour, as an index in the scale.
    shades: OnceLock<Arc<Vec<u8>>>,
    /// This holds the first stop in each patch. Only a part of the route needs it.
    arrivals: OnceLock<Arc<Vec<u32>>>,
}

impl<'a> Patches<'a> {
    /// `time_scale` must have a value for each stop.
    pub fn new(projection: Projection<'a>, route: &'a Route, time_scale: Scale) -> Self {
        let Projection { ref view, pitch, .. } = projection;
        let has_whole_squares = pitch == view.cell && pitch.fract() == 0.0;
        let side = if has_whole_squares { pitch } else { 1.0 };
        // Squares of one chequer colour would make a moiré with the pixels, so each is widened by half a square
        // on both sides.
        let spacing = (pitch / view.cell).round() as i64;
        let stays_on_one_colour = || route.hops().all(|(_, step)| (step.dx + step.dy) % (2 * spacing) == 0);
        let widening = if !has_whole_squares && stays_on_one_colour() { pitch / 2.0 } else { 0.0 };
        let [columns, rows] = [view.area.width(), view.area.height()].map(|length| (length / side).round() as usize);
        let (shades, arrivals) = (OnceLock::new(), OnceLock::new());
        Self { projection, route, time_scale, side, columns, rows, widening, shades, arrivals }
    }

    /// Draws the first `leaps` leaps.
    pub fn prefix(&self, leaps: usize) -> Mark<'static> {
        let columns = self.columns;
        let shades = Arc::clone(self.shades.get_or_init(|| self.first_landings(BLANK, self.shade_runs()).into()));
        let each_stop = (0..=self.route.leaps() as u32).map(|stop| (stop, 1));
        let arrivals = (leaps < self.route.leaps())
            .then(|| Arc::clone(self.arrivals.get_or_init(|| self.first_landings(UNVISITED, each_stop).into())));
        let fill_row = Arc::new(move |row: usize, indices: &mut [u8]| {
            indices.iter_mut().zip(&shades[row * columns..]).for_each(|(index, &shade)| *index = shade);
            if let Some(arrivals) = &arrivals {
                for (index, &arrival) in indices.iter_mut().zip(&arrivals[row * columns..]) {
                    *index = if arrival as usize <= leaps { *index } else { BLANK };
                }
            }
        });
        let (corner, colours) = (self.projection.view.area.corner(), Arc::clone(&self.time_scale.colours));
        let (columns, rows, side) = (columns as u32, self.rows as u32, self.side as u32);
        Mark::Cells(Cells { corner, columns, rows, side, colours, fill_row })
    }

    /// Lists the route's shades in order, each with its number of stops. A scale never returns to a shade, so each run's
    /// end is found by halving.
    fn shade_runs(&self) -> impl Iterator<Item = (u8, usize)> {
        let shade_at = |stop: usize| self.time_scale.index(stop as f64);
        let stops = self.route.leaps() + 1;
        let mut first = 0;
        std::iter::from_fn(move || {
            let shade = (first < stops).then(|| shade_at(first))?;
            let (mut last, mut end) = (first, stops);
            while end - last > 1 {
                let middle = last.midpoint(end);
                if shade_at(middle) == shade { last = middle } else { end = middle }
            }
            Some((shade, end - std::mem::replace(&mut first, end)))
        })
    }

    /// Gives each patch the value of the first stop in it. `runs` lists the values, each with its number of
    /// stops.
    fn first_landings<T: Copy + PartialEq>(&self, unvisited: T, runs: impl Iterator<Item = (T, usize)>) -> Vec<T> {
        let Projection { ref view, zero, .. } = self.projection;
        // A square's columns depend only on its file, and its rows on its rank, so both are worked out once. A route
        // with fewer leaps than the board has files or ranks would not repay that, so its lists are cut short.
        let listed = |side: u32| 0..i64::from(side).min(self.route.leaps() as i64);
        let of_files: Vec<_> = listed(view.board.width()).map(|x| self.columns_of(x - zero.x)).collect();
        let of_ranks: Vec<_> = listed(view.board.height()).map(|y| self.rows_of(y - zero.y)).collect();
        let mut values = vec![unvisited; self.columns * self.rows];
        let mut squares = self.route.squares();
        for (value, stops) in runs {
            for Square { x, y } in squares.by_ref().take(stops) {
                let columns = of_files.get((x + zero.x) as usize).cloned().unwrap_or_else(|| self.columns_of(x));
                let rows = of_ranks.get((y + zero.y) as usize).cloned().unwrap_or_else(|| self.rows_of(y));
                let mut land = |row: usize, column: usize| {
                    let patch = &mut values[row * self.columns + column];
                    *patch = if *patch == unvisited { value } else { *patch };
                };
                // Most squares have one patch, for which the loops would take longer than the work.
                if (rows.end, columns.end) == (rows.start + 1, columns.start + 1) {
                    land(rows.start, columns.start);
                } else {
                    rows.for_each(|row| columns.clone().for_each(|column| land(row, column)));
                }
            }
        }
        values
    }

    fn columns_of(&self, x: i64) -> Range<usize> {
        let area = self.area_of(Square::new(x, 0));
        self.span(area.left - self.widening, area.right + self.widening, self.columns)
    }

    fn rows_of(&self, y: i64) -> Range<usize> {
        let area = self.area_of(Square::new(0, y));
        self.span(area.top, area.bottom, self.rows)
    }

    fn area_of(&self, square: Square) -> Rect {
        let Projection { ref view, pitch, .. } = self.projection;
        Rect::around(self.projection.centre(square), pitch).placed(view.area.corner() * -1.0, 1.0)
    }

    /// Returns the patches between two pixels: at least one, and all among the first `count`.
    fn span(&self, low: f32, high: f32, count: usize) -> Range<usize> {
        // A span that is narrower than a patch takes the patch under its centre. A wider one's ends are rounded.
        let first = (((low + (high - low).min(self.side) / 2.0) / self.side) as usize).min(count - 1);
        first..((high / self.side).round() as usize).clamp(first + 1, count)
    }
}
