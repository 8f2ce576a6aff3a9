//! Compares the random walks of a few knights on the chessboard: `cargo run --example chain`.

use leapers::{Board, Case, Error, Outside, Topology};

fn main() -> Result<(), Error> {
    let board = Board::new(8, 8, Topology::Bounded)?;
    let start = "d4".parse()?;

    println!("knight   classes  lasts 5 steps  expected steps");
    for name in ["wazir", "knight", "camel", "zebra", "giraffe"] {
        let case = Case::new(name.parse()?, board, start)?;

        // A class is a set of squares that can all reach each other. `Outside::None` adds no states off the board.
        let classes = leapers::classes(&case, Outside::None)?.count();

        // The next two numbers are about the walk that picks any move at random, and ends when it falls off the board.
        let chance = leapers::survival(&case, 5)?.chances()[5];
        // There is no answer if the walk can never fall, as on a board whose edges wrap.
        let steps = leapers::expected_steps(&case)?.unwrap_or(f64::INFINITY);

        println!("{name:8} {classes:7} {chance:14.6} {steps:15.6}");
    }
    Ok(())
}
