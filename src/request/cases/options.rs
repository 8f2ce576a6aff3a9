//! The options that choose cases, as they were asked.

use std::sync::Arc;

use super::blocks::{WallCharacters, Walls};
use super::selection::{BoardChoice, KnightChoice};
use super::window::BoardSlot;
use crate::chess::{Board, Case, Knight, Square, SquareChoice, Surface, Topology};
use crate::error::Result;
use crate::limits;
use crate::options::{Binding, FileName, Flag, Form, Group, ONLY_ITS_VALUES, words};

const fn case_flag(key: &'static str, form: Form, help: &'static str) -> Flag {
    Flag::new(key, form, help).in_group(Group::Cases)
}

const ANY_KNIGHTS: Flag =
    case_flag("knights", Form::Pair("KNIGHT"), "A leap (3,1) or a name (camel)").positional().common();
pub(crate) static KNIGHTS: Flag =
    ANY_KNIGHTS.in_detail("Also a compound (2,1+3,1) or ranges (1..4,1..4); add @25 for a board of its own");
static SPIRAL_KNIGHTS: Flag =
    ANY_KNIGHTS.in_detail("Also a compound (2,1+3,1) or ranges (1..4,1..4)").in_group(Group::Subject);
pub(crate) static BOARD: Flag = case_flag("board", Form::Text("SIZE"), "8, 12x5, or ranges like 2..9x2..9")
    .in_detail("To suit each knight: auto (side 2(a+b), at least 8), prime (the least prime from there) or fit (just holds its leaps)")
    .common();
pub(super) static TOPOLOGY: Flag = case_flag("topology", Form::Word("KIND", words::<Topology>), ONLY_ITS_VALUES)
    .in_detail("Modular wraps both axes, and cylinder only x; plane is a window on an endless board")
    .common();
pub(super) static BLOCK: Flag =
    case_flag("block", Form::Pair("SQUARES"), "Take a square (d4) or a rectangle (c3:f6) off the board")
        .allowing_dash()
        .naming_squares();
pub(crate) static SHAPE: Flag =
    case_flag("shape", Form::Path("FILE"), "The board as text (. a square, # none), FEN or a PNG's dark pixels");
static WALL: Flag =
    case_flag("wall", Form::Text("CHARS"), "Just these characters are the shape's gaps").allowing_dash();
const ANY_START: Flag = case_flag("from", Form::Pair("SQUARE"), "Start on d4, 3,3, center or far-corner")
    .allowing_dash()
    .naming_squares()
    .common();
pub(crate) static FROM: Flag = ANY_START.showing_default("a1");
static FROM_CENTRE: Flag = ANY_START.showing_default("center");

/// Where a knight starts when no start is given.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum DefaultStart {
    /// It starts on the first square in state order, or in the centre of the plane.
    First,
    /// It starts in the centre, unless that is blocked.
    Centre,
}

impl DefaultStart {
    pub(super) fn on(self, surface: &Surface) -> Square {
        let centre = surface.board().centre();
        let prefers_centre = self == Self::Centre || surface.board().is_window();
        if prefers_centre && surface.contains(centre) { centre } else { surface.first_square() }
    }
}

#[derive(Debug, Clone)]
pub(crate) struct CaseOptions {
    pub knights: Vec<KnightChoice>,
    pub boards: Vec<BoardChoice>,
    /// This is the command's default board, for as long as no other is given.
    pub(super) default_board: Option<BoardChoice>,
    /// On the plane, a window that may grow is made to hold this square, as well as its case's start.
    pub(super) target: Option<SquareChoice>,
    /// If this is true, a window that may grow holds the starts of all the cases.
    pub(super) shares_window: bool,
    pub topologies: Vec<Topology>,
    /// A wall is a rectangle of squares that `--block` removes. The value of `--wall` is in `wall_characters`.
    pub(super) walls: Walls,
    pub shape_file: Option<FileName>,
    pub wall_characters: Option<WallCharacters>,
    /// This is empty if no start was given.
    pub starts: Vec<SquareChoice>,
    pub(super) default_start: DefaultStart,
    /// A game on the spiral has only knights. Each of its cases gets a board of one square, which nothing reads.
    pub has_boards: bool,
    /// A Rust program gives the cases themselves, in place of the options above.
    pub(super) given_cases: Option<Arc<[Case]>>,
    /// A program's cases all have starts, so it sets this to get the effect of leaving out `--from`.
    pub start_anywhere: bool,
}

impl Default for CaseOptions {
    fn default() -> Self {
        Self::with_defaults(BoardChoice::of_size(8, 8), DefaultStart::First)
    }
}

impl CaseOptions {
    pub fn with_defaults(board: BoardChoice, default_start: DefaultStart) -> Self {
        Self {
            knights: Knight::new(2, 1).into_iter().map(KnightChoice::of).collect(),
            boards: vec![board],
            default_board: Some(board),
            target: None,
            shares_window: false,
            topologies: vec![Topology::Bounded],
            walls: Walls::default(),
            shape_file: None,
            wall_characters: None,
            starts: Vec::new(),
            default_start,
            has_boards: true,
            given_cases: None,
            start_anywhere: false,
        }
    }

    /// Returns the defaults of a game on the spiral.
    pub fn without_boards() -> Self {
        Self { has_boards: false, ..Self::with_defaults(BoardChoice::of_size(1, 1), DefaultStart::First) }
    }

    /// Takes a program's own list of cases.
    pub fn of_cases(cases: impl IntoIterator<Item = Case>) -> Self {
        Self { given_cases: Some(limits::CASES.take_enough_to_refuse(cases).collect()), ..Self::default() }
    }

    /// Takes a program's own list of knights, for a game on the spiral.
    pub fn of_knights(knights: impl IntoIterator<Item = Knight>) -> Self {
        let case = |knight| Case::new(knight, Board::new(1, 1, Topology::Bounded)?, Square::new(0, 0));
        Self { has_boards: false, ..Self::of_cases(knights.into_iter().flat_map(case)) }
    }

    /// Makes a window on the plane hold `target`, and all the starts if the cases share it.
    pub fn holding(&self, target: Option<SquareChoice>, shares_window: bool) -> Self {
        Self { target, shares_window, ..self.clone() }
    }

    /// Refuses `--wall` without a shape, if it is among the options that were `stated` for this very command.
    pub fn check_wall(&self, stated: &[&Flag]) -> Result<()> {
        if self.shape_file.is_none() && stated.contains(&&WALL) {
            let hint = "add `--shape FILE`, or take squares off with `--block`, like `--block c3:f6`";
            return Err(WALL.refusal("`--wall` gives the characters of a shape's gaps, and there is no shape", hint));
        }
        Ok(())
    }

    /// Binds these options, and then the command's own.
    pub fn followed_by<'a>(&'a mut self, command_options: impl IntoIterator<Item = Binding<'a>>) -> Vec<Binding<'a>> {
        let Self {
            knights,
            boards,
            default_board,
            topologies,
            walls,
            shape_file,
            wall_characters,
            starts,
            default_start,
            has_boards,
            ..
        } = self;
        let from = if *default_start == DefaultStart::Centre { &FROM_CENTRE } else { &FROM };
        let mut options = if *has_boards {
            vec![
                KNIGHTS.bind(knights),
                BOARD.bind(BoardSlot { boards, default_board }),
                TOPOLOGY.bind(topologies),
                BLOCK.bind(walls),
                SHAPE.bind(shape_file),
                WALL.bind(wall_characters),
                from.bind(starts),
            ]
        } else {
            vec![SPIRAL_KNIGHTS.bind(knights)]
        };
        options.extend(command_options);
        options
    }
}
