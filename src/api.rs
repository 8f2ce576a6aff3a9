//! The library's entry points. Each holds its request to the limits before any work starts.

use std::io::Write;
use std::sync::{Mutex, PoisonError};

use crate::analysis::UNWATCHED;
use crate::analysis::graph::chain::Outside;
use crate::analysis::graph::classes::Classes;
use crate::analysis::graph::distances::Distances;
use crate::analysis::markov::solve;
use crate::analysis::markov::survival::Survival;
use crate::chess::Case;
use crate::encode::Format;
use crate::error::Error;
use crate::limits;
use crate::options::{Kind, arguments};
use crate::plan::{Plan, Stream};
use crate::run::{self, Runner};
use crate::store::Mode;

/// The fewest moves from the start to every square.
///
/// Time is proportional to squares × moves, and the result takes two bytes a square (four, past a
/// depth of 65,534).
///
/// ```
/// use leapers::{Board, Case, Knight, Square, Topology};
///
/// let case = Case::new(Knight::new(2, 1)?, Board::new(8, 8, Topology::Bounded)?, Square::new(0, 0))?;
/// let distances = leapers::distances(&case)?;
/// assert_eq!(distances.to("h8".parse()?), Some(6));
/// assert_eq!(distances.layers(), [1, 2, 9, 20, 21, 10, 1]);
/// # Ok::<(), leapers::Error>(())
/// ```
///
/// # Errors
/// If the work or memory would be over a limit.
pub fn distances(case: &Case) -> Result<Distances, Error> {
    Distances::cost(case).check(|| format!("searching for the {case}"))?;
    Ok(Distances::new(case, UNWATCHED))
}

/// The communicating classes of the chain that `outside` picks. The start plays no part.
///
/// Time is proportional to states × moves, and memory to the states.
///
/// ```
/// use leapers::{Board, Case, Knight, Outside, Square, Topology};
///
/// let case = Case::new(Knight::new(2, 1)?, Board::new(8, 8, Topology::Bounded)?, Square::new(0, 0))?;
/// let classes = leapers::classes(&case, Outside::Rim)?;
/// assert_eq!((classes.states(), classes.count(), classes.components()), (144, 81, 5));
/// # Ok::<(), leapers::Error>(())
/// ```
///
/// # Errors
/// If the states, work or memory would be over a limit.
pub fn classes(case: &Case, outside: Outside) -> Result<Classes, Error> {
    outside.check(case)?;
    Classes::cost(case, outside, false).check(|| format!("finding the classes of the {case}"))?;
    Ok(Classes::new(case, outside, false, UNWATCHED))
}

/// The chance that the falling walk is still on the board after each of 0 to `steps` steps. That
/// walk picks uniformly among all moves, and ends when one leaves the board.
///
/// Time is proportional to squares × moves × steps, and memory to squares + steps.
///
/// ```
/// use leapers::{Board, Case, Knight, Topology};
///
/// let case = Case::new(Knight::new(2, 1)?, Board::new(8, 8, Topology::Bounded)?, "d4".parse()?)?;
/// assert_eq!(leapers::survival(&case, 5)?.chances()[5], 0.35565185546875);
/// # Ok::<(), leapers::Error>(())
/// ```
///
/// # Errors
/// If the steps, work or memory would be over a limit.
pub fn survival(case: &Case, steps: u64) -> Result<Survival, Error> {
    let subject = || format!("the curve of the {case}");
    limits::STEPS.check(steps as f64, subject)?;
    Survival::cost(case, steps).check(subject)?;
    Survival::new(case, steps, UNWATCHED)
}

/// The expected steps of the falling walk, its last included, right to 10⁻⁹ relatively; `None` on a
/// modular board, where it never falls.
///
/// Time is proportional to squares × moves × the longer side, and memory to the squares.
///
/// ```
/// use leapers::{Board, Case, Knight, Topology};
///
/// let case = Case::new(Knight::new(2, 1)?, Board::new(8, 8, Topology::Bounded)?, "a1".parse()?)?;
/// assert!(leapers::expected_steps(&case)?.is_some_and(|steps| (steps - 101338.0 / 51901.0).abs() < 1e-9));
/// # Ok::<(), leapers::Error>(())
/// ```
///
/// # Errors
/// If the work or memory would be over a limit.
pub fn expected_steps(case: &Case) -> Result<Option<f64>, Error> {
    solve::lifetimes_cost(case).check(|| format!("solving for the {case}"))?;
    solve::expected_steps(case, UNWATCHED)
}

/// The bytes of one figure or report, from the words of its command line after `leapers`.
///
/// They are the bytes that the command would write. Nothing is printed or written, and only a theme
/// file is read. It costs what the command does: a few milliseconds for a default figure.
///
/// ```
/// use leapers::Format;
///
/// let dot = leapers::render(["classes", "camel", "--board", "6"], Format::Dot)?;
/// assert!(dot.starts_with(b"digraph"));
/// assert!(leapers::render(["reach", "camle"], Format::Svg).is_err());
/// # Ok::<(), leapers::Error>(())
/// ```
///
/// # Errors
/// Wherever the command would exit 2; for `gallery` and the commands that draw nothing; and for
/// `-o` and `--format`.
pub fn render(words: impl IntoIterator<Item: AsRef<str>>, format: Format) -> Result<Vec<u8>, Error> {
    let words: Vec<String> = words.into_iter().map(|word| word.as_ref().to_owned()).collect();
    let kind: Kind = words.first().map_or("", String::as_str).parse()?;
    kind.check_format(format)?;
    let matches = arguments::command(kind).disable_help_flag(true).try_get_matches_from(&words).map_err(|usage| {
        let complaint = usage.to_string();
        let first_line = complaint.lines().next().unwrap_or_default().trim_start_matches("error: ");
        Error::input(first_line).with_hint(format!("`leapers {kind} --help` lists the options"))
    })?;
    let mut request = arguments::request(kind, &matches)?;
    if !request.options.output.is_empty() || request.options.format.replace(format).is_some() {
        return Err(
            Error::input("`render` returns its bytes, and takes no `-o` or `--format`").with_hint("leave them out")
        );
    }
    let (plan, bytes) = (Plan::of_request(&request, Stream::Pipe)?, Mutex::new(Vec::new()));
    let stream = |more: &[u8]| bytes.lock().unwrap_or_else(PoisonError::into_inner).write_all(more);
    let runner = Runner { mode: Mode::Write, stream: &stream, coloured: false, progress: UNWATCHED };
    let failure = run::carry_out(&plan, &runner).errors.into_iter().next();
    failure.map_or(Ok(bytes.into_inner().unwrap_or_else(PoisonError::into_inner)), Err)
}
