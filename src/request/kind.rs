//! Commands without their types, so that the code round them is written and compiled once.

use std::fmt;

use super::cases::Cases;
use super::command::{Command, Presenter};
use super::estimate::Estimate;
use super::worker::Worker;
use crate::cost::Cost;
use crate::encode::Format;
use crate::error::{Error, Result};
use crate::figure::{Look, PageKind};
use crate::options::{Binding, FileName, Flag};
use crate::parse::Choice;
use crate::scene::{Artefact, Output, Outputs};
use crate::words::listed;

/// A [`Command`]'s constants, and a way to make one.
#[derive(Clone, Copy)]
pub(crate) struct Kind {
    pub name: &'static str,
    pub about: &'static str,
    pub examples: &'static [&'static str],
    pub page: PageKind,
    pub one_case: Outputs,
    pub delay: u32,
    pub in_galleries: bool,
    pub variant: Option<&'static Flag>,
    outputs: fn() -> Vec<Output>,
    pub(super) usual: fn() -> Box<dyn AnyCommand>,
}

impl Kind {
    pub const fn of<C: Command>() -> Self {
        Self {
            name: C::NAME,
            about: C::ABOUT,
            examples: C::EXAMPLES,
            page: C::PAGE,
            one_case: C::ONE_CASE,
            delay: C::DELAY,
            in_galleries: C::IN_GALLERIES,
            variant: C::VARIANT,
            outputs: || C::PRESENTERS.iter().map(Presenter::output).collect(),
            usual: || Box::new(C::usual()),
        }
    }

    pub fn outputs(self) -> Outputs {
        (self.outputs)().into_iter().collect()
    }

    /// The first is the one that is written when none is asked for.
    pub fn formats(self) -> Vec<Format> {
        let mut formats = Vec::new();
        for output in (self.outputs)() {
            formats.extend(Format::all().filter(|format| format.output() == output));
        }
        formats
    }

    /// Without those of its cases and its look.
    pub fn own_flags(self) -> Vec<&'static Flag> {
        (self.usual)().options().iter().map(|option| option.flag).collect()
    }

    pub fn check_format(self, format: Format) -> Result<()> {
        if self.outputs().has(format.output()) {
            return Ok(());
        }
        let formats: Vec<&str> = self.formats().into_iter().map(Format::word).collect();
        Err(Error::input(format!("`{self}` cannot write {format}"))
            .with_hint(format!("use {}", listed(&formats, "or"))))
    }
}

impl PartialEq for Kind {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name)
    }
}

/// The methods of [`Command`], behind a pointer.
pub(super) trait AnyCommand: Send + Sync {
    fn boxed(&self) -> Box<dyn AnyCommand>;
    fn cases(&self) -> Option<&Cases>;
    fn cases_mut(&mut self) -> Option<&mut Cases>;
    fn options(&mut self) -> Vec<Binding<'_>>;
    fn affected_by(&self, look_option: &Flag) -> Outputs;
    fn input_file(&self) -> Option<(&FileName, &'static str)>;
    fn take_input(&mut self, text: Option<&str>) -> Result<()>;
    fn settle(&mut self, look: &Look) -> Result<()>;
    fn frames_per_move(&self) -> u16;
    fn depends_on_start(&self) -> bool;
    fn ways_to_ask_less(&self) -> Vec<&'static str>;
    fn check(&self, wanted: Outputs) -> Result<()>;
    fn warnings(&self, wanted: Outputs) -> Vec<String>;
    fn cost(&self, wanted: Outputs) -> Cost;
    fn estimate(&self, output: Output, look: &Look) -> Result<Estimate>;
    fn analyse(&self, wanted: Outputs, worker: Worker<'_>) -> Result<Box<dyn Analysed>>;
}

/// A command with its findings.
pub(crate) trait Analysed: Send + Sync {
    /// `output` must be one of those that were wanted.
    fn present<'a>(&'a self, output: Output, look: &'a Look) -> Result<Artefact<'a>>;
}

fn presenter<C: Command>(output: Output) -> Result<&'static Presenter<C>> {
    let presenter = C::PRESENTERS.iter().find(|presenter| presenter.output() == output);
    presenter.ok_or_else(|| Error::failure(format!("`{}` has no such output", C::NAME)))
}

impl<C: Command> AnyCommand for C {
    fn boxed(&self) -> Box<dyn AnyCommand> {
        Box::new(self.clone())
    }

    fn cases(&self) -> Option<&Cases> {
        Command::cases(self)
    }

    fn cases_mut(&mut self) -> Option<&mut Cases> {
        Command::cases_mut(self)
    }

    fn options(&mut self) -> Vec<Binding<'_>> {
        Command::options(self)
    }

    fn affected_by(&self, look_option: &Flag) -> Outputs {
        Command::affected_by(self, look_option)
    }

    fn input_file(&self) -> Option<(&FileName, &'static str)> {
        Command::input_file(self)
    }

    fn take_input(&mut self, text: Option<&str>) -> Result<()> {
        Command::take_input(self, text)
    }

    fn settle(&mut self, look: &Look) -> Result<()> {
        Command::settle(self, look)
    }

    fn frames_per_move(&self) -> u16 {
        Command::frames_per_move(self)
    }

    fn depends_on_start(&self) -> bool {
        Command::depends_on_start(self)
    }

    fn ways_to_ask_less(&self) -> Vec<&'static str> {
        Command::ways_to_ask_less(self)
    }

    fn check(&self, wanted: Outputs) -> Result<()> {
        if let Some(cases) = Command::cases(self).filter(|_| !self.serves_the_plane()) {
            cases.refuse_the_plane(C::NAME)?;
        }
        Command::check(self, wanted)
    }

    fn warnings(&self, wanted: Outputs) -> Vec<String> {
        Command::warnings(self, wanted)
    }

    fn cost(&self, wanted: Outputs) -> Cost {
        Command::cost(self, wanted)
    }

    fn estimate(&self, output: Output, look: &Look) -> Result<Estimate> {
        Ok(match presenter::<C>(output)? {
            Presenter::Still(_, size) | Presenter::Animation(_, size) => Estimate::Picture(size(self, look)?),
            Presenter::Network(_, size)
            | Presenter::Graph(_, size)
            | Presenter::Json(_, size)
            | Presenter::Sheet(_, size)
            | Presenter::Text(_, size)
            | Presenter::Tex(_, size) => Estimate::Data(size(self)),
        })
    }

    fn analyse(&self, wanted: Outputs, worker: Worker<'_>) -> Result<Box<dyn Analysed>> {
        let findings = Command::analyse(self, wanted, worker)?;
        Ok(Box::new(WithFindings { command: self.clone(), findings }))
    }
}

struct WithFindings<C: Command> {
    command: C,
    findings: C::Findings,
}

impl<C: Command> Analysed for WithFindings<C> {
    fn present<'a>(&'a self, output: Output, look: &'a Look) -> Result<Artefact<'a>> {
        let Self { command, findings } = self;
        Ok(match presenter::<C>(output)? {
            Presenter::Still(draw, _) => Artefact::Still(draw(command, findings, look)?),
            Presenter::Animation(draw, _) => Artefact::Animation(draw(command, findings, look)?),
            Presenter::Network(draw, _) => Artefact::Network(draw(command, findings, look)),
            Presenter::Graph(report, _) => Artefact::Graph(report(command, findings, look)),
            Presenter::Json(report, _) => Artefact::Json(report(command, findings)),
            Presenter::Sheet(report, _) => Artefact::Sheet(report(command, findings)),
            Presenter::Text(report, _) => Artefact::Text(report(command, findings, look)),
            Presenter::Tex(report, _) => Artefact::Tex(report(command, findings, look)),
        })
    }
}
