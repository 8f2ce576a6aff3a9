//! An option's declaration. Help, manifests, recipes and warnings all follow from it.

use crate::error::Error;
use crate::scene::Outputs;
use crate::text::parse::Choice;

/// How an option's values are written. Each but the first holds the name that help gives a value.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Form {
    /// It has none.
    Switch,
    Text(&'static str),
    /// In a manifest, either slash parts its folders.
    Path(&'static str),
    /// In a manifest, a list of two numbers is one value.
    Pair(&'static str),
    /// Commas part its items, or a manifest lists them.
    List(&'static str),
    /// One of the words that the function lists.
    Word(&'static str, fn() -> Vec<&'static str>),
    /// A whole number from the least to the most.
    Count(&'static str, u64, u64),
    /// A list of whole numbers up to the most.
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

pub(crate) fn words<T: Choice>() -> Vec<&'static str> {
    T::WORDS.iter().map(|&(_, word)| word).collect()
}

/// Where `--help` lists an option, in the order of its headings.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Group {
    Cases,
    Subject,
    /// These say where a figure goes, so its recipe leaves them out.
    Files,
    /// Those that a gallery passes on to the figures of its cards.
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
    /// Help adds the words of its values, so it may be empty if those speak for themselves.
    pub help: &'static str,
    /// A sentence that `--help` adds, and `-h` has no room for.
    pub detail: Option<&'static str>,
    /// Whether `-h` lists it.
    pub is_common: bool,
    pub group: Group,
    /// The default that help gives, where its field cannot tell.
    pub shown_default: Option<&'static str>,
    /// The outputs that it changes. With none of them, it is warned of and left out of the recipe.
    pub affects: Outputs,
    /// Whether a bare board leaves out what it draws.
    pub is_hidden_when_bare: bool,
    /// Whether it suits only some cases, so that a gallery does not offer it.
    pub is_kept_from_galleries: bool,
    /// The value that goes without saying in a recipe.
    pub implied: Option<&'static str>,
    /// Another spelling of its key.
    pub alias: Option<&'static str>,
    pub short: Option<char>,
    pub is_positional: bool,
    /// Whether a value may begin with a dash.
    pub allows_dash: bool,
    /// Whether its values begin with a square, whose spelling may decide how the figure names squares.
    pub names_squares: bool,
    /// Stands for the usual hint under a bad value.
    pub hint: Option<&'static str>,
}

impl PartialEq for Flag {
    fn eq(&self, other: &Self) -> bool {
        self.key == other.key
    }
}

impl Flag {
    /// An option about what is shown, which affects every output.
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
            implied: None,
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

    pub const fn by_default(self, value: &'static str) -> Self {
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

    pub const fn implying(self, value: &'static str) -> Self {
        Self { implied: Some(value), ..self }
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

    /// An error that a manifest can show at this option's key.
    pub fn refusal(&self, message: impl Into<String>, hint: impl Into<String>) -> Error {
        self.blame(Error::input(message).with_hint(hint))
    }

    pub fn blame(&self, error: Error) -> Error {
        error.about(self.key)
    }
}

/// As it is typed: `--steps`.
impl std::fmt::Display for Flag {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}{}", if self.is_positional { "" } else { "--" }, self.key)
    }
}
