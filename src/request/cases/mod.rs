//! A request's cases: the options that choose them, and the list that those options give.

mod blocks;
mod expand;
mod options;
mod restate;
mod seeds;
mod selection;
mod window;

use std::ops::Deref;
use std::sync::Arc;

use itertools::Itertools;

use self::options::TOPOLOGY;
pub(crate) use self::options::{BOARD, CaseOptions, DefaultStart, FROM, KNIGHTS, SHAPE};
use self::seeds::Position;
pub(crate) use self::seeds::Seeds;
pub(crate) use self::selection::{BoardChoice, KnightChoice, Knights};
use crate::chess::{Case, Knight, Shape, SquareChoice};
use crate::error::Result;
use crate::options::RecipeValues;
use crate::options::given_values::Values;
use crate::options::given_walk::{GivenWalk, Pairing};

/// What the files that a request names hold. The library reads no file, so only the application fills this in.
#[derive(Debug, Clone, Default)]
pub(crate) struct InputFiles {
    pub shape: Option<Arc<Shape>>,
    pub values: Option<Arc<Values>>,
    pub walk_text: Option<String>,
}

/// A list of cases, in which none comes twice unless its given walks differ. The default is the empty list of a command
/// that has no cases.
#[derive(Debug, Clone, Default)]
pub(crate) struct Cases {
    list: Arc<[Case]>,
    /// Each case's position among all the command's cases decides its seed.
    positions: Arc<[Position]>,
    /// These are the shortest options that choose the list. A recipe holds them, and a table's axes follow them.
    options: CaseOptions,
    shape: Option<Arc<Shape>>,
    /// This has the walk of each case, or is empty.
    given_walks: Arc<[Arc<GivenWalk>]>,
    given_values: Option<Arc<Values>>,
    /// These knights carry the author's names for them.
    named_pieces: Arc<[Knight]>,
    /// `--from`, a shape or a program chose the start, so it is not a default.
    is_start_given: bool,
    /// This is true if a program listed cases that no options could choose.
    is_inexpressible: bool,
}

impl Deref for Cases {
    type Target = [Case];

    fn deref(&self) -> &[Case] {
        &self.list
    }
}

impl Cases {
    pub fn options(&self) -> &CaseOptions {
        &self.options
    }

    /// Returns the cases that have real boards, which is none for a game on the spiral.
    pub fn on_boards(&self) -> &[Case] {
        if self.options.has_boards { &self.list } else { &[] }
    }

    pub fn is_start_given(&self) -> bool {
        self.is_start_given
    }

    pub fn given_walks(&self) -> &[Arc<GivenWalk>] {
        &self.given_walks
    }

    pub fn given_values(&self) -> Option<&Arc<Values>> {
        self.given_values.as_ref()
    }

    /// Takes the author's values for the board. No command line can give them unless they are in a file.
    pub fn with_values(self, values: Arc<Values>, are_in_a_file: bool) -> Self {
        Self { given_values: Some(values), is_inexpressible: self.is_inexpressible || !are_in_a_file, ..self }
    }

    /// Gives each case's knight the name that it has among `named_pieces`.
    pub fn with_named_pieces(self, named_pieces: Vec<Knight>) -> Self {
        if named_pieces.is_empty() {
            return self;
        }
        let cases = Self { named_pieces: named_pieces.into(), ..self };
        let list = cases.iter().map(|case| case.with_knight(cases.named(case.knight().clone()))).collect();
        Self { list, ..cases }
    }

    /// Returns the knight under the author's last name for it, if there is one.
    pub fn named(&self, knight: Knight) -> Knight {
        self.named_pieces.iter().rfind(|&named| *named == knight).cloned().unwrap_or(knight)
    }

    /// Returns `None` if no command line could choose just these cases.
    pub(super) fn recipe_values(&self) -> Option<RecipeValues> {
        if self.is_empty() {
            return Some(Vec::new());
        }
        let mut options = self.options.clone();
        let values = options.followed_by([]).iter().map(|option| (option.flag, option.recipe_texts())).collect();
        (!self.is_inexpressible).then_some(values)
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

    pub(super) fn has_other_start_than_default(&self) -> bool {
        self.iter().any(|case| case.start() != self.options.default_start.on(case.surface()))
    }

    /// Keeps the start out of the recipe, unless it was given.
    pub(super) fn without_default_start(mut self) -> Self {
        if !self.is_start_given {
            self.options.starts.clear();
            // A program's cases may start elsewhere, and a recipe without `--from` would not reproduce them.
            self.is_inexpressible |= self.has_other_start_than_default();
        }
        self
    }

    /// Replaces the cases with those of the user's own walks.
    pub fn on_walks(self, Pairing { cases, walks, needs_starts }: Pairing) -> Self {
        let options = CaseOptions { starts: if needs_starts { starts_of(&cases) } else { Vec::new() }, ..self.options };
        Self {
            positions: Position::of_each(&cases).into(),
            list: cases.into(),
            options,
            given_walks: walks.into(),
            ..self
        }
    }
}

fn starts_of(cases: &[Case]) -> Vec<SquareChoice> {
    cases.iter().map(Case::start_on_plane).unique().map(SquareChoice::Square).collect()
}

pub(super) fn size(case: &Case) -> (u32, u32) {
    (case.board().width(), case.board().height())
}
