//! The traits of `command.rs` as trait objects, so that one request type can hold any command.

use std::sync::Arc;

use super::cases::{CaseOptions, Cases, InputFiles};
use super::command::{Command, Presenter, ResolvedCommand, StartRole};
use super::estimate::Estimate;
use super::listed::ListedRequest;
use super::worker::Worker;
use crate::error::{Error, Result};
use crate::figure::{FigureSpec, ResolvedLook};
use crate::limits::cost::Cost;
use crate::options::{Binding, FileName, Flag, RecipeValues};
use crate::results::AnyResults;
use crate::scene::{Artefact, Output, Outputs};

pub(super) trait AnyCommand: Send + Sync {
    fn boxed(&self) -> Box<dyn AnyCommand>;
    fn case_options(&self) -> Option<&CaseOptions>;
    fn options(&mut self) -> Vec<Binding<'_>>;
    fn affected_by(&self, look_option: &Flag) -> Outputs;
    fn walk_file(&self) -> Option<&FileName>;
    fn parts(&self) -> &[ListedRequest];
    fn list_cases(&self, files: &InputFiles) -> Result<Cases>;
    fn start_role(&self) -> StartRole;
    fn check_animation(&self) -> Result<()>;
    fn resolve(&self, cases: Cases, look: &ResolvedLook, wanted: Outputs) -> Result<Arc<dyn AnyResolvedCommand>>;
}

impl Clone for Box<dyn AnyCommand> {
    fn clone(&self) -> Self {
        (**self).boxed()
    }
}

impl<C: Command> AnyCommand for C {
    fn boxed(&self) -> Box<dyn AnyCommand> {
        Box::new(self.clone())
    }

    fn case_options(&self) -> Option<&CaseOptions> {
        Command::case_options(self)
    }

    fn options(&mut self) -> Vec<Binding<'_>> {
        Command::options(self)
    }

    fn affected_by(&self, look_option: &Flag) -> Outputs {
        Command::affected_by(self, look_option)
    }

    fn walk_file(&self) -> Option<&FileName> {
        Command::walk_file(self)
    }

    fn parts(&self) -> &[ListedRequest] {
        Command::parts(self)
    }

    fn list_cases(&self, files: &InputFiles) -> Result<Cases> {
        Command::list_cases(self, files)
    }

    fn start_role(&self) -> StartRole {
        Command::start_role(self)
    }

    fn check_animation(&self) -> Result<()> {
        Command::check_animation(self)
    }

    fn resolve(&self, cases: Cases, look: &ResolvedLook, wanted: Outputs) -> Result<Arc<dyn AnyResolvedCommand>> {
        if !self.serves_the_plane() {
            cases.refuse_the_plane(C::NAME)?;
        }
        let resolved = Command::resolve(self, cases, look)?;
        resolved.check_outputs(wanted)?;
        Ok(Arc::new(resolved))
    }
}

pub(super) trait AnyResolvedCommand: Send + Sync {
    fn recipe_values(&self) -> RecipeValues;
    fn frames_per_move(&self) -> u16;
    fn warnings(&self, wanted: Outputs) -> Vec<String>;
    fn ways_to_ask_less(&self) -> Vec<&'static str>;
    fn cost(&self, wanted: Outputs) -> Cost;
    fn estimate(&self, output: Output, look: &ResolvedLook) -> Result<Estimate>;
    fn analyse(self: Arc<Self>, wanted: Outputs, worker: Worker<'_>) -> Result<Box<dyn Analysed>>;
}

impl<C: ResolvedCommand> AnyResolvedCommand for C {
    fn recipe_values(&self) -> RecipeValues {
        ResolvedCommand::recipe_values(self)
    }

    fn frames_per_move(&self) -> u16 {
        ResolvedCommand::frames_per_move(self)
    }

    fn warnings(&self, wanted: Outputs) -> Vec<String> {
        ResolvedCommand::warnings(self, wanted)
    }

    fn ways_to_ask_less(&self) -> Vec<&'static str> {
        ResolvedCommand::ways_to_ask_less(self)
    }

    fn cost(&self, wanted: Outputs) -> Cost {
        ResolvedCommand::cost(self, wanted)
    }

    fn estimate(&self, output: Output, look: &ResolvedLook) -> Result<Estimate> {
        Ok(match presenter::<C>(output)? {
            Presenter::Still(_, size) | Presenter::Animation(_, size) => Estimate::Picture(size(self, look)?),
            Presenter::Network(_, size)
            | Presenter::Graph(_, size)
            | Presenter::Json(_, size)
            | Presenter::Sheet(_, size)
            | Presenter::Text(_, size)
            | Presenter::Tex(_, size) => Estimate::Data(size(self)),
            Presenter::OfParts(_) => return Err(lacks(output)),
        })
    }

    fn analyse(self: Arc<Self>, wanted: Outputs, worker: Worker<'_>) -> Result<Box<dyn Analysed>> {
        let results = ResolvedCommand::analyse(&*self, wanted, worker)?;
        Ok(Box::new(WithResults { command: self, results }))
    }
}

/// A command with its results.
pub(crate) trait Analysed: Send + Sync {
    /// `output` must be one of those that the analysis was asked for.
    fn present<'a>(&'a self, output: Output, look: &'a ResolvedLook) -> Result<Artefact<'a>>;

    /// Returns a still or an animation before it is laid out.
    fn spec<'a>(&'a self, output: Output, look: &'a ResolvedLook) -> Result<FigureSpec<'a>>;

    /// The analysis must have been asked for JSON.
    fn into_typed(self: Box<Self>) -> AnyResults;

    /// Returns the analysis of each part of a composed page.
    fn parts(&self) -> &[Box<dyn Analysed>] {
        &[]
    }
}

struct WithResults<C: ResolvedCommand> {
    command: Arc<C>,
    results: C::Results,
}

impl<C: ResolvedCommand> Analysed for WithResults<C> {
    fn present<'a>(&'a self, output: Output, look: &'a ResolvedLook) -> Result<Artefact<'a>> {
        let Self { command, results } = self;
        Ok(match presenter::<C>(output)? {
            Presenter::Still(draw, _) => Artefact::Still(draw(command, results, look)?.page()?.into_still()),
            Presenter::Animation(draw, _) => {
                Artefact::Animation(draw(command, results, look)?.without_insets().page()?.into_animation())
            }
            Presenter::Network(draw, _) => Artefact::Network(draw(command, results, look)),
            Presenter::Graph(report, _) => Artefact::Graph(report(command, results, look)),
            Presenter::Json(report, _) => Artefact::Json(report(command, results)),
            Presenter::Sheet(report, _) => Artefact::Sheet(report(command, results)),
            Presenter::Text(report, _) => Artefact::Text(report(command, results, look)),
            Presenter::Tex(report, _) => Artefact::Tex(report(command, results, look)),
            Presenter::OfParts(_) => return Err(lacks(output)),
        })
    }

    fn spec<'a>(&'a self, output: Output, look: &'a ResolvedLook) -> Result<FigureSpec<'a>> {
        match presenter::<C>(output)? {
            Presenter::Still(draw, _) | Presenter::Animation(draw, _) => draw(&self.command, &self.results, look),
            _ => Err(lacks(output)),
        }
    }

    fn into_typed(self: Box<Self>) -> AnyResults {
        self.command.typed(self.results)
    }
}

fn presenter<C: ResolvedCommand>(output: Output) -> Result<&'static Presenter<C>> {
    let presenter = C::PRESENTERS.iter().find(|presenter| presenter.output() == output);
    presenter.ok_or_else(|| lacks(output))
}

pub(super) fn lacks(output: Output) -> Error {
    Error::failure(format!("the command has no {output:?} output"))
}
