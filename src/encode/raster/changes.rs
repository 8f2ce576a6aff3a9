//! Where one frame can differ from the one before, found from their marks without painting them.
//!
//! Each mark is compared with the one at the same index in the other frame. A pixel that only equal
//! pairs touch is the same in both frames, so it is enough to repaint what the other marks touch.

use super::window::PixelWindow;
use crate::scene::{Cells, Mark, Rect};

/// Painting many small windows costs more than painting their hull.
const MAX_WINDOWS: usize = 12;

/// Returns windows that hold every pixel that may differ between the two frames. They do not overlap.
pub(crate) fn between(before: &[Mark<'_>], after: &[Mark<'_>], zoom: u32, canvas: &PixelWindow) -> Vec<PixelWindow> {
    let mut areas = Vec::new();
    compare(before, after, &mut areas);
    let mut windows: Vec<PixelWindow> = Vec::new();
    for area in areas {
        let Some(mut window) = PixelWindow::over(area, zoom as f32).grown(1).within(canvas) else { continue };
        // The new window merges with those that it overlaps, or with all of them if there are too many.
        let is_full = windows.len() == MAX_WINDOWS;
        while let Some(index) = windows.iter().position(|other| is_full || other.within(&window).is_some()) {
            window = window.union(&windows.swap_remove(index));
        }
        windows.push(window);
    }
    windows
}

/// Adds to `areas` the bounds of whatever differs.
fn compare(before: &[Mark<'_>], after: &[Mark<'_>], areas: &mut Vec<Rect>) {
    for index in 0..before.len().max(after.len()) {
        match (before.get(index), after.get(index)) {
            (Some(Mark::SolidRect(a, a_fill)), Some(Mark::SolidRect(b, b_fill))) if (a, a_fill) == (b, b_fill) => {}
            (Some(Mark::Shape(a)), Some(Mark::Shape(b))) if a == b => {}
            (Some(Mark::Text(a)), Some(Mark::Text(b))) if a == b => {}
            (Some(Mark::Group(a, before)), Some(Mark::Group(b, after))) if a == b => compare(before, after, areas),
            (Some(Mark::Moving(_, before)), Some(Mark::Moving(_, after))) => compare(before, after, areas),
            (Some(Mark::Cells(a)), Some(Mark::Cells(b)))
                if (a.bounds(), a.side) == (b.bounds(), b.side) && a.colours == b.colours =>
            {
                areas.extend(changed_cells(a, b))
            }
            (before, after) => areas.extend(before.into_iter().chain(after).filter_map(Mark::bounds)),
        }
    }
}

/// Returns the smallest rectangle that holds every cell that differs.
fn changed_cells(before: &Cells<'_>, after: &Cells<'_>) -> Option<Rect> {
    let mut old = vec![0; before.columns as usize];
    let mut new = vec![0; after.columns as usize];
    let changed_in = |row: usize| {
        (before.fill_row)(row, &mut old);
        (after.fill_row)(row, &mut new);
        if old == new {
            return None;
        }
        let differs = |(old, new): (&u8, &u8)| old != new;
        let first = old.iter().zip(&new).position(differs)?;
        let last = old.iter().zip(&new).rposition(differs)?;
        Some(Rect::new(first as f32, row as f32, (last + 1 - first) as f32, 1.0))
    };
    let hull = (0..before.rows as usize).filter_map(changed_in).reduce(Rect::union)?;
    Some(hull.placed(after.corner, after.side as f32))
}
