//! An option joined to the field that it sets, so that text can fill the field and be read back from it.

use std::fmt::Display;
use std::num::ParseIntError;
use std::path::Path;
use std::str::FromStr;

use super::flag::{Flag, Form, Group, count_within};
use crate::error::{Error, Result};
use crate::parse::{clean, unknown};
use crate::scene::Outputs;

pub(crate) struct Binding<'a> {
    pub flag: &'static Flag,
    pub group: Group,
    /// The outputs that it changes, given the other options.
    pub affects: Outputs,
    /// Why it changes none, when another option is the reason.
    pub unused_because: Option<&'static str>,
    /// Why it may not be set at all, given the other options.
    pub conflict: Option<Error>,
    slot: Box<dyn Slot + 'a>,
}

/// A field, as text.
pub(crate) trait Slot {
    /// Sets the field, or adds to it if it is a list.
    fn set(&mut self, text: &str) -> Result<()>;
    /// Empties the field, if it can be empty.
    fn clear(&mut self);
    /// Its values, in their clean forms. A switch that is on has one.
    fn texts(&self) -> Vec<String>;

    fn repeats(&self) -> bool {
        false
    }
}

impl Flag {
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

    /// For a field that always has a value, at first its default.
    pub fn value<'a, T: Value>(&'static self, field: &'a mut T) -> Binding<'a> {
        self.bind(Always(field))
    }
}

impl Binding<'_> {
    /// For an option that several commands share, and that affects less in this one.
    pub fn affecting(self, affects: Outputs) -> Self {
        Self { affects, ..self }
    }

    /// For an option that this command borrows from another.
    pub fn in_group(self, group: Group) -> Self {
        Self { group, ..self }
    }

    pub fn unused_if(mut self, condition: bool, reason: &'static str) -> Self {
        if condition {
            self.affects = Outputs::NONE;
            self.unused_because = Some(reason);
        }
        self
    }

    pub fn refused_if(mut self, condition: bool, reason: &str) -> Self {
        if condition {
            let flag = self.flag;
            self.conflict =
                Some(flag.refusal(format!("`{flag}` does not apply to {reason}"), format!("drop `{flag}`")));
        }
        self
    }

    pub fn repeats(&self) -> bool {
        self.slot.repeats()
    }

    pub fn texts(&self) -> Vec<String> {
        self.slot.texts()
    }

    /// Its values as a recipe holds them. A file's folders are no business of a figure's readers.
    pub fn recorded_texts(&self) -> Vec<String> {
        let file_name = |path: &str| Some(Path::new(path).file_name()?.to_string_lossy().into_owned());
        let is_path = matches!(self.flag.form, Form::Path(_));
        self.texts().into_iter().map(|text| if is_path { file_name(&text).unwrap_or(text) } else { text }).collect()
    }

    pub fn clear(&mut self) {
        self.slot.clear();
    }

    /// Sets the option, or adds to it if it repeats.
    pub fn set(&mut self, text: &str) -> Result<()> {
        let outcome = match self.flag.form {
            Form::List(_) if self.repeats() => text.split(',').try_for_each(|item| self.slot.set(item)),
            Form::Count(_, least, most) => {
                count_within(text, least, most).and_then(|count| self.slot.set(&count.to_string()))
            }
            Form::Counts(_, most) => {
                text.split(',').try_for_each(|item| self.slot.set(&count_within(item, 0, most)?.to_string()))
            }
            _ => self.slot.set(text),
        };
        outcome.map_err(|error| match self.flag.hint {
            Some(hint) => self.flag.blame(error.with_hint(hint)),
            None => self.flag.blame(error),
        })
    }

    /// Replaces whatever the option held.
    pub fn replace(&mut self, texts: &[impl AsRef<str>]) -> Result<()> {
        self.clear();
        texts.iter().try_for_each(|text| self.set(text.as_ref()))
    }
}

/// What an option can hold: it prints in a form that it reads back.
pub(crate) trait Value: Display + Sized {
    fn read(text: &str) -> Result<Self>;
}

impl<T: FromStr<Err: ReadFault> + Display> Value for T {
    fn read(text: &str) -> Result<Self> {
        text.parse().map_err(ReadFault::into_error)
    }
}

pub(crate) trait ReadFault {
    fn into_error(self) -> Error;
}

impl ReadFault for Error {
    fn into_error(self) -> Error {
        self
    }
}

impl ReadFault for ParseIntError {
    fn into_error(self) -> Error {
        Error::limit(self.to_string()).with_hint("use a smaller number")
    }
}

struct Always<'a, T>(&'a mut T);

impl<T: Value> Slot for Always<'_, T> {
    fn set(&mut self, text: &str) -> Result<()> {
        *self.0 = T::read(text)?;
        Ok(())
    }

    fn clear(&mut self) {}

    fn texts(&self) -> Vec<String> {
        vec![self.0.to_string()]
    }
}

impl<T: Value> Slot for &mut Option<T> {
    fn set(&mut self, text: &str) -> Result<()> {
        **self = Some(T::read(text)?);
        Ok(())
    }

    fn clear(&mut self) {
        **self = None;
    }

    fn texts(&self) -> Vec<String> {
        self.iter().map(T::to_string).collect()
    }
}

impl<T: Value> Slot for &mut Vec<T> {
    fn set(&mut self, text: &str) -> Result<()> {
        self.push(T::read(text)?);
        Ok(())
    }

    fn clear(&mut self) {
        Vec::clear(self);
    }

    fn texts(&self) -> Vec<String> {
        self.iter().map(T::to_string).collect()
    }

    fn repeats(&self) -> bool {
        true
    }
}

impl Slot for &mut bool {
    fn set(&mut self, text: &str) -> Result<()> {
        **self = match clean(text).as_str() {
            "true" | "yes" | "on" => true,
            "false" | "no" | "off" => false,
            _ => return Err(unknown("switch setting", text, &["true", "false"])),
        };
        Ok(())
    }

    fn clear(&mut self) {
        **self = false;
    }

    fn texts(&self) -> Vec<String> {
        if **self { vec!["true".to_owned()] } else { Vec::new() }
    }
}
