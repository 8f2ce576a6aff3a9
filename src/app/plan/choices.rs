//! Finds which of a gallery's `--board` and `--from` values gave each card, since the gallery's web page shows one
//! value of each at a time.

use itertools::Itertools;

use crate::chess::{Case, SquareChoice};
use crate::request::{BoardChoice, CaseOptions};

pub(crate) struct AxisChoices {
    boards: Vec<BoardChoice>,
    starts: Vec<SquareChoice>,
}

impl AxisChoices {
    pub(super) fn of(cases: &CaseOptions) -> Self {
        let per_knight = cases.knights.iter().filter_map(|choice| choice.board);
        // A shape takes the place of `--board`.
        let boards = cases.boards.iter().copied().filter(|_| cases.shape_file.is_none()).chain(per_knight);
        Self { boards: boards.unique().collect(), starts: cases.starts.iter().copied().unique().collect() }
    }

    /// Names each `--board` value that gives this case. A rule such as `prime` keeps its name, and a size or a range
    /// is named by the case's size.
    pub fn boards(&self, case: &Case) -> Vec<String> {
        let size @ (width, height) = (case.board().width(), case.board().height());
        let [_, size_slug, ..] = case.slugs();
        let states_size = |board: &BoardChoice| match *board {
            BoardChoice::Squares(sides) => width == height && sides.values().contains(&width),
            BoardChoice::Rectangles(widths, heights) => {
                widths.values().contains(&width) && heights.values().contains(&height)
            }
            BoardChoice::Auto | BoardChoice::Prime | BoardChoice::Fit => false,
        };
        let rules = self.boards.iter().filter(|board| board.follows_knight() && board.sizes(case.knight()) == [size]);
        let mut names: Vec<String> = rules.map(BoardChoice::to_string).collect();
        // No rule gives a default board or a shape, so its size names it too.
        if names.is_empty() || self.boards.iter().any(states_size) {
            names.push(size_slug);
        }
        names
    }

    pub fn starts(&self, case: &Case) -> Vec<String> {
        if self.starts.is_empty() {
            return vec!["default".to_owned()];
        }
        self.starts
            .iter()
            .filter(|start| start.on(case.surface()) == Ok(case.start()))
            .map(SquareChoice::to_string)
            .collect()
    }
}
