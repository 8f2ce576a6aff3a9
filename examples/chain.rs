//! Compares the Markov chains of a few knights that start on d4: `cargo run --example chain`.

use leapers::{Board, Case, Error, Outside, Topology};

fn main() -> Result<(), Error> {
    println!("knight   classes  lasts 5 steps  expected steps");
    for name in ["wazir", "knight", "camel", "zebra", "giraffe"] {
        let case = Case::new(name.parse()?, Board::new(8, 8, Topology::Bounded)?, "d4".parse()?)?;
        let classes = leapers::classes(&case, Outside::None)?.count();
        let chance = leapers::survival(&case, 5)?.chances()[5];
        let steps = leapers::expected_steps(&case)?.unwrap_or(f64::INFINITY);
        println!("{name:8} {classes:7} {chance:14.6} {steps:15.6}");
    }
    Ok(())
}
