//! What helps to show that there is no tour: a good attempt at one, and whether a proof follows the chequer.

use crate::analysis::tours::{Reason, Tours};
use crate::chess::{Case, Route, Square};

/// An attempt on more squares could not be followed.
const MAX_SQUARES: u64 = 200;
/// A few squares may be toured on a far larger board, and the search keeps lists for all of its area.
const MAX_AREA: usize = 2_500;
const MAX_STARTS: usize = 32;
const STEPS_PER_START: u32 = 1_000;

/// Lists the squares that a tour must visit.
pub(crate) fn toured_squares(case: &Case, tours: &Tours) -> impl Iterator<Item = Square> {
    case.squares().filter(|&square| !tours.leaves_out(square))
}

/// Returns the parity of the reason's squares, if they are exactly one colour of the chequer.
pub(crate) fn chequer_colour(case: &Case, tours: &Tours, reason: &Reason) -> Option<u64> {
    let parity = reason.squares.squares().next()?.parity();
    let is_of_colour = |square: &Square| square.parity() == parity;
    let is_whole_colour = || toured_squares(case, tours).filter(is_of_colour).count() == reason.squares.count();
    (reason.squares.squares().all(|square| is_of_colour(&square)) && is_whole_colour()).then_some(parity)
}

/// Returns the longest route without a repeat that a short search finds. It cannot be extended at its end.
///
/// There is none on a large board, or if the knight cannot move.
pub(crate) fn attempt(case: &Case, tours: &Tours, start: Option<Square>) -> Option<Route> {
    let board = case.board();
    if tours.square_count > MAX_SQUARES || board.area() > MAX_AREA {
        return None;
    }
    let moves = case.knight().move_list();
    let mut neighbours = vec![Vec::new(); board.area()];
    for square in toured_squares(case, tours) {
        let landings = moves.iter().filter_map(|&step| case.landing(square, step)).filter(|&to| to != square);
        let list = &mut neighbours[board.index(square)];
        list.extend(landings.map(|to| board.index(to)));
        list.sort_unstable();
        list.dedup();
    }
    let mut starts: Vec<usize> = toured_squares(case, tours)
        .filter(|&square| start.is_none_or(|start| start == square))
        .map(|square| board.index(square))
        .filter(|&index| !neighbours[index].is_empty())
        .collect();
    starts.sort_by_key(|&index| neighbours[index].len());
    let mut search = Search {
        exits: neighbours.iter().map(Vec::len).collect(),
        neighbours: &neighbours,
        is_visited: vec![false; board.area()],
        path: Vec::new(),
        longest: Vec::new(),
        goal: tours.square_count as usize,
        steps_left: 0,
    };
    for start in starts.into_iter().take(MAX_STARTS) {
        search.steps_left = STEPS_PER_START;
        search.visit(start);
    }
    let mut squares = search.longest.into_iter().map(|index| board.square(index));
    Route::through(board, case.knight(), squares.next()?, squares).ok()
}

/// A depth-first search that tries the square with the fewest ways on first, which is Warnsdorff's rule.
struct Search<'a> {
    neighbours: &'a [Vec<usize>],
    /// The number of each square's neighbours that are not yet visited.
    exits: Vec<usize>,
    is_visited: Vec<bool>,
    path: Vec<usize>,
    longest: Vec<usize>,
    goal: usize,
    steps_left: u32,
}

impl Search<'_> {
    fn visit(&mut self, square: usize) {
        if self.steps_left == 0 || self.longest.len() == self.goal {
            return;
        }
        self.steps_left -= 1;
        self.path.push(square);
        self.is_visited[square] = true;
        let mut onward: Vec<usize> =
            self.neighbours[square].iter().copied().filter(|&next| !self.is_visited[next]).collect();
        if onward.is_empty() && self.path.len() > self.longest.len() {
            self.longest.clone_from(&self.path);
        }
        onward.iter().for_each(|&next| self.exits[next] -= 1);
        // A square with no way on would end the route, so it comes last.
        onward.sort_by_key(|&next| (self.exits[next] == 0, self.exits[next]));
        onward.iter().for_each(|&next| self.visit(next));
        onward.iter().for_each(|&next| self.exits[next] += 1);
        self.is_visited[square] = false;
        self.path.pop();
    }
}
