//! A changing grid, as its first state and a patch over it for each frame in which some cells change.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::ops::Range;

use crate::scene::{Cells, Colour, Point, RevealedGrid};

/// No patch has this index, so looking it up finds none.
const UNPATCHED: u32 = u32::MAX;

pub(super) struct Patches {
    pub list: Vec<Patch>,
    /// These two lists give each cell, row by row, the index of its colour and the patch that gave it that colour.
    /// Only [`Self::update`] needs them, so [`Self::revealing`] leaves them empty.
    indices: Vec<u8>,
    owners: Vec<u32>,
}

pub(super) struct Patch {
    /// A patch ends once later ones hide all of it, and otherwise with the animation.
    pub frames: Range<usize>,
    /// Each colour is drawn as lines one cell thick through the middles of its cells.
    pub lines: BTreeMap<Colour, Lines>,
    visible_cells: usize,
}

#[derive(Default)]
pub(super) struct Lines {
    pub path: String,
    end: (i64, i64),
}

impl Lines {
    fn add(&mut self, x: Range<usize>, y: usize) {
        let (start, y) = (x.start as i64, y as i64);
        _ = write!(self.path, "m{} {}h{}", start - self.end.0, y - self.end.1, x.len());
        self.end = (x.end as i64, y);
    }
}

impl Patches {
    pub fn over(first_grid: &Cells<'_>) -> Self {
        let indices = first_grid.indices();
        Self { list: Vec::new(), owners: vec![UNPATCHED; indices.len()], indices }
    }

    /// Returns all the patches that turn `first` into `last`, where each cell changes only when `grid` reveals it.
    pub fn revealing(first: &Cells<'_>, last: &Cells<'_>, grid: &RevealedGrid<'_>, frame_count: usize) -> Self {
        let mut patches: BTreeMap<usize, Patch> = BTreeMap::new();
        let [mut old, mut new] = [first, last].map(|cells| vec![0; cells.columns as usize]);
        for y in 0..first.rows as usize {
            (first.fill_row)(y, &mut old);
            (last.fill_row)(y, &mut new);
            let change = |x: usize| {
                let centre = first.corner + Point::new(x as f32 + 0.5, y as f32 + 0.5) * first.side as f32;
                (old[x] != new[x]).then(|| (grid.frame_at(centre).unwrap_or(frame_count - 1), new[x]))
            };
            let changes: Vec<Option<(usize, u8)>> = (0..old.len()).map(change).collect();
            let mut x = 0;
            for run in changes.chunk_by(|left, right| left == right) {
                if let Some((frame, index)) = run[0] {
                    let empty = Patch { frames: frame..frame_count, lines: BTreeMap::new(), visible_cells: 0 };
                    let patch = patches.entry(frame).or_insert(empty);
                    patch.lines.entry(last.colours[usize::from(index)]).or_default().add(x..x + run.len(), y);
                }
                x += run.len();
            }
        }
        Self { list: patches.into_values().collect(), indices: Vec::new(), owners: Vec::new() }
    }

    /// Adds a patch for the cells that have changed. `cells` is the grid at the first of `frames`, which run to the
    /// animation's end.
    pub fn update(&mut self, cells: &Cells<'_>, frames: Range<usize>) {
        let columns = cells.columns as usize;
        let number = self.list.len() as u32;
        let mut patch = Patch { frames, lines: BTreeMap::new(), visible_cells: 0 };
        let mut row = vec![0; columns];
        for (y, (shown, owners)) in self.indices.chunks_mut(columns).zip(self.owners.chunks_mut(columns)).enumerate() {
            (cells.fill_row)(y, &mut row);
            if row == shown {
                continue;
            }
            let mut x = 0;
            while let Some(start) = (x..columns).find(|&x| row[x] != shown[x]) {
                x = (start..columns).find(|&x| row[x] != row[start] || row[x] == shown[x]).unwrap_or(columns);
                patch.lines.entry(cells.colours[usize::from(row[start])]).or_default().add(start..x, y);
                patch.visible_cells += x - start;
                for owner in &mut owners[start..x] {
                    let Some(hidden) = self.list.get_mut(std::mem::replace(owner, number) as usize) else {
                        continue;
                    };
                    hidden.visible_cells -= 1;
                    if hidden.visible_cells == 0 {
                        hidden.frames.end = patch.frames.start;
                    }
                }
            }
            shown.copy_from_slice(&row);
        }
        if patch.visible_cells > 0 {
            self.list.push(patch);
        }
    }
}
