//! Data goes to standard output. Progress, warnings and errors go to standard error.

use std::io::{self, IsTerminal, Write};

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};

use super::meter::ProgressMeter;
use crate::app::plan::{Plan, Stdout};
use crate::app::run::{self, Runner, Summary};
use crate::app::store::{self, Mode};
use crate::error::{Error, ErrorKind, Result};
use crate::text::prose::{counted, grouped, rounded};

/// A full disk fails every file alike, so one screenful of errors is enough.
const MAX_ERRORS: usize = 20;

pub(super) struct Console {
    allows_colour: bool,
}

/// Writes a line to standard error. If that is closed, there is nobody left to tell.
fn print_to_stderr(text: &str) {
    _ = writeln!(io::stderr(), "{text}");
}

fn warn(warning: &str) {
    print_to_stderr(&format!("warning: {warning}"));
}

fn write_out(bytes: &[u8]) -> io::Result<()> {
    io::stdout().write_all(bytes).and_then(|()| io::stdout().flush())
}

impl Console {
    pub fn new() -> Self {
        // Without the handler Ctrl-C still stops the run, and the next run deletes its temporary files.
        _ = ctrlc::set_handler(|| {
            store::abandon_all();
            print_to_stderr("\ninterrupted: every file is whole, and the same command finishes the job");
            std::process::exit(1);
        });
        Self { allows_colour: std::env::var_os("NO_COLOR").is_none_or(|setting| setting.is_empty()) }
    }

    pub fn stdout(&self) -> Stdout {
        if io::stdout().is_terminal() { Stdout::Terminal } else { Stdout::Pipe }
    }

    pub fn note(&self, text: &str) {
        print_to_stderr(text);
    }

    /// Writes to standard output, and returns exit status 0 so that a command can end with this call.
    pub fn print(&self, bytes: &[u8]) -> Result<u8> {
        Error::from_stdout_write(write_out(bytes)).map_or(Ok(0), Err)
    }

    /// Prints clap's help or complaint, and returns the exit status.
    pub fn usage(&self, usage: &clap::Error) -> u8 {
        let failure = Error::from_stdout_write(usage.print());
        if usage.use_stderr() { 2 } else { self.report_errors(failure.as_slice()) }
    }

    /// Reports a run's errors, and returns the exit status. It is never 2 once a file is written, since 2 promises that
    /// none was.
    pub fn report_run(&self, summary: &Summary) -> u8 {
        let status = self.report_errors(&summary.errors);
        if summary.written > 0 { status.min(1) } else { status }
    }

    /// Reports any errors, and returns the exit status: 0 for none, 1 if any work began and could not finish, and 2 if
    /// all are refusals.
    pub fn report_errors(&self, errors: &[Error]) -> u8 {
        errors.iter().take(MAX_ERRORS).for_each(|error| print_to_stderr(&self.rendered(error)));
        if errors.len() > MAX_ERRORS {
            print_to_stderr(&format!("and {}", counted((errors.len() - MAX_ERRORS) as u64, "more error")));
        }
        errors.iter().map(|error| if error.kind() == ErrorKind::Failure { 1 } else { 2 }).min().unwrap_or(0)
    }

    fn rendered(&self, error: &Error) -> String {
        let Some(location) = error.location() else {
            let hint = error.hint().map_or(String::new(), |hint| format!("\n hint: {hint}"));
            return format!("error: {}{hint}", error.message());
        };
        let snippet = Snippet::source(&location.source.text)
            .path(&location.source.name)
            .annotation(AnnotationKind::Primary.span(location.span.clone()));
        let hint = error.hint().map(|hint| Level::HELP.with_name("hint").message(hint));
        let report = [Level::ERROR.primary_title(error.message()).element(snippet).elements(hint)];
        let renderer =
            if self.allows_colour && io::stderr().is_terminal() { Renderer::styled() } else { Renderer::plain() };
        renderer.render(&report)
    }

    pub fn print_estimate(&self, plan: &Plan) -> Result<u8> {
        plan.warnings.iter().for_each(|warning| warn(warning));
        let cards = if plan.galleries.is_empty() { String::new() } else { format!(", for {}", plan.cards_in_words()) };
        let seconds = rounded((plan.operations() / 1e9).max(0.01), 1);
        let megabytes = grouped((plan.peak_memory() / 1e6).ceil().max(1.0) as u64);
        self.print(
            format!("about {seconds} s of work on one core, very roughly, and {megabytes} MB of data{cards}\n")
                .as_bytes(),
        )
    }

    /// Prints the plan's warnings and runs it, with a progress bar if it takes a while on a terminal.
    pub fn execute(&self, plan: &Plan, mode: Mode) -> Summary {
        plan.warnings.iter().for_each(|warning| warn(warning));
        let meter = ProgressMeter::new(plan.operations());
        let on_terminal = self.stdout() == Stdout::Terminal;
        let print = |bytes: &[u8]| {
            if on_terminal {
                meter.dismiss();
            }
            write_out(bytes)
        };
        let progress = |work: f64| meter.advance(work);
        let runner =
            Runner { mode, print: &print, is_coloured: self.allows_colour && on_terminal, progress: &progress };
        let summary = meter.shown_during(|| run::execute_on_own_threads(plan, &runner));
        summary.warnings.iter().for_each(|warning| warn(warning));
        summary
    }
}
