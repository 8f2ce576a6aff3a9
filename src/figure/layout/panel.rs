//! A panel, and what it needs of the page. Nothing here has a place yet.

use super::key::Key;
use crate::chess::{Board, Case, Naming, Surface, Topology};
use crate::figure::style::{Axes, ResolvedLook, Size, Style, sizes};
use crate::scene::Point;

#[derive(Clone)]
pub(crate) struct Panel {
    pub caption: String,
    /// A few words under the caption, with the panel's count or result.
    pub remark: String,
    pub tone: Tone,
    pub counter: Option<Counter>,
    pub body: Body,
    /// This key stands under the panel, and explains what the panel does not share with the others.
    pub key: Key,
    /// The knight's leap, which decides the panel's place in a table.
    pub leap: Option<(u32, u32)>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Tone {
    Plain,
    /// The panel's remark is the figure's point, and has the accent colour.
    Accent,
    /// The panel is one of those that the title counts, and has a frame.
    Framed,
}

/// A line over a panel that changes as an animation plays: a label that can be renamed, and then numbers.
#[derive(Clone)]
pub(crate) struct Counter {
    pub label: &'static str,
    /// The longest text that will follow the label.
    pub widest: String,
}

/// The part of a panel that the builder draws.
#[derive(Clone)]
#[expect(clippy::large_enum_variant, reason = "nearly every panel is a board")]
pub(crate) enum Body {
    Board(BoardBody),
    /// A square drawing, such as a dial.
    Square {
        min_side: Size,
        max_side: Size,
    },
    /// A plot takes a whole row of the page.
    Plot {
        height_per_width: f32,
        min_height: Size,
    },
}

#[derive(Clone)]
pub(crate) struct BoardBody {
    pub surface: Surface,
    /// The figure colours blocked squares itself, because walks end on them.
    pub has_values_on_blocks: bool,
    /// A small copy of the main board may leave the arrows on joined edges to that board.
    pub marks_joined_edges: bool,
    /// The number of squares drawn beyond each side, along x and along y.
    pub margin: (u32, u32),
    pub naming: Naming,
    /// Name tags are drawn only on squares smaller than this. From this side up, the figure writes the names itself.
    pub tags_below_side: f32,
    /// The names and values of the axes, if they are not files and ranks.
    pub axes: Option<([&'static str; 2], Axes)>,
    pub cell: CellNeeds,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct CellNeeds {
    /// The side in pixels that the figure's labels need. The layout tries for it, and `--labels on` insists on it.
    pub side_for_labels: f32,
    /// The squares' side need not be a whole number of pixels. The board then fills its place, but its squares are
    /// not drawn one by one.
    pub is_scaled: bool,
}

impl CellNeeds {
    /// A label takes at most this share of its square's width.
    pub(super) const LABEL_SHARE: f32 = 0.84;
    /// This suits a figure that is as good with small squares as with large ones.
    pub const PLAIN: Self = Self { side_for_labels: 0.0, is_scaled: false };
    /// This suits a square board that is only the background of a line.
    pub const SCALED: Self = Self { side_for_labels: 0.0, is_scaled: true };

    /// Asks for squares that hold a label as wide as `widest`. A fraction is stacked.
    pub fn holding(look: &ResolvedLook, widest: &str) -> Self {
        const PADDING: Size = Size(5.0);
        const FRACTION_HEIGHT: Size = Size(34.0);
        let style = Style::new(look);
        let font = style.semibold(sizes::MIN_NUMBER);
        let width = widest.split('/').map(|part| font.width(part)).fold(0.0, f32::max);
        let padded_width = (width + style.length(PADDING)).max(width / Self::LABEL_SHARE);
        let height = style.length(if widest.contains('/') { FRACTION_HEIGHT } else { sizes::MIN_LARGE_CELL });
        Self { side_for_labels: padded_width.max(height).ceil(), ..Self::PLAIN }
    }

    pub fn of_size(look: &ResolvedLook, side_for_labels: Size) -> Self {
        Self { side_for_labels: Style::new(look).pixels(side_for_labels), ..Self::PLAIN }
    }
}

/// Returns the width and height in squares of a board and its margin.
pub(crate) fn extent(board: Board, margin: (u32, u32)) -> (f64, f64) {
    let side = |side: u32, margin: u32| f64::from(side) + 2.0 * f64::from(margin);
    (side(board.width(), margin.0), side(board.height(), margin.1))
}

impl BoardBody {
    pub fn of(look: &ResolvedLook, case: &Case, cell: CellNeeds) -> Self {
        Self::new(case.surface().clone(), look.naming(case), cell)
    }

    pub fn new(surface: Surface, naming: Naming, cell: CellNeeds) -> Self {
        Self {
            surface,
            has_values_on_blocks: false,
            marks_joined_edges: true,
            margin: (0, 0),
            naming,
            tags_below_side: f32::INFINITY,
            axes: None,
            cell,
        }
    }

    pub fn board(&self) -> Board {
        self.surface.board()
    }

    /// Returns the room round the board for the marks of its joined or endless edges.
    pub(super) fn edge_room(&self, style: Style<'_>) -> f32 {
        match self.board().topology() {
            Topology::Modular | Topology::Cylinder if self.marks_joined_edges => style.pixels(sizes::EDGE_ROOM),
            Topology::Bounded | Topology::Modular | Topology::Cylinder => 0.0,
            Topology::Plane => style.pixels(sizes::PLANE_ROOM),
        }
    }
}

impl Panel {
    pub fn new(body: Body) -> Self {
        Self {
            caption: String::new(),
            remark: String::new(),
            tone: Tone::Plain,
            counter: None,
            body,
            key: Key::default(),
            leap: None,
        }
    }

    pub fn of_case(case: &Case, board: BoardBody, caption: String) -> Self {
        Self { caption, leap: case.knight().plain(), ..Self::new(Body::Board(board)) }
    }

    pub(super) fn board(&self) -> Option<&BoardBody> {
        match &self.body {
            Body::Board(board) => Some(board),
            _ => None,
        }
    }

    pub(super) fn is_plot(&self) -> bool {
        matches!(self.body, Body::Plot { .. })
    }

    /// Returns the body's width and height in cells, whose side is what the layout chooses.
    /// Only a board of whole pixels has a cell for each square. Any other body is one cell wide.
    pub(super) fn extent(&self) -> Point {
        match &self.body {
            Body::Board(body) if !body.cell.is_scaled => {
                let (width, height) = extent(body.board(), body.margin);
                Point::new(width as f32, height as f32)
            }
            Body::Plot { height_per_width, .. } => Point::new(1.0, *height_per_width),
            _ => Point::new(1.0, 1.0),
        }
    }
}
