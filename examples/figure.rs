//! Writes a figure to `camel.svg`: `cargo run --example figure`.

use leapers::Format;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let svg = leapers::render(["reach", "camel", "--board", "12", "--title", "A camel's reach"], Format::Svg)?;
    std::fs::write("camel.svg", svg)?;
    Ok(())
}
