//! A small rectangle's tour, and the switches that join it to a neighbour's.

use crate::chess::{Board, Move, Square};

/// A tile's tour is a cycle, in which leap n leads from step n to the next. Moves are held as their indices in
/// the knight's list.
pub(super) struct Tile {
    pub board: Board,
    pub squares: Vec<Square>,
    /// This holds the step at which the tour is on each square.
    steps: Vec<u32>,
    /// These are the moves of two laps, so that any stretch is one slice.
    onward: Vec<u8>,
    /// These are the moves of two laps the other way round, also from step 0.
    backward: Vec<u8>,
    /// The last leap of an open tour is imaginary, and its move means nothing.
    is_open: bool,
}

/// A switch drops one leap from each of two tours, and joins their ends by making the same move twice.
#[derive(Clone, Copy)]
pub(super) struct Switch {
    /// This leap is dropped from the first tile.
    pub exit: usize,
    /// This leap is dropped from the second tile.
    pub entry: usize,
    /// This is the index of the move that leads from the first tile to the second.
    pub choice: u8,
    /// The two leaps are parallel, so the start of one is joined to the start of the other, and not to its end.
    pub is_parallel: bool,
}

/// Returns the index of the opposite move. The moves are sorted, so opposites lie equally far from the two ends.
pub(super) fn opposite(moves: &[Move], choice: u8) -> u8 {
    (moves.len() - 1) as u8 - choice
}

impl Tile {
    pub fn new(board: Board, squares: Vec<Square>, moves: &[Move], is_open: bool) -> Self {
        let mut steps = vec![0; board.area()];
        (0..).zip(&squares).for_each(|(step, &square)| steps[board.index(square)] = step);
        let choice = |(from, to): (&Square, &Square)| {
            moves.iter().position(|&step| step == Move { dx: to.x - from.x, dy: to.y - from.y }).unwrap_or(0) as u8
        };
        let onward = squares.iter().zip(squares.iter().cycle().skip(1)).map(choice).collect::<Vec<u8>>().repeat(2);
        let backward = onward.iter().rev().map(|&choice| opposite(moves, choice)).collect();
        Self { board, squares, steps, onward, backward, is_open }
    }

    /// Returns the step at which the tour is on a square, or `None` if the square is off the tile.
    pub fn step_on(&self, square: Square) -> Option<usize> {
        self.board.contains(square).then(|| self.steps[self.board.index(square)] as usize)
    }

    /// Returns the number of leaps from one step onward to another. Neither may be above the length of a lap.
    pub fn leaps_between(&self, from: usize, to: usize) -> usize {
        let lap = self.squares.len();
        if from <= to { to - from } else { to + lap - from }
    }

    /// Returns the moves of `count` leaps onward from a step.
    pub fn onward(&self, step: usize, count: usize) -> &[u8] {
        &self.onward[step..][..count]
    }

    /// Returns the moves of `count` leaps backward from a step.
    pub fn backward(&self, step: usize, count: usize) -> &[u8] {
        &self.backward[self.squares.len() - step..][..count]
    }

    /// Returns the step that follows a leap, or `None` if the leap is imaginary.
    fn step_after(&self, leap: usize) -> Option<usize> {
        if leap + 1 < self.squares.len() { Some(leap + 1) } else { (!self.is_open).then_some(0) }
    }

    /// Lists the switches to a tile whose corner lies at `offset` from this one's.
    pub fn switches(&self, other: &Self, offset: Square, moves: &[Move]) -> Vec<Switch> {
        let reach = moves.iter().map(|step| step.dx).max().unwrap_or(0);
        let is_near = |at: i64, low: i64, side: u32| (low - reach..low + i64::from(side) + reach).contains(&at);
        let mut switches = Vec::new();
        for (exit, &from) in self.squares.iter().enumerate() {
            if !is_near(from.x, offset.x, other.board.width()) || !is_near(from.y, offset.y, other.board.height()) {
                continue;
            }
            let Some(to) = self.step_after(exit).map(|step| self.squares[step]) else { continue };
            for (choice, across) in (0..).zip(moves) {
                let landing = |at: Square| Square::new(at.x + across.dx - offset.x, at.y + across.dy - offset.y);
                let [Some(first), Some(second)] = [from, to].map(|end| other.step_on(landing(end))) else { continue };
                if other.step_after(first) == Some(second) {
                    switches.push(Switch { exit, entry: first, choice, is_parallel: true });
                } else if other.step_after(second) == Some(first) {
                    switches.push(Switch { exit, entry: second, choice, is_parallel: false });
                }
            }
        }
        switches
    }
}
