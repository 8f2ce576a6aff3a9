//! What a builder hands the layout. Nothing here has a place or a size in pixels yet.

use super::symbol::Symbol;
use crate::chess::{Board, Case, Naming, Surface};
use crate::figure::style::Style;
use crate::figure::style::resolved_look::{Axes, ResolvedLook};
use crate::figure::style::sizes::{self, Size};
use crate::scene::Colour;
use crate::text::prose::grouped;

pub(crate) struct Content {
    pub finding: Headings,
    pub panels: Vec<Panel>,
    pub key: Key,
}

/// Our own words. The author's replace them.
#[derive(Default)]
pub(crate) struct Headings {
    pub title: String,
    pub subtitle: String,
    pub notes: Vec<Note>,
    /// More sentences for the stored description, about what the eye would take from the picture.
    pub details: String,
}

pub(crate) struct Note {
    /// The mark that ties it to its squares.
    pub symbol: Option<Symbol>,
    pub text: String,
}

impl Note {
    pub fn plain(text: impl Into<String>) -> Self {
        Self { symbol: None, text: text.into() }
    }
}

pub(crate) struct Panel {
    pub caption: String,
    /// A few words under the caption, with its count or result.
    pub remark: String,
    pub tone: Tone,
    pub counter: Option<Counter>,
    pub body: Body,
    /// Its own scale, if the panels share none.
    pub scale: Option<ScaleKey>,
    /// Its place in a table.
    pub leap: Option<(u32, u32)>,
}

/// How a panel stands to the finding.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Tone {
    Plain,
    /// Its remark is the point being made.
    Accent,
    /// It is one of those that qualify, and gets a frame.
    Framed,
}

/// A line over a panel that changes as an animation plays: a label that can be renamed, and then numbers.
pub(crate) struct Counter {
    pub label: &'static str,
    /// The longest that will follow the label.
    pub widest: String,
}

pub(crate) enum Body {
    Board(BoardBody),
    /// A dial or the like, with the least and the most side that it has use for.
    Square {
        least: Size,
        most: Size,
    },
    /// It takes the whole width, and plots stand one above another.
    Plot {
        height_per_width: f32,
        least_height: Size,
    },
}

#[derive(Clone, PartialEq)]
pub(crate) struct BoardBody {
    pub surface: Surface,
    /// Whether the figure colours blocked squares itself, as places where a walk ends.
    pub has_values_on_blocks: bool,
    /// Squares drawn beyond each side, along x and along y.
    pub margin: (u32, u32),
    pub naming: Naming,
    /// Whether the figure writes the squares' own names itself, so that they need no tags.
    pub shows_names_itself: bool,
    /// The names and values of the axes, if they are not files and ranks.
    pub axes: Option<([&'static str; 2], Axes)>,
    pub cell: Cell,
}

/// What a figure needs of its squares.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Cell {
    /// The pixels that its labels need. The layout tries for them, and `--labels on` insists.
    pub labelled: f32,
    /// Whether they may be any fraction of a pixel, so that the board fills its place. Such a board is no grid of cells.
    pub is_scaled: bool,
}

impl Cell {
    /// The most of a square's width that its label may take.
    pub(super) const LABEL_SHARE: f32 = 0.84;
    /// For a figure that is as good with small squares.
    pub const PLAIN: Self = Self { labelled: 0.0, is_scaled: false };
    /// For a square board under a line.
    pub const SCALED: Self = Self { labelled: 0.0, is_scaled: true };

    /// Squares that hold a label as wide as `widest`. A fraction is stacked.
    pub fn holding(look: &ResolvedLook, widest: &str) -> Self {
        const PADDING: Size = Size(5.0);
        const FRACTION_HEIGHT: Size = Size(34.0);
        let style = Style::new(look);
        let font = style.semibold(sizes::MIN_NUMBER);
        let width = widest.split('/').map(|part| font.width(part)).fold(0.0, f32::max);
        let height = style.length(if widest.contains('/') { FRACTION_HEIGHT } else { sizes::ROOMY_CELL });
        // Wide labels need their share of air too.
        Self {
            labelled: (width + style.length(PADDING)).max(width / Self::LABEL_SHARE).max(height).ceil(),
            ..Self::PLAIN
        }
    }

    pub fn of_size(look: &ResolvedLook, labelled: Size) -> Self {
        Self { labelled: Style::new(look).pixels(labelled), ..Self::PLAIN }
    }
}

/// The width and height in squares of a board and its margin.
pub(crate) fn extent(board: Board, margin: (u32, u32)) -> (f64, f64) {
    let side = |side: u32, margin: u32| f64::from(side) + 2.0 * f64::from(margin);
    (side(board.width(), margin.0), side(board.height(), margin.1))
}

impl BoardBody {
    /// The squares that the layout finds a size for. A scaled board counts as one.
    pub(super) fn extent(&self) -> (f64, f64) {
        if self.cell.is_scaled { (1.0, 1.0) } else { extent(self.board(), self.margin) }
    }

    pub fn of(look: &ResolvedLook, case: &Case, cell: Cell) -> Self {
        Self::new(case.surface().clone(), look.naming(case), cell)
    }

    pub fn new(surface: Surface, naming: Naming, cell: Cell) -> Self {
        Self {
            surface,
            has_values_on_blocks: false,
            margin: (0, 0),
            naming,
            shows_names_itself: false,
            axes: None,
            cell,
        }
    }

    pub fn board(&self) -> Board {
        self.surface.board()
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
            scale: None,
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
}

/// It must list only what appears.
#[derive(Default)]
pub(crate) struct Key {
    pub scale: Option<ScaleKey>,
    pub entries: Vec<Entry>,
    /// Whether a lone board is better off with the whole width than with the key beside it.
    pub stays_below: bool,
}

impl Key {
    pub fn add(&mut self, symbol: Symbol, label: impl Into<String>) {
        self.entries.push(Entry::new(symbol, label));
    }
}

/// Numbers stand apart from the words, so that `--rename` has words alone to replace.
pub(crate) struct Entry {
    pub symbol: Symbol,
    /// It stands before the label.
    pub count: Option<String>,
    pub label: String,
    /// A quieter line under the label.
    pub detail: Option<String>,
}

impl Entry {
    pub fn new(symbol: Symbol, label: impl Into<String>) -> Self {
        Self { symbol, count: None, label: label.into(), detail: None }
    }

    pub fn counting(self, count: u64) -> Self {
        Self { count: Some(grouped(count)), ..self }
    }

    pub fn with_detail(self, detail: impl Into<String>) -> Self {
        Self { detail: Some(detail.into()), ..self }
    }
}

#[derive(Clone)]
pub(crate) enum ScaleKey {
    Steps(Steps),
    Ramp(Ramp),
}

/// A few whole numbers, each printed in its colour. Beside a board it is a histogram too.
#[derive(Clone)]
pub(crate) struct Steps {
    pub title: String,
    /// What the counts count.
    pub counted: &'static str,
    pub steps: Vec<Step>,
}

#[derive(Clone)]
pub(crate) struct Step {
    pub value: String,
    pub colour: Colour,
    pub count: u64,
}

/// Colours from low to high, with ticks at shares of the length.
#[derive(Clone)]
pub(crate) struct Ramp {
    pub title: String,
    pub colours: Vec<Colour>,
    pub ticks: Vec<(f32, String)>,
    /// The low one, and the high one.
    pub ends: [End; 2],
}

#[derive(Clone)]
pub(crate) struct End {
    pub value: String,
    /// Where on the board it is found.
    pub place: Option<String>,
}
