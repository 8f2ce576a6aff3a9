//! Prints a knight's distances from the corner of the chessboard: `cargo run --example distances -- zebra`.

use leapers::{Board, Case, Error, Square, Topology};

fn main() -> Result<(), Error> {
    let knight = std::env::args().nth(1).as_deref().unwrap_or("2,1").parse()?;
    let case = Case::new(knight, Board::new(8, 8, Topology::Bounded)?, Square::new(0, 0))?;
    let distances = leapers::distances(&case)?;
    println!("The {case} reaches {} squares.", distances.reached());
    for y in (0..8).rev() {
        let entry = |x: i64| distances.to(Square::new(x, y)).map_or("  .".to_owned(), |moves| format!("{moves:3}"));
        println!("{}", (0..8).map(entry).collect::<String>());
    }
    Ok(())
}
