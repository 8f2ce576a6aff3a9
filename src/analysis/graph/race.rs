//! Which of several pieces on one board gets to each square first.

use super::distances::Distances;
use crate::chess::{Case, Square};

/// How soon the first of the pieces gets to a square.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Arrival {
    pub moves: u32,
    /// The index of the piece, or `None` if several tie.
    pub winner: Option<usize>,
}

/// Returns `None` if no piece gets to `square`.
pub(crate) fn first_arrival(distances: &[Distances], square: Square) -> Option<Arrival> {
    let moves = distances.iter().filter_map(|piece| piece.to(square)).min()?;
    let mut quickest = (0..distances.len()).filter(|&piece| distances[piece].to(square) == Some(moves));
    let (first, second) = (quickest.next(), quickest.next());
    Some(Arrival { moves, winner: first.filter(|_| second.is_none()) })
}

#[derive(Default)]
pub(crate) struct Race {
    /// The number of squares that each piece gets to before any other does. A start of its own is one of them.
    pub wins: Vec<u64>,
    pub ties: u64,
    /// The number of squares that no piece gets to.
    pub missed: u64,
    /// The number of squares that more than one piece gets to, however late.
    pub contested: u64,
    /// The most moves after which some square is first reached.
    pub depth: u32,
    /// The fewest moves after which two pieces tie for a square, other than a start that they share.
    pub earliest_tie: Option<u32>,
    pub earliest_tied_squares: Vec<Square>,
}

impl Race {
    /// All the pieces are on the board of `case`.
    pub fn new(case: &Case, distances: &[Distances]) -> Self {
        let mut race = Self { wins: vec![0; distances.len()], ..Self::default() };
        for square in case.squares() {
            let Some(Arrival { moves, winner }) = first_arrival(distances, square) else {
                race.missed += 1;
                continue;
            };
            race.depth = race.depth.max(moves);
            race.contested += u64::from(distances.iter().filter_map(|piece| piece.to(square)).count() > 1);
            match winner {
                Some(piece) => race.wins[piece] += 1,
                None => race.add_tie(square, moves),
            }
        }
        race
    }

    fn add_tie(&mut self, square: Square, moves: u32) {
        self.ties += 1;
        if moves == 0 || self.earliest_tie.is_some_and(|earliest| earliest < moves) {
            return;
        }
        if self.earliest_tie.replace(moves) != Some(moves) {
            self.earliest_tied_squares.clear();
        }
        self.earliest_tied_squares.push(square);
    }
}
