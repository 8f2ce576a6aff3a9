//! A request's cases, with the options that choose them: a recipe holds those, and a table's axes follow them.

mod expand;
mod restate;

use std::collections::HashSet;
use std::ops::Deref;
use std::sync::Arc;

use super::blocks::Walls;
use super::seeds::Position;
use super::selection::{BoardChoice, KnightChoice};
use crate::chess::{Case, Knight, Shape, Square, Start, Surface, Topology};
use crate::error::Result;
use crate::options::{Binding, FileName, Flag, Form, Group, words};

const fn case_flag(key: &'static str, form: Form, help: &'static str) -> Flag {
    Flag::new(key, form, help).in_group(Group::Cases)
}

const ANY_KNIGHTS: Flag =
    case_flag("knights", Form::Pair("KNIGHT"), "A leap (3,1) or a name (camel)").positional().common();
pub(crate) static KNIGHTS: Flag =
    ANY_KNIGHTS.in_detail("Also a compound (2,1+3,1) or ranges (1..4,1..4); add @25 for a board of its own");
static LONE_KNIGHTS: Flag =
    ANY_KNIGHTS.in_detail("Also a compound (2,1+3,1) or ranges (1..4,1..4)").in_group(Group::Subject);
pub(crate) static BOARD: Flag = case_flag("board", Form::Text("SIZE"), "8, 12x5, or ranges like 2..9x2..9")
    .in_detail("To suit each knight: auto (side 2(a+b), at least 8), prime (the least prime from there) or fit (just holds its leaps)")
    .common();
static TOPOLOGY: Flag = case_flag("topology", Form::Word("KIND", words::<Topology>), "")
    .in_detail("Modular wraps both axes, and cylinder only x; plane is a window on an endless board")
    .common();
static BLOCK: Flag =
    case_flag("block", Form::Pair("SQUARES"), "Take a square (d4) or a rectangle (c3:f6) off the board")
        .allowing_dash()
        .naming_squares();
pub(crate) static SHAPE: Flag =
    case_flag("shape", Form::Path("FILE"), "The board as text (. a square, # none) or as a PNG's dark pixels")
        .in_detail("A letter or digit is a square with that name");
const ANY_START: Flag = case_flag("from", Form::Pair("SQUARE"), "The start: d4, 3,3, center or corner")
    .allowing_dash()
    .naming_squares()
    .common();
pub(crate) static FROM: Flag = ANY_START.in_detail("On the plane the default is center").by_default("a1");
static FROM_CENTRE: Flag = ANY_START.by_default("center");

/// Where a knight starts when no start is given.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum UsualStart {
    /// On the first square in state order, or in the centre of the plane.
    First,
    /// In the centre, unless that is blocked.
    Centre,
}

impl UsualStart {
    fn on(self, surface: &Surface) -> Square {
        let centre = Start::Centre.on(surface.board());
        let prefers_centre = self == Self::Centre || surface.board().is_window();
        if prefers_centre && surface.contains(centre) { centre } else { surface.first_square() }
    }
}

#[derive(Debug, Clone)]
pub(crate) struct Cases {
    pub knights: Vec<KnightChoice>,
    pub boards: Vec<BoardChoice>,
    pub topologies: Vec<Topology>,
    walls: Walls,
    pub shape_file: Option<FileName>,
    /// What that file holds, once the application has read it. It stands for the boards.
    pub shape: Option<Arc<Shape>>,
    /// Empty if none was given.
    pub starts: Vec<Start>,
    pub usual_start: UsualStart,
    /// Once the cases are listed, `starts` may state the usual one, so this tells whether any was given.
    pub is_start_given: bool,
    /// Empty until the options above are expanded.
    list: Arc<[Case]>,
    positions: Arc<[Position]>,
    /// Whether the options choose exactly the list. A program may list cases that no options choose.
    is_chosen_exactly: bool,
    /// False for a game on the spiral, whose cases are only knights: each has a board of one square, which nothing reads.
    pub has_boards: bool,
}

impl Default for Cases {
    fn default() -> Self {
        Self {
            knights: Knight::new(2, 1).into_iter().map(KnightChoice::of).collect(),
            boards: vec![BoardChoice::of_size(8, 8)],
            topologies: vec![Topology::Bounded],
            walls: Walls::default(),
            shape_file: None,
            shape: None,
            starts: Vec::new(),
            usual_start: UsualStart::First,
            is_start_given: false,
            list: Arc::new([]),
            positions: Arc::new([]),
            is_chosen_exactly: true,
            has_boards: true,
        }
    }
}

impl Deref for Cases {
    type Target = [Case];

    fn deref(&self) -> &[Case] {
        &self.list
    }
}

pub(super) fn size(case: &Case) -> (u32, u32) {
    (case.board().width(), case.board().height())
}

/// In the order in which each first comes.
fn distinct<T: Clone + Eq + std::hash::Hash>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut seen = HashSet::new();
    items.into_iter().filter(|item| seen.insert(item.clone())).collect()
}

impl Cases {
    pub fn options(&mut self) -> Vec<Binding<'_>> {
        if !self.has_boards {
            return vec![LONE_KNIGHTS.bind(&mut self.knights)];
        }
        let from = if self.usual_start == UsualStart::Centre { &FROM_CENTRE } else { &FROM };
        let Self { knights, boards, topologies, walls, shape_file, starts, .. } = self;
        vec![
            KNIGHTS.bind(knights),
            BOARD.bind(boards),
            TOPOLOGY.bind(topologies),
            BLOCK.bind(walls),
            SHAPE.bind(shape_file),
            from.bind(starts),
        ]
    }

    pub fn is_chosen_exactly(&self) -> bool {
        self.is_chosen_exactly
    }

    pub(super) fn positions(&self) -> &[Position] {
        &self.positions
    }

    pub(super) fn refuse_the_plane(&self, command: &str) -> Result<()> {
        if self.iter().any(|case| case.board().is_window()) {
            return Err(TOPOLOGY.refusal(
                format!("this `{command}` needs a finite board, and the plane is endless"),
                "use a large bounded board; the plane serves reach, leaps, and map's parity, congruence and obstacles",
            ));
        }
        Ok(())
    }

    /// For a command to which no start is not the same as the usual one: its recipe must then state none.
    pub fn leave_start_unstated(&mut self) {
        if !self.is_start_given {
            self.starts.clear();
            self.is_chosen_exactly &= self.iter().all(|case| case.start() == self.usual_start.on(case.surface()));
        }
    }

    /// Moves each case to a start that another option implies.
    pub fn restart(&mut self, start: &dyn Fn(&Case) -> Result<Square>) -> Result<()> {
        let moved = |case: &Case| Case::on(case.knight().clone(), case.surface().clone(), start(case)?);
        self.list = self.iter().map(moved).collect::<Result<_>>()?;
        self.starts.clear();
        Ok(())
    }
}
