//! Roughly how many bytes a file will have, so that a huge one can be warned of before it is written.

use super::job::Job;
use super::task::Task;
use crate::analysis::exact;
use crate::analysis::fields::Field;
use crate::chess::Case;
use crate::encode::Format;

/// A float in full, with the mark that parts it from the next.
const FLOAT_BYTES: f64 = 21.0;

fn digits(number: f64) -> f64 {
    libm::log10(number.max(1.0)).floor() + 1.0
}

/// Of data and DOT. Pictures are held to their own limits.
pub(super) fn estimate(job: &Job, format: Format) -> f64 {
    job.cases.iter().map(|case| of_case(job, case, format)).sum()
}

fn of_case(job: &Job, case: &Case, format: Format) -> f64 {
    let board = case.board();
    let squares = board.area() as f64;
    let square_bytes = digits(board.width().into()) + digits(board.height().into()) + 2.0;
    let if_csv = |bytes: f64| if format == Format::Csv { bytes + case.slug().len() as f64 + 5.0 } else { 0.0 };
    match job.task {
        _ if format.is_picture() => 0.0,
        Task::Reach { .. } => squares * (digits(board.longer_side().into()) + 1.0 + if_csv(square_bytes)),
        Task::Roam { steps, .. } => steps as f64 * (square_bytes + 2.0 + if_csv(digits(steps as f64))),
        Task::Survival(task) => {
            let floats = 2.0 + if task.simulate.is_some() { 2.0 } else { 0.0 };
            let fraction = if task.exact { exact::fraction_length(case, task.steps as f64 / 2.0) } else { 0.0 };
            task.steps as f64 * (floats * FLOAT_BYTES + fraction + if_csv(digits(task.steps as f64)))
        }
        Task::Classes { outside, orbits, graph_options } => {
            let states = (squares + outside.most_states(case)) / if orbits { 4.0 } else { 1.0 };
            let arcs = states * f64::from(case.knight().move_count());
            match format {
                Format::Dot if !graph_options.condense => states * 90.0 + arcs * (2.0 * square_bytes + 28.0),
                Format::Json => states * (square_bytes + 2.0),
                _ => 0.0,
            }
        }
        Task::Map(query) => {
            let squares = squares + if query.field == Field::Exits { case.rim_area() } else { 0.0 };
            let steps = if query.field.is_solved() { query.field.unknowns(case) as f64 } else { query.steps as f64 };
            let fraction =
                if query.exact && !query.field.is_whole() { exact::fraction_length(case, steps) } else { 0.0 };
            let value = if query.field.is_whole() { 3.0 } else { FLOAT_BYTES };
            squares * (value + fraction + if_csv(square_bytes))
        }
        Task::Matrix(request) => {
            let (rows, columns) = request.size(case);
            let steps = if request.part.is_solved() { rows } else { request.power as f64 };
            rows * columns * if request.exact { exact::fraction_length(case, steps) } else { FLOAT_BYTES }
        }
        Task::Explain | Task::Atlas(..) | Task::Clock(_) => 0.0,
    }
}
