//! A request's cases, with the options that choose them: a recipe holds those, and a table's axes follow them.

use std::collections::{HashMap, HashSet};
use std::ops::Deref;
use std::sync::Arc;

use super::blocks::Walls;
use super::selection::{BoardChoice, KnightChoice};
use crate::chess::{Board, Case, Knight, Shape, Square, Start, Surface, Topology};
use crate::error::Result;
use crate::limits;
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
    case_flag("shape", Form::Path("FILE"), "The board as text (. a square, # none) or as a PNG's dark pixels");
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

fn size(case: &Case) -> (u32, u32) {
    (case.board().width(), case.board().height())
}

fn with_own_board(case: &Case) -> KnightChoice {
    KnightChoice { board: Some(BoardChoice::exactly(case.board())), ..KnightChoice::of(case.knight().clone()) }
}

/// In the order in which each first comes.
fn distinct<T: Clone + Eq + std::hash::Hash>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut seen = HashSet::new();
    items.into_iter().filter(|item| seen.insert(item.clone())).collect()
}

impl Cases {
    /// A program's own list. A case that comes again is skipped.
    pub fn listed(cases: impl IntoIterator<Item = Case>) -> Self {
        // One more than the limit is enough for a refusal, and the list may be endless.
        Self::of_list(cases.into_iter().take(limits::CASES.most as usize + 1).collect())
    }

    /// A program's own list of knights, for a game without a board.
    pub fn of_knights(knights: impl IntoIterator<Item = Knight>) -> Self {
        let case = |knight| Case::new(knight, Board::new(1, 1, Topology::Bounded)?, Square::new(0, 0));
        let cases = knights.into_iter().flat_map(case);
        Self { has_boards: false, ..Self::listed(cases) }
    }

    fn of_list(cases: Vec<Case>) -> Self {
        let list = if limits::CASES.admits(cases.len() as f64) { distinct(cases) } else { cases };
        let mut knights: Vec<KnightChoice> = list.iter().map(with_own_board).collect();
        knights.dedup();
        let starts = if list.iter().all(|case| case.start() == Start::Centre.on(case.board())) {
            vec![Start::Centre]
        } else {
            distinct(list.iter().map(Case::start)).into_iter().map(Start::Square).collect()
        };
        let topologies = distinct(list.iter().map(|case| case.board().topology()));
        let blocks = list.first().and_then(|case| case.surface().blocks());
        let walls = blocks.map_or(Walls::default(), |blocks| Walls::covering(&blocks.walls));
        let mut cases =
            Self { knights, boards: Vec::new(), topologies, walls, starts, list: list.into(), ..Self::default() };
        cases.is_start_given = true;
        cases.simplify();
        cases.is_chosen_exactly = cases.chooses_its_list();
        cases
    }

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

    pub(super) fn refuse_the_plane(&self, command: &str) -> Result<()> {
        if self.iter().any(|case| case.board().is_window()) {
            return Err(TOPOLOGY.refusal(
                format!("this `{command}` needs a finite board, and the plane is endless"),
                "use a large bounded board; the plane serves reach, leaps, and map's parity, congruence and obstacles",
            ));
        }
        Ok(())
    }

    /// Lists the cases that the options choose.
    pub fn expand(&mut self) -> Result<()> {
        if !self.has_boards {
            self.knights.iter().try_for_each(KnightChoice::refuse_board)?;
        }
        self.is_start_given = !self.starts.is_empty();
        self.list = self.chosen()?.into();
        self.simplify();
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

    /// Knights vary slowest and starts fastest. The count is checked before any range is expanded.
    fn chosen(&self) -> Result<Vec<Case>> {
        let shaped = self.shape.as_ref().map(|shape| [BoardChoice::of_size(shape.size().0, shape.size().1)]);
        let shared_boards = shaped.as_ref().map_or(&self.boards[..], |boards| boards);
        let shared_count: f64 = shared_boards.iter().map(|board| board.count()).sum();
        let pairs =
            |choice: &KnightChoice| choice.knights.count() * choice.board.map_or(shared_count, BoardChoice::count);
        let starts = self.starts.len().max(1);
        let count = self.knights.iter().map(pairs).sum::<f64>() * self.topologies.len() as f64 * starts as f64;
        limits::CASES
            .check(count, || "this choice of knights and boards".to_owned())
            .map_err(|error| KNIGHTS.blame(error))?;

        let mut cases = Vec::new();
        let mut surfaces = Surfaces::default();
        for choice in &self.knights {
            let boards = choice.board.as_ref().map_or(shared_boards, std::slice::from_ref);
            for knight in choice.knights.list() {
                for (width, height) in boards.iter().flat_map(|board| board.sizes(&knight)) {
                    for &topology in &self.topologies {
                        let board = Board::new(width, height, topology).map_err(|error| BOARD.blame(error))?;
                        let surface = surfaces.of(self, board)?;
                        for start in self.starts_on(&surface) {
                            let case = Case::on(knight.clone(), surface.clone(), start);
                            cases.push(case.map_err(|error| FROM.blame(error))?);
                        }
                    }
                }
            }
        }
        Ok(distinct(cases))
    }

    fn starts_on(&self, surface: &Surface) -> Vec<Square> {
        if self.starts.is_empty() {
            return vec![self.usual_start.on(surface)];
        }
        self.starts.iter().map(|start| start.on(surface.board())).collect()
    }

    /// One of these cases, as a gallery's card has it.
    pub fn only(&self, case: &Case) -> Self {
        let mut only = Self {
            knights: vec![with_own_board(case)],
            walls: self.walls.clone(),
            shape_file: self.shape_file.clone(),
            shape: self.shape.clone(),
            starts: self.starts.clone(),
            is_start_given: self.is_start_given,
            list: Arc::new([case.clone()]),
            ..Self::default()
        };
        only.simplify();
        only
    }

    fn chooses_its_list(&self) -> bool {
        self.chosen().is_ok_and(|chosen| *chosen == *self.list)
    }

    fn all_share<T: PartialEq>(&self, part: fn(&Case) -> T) -> Option<T> {
        let first = part(self.first()?);
        self.iter().all(|case| part(case) == first).then_some(first)
    }

    /// Some of these cases: all that share the parts of one file's name.
    pub fn part(&self, members: Vec<Case>) -> Self {
        if members.len() == self.len() {
            return self.clone();
        }
        let mut part = Self { list: members.into(), ..self.clone() };
        part.state_what_all_share();
        let has_own_boards = self.knights.iter().any(|choice| choice.board.is_some())
            || self.boards.iter().any(|board| board.follows_knight());
        if !has_own_boards {
            if let Some(knight) = part.all_share(|case| case.knight().clone()) {
                part.knights = vec![KnightChoice::of(knight)];
            }
            if let Some((width, height)) = part.all_share(size) {
                part.boards = vec![BoardChoice::of_size(width, height)];
            }
        }
        if has_own_boards || !part.chooses_its_list() {
            part.knights = part.iter().map(with_own_board).collect();
            part.knights.dedup();
        }
        part.simplify();
        part
    }

    fn state_what_all_share(&mut self) {
        if let Some(topology) = self.all_share(|case| case.board().topology()) {
            self.topologies = vec![topology];
        }
        if let Some(start) = self.all_share(Case::start) {
            self.starts = vec![Start::Square(start)];
        }
    }

    /// Shortens the options without changing what they choose. Doing it twice changes nothing, so a
    /// recipe's recipe is itself.
    fn simplify(&mut self) {
        self.state_what_all_share();
        if let Some((width, height)) = self.all_share(size) {
            self.boards = vec![BoardChoice::of_size(width, height)];
            for choice in &mut self.knights {
                choice.board = None;
            }
            if let Some(knight) = self.all_share(|case| case.knight().clone()) {
                self.knights = vec![KnightChoice::of(knight)];
            }
        } else if self.knights.iter().all(|choice| choice.board.is_some()) {
            self.boards.clear();
        }
        if self.shape.is_some() {
            self.boards.clear();
        }
    }
}

/// The surface of each board, made once, so that its cases share their blocks.
#[derive(Default)]
struct Surfaces {
    made: HashMap<Board, Surface>,
    /// The squares of all of them.
    area: f64,
}

impl Surfaces {
    fn of(&mut self, cases: &Cases, board: Board) -> Result<Surface> {
        /// A board's blocks take two bits a square.
        const SQUARES_IN_A_MEGABYTE: f64 = 4e6;
        if cases.shape.is_none() && cases.walls.is_empty() {
            return Ok(board.into());
        }
        if let Some(surface) = self.made.get(&board) {
            return Ok(surface.clone());
        }
        self.area += board.area() as f64;
        limits::MEMORY.check(self.area / SQUARES_IN_A_MEGABYTE, || "blocking all these boards".to_owned())?;
        let ground = match &cases.shape {
            Some(shape) if shape.size() != (board.width(), board.height()) => {
                let message = format!(
                    "the shape is {}x{}, and a knight asks for {}",
                    shape.size().0,
                    shape.size().1,
                    board.size()
                );
                return Err(KNIGHTS.refusal(message, "drop the knight's `@` and its board, or `--shape`"));
            }
            Some(shape) => shape.surface(board.topology()).map_err(|error| SHAPE.blame(error))?,
            None => board.into(),
        };
        let surface = cases.walls.built_on(ground).map_err(|error| BLOCK.blame(error.within("--block")))?;
        self.made.insert(board, surface.clone());
        Ok(surface)
    }
}
