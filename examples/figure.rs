//! Draws a camel's shortest path into `camel.svg`: `cargo run --example figure`.
//!
//! The command line for it is
//! `leapers reach camel --board 12 --to 10,10 --theme dark --title "A camel's reach" -o camel.svg`.

use leapers::commands::Reach;
use leapers::{Board, Case, Format, Look, Square, Topology};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let board = Board::new(12, 12, Topology::Bounded)?;
    let case = Case::new("camel".parse()?, board, Square::new(0, 0))?;

    // The request says what to draw, and the look says how.
    let request = Reach::new([case]).to(Square::new(10, 10));
    let look = Look::dark().title("A camel's reach");
    let figure = request.draw(&look)?;

    // The library prints nothing and writes no file. It gives its warnings, and the file's bytes.
    for warning in figure.warnings(Format::Svg)? {
        eprintln!("warning: {warning}");
    }
    std::fs::write("camel.svg", figure.encode(Format::Svg)?)?;
    println!("Wrote camel.svg");
    Ok(())
}
