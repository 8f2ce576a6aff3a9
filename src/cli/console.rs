//! Standard output and standard error: data on one; progress, warnings and errors on the other.

use std::io::{self, IsTerminal, Write};

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};

use super::meter::Meter;
use crate::error::{Error, ErrorKind, Result};
use crate::plan::{Plan, Stream};
use crate::run::{self, Runner, Summary};
use crate::store::{self, Mode};
use crate::words::counted;

/// A full disk fails every file alike, and a screenful says so.
const MOST_ERRORS: usize = 20;

pub(super) struct Console {
    colour_is_welcome: bool,
}

/// With standard error closed there is nobody left to tell.
fn tell(text: &str) {
    _ = writeln!(io::stderr(), "{text}");
}

fn write_out(bytes: &[u8]) -> io::Result<()> {
    io::stdout().write_all(bytes).and_then(|()| io::stdout().flush())
}

impl Console {
    pub fn new() -> Self {
        // Without the handler Ctrl-C still stops the run, and the next one clears up.
        _ = ctrlc::set_handler(|| {
            store::abandon_all();
            tell("\ninterrupted: every file is whole, and the same command finishes the job");
            std::process::exit(1);
        });
        Self { colour_is_welcome: std::env::var_os("NO_COLOR").is_none_or(|setting| setting.is_empty()) }
    }

    pub fn stream(&self) -> Stream {
        if io::stdout().is_terminal() { Stream::Terminal } else { Stream::Pipe }
    }

    pub fn note(&self, text: &str) {
        tell(text);
    }

    pub fn print(&self, bytes: &[u8]) -> Result<u8> {
        Error::of_stream(write_out(bytes)).map_or(Ok(0), Err)
    }

    /// Prints clap's help or complaint, and returns the exit status.
    pub fn usage(&self, usage: &clap::Error) -> u8 {
        let failed = Error::of_stream(usage.print()).is_some();
        if usage.use_stderr() { 2 } else { failed.into() }
    }

    /// Reports the errors, if there are any, and returns the exit status.
    pub fn fail(&self, errors: &[Error]) -> u8 {
        errors.iter().take(MOST_ERRORS).for_each(|error| tell(&self.rendered(error)));
        if errors.len() > MOST_ERRORS {
            tell(&format!("and {}", counted((errors.len() - MOST_ERRORS) as u64, "more error")));
        }
        errors.iter().map(|error| if error.kind() == ErrorKind::Failure { 1 } else { 2 }).min().unwrap_or(0)
    }

    fn rendered(&self, error: &Error) -> String {
        let Some(place) = error.place() else {
            let hint = error.hint().map_or(String::new(), |hint| format!("\n hint: {hint}"));
            return format!("error: {}{hint}", error.message());
        };
        let snippet = Snippet::source(&place.source.text)
            .path(&place.source.name)
            .annotation(AnnotationKind::Primary.span(place.span.clone()));
        let hint = error.hint().map(|hint| Level::HELP.with_name("hint").message(hint));
        let report = [Level::ERROR.primary_title(error.message()).element(snippet).elements(hint)];
        let renderer =
            if self.colour_is_welcome && io::stderr().is_terminal() { Renderer::styled() } else { Renderer::plain() };
        renderer.render(&report)
    }

    /// Gives the plan's warnings and runs it, under a progress bar if it takes a while on a terminal.
    pub fn carry_out(&self, plan: &Plan, mode: Mode) -> Summary {
        plan.warnings.iter().for_each(|warning| tell(&format!("warning: {warning}")));
        let (meter, on_terminal) = (Meter::new(plan.work()), self.stream() == Stream::Terminal);
        let stream = |bytes: &[u8]| {
            if on_terminal {
                meter.dismiss();
            }
            write_out(bytes)
        };
        let (coloured, progress) = (self.colour_is_welcome && on_terminal, |work: f64| meter.advance(work));
        let runner = Runner { mode, stream: &stream, coloured, progress: &progress };
        let summary = meter.shown_during(|| run::carry_out(plan, &runner));
        summary.warnings.iter().for_each(|warning| tell(&format!("warning: {warning}")));
        summary
    }
}
