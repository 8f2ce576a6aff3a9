//! The first phase of a request: a command and a look, just as they were asked.

use super::cases::{CaseOptions, KNIGHTS};
use super::command::Command;
use super::erased::AnyCommand;
use super::kind::Kind;
use crate::chess::SquareChoice;
use crate::error::{Error, Result};
use crate::figure::Look;
use crate::options::{Binding, FileName, Flag};
use crate::scene::Outputs;

#[derive(Clone)]
pub(crate) struct Request {
    pub kind: Kind,
    pub(super) command: Box<dyn AnyCommand>,
    pub look: Look,
}

impl Request {
    pub fn new(kind: Kind) -> Self {
        Self { kind, command: (kind.with_defaults)(), look: Look { delay: Some(kind.delay), ..Look::default() } }
    }

    pub fn of<C: Command>(command: &C) -> Self {
        Self { command: Box::new(command.clone()), ..Self::new(Kind::of::<C>()) }
    }

    /// Takes from `look` the settings that this command has options for.
    pub fn with_look(self, look: &Look) -> Self {
        let look = look.for_page(self.kind.page, self.kind.has_animation());
        Self { look: Look { delay: look.delay.or(Some(self.kind.delay)), ..look }, ..self }
    }

    pub fn case_options(&self) -> Option<&CaseOptions> {
        self.command.case_options()
    }

    pub fn walk_file(&self) -> Option<&FileName> {
        self.command.walk_file()
    }

    /// Binds the options of the command, and then those of its look.
    pub fn options(&mut self) -> Vec<Binding<'_>> {
        let (is_bare, quotes_the_knight) = (self.look.bare, self.look.quotes_the_knight());
        let mut look_options = self.look.options(self.kind.page, self.kind.has_animation());
        for option in look_options.iter_mut().filter(|option| option.unused_because.is_none()) {
            option.affects = self.command.affected_by(option.flag);
        }
        let mut options = self.command.options();
        // A map of the author's own values has no use for the knight, unless its words name it.
        for option in options.iter_mut().filter(|option| quotes_the_knight && *option.flag == KNIGHTS) {
            option.affects = KNIGHTS.affects;
        }
        options.extend(look_options);
        for option in options.iter_mut().filter(|option| is_bare && option.flag.is_hidden_when_bare) {
            option.affects = option.affects.without(Outputs::PICTURES);
            option.unused_because = Some("a bare board has no marks");
        }
        options
    }

    pub fn option(&mut self, flag: &Flag) -> Option<Binding<'_>> {
        self.options().into_iter().find(|option| option.flag == flag)
    }

    /// Returns the values of the first of the command's options that `is_wanted` picks.
    pub fn texts_of(&self, is_wanted: impl Fn(&Flag) -> bool) -> Vec<String> {
        let mut command = self.command.clone();
        let option = command.options().into_iter().find(|option| is_wanted(option.flag));
        option.map(|option| option.texts()).unwrap_or_default()
    }

    /// Returns the square of `--to`.
    pub fn target(&self) -> Option<SquareChoice> {
        self.texts_of(|flag| flag.key == "to").pop()?.parse().ok()
    }

    /// Returns the value of the option that [`Kind::file_name_option`] names, or the commands of the first few parts.
    pub fn variant(&self) -> Option<String> {
        const MAX_NAMED_PARTS: usize = 4;
        if self.kind.has_parts() {
            let parts = self.command.parts().iter().take(MAX_NAMED_PARTS);
            return Some(parts.map(|part| part.asked().kind.name).collect::<Vec<_>>().join("-"));
        }
        self.texts_of(|flag| self.kind.file_name_option == Some(flag)).pop()
    }

    pub fn check_animation(&self) -> Result<()> {
        if !self.kind.has_animation() {
            return Err(Error::input(format!("`{}` has no animation", self.kind)).with_hint("draw a still"));
        }
        self.command.check_animation()
    }
}
