//! A way from square to square: a random walk, a shortest path, a tour or a game on the spiral.

use super::{Board, Knight, Move, Square};

/// Only every eighth square is stored, as a checkpoint. The others are found by replaying the moves from there.
const CHECKPOINT_SPACING: usize = 8;

/// A route is a start and the moves made from it, in three bytes a move. A closed route ends on its start.
///
/// It holds moves and not only squares, since on a board that wraps several moves may join the same two squares.
#[derive(Debug, Clone)]
pub(crate) struct Route {
    /// A route on the endless plane has no board.
    board: Option<Board>,
    /// The route may make these moves. There are at most 256, so that a choice fits in a byte.
    moves: Vec<Move>,
    /// Each move made is stored as its index in `moves`.
    choices: Vec<u8>,
    checkpoints: Vec<Square>,
    end: Square,
}

impl Route {
    /// A move needs one byte for its choice, and an eighth of a 16-byte checkpoint. A memory estimate allows twice
    /// those three bytes, because the lists grow by doubling.
    pub const BYTES_PER_MOVE: f64 = 6.0;

    pub fn new(board: Option<Board>, start: Square, moves: Vec<Move>) -> Self {
        Self { board, moves, choices: Vec::new(), checkpoints: vec![start], end: start }
    }

    /// Makes the route that takes the moves with these indices.
    pub fn of_choices(board: Board, start: Square, moves: Vec<Move>, choices: Vec<u8>) -> Self {
        let mut route = Self::new(Some(board), start, moves);
        route.checkpoints.reserve_exact(choices.len() / CHECKPOINT_SPACING);
        for stretch in choices.chunks(CHECKPOINT_SPACING) {
            route.end = stretch.iter().fold(route.end, |square, &choice| route.landing(square, choice));
            route.checkpoints.extend((stretch.len() == CHECKPOINT_SPACING).then_some(route.end));
        }
        Self { choices, ..route }
    }

    /// Makes the route from `start` through the squares of `rest`. The error is the number, from 1, of the first leap
    /// that the knight cannot make.
    ///
    /// Where several moves would do, it takes the shortest of those that cross no joined edge, or else the shortest.
    pub fn through(
        board: Board,
        knight: &Knight,
        start: Square,
        rest: impl IntoIterator<Item = Square>,
    ) -> Result<Self, usize> {
        let mut route = Self::new(Some(board), start, knight.move_list());
        for to in rest {
            let from = route.end;
            let straight = Move { dx: to.x.wrapping_sub(from.x), dy: to.y.wrapping_sub(from.y) };
            if let Some(choice) = route.moves.iter().position(|&step| step == straight).filter(|_| board.contains(to)) {
                route.push(choice);
                continue;
            }
            let wraps_then_length = |&choice: &usize| {
                let Move { dx, dy } = board.shortened(route.moves[choice]);
                let wraps = [from.x + dx != to.x, from.y + dy != to.y];
                // Ties go by the edges that are crossed, so that a symmetric tour is drawn symmetrically.
                (wraps != [false; 2], dx * dx + dy * dy, wraps == [true; 2], wraps)
            };
            let joining = (0..route.moves.len()).filter(|&choice| board.step(from, route.moves[choice]) == to);
            let choice = joining.min_by_key(wraps_then_length).ok_or(route.leaps() + 1)?;
            route.push(choice);
        }
        Ok(route)
    }

    /// Adds the move with this index in the list that [`Self::new`] was given.
    pub fn push(&mut self, choice: usize) {
        self.end = self.landing(self.end, choice as u8);
        self.choices.push(choice as u8);
        if self.choices.len().is_multiple_of(CHECKPOINT_SPACING) {
            self.checkpoints.push(self.end);
        }
    }

    #[inline]
    fn landing(&self, from: Square, choice: u8) -> Square {
        let step = self.moves[usize::from(choice)];
        match self.board {
            Some(board) => board.step(from, step),
            None => Square::new(from.x + step.dx, from.y + step.dy),
        }
    }

    /// Returns the number of moves made.
    pub fn leaps(&self) -> usize {
        self.choices.len()
    }

    pub fn end(&self) -> Square {
        self.end
    }

    /// Returns the move that follows `step` earlier ones.
    pub fn move_after(&self, step: usize) -> Move {
        self.moves[usize::from(self.choices[step])]
    }

    /// Returns the square that the knight is on after `step` moves.
    pub fn square(&self, step: usize) -> Square {
        let checkpoint = step / CHECKPOINT_SPACING;
        let later_choices = &self.choices[checkpoint * CHECKPOINT_SPACING..step];
        later_choices.iter().fold(self.checkpoints[checkpoint], |square, &choice| self.landing(square, choice))
    }

    /// Returns the start, and the square after each move.
    pub fn squares(&self) -> impl Iterator<Item = Square> {
        self.squares_from(0)
    }

    /// Returns the square after `step` moves, and those that follow.
    pub fn squares_from(&self, step: usize) -> impl Iterator<Item = Square> {
        let mut choices = self.choices[step..].iter();
        std::iter::successors(Some(self.square(step)), move |&square| Some(self.landing(square, *choices.next()?)))
    }

    /// Returns each move, with the square that it leaves.
    pub fn hops(&self) -> impl Iterator<Item = (Square, Move)> {
        self.squares().zip((0..self.leaps()).map(|step| self.move_after(step)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::Topology;

    #[test]
    fn a_route_gives_back_the_squares_that_it_was_made_from() {
        let board = Board::new(5, 7, Topology::Modular).unwrap();
        let squares: Vec<Square> = (0..30).map(|step| Square::new(2 * step % 5, step % 7)).collect();
        let route = Route::through(board, &Knight::new(2, 1).unwrap(), squares[0], squares[1..].to_vec()).unwrap();
        assert_eq!(route.squares().collect::<Vec<_>>(), squares);
        assert_eq!((0..30).map(|step| route.square(step)).collect::<Vec<_>>(), squares);
        assert!(route.hops().all(|(_, step)| step == Move { dx: 2, dy: 1 }));
    }

    #[test]
    fn of_two_moves_that_wrap_a_leap_takes_the_one_that_crosses_fewer_edges() {
        let board = Board::new(4, 4, Topology::Modular).unwrap();
        let route = Route::through(board, &Knight::new(2, 1).unwrap(), Square::new(0, 0), [Square::new(2, 3)]).unwrap();
        assert_eq!(route.move_after(0), Move { dx: 2, dy: -1 });
    }

    #[test]
    fn a_leap_crosses_a_joined_edge_only_if_it_must() {
        let board = Board::new(4, 4, Topology::Modular).unwrap();
        let through = |to: [Square; 2]| Route::through(board, &Knight::new(2, 1).unwrap(), Square::new(0, 0), to);
        let there_and_back = through([Square::new(2, 1), Square::new(0, 0)]).unwrap();
        let moves: Vec<Move> = there_and_back.hops().map(|(_, step)| step).collect();
        assert_eq!(moves, [Move { dx: 2, dy: 1 }, Move { dx: -2, dy: -1 }]);
        assert_eq!(through([Square::new(2, 1), Square::new(2, 2)]).err(), Some(2));
    }
}
