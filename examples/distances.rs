//! Prints the fewest moves from the corner of the chessboard to each square: `cargo run --example distances -- zebra`.

use leapers::{Board, Case, Error, Knight, Square, Topology};

fn main() -> Result<(), Error> {
    // A knight is written as on the command line: `3,2`, `zebra` or `2,1+3,1`.
    let argument = std::env::args().nth(1);
    let knight: Knight = argument.as_deref().unwrap_or("2,1").parse()?;

    // A case is a knight, a board and the square where it starts.
    let board = Board::new(8, 8, Topology::Bounded)?;
    let case = Case::new(knight, board, Square::new(0, 0))?;
    let distances = leapers::distances(&case)?;

    println!("The {case} reaches {} squares.", distances.reached());
    // y counts from the bottom, so the top row is printed first.
    for y in (0..8).rev() {
        for x in 0..8 {
            match distances.to(Square::new(x, y)) {
                Some(moves) => print!("{moves:3}"),
                None => print!("  ."),
            }
        }
        println!();
    }
    Ok(())
}
