//! An option joined to the field that it sets, so that text can fill the field and be read back from it.

use std::path::Path;

use super::flag::{Flag, Form, Group};
use super::slot::{Required, Slot, Value};
use crate::error::{Error, Result};
use crate::scene::Outputs;

/// Options, each with the values that a recipe should hold for it.
pub(crate) type RecipeValues = Vec<(&'static Flag, Vec<String>)>;

pub(crate) struct Binding<'a> {
    pub flag: &'static Flag,
    pub group: Group,
    /// The outputs that the option changes, given the other options.
    pub affects: Outputs,
    /// The reason that the option changes no output, when another option is the cause.
    pub unused_because: Option<&'static str>,
    /// The error to give if the option is set, when the other options forbid it.
    pub conflict: Option<Error>,
    slot: Box<dyn Slot + 'a>,
}

impl Flag {
    /// Binds an `Option`, a `Vec` or a `bool`.
    pub fn bind<'a>(&'static self, slot: impl Slot + 'a) -> Binding<'a> {
        Binding {
            flag: self,
            group: self.group,
            affects: self.affects,
            unused_because: None,
            conflict: None,
            slot: Box::new(slot),
        }
    }

    /// Binds a field that always has a value, which is at first its default.
    pub fn value<'a, T: Value>(&'static self, field: &'a mut T) -> Binding<'a> {
        self.bind(Required(field))
    }
}

impl Binding<'_> {
    /// Overrides the flag's outputs, for a shared option that affects other outputs in this command.
    pub fn affecting(self, affects: Outputs) -> Self {
        Self { affects, ..self }
    }

    pub fn in_group(self, group: Group) -> Self {
        Self { group, ..self }
    }

    pub fn unused_if(self, condition: bool, reason: &'static str) -> Self {
        if condition { Self { affects: Outputs::NONE, unused_because: Some(reason), ..self } } else { self }
    }

    /// `subject` completes the sentence "the option does not apply to".
    pub fn does_not_apply_if(self, condition: bool, subject: &str) -> Self {
        let flag = self.flag;
        let refusal = || flag.refusal(format!("`{flag}` does not apply to {subject}"), format!("drop `{flag}`"));
        Self { conflict: condition.then(refusal), ..self }
    }

    pub fn repeats(&self) -> bool {
        self.slot.repeats()
    }

    pub fn texts(&self) -> Vec<String> {
        self.slot.texts()
    }

    /// Returns the values as a recipe holds them. Paths lose their folders, which are no business of a figure's readers.
    pub fn recipe_texts(&self) -> Vec<String> {
        let file_name = |path: &str| Some(Path::new(path).file_name()?.to_string_lossy().into_owned());
        let is_path = matches!(self.flag.form, Form::Path(_));
        self.texts().into_iter().map(|text| if is_path { file_name(&text).unwrap_or(text) } else { text }).collect()
    }

    pub fn clear(&mut self) {
        self.slot.clear();
    }

    /// Sets the option, or adds to it if it repeats.
    pub fn set(&mut self, text: &str) -> Result<()> {
        let form = self.flag.form;
        let outcome = if matches!(form, Form::List(_) | Form::Counts(..)) && self.repeats() {
            text.split(',').try_for_each(|item| self.slot.set(item, form))
        } else {
            self.slot.set(text, form)
        };
        outcome.map_err(|error| self.blame(error))
    }

    /// Replaces whatever the option held.
    pub fn replace(&mut self, texts: &[impl AsRef<str>]) -> Result<()> {
        self.clear();
        texts.iter().try_for_each(|text| self.set(text.as_ref()))
    }

    /// Refuses a number that a program has set out of range, and a value that the other options forbid.
    pub fn check(&self) -> Result<()> {
        self.slot.check(self.flag.form).map_err(|error| self.blame(error).within(&self.flag.to_string()))?;
        match &self.conflict {
            Some(conflict) if !self.texts().is_empty() => Err(conflict.clone()),
            _ => Ok(()),
        }
    }

    fn blame(&self, error: Error) -> Error {
        self.flag.blame(match self.flag.hint {
            Some(hint) => error.with_hint(hint),
            None => error,
        })
    }
}
