//! A user's own walks, as they are typed or saved. Each form has a reader, and `pairing` gives each walk its case.

mod grid;
mod json;
mod list;
mod pairing;
mod printed_board;
mod saved_for;
mod table;
#[cfg(test)]
mod tests;

use std::borrow::Cow;
use std::sync::Arc;

pub(crate) use self::list::Stops;
pub(crate) use self::pairing::Pairing;
use self::saved_for::SavedFor;
use crate::analysis::graph::walk::Walk;
use crate::chess::{Case, Naming, Square};
use crate::error::{Error, Result};
use crate::options::square_columns::rows_as_ranks;
use crate::text::prose::counted;

/// The walks of `--path`, or of one file. There is at least one.
#[derive(Debug)]
pub(crate) struct GivenWalks {
    walks: Vec<Arc<GivenWalk>>,
    are_typed: bool,
}

/// One walk, which has at least one square.
#[derive(Debug)]
pub(crate) struct GivenWalk {
    squares: Squares,
    saved_for: Option<SavedFor>,
}

/// A walk's squares as they were written. Some forms mean nothing until the case is known.
#[derive(Debug)]
enum Squares {
    Exact(Vec<Square>),
    Typed {
        stops: Stops,
        is_one_of_several: bool,
    },
    /// Chess moves may leave out the start, which `--from` then gives.
    AfterStart(Vec<Square>),
    /// Each `y` is a row, counted from the top.
    FromTop(Vec<Square>),
    /// A grid has no coordinates, so the board must have its height, and be wide enough for its steps.
    InGrid {
        squares: Vec<Square>,
        width: usize,
        height: usize,
        /// The start is a lone 0, which may have been meant for a square that the walk does not visit.
        starts_on_zero: bool,
    },
}

impl GivenWalks {
    /// Each of `paths` is a walk, unless all are single squares, which are then the stops of one walk.
    pub fn typed(paths: &[Stops]) -> Result<Self> {
        if paths.is_empty() || paths.iter().any(|path| path.0.is_empty()) {
            return Err(Error::input("it holds no square").with_hint("give at least the start"));
        }
        let paths = if paths.iter().all(|path| path.0.len() == 1) {
            vec![Stops(paths.iter().flat_map(|path| path.0.clone()).collect())]
        } else {
            paths.to_vec()
        };
        let is_one_of_several = paths.len() > 1;
        let walk = |stops| Arc::new(GivenWalk::new(Squares::Typed { stops, is_one_of_several }));
        let walks = paths.into_iter().map(walk).collect();
        Ok(Self { walks, are_typed: true })
    }

    pub fn read(text: &str) -> Result<Self> {
        type Reader = fn(&str) -> Result<Option<Vec<GivenWalk>>>;
        // Each of these knows its own form, and returns `None` for any other.
        const READERS: [Reader; 4] = [json::read, table::read, printed_board::read, grid::read];
        let text = text.trim_start_matches('\u{feff}');
        let found = READERS.iter().find_map(|read| read(text).transpose());
        let walks = found.unwrap_or_else(|| Ok(vec![list::read(text)?]))?;
        let walks: Vec<_> = walks.into_iter().filter(|walk| walk.square_count() > 0).map(Arc::new).collect();
        if walks.is_empty() {
            return Err(Error::input("it holds no square of a walk")
                .with_hint("write a square on each line, like a1 or 0,0, or a grid of step numbers"));
        }
        Ok(Self { walks, are_typed: false })
    }
}

impl GivenWalk {
    fn new(squares: Squares) -> Self {
        Self { squares, saved_for: None }
    }

    fn square_count(&self) -> usize {
        match &self.squares {
            Squares::Typed { stops, .. } => stops.0.len(),
            Squares::Exact(squares)
            | Squares::AfterStart(squares)
            | Squares::FromTop(squares)
            | Squares::InGrid { squares, .. } => squares.len(),
        }
    }

    pub fn max_leaps(&self) -> usize {
        self.square_count() - usize::from(!self.lacks_start())
    }

    fn lacks_start(&self) -> bool {
        matches!(self.squares, Squares::AfterStart(_))
    }

    /// Returns the value of `--path` that gives this walk, if there were several walks.
    pub fn one_of_several_typed(&self) -> Option<&Stops> {
        match &self.squares {
            Squares::Typed { stops, is_one_of_several: true } => Some(stops),
            _ => None,
        }
    }

    fn squares_on(&self, case: &Case, may_fall: bool) -> Result<Cow<'_, [Square]>> {
        let board = case.board();
        Ok(match &self.squares {
            Squares::Exact(squares) => squares.into(),
            Squares::Typed { stops, .. } => {
                stops.0.iter().map(|stop| stop.on(case.surface())).collect::<Result<_>>()?
            }
            Squares::AfterStart(squares) if squares[0] == case.start() => squares.into(),
            Squares::AfterStart(squares) => [&[case.start()], &squares[..]].concat().into(),
            Squares::FromTop(squares) => rows_as_ranks(squares, board, may_fall).into(),
            Squares::InGrid { squares, width, height, .. } => {
                if *height != board.height() as usize || squares.iter().any(|&square| !board.contains(square)) {
                    let (rows, columns) = (counted(*height as u64, "row"), counted(*width as u64, "column"));
                    return Err(Error::input(format!(
                        "the grid has {rows} of {columns}, and the board is {}",
                        board.size()
                    ))
                    .with_hint(format!("use `--board {width}x{height}`")));
                }
                squares.into()
            }
        })
    }

    /// Returns the square on which the walk begins, or refuses one that is off the board.
    fn first_square(&self, case: &Case, may_fall: bool) -> Result<Square> {
        let first = self.squares_on(case, may_fall)?[0];
        // A piece on the first square is the one that walks, and so does not block it.
        let checked = case.surface().clone().starting_on(first)?.check(first);
        checked.map_err(|error| self.with_case_hint(case, self.with_zero_hint(error)))?;
        Ok(first)
    }

    /// Returns the walk of a case that starts on its first square. A leap that cannot be made is refused by its number.
    pub fn walk(&self, case: &Case, may_fall: bool, naming: Naming) -> Result<Walk> {
        let squares = self.squares_on(case, may_fall)?;
        let name = |square: Square| {
            let is_lettered = naming.is_chess() && case.board().contains(square);
            let typed = if is_lettered { naming.coordinates(square) } else { square.to_string() };
            if naming.own_name(square).is_some() { format!("{typed} ({})", naming.square(square)) } else { typed }
        };
        Walk::given(case, &squares[1..], may_fall).map_err(|leap| {
            let (from, to) = (squares[leap - 1], squares[leap]);
            let (fault, hint) = if !case.contains(from) {
                ("comes after a fall".to_owned(), "end the walk where it leaves the board")
            } else if case.board().contains(to) && !case.contains(to) && !may_fall {
                ("lands on a blocked square".to_owned(), "go round it, or use `--fall` to end the walk there")
            } else if !case.contains(to) && !may_fall {
                ("lands off the board".to_owned(), "use a board with that square, or `--fall` to end the walk there")
            } else {
                (
                    format!("is no move of the {}", case.knight().in_words()),
                    "check those squares, or name another knight",
                )
            };
            let error = Error::input(format!("leap {leap}, from {} to {}, {fault}", name(from), name(to)));
            let error = error.with_hint(hint);
            self.with_case_hint(case, if leap == 1 { self.with_zero_hint(error) } else { error })
        })
    }

    /// Adds to the hint of an error about the start, if that is a grid's lone 0.
    fn with_zero_hint(&self, error: Error) -> Error {
        let Squares::InGrid { starts_on_zero: true, .. } = self.squares else { return error };
        let otherwise = error.hint().map_or(String::new(), |hint| format!("; otherwise {hint}"));
        error.with_hint(format!("a lone 0 is the start, so write `.` if the walk does not visit it{otherwise}"))
    }

    fn is_for_another_case(&self, case: &Case) -> bool {
        self.saved_for.as_ref().is_some_and(|saved_for| !saved_for.is(case))
    }

    /// Improves the hint of an error, if the walk was saved for another case.
    fn with_case_hint(&self, case: &Case, error: Error) -> Error {
        match self.saved_for.as_ref().filter(|_| self.is_for_another_case(case)) {
            Some(saved_for) => error.with_hint(format!("it was saved for {saved_for}")),
            None => error,
        }
    }
}
