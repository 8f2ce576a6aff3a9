//! The kinds of field that an option can set, and the kinds of value that they can hold.

use std::fmt::Display;
use std::str::FromStr;

use super::flag::Form;
use crate::chess::SquareChoice;
use crate::error::{Error, Result, quoted};
use crate::text::parse::{Choice, clean, count, unknown};
use crate::text::prose::grouped;

/// A field that can be set from text and read back as text.
pub(crate) trait Slot {
    /// Sets the field, or adds to it if it is a list.
    fn set(&mut self, text: &str, form: Form) -> Result<()>;

    /// Empties the field, if it can be empty.
    fn clear(&mut self);

    /// Returns the values in their clean forms. A switch that is on has one value.
    fn texts(&self) -> Vec<String>;

    /// Refuses a value that is outside the range of `form`.
    fn check(&self, _form: Form) -> Result<()> {
        Ok(())
    }

    fn repeats(&self) -> bool {
        false
    }
}

/// A value of an option. It prints in a form that it reads back.
pub(crate) trait Value: Display + Sized {
    fn read(text: &str, form: Form) -> Result<Self>;

    fn check(&self, _form: Form) -> Result<()> {
        Ok(())
    }
}

/// A type with this trait is a [`Value`] that reads itself with `FromStr`. Whole numbers lack it, since their flag
/// gives their range.
pub(crate) trait ParsedValue: FromStr<Err = Error> + Display {}

impl<T: Choice + FromStr<Err = Error> + Display> ParsedValue for T {}

impl ParsedValue for SquareChoice {}

impl<T: ParsedValue> Value for T {
    fn read(text: &str, _: Form) -> Result<Self> {
        text.parse()
    }
}

macro_rules! whole_number_values {
    ($($number:ty),+) => {$(
        impl Value for $number {
            fn read(text: &str, form: Form) -> Result<Self> {
                let number = count(text)?;
                check_range(number, text, form)?;
                number.try_into().map_err(|_| too_large(text, Self::MAX.into()))
            }

            fn check(&self, form: Form) -> Result<()> {
                check_range((*self).into(), self, form)
            }
        }
    )+};
}

whole_number_values!(u8, u16, u32, u64);

/// `shown` is the number as an error should quote it.
fn check_range(number: u64, shown: impl Display, form: Form) -> Result<()> {
    let (min, max) = match form {
        Form::Count(_, min, max) => (min, max),
        Form::Counts(_, max) => (0, max),
        _ => return Ok(()),
    };
    if number < min {
        let message = format!("{} is too small", quoted(&shown.to_string()));
        return Err(Error::input(message).with_hint(format!("use {min} or more")));
    }
    if number > max { Err(too_large(&shown.to_string(), max)) } else { Ok(()) }
}

fn too_large(text: &str, max: u64) -> Error {
    Error::limit(format!("{} is over the limit of {}", quoted(text), grouped(max))).with_hint("use a smaller number")
}

/// A field that cannot be empty.
pub(super) struct Required<'a, T>(pub &'a mut T);

impl<T: Value> Slot for Required<'_, T> {
    fn set(&mut self, text: &str, form: Form) -> Result<()> {
        *self.0 = T::read(text, form)?;
        Ok(())
    }

    fn clear(&mut self) {}

    fn texts(&self) -> Vec<String> {
        vec![self.0.to_string()]
    }

    fn check(&self, form: Form) -> Result<()> {
        self.0.check(form)
    }
}

impl<T: Value> Slot for &mut Option<T> {
    fn set(&mut self, text: &str, form: Form) -> Result<()> {
        **self = Some(T::read(text, form)?);
        Ok(())
    }

    fn clear(&mut self) {
        **self = None;
    }

    fn texts(&self) -> Vec<String> {
        self.iter().map(T::to_string).collect()
    }

    fn check(&self, form: Form) -> Result<()> {
        self.iter().try_for_each(|value| value.check(form))
    }
}

impl<T: Value> Slot for &mut Vec<T> {
    fn set(&mut self, text: &str, form: Form) -> Result<()> {
        self.push(T::read(text, form)?);
        Ok(())
    }

    fn clear(&mut self) {
        Vec::clear(self);
    }

    fn texts(&self) -> Vec<String> {
        self.iter().map(T::to_string).collect()
    }

    fn check(&self, form: Form) -> Result<()> {
        self.iter().try_for_each(|value| value.check(form))
    }

    fn repeats(&self) -> bool {
        true
    }
}

impl Slot for &mut bool {
    fn set(&mut self, text: &str, _: Form) -> Result<()> {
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
