//! How large an output will be, and what it will cost to write, before any of its numbers is known.

use crate::chess::Case;
use crate::encode::Format;
use crate::error::Result;
use crate::figure::{self, CellNeeds, Labels, ResolvedLook, look};
use crate::limits;
use crate::limits::cost::Cost;
use crate::scene::{Output, PictureSize};

/// Making a mark, or formatting a number, counts as this many operations.
const OPERATIONS_PER_ITEM: f64 = 100.0;

pub(super) enum Estimate {
    Picture(PictureSize),
    Data(DataSize),
}

impl Estimate {
    /// Returns the cost of making and encoding the output, or refuses a picture that the format cannot hold.
    pub fn cost(&self, format: Format, is_animated: bool) -> Result<Cost> {
        let size = match self {
            Self::Picture(size) => size,
            Self::Data(size) => return Ok(Cost::new(size.values * OPERATIONS_PER_ITEM, 0.0, 0.0)),
        };
        limits::PANELS.check(size.panels as f64, || "the figure".to_owned())?;
        format.check_pixels(size.width, size.height).map_err(|error| look::CELL.blame(error))?;
        limits::FRAMES.check(size.frames, || "the animation".to_owned())?;
        let encoding = format.encoding_cost(size, is_animated);
        let operations = size.drawn_frames() * (size.squares + size.marks * OPERATIONS_PER_ITEM) + encoding.operations;
        Ok(Cost::new(operations, 0.0, size.builder_bytes() + encoding.scratch))
    }
}

/// The size of a table, report or graph.
#[derive(Debug, Clone, Copy)]
pub(crate) struct DataSize {
    /// The number of its squares, steps, entries or arcs.
    pub values: f64,
    pub bytes_each: f64,
}

impl DataSize {
    /// These are the bytes of a typical value of each kind in text, with its punctuation.
    pub const WHOLE_NUMBER: f64 = 5.0;
    pub const SQUARE: f64 = 10.0;
    pub const FLOAT: f64 = 20.0;
    pub const ARC: f64 = 60.0;

    /// Returns the size of data in which `values` counts the values of each case.
    pub fn of(cases: &[Case], values: impl Fn(&Case) -> f64, bytes_each: f64) -> Self {
        Self { values: cases.iter().map(values).sum(), bytes_each }
    }

    /// Returns the size of a report with a few facts about each case.
    pub fn of_facts(cases: &[Case]) -> Self {
        Self::of(cases, |_| 20.0, Self::FLOAT)
    }

    pub(super) fn file_bytes(self, output: Output) -> f64 {
        /// Each row of CSV says which case and square it is about.
        const ROW_LABEL_BYTES: f64 = 40.0;
        self.values * (self.bytes_each + if output == Output::Sheet { ROW_LABEL_BYTES } else { 0.0 })
    }
}

/// The size of a page of boards.
pub(crate) struct BoardsSize {
    /// The page's size, with no marks counted yet.
    pub page: PictureSize,
    /// The number of squares that have room for a label or a node. It is all of them or none.
    pub large_squares: f64,
}

impl BoardsSize {
    /// `extents` are the width and height of each panel, in squares.
    pub fn new(look: &ResolvedLook, extents: &[(f64, f64)], cell: CellNeeds) -> Self {
        const MIN_LARGE_SIDE: f64 = 14.0;
        let squares = extents.iter().map(|(width, height)| width * height).sum();
        let min_sizes: Vec<_> = extents.iter().map(|&extent| figure::min_board_size(look, extent, cell)).collect();
        let page = PictureSize { squares, ..PictureSize::new(figure::estimated_size(look, &min_sizes), extents.len()) };
        let square_side = (page.pixels() / squares).sqrt() / f64::from(look.scale);
        let is_large = square_side >= MIN_LARGE_SIDE || look.labels == Labels::On;
        Self { page, large_squares: if is_large { squares } else { 0.0 } }
    }

    /// `margin` gives the files and ranks that are drawn round each case's board.
    pub fn of_cases(
        look: &ResolvedLook,
        cases: &[Case],
        margin: impl Fn(&Case) -> (u32, u32),
        cell: CellNeeds,
    ) -> Self {
        let extents: Vec<(f64, f64)> = cases.iter().map(|case| figure::extent(case.board(), margin(case))).collect();
        Self::new(look, &extents, cell)
    }

    /// Returns the page with this many marks on each square that has room for them.
    pub fn with_marks_per_square(&self, marks: f64) -> PictureSize {
        PictureSize { marks: self.large_squares * marks, ..self.page }
    }

    /// Returns the page with a label on each square that shows one.
    pub fn labelled(&self, look: &ResolvedLook) -> PictureSize {
        self.with_marks_per_square(if look.bare { 0.0 } else { 1.0 })
    }
}
