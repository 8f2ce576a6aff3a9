//! Writes a figure to `camel.svg`: `cargo run --example figure`.

use leapers::commands::Reach;
use leapers::{Board, Case, Format, Look, Topology};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let case = Case::new("camel".parse()?, Board::new(12, 12, Topology::Bounded)?, "a1".parse()?)?;
    let figure = Reach::new([case]).to("k11".parse()?).draw(&Look::dark().title("A camel's reach"))?;
    for warning in figure.warnings(Format::Svg)? {
        eprintln!("warning: {warning}");
    }
    std::fs::write("camel.svg", figure.encode(Format::Svg)?)?;
    Ok(())
}
