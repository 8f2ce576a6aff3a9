//! The `leapers` command.

fn main() -> std::process::ExitCode {
    leapers::main()
}
