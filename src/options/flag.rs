//! An option's declaration. Help, manifests, recipes and warnings all follow from it.

use crate::error::Error;
use crate::scene::Outputs;
use crate::text::parse::Choice;

/// How an option's values are written. The text in each variant is the name that help gives a value.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Form {
    Switch,
    Text(&'static str),
    /// The value is a path. In a manifest, either kind of slash separates its folders.
    Path(&'static str),
    /// The value may be two numbers, so in a manifest a list of two numbers is one value.
    Pair(&'static str),
    /// The value is a list, separated by commas or written as a list in a manifest.
    List(&'static str),
    /// The value is one of the words that the function lists.
    Word(&'static str, fn() -> Vec<&'static str>),
    /// The value is a whole number between this minimum and this maximum.
    Count(&'static str, u64, u64),
    /// The value is a list of whole numbers, each up to this maximum.
    Counts(&'static str, u64),
}

impl Form {
    pub fn value_name(self) -> Option<&'static str> {
        match self {
            Self::Switch => None,
            Self::Text(name)
            | Self::Path(name)
            | Self::Pair(name)
            | Self::List(name)
            | Self::Word(name, _)
            | Self::Count(name, ..)
            | Self::Counts(name, _) => Some(name),
        }
    }
}

/// An option with this help text shows only its possible values, which speak for themselves.
pub(crate) const ONLY_ITS_VALUES: &str = "";

pub(crate) fn words<T: Choice>() -> Vec<&'static str> {
    T::WORDS.iter().map(|&(_, word)| word).collect()
}

/// The headings of `--help`, in their order.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Group {
    Cases,
    Subject,
    /// These options say where a figure goes, so its recipe leaves them out.
    Files,
    /// A gallery passes these options on to the figures of its cards.
    Cards,
    Colours,
    Page,
    Words,
    Squares,
    Animation,
}

#[derive(Debug)]
pub(crate) struct Flag {
    /// The long flag, and the key in manifests and recipes.
    pub key: &'static str,
    pub form: Form,
    /// Help appends the possible values to this, if there are only a few.
    pub help: &'static str,
    /// `--help` adds this sentence, which `-h` has no room for.
    pub detail: Option<&'static str>,
    /// `-h` lists only the common options.
    pub is_common: bool,
    pub group: Group,
    /// Help shows this default when the field itself cannot tell it.
    pub shown_default: Option<&'static str>,
    /// The option changes these outputs. If none of them is written, it gets a warning and stays out of the recipe.
    pub affects: Outputs,
    /// The option has no effect on pictures under `--bare`.
    pub is_hidden_when_bare: bool,
    /// A gallery does not offer an option that suits only some cases.
    pub is_kept_from_galleries: bool,
    /// A recipe leaves the option out when it has this value.
    pub omitted_value: Option<&'static str>,
    pub alias: Option<&'static str>,
    pub short: Option<char>,
    pub is_positional: bool,
    /// This is true if a value may begin with a dash.
    pub allows_dash: bool,
    /// This is true if each value begins with a square, whose spelling may decide how the figure names squares.
    pub names_squares: bool,
    /// This replaces the ordinary hint under a bad value.
    pub hint: Option<&'static str>,
}

impl PartialEq for Flag {
    fn eq(&self, other: &Self) -> bool {
        self.key == other.key
    }
}

impl Flag {
    /// Declares an option in the group "What to show" that affects every output.
    pub const fn new(key: &'static str, form: Form, help: &'static str) -> Self {
        Self {
            key,
            form,
            help,
            detail: None,
            is_common: false,
            group: Group::Subject,
            shown_default: None,
            affects: Outputs::ALL,
            is_hidden_when_bare: false,
            is_kept_from_galleries: false,
            omitted_value: None,
            alias: None,
            short: None,
            is_positional: false,
            allows_dash: false,
            names_squares: false,
            hint: None,
        }
    }

    pub const fn common(self) -> Self {
        Self { is_common: true, ..self }
    }

    pub const fn in_detail(self, detail: &'static str) -> Self {
        Self { detail: Some(detail), ..self }
    }

    pub const fn showing_default(self, value: &'static str) -> Self {
        Self { shown_default: Some(value), ..self }
    }

    pub const fn in_group(self, group: Group) -> Self {
        Self { group, ..self }
    }

    pub const fn affecting(self, affects: Outputs) -> Self {
        Self { affects, ..self }
    }

    pub const fn hidden_when_bare(self) -> Self {
        Self { is_hidden_when_bare: true, ..self }
    }

    pub const fn kept_from_galleries(self) -> Self {
        Self { is_kept_from_galleries: true, ..self }
    }

    pub const fn left_out_of_recipes_at(self, value: &'static str) -> Self {
        Self { omitted_value: Some(value), ..self }
    }

    pub const fn also_spelt(self, alias: &'static str) -> Self {
        Self { alias: Some(alias), ..self }
    }

    pub const fn short(self, letter: char) -> Self {
        Self { short: Some(letter), ..self }
    }

    pub const fn positional(self) -> Self {
        Self { is_positional: true, ..self }
    }

    pub const fn allowing_dash(self) -> Self {
        Self { allows_dash: true, ..self }
    }

    pub const fn naming_squares(self) -> Self {
        Self { names_squares: true, ..self }
    }

    pub const fn hinting(self, hint: &'static str) -> Self {
        Self { hint: Some(hint), ..self }
    }

    pub fn answers_to(&self, key: &str) -> bool {
        self.key == key || self.alias == Some(key)
    }

    /// Returns an error that a manifest can show at this option's key.
    pub fn refusal(&self, message: impl Into<String>, hint: impl Into<String>) -> Error {
        self.blame(Error::input(message).with_hint(hint))
    }

    pub fn blame(&self, error: Error) -> Error {
        error.about(self.key)
    }
}

/// A flag prints as it is typed, like `--steps`.
impl std::fmt::Display for Flag {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}{}", if self.is_positional { "" } else { "--" }, self.key)
    }
}
