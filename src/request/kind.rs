//! A command's constants as a value, so that commands can be listed and looked up by name.

use std::fmt;

use super::command::{Command, Presenter, ResolvedCommand};
use super::erased::AnyCommand;
use crate::encode::Format;
use crate::error::{Error, Result};
use crate::figure::PageKind;
use crate::options::{Flag, Group};
use crate::scene::{Output, Outputs};
use crate::text::parse::Choice;
use crate::text::prose::listed;

/// Which command something is. Its fields are the constants of [`Command`].
#[derive(Clone, Copy)]
pub(crate) struct Kind {
    pub name: &'static str,
    pub about: &'static str,
    pub examples: &'static [&'static str],
    pub page: PageKind,
    pub one_case_outputs: Outputs,
    pub delay: u32,
    pub in_galleries: bool,
    pub needs_axes: bool,
    pub file_name_option: Option<&'static Flag>,
    outputs: fn() -> Vec<Output>,
    pub(super) with_defaults: fn() -> Box<dyn AnyCommand>,
}

impl Kind {
    pub const fn of<C: Command>() -> Self {
        Self {
            name: C::NAME,
            about: C::ABOUT,
            examples: C::EXAMPLES,
            page: C::PAGE,
            one_case_outputs: C::ONE_CASE_OUTPUTS,
            delay: C::DELAY,
            in_galleries: C::IN_GALLERIES,
            needs_axes: C::NEEDS_AXES,
            file_name_option: C::FILE_NAME_OPTION,
            outputs: || C::Resolved::PRESENTERS.iter().map(Presenter::output).collect(),
            with_defaults: || Box::new(C::with_defaults()),
        }
    }

    pub fn outputs(self) -> Outputs {
        self.outputs_in_order().collect()
    }

    /// Markup can show any command's still.
    fn outputs_in_order(self) -> impl Iterator<Item = Output> {
        let outputs = (self.outputs)();
        let markup = outputs.contains(&Output::Still).then_some(Output::Markup);
        outputs.into_iter().chain(markup)
    }

    pub fn has_animation(self) -> bool {
        self.outputs().has(Output::Animation)
    }

    pub fn has_parts(self) -> bool {
        self.page == PageKind::Parts
    }

    /// Refuses a command that draws no picture of its own.
    pub fn check_as_part(self) -> Result<()> {
        if self.has_parts() {
            Err(Error::input(format!("`{self}` cannot be a part")).with_hint("list its parts beside the others"))
        } else if self.outputs().has(Output::Still) {
            Ok(())
        } else {
            Err(Error::input(format!("`{self}` draws no figure")).with_hint("run it by itself"))
        }
    }

    /// The first format is the one that is written when none is asked for.
    pub fn formats(self) -> Vec<Format> {
        let formats_of = |output| Format::all().filter(move |format| format.output() == output);
        self.outputs_in_order().flat_map(formats_of).collect()
    }

    /// Returns the command's flags, without those that choose its cases and those of its look.
    pub fn own_flags(self) -> Vec<&'static Flag> {
        let flags = (self.with_defaults)().options().iter().map(|option| option.flag).collect::<Vec<_>>();
        flags.into_iter().filter(|flag| flag.group != Group::Cases).collect()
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
