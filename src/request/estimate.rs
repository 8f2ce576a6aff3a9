//! How large an output will be, and what it will cost to write, before any of its numbers is known.

use crate::chess::{Board, Case};
use crate::encode::Format;
use crate::error::Result;
use crate::figure::{self, Cell, Labels, ResolvedLook, look};
use crate::limits;
use crate::limits::cost::Cost;
use crate::scene::{Output, PictureSize};

pub(super) enum Estimate {
    Picture(PictureSize),
    Data(DataSize),
}

impl Estimate {
    /// The cost of making and encoding it, if the format can hold it.
    pub fn cost(&self, format: Format, is_animated: bool) -> Result<Cost> {
        /// The work and bytes of any picture's page, fonts and buffers.
        const PAGE: Cost = Cost { operations: 1e6, kept: 0.0, scratch: 5e6 };
        let size = match self {
            Self::Picture(size) => size,
            Self::Data(size) => return Ok(size.cost(format.output())),
        };
        limits::PANELS.check(size.panels as f64, || "the figure".to_owned())?;
        format.check_pixels(size.width, size.height).map_err(|error| look::CELL.blame(error))?;
        limits::FRAMES.check(size.frames, || "the animation".to_owned())?;
        let encoding = format.encoding_cost(size, is_animated);
        let work = PAGE.operations + size.marks * PictureSize::MARK_WORK + encoding.operations;
        let bytes = PAGE.scratch + size.marks * PictureSize::MARK_BYTES + size.scratch + encoding.scratch;
        Ok(Cost::new(work, 0.0, bytes))
    }
}

/// The size of a table, report or graph.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct DataSize {
    /// Its squares, steps, entries or arcs.
    pub items: f64,
    pub bytes: f64,
    /// What CSV adds, by saying on each row what the row is about.
    pub row_label_bytes: f64,
}

impl DataSize {
    /// A float in full, with the mark that parts it from the next.
    pub const FLOAT_BYTES: f64 = 21.0;

    /// A few facts about each case.
    pub fn of_facts(cases: usize) -> Self {
        Self::of(20.0 * cases as f64, 30.0)
    }

    pub fn of(items: f64, bytes_each: f64) -> Self {
        Self { items, bytes: items * bytes_each, row_label_bytes: 0.0 }
    }

    /// Rows of one case, which CSV labels with the case and with so many bytes more.
    pub fn of_rows(case: &Case, rows: f64, bytes_each: f64, label_bytes: f64) -> Self {
        const QUOTES_AND_COMMA: f64 = 5.0;
        let label_bytes = case.slug().len() as f64 + QUOTES_AND_COMMA + label_bytes;
        Self { row_label_bytes: rows * label_bytes, ..Self::of(rows, bytes_each) }
    }

    /// A whole number up to `largest`, with the mark that parts it from the next.
    pub fn number_bytes(largest: f64) -> f64 {
        libm::log10(largest.max(1.0)).floor() + 2.0
    }

    pub fn square_bytes(board: Board) -> f64 {
        Self::number_bytes(board.width().into()) + Self::number_bytes(board.height().into())
    }

    pub(super) fn file_bytes(self, output: Output) -> f64 {
        self.bytes + if output == Output::Sheet { self.row_label_bytes } else { 0.0 }
    }

    fn cost(self, output: Output) -> Cost {
        let nanoseconds_each = match output {
            Output::Json => 30.0,
            Output::Network => 70.0,
            _ => 400.0,
        };
        Cost::new(self.items * nanoseconds_each, 0.0, 1e5)
    }
}

impl std::iter::Sum for DataSize {
    fn sum<I: Iterator<Item = Self>>(sizes: I) -> Self {
        sizes.fold(Self::default(), |sum, size| Self {
            items: sum.items + size.items,
            bytes: sum.bytes + size.bytes,
            row_label_bytes: sum.row_label_bytes + size.row_label_bytes,
        })
    }
}

/// The size of a page of boards.
pub(crate) struct BoardsSize {
    /// With no marks yet.
    pub page: PictureSize,
    /// The pixels of the page for each square, before scaling.
    pub cell_area: f64,
    /// Whether the squares have room for labels or nodes.
    pub is_roomy: bool,
    is_bare: bool,
}

impl BoardsSize {
    /// `extents` are the width and height of each panel, in squares.
    pub fn new(look: &ResolvedLook, extents: &[(f64, f64)], cell: Cell) -> Self {
        const ROOMY_AREA: f64 = 190.0;
        let cells: f64 = extents.iter().map(|(width, height)| width * height).sum();
        let page = PictureSize {
            cells,
            is_lone_grid: look.bare && extents.len() == 1,
            ..PictureSize::new(figure::estimated_size(look, extents, cell), extents.len())
        };
        let cell_area = page.pixels() / f64::from(look.scale) / f64::from(look.scale) / cells.max(1.0);
        Self { page, cell_area, is_roomy: cell_area > ROOMY_AREA || look.labels == Labels::On, is_bare: look.bare }
    }

    /// `margin` gives the squares that are drawn round each case's board.
    pub fn of_cases(look: &ResolvedLook, cases: &[Case], margin: &dyn Fn(&Case) -> (u32, u32), cell: Cell) -> Self {
        let extents: Vec<(f64, f64)> = cases.iter().map(|case| figure::extent(case.board(), margin(case))).collect();
        Self::new(look, &extents, cell)
    }

    /// With a label in each square, if there is room.
    pub fn labelled(&self) -> PictureSize {
        PictureSize { marks: if self.is_roomy && !self.is_bare { self.page.cells } else { 0.0 }, ..self.page }
    }
}
